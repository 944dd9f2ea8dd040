"""A large CSV export, parsed by pandas. Only its distinct cells become Python's own strings."""

import io
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from elobatch.model.findings import Place
from elobatch.model.frames import Array, combinations_of, fingerprints
from elobatch.model.grid import Grid, Value, check_range
from elobatch.read.containers.text import TextFile

_BLOCK = 1024**2
_WORD = 8
_LONGEST_CELL = 256
_MOST_BYTES = 256 * 1024**2
_AS_WRITTEN: dict[str, Any] = {
    "header": None,
    "na_filter": False,
    "skip_blank_lines": False,
    "skipinitialspace": True,
    "low_memory": False,
}


class Irregular(Exception):
    """The file must be read row by row: pandas trips on title rows, and cannot locate a fault."""


def read_grid(text: TextFile, delimiter: str, width: int) -> Grid:
    """Raises Irregular unless every line is a row of `width` cells."""
    room = np.full(width, _WORD)
    parts: list[Array] = []
    distinct, known, height = [np.array([b""], f"S{_WORD}")], 1, 0  # so that the first code is BLANK
    for block in _blocks(text):
        columns = _parse(block, delimiter, room)
        part = np.empty((width, len(columns[0])), np.int32)
        height += part.shape[1]
        check_range(height, width, Place(text.file), width - 1)
        # Coding each part alone first is quicker, and takes less memory.
        for at, (codes, cells) in enumerate(map(_factorize, columns)):
            part[at] = codes + known
            distinct.append(cells)
            known += len(cells)
        parts.append(part)
        if known * room.max() > _MOST_BYTES:
            raise Irregular
    codes, cells = _factorize(np.concatenate(distinct))
    for part in parts:
        part[:] = codes[part]
    values: list[Value] = list(map(bytes.decode, cells.tolist()))
    return Grid(text.file, None, np.hstack(parts).T, values, lines=np.arange(1, height + 1))


def _blocks(text: TextFile) -> Iterator[bytes]:
    """Whole lines, in UTF-8."""
    with text.open(newline="\n") as file:  # pandas knows CRLF, and translating it is slow
        while lines := file.read(_BLOCK) + file.readline():
            yield lines.removesuffix("\n").removesuffix("\r").encode()


def _parse(block: bytes, delimiter: str, room: Array) -> list[Array]:
    """Each column's cells in so many bytes as `room` says. That grows until no cell is cut short."""
    height = _count_lines(block)
    while room.max() <= _LONGEST_CELL and height * room.sum() <= _MOST_BYTES and b"\0" not in block:
        dtypes = [np.dtype(f"S{size}") for size in room]
        try:
            frame = pd.read_csv(
                io.BytesIO(block), sep=delimiter, dtype=dict(enumerate(dtypes)), **_AS_WRITTEN
            )
        except (pd.errors.ParserError, pd.errors.EmptyDataError):
            break
        if len(frame) != height or frame.dtypes.tolist() != dtypes:
            break
        columns = [cells.to_numpy() for _, cells in frame.items()]
        full = [_last_bytes(cells).any() for cells in columns]
        if not any(full):
            return columns
        room[full] *= 2
    raise Irregular


def _last_bytes(cells: Array) -> Array:
    return cells.view(np.uint8)[cells.itemsize - 1 :: cells.itemsize]


def _count_lines(block: bytes) -> int:
    """They must end in LF or CRLF."""
    feeds, returns = (np.frombuffer(block, np.uint8) == ord(each) for each in "\n\r")
    if block.endswith(b"\r") or (returns[:-1] & ~feeds[1:]).any():
        raise Irregular
    return int(np.count_nonzero(feeds)) + 1


def _factorize(cells: Array) -> tuple[Array, Array]:
    """`pd.factorize` would make an object of every cell."""
    words = cells.view(np.int64).reshape(len(cells), -1)
    codes, first = combinations_of(fingerprints(*words.T))
    if not np.array_equal(words.take(first[codes], axis=0), words):  # two texts share a fingerprint
        raise Irregular
    return codes, cells[first]

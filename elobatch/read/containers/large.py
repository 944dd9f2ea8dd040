"""A large CSV export, parsed by pandas. Only its distinct cells become Python's own strings."""

import io
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from elobatch.model import limits
from elobatch.model.frames import Array, combinations_of, fingerprints
from elobatch.model.grid import Grid, Value
from elobatch.read.containers.text import TextFile

_BLOCK = 4 * 1024**2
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
    """The file must be read row by row, which copes with anything and can say where a fault is."""


def read_grid(text: TextFile, delimiter: str, width: int) -> Grid:
    """Raises Irregular for a title row, a long row or cell, a cell of several lines, or too many cells."""
    parts: list[Array] = []
    distinct, known, height = [np.array([b""], f"S{_WORD}")], 1, 0  # so that the first code is BLANK
    room = np.full(width, _WORD)
    for block in _blocks(text):
        columns, room = _uncut(block, delimiter, room)
        part = np.empty((width, len(columns[0])), np.int32)
        # Coding each part alone first is quicker, and takes less memory.
        for at, (codes, cells) in enumerate(map(_factorize, columns)):
            part[at] = codes + known
            distinct.append(cells)
            known += len(cells)
        parts.append(part)
        height += part.shape[1]
        # Empty rows and columns at the end count here, though not towards the limits.
        if width > limits.COLUMNS or height * width > limits.CELLS or known * room.max() > _MOST_BYTES:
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
            yield lines.encode()


def _uncut(block: bytes, delimiter: str, room: Array) -> tuple[list[Array], Array]:
    """The columns, and the bytes of room for a cell in each. One that fills its room may have been cut."""
    while room.max() <= _LONGEST_CELL:
        columns = _parse(block, delimiter, room)
        is_full = [_last_bytes(cells).any() for cells in columns]
        if not any(is_full):
            return columns, room
        room = np.where(is_full, 2 * room, room)
    raise Irregular


def _parse(block: bytes, delimiter: str, room: Array) -> list[Array]:
    height, dtypes = _count_lines(block), [np.dtype(f"S{size}") for size in room]
    if b"\0" in block or height * room.sum() > _MOST_BYTES:  # NumPy takes a NUL for padding
        raise Irregular
    try:
        frame = pd.read_csv(io.BytesIO(block), sep=delimiter, dtype=dict(enumerate(dtypes)), **_AS_WRITTEN)
    except (pd.errors.ParserError, pd.errors.EmptyDataError):
        raise Irregular from None
    if len(frame) != height or frame.dtypes.tolist() != dtypes:
        raise Irregular
    return [cells.to_numpy() for _, cells in frame.items()]


def _last_bytes(cells: Array) -> Array:
    return cells.view(np.uint8)[cells.itemsize - 1 :: cells.itemsize]


def _count_lines(block: bytes) -> int:
    """They must end in LF or CRLF, but for the file's last."""
    feeds, returns = (np.frombuffer(block, np.uint8) == ord(each) for each in "\n\r")
    if block.endswith(b"\r") or (returns[:-1] & ~feeds[1:]).any():
        raise Irregular
    return int(np.count_nonzero(feeds[:-1])) + 1


def _factorize(cells: Array) -> tuple[Array, Array]:
    """`pd.factorize` would make an object of every cell."""
    words = cells.view(np.int64).reshape(len(cells), -1)
    codes, first = combinations_of(fingerprints(*words.T))
    if not np.array_equal(words.take(first[codes], axis=0), words):  # two texts share a fingerprint
        raise Irregular
    return codes, cells[first]

"""Changes to a desk's files that are more than one cell. The user's own file is never touched."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from elobatch.app.table_forms import as_text
from elobatch.app.visit import words, workspace
from elobatch.model.inputs.corrections import CellAddress
from elobatch.model.inputs.grid import Grid, Value
from elobatch.model.inputs.source import Source
from elobatch.read.containers.encodings import Encodings
from elobatch.read.containers.text import TextFile
from elobatch.render.output import writing

_TRF_NAME = slice(14, 47)


def with_lines(text: TextFile, change: Callable[[int, str], str]) -> Source:
    """Write a scratch copy of a text file with each line changed, and return it as a source.

    `change` gets each line's position and its text, with no line end.
    """
    path = workspace.new_file()
    with writing(path, words), text.open() as lines, path.open("w", encoding="utf-8") as copy:
        copy.writelines(change(row, line.rstrip("\n")) + "\n" for row, line in enumerate(lines))
    return replace(text.source, content=path)


def respelt(source: Source, grids: Sequence[Grid], encodings: Encodings, old: str, new: str) -> Source | None:
    """Return the source with the whole name `old` replaced by `new`, or None if it occurs nowhere."""
    if grids:
        cells = dict(each for grid in grids for each in _respelt_cells(grid, old, new))
        return replace(source, corrections={**source.corrections, **cells}) if cells else None
    if (text := as_text(source, encodings)) is None:
        return None
    with text.open() as lines:
        if all(_respelt_line(line, old, new) == line for line in lines):
            return None
    return with_lines(text, lambda _, line: _respelt_line(line, old, new))


def _respelt_cells(grid: Grid, old: str, new: str) -> Iterator[tuple[CellAddress, Value]]:
    """Yield the address and new text of each cell in which the name `old` becomes `new`.

    The name must stand alone in its cell, beside a partner, or before a rating in brackets.
    """
    whole = re.compile(rf"(^|[/&+] ?){re.escape(old)}(?=$| ?[/&+(])")
    for code, text in enumerate(grid.texts):
        if whole.search(text):
            wanted = whole.sub(lambda found: found[1] + new, text)
            for row, column in np.argwhere(grid.codes == code).tolist():
                yield CellAddress(grid.sheet, row, column), wanted


def _respelt_line(line: str, old: str, new: str) -> str:
    """Return the line with the name `old` replaced by `new`, in a TRF player record or a PGN tag."""
    if line.startswith("001") and line[_TRF_NAME].strip() == old:
        width = _TRF_NAME.stop - _TRF_NAME.start
        return line[: _TRF_NAME.start] + new[:width].ljust(width) + line[_TRF_NAME.stop :]
    return line.replace(f'"{old}"]', f'"{new}"]')  # This is how a PGN tag ends.

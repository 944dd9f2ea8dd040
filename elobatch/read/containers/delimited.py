"""CSV and its kin, read strictly: a stray quote must not swallow rows."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

import numpy as np

from elobatch.model.grid import BLANK, Grid
from elobatch.model.problems import Place, Refusal
from elobatch.model.text import squash_all
from elobatch.read import vocabulary
from elobatch.read.containers.text import TextFile

_DELIMITERS = "\t;|,"
_RULE = re.compile(r"[-=:+]{3,}")


def read_grid(text: TextFile) -> Grid:
    declared = re.match(r'"?sep=(.)"?\n', text.head, re.I)
    delimiter = declared[1] if declared and declared[1] in _DELIMITERS else _choose_delimiter(text.head)
    # Excel hides a `sep=` line, so cell addresses leave it out.
    skipped = int(bool(declared))

    def read(*, strict: bool) -> Grid:
        with text.open() as file:
            return Grid.from_rows(
                text.file, None, _rows(islice(file, skipped, None), delimiter, strict=strict)
            )

    try:
        grid = read(strict=True)
    except csv.Error:
        try:
            grid = read(strict=False)
        except csv.Error:  # a cell beyond the reader's own limit
            raise _bad_row(text, delimiter, too_long=True) from None
        # Quotes that close on their own line, as in `"Pepe" Soto`, swallow nothing.
        if any("\n" in str(value) or "\r" in str(value) for value in grid.values):
            raise _bad_row(text, delimiter, too_long=False) from None

    untidy = enumerate(grid.values) if grid.values != grid.texts else ()
    several_lines = {code: str(value) for code, value in untidy if "\n" in str(value)}
    grid.lines = np.arange(1, grid.height + 1, dtype=np.int32) + skipped
    if several_lines:
        breaks = np.zeros(len(grid.values), np.int32)
        breaks[list(several_lines)] = [value.count("\n") for value in several_lines.values()]
        grid.lines[1:] += np.cumsum(breaks[grid.codes].sum(axis=1))[:-1]
    # Two stray quotes make valid CSV, with whole rows inside one cell.
    for code, value in several_lines.items():
        if value.count(delimiter) >= max(2, grid.codes.shape[1] - 1):
            raise Refusal("stray-quote", grid.place(*np.argwhere(grid.codes == code)[0]))
    if delimiter == "|":
        rules = np.array([not text or bool(_RULE.fullmatch(text)) for text in grid.texts])
        grid.codes[rules[grid.codes].all(axis=1)] = BLANK
    return grid


def _rows(lines: Iterable[str], delimiter: str, *, strict: bool = True) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=delimiter, strict=strict, skipinitialspace=True)


def _bad_row(text: TextFile, delimiter: str, *, too_long: bool) -> Refusal:
    line = 1
    with text.open() as file, suppress(csv.Error):
        for row in _rows(file, delimiter):
            line += 1 + sum(cell.count("\n") for cell in row)
    if too_long and '"' not in text.head:
        return Refusal("too-large.cell", Place(line=line))
    is_prose = not re.search(r'[,;|\t]"? ?[0-9½]', text.head)
    return Refusal("no-games.unknown") if is_prose else Refusal("stray-quote", Place(line=line))


def _choose_delimiter(head: str) -> str:
    """The one that lays bare the most known headings, or else the most regular table."""
    lines = head.splitlines()[:60]

    def merit(delimiter: str) -> tuple[int, int]:
        rows = [row for row in _rows(lines, delimiter, strict=False) if len(row) > 1]
        known = vocabulary.headings()
        headings = max((sum(word in known for word in squash_all(row)) for row in rows[:30]), default=0)
        widths = Counter(map(len, rows)).most_common(1)
        return (headings if headings > 1 else 0), (widths[0][1] * min(widths[0][0], 3) if widths else 0)

    best = max(_DELIMITERS, key=merit)
    # A single column of `Ruiz, Ana` under `Name` has no delimiter.
    only_names = len(lines) > 1 and vocabulary.says("headings.name", lines[0]) and best not in lines[0]
    return "\t" if only_names and not merit(best)[0] else best

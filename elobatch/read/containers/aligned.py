"""Text whose columns are lined up with spaces, as pairing programs print it."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise, takewhile

from elobatch.model.text import squash
from elobatch.read import thresholds, vocabulary
from elobatch.read.values.cell_kinds import CellKind, kind_of_cell
from elobatch.read.vocabulary import Meaning

CharacterSpan = tuple[int, int]

_RULE = re.compile(r"[-=_+*\s]{6,}")
_NUMBER_AND_NAME = re.compile(r" *([0-9]+)\.? ([^0-9(]{1,60}?)(?=\.{3}| [^ ]{0,3}[0-9])")
_LONGEST_LINE = 2000
_LINES_AHEAD = 4
"""A heading alone may fit between the columns of the table above."""


def split_aligned(lines: Iterable[str]) -> list[list[str]]:
    """Split space-aligned lines into rows of cells.

    A line outside any table, such as a title, is one cell.
    """
    spaced = ("" if _RULE.fullmatch(line) else line.expandtabs() for line in lines)
    plain = [re.sub("[|\N{NO-BREAK SPACE}]", " ", line).rstrip() for line in spaced]
    rows = [[line.strip()] for line in plain]
    for block in _table_blocks(plain):
        spans = _column_spans([plain[number] for number in block])
        for number in block:
            rows[number] = [plain[number][start:end].strip() for start, end in spans]
    return rows


def split_words(line: str) -> list[str]:
    """Split a line into a cell for each word. In a wall chart, the name after the number stays whole."""
    numbered = _NUMBER_AND_NAME.match(line[:_LONGEST_LINE])
    if numbered and any(kind_of_cell(word) is CellKind.ROUND for word in line.split()):
        return [*numbered.groups(), *re.sub(r"\.{3,}", " ", line[numbered.end() :]).split()]
    return [line.strip()] if ": " in line else line.split()  # A label makes it a title or a footer.


def with_figures_aligned(rows: list[list[str]]) -> Iterator[list[str]]:
    """Yield the rows, with blanks put back where a crosstable has dropped empty cells before its figures."""

    def figures_in(row: list[str]) -> int:
        return len(list(takewhile(lambda text: kind_of_cell(text) is not CellKind.WORDS, reversed(row))))

    for size, group in groupby(rows, figures_in):
        run = list(group)
        width = max(map(len, run))
        is_a_table = min(size, len(run)) > thresholds.FEW and all(any(row[-size:]) for row in run)
        for row in run:
            yield row[:-size] + [""] * (width - len(row)) + row[-size:] if is_a_table else row


def _table_blocks(lines: list[str]) -> Iterator[list[int]]:
    """Yield each table's line numbers.

    A new heading begins another, as does a line that fills the gutters.
    """
    block: list[int] = []
    inked: set[int] = set()
    for number, line in enumerate(lines):
        line_ink = _inked(line[:_LONGEST_LINE])
        columns, follows = len(_runs(inked)), block[-1:] == [number - 1]
        fits = len(block) == 1 or 2 * len(_runs(inked | line_ink)) > columns
        goes_on = fits and follows and len(_runs(line_ink)) >= columns > 2
        if len(line) > _LONGEST_LINE or not (_has_gaps(line) or goes_on):
            continue
        if len(block) > 1 and not follows:
            fits = _leave_columns_apart(takewhile(_has_gaps, lines[number : number + _LINES_AHEAD]), inked)
        if block and (not fits or (_is_heading(line) and line != lines[block[0]])):
            yield block
            block, inked = [], set()
        block.append(number)
        inked |= line_ink
    if block:
        yield block


def _has_gaps(line: str) -> bool:
    return "  " in line.strip() and len(line.split()) > 2


def _leave_columns_apart(lines: Iterable[str], inked: set[int]) -> bool:
    """True if some lines would join no two of a table's columns."""
    together = _runs(inked.union(*(_inked(line[:_LONGEST_LINE]) for line in lines)))
    return sum(not inked.isdisjoint(range(*each)) for each in together) >= len(_runs(inked))


def _column_spans(lines: list[str]) -> list[CharacterSpan]:
    """Return the character span of each column: the runs of text between gutters that are blank in all lines.

    A gutter of one space may instead lie within a name or a result.
    """
    runs = _runs(set().union(*map(_inked, lines)))
    heading = lines[0] if _is_heading(lines[0]) else ""
    body = [line for line in lines[:200] if line != heading]
    spans = runs[:1]
    for (_, end), right in pairwise(runs):
        if right[0] == end + 1 and _belong_together(spans[-1], right, heading, body):
            spans[-1] = spans[-1][0], right[1]
        else:
            spans.append(right)
    return spans


def _belong_together(left: CharacterSpan, right: CharacterSpan, heading: str, body: list[str]) -> bool:
    """True if two spans one space apart are a single column, judging by the heading or else by most rows."""
    titles = [heading[start:end].strip() for start, end in (left, right)]
    pairs = [(line[slice(*left)].strip(), line[slice(*right)].strip()) for line in body]
    if all(titles):
        one_heading = vocabulary.heading_of(squash("".join(titles))).meaning is not Meaning.UNKNOWN
        if not one_heading or not any(map(all, pairs)):
            return one_heading and not titles[0].isdigit()
    return 2 * sum(_read_as_one(*pair) for pair in pairs if all(pair)) > sum(map(all, pairs))


def _read_as_one(left: str, right: str) -> bool:
    """True if two neighbouring texts are one value: `Ada Soto`, `+ 26N`, or the beginning of `1 - 0`."""
    if all(any(map(str.isalpha, part)) and not any(map(str.isdigit, part)) for part in (left, right)):
        codes = vocabulary.known("codes.titles") | vocabulary.known("codes.federations")
        return codes.isdisjoint(map(squash, (left, right)))
    ending_in_a_sign = (part for part in (left, right) if not part[-1].isalpha())
    if len(left) > 3 or {CellKind.RESULT, CellKind.ROUND} & set(map(kind_of_cell, ending_in_a_sign)):
        return False
    is_a_result = kind_of_cell(f"{left} {right}") in (CellKind.RESULT, CellKind.SCORE, CellKind.ROUND)
    return is_a_result or (len(left) == 1 and right in "-:")


def _is_heading(line: str) -> bool:
    """True if a line has several known headings, and nothing like a rating or a result."""
    known = sum(squash(word) in vocabulary.headings() for word in line.split())
    return known > 1 and not re.search(r"[0-9]{3}|[0-9½] ?[-:wb.] ?[0-9½]", line)


def _inked(line: str) -> set[int]:
    """Return the positions of the characters that are not white space."""
    return {position for position, character in enumerate(line) if not character.isspace()}


def _runs(inked: set[int]) -> list[CharacterSpan]:
    """Return the (start, end) span of each run of consecutive positions."""
    starts = sorted(position for position in inked if position - 1 not in inked)
    ends = sorted(position + 1 for position in inked if position + 1 not in inked)
    return list(zip(starts, ends, strict=True))

"""CSV and its kin, read strictly: a stray quote must not swallow rows."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import partial
from itertools import islice, product
from operator import itemgetter
from pathlib import PurePath

import numpy as np

from elobatch.model.inputs import limits
from elobatch.model.inputs.grid import BLANK, Grid
from elobatch.model.problems.findings import Place, Refusal
from elobatch.model.text import squash_all, tidy
from elobatch.read import thresholds, vocabulary
from elobatch.read.containers.aligned import split_aligned, split_words
from elobatch.read.containers.text import TextFile
from elobatch.read.no_games import NoGames, NoGamesCause
from elobatch.read.values.cell_kinds import CellKind, kind_of_cell
from elobatch.read.values.outcomes import is_chess_result
from elobatch.read.values.pairing_text import is_a_whole_game, split_pairing

_DELIMITERS = "\t;|,"
_SPACES = " "
_WORDS = ""
"""Stands for lines in which every word is a cell."""
_MOST_ALIGNED_LINES = 100_000
_COLON_GAME = re.compile(r"[^:]+:[^:]+:[^:]{1,7}")
_COMMA_BETWEEN_CELLS = re.compile(r"(?<!\b0),(?! )|,(?! |5\b)")
"""Neither that of `Soto, Ada` nor that of `0,5`."""
_NAMES_APART = re.compile(r"[^\W\d]{2} (?:[-–—]|vs?\.?|(?:[^\W\d]+ |[0-9]+ )[\W\d]+(?:vs?\.?)?) [^\W\d]{2}")
"""Something other than a space parts two names, so that each may have several words."""
_RULE = re.compile(r"[-=:+]{3,}")
_MARKDOWN_OPENING = re.compile(r"^\s*(?:#+|[*+-]) ")
"""That of a heading or a bullet."""
_MARKDOWN = re.compile(
    r"\\([^\w\s]|_)"  # an escaped sign
    r"|`|\*{1,3}(?=[\w(\\])|(?<=[\w)])\*{1,3}"  # code or emphasis
    r"|(?<!\S):[a-z_]{3,30}:(?!\S)"  # an emoji's code
    r"|</?(?:span|a|b|i|em|strong)(?![^<>]*line-through)(?: [^<>]{0,200})?>"  # a tag of HTML
    r"|\[(?:(\**\w[^][]{0,200})|[^][]{0,200})]\([^()]{0,500}\)"  # a link, with its text
)
_MARKDOWN_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.S)
"""The page does not show it."""
_MARKDOWN_CELL = re.compile(r"(?:^|\|)((?:\\.|(?<!\w)`[^`]{1,20}`|[^|])*)")
"""A bar that is escaped, or within code, parts no cells."""
_MARKDOWN_RULE = re.compile(r"[ :|-]*(-:? ?\||\| ?:?-)[ :|-]*\s*")
_CHUNK = 1024**2
_SAMPLED_LINES = 60
_WIDE = 8
"""Commas in names and figures do not cut every line into so many cells."""


def read_grid(text: TextFile) -> Grid:
    """Read delimited or space-aligned text as a grid, detecting the delimiter unless `sep=` gives it."""
    if PurePath(text.file).suffix.lower() in (".md", ".mdx", ".markdown"):
        return _read_markdown(text)
    declared = re.match(rf'"?sep=([{_DELIMITERS}])"?\n', text.head, re.I)
    delimiter = declared[1] if declared else _choose_delimiter(text.head)
    tab = _width_of_aligning_tabs(text.head) if delimiter == "\t" and not declared else None
    if tab or delimiter in (_SPACES, _WORDS):
        with text.open() as lines:
            first = (line.expandtabs(tab or 8) for line in islice(lines, _MOST_ALIGNED_LINES))
            rows = map(split_words, first) if delimiter == _WORDS else split_aligned(first)
            grid = Grid.from_rows(text.file, None, rows)
            if next(lines, None):
                raise Refusal("too-large.aligned")
        grid.lines = np.arange(1, grid.height + 1)
        return grid
    _refuse_too_many_cells(text, delimiter)
    # Excel hides a `sep=` line, so cell addresses leave it out.
    grid = _read_rows(text, delimiter, skipped=1 if declared else 0)
    if delimiter == "|":
        rules = np.array([not text or bool(_RULE.fullmatch(text)) for text in grid.texts])
        grid.codes[rules[grid.codes].all(axis=1)] = BLANK
    return grid


def _width_of_aligning_tabs(head: str) -> int | None:
    """Return a tab's width, if each line has as many as it takes to line the columns up, or None."""
    lines = [line.rstrip() for line in head.split("\n")[:_SAMPLED_LINES] if line.strip().count("\t") > 1]

    def agree(values: Iterable[int]) -> bool:
        return max(Counter(values).values(), default=0) >= thresholds.NEARLY_ALL * len(lines)

    if len(lines) <= thresholds.FEW or agree(line.count("\t") for line in lines):
        return None
    but_the_last_cell = [line[: line.rindex("\t") + 1] for line in lines]
    ways = product((8, 4), (but_the_last_cell, lines))
    return next((tab for tab, texts in ways if agree(len(each.expandtabs(tab)) for each in texts)), None)


def _read_markdown(text: TextFile) -> Grid:
    """Read Markdown's tables or lines of games, without bullets, emphasis and the addresses of links."""
    with text.open() as file:
        lines = list(islice(file, _MOST_ALIGNED_LINES))
        if next(file, None):
            raise Refusal("too-large.aligned")
    shown = _MARKDOWN_COMMENT.sub(lambda found: "\n" * found[0].count("\n"), "".join(lines))
    lines = re.findall(".*\n|.+", shown)
    bare = [_MARKDOWN_OPENING.sub("", line[: limits.CELL_LENGTH + 1]) for line in lines]
    marked_up = [
        [] if _MARKDOWN_RULE.fullmatch(line) else _MARKDOWN_CELL.findall(f" {line}") for line in bare
    ]
    if any(map(_MARKDOWN_RULE.fullmatch, lines)):
        rows = [list(map(_without_markup, row)) for row in marked_up]
    elif any(is_a_whole_game(tidy(_without_markup(line))) for line in bare[:_SAMPLED_LINES]):
        rows = [[_without_markup(line)] for line in bare]
    else:
        rows = split_aligned(lines)
    cells = ((row, at, cell) for row, each in enumerate(marked_up) for at, cell in enumerate(each))
    bold = {(row, at) for row, at, cell in cells if cell.strip().startswith("**")}
    grid = Grid.from_rows(text.file, None, rows, bold=bold)
    grid.lines = np.arange(1, grid.height + 1)
    return grid


def _without_markup(text: str) -> str:
    return _MARKDOWN.sub(lambda found: found[1] or _without_markup(found[2] or ""), text)


def _refuse_too_many_cells(text: TextFile, delimiter: str) -> None:
    """Raise Refusal if lines times columns exceed the limit of cells.

    Counting the lines takes a tenth of the time that reading up to the limit would.
    """
    if text.source.size() < limits.CELLS:
        return
    empty = f'{delimiter}" \n'
    first_lines = (line.rstrip(empty) for line in text.head.splitlines()[:_SAMPLED_LINES])
    width = max(len(next(_rows([line], delimiter))) for line in first_lines)
    most_lines = limits.CELLS // max(width, 1)
    with text.source.open() as raw:
        ends = [(each.count(b"\n"), each.count(b"\r")) for each in iter(partial(raw.read, _CHUNK), b"")]
    if sum(map(max, ends)) < most_lines:
        return
    with text.open() as file:
        if next(islice((line for line in file if line.strip(empty)), most_lines, None), None):
            raise Refusal("too-large.cells")


def _read_rows(text: TextFile, delimiter: str, *, skipped: int) -> Grid:
    """Parse the CSV after `skipped` lines into a grid with line numbers. Raise Refusal for a stray quote."""
    try:
        with text.open() as file:
            grid = Grid.from_rows(text.file, None, _rows(islice(file, skipped, None), delimiter))
    except csv.Error:
        raise _refusal_for_bad_csv(text, delimiter) from None
    if "\n" not in "".join(map(str, grid.values)):
        grid.lines = np.arange(grid.height) + 1 + skipped
        return grid
    breaks = np.array([str(value).count("\n") for value in grid.values], np.int32)
    heights = breaks[grid.codes].sum(axis=1) + 1
    grid.lines = np.cumsum(heights) - heights + 1 + skipped
    if _first_bad_line(text, delimiter):
        raise _refusal_for_bad_csv(text, delimiter)
    # Two stray quotes make valid CSV, with whole rows inside one cell.
    for code in np.flatnonzero(breaks).tolist():
        if str(grid.values[code]).count(delimiter) >= max(2, grid.codes.shape[1] - 1):
            raise Refusal("stray-quote", grid.find(grid.texts[code]))
    return grid


def _rows(lines: Iterable[str], delimiter: str, *, strict: bool = False) -> Iterator[list[str]]:
    """Return a CSV reader. It is lenient by default: quotes as in `"Pepe" Soto` swallow no rows."""
    return csv.reader(lines, delimiter=delimiter, strict=strict, skipinitialspace=True)


def _first_bad_line(text: TextFile, delimiter: str) -> int | None:
    """Return the number of the line that starts the first row which is not strict CSV, or None."""
    line = 1
    with text.open() as file:
        try:
            for row in _rows(file, delimiter, strict=True):
                line += 1 + sum(cell.count("\n") for cell in row)
        except csv.Error:
            return line
    return None


def _refusal_for_bad_csv(text: TextFile, delimiter: str) -> Refusal:
    """Return the refusal that explains invalid CSV: an overlong cell, plain prose, or a stray quote."""
    place = Place(line=_first_bad_line(text, delimiter))
    if '"' not in text.head and len(text.head.splitlines()[-1]) > 1000:
        return Refusal("too-large.cell", place)
    is_prose = not re.search(r'[,;|\t]"? ?[0-9½]', text.head)
    return NoGames(NoGamesCause.UNKNOWN) if is_prose else Refusal("stray-quote", place)


def _choose_delimiter(head: str) -> str:
    """Return the delimiter that reveals the most known headings, or else results, or else regular rows.

    A space stands for columns that are aligned with spaces.
    """
    lines = head.split("\n", _SAMPLED_LINES)[:_SAMPLED_LINES]
    present = [each for each in _DELIMITERS if each in lines[0]]
    if len(present) == 1:
        rows = list(filter(None, _rows(lines, present[0])))
        # The last line may be cut short.
        is_regular = len(rows) > thresholds.FEW and all(
            len(row) == len(rows[0]) >= _WIDE for row in rows[:-1]
        )
        is_aligned = all(re.search(r"\S  +\S", row[0]) for row in rows[:-1])
        if (is_regular and not is_aligned) or _count_known_headings(rows[:1]) > 3:
            return present[0]
    in_head = [each for each in _DELIMITERS if each in re.sub(r"(?<=\s[0-9]),5(?=\s)", "", head)]
    tables = {each: [row for row in _rows(lines, each) if len(row) > 1] for each in in_head}
    if max(map(_count_known_headings, tables.values()), default=0) < 3 and re.search(r"\S  +\S", head):
        tables[_SPACES] = [row for row in split_aligned(lines) if len(row) > 1]
    if _are_whole_games(lines, {each: tables[each] for each in in_head}):
        return "\t"
    if not tables and sum(bool(_COLON_GAME.fullmatch(line)) for line in lines) > thresholds.FEW:
        return ":"
    if _are_parted_by_words(lines, tables.values()):
        return _WORDS
    headings = {delimiter: _count_known_headings(rows) for delimiter, rows in tables.items()}
    tied = [each for each in tables if headings[each] == max(headings.values())] or ["\t"]
    best = max(tied, key=lambda each: _delimiter_score(tables.get(each, []), aligned=each == _SPACES))
    # A single column of `Ruiz, Ana` under `Name` has no delimiter.
    only_names = len(lines) > 1 and vocabulary.is_word_for("headings.name", lines[0]) and best not in lines[0]
    return "\t" if only_names and not headings.get(best) else best


def _are_whole_games(lines: list[str], tables: dict[str, list[list[str]]]) -> bool:
    """True for lines such as `Soto, Ada - Vidal, Bo 1-0` or `Ana - Eva 6-4, 7-5`, whose commas part no cells.

    `tables` has the rows that each delimiter would make of them.
    """
    # With a wide gap inside it, what passes for the first name is two columns.
    games = sum(is_a_whole_game(tidy(line)) and split_pairing(tidy(line)).first in line for line in lines)
    if 2 * games <= sum(map(bool, lines)):
        return False
    are_in_prose = list(tables) == [","] and not any(map(_COMMA_BETWEEN_CELLS.search, lines))
    if are_in_prose and not any(is_chess_result(row[-1]) for row in tables[","]):
        return True
    in_cells = (sum(any(map(is_a_whole_game, row)) for row in rows) for rows in tables.values())
    has_results = any(_delimiter_score(rows, aligned=False)[0] for rows in tables.values())
    return not has_results and 2 * max(in_cells, default=0) <= games


def _count_known_headings(rows: list[list[str]]) -> int:
    """Return the most known headings in any one of the first rows, or 0 if no row has two."""
    known = vocabulary.headings()
    most = max((sum(word in known for word in squash_all(row)) for row in rows[:30]), default=0)
    return most if most > 1 else 0


def _delimiter_score(rows: list[list[str]], *, aligned: bool) -> tuple[int, bool, int]:
    """Return a sort key for a way of splitting: rows with a result, a real delimiter, then regularity."""
    results = (CellKind.RESULT, CellKind.SCORE, CellKind.ROUND)
    kinds = (map(kind_of_cell, map(str.strip, row)) for row in rows if len(row) > 2)
    with_a_result = sum(any(kind in results for kind in each) for each in kinds)
    with_a_result += sum(sum(map(is_a_whole_game, row)) > 1 for row in rows)
    width, regular = max(Counter(map(len, rows)).items(), key=itemgetter(1), default=(0, 0))
    return with_a_result, not aligned, regular * min(width, 3)


def _are_parted_by_words(lines: list[str], rivals: Collection[list[list[str]]]) -> bool:
    """True if single spaces part the cells: most lines are alike, or have results that no rival finds."""
    rows = [row for row in map(split_words, lines) if len(row) > 2]
    widths = Counter(len(row) for row in rows if any(map(str.isdigit, "".join(row))))
    are_alike = max(widths.values(), default=0) >= max(2, thresholds.MOST * sum(map(bool, lines)))

    def with_rounds(table: list[list[str]]) -> int:
        return sum(sum(kind_of_cell(text.strip()) is CellKind.ROUND for text in row) > 1 for row in table)

    if not rivals:
        are_sentences = 2 * sum(bool(_NAMES_APART.search(line)) for line in lines) >= len(rows)
        return are_alike and (with_rounds(rows) > 0 or not are_sentences)

    def with_results(table: list[list[str]]) -> int:
        return sum(any(is_chess_result(text) or is_a_whole_game(text) for text in row) for row in table)

    if are_alike and with_results(rows) > max(thresholds.FEW, *(2 * with_results(each) for each in rivals)):
        return True
    has_rival = any(with_rounds(each) or _count_known_headings(each) for each in rivals)
    return not has_rival and with_rounds(rows) > thresholds.FEW

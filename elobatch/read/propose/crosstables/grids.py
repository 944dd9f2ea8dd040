"""Guessing the columns of a round-robin grid, and whose results they hold."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import combinations, count, takewhile

import numpy as np

from elobatch.model.events.sport import Sport
from elobatch.model.inputs.grid import BLANK
from elobatch.model.inputs.recipe import Layout
from elobatch.model.text import initials_of, squash
from elobatch.read import thresholds, vocabulary
from elobatch.read.builders.player_columns import name_column
from elobatch.read.builders.round_robin import columns_of_visitors, rows_by_own_cells
from elobatch.read.propose.crosstables.grid_contents import guess_contents, may_be_in_a_grid
from elobatch.read.propose.proposal import Guess, Trust
from elobatch.read.table import Table
from elobatch.read.values import cells
from elobatch.read.values.grid_cells import is_diagonal
from elobatch.read.values.outcomes import SCORES, score_in
from elobatch.read.vocabulary import Heading, Meaning, SideLabel


def guess_grid(table: Table, named: int, sport: Sport) -> Iterator[list[Guess]]:
    """Yield guesses at a grid, if there is one: of plain results first, and then of each other kind."""
    said = [at for at in table.columns(Meaning.RESULT) if table.is_said(at)]
    headed = (
        said
        or _headed_by_names(table, named)
        or _headed_by_initials(table, named)
        or _headed_by_numbers(table)
    )
    columns = headed or _around_a_diagonal(table, named)
    if not headed and columns and table.title(columns[0] - 1).isdigit() and table.title(columns[0]).isdigit():
        return  # The square leaves out a player's column, so their row was not made out.
    if visitors := _guess_visitors(table, named, columns) or _guess_triangle(table, named, columns):
        yield visitors
        return
    if len(columns) < 2:
        return
    is_said = headed and (name_column(table) is not None or table.recipe.layout is Layout.GRID)
    trust = Trust.SAID if is_said else Trust.PROVED
    plain = Guess(dict.fromkeys(columns, "result"), trust, column=columns[0])
    sides = [table.headings[said[0]].number] if said else _sides_spoken_for(table, named, columns)
    for guesses in guess_contents(table, named, plain, sport):
        if len(sides) > 1:
            guesses = [each.doubted("side-assumed.grid", named) for each in guesses]
        roles = [dict.fromkeys(columns, "second-result" if side == 2 else "result") for side in sides]
        yield [guess._replace(roles=each) for guess in guesses for each in roles]


def _guess_visitors(table: Table, named: int, mirrored: list[int]) -> list[Guess]:
    """Return the guess that another team's players head the columns, if those are not `mirrored` by rows."""
    if table.recipe.layout is Layout.GRID and (
        said := list(filter(table.is_said, columns_of_visitors(table)))
    ):
        return [Guess(dict.fromkeys(said, "opponent"))]
    titled = (at for at in table.columns(Meaning.UNKNOWN) if at > named and not table.is_harmless(at))
    names = (at for at in titled if _may_be_a_name(table.title(at)))
    written = {at: set(map(cells.with_halves, table.profile(at).distinct)) for at in names}
    columns = [at for at, marks in written.items() if marks and marks <= SCORES.keys()]
    if mirrored or len(columns) < thresholds.FEW or columns[-1] - columns[0] >= len(columns):
        return []
    if not any("½" in written[at] for at in columns) or not table.profile(named).is_all_different:
        return []  # Without a draw, it may as well be a register of who came.
    return [Guess(dict.fromkeys(columns, "opponent")).doubted("result-columns.visitors", columns[0])]


def _guess_triangle(table: Table, named: int, mirrored: list[int]) -> list[Guess]:
    """Return the guess that half a grid has one player with no row, and another with no column."""
    filled = table.rows[table.grid.codes[table.rows, named] != BLANK]
    last = max(mirrored, default=0)
    for is_upper in (False, True):
        columns = list(range(named + 1, min(last + 1 + is_upper, table.grid.width)))
        rows = filled[: len(columns)]
        if not len(rows) == len(columns) >= thresholds.FEW:
            continue
        names, titles = table.cells(named, rows).parse(str).tolist(), list(map(table.title, columns))
        is_filled = table.grid.block(rows, columns) != BLANK
        # The upper half is the lower one, seen from its other end.
        if is_upper:
            names, titles, is_filled = names[::-1], titles[::-1], is_filled[::-1, ::-1]
        is_shifted = list(map(squash, names[:-1])) == list(map(squash, titles[1:]))
        is_a_player = _may_be_a_name(titles[0]) and not (
            is_upper and (table.headings[columns[-1]] != Heading() or not is_filled[0, 0])
        )
        if is_shifted and is_a_player and not np.triu(is_filled, 1).any():
            guess = Guess(dict.fromkeys(columns, "opponent"), Trust.PROVED)
            # A last column of 1 and 0 may as well say who has paid.
            is_open = is_upper and table.profile(columns[-1]).distinct <= {"1", "0"}
            return [guess.doubted("result-columns.visitors", columns[-1]) if is_open else guess]
    return []


def _may_be_a_name(title: str) -> bool:
    is_a_tally = vocabulary.has_word(("labels.standings", "labels.score", "labels.draw"), title)
    return len(title) > 1 and title[0].isupper() and not is_a_tally and not any(map(str.isdigit, title))


def _sides_spoken_for(table: Table, named: int, columns: list[int]) -> list[int]:
    """Return 1 if the cells speak for the row's player, 2 if for the column's, or both if that is open.

    A corner such as `Loser \\ Winner` says so, or a word above the columns.
    """
    rows, parted, others = re.sub("[/|↓]", r"\\", table.title(named)).partition("\\")
    above = [table.grid.text(row, at) for row in table.title_rows[-1:] for at in columns]
    of_rows, of_columns = (vocabulary.side_named_in(each) for each in (rows, others or " ".join(above)))
    outcomes = [each for each in (of_rows, of_columns) if each and each.side is SideLabel.OUTCOME]
    if outcomes and (outcomes[0] is of_rows or others or len(" ".join(above).split()) == 1):
        return [outcomes[0].number if outcomes[0] is of_rows else 3 - outcomes[0].number]
    if _adds_up_its_columns(table, named, columns):
        return [2, 1]
    if not (parted and squash(rows) and squash(others)) or table.columns(Meaning.POINTS):
        return [1]
    if of_rows:
        return [1] if of_rows.number == 1 else [2, 1]
    is_known = any(vocabulary.heading_of(squash(each)) != Heading() for each in (rows, others))
    return [1] if is_known or squash(rows) == squash(others) or "\\" not in table.title(named) else [1, 2]


def _adds_up_its_columns(table: Table, named: int, columns: list[int]) -> bool:
    """True if a grid's only totals stand below it, and go with its columns rather than its rows."""
    totals = table.cells(named).where(partial(vocabulary.is_word_for, ("headings.points", "headings.score")))
    if not totals or table.columns(Meaning.POINTS, Meaning.SCORE):
        return False
    codes = table.grid.block(table.rows[: totals[0] + 1], columns)
    if not codes[-1].any() or len(columns) != totals[0]:
        return False
    scores = np.nan_to_num(table.grid.parse(codes[:-1], _figure_or_score, float))
    written = table.grid.parse(codes[-1], lambda text: cells.number(re.split("[/ ]", text)[0]) or 0, float)
    # The totals may be in a league's own points, so only their order is compared.
    leads = written - written.mean()
    return bool(leads @ scores.sum(axis=0) > leads @ scores.sum(axis=1))


def _figure_or_score(text: str) -> float:
    figure = cells.number(text)
    return score_in(text) if figure is None else figure


def _headed_by_names(table: Table, named: int) -> list[int]:
    """Return the columns that are headed by the name of a player in the table."""
    titles = {at: squash(title) for at, title in enumerate(table.titles) if at != named and title}
    names = {table.grid.squashed[code] for code in table.grid.distinct(table.grid.codes[table.rows, named])}
    headed = {column: title for column, title in titles.items() if title and title in names}
    # A column of winners has the same few names again and again.
    is_a_grid = len(set(headed.values())) > 1 and len(names) > thresholds.SOME * len(
        table.profile(named).texts
    )
    return _with_second_columns(table, list(headed)) if is_a_grid else []


def _headed_by_initials(table: Table, named: int) -> list[int]:
    """Return the columns that are headed by the initials of the first rows' players, in their order."""
    initials = map(initials_of, table.cells(named, table.rows[: table.grid.width]).parse(str))
    titles = list(map(squash, table.titles))[named + 1 :]
    first = next(initials, "")
    left = titles.index(first) if len(first) > 1 and first in titles else len(titles)
    alike = takewhile(
        lambda pair: pair[0] == pair[1] != "", zip([first, *initials], titles[left:], strict=False)
    )
    size = len(list(alike))
    return list(range(named + 1 + left, named + 1 + left + size)) if size > thresholds.FEW else []


def _headed_by_numbers(table: Table) -> list[int]:
    """Return the columns headed by a bare number, unless most players' own cells are filled, as in rounds."""
    grid, counter = table.grid, table.column(Meaning.NUMBER)
    bare = [at for at in table.columns(Meaning.ROUND) if re.fullmatch(r"[0-9]+[.a]?", table.title(at))]
    of_number = {table.headings[column].number: column for column in reversed(bare)}
    rows = table.rows[grid.block(table.rows, bare).any(axis=1)].tolist()

    def filled(numbers: Iterable[int | None]) -> int:
        own = ((row, of_number.get(number or 0)) for row, number in zip(rows, numbers, strict=False))
        return sum(not is_diagonal(grid.text(row, column)) for row, column in own)

    numbers = (cells.whole_number(grid.text(row, counter)) for row in rows)
    by_number = len(rows) if counter is None else filled(numbers)
    has_diagonal = 2 * min(filled(count(1)), by_number) <= min(len(rows), len(of_number))
    is_a_grid = rows and (has_diagonal or rows_by_own_cells(table, bare, rows))
    return _with_second_columns(table, bare) if is_a_grid else []


def _with_second_columns(table: Table, firsts: list[int]) -> list[int]:
    """Return the columns, and each one's next if that is always unheaded or headed like `3b`."""
    between = [table.profile(column + 1).distinct for column in firsts if table.is_unheaded(column + 2)]
    if len(between) == len(firsts) > 1 and set().union(*between) in ({":"}, {"-"}):  # As in `3 | : | 1`.
        return sorted([*firsts, *(column + 2 for column in firsts)])
    seconds = [column + 1 for column in firsts if column + 1 < len(table.headings)]
    are_legs = all(at not in firsts and re.fullmatch("([0-9]+b)?", table.title(at).lower()) for at in seconds)
    return sorted(firsts + seconds) if are_legs and len(firsts) > 1 else firsts


def _around_a_diagonal(table: Table, named: int) -> list[int]:
    """Return the columns of a square of results whose diagonal is crossed or empty, whatever heads them."""
    width = len(table.headings)
    rows = [table.grid.row(row) for row in table.rows[table.are_about_somebody(named)][: 2 * width]]
    for left in range(named + 1, width) if len(rows) > 1 else ():
        diagonal = [row[column] for row, column in zip(rows, range(left, width), strict=False)]
        crossed = len(list(takewhile(diagonal[0].__eq__, diagonal)))
        if crossed >= thresholds.FEW and diagonal[0].strip("-.") and is_diagonal(diagonal[0]):
            return list(range(left, left + crossed))
        if len(diagonal) == len(rows) and all(map(is_diagonal, diagonal)):
            games = ((rows[a][left + b], rows[b][left + a]) for a, b in combinations(range(len(rows)), 2))
            sound = [all(map(may_be_in_a_grid, game)) for game in games if any(game)]
            if len(sound) > (not diagonal[0]) and sum(sound) > thresholds.MOST * len(sound):
                return list(range(left, left + len(rows)))
    return []

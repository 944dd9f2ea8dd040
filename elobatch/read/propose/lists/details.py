"""Guessing the columns of a game list that date its games or describe its players."""

import re
from collections.abc import Iterator

import numpy as np

from elobatch.model.events.sport import Sport
from elobatch.model.inputs.grid import BLANK
from elobatch.read import thresholds, vocabulary
from elobatch.read.builders.player_columns import RATING_HEADINGS
from elobatch.read.columns.profile import FIGURES, ColumnKind
from elobatch.read.propose.headings import free_columns
from elobatch.read.propose.players import titles_beside
from elobatch.read.propose.proposal import Guess, Trust
from elobatch.read.propose.sides.guess import Sides
from elobatch.read.recipes.parsing import FILLED_DOWN
from elobatch.read.recipes.roles import GAME_DETAILS, SIDE_FACTS, Roles
from elobatch.read.table import Table
from elobatch.read.values import cells, dates
from elobatch.read.values.fill_down import is_ditto
from elobatch.read.vocabulary import Meaning, SideLabel


def guess_details(sides: Sides, taken: Roles, sport: Sport) -> list[Guess]:
    """Return guesses for the date, the round, the ratings and so on, among the columns not `taken`."""
    table = sides.table
    headed: Roles = {}
    for meaning in (Meaning.BOARD, *GAME_DETAILS[1:]):  # The date is judged by its cells too.
        columns = [at for at in table.columns(meaning) if at not in taken and not table.headings[at].number]
        headed |= dict.fromkeys(columns[:1], meaning.role)
    for meaning in SIDE_FACTS:
        headed |= _of_each_side(sides, meaning, taken)
    free = [column for column in free_columns(table) if column not in taken and column not in headed]
    guesses = [Guess(headed), *_guess_date(sides, free, taken), *_by_cells(sides, free, headed, sport)]
    if table.recipe.fill_down is None:
        roles = {role: at for each in guesses for at, role in each.roles.items() if role in FILLED_DOWN}
        if any(at in free and at != roles.get("date") for at in table.columns_headed("labels.timestamp")):
            roles.pop("date", None)  # Beside a form's timestamps, each row stands alone.
        dittoed = [at for at in sides.names if at in sides.filled_down or _has_dittos_and_no_gaps(sides, at)]
        written_once = tuple(role for role in roles if _is_written_once(sides, role, roles))
        written_once += tuple({sides.guess.roles[at]: 0 for at in dittoed if at in sides.guess.roles})
        if written_once:
            guesses.append(Guess({}, keys={"fill_down": written_once}))
    return guesses


def _has_dittos_and_no_gaps(sides: Sides, column: int) -> bool:
    """True if a side is filled down by ditto marks. A blank among them may be a name that was forgotten."""
    marks = set(filter(is_ditto, sides.table.profile(column).distinct))
    others = (sides.table.profile(at).distinct for at in sides.names if at != column)
    if not marks or any("Ditto" in marks & each for each in others):  # On both sides, it is somebody's name.
        return False
    seated = sides.table.grid.block(sides.table.rows, sides.names) != BLANK
    return bool(seated[seated.any(axis=1), sides.names.index(column)].all())


def _of_each_side(sides: Sides, meaning: Meaning, taken: Roles) -> Roles:
    """Return the roles of the columns that are headed as each player's rating, ID, team or the like."""
    table, names = sides.table, sides.names
    alike = (meaning, Meaning.ID_OR_NUMBER) if meaning is Meaning.ID else (meaning,)
    columns = [column for column in table.columns(*alike) if column not in taken]
    if meaning is not Meaning.TITLE and not any(map(table.filled, columns)):
        return {}
    if meaning is Meaning.K:
        columns = [column for column in columns if not _varies_too_much_for_k(sides, column)]
    if meaning is Meaning.TITLE and not columns:
        beside = ((at >= len(sides.first), titles_beside(table, name)) for at, name in enumerate(names))
        return {column: sides.role(side, meaning) for side, column in beside if column is not None}
    numbered = [column for column in columns if table.headings[column].number and _is_of_these(sides, column)]
    numbered.sort(key=lambda column: table.headings[column].number)
    unsided = [column for column in columns if not table.headings[column].number]
    if len(numbered) == len(names) > 2:
        return {column: sides.role(2 * at // len(names), meaning) for at, column in enumerate(numbered)}
    if len(names) == 4 and len(numbered) == 2 and len({table.headings[at].number for at in numbered}) == 1:
        return dict.fromkeys(numbered, sides.role(min(table.headings[numbered[0]].number, 2) - 1, meaning))
    of_side = {min(table.headings[column].number, 2) - 1: column for column in reversed(numbered)}
    if not sides.first and unsided and not numbered and (unsided[0] < names[0] or meaning is Meaning.K):
        return {unsided[0]: sides.role(0, meaning)}  # It is the log's owner's.
    if len(unsided) == len(names) and not numbered:
        return _one_for_each(sides, unsided, meaning)
    if len(unsided) == len(of_side) == 1:
        of_side[1 - next(iter(of_side))] = unsided[0]
    elif meaning is Meaning.K and unsided and not numbered:
        return {unsided[0]: "k"}
    return {column: sides.role(side, meaning) for side, column in of_side.items()}


def _varies_too_much_for_k(sides: Sides, column: int) -> bool:
    """True for a column under initials such as `BK` whose figures change from game to game, as no K does."""
    table = sides.table
    if table.is_said(column) or len(table.title(column)) != 2 or table.profile(column).kind is ColumnKind.K:
        return False
    rows = (table.grid.block(sides.games, [named, column]).tolist() for named in sides.names)
    return all(len(set(map(tuple, each))) > len(dict(each)) + thresholds.FEW for each in rows)


def _is_of_these(sides: Sides, column: int) -> bool:
    """True unless a column names its side in other terms: beside White, an opponent may be either."""
    heading = sides.table.headings[column]
    if heading.side is sides.label or heading.is_said:
        return True
    is_relative = {heading.side, sides.label} & {SideLabel.OPPONENT, SideLabel.OUTCOME}
    is_numbered = heading.side is SideLabel.PLAIN and sides.label is SideLabel.OPPONENT
    return heading.meaning is not Meaning.TEAM and (is_numbered or not is_relative)


def _guess_date(sides: Sides, free: list[int], taken: Roles) -> list[Guess]:
    """Return the column of the games' dates, if there is one. Beside `Date`, a `Day` may be a weekday."""
    table = sides.table
    headed = [column for column in table.columns(Meaning.DATE) if column not in taken]
    for column in headed:
        is_said = table.is_said(column) or table.recipe.first_month
        if is_said or any(map(dates.readings, table.profile(column).texts)):
            return [Guess({column: "date"})]
    dated = table.holding(ColumnKind.DATES, free)
    # A form's timestamp is only when the game was reported.
    of_the_game = [at for at in dated[1:] if vocabulary.has_word("words.of_a_game", table.title(at))]
    if of_the_game and dated[0] in table.columns_headed("labels.timestamp"):
        return [Guess({of_the_game[0]: "date"}, Trust.PROVED)]
    for column in dated:
        title = table.title(column)
        dates_a_game = table.grid.codes[sides.games[:1], column].any()
        if dates_a_game and not vocabulary.has_word("private.birth", title):
            is_plain = table.heading_row is None or vocabulary.has_word("labels.moment", title)
            return [Guess({column: "date"}, Trust.PROVED if is_plain else Trust.ASSUMED)]
    # A `Day` of 1, 2, 3 or of Monday is none, but a date that cannot be read must be reported.
    for column in headed:
        texts = table.profile(column).distinct
        is_meant_so = any(len(text) > 3 and any(map(str.isdigit, text)) for text in texts)
        if is_meant_so and not dates.lack_years(texts):
            return [Guess({column: "date"})]
    return []


def _by_cells(sides: Sides, free: list[int], headed: Roles, sport: Sport) -> Iterator[Guess]:
    """Yield the pools, the boards and the ratings that no heading names, as far as their cells show them."""
    table = sides.table
    if sport.pools and not {"pool", "time-control"} & set(headed.values()):
        for column in table.holding(ColumnKind.POOLS, free)[:1]:
            if all(map(vocabulary.pool_named_in, filter(None, table.cells(column, sides.games).texts))):
                yield Guess({column: "pool"}, Trust.PROVED)
        for column in [at for at in free if _holds_time_controls(table, at)][:1]:
            yield Guess({column: "time-control"}, Trust.PROVED)
    if sides.guess.trust is Trust.SAID:
        yield from _ratings_by_initials(sides, free)
        return
    before = [at for at in free if at < min(sides.names) and table.profile(at).kind in FIGURES]
    if "board" not in headed.values():
        for column in [each for each in before if _counts_boards(sides, each)][:1]:
            yield Guess({column: "board"}, Trust.PROVED)
    ratings = [column for column in table.holding(ColumnKind.RATINGS, free) if not table.is_harmless(column)]
    if len(ratings) == len(sides.names) and not table.columns(*RATING_HEADINGS):
        trust = Trust.PROVED if table.are_plainly_ratings(ratings) else Trust.ASSUMED
        yield Guess(_one_for_each(sides, ratings, Meaning.RATING), trust)


def _ratings_by_initials(sides: Sides, free: list[int]) -> Iterator[Guess]:
    """Yield the ratings under headings such as `WElo` and `BElo`, which begin as the sides' do."""
    table = sides.table
    unsaid = (at for at in (*free, *table.columns(Meaning.RATING)) if not table.is_said(at))
    headed = [at for at in unsaid if vocabulary.is_word_for("headings.rating", table.title(at)[1:])]
    rated = {table.title(at)[0].lower(): at for at in headed}
    initials = [table.title(column)[:1].lower() for column in sides.names]
    if len(rated) == len(initials) == 2 and set(initials) == rated.keys():
        roles = {rated[each]: sides.role(side, Meaning.RATING) for side, each in enumerate(initials)}
        yield Guess(roles, Trust.PROVED)


def _holds_time_controls(table: Table, column: int) -> bool:
    """True for a column of `10+5` or `3|2` under no heading, or under `Time`, which is mostly the hour."""
    texts = table.profile(column).distinct
    are_clocks = bool(texts) and all(re.fullmatch("[0-9]{1,3} ?[+|] ?[0-9]{1,2}", text) for text in texts)
    return are_clocks and (not table.title(column) or vocabulary.has_word("words.clock", table.title(column)))


def _one_for_each(sides: Sides, columns: list[int], meaning: Meaning) -> Roles:
    """Return the roles of columns that stand in the same order as the names."""
    by_name = zip(sorted(sides.names), columns, strict=True)
    return {column: sides.role(name in sides.second, meaning) for name, column in by_name}


def _counts_boards(sides: Sides, column: int) -> bool:
    """True if a column counts 1, 2, 3 and begins again."""
    numbers = np.array(list(filter(None, sides.table.cells(column, sides.games).parse(cells.whole_number))))
    restarts = numbers[1:] == 1
    steps = (np.diff(numbers) == 1) | restarts
    return bool(restarts.any() and not restarts.all() and steps.mean() >= thresholds.NEARLY_ALL)


def _is_written_once(sides: Sides, role: str, columns: dict[str, int]) -> bool:
    """True if a column is filled at the top of each group of games, and blank in the rest of the group.

    Somebody who often writes the same twice in a row fills every row, so that their blanks are gaps.
    """
    grid = sides.table.grid
    games = sides.table.with_skipped(sides.games)
    codes = grid.codes[games, columns[role]]
    if any(map(is_ditto, sides.table.profile(columns[role]).distinct)):
        return True
    blank = codes == BLANK
    repeats = (~blank[1:] & (codes[1:] == codes[:-1])).sum()
    if blank[:1].any() or blank.sum() <= thresholds.FEW * repeats:
        return False
    if role != "pool":
        return True
    # A pool may be written only where it is not standard. Then its blanks have dates of their own.
    others = grid.block(games, (column for each, column in columns.items() if each != role))
    stays = (others[1:] == BLANK) | (others[1:] == others[:-1])
    return bool(stays[blank[1:]].all()) and (others.size > 0 or len(set(codes[~blank])) > 1)

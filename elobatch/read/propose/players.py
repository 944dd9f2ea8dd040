"""Guessing the columns that say who a row is about, in a crosstable or a table of players."""

from collections.abc import Iterator
from itertools import takewhile

from elobatch.read import vocabulary
from elobatch.read.builders.player_columns import name_column
from elobatch.read.columns.heading_row import names_head_columns
from elobatch.read.columns.profile import ColumnKind
from elobatch.read.propose.headings import free_columns
from elobatch.read.propose.proposal import Guess, Trust
from elobatch.read.recipes.roles import PLAYER_ROLES, Roles
from elobatch.read.table import Table
from elobatch.read.values import personal
from elobatch.read.vocabulary import ALL_RATINGS, Meaning


def headed_roles(table: Table) -> Roles:
    """Return the role of each column whose heading says what it holds of a player, and of unheaded titles."""
    roles = {column: heading.meaning.role for column, heading in enumerate(table.headings)}
    roles = {column: role for column, role in roles.items() if role in PLAYER_ROLES}
    # `Ka` is Kashdan's tie-break, and not the K of a side A.
    roles = {at: role for at, role in roles.items() if role != "k" or not table.headings[at].number}
    roles |= dict.fromkeys([] if table.columns(Meaning.POINTS) else table.columns(Meaning.SCORE), "points")
    titles = None if table.columns(Meaning.TITLE) else titles_beside(table, name_column(table))
    return roles if titles is None else roles | {titles: "title"}


def titles_beside(table: Table, named: int | None) -> int | None:
    """Return an unheaded column of titles just before the names, where most programs put it, or None."""
    for column in () if named is None else takewhile(table.is_unheaded, (named - 1, named - 2)):
        texts = table.profile(column).texts
        if personal.are_titles(texts) and not all(
            vocabulary.is_word_for("words.versus", each) for each in texts
        ):
            return column
    return None


def guess_players(table: Table, results: Roles, *, is_headed: bool) -> list[Guess]:
    """Return guesses for the players' columns of a crosstable whose `results` are known.

    Ratings and start numbers are guessed only if the table is not known by its headings.
    """
    named = guess_name(table)
    if named is None:
        return []
    guesses = [Guess(headed_roles(table))]
    if name_column(table) is None:
        titles = titles_beside(table, named)
        guesses.append(Guess({named: "name"} | ({} if titles is None else {titles: "title"}), Trust.PROVED))
        is_headed = table.heading_row is not None and names_head_columns(table.grid, table.heading_row, named)
    free = [column for column in free_columns(table) if column not in results]
    guesses += _guess_better_names(table, named, free)
    counters = table.holding(ColumnKind.COUNTER, (column for column in free if column < named))
    is_numbered = bool(table.columns(Meaning.NUMBER, Meaning.ID_OR_NUMBER, Meaning.RANK))
    if counters and not is_numbered and _has_an_idle_player(table, counters[-1], named, list(results)):
        guesses.append(Guess({counters[-1]: "number"}))
    if is_headed:
        return guesses
    if not table.columns(*ALL_RATINGS):
        ratings = [at for at in table.holding(ColumnKind.RATINGS, free) if not table.is_harmless(at)]
        trust = Trust.PROVED if len(ratings) == 1 and table.are_plainly_ratings(ratings) else Trust.ASSUMED
        guesses += [Guess({column: "rating"}, trust) for column in ratings[:1]]
    if not table.columns(Meaning.NUMBER, Meaning.ID_OR_NUMBER):
        numbers = table.holding(ColumnKind.NUMBERS, (column for column in free if column < named))
        guesses += [Guess({column: "number"}, Trust.PROVED) for column in numbers[-1:]]
    return guesses


def _has_an_idle_player(table: Table, counter: int, named: int, results: list[int]) -> bool:
    """True if a row has a number and a name but no result. Without its number, it would pass for a note."""
    is_counted = table.grid.block(table.rows, [counter, named]).all(axis=1)
    return bool((is_counted & ~table.grid.block(table.rows, results).any(axis=1)).any())


def _guess_better_names(table: Table, named: int, free: list[int]) -> Iterator[Guess]:
    """Yield a column of user names if the real ones have gaps, and one with the rest of each name."""
    names = table.profile(named)
    users = (at for at in free if vocabulary.has_word("words.user", table.title(at)))
    for column in [at for at in users if table.profile(at).is_all_different][:1]:
        is_said = table.is_said(named)
        if len(table.profile(column).people) > len(names.texts) and not is_said:
            yield Guess({named: "ignore", column: "name"}, Trust.PROVED)
    if named + 1 in free and table.is_unheaded(named + 1):
        rest = table.profile(named + 1)
        are_parts = all(each.people and each.has_single_words for each in (names, rest))
        if are_parts and 2 * len(rest.people) > len(rest.texts):
            yield Guess({named: "name", named + 1: "name"}, Trust.PROVED)


def guess_name(table: Table) -> int | None:
    """Return the column that names each row, by its heading or else as the one with most names, or None."""
    people = [column for column in free_columns(table) if table.profile(column).people]
    # The letters A to F only count the rows.
    people = [at for at in people if max(map(len, table.profile(at).people)) > 1] or people
    # The report's title may head the names, and may be any word.
    telling = [column for column in people if not table.is_harmless(column)] or people
    telling = [at for at in people[:1] if names_head_columns(table.grid, table.top, at)] or telling
    most = max(telling, key=lambda column: len(table.profile(column).people), default=None)
    return most if name_column(table) is None else name_column(table)

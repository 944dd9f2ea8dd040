"""Guessing which columns of a game list name its two sides: by the headings, or else by the cells."""

from collections.abc import Iterator
from dataclasses import replace

from elobatch.read import thresholds
from elobatch.read.builders.lay_out import with_sides_apart
from elobatch.read.propose.proposal import Guess, Trust
from elobatch.read.propose.sides.by_cells import sides_beside_a_winner, sides_by_abbreviations, sides_by_cells
from elobatch.read.propose.sides.by_headings import (
    headed_names,
    teams_or_their_players,
    with_groups_named,
    with_partners,
)
from elobatch.read.propose.sides.guess import Sides
from elobatch.read.propose.sides.owners import guess_owner
from elobatch.read.propose.sides.people import ID_MEANINGS
from elobatch.read.table import Table
from elobatch.read.values.outcomes import is_chess_result, sets_in
from elobatch.read.values.pairing_forms import result_of_verb
from elobatch.read.values.pairing_text import is_a_whole_game, split_pairing
from elobatch.read.vocabulary import Heading, Meaning, SideLabel


def guess_sides(table: Table, *, pairs: bool) -> Iterator[list[Sides]]:
    """Yield groups of rival guesses at the sides. `pairs` allows doubles."""
    if (pairing := table.column(Meaning.PAIRING)) is not None:
        yield [_in_one_cell(table, pairing, Trust.SAID)]
    elif names := headed_names(table):
        headed = with_groups_named(_as_ids(Sides.in_columns(table, names, Trust.SAID)))
        yield [headed] if names[2:] else teams_or_their_players(headed) or with_partners(headed, pairs=pairs)
    elif log := guess_owner(table):
        yield [*_own_teams(log), log]
    else:
        yield sides_by_cells(table, pairs=pairs)
        yield sides_beside_a_winner(table)
        yield sides_by_abbreviations(table) if pairs else []
        columns = range(min(len(table.headings), 2 * thresholds.MOST_CANDIDATES))
        yield from filter(None, (_as_pairings(table, column) for column in columns))


def _as_ids(sides: Sides) -> Sides:
    """Return the sides with the roles of IDs, if they are headed so. A players table then has the names."""
    if not set(sides.names) <= set(sides.table.columns(*ID_MEANINGS)):
        return sides
    roles = {column: sides.role(column in sides.second, Meaning.ID) for column in sides.names}
    return replace(sides, guess=sides.guess._replace(roles=roles))


def _as_pairings(table: Table, column: int) -> list[Sides]:
    """Return the guess that a column's cells each have both sides, if enough of them do."""
    texts = list(filter(None, table.cells(column, table.rows[: thresholds.SAMPLED_CELLS]).texts))
    results = [each.result for each in map(split_pairing, texts) if each.first]
    if 2 * len(results) <= len(texts):  # Standings may stand between rounds.
        are_many = len(results) >= max(thresholds.BEYOND_CHANCE, thresholds.SOME * len(texts))
        return [_in_one_cell(table, column, Trust.DOUBTFUL)] if are_many else []
    # `Ada - Bo 1-0` or `Ada - Bo 6-4 7-5` can be nothing else, nor `Owls 3-1 Bats` if the names recur.
    plain = sum(is_chess_result(each) or len(sets_in(each)) > 1 for each in results)
    sides = _in_one_cell(table, column, Trust.ASSUMED)
    are_scored = sum(map(bool, results)) >= max(thresholds.BEYOND_CHANCE, thresholds.NEARLY_ALL * len(texts))
    if plain >= max(thresholds.FEW, len(results) / 2) or (are_scored and sides.are_beyond_doubt):
        sides = _in_one_cell(table, column, Trust.PROVED)
    has_verbs = all(any(map(result_of_verb, text.split()[1:-1])) for text in texts if is_a_whole_game(text))
    # With `beat` in every row, it is no sign of a mistake that the first side always wins.
    return [replace(sides, guess=sides.guess._replace(column=None)) if has_verbs and any(results) else sides]


def _own_teams(log: Sides) -> list[Sides]:
    """Return a rival to a log whose owner is open: a Team left of the Opponent is one of the club's own."""
    table, [opponents] = log.table, log.second
    teams = [at for at in table.columns(Meaning.TEAM) if at < opponents and table.profile(at).people]
    if log.guess.trust is not Trust.DOUBTFUL or len(teams) != 1:
        return []
    sides = Sides.in_columns(table, [*teams, opponents], Trust.DOUBTFUL)
    return [replace(sides, guess=sides.guess.doubted(log.guess.doubt, opponents))]


def _in_one_cell(table: Table, column: int, trust: Trust) -> Sides:
    """Return the sides that share the cells of a column, as in `Ada - Bo`."""
    first, guess = len(table.headings), Guess({column: "pairing"}, trust, column=column)
    apart = with_sides_apart(table.with_headings({column: Heading(Meaning.PAIRING)}), column)
    return Sides(apart, [first], [first + 1], SideLabel.PLAIN, guess)

"""Weighing whether what an empty row or column parts is one table, or several."""

from collections.abc import Mapping
from itertools import pairwise

import numpy as np

from elobatch.model.inputs.recipe import Layout
from elobatch.read import thresholds
from elobatch.read.columns.profile import FIGURES
from elobatch.read.propose.proposal import Trust
from elobatch.read.propose.tables.strips import has_results_of_chess, lists_players, lists_settings
from elobatch.read.recipes.roles import RESULT_MEANINGS
from elobatch.read.table import Table
from elobatch.read.values.outcomes import is_chess_result
from elobatch.read.vocabulary import Meaning
from elobatch.read.weigh import Verdict
from elobatch.read.weigh.reading import Reading


def is_plainly_one(whole: Verdict) -> bool:
    """True if some rows read well as one table by their headings, so that no parts need be tried."""
    sound = _sound_reading(whole)
    return sound is not None and sound.trust is Trust.SAID and not _has_long_titles(whole.block)


def are_better_apart(whole: Verdict, parts: list[Verdict]) -> bool:
    """True if some rows come nearer to games as these tables, one below the other, than as a whole."""
    readings = [each.likeliest for each in parts if each.likeliest and each.may_be_games]
    games = sum(each.games for each in readings)
    if sound := _sound_reading(whole):
        if games == sound.games and len(readings) == 1 and readings[0].trust >= sound.trust:
            # Rows that add no games, such as standings, may blur what the columns hold.
            return readings[0].faults < sound.faults or readings[0].contradicts(sound)
        return games > sound.games and _has_long_titles(whole.block)
    # Cutting a list up must not dodge a question about it.
    for asked in (each for each in whole.rivals if each.fits and each.trust >= Trust.DOUBTFUL):
        has_more = asked.games > games or (asked.doubt and asked.games == games)
        if has_more and asked.table.recipe.layout is Layout.GAMES:
            return False
    return _nearness_to_games(parts) > _nearness_to_games([whole])


def _sound_reading(verdict: Verdict) -> Reading | None:
    """Return the reading that was taken, if it fits. Grids below each other pass for one, but with errors."""
    taken = verdict.taken
    is_sound = taken and taken.fits and not (taken.faults and taken.table.recipe.layout is Layout.GRID)
    return taken if is_sound else None


def _has_long_titles(table: Table) -> bool:
    """True if whole tables may stand above the heading, as when a recipe's is found far down."""
    cells = np.count_nonzero(table.grid.codes[table.title_rows], axis=1)
    return bool((cells >= thresholds.CELLS_OF_A_GAME).sum() >= thresholds.FEW)


def _nearness_to_games(verdicts: list[Verdict]) -> tuple[bool, bool, int]:
    """Return a key that ranks tables by whether they give games, whether they may, and how few faults."""
    faults = [each.likeliest.faults for each in verdicts if each.likeliest and each.may_be_games]
    return any(each.gives_games for each in verdicts), bool(faults), -sum(faults)


def cuts_between(whole: Table, verdicts: Mapping[range, list[Verdict]]) -> list[int]:
    """Return the first column of each further table, given the verdicts on each group of columns by itself.

    A table has games of its own, or lists the players of another's, or some settings. Any other group goes
    with the games beside it.
    """
    with_games: dict[range, Reading] = {}
    for columns, found in verdicts.items():
        best = max(filter(None, map(_own_games, found)), key=lambda each: each.games, default=None)
        if best is None:
            continue
        # Lists that touch are more often the two sides of one.
        touches = columns[0] > 0 and whole.filled(columns[0] - 1) and not has_results_of_chess(whole, columns)
        lists = [each for each in with_games.values() if _is_a_list(each) and _is_a_list(best)]
        if not any(touches or _tell_the_same_games(best, each) for each in lists):
            with_games[columns] = best
    players = set[str]().union(*(each.names for each in with_games.values()))
    others = (each for each in verdicts if lists_players(whole, each, players) or lists_settings(whole, each))
    tables = sorted({*with_games, *(others if with_games else ())}, key=min)
    return [right.start if left in with_games else left.stop for left, right in pairwise(tables)]


def _own_games(verdict: Verdict) -> Reading | None:
    """Return a table's likeliest reading, unless that may have found just one side of each game."""
    reading = verdict.likeliest
    if reading is None or not verdict.may_be_games or reading.table.recipe.owner:
        return None
    return None if reading.has_only_names and reading.trust < Trust.SAID else reading


def _is_a_list(reading: Reading) -> bool:
    return reading.table.recipe.layout is Layout.GAMES


def _tell_the_same_games(one: Reading, other: Reading) -> bool:
    """True if two lists seem to be one, such as the players and their teams, or two sides in doubles."""
    ours, theirs = (each.first_sides().set_index("row")[["name", "rival"]] for each in (one, other))
    our_roles, their_roles = (sorted(role for role, _ in each.table.recipe.columns) for each in (one, other))
    if not ours.index.equals(theirs.index):
        # A box may show the latest game or two again, in a form of its own.
        fewer, more = sorted((set(each.itertuples(index=False)) for each in (ours, theirs)), key=len)
        is_a_box = min(len(ours), len(theirs)) < thresholds.FEW and len(our_roles) != len(their_roles)
        return is_a_box and fewer < more
    if one.names.isdisjoint(other.names):
        # The same two teams stand beside each of their boards.
        repeats = ((each == each.shift()).all(axis="columns").mean() for each in (ours, theirs))
        return our_roles != their_roles or bool(max(repeats) > thresholds.MOST)
    are_four = all(len(set(row)) == 4 for row in np.hstack([ours, theirs]).tolist())
    return are_four and _may_be_two_pairs_results(one, other)


def _may_be_two_pairs_results(one: Reading, other: Reading) -> bool:
    """True if two lists' results, row for row, are bare points or opposites, and not of chess."""
    results = (one.table.profile(column).distinct for column in one.table.columns(Meaning.RESULT))
    if any(all(map(is_chess_result, texts)) for texts in results):
        return False
    ours, theirs = (each.first_sides()["score"].to_numpy() for each in (one, other))
    return bool((ours + theirs == 1).all()) or not all(map(_has_whole_results, (one, other)))


def _has_whole_results(reading: Reading) -> bool:
    """True unless a list's result is bare figures after its names, which may be a pair's own points."""
    table = reading.table
    results, names = table.columns(*RESULT_MEANINGS), table.columns(Meaning.NAME)
    are_bare = any(table.profile(column).kind in FIGURES for column in results)
    share_points = len(results) == 2 and reading.proposal.trust >= Trust.PROVED
    return not are_bare or share_points or min(names) < min(results) < max(names)

"""Weighing whether what an empty row or column parts is one table, or several."""

from collections.abc import Mapping

import numpy as np

from elobatch.model.inputs.recipe import Layout
from elobatch.model.text import squash
from elobatch.read import thresholds
from elobatch.read.propose.proposal import Trust
from elobatch.read.table import Table
from elobatch.read.values.remarks import status_mentioned_in
from elobatch.read.vocabulary import Heading, heading_of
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
    return _promise(parts) > _promise([whole])


def _sound_reading(verdict: Verdict) -> Reading | None:
    """Return the reading that was taken, if it fits. Grids below each other pass for one, but with errors."""
    taken = verdict.taken
    is_sound = taken and taken.fits and not (taken.faults and taken.table.recipe.layout is Layout.GRID)
    return taken if is_sound else None


def _has_long_titles(table: Table) -> bool:
    """True if whole tables may stand above the heading, as when a recipe's is found far down."""
    cells = np.count_nonzero(table.grid.codes[table.title_rows], axis=1)
    return bool((cells >= thresholds.CELLS_OF_A_GAME).sum() >= thresholds.FEW)


def _promise(verdicts: list[Verdict]) -> tuple[bool, bool, int]:
    """Return a key that ranks tables by whether they give games, whether they may, and how few faults."""
    faults = [each.likeliest.faults for each in verdicts if each.likeliest and each.may_be_games]
    return any(each.gives_games for each in verdicts), bool(faults), -sum(faults)


def tables_among(whole: Table, verdicts: Mapping[range, list[Verdict]]) -> list[range]:
    """Return the groups of columns that stand alone, given the verdicts on each group by itself.

    Such a group has games of its own, or lists the players of another's, or some settings.
    """
    with_games: dict[range, Reading] = {}
    for columns, found in verdicts.items():
        best = max(filter(None, map(_own_games, found)), key=lambda each: each.games, default=None)
        if best and not any(_goes_on_with(best, other) for other in with_games.values()):
            with_games[columns] = best
    players = set[str]().union(*(each.names for each in with_games.values()))
    beside = (
        each for each in verdicts if _lists_players(whole, each, players) or _lists_settings(whole, each)
    )
    return sorted({*with_games, *(beside if with_games else ())}, key=min)


def _own_games(verdict: Verdict) -> Reading | None:
    """Return a table's likeliest reading, unless that may have found just one side of each game."""
    reading = verdict.likeliest
    if reading is None or not verdict.may_be_games or reading.table.recipe.owner:
        return None
    return None if reading.has_only_names and reading.trust < Trust.SAID else reading


def _goes_on_with(reading: Reading, other: Reading) -> bool:
    """True if one list seems to say more of another's games, row for row: their teams, or their partners."""
    if {each.table.recipe.layout for each in (reading, other)} != {Layout.GAMES}:
        return False
    games = reading.first_sides().merge(other.first_sides(), on="row", how="outer")
    if games["score_x"].isna().any() or games["score_y"].isna().any():
        return False
    for sides in (games[[f"name{each}", f"rival{each}"]] for each in ("_x", "_y")):
        if (sides == sides.shift()).all(axis="columns").mean() > thresholds.MOST:
            return True  # The same two teams stand beside each of their boards.
    are_opposed = len(games) > thresholds.FEW and (games["score_x"] + games["score_y"] == 1).all()
    ours, theirs = (sorted(role for role, _ in each.table.recipe.columns) for each in (reading, other))
    return bool(are_opposed) if ours == theirs else reading.names.isdisjoint(other.names)


def _lists_players(table: Table, columns: range, players: set[str]) -> bool:
    """True if the columns name each of some players once, and not as the winner of their row's game."""
    named = [at for at in columns if table.profile(at).people]
    if len(named) != 1 or not table.profile(named[0]).is_all_different:
        return False
    folded, names = set(map(str.casefold, players)), table.cells(named[0])
    codes = table.grid.codes[table.rows[names.where(lambda text: text.casefold() in folded)]]
    if len(codes) <= thresholds.SOME * min(len(table.profile(named[0]).people), len(players)):
        return False
    is_in_its_row = (codes[:, named] == np.delete(codes, columns, axis=1)).any(axis=1)
    return bool(is_in_its_row.mean() < thresholds.NEARLY_ALL)


def _lists_settings(table: Table, columns: range) -> bool:
    """True for labels that each have a figure beside them, such as `K factor | 32`, and mark no game."""
    rows = (list(filter(None, map(table.grid.row(row).__getitem__, columns))) for row in table.rows.tolist())
    labelled = [texts for texts in rows if texts[1:]]
    labels = {texts[0] for texts in labelled if texts[0][0].isalpha() and texts[1][0].isdigit()}
    is_a_box = 0 < len(labels) == len(labelled) <= thresholds.BEYOND_CHANCE and max(map(len, labelled)) == 2
    has_a_role = any(heading_of(squash(label)) != Heading() for label in labels)
    return is_a_box and has_a_role and not any(map(status_mentioned_in, labels))

"""FIDE's tie-breaks. Articles are those of the Handbook, C.07, of 1 March 2026."""

from collections.abc import Callable, Sequence
from datetime import date
from math import inf
from typing import NamedTuple

from elobatch.model.choices import TieBreakRules
from elobatch.model.events.standings import Working
from elobatch.model.events.tiebreaks import TieBreak
from elobatch.systems.tiebreaks import encounter, opponents, own_record, ratings, teams
from elobatch.systems.tiebreaks.contest import Contest
from elobatch.systems.tiebreaks.encounter import Group

_EDITIONS = ((date(2026, 3, 1), TieBreakRules.OF_2026), (date(2023, 9, 1), TieBreakRules.OF_2024))

_OF_ONE: dict[str, Callable[[Contest, int, TieBreak], Working]] = {
    "WIN": own_record.wins,
    "WON": own_record.games_won,
    "BPG": own_record.games_as_black,
    "BWG": own_record.wins_as_black,
    "PS": own_record.progressive_scores,
    "REP": own_record.rounds_elected_to_play,
    "STD": own_record.standard_points,
    "TPN": own_record.pairing_number,
    "BH": opponents.buchholz,
    "AOB": opponents.average_buchholz,
    "FB": opponents.fore_buchholz,
    "SB": opponents.sonneborn_berger,
    "KS": opponents.koya,
    "ARO": ratings.average_rating,
    "TPR": ratings.performance,
    "PTP": ratings.perfect_performance,
    "APRO": ratings.average_performance,
    "APPO": ratings.average_perfect_performance,
    "RTNG": ratings.own_rating,
    **dict.fromkeys(("MP", "GP", "MPvGP"), teams.points),
    "BC": teams.board_count,
    "TBR": teams.top_boards,
    "BBE": teams.without_bottom_boards,
    **dict.fromkeys(("EMMSB", "EMGSB", "EGMSB", "EGGSB"), teams.extended_sonneborn_berger),
    "SSSC": teams.score_and_schedule,
}
_OF_A_GROUP: dict[str, Callable[[Contest, Group, TieBreak], dict[int, Working]]] = {
    "DE": encounter.direct_encounter,
    **dict.fromkeys(("EDE", "EDEBT", "EDEBB", "EDET", "EDEB"), teams.extended_encounter),
}


class Ranked(NamedTuple):
    """Where the tie-breaks put one competitor."""

    path: list[int]
    """The place after the points, and after each tie-break. Those who are level have the same."""
    workings: list[Working]


def edition_on(start: date) -> TieBreakRules:
    """Return the edition for an event that starts on this day."""
    return next((edition for since, edition in _EDITIONS if start >= since), TieBreakRules.VIRTUAL)


def rank(contest: Contest, points: Sequence[float], order: Sequence[TieBreak]) -> list[Ranked]:
    """Rank by points, then by each tie-break within each group that is still level (4.2)."""
    ranked = [Ranked([], []) for _ in points]
    groups = encounter.split_by(range(len(points)), {at: (each,) for at, each in enumerate(points)})
    _note_places(groups, ranked)
    for tiebreak in order:
        parts: list[Group] = []
        for group in groups:
            workings = _workings(contest.counted_in(tiebreak.score), group, tiebreak)
            parts += encounter.split_by(group, {each: _merit(workings[each]) for each in group})
            for competitor, working in workings.items():
                ranked[competitor].workings.append(working)
        groups = parts
        _note_places(groups, ranked)
    return ranked


def _workings(contest: Contest, group: Group, tiebreak: TieBreak) -> dict[int, Working]:
    """Work out one tie-break for each member of a group."""
    if tiebreak.name in _OF_A_GROUP:
        return _OF_A_GROUP[tiebreak.name](contest, group, tiebreak)
    workings = {each: _OF_ONE[tiebreak.name](contest, each, tiebreak) for each in group}
    if tiebreak.name == "BC" and not teams.have_equal_game_points(contest, group):  # 12.1
        return {each: working._replace(merit=()) for each, working in workings.items()}
    return workings


def _merit(working: Working) -> tuple[float, ...]:
    """Return what a working ranks by. One with no value comes last."""
    if working.merit is not None:
        return working.merit
    return (-inf if working.value is None else working.value,)


def _note_places(groups: Sequence[Group], ranked: Sequence[Ranked]) -> None:
    """Add to each competitor's path the place of their group."""
    place = 1
    for group in groups:
        for competitor in group:
            ranked[competitor].path.append(place)
        place += len(group)

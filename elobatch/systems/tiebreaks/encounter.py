"""Article 6: the direct encounter of those who are level."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import groupby

from elobatch.model.choices import TieBreakRules
from elobatch.model.events.standings import RoundKind, RoundResult, Term, Working
from elobatch.model.events.tiebreaks import TieBreak
from elobatch.systems.tiebreaks.contest import Contest
from elobatch.systems.tiebreaks.terms import total

Group = Sequence[int]
"""Competitors who are level so far."""


def direct_encounter(contest: Contest, group: Group, tiebreak: TieBreak) -> dict[int, Working]:
    """Rank a group by their games against each other, again and again while that parts anybody."""
    ranked = split_fully(group, lambda rest: split_once(contest, rest, tiebreak))
    return encounter_workings(contest, ranked, tiebreak)


def encounter_workings(contest: Contest, ranked: list[Group], tiebreak: TieBreak) -> dict[int, Working]:
    """Return each one's points within the group. They count as 0 if some have not met and nobody is ahead."""
    group = [each for part in ranked for each in part]
    sums = _points_among(contest, group, tiebreak)
    applies = len(ranked) > 1 or all(len(each.terms) == len(group) - 1 for each in sums.values())
    return {
        each: (sums[each] if applies else Working(0))._replace(merit=(-position,))
        for position, part in enumerate(ranked)
        for each in part
    }


def split_fully(group: Group, split: Callable[[Group], list[Group]]) -> list[Group]:
    """Split a group, and then each part afresh, until nothing more is split."""
    parts = split(group) if len(group) > 1 else [group]
    return parts if len(parts) == 1 else [each for part in parts for each in split_fully(part, split)]


def split_once(contest: Contest, group: Group, tiebreak: TieBreak) -> list[Group]:
    """Split a group by the points among them (6.2), or part off those whom nobody could catch (6.3)."""
    workings = _points_among(contest, group, tiebreak)
    points = {each: workings[each].value or 0 for each in group}
    unmet = {each: len(group) - 1 - len(workings[each].terms) for each in group}
    if not any(unmet.values()):
        return split_by(group, {each: (points[each],) for each in group})
    if tiebreak.edition is TieBreakRules.VIRTUAL:
        return [group]
    leaders: list[Group] = []
    rest = sorted(group, key=points.__getitem__, reverse=True)
    while rest[1:] and all(points[rest[0]] > points[each] + contest.win * unmet[each] for each in rest[1:]):
        leaders.append([rest.pop(0)])
    return [*leaders, rest]


def split_by(group: Group, merits: Mapping[int, tuple[float, ...]]) -> list[Group]:
    """Return the parts of a group that have equal merit, the highest first."""
    ranked = sorted(group, key=merits.__getitem__, reverse=True)
    return [list(part) for _, part in groupby(ranked, merits.__getitem__)]


def _points_among(contest: Contest, group: Group, tiebreak: TieBreak) -> dict[int, Working]:
    """Return each one's points against the others. Repeated meetings give their mean (6.1.2)."""
    records, members, sums = contest.as_seen_by(tiebreak).records, set(group), {}
    for competitor in group:
        meetings: dict[int, list[RoundResult]] = defaultdict(list)
        for each in records[competitor]:
            if each.kind is RoundKind.PLAYED and each.opponent in members:
                meetings[each.rival].append(each)
        sums[competitor] = total(
            Term(games[0], sum(each.points for each in games) / len(games)) for games in meetings.values()
        )
    return sums

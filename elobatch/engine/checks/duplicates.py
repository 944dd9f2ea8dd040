"""The same games given twice: a copy, an earlier state of an event, or an overlap."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import pandas as pd

from elobatch.engine.checks.overlaps import Overlap, find_overlaps
from elobatch.identity.roster import Roster
from elobatch.model import days
from elobatch.model.days import Month
from elobatch.model.events.tournament import Event, Tournament, decided, seated
from elobatch.model.frames import DAY
from elobatch.model.inputs.grid import Grid
from elobatch.model.problems.findings import Findings

DateSpan = tuple[date, date]

_ANY_TIME = (date.min, date.max)
_SUSPICIOUS_GAMES = 3
_MOST_CORRECTED = 0.1
"""A copy has no larger share of its results corrected. The same regulars have then met again."""


def drop_duplicates(
    tournament: Tournament, roster: Roster, findings: Findings, months: Mapping[int, Month]
) -> tuple[Tournament, list[Overlap]]:
    """Return the tournament without second copies of events, and report other games given twice.

    Files that share most of their games are returned too, unreported, as a club may have published them so.
    """
    if len({event.table for event in tournament.events}) < 2:
        return tournament, []
    comparison = _Comparison(tournament, roster, months)
    events, dropped, reported, sharing = list(tournament.events), set(), set(), []
    for smaller, larger in comparison.candidates():
        if smaller in dropped or larger in dropped:
            continue
        matched, on_the_same_day = comparison.shared_games(smaller, larger)
        size, ours, theirs = comparison.size[smaller], events[smaller], events[larger]
        one_sheet = ours.origin is theirs.origin
        place, there = (each.origin.place(each.heading_row if one_sheet else None) for each in (ours, theirs))
        undated = [
            each.origin.place(each.heading_row if one_sheet else None)
            for each in (ours, theirs)
            if not each.start and isinstance(each.origin, Grid)
        ]
        details = {"event": ours.name, "there": there, "undated": undated}
        files = frozenset([ours.origin.place(), theirs.origin.place()])
        if matched == size and comparison.are_return_games(smaller, larger):
            # It may yet be the other side's report of one match.
            sharing.append((files, (smaller, larger), {"count": matched, **details}))
        elif matched == size == comparison.size[larger]:
            findings.warning("duplicate-event", place, **details)
            dropped.add(smaller)
            dated = theirs if theirs.start else ours
            kept = replace(theirs, pool=theirs.pool or ours.pool, start=dated.start, end=dated.end)
            events[larger] = replace(kept, details=theirs.details.over(ours.details))
        elif matched == size:
            findings.error("event-within-another", place, count=int(size), **details)
            reported.add(files)
        elif on_the_same_day or (
            matched >= max(_SUSPICIOUS_GAMES, size / 2)
            and not comparison.are_return_games(smaller, larger)
            and comparison.other_results(smaller, larger) < max(_SUSPICIOUS_GAMES, size * _MOST_CORRECTED)
        ):
            sharing.append((files, (smaller, larger), {"count": matched, **details}))
    games = comparison.games.assign(counts=~comparison.games["event"].isin(dropped))
    overlaps = find_overlaps(tournament, games, months)
    overlaps = [each for each in overlaps if {each.copy, each.original} not in reported]
    for files, both, shared in sharing:
        if all(files != {each.copy, each.original} for each in overlaps):
            place, there = map(tournament.result_place, comparison.first_shared(*both))
            findings.warning("shared-games", place, **shared | {"there": there})
    return replace(tournament.keeping(~tournament.games["event"].isin(dropped)), events=events), overlaps


class _Comparison:
    """The events' games as fingerprints of players and result, for finding those given twice."""

    def __init__(self, tournament: Tournament, roster: Roster, months: Mapping[int, Month]) -> None:
        """Fingerprint each decided game once, and group the games by event."""
        self.events = tournament.events
        self.spans = [_date_span(event, months.get(number)) for number, event in enumerate(self.events)]
        # Each person gets a random token, and each game is seen from the side with the lower one.
        games = tournament.games
        tokens = np.random.default_rng(0).integers(1, 2**61, len(roster))[roster.of_entrant]
        own, opponent, partner, second = seated(games, tokens, 0)
        ours, theirs = own + partner, opponent + second
        # Forfeits are not told from games: a PGN may not mark them.
        fingerprint = ours * theirs + np.nan_to_num(2 * games["score"]).astype(np.int64)
        seen = decided(games) & (ours < theirs) & (partner < own)
        self.games = (
            games[["event", "day", "home", "score"]]
            .assign(players=ours * theirs, fingerprint=fingerprint)[seen]
            .sort_values("event", kind="stable")
        )
        self.size = np.bincount(self.games["event"], minlength=len(self.events))
        self.first = np.cumsum(self.size) - self.size

    def candidates(self) -> list[list[int]]:
        """Return the pairs of events that may share a game, each with the larger or better copy second."""
        spans = pd.DataFrame(np.array(self.spans, DAY), columns=["begins", "ends"])
        once = self.games[["fingerprint", "event"]].drop_duplicates().join(spans, on="event")
        once = once.sort_values(["fingerprint", "begins", "event"])
        fingerprint, event, begins, ends = (once[name].to_numpy() for name in once)
        # Sorted so, the events that overlap one with the same game stand right after it.
        pairs: set[tuple[int, int]] = set()
        rows, step = np.arange(len(event)), 0
        while len(rows):
            step += 1
            rows = rows[rows + step < len(event)]
            rows = rows[(fingerprint[rows] == fingerprint[rows + step]) & (begins[rows + step] <= ends[rows])]
            pairs.update(zip(event[rows].tolist(), event[rows + step].tolist(), strict=True))
        ordered = [sorted(pair, key=self._copy_rank) for pair in pairs if self._comparable(*pair)]
        return sorted(ordered, key=lambda pair: list(map(self._copy_rank, pair)), reverse=True)

    def _comparable(self, first: int, second: int) -> bool:
        """True if two events come from different tables, and are not known to be of different pools."""
        ours, theirs = self.events[first], self.events[second]
        pools = {ours.pool, theirs.pool} - {None}
        return ours.table != theirs.table and len(pools) < 2

    def _copy_rank(self, number: int) -> tuple[object, ...]:
        """Return a sort key that puts the better copy last: more games, then ratings, then dates.

        It does not depend on the order of the files.
        """
        event = self.events[number]
        dated = self.spans[number] != _ANY_TIME
        place = event.origin.file, event.origin.sheet or "", -(event.heading_row or 0)
        return int(self.size[number]), event.has_ratings, bool(event.start), dated, place

    def shared_games(self, first: int, second: int) -> tuple[int, int]:
        """Count the games that two events share with no known date differing, and those on one known day."""
        waiting: dict[int, list[date | None]] = defaultdict(list)
        for fingerprint, day in self._fingerprints(second):
            waiting[fingerprint].append(day)
        matched = on_the_same_day = 0
        for fingerprint, day in self._fingerprints(first):
            fitting = [each for each in waiting[fingerprint] if self._may_coincide(first, day, second, each)]
            for other in fitting[:1]:
                waiting[fingerprint].remove(other)
                matched += 1
                known = day or self.events[first].start
                on_the_same_day += bool(known) and known == (other or self.events[second].start)
        return matched, on_the_same_day

    def first_shared(self, first: int, second: int) -> list[int]:
        """Return the two rows of the games for one that both events have, on the same day if any is."""
        ours, theirs = (self._games_of(each).reset_index(names="game") for each in (first, second))
        shared = ours.merge(theirs, on="fingerprint")
        at = int((shared["day_x"] == shared["day_y"]).argmax())
        return [int(shared[each].to_numpy()[at]) for each in ("game_x", "game_y")]

    def are_return_games(self, first: int, second: int) -> bool:
        """True if home and away have changed places in every game that two events seem to share."""
        shared = self._games_of(first).merge(self._games_of(second), on="fingerprint")
        return bool((shared["home_x"] * shared["home_y"] < 0).all())

    def other_results(self, first: int, second: int) -> int:
        """Count the games of one event whose players meet in another too, but never with that result."""
        ours, theirs = self._games_of(first), self._games_of(second)
        return int(
            (ours["players"].isin(theirs["players"]) & ~ours["fingerprint"].isin(theirs["fingerprint"])).sum()
        )

    def _games_of(self, event: int) -> pd.DataFrame:
        return self.games[self.first[event] : self.first[event] + self.size[event]]

    def _fingerprints(self, event: int) -> Iterator[tuple[int, date | None]]:
        """Return the fingerprint and day of each game of an event."""
        games = self._games_of(event)
        return zip(games["fingerprint"].tolist(), days.dates_of(games["day"]), strict=True)

    def _may_coincide(self, first: int, first_day: date | None, second: int, second_day: date | None) -> bool:
        """True if games of these two events may have been on the same day, by their or the events' dates."""
        if first_day and second_day:
            return first_day == second_day
        ours, theirs = self.events[first].start, self.events[second].start
        if ours and theirs and (ours == theirs or not (first_day or second_day)):
            return ours == theirs
        one = (first_day, first_day) if first_day else self.spans[first]
        other = (second_day, second_day) if second_day else self.spans[second]
        return one[0] <= other[1] and other[0] <= one[1]


def _date_span(event: Event, month: "Month | None") -> DateSpan:
    """Return the first and last day on which an event may have been: by its dates, its month, or any time."""
    if event.start:
        return event.start, max(event.start, event.end or event.start)
    return (
        _ANY_TIME
        if month is None
        else (days.first_day(month), days.first_day(month + days.months(1)) - timedelta(1))
    )

"""The same games given twice: a copy, an earlier state of an event, or an overlap."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from elobatch.identity.people import Roster
from elobatch.model import days
from elobatch.model.columns import pick
from elobatch.model.findings import Findings
from elobatch.model.grid import Grid
from elobatch.model.tournament import Event, Results

Span = tuple[int, int]

_ANY_TIME = (0, 10**7)
_SUSPICIOUS_GAMES = 3


def drop_duplicates(
    results: Results, roster: Roster, findings: Findings, path_months: Mapping[int, int] | None = None
) -> Results:
    """Count an event given twice once, and report the other ways in which two share games.

    `path_months` has the month that a club's folder or file name gives an undated event.
    """
    if len(set(map(_table_of, results.events))) < 2:
        return results
    comparison = _Comparison(results, roster, path_months or {})
    events, dropped = list(results.events), set()
    for smaller, larger in comparison.candidates():
        if smaller in dropped or larger in dropped:
            continue
        matched, on_the_same_day = comparison.shared_games(smaller, larger)
        size, ours, theirs = comparison.size[smaller], events[smaller], events[larger]
        place, there = (
            each.grid.place(each.heading_row if ours.grid is theirs.grid else None) for each in (ours, theirs)
        )
        details = {"event": ours.name, "there": there}
        if matched == size == comparison.size[larger]:
            findings.warning("duplicate-event", place, **details)
            dropped.add(smaller)
            dated = theirs if theirs.start else ours
            events[larger] = replace(theirs, pool=theirs.pool or ours.pool, start=dated.start, end=dated.end)
        elif matched == size:
            findings.error("event-within-another", place, count=int(size), **details)
        elif on_the_same_day or matched >= max(_SUSPICIOUS_GAMES, size / 2):
            findings.warning("shared-games", place, count=matched, **details)
    return replace(results.keeping(~np.isin(results.event_of_game, list(dropped))), events=events)


class _Comparison:
    def __init__(self, results: Results, roster: Roster, path_months: Mapping[int, int]) -> None:
        self.events = results.events
        self.spans = [_span(event, path_months.get(number)) for number, event in enumerate(self.events)]
        # Each person gets a random token, and each game is seen from the side with the lower one.
        games = results.games
        tokens = np.random.default_rng(0).integers(1, 2**62, len(roster), np.uint64)[roster.of_entrant]
        ours = tokens[games.entrant] + pick(tokens, games.partner, 0)
        theirs = pick(tokens, games.opponent, 0) + pick(tokens, games.opponent_partner, 0)
        rows = np.flatnonzero(games.decided & (ours < theirs) & (games.partner < games.entrant))
        rows = rows[np.argsort(results.event_of_game[rows], kind="stable")]
        # Forfeits are not told from games: a PGN may not mark them.
        self.fingerprint = ours[rows] * theirs[rows] + games.score[rows].astype(np.uint64)
        self.event, self.day = results.event_of_game[rows], games.day[rows]
        self.size = np.bincount(self.event, minlength=len(self.events))
        self.first = np.cumsum(self.size) - self.size

    def candidates(self) -> list[tuple[int, int]]:
        """Pairs of events that may share a game. The second of each is the larger, or the better copy."""
        begins, ends = np.array(self.spans).T[:, self.event]
        order = np.lexsort((self.event, begins, self.fingerprint))
        new = np.ones(len(order), bool)
        new[1:] = (np.diff(self.fingerprint[order]) != 0) | (np.diff(self.event[order]) != 0)
        fingerprint, event, begins, ends = (
            each[order[new]] for each in (self.fingerprint, self.event, begins, ends)
        )
        pairs: set[tuple[int, int]] = set()
        rows, step = np.arange(len(event)), 0
        while len(rows):
            step += 1
            rows = rows[rows + step < len(event)]
            rows = rows[(fingerprint[rows] == fingerprint[rows + step]) & (begins[rows + step] <= ends[rows])]
            pairs.update(zip(event[rows].tolist(), event[rows + step].tolist(), strict=True))
        ordered = (sorted(pair, key=self._merit) for pair in pairs if self._comparable(*pair))
        return sorted(
            ((worse, better) for worse, better in ordered),
            key=lambda pair: (self._merit(pair[0]), self._merit(pair[1])),
            reverse=True,
        )

    def _comparable(self, first: int, second: int) -> bool:
        ours, theirs = self.events[first], self.events[second]
        pools = {ours.pool, theirs.pool} - {None}
        return _table_of(ours) != _table_of(theirs) and len(pools) < 2

    def _merit(self, number: int) -> tuple[object, ...]:
        """Nothing here depends on the order of the files."""
        event = self.events[number]
        dated = self.spans[number] != _ANY_TIME
        return (
            int(self.size[number]),
            event.has_ratings,
            bool(event.start),
            dated,
            event.grid.file,
            event.grid.sheet or "",
            -(event.heading_row or 0),
        )

    def shared_games(self, first: int, second: int) -> tuple[int, int]:
        """How many games the two share with no known date differing, and how many on one known day."""
        waiting: dict[int, list[int]] = defaultdict(list)
        for fingerprint, day in self._games(second):
            waiting[fingerprint].append(day)
        matched = on_the_same_day = 0
        for fingerprint, day in self._games(first):
            other = next(
                (each for each in waiting[fingerprint] if self._may_coincide(first, day, second, each)), None
            )
            if other is not None:
                waiting[fingerprint].remove(other)
                matched += 1
                on_the_same_day += (
                    (day or self.events[first].start) == (other or self.events[second].start) != 0
                )
        return matched, on_the_same_day

    def _games(self, event: int) -> Iterator[tuple[int, int]]:
        rows = slice(self.first[event], self.first[event] + self.size[event])
        return zip(self.fingerprint[rows].tolist(), self.day[rows].tolist(), strict=True)

    def _may_coincide(self, first: int, first_day: int, second: int, second_day: int) -> bool:
        if first_day and second_day:
            return first_day == second_day
        ours, theirs = self.events[first].start, self.events[second].start
        if ours and theirs and (ours == theirs or not (first_day or second_day)):
            return ours == theirs
        begins, ends = zip(
            (first_day,) * 2 if first_day else self.spans[first],
            (second_day,) * 2 if second_day else self.spans[second],
            strict=True,
        )
        return max(begins) <= min(ends)


def _table_of(event: Event) -> tuple[Grid, int | None]:
    """Two tables may hold the same event, even on one sheet. One game list tells its events apart by name."""
    return event.grid, event.heading_row


def _span(event: Event, month: int | None) -> Span:
    if event.start:
        return event.start, max(event.start, event.end)
    return _ANY_TIME if month is None else (days.first_day(month), days.first_day(month + 1) - 1)

"""From a record for each game to a tournament: what game lists and PGN share. It may be a million rows."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from elobatch.model import days, frames
from elobatch.model.choices import POOLS
from elobatch.model.days import dates_of
from elobatch.model.events.details import NO_DETAILS, EventDetails
from elobatch.model.events.tournament import ENTRANTS, GAMES, Colour, Event, Tournament
from elobatch.model.frames import NOBODY, Array, combinations_of, either, frame_of
from elobatch.model.ratings.codes import GameKind
from elobatch.read import thresholds, vocabulary
from elobatch.read.columns.player_details import read_profiles
from elobatch.read.columns.records import Records
from elobatch.read.context import ReadContext
from elobatch.read.games.event_header import EventHeader, details_of_time_control
from elobatch.read.games.odd_values import warn_of_far_ratings, warn_of_scores_among_chess
from elobatch.read.games.repeats import first_repeat, same_as_the_one_before, sent_twice
from elobatch.read.games.reserves import with_reserves
from elobatch.read.games.seating import NO_NAME, Seating, by_side
from elobatch.read.games.team_slips import warn_of_slips_in_teams
from elobatch.read.values import cells, time_control
from elobatch.read.values.outcomes import UNREADABLE
from elobatch.read.values.remarks import is_a_bare_forfeit
from elobatch.read.values.scores import read_score
from elobatch.read.vocabulary import Meaning


class CaptionFacts(NamedTuple):
    """The round, day and index in POOLS that captions give each game, for when it has none of its own."""

    rounds: Array
    days: Array
    pools: Array


@dataclass(frozen=True, eq=False)
class Pairings:
    """A list of games, one to a record, ready to be checked and made into a tournament."""

    games: Records
    """The result, and perhaps the date, round, event, pool and time control."""
    seats: list[Records]
    """Two players, or four whose first two are one side."""
    outcomes: Array
    """Of dtype OUTCOME. Those that are unreadable have been reported."""
    whole_rows: Array
    """A fingerprint of all that each row holds, to tell a row that was pasted twice."""
    context: ReadContext
    coloured: bool = True
    has_home: bool = True
    """Whether the first side is at home. It is not if it is the winner, or whoever keeps the log."""
    pairs_expected: bool = False
    captions: CaptionFacts | None = None
    cancelled: Array | tuple[()] = ()
    """The rows whose games are known not to have been played, and so need no warning."""
    report_marks: dict[str, Array] = field(default_factory=dict)
    """In a log or a form, masks for any of the `REPORT_MARKS` of the first sides."""
    may_repeat: bool = False
    """Whether the same two are known to have several games in a row."""
    nobodies: set[str] | None = None
    """The names' cells that are no player, if they are known."""
    details_of: Callable[[int], EventDetails] = lambda _: NO_DETAILS
    """What a game, by its index, says of its event."""

    def tournament(self, header: EventHeader, heading_row: int | None = None) -> Tournament:
        """Check the games, and return them as a tournament of events, entrants and games."""
        seating = Seating(self.seats, self.nobodies, self.context, pairs=self.pairs_expected)
        kind = self._kinds(seating.present)
        self._check_sides(seating, kind)
        self._check_repeats(seating, kind)
        if self.context.sport.scores:
            results, played = self.games[Meaning.RESULT], kind == GameKind.PLAYED.value
            warn_of_scores_among_chess(results, played, self.context, coloured=self.coloured)
        events, event = self._events(header, heading_row, kind)
        event = event.take(seating.game)
        entrants, entrant = self._entrants(seating, event)
        tournament = Tournament(events, entrants, self._games(seating, kind, event, entrant))
        if "team" in entrants and seating.has(Meaning.TEAM):
            tournament = with_reserves(tournament, seating, self.context)
            warn_of_slips_in_teams(tournament, seating, self.context)
        return tournament

    def _entrants(self, seating: Seating, event: Array) -> tuple[pd.DataFrame, Array]:
        """Return the entrants, each a name with its IDs in one event, and the one in each seat."""
        context, name = self.context, seating.of_taken(seating.codes)
        readers = {Meaning.FIDE_ID: context.fide_ids, Meaning.ID: context.own_ids}
        facts = {each.value: seating.read(each, read) for each, read in readers.items() if seating.has(each)}
        entrant, first = combinations_of(event * np.int64(len(seating.names)) + name, *facts.values())
        if seating.has(Meaning.FEDERATION):
            facts["federation"] = seating.read(Meaning.FEDERATION, context.texts)
        facts = {field: values[first] for field, values in facts.items()}
        if seating.has(Meaning.TITLE) or seating.has(Meaning.TEAM):
            facts |= self._titles_and_teams(seating, entrant)
        named_in = np.take([seat[Meaning.NAME].position or 0 for seat in seating.seats], seating.place[first])
        facts |= {"row": self.games.rows[seating.game[first]], "name": seating.names[name[first]]}
        return frame_of(ENTRANTS, len(first), event=event[first], column=named_in, **facts), entrant

    def _titles_and_teams(self, seating: Seating, entrant: Array) -> dict[str, Array]:
        """Return each entrant's first title and team, as a list may give them in only some games."""
        profiles = {seat: read_profiles(seat, self.context, self.seats) for seat in self.seats}
        unknown, facts = np.full(len(self.games.rows), "", object), {}
        for name in (each for each in ("title", "team") if any(each in seat for seat in profiles.values())):
            given = [profiles[seat].get(name, unknown) for seat in seating.seats]
            values = pd.Series(seating.of_taken(np.column_stack(given)), dtype=object)
            facts[name] = frames.first_known(values, entrant).to_numpy(object)
        return facts

    def _games(self, seating: Seating, kind: Array, event: Array, entrant: Array) -> pd.DataFrame:
        """Return the games, with a row for each seat that is taken."""
        game, side, controls = seating.game, seating.side, self.games[Meaning.TIME_CONTROL]
        scores = np.column_stack([self.outcomes["first"], self.outcomes["second"]])
        positions = (seat[Meaning.RATING].position for seat in seating.seats)
        rated_in = [NOBODY if each is None else each for each in positions]
        return frame_of(
            GAMES,
            len(game),
            event=event,
            entrant=entrant,
            **seating.company(entrant),
            kind=kind[game],
            score=scores[game, side],
            colour=Colour.WHITE.value + side if self.coloured else Colour.NONE,
            allocated=((kind == GameKind.BYE.value) & (np.fmax(*scores.T) == 1))[game],
            cancelled=np.isin(self.games.rows, self.cancelled)[game] if len(self.cancelled) else False,
            home=1 - 2 * side if self.has_home else 0,
            **(self._match_scores(game, side) if self.context.sport.scores else {}),
            **{name: mask[game] & (side == 0) for name, mask in self.report_marks.items()},
            round=self._rounds[game],
            day=self._days[game],
            rating=self._ratings(seating) if seating.has(Meaning.RATING) else np.nan,
            k=seating.read(Meaning.K, self.context.k_factors),
            minutes=controls.parse(_minutes, np.float32)[game]
            if Meaning.TIME_CONTROL in self.games
            else np.nan,
            row=self.games.rows.astype(np.int32)[game],
            column=self.games[Meaning.RESULT].position or 0,
            rating_column=np.array(rated_in, np.int16)[seating.place],
        )

    def _ratings(self, seating: Seating) -> Any:
        """Return each player's rating, warning of any that is far from the rest."""
        ratings = {seat[Meaning.RATING]: self.context.ratings(seat[Meaning.RATING]) for seat in self.seats}
        warn_of_far_ratings(list(ratings.items()), self.context)
        return seating.read(Meaning.RATING, ratings.__getitem__)

    def _match_scores(self, game: Array, side: Array) -> dict[str, Any]:
        """Return the `result` and `margin` columns: each match's score from that side, and its margin."""
        results = self.games[Meaning.RESULT]
        scored = np.where(self.outcomes["kind"] == GameKind.PLAYED.value, self.outcomes["first"], -1)
        code, examples = combinations_of(results.codes, scored)
        scores = [read_score(results.text(at) if scored[at] >= 0 else "", scored[at]) for at in examples]
        written = np.array([(each.first or None, each.second or None) for each in scores], object)
        written = written.reshape(-1, 2)
        margins = np.array([each.margin for each in scores], np.int16)
        return {"result": frames.texts(written[code[game], side]), "margin": margins[code[game]]}

    @cached_property
    def _rounds(self) -> Array:
        """Return each game's round, from its own cell or else its caption, or NOBODY."""
        rounds = self.games[Meaning.ROUND].parse(cells.round_number, np.int16)
        rounds = np.where(rounds, rounds, self.captions.rounds) if self.captions else rounds
        return np.where(rounds, rounds, NOBODY)

    @cached_property
    def _days(self) -> Array:
        """Return each game's date, from its own cell or else its caption."""
        own = self.context.days(self.games[Meaning.DATE])
        return either(own, self.captions.days) if self.captions else own

    def _kinds(self, present: Array) -> Array:
        """Return each game's GameKind, and report missing names, unplayed games and totals under a point.

        With one side only, a row is a bye, unless its result says that a name is missing.
        """
        findings, results = self.context.findings, self.games[Meaning.RESULT]
        names = [seat[Meaning.NAME] for seat in self.seats]
        kind, both = self.outcomes["kind"], present[:, 0] & present[:, 1]
        played = kind == GameKind.PLAYED.value
        blank = np.array([column.blank for column in names]).T
        side_is_blank = ~by_side(~blank).all(axis=1)
        for index in np.flatnonzero(played & side_is_blank).tolist():
            if not (present[index].any() and results.text(index) in ("1", "½", "0")):
                findings.error("missing-name", names[blank[index].argmax()].place(index))
        short = played & (self.outcomes["first"] + self.outcomes["second"] < 1)
        pending = (kind == GameKind.NOT_PLAYED.value) & ~np.isin(self.games.rows, self.cancelled)
        pending &= ~(self._days > np.datetime64(days.today()))  # A fixture has no result yet.
        unclaimed = results.parse(is_a_bare_forfeit, bool)
        warnings = {
            "not-played": pending & ~unclaimed,
            "not-played.walkover": pending & unclaimed,
            "score-below-one": short,
        }
        for key, wrong in warnings.items():
            for index in np.flatnonzero(both & wrong).tolist():
                name, opponent = names[0].text(index), names[-1].text(index)
                findings.warning(key, results.place(index), name=name, opponent=opponent)
        # An unreadable result keeps its players in the checks that follow.
        seated = np.where(both, kind, GameKind.BYE.value)
        return np.where(kind <= UNREADABLE.kind, GameKind.NOT_PLAYED.value, seated)

    def _check_sides(self, seating: Seating, kind: Array) -> None:
        """In doubles, record an error for each game that lacks a player and is no singles or bye."""
        if seating.width == 4:
            empty = seating.codes == NO_NAME
            singles = (empty == [False, True, False, True]).all(axis=1)
            for index in np.flatnonzero(empty.any(axis=1) & ~singles & (kind != GameKind.BYE)).tolist():
                vacant = seating.seats[empty[index].argmax()]
                self.context.findings.error("uneven-sides", vacant[Meaning.NAME].place(index))

    def _check_repeats(self, seating: Seating, kind: Array) -> None:
        """Warn of games that seem to have been pasted twice, or that repeat the row before."""
        names, played = self.seats[0][Meaning.NAME], np.flatnonzero(kind == GameKind.PLAYED.value)
        if repeat := first_repeat(played, self.whole_rows, names.codes, self._rounds, self._days):
            first, again = map(names.place, repeat)
            self.context.findings.warning("repeated-games", again, there=first.within_sheet)
        if self.may_repeat:
            return
        # In other sports the same two often play again at once, with the same result.
        if self.context.sport.scores and not self.coloured:
            alike = same_as_the_one_before(played, *seating.codes.T, self.games[Meaning.RESULT].codes)
            for index in sent_twice(alike, self.games[Meaning.DATE], self.games[Meaning.RESULT], self._days):
                self.context.findings.warning("repeated-games.sent-twice", names.place(index))
            return
        # As written, the rounds 1.1 and 1.2 of a knockout differ.
        written = (self.games[each].codes for each in (Meaning.EVENT, Meaning.ROUND))
        facts = (*seating.codes.T, self.outcomes["first"], self._rounds, self._days.view(np.int64), *written)
        repeats = same_as_the_one_before(played, *facts)
        if len(repeats) > thresholds.FEW:  # They are rematches, if any other cell tells them apart.
            repeats = same_as_the_one_before(played, *facts, self.whole_rows)
        for index in (each for each in repeats if not repeat or each != repeat[1]):
            game = {"name": names.text(index), "opponent": self.seats[-1][Meaning.NAME].text(index)}
            self.context.findings.warning("repeated-games.in-a-row", names.place(index), **game)

    def _events(self, header: EventHeader, heading_row: int | None, kind: Array) -> tuple[list[Event], Array]:
        """Return an event for each event name and pool in the list, and the index of each game's event."""
        titles, controls, pool = self.games[Meaning.EVENT], self.games[Meaning.TIME_CONTROL], self._pools()
        self.context.texts(titles)
        name_and_pool = titles.codes * (len(POOLS) + 1) + np.fmax(pool + 1, 0).astype(np.int32)
        first = frames.first_rows(name_and_pool)
        event = np.searchsorted(name_and_pool[first], name_and_pool).astype(np.int32)
        events, has_ratings = [], any(Meaning.RATING in seat for seat in self.seats)
        for index, start, end in zip(first.tolist(), *self._spans(event, len(first), kind), strict=True):
            if header.start and not titles.text(index):
                start = min(header.start, start or header.start)
                end = max(filter(None, (header.end, end)), default=None)
            own_pool = None if np.isnan(pool[index]) else POOLS[int(pool[index])]
            details = self.details_of(index).over(details_of_time_control(controls.text(index)))
            own = EventHeader(titles.text(index), start, end and max(start or end, end), own_pool, details)
            events.append(own.over(header).event(self.games.origin, heading_row, has_ratings=has_ratings))
        return events, event

    def _spans(self, event: Array, size: int, kind: Array) -> Iterable[Sequence[date | None]]:
        """Return each event's first day and each one's last, warning if only some games have a date."""
        starts, ends = _min_and_max_by_group(self._days, event, size)
        undated = np.flatnonzero(np.isnat(self._days) & (kind == GameKind.PLAYED.value))
        if len(undated) and not np.isnat(starts).all():
            place = self.games[Meaning.DATE].place(undated[0])
            self.context.findings.warning("undated-games", place, count=len(undated))
        if Meaning.EVENT_DATE in self.games:
            stated, _ = _min_and_max_by_group(self.context.days(self.games[Meaning.EVENT_DATE]), event, size)
            starts = either(stated, starts)
        return dates_of(starts), dates_of(ends)

    def _pools(self) -> Array:
        """Return each game's index in POOLS, by its cell, time control, event or caption, or NaN."""
        context, written, titles = self.context, self.games[Meaning.POOL], self.games[Meaning.EVENT]
        pools = np.full(len(self.games.rows), np.nan, np.float32)
        if not context.sport.pools:
            return pools
        if Meaning.POOL in self.games or Meaning.TIME_CONTROL in self.games:
            stated = context.parse(written, self._pool_named, "bad-pool")
            pools = either(stated, self.games[Meaning.TIME_CONTROL].parse(_pool_by_clock, float))
            context.texts(self.games[Meaning.TIME_CONTROL])
            blank = np.flatnonzero(np.isnan(pools) & written.blank)
            if len(blank) and not context.pool and not np.isnan(stated).all():
                context.findings.warning("pool-assumed.blank", written.place(blank[0]), count=len(blank))
            lowest, highest = _min_and_max_by_group(pools, titles.codes, len(titles.texts))
            pools = either(pools, np.where(lowest == highest, lowest, np.nan)[titles.codes])
        return either(pools, self.captions.pools) if self.captions else pools

    def _pool_named(self, text: str) -> float | None:
        pool = vocabulary.pool_named_in(text)
        return POOLS.index(pool) if pool else None if text and not self.context.pool else np.nan


def _pool_by_clock(text: str) -> float:
    pool = time_control.pool_of(text)
    return POOLS.index(pool) if pool else np.nan


def _minutes(control: str) -> float:
    """Return a time control's minutes: NaN for none, and infinity if it is unreadable."""
    clock = details_of_time_control(control).clock
    return clock.certain_minutes if clock else np.inf if control else np.nan


def _min_and_max_by_group(values: Array, group: Array, size: int) -> tuple[Array, Array]:
    """Return each group's lowest and highest known value. `groupby` would be slow on many small files."""
    # `at` is several times quicker with plain numbers than with days.
    numbers = np.where(np.isnan(values), np.nan, values.astype(float))
    lowest, highest = np.full((2, size), np.nan)
    np.fmin.at(lowest, group, numbers)
    np.fmax.at(highest, group, numbers)
    return lowest.astype(values.dtype), highest.astype(values.dtype)

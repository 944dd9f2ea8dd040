"""From a record for each game to a tournament: what game lists and PGN share. It may be a million rows."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from elobatch.model.choices import POOLS
from elobatch.model.days import dates_of
from elobatch.model.events.details import NO_DETAILS, EventDetails
from elobatch.model.events.tournament import ENTRANTS, GAMES, Colour, Event, Tournament
from elobatch.model.frames import (
    NOBODY,
    Array,
    are_in,
    combinations_of,
    either,
    first_known,
    first_rows,
    frame_of,
    texts,
)
from elobatch.model.ratings.codes import GameKind
from elobatch.model.text import squash_all
from elobatch.read import vocabulary
from elobatch.read.columns.player_details import read_profiles
from elobatch.read.columns.records import Column, Records
from elobatch.read.context import ReadContext
from elobatch.read.games.event_header import EventHeader, details_of_time_control
from elobatch.read.games.odd_values import warn_of_far_ratings, warn_of_scores_among_chess
from elobatch.read.games.repeats import first_repeat, same_as_the_one_before
from elobatch.read.values import cells, time_control
from elobatch.read.values.outcomes import UNREADABLE
from elobatch.read.values.scores import read_score
from elobatch.read.vocabulary import Meaning

_NO_NAME = 0


def nobodies_among(names: list[str], squashed: list[str] | None = None) -> set[str]:
    """Return the names that stand for no player, such as a blank or `bye`.

    A quick screen spares most names the full test. A caller that has `squash_all(names)` may pass it.
    """
    squashed = squash_all(names) if squashed is None else squashed
    suspects = {"", *compress(names, map({"", *vocabulary.known("words.nobody")}.__contains__, squashed))}
    together = " ".join(squashed)
    for word in filter(together.__contains__, vocabulary.known("words.bye")):
        suspects.update(name for name, text in zip(names, squashed, strict=True) if word in text)
    return set(filter(cells.is_nobody, suspects))


def by_side(seats: Array) -> Array:
    """Reduce a mask with two or four seats for each game to two sides, each true if either partner is."""
    return seats if seats.shape[1] == 2 else np.asarray(seats[:, ::2] | seats[:, 1::2])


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
    may_repeat: bool = False
    """Whether the same two are known to have several games in a row."""
    nobodies: set[str] | None = None
    """The names' cells that are no player, if they are known."""
    details_of: Callable[[int], EventDetails] = lambda _: NO_DETAILS
    """What a game, by its index, says of its event."""

    def tournament(self, header: EventHeader, heading_row: int | None = None) -> Tournament:
        """Check the games, and return them as a tournament of events, entrants and games."""
        names, name_codes, real = self._names()
        width = name_codes.shape[1]
        # Partners who are written in one cell share its columns.
        seats = [seat for seat in self.seats for _ in range(width // len(self.seats))]
        present = by_side(real[name_codes])
        kind = self._kinds(present)
        self._check_sides(name_codes, kind, seats)
        self._check_repeats(kind, name_codes)
        if self.context.sport.scores:
            results, played = self.games[Meaning.RESULT], kind == GameKind.PLAYED.value
            warn_of_scores_among_chess(results, played, self.context, coloured=self.coloured)
        taken = (name_codes != _NO_NAME) & np.repeat(present, width // 2, axis=1)
        taken_seats = slice(None) if taken.all() else taken.ravel()  # A slice needs no copy.
        pairing = np.repeat(np.arange(len(taken)), width)[taken_seats]
        place = np.tile(np.arange(width, dtype=np.int8), len(taken))[taken_seats]
        side = place // (width // 2)

        def seated(meaning: Meaning, read: Callable[[Column], Array]) -> Any:
            if not any(meaning in seat for seat in seats):
                return np.nan
            values = {seat: read(seat[meaning]) for seat in self.seats}
            return np.column_stack([values[seat] for seat in seats]).ravel()[taken_seats]

        events, event = self._events(header, heading_row, kind)
        # An entrant is a name with its IDs in one event.
        ids = {
            field: seated(meaning, read)
            for field, meaning, read in (
                ("fide_id", Meaning.FIDE_ID, self.context.fide_ids),
                ("id", Meaning.ID, lambda column: self.context.texts(column, cells.own_id)),
                ("federation", Meaning.FEDERATION, self.context.texts),
            )
            if any(meaning in seat for seat in seats)
        }
        profiles = {seat: read_profiles(seat, self.context, self.seats) for seat in self.seats}
        name = name_codes.ravel()[taken_seats]
        told_apart_by = (values for field, values in ids.items() if field != "federation")
        event = event.take(pairing)
        entrant, first = combinations_of(event * np.int64(len(names)) + name, *told_apart_by)
        entrants = frame_of(
            ENTRANTS,
            len(first),
            event=event[first],
            name=names[name[first]],
            **{field: values[first] for field, values in ids.items()},
            **_titles_and_teams([profiles[seat] for seat in seats], taken, entrant),
            row=self.games.rows[pairing[first]],
            column=np.take([seat[Meaning.NAME].position or 0 for seat in seats], place[first]),
        )

        at_the_table = np.full(taken.shape, NOBODY, np.int32)
        at_the_table.ravel()[taken_seats] = entrant
        across = (1 - side) * (width // 2)
        company = {"opponent": across}
        if width == 4:
            company |= {"opponent_partner": across + 1, "partner": np.take([1, 0, 3, 2], place)}
        rated_in = [seat[Meaning.RATING].position if Meaning.RATING in seat else NOBODY for seat in seats]
        games = frame_of(
            GAMES,
            len(pairing),
            event=event,
            entrant=entrant,
            **{who: at_the_table[pairing, where] for who, where in company.items()},
            kind=kind[pairing],
            score=self._scores[pairing, side],
            colour=Colour.WHITE.value + side if self.coloured else Colour.NONE,
            allocated=((kind == GameKind.BYE.value) & (np.fmax(*self._scores.T) == 1))[pairing],
            home=1 - 2 * side if self.has_home else 0,
            **(self._match_scores(pairing, side) if self.context.sport.scores else {}),
            round=self._rounds[pairing],
            day=self._days[pairing],
            rating=seated(Meaning.RATING, lambda column: self._ratings[column]),
            k=seated(Meaning.K, self.context.k_factors),
            minutes=self._minutes()[pairing] if Meaning.TIME_CONTROL in self.games else np.nan,
            row=self.games.rows.astype(np.int32)[pairing],
            column=self.games[Meaning.RESULT].position or 0,
            rating_column=np.array(rated_in, np.int16)[place],
        )
        return Tournament(events, entrants, games)

    def _match_scores(self, pairing: Array, side: Array) -> dict[str, Any]:
        """Return the `result` and `margin` columns: each match's score from that side, and its margin."""
        results, scored = self.games[Meaning.RESULT], self.outcomes["first"]
        scored = np.where(self.outcomes["kind"] == GameKind.PLAYED.value, scored, -1)
        code, examples = combinations_of(results.codes, scored)
        scores = [
            read_score(results.text(at) if scored[at] >= 0 else "", scored[at]) for at in examples.tolist()
        ]
        written = np.array([(each.first or None, each.second or None) for each in scores], object).reshape(
            -1, 2
        )
        margins = np.array([each.margin for each in scores], np.int16)
        return {"result": texts(written[code[pairing], side]), "margin": margins[code[pairing]]}

    @cached_property
    def _ratings(self) -> dict[Column, Array]:
        """Return the ratings in each seat's rating column, warning of any far from the rest."""
        ratings = {seat[Meaning.RATING]: self.context.ratings(seat[Meaning.RATING]) for seat in self.seats}
        warn_of_far_ratings(list(ratings.items()), self.context)
        return ratings

    def _minutes(self) -> Array:
        """Return each game's minutes by its time control: NaN for none, infinity if it is unreadable."""

        def minutes(text: str) -> float:
            clock = details_of_time_control(text).clock
            return clock.certain_minutes if clock else np.inf if text else np.nan

        return self.games[Meaning.TIME_CONTROL].parse(minutes, np.float32)

    @cached_property
    def _scores(self) -> Array:
        """Return a row for each game, with the first side's score and the second's."""
        return np.column_stack([self.outcomes["first"], self.outcomes["second"]])

    @cached_property
    def _rounds(self) -> Array:
        """Return each game's round, from its own cell or else its caption, or NOBODY."""
        rounds = self.games[Meaning.ROUND].parse(cells.round_number, np.int16)
        rounds = np.where(rounds, rounds, self.captions.rounds) if self.captions else rounds
        return np.where(rounds, rounds, NOBODY)

    @cached_property
    def _days(self) -> Array:
        """Return each game's date, from its own cell or else its caption."""
        days = self.context.days(self.games[Meaning.DATE])
        return either(days, self.captions.days) if self.captions else days

    def _names(self) -> tuple[Array, Array, Array]:
        """Return the distinct names, each game's two or four as codes into them, and a mask of real players.

        Partners who are written in one cell are split.
        """
        columns = [seat[Meaning.NAME] for seat in self.seats]
        written = [np.array([""], object), *(column.texts for column in columns)]
        shared, names = pd.factorize(np.concatenate(written))
        _, *recodings = np.split(shared.astype(np.int32), np.cumsum(list(map(len, written[:-1]))))
        codes: Array = np.column_stack(
            [new[column.codes] for new, column in zip(recodings, columns, strict=True)]
        )
        for column in columns if cells.any_broken(names.tolist()) else ():
            self.context.texts(column)
        for column in columns if self.context.sport.pairs else ():
            for index in column.where(lambda text: text.endswith((" &", " /", " +"))):
                self.context.findings.error("uneven-sides", column.place(index))
        if len(columns) == 2 and self.context.sport.pairs:
            between = re.compile(r" ?[/&+] ?| [-–y] " if self.pairs_expected else " ?/ ?")
            halves = np.array([_split_partners(name, between) for name in names], object)
            partner_codes, partners = pd.factorize(halves.ravel())
            split = partner_codes.astype(np.int32).reshape(-1, 2)[codes]
            # A lone team called AC/DC is no pair.
            if (split[..., 1] != _NO_NAME).all(axis=1).any():
                names, codes = partners, split.reshape(-1, 4)
        if codes.shape[1] == 4:  # Where all four places must be filled, somebody who plays alone fills two.
            codes[:, 1::2][(codes[:, ::2] == codes[:, 1::2]).all(axis=1)] = _NO_NAME
        nobodies = self.nobodies if codes.shape[1] == len(columns) else None
        nobodies = nobodies_among(names.tolist()) if nobodies is None else nobodies
        return names, codes, ~are_in(names, nobodies)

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
        for key, wrong in (("not-played", pending), ("score-below-one", short)):
            for index in np.flatnonzero(both & wrong).tolist():
                name, opponent = names[0].text(index), names[-1].text(index)
                findings.warning(key, results.place(index), name=name, opponent=opponent)
        # An unreadable result keeps its players in the checks that follow.
        return np.where(
            kind <= UNREADABLE.kind, GameKind.NOT_PLAYED.value, np.where(both, kind, GameKind.BYE.value)
        )

    def _check_sides(self, name_codes: Array, kind: Array, seats: list[Records]) -> None:
        """In doubles, record an error for each game that lacks a player and is no singles or bye."""
        if len(seats) == 4:
            empty = name_codes == _NO_NAME
            singles = (empty == [False, True, False, True]).all(axis=1)
            for index in np.flatnonzero(empty.any(axis=1) & ~singles & (kind != GameKind.BYE)).tolist():
                vacant = seats[empty[index].argmax()]
                self.context.findings.error("uneven-sides", vacant[Meaning.NAME].place(index))

    def _check_repeats(self, kind: Array, name_codes: Array) -> None:
        """Warn of games that seem to have been pasted twice, or that repeat the row before."""
        names, played = self.seats[0][Meaning.NAME], np.flatnonzero(kind == GameKind.PLAYED.value)
        if repeat := first_repeat(played, self.whole_rows, names.codes, self._rounds, self._days):
            first, again = map(names.place, repeat)
            self.context.findings.warning("repeated-games", again, there=first.within_sheet)
        # In other sports the same two often play again at once, with the same result.
        if (self.coloured or not self.context.sport.scores) and not self.may_repeat:
            # As written, the rounds 1.1 and 1.2 of a knockout differ.
            written = (self.games[each].codes for each in (Meaning.EVENT, Meaning.ROUND))
            game_facts = (*name_codes.T, self.outcomes["first"], self._rounds, self._days.view(np.int64))
            for index in same_as_the_one_before(played, *game_facts, *written):
                if not repeat or index != repeat[1]:
                    game = {"name": names.text(index), "opponent": self.seats[-1][Meaning.NAME].text(index)}
                    self.context.findings.warning("repeated-games.in-a-row", names.place(index), **game)

    def _events(self, header: EventHeader, heading_row: int | None, kind: Array) -> tuple[list[Event], Array]:
        """Return an event for each event name and pool in the list, and the index of each game's event."""
        titles, pool = self.games[Meaning.EVENT], self._pools()
        self.context.texts(titles)
        if np.isnan(pool).any() and not np.isnan(pool).all():
            # A game that does not say its pool takes its event's, if the others agree on one.
            lowest, highest = _min_and_max_by_group(pool, titles.codes, len(titles.texts))
            pool = either(pool, np.where(lowest == highest, lowest, np.nan)[titles.codes])
        if self.captions and self.context.sport.pools:
            pool = either(pool, self.captions.pools)
        name_and_pool = titles.codes * (len(POOLS) + 1) + np.fmax(pool + 1, 0).astype(np.int32)
        first = first_rows(name_and_pool)
        event = np.searchsorted(name_and_pool[first], name_and_pool).astype(np.int32)
        starts, ends = _min_and_max_by_group(self._days, event, len(first))
        undated = np.flatnonzero(np.isnat(self._days) & (kind == GameKind.PLAYED.value))
        if len(undated) and not np.isnat(starts).all():
            place = self.games[Meaning.DATE].place(undated[0])
            self.context.findings.warning("undated-games", place, count=len(undated))
        if Meaning.EVENT_DATE in self.games:
            stated, _ = _min_and_max_by_group(
                self.context.days(self.games[Meaning.EVENT_DATE]), event, len(first)
            )
            starts = either(stated, starts)

        events, has_ratings = [], any(Meaning.RATING in seat for seat in self.seats)
        for index, start, end in zip(first.tolist(), dates_of(starts), dates_of(ends), strict=True):
            if header.start and not titles.text(index):
                start = min(header.start, start or header.start)
                end = max(filter(None, (header.end, end)), default=None)
            own_pool = None if np.isnan(pool[index]) else POOLS[int(pool[index])]
            event_details = self.details_of(index).over(
                details_of_time_control(self.games[Meaning.TIME_CONTROL].text(index))
            )
            own = EventHeader(
                titles.text(index), start, end and max(start or end, end), own_pool, event_details
            )
            events.append(own.over(header).event(self.games.origin, heading_row, has_ratings=has_ratings))
        return events, event

    def _pools(self) -> Array:
        """Return each game's index in POOLS, from its pool cell or else its time control, or NaN."""
        context = self.context
        if not context.sport.pools or not (Meaning.POOL in self.games or Meaning.TIME_CONTROL in self.games):
            return np.full(len(self.games.rows), np.nan, np.float32)

        def named(text: str) -> float | None:
            pool = vocabulary.pool_named_in(text)
            return POOLS.index(pool) if pool else None if text and not context.pool else np.nan

        def by_clock(text: str) -> float:
            pool = time_control.pool_of(text)
            return POOLS.index(pool) if pool else np.nan

        stated = context.parse(self.games[Meaning.POOL], named, "bad-pool")
        pools = either(stated, context.parse(self.games[Meaning.TIME_CONTROL], by_clock, "bad-pool"))
        if not context.pool and not np.isnan(stated).all():
            blank = np.flatnonzero(np.isnan(pools) & self.games[Meaning.POOL].blank)
            for index in blank[:1].tolist():
                context.findings.warning(
                    "pool-assumed.blank", self.games[Meaning.POOL].place(index), count=len(blank)
                )
        return pools


def _titles_and_teams(seats: list[dict[str, Array]], taken: Array, entrant: Array) -> dict[str, Array]:
    """Return the first title and team given for each entrant, as a list may give them in only some games."""
    profiles = {}
    for name in ("title", "team"):
        if any(name in seat for seat in seats):
            unknown = np.full(len(taken), "", object)
            values = np.column_stack([seat.get(name, unknown) for seat in seats])[taken]
            profiles[name] = first_known(pd.Series(values, dtype=object), entrant).to_numpy(object)
    return profiles


def _split_partners(name: str, between: re.Pattern[str]) -> list[str]:
    """Return the two doubles partners in a cell such as `Ana / Eva`, or else the name and ""."""
    parts = between.split(name)
    is_pair = len(parts) == 2 and all(parts) and not cells.is_nobody(name) and not cells.is_error_value(name)
    return parts if is_pair else [name, ""]


def _min_and_max_by_group(values: Array, group: Array, size: int) -> tuple[Array, Array]:
    """Return each group's lowest and highest known value. `groupby` would be slow on many small files."""
    # `at` is several times quicker with plain numbers than with days.
    numbers = np.where(np.isnan(values), np.nan, values.astype(float))
    lowest, highest = np.full((2, size), np.nan)
    np.fmin.at(lowest, group, numbers)
    np.fmax.at(highest, group, numbers)
    return lowest.astype(values.dtype), highest.astype(values.dtype)

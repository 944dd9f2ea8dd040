"""FIDE's rules, worked out in whole hundredths. Articles are those of the Handbook, B.02, of 1 March 2024.

Ratings are small whole numbers in here, for speed, and 0 is unrated.
"""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from functools import partial

import numpy as np

from elobatch.model.choices import NormEvent
from elobatch.model.events.norms import Norms
from elobatch.model.events.pairing_cards import EventCards
from elobatch.model.events.sport import CHESS, RatingScale
from elobatch.model.frames import DAY, NOBODY, Array, either, take
from elobatch.model.problems.findings import Findings
from elobatch.model.ratings.codes import GameKind, KReason, Reason, Status
from elobatch.systems.fide import editions, first_rating, k_factor, playing_time, submission
from elobatch.systems.fide.conversion import (
    CERTAIN,
    divide_half_up,
    dp,
    expected_hundredths,
    round_hundredths,
)
from elobatch.systems.fide.first_rating import Tally
from elobatch.systems.fide.norms import find_norms
from elobatch.systems.fide.norms.context import FEWEST_GAMES
from elobatch.systems.fide.state import FideState
from elobatch.systems.interface import (
    Arithmetic,
    EditionInUse,
    Entries,
    Figures,
    RatedPeriod,
    RatingSystem,
    RuleOptions,
    Sides,
    State,
    stakes,
)


class Fide(RatingSystem):
    """FIDE's rating regulations, for standard, rapid and blitz."""

    sport = CHESS
    scale = RatingScale("fide", 100, 3500, official=True, usual_k=k_factor.USUAL_VALUES)
    method = ("games", "expected", "change", "k", "first-rating", "floor", "performance")
    club_method = (*RatingSystem.club_method, "k")
    reformed_on = editions.REFORM
    floor = 1400
    whole_events = True
    fewest_games_for_a_norm = FEWEST_GAMES
    heeds = frozenset({"k", "start_rating"})

    def begin(self, facts: Mapping[str, Array]) -> State:
        """Return the state before a first period, from the columns of a players table."""
        known = facts["rating"], facts["birth_year"], facts["previous_games"], facts["peak"]
        return FideState(*known, *first_rating.begin(facts))

    def rate(self, state: State, entries: Entries, sides: Sides, rule_options: RuleOptions) -> RatedPeriod:
        """Rate every game on the ratings at its event's start, and round each player's sum once."""
        assert isinstance(state, FideState)
        player = entries.player
        basis = _basis_entries(entries)
        rating = either(entries.rating[basis], state.rating[player], 0).astype(np.int16)
        edition = editions.edition_of(
            entries.start, entries.standard, from_the_reform=rule_options.month is None
        )
        games = _Games(entries, sides, rating, edition)
        latest = entries.last(rating > 0)
        before = either(state.rating, take(rating, latest))
        rated = ~np.isnan(before)

        # Once somebody is rated, an event in which they are not does not count.
        tally, expected = games.tally(counting=(rating > 0) | ~rated[player])
        period = Tally(*(entries.total(each).astype(np.int64) for each in tally))
        k_uncapped, k_reason = (each[basis] for each in k_factor.find_k(state, entries, rating, edition))
        assumed = (k_reason == KReason.ASSUMED.value) & (rating > 0)
        k = k_factor.cap(k_uncapped, period.games[player], edition)
        k_if_40 = k_factor.cap(
            np.where(assumed, k_factor.HIGHEST_K, k_uncapped), period.games[player], edition
        )
        surplus = 50 * tally.half_points - expected
        change = entries.total(k * surplus)
        halves_up = editions.halves_go_up(rule_options.month)
        after = before + round_hundredths(change, halves_up=halves_up)

        towards_first, dropped_games = first_rating.period_totals(state, entries, tally)
        # What holds for a whole period goes by the player's last event.
        own_edition = take(edition, entries.last(np.ones(len(player), bool)), len(editions.EDITIONS) - 1)
        floor, bonus = (editions.rule(name, own_edition) for name in ("floor", "half_point_bonus"))
        first = first_rating.first_ratings(state, towards_first, bonus) | {
            "first_dropped_games": dropped_games
        }
        earned = (first["first_games_needed"] == 0) & (first["first_rating"] >= floor)
        earned &= np.bincount(player, minlength=len(rated)) > 0
        fallen = rule_options.floor & (before >= floor) & (after < floor)  # 7.2.1
        status = np.full(len(rated), Status.UNRATED.value)
        status[earned] = Status.FIRST_RATING
        status[rated] = Status.RATED
        status[fallen] = Status.BELOW_FLOOR
        new_rating = np.where(rated, _nan_unless(~fallen, after), _nan_unless(earned, first["first_rating"]))
        games_so_far = state.previous_games + period.games - np.where(rated, 0, dropped_games)
        new_state = FideState(
            new_rating,
            state.birth_year,
            either(games_so_far, _nan_unless(earned & ~rated, first["first_games"])),
            np.fmax(np.fmax(state.peak, before), new_rating),
            *first_rating.carry(state, towards_first, period.games > 0, unrated=~(rated | earned)),
        )
        change_if_40 = round_hundredths(entries.total(k_if_40 * surplus), halves_up=halves_up)
        players = {
            "status": status,
            "rating": before,
            "k": take(k, latest),
            "k_uncapped": take(k_uncapped, latest),
            "k_reason": take(k_reason, latest, KReason.NONE),
            "games": period.games,
            "score": period.half_points / 2,
            "expected": _nan_unless(rated, entries.total(expected) / 100),
            "change_exact": _nan_unless(rated, change / 100),
            "change": after - before,
            "change_if_k40": _nan_unless(entries.total(assumed) > 0, change_if_40),
            "new_rating": new_rating,
            "performance": _performance(period),
            "opponent_ratings": period.opponent_ratings,
            "floor": floor,
        }
        by_entry = {"rating": rating, "k": k, "expected": expected / 100, "change_exact": k * surplus / 100}
        by_entry = {name: _nan_unless(rating > 0, each) for name, each in by_entry.items()}
        by_entry |= {"games": tally.games, "score": tally.half_points / 2}
        return RatedPeriod(
            new_state, players | first, by_entry, partial(games.figures, k, k_uncapped, period.games)
        )

    def after_a_pause(self, state: State, months: int) -> State:
        """Return the state with the games towards a first rating older by so many months."""
        assert isinstance(state, FideState)
        return replace(state, pooled=first_rating.aged(state.pooled, months))

    def rescaled(self, rating: Array, since: Array | np.datetime64, until: Array | np.datetime64) -> Array:
        """Return the ratings raised as in March 2024, where that lies between the two months."""
        reform = np.datetime64(editions.REFORM, "M")
        return np.where((since < reform) & (until >= reform), editions.raised_by_the_reform(rating), rating)

    def over_all(self, totals: Figures) -> Figures:
        """Return each player's performance over all their games."""
        sums = totals["games"], 2 * totals["score"], totals["opponent_ratings"]
        return {"performance": _performance(Tally(*(np.nan_to_num(each).astype(np.int64) for each in sums)))}

    def edition_for(self, start: date, *, standard: bool) -> EditionInUse:
        """Return the rules for an event that begins on this day."""
        event = np.array(start, DAY), np.array(standard)
        edition = editions.EDITIONS[int(editions.edition_of(*event))]
        return EditionInUse(edition.since, bool(editions.are_known(*event)), edition.rates_round_robins_apart)

    def arithmetic(self, start: date, month: np.datetime64, *, standard: bool) -> Arithmetic:
        edition = editions.EDITIONS[int(editions.edition_of(np.array(start, DAY), np.array(standard)))]
        return Arithmetic(
            expected_hundredths(np.arange(CERTAIN + 1)).tolist(),
            editions.CLAMP,
            k_factor.CAP if edition.caps_k else None,
            editions.halves_go_up(month),
        )

    def constants(self, on: date, *, standard: bool) -> dict[str, object]:
        """Return the expected-score table, limits and K rules of a day from March 2024 on."""
        edition = [each for each in editions.EDITIONS if each.since <= max(on, editions.REFORM)][-1]
        return {
            "hundredths": expected_hundredths(np.arange(CERTAIN + 1)).tolist(),
            "clamp": editions.CLAMP,
            "unclampedFrom": edition.unclamped_from if standard else None,
            "unratedGap": None if standard else [edition.unrated_gap, edition.unrated_gap_above],
            "k": k_factor.BY_QUESTION,
            "cap": k_factor.CAP,
        }

    def norms(self, event_cards: EventCards, claim: NormEvent | None) -> Norms:
        """Return the event's title norms: made, open, missed and undecided."""
        return find_norms(event_cards, claim)

    def check_submission(
        self, event_cards: EventCards, norms: Norms, today: date, findings: Findings
    ) -> None:
        """Record errors and warnings for whatever would stop FIDE from rating the event."""
        submission.check(event_cards, norms, today, findings)


SYSTEM = Fide()


class _Games:
    """Each side of each game: its expected score and whether it counts (8.3.1 and 8.3.2)."""

    def __init__(self, entries: Entries, sides: Sides, rating: Array, edition: Array) -> None:
        """Work out each side's ratings, clamped difference, expected score and reason not to count."""
        self.sides, self.entries = sides, entries
        self.own = rating.take(sides.entry)
        # For the opponent, a player counts as the event shows them. NOBODY finds the 0 at the end.
        self.opponent = np.append(np.nan_to_num(entries.rating), 0).astype(np.int16).take(sides.opponent)
        self.edition = edition

        # 5.1: only played games between rated players count.
        self.reason = sides.kind.copy()
        played = sides.kind == GameKind.PLAYED.value
        self.reason[played & (self.own == 0)] = Reason.UNRATED_PLAYER
        self.reason[played & (self.opponent == 0)] = Reason.UNRATED_OPPONENT
        self.reason[self._rows_with_too_wide_gap(self.reason == Reason.COUNTS.value)] = Reason.GAP_600
        self.reason[played & (self.opponent > 0) & self._has_too_little_time()] = Reason.TIME_CONTROL

        limit = editions.largest_difference(edition, entries.standard, rating).take(sides.entry)
        limit[self._rows_past_the_one_clamp()] = editions.NEVER
        self.used_difference = np.clip(self.own - self.opponent, -limit, limit)
        self.expected = expected_hundredths(self.used_difference)

    def _rows_past_the_one_clamp(self) -> Array:
        """Return the stronger player's rows that are not clamped, where only an event's widest gap is."""
        applies = editions.rule("clamps_once", self.edition)
        rows = np.flatnonzero(applies.take(self.sides.entry) if applies.any() else [])
        gap = self.own[rows] - self.opponent[rows]
        is_wide = (gap > editions.CLAMP) & (self.reason[rows] == Reason.COUNTS.value)
        widest_first = rows[is_wide][np.argsort(-gap[is_wide], kind="stable")]
        return np.delete(widest_first, np.unique(self.sides.entry[widest_first], return_index=True)[1])

    def _has_too_little_time(self) -> Array:
        """Return a mask of the sides of standard games with too little time on the clock (1.1)."""
        if self.sides.minutes is None:
            return np.zeros(len(self.own), bool)
        applies = self.entries.standard & (self.entries.start >= np.datetime64(editions.REFORM))
        too_short = playing_time.is_too_short(self.sides.minutes, self.own, self.opponent)
        return np.asarray(applies[self.sides.entry] & too_short)

    def _rows_with_too_wide_gap(self, among: Array) -> Array:
        """Return the rows, of the mask `among`, of rapid or blitz games with too wide a gap to be rated."""
        fast = np.flatnonzero(among & ~self.entries.standard.take(self.sides.entry))
        edition = self.edition[self.sides.entry[fast]]
        return np.asarray(fast[editions.gap_too_wide(edition, self.own[fast], self.opponent[fast])])

    def tally(self, counting: Array) -> tuple[Tally, Array]:
        """Return each entry's tally against rated opponents, and its expected score in hundredths.

        Entries that are not `counting` get 0.
        """
        tallied = (self.reason == Reason.COUNTS.value) | (self.reason == Reason.UNRATED_PLAYER.value)
        # All other games go to a spare row, which is then cut off.
        entry = np.where(tallied, self.sides.entry, len(counting))
        games, half_points, opponents, expected = (
            np.where(counting, np.bincount(entry, each, len(counting) + 1)[:-1], 0).astype(np.int64)
            for each in (None, 2 * self.sides.score, self.opponent, self.expected)
        )
        return Tally(games, half_points, opponents), expected

    def figures(self, k: Array, k_uncapped: Array, games: Array) -> Figures:
        """Return each side's ratings, expected score and change, and the stakes of unplayed games.

        `games` counts each player's so far, since one more may lower K under the cap.
        """
        pending = (self.reason == Reason.NOT_PLAYED.value) & (self.own > 0) & (self.opponent > 0)
        pending[self._rows_with_too_wide_gap(pending)] = False
        pending &= ~self._has_too_little_time()
        next_k = k_factor.cap(k_uncapped, games[self.entries.player] + 1, self.edition)
        return stakes(pending, next_k[self.sides.entry], self.expected / 100) | {
            "reason": self.reason,
            "rating": _nan_unless(self.own > 0, self.own),
            "opponent_rating": _nan_unless(self.opponent > 0, self.opponent),
            "difference": self.own - self.opponent,
            "used_difference": self.used_difference,
            "expected": self.expected / 100,
            "change_exact": k[self.sides.entry] * (100 * self.sides.score - self.expected) / 100,
        }


def _basis_entries(entries: Entries) -> Array:
    """Return the row whose rating and K each entry uses (8.2.4).

    An unrated entry borrows from the player's next rated one. Any other is its own basis.
    """
    rows, rated = np.arange(len(entries.player)), np.flatnonzero(entries.rating > 0)
    following = np.append(rated, NOBODY)[np.searchsorted(rated, rows)]
    return np.where(take(entries.player, following, NOBODY) == entries.player, following, rows)


def _performance(tally: Tally) -> Array:
    """Return the performance rating: the opponents' average plus dp, with no clamp (C.07 10.2).

    It is NaN with no games.
    """
    games = np.maximum(tally.games, 1)
    average = divide_half_up(tally.opponent_ratings, games)
    return _nan_unless(tally.games > 0, average + dp(tally.half_points, games))


def _nan_unless(known: Array, values: Array) -> Array:
    """Return the values where `known` is true, and NaN elsewhere."""
    return np.where(known, values, np.nan)

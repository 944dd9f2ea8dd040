"""Which rating and K each entry plays on, out of what the events, the lists and the options say."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from elobatch.engine.seating import Seating
from elobatch.identity.fide import FideFacts
from elobatch.identity.people import Roster
from elobatch.model.choices import POOLS, Pool, RatingsFrom
from elobatch.model.codes import UNKNOWN, KReason
from elobatch.model.columns import NOBODY, Array, first_rows, pick, total
from elobatch.model.findings import Findings, Phrase
from elobatch.model.options import Options
from elobatch.model.tournament import PlayerFacts, PlayersTable, Results
from elobatch.systems.inputs import Entries, Players


@dataclass(frozen=True, eq=False)
class Lists:
    """What is known of each person from outside the events."""

    tables: PlayerFacts
    fide: FideFacts
    found_by_id: Array
    given: bool


def either(first: Array, *others: Array | float) -> Array:
    """The first that is not NaN."""
    for other in others:
        first = np.where(np.isnan(first), other, first)
    return first


def pool_ratings(facts: PlayerFacts) -> Array:
    """A column for each pool. A plain `Rating` serves wherever the pool has none of its own."""
    return np.column_stack([either(getattr(facts, f"{pool}_rating"), facts.rating) for pool in POOLS])


def pooled_games(facts: PlayerFacts) -> dict[str, Array]:
    """The `Pooled` columns, as the rules take them."""
    games = np.nan_to_num(facts.pooled_games)
    return {
        "pooled_games": games,
        "pooled_score": 2 * np.nan_to_num(facts.pooled_score),
        "pooled_ratings": np.floor(games * np.nan_to_num(facts.pooled_average) + 0.5),
    }


def with_own_lists(results: Results, roster: Roster, tables: Sequence[PlayersTable]) -> Results:
    """A workbook's Players sheet gives the ratings that its own games leave out, ahead of any other list."""
    if not {player.place.file for player in roster.listed} & {event.grid.file for event in results.events}:
        return results
    ratings = pool_ratings(PlayerFacts.concat([table.facts for table in tables]))
    listed = zip(roster.listed, roster.of_listed.tolist(), ratings.tolist(), strict=True)
    given = {(player.place.file, person): by_pool for player, person, by_pool in listed}
    rating = np.full(len(results.entrants), np.nan)
    for entrant, (number, person) in enumerate(
        zip(results.entrants.event.tolist(), roster.of_entrant.tolist(), strict=True)
    ):
        event = results.events[number]
        if by_pool := given.get((event.grid.file, person)):
            rating[entrant] = by_pool[POOLS.index(event.pool or Pool.STANDARD)]
    games = results.games
    return replace(results, games=replace(games, rating=either(games.rating, rating[games.entrant])))


@dataclass(frozen=True, eq=False)
class Sources:
    results: Results
    roster: Roster
    seating: Seating
    lists: Lists
    options: Options
    findings: Findings

    def players(self) -> Players:
        person, size = self.seating.person, len(self.roster)
        facts = self.lists.tables.take(person)
        born = self.results.entrants.birth_year
        in_event = pick(born, first_rows(self.roster.of_entrant, size, np.flatnonzero(born)), 0)[person]
        listed = self.lists.fide.birth_year[person]
        # These columns name no pool, so they go to each person's first: standard, if they play it.
        main = first_rows(person, size)[person] == np.arange(len(person))
        return Players.build(
            len(person),
            birth_year=either(facts.birth_year, np.where(in_event, in_event, listed)),
            previous_games=either(facts.previous_games, UNKNOWN),
            peak=either(facts.peak, 0),
            current_rating=either(facts.current_rating, 0) * main,
            **{name: values * main for name, values in pooled_games(facts).items()},
        )

    def entries(self, starts: Array) -> Entries:
        seating, lists = self.seating, self.lists
        person, pool = seating.person[seating.player], seating.pool[seating.player]
        rating, on_standard = self._ratings(person, pool)
        given = (
            (np.full(len(person), self.options.k or 0), KReason.OPTION),
            (self._k_in_events(), KReason.EVENT),
            (np.nan_to_num(lists.tables.k)[person], KReason.PLAYERS),
            (lists.fide.k[person, pool] * self.options.fide, KReason.FIDE_LIST),
        )
        known = [k > 0 for k, _ in given]
        return Entries.build(
            len(person),
            player=seating.player,
            pool=pool,
            start=starts[seating.event],
            rating=rating,
            k=np.select(known, [k for k, _ in given]),
            k_reason=np.select(known, [reason for _, reason in given], on_standard * KReason.STANDARD_RATING),
        )

    def _ratings(self, person: Array, pool: Array) -> tuple[Array, Array]:
        """Each entry's rating, and whether it is a standard one that stands in for the pool's."""
        seating, lists = self.seating, self.lists
        rows = seating.earliest(seating.states_rating)
        self._warn_of_second_values("two-ratings", seating.games.rating, seating.states_rating, rows)
        rows = np.where(rows == NOBODY, first_rows(seating.sides.entry, len(person)), rows)
        in_event = seating.games.rating[rows]
        listed = either(pool_ratings(lists.tables)[person, pool], lists.fide.rating[person, pool])
        list_wins = self.options.ratings_from is RatingsFrom.LIST
        rating = either(
            *((listed, in_event) if list_wins else (in_event, listed)), lists.tables.current_rating[person]
        )

        standard = either(lists.tables.standard_rating, lists.fide.rating[:, 0])[person]
        on_standard = (pool > 0) & ~(rating > 0) & ~(listed > 0) & (standard > 0)
        rating = np.where(on_standard, standard, rating)
        # Where the event already shows the standard rating, the list's "unrated" is no disagreement.
        on_standard |= (pool > 0) & ~(listed > 0) & (rating == standard) & (standard > 0)

        def warn(key: str, entries: Array, **figures: Array) -> None:
            for entry in np.flatnonzero(entries).tolist():
                shown = {name: self._figure(values[entry]) for name, values in figures.items()}
                place = self.results.rating_place(rows[entry])
                self.findings.warning(key, place, name=self.roster.names[person[entry]], **shown)

        differs = ~np.isnan(in_event + listed) & (in_event != listed) & ~on_standard
        warn("list-differs.list" if list_wins else "list-differs", differs, event=in_event, listed=listed)
        warn(
            "standard-rating-by-name",
            on_standard & ~lists.found_by_id[person] & ~(in_event > 0),
            rating=standard,
        )
        unrated_events = self._check_events_have_ratings(rating)
        if (listed > 0).any():
            warn("not-in-list", np.isnan(rating) & ~unrated_events & ~self._is_listed()[person])
        return np.nan_to_num(rating), on_standard

    def _is_listed(self) -> Array:
        listed = np.asarray(~np.isnan(self.lists.fide.rating).all(axis=1))
        listed[self.roster.of_listed] = True
        return listed

    def _check_events_have_ratings(self, rating: Array) -> Array:
        """Under FIDE's rules an event needs ratings from somewhere. Returns the entries of those without."""
        events, event = self.results.events, self.seating.event
        unknown = total(event, ~np.isnan(rating), len(events)) == 0
        unknown &= np.array([self.options.fide and not each.has_ratings for each in events], bool)
        for grid in dict.fromkeys(events[number].grid for number in np.unique(event[unknown[event]])):
            self.findings.error("no-ratings.list" if self.lists.given else "no-ratings", grid.place())
        lacking: Array = unknown[event]
        return lacking

    def _k_in_events(self) -> Array:
        k = self.seating.games.k
        if not k.any():
            return np.zeros(len(self.seating.player))
        rows = self.seating.earliest(k > 0)
        if not self.options.k:
            self._warn_of_second_values("two-ratings.k", k, k > 0, rows)
        return pick(k, rows, 0)

    def _warn_of_second_values(self, key: str, values: Array, stated: Array, used: Array) -> None:
        entry = self.seating.sides.entry
        rows = np.flatnonzero(stated & (values != values[used][entry]))
        for row in rows[np.unique(entry[rows], return_index=True)[1]].tolist():
            self.findings.warning(
                key,
                self.results.rating_place(row),
                name=self.results.entrants.name[self.results.games.entrant[row]],
                value=self._figure(values[row]),
                used=self._figure(values[used[entry[row]]]),
            )

    def _figure(self, value: float) -> object:
        return float(value) if value else Phrase("unrated")

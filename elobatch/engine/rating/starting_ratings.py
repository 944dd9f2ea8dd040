"""Which rating and K each entry plays on, out of what the events, the lists and the options say."""

import numpy as np
import pandas as pd

from elobatch.engine.options import Options
from elobatch.engine.prepare import PreparedGames, peak_in, rating_in
from elobatch.engine.rating.course import Bases
from elobatch.engine.rating.listed_ratings import in_fide_lists
from elobatch.engine.rating.participants import PeriodGames
from elobatch.engine.rating.period import EntryTerms
from elobatch.model import days
from elobatch.model.choices import RatingsFrom
from elobatch.model.events.tournament import CERTAINTY, POOLED, UNRATED, Event
from elobatch.model.frames import DAY, NOBODY, Array, either
from elobatch.model.inputs.grid import Grid
from elobatch.model.problems.findings import Findings, Phrase, Place, Severity
from elobatch.model.ratings.codes import GameKind, KReason
from elobatch.read.columns.heading_row import headings_in
from elobatch.read.vocabulary import Meaning
from elobatch.systems.interface import State

RATING_SLIP = 200
"""A list may give each game the ratings of its day, but they do not move by so much in a month."""
_MOST_SLIPS = 8
"""If more players' ratings move, they are those of each day, as in a site's log, and get one warning."""


class StartingRatings:
    """The ratings and K that events, lists and options give, for games that are seated by month."""

    def __init__(
        self, period_games: PeriodGames, prepared: PreparedGames, options: Options, findings: Findings
    ) -> None:
        self.period_games, self.options, self.findings = period_games, options, findings
        self.tournament, self.system = period_games.participants.tournament, options.system.rules
        self.players = _player_facts(period_games, prepared, findings)
        self.lists_given = bool(len(prepared.roster.listed) or options.fide_list)
        self.files_with_prizes = prepared.prizes.keys()
        entries = period_games.entries
        player, self.month = entries["player"].to_numpy(), days.months_of(entries["month"])
        self.start = either(
            entries["start"].to_numpy(DAY), self.month.astype(DAY), np.array(days.today(), DAY)
        )
        self.fide_lists = prepared.fide_lists
        self.fide = in_fide_lists(prepared.fide_lists, self.players, player, self.start)
        self.month_before = _months_before(player, self.month)
        self.is_first_month = np.isnat(self.month_before)
        began = days.months_of(self.start)
        self.has_own_list = (self.fide.month == began) | (
            (self.fide.month > self.month_before) & (self.fide.month < began)
        )
        """True where FIDE's list is that of the event's month, or else newer than the player's last games."""

    def state(self) -> State:
        """Return the rating system's state before the period, from what is known of each player."""
        facts = {name: self.players[name].to_numpy() for name in ("birth_year", "previous_games", *CERTAINTY)}
        main = self._is_in_main_pool()
        facts |= {name: np.where(main, self.players[name], np.nan) for name in POOLED}
        facts["peak"] = peak_in(self.players["pool"].to_numpy(), self.players, main)
        return self.system.begin(facts | {"rating": np.full(len(main), np.nan)})

    def bases(self, terms: EntryTerms) -> Bases:
        """Return what may replace a carried rating, and warn of each FIDE list that stands in for another."""
        entries, rating = self.period_games.entries, terms.rating
        # A long event shows the ratings that it began with, which hold no change made since.
        is_restated = pd.Series(rating).groupby(entries["whole"]).shift().to_numpy() == rating
        is_restated |= days.months_of(self.start) <= self.month_before
        if not self.options.one_period:
            rating = self.system.rescaled(rating, days.months_of(self.start), self.month)
        stands_in = self.is_first_month & (self.fide.source != NOBODY) & ~self.has_own_list
        self._warn_of_other_months_lists(stands_in & self._is_reported & entries["start"].notna().to_numpy())
        # A `Current rating` holds the months before the last, unless the first was played on it.
        current, player = self.of_entries("current_rating"), entries["player"].to_numpy()
        is_last = ~_has_earlier_month(player, ~self.month.astype(np.int64), np.ones(len(player), bool))
        began_on_it = np.bincount(player, self.is_first_month & (terms.rating == current))[player] > 0
        applies = self._is_in_main_pool()[player] & np.where(
            began_on_it, self.is_first_month, is_last & self._is_reported
        )
        return Bases(
            np.where(is_restated, np.nan, rating),
            stands_in & (terms.rating == self.fide.rating),
            np.where(applies, current, np.nan),
        )

    @property
    def _is_reported(self) -> Array:
        """Return a mask of the entries that are not merely leading up to the month of `--period`."""
        return (
            np.full(len(self.month), True)
            if self.options.period is None
            else self.month == self.options.period
        )

    def _is_in_main_pool(self) -> Array:
        """Return a mask of the players who are a person's first: standard, if they play it.

        Columns that name no pool go to them.
        """
        is_main = np.zeros(len(self.players), bool)
        is_main[self.period_games.entries.groupby("person")["player"].min()] = True
        return is_main

    def _warn_of_other_months_lists(self, stands_in: Array) -> None:
        """Warn of each list that gives these entries their first figures, though it is of another month."""
        for at in np.unique(self.fide.source[stands_in]).tolist():
            began = days.months_of(self.start[stands_in & (self.fide.source == at)]).min()
            if (listed := self.fide_lists[at]).month:
                self.findings.warning("list-month", Place(listed.file), listed=listed.month, period=began)

    def terms(self, profiles: pd.DataFrame) -> EntryTerms:
        """Return each entry's start date, rating, K and K's reason, and report conflicting figures.

        A rating is UNRATED where that is said, and NaN where the month before is to give it.
        K comes from the option, else the event, else a players table, else FIDE's list.
        """
        entries = self.period_games.entries
        rating, on_standard = self._ratings()
        given = {
            KReason.OPTION: np.full(len(entries), self.options.k or np.nan),
            KReason.EVENT: self._k_in_events(),
            KReason.PLAYERS: self.of_entries("k"),
        }
        if self.system.scale.official:
            # After the first month, only a newer list says what K is by then.
            given[KReason.PLAYERS] = np.where(self.is_first_month, given[KReason.PLAYERS], np.nan)
            given[KReason.FIDE_LIST] = np.where(self.is_first_month | self.has_own_list, self.fide.k, np.nan)
            so_far = pd.Series(either(given[KReason.PLAYERS], given[KReason.FIDE_LIST]))
            given[KReason.CARRIED] = so_far.groupby(entries["player"]).ffill().to_numpy()
        hints = {KReason.STANDARD_RATING: on_standard}
        if "title" in profiles:
            hints[KReason.TITLE] = profiles["title"].isin(("GM", "IM")).to_numpy()
        if "age_group" in profiles:
            hints[KReason.AGE_GROUP] = profiles["age_group"].fillna("").ne("").to_numpy()
        if "birth_date" in profiles:
            born = pd.to_datetime(profiles["birth_date"], errors="coerce", format="%Y-%m-%d")
            birthday = (born + pd.DateOffset(years=18)).to_numpy(DAY)
            hints |= {KReason.UNDER_18: self.start < birthday, KReason.OVER_18: self.start >= birthday}
        known = [k > 0 for k in given.values()]
        return EntryTerms(
            self.start,
            rating,
            np.select(known, list(given.values()), np.nan),
            np.select(known, list(given), np.select(list(hints.values()), list(hints), KReason.NONE)),
        )

    def of_entries(self, fact: str) -> Array:
        """Return one column of the players' facts, with a value for each entry."""
        return np.asarray(self.players[fact].to_numpy()[self.period_games.entries["player"]])

    def _ratings_in_events(self) -> pd.DataFrame:
        """Return each entry's `rating` as its games state it, and the `game` that does. Warn of doubts."""
        games, entries = self.period_games.games, self.period_games.entries
        rated, entry = games["rating"] > 0, self.period_games.sides.entry
        # A blank says "unrated" only if no other row or earlier month has a rating, and not beside a bye.
        blank = (games["rating"] == UNRATED) & (games["kind"] != GameKind.BYE.value)
        rated_rows, blank_rows = np.bincount(entry, rated)[entry], np.bincount(entry, blank)[entry]
        has_rating = (np.bincount(entry, rated, len(entries)) > 0) | (
            either(self.of_entries("listed"), self.fide.rating) > 0
        )
        was_rated = _has_earlier_month(entries["player"].to_numpy(), self.month, has_rating)
        says_unrated = blank & (rated_rows == 0) & ~was_rated[entry]
        earliest = self._earliest_stated("rating", (rated | says_unrated).to_numpy(), "two-ratings")
        # Some people give a rating only in a player's first row. Alone in a later one, it may have slipped.
        is_later = pd.Index(entry).duplicated()
        lone = games.loc[rated & is_later & (rated_rows == 1) & (blank_rows > 1), ["entrant", "rating"]]
        for game, entrant, used in lone.itertuples():
            name, place = (
                self.tournament.entrants.at[entrant, "name"],
                self.tournament.rating_place(game),
            )
            self.findings.warning("two-ratings.lone", place, name=name, used=used)
        return earliest

    def _ratings(self) -> tuple[Array, Array]:
        """Return each entry's rating, and whether it is a standard one that stands in for the pool's.

        Warn where the event and the lists disagree, or a player is in no list.
        """
        entries, earliest = self.period_games.entries, self._ratings_in_events()
        in_event = earliest["rating"].to_numpy()
        listed, standard = (
            self._listed_ratings(),
            either(self.of_entries("standard_rating"), self.fide.standard_rating),
        )
        list_wins = self.options.ratings_from is RatingsFrom.LIST
        in_a_table = self.of_entries("listed") > 0
        rating = (
            np.where(in_a_table, listed, either(listed, in_event)) if list_wins else either(in_event, listed)
        )
        rating = np.where(self.is_first_month, either(rating, self.of_entries("current_rating")), rating)

        in_a_list = either(self.of_entries("listed"), self.fide.rating) > 0
        may_borrow = (entries["pool"].to_numpy() > 0) & ~in_a_list & (standard > 0)
        # After the first month, a player goes on from what they made of the borrowed rating.
        rating = np.where(may_borrow & ~(rating > 0), np.where(self.is_first_month, standard, np.nan), rating)
        # Where the event already shows the standard rating, the list's "unrated" is no disagreement.
        on_standard = may_borrow & ((rating == standard) | np.isnan(rating))

        def warn(key: str, where: Array, **figures: Array) -> None:
            """Warn at the rating's cell of each entry that the mask selects, with its name and figures."""
            for entry in np.flatnonzero(where).tolist():
                place = self.tournament.rating_place(earliest.at[entry, "game"])
                shown = {name: _figure_for_message(values[entry]) for name, values in figures.items()}
                name = self.players.at[entries.at[entry, "player"], "name"]
                self.findings.warning(key, place, name=name, **shown)

        differs = ~np.isnan(in_event + listed) & (in_event != listed) & ~on_standard
        warn("list-differs.list" if list_wins else "list-differs", differs, event=in_event, listed=listed)
        by_name_alone = ~self.of_entries("has_id") & ~(in_event > 0)
        warn("standard-rating-by-name", on_standard & by_name_alone & self.is_first_month, rating=standard)
        is_known = ~np.isnan(rating)
        is_known |= _has_earlier_month(entries["player"].to_numpy(), self.month, is_known)
        without_ratings = self._check_events_have_ratings(is_known)
        if (listed > 0).any():
            warn(
                "not-in-list",
                ~is_known & self.is_first_month & ~without_ratings & ~self.of_entries("is_listed"),
            )
        return rating, on_standard

    def _listed_ratings(self) -> Array:
        """Return each entry's rating by the lists. After a first month, only FIDE's of the time says."""
        in_a_table = self.system.rescaled(self.of_entries("listed"), self.month[0], self.month)
        of_its_month = np.where(self.has_own_list, self.fide.rating, np.nan)
        # A players table is of the first month of all, and so older than that month's own list.
        is_newer = self.has_own_list & (self.month > self.month[0])
        return np.where(self.is_first_month & ~is_newer, either(in_a_table, self.fide.rating), of_its_month)

    def _check_events_have_ratings(self, is_known: Array) -> Array:
        """Record an error for each file with an event that has no ratings, if the system needs some.

        It does where newcomers get no rating. Return a mask of those events' entries.
        """
        event = self.period_games.entries["event"]
        has_column = self.tournament.by_event("has_ratings", bool)[event]
        lacking = ~event.isin(event[is_known]) & ~has_column & (self.system.floor > 0)
        lacking &= self._is_reported
        events = (self.tournament.events[each] for each in np.unique(event[lacking]))
        for origin, each in {each.origin: each for each in events}.items():
            has_other_lists = bool(self.options.players or self.options.fide_list)
            if has_other_lists or not _has_a_blank_rating_column(each):
                is_to_be_ranked = each.details.tiebreaks or origin.file in self.files_with_prizes
                severity: Severity = "warning" if is_to_be_ranked and not has_other_lists else "error"
                self.findings.add(
                    severity,
                    "no-ratings.list" if self.lists_given else "no-ratings",
                    origin.place(),
                    ranking=Phrase("standings.alone"),
                )
        return lacking.to_numpy()

    def _k_in_events(self) -> Array:
        """Return the K that each entry's games state, or NaN. With `--k` it is all NaN."""
        stated = self.period_games.games["k"].notna().to_numpy()
        if self.options.k or not stated.any():
            return np.full(len(self.period_games.entries), np.nan)
        return self._earliest_stated("k", stated, "two-ratings.k")["k"].to_numpy()

    def _earliest_stated(self, figure: str, stated: Array, key: str) -> pd.DataFrame:
        """Return each entry's figure and the `game` that gives it, as a rule the earliest. Warn of others."""
        games, entry = self.period_games.games, self.period_games.sides.entry
        values, day = games[figure].to_numpy(), games["day"].to_numpy()
        # Undated games come after dated ones, and those that state nothing come last.
        last_first = np.lexsort((day, ~stated))[::-1]
        used = np.zeros(len(self.period_games.entries), np.intp)
        used[entry[last_first]] = last_first
        other = np.flatnonzero(stated & (values != values[used][entry]))
        if len(other):
            concerned = stated & np.isin(entry, entry[other])
            rows = pd.DataFrame({"entry": entry, "value": values, "month": days.months_of(day)})[concerned]
            outvoting = outvoting_rows(rows, rows.index.isin(used), RATING_SLIP if figure == "rating" else 0)
            used[entry[outvoting]] = outvoting
            other = np.flatnonzero(stated & (values != values[used][entry]))

        def warn(key: str, row: int, **more: object) -> None:
            name = self.tournament.entrants.at[games["entrant"].iat[row], "name"]
            value, instead = map(_figure_for_message, values[[row, used[entry[row]]]])
            place = self.tournament.rating_place(games.index[row])
            self.findings.warning(key, place, name=name, value=value, used=instead, **more)

        is_near = abs(values[other] - values[used[entry[other]]]) < RATING_SLIP
        if figure == "rating" and (count := len(np.unique(entry[other[is_near]]))) > _MOST_SLIPS:
            warn(f"{key}.many", other[is_near][0], count=count)
            other = other[~is_near]
        for row in other[np.unique(entry[other], return_index=True)[1]].tolist():
            warn(key, row)
        return pd.DataFrame({"game": games.index[used], figure: np.where(stated[used], values[used], np.nan)})


def _months_before(player: Array, month: Array) -> Array:
    """Return for each entry the player's last month before its own, or NaT."""
    last, before = np.full(player.max() + 1, None, days.MONTH), np.empty_like(month)
    for rows in pd.Series(player).groupby(month.astype(np.int64)).indices.values():
        before[rows], last[player[rows]] = last[player[rows]], month[rows]
    return before


def _has_earlier_month(owner: Array, month: Array, where: Array) -> Array:
    """Return a mask of the entries whose owner has one in an earlier month that the mask `where` selects."""
    number = month.astype(np.int64)
    earliest = np.full(owner.max(initial=0) + 1, np.iinfo(np.int64).max)
    np.minimum.at(earliest, owner[where], number[where])
    return np.asarray(earliest[owner] < number)


def outvoting_rows(rows: pd.DataFrame, is_earliest: Array, least_gap: float = RATING_SLIP) -> Array:
    """Return a later row of each entry whose earliest value is a slip: two or more others all say otherwise.

    Not if the event goes on into another month, as a new list may have moved the rating.
    """
    later = rows[~is_earliest].groupby("entry")["value"]
    in_one_month = rows.groupby("entry")["month"].nunique() <= 1
    gap = (later.first() - rows[is_earliest].set_index("entry")["value"]).abs()
    outvoted = (later.size() > 1) & (later.nunique() == 1) & in_one_month & (gap >= least_gap)
    examples = later.idxmin()[outvoted]
    return examples.to_numpy(np.intp)


def _player_facts(period_games: PeriodGames, prepared: PreparedGames, findings: Findings) -> pd.DataFrame:
    """Return the participants' players, with the ratings, K and other facts that the players tables give.

    A birth year may also come from an event, or from FIDE's list.
    """
    roster, participants = prepared.roster, period_games.participants
    players = participants.players.join(roster.facts(roster.listed, findings), on="person")
    years = {fide_id: entry.birth_year for fide_id, entry in prepared.in_fide_list.items()}
    fide_born = players["fide_id"].map(years).to_numpy(float) if years else np.full(len(players), np.nan)
    given_a_fide_id = players["fide_id"].notna() & ~players["fide_id"].isin(prepared.found_by_name)
    stated = participants.tournament.entrants["birth_year"].dropna()
    in_events = stated.groupby(roster.of_entrant[stated.index]).first()
    born = players["birth_year"].fillna(players["person"].map(in_events))
    return players.assign(
        listed=rating_in(players["pool"].to_numpy(), players),
        birth_year=born.fillna(pd.Series(fide_born).where(fide_born > 0)),
        has_id=players["id"].notna() | given_a_fide_id,
        is_listed=players["person"].isin(roster.listed["person"]) | ~np.isnan(fide_born),
    )


def _figure_for_message(value: float) -> object:
    """Return a rating or K for a message: the number, or the phrase "unrated" for 0."""
    return float(value) if value else Phrase("unrated")


def _has_a_blank_rating_column(event: Event) -> bool:
    """True if the event's table has a heading for ratings. With none under it, nobody is rated."""
    if not isinstance(event.origin, Grid) or event.heading_row is None:
        return False
    return any(each.meaning is Meaning.RATING for each in headings_in(event.origin, event.heading_row))

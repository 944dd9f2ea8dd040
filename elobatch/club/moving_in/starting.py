"""The two ways to begin: rating all the old games, or going on from the club's own last ratings."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import NamedTuple

import numpy as np

from elobatch.club.edit import members, people, settings
from elobatch.club.edit.editable_table import blank_table
from elobatch.club.edit.editor import Editor
from elobatch.club.inputs.files import OVERRIDES, ClubFiles, read_club
from elobatch.club.moving_in.own_ratings import OwnRatings, RatingColumn, own_ratings
from elobatch.club.moving_in.sheets import Sheet, sheets_of, take_members
from elobatch.club.people.keys import assign_keys
from elobatch.club.rating.replay import Replay
from elobatch.club.settings.table import DEFAULTS, Settings
from elobatch.engine.rating.participants import Participants
from elobatch.locales.words import Words
from elobatch.model import days
from elobatch.model.choices import POOLS
from elobatch.model.days import Month
from elobatch.model.frames import Array, either
from elobatch.model.inputs.corrections import CellAddress
from elobatch.model.inputs.grid import Value
from elobatch.model.problems.findings import Findings, Place, no_progress
from elobatch.model.problems.messages import UsageError
from elobatch.model.ratings.club import Standing

_MOST_TRIALS = 30


class Line(NamedTuple):
    """A member's line in elobatch's list, and their last rating in the club's own."""

    standing: Standing
    own: float | None


@dataclass
class Past:
    """All that a club has brought with it: every game, whatever its `start`, and its own ratings."""

    editor: Editor

    @cached_property
    def files(self) -> ClubFiles:
        unbounded = replace(self.editor.settings, start=None)
        return read_club(self.editor.folder, unbounded, Findings(OVERRIDES), no_progress)

    @cached_property
    def own(self) -> OwnRatings:
        first_month = str(min(self.files.months, default=days.month_of(days.today())))
        return own_ratings(sheets_of(self.editor), self.editor.settings.system.rules.scale, first_month)

    def month_of(self, column: RatingColumn) -> Month:
        """Return the last month whose games a column of last ratings is likely to include."""
        last_game: Month = max(self.files.months, default=days.month_of(days.today()) - days.months(1))
        return min(np.datetime64(column.month or last_game), days.month_of(days.today()))

    def column_in_use(self) -> RatingColumn | None:
        """Return the column that the members' starting ratings are from, if they are from any."""
        ratings = self.files.people["rating"].to_numpy()
        fitting = (
            each
            for each in self.own.columns
            if np.allclose(self._first_ratings(each), ratings, 0, 0.01, True)
        )
        return next(fitting, None)

    def is_undecided(self) -> bool:
        """True if the club's files have ratings, and it has yet to say which time they are of."""
        ratings, rules = self.files.people["rating"].dropna(), self.editor.settings
        return bool(self.own.columns) and rules.start is None and bool((ratings == rules.start_rating).all())

    def _first_ratings(self, column: RatingColumn | None, start_rating: float | None = None) -> Array:
        """Return each person's rating in a column, or NaN.

        Whoever has none there, but one on a sheet of players, gets the start rating. An update would
        otherwise begin them on that sheet's, which may move with every game.
        """
        roster = self.files.roster
        elsewhere = roster.listed[roster.listed["rating"] > 0]
        people = [
            person
            for person, place in zip(elsewhere["person"], elsewhere["place"], strict=True)
            if place.file.startswith("results/")
        ]
        fallback = np.where(
            np.isin(np.arange(len(roster)), people), start_rating or self.editor.settings.start_rating, np.nan
        )
        return either(column.by_person(roster)[0], fallback) if column else fallback

    def first_list(self) -> "Month | None":
        """Return this month if the club has no earlier one to publish, which an update must then be told."""
        this_month, rules = days.month_of(days.today()), self.editor.settings
        first = min(self.files.months, default=this_month) if rules.start is None else rules.first_listed
        return this_month if first == this_month else None

    def beside(
        self, standings: Sequence[Standing], last: RatingColumn | None
    ) -> tuple[list[Line], list[str]]:
        """Return a list's lines with the club's own last ratings, and the names of those that fit nobody."""
        roster = self.files.roster
        ratings, unmatched = last.by_person(roster) if last else (np.full(len(roster), np.nan), [])
        own = {
            (name, id or None): each
            for name, id, each in zip(roster.names, roster.ids, ratings, strict=True)
            if each > 0
        }
        return [
            Line(each, own.get((each.name, each.id))) for each in standings if each.pool == POOLS[0]
        ], unmatched

    def rate_all_games(self, first: RatingColumn | None) -> None:
        """Have the club rate every game, from these ratings. Without any, all begin on the start rating."""
        self._check_unpublished()
        start_rating = self._start_rating_among(first.by_person(self.files.roster)[0]) if first else {}
        self._write_ratings(self._first_ratings(first, start_rating.get("start_rating")))
        self._write_history(self._dated_ratings())
        if start_rating or self.editor.settings.start is not None:
            settings.change(self.editor, {"start": None, "opening_list": None, **start_rating})

    def go_on_from(self, last: RatingColumn, month: Month) -> None:
        """Have the club go on from its ratings after `month`, as its first list, with the past as history.

        Whoever has no rating there gets the one that their games give. A month that is not over may have
        more games to come, so the club then starts with it, on what leads to those ratings.
        """
        self._check_unpublished()
        words, this_month = self.editor.words, days.month_of(days.today())
        if month > this_month:
            raise UsageError(words("moving-in.future", month=words.month(str(month))))
        works_back = month == this_month and month in self.files.months
        if works_back and not self.editor.settings.system.rules.can_be_worked_back:
            raise UsageError(words("moving-in.month-not-over", month=words.month(str(month))))
        worked_out = self._course_until(month)
        played = np.isin(np.arange(len(self.files.roster)), self.files.tournament.games["person"])
        known = played | (self.files.people["rating"] > 0).to_numpy()
        by_games = np.where(known, self._ratings_after(month, worked_out[str(month)]), np.nan)
        ratings = either(last.by_person(self.files.roster)[0], by_games)
        start: Month = min(month + days.months(1), this_month)
        # Without a record of the club's own, each player's course is moved so that it ends on their rating.
        begun = days.months_of(self.files.people["first_day"])
        course = {
            period: np.where(begun <= np.datetime64(period), each + ratings - worked_out[str(month)], np.nan)
            for period, each in worked_out.items()
        }
        history = self._dated_ratings() or course
        self._write_ratings(self._leading_to(ratings, ratings, month, month) if works_back else ratings)
        self._write_history({period: each for period, each in history.items() if period < str(start)})
        beginning = {"start": str(start), "opening_list": None if works_back else True}
        settings.change(self.editor, beginning | self._start_rating_among(ratings))

    def start_on_own_ratings(self, rows: Collection[Place], earlier: RatingColumn | None) -> None:
        """Give the new members in these rows any ratings that the club's own files have for them.

        That is the first, unless they played before the club's start, or else the last. If the others' last
        ratings have moved since the `earlier` ones, it includes the newcomer's games too, and is worked back.
        """
        files, rules = self.files, self.editor.settings
        newcomers = {place: person for place, person in self._people_by_row().items() if place in rows}
        is_new = np.isin(np.arange(len(files.roster)), list(newcomers.values()))
        first, last, before = (
            each.by_person(files.roster)[0] if each else np.full(len(is_new), np.nan)
            for each in (self.own.first, self.own.last, earlier)
        )
        if rules.start is not None:
            first = np.where((files.people["first_day"].to_numpy() < rules.start) & (last > 0), np.nan, first)
        ratings = np.where(is_new, either(first, last), files.people["rating"])
        rated = [each for each in files.months[-1:] if rules.start is None or each >= rules.start]
        if rated and rules.system.rules.can_be_worked_back and (np.abs(last - before) >= 1).any():
            wanted = np.where(is_new & np.isnan(first), last, np.nan)
            since = files.months[0] if rules.start is None else rules.start
            ratings = self._leading_to(wanted, ratings, since, rated[0])
        cells = {place: self._as_cell(ratings[person]) for place, person in newcomers.items()}
        members.write_rows(
            self.editor, {place: {"rating": each} for place, each in cells.items() if each}, []
        )

    def _course_until(self, month: Month) -> dict[str, Array]:
        """Return what all the games up to a month give, after each month.

        With a `start`, the members' ratings include earlier games, so those who played any begin afresh.
        """
        files, start = self.files, self.editor.settings.start
        if start is not None:
            has_moved = files.people["first_day"].to_numpy() < start
            original = np.where(has_moved, self._first_ratings(self.own.first), files.people["rating"])
            files = replace(files, people=files.people.assign(rating=original))
        return self._replayed(files, min([month, *files.months[:1]]), month)

    def _ratings_after(self, month: Month, by_all_games: Array) -> Array:
        """Return the ratings after a month, going on from those at the club's `start` if that is no later."""
        start = self.editor.settings.start
        if start is None or start > month + days.months(1):
            return by_all_games
        if start > month:
            return either(self.files.people["rating"].to_numpy(), by_all_games)
        return self._replayed(self.files, start, month)[str(month)]

    def _start_rating_among(self, ratings: Array) -> dict[str, int]:
        """Return a new start rating as a setting, if the usual one would put every newcomer at the top."""
        known = ratings[ratings > 0]
        is_too_high = known.size and self.editor.settings.start_rating == DEFAULTS.start_rating > known.max()
        return {"start_rating": int(round(np.median(known), -1))} if is_too_high else {}

    def _check_unpublished(self) -> None:
        if self.editor.folder.has_lists():
            raise UsageError(self.editor.words("moving-in.is-published"))

    def _dated_ratings(self) -> dict[str, Array]:
        """Return each person's rating in every month that heads a column."""
        return {each.month: each.by_person(self.files.roster)[0] for each in self.own.columns if each.month}

    def _replayed(self, files: ClubFiles, first: Month, last: Month) -> dict[str, Array]:
        """Return each person's rating after each of these months, with all pools as one."""
        keys = assign_keys(files.roster, [])
        participants = Participants(files.tournament, files.roster, POOLS[:1], undated=date.min, keys=keys)
        rules = replace(self.editor.settings, start=None, separate_pools=False)
        months = Replay(files, participants, rules, Findings()).months(first, last)
        return {str(each.month): each.rating for each in months}

    def _leading_to(self, ratings: Array, before: Array, first: Month, last: Month) -> Array:
        """Return the ratings from which some months' games lead to these, as nearly as trials can find them.

        The trials begin with those `before`, which stay wherever no rating is to be reached.
        """
        for _ in range(_MOST_TRIALS):
            files = replace(self.files, people=self.files.people.assign(rating=before))
            missing = np.nan_to_num(ratings - self._replayed(files, first, last)[str(last)])
            if np.abs(missing).max() < 0.01:
                break
            before = before + missing
        return before

    def _as_cell(self, rating: float) -> Value:
        """Return a rating as a table holds it, which is not at all if it is missing or off the scale."""
        scale = self.editor.settings.system.rules.scale
        return round(float(rating), 0 if scale.official else 2) if scale.has_rating(rating) else ""

    def _people_by_row(self) -> dict[Place, int]:
        """Return the person of each row of the members tables."""
        tables, listed = (
            {each.name for each in self.editor.folder.tables("members")},
            self.files.roster.listed,
        )
        rows = zip(listed["place"], listed["person"], strict=True)
        return {place: person for place, person in rows if place.file in tables}

    def _write_ratings(self, ratings: Array) -> None:
        """Make these the starting ratings in the members table, with a new row for whoever needs one."""
        roster, cells = self.files.roster, [{"rating": self._as_cell(each)} for each in ratings]
        person_at = self._people_by_row()
        rowless = sorted(set(range(len(roster))) - set(person_at.values()))
        members.write_rows(
            self.editor,
            {place: cells[person] for place, person in person_at.items()},
            [(roster.names[person], cells[person]) for person in rowless if cells[person]["rating"]],
        )

    def _write_history(self, by_month: Mapping[str, Array]) -> None:
        """Write history.csv with these months' ratings, or delete it if there are none."""
        editor, roster, path = self.editor, self.files.roster, self.editor.folder.root / "history.csv"
        months = sorted(by_month)
        rows: list[list[Value]] = [["", editor.clubs_words("heading.id") * any(roster.ids), *months]]
        for person, (name, own_id) in enumerate(zip(roster.names, roster.ids, strict=True)):
            if any(ratings := [self._as_cell(round(by_month[each][person], 0)) for each in months]):
                rows.append([name, own_id, *ratings])
        cells = {
            CellAddress(None, row, column): value
            for row, values in enumerate(rows)
            for column, value in enumerate(values if any(roster.ids) else [values[0], *values[2:]])
            if value
        }
        if rows[1:]:
            editor.save(editor.draft(blank_table(editor, path, "name"), cells))
        elif path.exists():
            editor.delete(path)


def beginning_in_words(rules: Settings, words: Words) -> str:
    """Return the sentences that say how a club begins, and with which list."""
    if rules.start is None:
        return words("moving-in.rates-all")
    keys = ["goes-on"] if rules.opening_list else ["goes-on", "worked-back"]
    return " ".join(words(f"moving-in.{key}", month=words.month(str(rules.first_listed))) for key in keys)


def take_members_of(editor: Editor, sheet: Sheet) -> int:
    """Take a sheet's people as members, and return how many it has.

    A club's first members get the ratings that are likeliest to be from before its games. Those that the
    games have moved already would count them twice.
    """
    is_new = (
        not people.all_members(editor) and not editor.folder.has_lists() and editor.settings.start is None
    )
    listed, past = take_members(editor, sheet).listed, Past(editor)
    if is_new and any(each.sheet.key == sheet.key or each is past.own.first for each in past.own.columns):
        past.rate_all_games(past.own.first)
    return listed

"""Stopping an update that could do lasting harm. What the club has already published never stops it."""

from dataclasses import dataclass
from datetime import date
from functools import cache

import numpy as np

from elobatch.club.checks import upgrade, warnings
from elobatch.club.checks.published_games import lines_in_two_events
from elobatch.club.inputs.files import ClubFiles
from elobatch.club.settings.table import Settings
from elobatch.club.store.ledger import Ledger
from elobatch.engine.checks.odd_dates import date_place
from elobatch.engine.events.dates_and_pools import named_pools
from elobatch.identity.names import share_a_word, split_aliases
from elobatch.identity.roster import who_met
from elobatch.identity.surnames import may_be_a_nickname
from elobatch.model import days
from elobatch.model.frames import Array
from elobatch.model.problems.findings import Finding, Findings, Phrase, Place


@dataclass
class Safeguards:
    """The checks on a club's files that record an error where publishing could do lasting harm."""

    files: ClubFiles
    settings: Settings
    ledger: Ledger
    """It already has the memberships that the files now give."""
    keys: Array
    findings: Findings
    restate: bool

    def __post_init__(self) -> None:
        self._published_in = cache(self.ledger.games)

    def check(self) -> None:
        """Run every safeguard, and record its errors and warnings in `findings`."""
        self._check_overlaps()
        self._check_dates()
        self._check_games_before_the_start()
        self._excuse_unread_ratings()
        self._check_pools()
        self._check_table_copies()
        self._check_hidden_members()

    def _check_overlaps(self) -> None:
        """Record an error for games that two files share, or a warning if already published twice."""
        for overlap in self.files.overlaps:
            start = str(self.settings.start or "")
            counted = {month: count for month, count in overlap.by_month.items() if month >= start}
            # A game has two lines or more, so this asks that over half were published twice.
            if any(
                lines_in_two_events(self._published_in(month)) <= count for month, count in counted.items()
            ):
                self.findings.error("shared-games.copy", overlap.copy, **overlap.details)
            elif counted:
                self.findings.warning("shared-games.published", overlap.copy, **overlap.details)

    def _check_dates(self) -> None:
        """Record a warning or an error for each unpublished game whose date looks mistyped.

        A date far from the others is an error, unless the update restates or an earlier one accepted it.
        """
        games, stopped = self.files.tournament.games, self._check_early_games()
        for odd in self.files.odd_dates:
            is_left_out = odd.game not in games.index
            if odd.place in stopped or (not is_left_out and self._is_published(odd.game)):
                continue
            if not odd.is_far:
                self.findings.warning("odd-date.month", odd.place, day=odd.day)
                continue
            warning = Finding("warning", "odd-date", odd.place, {"day": odd.day})
            # A game before the start is in no list, so only the ledger's age shows that it was there before.
            accepted = self.restate or (is_left_out and upgrade.is_first_update_since_upgrade(self.ledger))
            self._stop_unless(accepted, warning, "odd-date.club")

    def _check_early_games(self) -> set[Place]:
        """Record an error at each date before the first published list, and return their cells."""
        tournament, first = self.files.tournament, min(self.ledger.lists, default=None)
        if self.restate or first is None or self.settings.start is not None:
            return set()
        early = tournament.games[self.files.months < np.datetime64(first)]
        dated: dict[Place, date] = {}
        # The games that have no day of their own need only one error for their event.
        rows = early.assign(row=early["row"].where(early["day"].notna())).drop_duplicates(["event", "row"])
        for game, day in rows["counts_on"].items():
            dated.setdefault(date_place(tournament, game, day.date()), day.date())
        for place, day in dated.items():
            self.findings.error("past-would-move.early", place, day=day, first=first)
        return set(dated)

    def _check_games_before_the_start(self) -> None:
        """Warn of each file with games that are left out for being before the club's `start`.

        Those that a club brings with it are left out by design, so their warnings are marked as seen.
        """
        start = str(self.settings.start)
        left_out = [
            Finding("warning", "games-left-out.start", Place(file), {"count": count, "period": start})
            for file, count in self.files.before_the_start.items()
        ]
        if not self.ledger.lists or upgrade.is_first_update_since_upgrade(self.ledger):
            warnings.mark_as_seen(left_out, self.ledger)
        for each in left_out:
            self.findings.warning(each.key, each.place, **each.details)

    def _excuse_unread_ratings(self) -> None:
        """Mark as seen the warnings of unread ratings in the files that a new club has moved in with.

        It has chosen among those columns, and the one that it goes on from is in the members table now.
        """
        if self.ledger.lists:
            return
        files, has_own_ratings = self.files, self.files.people["rating"].nunique() > 1
        brought = [
            each
            for each in self.findings.gathered()
            if each.key == "rating-columns.unknown"
            and (
                each.place.file in files.before_the_start
                or (has_own_ratings and each.place[:2] in files.members_sheets)
            )
        ]
        warnings.mark_as_seen(brought, self.ledger)

    def _check_pools(self) -> None:
        """Record an error for an unpublished event with no pool whose title or file names several."""
        tournament = self.files.tournament
        for number, event in tournament.events_with_games().items() if self.settings.keeps_pools else ():
            pools = [] if event.pool else [Phrase(f"pool.{each}") for each in named_pools(event)]
            if len(pools) > 1 and not self._is_published(tournament.games["event"].eq(number).idxmax()):
                place = event.origin.place()
                self.findings.error("pool-assumed.several-club", place, event=event.name, pools=pools)

    def _check_table_copies(self) -> None:
        """Record a problem for each stray copy of one of the club's tables.

        It is an error if the copy hides a member whom the members table shows, or is a new copy of that
        table. Otherwise it is a warning.
        """
        for copy in self.files.copies:
            details = {"file": copy.name, "table": copy.of, "checksum": copy.checksum}
            if copy.hides:
                self.findings.error("table-copy.hidden", Place(copy.name), file=copy.name, name=copy.hides[0])
            else:
                # Only the members table can publish what a correction cannot take back.
                accepted = copy.of != "members" or upgrade.is_first_update_since_upgrade(self.ledger)
                self._stop_unless(
                    accepted, Finding("warning", "table-copy", Place(copy.name), details), "table-copy"
                )

    def _check_hidden_members(self) -> None:
        """Warn of members who stay hidden with no mark, and stop at a new name that may be a hidden one's."""
        hidden = {each.key: split_aliases(each.hidden) for each in self.ledger.memberships() if each.hidden}
        if not hidden:
            return
        roster, people = self.files.roster, self.files.people
        undecided, known = people[people["hidden"].isna()], {each.key for each in self.ledger.people()}
        for person in undecided.index[undecided["member"]]:
            if self.keys[person] in hidden:
                self.findings.warning(
                    "still-hidden", self._place_in_members_table(person), name=roster.names[person]
                )
        present = undecided.index[undecided["member"] | undecided["first_day"].notna()]
        new = [each for each in present if self.keys[each] not in known and self.keys[each] not in hidden]
        person_of = {key: at for at, key in enumerate(self.keys)}
        met = who_met(roster.tournament.games, roster.of_entrant, new)

        def may_be_hidden_member(person: int, key: str) -> bool:
            name, other = roster.names[person], person_of.get(key)
            if other is not None and (person, other) in met:
                return False
            if self._may_have_taken_over(person, key):
                return True
            if other is not None and roster.tables[person] & roster.tables[other]:
                return False
            # A row that takes the place of a hidden member's may have kept only the first name.
            replaces_the_row = people.at[person, "member"] and (
                other is None or not people.at[other, "member"]
            )
            are_alike = share_a_word if replaces_the_row else may_be_a_nickname
            return any(are_alike(name, each) for each in hidden[key])

        for person in new:
            if key := next((each for each in hidden if may_be_hidden_member(person, each)), None):
                other = roster.names[person_of[key]] if key in person_of else hidden[key][0]
                names = {"name": roster.names[person], "others": [other]}
                if people.at[person, "member"]:
                    self.findings.error(
                        "hidden-unclear.renamed", self._place_in_members_table(person), **names
                    )
                else:
                    self.findings.error("name-close-to-member.hidden", roster.place(person), **names)

    def _may_have_taken_over(self, person: int, key: str) -> bool:
        """True if the key has lost published games in a month in which this person has games."""
        people, months = self.files.tournament.games["person"].to_numpy(), self.files.months
        return any(
            np.count_nonzero(self.keys[people[months == month]] == key)
            < sum(line.player_key == key for line in self._published_in(str(month)))
            for month in np.unique(months[people == person])
        )

    def _place_in_members_table(self, member: int) -> Place:
        """Return where the member's first row is in the members table."""
        listed = self.files.roster.listed
        place: Place = listed["place"][listed["person"] == member].iloc[0]
        return place

    def _is_published(self, game: object) -> bool:
        """True if the list published for this game's month has a game of its player on its date."""
        row = self.files.tournament.games.loc[[game]]
        (day,), key = days.dates_of(row["day"]), self.keys[row["person"].iloc[0]]
        lines = self._published_in(str(days.months_of(row["month"])[0]))
        return any((line.player_key, line.date) == (key, day and day.isoformat()) for line in lines)

    def _stop_unless(self, accepted: bool, warning: Finding, error_key: str) -> None:
        """Record the warning if it is `accepted`, or was by an earlier update. Otherwise record an error."""
        if accepted or not warnings.unseen([warning], self.ledger):
            self.findings.warning(warning.key, warning.place, **warning.details)
        else:
            self.findings.error(error_key, warning.place, **warning.details)

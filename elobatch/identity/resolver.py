"""Deciding which mentions, across all files, are the same person.

All are resolved together, strongest evidence first, so that the order of the files never matters.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property

import numpy as np
import pandas as pd

from elobatch.identity.clashes import clashes
from elobatch.identity.decorations import bare_names
from elobatch.identity.names import (
    Partition,
    Spellings,
    are_of_relatives,
    equal_texts,
    groups_sharing_a_key,
    share_a_word,
    split_aliases,
)
from elobatch.identity.roster import DistinguishingMarks, Roster, can_be_one, who_met
from elobatch.model.events.tournament import LISTED, Tournament
from elobatch.model.frames import Array, combinations_of, frame_of, texts
from elobatch.model.problems.findings import Findings, Phrase, Place, Severity

_NO_TABLE = -1


def identify(tournament: Tournament, tables: Sequence[pd.DataFrame], findings: Findings) -> Roster:
    """Return the roster of distinct people in the tournament and the players tables.

    Mentions are joined by ID, then by name, then by reordered name. Doubts are recorded in `findings`.
    """
    numbered = (table.assign(table=number) for number, table in enumerate(tables or [frame_of(LISTED, 0)]))
    resolver = _Resolver(tournament, pd.concat(numbered, ignore_index=True), findings)
    resolver.join_by_ids()
    resolver.join_by_name()
    resolver.join_reordered_names()
    return resolver.roster()


class _Resolver:
    """The working state of joining mentions into people.

    A mention is a row of a table, or a name with its IDs in any game list. Rows of players tables come last.
    """

    def __init__(self, tournament: Tournament, listed: pd.DataFrame, findings: Findings) -> None:
        self.tournament, self.listed, self.findings = tournament, listed, findings
        entrants, event = tournament.entrants, tournament.entrants["event"].to_numpy()
        in_table = tournament.by_event("row_per_player", bool)[event]
        names, fide_ids, ids = (entrants[each].to_numpy(object) for each in ("name", "fide_id", "id"))
        marks = (np.where(in_table, entrants.index, _NO_TABLE), fide_ids, ids)
        telling = (each for each in marks if (each != each[:1]).any())
        self.of_entrant, first = combinations_of(names, *telling)
        self.first_entrant = first
        self.playing = len(first)

        self.names: list[str] = names[first].tolist() + listed["name"].tolist()
        self.fide_ids: list[str] = fide_ids[first].tolist() + listed["fide_id"].tolist()
        self.ids: list[str] = ids[first].tolist() + listed["id"].tolist()
        self.table: list[int] = np.where(in_table, event, _NO_TABLE)[first].tolist()
        self.table += (listed["table"] + len(tournament.events)).tolist()
        as_set = {table: frozenset({table} - {_NO_TABLE}) for table in set(self.table)}
        self.tables = [as_set[table] for table in self.table]
        self.people = Partition(len(self.names))
        self.ambiguous: set[int] = set()

        for mention, name in list(bare_names(self.names, self._any_apart)):
            self.names[mention] = name
        self.aliases = {
            mention: split_aliases(text) for mention, text in enumerate(listed["aliases"], self.playing)
        }
        self.written = self.names + [alias for aliases in self.aliases.values() for alias in aliases]
        self.writer = list(range(len(self.names)))
        self.writer += [mention for mention, aliases in self.aliases.items() for _ in aliases]
        self.spelling, self.distinct = pd.factorize(np.array(self.written, object))
        self.spellings = Spellings(self.distinct.tolist())

    def _any_apart(self, pairs: list[tuple[int, int]]) -> bool:
        """True if any of these pairs of mentions are two people, being in one table or one game."""
        if any(self.tables[one] & self.tables[other] for one, other in pairs):
            return True
        return bool(pairs) and not self._in_a_game_together.isdisjoint(pairs)

    @cached_property
    def _in_a_game_together(self) -> set[tuple[int, int]]:
        """Return the pairs of mentions that were opponents or partners."""
        return who_met(self.tournament.games, self.of_entrant, range(self.playing))

    def join_by_ids(self) -> None:
        """Join mentions that share a FIDE ID, or another ID that a players table has.

        An ID that occurs twice in one table gets a warning and is dropped.
        """
        if not any(self.fide_ids) and not any(self.ids):
            return
        for ids in (self.fide_ids, self.ids):
            in_tables = (mention for mention, id in enumerate(ids) if id and self.table[mention] != _NO_TABLE)
            for first, *others in groups_sharing_a_key(
                ((self.table[each], ids[each]), each) for each in in_tables
            ):
                for other in others:
                    self._report("warning", "duplicate-id", other, first, id=ids[other])
                for mention in (first, *others):
                    ids[mention] = ""
        plain_ids = list(self.ids)
        for mentions in groups_sharing_a_key((id, mention) for mention, id in enumerate(self.fide_ids) if id):
            self._join_on_id(mentions, self.fide_ids[mentions[0]], is_fides=True)
        # A plain ID joins two spellings only through a players table.
        for mentions in groups_sharing_a_key((id, mention) for mention, id in enumerate(plain_ids) if id):
            if mentions[-1] >= self.playing and can_be_one(self._marks(self._roots(mentions))):
                self._join_on_id(mentions, plain_ids[mentions[0]])

    def _join_on_id(self, mentions: list[int], id: str, *, is_fides: bool = False) -> None:
        """Join mentions with one ID, warning if their names are too unlike, as the ID may be mistyped."""

        def are_alike(one: str, other: str) -> bool:
            # A club's own ID is there to join nicknames.
            return share_a_word(one, other) and not (is_fides and are_of_relatives(one, other))

        named = list(
            {self.names[each]: each for each in mentions if self.names[each] not in ("", id)}.values()
        )
        aliases = [alias for each in mentions for alias in self.aliases.get(each, ())]
        for other in named[:-1]:
            if not any(are_alike(self.names[other], name) for name in (self.names[named[-1]], *aliases)):
                self._report("warning", "id-with-two-names", other, named[-1], id=id)
        self._join(mentions)

    def join_by_name(self) -> None:
        """Join mentions with the same name or alias, unless their IDs, tables or games tell them apart."""
        name = self.spellings.same_names()[self.spelling]
        groups = [rows for rows in _rows_with_same_code(name) if self.written[rows[0]]]
        if any(self.written[rows[0]] != self.written[row] for rows in groups for row in rows):
            self._keep_clashes_apart(name)
        for rows in self._in_fixed_order(groups):
            mentions = [self.writer[row] for row in rows]
            if not self._join_if_possible(mentions):
                for same_id in groups_sharing_a_key(
                    (id, each) for each in self._roots(mentions) if (id := self.ids[each])
                ):
                    self._join_if_possible(same_id)
                self._join_namesakes(mentions)

    def _keep_clashes_apart(self, name: Array) -> None:
        """Mark two spellings of a name as two people if they have different games in one round.

        They then count as rows of one table. A players table that lists just one of them overrules this.
        If no players table lists the name, there is a warning.
        """
        for entrants in clashes(self.tournament.games, self.spelling[self.of_entrant], name[self.of_entrant]):
            mentions = self.of_entrant[entrants].tolist()
            rows = np.flatnonzero(name == name[mentions[0]]).tolist()
            listed = [self.table[each] for each in {self.writer[row] for row in rows if row >= self.playing}]
            roots = self._roots(mentions)
            if len(set(listed)) == len(listed) > 0 or len(roots) < 2 or not can_be_one(self._marks(roots)):
                continue
            if not listed:
                self._report("warning", "similar-names.same-round", mentions[1], mentions[0])
            for mention in mentions:
                self.tables[self.people.find(mention)] |= {_NO_TABLE - 1 - entrants[0]}
            for same in groups_sharing_a_key((self.written[row], self.writer[row]) for row in rows):
                self._join_if_possible(same)

    def _join_namesakes(self, mentions: list[int]) -> None:
        """Among namesakes who are not all one person, join those who fit, and report the ambiguous."""
        roots = self._roots(mentions)
        if self._plainly_apart(roots):
            return
        marks = dict(zip(roots, self._marks(roots), strict=True))
        fits = _possible_matches(roots, lambda one, other: can_be_one([marks[one], marks[other]]))
        # Whoever fits two who cannot be one could be either.
        ambiguous = [root for root in roots if fits[root] and not can_be_one(self._marks(fits[root]))]
        for root in ambiguous:
            mention = next(each for each in mentions if self.people.find(each) == root)
            self._report_ambiguous(mention, fits[root])
        for root in fits.keys() - ambiguous:
            self._join_if_possible([root, *set(fits[root]).difference(ambiguous)])

    def _plainly_apart(self, roots: list[int]) -> bool:
        """True if all have different IDs or are rows of one table, which saves comparing every pair."""
        return bool(frozenset.intersection(*(self.tables[root] for root in roots))) or any(
            len({ids[root] for root in roots} - {""}) == len(roots) for ids in (self.fide_ids, self.ids)
        )

    def join_reordered_names(self) -> None:
        """Join two names that have the same words in another order, with a warning, if nobody else fits."""
        alike = np.arange(self.spellings.size)
        for forms in equal_texts(self.spellings.sorted_words):
            spellings = [self.spellings.owners[form] for form in forms]
            alike[spellings] = alike[spellings].min()
        groups = [rows for rows in _rows_with_same_code(alike[self.spelling]) if self.written[rows[0]]]
        groups = [rows for rows in groups if len(self._roots(self.writer[row] for row in rows)) > 1]
        if not groups:
            return
        person = self.people.roots()
        concerned = {person[self.writer[row]] for rows in groups for row in rows}
        met = who_met(self.tournament.games, person[self.of_entrant], concerned)
        for rows in self._in_fixed_order(groups):
            mention_of = {self.people.find(self.writer[row]): self.writer[row] for row in reversed(rows)}
            if self._plainly_apart(list(mention_of)):
                continue
            fits = _possible_matches(
                mention_of, lambda *two: (*person[list(two)],) not in met and can_be_one(self._marks(two))
            )
            for root, others in fits.items():
                if len(others) > 1:
                    self._report_ambiguous(mention_of[root], others)
                elif others and root < others[0] and fits[others[0]] == [root]:
                    self._report("warning", "name-reordered", mention_of[root], mention_of[others[0]])
                    self._join([root, others[0]])

    def roster(self) -> Roster:
        """Return the roster, with one person for each set of joined mentions."""
        person, first = combinations_of(self.people.roots())
        written = self.distinct[self.spelling]
        names, shown = written[: len(self.names)], first.copy()
        # Somebody who goes by an ID alone takes the first name written for them.
        for is_named in (names != "", (names != "") & (names != np.array(self.ids, object))):
            named = np.flatnonzero(is_named)[::-1]
            shown[person[named]] = named
        speller = person[np.array(self.writer, np.intp)]
        _, once = combinations_of(speller * self.spellings.size + self.spelling)
        return Roster(
            names=names[shown],
            fide_ids=np.array(self.fide_ids, object)[first],
            ids=np.array(self.ids, object)[first],
            sorted_words=np.array(self.spellings.sorted_words, object)[self.spelling[shown]],
            tables=[self.tables[root] for root in first.tolist()],
            tournament=self.tournament,
            of_entrant=person[self.of_entrant],
            listed=self.listed.assign(person=person[self.playing :]),
            spellings=pd.DataFrame({"name": texts(written[once]), "person": speller[once]}),
        )

    def _in_fixed_order(self, groups: list[list[int]]) -> list[list[int]]:
        """Sort the groups by name, so that the order of the files does not matter."""
        return sorted(groups, key=lambda rows: min(self.written[row] for row in rows))

    def _roots(self, mentions: Iterable[int]) -> list[int]:
        """Return the first mention of each person whom these mentions belong to, in order."""
        return sorted(set(map(self.people.find, mentions)))

    def _marks(self, roots: Iterable[int]) -> list[DistinguishingMarks]:
        """Return the IDs and tables that tell each of these people apart."""
        return [DistinguishingMarks(self.fide_ids[root], self.ids[root], self.tables[root]) for root in roots]

    def _join_if_possible(self, mentions: list[int]) -> bool:
        """Join the mentions unless their IDs or tables conflict, and return whether they are now one."""
        roots = self._roots(mentions)
        possible = len(roots) == 1 or can_be_one(self._marks(roots))
        if possible:
            self._join(roots)
        return possible

    def _join(self, mentions: list[int]) -> None:
        """Make the mentions one person, whose first mention carries the IDs and tables of all."""
        roots = self._roots(mentions)
        fide_ids, ids, tables = zip(*self._marks(roots), strict=True)
        self.fide_ids[roots[0]], self.ids[roots[0]] = max(fide_ids), max(ids)
        self.tables[roots[0]] = frozenset().union(*tables)
        for other in roots[1:]:
            self.people.join(roots[0], other)

    def _place(self, mention: int) -> Place:
        """Return where a mention stands in its file."""
        if mention < self.playing:
            return self.tournament.entrant_place(self.first_entrant[mention])
        place: Place = self.listed["place"].iloc[mention - self.playing]
        return place

    def _report(self, severity: Severity, key: str, mention: int, other: int, /, **details: object) -> None:
        """Record a finding about two mentions, with the name and place of each."""
        names = {"name": self.names[mention], "other": self.names[other]}
        self.findings.add(severity, key, self._place(mention), there=self._place(other), **names, **details)

    def _report_ambiguous(self, mention: int, others: list[int]) -> None:
        """Record an error, once for each person, that a mention could be any of `others`."""
        # Namesakes who play in nothing given do no harm.
        root = self.people.find(mention)
        if min(root, *others) < self.playing and root not in self.ambiguous:
            self.ambiguous.add(root)
            places = [
                Phrase("place.of", {"name": self.names[each], "place": self._place(each)}) for each in others
            ]
            name = self.names[mention]
            self.findings.error("ambiguous-name", self._place(mention), name=name, others=places[:5])


def _possible_matches(
    people: Collection[int], may_be_one: Callable[[int, int], bool]
) -> dict[int, list[int]]:
    """Return, for each person, the others who may be the same person."""
    return {one: [other for other in people if other != one and may_be_one(one, other)] for one in people}


def _rows_with_same_code(codes: Array) -> list[list[int]]:
    """Return the rows of each code that occurs more than once."""
    rows = np.flatnonzero(np.bincount(codes)[codes] > 1)
    return groups_sharing_a_key(zip(codes[rows].tolist(), rows.tolist(), strict=True))

"""Finding the players in FIDE's list: by ID, or else by name, federation and rating."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace

from elobatch.identity.names import Spellings, groups_sharing_a_key, share_a_word, without_a_word
from elobatch.identity.roster import Roster, can_be_one
from elobatch.model.problems.findings import Findings
from elobatch.model.text import fold
from elobatch.read.formats.fide_list import FideEntry, Sieve

Candidates = dict[int, dict[str, FideEntry]]
"""For each person, the entries of FIDE's list that may be theirs, by FIDE ID."""

_LEAST_LIKENESS = 55
"""In per cent. Two transliterations of a name are more alike than this."""
_RATING_TOLERANCE = 30
"""A rating in another month's list may differ by this many points."""


def sieve_for(roster: Roster) -> Sieve:
    """Return a filter for FIDE's list that passes the roster's FIDE IDs, and the names of those with none."""
    names = roster.spellings["name"][roster.fide_ids[roster.spellings["person"]] == ""]
    spellings = Spellings(names.tolist())
    shorter = (each for words in spellings.sorted_words for each in without_a_word(words) if " " in each)
    return Sieve(
        set(roster.fide_ids) - {""}, {*spellings.squashed, *(each.replace(" ", "") for each in shorter)}
    )


def by_id(entries: Iterable[FideEntry]) -> dict[str, FideEntry]:
    """Merge the entries into one for each FIDE ID. Of two lists that cover a pool, the first wins."""
    merged: dict[str, FideEntry] = {}
    for entry in entries:
        first = merged.get(entry.fide_id, entry)
        merged[entry.fide_id] = replace(first, ratings=entry.ratings | first.ratings, k=entry.k | first.k)
    return merged


def match(roster: Roster, entries: Mapping[str, FideEntry], findings: Findings) -> dict[int, str]:
    """Return a FIDE ID for each player who had none and whom the list identifies beyond doubt.

    Also report given IDs that the list lacks, or has under another name.
    """
    matcher, matched_ids = _Matcher(roster, list(entries.values()), findings), {}
    for person in filter(roster.plays, range(len(roster))):
        name, fide_id = roster.names[person], roster.fide_ids[person]
        if not fide_id:
            if entry := matcher.by_name(person):
                matched_ids[person] = entry.fide_id
        elif fide_id not in entries:
            matcher.warn("not-in-list.fide", person)
        elif not share_a_word(name, entries[fide_id].name):
            matcher.report_other_name(person, entries[fide_id])

    holders = [*enumerate(roster.fide_ids), *matched_ids.items()]
    for people in groups_sharing_a_key((fide_id, person) for person, fide_id in holders if fide_id):
        if not can_be_one([roster.marks(person) for person in people]):
            for person in matched_ids.keys() & people:
                entry = entries[matched_ids.pop(person)]
                matcher.warn("several-in-list.namesakes", person, others=_describe(entry))
    return matched_ids


class _Matcher:
    """An index of FIDE's list by name, with the federations and ratings that tell namesakes apart."""

    def __init__(self, roster: Roster, entries: list[FideEntry], findings: Findings) -> None:
        self.roster, self.entries, self.findings = roster, entries, findings
        spellings = Spellings([*roster.spellings["name"], *(entry.name for entry in entries)])
        self.same_name = self._candidates(zip(spellings.same_names(), range(spellings.size), strict=True))
        self.same_words = self._candidates(zip(spellings.sorted_words, spellings.owners, strict=True))

        forms = list(zip(spellings.sorted_words, spellings.owners, strict=True))
        shorter = [(each, owner) for words, owner in forms for each in without_a_word(words) if " " in each]
        whole = {words for words, owner in forms}
        self.nearly = self._candidates([*forms, *(form for form in shorter if form[0] in whole)])

        self.federations: dict[int, set[str]] = defaultdict(set)
        entrants, games = roster.tournament.entrants.assign(person=roster.of_entrant), roster.tournament.games
        for rows in (entrants, roster.listed):
            for person, federation in zip(rows["person"], rows["federation"], strict=True):
                if re.fullmatch("[A-Za-z]{3}", federation):
                    self.federations[person].add(federation.upper())
        self.ratings: dict[int, set[float]] = defaultdict(set)
        rated = games.loc[games["rating"] > 0, ["entrant", "rating"]].drop_duplicates()
        for person, rating in zip(roster.of_entrant[rated["entrant"]].tolist(), rated["rating"], strict=True):
            self.ratings[person].add(rating)

    def by_name(self, person: int) -> FideEntry | None:
        """Return the one entry that fits the person's name and federation, or None.

        Ratings decide between namesakes. Several fits, a near miss, or no entry for a rated player get a
        warning.
        """
        federations, ratings = self.federations[person], self.ratings[person]

        def compatriots(candidates: Candidates) -> list[FideEntry]:
            return [
                each
                for each in candidates[person].values()
                if not federations or each.federation in federations
            ]

        exact = compatriots(self.same_name)
        chosen = fitting = exact or compatriots(self.same_words)
        if len(fitting) > 1:
            chosen = [each for each in fitting if ratings & {*each.ratings.values()}]
        if len(chosen) == 1:
            if not exact:
                self.warn("name-reordered.list", person, other=chosen[0].name)
            return chosen[0]
        if fitting:
            self.warn("several-in-list", person, others="; ".join(map(_describe, fitting[:6])))
        elif nearly := compatriots(self.nearly):
            self.warn("not-in-list.near", person, others="; ".join(map(_describe, nearly[:6])))
        elif ratings:
            self.warn("not-in-list.fide", person)
        return None

    def report_other_name(self, person: int, entry: FideEntry) -> None:
        """Record an error for an ID that is a stranger's, or a warning if the names may be one person's.

        They may if the ratings agree, or if ours is a one-word handle, in another alphabet, or much alike.
        """
        from rapidfuzz.fuzz import token_sort_ratio  # It is slow to load, and seldom needed.

        name = self.roster.names[person]
        ours, theirs = fold(name).replace(",", " "), fold(entry.name).replace(",", " ")
        gaps = [abs(own - listed) for own in self.ratings[person] for listed in entry.ratings.values()]
        is_comparable = ours.isascii() and len(ours.split()) > 1
        is_a_stranger = is_comparable and token_sort_ratio(ours, theirs) < _LEAST_LIKENESS
        details = {"name": name, "id": entry.fide_id, "other": entry.name}
        if is_a_stranger and not any(gap <= _RATING_TOLERANCE for gap in gaps):
            self.findings.error("id-with-two-names.stranger", self.roster.place(person), **details)
        else:
            self.findings.warning("id-with-two-names.list", self.roster.place(person), **details)

    def warn(self, key: str, person: int, /, **details: object) -> None:
        self.findings.warning(key, self.roster.place(person), name=self.roster.names[person], **details)

    def _candidates(self, keyed: Iterable[tuple[Hashable, int]]) -> Candidates:
        """Return, for each person, the entries whose name shares a key with one of their spellings.

        `keyed` pairs each key with an index that counts the roster's spellings first, then the entries.
        """
        people = self.roster.spellings["person"].tolist()
        candidates: Candidates = defaultdict(dict)
        for alike in groups_sharing_a_key(keyed):
            listed = [self.entries[each - len(people)] for each in alike if each >= len(people)]
            for person in (people[each] for each in alike if each < len(people)):
                candidates[person] |= {entry.fide_id: entry for entry in listed}
        return candidates


def _describe(entry: FideEntry) -> str:
    """Return an entry as `Name (ID, federation, rating, birth year)`, for a message."""
    facts = (entry.fide_id, entry.federation, next(iter(entry.ratings.values())), entry.birth_year)
    return f"{entry.name} ({', '.join(str(fact) for fact in facts if fact)})"

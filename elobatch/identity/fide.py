"""Finding the players in FIDE's list: by ID, or else by name, federation and rating."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from elobatch.identity.names import Spellings, share_a_word, shared
from elobatch.identity.people import Roster, can_be_one
from elobatch.model.choices import POOLS
from elobatch.model.columns import Array
from elobatch.model.findings import Findings
from elobatch.read.fide_list import FideEntry, Sieve


@dataclass(frozen=True, eq=False)
class FideFacts:
    """A row for each person. `rating` and `k` have a column for each pool."""

    rating: Array
    """NaN if not listed, 0 if listed as unrated."""
    k: Array
    birth_year: Array

    @classmethod
    def of(cls, fide_ids: Array, entries: dict[str, FideEntry]) -> "FideFacts":
        size = len(fide_ids)
        facts = cls(np.full((size, len(POOLS)), np.nan), np.zeros((size, len(POOLS))), np.zeros(size))
        for person, fide_id in enumerate(fide_ids if entries else ()):
            if entry := entries.get(fide_id):
                facts.rating[person] = [entry.ratings.get(pool, np.nan) for pool in POOLS]
                facts.k[person] = [entry.k.get(pool, 0) for pool in POOLS]
                facts.birth_year[person] = entry.birth_year
        return facts


def sieve_for(roster: Roster) -> Sieve:
    names = [
        name
        for name, person in zip(roster.spellings, roster.of_spelling, strict=True)
        if not roster.fide_ids[person]
    ]
    return Sieve(set(roster.fide_ids) - {""}, set(Spellings(names).squashed))


def by_id(entries: Iterable[FideEntry]) -> dict[str, FideEntry]:
    """One entry for each player. Of two lists that cover a pool, the first wins."""
    merged: dict[str, FideEntry] = {}
    for entry in entries:
        first = merged.get(entry.fide_id, entry)
        merged[entry.fide_id] = replace(first, ratings=entry.ratings | first.ratings, k=entry.k | first.k)
    return merged


def match(roster: Roster, entries: dict[str, FideEntry], findings: Findings) -> dict[int, str]:
    """The FIDE IDs of those who had none, where the list leaves no doubt."""
    same, reordered = _candidates(roster, list(entries.values()))
    federations, ratings = _clues(roster)
    found = {}
    for person in filter(roster.plays, range(len(roster))):
        name, fide_id, place = roster.names[person], roster.fide_ids[person], roster.place(person)
        if fide_id in entries:
            if not share_a_word(name, entries[fide_id].name):
                findings.warning(
                    "id-with-two-names.list", place, name=name, id=fide_id, other=entries[fide_id].name
                )
            continue
        federation = federations[person]
        exact, other_order = (
            [
                each
                for each in group[person].values()
                if not fide_id and (not federation or each.federation in federation)
            ]
            for group in (same, reordered)
        )
        fitting = exact or other_order
        with_rating = [each for each in fitting if ratings[person] & set(each.ratings.values())]
        chosen = fitting if len(fitting) == 1 else with_rating
        if len(chosen) == 1:
            found[person] = chosen[0].fide_id
            if not exact:
                findings.warning("name-reordered.list", place, name=name, other=chosen[0].name)
        elif fitting:
            findings.warning(
                "several-in-list", place, name=name, others="; ".join(map(_describe, fitting[:6]))
            )
        elif fide_id or ratings[person]:
            findings.warning("not-in-list.fide", place, name=name)

    holders = [(fide_id, person) for person, fide_id in enumerate(roster.fide_ids) if fide_id]
    for people in shared(holders + [(fide_id, person) for person, fide_id in found.items()]):
        if not can_be_one([roster.marks(person) for person in people]):
            for person in (person for person in people if person in found):
                others = _describe(entries[found.pop(person)])
                findings.warning(
                    "several-in-list.namesakes",
                    roster.place(person),
                    name=roster.names[person],
                    others=others,
                )
    return found


def _candidates(roster: Roster, entries: list[FideEntry]) -> list[dict[int, dict[str, FideEntry]]]:
    """For each person: the entries with the same name, and those with its words in any order."""
    spellings, ours = Spellings(roster.spellings + [entry.name for entry in entries]), len(roster.spellings)
    found = []
    for keys, owners in (
        (spellings.same_names(), range(spellings.size)),
        (spellings.sorted_words, spellings.owners),
    ):
        candidates: dict[int, dict[str, FideEntry]] = defaultdict(dict)
        for alike in shared(zip(keys, owners, strict=True)):
            listed = {entries[each - ours].fide_id: entries[each - ours] for each in alike if each >= ours}
            for each in (each for each in alike if each < ours):
                candidates[int(roster.of_spelling[each])] |= listed
        found.append(candidates)
    return found


def _clues(roster: Roster) -> tuple[dict[int, set[str]], dict[int, set[int]]]:
    """The federations and ratings that the files give each person."""
    federations: dict[int, set[str]] = defaultdict(set)
    ratings: dict[int, set[int]] = defaultdict(set)
    people = [*roster.of_entrant.tolist(), *roster.of_listed.tolist()]
    given = [*roster.results.entrants.federation, *(player.federation for player in roster.listed)]
    for person, federation in zip(people, given, strict=True):
        if re.fullmatch("[A-Za-z]{3}", federation):
            federations[person].add(federation.upper())
    games = roster.results.games
    rated = games.rating > 0
    for person, rating in set(
        zip(roster.of_entrant[games.entrant[rated]].tolist(), games.rating[rated].tolist(), strict=True)
    ):
        ratings[person].add(int(rating))
    return federations, ratings


def _describe(entry: FideEntry) -> str:
    facts = (entry.fide_id, entry.federation, next(iter(entry.ratings.values())), entry.birth_year)
    return f"{entry.name} ({', '.join(str(fact) for fact in facts if fact)})"

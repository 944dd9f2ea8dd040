"""Knowing a player again after the files have changed, when their name alone does not say who they are."""

from collections import Counter
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from elobatch.engine.typed_details import labels_of
from elobatch.identity.names import share_a_word
from elobatch.identity.roster import Roster
from elobatch.model.frames import NOBODY, Array, take
from elobatch.model.problems.findings import Place


class Player(NamedTuple):
    """What the files say of somebody that can tell them from others."""

    label: str
    name: str
    """Its words in a fixed order, so that `Soto, Ada` is `Ada Soto`."""
    fide_id: str
    games: frozenset[int]
    """A hash of each game's round, day, opponent and score."""
    ratings: frozenset[float]
    place: Place


class Players:
    """Everybody who plays in one version of the files."""

    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self.by_label = {label: person for person, label in enumerate(labels_of(roster))}
        self._labels, self._names = list(self.by_label), roster.sorted_words[: len(self.by_label)]
        self._bearers = Counter(self._names.tolist())
        self._owners = roster.of_entrant[roster.tournament.games["entrant"]]

    def name_of(self, label: str) -> str:
        """Return the name of the player with this label, with its words in a fixed order."""
        return str(self._names[self.by_label[label]])

    def has_one(self, name: str) -> bool:
        """True if just one player has this name, as `name_of` gives it."""
        return self._bearers[name] == 1

    def label_of(self, name: str) -> str:
        """Return the label of the first player with this name, as `name_of` gives it."""
        return self._labels[int(np.argmax(self._names == name))]

    def player(self, label: str) -> Player:
        """Return what the files say of the player with this label."""
        roster, person = self._roster, self.by_label[label]
        is_theirs = self._owners == person
        games = frozenset(self._games[is_theirs].tolist())
        ratings = frozenset(roster.tournament.games["rating"][is_theirs].dropna())
        return Player(
            label, self.name_of(label), roster.fide_ids[person], games, ratings, roster.place(person)
        )

    def like(self, other: Player) -> list[Player]:
        """Return those who have the name, the ID or any game of a player in another version."""
        people = {*self._owners[np.isin(self._games, np.fromiter(other.games, np.uint64))]}
        people.update(np.flatnonzero(self._names == other.name))
        if other.fide_id:
            people.update(np.flatnonzero(self._roster.fide_ids[: len(self._labels)] == other.fide_id))
        return [self.player(self._labels[person]) for person in people]

    @cached_property
    def _games(self) -> Array:
        games = self._roster.tournament.games
        names = pd.util.hash_array(self._names.astype(object))
        opponent = take(self._roster.of_entrant, games["opponent"], NOBODY)
        told = games[["round", "day", "score"]].assign(name=np.where(opponent == NOBODY, 0, names[opponent]))
        return pd.util.hash_pandas_object(told, index=False).to_numpy()


def heir_of(label: str, earlier: Players, now: Players) -> str | None:
    """Return the label that an earlier player has now, or None if they have gone or it is in doubt."""

    def is_settled(name: str) -> bool:
        return earlier.has_one(name) and now.has_one(name)

    if is_settled(name := earlier.name_of(label)):
        return now.label_of(name)
    old = earlier.player(label)
    alike = now.like(old)
    heir = _likest(old, [each for each in alike if not is_settled(each.name) and _may_be(old, each)])
    if heir and _likest(heir, [each for each in earlier.like(heir) if not is_settled(each.name)]) == old:
        return heir.label
    # Two spellings have become one. A name that is nothing like the old one is another player who was meant.
    joined = [each for each in alike if is_settled(each.name) and _has_the_games(each, old)]
    heir = _likest(old, [each for each in joined if share_a_word(each.name, old.name)])
    return heir.label if heir else None


def _has_the_games(new: Player, old: Player) -> bool:
    return bool(old.games) and old.games <= new.games


def _may_be(old: Player, new: Player) -> bool:
    """True if more than a chance game or a word of the name speaks for the two being one."""
    if old.name == new.name or (old.fide_id and old.fide_id == new.fide_id) or _has_the_games(new, old):
        return True
    return bool(old.games & new.games) and share_a_word(old.name, new.name)


def _likest(player: Player, others: list[Player]) -> Player | None:
    """Return the one of the others who is most like a player, or None if none stands out."""

    def likeness(other: Player) -> tuple[int, ...]:
        return (
            bool(player.fide_id) and player.fide_id == other.fide_id,
            len(player.games & other.games),
            player.name == other.name,
            player.ratings == other.ratings,
            player.place == other.place,
        )

    ranked = sorted(others, key=likeness, reverse=True)
    is_a_tie = len(ranked) > 1 and likeness(ranked[0]) == likeness(ranked[1])
    return ranked[0] if ranked and not is_a_tie else None

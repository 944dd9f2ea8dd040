"""A file's games in a form that can be compared with those of another version of it."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from elobatch.model.events.tournament import decided, seated
from elobatch.model.text import squash
from elobatch.read.files import Inputs


class Game(NamedTuple):
    """A game as any version of a file has it: its day or "", and its sides with the first one's score."""

    day: str
    first: tuple[str, ...]
    second: tuple[str, ...]
    score: float

    def may_correct(self, other: "Game") -> bool:
        """True if both have the same players, or the same day and one of them."""
        ours, theirs = ({*each.first, *each.second} - {""} for each in (self, other))
        return ours == theirs or (self.day == other.day != "" and not ours.isdisjoint(theirs))


def games_in(inputs: Inputs) -> Counter[Game]:
    """Return the decided games that were read, each once."""
    games: Counter[Game] = Counter()
    for tournament in inputs.tournaments:
        rows = tournament.games[decided(tournament.games)]
        names = np.array(list(map(squash, tournament.entrants["name"])), object)
        starts = tournament.by_event("start", "datetime64[D]")[rows["event"]]
        days = np.where(rows["day"].isna(), starts, rows["day"].to_numpy("datetime64[D]")).astype(str)
        for day, score, player, rival, mate, rivals_mate in zip(
            days, rows["score"], *seated(rows, names, ""), strict=True
        ):
            if player == min(filter(None, (player, rival, mate, rivals_mate)), default=""):
                games[
                    Game(day.replace("NaT", ""), (player, mate), tuple(sorted((rival, rivals_mate))), score)
                ] += 1
    return games


def all_before(earlier: Iterable[Game], later: Iterable[Game]) -> bool:
    """True if all are dated, and none of the earlier games is after the first of the later ones."""
    old_days, first = [each.day for each in earlier], min((each.day for each in later), default="")
    return bool(first) and all("" < day <= first for day in old_days)


def has_moved_on(had: Counter[Game], has: Counter[Game]) -> bool:
    """True if an export no longer reaches back to the oldest games, rather than having them uncorrected."""
    first_shared = min((each.day for each in had & has), default="")
    return (
        bool(had - has) and all_before(had - has, has) and all(each.day > first_shared for each in has - had)
    )


def is_unsettled(inputs: Inputs) -> bool:
    """True if an error or a question may have kept some of a file's games from being read."""
    return inputs.context.findings.error_count > 0

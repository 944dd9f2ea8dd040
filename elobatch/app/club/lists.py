"""A ranking list as the club's screens show it: as members will see it, with namesakes told apart."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from elobatch.club.update import UpdateOutcome
from elobatch.model.ratings.club import Correction, Standing
from elobatch.render.club.namesakes import Namesakes
from elobatch.render.club.public import ranked
from elobatch.render.club.wording import shown


class ShownList(NamedTuple):
    """The lines that are published, and those of hidden members."""

    public: list[Standing]
    hidden: list[Standing]

    @classmethod
    def of(cls, outcome: UpdateOutcome) -> "ShownList":
        """Return an outcome's list, with the ranks closed up where somebody is hidden."""
        lines = told_apart(outcome.standings)
        public = ranked([each for each in lines if each.key not in outcome.hidden])
        return cls(public, [each for each in lines if each.key in outcome.hidden])


class LastingCorrection(NamedTuple):
    """A correction, and the last month in which it stays the same."""

    first: Correction
    until: str

    @property
    def decimals(self) -> int:
        """Return how many decimals it takes to show that the two ratings differ."""
        return 2 if shown(self.first.was) == shown(self.first.now) else 0


def lasting(corrections: Sequence[Correction]) -> list[LastingCorrection]:
    """Return the corrections by month, with each that repeats from month to month given once."""
    by_member: dict[tuple[str, str], list[Correction]] = defaultdict(list)
    for each in corrections:
        by_member[each.key, each.pool].append(each)
    runs = (
        list(run)
        for theirs in by_member.values()
        for _, run in groupby(theirs, lambda each: (each.was, each.now))
    )
    return sorted(
        (LastingCorrection(run[0], run[-1].period) for run in runs), key=lambda each: each.first.period
    )


def told_apart(standings: Sequence[Standing]) -> list[Standing]:
    """Return the lines with each namesake's ID after their name."""
    namesakes = Namesakes(standings)
    return [each._replace(name=namesakes.label(each.key, each.name)) for each in standings]

"""What the members table says besides ratings: groups, who is hidden, and which namesake was there when."""

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from elobatch.model.club import Earlier, Membership
from elobatch.model.frames import Array

if TYPE_CHECKING:
    from elobatch.club.files import ClubFiles


def memberships(files: "ClubFiles", keys: Array, known: Iterable[Membership]) -> list[Membership]:
    """Whoever was hidden stays so when their row is deleted, as their games remain."""
    found = {each.key: each._replace(groups="", hidden=True) for each in known if each.hidden}
    for person, hidden, written in files.people.loc[files.people["member"], ["hidden", "group"]].itertuples():
        groups = "|".join(filter(None, map(str.strip, re.split("[|,;]", written))))
        found[keys[person]] = Membership(keys[person], groups, hidden == 1)
    return [each for each in found.values() if each.groups or each.hidden]


def earlier_ratings(files: "ClubFiles", keys: Array) -> Iterator[Earlier]:
    return (Earlier(keys[person], period, rating) for person, period, rating in files.history)

"""How members of one name are told apart, wherever a list of them is shown."""

from collections.abc import Iterable

from elobatch.identity.names import groups_sharing_a_key
from elobatch.model.ratings.club import PublishedPerson, Standing


def with_mark(name: str, mark: str) -> str:
    """Return a name with any ID in brackets."""
    return f"{name} ({mark})" if mark else name


class Namesakes:
    """Those of some people who share their name."""

    def __init__(self, people: Iterable[PublishedPerson | Standing]) -> None:
        by_key = {each.key: each for each in people}
        groups = groups_sharing_a_key((each.name, each) for each in by_key.values())
        self._marks = {each.key: each.id or each.fide_id or "" for group in groups for each in group}

    def label(self, key: str, name: str) -> str:
        """Return a person's name, followed by their ID if they have a namesake."""
        return with_mark(name, self._marks.get(key, ""))

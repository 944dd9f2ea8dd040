"""What the files in lists/ show of members besides their ratings: groups, and who is hidden."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from elobatch.club.files import ClubFiles
from elobatch.identity.names import in_any_order
from elobatch.model.club import Earlier, Membership
from elobatch.model.frames import Array


def memberships(files: ClubFiles, keys: Array, known: Sequence[Membership]) -> list[Membership]:
    """Whoever was hidden stays so, under any of their names, until a Hidden column says otherwise.

    A deleted row leaves their games behind, and a mistyped ID makes somebody else of the same name.
    Neither may publish them, nor may a mistyped heading.
    """
    found = {each.key: each._replace(groups="") for each in known if each.hidden}
    spellings = defaultdict(set)
    for name, person in files.roster.spellings[["name", "person"]].itertuples(index=False):
        spellings[person].add(name)
    hidden_now = files.people.index[files.people["hidden"] == 1]
    hidden_names = in_any_order(name for each in found.values() for name in each.hidden.split("|"))
    hidden_names |= in_any_order(name for person in hidden_now for name in spellings[person])
    for person, member, says_hidden, written in files.people[["member", "hidden", "group"]].itertuples():
        key, names = keys[person], spellings[person]
        was_hidden = key in found or (not member and not hidden_names.isdisjoint(in_any_order(names)))
        if says_hidden == 1 or (was_hidden and says_hidden != 0):
            names |= set(found[key].hidden.split("|")) if key in found else set()
            found[key] = Membership(key, "", "|".join(sorted(names)) or key)
        else:
            groups = filter(None, map(str.strip, re.split("[|,;]", written)))
            found[key] = Membership(key, "|".join(groups), "")
    return [each for each in found.values() if each.groups or each.hidden]


def earlier_ratings(files: ClubFiles, keys: Array) -> Iterator[Earlier]:
    return (Earlier(keys[person], period, rating) for person, period, rating in files.history)

"""Each person's key. It is given once and kept, so a corrected name or a new ID is no change to the past."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import chain, count

import numpy as np

from elobatch.identity.names import Spellings, share_a_word
from elobatch.identity.roster import Roster
from elobatch.model.frames import Array
from elobatch.model.ratings.club import PublishedPerson
from elobatch.model.text import fold


def assign_keys(roster: Roster, known: Sequence[PublishedPerson]) -> Array:
    """Return each person's lasting key: that of the `known` person they match, or a new one.

    People are matched by FIDE ID, club ID and name. A new key is made from the name, such as `ada-soto`.
    """
    groups = Spellings([*roster.spellings["name"], *(each.name for each in known)]).same_names().tolist()
    spelled = list(zip(roster.spellings["person"], groups, strict=False))
    known_groups = groups[len(spelled) :]
    keys = np.full(len(roster), "", object)
    taken: set[str] = set()

    def match(
        ours: Iterable[tuple[int, Hashable]], theirs: Iterable[Hashable], *, by_id_alone: bool = False
    ) -> None:
        waiting: dict[Hashable, list[PublishedPerson]] = defaultdict(list)
        for identity, clue in zip(known, theirs, strict=True):
            waiting[clue].append(identity)
        for person, clue in ours:
            for identity in waiting[clue] if clue != "" else ():
                # A club may give a leaver's number to somebody else.
                fits = not by_id_alone or share_a_word(identity.name, roster.names[person])
                if fits and not keys[person] and identity.key not in taken:
                    keys[person] = identity.key
                    taken.add(identity.key)

    match(enumerate(roster.fide_ids), (each.fide_id for each in known))
    match(enumerate(zip(roster.names, roster.ids, strict=True)), ((each.name, each.id) for each in known))
    match(enumerate(roster.ids), (each.id for each in known), by_id_alone=True)
    # Of two namesakes, the published one is not the one who joined later.
    joined = roster.listed.dropna(subset="joined").sort_values("joined")["person"].tolist()
    by_seniority = dict.fromkeys([*sorted(set(range(len(roster))) - set(joined)), *joined])
    match(((person, roster.names[person]) for person in by_seniority), (each.name for each in known))
    match(spelled, known_groups)

    taken |= {each.key for each in known}
    new = np.flatnonzero(keys == "").tolist()
    for person in sorted(new, key=lambda each: (roster.names[each], roster.fide_ids[each], roster.ids[each])):
        stem = "-".join(fold(roster.names[person]).replace(",", " ").replace("#", " ").split()) or "player"
        candidates = chain([stem], (f"{stem}-{number}" for number in count(2)))
        keys[person] = next(key for key in candidates if key not in taken)
        taken.add(keys[person])
    return keys

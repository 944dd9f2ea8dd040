"""What the files in lists/ show of members besides their ratings: groups, and who is hidden.

Whoever was hidden stays so, under any of their names, until the members table says no. A deleted row leaves
their games behind, and a mistyped ID makes somebody else of the same name. Neither may publish them.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

import pandas as pd

from elobatch.club.inputs.files import ClubFiles
from elobatch.club.store.ledger import Ledger
from elobatch.identity.names import in_any_order, split_aliases
from elobatch.identity.roster import Roster
from elobatch.model.frames import Array
from elobatch.model.ratings.club import EarlierRating, Membership, PublishedPerson

_NO_KEY = "#"
"""Begins the key of a hidden name that is nobody's in the ledger. No real key has this sign."""


def restore_hidden(ledger: Ledger, recorded: Sequence[tuple[str, ...]]) -> None:
    """Hide in the ledger whoever hidden.txt names and it does not, as after a loss or a restored backup."""
    by_key = {each.key: each for each in ledger.memberships()}
    known = Counter(split_aliases(each.hidden) for each in by_key.values())
    for number, names in enumerate((Counter(recorded) - known).elements()):
        keys = _keys_named(names, ledger.people()) or [f"{_NO_KEY}{number} {names[0]}"]
        by_key |= {key: _hidden_membership(key, names, by_key.get(key)) for key in keys}
    ledger.set_memberships(by_key.values())


def memberships(roster: Roster, people: pd.DataFrame, keys: Array, ledger: Ledger) -> list[Membership]:
    """Return everybody who is hidden or in a group. `people` has `member`, `hidden` and `group`."""
    by_key = {each.key: each._replace(groups="") for each in ledger.memberships() if each.hidden}
    names = _names_by_person(roster)
    hidden = _hidden_people(people, keys, names, by_key, {each.key for each in ledger.people()})
    for person, groups in enumerate(people["group"]):
        key = keys[person]
        if person in hidden:
            by_key[key] = _hidden_membership(key, names[person], by_key.get(key))
        else:
            by_key[key] = Membership(
                key, "|".join(filter(None, map(str.strip, re.split("[|,;]", groups)))), ""
            )
    present = (
        in_any_order(roster.spellings["name"]) if any(key.startswith(_NO_KEY) for key in by_key) else set()
    )
    # An alias may have been published as somebody of its own, whom the files no longer have.
    in_the_files = set(keys)
    gone = [each for each in ledger.people() if each.key not in in_the_files]
    for person in hidden:
        by_key |= {
            key: _hidden_membership(key, names[person], by_key.get(key))
            for key in _keys_named(names[person], gone)
        }
    return [
        each
        for each in by_key.values()
        if (each.groups or each.hidden)
        and not (each.key.startswith(_NO_KEY) and _hidden_name_forms(each) & present)
    ]


def _hidden_people(
    people: pd.DataFrame,
    keys: Array,
    names: dict[int, set[str]],
    before: dict[str, Membership],
    known: set[str],
) -> set[int]:
    """Return the people to hide: those marked, those hidden `before`, and those who may be one of either.

    A member whose key is `known` to the ledger is only a namesake, and so is a new one while every hidden
    person of that name is accounted for.
    """
    undecided = people.index[people["hidden"].isna()].tolist()
    hidden = {*people.index[people["hidden"] == 1], *(each for each in undecided if keys[each] in before)}
    now = Counter(form for person in hidden for form in in_any_order(names[person]))
    earlier = Counter(form for each in before.values() for form in _hidden_name_forms(each))
    for person in undecided if now or earlier else ():
        if not people.at[person, "member"]:
            suspect = now + earlier
        else:
            suspect = Counter() if keys[person] in known else earlier - now
        if suspect and in_any_order(names[person]) & suspect.keys():
            hidden.add(person)
    return hidden


def _names_by_person(roster: Roster) -> dict[int, set[str]]:
    """Map each person to every spelling of their name in the files."""
    names: dict[int, set[str]] = defaultdict(set)
    for name, person in roster.spellings[["name", "person"]].itertuples(index=False):
        names[person] |= {name} - {""}
    return names


def _hidden_membership(key: str, names: Iterable[str], before: Membership | None) -> Membership:
    """Return a membership that hides this key, under these names and any that it was hidden under before."""
    return Membership(
        key, "", "|".join(sorted({*names, *split_aliases(before.hidden if before else "")})) or key
    )


def _hidden_name_forms(membership: Membership) -> set[str]:
    """Return a membership's hidden names in a form that ignores the order of their words."""
    return in_any_order(split_aliases(membership.hidden))


def _keys_named(names: Iterable[str], people: Iterable[PublishedPerson]) -> list[str]:
    """Return the keys of the people who have one of these names, with its words in any order."""
    forms = in_any_order(names)
    return [each.key for each in people if forms & in_any_order([each.name])]


def earlier_ratings(files: ClubFiles, keys: Array) -> Iterator[EarlierRating]:
    """Yield the ratings of the club's history table, each under its person's key."""
    return (EarlierRating(keys[person], period, rating) for person, period, rating in files.history)

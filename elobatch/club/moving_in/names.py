"""The names in a club's results that are no member's, and whom they are likely to mean."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from elobatch.club.edit import members, people
from elobatch.club.edit.editable_table import RowValues
from elobatch.club.edit.editor import Editor
from elobatch.club.inputs.files import OVERRIDES, ClubFiles, read_club
from elobatch.identity.near import close_pairs, could_be_one
from elobatch.model.problems.findings import Findings, Place, no_progress
from elobatch.model.problems.messages import ChangedMeanwhile, UsageError
from elobatch.model.text import fold

NAME_PROBLEMS = ("name-close-to-member", "new-member", "similar-names")
"""The codes of the problems that settling the names does away with."""


class Own(StrEnum):
    """What a name may be besides somebody else's. No name has a `|`."""

    MEMBER = "|member"
    GUEST = "|guest"


class Stranger(NamedTuple):
    """A name that has games, and no row in the members table."""

    name: str
    games: int
    likely: Sequence[str]
    """The members whom it may mean, or else the other strangers whose names are fuller or commoner."""
    same_surname: Sequence[str]
    """The members of the same surname, for a name with no likely person. Bob may be Robert, or his son."""

    @property
    def suggestion(self) -> str | None:
        """Return the one likely person, a new member if there is none, or None if the club must say.

        A name with more to it than the member's may be somebody else's, or a pair's.
        """
        if not self.likely:
            return Own.MEMBER
        ours, theirs = (set(fold(each).replace(",", " ").split()) for each in (self.name, self.likely[0]))
        return None if self.likely[1:] or ours > theirs else self.likely[0]


def strangers_in(editor: Editor) -> list[Stranger]:
    """Return the names that are no member's, those with a likely member first."""
    files = read_club(editor.folder, editor.settings, Findings(OVERRIDES), no_progress)
    names, member = files.roster.names, files.people["member"].to_numpy()
    games = np.bincount(files.tournament.games["person"], minlength=len(names))
    likely = _likely_people(files, games.tolist())
    same_surname = _members_of_the_same_surname(files)
    others = np.flatnonzero(~member & (games > 0)).tolist()
    everybody = people.all_members(editor)
    fitting = people.members_matching(names[others].tolist(), everybody)
    strangers = (
        Stranger(
            _best_spelling(person, files),
            int(games[person]),
            _labels(likely[person], files, everybody),
            [] if likely[person] else _labels(same_surname[person], files, everybody),
        )
        for person, alike in zip(others, fitting, strict=True)
        if not alike  # Which of two namesakes played is asked by a problem of its own.
    )
    return sorted(strangers, key=lambda each: (not each.likely, fold(each.name)))


def _best_spelling(person: int, files: ClubFiles) -> str:
    """Return somebody's name as first written, unless that is all in one case and another spelling is not."""
    first, spellings = str(files.roster.names[person]), files.roster.spellings
    others = (each for each in spellings["name"][spellings["person"] == person] if fold(each) == fold(first))
    return next((each for each in (first, *others) if not (each.isupper() or each.islower())), first)


def _labels(persons: Iterable[int], files: ClubFiles, members: Sequence[people.Member]) -> list[str]:
    """Return what the members' screens call these people. Namesakes with no IDs are all offered."""
    found = set()
    for person in persons:
        name, own_id = files.roster.names[person], files.roster.ids[person]
        named = [each for each in members if files.people["member"].iat[person] and each.name == name]
        with_the_id = [each for each in named if own_id and each.id == own_id]
        found |= {each.label for each in with_the_id or named} or {_best_spelling(person, files)}
    return sorted(found)


def _likely_people(files: ClubFiles, games: list[int]) -> dict[int, set[int]]:
    """Map each person who is no member to those who may be the same: members if any, or else strangers."""
    roster, member = files.roster, files.people["member"].to_numpy()
    names, owners = (roster.spellings[each].tolist() for each in ("name", "person"))
    words = [fold(each).replace(",", " ").split() for each in names]
    shortened = {
        (short, long)
        for short in range(len(names))
        if not member[owners[short]]
        for long in range(len(names))
        if member[owners[long]] and _is_shortened(words[short], words[long])
    }

    def standing(person: int) -> tuple[int, ...]:
        name = fold(roster.names[person]).split()
        return member[person], sum(len(each) > 1 for each in name), games[person], len("".join(name)), -person

    pairs = (
        sorted((owners[one], owners[other]), key=standing) for one, other in close_pairs(names) | shortened
    )
    lesser_first = {(one, other) for one, other in pairs if one != other and not member[one]}
    likely = defaultdict(set)
    for stranger, other in could_be_one(roster, sorted(lesser_first)):
        if member[other] or games[other]:
            likely[stranger].add(other)
    for stranger, others in likely.items():
        # A stranger who is only another spelling of a third name is no further choice.
        likely[stranger] = {each for each in others if member[each]} or (others - likely.keys()) or others
    return likely


def _members_of_the_same_surname(files: ClubFiles) -> dict[int, list[int]]:
    """Map each person who is no member to the members who have their surname, and never met them."""
    member = files.people["member"].to_numpy()
    surnames = [fold(each).partition(",")[0].split()[-1:] for each in files.roster.names]
    pairs = (
        (stranger, other)
        for stranger in np.flatnonzero(~member).tolist()
        for other in np.flatnonzero(member).tolist()
        if surnames[stranger] == surnames[other]
    )
    same_surname = defaultdict(list)
    for stranger, other in could_be_one(files.roster, pairs):
        same_surname[stranger].append(other)
    return same_surname


def _is_shortened(short: list[str], long: list[str]) -> bool:
    """True if each word begins another word of the longer name: `Dan` or `Dan S` for `Daniel Smith`."""
    rest = list(long)
    for word in sorted(short, key=len, reverse=True):
        whole = next(
            (each for each in rest if each.startswith(word) and (word.isalpha() or each == word)), None
        )
        if whole is None:
            return False
        rest.remove(whole)
    return any(len(word) > 1 for word in short)


def settle(editor: Editor, meant: Mapping[str, str]) -> None:
    """Give each name its own row in the members table, or make it an alias of the name that it means.

    It may mean a member's label, another of the names, or an `Own`.
    """
    everybody = people.all_members(editor)
    by_label = {each.label: each for each in everybody}
    taken = people.members_matching(list(meant), everybody)  # as when the form is sent twice
    aliases = defaultdict(list)
    for name in (name for name, owners in zip(meant, taken, strict=True) if not owners):
        aliases[_person_meant(editor, name, meant)].append(name)
    changed: dict[Place, RowValues] = {}
    new: list[tuple[str, RowValues]] = []
    for owner, names in aliases.items():
        others = [each for each in names if each != owner]
        if (member := by_label.get(owner)) and member.place:
            changed[member.place] = {"aliases": " | ".join([*member.aliases, *others])}
        elif people.members_matching([owner], everybody)[0]:  # The members have changed since it was offered.
            raise ChangedMeanwhile(editor.words("edit.changed"))
        else:
            guest = editor.clubs_words("yes") if meant.get(owner) == Own.GUEST else ""
            new.append((owner, {"aliases": " | ".join(others), "guest": guest}))
    members.write_rows(editor, changed, new)
    for name, owners in zip(
        meant, people.members_matching(list(meant), people.all_members(editor)), strict=True
    ):
        if not owners:
            raise UsageError(editor.words("edit.not-read", name=name, file=editor.words("tab.members")))


def _person_meant(editor: Editor, name: str, meant: Mapping[str, str]) -> str:
    """Follow a name to the person whom it means in the end. Raise UsageError if that goes round."""
    passed = [name]
    while (following := meant.get(passed[-1], Own.MEMBER)) not in list(Own):
        if following in passed:
            raise UsageError(editor.words("moving-in.circle", name=passed[-1], other=following))
        passed.append(following)
    return passed[-1]

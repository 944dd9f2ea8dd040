"""The club's members, as the app's forms list them and look them up."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

import pandas as pd

from elobatch.club.edit.editor import Editor
from elobatch.club.inputs.files import OVERRIDES, read_members
from elobatch.club.people.keys import assign_keys
from elobatch.club.store import hidden_names
from elobatch.identity.names import Spellings, split_aliases
from elobatch.identity.near import close_pairs, look_up
from elobatch.identity.roster import DistinguishingMarks, can_be_one
from elobatch.model.inputs.source import Source
from elobatch.model.problems.findings import Finding, Findings, Place
from elobatch.model.problems.messages import UsageError
from elobatch.model.ratings.club import PublishedPerson, Standing
from elobatch.model.text import squash
from elobatch.read.vocabulary import Meaning
from elobatch.render.club.namesakes import with_mark

FIGURES = {
    "own_k": Meaning.K,
    "previous_games": Meaning.PREVIOUS_GAMES,
    "peak": Meaning.PEAK,
    "rapid_rating": Meaning.RAPID_RATING,
    "blitz_rating": Meaning.BLITZ_RATING,
    "deviation": Meaning.DEVIATION,
    "volatility": Meaning.VOLATILITY,
}
"""The fields of a Member that only some rating systems use, with their columns."""


class Member(NamedTuple):
    """A person in the club, from a row of the members table or from a ranking list."""

    name: str
    id: str = ""
    fide_id: str = ""
    aliases: tuple[str, ...] = ()
    group: str = ""
    hidden: bool = False
    left: date | None = None
    rating: float | None = None
    """The starting rating."""
    place: Place | None = None
    """Their row in the members table. None for somebody who joined by playing."""
    has_namesake: bool = False
    """Their name is somebody else's name or alias too."""
    birth_year: float | None = None
    joined: date | None = None
    guest: bool = False
    own_k: float | None = None
    previous_games: float | None = None
    peak: float | None = None
    rapid_rating: float | None = None
    blitz_rating: float | None = None
    deviation: float | None = None
    volatility: float | None = None

    @property
    def identity(self) -> tuple[str, str, str]:
        """Return the name and the IDs, which stay when the member's row moves."""
        return self.name, self.id, self.fide_id

    @property
    def names(self) -> tuple[str, ...]:
        """Return the member's name, followed by their aliases."""
        return self.name, *self.aliases

    @property
    def mark(self) -> str:
        """Return the club ID, or else the FIDE ID, which tells the member from a namesake in a file."""
        return self.id or self.fide_id

    @property
    def label(self) -> str:
        """The name, and for a namesake also their ID or else their row's address, in brackets."""
        where = self.place and f"{self.place.file} {self.place.cell}"
        return with_mark(self.name, self.mark or where or "") if self.has_namesake else self.name


def all_members(editor: Editor, listed: Iterable[Standing] = ()) -> list[Member]:
    """Return the people of the members tables and any others who are `listed`, sorted by name."""
    by_identity: dict[object, Member] = {}
    for number, table in enumerate(tables_in(editor, editor.folder.tables("members"))):
        for member in table:
            # In one table two rows are two people; in a further one, the same name is the same member.
            identity = member.identity
            by_identity.setdefault(
                member.place if identity in by_identity and not number else identity, member
            )
    members = [each for each in by_identity.values() if each.name]
    hidden = _names_in_hidden_file(editor)
    others = list(
        dict.fromkeys(
            Member(each.name, each.id or "", each.fide_id or "", hidden=each.name in hidden)
            for each in listed
        )
    )
    known = zip(others, members_matching([each.name for each in others], members), strict=True)
    members += [each for each, alike in known if all(ids_differ(each, member) for member in alike)]
    counted = zip(members, members_matching([each.name for each in members], members), strict=True)
    marked = (each._replace(has_namesake=len(alike) > 1) for each, alike in counted)
    return sorted(marked, key=lambda each: squash(each.name))


def ids_differ(one: Member, other: Member) -> bool:
    """True if the two members' club or FIDE IDs show that they are different people."""
    return not can_be_one([DistinguishingMarks(each.fide_id, each.id, frozenset()) for each in (one, other)])


def members_matching(names: Sequence[str], members: Sequence[Member]) -> list[set[Member]]:
    """Return, for each name, the members whose name or alias an update could match it to."""
    owners = [member for member in members for _ in member.names]
    spellings = Spellings([*names, *(name for member in members for name in member.names)])
    keys = list(zip(spellings.same_names(), spellings.sorted_words, strict=False))
    by_key: dict[object, set[Member]] = defaultdict(set)
    for owner, (same, words) in zip(owners, keys[len(names) :], strict=True):
        by_key[same].add(owner)
        by_key[words].add(owner)
    return [by_key[same] | by_key[words] for same, words in keys[: len(names)]]


def close_to(member: Member, members: Sequence[Member]) -> list[Member]:
    """Return the other members whose names are so like this one's that they may be the same person."""
    others = [each for each in members if each.name != member.name and not ids_differ(each, member)]
    pairs = close_pairs([member.name, *(each.name for each in others)])
    return [others[second - 1] for first, second in sorted(pairs) if first == 0]


def marked_namesakes(editor: Editor, name: str) -> list[Member]:
    """Return the members who go by this name, and have an ID that tells them apart."""
    alike = members_matching([name], all_members(editor))[0]
    return sorted((each for each in alike if each.mark), key=lambda each: each.mark)


def tables_in(editor: Editor, sources: Iterable[Source]) -> list[list[Member]]:
    """Read these files as members tables, and return the members of each table."""
    inputs = editor.inputs()
    for source in sources:
        inputs.read_players(source, members=True)
    still_hidden = _names_in_hidden_file(editor)
    return [list(_members_in(table, still_hidden)) for table in inputs.players]


def _names_in_hidden_file(editor: Editor) -> set[str]:
    return {name for names in hidden_names.read(editor.folder, editor.words) for name in names}


def _members_in(table: pd.DataFrame, still_hidden: set[str]) -> Iterable[Member]:
    """Yield a Member for each row. A name in `still_hidden` stays hidden unless its row says no."""
    marked = set(table["name"][table["hidden"] == 1])
    for row in table.to_dict("records"):
        name, hidden = row["name"], row["hidden"]
        yield Member(
            name,
            row["id"],
            row["fide_id"],
            split_aliases(row["aliases"]),
            row["group"],
            hidden == 1 or (hidden != 0 and name in still_hidden and name not in marked),
            place=row["place"],
            rating=row["rating"] if row["rating"] > 0 else None,
            birth_year=row["birth_year"] if row["birth_year"] > 0 else None,
            joined=None if pd.isna(row["joined"]) else row["joined"].date(),
            left=None if pd.isna(row["left"]) else row["left"].date(),
            guest=row["guest"] == 1,
            **_figures_in(row),
        )


def _figures_in(row: Mapping[Hashable, Any]) -> dict[str, Any]:
    """Return those of the FIGURES that a row gives. Only a count of games can be 0."""
    return {
        name: row[column]
        for name, column in FIGURES.items()
        if row[column] > 0 or (row[column] == 0 and column is Meaning.PREVIOUS_GAMES)
    }


def errors_in_tables(editor: Editor) -> list[Finding]:
    """Return the errors that the members tables have by themselves."""
    read_members(editor.folder, editor.settings, findings := Findings(OVERRIDES))
    return [each for each in findings.gathered() if each.severity == "error"]


def keys_by_row(editor: Editor, published: Sequence[PublishedPerson]) -> dict[Place, str]:
    """Map each row of the members table to the key that its member has on the lists."""
    roster, _ = read_members(editor.folder, editor.settings, Findings(OVERRIDES))
    keys = assign_keys(roster, published)
    return dict(zip(roster.listed["place"], keys[roster.listed["person"]], strict=True))


def by_written_name(members: Iterable[Member]) -> dict[str, list[Member]]:
    """Map each name and alias, both alone and with an ID, to the members who go by it."""
    owners = defaultdict(list)
    for member in members:
        for written in {with_mark(name, mark) for name in member.names for mark in ("", member.mark)}:
            owners[written].append(member)
    return dict(owners)


def relabelling(members: Iterable[Member]) -> Callable[[str], str]:
    """Return a function that gives today's label for a name as a row has it, if it is one member's."""
    labels = {name: each[0].label for name, each in by_written_name(members).items() if len(each) == 1}
    return lambda written: labels.get(written, written)


def find(editor: Editor, typed: str, members: Sequence[Member]) -> Member:
    """Return the one member whose label, name or alias matches what was typed, wholly or in part.

    Raises UsageError, with suggestions, if none or several do.
    """
    exact = [each for each in members if each.label == typed] or by_written_name(members).get(typed, [])
    if len(exact) == 1:
        return exact[0]
    names = [(name, each) for each in members for name in each.names]
    positions, near = look_up(typed, [name for name, _ in names])
    fitting = list(dict.fromkeys(names[position][1] for position in positions))
    if len(fitting) == 1:
        return fitting[0]
    others = "; ".join([each.label for each in fitting] or near)
    raise UsageError(
        editor.words("edit.nobody.near" if others else "edit.nobody", value=typed, others=others)
    )

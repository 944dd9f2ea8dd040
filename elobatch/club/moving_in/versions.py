"""A newer version of a file that the club has, such as a form's next export: only its new games are added."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import zip_longest
from pathlib import PurePosixPath
from typing import NamedTuple

import numpy as np

from elobatch.club.edit import member_import, results
from elobatch.club.edit.editor import Editor
from elobatch.club.edit.file_names import safe_name, shown_name
from elobatch.club.inputs.files import result_files
from elobatch.model.events.tournament import decided, seated
from elobatch.model.inputs.corrections import CellAddress
from elobatch.model.inputs.grid import Grid
from elobatch.model.inputs.recipe import Layout
from elobatch.model.inputs.source import Source
from elobatch.model.problems.messages import UsageError
from elobatch.model.text import shorten, squash
from elobatch.read.files import Inputs

_FEWEST_CELLS_OF_A_GAME = 3
_MOST_ROWS_NAMED = 10

Row = tuple[str, ...]


class Game(NamedTuple):
    """A game as any version of a file has it: its day or "", and its sides with the first one's score."""

    day: str
    first: tuple[str, ...]
    second: tuple[str, ...]
    score: float


class Difference(NamedTuple):
    """A row of a new version, with the cells that the club's copy lacks, and those that it has instead."""

    row: int
    theirs: str
    ours: str

    @classmethod
    def of(cls, position: int, new: Row, old: Row) -> "Difference":
        differing = [pair for pair in zip_longest(new, old, fillvalue="") if pair[0] != pair[1]]
        theirs, ours = (shorten(" | ".join(filter(None, side))) for side in zip(*differing, strict=True))
        return cls(position + 1, theirs or "–", ours or "–")


class Renewal(NamedTuple):
    """What came of a newer version of a file."""

    file: str
    added: int
    changed: int = 0
    """How many of the old version's games are now gone or different."""
    left_out: Sequence[Difference] = ()
    """Where the new version's rows differ from the club's copy, which was kept."""
    refused: bool = False
    """Whether it was not used, for having fewer games than the club's copy."""
    members: Sequence[str] = ()

    def in_words(self, editor: Editor) -> str:
        """Return the sentences that tell of it."""
        words, file = editor.words, shown_name(self.file)
        if self.refused:
            return words("moving-in.fewer", file=file, replace=words("moving-in.replace"))
        said = [
            words("moving-in.new-games", file=file, count=self.added)
            if self.added
            else words("moving-in.no-new-games", file=file)
        ]
        counts = {"changed": self.changed, "left-out": len(self.left_out)}
        said += [
            words(f"moving-in.{key}", count=count, replace=words("moving-in.replace"))
            for key, count in counts.items()
            if count
        ]
        said += [words("moving-in.differs", **each._asdict()) for each in self.left_out[:_MOST_ROWS_NAMED]]
        said += [words("moving-in.new-members", names="; ".join(self.members))] if self.members else []
        return " ".join(said)


def renew(editor: Editor, uploads: Sequence[Source], *, wholly: bool) -> dict[Source, Renewal]:
    """Take in those of the uploads that are versions of the club's files, and return what came of each.

    The club's copy keeps its name, so that its recipe still fits. With `wholly`, the upload replaces it
    whatever they differ in.
    """
    inputs, rows_by_file = editor.inputs(), defaultdict[str, set[Row]](set)
    for source in result_files(editor.folder, inputs):
        if not source.name.startswith("results/entered/"):
            rows_by_file[source.name] |= _rows_in(inputs, source)
    renewals = {}
    for upload in uploads:
        own_name, rows = (
            f"results/{'/'.join(map(safe_name, upload.name.split('/')))}",
            _rows_in(inputs, upload),
        )
        shared = {name: len(rows & theirs) for name, theirs in rows_by_file.items()}
        name = own_name if own_name in shared else max(shared, key=shared.__getitem__, default="")
        if rows and (name == own_name or shared.get(name, 0) > 1):
            old = editor.folder.source(editor.folder.root / name)
            if renewal := _renew(editor, old, upload, wholly=wholly):
                renewals[upload] = renewal
    return renewals


def _rows_in(inputs: Inputs, source: Source) -> set[Row]:
    """Return the texts of a file's rows that may be headings or games. A file that is no table has none."""
    with inputs.guarding(source):
        rows = (row for grid in inputs.open_grids(source) for row in _rows_of(grid))
        return {row for row in rows if len(row) >= _FEWEST_CELLS_OF_A_GAME}
    return set()


def _rows_of(grid: Grid) -> list[Row]:
    return [tuple(filter(None, grid.row(row))) for row in range(grid.height)]


def _renew(editor: Editor, old: Source, upload: Source, *, wholly: bool) -> Renewal | None:
    """Bring the club's copy up to date, or return None if the upload proves to be another file."""
    new = replace(upload, name=old.name)
    before, after = results.read_alone(editor, old), results.read_alone(editor, new)
    had, has = _games_in(before), _games_in(after)
    # A file that was given a month has that before its name.
    has_its_name = old.name.endswith(tuple(f"{gap}{PurePosixPath(upload.name).name}" for gap in "/ "))
    headings = [
        each.grids[0].row(0) for each in (before, after) if len(each.grids) == 1 and each.grids[0].height
    ]
    are_one_table = len(headings) == 2 and headings[0] == headings[1]
    # Without a date, the same players and result may well be another game.
    shared = Counter({game: count for game, count in (had & has).items() if game.day or has_its_name})
    follows = are_one_table and has_its_name and _all_before(had, has)
    begins_with_its_end = are_one_table and shared and _all_before(had - has, has)
    if not (follows or begins_with_its_end or 2 * shared.total() > min(had.total(), has.total())):
        return None
    if not wholly and are_one_table and (kept := _with_new_rows(editor, old, before, after)):
        draft, left_out = kept
        if draft is not old:
            editor.save(draft)
        elif left_out and old.name == f"results/{upload.name}":
            return None  # It only differs, so it is refused like any other file of that name.
        return Renewal(
            old.name, (_games_in(results.read_alone(editor, draft)) - had).total(), left_out=left_out
        )
    if not wholly and has.total() < had.total():
        return Renewal(old.name, 0, refused=True)
    known = {row["name"] for row in member_import.rows_of(editor, [old])[0]} if before.players else set()
    if new.checksum() != old.checksum():
        editor.save(new)
    changed = (had - has).total()
    added = max(has.total() - had.total(), 0)
    return Renewal(old.name, added, changed, members=_take_new_members(editor, new, after, known))


def _games_in(inputs: Inputs) -> Counter[Game]:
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


def _all_before(earlier: Iterable[Game], later: Iterable[Game]) -> bool:
    """True if all are dated, and none of the earlier games is after the first of the later ones."""
    old_days, first = [each.day for each in earlier], min((each.day for each in later), default="")
    return bool(first) and all("" < day <= first for day in old_days)


def _has_moved_on(had: Counter[Game], has: Counter[Game]) -> bool:
    """True if an export no longer reaches back to the oldest games, rather than having them uncorrected."""
    first_shared = min((each.day for each in had & has), default="")
    return (
        bool(had - has) and _all_before(had - has, has) and all(each.day > first_shared for each in has - had)
    )


def _with_new_rows(
    editor: Editor, old: Source, before: Inputs, after: Inputs
) -> tuple[Source, list[Difference]] | None:
    """Return a one-table file with the rows that its new version adds, and the others that differ.

    So the club keeps its own corrections, and the rows that an export no longer reaches back to. Returns None
    if the new version has all of the old, or if the file cannot be saved.
    """
    (ours,), (theirs,) = before.grids, after.grids
    had, has = _games_in(before), _games_in(after)
    added, left_out = _new_rows(_rows_of(ours), _rows_of(theirs), has_moved_on=_has_moved_on(had, has))
    if not left_out and not had - has:
        return None
    cells = {
        CellAddress(ours.sheet, ours.height + at, column): theirs.values[code]
        for at, row in enumerate(added)
        for column, code in enumerate(theirs.codes[row].tolist())
        if code
    }
    try:
        return editor.draft(old, cells) if cells else old, left_out
    except UsageError:
        return None


def _new_rows(old: list[Row], new: list[Row], *, has_moved_on: bool) -> tuple[list[int], list[Difference]]:
    """Return the positions of the rows that are new, and the others that stand in the place of an old one.

    That is a row which the club has emptied, or one with mostly the same cells. But where the export no
    longer has the oldest games, a like row with another first cell is a later game.
    """
    unmatched, added, differing = Counter(new) - Counter(old), [], []
    for kind, top, bottom, first, last in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        for at, was in zip_longest(range(first, last), old[top:bottom]) if kind != "equal" else ():
            if at is None or not new[at] or not unmatched[row := new[at]]:
                continue
            unmatched[row] -= 1
            is_like = was and 2 * len({*was} & {*row}) >= len(row) and (was[0] == row[0] or not has_moved_on)
            if was == () or is_like:
                differing.append(Difference.of(at, row, was or ()))
            else:
                added.append(at)
    return added, differing


def _take_new_members(editor: Editor, source: Source, inputs: Inputs, known: set[str]) -> list[str]:
    """Add to the members table those who are new on the sheet that the recipe calls the members'."""
    sheets = {each.place.sheet for each in inputs.context.table_reports if each.said.layout is Layout.PLAYERS}
    if not sheets:
        return []
    return member_import.take_in(
        editor,
        source,
        overwrite=False,
        wanted=lambda row: row["place"].sheet in sheets and row["name"] not in known,
    ).added

"""Recognising a newer version of a file that the club has, such as a form's next export, and taking it in."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from typing import NamedTuple

from elobatch.club.edit import member_import, results
from elobatch.club.edit.editor import Editor
from elobatch.club.edit.file_names import safe_name, shown_name
from elobatch.club.inputs.files import result_files
from elobatch.club.moving_in.compared_games import Game, all_before, games_in
from elobatch.club.moving_in.new_rows import Difference, Row, rows_of, with_new_rows
from elobatch.club.moving_in.renamed_sheets import follow_renamed_sheets
from elobatch.club.moving_in.starting import Past
from elobatch.model.inputs.grid import Grid
from elobatch.model.inputs.recipe import Layout
from elobatch.model.inputs.source import Source
from elobatch.read.files import Inputs

_FEWEST_CELLS_OF_A_GAME = 3
_MOST_ROWS_NAMED = 10


class Renewal(NamedTuple):
    """What came of a newer version of a file."""

    file: str
    added: int
    changed: int = 0
    """How many of the old version's games are now gone or different."""
    left_out: Sequence[Difference] = ()
    """Where the new version's rows differ from the club's copy, which was kept."""
    lacking: Sequence[str] = ()
    """The rows of the club's copy that the new version lacks, and that were kept."""
    late_days: Sequence[str] = ()
    """The days of new games that come before the last that the club's copy had."""
    refused: bool = False
    """Whether it was not used, for having fewer games than the club's copy."""
    members: Sequence[str] = ()
    unlisted: Sequence[str] = ()
    """Who has gone from the members' sheet, and so may be one of the new `members` under another name."""
    is_unsettled: bool = False
    """Whether an error or a question keeps its games from being counted."""

    def in_words(self, editor: Editor) -> str:
        """Return the sentences that tell of it."""
        words, file = editor.words, shown_name(self.file)
        if self.refused:
            return words("moving-in.fewer", file=file, replace=words("moving-in.replace"))
        opening = "unsettled" if self.is_unsettled else "new-games" if self.added else "no-new-games"
        said = [words(f"moving-in.{opening}", file=file, count=self.added)]
        said += self._of_late_games(editor)
        counts = {"changed": self.changed, "left-out": len(self.left_out) + len(self.lacking)}
        said += [
            words(f"moving-in.{key}", count=count, replace=words("moving-in.replace"))
            for key, count in counts.items()
            if count
        ]
        said += [words("moving-in.differs", **each._asdict()) for each in self.left_out[:_MOST_ROWS_NAMED]]
        said += [words("moving-in.lacks", ours=each) for each in self.lacking[:_MOST_ROWS_NAMED]]
        said += [words("moving-in.new-members", names="; ".join(self.members))] if self.members else []
        if self.members and self.unlisted:
            said.append(words("moving-in.unlisted", names="; ".join(self.unlisted)))
        return " ".join(said)

    def _of_late_games(self, editor: Editor) -> list[str]:
        """Return the sentences that give the days of late games, and of those too late to be rated."""
        start = "" if editor.settings.start is None else str(editor.settings.start)
        kinds = {
            "late": [day for day in self.late_days if day >= start],
            "too-late": [day for day in self.late_days if day < start],
        }
        return [
            editor.words(f"moving-in.{key}", days=", ".join(days[:_MOST_ROWS_NAMED]))
            for key, days in kinds.items()
            if days
        ]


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
        return _long_rows(inputs.open_grids(source))
    return set()


def _long_rows(grids: Iterable[Grid]) -> set[Row]:
    return {row for grid in grids for row in rows_of(grid) if len(row) >= _FEWEST_CELLS_OF_A_GAME}


def _renew(editor: Editor, old: Source, upload: Source, *, wholly: bool) -> Renewal | None:
    """Bring the club's copy up to date, or return None if the upload proves to be another file."""
    new = replace(upload, name=old.name)
    before, after = results.read_alone(editor, old), results.read_alone(editor, new)
    # A file that was given a month has that before its name.
    has_its_name = old.name.endswith(tuple(f"{gap}{PurePosixPath(upload.name).name}" for gap in "/ "))
    if not _is_a_version(before, after, has_its_name=has_its_name):
        return None
    had, has = games_in(before), games_in(after)
    if not wholly and _are_one_table(before, after) and (merged := with_new_rows(editor, old, before, after)):
        if merged.draft is not old:
            editor.save(merged.draft)
        elif merged.differing and old.name == f"results/{upload.name}":
            return None  # It only differs, so it is refused like any other file of that name.
        renewal = _change_in(old.name, had, results.read_alone(editor, merged.draft))
        return renewal._replace(left_out=merged.differing, lacking=merged.lacking)
    has_more_rows = len(_long_rows(after.grids)) >= len(_long_rows(before.grids))
    if not wholly and has.total() < had.total() and not (_is_unsettled(after) and has_more_rows):
        return Renewal(old.name, 0, refused=True)
    known = _people_listed(editor, old) if before.players else set()
    if new.checksum() != old.checksum():
        editor.save(new)
        follow_renamed_sheets(editor, before.grids, after.grids)
        after = results.read_alone(editor, new)
    members = _take_new_members(editor, new, after, known)
    unlisted = sorted(known - _people_listed(editor, new)) if members else []
    return _change_in(old.name, had, after)._replace(members=members, unlisted=unlisted)


def _people_listed(editor: Editor, source: Source) -> set[str]:
    return {row["name"] for row in member_import.rows_of(editor, [source])[0]}


def _change_in(file: str, had: Counter[Game], now: Inputs) -> Renewal:
    """Return how a file's games, as it is now read, differ from those that it had."""
    if _is_unsettled(now):
        return Renewal(file, 0, is_unsettled=True)
    has, last_day = games_in(now), max((each.day for each in had), default="")
    more_by_day = Counter(each.day for each in has.elements()) - Counter(each.day for each in had.elements())
    late_days = sorted(day for day in more_by_day if "" < day < last_day)
    # A game that has only been given a day, as by its sheet's new name, is unchanged.
    changed = (had - has) - Counter(each._replace(day="") for each in (has - had).elements())
    return Renewal(file, max(has.total() - had.total(), 0), changed.total(), late_days=late_days)


def _is_a_version(before: Inputs, after: Inputs, *, has_its_name: bool) -> bool:
    """True if one file goes on from another, by their games, or by their rows where the games are unread."""
    had, has, are_one_table = games_in(before), games_in(after), _are_one_table(before, after)
    # Without a date, the same players and result may well be another game.
    shared = Counter({game: count for game, count in (had & has).items() if game.day or has_its_name})
    follows = are_one_table and has_its_name and all_before(had, has)
    begins_with_its_end = are_one_table and shared and all_before(had - has, has)
    if follows or begins_with_its_end or 2 * shared.total() > min(had.total(), has.total()):
        return True
    if _has_most_sheets_of(before, after):
        return True
    if not (_is_unsettled(before) or _is_unsettled(after)):
        return False
    old_rows, new_rows = _long_rows(before.grids), _long_rows(after.grids)
    are_telling = has_its_name or old_rows <= new_rows or (bool(had) and all(each.day for each in had))
    # Any two files of a kind share their heading.
    return are_telling and 2 * len(old_rows & new_rows) > len(old_rows) + 1


def _has_most_sheets_of(before: Inputs, after: Inputs) -> bool:
    """True if most of a workbook's sheets of games stand unchanged in another, and more than one does."""
    with_games = {event.origin.sheet for each in before.tournaments for event in each.events}
    theirs = {each.sheet: rows_of(each) for each in after.grids}
    kept = sum(each.sheet in with_games and theirs.get(each.sheet) == rows_of(each) for each in before.grids)
    return kept > max(len(with_games) / 2, 1)


def _are_one_table(before: Inputs, after: Inputs) -> bool:
    """True if both files have one sheet, with the same first row."""
    headings = [
        each.grids[0].row(0) for each in (before, after) if len(each.grids) == 1 and each.grids[0].height
    ]
    return len(headings) == 2 and headings[0] == headings[1]


def _is_unsettled(inputs: Inputs) -> bool:
    return inputs.context.findings.error_count > 0


def _take_new_members(editor: Editor, source: Source, inputs: Inputs, known: set[str]) -> list[str]:
    """Add to the members table those who are new on the sheet that the recipe calls the members'."""
    sheets = {each.place.sheet for each in inputs.context.table_reports if each.said.layout is Layout.PLAYERS}
    if not sheets:
        return []
    old_rows = member_import.own_rows(editor).keys()
    added = member_import.take_in(
        editor,
        source,
        overwrite=False,
        wanted=lambda row: row["place"].sheet in sheets and row["name"] not in known,
    ).added
    if added:
        Past(editor).start_on_own_ratings(member_import.own_rows(editor).keys() - old_rows)
    return added

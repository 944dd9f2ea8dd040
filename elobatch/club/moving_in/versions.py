"""Recognising a newer version of a file that the club has, such as a form's next export, and taking it in."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from elobatch.club.edit import member_import, members, results
from elobatch.club.edit.editor import Editor
from elobatch.club.edit.file_names import may_come_again, safe_name
from elobatch.club.edit.member_import import Facts
from elobatch.club.inputs.files import result_files
from elobatch.club.inputs.members_sheet import sheets_of_members
from elobatch.club.moving_in.compared_games import all_before, games_in, has_moved_on, is_unsettled
from elobatch.club.moving_in.compared_rows import Row, rows_of
from elobatch.club.moving_in.differing_members import differing_members
from elobatch.club.moving_in.new_rows import with_new_rows
from elobatch.club.moving_in.own_ratings import OwnRatings, RatingColumn
from elobatch.club.moving_in.renamed_sheets import follow_renamed_sheets
from elobatch.club.moving_in.renewal import Renewal, change_in
from elobatch.club.moving_in.starting import Past
from elobatch.model.inputs.grid import Grid
from elobatch.model.inputs.source import Source
from elobatch.model.inputs.table_report import Unread
from elobatch.read import thresholds
from elobatch.read.files import Inputs


def renew(editor: Editor, uploads: Sequence[Source], *, wholly: bool) -> dict[Source, Renewal]:
    """Take in those of the uploads that are versions of the club's files, and return what came of each.

    The club's copy keeps its name, so that its recipe still fits. With `wholly`, the upload replaces it
    whatever they differ in.
    """
    inputs, rows_by_file = editor.inputs(), defaultdict[str, set[Row]](set)
    for source in result_files(editor.folder, inputs):
        if may_come_again(source.name):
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
    return {row for grid in grids for row in rows_of(grid) if len(row) >= thresholds.CELLS_OF_A_GAME}


def _renew(editor: Editor, old: Source, upload: Source, *, wholly: bool) -> Renewal | None:
    """Bring the club's copy up to date, or return None if the upload is to be taken as another file."""
    new = replace(upload, name=old.name)
    before, after = results.read_alone(editor, old), results.read_alone(editor, new)
    # The club may have put a month before its copy's name.
    has_its_name = old.name.endswith(tuple(f"{gap}{PurePosixPath(upload.name).name}" for gap in "/ "))
    signs = _goes_on_with_games, _goes_on_with_unread_rows
    if not (any(each(before, after, has_its_name) for each in signs) or _has_most_sheets_of(before, after)):
        return None
    if not wholly and _are_one_table(before, after) and (merged := with_new_rows(editor, old, before, after)):
        if merged.draft is not old:
            editor.save(merged.draft)
        elif merged.differing and old.name == f"results/{upload.name}":
            return None  # It only differs, so it is refused like any other file of that name.
        renewal = change_in(editor, old.name, before, results.read_alone(editor, merged.draft))
        return renewal._replace(left_out=merged.differing, lacking=merged.lacking)
    if not wholly and _lacks_games(before, after):
        return Renewal(old.name, 0, refused=True) if games_in(before) & games_in(after) else None
    return _replace_copy(editor, old, new, before, after, wholly=wholly)


def _replace_copy(
    editor: Editor, old: Source, new: Source, before: Inputs, after: Inputs, *, wholly: bool
) -> Renewal:
    """Put a new version in place of the club's copy, and take in its new members.

    With `wholly`, also take its details of the others. Otherwise those that have changed are only named.
    """
    old_rows = _rows_of_members(editor, old, before)
    own_ratings = Past(editor).own if old_rows else None
    if new.checksum() != old.checksum():
        editor.save(new)
        follow_renamed_sheets(editor, before.grids, after.grids)
        after = results.read_alone(editor, new)
    renewal = change_in(editor, old.name, before, after)._replace(
        unread_sheets=_new_unread_sheets(before, after)
    )
    if own_ratings is None:
        return renewal
    new_rows, known = _rows_of_members(editor, new, after), {row["name"] for row in old_rows}
    # A club with a `start` has gone on from its last ratings.
    at_the_start = editor.settings.start is None and _have_starting_ratings(old_rows, own_ratings)
    changed = differing_members(editor, new_rows, has_starting_ratings=at_the_start)
    if wholly:
        members.write_rows(editor, {each.place: each.cells for each in changed}, [])
        renewal = renewal._replace(updated=[each.label for each in changed])
    else:  # What differed already was named then, or is the club's own doing.
        known_already = differing_members(editor, old_rows, has_starting_ratings=at_the_start)
        renewal = renewal._replace(
            differing=[each.label for each in changed if each.is_news_after(known_already)]
        )
    return renewal._replace(
        members=_take_new_members(editor, new, new_rows, known, own_ratings.last),
        unlisted=sorted(known - {row["name"] for row in new_rows}),
    )


def _have_starting_ratings(rows: list[Facts], own: OwnRatings) -> bool:
    """True if the rows' ratings are the workbook's first ones, and are not its last ones as well."""
    ratings = {(row["name"], round(row["rating"])) for row in rows if row["rating"] > 0}
    first, last = (
        {(name, round(rating)) for name, rating in each.ratings} if each else set()
        for each in (own.first, own.last)
    )
    is_surely_first = bool(last) or bool(own.first and own.first.is_headed("first"))
    return is_surely_first and ratings <= first and not ratings <= last


def _new_unread_sheets(before: Inputs, after: Inputs) -> list[str]:
    """Return the names of a version's new sheets that were taken for summaries, or for nothing."""
    reports, old_names = after.context.table_reports, {each.sheet for each in before.grids}
    unread = {each.place.sheet for each in reports if each.layout in (Unread.SUMMARY, Unread.OTHER)}
    return sorted(filter(None, unread - old_names - {each.place.sheet for each in reports if each.rows}))


def _lacks_games(before: Inputs, after: Inputs) -> bool:
    """True if a version has fewer games than another, or not its oldest. Unread ones go by their rows."""
    if is_unsettled(after) and len(_long_rows(after.grids)) >= len(_long_rows(before.grids)):
        return False
    had, has = games_in(before), games_in(after)
    return has.total() < had.total() or has_moved_on(had, has)


def _goes_on_with_games(before: Inputs, after: Inputs, has_its_name: bool) -> bool:
    """True if a file has most of another's games, or is the same table and takes up where that ends."""
    had, has, are_one_table = games_in(before), games_in(after), _are_one_table(before, after)
    # Without a date, the same players and result may well be another game.
    shared = Counter({game: count for game, count in (had & has).items() if game.day or has_its_name})
    follows = are_one_table and has_its_name and all_before(had, has)
    begins_with_its_end = are_one_table and bool(shared) and all_before(had - has, has)
    return follows or begins_with_its_end or 2 * shared.total() > min(had.total(), has.total())


def _goes_on_with_unread_rows(before: Inputs, after: Inputs, has_its_name: bool) -> bool:
    """True if a file has most of another's rows, where an error keeps their games from being compared."""
    if not (is_unsettled(before) or is_unsettled(after)):
        return False
    old_rows, new_rows, had = _long_rows(before.grids), _long_rows(after.grids), games_in(before)
    are_telling = has_its_name or old_rows <= new_rows or (bool(had) and all(each.day for each in had))
    # Any two files of a kind share their heading.
    return are_telling and 2 * len(old_rows & new_rows) > len(old_rows) + 1


def _has_most_sheets_of(before: Inputs, after: Inputs) -> bool:
    """True if most of a workbook's sheets of games stand unchanged in another that has several.

    One is enough if each of the others still has most of its rows.
    """
    with_games = {event.origin.sheet for each in before.tournaments for event in each.events}
    ours, theirs = (
        {each.sheet: set(filter(None, rows_of(each))) for each in one.grids} for one in (before, after)
    )
    kept = sum(theirs.get(sheet) == ours.get(sheet) for sheet in with_games & theirs.keys())
    are_alike = all(
        2 * len(ours[sheet] & theirs.get(sheet, set())) > len(ours[sheet])
        for sheet in with_games & ours.keys()
    )
    return kept > max(len(with_games) / 2, 1) or (kept > 0 and len(theirs) > 1 and are_alike)


def _are_one_table(before: Inputs, after: Inputs) -> bool:
    """True if both files have one sheet, with the same first row."""
    headings = [
        each.grids[0].row(0) for each in (before, after) if len(each.grids) == 1 and each.grids[0].height
    ]
    return len(headings) == 2 and headings[0] == headings[1]


def _rows_of_members(editor: Editor, source: Source, inputs: Inputs) -> list[Facts]:
    """Return the rows of a file's members' sheets. The `inputs` are of reading that file alone."""
    sheets = {sheet for _, sheet in sheets_of_members(inputs)}
    rows = member_import.rows_of(editor, [source])[0] if sheets and inputs.players else []
    return [row for row in rows if row["place"].sheet in sheets]


def _take_new_members(
    editor: Editor, source: Source, rows: list[Facts], known: set[str], last_ratings: RatingColumn | None
) -> list[str]:
    """Add those of the members' sheet's `rows` who are new. Return their names and starting ratings."""
    places = {row["place"] for row in rows if row["name"] not in known}
    if not places:
        return []
    old_rows = member_import.own_rows(editor).keys()
    imported = member_import.take_in(
        editor, source, overwrite=False, wanted=lambda row: row["place"] in places
    )
    if not imported.added:
        return []
    Past(editor).start_on_own_ratings(member_import.own_rows(editor).keys() - old_rows, last_ratings)
    new = (row for place, row in member_import.own_rows(editor).items() if place not in old_rows)
    return [f"{row['name']} ({row['rating']:.0f})" if row["rating"] > 0 else row["name"] for row in new]

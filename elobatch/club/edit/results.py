"""The files in results/: adding, dating, setting aside and putting back. None is ever deleted."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from elobatch.club.edit import rounds
from elobatch.club.edit.editor import Editor
from elobatch.club.edit.file_names import safe_name
from elobatch.club.inputs.files import result_files
from elobatch.club.inputs.months import months_in_names
from elobatch.club.store.set_aside import files_set_aside, set_aside_path
from elobatch.model.events.tournament import count_games
from elobatch.model.inputs.source import Source
from elobatch.model.problems.findings import Refusal
from elobatch.model.problems.messages import UsageError
from elobatch.read import containers
from elobatch.read.files import Inputs, is_passed_over


class FileNameTaken(UsageError):
    """The club has a different file of an upload's name."""


def files_of(editor: Editor) -> dict[str, Path]:
    """Return the paths of the club's result files, keyed by the names that problems give them."""
    return {each.name: each.path for each in result_files(editor.folder, editor.inputs()) if each.path}


def read_alone(editor: Editor, source: Source) -> Inputs:
    """Return what reading one file as results gives."""
    inputs = editor.inputs()
    inputs.read_events([source])
    return inputs


def add(editor: Editor, uploads: Sequence[Source], *, replace: bool) -> list[Source]:
    """Copy uploaded files into results/, and return those that were new or different.

    None is copied if one cannot be opened, or would overwrite a different file without `replace`. A replaced
    file is kept in set-aside/.
    """
    if any(PurePosixPath(each.name).name == editor.folder.settings.name for each in uploads):
        raise UsageError(editor.words("edit.a-whole-club"))
    inputs, new = editor.inputs(), {}
    for upload in uploads:
        with inputs.guarding(upload):
            containers.open_source(upload, editor.settings.encodings)
            path = _path_in_results(editor, upload.name)
            if not path.exists() or not _is_copy(upload, path):
                new[path] = upload
    editor.stop_at_errors(inputs)
    taken = [path for path in new if path.exists()]
    if taken and not replace:
        raise FileNameTaken(editor.words("edit.file-exists", file="; ".join(path.name for path in taken)))
    for path in taken:
        set_aside(editor, path)
    for path, upload in new.items():
        with upload.open() as content:
            editor.write(path, content.read())
    return list(new.values())


def set_aside(editor: Editor, path: Path) -> None:
    """Move a file into set-aside/, where no update reads it."""
    editor.move(path, set_aside_path(editor.folder, path))


def put_back(editor: Editor, path: Path) -> None:
    """Move a file from set-aside/ to where it was. Another file that has taken its place is set aside."""
    home = files_set_aside(editor.folder)[path]
    if home.exists():
        set_aside(editor, home)
    editor.move(path, home)


def undated_by_sheet(inputs: Inputs) -> Counter[str]:
    """Return how many games each sheet has in events with no date, by its name in the table of rounds."""
    counts = Counter[str]()
    for tournament in inputs.tournaments:
        for number, games in tournament.games.groupby("event"):
            if not (event := tournament.events[int(str(number))]).start:
                counts[rounds.name_of_sheet(event.origin.file, event.origin.sheet)] += count_games(games)
    return +counts


def put_in_month(editor: Editor, source: Source, month: str) -> None:
    """Give a month to those of a file's sheets that have no date yet. A later sheet will need its own."""
    inputs = read_alone(editor, source)
    named = (each.events[number].origin for each in inputs.tournaments for number in months_in_names(each))
    has_a_month = {rounds.name_of_sheet(each.file, each.sheet) for each in named}
    for sheet in undated_by_sheet(inputs):
        if sheet not in has_a_month and not rounds.date_of_sheet(editor, sheet):
            rounds.set_date(editor, sheet, None, month)


def _path_in_results(editor: Editor, name: str) -> Path:
    """Return a safe path under results/ for an upload. Raise Refusal for a name that updates skip."""
    parts = list(map(safe_name, PurePosixPath(name.strip("/")).parts))
    if not parts or any(map(is_passed_over, parts)):
        raise Refusal("unsupported-file.binary")
    return editor.folder.results.joinpath(*parts)


def _is_copy(upload: Source, path: Path) -> bool:
    """True if the upload has the same bytes as the file at `path`."""
    with upload.open() as content:
        return upload.size() == path.stat().st_size and content.read() == path.read_bytes()

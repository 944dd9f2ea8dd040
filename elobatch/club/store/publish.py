"""Bringing lists/ and the ledger up to date together, so that a crash at any moment loses nothing.

Files are made aside, named in a manifest, and moved into lists/. Saving the ledger, with their checksums,
then commits the run. A file that differs from its checksum is made again from the ledger. One that only a
killed run's manifest knows of is removed.
"""

import hashlib
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from elobatch.club.settings.table import Settings
from elobatch.club.store.folder import Folder
from elobatch.club.store.ledger import Ledger
from elobatch.club.store.set_aside import set_aside_path
from elobatch.engine.checks.overlaps import is_named_as_a_copy
from elobatch.model.days import parse_month
from elobatch.model.problems.findings import Phrase, Progress
from elobatch.model.problems.messages import OutputError
from elobatch.render.output import flush, rename, replacing, writing
from elobatch.render.own_files import is_own_file, is_result_workbook

LATEST = ("latest.xlsx", "latest.csv", "index.html", "calculator.html")
_MANIFEST = "manifest.txt"


def appearance_of(settings: Settings, ledger: Ledger) -> str:
    """Return a fingerprint of what the published files show besides ratings, such as names and language.

    It has a line for what every file shows, and one for what only the latest do.
    """
    memberships = ledger.memberships()
    hidden = [(each.key, each.hidden) for each in memberships if each.hidden]
    of_all = f"{settings.lang} {settings.name}" + (f" {_digest(hidden)}" if hidden else "")
    names = [(each.key, each.name) for each in ledger.people()]
    rules = (settings.k, settings.update, settings.home_advantage, settings.margin, settings.changes)
    return f"{of_all}\n{_digest(names, memberships, ledger.earlier(), settings.season_starts, rules)}"


def _digest(*facts: object) -> str:
    return hashlib.sha256(ascii(facts).encode()).hexdigest()


def unsettled_files(folder: Folder) -> set[str]:
    """Return the names of the files that an interrupted run may have put in lists/."""
    names: list[str] = []
    for staging in folder.stagings():
        with suppress(OSError):
            names += (staging / _MANIFEST).read_text("utf-8", "replace").split()
    return set(filter(_is_published_name, names))


def _leftovers(folder: Folder, ledger: Ledger) -> set[str]:
    """Return the names of files from interrupted runs or withdrawn months that lists/ should not have."""
    doubtful = unsettled_files(folder) | list_file_names(sorted(ledger.withdrawn()))
    return doubtful - list_file_names(list(ledger.lists))


def monthly_files(folder: Folder, ledger: Ledger) -> set[str]:
    """Return the names of the monthly workbooks in lists/ that a finished run published and none withdrew."""
    names = {path.name for path in folder.lists.glob("*.xlsx") if _is_published_name(path.name)}
    return names - set(LATEST) - _leftovers(folder, ledger)


def stale_files(folder: Folder, ledger: Ledger, settings: Settings) -> set[str]:
    """Return the names of the files in lists/ that are missing, altered or out of date by the ledger."""
    wanted, checksums = list_file_names(list(ledger.lists)), ledger.checksums()
    (of_all, _, of_latest), (all_now, _, latest_now) = (
        each.partition("\n") for each in (ledger.appearance(), appearance_of(settings, ledger))
    )
    if of_all != all_now:
        return wanted
    outdated = list_file_names(list(ledger.lists)[-1:]) if of_latest != latest_now else set()
    return outdated | {name for name in wanted if checksum_of(folder.lists / name) != checksums.get(name)}


def checksum_of(path: Path) -> str:
    """Return the file's SHA-256, or "" if it cannot be read."""
    try:
        return hashlib.sha256(path.read_bytes()).hexdigest()
    except OSError:
        return ""


def list_file_names(periods: list[str]) -> set[str]:
    """Return the file names that these months have in lists/: a workbook each, plus the LATEST files."""
    return {*(f"{period}.xlsx" for period in periods), *LATEST} if periods else set()


def publish(
    folder: Folder, ledger: Ledger, settings: Settings, names: set[str], progress: Progress
) -> set[str]:
    """Write the named files into lists/ from the ledger, and save it. On OutputError both are as they were.

    Returns the files that should have gone, but could not be deleted.
    """
    words, staging = settings.words, folder.root / f"{folder.STAGING}-{secrets.token_hex(4)}"
    moved: list[str] = []
    try:
        if names:
            with writing(folder.lists, words):
                _stage_files(staging, folder, ledger, settings, names, progress)
        for name in sorted(names):
            with writing(folder.lists / name, words):
                rename(staging / "new" / name, folder.lists / name)
            moved.append(name)
        known = {name: checksum for name, checksum in ledger.checksums().items() if name not in names}
        wanted = list_file_names(list(ledger.lists))
        ledger.set_checksums({name: known.get(name) or checksum_of(folder.lists / name) for name in wanted})
        ledger.save(folder.ledger, words)
    except OutputError:
        if _roll_back(folder, staging, moved):
            shutil.rmtree(staging, ignore_errors=True)
        raise
    if names and any(each.hidden for each in ledger.memberships()):
        _set_copies_aside(folder)
    return _tidy_up(folder, ledger)


def _set_copies_aside(folder: Folder) -> None:
    """Move a sync client's copies of our files out of lists/, as they may still show a hidden member."""
    ours = [path.name for path in folder.lists.iterdir() if _is_published_name(path.name)]
    for path in sorted(folder.lists.iterdir()):
        if (
            path.name not in ours
            and any(is_named_as_a_copy(path.name, each) for each in ours)
            and (is_own_file(path) or is_result_workbook(path))
        ):
            with suppress(OSError):
                rename(path, set_aside_path(folder, path))


def _stage_files(
    staging: Path, folder: Folder, ledger: Ledger, settings: Settings, names: set[str], progress: Progress
) -> None:
    """Write the new files into the staging folder, with backups of those they replace and a manifest."""
    from elobatch.render.club.files import ListWriter  # It loads slowly, and most runs write nothing.

    writer = ListWriter(ledger, settings.presentation(max(ledger.lists)))
    new, old = staging / "new", staging / "old"
    for part in (new, old):
        part.mkdir(parents=True)
    for name in sorted(names):
        progress(Phrase("progress.writing", {"file": name}))
        writer.write(new / name)
        flush(new / name)
        if (folder.lists / name).is_file():
            shutil.copy2(folder.lists / name, old / name)
    with replacing(staging / _MANIFEST, settings.words) as draft:
        draft.write_text("\n".join(sorted(names)), encoding="utf-8")
    folder.lists.mkdir(exist_ok=True)


def remove_unknown(folder: Folder, ledger: Ledger) -> None:
    """Delete the monthly workbooks in lists/ that the ledger lacks, as after it has been replaced."""
    for name in monthly_files(folder, ledger) - list_file_names(list(ledger.lists)):
        with suppress(OSError):
            (folder.lists / name).unlink()


def _roll_back(folder: Folder, staging: Path, names: list[str]) -> bool:
    """Restore the named files in lists/ from the staging folder, deleting new ones. True if it worked."""
    try:
        for name in names:
            if (earlier := staging / "old" / name).exists():
                rename(earlier, folder.lists / name)
            else:
                (folder.lists / name).unlink()
    except OSError:
        return False
    return True


def _tidy_up(folder: Folder, ledger: Ledger) -> set[str]:
    """Delete leftover files and staging folders, and return the names in lists/ that would not go.

    What cannot be deleted blocks nothing, and is tried again next time.
    """
    leftovers = _leftovers(folder, ledger)
    for path in [*map(folder.lists.joinpath, leftovers), *folder.root.glob(".elobatch-*.tmp")]:
        with suppress(OSError):
            path.unlink(missing_ok=True)
    remaining = {name for name in leftovers if (folder.lists / name).exists()}
    for staging in () if remaining else folder.stagings():
        shutil.rmtree(staging, ignore_errors=True)
    return remaining


def _is_published_name(name: str) -> bool:
    """True if elobatch gives this name to a file in lists/: `YYYY-MM.xlsx`, or one of LATEST."""
    return name in LATEST or (name.endswith(".xlsx") and parse_month(name.removesuffix(".xlsx")) is not None)

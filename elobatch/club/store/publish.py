"""Bringing lists/ and the ledger up to date together, so that a crash at any moment loses nothing.

Files are made aside, named in a manifest, and moved into lists/. Saving the ledger then commits the run.
Whatever a manifest left behind names may be ahead of the ledger, and is made again from it.
"""

import shutil
from contextlib import suppress
from pathlib import Path

from elobatch.club.settings import Settings
from elobatch.club.store.folder import Folder
from elobatch.club.store.ledger import Ledger
from elobatch.model.days import parse_month
from elobatch.model.findings import Phrase, Progress
from elobatch.model.problems import OutputError
from elobatch.render.output import flush, replacing, writing

_LATEST = ("latest.xlsx", "latest.csv", "index.html")
_MANIFEST = "manifest.txt"


def appearance_of(settings: Settings) -> str:
    """The settings whose change rewrites every file. A renamed folder is no such change."""
    return f"{settings.lang} {settings.name}"


def unsettled(folder: Folder) -> set[str]:
    """The files that an interrupted run may have replaced."""
    manifest = folder.staging / _MANIFEST
    names = manifest.read_text("utf-8", "replace").split() if manifest.is_file() else []
    return set(filter(_is_ours, names))


def monthly_files(folder: Folder) -> set[str]:
    """The months in lists/ that some finished run published."""
    names = {path.name for path in folder.lists.glob("*.xlsx") if _is_ours(path.name)}
    return names - set(_LATEST) - unsettled(folder)


def stale_files(folder: Folder, ledger: Ledger, settings: Settings) -> set[str]:
    """What lists/ should have, by the ledger as it stands, and lacks or has in doubt."""
    wanted = files_of(list(ledger.lists))
    if ledger.appearance() != appearance_of(settings):
        return wanted
    paths = map(folder.lists.joinpath, wanted)
    present = {path.name for path in paths if path.is_file() and path.stat().st_size}
    return wanted - (present - unsettled(folder))


def files_of(periods: list[str]) -> set[str]:
    return {*(f"{period}.xlsx" for period in periods), *_LATEST} if periods else set()


def publish(folder: Folder, ledger: Ledger, settings: Settings, names: set[str], progress: Progress) -> None:
    """Write `names` from the ledger, and save it. On OutputError both are as they were."""
    words, in_doubt = settings.words, unsettled(folder)
    new, old = folder.staging / "new", folder.staging / "old"
    moved: list[str] = []
    try:
        with writing(folder.lists, words):
            for leftover in folder.root.glob(".elobatch-*.tmp"):
                leftover.unlink()
            for part in (new, old) if names else ():
                shutil.rmtree(part, ignore_errors=True)
                part.mkdir(parents=True)
            for name in sorted(names):
                progress(Phrase("progress.writing", {"file": name}))
                _render(new / name, ledger, settings)
                flush(new / name)
                if (folder.lists / name).is_file():
                    shutil.copy2(folder.lists / name, old / name)
            if names:
                with replacing(folder.staging / _MANIFEST, words) as draft:
                    draft.write_text("\n".join(sorted(names | in_doubt)), encoding="utf-8")
                folder.lists.mkdir(exist_ok=True)
        for name in sorted(names):
            with writing(folder.lists / name, words):
                (new / name).replace(folder.lists / name)
            moved.append(name)
        ledger.save(folder.ledger, words)
    except OutputError:
        if _put_back(folder, moved) and not in_doubt:
            shutil.rmtree(folder.staging, ignore_errors=True)
        raise
    with suppress(OSError):
        for never_committed in in_doubt - names:
            (folder.lists / never_committed).unlink(missing_ok=True)
        shutil.rmtree(folder.staging)


def _put_back(folder: Folder, names: list[str]) -> bool:
    try:
        for name in names:
            if (earlier := folder.staging / "old" / name).exists():
                earlier.replace(folder.lists / name)
            else:
                (folder.lists / name).unlink()
    except OSError:
        return False
    return True


def _is_ours(name: str) -> bool:
    return name in _LATEST or (name.endswith(".xlsx") and parse_month(name.removesuffix(".xlsx")) is not None)


def _render(path: Path, ledger: Ledger, settings: Settings) -> None:
    from elobatch.render.club import books, page  # slow to load, and most daily runs have nothing to write

    writers = dict(zip(_LATEST, (books.write_latest, books.write_latest_csv, page.write_page), strict=True))
    if path.name in writers:
        writers[path.name](path, ledger, settings.title, settings.words)
    else:
        books.write_month(path, path.stem, ledger, settings.title, settings.words)

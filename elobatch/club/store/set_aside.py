"""The folder set-aside/, which no update reads: files that are put away, and versions from before a save."""

import glob
import hashlib
import re
import shutil
from datetime import datetime
from pathlib import Path
from typing import get_args

from elobatch.club.store.folder import Folder, TableName

VERSIONS_KEPT = 5
_PUT_AWAY = re.compile(r"[0-9-]{10} [0-9a-f]{6} ([^.].*)")


def set_aside_path(folder: Folder, path: Path) -> Path:
    """Return the path in set-aside/ for putting a file away, under a name that no different file has.

    It has the subfolders that the file was in, so that the file can be put back.
    """
    checksum = hashlib.sha256(path.read_bytes()).hexdigest()[:6]
    subfolder = folder.set_aside / path.parent.relative_to(folder.root)
    return subfolder / f"{datetime.now():%Y-%m-%d} {checksum} {path.name}"


def files_set_aside(folder: Folder) -> dict[Path, Path]:
    """Map each file of results or table that was put away to the path that it had, the latest first."""
    homes = {
        path: folder.root / path.relative_to(folder.set_aside).with_name(named[1])
        for path in sorted(folder.set_aside.rglob("*"), key=lambda each: each.name, reverse=True)
        if (named := _PUT_AWAY.fullmatch(path.name)) and path.is_file()
    }
    return {
        path: home
        for path, home in homes.items()
        if home.is_relative_to(folder.results) or home.stem.lower() in get_args(TableName)
    }


def keep_version(folder: Folder, path: Path) -> None:
    """Copy a file that is about to change into set-aside/, and drop all but its last few copies."""
    folder.set_aside.mkdir(exist_ok=True)
    name = " ".join(path.relative_to(folder.root).parts)
    versions = sorted(folder.set_aside.glob(f"before ????-??-?? {'[0-9]' * 12} {glob.escape(name)}"))
    # Saves that fail again and again must not push out the real earlier versions.
    if versions and versions[-1].read_bytes() == path.read_bytes():
        return
    shutil.copy2(path, folder.set_aside / f"before {datetime.now():%Y-%m-%d %H%M%S%f} {name}")
    for old in versions[: 1 - VERSIONS_KEPT]:
        old.unlink()

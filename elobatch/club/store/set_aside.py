"""The folder set-aside/, which no update reads: files that are put away, and versions from before a save."""

import glob
import hashlib
import shutil
from datetime import datetime
from pathlib import Path

from elobatch.club.store.folder import Folder

VERSIONS_KEPT = 5


def set_aside_path(folder: Folder, path: Path) -> Path:
    """Return the path in set-aside/ for putting a file away, under a name that no different file has."""
    folder.set_aside.mkdir(exist_ok=True)
    checksum = hashlib.sha256(path.read_bytes()).hexdigest()[:6]
    return folder.set_aside / f"{datetime.now():%Y-%m-%d} {checksum} {path.name}"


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

"""Finding a club among the computer's folders, or founding one."""

import json
import os
import stat
from contextlib import suppress
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from elobatch.app import fields, uploads
from elobatch.app.club.opened import open_club
from elobatch.app.visit import done, language, remember, words, workspace
from elobatch.club import founding
from elobatch.club.edit.file_names import safe_name
from elobatch.club.store.folder import Folder
from elobatch.model.problems.messages import UsageError
from elobatch.model.text import squash, tidy
from elobatch.systems import System

screen = Blueprint("folders", __name__)

_RECENT_COOKIE, _MOST_RECENT_CLUBS = "elobatch-clubs", 6


class FolderEntry(NamedTuple):
    """A folder as the folder browser lists it."""

    name: str
    path: str
    is_club: bool

    @classmethod
    def of(cls, path: Path) -> "FolderEntry":
        """Return the entry for a path, which counts as a club if it has a readable settings file."""
        in_unicode = str(path).encode(errors="replace").decode()
        return cls(tidy(path.name or str(path)), in_unicode, os.access(Folder(path).settings, os.R_OK))


@screen.get("/club")
def browse() -> str:
    """Show the folder browser: a folder's subfolders with clubs first, its parents, and recent clubs."""
    folder = Path(request.args.get("folder", "").strip(' "') or workspace.folder or _documents())
    if not folder.is_dir():
        raise UsageError(words("server.no-folder", value=folder))
    folder = folder.resolve()
    with os.scandir(folder) as entries:
        inside = [Path(each) for each in entries if each.is_dir() and not _is_hidden(each)]
    return render_template(
        "club/folders.html",
        here=FolderEntry.of(folder),
        above=list(map(FolderEntry.of, reversed(folder.parents))),
        inside=sorted(map(FolderEntry.of, inside), key=lambda each: (not each.is_club, squash(each.name))),
        drives=[] if folder.parents else list(map(FolderEntry.of, _other_drives(folder))),
        recent=[each for each in map(FolderEntry.of, map(Path, _recent())) if each.is_club],
    )


@screen.post("/club/open")
def open_existing() -> Response:
    """Open the club in the posted folder, and redirect to its games."""
    folder = Path(request.form["folder"])
    if not Folder(folder).settings.is_file():
        raise UsageError(words("server.no-folder", value=folder))
    return _enter_club(folder, "games.show")


@screen.post("/club/new")
def found() -> Response:
    """Create a club in a subfolder of the posted folder, and go on to its members, or to moving in.

    A club whose files were just dropped on the screen is named after the first of them.
    """
    own_files = uploads.received() if any(request.files.getlist("files")) else ()
    name = fields.read("name") or (Path(own_files[0].name).stem if own_files else fields.required("name"))
    folder = Path(request.values["folder"]) / safe_name(name)
    if Folder(folder).settings.exists():
        raise UsageError(words("folders.exists", name=name))
    founding.create(Folder(folder), name, fields.read("system") or System.FIDE, None, language(), own_files)
    return _enter_club(folder, "moving_in.show_sheets" if own_files else "members.show")


def keep_as_recent(response: Response, folder: Path) -> Response:
    """Put the folder first in the response's cookie of recent clubs, and return the response."""
    recent = list(dict.fromkeys([str(folder.resolve()), *_recent()]))[:_MOST_RECENT_CLUBS]
    remember(response, _RECENT_COOKIE, json.dumps(recent))
    return response


def _enter_club(folder: Path, endpoint: str) -> Response:
    """Open the club in this folder, remember it as recent, and redirect to its page `endpoint`."""
    return keep_as_recent(done(then=url_for(endpoint, club=open_club(folder))), folder)


def _recent() -> list[str]:
    """Return the paths of recently opened clubs from the cookie, or none if it is malformed."""
    with suppress(ValueError, TypeError):
        return list(map(str, json.loads(request.cookies.get(_RECENT_COOKIE, "[]"))))
    return []


def _documents() -> Path:
    """Return the user's Documents folder, or else the home folder.

    OneDrive moves Documents into a folder of its own.
    """
    homes = (Path(os.environ.get("ONEDRIVE") or Path.home()), Path.home())
    return next(filter(Path.is_dir, (each / "Documents" for each in homes)), Path.home())


def _is_hidden(entry: os.DirEntry[str]) -> bool:
    """True if the entry's name starts with a dot, or Windows marks it as hidden."""
    on_windows = getattr(entry.stat(follow_symlinks=False), "st_file_attributes", 0)
    return entry.name.startswith(".") or bool(on_windows & stat.FILE_ATTRIBUTE_HIDDEN)


def _other_drives(root: Path) -> list[Path]:
    """Return the readable Windows drives other than `root`. Other systems have none."""
    drives = (Path(f"{letter}:\\") for letter in ascii_uppercase if root.drive)
    return [each for each in drives if each != root and os.access(each, os.R_OK)]

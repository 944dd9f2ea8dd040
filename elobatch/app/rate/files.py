"""Files that come to a desk or leave it, and what each newcomer is taken for."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from flask import Blueprint, abort, flash, request, url_for
from werkzeug import Response

from elobatch.app import recipe_forms, uploads
from elobatch.app.rate.carrying import with_carried
from elobatch.app.rate.corrected import is_bundle, unpacked
from elobatch.app.rate.desk import LISTS, Desk, Draft, current_desk, desks
from elobatch.app.rate.new_versions import with_corrections_kept
from elobatch.app.rate.page import take_step
from elobatch.app.rate.prizes import take_prizes
from elobatch.app.visit import done, words
from elobatch.model.inputs.source import Source
from elobatch.model.problems.actions import Action
from elobatch.model.problems.findings import Findings, Refusal
from elobatch.model.problems.messages import UsageError
from elobatch.read.arbiter.prizes import read_prizes
from elobatch.read.recipes.book import is_for
from elobatch.read.recipes.editing import recipes_in

screen = Blueprint("desk_files", __name__)

_FIDE_LIST, _PLAYERS_TABLE = "unsupported-file.fide-list", "no-games.players"
"""The problems that these give if they are read as results."""


def open_desk(sources: Sequence[Source], earlier: Desk | None = None) -> Response:
    """Open a new desk with these files, and redirect to its rating changes."""
    draft = Draft(()).with_files(unpacked(sources))
    if not draft.files:
        raise UsageError(words("failure.no-files"))
    desk = Desk(_settled(draft), earlier)
    desks()[desk.id] = desk
    _warn_of_answers_for_other_files(desk.draft, sources)
    return done(then=url_for("results.changes", desk=desk.id))


@screen.post("/drop")
def drop() -> Response:
    """Take files that were dropped on any of a desk's screens.

    Lists, recipes, new versions and files that the desk is waiting for join it. Other results are another
    event, and get a desk of their own.
    """
    desk, new = current_desk(), uploads.received()
    if any(map(is_bundle, new)):
        return open_desk(new, earlier=desk)
    draft = desk.draft
    strangers = Draft(()).with_files([each for each in new if not _kind_of(draft, each.name)])
    lists = _files_with(strangers, _PLAYERS_TABLE)
    results = {each.name for each in strangers.files} - lists - _files_with(strangers, _FIDE_LIST)
    if len(new) == 1 and _is_of_prizes(strangers) and draft.run().period:
        return take_prizes(desk, new[0])
    if results and not _unreadable(draft) and not _files_with(draft, _PLAYERS_TABLE):
        return open_desk(new, earlier=desk)
    for source in new:
        kind = _kind_of(draft, source.name) or ("players" if source.name in lists else "files")
        draft = _with_added(draft, kind, [source])
    draft = _settled(draft)
    if results:
        draft = _without(draft, _unreadable(desk.draft) - {each.name for each in new})
    _warn_of_answers_for_other_files(draft, new)
    return _take_files(desk, draft, url_for("results.changes") if results else None)


@screen.post("/files/add/<any(files, players, fide_list):kind>")
def add(kind: str) -> Response:
    """Add the uploads as results, lists of players or FIDE lists, according to `kind`."""
    desk = current_desk()
    return _take_files(desk, _settled(_with_added(desk.draft, kind, uploads.received())))


@screen.post("/files/replace")
def replace_one() -> Response:
    """Put the uploads in the place of the posted file."""
    desk, old = current_desk(), request.form["file"]
    draft = _with_added(_without(desk.draft, {old}), _kind_of(desk.draft, old) or "files", uploads.received())
    return _take_files(desk, _settled(draft), url_for("results.changes"))


@screen.post("/files/remove")
def remove() -> Response:
    """Take the posted file off the desk, unless it is the last file of results."""
    desk = current_desk()
    return take_step(desk, _without(desk.draft, {request.form["file"]}))


@screen.post("/files/join")
def join() -> Response:
    """Add this desk's files to the desk that they were dropped on, and go there."""
    desk = current_desk()
    earlier = desk.earlier or abort(404)
    draft = earlier.draft
    for kind, sources in desk.draft.by_kind.items():
        draft = _with_added(draft, kind, sources)
    draft = draft.with_recipe(recipe_forms.merged(draft.recipe_text, desk.draft.recipe_text))
    return _take_files(earlier, draft, url_for("results.changes", desk=earlier.id))


def _take_files(desk: Desk, draft: Draft, then: str | None = None) -> Response:
    """Take the step to a draft with new files, which keep the corrections of their earlier versions."""
    draft, losses = with_corrections_kept(desk.draft, draft)
    for each in losses:
        flash(each, "warning")
    return take_step(desk, draft, then)


def _warn_of_answers_for_other_files(draft: Draft, new: Sequence[Source]) -> None:
    """Say if answers have just come that hold only for a file of another name."""
    entries = recipes_in(Draft(()).with_files(new).recipe_text)
    unused = (each for each in entries if not any(is_for(each, grid) for grid in draft.run().grids))
    if names := sorted({each.file for each in unused if each.file}):
        flash(words("recipe.for-other-files", files=", ".join(names)), "warning")


def _settled(draft: Draft) -> Draft:
    """Return the draft with FIDE's lists taken out of the results, and with all that its files carry."""
    names = _files_with(draft, _FIDE_LIST)
    if names and len(names) < len(draft.files):
        lists = [each for each in draft.files if each.name in names]
        draft = _with_added(draft, "fide_list", lists)
    return with_carried(draft)


def _is_of_prizes(draft: Draft) -> bool:
    """True if a draft's files have no games, but a table of prizes."""
    with suppress(Refusal):
        if draft.files and not (run := draft.run()).events:
            read_prizes(list(run.grids), Findings())
            return True
    return False


def _files_with(draft: Draft, key: str) -> set[str]:
    """Return the names of the files that have the problem with this key."""
    findings = draft.run().findings if draft.files else ()
    return {each.place.file or "" for each in findings if each.key == key}


def _unreadable(draft: Draft) -> set[str]:
    """Return the names of the files of results with an error that another file can mend."""
    errors = (each for each in draft.run().findings if each.severity == "error")
    named = {each.place.file for each in errors if Action.OTHER_FILE in each.actions}
    return {each.name for each in draft.files if each.name in named}


def _kind_of(draft: Draft, name: str) -> str | None:
    """Return `files`, `players` or `fide_list` for the file with this name, or None if there is none."""
    return next(
        (kind for kind, sources in draft.by_kind.items() for each in sources if each.name == name), None
    )


def _with_added(draft: Draft, kind: str, new: Sequence[Source]) -> Draft:
    """Return the draft with more files of a kind. Each takes the place of any that has its name."""
    new = unpacked(new)
    draft = _without(draft, {each.name for each in new})
    if kind == "files":
        return draft.with_files(new)
    return draft.with_options(**{kind: (*draft.by_kind[kind], *new)})


def _without(draft: Draft, names: Collection[str]) -> Draft:
    """Return the draft without the files, of any kind, that have these names."""
    kept = {
        kind: tuple(each for each in sources if each.name not in names)
        for kind, sources in draft.by_kind.items()
    }
    draft = draft.with_options(**{kind: kept[kind] for kind in LISTS})
    return replace(draft, files=kept["files"], rewritten=draft.rewritten - set(names))

"""A club's settings, and its scheduled job."""

import sys
from typing import Any

from flask import Blueprint, request
from werkzeug import Response

from elobatch.app import fields
from elobatch.app.club import shown_fields
from elobatch.app.club.editing import locked_for_edit, saved
from elobatch.app.club.opened import SETTING_CONTROLS, current_club, render
from elobatch.app.visit import words
from elobatch.club import schedule
from elobatch.club.edit import settings
from elobatch.club.edit.editor import Editor
from elobatch.club.settings import table
from elobatch.club.update import last_month_in_view
from elobatch.model import days
from elobatch.model.choices import Scheduler
from elobatch.model.problems.messages import Stopped, UsageError
from elobatch.read.recipes.editing import recipes_in
from elobatch.systems import System

screen = Blueprint("settings", __name__)

_OWN_SCHEDULER = {"win32": Scheduler.WINDOWS, "darwin": Scheduler.LAUNCHD}.get(sys.platform, Scheduler.CRON)


def _settings_of(system: System) -> list[str]:
    """Return the names of the club's settings that apply under this rating system."""
    return [name for name in SETTING_CONTROLS if table.SETTINGS[name].applies_to(system.rules)]


@screen.get("/settings")
def show() -> str:
    """Show the form of the club's settings."""
    club = current_club()
    recipes = recipes_in(club.recipe_text())
    return render("settings.html", club, settings=_settings_of(club.settings.system), recipes=recipes)


@screen.post("/settings")
def change() -> Response:
    """Save the settings that the form has changed, clearing those that a new system does not use."""
    club = current_club()
    with locked_for_edit(club):
        now = current_club()  # They may have changed during the wait for the lock.
        touched = shown_fields.touched(shown_fields.texts_of(now.settings, SETTING_CONTROLS))
        changes = fields.changes(touched, now.settings)
        if (start := changes.get("start")) is not None and start > last_month_in_view() + days.months(12):
            raise UsageError(words("settings.far-start", month=words.month(str(start))))
        if system := changes.get("system"):
            changes |= _clear_unused_settings(now, system, changes)
        try:
            settings.change(club, {name: _for_toml(each) for name, each in changes.items()})
        except Stopped as error:
            raise _as_form_error(error) from None
    shown = (_described(name, value) for name, value in changes.items() if name in request.form)
    return saved(" ".join([words("settings.saved"), *shown]))


def _described(name: str, value: object) -> str:
    """Return a setting's label and new value, as a sentence."""
    key = ("yes" if value else "no") if isinstance(value, bool) else f"choice.{name}.{value}"
    shown = words(key) if key in words else fields.as_typed(name, value) or "–"
    return words("settings.now", field=words(f"field.{name}"), value=shown)


@screen.post("/settings/encoding")
def choose_encoding() -> Response:
    """Store the answer to "which of these is spelt rightly?"."""
    club, encoding = current_club(), request.form["encoding"]
    with locked_for_edit(club):
        settings.change(club, {"encoding": encoding})
    return saved(words("settings.encoding-chosen"))


def _clear_unused_settings(club: Editor, system: System, changes: dict[str, Any]) -> dict[str, None]:
    """Return None, which removes a setting, for each one that the new system does not use.

    `changes` are the form's other edits. Raises UsageError if such a setting is not at its default, since
    the secretary may want the old system back.
    """
    meaningless = [name for name in SETTING_CONTROLS if name not in _settings_of(system)]
    for name in meaningless:
        if changes.get(name, getattr(club.settings, name)) not in (None, getattr(table.DEFAULTS, name)):
            raise UsageError(words("settings.meaningless", field=words(f"field.{name}")))
    return dict.fromkeys(meaningless)


def _for_toml(value: object) -> object:
    """Return a number or None as it is, and anything else as a string. TOML has no months or enums."""
    return value if isinstance(value, int | float | None) else str(value)


def _as_form_error(error: Stopped) -> Exception:
    """Return a UsageError that names the form's field at fault, or `error` itself if there is none."""
    details = error.findings[0].details
    if (name := details.get("setting")) not in SETTING_CONTROLS or name not in request.form:
        return error
    return UsageError(words("unfit.setting", field=words(f"field.{name}"), value=request.form[str(name)]))


@screen.get("/schedule")
def job() -> str:
    """Show the text of a scheduled job that updates the club, for the chosen or this system's scheduler."""
    club = current_club()
    scheduler = fields.read("scheduler", request.args) or _OWN_SCHEDULER
    hooks = schedule.Hooks(*(request.args.get(name, "").strip() or None for name in ("then", "on_failure")))
    text = schedule.job(club.folder.root, scheduler, words, hooks)
    return render("schedule.html", club, scheduler=scheduler, hooks=hooks, job=text)

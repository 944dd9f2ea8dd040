"""A club's settings, and its scheduled job."""

import sys

from flask import Blueprint, request
from werkzeug import Response

from elobatch.app import fields
from elobatch.app.club.opened import changing, current_club, render
from elobatch.app.visit import done, words
from elobatch.club import schedule
from elobatch.club.edit import settings
from elobatch.model.choices import Scheduler
from elobatch.systems import System

screen = Blueprint("settings", __name__)

SETTINGS = (
    *("name", "lang", "system", "start", "k", "start_rating", "update", "home_advantage", "margin"),
    *("newcomers", "non_members", "separate_pools", "season_starts", "inactive_after_months"),
    *("date_order", "encoding"),
)
_OF_THIS_COMPUTER = {"win32": Scheduler.WINDOWS, "darwin": Scheduler.LAUNCHD}.get(
    sys.platform, Scheduler.CRON
)


def _settings_of(system: System) -> list[str]:
    """Those that mean something under it."""
    applies = {name: name in system.rules.heeds for name in ("k", "update", "home_advantage", "margin")}
    applies |= {"newcomers": system.rules.floor > 0, "separate_pools": system.rules.sport.pools}
    return [name for name in SETTINGS if applies.get(name, True)]


@screen.get("/settings")
def show() -> str:
    club = current_club()
    return render("settings.html", club, settings=_settings_of(club.settings.system))


@screen.post("/settings")
def change() -> Response:
    club = current_club()
    changes = fields.changes(SETTINGS, club.settings)
    if system := changes.get("system"):
        changes |= {name: None for name in SETTINGS if name not in _settings_of(system)}
    # TOML has no months, and knows nothing of enums.
    values = {
        name: each if isinstance(each, int | float | None) else str(each) for name, each in changes.items()
    }
    with changing(club, lambda _: [club.folder.settings]):
        settings.change(club, values)
    return done(words("settings.saved"))


@screen.get("/schedule")
def job() -> str:
    club = current_club()
    scheduler = fields.read("scheduler", request.args) or _OF_THIS_COMPUTER
    hooks = schedule.Hooks(*(request.args.get(name, "").strip() or None for name in ("then", "on_failure")))
    text = schedule.job(club.folder.root, scheduler, words, hooks)
    return render("schedule.html", club, scheduler=scheduler, hooks=hooks, job=text)

"""The controls that forms are made of. Each has its label in the locales' `[field]`, under its name."""

import math
from collections.abc import Collection, Iterable
from datetime import date
from typing import Any, Literal, NamedTuple

from flask import request
from werkzeug.datastructures import MultiDict

from elobatch.app.form_faults import FormFaults
from elobatch.app.visit import words
from elobatch.club.settings.table import DEFAULTS, SETTINGS
from elobatch.engine.typed_details import TRF_RECORDS
from elobatch.model.choices import NormEvent, Pool, RatingsFrom, Scheduler, Share, TieBreakRules
from elobatch.model.days import parse_month
from elobatch.model.events.details import Format
from elobatch.model.problems.messages import UnfitField
from elobatch.model.text import tidy
from elobatch.read.containers.encodings import OFFERED_ENCODINGS
from elobatch.read.values import cells


class FormField(NamedTuple):
    """The kind of a form's control, and its choices if it is a menu."""

    kind: Literal["text", "number", "rating", "date", "month", "choice", "check"]
    choices: Collection[str] = ()
    optional: bool = False
    """A choice may be left to elobatch."""


FIELDS = {
    **{
        name: FormField(each.kind, each.choices, optional=getattr(DEFAULTS, name) is None)
        for name, each in SETTINGS.items()
        if each.in_the_app
    },
    "encoding": FormField("choice", OFFERED_ENCODINGS, optional=True),  # In the file it may be any.
    **dict.fromkeys(("host", "sheet", "event", "group", "aliases", "reason", "id"), FormField("text")),
    **dict.fromkeys(("then", "on_failure", "fide_id"), FormField("text")),
    **dict.fromkeys(("event_name", "venue", "arbiter", "time_control", *TRF_RECORDS), FormField("text")),
    **dict.fromkeys(("first_day", "last_day"), FormField("date")),
    "tiebreaks": FormField("text"),
    "tiebreak_rules": FormField("choice", list(TieBreakRules), optional=True),
    "share": FormField("choice", list(Share)),
    "format": FormField("choice", list(Format), optional=True),
    **dict.fromkeys(("rating", "peak", "rapid_rating", "blitz_rating"), FormField("rating")),
    **dict.fromkeys(("own_k", "previous_games", "deviation", "volatility"), FormField("number")),
    **dict.fromkeys(("rounds", "round", "change", "birth_year"), FormField("number")),
    **dict.fromkeys(("date", "day", "joined", "left"), FormField("date")),
    **dict.fromkeys(("period", "through", "month"), FormField("month")),
    **dict.fromkeys(("hidden", "guest", "replace", "restate", "one_period"), FormField("check")),
    "ratings_from": FormField("choice", list(RatingsFrom)),
    "scheduler": FormField("choice", list(Scheduler)),
    "pool": FormField("choice", list(Pool), optional=True),
    "norm_event": FormField("choice", list(NormEvent), optional=True),
}


def read(name: str, form: "MultiDict[str, str] | None" = None) -> Any:
    """Return a field's parsed value from `form`, by default the posted one, or None if it is blank.

    A checkbox gives True or False. Raises UsageError for what does not fit.
    """
    field, text = FIELDS[name], _typed(name, request.form if form is None else form)
    if field.kind == "check":
        return bool(text)
    try:
        return _parsed(field, text) if text else None
    except ValueError:
        kind = "number" if field.kind == "rating" else field.kind
        raise UnfitField(words(f"unfit.{kind}", field=words(f"field.{name}"), value=text), name) from None


def required(name: str) -> Any:
    """Return a posted field's parsed value. Raises UsageError if it is blank or does not fit."""
    if (value := read(name)) is None:
        raise UnfitField(words("unfit.blank", field=words(f"field.{name}")), name)
    return value


def changes(names: Iterable[str], current: object) -> dict[str, Any]:
    """Return the parsed values of the named fields that were posted and differ from those in `current`.

    Raises UnfitForm with all that do not fit.
    """
    faults, changed = FormFaults(), {}
    for name in names:
        if name in request.form and _typed(name, request.form) != as_typed(name, getattr(current, name)):
            with faults.noting():
                changed[name] = read(name)
    faults.raise_any()
    return changed


def as_typed(name: str, value: object) -> str:
    """Return a value as the text that the field `name` shows for it in a form."""
    if FIELDS[name].kind == "check":
        return "1" if value else ""
    return "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)


def _typed(name: str, form: "MultiDict[str, str]") -> str:
    """Return the last text that the form sent for a field, tidied, or "".

    A box that is not ticked sends nothing, so a blank stands before it.
    """
    return tidy("".join(form.getlist(name)[-1:]))


def _parsed(field: FormField, text: str) -> object:
    """Return the text as a value of the field's kind, such as a number or a date. Raises ValueError."""
    match field.kind:
        case "rating" if rating := cells.rating(text):  # As in a table, 1.600 is 1600.
            return int(rating) if rating % 1 == 0 else rating
        case "number" | "rating":
            if not math.isfinite(number := float(text.replace(",", ".").replace("−", "-"))):
                raise ValueError(text)
            return int(number) if number.is_integer() else number
        case "date":
            return date.fromisoformat(text)
        case "month":
            if (month := parse_month(text)) is None:
                raise ValueError(text)
            return month
        case "choice":
            choices = list(field.choices)
            return choices[choices.index(text)]
    return text

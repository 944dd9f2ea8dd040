"""The controls that forms are made of. Each has its label in the locales' `[field]`, under its name."""

import math
from collections.abc import Collection, Iterable
from datetime import date
from typing import Any, Literal, NamedTuple

from flask import request
from werkzeug.datastructures import MultiDict

from elobatch.app.visit import words
from elobatch.club.settings import Newcomers, NonMembers, Update
from elobatch.locales import Language
from elobatch.model.choices import DateOrder, NormEvent, Pool, RatingsFrom, Scheduler
from elobatch.model.days import parse_month
from elobatch.model.problems import UsageError
from elobatch.model.text import tidy
from elobatch.read.containers.text import OFFERED_ENCODINGS
from elobatch.read.values import cells
from elobatch.systems import System


class Field(NamedTuple):
    kind: Literal["text", "number", "rating", "date", "month", "choice", "check"]
    choices: Collection[str] = ()
    optional: bool = False
    """A choice may be left to elobatch."""


FIELDS = {
    **dict.fromkeys(("name", "host", "sheet", "event", "group", "aliases", "reason", "id"), Field("text")),
    **dict.fromkeys(("then", "on_failure"), Field("text")),
    **dict.fromkeys(("rating", "start_rating"), Field("rating")),
    **dict.fromkeys(("k", "home_advantage", "rounds", "change"), Field("number")),
    **dict.fromkeys(("birth_year", "season_starts", "inactive_after_months"), Field("number")),
    **dict.fromkeys(("date", "day", "left"), Field("date")),
    **dict.fromkeys(("period", "start", "through", "month"), Field("month")),
    **dict.fromkeys(("margin", "separate_pools", "hidden", "replace", "restate"), Field("check")),
    "system": Field("choice", list(System)),
    "lang": Field("choice", list(Language)),
    "ratings_from": Field("choice", list(RatingsFrom)),
    "update": Field("choice", list(Update)),
    "newcomers": Field("choice", list(Newcomers)),
    "non_members": Field("choice", list(NonMembers)),
    "scheduler": Field("choice", list(Scheduler)),
    "pool": Field("choice", list(Pool), optional=True),
    "date_order": Field("choice", list(DateOrder), optional=True),
    "norm_event": Field("choice", list(NormEvent), optional=True),
    "encoding": Field("choice", OFFERED_ENCODINGS, optional=True),
}


def read(name: str, form: "MultiDict[str, str] | None" = None) -> Any:
    """From the posted form by default. None if it is blank. Raises UsageError for what does not fit."""
    field, text = FIELDS[name], _typed(name, request.form if form is None else form)
    if field.kind == "check":
        return bool(text)
    try:
        return _parsed(field, text) if text else None
    except ValueError:
        kind = "number" if field.kind == "rating" else field.kind
        raise UsageError(words(f"unfit.{kind}", field=words(f"field.{name}"), value=text)) from None


def required(name: str) -> Any:
    if (value := read(name)) is None:
        raise UsageError(words("unfit.blank", field=words(f"field.{name}")))
    return value


def changes(names: Iterable[str], current: object) -> dict[str, Any]:
    """Those that the form has, and has otherwise than `current`'s attributes."""
    posted = (name for name in names if name in request.form)
    return {
        name: read(name)
        for name in posted
        if _typed(name, request.form) != as_typed(name, getattr(current, name))
    }


def as_typed(name: str, value: object) -> str:
    if FIELDS[name].kind == "check":
        return "1" if value else ""
    return "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)


def _typed(name: str, form: "MultiDict[str, str]") -> str:
    """A box that is not ticked sends nothing, so a blank stands before it."""
    return tidy("".join(form.getlist(name)[-1:]))


def _parsed(field: Field, text: str) -> object:
    match field.kind:
        case "rating" if rating := cells.rating(text):  # as in a table, where 1.600 is 1600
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

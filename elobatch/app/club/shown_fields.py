"""What each field of a form showed, so that two tabs conflict only if they change the same field."""

from collections.abc import Iterable, Mapping

from flask import request

from elobatch.app import fields
from elobatch.app.club.row_ids import fingerprint
from elobatch.app.visit import words
from elobatch.model.problems.messages import ChangedMeanwhile
from elobatch.model.text import tidy


def texts_of(record: object, names: Iterable[str]) -> dict[str, str]:
    """Return what the named fields show of a record."""
    return {name: fields.as_typed(name, getattr(record, name)) for name in names}


def version(texts: Mapping[str, str]) -> str:
    """Return what a form carries as `seen`: a hash for each of its fields."""
    return ".".join(map(_hash, texts.values()))


def touched(now: Mapping[str, str], *, resting_on: Iterable[str] = ()) -> list[str]:
    """Return the posted fields that differ from what their form showed.

    Raises ChangedMeanwhile if one of them, or of those that the form is `resting_on`, has become something
    else since.
    """
    shown = dict(zip(now, request.form["seen"].split("."), strict=False))
    posted = {name: _hash(request.form.getlist(name)[-1]) for name in now if name in request.form}
    names = [name for name, each in posted.items() if each != shown.get(name)]
    if any(_hash(now[name]) not in (shown.get(name), posted.get(name)) for name in (*names, *resting_on)):
        raise ChangedMeanwhile(words("edit.changed"))
    return names


def _hash(text: str) -> str:
    return fingerprint(tidy(text))

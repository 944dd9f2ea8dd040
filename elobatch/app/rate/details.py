"""The details of an event and of its players that are typed on screen: showing them, and checking them."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from flask import abort
from werkzeug.datastructures import MultiDict

from elobatch.app import fields
from elobatch.app.rate.desk import Draft
from elobatch.app.visit import words
from elobatch.engine.pipeline import Run
from elobatch.engine.rating.period import Period
from elobatch.engine.typed_details import TRF_RECORDS, TypedDetails, labels_of
from elobatch.model import days
from elobatch.model.events.pairing_cards import EventCards, PairingCard
from elobatch.model.events.titles import MAN, TITLES, WOMAN
from elobatch.model.events.tournament import Event
from elobatch.model.inputs.limits import MOST_ROUNDS
from elobatch.model.problems.messages import UsageError
from elobatch.model.text import tidy
from elobatch.read.values import cells, dates, personal, time_control

EVENT_FIELDS = (
    "event_name",
    "venue",
    "first_day",
    "last_day",
    "arbiter",
    "time_control",
    "format",
    *TRF_RECORDS,
)
_ROUND_FIELD = re.compile("round-([1-9][0-9]{0,3})")
_PLAYER_FIELD = re.compile("(fide_id|title|sex|federation|born|team):(.+)")
_NO_TITLE = "-"
_OLDEST = 110
_MOST_PLAYERS = 1000


class PlayerRow(NamedTuple):
    """A player's card, with the label by which the form names them."""

    label: str
    card: PairingCard


def event_values(event: Event) -> dict[str, object]:
    """Return the value of each of EVENT_FIELDS. A name that is only the file's is left blank."""
    details = event.details
    records = {line[:3]: line[4:] for line in details.trf_records}
    return {
        "event_name": event.name if event.titled else "",
        "venue": details.venue,
        "first_day": event.start,
        "last_day": event.end,
        "arbiter": details.arbiter,
        "time_control": details.time_control,
        "format": details.format,
        **{name: records.get(code) for name, code in TRF_RECORDS.items()},
    }


def round_days(event_cards: EventCards) -> dict[int, date | None]:
    """Return the date of each round, or None where it is not known."""
    known = event_cards.round_days()
    rounds = max(event_cards.stage.rounds or 0, event_cards.last_round, *known, 0)
    return {number: known.get(number) for number in range(1, min(rounds, MOST_ROUNDS) + 1)}


def player_rows(run: Run, period: Period) -> list[PlayerRow]:
    """Return a row for each player, in the order of the files, or for the first thousand."""
    entries, labels = period.period_games.entries, labels_of(period.period_games.participants.roster)
    person_of = dict(zip(period.players["key"].loc[entries["player"]], entries["person"], strict=True))
    rows: dict[str, PlayerRow] = {}
    for card in (card for number in run.events for card in run.cards_of(number).cards):
        rows.setdefault(card.key, PlayerRow(labels[person_of[card.key]], card))
        if len(rows) == _MOST_PLAYERS:
            break
    return list(rows.values())


def as_fields(draft: Draft, file: str) -> dict[str, str]:
    """Return what has been typed of the players and of this file's event, by the names of the fields."""
    typed = draft.options.details
    typed = typed if file in typed.files else TypedDetails(players=typed.players)
    return {
        **typed.event,
        **{f"round-{number}": day for number, day in typed.round_days.items()},
        **{
            f"{name}:{label}": text or (_NO_TITLE if name == "title" else "")
            for label, details in typed.players.items()
            for name, text in details.items()
        },
    }


def with_typed(draft: Draft, form: "MultiDict[str, str]", file: str | None = None) -> Draft:
    """Return the draft with the details that a form has. Raise UsageError for one that does not fit.

    They are of the event in `file`, or else of the one that all the files make up.
    """
    typed = draft.options.details
    event = {name: _event_detail(name, form) for name in EVENT_FIELDS if name in form}
    rounds, players = dict(typed.round_days), {label: dict(each) for label, each in typed.players.items()}
    for name, text in form.items():
        if found := _ROUND_FIELD.fullmatch(name):
            rounds[int(found[1])] = str(fields.read("day", MultiDict({"day": text})) or "")
        elif found := _PLAYER_FIELD.fullmatch(name):
            _set_player_detail(players.setdefault(found[2], {}), found[1], tidy(text), found[2])
    if draft.options.date and event.keys() & {"first_day", "last_day"}:
        # The setting would move the event away from the days that are typed here.
        draft, event = draft.with_options(date=None), {"first_day": str(draft.options.date)} | event
    files = typed.files
    if event or rounds != typed.round_days:
        files = frozenset([file] if file else (each.name for each in draft.files))
    details = replace(typed, files=files, event={**typed.event, **event}, round_days=rounds, players=players)
    return draft.with_options(details=details)


def check_days(event: Event, form: Mapping[str, str]) -> None:
    """Raise UsageError if the days in a form do not fit each other or the event's, and would not be used."""
    first, last = (
        form.get(name, str(day or "")) for name, day in (("first_day", event.start), ("last_day", event.end))
    )
    if first and last and last < first:
        raise UsageError(words("unfit.last-day"))
    for name, day in form.items():
        if (found := _ROUND_FIELD.fullmatch(name)) and day and not (first or day) <= day <= (last or day):
            raise UsageError(words("unfit.round-day", round=found[1]))


def _event_detail(name: str, form: "MultiDict[str, str]") -> str:
    """Return one of EVENT_FIELDS as a checked text."""
    text = fields.as_typed(name, fields.read(name, form))
    if name == "time_control" and text and not time_control.clock_of(text):
        raise UsageError(words("unfit.time-control", value=text))
    return text


def _set_player_detail(details: dict[str, str], name: str, text: str, player: str) -> None:
    """Check a player's detail and put it among their `details`. A blank title takes the typed one back."""
    if name == "title" and not text:
        details.pop(name, None)
    elif (checked := _player_detail(name, text)) is None:
        raise UsageError(words(f"unfit.{name}", name=player, value=text))
    else:
        details[name] = checked


def _player_detail(name: str, text: str) -> str | None:
    """Return a player's detail in its usual form, or None if it does not fit."""
    match name:
        case _ if not text:
            return ""
        case "fide_id":
            return cells.fide_id(text)
        case "federation":
            return personal.federation_in(text) or None
        case "team":
            return text
        case "born":
            return _birth(text)
        case "title":
            return "" if text == _NO_TITLE else text if text in TITLES else abort(400)
    return text if text in (MAN, WOMAN) else abort(400)


def _birth(text: str) -> str | None:
    """Return a year of birth, or an ISO date if the text can mean only one day. Otherwise None."""
    with suppress(ValueError):
        (born,) = {text} if re.fullmatch("[0-9]{4}", text) else set(map(str, dates.readings(text).values()))
        return born if 0 <= days.today().year - int(born[:4]) <= _OLDEST else None
    return None

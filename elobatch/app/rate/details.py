"""The details of an event and of its players that are typed on screen: showing them, and checking them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from flask import abort
from werkzeug.datastructures import MultiDict

from elobatch.app import fields
from elobatch.app.form_faults import FormFaults
from elobatch.app.hashes import short_hash
from elobatch.app.rate.desk import Draft
from elobatch.app.rate.likeness import Players
from elobatch.app.visit import words
from elobatch.engine.pipeline import Run
from elobatch.engine.rating.period import Period
from elobatch.engine.typed_details import FIGURES, TRF_RECORDS, TypedDetails
from elobatch.locales import Language
from elobatch.model import days
from elobatch.model.choices import DateOrder
from elobatch.model.events.pairing_cards import EventCards, PairingCard
from elobatch.model.events.titles import MAN, TITLES, WOMAN
from elobatch.model.events.tournament import Event
from elobatch.model.inputs.limits import MOST_ROUNDS
from elobatch.model.problems.messages import ChangedMeanwhile, UnfitField
from elobatch.model.text import tidy
from elobatch.read.values import cells, dates, personal, time_control
from elobatch.systems import System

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
_PLAYER_FIELD = re.compile("(fide_id|title|sex|federation|born|team|final_place|rating|k):(.+)")
_NO_TITLE = "-"
_OLDEST = 110
_SCALE = System.FIDE.rules.scale
"""The narrowest scale, so that a typed figure still fits after the system is changed."""
_MOST_PLAYERS = 1000


class PlayerRow(NamedTuple):
    """A player's card, with the label by which the form names them."""

    label: str
    mark: str
    """The label, and for namesakes a hash of their games, as their labels can pass from one to another."""
    card: PairingCard
    typed: Mapping[str, str]
    """What has been typed of them. It is shown even where it is not used, so that it can be corrected."""
    k: float | None
    is_k_assumed: bool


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
    entries, players = period.period_games.entries, Players(period.period_games.participants.roster)
    labels = list(players.by_label)
    person_of = dict(zip(period.players["key"].loc[entries["player"]], entries["person"], strict=True))
    lines = {each.key: each for each in reversed(period.player_lines)}
    rows: dict[str, PlayerRow] = {}
    for card in (card for number in run.events for card in run.cards_of(number).cards):
        label, line = labels[person_of[card.key]], lines[card.key]
        typed = run.options.details.players.get(label, {})
        is_alone = players.has_one(players.name_of(label))
        mark = label if is_alone else f"{label} {hash(players.player(label).games)}"
        rows.setdefault(card.key, PlayerRow(label, mark, card, typed, line.k, line.k_assumed))
        if len(rows) == _MOST_PLAYERS:
            break
    return list(rows.values())


def version_of(rows: Sequence[PlayerRow]) -> str:
    """Return a hash of who the rows' labels stand for."""
    return short_hash(sorted(row.mark for row in rows))


def check_same_players(rows: Sequence[PlayerRow], form: Mapping[str, str]) -> None:
    """Raise ChangedMeanwhile if a form has details of players, and showed other players than these."""
    version = version_of(rows)
    if form.get("players-seen", version) != version and any(map(_PLAYER_FIELD.fullmatch, form)):
        raise ChangedMeanwhile(words("edit.changed"))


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
    """Return the draft with the details that a form has. Raise UnfitForm with all that do not fit.

    They are of the event in `file`, or else of the one that all the files make up.
    """
    typed, faults, event = draft.options.details, FormFaults(), {}
    rounds, players = dict(typed.round_days), {label: dict(each) for label, each in typed.players.items()}
    for name, text in form.items():
        with faults.noting():
            if name in EVENT_FIELDS:
                event[name] = _event_detail(name, form)
            elif found := _ROUND_FIELD.fullmatch(name):
                rounds[int(found[1])] = _round_day(name, text)
            elif found := _PLAYER_FIELD.fullmatch(name):
                own = players.setdefault(found[2], {})
                _set_player_detail(own, found[1], tidy(text), found[2], draft.options.date_order)
    faults.raise_any()
    if draft.options.date and event.keys() & {"first_day", "last_day"}:
        # The setting would move the event away from the days that are typed here.
        draft, event = draft.with_options(date=None), {"first_day": str(draft.options.date)} | event
    files = typed.files
    if event or any(map(_ROUND_FIELD.fullmatch, form)):
        files = frozenset([file] if file else (each.name for each in draft.files))
        if file and (event, rounds) == (typed.event, typed.round_days):  # Several files carry one event's.
            files |= typed.files
    details = replace(typed, files=files, event={**typed.event, **event}, round_days=rounds, players=players)
    return draft.with_options(details=details)


def faults_in_days(event: Event, form: Mapping[str, str]) -> Iterator[UnfitField]:
    """Yield a fault for each of a form's days that does not fit the others or the event's."""
    first, last = (
        form.get(name, str(day or "")) for name, day in (("first_day", event.start), ("last_day", event.end))
    )
    if first and last and last < first:
        yield UnfitField(words("unfit.last-day"), "last_day")
        return  # No round could lie between them.
    for name, day in form.items():
        if (found := _ROUND_FIELD.fullmatch(name)) and day and not (first or day) <= day <= (last or day):
            yield UnfitField(words("unfit.round-day", round=found[1]), name)


def faults_in_ids(rows: Sequence[PlayerRow], form: Mapping[str, str]) -> Iterator[UnfitField]:
    """Yield a fault for each player to whom a form gives another's FIDE ID, which would make the two one."""
    posted = {row.label: form[name] for row in rows if (name := f"fide_id:{row.label}") in form}
    ids = {row.label: row.typed.get("fide_id", row.card.fide_id) for row in rows if row.label not in posted}
    holders = {fide_id: label for label, fide_id in ids.items()}
    for label, text in posted.items():
        if (fide_id := cells.fide_id(tidy(text))) and (other := holders.setdefault(fide_id, label)) != label:
            message = words("unfit.id-taken", name=label, value=fide_id, other=other)
            yield UnfitField(message, f"fide_id:{label}")


def _round_day(name: str, text: str) -> str:
    """Return the day in a round's field as a checked text."""
    try:
        return str(fields.read("day", MultiDict({"day": text})) or "")
    except UnfitField as fault:
        raise UnfitField(str(fault), name) from None


def _event_detail(name: str, form: "MultiDict[str, str]") -> str:
    """Return one of EVENT_FIELDS as a checked text."""
    text = fields.as_typed(name, fields.read(name, form))
    if name == "time_control" and text and not time_control.clock_of(text):
        raise UnfitField(words("unfit.time-control", value=text), name)
    return text


def _set_player_detail(
    details: dict[str, str], name: str, text: str, player: str, order: DateOrder | None
) -> None:
    """Check a player's detail and put it among their `details`. A blank title or figure is taken back."""
    if name in ("title", "final_place", *FIGURES) and not text:
        details.pop(name, None)
    elif name == "born" and text:
        details[name] = _birth(text, player, order)
    elif (checked := _player_detail(name, text)) is None:
        raise UnfitField(words(f"unfit.{name}", name=player, value=text), f"{name}:{player}")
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
        case "final_place":
            return text if re.fullmatch("[1-9][0-9]{0,3}", text) else None
        case "rating":
            rating = cells.rating(text)
            return f"{rating:g}" if rating == 0 or (rating and _SCALE.has_rating(rating)) else None
        case "k":
            return text if re.fullmatch("[0-9]{1,4}", text) and _SCALE.has_k(int(text)) else None
        case "title":
            return "" if text == _NO_TITLE else text if text in TITLES else abort(400)
    return text if text in (MAN, WOMAN) else abort(400)


def _birth(text: str, player: str, order: DateOrder | None) -> str:
    """Return a year of birth or an ISO date, read as the dates of results are. Raise UnfitField for neither.

    English alone has no one order of day and month, so there a date that could be either is refused.
    """
    parsed = dates.settle([text], order or (None if words.language is Language.EN else DateOrder.DMY))
    if parsed.doubt is not dates.DateDoubt.NONE:
        raise UnfitField(words("unfit.born-order", name=player, value=text), f"born:{player}")
    # A year with a digit too many would pass for one of Excel's numbers of days.
    is_a_number = text.isdigit() and len(text) != len("20100403")
    born = text if is_a_number else str(parsed.days.get(text, ""))
    today = days.today()
    if not re.fullmatch("[0-9]{4}(-.*)?", born) or not str(today.year - _OLDEST) <= born <= str(today):
        raise UnfitField(words("unfit.born", name=player, value=text), f"born:{player}")
    return born

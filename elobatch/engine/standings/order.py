"""Which tie-breaks an event has announced, and which of them can be worked out."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from elobatch.engine.options import Options
from elobatch.engine.standings.competitors import Field
from elobatch.model.choices import TieBreakRules
from elobatch.model.events.round_robins import is_stated_round_robin
from elobatch.model.events.tiebreaks import (
    BY_RATINGS,
    FOR_TEAMS,
    GAME_UNIT,
    KNOWN_CODES,
    MATCH_UNIT,
    TieBreak,
)
from elobatch.model.events.tournament import Event
from elobatch.model.inputs.grid import Grid
from elobatch.model.problems.findings import NOWHERE, Findings, Phrase, Place
from elobatch.read.arbiter.tiebreaks import UnknownTieBreak, noted_under, parse_order

ONLY_IN_A_SWISS = ("BH", "AOB", "FB")
_NEEDS = {"PS": "rounds", "FB": "rounds", "BPG": "colours", "BWG": "colours", "TPN": "numbers"}


class Announcer(Enum):
    """Where an order of tie-breaks comes from."""

    OPTION = auto()
    FILE = auto()
    PROGRAM = auto()
    """A pairing program's note under its table, which is not for the user to mend."""


class Announced(NamedTuple):
    """An order of tie-breaks. It is empty if the event has none."""

    readings: Sequence[Sequence[TieBreak]]
    """For each tie-break, what it may be. Only a program's note can leave that open."""
    by: Announcer
    place: Place

    @property
    def names(self) -> list[str]:
        return [each[0].name for each in self.readings]

    @property
    def puts_game_points_first(self) -> bool | None:
        """Return whether teams go by game points, as in `GP,MP`, or None if the order does not say."""
        if self.names[:1] == [MATCH_UNIT]:
            return False
        return True if self.names[:1] == [GAME_UNIT] and MATCH_UNIT in self.names else None


NOTHING_ANNOUNCED = Announced((), Announcer.PROGRAM, NOWHERE)


def announced_for(event: Event, options: Options, findings: Findings) -> Announced:
    """Return the order of the option, or else the file's. Record an error for an unknown tie-break."""
    if options.tiebreaks:
        return Announced(
            [[each] for each in parse_order(options.tiebreaks)], Announcer.OPTION, event.origin.place()
        )
    if stated := event.details.tiebreaks:
        try:
            return Announced([[each] for each in parse_order(stated.text)], Announcer.FILE, stated.place)
        except UnknownTieBreak as unknown:
            findings.error("bad-tiebreak", stated.place, value=str(unknown), **KNOWN_CODES)
    grid = event.origin if event.row_per_player and isinstance(event.origin, Grid) else None
    return Announced(noted_under(grid) if grid else [], Announcer.PROGRAM, event.origin.place())


def workable(
    order: Sequence[TieBreak], announced: Announced, field: Field, event: Event, findings: Findings
) -> tuple[list[TieBreak], list[Phrase]]:
    """Return the tie-breaks up to the first that cannot be worked out, and notes on what is left out.

    Record an error for one that the user may not choose for this event.
    """
    usable: list[TieBreak] = []
    notes: list[Phrase] = []
    for tiebreak in order:
        fault, needed = _fault_of(tiebreak, field, event), _NEEDS.get(tiebreak.name)
        if needed in field.lacks and announced.by is Announcer.OPTION:
            fault = needed
        if fault and announced.by is not Announcer.PROGRAM:
            findings.error(f"bad-tiebreak.{fault}", announced.place, value=tiebreak.code, event=event.name)
        if fault or needed in field.lacks or not tiebreak.is_known:
            return usable, [*notes, Phrase("standings.unworkable", {"value": tiebreak.code})]
        if tiebreak.name in BY_RATINGS and (unrated := _unrated(field, tiebreak)):
            # Article 10 drops it. A file's own places may rest on ratings that it does not show.
            notes.append(
                Phrase(
                    "standings.dropped", {"value": tiebreak.code, "count": len(unrated), "name": unrated[0]}
                )
            )
            if field.official_places and announced.by is not Announcer.OPTION:
                break
            findings.warning("tiebreak-dropped", announced.place, note=notes[-1])
        else:
            usable.append(tiebreak)
    return usable, notes


def _fault_of(tiebreak: TieBreak, field: Field, event: Event) -> str | None:
    """Return why the rules forbid a tie-break in this event, as the last part of a message's key."""
    if field.is_of_teams:
        return "players" if tiebreak.name in BY_RATINGS else None
    if tiebreak.name in FOR_TEAMS or tiebreak.score:
        return "teams"
    is_banned = tiebreak.name in ONLY_IN_A_SWISS and tiebreak.edition is TieBreakRules.OF_2026
    return "round-robin" if is_banned and is_stated_round_robin(event) else None


def _unrated(field: Field, tiebreak: TieBreak) -> list[str]:
    """Return the names of those who played and have no rating, unless the event gives them one."""
    contest = field.contest
    if tiebreak.unrated and any(contest.ratings):
        return []
    return [
        row.name
        for row, rating, record in zip(field.rows, contest.ratings, contest.records, strict=True)
        if not rating and any(each.opponent is not None for each in record)
    ]

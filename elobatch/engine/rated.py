"""A rated period: the rules' answer, with all that is needed to say whose it is."""

from collections.abc import Sequence
from dataclasses import dataclass

from elobatch.engine.seating import Seating
from elobatch.model.columns import Array
from elobatch.model.grid import Grid
from elobatch.model.options import Options
from elobatch.model.problems import Problem
from elobatch.model.source import Source
from elobatch.model.tournament import Event
from elobatch.systems.outputs import Rated


@dataclass(frozen=True, eq=False)
class Period:
    events: list[Event]
    names: Array
    """By person, as are the IDs."""
    fide_ids: Array
    ids: Array
    seating: Seating
    rated: Rated
    only: int | None = None
    """The one player to report, where the others are mere opponents."""


@dataclass(frozen=True, eq=False)
class Run:
    """All that a report is made of."""

    options: Options
    events: dict[int, Event]
    """Those that have games in the period, by number."""
    problems: list[Problem]
    period: Period | None
    """None if there are errors."""
    inputs: Sequence[Source] = ()
    """Every file that was opened, but for our own earlier results."""
    grids: Sequence[Grid] = ()

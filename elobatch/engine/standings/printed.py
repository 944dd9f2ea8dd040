"""Holding a file's own places and tie-break columns against ours."""

from collections import Counter
from collections.abc import Sequence

from elobatch.engine.standings.competitors import Field
from elobatch.engine.standings.order import Announced
from elobatch.model.choices import TieBreakRules
from elobatch.model.events.tiebreaks import POINTS, TieBreak
from elobatch.model.problems.findings import Findings, Phrase, Place
from elobatch.systems.tiebreaks import Ranked, rank

Figures = Sequence[float | None]
_NAMES_SHOWN = 6


def order_and_columns(announced: Announced, field: Field) -> tuple[list[TieBreak], list[Figures]]:
    """Return the order, and the file's column for each tie-break if it has just as many.

    Where a program's note leaves a tie-break open, its column shows which it is.
    """
    columns = [each for each in field.printed.values() if list(each) != field.points]
    readings = [each for each in announced.readings if each[0].name != POINTS]
    if len(columns) != len(readings):
        return [_reading_of(each, None, field) for each in readings], []
    return [_reading_of(each, column, field) for each, column in zip(readings, columns, strict=True)], columns


def _reading_of(readings: Sequence[TieBreak], column: Figures | None, field: Field) -> TieBreak:
    """Return the one reading, or the one that gives the column. With none, return an unknown tie-break."""
    if len(readings) == 1:
        return readings[0]
    for reading in readings if column else ():
        trials = ([reading._replace(edition=edition)] for edition in TieBreakRules)
        if any(_gives(rank(field.contest, field.points, order), order, [column or ()]) for order in trials):
            return reading
    return TieBreak(f"{readings[0].name}?")


def warn_of_other_places(
    field: Field,
    order: Sequence[TieBreak],
    ranked: Sequence[Ranked],
    columns: Sequence[Figures],
    place: Place,
    findings: Findings,
) -> None:
    """Warn if the order gives other places than the file's, and say which edition gives the file's."""
    displaced = sorted(_displaced(field, ranked), key=field.official_places.__getitem__)
    if not displaced:
        return
    cause = Phrase("standings.no-edition")
    for edition in TieBreakRules:
        trial = [each._replace(edition=edition) for each in order]
        theirs = rank(field.contest, field.points, trial)
        if _gives(theirs, trial, columns) if columns else not _displaced(field, theirs):
            if theirs != ranked:
                cause = Phrase(
                    "standings.other-edition",
                    {"rules": Phrase(f"standings.rules.{edition}"), "edition": edition},
                )
            break
    moves = _moves(field, displaced, [each.path[-1] for each in ranked])
    codes = ", ".join(each.code for each in order)
    findings.warning("places-differ", place, order=codes, count=len(displaced), moves=moves, cause=cause)


def warn_of_places_set_aside(field: Field, places: Sequence[int], place: Place, findings: Findings) -> None:
    """Warn if a chosen order moves anybody from the file's own place, which a play-off may have decided."""
    moved = [at for at, theirs in enumerate(field.official_places) if theirs != places[at]]
    if moved:
        moves = _moves(field, sorted(moved, key=field.official_places.__getitem__), places)
        findings.warning("places-differ.chosen", place, count=len(moved), moves=moves)


def _moves(field: Field, moved: Sequence[int], ours: Sequence[int]) -> list[Phrase]:
    """Return the file's place and ours, for the first few of those who would move."""
    theirs = field.official_places
    return [
        Phrase("standings.move", {"name": field.rows[at].name, "theirs": theirs[at], "ours": ours[at]})
        for at in moved[:_NAMES_SHOWN]
    ]


def _displaced(field: Field, ranked: Sequence[Ranked]) -> list[int]:
    """Return those whose place among their equals on points is not one that the tie-breaks allow them."""
    level = Counter(each.path[-1] for each in ranked)
    on_points: dict[float, list[int]] = {}
    for points, place in sorted(zip(field.points, field.official_places, strict=True)):
        on_points.setdefault(points, []).append(place)
    return [
        at
        for at, each in enumerate(ranked)
        for theirs in [each.path[0] + on_points[field.rows[at].points].index(field.official_places[at])]
        if not each.path[-1] <= theirs < each.path[-1] + level[each.path[-1]]
    ]


def _gives(ranked: Sequence[Ranked], order: Sequence[TieBreak], columns: Sequence[Figures]) -> bool:
    """True if the tie-breaks' values are those of the columns. Programs print DE each in their own way."""
    return all(
        abs((each.workings[step].value or 0) - (figure or 0)) < 0.01
        for step, (tiebreak, column) in enumerate(zip(order, columns, strict=False))
        if tiebreak.name != "DE"
        for each, figure in zip(ranked, column, strict=True)
    )

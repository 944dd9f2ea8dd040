"""The order of tie-breaks, as it is typed, as a TRF has it, or as chess-results notes it under a table."""

import re
from collections.abc import Sequence
from functools import cache

from elobatch.model.choices import TieBreakRules
from elobatch.model.events.tiebreaks import MODIFIERS, POINTS, TieBreak
from elobatch.model.inputs.grid import Grid
from elobatch.model.text import shorten, squash
from elobatch.read import vocabulary
from elobatch.read.values import cells

_MODIFIER = re.compile(
    r"(?:[/#( -]+|(?<=[a-z])(?=cut|[cm][0-9]))"
    r"(?:(?P<cut>cut|corte|median|c|m)[ -]?(?P<count>[12])|l(?P<limit>[+-][0-9])"
    r"|u(?P<unrated>[0-9]{3,4})|(?P<flag>[prf]))\)?$| ?-(?P<minus>[12])$|:(?P<score>[mg]p)$",
)
_OWN = "OTHER_"
"""What a TRF puts before a tie-break that the event has defined for itself."""
_NOTED = re.compile(r"(?:tie.?break|wertung|wtg|desempate|d[ée]partage|spareggio) ?[0-9]+ ?:", re.I)
_NOTED_EDITIONS = {"(2026)": TieBreakRules.OF_2026, "(2023)": TieBreakRules.OF_2024}
_NUMBERED_HEADING = re.compile(r"(tb|tiebreak|wtg|des|desempate|dep|departage)[0-9]")


class UnknownTieBreak(ValueError):
    """Its argument is a text that is no tie-break, or has a modifier that the tie-break does not take."""


def parse_order(text: str) -> list[TieBreak]:
    """Parse a list such as `DE, BH/C1, SB` or `Buchholz cut 1; Wins`, without any leading points.

    Raise UnknownTieBreak for the first that is not understood.
    """
    order: list[TieBreak] = []
    for piece in filter(None, map(str.strip, re.split(r"[,;|>]|(?:^| )[0-9][.)] ", text))):
        whole = _parse(piece)
        parts = [whole] if whole else list(map(_parse, piece.split()))
        if None in parts:
            raise UnknownTieBreak(piece)
        order += filter(None, parts)
    if any(each.name == POINTS for each in order[1:]):
        raise UnknownTieBreak(POINTS)
    return [each for each in order if each.name != POINTS]


def _parse(text: str) -> TieBreak | None:
    """Parse one tie-break with its modifiers, or return None."""
    if text.upper().startswith(_OWN):
        return TieBreak(text)
    rest = cells.plain(text).rstrip(".")
    if named := _names().get(squash(rest)):
        return named
    found = _MODIFIER.search(rest) if len(rest) < 80 else None
    if not found or not (base := _parse(rest[: found.start()])):
        return None
    letter, modified = _with_modifier(base, found)
    return modified if letter in MODIFIERS.get(base.name, "") else None


def _with_modifier(base: TieBreak, found: re.Match[str]) -> tuple[str, TieBreak]:
    """Return a modifier's letter, as MODIFIERS has it, and the tie-break with that modifier."""
    if count := int(found["count"] or found["minus"] or 0):
        is_median = (found["cut"] or "").startswith("m")
        return "M" if is_median else "C", base._replace(low_cuts=count, high_cuts=count * is_median)
    if found["limit"]:
        return "L", base._replace(limit=int(found["limit"]))
    if found["unrated"]:
        return "U", base._replace(unrated=int(found["unrated"]))
    if found["score"]:
        return ":", base._replace(score=found["score"].upper())
    flags = {
        "P": base._replace(counts_forfeits=True),
        "R": base._replace(is_reversed=True),
        "F": base._replace(is_fore=True),
    }
    return found["flag"].upper(), flags[found["flag"].upper()]


@cache
def _names() -> dict[str, TieBreak]:
    """Return the tie-breaks by their squashed codes and names."""
    by_code = {name: TieBreak(name) for name in (*MODIFIERS, POINTS)}
    by_code |= {"BH/M1": TieBreak("BH", low_cuts=1, high_cuts=1), "ARO/C1": TieBreak("ARO", low_cuts=1)}
    return {
        word: tiebreak
        for code, tiebreak in by_code.items()
        for word in (squash(code), *vocabulary.known_if_any(f"tiebreaks.{code}"))
    }


def noted_under(grid: Grid) -> list[list[TieBreak]]:
    """Return what each tie-break in a chess-results annotation may be, the likeliest first.

    The points may be among them. An unknown one keeps its own words for a name.
    """
    lines = [line for text in grid.texts if ":" in text for line in _NOTED.split(text)[1:]]
    return [_readings_of(line.strip()) for line in lines]


def _readings_of(line: str) -> list[TieBreak]:
    """Return the tie-breaks that a line of an annotation may mean."""
    words = re.split(r" ?\(|[ -]tie-?break", line, flags=re.I)[0]
    named = (_names().get(squash(each)) for each in (*re.findall(r"\(([A-Z]{2,4})\)", line), words))
    tiebreak = next(filter(None, named), None)
    if tiebreak is None:
        return [TieBreak(shorten(line, 40))]
    if "variabel" in line.lower():  # Its cut is not stated.
        return [
            tiebreak._replace(low_cuts=low, high_cuts=high) for low, high in ((0, 0), (1, 0), (2, 0), (1, 1))
        ]
    if cut := re.search("(Cut|Median) ?([12])", line):
        tiebreak = tiebreak._replace(low_cuts=int(cut[2]), high_cuts=int(cut[2]) * (cut[1] == "Median"))
    if (unrated := re.search(r"\((1[0-9]{3})\b", line)) and "U" in MODIFIERS.get(tiebreak.name, ""):
        tiebreak = tiebreak._replace(unrated=int(unrated[1]))
    edition = next((each for mark, each in _NOTED_EDITIONS.items() if mark in line), None)
    return [tiebreak._replace(edition=edition)]


def printed_columns(grid: Grid, heading_row: int, rows: Sequence[int]) -> dict[str, list[float | None]]:
    """Return a crosstable's own tie-break columns by their headings, with the figures in these rows."""

    def is_tiebreak(heading: str) -> bool:
        named = _parse(heading)
        is_own_figure = named is None or named.name in (POINTS, "TPR", "WIN", "WON", "RTNG")
        return bool(_NUMBERED_HEADING.fullmatch(squash(heading))) or not is_own_figure

    columns = {
        heading: [cells.number(grid.text(row, column)) for row in rows]
        for column, heading in enumerate(grid.row(heading_row))
        if heading and is_tiebreak(heading)
    }
    return {heading: figures for heading, figures in columns.items() if set(figures) != {None}}

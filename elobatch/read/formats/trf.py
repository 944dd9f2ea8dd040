"""FIDE's tournament report file, 2016 and 2026 editions: fixed columns."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from itertools import zip_longest

from elobatch.model.choices import POOLS, DateOrder
from elobatch.model.events.details import EventDetails, Format
from elobatch.model.events.tournament import Tournament
from elobatch.model.inputs.grid import check_range
from elobatch.model.problems.findings import Place, Refusal
from elobatch.model.ratings.codes import GameKind
from elobatch.model.text import tidy
from elobatch.read import vocabulary
from elobatch.read.columns.records import Records
from elobatch.read.context import ReadContext
from elobatch.read.games.crosstable import FOOTBALL_POINTS, Crosstable
from elobatch.read.games.event_header import EventHeader, read_span
from elobatch.read.no_games import NoGames, NoGamesCause
from elobatch.read.values import cells, dates, personal, time_control
from elobatch.read.values.notations import ALLOCATED_BYE, TRF, Notation
from elobatch.read.vocabulary import Meaning

_FIELDS = {
    Meaning.NUMBER: slice(4, 8),
    Meaning.NAME: slice(14, 47),
    Meaning.SEX: slice(9, 10),
    Meaning.TITLE: slice(10, 13),
    Meaning.RATING: slice(47, 53),
    Meaning.FEDERATION: slice(53, 56),
    Meaning.FIDE_ID: slice(57, 68),
    Meaning.BIRTH_YEAR: slice(69, 79),
    Meaning.POINTS: slice(80, 84),
    Meaning.FINAL_PLACE: slice(85, 89),
}
_FIRST_ROUND, _ROUND_WIDTH = 91, 10
_BBP_POINTS = {"BBW": "W", "BBD": "D", "BBL": "L", "BBU": "P"}
"""bbpPairings' lines, and the letters for the same in line 162."""
_HEADER_CODES = (
    "012",
    "022",
    "032",
    "042",
    "052",
    "062",
    "092",
    "102",
    "122",
    "132",
    "142",
    "162",
    "222",
    "XXR",
    *_BBP_POINTS,
)
_PASSED_ON_CODES = ("112", "182", "192", "202", "212")
"""Deputy arbiters, the pairing program, the type's code and the tie-breaks."""
_TEAMS = {"013": (slice(4, 36), 36), "310": (slice(8, 40), 73)}
"""A team's name, and where its players' numbers begin."""


def is_trf(head: str) -> bool:
    return bool(
        re.search(r"\n001 [ 0-9]{3}[0-9] .{20}", f"\n{head}") or re.match(r"\s*012 .*\n0[0-9]2", head)
    )


def read_trf(file: str, lines: Iterable[str], context: ReadContext) -> Tournament:
    """Read a TRF file as a tournament. Raise Refusal if its columns are shifted or it has no rounds."""
    facts: dict[str, tuple[str, Place]] = {}
    rows: dict[int, list[str]] = {}
    teams: dict[int | None, str] = {}
    width, shifted, passed_on = 0, [], []
    for number, line in enumerate(lines, 1):
        line, place = line.rstrip("\r\n"), Place(file, line=number)
        if line.startswith("001") and line[3:].strip():
            line = _padded_by_characters(line)
            shifted += [place] if _is_shifted(line) else []
            rows[number] = _read_player(line, place, context)
            width = max(width, len(rows[number]))
            check_range(len(rows), width, place)
        elif line[:3] in _HEADER_CODES and line[3:].strip():
            facts.setdefault(line[:3], (line, place))
        elif line[:3] in _PASSED_ON_CODES and line[3:].strip():
            passed_on.append(tidy(line))
        elif line[:3] in _TEAMS:
            teams = _read_team(line) | teams

    if shifted:
        raise Refusal("unreadable-row.trf", shifted[0], count=len(shifted))

    def fact(code: str) -> str:
        return tidy(facts[code][0][3:]) if code in facts else ""

    def dated(code: str) -> list[tuple[str, Place]]:
        return [(text, facts[code][1]) for text in dates.find_dates(fact(code))]

    columns = list(zip_longest(*rows.values(), fillvalue=""))
    rounds = {
        number: (number, [*map(tidy, texts)]) for number, texts in enumerate(columns[len(_FIELDS) :], 1)
    }
    if not rounds:
        raise NoGames(NoGamesCause.UNPLAYED)
    announced = re.match(r"[0-9]{1,6}", fact("062"))
    if announced and int(announced[0]) > len(rows):
        context.findings.warning("players-missing", facts["062"][1], announced=announced[0], found=len(rows))
    start, end = read_span(dated("042"), dated("052"), context)
    # `W300-B240` gives each colour its own time.
    times = sorted(re.findall(r"[WB]([0-9/+:]+)", fact("222").upper())) or [fact("222")]
    clock = time_control.clock_of(times[0], in_seconds=True) or time_control.clock_of(fact("122"))
    pool = vocabulary.pool_named_in(fact("092")) or (
        clock.pool if clock else vocabulary.pool_named_in(fact("122"))
    )
    # FIDE rates no rapid or blitz game in which the players have different times.
    unrated = len(set(times)) > 1 and context.for_fide and not context.pool and pool in POOLS[1:]
    if unrated:
        context.findings.warning("unequal-times", facts["222"][1], value=fact("222"))
    texts: dict[Meaning, Sequence[str]] = dict(zip(_FIELDS, columns, strict=False))
    texts[Meaning.TEAM] = [teams.get(cells.whole_number(number), "") for number in texts[Meaning.NUMBER]]
    days = _round_days(facts["132"][0], start, end or start) if "132" in facts and start else {}
    event_details = EventDetails(
        fact("022"),
        personal.federation_in(fact("032")),
        fact("102"),
        cells.whole_number(fact("142") or fact("XXR")) or 0,
        tuple(map(days.get, range(1, max(days, default=0) + 1))),
        Format.TEAM if teams else vocabulary.format_named_in(fact("092")),
        fact("122"),
        clock,
        tuple(passed_on),
        vocabulary.has_word("formats.double", fact("092")),
    )
    players = Records.on_lines(file, list(rows), texts)
    crosstable = Crosstable(players, context, EventHeader(fact("012"), start, end, pool, event_details))
    notation, scoring = _scoring(
        " ".join([fact("162"), *(f"{mark} {fact(code)}" for code, mark in _BBP_POINTS.items())])
    )
    crosstable.add_rounds(rounds, _with_no_game_rated(notation) if unrated else notation)
    return crosstable.tournament(crosstable.numbering(), rounds=days, points=scoring)


def _with_no_game_rated(notation: Notation) -> Notation:
    """Return the notation with every played result turned into a game that is not rated."""
    played = {mark: score for mark, (kind, score) in notation.results.items() if kind is GameKind.PLAYED}
    return replace(
        notation,
        results={**notation.results, **{mark: (GameKind.NOT_RATED, score) for mark, score in played.items()}},
    )


def _read_team(line: str) -> dict[int | None, str]:
    """Return the team's name under the start number of each player on a team line."""
    name, first_player = _TEAMS[line[:3]]
    numbers = re.findall("[0-9]{1,4}", line[first_player:])
    return dict.fromkeys(map(int, numbers), line[name].strip())


def _padded_by_characters(line: str) -> str:
    """Return a player's line realigned, if its name was padded by bytes, which pulls the rest to the left."""
    if line.isascii() or all(map(_is_aligned, _round_fields(line))):
        return line
    padded, end = line.encode(), _FIELDS[Meaning.NAME].stop
    return padded[:end].decode(errors="ignore").ljust(end) + padded[end:].decode(errors="ignore")


def _is_shifted(line: str) -> bool:
    """True if a player's line is misaligned: the name runs into the rating, or no round is in its columns."""
    overflow, rounds = line[_FIELDS[Meaning.RATING]], [cell for cell in _round_fields(line) if cell.strip()]
    runs_on = cells.rating(overflow.strip()) is None and any(map(str.isalpha, overflow[:2]))
    return runs_on or (bool(rounds) and not any(map(_is_aligned, rounds)))


def _read_player(line: str, place: Place, context: ReadContext) -> list[str]:
    """Split a player's line into its fixed fields, then a text `opponent colour result` for each round."""
    row = [line[columns].strip() for columns in _FIELDS.values()]
    for cell in _round_fields(line):
        opponent, colour, result = cell[:4].strip(), cell[5:6].strip() or "-", cell[7:8].strip()
        if not _is_aligned(cell):
            row.append(f"[{cell}]")  # It is out of its columns, and will be reported as unreadable.
        elif cell.strip():
            if result.upper() == "Z" and opponent.strip("0"):
                context.findings.warning("bye-with-opponent", place, name=row[1], value=cell)
                result = "-"
            row.append(f"{opponent or '0000'} {colour} {result}")
        else:
            row.append("")
    return row


def _is_aligned(cell: str) -> bool:
    """True if a round's field has a number or blank for the opponent, and spaces where TRF requires them."""
    return not (cell[:4].strip(" 0123456789") + cell[4:5] + cell[6:7] + cell[8:]).strip()


def _round_fields(line: str) -> list[str]:
    """Return the ten-character field of each round on a line."""
    return [
        line[start : start + _ROUND_WIDTH] for start in range(_FIRST_ROUND, len(line.rstrip()), _ROUND_WIDTH)
    ]


def _round_days(line: str, start: date, end: date) -> dict[int, date]:
    """Return each round's date from line 132.

    They are often wrong, so none counts unless all fit the event.
    """
    texts = {number: cell.strip() for number, cell in enumerate(_round_fields(line), 1) if cell.strip()}
    days = {number: dates.readings(text).get(DateOrder.YMD, date.min) for number, text in texts.items()}
    return days if all(start <= day <= end for day in days.values()) else {}


def _scoring(text: str) -> tuple[Notation, tuple[float, ...]]:
    """Return the notation with the event's pairing-allocated bye, and the points for loss, draw and win."""
    given = {
        mark: float(value)
        for mark, value in re.findall(r"\b([WDLP]) *([0-9]{1,3}(?:\.[0-9])?)", text.upper())
    }
    points = given.get("L", 0), given.get("D", 0.5), given.get("W", 1)
    bye = dict(zip(points, (0, 0.5, 1), strict=True)).get(given.get("P", points[-1]), math.nan)
    return replace(TRF, byes={**TRF.byes, ALLOCATED_BYE: bye}), points if given else FOOTBALL_POINTS

"""FIDE's tournament report file, 2016 and 2026 editions: fixed columns."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import zip_longest

from elobatch.model.choices import POOLS, DateOrder
from elobatch.model.events.details import EventDetails, Format, StatedTieBreaks
from elobatch.model.events.scoring import CHESS_POINTS, FOOTBALL_POINTS, Scoring
from elobatch.model.events.teams import TeamFacts
from elobatch.model.events.tournament import Tournament
from elobatch.model.inputs.grid import check_range
from elobatch.model.problems.findings import Place, Refusal
from elobatch.model.ratings.codes import GameKind
from elobatch.model.text import tidy
from elobatch.read import vocabulary
from elobatch.read.columns.records import Records
from elobatch.read.context import ReadContext
from elobatch.read.formats.trf_teams import (
    Record,
    RecordsByCode,
    read_special_points,
    read_team_facts,
    scoring_of,
)
from elobatch.read.games.crosstable import Crosstable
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
_REWRITTEN_CODES = (
    *("001", "012", "013", "022", "032", "042", "052", "062", "072", "082", "092", "102", "122", "132"),
    *("142", "222", "310", "XXR"),
)
"""The records that a TRF of ours has afresh. All others are kept, to be written back."""
_RECORD = re.compile(r"(001|([0-9]{3}|(?!DDD)[A-Z]{3})(?=\s)).*\S")
"""What is no comment, and no ruler over the columns."""


def is_trf(head: str) -> bool:
    return bool(
        re.search(r"\n001 [ 0-9]{3}[0-9] .{20}", f"\n{head}") or re.match(r"\s*012 .*\n0[0-9]2", head)
    )


def read_trf(file: str, lines: Iterable[str], context: ReadContext) -> Tournament:
    """Read a TRF file as a tournament. Raise Refusal if its columns are shifted or it has no rounds."""
    records: dict[str, list[Record]] = defaultdict(list)
    for number, line in enumerate(lines, 1):
        if _RECORD.match(line):
            records[line[:3]].append(Record(line.rstrip("\r\n"), Place(file, line=number)))
            check_range(len(records[line[:3]]), len(line) // _ROUND_WIDTH, Place(file, line=number))
    rows = _read_players(records["001"], context)
    columns = list(zip_longest(*rows.values(), fillvalue=""))
    rounds = {
        number: (number, [*map(tidy, texts)]) for number, texts in enumerate(columns[len(_FIELDS) :], 1)
    }
    if not rounds:
        raise NoGames(NoGamesCause.UNPLAYED)
    announced = re.match(r"[0-9]{1,6}", _fact(records, "062"))
    if announced and int(announced[0]) > len(rows):
        place = records["062"][0].place
        context.findings.warning("players-missing", place, announced=announced[0], found=len(rows))

    texts: dict[Meaning, Sequence[str]] = dict(zip(_FIELDS, columns, strict=False))
    numbers = [cells.whole_number(number) or 0 for number in texts[Meaning.NUMBER]]
    teams = read_team_facts(records)
    team_of = {player: team.name for team in reversed(teams.teams) for player in team.players}
    texts[Meaning.TEAM] = [team_of.get(number, "") for number in numbers]
    teams = teams._replace(unopposed=_unopposed(rounds, numbers))
    header = _header(records, teams if teams.teams else None, context)

    notation, scorings = _scoring(records, is_of_teams=bool(teams.teams))
    # FIDE rates no rapid or blitz game in which the players have different times.
    if len(set(_times(records))) > 1 and context.for_fide and not context.pool and header.pool in POOLS[1:]:
        context.findings.warning("unequal-times", records["222"][0].place, value=_fact(records, "222"))
        notation = _with_no_game_rated(notation)
    crosstable = Crosstable(Records.on_lines(file, list(rows), texts), context, header)
    crosstable.add_rounds(rounds, notation)
    days = {number: day for number, day in enumerate(header.details.round_days, 1) if day}
    tournament = crosstable.tournament(crosstable.numbering(), rounds=days, scorings=scorings)
    return _in_stated_scoring(tournament, scorings[0]) if records["162"] else tournament


def _in_stated_scoring(tournament: Tournament, stated: Scoring) -> Tournament:
    """Return the event with its stated scoring. Some programs give the totals at 1 for a win all the same."""
    (event,) = tournament.events
    if event.details.scoring and event.details.scoring.win == stated.win:
        return tournament
    rescored = replace(event, details=event.details._replace(scoring=stated))
    return Tournament([rescored], tournament.entrants.assign(points=math.nan), tournament.games)


def _read_players(records: Sequence[Record], context: ReadContext) -> dict[int, list[str]]:
    """Return each player's fields by their line. Raise Refusal if any line is out of its columns."""
    lines = {place: _padded_by_characters(text) for text, place in records}
    if shifted := [place for place, line in lines.items() if _is_shifted(line)]:
        raise Refusal("unreadable-row.trf", shifted[0], count=len(shifted))
    if lines:
        check_range(len(lines), max(map(len, lines.values())) // _ROUND_WIDTH, records[-1].place)
    return {place.line or 0: _read_player(line, place, context) for place, line in lines.items()}


def _fact(records: RecordsByCode, code: str) -> str:
    """Return the text of the first record with this code, or ""."""
    return "".join(tidy(each.text[3:]) for each in records[code][:1])


def _times(records: RecordsByCode) -> list[str]:
    """Return the encoded time control, or two of them: `W300-B240` gives each colour its own."""
    return sorted(re.findall(r"[WB]([0-9/+:]+)", _fact(records, "222").upper())) or [_fact(records, "222")]


def _header(records: RecordsByCode, teams: TeamFacts | None, context: ReadContext) -> EventHeader:
    """Return what the records say of the event as a whole."""
    fact = partial(_fact, records)

    def dated(code: str) -> list[tuple[str, Place]]:
        return [(text, records[code][0].place) for text in dates.find_dates(fact(code))]

    start, end = read_span(dated("042"), dated("052"), context)
    clock = time_control.clock_of(_times(records)[0], in_seconds=True) or time_control.clock_of(fact("122"))
    pool = vocabulary.pool_named_in(fact("092")) or (
        clock.pool if clock else vocabulary.pool_named_in(fact("122"))
    )
    days = _round_days(records["132"][0].text, start, end or start) if records["132"] and start else {}
    kept = [each for code, of_a_code in records.items() if code not in _REWRITTEN_CODES for each in of_a_code]
    orders = (StatedTieBreaks(fact(code), records[code][0].place) for code in ("212", "202") if records[code])
    details = EventDetails(
        fact("022"),
        personal.federation_in(fact("032")),
        fact("102"),
        cells.whole_number(fact("142") or fact("XXR")) or 0,
        tuple(map(days.get, range(1, max(days, default=0) + 1))),
        Format.TEAM if teams else vocabulary.format_named_in(fact("092")),
        fact("122"),
        clock,
        tuple("".join(sign if sign.isprintable() else " " for sign in each.text).rstrip() for each in kept),
        vocabulary.has_word("formats.double", fact("092")),
        next(orders, None),
        teams=teams,
    )
    return EventHeader(fact("012"), start, end, pool, details)


def _unopposed(rounds: Mapping[int, tuple[int, list[str]]], numbers: list[int]) -> dict[tuple[int, int], str]:
    """Return the letter of each round with no opponent, by start number and round."""
    return {
        (number, round_number): found[1].upper()
        for round_number, (_, texts) in rounds.items()
        for number, text in zip(numbers, texts, strict=True)
        if (found := re.fullmatch("0+ . (.)", text))
    }


def _with_no_game_rated(notation: Notation) -> Notation:
    """Return the notation with every played result turned into a game that is not rated."""
    played = {mark: score for mark, (kind, score) in notation.results.items() if kind is GameKind.PLAYED}
    return replace(
        notation,
        results={**notation.results, **{mark: (GameKind.NOT_RATED, score) for mark, score in played.items()}},
    )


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


def _scoring(records: RecordsByCode, *, is_of_teams: bool) -> tuple[Notation, list[Scoring]]:
    """Return the notation with the event's pairing-allocated bye, and the scorings that it may have."""
    bbp = (f"{mark} {_fact(records, code)}" for code, mark in _BBP_POINTS.items())
    text = " ".join([_fact(records, "162"), *bbp]).upper()
    given = {mark: float(value) for mark, value in re.findall(r"\b([WDLPX]) *([0-9]{1,3}(?:\.[0-9])?)", text)}
    stated = scoring_of(given, CHESS_POINTS)
    bye = {stated.loss: 0, stated.draw: 0.5, stated.win: 1}.get(given.get("P", stated.win), math.nan)
    # In a team event, record 299 is about the teams.
    special = () if is_of_teams else read_special_points(records["299"])[1]
    scorings = [
        scoring._replace(pending=pending, special=special)
        for scoring in ([stated, CHESS_POINTS] if given else [CHESS_POINTS, FOOTBALL_POINTS])
        for pending in ([given["X"]] if "X" in given else [0, scoring.draw])
    ]
    return replace(TRF, byes={**TRF.byes, ALLOCATED_BYE: bye}), scorings

"""A TRF's records of teams and of special points, in the format's edition of 2026."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from elobatch.model.events.scoring import MATCH_POINTS, Scoring, SpecialPoints
from elobatch.model.events.teams import Team, TeamAndRound, TeamFacts
from elobatch.model.problems.findings import Place, Refusal
from elobatch.model.text import tidy

_NUMBER = r"[+-]?[0-9]{0,4}\.[0-9]{1,2}|[+-]?[0-9]{1,4}"
_BYE_SCORES = {"F": 1, "H": 0.5, "Z": 0}
_POINTS_END = 17
"""In record 299, no round stands left of this column."""


class Record(NamedTuple):
    """One line of a TRF."""

    text: str
    place: Place

    def figure(self, start: int, end: int) -> float | None:
        """Return the number in these columns, or None if they are blank. Raise Refusal for anything else."""
        field = self.text[start:end].strip()
        if field and not re.fullmatch(_NUMBER, field):
            raise self.refusal()
        return float(field) if field else None

    def numbers(self, start: int) -> list[int]:
        """Return the whole numbers from this column on."""
        return list(map(int, re.findall("[0-9]{1,4}", self.text[start:])))

    def refusal(self) -> Refusal:
        return Refusal("unreadable-row.record", self.place, value=self.text[:3])


RecordsByCode = Mapping[str, Sequence[Record]]
"""A file's lines, by their codes."""


def read_special_points(
    records: Iterable[Record],
) -> tuple[tuple[SpecialPoints, ...], tuple[SpecialPoints, ...]]:
    """Return the special match points and the special game points of records 299.

    Programs differ on its columns, so it is read by the order of its fields.
    """
    match_points, game_points = [], []
    for record in records:
        mark = re.match(r"299 ([WDLFHZ+-])(?= )|299", record.text.upper())
        fields = list(re.compile(r"\S+").finditer(record.text, mark.end() if mark else 3))
        if not mark or not fields or not all(re.fullmatch(_NUMBER, each[0]) for each in fields):
            raise record.refusal()
        points = [each for each in fields[:2] if not each[0].isdigit() or each.start() < _POINTS_END]
        counts = [each[0] for each in fields[len(points) :]]
        if not points or not all(map(str.isdigit, counts)):
            raise record.refusal()
        round_number, *numbers = map(int, counts or "0")
        special = [
            SpecialPoints(mark[1] or "", float(each[0]), round_number, frozenset(numbers) - {0})
            for each in points
        ]
        has_match_points = len(points) == 2 or points[0].end() <= 11
        match_points += special[:1] if has_match_points else []
        game_points += special[has_match_points:]
    return tuple(match_points), tuple(game_points)


def read_team_facts(records: RecordsByCode) -> TeamFacts:
    """Return all that the records say of teams, but for their players' games."""
    teams = tuple(map(_team, records["310"])) or tuple(_older_teams(records["013"]))
    if not teams:
        return TeamFacts()
    if not any(each.match_points or each.game_points for each in teams):  # Some programs leave them at 0.
        teams = tuple(each._replace(match_points=None, game_points=None) for each in teams)
    byes = records["320"][:1]
    return TeamFacts(
        teams,
        next(map(_match_scoring, records["362"]), None),
        *read_special_points(records["299"]),
        by_game_points=any(re.search("(?<!_MP)_GP", each.text) for each in records["192"]),
        colours="".join(tidy(each.text[3:]).upper() for each in records["352"][:1]),
        allocated_byes=frozenset(each for record in byes for each in _allocated_byes(record)),
        allocated_points=next(((each.figure(4, 8) or 0, each.figure(9, 13) or 0) for each in byes), None),
        requested_byes=dict(each for record in records["240"] for each in _requested_byes(record)),
        forfeits=dict(each for record in records["330"] for each in _forfeits(record)),
        line_ups=dict(map(_line_up, records["300"])),
    )


def _team(record: Record) -> Team:
    """Parse a record 310."""
    number, final_place = record.figure(4, 7), record.figure(68, 71)
    if not number:
        raise record.refusal()
    return Team(
        int(number),
        tidy(record.text[8:40]),
        tuple(filter(None, record.numbers(73))),
        record.figure(54, 60),
        record.figure(61, 67),
        int(final_place) if final_place else None,
        record.text[41:53],
        record.place,
    )


def _older_teams(records: Iterable[Record]) -> Iterator[Team]:
    """Yield the team of each record 013, which has only a name and players."""
    for number, record in enumerate(records, 1):
        yield Team(
            number, tidy(record.text[4:36]), tuple(filter(None, record.numbers(36))), place=record.place
        )


def scoring_of(given: Mapping[str, float], usual: Scoring) -> Scoring:
    """Return the scoring with the points that are given under L, D and W, or else the usual ones."""
    return Scoring(given.get("L", usual.loss), given.get("D", usual.draw), given.get("W", usual.win))


def _match_scoring(record: Record) -> Scoring:
    """Parse a record 362, such as `TW 3.0   TD 1.0   TL 0.0`."""
    given = {mark: float(value) for mark, value in re.findall(rf"T([WDL]) *({_NUMBER})", record.text.upper())}
    return scoring_of(given, MATCH_POINTS)


def _allocated_byes(record: Record) -> Iterator[TeamAndRound]:
    """Yield the byes of a record 320, which has a field for each round."""
    for round_number, start in enumerate(range(14, len(record.text), 4), 1):
        if team := record.figure(start, start + 3):
            yield int(team), round_number


def _requested_byes(record: Record) -> Iterator[tuple[TeamAndRound, float]]:
    """Yield the byes of a record 240, which has their kind, a round and the teams."""
    round_number, *teams = record.numbers(5) or [0]
    score = _BYE_SCORES.get(record.text[4:5].upper(), 0)
    return (((team, round_number), score) for team in teams)


def _forfeits(record: Record) -> Iterator[tuple[TeamAndRound, tuple[int, float]]]:
    """Yield both sides of a record 330, which has a result such as `+-`, a round and two teams."""
    if len(numbers := record.numbers(6)) != 3:
        raise record.refusal()
    round_number, white, black = numbers
    for team, other, mark in ((white, black, record.text[4]), (black, white, record.text[5])):
        yield (team, round_number), (other, float(mark in "+1W"))


def _line_up(record: Record) -> tuple[TeamAndRound, tuple[int, ...]]:
    """Parse a record 300, which has a round, a team, its opponent and its players by board."""
    round_number, team = (int(record.figure(start, start + 3) or 0) for start in (4, 8))
    return (team, round_number), tuple(record.numbers(16))

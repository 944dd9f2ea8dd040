"""Workbooks with a sheet for each player, in which two players' game stands on both their sheets."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

import pandas as pd

from elobatch.model.inputs.recipe import Layout
from elobatch.model.problems.findings import Place
from elobatch.model.text import fold
from elobatch.read import thresholds
from elobatch.read.builders.game_list.logs import DAYS_APART
from elobatch.read.context import ReadContext
from elobatch.read.vocabulary import SideLabel
from elobatch.read.weigh import Verdict, weigh
from elobatch.read.weigh.reading import Reading, try_reading


class _Report(NamedTuple):
    """One game as a player's own sheet has it."""

    verdict: Verdict
    row: int
    day: Any
    score: float
    """That of the sheet's player."""
    seat: str
    """Who is White or at home, or "" if the sheet's player always stands first."""

    @property
    def place(self) -> Place:
        return self.verdict.block.grid.place(self.row)

    def may_be(self, other: "_Report") -> bool:
        """True if the two have the same day, or else the same first side."""
        if pd.isna(self.day) or pd.isna(other.day):
            return self.seat == other.seat
        return bool(abs(self.day - other.day).days <= DAYS_APART)


def name_owners(verdicts: list[Verdict], context: ReadContext) -> None:
    """Read the logs that name only opponents as their sheets' names say, if those are each other's."""
    logs = {each: each.likeliest for each in verdicts if each.likeliest and each.likeliest.table.recipe.owner}
    names = {name for reading in logs.values() for name in reading.names}
    owners = {each: _named_by_sheet(each, names) for each in logs}
    for verdict in logs if len(logs) > 1 and any(owners.values()) else ():
        if not verdict.taken and not verdict.given.owner:
            given = replace(verdict.given, owner=owners[verdict] or verdict.block.grid.sheet)
            again = weigh(verdict.block, given, verdict.header, context)
            verdict.taken, verdict.rivals = again.taken, again.rivals


def count_once(verdicts: list[Verdict], context: ReadContext) -> list[Verdict]:
    """Leave each game that two players' sheets have to the earlier. Return the tables that have no other."""
    lists = [(each, each.taken) for each in verdicts if each.taken and _may_be_a_log(each.taken)]
    reports: dict[tuple[str, str], list[_Report]] = defaultdict(list)
    repeats: dict[Verdict, list[int]] = defaultdict(list)
    for verdict, reading in lists if len(lists) > 1 else ():
        for pair, report in _reports_in(verdict, reading):
            theirs = reports[pair[::-1]]
            agreeing = (each for each in theirs if each.may_be(report) and each.score == 1 - report.score)
            if first := next(agreeing, None):
                theirs.remove(first)
                repeats[verdict].append(report.row)
            else:
                reports[pair].append(report)
    for (name, opponent), ours in reports.items():
        theirs = reports.get((opponent, name), []) if name < opponent else []
        for one, other in [(one, other) for one in ours for other in theirs if one.may_be(other)][:1]:
            there = f"{one.place.sheet or ''} {one.place.within_sheet}".strip()
            details = {"name": name, "opponent": opponent, "there": there}
            context.findings.error("rows-disagree.log", other.place, **details)
    for verdict, reading in (each for each in lists if each[0] in repeats):
        rest = verdict.block.without(repeats[verdict])
        verdict.taken = try_reading(rest, reading.proposal, verdict.header, context)
    return [each for each in repeats if each.taken and not each.taken.games]


def _may_be_a_log(reading: Reading) -> bool:
    recipe = reading.table.recipe
    return reading.fits and recipe.layout is Layout.GAMES and recipe.reports is not False


def _reports_in(verdict: Verdict, reading: Reading) -> Iterable[tuple[tuple[str, str], _Report]]:
    """Yield each game with the table's own player and the opponent, if somebody is in all its games."""
    sample = reading.first_sides(thresholds.SAMPLED_CELLS)
    in_all = set.intersection(*map(set, zip(sample["name"], sample["rival"], strict=True)))
    is_plain = len(in_all) == 1 and len(sample) >= thresholds.FEW
    own = reading.table.recipe.owner or (min(in_all) if is_plain else _named_by_sheet(verdict, in_all))
    is_a_log = any(each.side is SideLabel.OPPONENT for each in reading.table.headings)
    for game in reading.first_sides().to_dict("records") if own else ():
        report = _Report(verdict, game["row"], game["day"], game["score"], "" if is_a_log else game["name"])
        if own == game["name"]:
            yield (game["name"], game["rival"]), report
        elif own == game["rival"]:
            yield (game["rival"], game["name"]), report._replace(score=1 - report.score)


def _named_by_sheet(verdict: Verdict, names: Iterable[str]) -> str | None:
    """Return the one of these names that has all the words of the table's sheet, or None."""
    words = set(fold(verdict.block.grid.sheet or "").split())
    fitting = [name for name in names if words and words <= set(fold(name).replace(",", " ").split())]
    return fitting[0] if len(fitting) == 1 else None

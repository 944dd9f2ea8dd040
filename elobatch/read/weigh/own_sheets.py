"""Workbooks with a sheet for each player, in which two players' game stands on both their sheets."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd

from elobatch.model.inputs.recipe import Layout
from elobatch.model.text import fold
from elobatch.read import thresholds
from elobatch.read.context import ReadContext
from elobatch.read.games.second_reports import Reports
from elobatch.read.propose.sides.owners import UNNAMED_OWNER
from elobatch.read.vocabulary import SideLabel
from elobatch.read.weigh import Verdict, weigh
from elobatch.read.weigh.reading import Reading, try_reading


def name_owners(verdicts: list[Verdict], context: ReadContext) -> None:
    """Read the logs that name only opponents as their sheets' names say, if those are each other's.

    Otherwise those names are what the answers offer, so that several owners do not become one.
    """
    logs = {each: each.likeliest for each in verdicts if each.likeliest and each.likeliest.table.recipe.owner}
    names = {name for reading in logs.values() for name in reading.names}
    owners = {each: _named_by_sheet(each, names) for each in logs}
    for verdict in (each for each in logs if len(logs) > 1 and not each.taken and not each.given.owner):
        owner = owners[verdict] or verdict.block.grid.sheet
        if any(owners.values()):
            again = weigh(verdict.block, replace(verdict.given, owner=owner), verdict.header, context)
            verdict.taken, verdict.rivals = again.taken, again.rivals
        elif owner:
            verdict.rivals = [_owned_by(owner, each, verdict, context) for each in verdict.rivals]


def _owned_by(owner: str, reading: Reading, verdict: Verdict, context: ReadContext) -> Reading:
    """Return the reading of a log with this owner in place of an unnamed one."""
    proposal = reading.proposal
    if proposal.recipe.owner != UNNAMED_OWNER:
        return reading
    named = proposal._replace(recipe=replace(proposal.recipe, owner=owner))
    return try_reading(verdict.block, named, verdict.header, context)


def count_once(verdicts: list[Verdict], context: ReadContext) -> list[Verdict]:
    """Leave each game that two players' sheets have to just one. Return the tables that have no other."""
    lists = {each: each.taken for each in verdicts if each.taken and each.taken.fits}
    logs = [_own_games(verdict, reading) for verdict, reading in lists.items() if len(lists) > 1]
    if sum(len(each) > 0 for each in logs) < 2:
        return []
    games = pd.concat(logs, ignore_index=True)
    tables = [verdict for verdict, log in zip(lists, logs, strict=True) for _ in log.index]
    rows, scores = games["row"].tolist(), games["score"].to_numpy()
    # Without dates, only who was White or at home tells two games apart.
    is_dated = games["day"].notna().all()
    days = games["day"].to_numpy("datetime64[D]").astype(int) * is_dated
    seats = np.where(is_dated, "", games["seat"])
    sides, repeats = list(zip(games["name"], games["rival"], strict=True)), defaultdict(list)
    is_rematch = np.array([row + 1 in each.given.rematches for row, each in zip(rows, tables, strict=True)])
    for *pair, agree in Reports(sides, seats, days, scores, 1 - scores, is_rematch).pairs():
        first, again = sorted(pair)
        repeats[tables[again]].append(rows[again])
        if not agree:
            there, here = (tables[each].block.grid.place(rows[each]) for each in (first, again))
            name, opponent, cell = *sides[again], f"{there.sheet or ''} {there.cell}".strip()
            context.findings.error("rows-disagree.log", here, there=cell, name=name, opponent=opponent)
    for verdict, repeated in repeats.items():
        rest = verdict.block.without(repeated)
        verdict.taken = try_reading(rest, lists[verdict].proposal, verdict.header, context)
    return [each for each in repeats if not each.has_games]


def _own_games(verdict: Verdict, reading: Reading) -> pd.DataFrame:
    """Return a list's games from the side of the one player who is in them all, if there is one."""
    recipe, sample = reading.table.recipe, reading.first_sides(thresholds.SAMPLED_CELLS)
    in_all = set.intersection(*map(set, zip(sample["name"], sample["rival"], strict=True)))
    is_plain = len(in_all) == 1 and len(sample) >= thresholds.FEW
    own = recipe.owner or (min(in_all) if is_plain else _named_by_sheet(verdict, in_all))
    is_kept = own and recipe.layout is Layout.GAMES and recipe.reports is not False
    games = reading.first_sides(None if is_kept else 0)
    is_a_log = any(each.side is SideLabel.OPPONENT for each in reading.table.headings)
    games = games.assign(seat="" if is_a_log else games["name"])
    turned = games.assign(name=games["rival"], rival=games["name"], score=1 - games["score"])
    return pd.concat([each[each["name"] == own] for each in (games, turned)])


def _named_by_sheet(verdict: Verdict, names: Iterable[str]) -> str | None:
    """Return the one of these names that has all the words of the table's sheet, or None."""
    words = set(fold(verdict.block.grid.sheet or "").split())
    fitting = [name for name in names if words and words <= set(fold(name).replace(",", " ").split())]
    return fitting[0] if len(fitting) == 1 else None

"""Adding up rated months into the one Period that every report is made of."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd

from elobatch.engine.rating.course import RatedMonth
from elobatch.engine.rating.participants import PeriodGames
from elobatch.engine.rating.period import EntryTerms, MonthlyFigures, Period
from elobatch.model.frames import Array, either
from elobatch.systems.interface import Figures, RatedPeriod, RatingSystem

_SUMS = (
    "points",
    "games",
    "score",
    "expected",
    "change_exact",
    "change",
    "change_if_k40",
    "opponent_ratings",
    "months",
)


def period_of(months: Sequence[RatedMonth], games: PeriodGames, system: RatingSystem) -> Period:
    """Return these months as one period, whose `games` are all of theirs, seated by event."""
    rows = [month.rows for month in months] if len(months) > 1 else [slice(None)]
    player, by_month = (
        np.concatenate([each.players for each in months]),
        _joined(list(map(_of_players, months))),
    )
    players = _over_months(by_month, player, len(games.participants.players), firsts=("rating",))
    if len(months) > 1:
        players |= system.over_all(players) | _k_over_months(by_month, players, player)

    entry = np.concatenate([_whole_entries(month, games, at) for month, at in zip(months, rows, strict=True)])
    entries = _over_months(
        _joined([each.rated.entries for each in months]), entry, len(games.entries), ("rating",)
    )
    terms = _joined([{name: getattr(each.entries, name) for name in EntryTerms._fields} for each in months])
    first_terms = _over_months(terms, entry, len(games.entries), firsts=EntryTerms._fields)
    rated = RatedPeriod(months[-1].rated.state, players, entries, partial(_of_sides, months, rows))
    is_game_by_game = any(month.sides.turn is not None for month in months)
    return Period(
        games,
        EntryTerms(**first_terms),
        rated,
        monthly=MonthlyFigures(player, by_month),
        is_game_by_game=is_game_by_game,
    )


def _of_players(month: RatedMonth) -> Figures:
    """Return the figures of a month's players, with their points and the month itself."""
    entries, size = month.entries, len(month.players)
    points = entries.total(np.bincount(month.sides.entry, np.fmax(month.sides.score, 0), len(entries.player)))
    label = np.full(size, None if np.isnat(month.month) else str(month.month), object)
    return month.rated.players | {"points": points[month.players], "month": label, "months": np.ones(size)}


def _whole_entries(month: RatedMonth, games: PeriodGames, rows: slice | Array) -> Array:
    """Return the entry in `games` of which each of a month's entries is a part."""
    whole = np.zeros(len(month.entries.player), np.intp)
    for own, seat in zip(month.sides.seats, games.sides.seats, strict=True):
        is_taken = own >= 0
        whole[own[is_taken]] = seat[rows][is_taken]
    return whole


def _joined(parts: Sequence[Figures]) -> Figures:
    return (
        parts[0]
        if len(parts) == 1
        else {name: np.concatenate([each[name] for each in parts]) for name in parts[0]}
    )


def _over_months(figures: Figures, owner: Array, size: int, firsts: Sequence[str]) -> Figures:
    """Return each owner's figures from their rows in order: the sum, the `firsts`, or else the last."""
    first, last = np.zeros((2, size), np.intp)
    last[owner], first[owner[::-1]] = np.arange(len(owner)), np.arange(len(owner))[::-1]
    totals = {name: each[first if name in firsts else last] for name, each in figures.items()}
    if (first != last).any():
        totals |= {name: _sums(figures[name], owner, size) for name in figures.keys() & _SUMS}
    return totals


def _sums(values: Array, owner: Array, size: int) -> Array:
    """Return each owner's sum, or NaN if all their values are."""
    return pd.Series(values).groupby(owner).sum(min_count=1).reindex(range(size)).to_numpy(float).round(10)


def _k_over_months(by_month: Figures, totals: Figures, player: Array) -> Figures:
    """Return what is said of K over several months. A cap belongs to one month, and so is not shown."""
    if "change_if_k40" not in by_month:
        return {}
    if_40 = _sums(either(by_month["change_if_k40"], by_month["change"]), player, len(totals["k"]))
    return {
        "change_if_k40": np.where(np.isnan(totals["change_if_k40"]), np.nan, if_40),
        "k_uncapped": np.where(totals["months"] > 1, totals["k"], totals["k_uncapped"]),
    }


def _of_sides(months: Sequence[RatedMonth], rows: Sequence[slice | Array]) -> Figures:
    """Return the figures of every side, each with its own month and that month's K."""
    parts = []
    for month in months:
        entry, label = month.sides.entry, None if np.isnat(month.month) else str(month.month)
        k = {"k": month.rated.entries["k"][entry]} if "k" in month.rated.entries else {}
        parts.append(k | month.rated.sides() | {"month": np.full(len(entry), label, object)})
    if len(parts) == 1:
        return parts[0]
    order = np.argsort(np.r_[tuple(rows)])
    return {name: each[order] for name, each in _joined(parts).items()}

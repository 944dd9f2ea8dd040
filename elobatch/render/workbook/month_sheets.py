"""For several events: their index, and each player's change in each."""

from collections import Counter
from collections.abc import Callable, Mapping
from datetime import date
from typing import NamedTuple

import numpy as np

from elobatch.engine.pipeline import Run
from elobatch.engine.rating.period import Period
from elobatch.model.frames import lines_of
from elobatch.render.norms import provisional
from elobatch.render.workbook import styles
from elobatch.render.workbook.book import Sheet, address
from elobatch.render.workbook.formulas import Formulas
from elobatch.render.workbook.titled_table import TableColumn, column, pool_column, write_table


class _EventRow(NamedTuple):
    """One event's row on the Events sheet."""

    number: int
    event: str
    start: date | None
    end: date | None
    pool: str
    players: int
    games: int
    warnings: int
    remark: str


class _EntryRow(NamedTuple):
    """One player's result in one event, as a row on the sheet by event."""

    entry: int
    position: int
    name: str
    pool: str
    event: str
    rating: float | None
    k: float | None
    games: int
    score: float
    change_exact: float | None
    change: float | None
    new_rating: float | None


def write_index(sheet: Sheet, subtitle: str, run: Run, period: Period, tables: Mapping[int, str]) -> None:
    """Write the Events sheet: each event's dates and its counts of players, games and warnings.

    `tables` has the title of each event's own sheet, to link to.
    """
    words, event_of_side = sheet.words, period.period_games.games["event"].to_numpy()
    rated = period.rated.sides()["reason"] == 0
    # A game has a row for each of its two or four players.
    share = np.where(period.period_games.sides.partner >= 0, 1 / 4, 1 / 2)
    games = np.bincount(event_of_side, rated * share).round().astype(int).tolist()
    players = period.entries["event"].value_counts()
    warnings = Counter((problem.file, problem.sheet) for problem in run.problems)
    rows = [
        _EventRow(
            number,
            event.name,
            event.start,
            event.end,
            str(event.pool),
            int(players[number]),
            games[number],
            sum(warnings[event.origin.file, each] for each in {event.origin.sheet, None}),
            provisional(run.stages[number], words),
        )
        for number, event in run.events.items()
    ]
    rows.sort(key=lambda row: (row.start or date.max, row.event))
    columns = [
        column(
            "event", link=lambda row: address(tables[row.number]) if row.number in tables else None, widest=60
        ),
        *(column(name, style=styles.DATE, optional=True) for name in ("start", "end")),
        column(
            "pool", lambda row: words(f"pool.{row.pool}") if run.options.sport.pools else None, optional=True
        ),
        column("players", style=styles.WHOLE),
        column("counted-games", "games"),
        column("warnings", style=styles.WHOLE),
        column("remark", optional=True),
    ]
    write_table(sheet, words("sheet.events"), subtitle, columns, rows)


def write_by_event(sheet: Sheet, run: Run, period: Period, formulas: Formulas | None) -> None:
    """Write a row for each player and event, with the rating change from that event.

    The period's change stands beside each player's last event.
    """
    players = period.players[["position", "name", "pool", "change", "new_rating"]]
    entries = (
        period.entries.drop(columns="pool").join(players, on="player").sort_values("position", kind="stable")
    )
    entries.loc[entries["player"].duplicated(keep="last"), ["change", "new_rating"]] = np.nan
    entries["event"] = entries["event"].map({number: event.name for number, event in run.events.items()})
    rows = lines_of(entries.assign(entry=entries.index), _EntryRow)
    columns = [
        column("player", "name"),
        *pool_column(sheet.words, rows),
        column("event", widest=60),
        *map(column, ("rating", "k")),
        column("counted-games", "games"),
        column("counted-score", "score"),
        column("event-change", "change_exact", style=styles.EXACT_CHANGE),
        column("period-change", "change", style=styles.CHANGE),
        column("new-rating"),
    ]
    columns = _following_k(columns, period, formulas) if formulas else columns
    title, subtitle = (
        sheet.words("sheet.by-event"),
        sheet.words("subtitle.by-event" if period.month_count == 1 else "rule.months.any"),
    )
    write_table(sheet, title, subtitle, columns, rows, together=lambda row: row.position)


def _following_k(columns: list[TableColumn], period: Period, formulas: Formulas) -> list[TableColumn]:
    """Return the columns of the sheet by event, with formulas for those that rest on K."""
    players, entries = (
        period.player_lines,
        {each.number: each for each in map(formulas.entry_of, period.game_lines)},
    )
    steps: dict[str, Callable[[_EntryRow], str | None]] = {
        "column.k": lambda row: formulas.k(entries[row.entry]) if row.k and row.entry in entries else None,
        "column.event-change": lambda row: (
            formulas.change_in_event(players[row.position], row.entry) if row.k else None
        ),
        # Only a player's last row has these two.
        "column.period-change": lambda row: (
            None if row.change is None else formulas.looked_up("Change", players[row.position])
        ),
        "column.new-rating": lambda row: (
            None if row.change is None else formulas.looked_up("NewRating", players[row.position])
        ),
    }
    return [each._replace(formula=steps.get(each.key)) for each in columns]

"""Summary: the biggest changes and upsets, first ratings, and two charts."""

from collections.abc import Mapping, Sequence
from functools import partial
from heapq import nlargest, nsmallest
from operator import attrgetter
from typing import Any

import numpy as np
from openpyxl.chart import BarChart, Reference, ScatterChart, Series
from openpyxl.chart.data_source import AxDataSource, StrRef
from openpyxl.chart.marker import DataPoint
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.drawing.line import LineProperties
from openpyxl.worksheet.pagebreak import Break

from elobatch.report.lines import GameLine, Lines, PlayerLine
from elobatch.report.workbook import styles
from elobatch.report.workbook.book import Sheet
from elobatch.report.workbook.stream import Cell
from elobatch.report.workbook.tables import HEADING_ROW, Column, field_column, write_rows, write_title
from elobatch.rules.codes import Reason, Status

_WIDTHS = (36, 12, 12, 12, 36)
_GAINS, _LOSSES, _UPSETS, _FIRST_RATINGS = 10, 5, 8, 100
_CHART_ROWS = 22
_PLOTTED_PLAYERS = 3000


def write_summary(
    sheet: Sheet,
    subtitle: str,
    players: Sequence[PlayerLine],
    upsets: Sequence[GameLine],
    changes: Sheet,
    changes_columns: Mapping[str, int],
) -> None:
    words = sheet.words
    several_pools = players[0].pool != players[-1].pool

    column = partial(field_column, words)

    def section(key: str, columns: list[Column], records: Sequence[Any]) -> None:
        sheet.add()
        sheet.add(Cell(words(f"summary.{key}"), styles.SECTION))
        if records:
            write_rows(sheet, columns, records, _WIDTHS)
        else:
            sheet.add(Cell(words("summary.none"), styles.SUBTITLE))

    def named(name: str, pool: str) -> str:
        return f"{name} ({words(f'pool.{pool}')})" if several_pools else name

    player = Column(words("column.player"), lambda each: named(each.name, each.pool))
    gains = nlargest(_GAINS, (each for each in players if (each.change or 0) > 0), attrgetter("change"))
    losses = nsmallest(_LOSSES, (each for each in players if (each.change or 0) < 0), attrgetter("change"))
    movers = gains + losses[::-1]
    sheet.lay_out(_WIDTHS)
    write_title(sheet, words("sheet.summary"), subtitle, sum(_WIDTHS))
    result = Column(
        words("column.result"),
        lambda each: words(
            "summary.result",
            score=words.number(each.score),
            games=each.games,
            expected=words.number(each.expected, 2),
        ),
    )
    section(
        "changes",
        [
            player,
            column("rating", "rating"),
            column("change", "change", styles.CHANGE),
            column("new-rating", "new_rating"),
            result,
        ],
        movers,
    )
    last_mover = sheet.height
    section(
        "upsets",
        [
            Column(
                words("column.winner"),
                lambda game: named(" / ".join(filter(None, (game.player, game.partner))), game.pool),
            ),
            column("rating", "rating"),
            column("expected", "expected", styles.HUNDREDTHS),
            column("opponent-rating", "opponent_rating"),
            column("opponent", "opponent", styles.TEXT),
        ],
        upsets,
    )
    if firsts := [each for each in players if each.status == Status.FIRST_RATING.label]:
        columns = [
            player,
            column("games", "games"),
            column("score", "score", styles.SCORE),
            column("first-rating", "new_rating"),
        ]
        section("first-ratings", columns, nlargest(_FIRST_RATINGS, firsts, attrgetter("new_rating")))

    sheet.add()
    sheet.worksheet.row_breaks.append(Break(sheet.height))
    if movers:
        _place(sheet, _changes_chart(sheet, last_mover - len(movers) + 1, last_mover, len(gains)), "changes")
    expected, score = (changes_columns[words(f"column.{name}")] for name in ("expected", "score"))
    _place(sheet, _expectation_chart(changes, expected, score), "expectation")
    sheet.finish()


def biggest_upsets(lines: Lines) -> list[GameLine]:
    """Wins by the side that was rated furthest below, once for each game."""
    sides, rated = lines.period.seating.sides, lines.period.rated.sides
    rows = np.flatnonzero(
        (rated.reason == Reason.COUNTS)
        & (sides.score == 2)
        & (rated.difference < 0)
        & (sides.partner < sides.entry)
    )
    return list(lines.games(rows[np.argsort(rated.difference[rows], kind="stable")[:_UPSETS]]))


def _changes_chart(sheet: Sheet, first_row: int, last_row: int, gains: int) -> BarChart:
    chart = BarChart()
    chart.type, chart.gapWidth = "bar", 45
    series: Any = Series(
        Reference(sheet.worksheet, 3, first_row, 3, last_row), title=sheet.words("column.change")
    )
    series.cat = AxDataSource(strRef=StrRef(str(Reference(sheet.worksheet, 1, first_row, 1, last_row))))
    series.invertIfNegative = False
    series.dPt = [
        DataPoint(
            number,
            invertIfNegative=False,
            spPr=GraphicalProperties(solidFill=styles.GAIN if number < gains else styles.LOSS),
        )
        for number in range(last_row - first_row + 1)
    ]
    chart.series.append(series)
    chart.x_axis.scaling.orientation, chart.x_axis.tickLblPos = "maxMin", "low"
    chart.y_axis.crosses = "max"
    return chart


def _expectation_chart(changes: Sheet, expected_column: int, score_column: int) -> ScatterChart:
    last_row = min(changes.height, HEADING_ROW + _PLOTTED_PLAYERS)
    expected, score = (
        Reference(changes.worksheet, each, HEADING_ROW + 1, each, last_row)
        for each in (expected_column, score_column)
    )
    players: Any = Series(score, expected, title=changes.words("column.score"))
    players.graphicalProperties.line.noFill = True
    players.marker.symbol, players.marker.size = "circle", 6
    players.marker.graphicalProperties = GraphicalProperties(solidFill=styles.INK)
    # Expectation against itself draws the diagonal.
    par: Any = Series(expected, expected, title=changes.words("column.expected"))
    par.marker.symbol, par.smooth = "none", False
    par.graphicalProperties.line = LineProperties(solidFill="9CA3AF", w=12000)
    chart = ScatterChart(scatterStyle="lineMarker")
    chart.series += [players, par]
    chart.x_axis.title, chart.y_axis.title = changes.words("column.expected"), changes.words("column.score")
    axis: Any
    for axis in (chart.x_axis, chart.y_axis):
        axis.title.overlay, axis.number_format, axis.scaling.min = False, "0.0", 0
    return chart


def _place(sheet: Sheet, chart: Any, key: str) -> None:
    chart.title = sheet.words(f"chart.{key}")
    chart.title.overlay, chart.legend, chart.roundedCorners = False, None, False
    chart.width, chart.height = 20, 11
    for axis in (chart.x_axis, chart.y_axis):
        axis.delete = False
        if axis.majorGridlines:
            axis.majorGridlines.spPr = GraphicalProperties(
                ln=LineProperties(solidFill=styles.NOT_COUNTED_FILL)
            )
    sheet.worksheet.add_chart(chart, f"A{sheet.height + 1}")
    for _ in range(_CHART_ROWS + 1):
        sheet.add()

"""The summary's charts. Each holds its own values too: a preview does not look them up in the cells."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any, NamedTuple

from openpyxl.chart import BarChart, LineChart, Reference, ScatterChart, Series
from openpyxl.chart.data_source import AxDataSource, NumData, NumVal, StrData, StrRef, StrVal
from openpyxl.chart.legend import Legend
from openpyxl.chart.marker import DataPoint
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.drawing.line import LineProperties

from elobatch.model.lines import PlayerLine
from elobatch.render.workbook import styles
from elobatch.render.workbook.book import Sheet
from elobatch.render.workbook.titled_table import HEADING_ROW

_HEIGHT, _LEAST_HEIGHT = 12, 5.5
"""In centimetres."""
_LINE_COLOURS = (styles.INK, "D97706", styles.GAIN, styles.LOSS, "7C3AED")
_CHARACTER_CENTIMETRES = 0.195
_PLOTTED_PLAYERS = 3000
_NAME_COLUMN, _CHANGE_COLUMN = 1, 3


class Plotted(NamedTuple):
    """A table of players on another sheet."""

    sheet: Sheet
    players: Sequence[PlayerLine]
    columns: Mapping[str, int]


def add_changes(sheet: Sheet, bars: Sequence[tuple[str, float]], first_row: int) -> None:
    """`bars` are the names and changes that stand on `sheet` from `first_row` down."""
    names, changes = (
        Reference(sheet.worksheet, column, first_row, column, first_row + len(bars) - 1)
        for column in (_NAME_COLUMN, _CHANGE_COLUMN)
    )
    series: Any = Series(changes, title=sheet.words("column.change"))
    series.val.numRef.numCache = _numbers([change for _, change in bars])
    labels = StrData(len(bars), [StrVal(number, name) for number, (name, _) in enumerate(bars)])
    series.cat = AxDataSource(strRef=StrRef(str(names), labels))
    series.invertIfNegative = False
    fills = (GraphicalProperties(solidFill=styles.GAIN if change > 0 else styles.LOSS) for _, change in bars)
    series.dPt = [DataPoint(number, invertIfNegative=False, spPr=fill) for number, fill in enumerate(fills)]
    chart = BarChart()
    chart.type, chart.gapWidth = "bar", 45
    chart.series.append(series)
    chart.x_axis.scaling.orientation, chart.x_axis.tickLblPos, chart.x_axis.tickLblSkip = "maxMin", "low", 1
    chart.y_axis.crosses = "max"
    _place(sheet, chart, "changes")


def add_expectation(sheet: Sheet, table: Plotted) -> None:
    words, plotted = sheet.words, table.players[:_PLOTTED_PLAYERS]

    def against_expected(field: str) -> Any:
        across, up = (
            Reference(table.sheet.worksheet, each, HEADING_ROW + 1, each, HEADING_ROW + len(plotted))
            for each in (table.columns["column.expected"], table.columns[f"column.{field}"])
        )
        series: Any = Series(up, across, title=words(f"column.{field}"))
        series.xVal.numRef.numCache = _numbers([each.expected for each in plotted])
        series.yVal.numRef.numCache = _numbers([getattr(each, field) for each in plotted])
        return series

    dots, diagonal = against_expected("score"), against_expected("expected")
    dots.graphicalProperties.line.noFill = True
    dots.marker.symbol, dots.marker.size = "circle", 6
    dots.marker.graphicalProperties = GraphicalProperties(solidFill=styles.INK)
    diagonal.marker.symbol, diagonal.smooth = "none", False
    diagonal.graphicalProperties.line = LineProperties(solidFill="9CA3AF", w=12000)
    chart = ScatterChart(scatterStyle="lineMarker")
    chart.series += [dots, diagonal]
    chart.x_axis.title, chart.y_axis.title = words("column.expected"), words("column.score")
    axis: Any
    for axis in (chart.x_axis, chart.y_axis):
        axis.title.overlay, axis.number_format, axis.scaling.min = False, "0.0", 0
    _place(sheet, chart, "expectation")


class Trend(NamedTuple):
    """Some months of the first rows of a table on another sheet."""

    sheet: Sheet
    first_column: int
    months: Sequence[str]
    lines: Sequence[tuple[str, Sequence[float | None]]]


def add_trend(sheet: Sheet, trend: Trend) -> None:
    def cells(row: int) -> Reference:
        return Reference(
            trend.sheet.worksheet, trend.first_column, row, trend.first_column + len(trend.months) - 1, row
        )

    chart = LineChart()
    months = StrData(len(trend.months), [StrVal(number, month) for number, month in enumerate(trend.months)])
    for row, ((name, ratings), colour) in enumerate(
        zip(trend.lines, _LINE_COLOURS, strict=False), HEADING_ROW + 1
    ):
        series: Any = Series(cells(row), title=name)
        series.val.numRef.numCache, series.smooth = _numbers(ratings), False
        series.cat = AxDataSource(strRef=StrRef(str(cells(HEADING_ROW)), months))
        series.graphicalProperties.line = LineProperties(solidFill=colour, w=28000)
        series.marker.symbol, series.marker.size = "circle", 6
        series.marker.graphicalProperties = GraphicalProperties(solidFill=colour)
        chart.series.append(series)
    known = [rating for _, ratings in trend.lines for rating in ratings if rating]
    chart.y_axis.scaling.min, chart.y_axis.number_format = (min(known) - 10) // 50 * 50, "0"
    sheet.add()
    height = min(sheet.rows_left * sheet.row_centimetres, _HEIGHT)
    if height < _LEAST_HEIGHT:
        sheet.begin_page()
        sheet.add()  # or the chart's frame shows on the page before
        height = _HEIGHT
    _place(sheet, chart, "leaders", height)
    chart.legend = Legend(legendPos="b")
    chart.width = min(chart.width, int(sheet.width * sheet.zoom * _CHARACTER_CENTIMETRES))


def _numbers(values: Sequence[float | None]) -> NumData:
    points = [NumVal(number, v=value) for number, value in enumerate(values) if value is not None]
    return NumData(ptCount=len(values), pt=points)


def _place(sheet: Sheet, chart: Any, key: str, height: float = _HEIGHT) -> None:
    chart.title = sheet.words(f"chart.{key}")
    chart.title.overlay, chart.legend, chart.roundedCorners = False, None, False
    chart.width, chart.height = 20, height
    for axis in (chart.x_axis, chart.y_axis):
        axis.delete = False
        if axis.majorGridlines:
            faint = LineProperties(solidFill=styles.NOT_COUNTED_FILL)
            axis.majorGridlines.spPr = GraphicalProperties(ln=faint)
    sheet.worksheet.add_chart(chart, f"A{sheet.height + 1}")
    for _ in range(ceil(height / sheet.row_centimetres) + 1):
        sheet.add()

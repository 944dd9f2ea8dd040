"""The charts of an event's summary and of a club's list."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from heapq import nlargest
from itertools import chain
from math import ceil
from typing import Any, NamedTuple

from elobatch.model.ratings.lines import PlayerLine
from elobatch.render.workbook import styles
from elobatch.render.workbook.book import Sheet
from elobatch.render.workbook.titled_table import HEADING_ROW

_WIDTH, _HEIGHT, _LEAST_HEIGHT = 19.5, 12, 5.5
"""These sizes are in centimetres."""
_CENTIMETRE_PIXELS = 96 / 2.54
_CHARACTER_CENTIMETRES = 0.18
_LINE_COLOURS = (styles.INK, "D97706", styles.GAIN, styles.LOSS, "7C3AED")
_GRIDLINES = {"major_gridlines": {"visible": True, "line": {"color": f"#{styles.NOT_COUNTED_FILL}"}}}
_PLOTTED_PLAYERS = 3000
_MONTH_DAYS, _MOST_TICKS = 365.25 / 12, 10
_DAY_ZERO = date(1899, 12, 30)
"""Excel counts days from this one."""
_NAME_COLUMN, _CHANGE_COLUMN = 0, 2


class PlottedTable(NamedTuple):
    """A table of players on another sheet, which a chart takes its figures from."""

    sheet: Sheet
    players: Sequence[PlayerLine]
    columns: Mapping[str, int]
    """Each column's number, counted from 1, by the key of its heading."""


class Trend(NamedTuple):
    """The leaders' ratings over some months, and where they stand on another sheet, for a line chart."""

    sheet: Sheet
    first_column: int
    """The column of the first month, counted from 1."""
    months: Sequence[str]
    lines: Sequence[Sequence[float | None]]
    """Each row's ratings in those months."""


def add_changes(sheet: Sheet, changes: Sequence[float], first_row: int) -> None:
    """Add a bar chart of the rating changes that stand on `sheet` from `first_row` down, counted from 1."""

    def cells(column: int) -> list[object]:
        return [sheet.title, first_row - 1, column, first_row + len(changes) - 2, column]

    chart = sheet.book.workbook.add_chart({"type": "bar"})
    chart.add_series(
        {
            "name": sheet.words("column.change"),
            "categories": cells(_NAME_COLUMN),
            "values": cells(_CHANGE_COLUMN),
            "points": [{"fill": _colour(styles.GAIN if each > 0 else styles.LOSS)} for each in changes],
            "gap": 45,
        }
    )
    chart.set_y_axis({"reverse": True, "label_position": "low", "interval_unit": 1, "crossing": "max"})
    chart.set_x_axis(_GRIDLINES)
    chart.set_legend({"none": True})
    _insert_chart(sheet, chart, "changes")


def add_expectation(sheet: Sheet, table: PlottedTable) -> None:
    """Add a scatter chart of each player's score against the expected one, with the diagonal."""
    words, count = sheet.words, min(len(table.players), _PLOTTED_PLAYERS)

    def cells(key: str) -> list[object]:
        column = table.columns[key] - 1
        return [table.sheet.title, HEADING_ROW, column, HEADING_ROW + count - 1, column]

    def against_expected(key: str) -> dict[str, object]:
        return {"name": words(key), "categories": cells("column.expected"), "values": cells(key)}

    chart = sheet.book.workbook.add_chart({"type": "scatter"})
    chart.add_series(against_expected("column.score") | {"marker": _dot(styles.INK)})
    diagonal = {"marker": {"type": "none"}, "line": _colour("9CA3AF") | {"width": 1}}
    chart.add_series(against_expected("column.expected") | diagonal)
    axis = _GRIDLINES | {"num_format": "0.0", "min": 0}
    chart.set_x_axis(axis | {"name": words("column.expected")})
    chart.set_y_axis(axis | {"name": words("column.score")})
    chart.set_legend({"none": True})
    _insert_chart(sheet, chart, "expectation")


def add_trend(sheet: Sheet, trend: Trend) -> None:
    """Add a line chart of the leaders' ratings by month, on this printed page if it has room."""

    def cells(row: int) -> list[object]:
        return [
            trend.sheet.title,
            row,
            trend.first_column - 1,
            row,
            trend.first_column + len(trend.months) - 2,
        ]

    chart = sheet.book.workbook.add_chart({"type": "line"})
    for row, colour in enumerate(_LINE_COLOURS[: len(trend.lines)], HEADING_ROW):
        chart.add_series(
            {
                # Given as text, a name such as `=A1` would be taken for a reference.
                "name": [trend.sheet.title, row, _NAME_COLUMN],
                "categories": cells(HEADING_ROW - 1),
                "values": cells(row),
                "line": _colour(colour) | {"width": 2.25},
                "marker": _dot(colour),
            }
        )
    lowest = min(rating for ratings in trend.lines for rating in ratings if rating)
    chart.set_y_axis(_GRIDLINES | {"min": (lowest - 10) // 50 * 50, "num_format": "0"})
    chart.set_legend({"position": "bottom"})
    sheet.add()
    height = min(sheet.rows_left * sheet.row_centimetres, _HEIGHT)
    if height < _LEAST_HEIGHT:
        sheet.begin_page()
        sheet.add()  # Without this row, the chart's frame shows on the page before.
        height = _HEIGHT
    _insert_chart(
        sheet, chart, "leaders", min(_WIDTH, int(sheet.width * sheet.zoom * _CHARACTER_CENTIMETRES)), height
    )


def mid_month(line: PlayerLine) -> date:
    """Return the day that stands for a line's month. Ticks that are evenly spaced from it stay in theirs."""
    return date.fromisoformat(f"{line.month}-15")


def add_courses(sheet: Sheet, table: PlottedTable) -> None:
    """Add a line for each of the players who were rated in most months, from a table of players' months."""
    rows: dict[str, list[int]] = defaultdict(list)
    for row, line in enumerate(table.players, HEADING_ROW):
        rows[line.key] += [row] if line.new_rating or rows[line.key] else []
    longest = [each for each in nlargest(len(_LINE_COLOURS), rows.values(), len) if len(each) > 1]
    if not longest:
        return
    chart = sheet.book.workbook.add_chart({"type": "scatter", "subtype": "straight_with_markers"})
    name, month, rating = (table.columns[f"column.{key}"] - 1 for key in ("player", "month", "new-rating"))
    for (first, *_, last), colour in zip(longest, _LINE_COLOURS, strict=False):
        chart.add_series(
            {
                "name": [table.sheet.title, first, name],
                "categories": [table.sheet.title, first, month, last, month],
                "values": [table.sheet.title, first, rating, last, rating],
                "line": _colour(colour) | {"width": 2.25},
                "marker": _dot(colour),
            }
        )
    lowest = min(filter(None, (table.players[row - HEADING_ROW].new_rating for row in chain(*longest))))
    start, end = (bound(map(mid_month, table.players)) for bound in (min, max))
    step = _MONTH_DAYS * ceil((end - start).days / _MONTH_DAYS / _MOST_TICKS)
    chart.set_x_axis(
        {
            "num_format": "yyyy-mm",
            "min": (start - _DAY_ZERO).days,
            "max": (end - _DAY_ZERO).days + 2,
            "major_unit": step,
        }
    )
    chart.set_y_axis(_GRIDLINES | {"min": (lowest - 10) // 50 * 50, "num_format": "0"})
    chart.set_legend({"position": "bottom"})
    _insert_chart(sheet, chart, "course")


def _colour(colour: str) -> dict[str, object]:
    """Return XlsxWriter's options for a fill or line of this hex colour."""
    return {"color": f"#{colour}"}


def _dot(colour: str) -> dict[str, object]:
    """Return XlsxWriter's options for a round marker of this hex colour."""
    return {"type": "circle", "size": 6, "fill": _colour(colour), "border": _colour(colour)}


def _insert_chart(sheet: Sheet, chart: Any, key: str, width: float = _WIDTH, height: float = _HEIGHT) -> None:
    """Give the chart its title and its size in centimetres, insert it at the next row, and skip past it."""
    chart.set_title({"name": sheet.words(f"chart.{key}")})
    chart.set_size({"width": round(width * _CENTIMETRE_PIXELS), "height": round(height * _CENTIMETRE_PIXELS)})
    sheet.worksheet.insert_chart(sheet.height, 0, chart)
    sheet.skip_to(sheet.height + ceil(height / sheet.row_centimetres) + 1)

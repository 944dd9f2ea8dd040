"""A sheet that is one titled table, with fitted columns and a filter."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from elobatch.report.workbook import styles
from elobatch.report.workbook.book import Cell, CellValue, Sheet
from elobatch.report.workbook.styles import Style

HEADING_ROW = 4
_MEASURED_ROWS = 5000


class Column(NamedTuple):
    heading: str
    value: Callable[[Any], CellValue]
    style: Style = styles.TEXT
    optional: bool = False
    """Left out if no row has a value for it."""
    link: Callable[[Any], str | None] | None = None
    widest: int = 40


def fit(heading: str, values: Iterable[CellValue], widest: int = 40) -> float:
    """Room for the values, and for the heading's longest word beside a filter's arrow."""
    longest = max(
        (
            len(each) + 3
            if isinstance(each, str)
            else len(str(each)[: 10 if not isinstance(each, float) else 6]) + 3
            for each in values
            if each is not None
        ),
        default=0,
    )
    return max(min(longest, widest), max(map(len, heading.split()), default=0) + 4, 6)


def shown(columns: Iterable[Column], records: Sequence[Any]) -> list[Column]:
    return [
        each
        for each in columns
        if not each.optional or any(each.value(record) not in (None, "") for record in records)
    ]


def write_table(
    sheet: Sheet,
    title: str,
    subtitle: str,
    columns: Sequence[Column],
    records: Sequence[Any],
    *,
    frozen_columns: int = 1,
    grey: Callable[[Any], bool] = lambda _: False,
) -> None:
    """The first record lands in the row after HEADING_ROW."""
    widths = [
        fit(each.heading, map(each.value, islice(records, _MEASURED_ROWS)), each.widest) for each in columns
    ]
    sheet.lay_out(widths, heading_row=HEADING_ROW, frozen_columns=frozen_columns)
    write_title(sheet, title, subtitle, sum(widths))
    sheet.add()
    write_rows(sheet, columns, records, widths, grey)
    sheet.finish(filter_from=HEADING_ROW)


def write_title(sheet: Sheet, title: str, subtitle: str, room: float) -> None:
    """Two rows. A long title gets smaller letters, so that the page does not cut it."""
    size = max(10, min(styles.TITLE.size, int(10 * room / max(len(title), 1))))
    sheet.worksheet.row_dimensions[1].height = 26
    sheet.add(Cell(title, styles.TITLE._replace(size=size)))
    sheet.add(Cell(subtitle, styles.SUBTITLE))


def write_rows(
    sheet: Sheet,
    columns: Sequence[Column],
    records: Iterable[Any],
    widths: Sequence[float],
    grey: Callable[[Any], bool] = lambda _: False,
) -> None:
    sheet.add_wrapped(*(Cell(each.heading, heading_style(each.style)) for each in columns))
    for record in records:
        is_grey, wraps, cells = grey(record), False, []
        for column, width in zip(columns, widths, strict=False):
            value, style = column.value(record), column.style
            link = column.link(record) if column.link else None
            if type(value) is str and len(value) > width - 2:
                style, wraps = style._replace(wrap=True), True
            sign = (value > 0) - (value < 0) if isinstance(value, int | float) else 0
            cells.append(Cell(value, _variant(style, sign, is_grey, link is not None), None, link))
        (sheet.add_wrapped if wraps else sheet.add)(*cells)


def heading_style(style: Style) -> Style:
    return styles.HEADING._replace(align="left", indent=1) if style.align == "left" else styles.HEADING


@cache
def _variant(style: Style, sign: int, grey: bool, linked: bool) -> Style:
    if ";" in style.format:  # a format with its own form for gains and losses
        style = styles.by_sign(style, sign)
    style = styles.greyed(style) if grey else style
    return styles.linked(style) if linked else style

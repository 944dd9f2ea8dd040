"""A sheet that is one titled table, with fitted columns and a filter."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import islice
from operator import attrgetter
from typing import Any, NamedTuple

from elobatch.locales.words import Words
from elobatch.render.workbook import styles
from elobatch.render.workbook.book import Sheet
from elobatch.render.workbook.stream import Cell, CellValue
from elobatch.render.workbook.styles import Style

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


def field_column(
    words: Words, heading: str, field: str, style: Style = styles.WHOLE, *, optional: bool = False
) -> Column:
    return Column(words(f"column.{heading}"), attrgetter(field), style, optional)


def pool_column(words: Words, records: Sequence[Any], field: str = "pool") -> list[Column]:
    """The column, or nothing if all the records are of one pool."""
    pool_of = attrgetter(field)
    if len(set(map(pool_of, records))) < 2:
        return []
    return [Column(words("column.pool"), lambda record: words(f"pool.{pool_of(record)}"))]


def fit(heading: str, values: Iterable[CellValue], widest: int = 40) -> float:
    """Room for the values, and for the heading's longest word beside a filter's arrow."""
    texts = (
        f"{each:+.2f}" if isinstance(each, float) and each % 1 else str(each or 0) for each in set(values)
    )
    return max(
        min(max(map(len, texts), default=0) + 3, widest), max(map(len, heading.split()), default=0) + 4, 6
    )


def filled(columns: Iterable[Column], records: Sequence[Any]) -> list[Column]:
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
    looks = [
        (each.value, each.link, width - 2, _variants(each.style))
        for each, width in zip(columns, widths, strict=False)
    ]
    for record in records:
        is_grey, wraps, cells = grey(record), False, []
        for value_of, link_of, room, variant in looks:
            value, link = value_of(record), link_of and link_of(record)
            too_long = type(value) is str and len(value) > room
            sign = (value > 0) - (value < 0) if isinstance(value, int | float) else 0
            cells.append(Cell(value, variant(sign, is_grey, bool(link), too_long), None, link or None))
            wraps |= too_long
        (sheet.add_wrapped if wraps else sheet.add)(*cells)


def heading_style(style: Style) -> Style:
    return styles.HEADING._replace(align="left", indent=1) if style.align == "left" else styles.HEADING


def _variants(plain: Style) -> Callable[[int, bool, bool, bool], Style]:
    @cache
    def variant(sign: int, grey: bool, linked: bool, wrapped: bool) -> Style:
        style = styles.by_sign(plain, sign) if plain.change else plain
        style = styles.greyed(style) if grey else style
        return (styles.linked(style) if linked else style)._replace(wrap=wrapped)

    return variant

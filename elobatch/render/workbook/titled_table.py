"""A sheet that is one titled table, with fitted columns and a filter."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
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
    key: str
    """Of its heading, in the locales."""
    value: Callable[[Any], CellValue]
    style: Style = styles.TEXT
    optional: bool = False
    """Left out if no row has a value for it."""
    link: Callable[[Any], str | None] | None = None
    widest: int = 40
    heading: str = ""
    """In place of the key's."""


def column(name: str, value: Callable[[Any], CellValue] | str = "", **rest: Any) -> Column:
    """Under the locales' `column.<name>`. The value is a function or a field, by default the one so named."""
    rest.setdefault("style", styles.OF_COLUMN.get(name, styles.TEXT))
    of_record = value if callable(value) else attrgetter(value or name.replace("-", "_"))
    return Column(f"column.{name}", of_record, **rest)


def pool_column(words: Words, records: Sequence[Any], field: str = "pool") -> list[Column]:
    """The column, or nothing if all the records are of one pool."""
    pool_of = attrgetter(field)
    several = len(set(map(pool_of, records))) > 1
    return [column("pool", lambda record: words(f"pool.{pool_of(record)}"))] if several else []


def fit(heading: str, values: Iterable[CellValue], widest: int = 40) -> float:
    """Room for the values, and for the heading's longest word beside a filter's arrow."""
    texts = (f"{each:+.2f}" if isinstance(each, float) and each % 1 else str(each or 0) for each in {*values})
    longest, longest_word = (max(map(len, each), default=0) for each in (texts, heading.split()))
    return max(min(longest + 3, widest), longest_word + 4, 6)


def write_table(
    sheet: Sheet,
    title: str,
    subtitle: str,
    columns: Sequence[Column],
    records: Sequence[Any],
    *,
    frozen_columns: int = 1,
    grey: Callable[[Any], bool] = lambda _: False,
) -> dict[str, int]:
    """The first record lands in the row after HEADING_ROW. Returns each column's number, by its key."""
    columns = [each for each in columns if not each.optional or _is_filled(each, records)]
    measured = records[:_MEASURED_ROWS]
    widths = [fit(_heading(each, sheet), map(each.value, measured), each.widest) for each in columns]
    sheet.lay_out(widths, heading_row=HEADING_ROW, frozen_columns=frozen_columns)
    write_title(sheet, title, subtitle, sum(widths))
    sheet.add()
    write_rows(sheet, columns, records, widths, grey)
    sheet.finish(filter_from=HEADING_ROW)
    return {each.key: number for number, each in enumerate(columns, 1)}


def _is_filled(column: Column, records: Sequence[Any]) -> bool:
    return any(column.value(record) not in (None, "") for record in records)


def _heading(column: Column, sheet: Sheet) -> str:
    return column.heading or sheet.words(column.key)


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
    sheet.add_wrapped(*(Cell(_heading(each, sheet), _heading_style(each.style)) for each in columns))
    looks = [
        (each.value, each.link, width - 2, _variants(each.style))
        for each, width in zip(columns, widths, strict=False)
    ]
    for record in records:
        is_grey, wraps, cells = grey(record), False, []
        for value_of, link_of, room, variant in looks:
            value, link = value_of(record), link_of and link_of(record)
            value = None if value == "" else value
            too_long = type(value) is str and len(value) > room
            sign = (value > 0) - (value < 0) if isinstance(value, int | float) else 0
            cells.append(Cell(value, variant(sign, is_grey, bool(link), too_long), None, link or None))
            wraps |= too_long
        (sheet.add_wrapped if wraps else sheet.add)(*cells)


def _heading_style(style: Style) -> Style:
    return styles.HEADING._replace(align="left", indent=1) if style.align == "left" else styles.HEADING


def _variants(plain: Style) -> Callable[[int, bool, bool, bool], Style]:
    @cache
    def variant(sign: int, grey: bool, linked: bool, wrapped: bool) -> Style:
        style = styles.by_sign(plain, sign) if plain.change else plain
        style = styles.greyed(style) if grey else style
        return (styles.linked(style) if linked else style)._replace(wrap=wrapped)

    return variant

"""A sheet that is one titled table, with fitted columns and a filter."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from elobatch.locales.words import Words
from elobatch.model.inputs.addresses import column_name
from elobatch.render.workbook import styles
from elobatch.render.workbook.book import Sheet
from elobatch.render.workbook.cells import Cell, CellValue
from elobatch.render.workbook.pages import Printing
from elobatch.render.workbook.styles import Restyle, Style

HEADING_ROW = 4
LINES_AROUND_A_TABLE = 10
"""About so many are taken by its title, headings and notes."""
_FEW_ROWS = 20
_MEASURED_ROWS = 5000


class TableColumn(NamedTuple):
    """A column of a table: its heading, how to get its value from a record, and its style."""

    key: str
    """The key of its heading in the locales."""
    value: Callable[[Any], CellValue]
    style: Style = styles.TEXT
    optional: bool = False
    """Whether it is left out if no row has a value for it."""
    link: Callable[[Any], str | None] | None = None
    widest: int = 40
    """With 0, the column is hidden."""
    heading: str = ""
    """A heading to use in place of the key's."""
    style_of: Callable[[Any], Style | None] | None = None
    """Gives a record's own style, or None for the column's."""
    formula: Callable[[Any], str | None] | None = None
    """Gives a record's formula. In it, `{rating}` is the row's cell, and `{rating_column}` its letter."""
    note: Callable[[Any], str | None] | None = None
    range_name: str = ""
    """What formulas on other sheets call its cells."""


def column(name: str, value: Callable[[Any], CellValue] | str = "", **rest: Any) -> TableColumn:
    """Return a table column with the heading `column.<name>` from the locales, and that name's style.

    `value` is a function of a record or an attribute's name, by default the attribute `name`.
    """
    rest.setdefault("style", styles.COLUMN_STYLES.get(name, styles.TEXT))
    of_record = value if callable(value) else attrgetter(value or name.replace("-", "_"))
    return TableColumn(f"column.{name}", of_record, **rest)


def pool_column(words: Words, records: Sequence[Any], field: str = "pool") -> list[TableColumn]:
    """Return a list with the Pool column, or an empty list if all the records are of one pool."""
    pool_of = attrgetter(field)
    several = len(set(map(pool_of, records))) > 1
    return [column("pool", lambda record: words(f"pool.{pool_of(record)}"))] if several else []


def column_width(
    heading: str, values: Iterable[CellValue], widest: int = 40, *, has_filter: bool = True
) -> float:
    """Return a column width that fits the values, and the heading's longest word with any filter's arrow."""
    texts = (f"{each:+.2f}" if isinstance(each, float) and each % 1 else str(each or 0) for each in {*values})
    longest, longest_word = (max(map(len, each), default=0) for each in (texts, heading.split()))
    # Short words of a wrapped heading share a line, which may be longer than any one word.
    margin = 4 if has_filter else 3 if len(heading.split()) > 2 else 1.5
    return max(min(longest + 3, widest), longest_word + margin, 6 if has_filter else 4)


def write_table(
    sheet: Sheet,
    title: str,
    subtitle: str,
    columns: Sequence[TableColumn],
    records: Sequence[Any],
    *,
    note: str = "",
    look: Callable[[Any], Restyle | None] = lambda _: None,
    together: Callable[[Any], object] | None = None,
    sortable: bool = True,
    for_a_wall: bool = False,
    below: Callable[[Sheet], None] | None = None,
) -> dict[str, int]:
    """Fill the sheet with a title, headings and a row for each record. Return column numbers by key.

    The first record lands in the row after HEADING_ROW. Records for which `together` gives the same print on
    one page. With `for_a_wall`, the letters grow until the table fills its page.
    """
    columns = [each for each in columns if not each.optional or _is_filled(each, records)]
    numbers = {each.key: number for number, each in enumerate(columns, 1)}
    # A filter's arrows take room from the letters, and a short table needs none.
    sortable &= sheet.printing is not Printing.FOR_A_WALL or len(records) > _FEW_ROWS
    measured = records[:_MEASURED_ROWS]
    widths = [
        each.widest
        and column_width(_heading(each, sheet), map(each.value, measured), each.widest, has_filter=sortable)
        for each in columns
    ]
    if for_a_wall:
        sheet.magnify(sum(widths))
    sheet.lay_out(
        widths,
        heading_row=HEADING_ROW,
        frozen_columns=numbers.get("column.player", 0),
        dense=bool(together),
        lines=len(records) + LINES_AROUND_A_TABLE,
    )
    write_title(sheet, title, subtitle)
    sheet.add_paragraph(note, styles.NOTE)
    write_heading(sheet, columns)
    write = row_writer(sheet, columns, widths)
    for _, group in groupby(records, together or (lambda _: None)):
        if together and sheet.height > HEADING_ROW:
            sheet.begin_block()
        for position, record in enumerate(group):
            write(record, look(record), bool(together) and not position)
    last_row = sheet.height
    for number, each in enumerate(columns):
        if each.range_name:
            sheet.name_column(each.range_name, number, HEADING_ROW)
    if below:
        below(sheet)
    sheet.finish(filter_from=HEADING_ROW if sortable else None, filter_to=last_row)
    return numbers


def _is_filled(column: TableColumn, records: Sequence[Any]) -> bool:
    """True if any record has a value in this column."""
    return any(column.value(record) not in (None, "") for record in records)


def _heading(column: TableColumn, sheet: Sheet) -> str:
    return column.heading or sheet.words(column.key)


def write_title(sheet: Sheet, title: str, subtitle: str) -> None:
    """Write a row for the title and one for the subtitle.

    A long title gets smaller letters, so that the page does not cut it.
    """
    size = max(10, min(styles.TITLE.size, int(10 * sheet.width / max(len(title), 1))))
    sheet.add(Cell(title, styles.TITLE._replace(size=size)), points=26)
    sheet.add_paragraph(subtitle, styles.SUBTITLE)


def write_heading(sheet: Sheet, columns: Iterable[TableColumn]) -> None:
    """Write the row of column headings, aligned left over text and centred over figures."""

    def style(column: TableColumn) -> Style:
        is_text = column.style.align == "left"
        return styles.HEADING._replace(align="left", indent=1) if is_text else styles.HEADING

    sheet.add_wrapped(
        *(Cell(_heading(each, sheet), style(each) if each.widest else styles.PLAIN) for each in columns)
    )


def row_writer(
    sheet: Sheet, columns: Sequence[TableColumn], widths: Sequence[float], *, least_points: float = 0
) -> Callable[[Any, Restyle | None, bool], None]:
    """Return a function that adds one record to the sheet as a row of these columns.

    It takes the record, any Restyle for the row, and whether the row opens a group.
    """
    letters = {each.key.removeprefix("column."): column_name(number) for number, each in enumerate(columns)}
    column_letters = {f"{name}_column": letter for name, letter in letters.items()}

    def formula_in_next_row(formula: str) -> str:
        cells = {name: f"{letter}{sheet.height + 1}" for name, letter in letters.items() if name in formula}
        return formula.format_map(column_letters | cells)

    def write(record: Any, restyle: Restyle | None, opening: bool) -> None:
        wraps, cells = False, []
        for each, width in zip(columns, widths, strict=False):
            value, formula = each.value(record), each.formula and each.formula(record)
            value = None if value == "" else value
            too_long = type(value) is str and len(value) > width - 2
            sign = (value > 0) - (value < 0) if each.style.change and value else 0  # type: ignore[operator]
            style = _cell_style(
                (each.style_of and each.style_of(record)) or each.style, sign, restyle, too_long, opening
            )
            note, link = each.note and each.note(record), each.link and each.link(record)
            cells.append(
                Cell(
                    value,
                    style,
                    note or None,
                    link or None,
                    formula_in_next_row(formula) if formula else None,
                )
            )
            wraps |= too_long
        if wraps:
            sheet.add_wrapped(*cells, least_points=least_points)
        else:
            sheet.add(*cells, points=least_points)

    return write


@cache
def _cell_style(plain: Style, sign: int, restyle: Restyle | None, wrapped: bool, opening: bool) -> Style:
    """Return the style coloured by `sign`, with wrapping and a top border as asked, and then restyled."""
    style = styles.by_sign(plain, sign)._replace(wrap=wrapped, opening=opening)
    return restyle(style) if restyle else style

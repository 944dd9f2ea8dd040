"""The blank tournament workbook. Its headings are words that the readers know."""

from collections.abc import Sequence
from pathlib import Path

from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from elobatch.locales.words import Words
from elobatch.model.choices import Pool
from elobatch.render.workbook import styles
from elobatch.render.workbook.book import Book, Sheet, new_book
from elobatch.render.workbook.stream import Cell
from elobatch.render.workbook.titled_table import write_title

_ROUNDS = 11
_PLAYER_ROWS, _GAME_ROWS = 60, 150
_INPUT = styles.Style(ruled=True, align="center")
_AS_TEXT = _INPUT._replace(format="@")
_NAME = styles.TEXT._replace(format="@")
_DATE = _INPUT._replace(format=styles.DATE.format)

Field = tuple[str, float, styles.Style, str]
"""Heading, width, style, and the key of the hint that shows when a cell is selected."""


def write(path: Path, words: Words) -> None:
    def field(key: str, width: float, style: styles.Style = _INPUT, hint: str = "") -> Field:
        return words(f"template.{key}"), width, style, hint

    rounds = [
        (words("template.round-number", number=number), 8, _AS_TEXT, "round")
        for number in range(1, _ROUNDS + 1)
    ]
    crosstable = [
        field("number", 6),
        field("name", 30, _NAME),
        field("rating", 9, hint="rating"),
        field("k", 6, hint="k"),
        *rounds,
    ]
    games = [
        *(field("date", 13, _DATE), field("round", 8)),
        *(field("white", 30, _NAME), field("white-rating", 13, hint="rating")),
        *(field("black", 30, _NAME), field("black-rating", 13, hint="rating")),
        field("result", 12, _AS_TEXT, "result"),
    ]
    players = [
        *(
            field("name", 30, _NAME),
            field("fide-id", 13, _AS_TEXT),
            field("rating", 9, hint="rating"),
            field("k", 6, hint="k"),
        ),
        *(
            field("birth-year", 13),
            field("previous-games", 13, hint="previous-games"),
            field("peak", 11, hint="peak"),
        ),
        field("aliases", 28, _NAME, "aliases"),
    ]
    with new_book(path, words) as book:
        _write_details(book)
        for key, fields, rows in (
            ("crosstable", crosstable, _PLAYER_ROWS),
            ("games", games, _GAME_ROWS),
            ("players", players, _PLAYER_ROWS),
        ):
            _write_form(
                book.sheet(words(f"template.sheet-{key}")), fields, rows, numbered=fields is crosstable
            )


def _write_details(book: Book) -> None:
    words, widths = book.words, (20, 44, 44)
    sheet = book.sheet(words("template.sheet-event"))
    sheet.lay_out(widths)
    write_title(sheet, words("template.title"), words("template.subtitle"), sum(widths))
    sheet.add()
    for key in ("event-name", "start", "end", "time-control", "pool"):
        style = (_DATE if key in ("start", "end") else _AS_TEXT)._replace(
            fill="FFF8DC", align="left", indent=1
        )
        sheet.add(Cell(words(f"template.{key}"), styles.TEXT._replace(bold=True)), Cell(None, style))
        _hint(
            sheet, f"B{sheet.height}", key, [words(f"pool.{pool}") for pool in Pool] if key == "pool" else ()
        )
    sheet.add()
    sheet.add(Cell(words("template.how"), styles.SECTION))
    for line in words("template.steps").splitlines():
        sheet.add(Cell(line))
    sheet.finish()


def _write_form(sheet: Sheet, fields: Sequence[Field], rows: int, *, numbered: bool) -> None:
    sheet.lay_out([width for _, width, _, _ in fields], heading_row=1, frozen_columns=2 * numbered)
    sheet.worksheet.sheet_view.showGridLines = sheet.worksheet.print_options.gridLines = True
    for number, (_, _, style, hint) in enumerate(fields, 1):
        letter = get_column_letter(number)
        # Rows typed below the prepared ones are text too.
        sheet.worksheet.column_dimensions[letter].number_format = style.format
        if hint:
            _hint(sheet, f"{letter}2:{letter}2000", hint)
    sheet.add_wrapped(*(Cell(heading, styles.HEADING) for heading, *_ in fields))
    for row in range(1, rows + 1):
        sheet.add(
            *(
                Cell(row if numbered and not column else None, style)
                for column, (_, _, style, _) in enumerate(fields)
            )
        )


def _hint(sheet: Sheet, cells: str, key: str, choices: Sequence[str] = ()) -> None:
    validation = DataValidation(
        sqref=cells, allow_blank=True, showInputMessage=True, prompt=sheet.words(f"hint.{key}")
    )
    if choices:
        validation.type, validation.formula1 = "list", '"{}"'.format(",".join(choices))
    sheet.worksheet.data_validations.append(validation)

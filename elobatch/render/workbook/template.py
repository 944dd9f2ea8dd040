"""The blank tournament workbook. Its headings are words that the readers know."""

from collections.abc import Sequence
from pathlib import Path

from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from elobatch.locales.words import Words
from elobatch.model.choices import Pool
from elobatch.model.particulars import Format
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

_OF_A_PROFILE = ("player-title", "woman-title", "sex", "federation", "age-group", "team", "final-place")
_FIELDS = {
    **{
        "number": (6, _INPUT),
        "round": (8, _INPUT),
        "k": (6, _INPUT),
        "rating": (9, _INPUT),
        "peak": (11, _INPUT),
    },
    **dict.fromkeys(("white-rating", "black-rating", "birth-year", "previous-games"), (13, _INPUT)),
    **dict.fromkeys(("name", "white", "black", "team", "event"), (30, _NAME)),
    **dict.fromkeys(("player-title", "woman-title", "sex", "federation", "age-group"), (12, _AS_TEXT)),
    "final-place": (9, _INPUT),
    **{"aliases": (28, _NAME), "date": (13, _DATE), "result": (12, _AS_TEXT), "fide-id": (13, _AS_TEXT)},
    "round-number": (8, _AS_TEXT),
}
"""Each column's width and style."""
_HINTS = {"white-rating": "rating", "black-rating": "rating", "round-number": "round"} | {
    key: key
    for key in ("rating", "k", "result", "previous-games", "peak", "aliases", "birth-year", *_OF_A_PROFILE)
}
"""The key of what shows when a cell is selected."""
_FORMS = {
    "crosstable": ("number", "name", "rating", "k", *["round-number"] * _ROUNDS),
    "games": ("date", "round", "white", "white-rating", "black", "black-rating", "result"),
    "players": (
        "name",
        "fide-id",
        "rating",
        "k",
        "birth-year",
        "previous-games",
        "peak",
        "aliases",
        *_OF_A_PROFILE,
    ),
}
_OF_THE_EVENT = (
    *("event-name", "start", "end", "time-control", "pool"),
    *("rounds", "round-dates", "format", "venue", "host", "arbiter"),
)


def write(path: Path, words: Words) -> None:
    with new_book(path, words) as book:
        _write_details(book)
        for form, keys in _FORMS.items():
            rows = _GAME_ROWS if form == "games" else _PLAYER_ROWS
            _write_form(book.sheet(words(f"template.sheet-{form}")), keys, rows)


def write_results(path: Path, words: Words) -> None:
    """For a club's own nights."""
    with new_book(path, words) as book:
        _write_form(
            book.sheet(words("sheet.games")), ("date", "white", "black", "result", "event"), _GAME_ROWS
        )


def _write_details(book: Book) -> None:
    words, widths = book.words, (24, 44, 40)
    sheet = book.sheet(words("template.sheet-event"))
    sheet.lay_out(widths)
    write_title(sheet, words("template.title"), words("template.subtitle"))
    sheet.add()
    choices = {
        "pool": [words(f"pool.{pool}") for pool in Pool],
        "format": [words(f"format.{each}") for each in reversed(Format)],
    }
    for key in _OF_THE_EVENT:
        style = _DATE if key in ("start", "end") else _AS_TEXT
        blank = Cell(None, style._replace(fill="FFF8DC", align="left", indent=1))
        sheet.add(Cell(words(f"template.{key}"), styles.TEXT._replace(bold=True)), blank)
        _hint(sheet, f"B{sheet.height}", key, choices.get(key, ()))
    sheet.add()
    sheet.add(Cell(words("template.how"), styles.SECTION))
    for line in words("template.steps").splitlines():
        sheet.add(Cell(line))
    sheet.finish()


def _write_form(sheet: Sheet, keys: Sequence[str], rows: int) -> None:
    sheet.lay_out(
        [_FIELDS[key][0] for key in keys], heading_row=1, frozen_columns=2 if "number" in keys else 0
    )
    sheet.worksheet.sheet_view.showGridLines = sheet.worksheet.print_options.gridLines = True
    headings = []
    for number, key in enumerate(keys, 1):
        letter = get_column_letter(number)
        headings.append(Cell(sheet.words(f"template.{key}", number=keys[:number].count(key)), styles.HEADING))
        # Rows typed below the prepared ones are text too.
        sheet.worksheet.column_dimensions[letter].number_format = _FIELDS[key][1].format
        if key in _HINTS:
            _hint(sheet, f"{letter}2:{letter}2000", _HINTS[key])
    sheet.add_wrapped(*headings)
    for row in range(1, rows + 1):
        sheet.add(*(Cell(row if key == "number" else None, _FIELDS[key][1]) for key in keys))


def _hint(sheet: Sheet, cells: str, key: str, choices: Sequence[str] = ()) -> None:
    prompt = sheet.words(f"hint.{key}")
    validation = DataValidation(sqref=cells, allow_blank=True, showInputMessage=True, prompt=prompt)
    if choices:
        validation.type, validation.formula1 = "list", '"{}"'.format(",".join(choices))
    sheet.worksheet.data_validations.append(validation)

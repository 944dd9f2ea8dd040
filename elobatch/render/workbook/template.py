"""The blank tournament workbook. Its headings are words that the readers know."""

from collections.abc import Sequence
from itertools import combinations
from pathlib import Path

from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter, quote_sheetname
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.header_footer import HeaderFooterItem
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from elobatch.locales.words import Words
from elobatch.model.choices import Pool
from elobatch.model.events.details import Format
from elobatch.model.events.prizes import Category
from elobatch.model.events.round_robins import berger, rounds_of_a_cycle
from elobatch.render.workbook import styles

_WIDEST_UPRIGHT = 135
"""A sheet that is more characters wide prints in landscape."""
_ROUNDS = 11
_INPUT = styles.Style(ruled=True, align="center")
_AS_TEXT = _INPUT._replace(format="@")
_NAME = styles.TEXT._replace(format="@")
_DATE = _INPUT._replace(format=styles.DATE.format)

_PROFILE_FIELDS = ("player-title", "woman-title", "sex", "federation", "age-group", "team", "final-place")
_PRIZE_FIELDS = tuple(f"prize-{name.replace('_', '-')}" for name in ("name", "amount", *Category._fields))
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
    **dict.fromkeys(_PRIZE_FIELDS, (13, _INPUT)),
    **dict.fromkeys(("prize-name", "prize-team"), (30, _NAME)),
}
"""Each column's width and style."""
_HINTS = (
    {"white-rating": "rating", "black-rating": "rating", "round-number": "round"}
    | {
        key: key
        for key in (
            "rating",
            "k",
            "result",
            "previous-games",
            "peak",
            "aliases",
            "birth-year",
            *_PROFILE_FIELDS,
        )
    }
    | {key: key for key in ("prize-name", "prize-amount", "prize-unrated", "prize-born-from")}
)
"""By column, the key of the hint that shows when a cell is selected."""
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
        *_PROFILE_FIELDS,
    ),
    "prizes": _PRIZE_FIELDS,
}
_NUMBERED_PLAYERS = ("number", *_FORMS["players"])
_ROWS = {"crosstable": 60, "games": 150, "players": 60, "prizes": 30}
_FIRST_DETAIL_ROW = 4
_EVENT_FIELDS = (
    *("event-name", "start", "end", "time-control", "pool"),
    *("rounds", "round-dates", "format", "venue", "host", "arbiter", "tiebreaks"),
)


def write(path: Path, words: Words, round_robin: int | None = None) -> None:
    """Write the blank tournament workbook, with sheets for the event, the results, players and prizes.

    For a `round_robin` of so many players, the list of games has their pairings, and there is no crosstable.
    """
    book = _new_book()
    details = book.create_sheet(words("template.sheet-event"))
    _write_details(details, words, "template.round-robin-" if round_robin else "template.")
    forms, rows = dict(_FORMS), dict(_ROWS)
    if round_robin:
        del forms["crosstable"]
        forms |= {"players": _NUMBERED_PLAYERS}
        rows |= {"games": round_robin * (round_robin - 1) // 2, "players": round_robin}
    sheets = {form: book.create_sheet(words(f"template.sheet-{form}")) for form in forms}
    for form, keys in forms.items():
        _write_form(sheets[form], keys, rows[form], words)
    if round_robin:
        _write_pairings(sheets["games"], sheets["players"].title, round_robin)
        known = {"format": words("format.round_robin"), "rounds": str(rounds_of_a_cycle(round_robin))}
        for key, text in known.items():
            details[f"B{_FIRST_DETAIL_ROW + _EVENT_FIELDS.index(key)}"] = text
    book.save(path)


def _write_pairings(sheet: Worksheet, players_title: str, players: int) -> None:
    """Fill in Berger's pairings, with formulas that take names and ratings from the list of players."""
    games = []
    for low, high in combinations(range(1, players + 1), 2):
        number, is_white = berger(low, high, players)
        white, black = (low, high) if is_white else (high, low)
        # The tables begin each round with the last player's game, and count on from the other player of it.
        first = (number + 1 + (number + 1) % 2 * rounds_of_a_cycle(players)) // 2
        board = 0 if high > rounds_of_a_cycle(players) else (white - first) % rounds_of_a_cycle(players)
        games.append((number, board, white, black))
    for row, (number, _, *pair) in enumerate(sorted(games), 2):
        sheet.cell(row, _FORMS["games"].index("round") + 1, number)
        for side, player in zip(("white", "black"), pair, strict=True):
            for key, listed_as in ((side, "name"), (f"{side}-rating", "rating")):
                letter = get_column_letter(_NUMBERED_PLAYERS.index(listed_as) + 1)
                listed = f"{quote_sheetname(players_title)}!{letter}{player + 1}"
                cell = sheet.cell(row, _FORMS["games"].index(key) + 1, f'=IF({listed}="","",{listed})')
                cell.number_format = "General"  # In a cell for text, Excel would show the formula itself.


def write_results(path: Path, words: Words) -> None:
    """Write the blank list of games that a new club gets."""
    book, keys = _new_book(), ("date", "white", "black", "result", "event")
    _write_form(book.create_sheet(words("sheet.games")), keys, _ROWS["games"], words)
    book.save(path)


def _new_book() -> Workbook:
    """Return an openpyxl workbook with no sheets, and elobatch as its author."""
    book = Workbook()
    book.remove(book.worksheets[0])
    book.properties.creator = "elobatch"
    return book


def _write_details(sheet: Worksheet, words: Words, prefix: str) -> None:
    """Write the Event sheet: a cell for each detail, and the instructions whose keys have this prefix."""
    _lay_out(sheet, (24, 44, 40))
    sheet.sheet_view.showGridLines = False
    _put(sheet["A1"], words("template.title"), styles.TITLE)
    _put(sheet["A2"], words(f"{prefix}subtitle"), styles.SUBTITLE._replace(wrap=True))
    sheet.merge_cells("A2:C2")
    sheet.row_dimensions[1].height, sheet.row_dimensions[2].height = 26, 33
    choices = {
        "pool": [words(f"pool.{pool}") for pool in Pool],
        "format": [words(f"format.{each}") for each in reversed(Format)],
    }
    for row, key in enumerate(_EVENT_FIELDS, _FIRST_DETAIL_ROW):
        style = _DATE if key in ("start", "end") else _AS_TEXT
        _put(sheet[f"A{row}"], words(f"template.{key}"), styles.TEXT._replace(bold=True))
        _put(sheet[f"B{row}"], None, style._replace(fill=styles.TO_TYPE_FILL, align="left", indent=1))
        _add_hint(sheet, f"B{row}", words(f"hint.{key}"), choices.get(key, ()))
    _put(sheet[f"A{sheet.max_row + 2}"], words("template.how"), styles.SECTION)
    for line in words(f"{prefix}steps").splitlines():
        _put(sheet[f"A{sheet.max_row + 1}"], line, styles.PLAIN)
    sheet.print_area = f"A1:C{sheet.max_row}"


def _write_form(sheet: Worksheet, keys: Sequence[str], rows: int, words: Words) -> None:
    """Write a blank table with the columns `keys`: headings, hints, and so many formatted empty rows."""
    _lay_out(sheet, [_FIELDS[key][0] for key in keys])
    sheet.freeze_panes, sheet.print_title_rows = "C2" if "number" in keys else "A2", "1:1"
    sheet.print_options.gridLines = True
    sheet.row_dimensions[1].height = 33
    for number, key in enumerate(keys, 1):
        letter, style = get_column_letter(number), _FIELDS[key][1]
        heading = key.replace("-", ".", 1) if key in _PRIZE_FIELDS else f"template.{key}"
        _put(sheet[f"{letter}1"], words(heading, number=keys[:number].count(key)), styles.HEADING)
        for row in range(1, rows + 1):
            _put(sheet[f"{letter}{row + 1}"], row if key == "number" else None, style)
        # Rows typed below the prepared ones are text too.
        sheet.column_dimensions[letter].number_format = style.format
        if key in _HINTS:
            _add_hint(sheet, f"{letter}2:{letter}2000", words(f"hint.{_HINTS[key]}"))


def _lay_out(sheet: Worksheet, widths: Sequence[int]) -> None:
    """Set the columns' widths, and print the sheet one page of A4 wide."""
    for number, width in enumerate(widths, 1):
        sheet.column_dimensions[get_column_letter(number)].width = width
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    sheet.page_setup.paperSize, sheet.page_setup.fitToHeight = sheet.PAPERSIZE_A4, 0
    sheet.page_setup.orientation = "landscape" if sum(widths) > _WIDEST_UPRIGHT else "portrait"
    margins = sheet.page_margins
    margins.left, margins.right, margins.top, margins.bottom, margins.footer = 0.4, 0.4, 0.5, 0.7, 0.3
    sheet.oddFooter = HeaderFooterItem()
    sheet.oddFooter.left.text, sheet.oddFooter.right.text = "&A", "&P / &N"


def _put(cell: Cell, value: str | int | None, style: styles.Style) -> None:
    """Set an openpyxl cell's value and style."""
    cell.value, cell.number_format = value, style.format
    cell.font = Font("Calibri", style.size, style.bold, color=style.colour)
    cell.alignment = Alignment(style.align, "center", wrapText=style.wrap or None, indent=style.indent)
    if style.fill:
        cell.fill = PatternFill("solid", fgColor=style.fill)
    if style.ruled:
        cell.border = Border(bottom=Side("thin", color=styles.HAIRLINE))


def _add_hint(sheet: Worksheet, cells: str, prompt: str, choices: Sequence[str] = ()) -> None:
    """Show `prompt` when one of the cells is selected, and offer any `choices` in a drop-down list."""
    validation = DataValidation(sqref=cells, allow_blank=True, showInputMessage=True, prompt=prompt)
    if choices:
        validation.type, validation.formula1 = "list", '"{}"'.format(",".join(choices))
    sheet.add_data_validation(validation)

"""A table of prizes: a row for each, with its amount and its conditions."""

import re
import unicodedata
from collections.abc import Callable
from datetime import date
from decimal import Decimal
from typing import Any

import numpy as np

from elobatch.model.events.prizes import NO_CURRENCY, Category, Currency, Prize
from elobatch.model.events.titles import MAN, WOMAN
from elobatch.model.inputs import limits
from elobatch.model.inputs.grid import Grid
from elobatch.model.problems.findings import Findings, Phrase, Refusal
from elobatch.model.text import shorten
from elobatch.read import vocabulary
from elobatch.read.arbiter.prize_names import in_order_of_their_names
from elobatch.read.values import cells, dates, personal

_COLUMNS = ("name", "amount", *Category._fields, "remark")
"""Keys of the vocabulary's `[prizes]`."""
_SEARCHED_ROWS = 20
_AMOUNT = re.compile(
    r"(?P<before>\D*?)(?P<whole>[0-9]{1,3}(?:[., '’][0-9]{3}){1,2}|[0-9]{1,9})"
    r"(?:[.,](?P<fraction>[0-9]{1,2})|[.,]-+)?(?P<after>\D*)"
)
_CODE = re.compile("[A-Z]{3}")


def is_prizes_sheet(grid: Grid) -> bool:
    """True for a sheet called Prizes that is a table of them. One that names the winners is not."""
    if grid.hidden or not vocabulary.is_word_for("prizes.sheet", grid.sheet or ""):
        return False
    row = _heading_row(grid)
    named = ("headings.name", "headings.winner", "headings.surname")
    return row is not None and not any(
        vocabulary.is_word_for(key, each) for key in named for each in grid.row(row)
    )


def read_prizes(grids: list[Grid], findings: Findings) -> list[Prize]:
    """Return the prizes of the sheet called so, or else of the first with the heading, recording any faults.

    Raise Refusal if there is no such table.
    """
    for grid in sorted(grids, key=lambda each: not is_prizes_sheet(each)):
        if (heading_row := _heading_row(grid)) is not None:
            rows = [row for row in np.flatnonzero(grid.codes.any(axis=1)).tolist() if row > heading_row]
            if len(rows) > limits.MOST_PRIZES:
                raise Refusal("bad-prize.many", grid.place(), most=limits.MOST_PRIZES)
            columns = _columns(grid, heading_row, rows, findings)
            prizes = (_read_row(grid, row, columns, findings) for row in rows)
            heading = grid.text(heading_row, columns.get("amount"))
            paid = _with_currencies(list(filter(None, prizes)), heading, findings)
            return in_order_of_their_names(paid, findings)
    raise Refusal("bad-prize.table")


def _heading_row(grid: Grid) -> int | None:
    """Return the row with the heading Prize. A title of that word alone gives way to a later row."""
    rows = range(min(grid.height, _SEARCHED_ROWS))
    headed = [
        row for row in rows if any(vocabulary.is_word_for("prizes.name", each) for each in grid.row(row))
    ]
    return max(headed[:2], key=lambda row: np.count_nonzero(grid.codes[row]), default=None)


def _columns(grid: Grid, heading_row: int, rows: list[int], findings: Findings) -> dict[str, int]:
    """Return the columns by their keys. Any other that is filled is an error, as it may be a condition."""
    columns: dict[str, int] = {}
    for column, heading in enumerate(grid.row(heading_row)):
        written = heading.partition("(")[0]
        key = next((each for each in _COLUMNS if vocabulary.is_word_for(f"prizes.{each}", written)), None)
        if key and (key not in columns or key == "remark"):
            columns[key] = column
        elif grid.codes[rows, column].any() and not vocabulary.is_word_for("headings.number", heading):
            known = [Phrase(f"prize.{each.replace('_', '-')}") for each in _COLUMNS]
            findings.error("bad-prize.column", grid.place(heading_row, column), value=heading, known=known)
    return columns


def _read_row(grid: Grid, row: int, columns: dict[str, int], findings: Findings) -> Prize | None:
    """Return a row's prize. Return None for the table's total, and for a row whose fault is recorded."""
    name, place = grid.text(row, columns["name"]), grid.place(row, columns["name"])
    if vocabulary.is_word_for("words.total", name) or vocabulary.is_word_for("prizes.total", name):
        return None
    errors, parsed = findings.error_count, {}
    for key, parse in _PARSERS.items():
        if text := _text(grid, row, columns.get(key)):
            parsed[key] = parse(text)
            if parsed[key] is None:
                kind = key.partition("_")[0]
                findings.error(f"bad-prize.{kind}", grid.place(row, columns[key]), value=shorten(text))
    (cents, currency), category = parsed.pop("amount", None) or (0, NO_CURRENCY), Category(**parsed)
    if not name:
        findings.error("bad-prize.name", place)
    elif findings.error_count == errors and _admits_nobody(category):
        findings.error("bad-prize.nobody", place, value=name)
    return Prize(name, cents, category, None, place, currency) if findings.error_count == errors else None


def _with_currencies(prizes: list[Prize], heading: str, findings: Findings) -> list[Prize]:
    """Return the prizes, where a bare amount has the currency of a heading `Amount (€)` or of the others."""
    signed = [each for each in prizes if each.currency.sign]
    for prize in signed:
        if _are_two_currencies(signed[0].currency.sign, prize.currency.sign):
            findings.warning("bad-prize.currencies", prize.place, value=prize.name, other=signed[0].name)
            break
    usual = signed[0].currency if signed else NO_CURRENCY
    if (bracketed := re.search(r"\((.+)\)", heading)) and _is_currency(bracketed[1]):
        usual = Currency(after=f" {bracketed[1]}")
    return [each if each.currency.sign else each._replace(currency=usual) for each in prizes]


def _are_two_currencies(one: str, other: str) -> bool:
    """True for two signs or two codes that differ. `€`, `EUR` and `euros` may all be the same."""
    return one != other and (len(one) == len(other) == 1 or all(map(_CODE.fullmatch, (one, other))))


def _text(grid: Grid, row: int, column: int | None) -> str:
    """Return a cell's text, or "" for a dash. A number gets two decimals, so 33.333 is no thousand."""
    value = None if column is None else grid.values[grid.codes[row, column]]
    text = f"{value:.2f}".removesuffix(".00") if isinstance(value, float) else grid.text(row, column)
    return text if cells.plain(text).strip("-") else ""


def _admits_nobody(category: Category) -> bool:
    no_rating_fits = (category.rating_from or 0) >= (category.rating_below or np.inf)
    return no_rating_fits or (category.born_from or date.min) > (category.born_until or date.max)


def _amount(text: str) -> tuple[int, Currency] | None:
    """Parse an amount such as `500`, `€1,000.50` or `12,50 EUR` into its cents and its currency."""
    found = _AMOUNT.fullmatch(text)
    if not found or not _is_currency((currency := Currency(found["before"], found["after"])).sign):
        return None
    return int(100 * Decimal(re.sub(r"\D", "", found["whole"]) + "." + (found["fraction"] or "0"))), currency


def _is_currency(text: str) -> bool:
    """True for nothing, or for a currency's sign, code or name. `2 books` is no money."""
    has_a_sign = len(text) <= 3 and any(unicodedata.category(each) == "Sc" for each in text)
    is_a_code = bool(_CODE.fullmatch(text))
    return not text or has_a_sign or is_a_code or vocabulary.is_word_for("prizes.currency", text)


def _rating(text: str) -> float | None:
    return cells.rating(re.sub("^[<≥U] ?", "", text)) or None


def _day(text: str, month_and_day: tuple[int, int]) -> date | None:
    """Parse a date whose day and month are beyond doubt. A year alone gets `month_and_day`."""
    if re.fullmatch("(19|20)[0-9]{2}", text):
        return date(int(text), *month_and_day)
    parsed = dates.settle([text], None)
    is_sure = parsed.doubt is dates.DateDoubt.NONE and re.search("[0-9]{4}", text) and not text.isdigit()
    return parsed.days.get(text) if is_sure else None


def _sex(text: str) -> str | None:
    plural = {WOMAN: "prizes.women", MAN: "prizes.men"}
    named = (sex for sex, key in plural.items() if vocabulary.is_word_for(key, text))
    return next(named, personal.sexes([text])[text] or None)


_PARSERS: dict[str, Callable[[str], Any]] = {
    "amount": _amount,
    "rating_below": _rating,
    "rating_from": _rating,
    "unrated": cells.yes_or_no,
    "born_from": lambda text: _day(text, (1, 1)),
    "born_until": lambda text: _day(text, (12, 31)),
    "sex": _sex,
    "federation": lambda text: personal.federation_in(text) or None,
    "team": str,
}
"""Each gives None for a text that it does not understand."""

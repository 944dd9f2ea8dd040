"""The table of prizes as it is typed on screen: a row of texts for each prize."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import date

import pandas as pd

from elobatch.app.rate.desk import Draft
from elobatch.locales.words import Words
from elobatch.model.events.prizes import Category, Prize
from elobatch.model.inputs.source import Source
from elobatch.model.text import tidy

COLUMNS = ("name", "amount", *Category._fields)
FILE = "elobatch-prizes"
"""What problems call the table. No upload is likely to have this name."""
Row = dict[str, str]

_FIELD = re.compile(r"prize-([0-9]{1,4})-(\w+)")


def rows_in(form: Mapping[str, str]) -> list[Row]:
    """Return the rows of a form, blank ones included, in the order of their numbers."""
    rows: dict[int, Row] = {}
    for name, text in form.items():
        if (found := _FIELD.fullmatch(name)) and found[2] in COLUMNS:
            rows.setdefault(int(found[1]), dict.fromkeys(COLUMNS, ""))[found[2]] = tidy(text)
    return [rows[number] for number in sorted(rows)]


def with_rows(draft: Draft, rows: Sequence[Row]) -> Draft:
    """Return the draft with these prizes, in place of any in its workbooks. The reader checks them."""
    headings = [Words()(f"prize.{name.replace('_', '-')}") for name in COLUMNS]
    cells = [[row[name] for name in COLUMNS] for row in rows]
    return draft.with_options(prizes=Source(FILE, pd.DataFrame(cells, columns=headings, dtype=object)))


def as_fields(draft: Draft) -> Iterator[tuple[str, str]]:
    """Yield the name and text of each field of the prizes that were typed, if any were."""
    table = draft.options.prizes and draft.options.prizes.content
    if isinstance(table, pd.DataFrame):
        for number, row in enumerate(table.to_numpy().tolist() or [[""] * len(COLUMNS)]):
            texts = zip(COLUMNS, row, strict=True)
            yield from ((f"prize-{number}-{name}", text) for name, text in texts if text or name == "name")


def row_of(prize: Prize) -> Row:
    """Return a prize as texts that are read as the same prize."""
    category, figure = prize.category, f"{prize.cents / 100:.2f}".removesuffix(".00")
    return {
        "name": prize.name,
        "amount": prize.currency.around(figure) if prize.cents else "",
        "rating_below": f"{category.rating_below:g}" if category.rating_below else "",
        "rating_from": f"{category.rating_from:g}" if category.rating_from else "",
        "unrated": {None: "", True: "yes", False: "no"}[category.unrated],
        "born_from": _day_or_year(category.born_from, "-01-01"),
        "born_until": _day_or_year(category.born_until, "-12-31"),
        "sex": category.sex or "",
        "federation": category.federation or "",
        "team": category.team or "",
    }


def _day_or_year(day: date | None, usual_ending: str) -> str:
    return str(day or "").removesuffix(usual_ending)

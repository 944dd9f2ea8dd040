"""Method: the rules applied, the options and the input files, so that anyone can repeat the sum."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

import elobatch
from elobatch.engine.rated import Run
from elobatch.locales.words import Words
from elobatch.model import days
from elobatch.model.options import Options
from elobatch.model.source import Source
from elobatch.render.workbook import styles
from elobatch.render.workbook.book import Sheet
from elobatch.render.workbook.stream import Cell
from elobatch.render.workbook.tables import write_title
from elobatch.systems.editions import EDITIONS, edition_of

_WIDTHS = (38, 80)
_LISTED_EVENTS = 200
_RULES = {
    "fide": ("games", "expected", "change", "k", "first-rating", "floor", "performance"),
    "elo": ("games", "expected", "change", "doubles"),
}

Rows = Sequence[tuple[str, str]]


def write_method(sheet: Sheet, subtitle: str, sections: Mapping[str, Rows]) -> None:
    words = sheet.words
    sheet.lay_out(_WIDTHS)
    write_title(sheet, words("sheet.method"), subtitle, sum(_WIDTHS))
    version = [(words("method.version"), f"elobatch {elobatch.__version__}")]
    for key, rows in {**sections, "program": version}.items():
        if rows:
            sheet.add()
            sheet.add(Cell(words(f"method.{key}"), styles.SECTION))
        for label, text in rows:
            sheet.add_wrapped(Cell(label, styles.PROSE._replace(bold=True)), Cell(text, styles.PROSE))
    sheet.finish()


def rules_in_words(system: str, words: Words, *, club: bool = False) -> list[tuple[str, str]]:
    names = ("games", "expected", "club", *["k"] * (system == "fide")) if club else _RULES[system]
    return [(words(f"rule.{name}"), words(f"rule.{name}.{system}")) for name in names]


def sections_of(run: Run, words: Words, omitted: str | None) -> dict[str, Rows]:
    return {
        "omitted": [(words("sheet.games"), omitted)] if omitted else [],
        "rules": rules_in_words(run.options.system, words),
        "events": list(_events(run, words)),
        "options": list(_options(run.options, words)),
        "files": list(dict.fromkeys((each.name, _checksum(each, words)) for each in run.inputs)),
    }


def _events(run: Run, words: Words) -> Iterator[tuple[str, str]]:
    events = list(run.events.values())
    for event in events[:_LISTED_EVENTS]:
        facts = [days.iso(event.start) or words("method.no-date")]
        if run.options.fide:
            edition = EDITIONS[edition_of(np.array([event.start or days.today()]))[0]]
            facts += [words(f"pool.{event.pool}"), words("method.edition", since=edition.since.isoformat())]
        yield event.name, " · ".join(facts)
    if len(events) > _LISTED_EVENTS:
        yield "…", words("count.events", count=len(events))


def _options(options: Options, words: Words) -> Iterator[tuple[str, str]]:
    shown = vars(options) | {
        "date": days.iso(options.date),
        "period": options.period and days.month_name(options.period),
        "k": words.number(options.k),
        "start_rating": None if options.fide else words.number(options.elo_start),
        "players": ", ".join(each.name for each in options.players),
        "fide_list": ", ".join(each.name for each in options.fide_list),
        "strict": options.strict and words("yes"),
    }
    return ((f"--{name.replace('_', '-')}", str(value)) for name, value in shown.items() if value)


def _checksum(source: Source, words: Words) -> str:
    try:
        with source.open() as file:
            return "SHA-256 " + hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return words("method.file-gone")

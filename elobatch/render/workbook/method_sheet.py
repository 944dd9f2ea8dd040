"""Method: the rules applied, the options and the input files, so that anyone can repeat the sum."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import elobatch
from elobatch.engine.options import Options
from elobatch.engine.pipeline import Run
from elobatch.locales.words import Words
from elobatch.model import days
from elobatch.model.choices import Pool
from elobatch.model.inputs.addresses import cell_name
from elobatch.model.inputs.limits import MOST_GAMES_IN_FORMULAS
from elobatch.model.inputs.source import Source
from elobatch.model.problems.messages import say
from elobatch.render.norms import provisional
from elobatch.render.table_reports import table_report_in_words
from elobatch.render.workbook import styles
from elobatch.render.workbook.book import Sheet
from elobatch.render.workbook.cells import Cell
from elobatch.render.workbook.privacy import Privacy
from elobatch.render.workbook.titled_table import write_title
from elobatch.systems import System
from elobatch.systems.interface import START_RATING

_WIDTHS = (38, 80)
_LISTED_EVENTS = 200

Rows = Sequence[tuple[str, str]]


def write_method(sheet: Sheet, subtitle: str, sections: Mapping[str, Rows]) -> None:
    """Write the Method sheet: each section's labels and texts, then the program's version."""
    words = sheet.words
    sheet.lay_out(_WIDTHS)
    write_title(sheet, words("sheet.method"), subtitle)
    version = [(words("method.version"), f"elobatch {elobatch.__version__}")]
    for key, rows in {**sections, "program": version}.items():
        if rows:
            sheet.add()
            sheet.add(Cell(words(f"method.{key}"), styles.SECTION))
        for label, text in rows:
            sheet.add_wrapped(Cell(label, styles.PROSE._replace(bold=True)), Cell(text, styles.PROSE))
    sheet.finish()


def opening_sections(
    system: System, rules: Iterable[str], omitted: str | None, words: Words
) -> dict[str, Rows]:
    """Return the Method sheet's first sections: any note that games are omitted, and the rules."""
    return {
        "omitted": [(words("sheet.games"), omitted)] if omitted else [],
        "rules": [(words(f"rule.{name}"), words(f"rule.{name}.{system}")) for name in rules],
    }


def sections_of(run: Run, privacy: Privacy, omitted: str | None, *, has_formulas: bool) -> dict[str, Rows]:
    """Return all sections of a run's Method sheet: rules, events, tables read, options and files."""
    system, words = run.options.system, run.words
    sections = opening_sections(system, system.rules.method, omitted, words)
    return sections | {
        "rules": [
            *sections["rules"],
            *((words(f"rule.{each}"), words(f"rule.{each}.any")) for each in _further_rules(run)),
        ],
        "workbook": [
            (
                words("formulas.label"),
                words("formulas.used" if has_formulas else "formulas.unused", most=MOST_GAMES_IN_FORMULAS),
            ),
            (words("formulas.printing-label"), words("formulas.printing")),
        ],
        "events": list(_events(run, words)),
        "tables": [
            (say(privacy.place(each.place), words), table_report_in_words(each, words))
            for each in run.table_reports[:_LISTED_EVENTS]
        ],
        "options": list(_options(run.options, privacy, words)),
        "files": list(
            dict.fromkeys((privacy.file_name(each.name), _checksum(each, words)) for each in run.inputs)
        ),
    }


def _further_rules(run: Run) -> Iterator[str]:
    """Yield the keys of the rules that apply only to several months, or to events before the reform."""
    if run.period and (run.period.month_count > 1 or run.options.period is not None):
        yield "months"
    reform = run.options.system.rules.reformed_on
    if reform and any(event.start and event.start < reform for event in run.events.values()):
        yield "earlier"


def _events(run: Run, words: Words) -> Iterator[tuple[str, str]]:
    """Yield each event's name with its date, pool, edition of the rules and stage, for the first 200."""
    events = list(run.events.items())
    for number, event in events[:_LISTED_EVENTS]:
        facts = [str(event.start or words("method.no-date"))]
        if run.options.sport.pools:
            facts.append(words(f"pool.{event.pool}"))
        start, is_standard = event.start or days.today(), event.pool is Pool.STANDARD
        if edition := run.options.system.rules.edition_for(start, standard=is_standard):
            facts.append(words("method.edition", since=edition.since))
        yield event.name, " · ".join(filter(None, [*facts, provisional(run.stages[number], words)]))
    if len(events) > _LISTED_EVENTS:
        yield "…", words("count.events", count=len(events))


def _options(options: Options, privacy: Privacy, words: Words) -> Iterator[tuple[str, str]]:
    """Return the options in force as pairs of command-line flag and value, with no folders in file names.

    Only those that are named here are shown, as others may be private: a typed detail is a child's birth.
    """

    def names(*files: Source | None) -> str:
        return ", ".join(privacy.file_name(each.name) for each in files if each)

    shown = {
        "system": options.system,
        "pool": options.pool,
        "date": options.date,
        "period": options.period,
        "date-order": options.date_order,
        "encoding": options.encoding,
        "k": words.number(options.k),
        "start-rating": not options.system.rules.floor and words.number(options.start_rating or START_RATING),
        "players": names(*options.players),
        "fide-list": names(*options.fide_list),
        "ratings-from": options.ratings_from,
        "sheet": options.sheet,
        "lang": options.lang,
        "strict": options.strict,
        "recipe": names(options.recipe),
        "host": options.host,
        "rounds": options.rounds,
        "norm-event": options.norm_event,
        "submission": options.submission,
        "home-advantage": options.home_advantage and words.number(options.home_advantage),
        "margin": options.margin,
        "one-period": options.one_period,
        "update": options.update,
        "tiebreaks": options.tiebreaks,
        "tiebreak-rules": options.tiebreak_rules,
        "prizes": names(options.prizes),
        "share": options.share,
        "column": ", ".join(map("=".join, options.columns)),
    }
    return (
        (f"--{flag}", words("yes") if value is True else str(value)) for flag, value in shown.items() if value
    )


def _checksum(source: Source, words: Words) -> str:
    """Return a text with an input's SHA-256 and any cells corrected in it, or that the file is gone."""
    if not (digest := source.checksum()):
        return words("method.file-gone")
    checksum = f"SHA-256 {digest}"
    cells = ", ".join(cell_name(row, column) for _, row, column in source.corrections)
    return words("method.corrected", checksum=checksum, cells=cells) if cells else checksum

"""Norms: each one made, open or missed, with its articles, and what to supply for the undecided."""

from elobatch.engine.pipeline import Run
from elobatch.model.events.norms import Norm, Norms, Verdict
from elobatch.model.events.pairing_cards import EventCards
from elobatch.render import norms as wording
from elobatch.render.workbook import styles
from elobatch.render.workbook.book import Sheet
from elobatch.render.workbook.cells import Cell
from elobatch.render.workbook.titled_table import HEADING_ROW, column, write_heading, write_title

_COLUMNS = {
    "player": 30,
    "norm": 8,
    "status": 13,
    "games": 9,
    "score": 12,
    "required": 11,
    "average": 12,
    "performance": 14,
}
_FILLS = {Verdict.MADE: "D7EFDD", Verdict.OPEN: "FFF3C9", Verdict.MISSED: styles.NOT_COUNTED_FILL}
_GROUNDS = styles.Style(size=10, indent=2, align="left", wrap=True)


def write_norms(sheet: Sheet, subtitle: str, run: Run) -> None:
    """Write the Norms sheet: each event's title norms, with their figures, verdicts and grounds."""
    words = sheet.words
    any_found = any(norms.found for norms in run.norms.values())
    sheet.lay_out(list(_COLUMNS.values()), heading_row=HEADING_ROW if any_found else None)
    write_title(sheet, words("sheet.norms"), subtitle)
    sheet.add_paragraph(words("subtitle.norms"), styles.NOTE)
    if any_found:
        write_heading(sheet, map(column, _COLUMNS))
    for number, norms in run.norms.items():
        sheet.begin_block()
        if len(run.events) > 1:
            stage = wording.provisional(run.stages[number], words)
            sheet.add_paragraph(" · ".join(filter(None, (run.events[number].name, stage))), styles.SECTION)
        _write_event(sheet, norms, run.cards_of(number))
    sheet.finish()


def _write_event(sheet: Sheet, norms: Norms, event_cards: EventCards) -> None:
    """Write one event's rows: warnings about what the files lack, then each norm."""
    for sentence in wording.missing_information(norms, event_cards, sheet.words):
        sheet.add_paragraph(sentence, styles.Style(fill=styles.PROBLEM_FILLS["warning"], wrap=True))

    for position, norm in enumerate(norms.found):
        if position:
            sheet.begin_block()
        _write_norm(sheet, norm, event_cards)


def _write_norm(sheet: Sheet, norm: Norm, event_cards: EventCards) -> None:
    """Write one norm: a row of figures coloured by its status, then its verdict and grounds."""
    words = sheet.words
    cells = [
        Cell(event_cards.cards[norm.card].name, styles.PROSE),
        Cell(norm.norm, styles.TEXT),
        Cell(words(f"status.{norm.status}"), styles.TEXT),
        Cell(norm.games, styles.WHOLE),
        Cell(norm.score, styles.SCORE),
        Cell(norm.required, styles.SCORE),
        Cell(norm.average, styles.WHOLE),
        Cell(norm.performance, styles.WHOLE),
    ]
    sheet.add_wrapped(
        *(each._replace(style=each.style._replace(bold=True, fill=_FILLS[norm.status])) for each in cells)
    )
    sheet.add_paragraph(wording.verdict(norm, words), _GROUNDS._replace(size=11, indent=1))
    sheet.add_paragraph("\n".join(wording.grounds(norm, words)), _GROUNDS)

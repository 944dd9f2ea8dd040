"""A page for each norm made, with all that FIDE's certificate IT1 asks for."""

from collections import Counter
from collections.abc import Iterator

from elobatch.engine.pipeline import Run
from elobatch.locales.words import Words
from elobatch.model.events.norms import (
    INTERNATIONAL_OPEN,
    NO_FEDERATION,
    TITLE_HOLDERS,
    InternationalCounts,
    Norm,
)
from elobatch.model.events.pairing_cards import EventCards, Pairing
from elobatch.model.ratings.codes import GameKind
from elobatch.render import norms as wording
from elobatch.render.workbook import styles
from elobatch.render.workbook.book import Sheet
from elobatch.render.workbook.cells import Cell
from elobatch.render.workbook.titled_table import column, write_heading

_COLUMNS = {
    "round": 8,
    "opponent": 32,
    "fide-id": 13,
    "federation": 8,
    "rating": 9,
    "floored-rating": 11,
    "title": 11,
    "score": 9,
    "remark": 12,
}
_LABEL_COLUMNS = 2
_BLANK = "…"


def norms_made(run: Run) -> list[tuple[int, Norm]]:
    """Return every norm that was made, each with the number of its event."""
    return [(number, norm) for number, each in run.norms.items() for norm in each.made]


def write_certificates(sheet: Sheet, run: Run) -> None:
    """Write the sheet of certificates, with a printed page for each norm made."""
    sheet.lay_out(list(_COLUMNS.values()))
    for number, norm in norms_made(run):
        sheet.begin_page()
        _write_page(sheet, norm, run.cards_of(number), run.norms[number].international)
    sheet.finish()


def _write_page(
    sheet: Sheet, norm: Norm, event_cards: EventCards, international: InternationalCounts | None
) -> None:
    """Write one norm's certificate: the player and event, the opponents, each round, and the totals."""
    words, card = sheet.words, event_cards.cards[norm.card]

    def facts(labelled: dict[str, object]) -> None:
        """Add a blank row, then a row for each label and value, with an ellipsis for a missing value."""
        sheet.add()
        for key, value in labelled.items():
            label = Cell(words(f"certificate.{key}"), styles.PROSE._replace(colour=styles.MUTED))
            text = Cell(_BLANK if value in (None, "") else str(value), styles.PROSE)
            sheet.add_spanning((label, _LABEL_COLUMNS), (text, len(_COLUMNS) - _LABEL_COLUMNS))

    sheet.add_paragraph(words("certificate.title", norm=norm.norm, name=card.name), styles.TITLE)
    sheet.add_paragraph(
        " ".join([words("certificate.subtitle"), wording.provisional(event_cards.stage, words)]), styles.NOTE
    )
    facts(
        _player_and_event_facts(norm, event_cards) | _opponent_facts(norm, event_cards, international, words)
    )
    sheet.add()
    write_heading(sheet, map(column, _COLUMNS))
    for at, pairing in enumerate(card.pairings):
        sheet.add_wrapped(*_round_cells(pairing, norm.ratings.get(at), event_cards, words))
    facts(_score_facts(norm, words) | dict.fromkeys(("confirmed", "signed")))
    sheet.add()
    sheet.add_paragraph(words("certificate.unseen"), styles.NOTE)


def _player_and_event_facts(norm: Norm, event_cards: EventCards) -> dict[str, object]:
    """Return the certificate's facts about the player and the event, by the key of their label."""
    card, event, details = event_cards.cards[norm.card], event_cards.event, event_cards.event.details
    surname, comma, given = card.name.partition(",")
    return {
        **({"surname": surname, "given-name": given.strip()} if comma else {"name": card.name}),
        "fide-id": card.fide_id,
        "federation": card.federation,
        "event": event.name,
        "venue": " · ".join(each or _BLANK for each in (details.venue, details.host)),
        "dates": " – ".join(str(day or _BLANK) for day in (event.start, event.end)),
        "arbiter": details.arbiter,
        "time-control": details.time_control,
    }


def _opponent_facts(
    norm: Norm, event_cards: EventCards, international: InternationalCounts | None, words: Words
) -> dict[str, object]:
    """Return the certificate's counts of games, and of opponents by federation, rating and title."""
    card, host = event_cards.cards[norm.card], event_cards.event.details.host
    met = [event_cards.opponent_in(card.pairings[at]) for at in norm.ratings]
    federations = Counter(
        each.federation_code for each in met if each.federation_code not in (None, NO_FEDERATION)
    )
    # Somebody with two titles counts under the higher.
    titles = Counter(next((title for title in TITLE_HOLDERS if title in each.titles), None) for each in met)
    by_title = ", ".join(f"{title} {titles[title]}" for title in TITLE_HOLDERS)
    foreign = federations.total() - federations[card.federation_code or ""]
    flagless = sum(each.federation == NO_FEDERATION for each in met)
    facts: dict[str, object] = {
        "games": norm.games,
        "federations": len(federations),
        "foreign": words("certificate.foreign.fid", count=foreign, flagless=flagless)
        if flagless
        else foreign,
        "rated": sum(bool(each.rating) for each in met),
        "from-host": federations[host] if host else None,
        "titled": f"{len(met) - titles[None]} ({by_title})",
    }
    if international and norm.exemption == INTERNATIONAL_OPEN:
        facts["international"] = words("certificate.international.counts", **international._asdict())
    return facts


def _round_cells(
    pairing: Pairing, rating: int | None, event_cards: EventCards, words: Words
) -> Iterator[Cell]:
    """Return the cells of one round on a certificate, greyed if the game does not count for the norm.

    `rating` is the opponent's for the norm, if the game counts.
    """
    opponent = None if pairing.opponent is None else event_cards.cards[pairing.opponent]
    marks = "0½1" if pairing.on_the_board else "-=+"
    remark = (
        words("certificate.ignored")
        if pairing.on_the_board
        else words(f"reason.{GameKind(pairing.kind).label}")
    )
    cells = [
        Cell(pairing.round, styles.WHOLE),
        Cell(opponent and opponent.name, styles.PROSE),
        Cell(opponent and opponent.fide_id, styles.TEXT),
        Cell(opponent and opponent.federation, styles.TEXT),
        Cell(opponent and opponent.rating, styles.WHOLE),
        Cell(rating, styles.WHOLE),
        Cell(opponent and ", ".join(opponent.titles), styles.TEXT),
        Cell(
            None if pairing.score is None else marks[int(2 * pairing.score)],
            styles.TEXT._replace(align="center"),
        ),
        Cell(None if rating and pairing.on_the_board else remark, styles.PROSE),
    ]
    return (cell if rating else cell._replace(style=styles.greyed(cell.style)) for cell in cells)


def _score_facts(norm: Norm, words: Words) -> dict[str, object]:
    """Return the certificate's closing facts: opponents' average, required and actual score, and remarks."""
    usual = ("1.4.1", "1.4.3", "1.4.4", "1.4.5", "1.4.8")
    remarks = [wording.clause_in_words(each, words) for each in norm.reasons if each.article not in usual]
    return {
        "average": norm.average,
        "required": words.points(norm.required or 0),
        "score": words.points(norm.score),
        "above": words.points(norm.score - (norm.required or 0)),
        "remarks": "\n".join([wording.verdict(norm, words), *remarks]),
    }

"""The sheets for the wall and the prize-giving: standings, a crosstable, and the winners."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from elobatch.locales.words import Words
from elobatch.model.events.pairing_cards import EventCards, Pairing
from elobatch.model.events.standings import Placing, Standings
from elobatch.model.ratings.codes import GameKind
from elobatch.render.standings import reasons
from elobatch.render.standings.ceremony import PrizeLine
from elobatch.render.workbook import styles
from elobatch.render.workbook.book import Sheet
from elobatch.render.workbook.titled_table import (
    HEADING_ROW,
    LINES_AROUND_A_TABLE,
    TableColumn,
    column,
    column_width,
    row_writer,
    write_heading,
    write_table,
    write_title,
)

_CENTRED = styles.Style(ruled=True, align="center")
_SIGNATURE_WIDTH, _WIDEST_TEXT = 20, 30
_SIGNATURE_POINTS = 30


def write_standings(
    sheet: Sheet, title: str, subtitle: str, standings: Standings, event_cards: EventCards
) -> None:
    """Write the players or the teams by place, with their tie-breaks and which of them decides."""
    words = sheet.words
    decided = {
        upper.competitor: reasons.decided_by(standings, upper, lower)
        for upper, lower in pairwise(standings.rows)
    }

    def tiebreak(at: int, heading: str) -> TableColumn:
        figures = [row.figures[at] or 0 for row in standings.rows]
        style = (
            styles.HUNDREDTHS
            if any(2 * each % 1 for each in figures)
            else styles.SCORE
            if any(each % 1 for each in figures)
            else styles.WHOLE
        )
        return TableColumn(f"tiebreak.{at}", lambda row: row.figures[at], style, heading=heading)

    if standings.of_teams:
        about = [column("team", "name"), column("match-points"), column("game-points")]
    else:
        about = [*_player_columns(event_cards), column("points")]
    columns = [
        column("place"),
        *about,
        *(
            tiebreak(at, heading)
            for at, heading in enumerate(standings.headings)
            if heading not in ("MP", "GP")
        ),
        column("decided-by", lambda row: decided.get(row.competitor), style=_CENTRED, optional=True),
    ]

    def write_notes(sheet: Sheet) -> None:
        sheet.add()
        for text in filter(
            None, (" · ".join(reasons.legend(standings, words)), *reasons.basis(standings, words))
        ):
            sheet.add_paragraph(text, styles.NOTE)

    write_table(sheet, title, subtitle, columns, standings.rows, below=write_notes)


def _player_columns(event_cards: EventCards) -> list[TableColumn]:
    """Return the columns that say who the player of a row of the standings is."""
    cards = event_cards.cards
    return [
        column("number", optional=True),
        column("title", lambda row: "".join(cards[row.competitor].titles[:1]), optional=True),
        column("player", "name"),
        column("federation", lambda row: cards[row.competitor].federation, optional=True, widest=14),
        column("team", lambda row: cards[row.competitor].team, optional=True, widest=32),
        column("rating", lambda row: cards[row.competitor].rating, optional=True),
    ]


def write_crosstable(
    sheet: Sheet, title: str, subtitle: str, standings: Standings, event_cards: EventCards
) -> None:
    """Write an event's results by place: a round robin as a grid, and any other round by round."""
    words, cards = sheet.words, event_cards.cards
    number = {row.competitor: at for at, row in enumerate(standings.rows, 1)}

    def against(rival: int) -> Callable[[Placing], str]:
        def results(row: Placing) -> str:
            return " ".join(
                _result(each) for each in cards[row.competitor].pairings if each.opponent == rival
            )

        return lambda row: "×" if row.competitor == rival else results(row)

    def in_round(round_number: int) -> Callable[[Placing], str]:
        return lambda row: "".join(
            _round_cell(each, number, words)
            for each in cards[row.competitor].pairings
            if each.round == round_number
        )

    if standings.is_prearranged:
        results = {str(at): against(rival) for rival, at in number.items()}
    else:
        rounds = sorted({each.round or 0 for card in cards for each in card.pairings})
        results = {words("column.round-number", number=each): in_round(each) for each in rounds}
    columns = [
        column("number", lambda row: number[row.competitor]),
        column("player", "name"),
        column("rating", lambda row: cards[row.competitor].rating, optional=True),
        *(
            TableColumn(f"result.{heading}", value, _CENTRED, heading=heading)
            for heading, value in results.items()
        ),
        *map(column, ("points", "place")),
    ]
    write_table(sheet, title, subtitle, columns, standings.rows, sortable=False)


def _result(pairing: Pairing) -> str:
    return (
        ""
        if pairing.score is None
        else ("-½+" if pairing.kind is GameKind.FORFEIT else "0½1")[int(2 * pairing.score)]
    )


def _round_cell(pairing: Pairing, number: dict[int, int], words: Words) -> str:
    """Return a round as chess-results writes it, such as `12w1`."""
    if pairing.opponent is None:
        return f"-{_result(pairing)}"
    return f"{number[pairing.opponent]}{words(f'colour.{pairing.colour.name.lower()}')}{_result(pairing)}"


def write_prizes(sheet: Sheet, title: str, subtitle: str, lines: Sequence[PrizeLine], totals: str) -> None:
    """Write the winners in the order of the ceremony, each with room to sign."""
    has_cents = any((each.amount or 0) % 1 for each in lines)
    columns = [
        *map(column, ("prize", "player", "place", "points")),
        column(
            "amount",
            style=styles.NUMBER,
            style_of=lambda line: styles.money(line.currency, has_cents=has_cents),
            optional=True,
        ),
        column("remark", style=styles.TEXT._replace(size=styles.NOTE.size), optional=True),
        column("signature", lambda _: None),
    ]
    columns = [each for each in columns if not each.optional or any(map(each.value, lines))]
    shown = {each.key: list(map(each.value, lines)) for each in columns[:-1]}
    if "column.amount" in shown:
        decimals = 2 if has_cents else 0
        shown["column.amount"] = [each.currency.around(f"{each.amount or 0:,.{decimals}f}") for each in lines]
    fitted = (column_width(sheet.words(key), shown[key], _WIDEST_TEXT, has_filter=False) for key in shown)
    widths = [*fitted, _SIGNATURE_WIDTH]
    sheet.lay_out(widths, heading_row=HEADING_ROW, lines=2 * len(lines) + LINES_AROUND_A_TABLE)
    write_title(sheet, title, subtitle)
    sheet.add_paragraph(totals, styles.NOTE)
    write_heading(sheet, columns)
    write = row_writer(sheet, columns, widths, least_points=_SIGNATURE_POINTS)
    for before, line in pairwise([lines[0], *lines]):
        write(line, None if line.player else styles.greyed, line.category != before.category)
    sheet.finish()

"""Rating changes: a row for each player."""

from collections.abc import Sequence

from openpyxl.worksheet.pagebreak import Break

from elobatch.model.lines import PlayerLine
from elobatch.render import reasons
from elobatch.render.workbook.book import Sheet
from elobatch.render.workbook.games_sheet import Links
from elobatch.render.workbook.titled_table import HEADING_ROW, column, pool_column, write_table


def write_changes(
    sheet: Sheet, title: str, subtitle: str, players: Sequence[PlayerLine], links: Links
) -> dict[str, int]:
    """Returns the number of each column, by its key."""
    for row in range(1, len(players)):
        if players[row].pool != players[row - 1].pool:
            sheet.worksheet.row_breaks.append(Break(HEADING_ROW + row))
    columns = [
        column("player", "name", link=lambda player: links.get((player.key, player.pool))),
        *pool_column(sheet.words, players),
        *(column(name, optional=True) for name in ("fide-id", "id")),
        *map(column, ("rating", "k", "games", "score", "expected", "change", "new-rating")),
        column("performance", optional=True),
        column("remark", lambda player: reasons.remark(player, sheet.words), widest=44),
    ]
    return write_table(sheet, title, subtitle, columns, players)

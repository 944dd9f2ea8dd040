"""Rating changes: a row for each player."""

from collections.abc import Mapping, Sequence
from functools import partial
from operator import attrgetter

from openpyxl.worksheet.pagebreak import Break

from elobatch.model.lines import PlayerLine
from elobatch.render import reasons
from elobatch.render.workbook import styles
from elobatch.render.workbook.book import Sheet
from elobatch.render.workbook.titled_table import (
    HEADING_ROW,
    Column,
    field_column,
    filled,
    pool_column,
    write_table,
)


def write_changes(
    sheet: Sheet,
    title: str,
    subtitle: str,
    players: Sequence[PlayerLine],
    links: Mapping[tuple[str, str], str],
) -> dict[str, int]:
    """Returns the number of each column, by its heading."""
    words = sheet.words

    column = partial(field_column, words)

    new_pool = [row for row in range(1, len(players)) if players[row].pool != players[row - 1].pool]
    for row in new_pool:
        sheet.worksheet.row_breaks.append(Break(HEADING_ROW + row))
    columns = filled(
        [
            Column(
                words("column.player"), attrgetter("name"), link=lambda each: links.get((each.key, each.pool))
            ),
            *pool_column(words, players),
            column("fide-id", "fide_id", styles.TEXT, optional=True),
            column("id", "id", styles.TEXT, optional=True),
            column("rating", "rating", styles.WHOLE),
            column("k", "k", styles.NUMBER),
            column("games", "games", styles.WHOLE),
            column("score", "score", styles.SCORE),
            column("expected", "expected", styles.HUNDREDTHS),
            column("change", "change", styles.CHANGE),
            column("new-rating", "new_rating", styles.WHOLE._replace(bold=True)),
            column("performance", "performance", styles.WHOLE, optional=True),
            Column(words("column.remark"), lambda player: reasons.remark(player, words) or None, widest=44),
        ],
        players,
    )
    write_table(sheet, title, subtitle, columns, players)
    return {each.heading: number for number, each in enumerate(columns, 1)}

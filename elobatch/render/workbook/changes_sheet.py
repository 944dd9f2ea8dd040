"""Rating changes: a pool's players, for the wall. Those of a single event stand in its final order."""

from collections.abc import Sequence

from elobatch.render import reasons
from elobatch.render.overview import RankedPlayer
from elobatch.render.workbook import styles
from elobatch.render.workbook.book import Sheet
from elobatch.render.workbook.games_sheet import Links
from elobatch.render.workbook.titled_table import column, write_table


def write_changes(
    sheet: Sheet, title: str, subtitle: str, rows: Sequence[RankedPlayer], links: Links
) -> dict[str, int]:
    """Write the sheet of one pool's rating changes, and return the number of each column by its key.

    A performance below the rating floor is left out.
    """
    words, is_single_event = sheet.words, rows[0].place is not None

    def performance(row: RankedPlayer) -> float | None:
        return row.player.performance if (row.player.performance or 0) >= (row.player.floor or 0) else None

    def counted(name: str) -> str:
        """Return a heading such as "Score in rated games" for a single event, or else "".

        Beside the points, a plain Score could be taken for them.
        """
        return words(f"column.counted-{name}") if is_single_event else ""

    columns = [
        column("place", optional=True),
        column("title", "player.title", optional=True),
        column("player", "player.name"),
        column("federation", "player.federation", optional=True, widest=14),
        column("team", "player.team", optional=True, widest=26),
        column("fide-id", lambda row: None if is_single_event else row.player.fide_id, optional=True),
        column("id", lambda row: None if is_single_event else row.player.id, optional=True),
        column("points", optional=True),
        column("rating", "player.rating"),
        column(
            "k",
            "player.k",
            optional=True,
            style_of=lambda row: styles.ASSUMED if row.player.k_assumed else None,
        ),
        # On a name, LibreOffice would print the link in blue whatever its style.
        column(
            "games",
            "player.games",
            heading=counted("games"),
            link=lambda row: links.get((row.player.key, row.player.pool)),
        ),
        *(column(name, f"player.{name}", heading=counted(name)) for name in ("score", "expected")),
        column("change", "player.change"),
        column("new-rating", "player.new_rating"),
        column("deviation", "player.deviation", optional=True),
        column("performance", performance, optional=True),
        column("if-k40", "player.change_if_k40", optional=True),
        column("remark", lambda row: reasons.remark(row.player, words), optional=True, widest=30),
    ]
    assumed = any(row.player.k_assumed for row in rows)
    note = words("subtitle.k-assumed") if assumed else ""
    return write_table(sheet, title, subtitle, columns, rows, note=note)

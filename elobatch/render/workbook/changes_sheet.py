"""Rating changes: a pool's players, for the wall. Those of a single event stand in its final order."""

from collections.abc import Sequence
from typing import NamedTuple

from elobatch.engine.period import Period
from elobatch.engine.pipeline import Run
from elobatch.engine.standings import points_of, standings
from elobatch.model.limits import MOST_GAMES_IN_DETAIL
from elobatch.model.lines import PlayerLine
from elobatch.render import reasons
from elobatch.render.workbook import styles
from elobatch.render.workbook.book import Sheet
from elobatch.render.workbook.games_sheet import Links
from elobatch.render.workbook.titled_table import column, write_table


class Row(NamedTuple):
    player: PlayerLine
    place: int | None = None
    points: float | None = None


def rows_by_pool(run: Run, period: Period) -> dict[str, list[Row]]:
    players, found = period.player_lines, {}
    for pool in dict.fromkeys(player.pool for player in players):
        own = {player.key: player for player in players if player.pool == pool}
        number, *others = (number for number, event in run.events.items() if event.pool == pool)
        # A league's table goes by rules of its own, which the results do not show.
        if others or run.options.sport.scores or period.game_count > MOST_GAMES_IN_DETAIL:
            found[pool] = list(map(Row, own.values()))
        else:
            field = run.field_of(number)
            ranked = ((place, field.cards[at]) for place, at in standings(field))
            found[pool] = [Row(own[card.key], place, points_of(card, field)) for place, card in ranked]
    return found


def write_changes(
    sheet: Sheet, title: str, subtitle: str, rows: Sequence[Row], links: Links, *, floor: int
) -> dict[str, int]:
    """Returns the number of each column, by its key. A performance below the `floor` is left out."""
    words, of_an_event = sheet.words, rows[0].place is not None

    def performance(row: Row) -> float | None:
        return row.player.performance if (row.player.performance or 0) >= floor else None

    def counted(name: str) -> str:
        """Beside the points, a plain Score could be taken for them."""
        return words(f"column.counted-{name}") if of_an_event else ""

    columns = [
        column("place", optional=True),
        column("title", "player.title", optional=True),
        column("player", "player.name"),
        column("federation", "player.federation", optional=True, widest=14),
        column("team", "player.team", optional=True, widest=26),
        column("fide-id", lambda row: None if of_an_event else row.player.fide_id, optional=True),
        column("id", lambda row: None if of_an_event else row.player.id, optional=True),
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

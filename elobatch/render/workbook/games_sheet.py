"""Games: a row for each player and game, with every step of the sum."""

from collections.abc import Container, Sequence
from datetime import date

from elobatch.model.lines import GameLine
from elobatch.render import reasons
from elobatch.render.workbook import styles
from elobatch.render.workbook.book import Sheet, address
from elobatch.render.workbook.titled_table import HEADING_ROW, column, pool_column, write_table

Links = dict[tuple[str, str], str]
"""Where each player's games begin, by key and pool."""


def links_to_games(title: str, games: Sequence[GameLine]) -> Links:
    last_first = reversed(list(enumerate(games, HEADING_ROW + 1)))
    rows = {(game.player_key, game.pool): row for row, game in last_first}
    return {player: address(title, f"A{row}") for player, row in rows.items()}


def write_games(sheet: Sheet, games: Sequence[GameLine], *, assumed: Container[str] = ()) -> None:
    """`assumed` has the keys of the players whose K is."""
    words = sheet.words

    def remark(game: GameLine) -> str:
        doubt = words("remark.k-assumed-briefly") if game.rated and game.player_key in assumed else ""
        return "; ".join(filter(None, (reasons.game_remark(game, words), doubt)))

    columns = [
        column("player"),
        column("partner", optional=True),
        *pool_column(words, games),
        *([column("event")] if len({game.event for game in games}) > 1 else []),
        column("round", optional=True),
        column("date", lambda game: game.date and date.fromisoformat(game.date), optional=True),
        *map(column, ("rating", "opponent", "opponent-rating", "difference")),
        column("used-difference", optional=True),
        *map(column, ("score", "expected", "k")),
        column("change", "change_exact", style=styles.EXACT_CHANGE),
        column("remark", remark, optional=True),
    ]
    title, subtitle = words("sheet.games"), words("subtitle.games")
    write_table(sheet, title, subtitle, columns, games, grey=lambda game: not game.rated)

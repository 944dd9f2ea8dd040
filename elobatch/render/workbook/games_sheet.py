"""Games: a row for each player and game, with every step of the sum."""

from collections.abc import Container, Sequence
from datetime import date
from functools import partial

from elobatch.model.lines import GameLine
from elobatch.render import reasons
from elobatch.render.workbook import styles
from elobatch.render.workbook.book import Sheet, address
from elobatch.render.workbook.titled_table import (
    HEADING_ROW,
    Column,
    field_column,
    filled,
    pool_column,
    write_table,
)


def links_to_games(title: str, games: Sequence[GameLine]) -> dict[tuple[str, str], str]:
    """Where each player's games begin, by key and pool."""
    rows = {
        (game.player_key, game.pool): row for row, game in reversed(list(enumerate(games, HEADING_ROW + 1)))
    }
    return {player: address(title, f"A{row}") for player, row in rows.items()}


def write_games(sheet: Sheet, games: Sequence[GameLine], *, assumed: Container[str] = ()) -> None:
    """`assumed` has the keys of the players whose K is."""
    words = sheet.words

    column = partial(field_column, words)

    def remark(game: GameLine) -> str | None:
        doubt = words("remark.k-assumed-briefly") if game.rated and game.player_key in assumed else ""
        return "; ".join(filter(None, (reasons.game_remark(game, words), doubt))) or None

    columns = [
        column("player", "player", styles.TEXT),
        column("partner", "partner", styles.TEXT, optional=True),
        *pool_column(words, games),
        *([column("event", "event", styles.TEXT)] if len({game.event for game in games}) > 1 else []),
        column("round", "round", styles.WHOLE, optional=True),
        Column(
            words("column.date"), lambda game: game.date and date.fromisoformat(game.date), styles.DATE, True
        ),
        column("rating", "rating", styles.WHOLE),
        column("opponent", "opponent", styles.TEXT),
        column("opponent-rating", "opponent_rating", styles.WHOLE),
        column("difference", "difference", styles.DIFFERENCE),
        column("used-difference", "used_difference", styles.DIFFERENCE, optional=True),
        column("score", "score", styles.SCORE),
        column("expected", "expected", styles.HUNDREDTHS),
        column("k", "k", styles.NUMBER),
        column("change", "change_exact", styles.EXACT_CHANGE),
        Column(words("column.remark"), remark, optional=True),
    ]
    title, subtitle = words("sheet.games"), words("subtitle.games")
    write_table(sheet, title, subtitle, filled(columns, games), games, grey=lambda game: not game.rated)

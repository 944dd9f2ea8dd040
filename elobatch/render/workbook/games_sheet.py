"""Games: a row for each player and game, with every step of the sum."""

from collections.abc import Container, Sequence
from datetime import date

from elobatch.model.ratings.codes import Reason
from elobatch.model.ratings.lines import GameLine
from elobatch.model.text import squash
from elobatch.render import reasons
from elobatch.render.workbook import styles
from elobatch.render.workbook.book import Sheet, address
from elobatch.render.workbook.titled_table import HEADING_ROW, column, pool_column, write_table

Links = dict[tuple[str, str], str]
"""Where each player's games begin, by key and pool."""


def links_to_games(title: str, games: Sequence[GameLine]) -> Links:
    """Return the address of each player's first row on the Games sheet `title`, by key and pool."""
    last_first = reversed(list(enumerate(games, HEADING_ROW + 1)))
    rows = {(game.player_key, game.pool): row for row, game in last_first}
    return {player: address(title, f"A{row}") for player, row in rows.items()}


def write_games(
    sheet: Sheet,
    games: Sequence[GameLine],
    *,
    assumed: Container[str] = (),
    stage: str = "",
    with_k: bool = True,
) -> None:
    """Write the Games sheet: a row for each player and game, with each step of the rating change.

    `assumed` has the keys of the players whose K is assumed. Without `with_k`, K and the change are left out.
    """
    words = sheet.words
    columns = [
        column("player"),
        column("partner", optional=True),
        *pool_column(words, games),
        *([column("event")] if len({game.event for game in games}) > 1 else []),
        column("round", optional=True),
        column("date", lambda game: game.date and date.fromisoformat(game.date), optional=True),
        *map(column, ("rating", "opponent", "opponent-rating", "difference")),
        column("used-difference", optional=True),
        column("result", optional=True),
        *map(column, ("score", "expected")),
        column(
            "k", optional=True, style_of=lambda game: styles.ASSUMED if game.player_key in assumed else None
        ),
        column("change", "change_exact", style=styles.EXACT_CHANGE),
        column("remark", lambda game: reasons.game_remark(game, words), optional=True),
    ]
    columns = [each for each in columns if with_k or each.key not in ("column.k", "column.change")]
    notes = {
        "subtitle.towards-first": any(restyle_for(game) is styles.tinted for game in games),
        "subtitle.k-marked": bool(assumed),
    }
    write_table(
        sheet,
        words("sheet.games"),
        " · ".join(filter(None, (stage, words("subtitle.games")))),
        columns,
        games,
        note=" ".join(words(key) for key, applies in notes.items() if applies),
        look=restyle_for,
        together=lambda game: (game.player_key, game.pool),
    )


def restyle_for(game: GameLine) -> styles.Restyle | None:
    """Return how to shade a game: None if rated or pending, tinted for an unrated player, else grey."""
    if game.rated or game.if_win is not None:
        return None
    return styles.tinted if game.reason == Reason.UNRATED_PLAYER.label else styles.greyed


def write_stakes(sheet: Sheet, subtitle: str, waiting: Sequence[GameLine]) -> None:
    """Write the sheet of what a win, draw or loss would bring in each game that awaits its result.

    Each player looks for their own name, so a game has a row for each.
    """
    columns = [
        column("player"),
        column("partner", optional=True),
        *([column("event")] if len({game.event for game in waiting}) > 1 else []),
        column("round", optional=True),
        *map(column, ("rating", "opponent", "opponent-rating", "if-win", "if-draw", "if-loss")),
    ]
    by_name = sorted(waiting, key=lambda game: squash(game.player))
    write_table(sheet, sheet.words("title.stakes"), subtitle, columns, by_name)

"""Games: a row for each player and game, with every step of the sum."""

from collections.abc import Callable, Container, Sequence
from datetime import date
from functools import partial
from operator import attrgetter, itemgetter
from typing import Any

from elobatch.locales.words import Words
from elobatch.model.ratings.codes import Reason
from elobatch.model.ratings.lines import STAKES, GameLine, PlayerLine
from elobatch.model.text import squash
from elobatch.render import reasons
from elobatch.render.workbook import styles
from elobatch.render.workbook.book import Sheet, address
from elobatch.render.workbook.formulas import (
    DIFFERENCE_FROM,
    EXPECTED_HUNDREDTHS,
    GAME_CHANGE,
    GAME_ENTRY,
    GAME_PLAYER,
    GAME_ROUNDED,
    Formulas,
)
from elobatch.render.workbook.titled_table import HEADING_ROW, TableColumn, column, pool_column, write_table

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
    formulas: Formulas | None = None,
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
            "k",
            optional=True,
            style_of=lambda game: styles.assumed(game.k) if game.player_key in assumed else None,
        ),
        column("change", "change_exact", style=styles.EXACT_CHANGE),
        column("remark", lambda game: game_remark(game, words, formulas), optional=True),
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
        _with_working(columns, games, formulas) if formulas else columns,
        games,
        note=" ".join(words(key) for key, applies in notes.items() if applies),
        look=restyle_for,
        together=lambda game: (game.player_key, game.pool),
    )


def _with_working(
    columns: list[TableColumn], games: Sequence[GameLine], formulas: Formulas
) -> list[TableColumn]:
    """Return the columns with formulas, and with each player's rounded sum at their last rated game."""
    steps = {
        "column.difference": formulas.difference,
        "column.used-difference": formulas.used_difference,
        "column.expected": formulas.expected,
        "column.k": formulas.weight,
        "column.change": formulas.change,
    }
    last_games = {game.player_key: game for game in games if game.rated}

    def if_rated(step: Callable[[GameLine], str | None]) -> Callable[[GameLine], str | None]:
        return lambda game: step(game) if game.rated else None

    def at_the_end(figure: Callable[[PlayerLine], Any]) -> Callable[[GameLine], Any]:
        return lambda game: (
            figure(formulas.entry_of(game).player) if game is last_games.get(game.player_key) else None
        )

    *working, change, remark = (
        each._replace(formula=if_rated(steps[each.key])) if each.key in steps else each for each in columns
    )
    return [
        *working,
        change._replace(range_name=GAME_CHANGE),
        column("sum", at_the_end(attrgetter("change_exact")), formula=at_the_end(formulas.sum_of)),
        column(
            "rounded",
            at_the_end(attrgetter("change")),
            formula=at_the_end(lambda _: formulas.rounded()),
            range_name=GAME_ROUNDED,
        ),
        remark,
        column("player-key", lambda game: formulas.key[game.player_key], widest=0, range_name=GAME_PLAYER),
        *[column("entry-key", lambda game: formulas.entry_of(game).number, widest=0, range_name=GAME_ENTRY)]
        * formulas.has_several_events,
    ]


def game_remark(game: GameLine, words: Words, formulas: Formulas | None) -> str:
    """Return a game's remark. Where K may be typed, it leaves what is at stake to that sheet's formulas."""
    return reasons.game_remark(game._replace(if_win=None) if formulas else game, words)


def write_expectation(sheet: Sheet, hundredths: Sequence[int]) -> None:
    """Write FIDE's table of expected scores, with a row for each step of it."""
    steps = [
        (difference, score)
        for difference, score in enumerate(hundredths)
        if not difference or score > hundredths[difference - 1]
    ]
    columns = [
        column("difference-from", itemgetter(0), style=styles.WHOLE, range_name=DIFFERENCE_FROM),
        column("hundredths", itemgetter(1), style=styles.WHOLE, range_name=EXPECTED_HUNDREDTHS),
    ]
    write_table(
        sheet, sheet.words("sheet.expectation"), sheet.words("formulas.table"), columns, steps, sortable=False
    )


def restyle_for(game: GameLine) -> styles.Restyle | None:
    """Return how to shade a game: None if rated or pending, tinted for an unrated player, else grey."""
    if game.rated or game.if_win is not None:
        return None
    return styles.tinted if game.reason == Reason.UNRATED_PLAYER.label else styles.greyed


def write_stakes(sheet: Sheet, subtitle: str, waiting: Sequence[GameLine], formulas: Formulas | None) -> None:
    """Write the sheet of what a win, draw or loss would bring in each game that awaits its result.

    Each player looks for their own name, so a game has a row for each.
    """
    columns = [
        column("player"),
        column("partner", optional=True),
        *([column("event")] if len({game.event for game in waiting}) > 1 else []),
        column("round", optional=True),
        *map(column, ("rating", "opponent", "opponent-rating")),
        *(
            column(stake.replace("_", "-"), formula=formulas and partial(formulas.at_stake, stake=stake))
            for stake in STAKES
        ),
    ]
    by_name = sorted(waiting, key=lambda game: squash(game.player))
    write_table(sheet, sheet.words("title.stakes"), subtitle, columns, by_name)

"""Summary: the biggest changes and upsets, first ratings, and two charts."""

from collections.abc import Mapping, Sequence
from functools import partial
from heapq import nlargest, nsmallest
from operator import attrgetter
from typing import Any

from openpyxl.worksheet.pagebreak import Break

from elobatch.engine.period import Period
from elobatch.model.codes import Status
from elobatch.model.frames import lines_of
from elobatch.model.lines import GameLine, PlayerLine
from elobatch.render.workbook import charts, styles
from elobatch.render.workbook.book import Sheet
from elobatch.render.workbook.stream import Cell
from elobatch.render.workbook.titled_table import Column, field_column, write_rows, write_title

_WIDTHS = (36, 12, 12, 12, 36)
_GAINS, _LOSSES, _UPSETS, _FIRST_RATINGS = 10, 5, 8, 100


def write_summary(
    sheet: Sheet,
    subtitle: str,
    players: Sequence[PlayerLine],
    upsets: Sequence[GameLine],
    changes: Sheet,
    changes_columns: Mapping[str, int],
) -> None:
    words = sheet.words
    main_pool = players[0].pool
    column = partial(field_column, words)

    def section(key: str, columns: list[Column], records: Sequence[Any]) -> None:
        sheet.add()
        sheet.add(Cell(words(f"summary.{key}"), styles.SECTION))
        if records:
            write_rows(sheet, columns, records, _WIDTHS)
        else:
            sheet.add(Cell(words("summary.none"), styles.SUBTITLE))

    def named(name: str, pool: str) -> str:
        return name if pool == main_pool else f"{name} ({words(f'pool.{pool}')})"

    player = Column(words("column.player"), lambda each: named(each.name, each.pool))
    gains = nlargest(_GAINS, (each for each in players if (each.change or 0) > 0), attrgetter("change"))
    losses = nsmallest(_LOSSES, (each for each in players if (each.change or 0) < 0), attrgetter("change"))
    movers = gains + losses[::-1]
    sheet.lay_out(_WIDTHS)
    write_title(sheet, words("sheet.summary"), subtitle, sum(_WIDTHS))
    result = Column(
        words("column.result"),
        lambda each: words(
            "summary.result",
            score=words.number(each.score),
            games=each.games,
            expected=words.number(each.expected, 2),
        ),
    )
    section(
        "changes",
        [
            player,
            column("rating", "rating"),
            column("change", "change", styles.CHANGE),
            column("new-rating", "new_rating"),
            result,
        ],
        movers,
    )
    last_mover = sheet.height
    section(
        "upsets",
        [
            Column(
                words("column.winner"),
                lambda game: named(" / ".join(filter(None, (game.player, game.partner))), game.pool),
            ),
            column("rating", "rating"),
            column("expected", "expected", styles.HUNDREDTHS),
            column("opponent-rating", "opponent_rating"),
            column("opponent", "opponent", styles.TEXT),
        ],
        upsets,
    )
    if firsts := [each for each in players if each.status == Status.FIRST_RATING.label]:
        columns = [
            player,
            column("games", "games"),
            column("score", "score", styles.SCORE),
            column("first-rating", "new_rating"),
        ]
        section("first-ratings", columns, nlargest(_FIRST_RATINGS, firsts, attrgetter("new_rating")))

    sheet.add()
    sheet.worksheet.row_breaks.append(Break(sheet.height))
    sheet.add()  # or a chart's frame shows on the page before
    if movers:
        bars = [(named(each.name, each.pool), each.change or 0) for each in movers]
        charts.add_changes(sheet, bars, last_mover - len(movers) + 1)
    expected, score = (changes_columns[words(f"column.{name}")] for name in ("expected", "score"))
    charts.add_expectation(sheet, players, changes, expected, score)
    sheet.finish()


def biggest_upsets(period: Period) -> list[GameLine]:
    """Wins by the side that was rated furthest below, once for each game."""
    games = period.games
    upsets = games[(games["score"] == 1) & (games["difference"] < 0)].sort_index()
    # Partners share their cell.
    once = upsets[upsets["partner"].isna() | ~upsets.duplicated(["event_key", "row"])]
    return lines_of(once.nsmallest(_UPSETS, "difference"), GameLine)

"""Summary: the biggest changes and upsets, first ratings, and charts."""

from collections.abc import Sequence
from functools import partial
from heapq import nlargest, nsmallest
from operator import attrgetter
from typing import Any

from elobatch.engine.rating.period import Period
from elobatch.model.ratings.codes import Status
from elobatch.model.ratings.lines import PlayerLine
from elobatch.render.overview import biggest_upsets
from elobatch.render.workbook import charts, styles
from elobatch.render.workbook.book import Sheet
from elobatch.render.workbook.cells import Cell
from elobatch.render.workbook.formulas import Formulas
from elobatch.render.workbook.titled_table import TableColumn, column, row_writer, write_heading, write_title

_WIDTHS = (36, 12, 12, 12, 36)
_GAINS, _LOSSES, _FIRST_RATINGS = 10, 5, 100


def write_summary(
    sheet: Sheet,
    subtitle: str,
    period: Period,
    plotted: charts.PlottedTable,
    months: charts.PlottedTable | None,
    formulas: Formulas | None,
) -> None:
    """Write the Summary sheet: the biggest gains, losses and upsets, first ratings, and the charts."""
    words, players = sheet.words, period.player_lines

    def section(key: str, columns: list[TableColumn], records: Sequence[Any]) -> None:
        """Add a section's title and its table, or a line that says it has no records."""
        sheet.add()
        sheet.add(Cell(words(f"summary.{key}"), styles.SECTION))
        if records:
            write_heading(sheet, columns)
            write = row_writer(sheet, columns, _WIDTHS)
            for record in records:
                write(record, None, False)
        else:
            sheet.add(Cell(words("summary.none"), styles.SUBTITLE))

    def named(name: str, pool: str) -> str:
        """Return the name, followed by the pool unless that is the first one."""
        return name if pool == players[0].pool else f"{name} ({words(f'pool.{pool}')})"

    def result(player: PlayerLine) -> str:
        score, expected = words.number(player.score), words.number(player.expected, 2)
        return words("summary.result", score=score, games=player.games, expected=expected)

    player = column("player", lambda each: named(each.name, each.pool))
    winner = column(
        "winner", lambda game: named(" / ".join(filter(None, (game.player, game.partner))), game.pool)
    )
    gains = nlargest(_GAINS, (each for each in players if (each.change or 0) > 0), attrgetter("change"))
    losses = nsmallest(_LOSSES, (each for each in players if (each.change or 0) < 0), attrgetter("change"))
    movers = gains + losses[::-1]
    sheet.lay_out(_WIDTHS)
    write_title(
        sheet, words("sheet.summary"), f"{subtitle} · {words('formulas.summary')}" if formulas else subtitle
    )
    change, new_rating = (
        column(name, formula=formulas and partial(formulas.looked_up, figure))
        for name, figure in (("change", "Change"), ("new-rating", "NewRating"))
    )
    section("changes", [player, column("rating"), change, new_rating, column("result", result)], movers)
    last_mover = sheet.height
    figures = map(column, ("rating", "expected", "opponent-rating", "opponent"))
    section("upsets", [winner, *figures], biggest_upsets(period))
    if firsts := [each for each in players if each.status == Status.FIRST_RATING.label]:
        columns = [player, column("games"), column("score"), column("first-rating", "new_rating")]
        section("first-ratings", columns, nlargest(_FIRST_RATINGS, firsts, attrgetter("new_rating")))

    sheet.add()
    sheet.begin_page()
    sheet.add()  # Without this row, a chart's frame shows on the page before.
    if movers:
        charts.add_changes(sheet, [each.change or 0 for each in movers], last_mover - len(movers) + 1)
    charts.add_expectation(sheet, plotted)
    if months:
        sheet.begin_page()
        sheet.add()
        charts.add_courses(sheet, months)
    sheet.finish()

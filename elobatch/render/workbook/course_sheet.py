"""Month by month: each player's figures in each month, and a chart of some players' courses."""

from elobatch.engine.rating.period import Period
from elobatch.model.frames import lines_of
from elobatch.model.ratings.lines import PlayerLine
from elobatch.render import reasons
from elobatch.render.workbook import charts, styles
from elobatch.render.workbook.book import Sheet
from elobatch.render.workbook.titled_table import column, pool_column, write_table

_MONTH = styles.DATE._replace(format="yyyy-mm")


def write_months(sheet: Sheet, subtitle: str, period: Period) -> charts.PlottedTable:
    """Write a row for each player and month, and return where they stand."""
    words, rows = sheet.words, lines_of(period.months, PlayerLine)
    columns = [
        column("player", "name"),
        *pool_column(words, rows),
        column("month", charts.mid_month, style=_MONTH),
        column("rating"),
        column("k", optional=True, style_of=lambda row: styles.assumed(row.k) if row.k_assumed else None),
        *map(column, ("games", "score", "expected", "change", "new-rating")),
        column("deviation", optional=True),
        column("remark", lambda row: reasons.remark(row, words), optional=True, widest=30),
    ]
    numbers = write_table(sheet, words("sheet.months"), subtitle, columns, rows, together=lambda row: row.key)
    return charts.PlottedTable(sheet, rows, numbers)

"""A club's workbooks and CSV file."""

from collections import defaultdict
from functools import partial
from itertools import takewhile
from math import ceil
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from elobatch.locales.words import Words
from elobatch.model.inputs.limits import MOST_GAMES_IN_DETAIL
from elobatch.model.ratings.club import STANDING_FIELDS, MemberInPool
from elobatch.model.text import shorten
from elobatch.render.club import wording
from elobatch.render.club.public import PublicClub, ranked
from elobatch.render.club.views import Movement, movements, ratings_over
from elobatch.render.club.wording import shown
from elobatch.render.data import write_csv
from elobatch.render.workbook import charts, styles
from elobatch.render.workbook.book import Book, Sheet, new_book
from elobatch.render.workbook.games_sheet import Links, links_to_games, write_games
from elobatch.render.workbook.method_sheet import opening_sections, write_method
from elobatch.render.workbook.titled_table import HEADING_ROW, TableColumn, column, pool_column, write_table
from elobatch.systems import System
from elobatch.systems.interface import round_half_away

_MOVEMENT = styles.CHANGE._replace(format='"▲ "0;"▼ "0;"="', bold=False, align="center")
_MONTHS_ON_A_PAGE = 14
_LONGEST_HEADER_LINE = 100
_CHARTED_MONTHS, _CHARTED_MEMBERS = 12, 5


def write_month(path: Path, period: str, club: PublicClub, title: str, words: Words) -> None:
    """Write one month's workbook: the rating list, groups' lists, games, last twelve months and method."""
    revision = club.revisions[period]
    games = club.games(period) if revision.games <= MOST_GAMES_IN_DETAIL else []
    year = [each for each in club.lists if each <= period][-_CHARTED_MONTHS:]
    with new_book(path, words) as book:
        titles = {
            name: book.reserve(words(f"sheet.{name}")) for name in ("list", "games", "last-year", "method")
        }
        lists = _ListSheets(book, club, period, title, links_to_games(titles["games"], games))
        wall = book.sheet(titles["list"])
        lists.write_groups()
        write_games(book.sheet(titles["games"]), games, with_k=not club.k_shows_age(period))
        trend = _write_months(book.sheet(titles["last-year"]), club, year, title, with_leavers=False)
        lists.write(wall, title, movements(club.lists, period), trend)
        omitted = (
            words("details-omitted", count=revision.games) if revision.games > MOST_GAMES_IN_DETAIL else None
        )
        system = System(revision.system)
        sections = opening_sections(system, system.rules.club_method, omitted, words)
        write_method(book.sheet(titles["method"]), words("disclaimer.club"), sections)


def write_latest(path: Path, club: PublicClub, title: str, words: Words) -> None:
    """Write latest.xlsx: the latest rating list, each group's list, and the ratings in every month."""
    period = max(club.lists)
    with new_book(path, words) as book:
        titles = {name: book.reserve(words(f"sheet.{name}")) for name in ("list", "all-months")}
        lists, wall = _ListSheets(book, club, period, title, {}), book.sheet(titles["list"])
        lists.write_groups()
        trend = _write_months(
            book.sheet(titles["all-months"]), club, list(club.lists), title, with_leavers=True
        )
        lists.write(wall, title, movements(club.lists, period), trend)


def write_latest_csv(path: Path, club: PublicClub) -> None:
    """Write the latest rating list as CSV, with its figures rounded."""
    rows = [each.record() for each in club.lists[max(club.lists)]]
    figures = pd.DataFrame(rows, columns=STANDING_FIELDS)
    for name in ("rating", "change", "adjustment", "deviation"):
        figures[name] = round_half_away(figures[name].to_numpy(float))
    write_csv(path, figures)


class _ListSheets:
    """A writer of one month's rating lists, as sheets for the noticeboard."""

    def __init__(self, book: Book, club: PublicClub, period: str, title: str, links: Links) -> None:
        self.book, self.club, self.period, self.title, self.links = book, club, period, title, links
        book.mark_as_result(["results/"])
        self.reasons: dict[MemberInPool, list[str]] = defaultdict(list)
        for each in club.adjustments[period]:
            self.reasons[each.key, each.pool].append(wording.reason_for(each, book.words))

    def write_groups(self) -> None:
        """Add a sheet for each group of members, with its own ranks and places gained."""
        club, months = self.club, [each for each in self.club.lists if each <= self.period][-2:]
        for group in sorted({group for groups in club.groups.values() for group in groups}):
            lists = {
                month: ranked([each for each in club.lists[month] if group in club.groups.get(each.key, ())])
                for month in months
            }
            if lists[self.period]:
                self.write(
                    self.book.sheet(self.book.reserve(group)),
                    f"{self.title}: {group}",
                    movements(lists, self.period),
                    None,
                )

    def write(self, sheet: Sheet, title: str, rows: list[Movement], trend: charts.Trend | None) -> None:
        """Write a rating list on the sheet, with a chart of the leaders below it if there is a `trend`."""
        words, revision = sheet.words, self.club.revisions[self.period]

        def remark(row: Movement) -> str:
            reasons = dict.fromkeys(self.reasons[row.standing.key, row.standing.pool])
            return "; ".join(
                filter(
                    None,
                    (words("remark.new") if row.new else "", wording.remark(row.standing, words), *reasons),
                )
            )

        columns = [
            column("rank", "standing.rank"),
            column("movement", "places", style=_MOVEMENT, optional=True),
            column(
                "player",
                lambda row: self.club.namesakes.label(row.standing.key, row.standing.name),
                widest=32,
            ),
            *pool_column(words, rows, "standing.pool"),
            column(
                "rating", lambda row: shown(row.standing.rating), style=styles.COLUMN_STYLES["new-rating"]
            ),
            column("change", lambda row: shown(row.standing.change)),
            column(
                "adjustment",
                lambda row: shown(row.standing.adjustment) or None,
                style=styles.DIFFERENCE,
                optional=True,
            ),
            column(
                "games",
                "standing.games",
                link=lambda row: self.links.get((row.standing.key, row.standing.pool)),
            ),
            column("remark", remark, optional=True, widest=22),
        ]
        subtitle = words("club.list-after", month=words.month(self.period))
        if revision.number > 1:
            subtitle += " · " + words("club.revision", number=revision.number)
        write_table(
            sheet,
            title,
            subtitle,
            columns,
            rows,
            look=lambda row: None if row.standing.active else styles.greyed,
            for_a_wall=True,
            below=partial(charts.add_trend, trend=trend) if trend else None,
        )


class _Series(NamedTuple):
    """One member's ratings in one pool over several months."""

    name: str
    pool: str
    rank: float | None
    ratings: list[int | None]


def _rating_series(club: PublicClub, periods: list[str], *, with_leavers: bool) -> list[_Series]:
    """Return each member's ratings in these months, in the order of the last month's list.

    If `with_leavers`, those who left before it follow, the latest first.
    """
    ratings = ratings_over(club.history, periods)
    series = [
        _Series(
            club.namesakes.label(each.key, each.name),
            each.pool,
            each.rank,
            ratings.pop((each.key, each.pool)),
        )
        for each in club.lists[periods[-1]]
    ]
    if with_leavers and ratings:
        last_lines = club.history.drop_duplicates(["key", "pool"], keep="last").astype({"period": object})
        in_order = last_lines.sort_values("period", ascending=False, kind="stable")
        for key, pool, name in in_order[["key", "pool", "name"]].itertuples(index=False):
            if (key, pool) in ratings:
                series.append(_Series(club.namesakes.label(key, name), pool, None, ratings[key, pool]))
    return series


def _print_title_as_header(sheet: Sheet, title: str, subtitle: str, columns: int) -> None:
    """Print a finished table under a page header, in place of its first rows, which its edges would cut."""
    lines = (shorten(each, _LONGEST_HEADER_LINE).replace("&", "&&") for each in (title, subtitle))
    sheet.worksheet.set_header("&L&12&B{}&B\n&10{}".format(*lines), {"margin": 0.4})
    sheet.worksheet.set_margins(left=0.4, right=0.4, top=1, bottom=0.7)
    sheet.worksheet.print_area(HEADING_ROW - 1, 0, sheet.height - 1, columns - 1)


def _write_months(
    sheet: Sheet, club: PublicClub, periods: list[str], title: str, *, with_leavers: bool
) -> charts.Trend | None:
    """Write a table of each member's rating in each month.

    Return where the leaders' last twelve months stand on the sheet, for a chart, or None if nobody is ranked.
    """
    words, members = sheet.words, _rating_series(club, periods, with_leavers=with_leavers)

    def month(position: int) -> TableColumn:
        return column("rating", lambda each: each.ratings[position], heading=periods[position])

    about = [column("player", "name"), *pool_column(words, members)]
    write_table(sheet, title, words("subtitle.months"), [*about, *map(month, range(len(periods)))], members)
    _print_title_as_header(sheet, title, words("subtitle.months"), len(about) + len(periods))
    if len(periods) > _MONTHS_ON_A_PAGE:  # Years of months on one page would be too small to read.
        sheet.print_across(ceil(len(periods) / _MONTHS_ON_A_PAGE))
    months = periods[-_CHARTED_MONTHS:]
    leaders = takewhile(lambda each: each.rank and each.pool == members[0].pool, members[:_CHARTED_MEMBERS])
    lines = [each.ratings[-len(months) :] for each in leaders]
    return charts.Trend(sheet, len(about) + 1 + len(periods) - len(months), months, lines) if lines else None

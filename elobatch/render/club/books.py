"""A club's workbooks and CSV file."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from elobatch.locales.words import Words
from elobatch.model.club import STANDING_FIELDS, Archive, Standing
from elobatch.model.limits import MOST_GAMES_IN_DETAIL
from elobatch.render.club import wording
from elobatch.render.club.views import Member, Movement, movements, ratings_over
from elobatch.render.club.wording import shown
from elobatch.render.data import write_csv
from elobatch.render.workbook import styles
from elobatch.render.workbook.book import Book, new_book
from elobatch.render.workbook.games_sheet import links_to_games, write_games
from elobatch.render.workbook.method_sheet import opening_sections, write_method
from elobatch.render.workbook.titled_table import Column, column, pool_column, write_table
from elobatch.systems import System

_MOVEMENT = styles.CHANGE._replace(format='"▲ "0;"▼ "0;"="', bold=False, align="center")
_MONTHS_ON_A_PAGE = 14


def write_month(path: Path, period: str, archive: Archive, title: str, words: Words) -> None:
    revision = archive.revisions()[period]
    games = archive.games(period) if revision.games <= MOST_GAMES_IN_DETAIL else []
    with new_book(path, words) as book:
        book.mark_as_result(["results/"])
        _write_list(book, period, archive, title, links_to_games(words("sheet.games"), games))
        write_games(book.sheet(words("sheet.games")), games)
        year = [each for each in archive.lists if each <= period][-12:]
        _write_months(book, "last-year", year, archive.lists[period], archive, title)
        omitted = None if games or not revision.games else words("details-omitted", count=revision.games)
        system = System(revision.system)
        sections = opening_sections(system, system.rules.club_method, omitted, words)
        write_method(book.sheet(words("sheet.method")), words("disclaimer.club"), sections)


def write_latest(path: Path, archive: Archive, title: str, words: Words) -> None:
    period = max(archive.lists)
    # Today's list comes first, and then those who have left it.
    everybody: dict[Member, Standing] = {}
    for standings in reversed(archive.lists.values()):
        for each in standings:
            everybody.setdefault((each.key, each.pool), each)
    with new_book(path, words) as book:
        book.mark_as_result(["results/"])
        _write_list(book, period, archive, title, {})
        _write_months(book, "all-months", list(archive.lists), list(everybody.values()), archive, title)


def write_latest_csv(path: Path, archive: Archive, title: str, words: Words) -> None:
    latest = archive.lists[max(archive.lists)]
    rows = [each._replace(rating=shown(each.rating), change=shown(each.change)).record() for each in latest]
    write_csv(path, pd.DataFrame(rows, columns=STANDING_FIELDS))


def _write_list(book: Book, period: str, archive: Archive, title: str, links: Mapping[Member, str]) -> None:
    words, rows, revision = book.words, movements(archive, period), archive.revisions()[period]

    def remark(row: Movement) -> str:
        new = words("remark.new") if row.new else ""
        return "; ".join(filter(None, (new, wording.remark(row.standing, words))))

    columns = [
        column("rank", "standing.rank"),
        column("movement", "places", style=_MOVEMENT, optional=True),
        column("player", "standing.name"),
        *pool_column(words, rows, "standing.pool"),
        column("rating", lambda row: shown(row.standing.rating), style=styles.OF_COLUMN["new-rating"]),
        column("change", lambda row: shown(row.standing.change)),
        column("games", "standing.games", link=lambda row: links.get((row.standing.key, row.standing.pool))),
        *(column(name, f"standing.{name}") for name in ("score", "expected", "k")),
        column("remark", remark),
    ]
    subtitle = words("club.list-after", month=words.month(period))
    if revision.number > 1:
        subtitle += " · " + words("club.revision", number=revision.number)
    sheet = book.sheet(words("sheet.list"))
    write_table(
        sheet, title, subtitle, columns, rows, look=lambda row: None if row.standing.active else styles.greyed
    )


def _write_months(
    book: Book, key: str, periods: list[str], members: Sequence[Standing], archive: Archive, title: str
) -> None:
    words, series = book.words, ratings_over(archive, periods)

    def month(position: int) -> Column:
        return column("rating", lambda each: series[each.key, each.pool][position], heading=periods[position])

    columns = [column("player", "name"), *pool_column(words, members), *map(month, range(len(periods)))]
    sheet = book.sheet(words(f"sheet.{key}"))
    write_table(sheet, title, words("subtitle.months"), columns, members)
    if len(periods) > _MONTHS_ON_A_PAGE:  # years of months on one page would be too small to read
        sheet.worksheet.page_setup.fitToWidth = -(-len(periods) // _MONTHS_ON_A_PAGE)
        sheet.worksheet.print_title_cols = "A:A"

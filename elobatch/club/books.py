"""A club's workbooks and CSV file."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from elobatch.club import wording
from elobatch.club.records import STANDING_FIELDS, Standing
from elobatch.club.settings import Settings
from elobatch.club.store.ledger import Ledger
from elobatch.club.views import Member, Movement, movements, ratings_over
from elobatch.club.wording import shown
from elobatch.model.choices import System
from elobatch.render.data import write_csv
from elobatch.render.lines import MOST_GAMES_IN_DETAIL
from elobatch.render.workbook import styles, tables
from elobatch.render.workbook.book import Book, new_book
from elobatch.render.workbook.games_sheet import links_to_games, write_games
from elobatch.render.workbook.method_sheet import rules_in_words, write_method
from elobatch.render.workbook.tables import Column, field_column, pool_column, write_table

_MOVEMENT = styles.CHANGE._replace(format='"▲ "0;"▼ "0;"="', bold=False, align="center")
_MONTHS_ON_A_PAGE = 14


def write_month(path: Path, period: str, ledger: Ledger, settings: Settings) -> None:
    words, revision = settings.words, ledger.revisions()[period]
    games = ledger.games(period) if revision.games <= MOST_GAMES_IN_DETAIL else []
    with new_book(path, words) as book:
        book.mark_as_result(["results/"])
        _write_list(book, period, ledger, settings, links_to_games(words("sheet.games"), games))
        write_games(book.sheet(words("sheet.games")), games, fide=revision.system == System.FIDE)
        year = [each for each in ledger.lists if each <= period][-12:]
        _write_months(book, words("sheet.last-year"), year, ledger.lists[period], ledger, settings)
        omitted = [(words("sheet.games"), words("details-omitted", count=revision.games))] * (
            revision.games > MOST_GAMES_IN_DETAIL
        )
        sections = {"omitted": omitted, "rules": rules_in_words(revision.system, words, club=True)}
        write_method(book.sheet(words("sheet.method")), words("disclaimer.club"), sections)


def write_latest(path: Path, ledger: Ledger, settings: Settings) -> None:
    period = max(ledger.lists)
    # Today's list comes first, and then those who have left it.
    everybody: dict[Member, Standing] = {}
    for standings in reversed(ledger.lists.values()):
        for each in standings:
            everybody.setdefault((each.key, each.pool), each)
    with new_book(path, settings.words) as book:
        book.mark_as_result(["results/"])
        _write_list(book, period, ledger, settings, {})
        _write_months(
            book,
            settings.words("sheet.all-months"),
            list(ledger.lists),
            list(everybody.values()),
            ledger,
            settings,
        )


def write_latest_csv(path: Path, ledger: Ledger, _: Settings) -> None:
    standings = ledger.lists[max(ledger.lists)]
    rows = [
        each._replace(rating=shown(each.rating), change=shown(each.change)).record() for each in standings
    ]
    write_csv(
        path,
        {name: ["" if row[name] is None else str(row[name]) for row in rows] for name in STANDING_FIELDS},
    )


def _write_list(
    book: Book, period: str, ledger: Ledger, settings: Settings, links: Mapping[Member, str]
) -> None:
    words, rows, revision = book.words, movements(ledger, period), ledger.revisions()[period]

    column = partial(field_column, words)

    def remark(row: Movement) -> str | None:
        return (
            "; ".join(filter(None, (words("remark.new") * row.new, wording.remark(row.standing, words))))
            or None
        )

    columns = [
        column("rank", "standing.rank", styles.WHOLE),
        Column(words("column.movement"), lambda row: row.places, _MOVEMENT, optional=True),
        Column(
            words("column.player"),
            lambda row: row.standing.name,
            link=lambda row: links.get((row.standing.key, row.standing.pool)),
        ),
        *pool_column(words, rows, "standing.pool"),
        Column(
            words("column.rating"), lambda row: shown(row.standing.rating), styles.WHOLE._replace(bold=True)
        ),
        Column(words("column.change"), lambda row: shown(row.standing.change), styles.CHANGE),
        column("games", "standing.games", styles.WHOLE),
        column("score", "standing.score", styles.SCORE),
        column("expected", "standing.expected", styles.HUNDREDTHS),
        column("k", "standing.k", styles.NUMBER),
        Column(words("column.remark"), remark),
    ]
    subtitle = words("club.list-after", month=words.month(period))
    if revision.number > 1:
        subtitle += " · " + words("club.revision", number=revision.number)
    sheet = book.sheet(words("sheet.list"))
    write_table(
        sheet,
        settings.title,
        subtitle,
        tables.shown(columns, rows),
        rows,
        frozen_columns=0,
        grey=lambda row: not row.standing.active,
    )


def _write_months(
    book: Book,
    title: str,
    periods: list[str],
    members: Sequence[Standing],
    ledger: Ledger,
    settings: Settings,
) -> None:
    words, series = book.words, ratings_over(ledger, periods)

    def month(position: int) -> Column:
        return Column(periods[position], lambda each: series[each.key, each.pool][position], styles.WHOLE)

    columns = [
        Column(words("column.player"), lambda each: each.name),
        *pool_column(words, members),
        *map(month, range(len(periods))),
    ]
    sheet = book.sheet(title)
    write_table(sheet, settings.title, words("subtitle.months"), columns, members)
    if len(periods) > _MONTHS_ON_A_PAGE:  # years of months on one page would be too small to read
        sheet.worksheet.page_setup.fitToWidth = -(-len(periods) // _MONTHS_ON_A_PAGE)
        sheet.worksheet.print_title_cols = "A:A"

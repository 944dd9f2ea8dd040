"""The annotated workbook of a rated period."""

from pathlib import Path

from elobatch.engine.period import Period
from elobatch.engine.pipeline import Run
from elobatch.locales.words import Words
from elobatch.model.limits import MOST_GAMES_IN_DETAIL
from elobatch.render.workbook.book import new_book
from elobatch.render.workbook.changes_sheet import write_changes
from elobatch.render.workbook.games_sheet import links_to_games, write_games
from elobatch.render.workbook.method_sheet import sections_of, write_method
from elobatch.render.workbook.own_tables import own_tables
from elobatch.render.workbook.problems_sheet import write_problems
from elobatch.render.workbook.summary_sheet import write_summary


def write(path: Path, run: Run, period: Period) -> None:
    words, events = run.options.words, list(run.events.values())
    detailed = period.game_count <= MOST_GAMES_IN_DETAIL
    omitted = None if detailed else words("details-omitted", count=period.game_count)
    games = period.game_lines if detailed else []
    title = events[0].name if len(events) == 1 else words("title.period", count=len(events))
    disclaimer = words(f"disclaimer.{run.options.system}")

    with new_book(path, words) as book:
        book.mark_as_result(dict.fromkeys(event.origin.file for event in events))
        ours = ("changes", "games", "summary", "problems", "method")
        titles = {name: book.reserve(words(f"sheet.{name}")) for name in ours}
        changes, links = book.sheet(titles["changes"]), links_to_games(titles["games"], games)
        subtitle = " · ".join([*_facts(run, words), omitted or disclaimer])
        columns = write_changes(changes, title, subtitle, period.player_lines, links)

        copies = {}
        for (first, *others), copy in own_tables(period, words) if detailed else ():
            sheet = book.sheet(book.reserve(copy.name if others else first.name))
            copy.mark(run.problems)
            copy.write(sheet)
            copies[sheet.title] = copy
        if detailed:
            assumed = {player.key for player in period.player_lines if player.k_assumed}
            write_games(book.sheet(titles["games"]), games, assumed=assumed)
        write_summary(book.sheet(titles["summary"]), title, period, changes, columns)
        if run.problems:
            write_problems(book.sheet(titles["problems"]), run.problems, copies)
        write_method(book.sheet(titles["method"]), disclaimer, sections_of(run, words, omitted))


def _facts(run: Run, words: Words) -> list[str]:
    events = run.events.values()
    known = sorted({day for event in events for day in (event.start, event.end) if day})
    dates = " – ".join(dict.fromkeys(str(day) for day in known[:1] + known[-1:]))
    pools = {event.pool for event in events}
    pool = words(f"pool.{pools.pop()}") if len(pools) == 1 and run.options.sport.pools else ""
    return [fact for fact in (dates, pool) if fact]

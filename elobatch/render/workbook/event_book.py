"""The annotated workbook of a rated period."""

from pathlib import Path

from elobatch.engine.pipeline import Run
from elobatch.engine.rating.period import Period
from elobatch.model.inputs.grid import Grid
from elobatch.model.inputs.limits import MOST_GAMES_IN_DETAIL
from elobatch.model.ratings.lines import GameLine
from elobatch.render import overview
from elobatch.render.standings.ceremony import ceremony, totals
from elobatch.render.workbook.book import Book, Sheet, new_book
from elobatch.render.workbook.certificates_sheet import norms_made, write_certificates
from elobatch.render.workbook.changes_sheet import write_changes
from elobatch.render.workbook.charts import PlottedTable
from elobatch.render.workbook.course_sheet import write_months
from elobatch.render.workbook.formulas import formulas_for
from elobatch.render.workbook.games_sheet import links_to_games, write_expectation, write_games, write_stakes
from elobatch.render.workbook.method_sheet import sections_of, write_method
from elobatch.render.workbook.month_sheets import write_by_event, write_index
from elobatch.render.workbook.norms_sheet import write_norms
from elobatch.render.workbook.own_tables import own_tables
from elobatch.render.workbook.pages import Printing
from elobatch.render.workbook.privacy import Privacy
from elobatch.render.workbook.problems_sheet import write_problems
from elobatch.render.workbook.sheet_titles import distinct_titles
from elobatch.render.workbook.standings_sheets import write_crosstable, write_prizes, write_standings
from elobatch.render.workbook.summary_sheet import write_summary
from elobatch.render.workbook.teams_sheet import has_teams, write_teams

_STANDARD_SHEETS = (
    *("changes", "months", "events", "by-event", "stakes", "norms", "certificates", "teams"),
    *("games", "summary", "problems", "method", "expectation"),
)


def write(path: Path, run: Run, period: Period) -> None:
    """Write the annotated workbook of a rated period, with all its sheets, at `path`."""
    with new_book(path, run.words) as book:
        _Writer(book, run, period).write()


class _Writer:
    """A writer of all the sheets of one period's workbook."""

    def __init__(self, book: Book, run: Run, period: Period) -> None:
        self.book, self.run, self.period, self.words = book, run, period, book.words
        self.privacy = Privacy(run)
        book.censor = self.privacy.censor
        self.detailed = period.game_count <= MOST_GAMES_IN_DETAIL
        self.omitted = None if self.detailed else self.words("details-omitted", count=period.game_count)
        self.games: list[GameLine] = period.game_lines if self.detailed else []
        self.disclaimer = self.words(f"disclaimer.{run.options.system}")
        self.formulas = formulas_for(run, period)
        self.titles = {name: book.reserve(self.words(f"sheet.{name}")) for name in _STANDARD_SHEETS}

    def sheet(self, name: str, printing: Printing = Printing.LEFT_OUT) -> Sheet:
        """Add and return one of our standard sheets, under the title reserved for `name`."""
        return self.book.sheet(self.titles[name], printing)

    def write(self) -> None:
        """Write every sheet in order, from the rating changes to the method, without private details."""
        run, period, words = self.run, self.period, self.words
        numbers = list(run.events)
        files = dict.fromkeys(event.origin.file for event in run.events.values())
        self.book.mark_as_result(map(self.privacy.file_name, files))
        subtitle = " · ".join(
            filter(None, (overview.title(run, numbers, words), overview.stage(run, numbers, words)))
        )
        # With nobody rated, the standings are what the workbook is opened for.
        is_unrated = overview.is_unrated(run) and bool(overview.events_with_standings(run))
        if is_unrated:
            self._write_standings()
        plotted = self._write_changes(Printing.LEFT_OUT if is_unrated else Printing.FOR_A_WALL)
        if not is_unrated:
            self._write_standings()
        has_months = period.month_count > 1 and len(period.months) <= MOST_GAMES_IN_DETAIL
        months = write_months(self.sheet("months"), subtitle, period) if has_months else None
        tables = own_tables(period, words, self.formulas) if self.detailed else []
        titles = list(
            map(
                self.book.reserve,
                distinct_titles([(self.privacy.censor(each.name), each.facts) for each in tables]),
            )
        )
        if len(numbers) > 1:
            title_by_event = {
                number: title for title, table in zip(titles, tables, strict=True) for number in table.events
            }
            write_index(self.sheet("events"), subtitle, run, period, title_by_event)
        if len(numbers) > 1 and self.detailed:
            write_by_event(self.sheet("by-event"), run, period, self.formulas)
        self._write_for_the_arbiter(subtitle)

        copies = {title: self.privacy.table(table.copy) for title, table in zip(titles, tables, strict=True)}
        problems = self.privacy.problems()
        for (title, copy), table in zip(copies.items(), tables, strict=True):
            copy.mark(problems)
            copy.write(
                self.book.sheet(title, Printing.FOR_A_WALL if table.is_a_crosstable else Printing.LEFT_OUT)
            )
        if self.detailed:
            assumed = {player.key for player in period.player_lines if player.k_assumed}
            write_games(
                self.sheet("games"),
                self.games,
                assumed=assumed,
                stage=overview.stage(run, numbers, words),
                formulas=self.formulas,
            )
        write_summary(self.sheet("summary"), subtitle, period, plotted, months, self.formulas)
        if problems:
            write_problems(self.sheet("problems"), problems, copies)
        sections = sections_of(run, self.privacy, self.omitted, has_formulas=bool(self.formulas))
        write_method(self.sheet("method"), self.disclaimer, sections)
        if self.formulas and self.formulas.arithmetic.hundredths:
            write_expectation(self.sheet("expectation"), self.formulas.arithmetic.hundredths)

    def _write_changes(self, printing: Printing) -> PlottedTable:
        """Write a sheet of rating changes for each pool. Return the first, which the summary plots."""
        run, words = self.run, self.words
        written: list[PlottedTable] = []
        links = links_to_games(self.titles["games"], self.games)
        for pool, rows in overview.rows_by_pool(run, self.period).items():
            numbers = [number for number, event in run.events.items() if event.pool == pool]
            name = words(f"pool.{pool}") if run.options.sport.pools else ""
            facts = (
                overview.stage(run, numbers, words),
                overview.dates(run, numbers),
                name,
                self.omitted or self.disclaimer,
            )
            title = (
                self.book.reserve(words("sheet.changes-in", pool=name)) if written else self.titles["changes"]
            )
            sheet = self.book.sheet(title, printing)
            columns = write_changes(
                sheet,
                overview.title(run, numbers, words),
                " · ".join(filter(None, facts)),
                rows,
                links,
                self.formulas,
            )
            written.append(PlottedTable(sheet, [row.player for row in rows], columns))
        return written[0]

    def _write_standings(self) -> None:
        """Write each event's standings, its prizes, and a crosstable if its file is a list of games."""
        for number in overview.events_with_standings(self.run):
            tables, event_cards = self.run.standings_of(number), self.run.cards_of(number)
            assert tables is not None
            is_a_tournament = tables.players.has_rounds or tables.players.is_prearranged
            if tables.teams:
                write_standings(*self._wall_sheet("team-standings", number), tables.teams, event_cards)
            elif is_a_tournament or tables.players.headings or overview.is_unrated(self.run):
                write_standings(*self._wall_sheet("standings", number), tables.players, event_cards)
            event = event_cards.event
            if (
                is_a_tournament
                and isinstance(event.origin, Grid)
                and not event.row_per_player
                and not tables.teams
            ):
                write_crosstable(*self._wall_sheet("crosstable", number), tables.players, event_cards)
            if number in self.run.prizes:
                lines, fund = ceremony(self.run, number, self.words), totals(self.run, number, self.words)
                write_prizes(*self._wall_sheet("prizes", number), lines, fund)

    def _wall_sheet(self, name: str, event: int) -> tuple[Sheet, str, str]:
        """Add one event's sheet for the wall, and return it with its title and subtitle."""
        run, kind, event_name = self.run, self.words(f"sheet.{name}"), self.run.events[event].name
        title = self.book.reserve(f"{kind} {event_name}" if len(run.events) > 1 else kind)
        facts = kind, overview.stage(run, [event], self.words), overview.dates(run, [event])
        return self.book.sheet(title, Printing.FOR_A_WALL), event_name, " · ".join(filter(None, facts))

    def _write_for_the_arbiter(self, subtitle: str) -> None:
        """Write the sheets of games at stake, norms, certificates and teams, where they apply."""
        if waiting := [game for game in self.games if game.if_win is not None]:
            write_stakes(self.sheet("stakes"), subtitle, waiting, self.formulas)
        if self.run.norms:
            write_norms(self.sheet("norms"), subtitle, self.run)
        if norms_made(self.run):
            write_certificates(self.sheet("certificates", Printing.IN_PAGES), self.run)
        if self.detailed and has_teams(self.period.player_lines):
            write_teams(self.sheet("teams"), subtitle, self.period.player_lines, self.formulas)

"""Going through one sheet: marking out its tables, and having each one weighed."""

from dataclasses import dataclass, field, replace

import numpy as np

from elobatch.model.frames import Array
from elobatch.model.inputs.grid import Grid
from elobatch.model.inputs.recipe import Area, Layout, Recipe
from elobatch.read import vocabulary
from elobatch.read.context import ReadContext
from elobatch.read.games.event_header import EventHeader, read_event_header
from elobatch.read.propose.blocks import headed_tables, heads_games, rows_with_headings, side_by_side
from elobatch.read.propose.frame import bare_table, find_frame, paragraphs, with_frame_below
from elobatch.read.propose.given import marked_areas, recipe_for
from elobatch.read.recipes.book import headings_named_in
from elobatch.read.recipes.roles import names_sides
from elobatch.read.table import Table
from elobatch.read.values import dates
from elobatch.read.weigh import Verdict, weigh


def survey(grid: Grid, header: EventHeader, context: ReadContext) -> list[Verdict]:
    """Return a verdict on each table of a sheet. `header` is what the file says of all its events."""
    if (dated := _day_in_name(grid, context)).start:
        header = header.over(dated)
    verdicts: list[Verdict] = []
    for view, rows, area in marked_areas(grid, context):
        for strip, extent in [(view, area)] if area else side_by_side(view, rows):
            part = _Part(strip, rows[strip.codes[rows].any(axis=1)], area, header, context)
            verdicts += part.verdicts_within(extent)
            header = part.header
    if len(verdicts) == 1 and not any(each.rows for each in context.recipes.for_sheet(grid)):
        verdicts[0].area = None
    return verdicts


@dataclass
class _Part:
    """Some rows of a sheet, in which tables stand one below the other."""

    grid: Grid
    rows: Array
    marked: Area | None
    """The `rows` of the recipe that marks them out, if one does."""
    header: EventHeader
    """What is known of the event so far. A table without a title belongs to that of the one above."""
    context: ReadContext
    named: list[str] = field(default_factory=list)
    """The headings that the user has named."""

    def verdicts_within(self, extent: Area) -> list[Verdict]:
        """Return the verdicts from the top down, each with its own share of the `extent` as its area."""
        verdicts = self._verdicts() if len(self.rows) else []
        tops = [min([each.block.top, *each.block.title_rows]) for each in verdicts[1:]]
        for verdict, top, below in zip(verdicts, [extent.top, *tops], [*tops, None], strict=False):
            bottom = None if below is None else max(below - 1, top)
            verdict.area = self.marked or self._clear_of_marks(
                extent._replace(top=top, bottom=bottom), verdict
            )
        return verdicts

    def _clear_of_marks(self, area: Area, verdict: Verdict) -> Area:
        """Return a table's area without the rows above and below it that recipes have marked out."""
        first, last = verdict.block.top, verdict.block.rows.max(initial=verdict.block.top)
        for marked in filter(None, (each.rows for each in self.context.recipes.for_sheet(self.grid))):
            if marked.bottom is not None and area.top <= marked.bottom < first:
                area = area._replace(top=marked.bottom + 1)
            elif last < marked.top and (area.bottom is None or marked.top <= area.bottom):
                area = area._replace(bottom=marked.top - 1)
        return area

    def _verdicts(self) -> list[Verdict]:
        """Return the verdicts on the tables with known headings, and on any other above or between them."""
        grid, book = self.grid, self.context.recipes
        entries = book.for_area(grid, self.marked)
        fitting = (each for each in entries if rows_with_headings(grid, self.rows, headings_named_in(each)))
        likely = next(fitting, Recipe())
        rows = self.rows[~np.isin(self.rows + 1, likely.skip_rows)] if likely.skip_rows else self.rows
        if not len(rows) or (likely.layout is Layout.SKIP and not likely.columns):
            return [Verdict(bare_table(grid, self.rows), likely, self.header)]
        self.named = [text for _, text in (*likely.columns, *book.choices)]
        lists = [headings_named_in(each) for each in entries if names_sides(each.columns)]
        is_open = likely.heading_row is None
        blocks = headed_tables(grid, rows, [each for each in lists if len(each) > 1]) if is_open else []
        if not blocks:
            whole = find_frame(grid, rows, self.named, likely.heading_row) or bare_table(grid, rows)
            return self._best_of(whole, [] if likely.layout else paragraphs(grid, rows, self.named))

        verdicts = self._verdicts_above(blocks, rows)
        for block in blocks:
            if heads_games(block):
                verdicts.append(self._weigh(block))
            else:  # Games with no known headings may follow the standings.
                apart = paragraphs(grid, np.append(block.top, block.rows), self.named)
                verdicts += self._best_of(block, apart, with_frame_below(block, self.named))
        return verdicts

    def _verdicts_above(self, blocks: list[Table], rows: Array) -> list[Verdict]:
        """Return the verdicts on any games above the first of `blocks`, and take those out of its titles."""
        above = rows[rows < min([blocks[0].top, *blocks[0].rows[:1]])]
        frame, header = find_frame(self.grid, above, self.named), self.header
        verdicts = self._best_of(frame, paragraphs(self.grid, above, self.named)) if frame else []
        parsed = [each.likeliest.parsed for each in verdicts if each.likeliest and each.may_be_games]
        if not parsed:
            self.header = header
            return []
        last = max(each.rows.max(initial=0) for each in parsed if each)
        blocks[0] = replace(blocks[0], title_rows=above[above > last].tolist())
        return verdicts

    def _best_of(self, whole: Table, parts: list[Table], halves: list[Table] | None = None) -> list[Verdict]:
        """Return the verdicts on the first division of some rows that gives games, or else on the likeliest.

        They are tried as two `halves` of which only the lower has games, then `whole`, then in `parts`.
        """
        header = self.header
        outcomes: list[tuple[list[Verdict], EventHeader]] = []
        for tables in filter(None, (halves, [whole], parts if len(parts) > 1 else None)):
            self.header = header
            verdicts = list(map(self._weigh, tables))
            if tables is halves and verdicts[0].may_be_games:
                continue
            if any(each.gives_games for each in verdicts):
                return verdicts
            if tables == [whole] or any(each.may_be_games for each in verdicts):
                outcomes.append((verdicts, self.header))
        verdicts, self.header = max(outcomes, key=lambda each: any(one.may_be_games for one in each[0]))
        return verdicts

    def _weigh(self, block: Table) -> Verdict:
        """Return the verdict on one table, under what its titles and its recipe say."""
        given = recipe_for(block, self.marked, self.context)
        block = block.without([row - 1 for row in given.skip_rows])
        if vocabulary.is_word_for("words.players_sheet", block.grid.sheet or "") and not heads_games(block):
            given = replace(given, layout=given.layout or Layout.PLAYERS)
        of_titles = self.context.trial()
        header = read_event_header(block.grid, block.title_rows, of_titles).over(self.header)
        verdict = weigh(block, given, header, self.context)
        verdict.title_findings = of_titles.findings
        # Sevilla puts the standings between the title and the games.
        if verdict.likeliest or self.header == EventHeader():
            self.header = header
        return verdict


def _day_in_name(grid: Grid, context: ReadContext) -> EventHeader:
    """Return a header with the date that a sheet's name gives, if it gives one beyond doubt."""
    settled = dates.settle(dates.find_dates((grid.sheet or "").replace("_", "-"))[:1], context.date_order)
    is_sure = settled.doubt is dates.DateDoubt.NONE
    return EventHeader(start=next(iter(settled.days.values()), None) if is_sure else None)

"""Going through one sheet: marking out its tables, and having each one weighed."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from elobatch.model.frames import Array
from elobatch.model.inputs.grid import Grid
from elobatch.model.inputs.recipe import Area, Layout, Recipe
from elobatch.read import thresholds, vocabulary
from elobatch.read.context import ReadContext
from elobatch.read.games.event_header import EventHeader, read_event_header
from elobatch.read.propose.given import marked_areas, recipe_for
from elobatch.read.propose.tables.blocks import headed_tables, heads_games, rows_with_headings
from elobatch.read.propose.tables.frame import bare_table, find_frame, paragraphs, with_frame_below
from elobatch.read.propose.tables.strips import groups_of_columns, side_by_side
from elobatch.read.recipes.book import RecipeBook, headings_named_in
from elobatch.read.recipes.roles import names_sides
from elobatch.read.table import Table
from elobatch.read.values import dates
from elobatch.read.weigh import Verdict, weigh
from elobatch.read.weigh.borders import are_better_apart, cuts_between, is_plainly_one


def survey(grid: Grid, header: EventHeader, context: ReadContext) -> list[Verdict]:
    """Return a verdict on each table of a sheet. `header` is what the file says of all its events."""
    in_name = dates.settle(dates.find_dates((grid.sheet or "").replace("_", "-"))[:1], context.date_order)
    if in_name.doubt is dates.DateDoubt.NONE:
        header = header.over(EventHeader(start=next(iter(in_name.days.values()), None)))
    marks = [each.rows for each in context.recipes.for_sheet(grid) if each.rows]
    verdicts: list[Verdict] = []
    for view, rows, marked in marked_areas(grid, context):
        for strip, extent in [(view, marked)] if marked else _strips(view, rows, context):
            filled = rows[strip.codes[rows].any(axis=1)]
            found = _Strip(strip, marked, context).verdicts(filled, _header_after(verdicts, header))
            for verdict, area in zip(found, _areas_of(found, extent, marks), strict=False):
                verdict.area = marked or area
            verdicts += found
    if len(verdicts) == 1 and not marks:
        verdicts[0].area = None
    return verdicts


def _strips(grid: Grid, rows: Array, context: ReadContext) -> Iterator[tuple[Grid, Area]]:
    """Yield the columns of each of the tables that stand side by side, with their extent."""
    for strip, extent in side_by_side(grid, rows):
        if not (cuts := _cuts_by_trial(strip, rows, context)):
            yield strip, extent
            continue
        lasts = [*(cut - 1 for cut in cuts), extent.right]
        for left, right in zip([extent.left or 0, *cuts], lasts, strict=True):
            yield strip.within(left, right), Area(left=left, right=right)


def _cuts_by_trial(grid: Grid, rows: Array, context: ReadContext) -> list[int]:
    """Return the first column of each further table, found by reading the groups of columns apart.

    Recipes play no part, so that an answer cannot move the table that it is about.
    """
    sample = rows[: thresholds.SAMPLED_CELLS]
    groups = groups_of_columns(grid, sample)
    if not 1 < len(groups) <= thresholds.MOST_CANDIDATES:
        return []
    trial, verdicts = replace(context.trial(), recipes=RecipeBook()), {}
    for columns in groups:
        strip = grid.within(columns[0], columns[-1])
        filled = sample[strip.codes[sample].any(axis=1)]
        verdicts[columns] = _Strip(strip, None, trial).verdicts(filled, EventHeader())
    return cuts_between(bare_table(grid, sample), verdicts)


def _header_after(verdicts: list[Verdict], header: EventHeader) -> EventHeader:
    """Return what is known of the event below these tables, to which one without a title belongs."""
    for verdict in verdicts:
        if verdict.likeliest or header == EventHeader():  # Sevilla puts the standings under the title.
            header = verdict.header
    return header


def _areas_of(verdicts: list[Verdict], extent: Area, marks: list[Area]) -> list[Area]:
    """Return each table's share of the `extent`, from its titles down to the next table or marked area."""
    tops = [min([each.block.top, *each.block.title_rows]) for each in verdicts[1:]]
    areas = []
    for verdict, top, below in zip(verdicts, [extent.top, *tops], [*tops, None], strict=False):
        first, last = verdict.block.top, verdict.block.rows.max(initial=verdict.block.top)
        above = [each.bottom + 1 for each in marks if each.bottom is not None and each.bottom < first]
        ends = [each.top - 1 for each in marks if each.top > last]
        ends += [] if below is None else [max(below - 1, top)]
        areas.append(extent._replace(top=max([top, *above]), bottom=min(ends, default=None)))
    return areas


@dataclass
class _Strip:
    """Some columns of a sheet, in which tables stand one below the other."""

    grid: Grid
    marked: Area | None
    """The `rows` of the recipe that marks them out, if one does."""
    context: ReadContext

    def verdicts(self, filled: Array, header: EventHeader) -> list[Verdict]:
        """Return the verdicts on the tables in these rows, from the top down."""
        grid, book = self.grid, self.context.recipes
        entries = book.for_area(grid, self.marked)
        fitting = (each for each in entries if rows_with_headings(grid, filled, headings_named_in(each)))
        said = next(fitting, Recipe())
        rows = filled[~np.isin(filled + 1, said.skip_rows)] if said.skip_rows else filled
        if not len(rows) or (said.layout is Layout.SKIP and not said.columns):
            return [Verdict(bare_table(grid, filled), said, header)] if len(filled) else []
        named = [text for _, text in (*said.columns, *book.choices)]
        lists = [headings_named_in(each) for each in entries if names_sides(each.columns)]
        blocks = headed_tables(grid, rows, [each for each in lists if each[1:]])
        if blocks and said.heading_row is None:
            return self._around_headings(blocks, rows, named, header)
        whole = find_frame(grid, rows, named, said.heading_row) or bare_table(grid, rows)
        parts = [] if said.layout is Layout.GAMES else paragraphs(grid, rows, named)
        return self._whole_or_parts(whole, parts, header)

    def _around_headings(
        self, blocks: list[Table], rows: Array, named: list[str], header: EventHeader
    ) -> list[Verdict]:
        """Return the verdicts on the tables with known headings, and on any games above or between them."""
        grid, above = self.grid, rows[rows < min([blocks[0].top, *blocks[0].rows[:1]])]
        frame = find_frame(grid, above, named)
        verdicts = self._whole_or_parts(frame, paragraphs(grid, above, named), header) if frame else []
        readings = (each.likeliest for each in verdicts if each.may_be_games)
        if ends := [each.parsed.rows.max(initial=0) for each in readings if each and each.parsed]:
            blocks[0] = replace(blocks[0], title_rows=above[above > max(ends)].tolist())
        else:  # They were only titles.
            verdicts = []
        for block in blocks:
            verdicts += self._under_a_heading(block, named, _header_after(verdicts, header))
        return verdicts

    def _under_a_heading(self, block: Table, named: list[str], header: EventHeader) -> list[Verdict]:
        """Return the verdicts on a headed table, and on any games without headings that follow standings."""
        if heads_games(block) or names_sides(recipe_for(block, self.marked, self.context).columns):
            return self._weigh([block], header)
        halves = self._weigh(with_frame_below(block, named), header)
        has_games_below = bool(halves) and not halves[0].may_be_games and halves[1].may_be_games
        if has_games_below and halves[1].gives_games:
            return halves
        parts = paragraphs(self.grid, np.append(block.top, block.rows), named)
        verdicts = self._whole_or_parts(block, parts, header)
        return halves if has_games_below and not any(each.gives_games for each in verdicts) else verdicts

    def _whole_or_parts(self, whole: Table, parts: list[Table], header: EventHeader) -> list[Verdict]:
        """Return the verdict on some rows as one table, unless they come nearer to games in `parts`."""
        [as_one] = self._weigh([whole], header)
        if len(parts) < 2 or is_plainly_one(as_one):
            return [as_one]
        in_parts = self._weigh(parts, header)
        return in_parts if are_better_apart(as_one, in_parts) else [as_one]

    def _weigh(self, blocks: list[Table], header: EventHeader) -> list[Verdict]:
        """Return the verdict on each table, under what its titles and its recipe say."""
        verdicts: list[Verdict] = []
        is_of_players = vocabulary.is_word_for("words.players_sheet", self.grid.sheet or "")
        for block in blocks:
            given = recipe_for(block, self.marked, self.context)
            block = block.without([row - 1 for row in given.skip_rows])
            if is_of_players and not heads_games(block):
                given = replace(given, layout=given.layout or Layout.PLAYERS)
            of_titles = self.context.trial()
            own = read_event_header(self.grid, block.title_rows, of_titles)
            verdicts.append(weigh(block, given, own.over(_header_after(verdicts, header)), self.context))
            verdicts[-1].title_findings = of_titles.findings
        return verdicts

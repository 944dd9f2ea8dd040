"""A table within a grid, and what its columns mean."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from elobatch.model.frames import Array
from elobatch.model.inputs.addresses import column_name
from elobatch.model.inputs.grid import BLANK, Grid
from elobatch.model.inputs.recipe import PLAYER, Recipe
from elobatch.model.text import shorten, squash
from elobatch.read import thresholds, vocabulary
from elobatch.read.columns.heading_row import SIGN_OF_A_CHANGE, headings_in
from elobatch.read.columns.profile import ColumnKind, ColumnProfile
from elobatch.read.columns.records import Column
from elobatch.read.values import cells
from elobatch.read.values.outcomes import is_chess_result, winner_in
from elobatch.read.values.remarks import says_drawn
from elobatch.read.vocabulary import Heading, Meaning


@dataclass(frozen=True, eq=False)
class Table:
    """A block of rows in a grid, with the meaning of each column and the title rows above it.

    As it is found, its `headings` are the vocabulary's. For a builder, they are the roles of its recipe.
    """

    grid: Grid
    headings: list[Heading]
    heading_row: int | None
    title_rows: list[int]
    rows: Array
    """The filled rows under the heading, without its repeats."""
    recipe: Recipe = field(default_factory=Recipe)
    profiles: dict[tuple[int, int], ColumnProfile] = field(default_factory=dict)
    """Those worked out so far, which all the readings of the table share."""
    left_out: tuple[int, ...] = ()
    """The rows that were taken out of it, such as those that another table has too."""

    def profile(self, column: int) -> ColumnProfile:
        """Return what the cells of a column show, whatever its heading."""
        key = column, len(self.rows)
        if column >= self.grid.width:
            return ColumnProfile(self.grid, self.rows, column)
        return self.profiles.setdefault(key, ColumnProfile(self.grid, self.rows, column))

    def holding(self, kind: ColumnKind, columns: Iterable[int]) -> list[int]:
        """Return those of `columns` whose cells are of this kind."""
        return [column for column in columns if self.profile(column).kind is kind]

    def have_the_same_people(self, column: int, other: int) -> bool:
        """True if enough of one column's names recur in the other, as on the two sides of a game list."""
        ours, theirs = self.profile(column).people, self.profile(other).people
        if len(shared := ours & theirs) > thresholds.SOME * min(len(ours), len(theirs)):
            return True
        # In one player's own games, only that name need recur.
        if not shared or min(len(ours), len(theirs)) <= thresholds.FEW:
            return False
        rows = self.grid.text_array[self.grid.block(self.rows[: thresholds.SAMPLED_CELLS], [column, other])]
        return any(((rows == name).sum(axis=1) == 1).mean() >= thresholds.NEARLY_ALL for name in shared)

    def with_headings(self, changed: Mapping[int, Heading]) -> "Table":
        """Return the table with other meanings for some of its columns."""
        return replace(self, headings=[changed.get(at, each) for at, each in enumerate(self.headings)])

    def side_of(self, column: int) -> Heading:
        """Return the heading if it is one side's, or else the side that a word of it names, if any."""
        heading = self.headings[column]
        return heading if heading.number else vocabulary.side_named_in(self.title(column)) or Heading()

    def columns(self, *meanings: Meaning) -> list[int]:
        """Return every column that has one of `meanings`, from left to right."""
        return [column for column, heading in enumerate(self.headings) if heading.meaning in meanings]

    def unsided(self, *meanings: Meaning) -> list[int]:
        """Return the columns of these meanings whose headings name no side."""
        return [column for column in self.columns(*meanings) if not self.headings[column].number]

    def column(self, *meanings: Meaning) -> int | None:
        """Return the first column of the first of `meanings` that the table has, or None."""
        return next((column for meaning in meanings for column in self.columns(meaning)), None)

    def is_said(self, column: int) -> bool:
        """True if the user has given the column its role."""
        return self.headings[column].is_said

    def filled(self, column: int | None) -> bool:
        """True if the column exists and has any cell that is not blank."""
        return column is not None and bool(self.grid.codes[self.rows, column].any())

    def is_nobody(self, name: str) -> bool:
        """True for a word such as `bye` in place of a name, unless the recipe says that it is a player's."""
        return cells.is_nobody(name) and self.recipe.meaning_of(name) != PLAYER

    def are_about_somebody(self, named: int) -> Array:
        """Return a mask of the rows that have a name in this column, and are more than a caption."""
        codes = self.grid.codes[self.rows]
        return np.asarray((codes[:, named] != BLANK) & (np.count_nonzero(codes, axis=1) > 1))

    def cells(self, column: int, rows: Array | None = None) -> Column:
        """Return a column's cells, in `rows` or else in all the table's rows."""
        return Column.in_grid(self.grid, self.rows if rows is None else rows, column)

    def without(self, rows: Sequence[int]) -> "Table":
        """Return the table with these rows left out."""
        return (
            replace(self, rows=np.setdiff1d(self.rows, rows), left_out=(*self.left_out, *rows))
            if rows
            else self
        )

    def recipe_skipping(self, rows: Iterable[int]) -> Recipe:
        """Return the table's recipe with these rows skipped too."""
        skipped = {*self.recipe.skip_rows, *(row + 1 for row in rows)}
        return replace(self.recipe, skip_rows=tuple(sorted(skipped)))

    def with_skipped(self, rows: Array) -> Array:
        """Return these rows and the games left out, one of which may have the date of a whole group."""
        grid, top = self.grid, 0 if self.heading_row is None else self.heading_row + 1
        left_out = {*self.left_out, *(each - 1 for each in self.recipe.skip_rows)}
        skipped = np.array([each for each in left_out if top <= each < grid.height], np.intp)
        skipped = skipped[np.count_nonzero(grid.codes[skipped], axis=1) >= thresholds.CELLS_OF_A_GAME]
        return np.sort(np.append(rows, np.setdiff1d(skipped, rows))) if len(skipped) else rows

    def title(self, column: int) -> str:
        """Return the text of a column's heading, or "" if the table has no heading row."""
        return "" if self.heading_row is None else self.grid.text(self.heading_row, self.grid.in_file(column))

    @property
    def top(self) -> int:
        """Return the heading row, or the first row if there is none."""
        return int(self.rows[0]) if self.heading_row is None else self.heading_row

    @property
    def titles(self) -> list[str]:
        return list(map(self.title, range(self.grid.width)))

    def columns_headed(self, concept: str) -> list[int]:
        """Return the columns whose heading is a word for a concept of the vocabulary, such as `words.leg`."""
        return [at for at, title in enumerate(self.titles) if vocabulary.is_word_for(concept, title)]

    def is_on_a_sheet_for(self, concepts: vocabulary.Keys) -> bool:
        """True if its sheet's whole name, but for a number, is a word for one of these concepts."""
        return vocabulary.is_word_for(concepts, (self.grid.sheet or "").strip("0123456789 "))

    @property
    def filled_titles(self) -> tuple[str, ...]:
        """Return the headings that are not blank, which are the same in tables of one kind."""
        return tuple(filter(None, self.titles))

    def describe(self, *columns: int) -> str:
        """Return columns as a message names them: `C "Name"`, or `F-K` for a run of rounds."""
        columns = tuple(dict.fromkeys(map(self.grid.in_file, columns)))
        if len(columns) > 2 and columns[-1] - columns[0] == len(columns) - 1:
            return f"{column_name(columns[0])}-{column_name(columns[-1])}"
        titled = ((column_name(column), shorten(self.title(column), 30)) for column in columns)
        return ", ".join(f'{letter} "{title}"' if title else letter for letter, title in titled)

    def struck_cells(self, columns: Iterable[int], rows: Array) -> dict[int, int]:
        """Return each of these rows that has a struck cell in these columns, with the first such column."""
        wanted = set(map(self.grid.in_file, columns))
        first = {row: column for row, column in sorted(self.grid.struck, reverse=True) if column in wanted}
        return {row: first[row] for row in rows.tolist() if row in first} if first else {}

    def game_in(self, row: int, names: list[int]) -> dict[str, str]:
        """Return the two sides in a list's row, as the `name` and `opponent` of a message."""
        return {"name": self.grid.text(row, names[0]), "opponent": self.grid.text(row, names[-1])}

    def is_unheaded(self, column: int) -> bool:
        """True if the table has this column, with no heading and no known meaning."""
        exists = 0 <= column < len(self.headings)
        return exists and self.headings[column].meaning is Meaning.UNKNOWN and not self.title(column)

    def are_plainly_ratings(self, columns: list[int]) -> bool:
        """True unless columns like ratings may be years, or have a heading that may call them new ones."""
        return not any(map(self.title, columns)) and not all(self.profile(at).may_be_years for at in columns)

    def is_harmless(self, column: int) -> bool:
        """True if the heading names what no rating needs, such as a performance or a half-time score."""
        title = self.title(column)
        return bool(SIGN_OF_A_CHANGE.search(title)) or vocabulary.has_word("labels.harmless", title)

    def names_the_winner(self, column: int, sides: Sequence[int]) -> bool:
        """True if the cells name one of their row's `sides`, by player or heading, not always the same."""
        if all(map(is_chess_result, self.profile(column).distinct)):
            return False
        grid, rows = self.grid, self.rows[: thresholds.SAMPLED_CELLS]
        written = {squash(winner_in(text)) for text in self.profile(column).distinct}
        called = [self.words_for_side(side) for side in sides]
        players = {grid.squashed[code] for code in grid.distinct(grid.block(rows, sides))}
        if written.isdisjoint(players.union(*called)):
            return False
        named: Counter[int | None] = Counter()
        for row in rows[grid.block(rows, sides).any(axis=1)].tolist():
            text = squash(winner_in(grid.text(row, column)))
            if text and not says_drawn(grid.text(row, column)):
                seated = [grid.squashed[code] for code in grid.codes[row, sides]]
                fitting = (at for at, words in enumerate(called) if text in words or text == seated[at])
                named[next(fitting, None)] += 1
        return len(named.keys() - {None}) > 1 and 4 * named[None] < named.total()

    def words_for_side(self, column: int) -> set[str]:
        """Return what a Winner column may call a side: `Pair B` or `B`, or `White` for `white_id`."""
        title = self.title(column)
        letters = re.findall(r" ([AB])$", title)
        return {
            squash(title),
            *map(squash, letters),
            *filter(vocabulary.side_named_in, vocabulary.words_in(title)),
        } - {""}


def plain_table(grid: Grid, *needed: Meaning, rows: Array | None = None) -> Table | None:
    """Return the table under the first row that has all the `needed` headings, or None."""
    filled = np.flatnonzero(grid.codes.any(axis=1)) if rows is None else rows
    for row in filled[: thresholds.SEARCHED_ROWS].tolist():
        headings = headings_in(grid, row)
        if set(needed) <= {heading.meaning for heading in headings}:
            return Table(grid, headings, row, [], filled[filled > row])
    return None

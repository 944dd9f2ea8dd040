"""A table within a grid, and what its columns mean."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from elobatch.model.frames import Array
from elobatch.model.inputs.addresses import column_name
from elobatch.model.inputs.grid import BLANK, Grid
from elobatch.model.inputs.recipe import PLAYER, Recipe
from elobatch.model.text import shorten, squash, squash_all
from elobatch.read import thresholds, vocabulary
from elobatch.read.columns.profile import ColumnKind, ColumnProfile
from elobatch.read.columns.records import Column
from elobatch.read.values import cells
from elobatch.read.values.outcomes import is_chess_result, winner_in
from elobatch.read.values.remarks import says_drawn
from elobatch.read.vocabulary import NAMES, Heading, Meaning, SideLabel

_CHANGE = re.compile(r"\+ ?/? ?-|[±%]")
"""`Rtg +/-` is no rating."""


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
        return bool(_CHANGE.search(title)) or vocabulary.has_word("labels.harmless", title)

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


def has_results(headings: list[Heading]) -> bool:
    """True if any of a game list's columns says who won."""
    return any(
        each.meaning in (Meaning.RESULT, Meaning.SCORE, Meaning.SET, Meaning.WINNER)
        or (each.meaning is Meaning.POINTS and each.number)
        or (each.meaning in NAMES and each.side is SideLabel.OUTCOME)
        for each in headings
    )


def has_rounds(headings: list[Heading]) -> bool:
    """True if the headings name at least two different rounds."""
    return len({each.number for each in headings if each.meaning is Meaning.ROUND} - {0}) > 1


def plain_table(grid: Grid, *needed: Meaning, rows: Array | None = None) -> Table | None:
    """Return the table under the first row that has all the `needed` headings, or None."""
    filled = np.flatnonzero(grid.codes.any(axis=1)) if rows is None else rows
    for row in filled[: thresholds.SEARCHED_ROWS].tolist():
        headings = headings_in(grid, row)
        if set(needed) <= {heading.meaning for heading in headings}:
            return Table(grid, headings, row, [], filled[filled > row])
    return None


def headings_in(grid: Grid, row: int, only: Container[int] | None = None) -> list[Heading]:
    """Return the meaning of each cell in a row, or `only` in some of its columns, taken as headings."""
    texts = [text if only is None or column in only else "" for column, text in enumerate(grid.row(row))]
    # Without its spaces, `Result for A` would end in the Portuguese for away.
    words = squash_all([re.sub("(?i) for a$", " of A", text) for text in texts])
    headings = [vocabulary.heading_of(word) for word in _with_colours_spelt_out(words)]
    # Bare numbers head rounds or opponents only as far as they count up from 1.
    last = 0
    for column, text in enumerate(texts):
        if _CHANGE.search(text) or "\\" in text:  # A backslash is a grid's corner.
            headings[column] = Heading()
        elif headings[column].meaning is Meaning.ROUND and not any(map(str.isalpha, text)):
            if headings[column].number in (last or 1, last + 1):
                last = headings[column].number
            else:
                headings[column] = Heading()
    return settle_sides(headings)


def _with_colours_spelt_out(words: list[str]) -> list[str]:
    """Return squashed headings with `w_user` and `b_user` as White's and Black's, if no other has a side."""
    twins = {word[1:] for word in words if word[:1] == "w" and word[2:] and f"b{word[1:]}" in words}
    others = (vocabulary.heading_of(word) for word in words if word[1:] not in twins or word[0] not in "wb")
    has_an_a = any(f"a{twin}" in words for twin in twins)  # Beside A and B, W is the winner.
    if not twins or has_an_a or any(each.number for each in others if each.meaning is not Meaning.ROUND):
        return words
    colours = {"w": "white", "b": "black"}
    spelt_out = {letter + twin: colour + twin for twin in twins for letter, colour in colours.items()}
    return [spelt_out.get(word, word) for word in words]


def settle_sides(headings: list[Heading]) -> list[Heading]:
    """Return the headings with their sides settled by the other headings in the row.

    Beside a Loser, the Winner is a side. Beside an Opponent, what names no side is the first's.
    """
    names = [each for each in headings if each.meaning in NAMES]
    plain = sum(each.side is not SideLabel.OUTCOME for each in names)
    if any(each.side is SideLabel.OUTCOME and each.number == 2 for each in names) and plain < 2:
        winner = Heading(Meaning.NAME, 1, SideLabel.OUTCOME)
        return [winner if each.meaning is Meaning.WINNER else each for each in headings]
    headings = list(headings)
    for at, each in enumerate(headings):
        if each.side is SideLabel.OUTCOME:  # Beside other sides, it is the result or nothing.
            is_winner = each.names_a_side and each.number == 1
            headings[at] = Heading(Meaning.WINNER if is_winner else Meaning.UNKNOWN, is_said=each.is_said)
    opposed = {each.meaning for each in headings if each.side is SideLabel.OPPONENT}
    return [each._replace(number=each.number or 1) if each.meaning in opposed else each for each in headings]


def names_head_columns(grid: Grid, row: int, name_column: int) -> bool:
    """True if the names down `name_column` come again across `row`, as in a round robin."""
    across = {squash(text) for text in grid.row(row)[name_column + 1 :] if any(map(str.isalpha, text))}
    below = grid.codes[row + 1 : row + 1 + 2 * len(across) + 2]

    def head_columns(rows: Array) -> bool:
        down = [grid.texts[code] for code in rows[:, name_column].tolist() if code != BLANK]
        # A column is often headed by just the first name or the surname.
        heading = sum(not across.isdisjoint(map(squash, [name, *name.split()])) for name in set(down))
        return len(down) > 1 and squash(down[0]) != squash(down[1]) and heading >= max(2, len(down) / 2)

    # Another grid may follow after a gap or a title.
    is_of_the_first = np.logical_and.accumulate(np.count_nonzero(below, axis=1) > 1)
    return head_columns(below) or head_columns(below[is_of_the_first])

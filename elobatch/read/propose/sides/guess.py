"""A guess at the two sides of a game list, by which its other columns are judged."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from elobatch.model.frames import Array
from elobatch.model.text import squash
from elobatch.read import thresholds, vocabulary
from elobatch.read.propose.proposal import Guess, Trust
from elobatch.read.recipes.roles import SIDES
from elobatch.read.table import Table
from elobatch.read.values import cells
from elobatch.read.vocabulary import Meaning, SideLabel

_SHORTEST_STEM = 7
_OF_ANY_SIDE = ("headings.name", "headings.team", "headings.pair", "headings.id_or_number", "words.user")


@dataclass(frozen=True, eq=False)
class Sides:
    """A guess at the columns that name each side of a game list."""

    table: Table
    """It has derived columns for the sides if they share a cell."""
    first: list[int]
    second: list[int]
    label: SideLabel
    guess: Guess
    filled_down: tuple[int, ...] = ()
    """The columns whose names the file has once for a group, and `table` has in every row."""

    @classmethod
    def in_columns(cls, table: Table, names: list[int], trust: Trust) -> "Sides":
        """Return the sides in these columns, in the order that their headings give, or else from the left."""
        titles = list(map(table.title, names))
        headings = list(map(table.side_of, names))
        numbers, labels = [each.number for each in headings], {each.side for each in headings}
        # `Player 1, Player 2` twice over counts the partners, not the sides.
        counts_partners = len(titles) == 4 and titles[:2] == titles[2:] and titles[0][-1:].isdigit()
        is_numbered = all(numbers) and len(set(numbers)) > 1 and not counts_partners
        if is_numbered or len(names) == len(set(numbers)) == 2:
            order = [number or 3 - max(numbers) for number in numbers]
            names = [column for _, column in sorted(zip(order, names, strict=True))]
        is_a_log = SideLabel.OPPONENT in labels or (not any(numbers) and _is_the_writers_own(titles[0]))
        label = SideLabel.OPPONENT if is_a_log else SideLabel.PLAIN
        label = labels.pop() if len(labels) == 1 and is_numbered else label
        first, second = names[: len(names) // 2], names[len(names) // 2 :]
        roles = dict.fromkeys(first, SIDES[label][0]) | dict.fromkeys(second, SIDES[label][1])
        return cls(table, first, second, label, Guess(roles, trust, column=min(names)))

    @property
    def between(self) -> range:
        return range(min(self.names) + 1, max(self.names))

    @property
    def names(self) -> list[int]:
        return self.first + self.second

    @cached_property
    def are_beyond_doubt(self) -> bool:
        """True if they are said to be sides, or people change between them. Two other columns may not be."""
        change = (self.table.have_the_same_people(*pair) for pair in combinations(self.names, 2))
        return self.guess.trust is Trust.SAID or not self.first or any(change)

    def role(self, side: int, meaning: Meaning) -> str:
        """Return the role of the first (0) or the second (1) side's column, such as `white-rating`."""
        return f"{SIDES[self.label][side]}-{meaning.role}"

    @cached_property
    def games(self) -> Array:
        """Return the first rows that name somebody on each side, by which other columns are judged."""
        grid, rows = self.table.grid, self.table.rows[: 2 * thresholds.SAMPLED_CELLS]
        seated = grid.block(rows, [*self.first[:1], *self.second[:1]])
        found: Array = rows[~grid.parse(seated, cells.is_nobody, bool).any(axis=1)]
        return found

    @cached_property
    def in_every_game(self) -> str | None:
        """Return the one player who is in every game, on either side, as the keeper of a log is. Or None."""
        grid = self.table.grid
        seated = grid.block(self.games, self.names)
        if len(self.names) != 2 or len(grid.distinct(seated)) <= thresholds.FEW:
            return None
        commonest = int(np.bincount(seated.ravel()).argmax())
        has_them = seated == commonest
        is_keeper = has_them.any(axis=1).mean() >= thresholds.NEARLY_ALL and has_them.any(axis=0).all()
        return grid.texts[commonest] if is_keeper else None

    def side_called(self, text: str) -> int | None:
        """Return 0 or 1 if a text has what only that side's headings have, such as `red`, or None."""
        ours = [set(vocabulary.words_in(self.table.title(column))) for column in self.first]
        theirs = [set(vocabulary.words_in(self.table.title(column))) for column in self.second]
        words = set(vocabulary.words_in(text))
        is_ours, is_theirs = bool(ours) and _names_side(words, ours, theirs), _names_side(words, theirs, ours)
        return int(is_theirs) if is_ours != is_theirs else None

    def side_with_initial(self, letter: str) -> int | None:
        """Return 0 or 1 if only that side's heading has a word that begins with this letter, or None."""
        titles = (self.table.title(each[0]) if each else "" for each in (self.first, self.second))
        initials = [{word[0] for word in vocabulary.words_in(title)} for title in titles]
        fitting = [side for side, each in enumerate(initials) if squash(letter) in each]
        return fitting[0] if len(fitting) == 1 else None


def _names_side(words: set[str], own: list[set[str]], others: list[set[str]]) -> bool:
    """True if some words name a side: by a known word such as `away`, or by all that sets its headings apart.

    `Did you win?` shares words with `Who did you play?` only by chance.
    """
    telling = set.intersection(*own).difference(*others)
    shared = {each for each in telling if any(_have_one_stem(each, word) for word in words)}
    is_whole = all(vocabulary.is_word_for(_OF_ANY_SIDE, word) for word in telling - shared)
    return bool(shared) and (is_whole or any(map(vocabulary.side_named_in, shared)))


def _have_one_stem(word: str, other: str) -> bool:
    """True for the same word, or a long one with another last letter, as `challenge` and `challenger`."""
    shorter, longer = sorted((word, other), key=len)
    return word == other or (len(shorter) >= _SHORTEST_STEM and shorter == longer[:-1])


def _is_the_writers_own(title: str) -> bool:
    """True for a heading such as `Your name`, under which each row is somebody's own report."""
    return vocabulary.has_word("words.own", title) and vocabulary.has_word("headings.name", title)

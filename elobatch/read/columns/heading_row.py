"""What a row of headings says, where one heading depends on the others."""

import re
from collections.abc import Container

import numpy as np

from elobatch.model.frames import Array
from elobatch.model.inputs.grid import BLANK, Grid
from elobatch.model.text import squash, squash_all
from elobatch.read import vocabulary
from elobatch.read.vocabulary import NAMES, Heading, Meaning, SideLabel

SIGN_OF_A_CHANGE = re.compile(r"\+ ?/? ?-|[±%]")
"""`Rtg +/-` is no rating."""


def headings_in(grid: Grid, row: int, only: Container[int] | None = None) -> list[Heading]:
    """Return the meaning of each cell in a row, or `only` in some of its columns, taken as headings."""
    texts = [text if only is None or column in only else "" for column, text in enumerate(grid.row(row))]
    # Without its spaces, `Result for A` would end in the Portuguese for away.
    words = squash_all([re.sub("(?i) for a$", " of A", text) for text in texts])
    headings = [vocabulary.heading_of(word) for word in _with_colours_spelt_out(words)]
    # Bare numbers head rounds or opponents only as far as they count up from 1.
    last = 0
    for column, text in enumerate(texts):
        if SIGN_OF_A_CHANGE.search(text) or "\\" in text:  # A backslash is a grid's corner.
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

"""The shape of a column's cells, such as a name and a figure in brackets, from which a pattern is made."""

import re
from collections import Counter
from enum import Enum
from functools import lru_cache
from itertools import pairwise

from elobatch.read import thresholds, vocabulary
from elobatch.read.recipes.patterns import FIGURE, RESULT
from elobatch.read.table import Table
from elobatch.read.values import dates
from elobatch.read.values.outcomes import is_result_in_words
from elobatch.read.values.pairing_text import LONGEST_LINE


class Part(Enum):
    """What may stand in one place of a shape. Each value is a role that takes just such a text."""

    DATE = "date"
    RESULT = "result"
    FIGURE = "number"
    OUTCOME = "first-result"
    """A word or a letter in brackets, such as `(W)`."""
    WORDS = "remark"


Shape = tuple[Part | str, ...]
"""The parts of a cell, with the signs and spaces between them."""

_WORD = r"[^\W\d½][\w'’.]*(?:-[^\W\d][\w'’.]*)*"
_TOKEN = re.compile(
    rf"(?P<DATE>{dates.PLAIN_DATE})|(?P<RESULT>{RESULT})|(?P<FIGURE>{FIGURE})|(?P<WORDS>{_WORD})|.", re.I
)


def shape_of_column(table: Table, column: int) -> Shape:
    """Return the shape of most of a column's cells, if they have words and something more. Or none."""
    texts = table.cells(column, table.rows[: thresholds.SAMPLED_CELLS]).parse(str)
    shapes = Counter(shape_of(text) for text in texts if text)
    for shape, count in shapes.most_common(1):
        parts = parts_of(shape)
        is_usual = count >= max(thresholds.FEW, shapes.total() / thresholds.FEW)
        is_a_code = (Part.FIGURE, Part.WORDS) in pairwise(shape)  # Such as the grade `1800K`.
        if (
            is_usual
            and Part.WORDS in parts
            and len(parts) > 1
            and not is_a_code
            and not {"{", "}"} & set(shape)
        ):
            return shape
    return ()


def parts_of(shape: Shape) -> list[Part]:
    return [each for each in shape if isinstance(each, Part)]


def pattern_of(shape: Shape, roles: list[str]) -> str:
    """Return the recipe's pattern that gives the parts of a shape these roles."""
    in_turn = iter(roles)
    return "".join(f"{{{next(in_turn)}}}" if isinstance(each, Part) else each for each in shape)


@lru_cache(maxsize=4096)
def shape_of(text: str) -> Shape:
    """Return a text's shape, in which the words that follow each other are one part."""
    shape: list[Part | str] = []
    for token in _TOKEN.finditer(text) if len(text) <= LONGEST_LINE else ():
        part = Part[token.lastgroup] if token.lastgroup else None
        before, after = text[: token.start()], text[token.end() :]
        if part is Part.WORDS and _is_a_label(token[0], before, after):
            part = None
        elif part is Part.WORDS and before[-1:] + after[:1] in ("()", "[]") and is_result_in_words(token[0]):
            part = Part.OUTCOME
        if part is Part.WORDS and shape[-2:] == [Part.WORDS, " "]:
            shape.pop()
        else:
            shape.append(part or token[0].lower())
    return tuple(shape)


def _is_a_label(word: str, before: str, after: str) -> bool:
    """True for a word that is the same in every cell: `vs`, or a heading as in `Winner: Ada`."""
    is_between = bool(before.strip() and after.strip()) and word.islower()
    is_a_heading = after.startswith(":") and word.isalpha() and vocabulary.is_a_heading(word)
    return is_a_heading or (is_between and vocabulary.is_word_for("words.versus", word))

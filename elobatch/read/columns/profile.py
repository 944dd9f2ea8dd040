"""What a column holds, by its cells alone."""

import re
from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, lru_cache
from itertools import pairwise
from statistics import median

from elobatch.model.choices import Pool
from elobatch.model.frames import Array
from elobatch.model.inputs.grid import BLANK, Grid
from elobatch.read import thresholds, vocabulary
from elobatch.read.values import cells
from elobatch.read.values.cell_kinds import CellKind, kind_of_cell
from elobatch.read.values.dates import is_time_of_day
from elobatch.read.values.outcomes import is_result_in_words, sets_in
from elobatch.read.values.pairing_text import LONGEST_LINE

_LONGEST_MEMBERS_CODE = 12


class ColumnKind(Enum):
    """What a column holds, judged by its cells and not by its heading."""

    OTHER = auto()
    NAMES = auto()
    DATES = auto()
    POOLS = auto()
    LINKS = auto()
    RESULTS = auto()
    """Chess results, or results in words."""
    SCORES = auto()
    POINTS = auto()
    """1, ½ and 0."""
    ROUNDS = auto()
    RATINGS = auto()
    K = auto()
    COUNTER = auto()
    NUMBERS = auto()


FIGURES = (ColumnKind.POINTS, ColumnKind.NUMBERS, ColumnKind.K, ColumnKind.COUNTER)
WHOLE_RESULTS = (ColumnKind.RESULTS, ColumnKind.SCORES)
_DAY, _MONTH = "(0[1-9]|[12][0-9]|3[01])", "(0[1-9]|1[0-2])"
_KIND_OF_CELLS = {
    CellKind.DATE: ColumnKind.DATES,
    CellKind.RESULT: ColumnKind.RESULTS,
    CellKind.SCORE: ColumnKind.SCORES,
    CellKind.ROUND: ColumnKind.ROUNDS,
    CellKind.POINT: ColumnKind.POINTS,
}


@dataclass(frozen=True, eq=False)
class ColumnProfile:
    """What the first cells of one column show. Each fact is worked out once, if it is asked for."""

    grid: Grid
    rows: Array
    column: int

    @cached_property
    def texts(self) -> list[str]:
        """Return the first filled cells, without a total, or captions, which are alone in their rows."""
        codes = self.grid.codes
        rows = self.rows[codes[self.rows, self.column] != BLANK][: 2 * thresholds.SAMPLED_CELLS]
        rows = rows[(codes[rows] != BLANK).sum(axis=1) > 1][: thresholds.SAMPLED_CELLS]
        found: list[str] = self.grid.text_array[codes[rows, self.column]].tolist()
        return found[:-1] if _ends_in_its_total(found) else found

    @cached_property
    def distinct(self) -> set[str]:
        return set(self.texts)

    @cached_property
    def kind(self) -> ColumnKind:
        """Return what at least half of the cells hold, or OTHER."""
        kinds, size = Counter(map(_kind_of_text, self.texts)), len(self.texts)
        if kinds[ColumnKind.RESULTS] > kinds[ColumnKind.SCORES]:  # The others are forfeits and byes.
            kinds[ColumnKind.RESULTS] += kinds.pop(ColumnKind.SCORES, 0) + kinds.pop(ColumnKind.POINTS, 0)
        elif kinds[ColumnKind.SCORES]:
            kinds[ColumnKind.SCORES] += kinds.pop(ColumnKind.RESULTS, 0)
        if kinds[ColumnKind.NUMBERS] and 2 * (kinds[ColumnKind.NUMBERS] + kinds[ColumnKind.POINTS]) > size:
            return _kind_of_numbers(self.texts)
        # Words are the last resort, so that a bad result does not turn the others into a name.
        ranked = sorted(kinds, key=lambda kind: (-kinds[kind], kind is ColumnKind.NAMES))
        kind = next((kind for kind in ranked if 2 * kinds[kind] >= size), ColumnKind.OTHER)
        return ColumnKind.OTHER if kind is ColumnKind.SCORES and _are_times_or_days(self.distinct) else kind

    @cached_property
    def is_yes_or_no(self) -> bool:
        return bool(self.texts) and all(cells.yes_or_no(text) is not None for text in self.distinct)

    @cached_property
    def has_a_half(self) -> bool:
        return "½" in map(cells.with_halves, self.distinct)

    @cached_property
    def is_a_running_score(self) -> bool:
        """True for `1-0, 1-1, 2-1`, in which each game adds a point to one team, until a new match begins."""
        if len(self.distinct) <= thresholds.FEW:
            return False
        sets = {text: sets_in(text) for text in self.distinct}
        scores = [sets[text][0] for text in self.texts if len(sets[text]) == 1]
        steps = [(after[0] - before[0], after[1] - before[1]) for before, after in pairwise(scores)]
        onward = sum(step in ((1, 0), (0, 1)) for step in steps)
        anew = sum(sum(score) == 1 for score in scores[1:])
        runs = onward > max(thresholds.FEW, anew) and onward + anew >= thresholds.NEARLY_ALL * len(steps)
        return runs and sum(scores[0]) <= 1

    @cached_property
    def may_be_years(self) -> bool:
        return all(re.fullmatch("(19|20)[0-9]{2}", text) for text in self.distinct)

    @cached_property
    def people(self) -> set[str]:
        """Return the distinct names, without byes, if the column holds names. Otherwise it is empty."""
        if self.kind is not ColumnKind.NAMES or self.is_yes_or_no:
            return set()
        if 2 * sum(map(_is_no_name, self.texts)) > len(self.texts) or _are_codes_of_games(self.texts):
            return set()
        return {text for text in self.distinct if not cells.is_nobody(text)}

    @cached_property
    def is_all_different(self) -> bool:
        """True if no name stands twice, as in a list of players or one round's pairings."""
        return sum(text in self.people for text in self.texts) == len(self.people)

    @cached_property
    def has_single_words(self) -> bool:
        """True if most names are one word, and so may be only a part of a name."""
        return 2 * sum(" " not in text for text in self.people) > len(self.people)


def _ends_in_its_total(texts: list[str]) -> bool:
    """True if the last cell adds up the points, or counts the ticks, above it."""
    total = cells.number(texts[-1]) if len(texts) > thresholds.FEW else None
    if total is None or total <= 1:
        return False
    points = [1 if cells.yes_or_no(text) else cells.number(text) for text in texts[:-1]]
    return set(points) <= {0, 0.5, 1} and sum(filter(None, points)) == total


@lru_cache(maxsize=10_000)
def _kind_of_text(text: str) -> ColumnKind:
    """Return the kind of column that one cell's text points to."""
    if (cell_kind := kind_of_cell(text)) in _KIND_OF_CELLS:
        return _KIND_OF_CELLS[cell_kind]
    if re.match(r"https?://|www\.", text):
        return ColumnKind.LINKS
    if any(vocabulary.is_word_for(f"words.{pool}", text) for pool in Pool):
        return ColumnKind.POOLS
    if is_result_in_words(text):
        return ColumnKind.RESULTS if len(text) > 1 else ColumnKind.OTHER
    if cells.number(text.removesuffix(".")) is not None or cells.rating(text):
        return ColumnKind.NUMBERS if text != "x" else ColumnKind.OTHER
    is_code = vocabulary.is_word_for(("codes.titles", "words.versus"), text)
    is_code |= text.isupper() and vocabulary.is_word_for("codes.federations", text)
    is_a_gap = len(text) > 2 and vocabulary.is_word_for(("words.unrated", "words.missing"), text)
    is_code |= is_a_gap or cells.is_error_value(text)
    return ColumnKind.NAMES if any(map(str.isalpha, text)) and not is_code else ColumnKind.OTHER


def _are_times_or_days(texts: set[str]) -> bool:
    """True for `19:30` or `07/11`, which would pass for scores."""
    forms = (f"{_DAY}[-/]{_MONTH}", f"{_MONTH}[-/]{_DAY}")
    days = max(sum(bool(re.fullmatch(form, text)) for text in texts) for form in forms)
    are_days = days >= thresholds.NEARLY_ALL * len(texts) and any(re.search(r"\b0", text) for text in texts)
    return are_days or all(map(is_time_of_day, texts))


@lru_cache(maxsize=4096)
def _is_no_name(text: str) -> bool:
    """True for a comment, a colour such as `#00a83f`, or `Ada won on time`. Kim Won Ho is a name."""
    inner = [word for word in text.split()[1:-1] if word.islower() and len(word) > 2]
    is_a_comment = len(text) > LONGEST_LINE or (len(inner) > thresholds.FEW and not text.islower())
    return is_a_comment or bool(re.fullmatch("#[0-9a-f]{6}", text)) or any(map(is_result_in_words, inner))


def _are_codes_of_games(texts: list[str]) -> bool:
    """True for codes such as `zW7QHcfn`, which all differ and have one length, with digits among letters."""
    are_alike = len(set(texts)) == len(texts) >= thresholds.FEW and len(set(map(len, texts))) == 1
    mixed = (text for text in texts if re.fullmatch("[A-Za-z0-9-]+[0-9][A-Za-z][A-Za-z0-9-]*", text))
    # A short code in one letter case may be a member's.
    codes = [
        text for text in mixed if len(text) > _LONGEST_MEMBERS_CODE or text.lower() != text != text.upper()
    ]
    return are_alike and len(codes) > thresholds.SOME * len(texts)


def _kind_of_numbers(texts: list[str]) -> ColumnKind:
    """Return whether a column of numbers is a row counter, K-factors, ratings or just numbers."""
    figures = [figure for text in texts if (figure := cells.rating(text.removesuffix(".")))]
    if not figures:
        return ColumnKind.NUMBERS
    steps = {after - before for before, after in pairwise(figures)}
    if steps == {1} or (len(figures) > thresholds.SEARCHED_ROWS and min(steps) > 0):
        return ColumnKind.COUNTER
    if set(figures) <= thresholds.USUAL_K and {20, 40} & set(figures):
        return ColumnKind.K
    # A season's year hardly varies.
    is_a_year = len(figures) > 2 and min(figures) > 2000 and max(figures) - min(figures) < 10
    in_range = median(figures) >= thresholds.TYPICAL_RATING and max(figures) <= thresholds.HIGHEST_RATING
    return ColumnKind.RATINGS if in_range and not is_a_year else ColumnKind.NUMBERS

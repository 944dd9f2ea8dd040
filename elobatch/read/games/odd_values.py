"""Warning of a rating or a result that is valid by itself, but unlike the others of its table."""

from collections.abc import Sequence

import numpy as np

from elobatch.model.frames import Array
from elobatch.read.columns.records import Column
from elobatch.read.context import ReadContext
from elobatch.read.values import cells
from elobatch.read.values.outcomes import is_chess_result, sets_in

_WIDE_GAP = 700
_WIDE_GAP_BELOW_1000 = 400
"""A rating that has lost a digit may lie this near to the weakest real one."""
_FEWEST_OTHERS = 3
_FEWEST_SORTED = 7
"""Fewer ratings are too often nearly in order by chance."""
_SMALL_RISE = 25
"""A rating may have been brought up to date after the table was sorted."""
_FEWEST_CHESS_RESULTS = 8
"""With this many chess results a list counts as chess, even with no colours and no draw."""


def warn_of_far_ratings(rated: Sequence[tuple[Column, Array]], context: ReadContext) -> None:
    """Warn of the few ratings that a wide gap parts from the rest. Each column comes with its ratings."""
    values = np.unique(np.concatenate([ratings[ratings > 0] for _, ratings in rated]))
    is_wide = np.diff(values) > np.where(values[:-1] < 1000, _WIDE_GAP_BELOW_1000, _WIDE_GAP)
    groups = np.split(values, np.flatnonzero(is_wide) + 1)
    usual = max(groups, key=len)
    far = [each for group in groups if len(group) <= max(1, len(usual) / 10) for each in group]
    if len(usual) < _FEWEST_OTHERS or not far:
        return
    span = {"lowest": float(usual[0]), "highest": float(usual[-1])}
    for column, ratings in rated:
        for index in np.flatnonzero(np.isin(ratings, far)).tolist():
            context.findings.warning("odd-rating", column.place(index), value=column.text(index), **span)


def warn_of_unsorted_rating(column: Column, ratings: Array, context: ReadContext) -> None:
    """Warn of the one rating without which a table of players would be sorted from the highest down."""
    rows = np.flatnonzero(ratings > 0)
    values = ratings[rows]
    rises = np.flatnonzero(np.diff(values) > _SMALL_RISE)
    # Somebody who enters late is added at the foot.
    if len(values) < _FEWEST_SORTED or len(rises) != 1 or rises[0] == len(values) - 2:
        return
    for suspect in (rises[0], rises[0] + 1):
        if (np.diff(np.delete(values, suspect)) <= _SMALL_RISE).all():
            index = rows[suspect]
            context.findings.warning("odd-rating.order", column.place(index), value=column.text(index))


def warn_of_scores_among_chess(
    results: Column, played: Array, context: ReadContext, *, coloured: bool
) -> None:
    """Warn of a few scores such as `1-1` or `1-8` among chess results.

    A system that takes any score would accept them, but they are most likely mistyped.
    """
    of_chess = played & results.parse(is_chess_result, bool)
    odd = played & ~of_chess & results.parse(lambda text: bool(sets_in(cells.with_halves(text))), bool)
    has_draw = any("½" in cells.with_halves(text) for text in results.texts)
    is_chess = of_chess.sum() >= (2 if coloured or has_draw else _FEWEST_CHESS_RESULTS)
    if is_chess and odd.sum() <= (max(1, of_chess.sum() / 4) if coloured or has_draw else 1):
        context.warn("odd-result", results, odd)

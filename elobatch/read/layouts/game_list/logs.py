"""A log of players and their opponents, where a game may stand once for each of the two."""

import numpy as np
import pandas as pd

from elobatch.model.frames import Array
from elobatch.read import vocabulary
from elobatch.read.columns.records import Column
from elobatch.read.context import ReadContext
from elobatch.read.table import Table
from elobatch.read.values.outcomes import is_chess_result
from elobatch.read.vocabulary import Meaning


def once_each(
    table: Table, names: list[int], results: Column, outcomes: Array, context: ReadContext
) -> Array:
    """The rows to keep. Only if nearly every game has its mirror image are they taken for the same."""
    codes, half = table.grid.codes[results.rows], len(names) // 2
    own, rival = codes[:, names[:half]].min(axis=1), codes[:, names[half:]].min(axis=1)
    turned = own > rival
    games = pd.DataFrame(codes[:, table.columns(Meaning.DATE, Meaning.ROUND, Meaning.EVENT)]).assign(
        low=np.minimum(own, rival),
        high=np.maximum(own, rival),
        score=np.where(turned, outcomes["second"], outcomes["first"]),
    )
    games["nth"] = games.assign(turned=turned).groupby([*games, "turned"], dropna=False).cumcount()
    again = games.duplicated().to_numpy()
    both_sides = 2 * again.sum() > 0.8 * len(again)
    if both_sides:
        _check_unmatched(games.assign(turned=turned)[~games.duplicated(keep=False)], results, context)
    # In a long undated log two people are bound to repeat a result, but hardly in the very next row.
    in_a_row = (games == games.shift()).all(axis="columns").any()
    if again.any() and (both_sides or in_a_row or table.columns(Meaning.DATE, Meaning.ROUND)):
        key = "repeated-games.mirrored" if both_sides else "repeated-games.some-mirrored"
        context.findings.warning(key, results.place(int(again.argmax())), count=int(again.sum()))
    return ~again if both_sides else np.ones(len(again), bool)


def _check_unmatched(games: pd.DataFrame, results: Column, context: ReadContext) -> None:
    """Where both players list a game, but with different results."""
    pairing = [name for name in games if name not in ("score", "nth", "turned")]
    for _, rows in games.dropna().groupby(pairing):
        if rows["turned"].nunique() > 1:
            first, second = rows.drop_duplicates("turned").index
            context.findings.error(
                "rows-disagree.log", results.place(second), there=results.place(first).within_sheet
            )


def warn_if_for_white(table: Table, results: Column, context: ReadContext) -> None:
    """Where the player had Black, `1-0` may be their win or their loss."""
    for column in table.columns(Meaning.COLOUR)[:1]:
        colours = table.cells(column, results.rows)
        black = colours.parse(
            lambda text: any(vocabulary.is_word_for(f"{each}.black", text) for each in ("sides", "words")),
            bool,
        )
        doubtful = black & results.parse(lambda text: is_chess_result(text) and text[0] != text[-1], bool)
        for index in np.flatnonzero(doubtful)[:1].tolist():
            context.findings.warning("side-assumed.log", results.place(index), value=results.text(index))

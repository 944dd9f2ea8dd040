"""What the lines of a club's published games say together, though no single line stores it."""

import numpy as np
import pandas as pd

from elobatch.model.frames import NOBODY, Array, combinations_of, distinct_rows, take

SEATS = ("partner_key", "first_opponent_key", "second_opponent_key")
PAIR_SEPARATOR = " / "

_OCCASION = ["period", "date", "event", "pool"]


def with_other_players(played: pd.DataFrame) -> pd.DataFrame:
    """Return the lines with the keys of the other players, as SEATS, and with the `opponent_score`.

    The ledger has only the names of a partner and of a pair, and only one's own score. But each of the
    others has a line for the same game, which has the rest. `played` has the columns of PLAYED.
    """
    keys = played["player_key"].cat.categories
    own = played["player_key"].cat.codes.to_numpy()
    occasion, _ = distinct_rows(played, *_OCCASION)
    partner, second = np.full(len(played), NOBODY), np.full(len(played), NOBODY)
    first = played["opponent_key"].cat.set_categories(keys).cat.codes.to_numpy(int, copy=True)
    in_pairs = (played["partner"].notna() | played["opponent_key"].isna()).to_numpy()
    if in_pairs.any():
        lines = played[in_pairs].assign(occasion=occasion[in_pairs], own=own[in_pairs])
        partner[in_pairs], first[in_pairs], second[in_pairs] = _seats_in_doubles(lines).T
    seats = (pd.Categorical.from_codes(each, keys) for each in (partner, first, second))
    opposite = _opposite_lines(occasion, np.maximum(own, partner), np.maximum(first, second), own)
    score = played["score"].to_numpy()
    return played.assign(
        **dict(zip(SEATS, seats, strict=True)),
        opponent_score=np.where(opposite == NOBODY, 1 - score, take(score, opposite)),
    )


def _seats_in_doubles(lines: pd.DataFrame) -> Array:
    """Return a row for each line with the codes of its partner and its two opponents, or NOBODY.

    A name is looked for only among the lines of the same match, so that namesakes stay apart.
    """
    seated, matches = {}, []
    texts = (lines[name].astype(object).fillna("") for name in ("player", "partner", "opponent"))
    for occasion, own, player, partner, opponent in zip(lines["occasion"], lines["own"], *texts, strict=True):
        first, _, second = opponent.partition(PAIR_SEPARATOR)
        match = occasion, frozenset((player, partner, first, second))
        seated[match, player, partner] = own
        matches.append((match, ((partner, player), (first, second), (second, first))))
    return np.array([[seated.get((match, *each), NOBODY) for each in others] for match, others in matches])


def _opposite_lines(occasion: Array, side: Array, other_side: Array, own: Array) -> Array:
    """Return, for each line, a line of the same game from the other side, or NOBODY.

    A side goes by one of its players. If two sides met several times, both have the games in one order.
    """
    count = len(own)
    meeting, _ = combinations_of(
        np.tile(occasion, 2), np.concatenate([side, other_side]), np.concatenate([other_side, side])
    )
    ours, theirs = meeting[:count], meeting[count:]
    nth = pd.Series(ours).groupby(ours * (own.max(initial=0) + 1) + own).cumcount().to_numpy()
    tellers = np.flatnonzero(side == own)
    games = pd.Index(ours[tellers] * count + nth[tellers])
    return take(tellers, games.get_indexer(pd.Index(theirs * count + nth)), NOBODY)


def ratings_between_lists(played: pd.DataFrame) -> "pd.Series[float]":
    """Return the player's rating after each game of a month in which it moved game by game, or else NaN."""
    member_month, first = distinct_rows(played, "period", "player_key", "pool")
    rating = played["rating"].to_numpy()
    has_moved = np.bincount(member_month, np.abs(rating - rating[first][member_month]) > 0) > 0
    return (played["rating"] + played["change_exact"]).where(has_moved[member_month])

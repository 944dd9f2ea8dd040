"""A fingerprint of a month's games, whatever files they stand in.

Stored ledgers hold these, so any change to the bytes that go into one would republish every club's past.
"""

import hashlib
from datetime import date

import numpy as np
import pandas as pd

from elobatch.club.inputs.files import ClubFiles
from elobatch.model.choices import POOLS, Pool
from elobatch.model.events.tournament import seated
from elobatch.model.frames import Array


def facts_of_games(files: ClubFiles, keys: Array) -> Array:
    """Return a row of integers for each game, to be hashed: players, kind, score, day, round and pool."""
    games, events = files.tournament.games, files.tournament.events
    tokens = np.array(list(map(_text_as_integer, keys)), np.int64)
    own, opponent, partner, second = seated(games, tokens[files.roster.of_entrant], 0)
    pools = np.array([POOLS.index(event.pool or Pool.STANDARD) for event in events], np.int64)
    ordinal = (games["day"] - np.datetime64(date.min)).dt.days + 1
    figures = (games["kind"], 2 * games["score"], ordinal, games["round"])
    columns = [each.fillna(0).to_numpy(np.int64) for each in figures]
    opponents = np.minimum(opponent, second), np.maximum(opponent, second)
    return np.column_stack([own, partner, *opponents, *columns, pools[games["event"]]])


def facts_of_scores(files: ClubFiles) -> Array:
    """Return two more integers for each game, to be hashed: who was at home, and the score as written."""
    games = files.tournament.games
    codes, written = pd.factorize(games.get("result", pd.Series(None, games.index, object)))
    tokens = np.array([*map(_text_as_integer, written), 0], np.int64)
    return np.column_stack([games["home"], tokens[codes]])


def _text_as_integer(text: str) -> int:
    """Return a stable 56-bit hash of the text."""
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:7])


def digest(facts: Array) -> str:
    """Return the SHA-256 of these rows of integers, whatever their order."""
    return hashlib.sha256(facts[np.lexsort(facts.T)].astype("<i8").tobytes()).hexdigest()

"""One player's games, typed in: what `calc` rates."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from elobatch.engine import pipeline
from elobatch.engine.options import Options
from elobatch.engine.prepare import PreparedGames
from elobatch.identity.resolver import identify
from elobatch.model import days
from elobatch.model.events.tournament import ENTRANTS, GAMES, LISTED, Event, LineOrigin, Tournament
from elobatch.model.frames import frame_of
from elobatch.model.problems.findings import NOWHERE, Findings
from elobatch.model.problems.messages import UsageError
from elobatch.model.ratings.codes import GameKind
from elobatch.read.values import cells
from elobatch.read.values.outcomes import SCORES


def calculate(rating: str, pairings: Sequence[str], options: Options, **facts: int | None) -> pipeline.Run:
    """Rate one player's typed games, and return the run.

    `pairings` are opponents' ratings with results, such as `1900:1` and `1620:0.5`. `facts` are columns of a
    players table.
    """
    words, own_rating = options.words, _read_rating(rating, options)
    ratings, kinds, scores = zip(*(_read_pairing(text, options) for text in pairings), strict=True)
    opponents = np.arange(1, len(pairings) + 1)
    names = [words("calc.player"), *(words("calc.opponent", number=number) for number in opponents)]
    played = {"opponent": opponents, "kind": kinds, "score": scores, "round": opponents}
    games = [
        frame_of(GAMES, len(opponents), rating=own_rating, **played),
        # The opponents need a row each to take part, but no games of their own.
        frame_of(GAMES, len(opponents), entrant=opponents, rating=ratings, kind=GameKind.ABSENT),
    ]
    event = Event(
        words("calc.event"), LineOrigin(""), row_per_player=True, has_ratings=True, start=days.today()
    )
    entrants = frame_of(ENTRANTS, len(names), name=names)
    tournament = Tournament([event], entrants, pd.concat(games, ignore_index=True))
    player = frame_of(LISTED, 1, name=names[:1], place=np.fromiter([NOWHERE], object), **facts)
    findings = Findings({"k-assumed": ("warning", "k-assumed.calc")})
    prepared = PreparedGames(tournament, identify(tournament, [player], findings))
    return pipeline.rate(prepared, options, findings, only=0)


def _read_rating(text: str, options: Options) -> float:
    """Parse a typed rating, with 0 for unrated. Raise UsageError if the system does not accept it."""
    rating = cells.rating(text)
    if rating is None or not text or (rating and not options.system.rules.scale.has_rating(rating)):
        raise UsageError(options.words("usage.rating", value=text))
    return rating


def _read_pairing(text: str, options: Options) -> tuple[float, GameKind, float]:
    """Parse `1900:1` into the opponent's rating, the kind of game and the score, or raise UsageError."""
    rating, _, result = text.partition(":")
    mark = cells.with_halves(result)
    mark = {"w": "1", "d": "½", "l": "0"}.get(mark, mark)
    if mark not in SCORES:
        raise UsageError(options.words("usage.pairing", value=text))
    return _read_rating(rating, options), GameKind.FORFEIT if mark in "+-" else GameKind.PLAYED, SCORES[mark]

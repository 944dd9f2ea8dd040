"""One player's games, typed in: what `calc` rates. It goes through the same rules as a file."""

from collections.abc import Sequence

import numpy as np

from elobatch.engine.rated import Period, Run
from elobatch.engine.seating import seat
from elobatch.locales.words import Words
from elobatch.model import days
from elobatch.model.choices import POOLS, Pool
from elobatch.model.codes import UNKNOWN, Kind, KReason
from elobatch.model.findings import Findings
from elobatch.model.grid import Grid
from elobatch.model.options import Options, is_valid_rating
from elobatch.model.problems import UsageError, in_words
from elobatch.model.tournament import Event, Games, Layout
from elobatch.read import cells
from elobatch.read.outcomes import HALF_POINTS
from elobatch.systems import elo, fide
from elobatch.systems.editions import EDITIONS
from elobatch.systems.inputs import Entries, Players


def calculate(
    rating: str,
    pairings: Sequence[str],
    options: Options,
    *,
    born: int | None,
    games: int | None,
    peak: int | None,
) -> Run:
    """`pairings` are such as `1900:1` and `1620:0.5`. Only the one player is reported."""
    findings = Findings()
    own = _read_rating(rating, options)
    opponents, kinds, scores = zip(*(_read_pairing(text, options) for text in pairings), strict=True)
    size = len(opponents) + 1
    pool = options.pool or Pool.STANDARD if options.fide else Pool.STANDARD
    start = options.date or days.today()

    # Each opponent gets an empty row, which seats them.
    rivals = np.arange(1, size)
    played = Games.build(len(rivals), opponent=rivals, kind=kinds, score=scores, round=rivals)
    rows = Games.concat([played, Games.build(len(rivals), entrant=rivals, kind=Kind.ABSENT)])
    seating = seat(
        rows, np.zeros(size, np.intp), np.arange(size), np.array([POOLS.index(pool)]), np.zeros(1, np.intp)
    )
    players = Players.build(
        size, birth_year=born or 0, previous_games=UNKNOWN if games is None else games, peak=peak or 0
    )
    entries = Entries.build(
        size,
        player=seating.player,
        pool=POOLS.index(pool),
        start=start,
        rating=[own, *opponents],
        k=options.k or 0,
        k_reason=KReason.OPTION,
    )
    if options.fide:
        rated = fide.rate_period(players, entries, seating.sides)
    else:
        rated = elo.rate_period(players, entries, seating.sides, options.elo_start)

    words = Words(options.lang)
    event = Event(words("calc.event"), Grid.from_rows("", None, []), Layout.GAME_LIST, None, pool, start)
    names = [words("calc.player"), *(words("calc.opponent", number=number) for number in range(1, size))]
    if options.fide and start < EDITIONS[0].since.toordinal():
        findings.warning("earlier-rules", event=event.name, day=days.iso(start))
    if options.fide and 0 < own < fide.FLOOR:
        findings.warning("below-1400", count=1, name=names[0])
    if not np.isnan(rated.players.change_if_k40[0]):
        findings.warning("k-assumed.calc")
    no_ids = np.full(size, "", object)
    period = Period([event], np.array(names, object), no_ids, no_ids, seating, rated, only=0)
    return Run(options, {0: event}, in_words(findings.gathered(), words), period)


def _read_rating(text: str, options: Options) -> float:
    rating = cells.rating(text)
    if rating is None or not text or (rating and not is_valid_rating(rating, options.system)):
        raise UsageError(Words(options.lang)("usage.rating", value=text))
    return rating


def _read_pairing(text: str, options: Options) -> tuple[float, Kind, int]:
    rating, _, result = text.partition(":")
    mark = cells.with_halves(result)
    mark = {"w": "1", "d": "½", "l": "0"}.get(mark, mark)
    if mark not in HALF_POINTS:
        raise UsageError(Words(options.lang)("usage.pairing", value=text))
    return _read_rating(rating, options), Kind.FORFEIT if mark in "+-" else Kind.PLAYED, HALF_POINTS[mark]

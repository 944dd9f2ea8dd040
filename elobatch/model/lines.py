"""A rated period's two tables, a row at a time. Their leading fields are published, and may only grow."""

from typing import NamedTuple

from elobatch.model.codes import KReason


class PlayerLine(NamedTuple):
    key: str
    name: str
    pool: str
    fide_id: str | None
    id: str | None
    rating: float | None
    k: float | None
    k_source: str | None
    points: float
    games: int
    score: float
    expected: float | None
    change_exact: float | None
    change: float | None
    change_if_k40: float | None
    new_rating: float | None
    performance: float | None
    status: str
    # The rest explains the above, and is not published.
    k_reason: str
    k_uncapped: float | None
    first_games: int | None
    first_games_needed: int | None
    first_dropped_games: int | None
    first_average: int | None
    first_dp: int | None
    first_rating: int | None

    @property
    def k_assumed(self) -> bool:
        return self.change_if_k40 is not None or self.k_reason == KReason.STANDARD_RATING.label


class GameLine(NamedTuple):
    event: str
    event_key: str
    player: str
    player_key: str
    opponent: str | None
    opponent_key: str | None
    partner: str | None
    round: int | None
    date: str | None
    score: float | None
    opponent_rating: float | None
    rated: bool
    reason: str | None
    k: float | None
    expected: float | None
    change_exact: float | None
    # The rest explains the above, and is not published.
    pool: str
    colour: int
    rating: float | None
    difference: float | None
    used_difference: float | None
    """Where the system limits the difference."""


PLAYER_FIELDS = list(PlayerLine._fields[: PlayerLine._fields.index("status") + 1])
GAME_FIELDS = list(GameLine._fields[: GameLine._fields.index("change_exact") + 1])

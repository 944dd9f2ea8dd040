"""A rated period's two tables, a row at a time. Their leading fields are published, and may only grow."""

from typing import NamedTuple

from elobatch.model.ratings.codes import KReason

GUESSED_K = tuple(each.label for each in (KReason.STANDARD_RATING, KReason.TITLE, KReason.AGE_GROUP))
"""The reasons for a K that is guessed from a hint in the file."""


PROVISIONAL_DEVIATION = 110
"""Above this, a rating is marked as provisional."""


def is_provisional(deviation: float | None) -> bool:
    """True if a Glicko-2 deviation is so high that the rating is marked as provisional."""
    return deviation is not None and deviation > PROVISIONAL_DEVIATION


class PlayerLine(NamedTuple):
    """One player's figures in one pool for one month, or over all of them."""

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
    title: str | None
    federation: str | None
    team: str | None
    deviation: float | None
    volatility: float | None
    # The rest explains the above, and is not published.
    k_reason: str
    k_uncapped: float | None
    first_games: int | None
    first_games_needed: int | None
    first_dropped_games: int | None
    first_added_draws: int | None
    first_average: int | None
    first_dp: int | None
    first_rating: int | None
    still_playing: bool
    """In an event that is unfinished."""
    floor: int | None
    month: str | None
    """The last month with games, as `2026-03`, or None if they have no date."""
    months: int
    """In how many months the player had games."""
    rating_left: float | None
    """In a month's line: the new rating of the player's month before."""

    @property
    def k_assumed(self) -> bool:
        """True if the player's K was guessed, and neither given nor derived from known facts."""
        return self.change_if_k40 is not None or self.k_reason in GUESSED_K


class GameLine(NamedTuple):
    """One game as one of its players sees it, with its effect on their rating."""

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
    home: int = 0
    # Published too. A club stores no unplayed games, and so no stakes.
    result: str | None = None
    if_win: float | None = None
    if_draw: float | None = None
    if_loss: float | None = None
    month: str | None = None


PLAYER_FIELDS = list(PlayerLine._fields[: PlayerLine._fields.index("volatility") + 1])
PLAYED_GAME_FIELDS = [*GameLine._fields[: GameLine._fields.index("change_exact") + 1], "result"]
STAKES = ["if_win", "if_draw", "if_loss"]
GAME_FIELDS = [*PLAYED_GAME_FIELDS, *STAKES, "month", "colour", "rating"]
MONTH_FIELDS = ["month", *PLAYER_FIELDS]

"""The formulas by which a K that is typed on the first sheet reaches every figure that rests on it.

Rows are found by a hidden key and not by their address, so that any sheet may be sorted.
"""

from collections.abc import Sequence
from typing import NamedTuple

from elobatch.engine.pipeline import Run
from elobatch.engine.rating.period import Period, event_key
from elobatch.model import days
from elobatch.model.choices import Pool
from elobatch.model.inputs.limits import MOST_GAMES_IN_FORMULAS
from elobatch.model.ratings.lines import GameLine, PlayerLine
from elobatch.systems.interface import STAKE_SCORES, Arithmetic

GAME_PLAYER, GAME_ENTRY, GAME_CHANGE, GAME_ROUNDED = "GamePlayer", "GameEntry", "GameChange", "GameRounded"
DIFFERENCE_FROM, EXPECTED_HUNDREDTHS = "DifferenceFrom", "ExpectedHundredths"
"""These are the names of columns on the Games sheet, and on the sheet of FIDE's table."""


def range_name(figure: str, pool: str) -> str:
    """Return the name of a column of one pool's rating changes: `Key`, `K`, `Change` or `NewRating`."""
    return f"{pool.title()}{figure}"


class Entry(NamedTuple):
    """One player in one event."""

    number: int
    player: PlayerLine
    k: float
    arithmetic: Arithmetic


def formulas_for(run: Run, period: Period) -> "Formulas | None":
    """Return the formulas of a period, or None if its figures are no plain sums of one month's games."""
    if period.month_count > 1 or period.is_game_by_game or period.game_count > MOST_GAMES_IN_FORMULAS:
        return None
    # Plain Elo carries fractions out of the months before, which the workbook does not show.
    if run.options.period is not None and not run.options.system.rules.scale.official:
        return None
    month = days.parse_month(period.player_lines[0].month or "") or days.month_of(days.today())
    arithmetic = {}
    for number, event in run.events.items():
        start = event.start or days.first_day(month)
        if not (
            sums := run.options.system.rules.arithmetic(start, month, standard=event.pool is Pool.STANDARD)
        ):
            return None
        arithmetic[event_key(number)] = sums
    return Formulas(period, arithmetic) if any(player.k for player in period.player_lines) else None


class Formulas:
    """The formulas of one period. Those with a name in braces are for the Games sheet's own columns."""

    def __init__(self, period: Period, arithmetic: dict[str, Arithmetic]) -> None:
        self.arithmetic = next(iter(arithmetic.values()))
        """What all the events have in common: the table, and the rounding."""
        self.key = {player.key: number for number, player in enumerate(period.player_lines, 1)}
        self.has_several_events = len(arithmetic) > 1
        players, k = {each.key: each for each in period.player_lines}, period.entries["k"].tolist()
        self._entries = {
            (game.player_key, game.event_key): Entry(
                number, players[game.player_key], k[number], arithmetic[game.event_key]
            )
            for game, number in zip(period.game_lines, period.games["entry"].tolist(), strict=True)
        }

    def entry_of(self, game: GameLine) -> Entry:
        return self._entries[game.player_key, game.event_key]

    def looked_up(self, figure: str, player: PlayerLine) -> str | None:
        """Return a player's `K`, `Change` or `NewRating` from the first sheet, if it rests on a K."""
        if not player.k or (figure != "K" and not player.games):
            return None
        keys = range_name("Key", player.pool)
        return f"INDEX({range_name(figure, player.pool)},MATCH({self.key[player.key]},{keys},0))"

    def k(self, entry: Entry, own: float | None = None, more_games: int = 0) -> str:
        """Return an entry's K under the cap. If it is not the player's, it stays `own` until one is typed."""
        player, own = entry.player, own or entry.k
        k = f"1*{self.looked_up('K', player)}"  # A bare reference to a blank would be no part of a minimum.
        if entry.k != player.k:
            k = f"IF({k}={player.k:g},{own:g},{k})"
        games = player.games + more_games
        return f"MIN({k},INT({entry.arithmetic.cap}/{games}))" if entry.arithmetic.cap and games else k

    def weight(self, game: GameLine) -> str:
        """Return a game's K, which a wide margin may multiply."""
        entry = self.entry_of(game)
        return self.k(entry) + (f"*{game.k / entry.k:g}" if game.k and game.k != entry.k else "")

    def difference(self, game: GameLine) -> str | None:
        """Return the difference in rating, but in doubles, where the partner's is not in the row."""
        return None if game.partner else "{rating}-{opponent-rating}"

    def used_difference(self, game: GameLine) -> str | None:
        """Return the difference under the clamp, or with the advantage of being at home."""
        used, clamp = game.used_difference, self.arithmetic.clamp
        if used is None:
            return None
        if clamp is None:
            return f"{{difference}}{used - (game.difference or 0):+g}"
        return "{difference}" if abs(used) > clamp else f"MAX(-{clamp},MIN({clamp},{{difference}}))"

    def expected(self, game: GameLine) -> str:
        difference = "{difference}" if game.used_difference is None else "{used-difference}"
        if not self.arithmetic.hundredths:
            return f"1/(1+10^(-{difference}/400))"
        of_the_stronger = f"LOOKUP(ABS({difference}),{DIFFERENCE_FROM},{EXPECTED_HUNDREDTHS})"
        return f"(50+SIGN({difference})*({of_the_stronger}-50))/100"

    def change(self, game: GameLine) -> str:
        """Under FIDE's rules it is counted in whole hundredths, so that a sum of a half is exactly that."""
        if not self.arithmetic.hundredths:
            return "{k}*({score}-{expected})"
        return "{k}*(100*{score}-ROUND(100*{expected},0))/100"

    def sum_of(self, player: PlayerLine) -> str:
        decimals = 2 if self.arithmetic.hundredths else 9
        return f"ROUND(SUMIF({GAME_PLAYER},{self.key[player.key]},{GAME_CHANGE}),{decimals})"

    def rounded(self) -> str:
        return "INT({sum}+0.5)" if self.arithmetic.halves_go_up else "ROUND({sum},0)"

    def change_of(self, player: PlayerLine) -> str | None:
        """Return a player's rounded change from the Games sheet."""
        return (
            f"SUMIF({GAME_PLAYER},{self.key[player.key]},{GAME_ROUNDED})"
            if player.k and player.games
            else None
        )

    def change_in_event(self, player: PlayerLine, entry: int) -> str | None:
        """Return the sum of a player's changes in the event of this entry."""
        if not self.change_of(player):
            return None
        return (
            f"SUMIF({GAME_ENTRY},{entry},{GAME_CHANGE})" if self.has_several_events else self.sum_of(player)
        )

    def change_in_game(self, game: GameLine) -> str | None:
        """Return one game's change, for a sheet that shows neither K nor the score."""
        if not game.rated:
            return None
        return f"{self.weight(game)}*({game.score:g}-{round(game.expected or 0, 15)})"

    def at_stake(self, game: GameLine, stake: str) -> str | None:
        """Return what a win, a draw or a loss would bring in a game that awaits its result."""
        entry = self.entry_of(game)
        if game.if_win is None or game.if_loss is None or not entry.player.k:
            return None
        k = round(game.if_win - game.if_loss, 6)
        expected = round(-game.if_loss / k, 12)
        return f"{self.k(entry, k, more_games=1)}*({STAKE_SCORES[stake]:g}-{expected})"


def text_where(cases: Sequence[tuple[str, str]]) -> str:
    """Return a formula that joins those of our texts whose conditions hold, with semicolons between them."""
    parts = ('IF({},"; {}","")'.format(condition, text.replace('"', '""')) for condition, text in cases)
    return f"MID({'&'.join(parts)},3,250)"

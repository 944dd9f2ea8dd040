"""A rated period at a glance, for the workbook and the app alike."""

from typing import NamedTuple

from elobatch.engine.arbiter.standings import points_of, standings
from elobatch.engine.pipeline import Run
from elobatch.engine.rating.period import Period
from elobatch.locales.words import Words
from elobatch.model.frames import lines_of
from elobatch.model.inputs.limits import MOST_GAMES_IN_DETAIL
from elobatch.model.ratings.lines import GameLine, PlayerLine
from elobatch.render.norms import provisional

_UPSETS = 8


class RankedPlayer(NamedTuple):
    player: PlayerLine
    place: int | None = None
    points: float | None = None


def rows_by_pool(run: Run, period: Period) -> dict[str, list[RankedPlayer]]:
    players, found = period.player_lines, {}
    for pool in dict.fromkeys(player.pool for player in players):
        own = {player.key: player for player in players if player.pool == pool}
        number, *others = (number for number, event in run.events.items() if event.pool == pool)
        # A league's table goes by rules of its own, which the results do not show.
        if others or run.options.sport.scores or period.game_count > MOST_GAMES_IN_DETAIL:
            found[pool] = list(map(RankedPlayer, own.values()))
        else:
            field = run.field_of(number)
            ranked = ((place, field.cards[at]) for place, at in standings(field))
            found[pool] = [
                RankedPlayer(own[card.key], place, points_of(card, field)) for place, card in ranked
            ]
    return found


def biggest_upsets(period: Period) -> list[GameLine]:
    """Wins by the side that was rated furthest below, once for each game."""
    games = period.games
    upsets = games[(games["score"] == 1) & (games["difference"] < 0)].sort_index()
    # Partners share their cell.
    once = upsets[upsets["partner"].isna() | ~upsets.duplicated(["event_key", "row"])]
    return lines_of(once.nsmallest(_UPSETS, "difference"), GameLine)


def title(run: Run, numbers: list[int], words: Words) -> str:
    return run.events[numbers[0]].name if len(numbers) == 1 else words("title.period", count=len(numbers))


def stage(run: Run, numbers: list[int], words: Words) -> str:
    if len(numbers) == 1:
        return provisional(run.stages[numbers[0]], words)
    unfinished = sum(run.stages[number].unfinished for number in numbers)
    return words("stage.several", count=unfinished) if unfinished else ""


def dates(run: Run, numbers: list[int]) -> str:
    known = sorted(
        {day for number in numbers for day in (run.events[number].start, run.events[number].end) if day}
    )
    return " – ".join(dict.fromkeys(str(day) for day in known[:1] + known[-1:]))

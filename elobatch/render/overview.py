"""A rated period at a glance, for the workbook and the app alike."""

from typing import NamedTuple

from elobatch.engine.pipeline import Run
from elobatch.engine.rating.period import Period
from elobatch.locales.words import Words
from elobatch.model.frames import lines_of
from elobatch.model.ratings.lines import GameLine, PlayerLine
from elobatch.render.norms import provisional

_UPSETS = 8


class RankedPlayer(NamedTuple):
    """A player's line, with the place and points in the event's standings if there are any."""

    player: PlayerLine
    place: int | None = None
    points: float | None = None


def rows_by_pool(run: Run, period: Period) -> dict[str, list[RankedPlayer]]:
    """Return each pool's players, in the order of the standings if the pool has a single event.

    Otherwise, and for an event with no standings, they keep the report's order and have no place.
    """
    players, rows = period.player_lines, {}
    for pool in dict.fromkeys(player.pool for player in players):
        by_key = {player.key: player for player in players if player.pool == pool}
        number, *others = (number for number, event in run.events.items() if event.pool == pool)
        if others or not (standings := run.standings_of(number)):
            rows[pool] = list(map(RankedPlayer, by_key.values()))
        else:
            cards = run.cards_of(number).cards
            rows[pool] = [
                RankedPlayer(by_key[cards[row.competitor].key], row.place, row.points)
                for row in standings.players.rows
            ]
    return rows


def events_with_standings(run: Run) -> list[int]:
    """Return the events whose standings are shown: a lone one, or those with an order or prizes."""
    if run.standings is None:
        return []
    wanted = (each for each in run.events if len(run.events) == 1 or run.standings.is_asked_for(each))
    return list(filter(run.standings.has, wanted))


def is_unrated(run: Run) -> bool:
    """True if nobody has a rating or earns one, so that the standings are all there is to show."""
    return run.period is not None and bool(run.period.players[["rating", "new_rating"]].isna().all(axis=None))


def biggest_upsets(period: Period) -> list[GameLine]:
    """Return the eight wins by the sides rated furthest below their opponents, once for each game."""
    games = period.games
    upsets = games[(games["score"] == 1) & (games["difference"] < 0)].sort_index()
    # Partners share their cell.
    once = upsets[upsets["partner"].isna() | ~upsets.duplicated(["event_key", "row"])]
    return lines_of(once.nsmallest(_UPSETS, "difference"), GameLine)


def title(run: Run, numbers: list[int], words: Words) -> str:
    """Return the event's name, or for several event numbers a title that says how many there are."""
    return run.events[numbers[0]].name if len(numbers) == 1 else words("title.period", count=len(numbers))


def stage(run: Run, numbers: list[int], words: Words) -> str:
    """Return a note if any of the numbered events is unfinished, or lacks the rules of its day. Else ""."""
    unfinished = sum(run.stages[number].unfinished for number in numbers)
    several = words("stage.several", count=unfinished) if unfinished else ""
    how_far = provisional(run.stages[numbers[0]], words) if len(numbers) == 1 else several
    return " · ".join(filter(None, (how_far, note_on_rules(run, words))))


def note_on_rules(run: Run, words: Words) -> str:
    """Return the note that the figures are not those of the time, if that is so of any event. Else ""."""
    return words("stage.earlier-rules") if any(each.key == "earlier-rules" for each in run.findings) else ""


def dates(run: Run, numbers: list[int]) -> str:
    """Return the numbered events' first and last dates as a range, or one date, or "" if none is known."""
    known = sorted(
        {day for number in numbers for day in (run.events[number].start, run.events[number].end) if day}
    )
    return " – ".join(dict.fromkeys(str(day) for day in known[:1] + known[-1:]))

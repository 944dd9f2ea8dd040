"""Looking things up in what a club has published."""

from contextlib import closing
from typing import NoReturn

import pandas as pd

from elobatch.club.settings.table import Settings
from elobatch.club.store.folder import Folder
from elobatch.club.store.recovery import open_ledger
from elobatch.club.update import live_list
from elobatch.engine.options import read_month
from elobatch.identity.near import look_up
from elobatch.model.problems.findings import Finding, Progress, no_progress
from elobatch.model.problems.messages import UsageError, stopped_by
from elobatch.model.ratings import seasons
from elobatch.model.ratings.club import ClubOutcome, LoggedRun, MemberMonth, Standing, renamed
from elobatch.model.ratings.seasons import Season


def find_list(
    folder: Folder,
    settings: Settings,
    period: str | None,
    number: int | None,
    *,
    live: bool,
    progress: Progress = no_progress,
) -> ClubOutcome:
    """Return a month's published list, in revision `number`. Both default to the latest.

    With `live`, return the list with the unpublished games too. Raises InputError if there is no such list.
    """
    read_month(period, settings.lang)
    if live and (period or number is not None):
        raise UsageError(settings.words("usage.live"))
    if live:
        return live_list(folder, settings, progress)
    with closing(open_ledger(folder, settings)) as ledger:
        revisions = ledger.revisions()
        if not revisions:
            _refuse(settings, "not-published.nothing")
        period = period or max(revisions)
        if period not in revisions:
            _refuse(settings, "not-published", period=period, first=min(revisions), last=max(revisions))
        is_latest = period == max(revisions) and number is None
        number = revisions[period].number if number is None else number
        if not 1 <= number <= revisions[period].number:
            _refuse(settings, "not-published.revision", period=period, last=revisions[period].number)
        standings = renamed(ledger.standings(period, number), ledger.people() if is_latest else ())
        return ClubOutcome(period, standings, corrections=ledger.corrections(period, number))


def season(folder: Folder, settings: Settings, period: str | None) -> Season:
    """Return the table and awards of the season that holds the month; by default, the latest season."""
    read_month(period, settings.lang)
    with closing(open_ledger(folder, settings)) as ledger:
        if not ledger.lists:
            _refuse(settings, "not-published.nothing")
        wanted = seasons.start_of(period or max(ledger.lists), settings.season_starts)
        months = [each for each in ledger.lists if seasons.start_of(each, settings.season_starts) == wanted]
        if not months:
            _refuse(settings, "not-published", period=period, first=min(ledger.lists), last=max(ledger.lists))
        # The ledger's own history has fewer decimals than its lists.
        people = ledger.people()
        lines = [(month, *each) for month in months for each in renamed(ledger.lists[month], people)]
        exact = pd.DataFrame(lines, columns=["period", *Standing._fields])
        exact = exact.astype({"rating": float, "change": float})
        return seasons.seasons_of(months, exact, ledger.played(), settings.season_starts)[0]


def history(folder: Folder, settings: Settings, name: str) -> list[MemberMonth]:
    """Return the named member's standing, games and adjustments in every published month.

    They are sorted by member, if `name` has namesakes, then by pool and month. Raises InputError if nobody
    has that name.
    """
    with closing(open_ledger(folder, settings)) as ledger:
        lines = [(period, each) for period, standings in ledger.lists.items() for each in standings]
        if not lines:
            _refuse(settings, "not-published.nothing")
        known = list(dict.fromkeys((each.key, each.name) for _, each in lines))
        known += [(each.key, each.name) for each in ledger.people() if each.key in dict(known)]
        positions, near = look_up(name, [name for _, name in known])
        keys = {known[position][0] for position in positions}
        if not keys:
            key = "unknown-member.near" if near else "unknown-member"
            _refuse(settings, key, value=name, others="; ".join(near))
        their_lines = [(period, each) for period, each in lines if each.key in keys]
        their_lines.sort(key=lambda line: (line[1].key, line[1].pool != "standard", line[1].pool))
        adjusted = ledger.adjustments()
        return [
            MemberMonth(
                period,
                each,
                ledger.games(period, each),
                [one for one in adjusted[period] if (one.key, one.pool) == (each.key, each.pool)],
            )
            for period, each in their_lines
        ]


def all_months(folder: Folder, settings: Settings) -> list[tuple[str, Standing]]:
    """Return every line of every published list with its month, under the members' names of today."""
    with closing(open_ledger(folder, settings)) as ledger:
        people = ledger.people()
        return [(month, each) for month, lines in ledger.lists.items() for each in renamed(lines, people)]


def all_games(folder: Folder, settings: Settings) -> pd.DataFrame:
    """Return every published game once, as the first side has it, with the `opponent_change`."""
    with closing(open_ledger(folder, settings)) as ledger:
        lines, names = ledger.all_games(), {each.key: each.name for each in ledger.people()}
    lines = lines[lines["opponent"].notna()]
    is_single = lines["opponent_key"].notna()
    # A pair has no key, and its names may stand in either order.
    ours = lines["player_key"].where(
        is_single, (lines["player"] + " / " + lines["partner"].fillna("")).map(_as_a_pair)
    )
    theirs = lines["opponent_key"].where(is_single, lines["opponent"].map(_as_a_pair))
    meeting = lines[["period", "event_key", "round", "date"]].assign(
        low=ours.where(ours < theirs, theirs), high=ours.where(ours > theirs, theirs)
    )
    meeting["nth"] = (
        meeting.assign(own=lines["player_key"]).groupby([*meeting, "own"], dropna=False).cumcount()
    )
    lines = lines.assign(game=meeting.groupby(list(meeting), dropna=False).ngroup(), side=ours)
    by_side = lines.sort_values(["home", "side"], ascending=[False, True], kind="stable").drop_duplicates(
        ["game", "side"]
    )
    games = by_side.drop_duplicates("game")
    seconds = by_side.drop(games.index).set_index("game")["change_exact"]
    games = games.assign(
        opponent_change=games["game"].map(seconds),
        rated=games["rated"].astype(bool),
        **{name: games[f"{name}_key"].map(names).fillna(games[name]) for name in ("player", "opponent")},
    )
    return games.sort_values(["period", "date", "event_key", "round"], kind="stable").reset_index(drop=True)


def _as_a_pair(names: str) -> str:
    return " / ".join(sorted(names.split(" / ")))


def log(folder: Folder, settings: Settings) -> list[LoggedRun]:
    """Return every run that the ledger has logged, oldest first."""
    with closing(open_ledger(folder, settings)) as ledger:
        return ledger.runs()


def _refuse(settings: Settings, key: str, /, **details: object) -> NoReturn:
    """Raise InputError with the one message that `key` names, in the club's language."""
    raise stopped_by([Finding("error", key, details=details)], settings.lang)

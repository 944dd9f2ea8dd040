"""An event that comes as a file or sheet for each round."""

from dataclasses import replace

import numpy as np

from elobatch.identity.names import groups_sharing_a_key
from elobatch.model.events.tournament import Event, Tournament
from elobatch.model.frames import NOBODY, positions
from elobatch.model.text import squash


def join_rounds(tournament: Tournament) -> Tournament:
    """Return the tournament with game lists of one title and different rounds joined into a new event.

    Each row keeps the event that it was read as in `part`.
    """
    events = list(tournament.events)
    whole = np.full(len(events), NOBODY, np.int32)
    lists = ((number, each) for number, each in enumerate(events) if each.titled and not each.row_per_player)
    namesakes = groups_sharing_a_key(((squash(event.name), event.pool), number) for number, event in lists)
    rounds = tournament.games[["event", "round"]].drop_duplicates() if namesakes else tournament.games
    for parts in namesakes:
        their_rounds = rounds[rounds["event"].isin(parts)]
        if (
            their_rounds["event"].nunique() > 1
            and their_rounds["round"].notna().all()
            and their_rounds["round"].is_unique
        ):
            whole[parts] = len(events)
            events.append(
                _joined_event([events[part] for part in their_rounds.sort_values("round")["event"]])
            )
    if len(events) == len(tournament.events):
        return tournament
    frames = []
    for frame in (tournament.entrants, tournament.games):
        read_as = frame["event"]
        joined = whole[positions(read_as)] != NOBODY
        frames.append(frame.assign(event=read_as.mask(joined, whole[read_as]), part=read_as.astype("Int32")))
    return Tournament(events, *frames)


def _joined_event(parts: list[Event]) -> Event:
    """Return one event for these rounds: the first, with dates that span them all."""
    known = [day for part in parts for day in (part.start, part.end) if day]
    has_ratings = any(part.has_ratings for part in parts)
    return replace(
        parts[0], start=min(known, default=None), end=max(known, default=None), has_ratings=has_ratings
    )

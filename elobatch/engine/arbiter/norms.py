"""Which events are examined for norms, and the warning for a norm that the files leave undecided."""

import numpy as np
import pandas as pd

from elobatch.engine.arbiter.pairing_cards import CardsByEvent
from elobatch.engine.options import Options
from elobatch.engine.rating.participants import PeriodGames
from elobatch.model.events.norms import Norms, UndecidedNorm
from elobatch.model.events.pairing_cards import EventCards
from elobatch.model.frames import Array
from elobatch.model.inputs.limits import MOST_GAMES_IN_DETAIL
from elobatch.model.problems.findings import Findings, Phrase

_LOWEST_NORM_AVERAGE = 2030
"""The lowest average of opponents that any norm allows."""


def norms_of(fields: CardsByEvent, options: Options, findings: Findings) -> dict[int, Norms]:
    """Return the norms of each standard event that has any to report, and warn of undecided ones.

    Only FIDE's system has norms.
    """
    period, system = fields.period, options.system.rules
    if not system.scale.official:
        return {}
    entries = period.period_games.entries
    chosen = (period.terms.rating >= _LOWEST_NORM_AVERAGE) & (period.game_count <= MOST_GAMES_IN_DETAIL)
    if "title" in fields.profiles:
        chosen |= fields.profiles["title"].notna().to_numpy()
    if period.month_count > 1:
        chosen &= ~_were_too_short(period.period_games, system.fewest_games_for_a_norm)
    by_event = {}
    for event in sorted(entries["event"][chosen & (entries["pool"] == 0)].unique().tolist()):
        norms = system.norms(fields.of(event), options.norm_event)
        if norms.found or norms.gaps or norms.unchecked:
            by_event[event] = norms
        highest = {(gap.card, gap.lacking): gap for gap in reversed(norms.gaps)}
        for gap in reversed(highest.values()):
            if gap.whose or gap.lacking == "host":
                details = gap_details(gap, fields.of(event))
                findings.warning("norm-undecided", fields.of(event).cards[gap.card].place, **details)
    return by_event


def _were_too_short(period_games: PeriodGames, fewest: int) -> Array:
    """Return a mask of the entries whose event ended before the last month, with too few games for a norm."""
    games, event = period_games.games, period_games.entries["event"]
    most_games = pd.Series(np.bincount(period_games.sides.entry, minlength=len(event))).groupby(event).max()
    is_over = games.groupby("event")["month"].max() < games["month"].max()
    return event.map(is_over & (most_games < fewest)).to_numpy(bool)


def gap_details(gap: UndecidedNorm, event_cards: EventCards) -> dict[str, object]:
    """Return the details for the message on an undecided norm: the player, the title and what to supply."""
    names = [event_cards.cards[each].name for each in gap.whose]
    advice = Phrase(f"lacking.{gap.lacking}" + (".some" if names else ""), {"names": names})
    return {"name": event_cards.cards[gap.card].name, "norm": gap.norm, "advice": advice}

"""Keeping what was typed of a player, such as their rating and ID, when their name is corrected."""

from dataclasses import replace

from elobatch.app.rate.desk import Draft
from elobatch.app.visit import words
from elobatch.engine.typed_details import labels_of
from elobatch.identity.names import share_a_word


def with_details_following(before: Draft, after: Draft, written: str) -> tuple[Draft, str]:
    """Return the draft `after` a correction to `written`, with a vanished name's details on its heir.

    The heir is the one name that is new, or else `written` if that is like the old name. Also return a
    sentence on any details that have no heir.
    """
    typed = after.options.details
    if not any(typed.players.values()) or not (now := _labels_in(after)):
        return after, ""
    earlier = _labels_in(before)
    gone = [each for each in typed.players if typed.players[each] and each not in now]
    gone = [each for each in gone if each in earlier or not earlier]
    if not gone:
        return after, ""
    old, new = gone[0], now - earlier
    heir = new.pop() if len(new) == 1 else written if written in now and share_a_word(old, written) else None
    if gone[1:] or heir is None:
        return after, words("step.details-unused", names="; ".join(gone))
    players = {label: each for label, each in typed.players.items() if label != old}
    players[heir] = {**typed.players[old], **players.get(heir, {})}
    return after.with_options(details=replace(typed, players=players)), ""


def _labels_in(draft: Draft) -> set[str]:
    """Return the labels of a draft's players, or none if it has errors."""
    period = draft.run().period
    return set(labels_of(period.period_games.participants.roster)) if period else set()

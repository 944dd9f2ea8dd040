"""Keeping what was typed of a player, such as their rating and ID, with them when the files change."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from elobatch.app.rate.desk import Draft
from elobatch.app.rate.likeness import Players, heir_of
from elobatch.app.visit import words


def with_details_following(drafts: Sequence[Draft], after: Draft) -> tuple[Draft, list[str]]:
    """Return the draft that comes `after` these, with each player's details under the label they have now.

    Also return sentences on the details that have passed to another name, and on those that have no heir.
    Errors can hide players, so details wait until there are none, and then follow from the last such draft.
    """
    typed = after.options.details
    if not any(typed.players.values()) or not (now := _players_in(after)):
        return after, []
    before = next((each for each in reversed(drafts) if each.run().period), None)
    if not before or not (earlier := _players_in(before)):
        return after, []
    # Details that this very step has brought, as a corrected file does, have their new labels already.
    old = before.options.details.players
    heirs = {
        label: heir_of(label, earlier, now)
        for label, details in typed.players.items()
        if details and details == old.get(label) and label in earlier.by_label
    }
    moves = {label: heir for label, heir in heirs.items() if heir != label}
    if not moves:
        return after, []
    players, unused = _moved(typed.players, moves, now)
    said = [
        words("step.details-followed", old=label, new=heir)
        for label, heir in moves.items()
        if heir and label not in unused and earlier.name_of(label) != now.name_of(heir)
    ]
    if unused:
        said.append(words("step.details-unused", names="; ".join(unused)))
    return after.with_options(details=replace(typed, players=players)), said


def _moved(
    typed: Mapping[str, Mapping[str, str]], moves: Mapping[str, str | None], now: Players
) -> tuple[dict[str, Mapping[str, str]], list[str]]:
    """Return the details under their new labels, and the old labels of any that are no longer used."""
    players = {label: details for label, details in typed.items() if label not in moves}
    unused = []
    for label, heir in moves.items():
        if heir:
            players[heir] = {**typed[label], **players.get(heir, {})}
        elif label not in now.by_label:  # They wait for the name to come back, unless a namesake has it.
            players[label] = typed[label]
        if not heir or not typed[label].items() <= players[heir].items():
            unused.append(label)
    return players, unused


def _players_in(draft: Draft) -> Players | None:
    """Return a draft's players as its files have them, or None if it has errors or no typed details."""
    run = draft.run()
    return Players(run.roster_as_read) if run.period and run.roster_as_read else None

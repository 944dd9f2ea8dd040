"""What an update has to publish, and when it must stop and ask for `--restate`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from elobatch import days
from elobatch.choices import POOLS
from elobatch.club import wording
from elobatch.club.ledger import Ledger
from elobatch.club.records import Correction, Revision, Standing
from elobatch.club.replay import Month
from elobatch.club.standings import Lister
from elobatch.problems import Problems

_POOL_NUMBERS = {pool.value: number for number, pool in enumerate(POOLS)}
_TOLERANCE = 1e-6
"""Under Elo the order of a sum moves its last digits."""


@dataclass(frozen=True, eq=False)
class Draft:
    month: Month
    revision: Revision
    standings: list[Standing]


def plan(
    months: Sequence[Month], lister: Lister, ledger: Ledger, problems: Problems, *, restate: bool
) -> tuple[list[Draft], list[Correction]]:
    """The first month that is new or changed and all after it, and who moves in those already published."""
    published = ledger.revisions()
    revisions = [
        lister.revision(
            month, 1 + (old.number if (old := published.get(days.month_name(month.number))) else 0)
        )
        for month in months
    ]
    old_of = [published.get(revision.period) for revision in revisions]
    changed = next(
        (index for index, old in enumerate(old_of) if not old or old.digest != revisions[index].digest),
        len(months),
    )
    moved = next(
        (
            index
            for index, month in enumerate(months)
            if old_of[index] and _moves(month, ledger.lists[revisions[index].period], lister)
        ),
        len(months),
    )
    first = min(changed, moved)
    if restate:  # a corrected name, or who is listed, may reach back too
        first = next(
            (
                index
                for index in range(first)
                if _reads_differently(lister.standings(months[index]), ledger.lists[revisions[index].period])
            ),
            first,
        )

    drafts = [
        Draft(month, revision, lister.standings(month))
        for month, revision in zip(months[first:], revisions[first:], strict=True)
    ]
    corrections = [
        each
        for draft in drafts
        if draft.revision.number > 1
        for each in _corrections(draft, ledger.lists[draft.revision.period])
    ]
    if not restate:
        movers = wording.movers_in_brief(corrections, problems.words)
        shrunk = [
            (old, new) for old, new in zip(old_of, revisions, strict=True) if old and new.games < old.games
        ]
        for old, new in shrunk:
            problems.error("fewer-games", period=old.period, was=old.games, now=new.games, movers=movers)
        # Another `system` or `start` can pass for changed games.
        rebased = any(
            (old.system, old.start) != (revisions[0].system, revisions[0].start)
            for old in list(published.values())[-1:]
        )
        if not shrunk and moved < len(months) and (moved < changed or rebased):
            problems.error("past-would-move", period=revisions[moved].period, movers=movers)
    return drafts, corrections


def _moves(month: Month, published: Sequence[Standing], lister: Lister) -> bool:
    """Whether a published rating is no longer what the files give. Who has gone from them does not count."""
    rows = [each for each in published if each.key in lister.person_of]
    was = np.array([each.rating for each in rows], float)
    now = month.rating[
        [lister.person_of[each.key] for each in rows], [_POOL_NUMBERS[each.pool] for each in rows]
    ]
    return not np.allclose(was, now, rtol=0, atol=_TOLERANCE, equal_nan=True)


def _reads_differently(new: Sequence[Standing], old: Sequence[Standing]) -> bool:
    def shown(standings: Sequence[Standing]) -> list[tuple[object, ...]]:
        return [
            (each.rank, each.key, each.name, each.fide_id, each.id, each.pool, each.active)
            for each in standings
        ]

    return shown(new) != shown(old)


def _corrections(draft: Draft, published: Sequence[Standing]) -> Iterator[Correction]:
    old, new = (
        {(each.key, each.pool): each for each in standings} for standings in (published, draft.standings)
    )
    for member, each in (old | new).items():
        was, now = (standings[member].rating if member in standings else None for standings in (old, new))
        if was != now and (was is None or now is None or abs(was - now) > _TOLERANCE):
            yield Correction(draft.revision.period, each.key, each.name, each.pool, was, now)

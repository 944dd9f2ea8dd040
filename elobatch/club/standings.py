"""From a replayed month to its list: who is on it, who is active, and their ranks."""

import hashlib
from collections.abc import Mapping, Sequence
from itertools import groupby

import numpy as np

from elobatch.club.evidence import Evidence
from elobatch.club.records import Identity, Revision, Standing
from elobatch.club.replay import Month
from elobatch.club.settings import NonMembers, Settings
from elobatch.model import days
from elobatch.model.choices import POOLS, Pool
from elobatch.model.codes import KReason, Status
from elobatch.model.columns import Array, pick
from elobatch.model.tournament import SEATS
from elobatch.render.lines import GameLine, Lines, PlayerLine, plain

_NEVER = 10**6


class Lister:
    def __init__(
        self,
        evidence: Evidence,
        settings: Settings,
        keys: Array,
        published: Mapping[str, Sequence[Standing]],
        next_month: int,
    ) -> None:
        """A member who is on no `published` list yet, and has not played, is listed from `next_month`."""
        self.evidence, self.settings, self.keys = evidence, settings, keys
        self.person_of = {key: person for person, key in enumerate(keys)}
        facts = evidence.facts
        first_listed = {
            each.key: period for period, standings in reversed(list(published.items())) for each in standings
        }
        remembered = [days.parse_month(first_listed.get(key, "")) or next_month for key in keys]
        since = np.minimum(
            np.where(evidence.member, remembered, _NEVER),
            np.where(evidence.first_month, evidence.first_month, _NEVER),
        )
        self.since = _month_or(facts.joined, since)
        self.until = _month_or(facts.left, np.full(len(keys), _NEVER))
        self.eligible = np.isnan(facts.guest) & (evidence.member | (settings.non_members is NonMembers.JOIN))

        tokens = [int.from_bytes(hashlib.sha256(key.encode()).digest()[:7]) for key in keys]
        games, of_entrant = evidence.results.games, np.array(tokens, np.int64)[evidence.roster.of_entrant]
        pools = np.array(
            [POOLS.index(each.pool or Pool.STANDARD) for each in evidence.results.events], np.int64
        )
        own, opponent, partner, second_opponent = (
            pick(of_entrant, getattr(games, seat), 0) for seat in SEATS
        )
        opponents = np.sort([opponent, second_opponent], axis=0)
        # Stored ledgers hold digests of these columns: changing them would republish every club's past.
        self._game_facts = np.column_stack(
            [
                own,
                partner,
                *opponents,
                games.kind,
                games.score,
                games.day,
                games.round,
                pools[evidence.results.event_of_game],
            ]
        ).astype("<i8")
        self._leads = games.leads

    def revision(self, month: Month, number: int) -> Revision:
        facts = self._game_facts[month.rows]
        digest = hashlib.sha256(facts[np.lexsort(facts.T)].tobytes()).hexdigest()
        start = None if self.settings.start is None else days.month_name(self.settings.start)
        return Revision(
            days.month_name(month.number),
            number,
            str(self.settings.system),
            start,
            int(self._leads[month.rows].sum()),
            digest,
        )

    def games(self, month: Month) -> list[GameLine]:
        if month.period is None:
            return []
        lines = Lines(month.period, self.keys)
        return list(lines.games(lines.game_rows))

    def standings(self, month: Month) -> list[Standing]:
        roster = self.evidence.roster
        played = (
            {(each.key, each.pool): each for each in Lines(month.period, self.keys).players}
            if month.period
            else {}
        )
        listed = (
            month.in_pool
            & (self.eligible & (self.since <= month.number) & (month.number <= self.until))[:, None]
        )
        active = (
            month.number - np.maximum(month.last_played, self.since[:, None])
            < self.settings.inactive_after_months
        )
        standings = [
            _standing(
                Identity(
                    self.keys[person], roster.names[person], roster.fide_ids[person], roster.ids[person]
                ),
                POOLS[pool].value,
                rating,
                played.get((self.keys[person], POOLS[pool].value)),
                active=bool(active[person, pool]),
            )
            for (person, pool), rating in zip(
                np.argwhere(listed).tolist(), plain(month.rating[listed]), strict=True
            )
        ]
        return _ranked(standings)

    def identities(self, months: Sequence[Month]) -> list[Identity]:
        """Of everybody who is listed in `months`, or has played by then."""
        roster, last = self.evidence.roster, max(month.number for month in months)
        present = (self.since <= last) | (
            (self.evidence.first_month > 0) & (self.evidence.first_month <= last)
        )
        return [
            Identity(self.keys[each], roster.names[each], roster.fide_ids[each], roster.ids[each])
            for each in np.flatnonzero(present)
        ]


def _month_or(day: Array, otherwise: Array) -> Array:
    return np.where(np.isnan(day), otherwise, days.months_of(np.nan_to_num(day).astype(np.int32)))


def _standing(
    who: Identity, pool: str, rating: float | None, line: PlayerLine | None, *, active: bool
) -> Standing:
    idle = Standing(
        rank=None,
        key=who.key,
        name=who.name,
        fide_id=who.fide_id or None,
        id=who.id or None,
        pool=pool,
        rating=rating,
        change=None if rating is None else 0,
        games=0,
        active=active,
        status=(Status.UNRATED if rating is None else Status.RATED).label,
        score=0.0,
        expected=None,
        k=None,
        k_uncapped=None,
        k_reason=KReason.NONE.label,
        first_games_needed=0,
    )
    if line is None:
        return idle
    of_the_month = (
        "change",
        "games",
        "status",
        "score",
        "expected",
        "k",
        "k_uncapped",
        "k_reason",
        "first_games_needed",
    )
    return idle._replace(**{name: getattr(line, name) for name in of_the_month})


def _ranked(standings: list[Standing]) -> list[Standing]:
    """Within each pool. Equal ratings share a rank; the inactive and the unrated have none."""

    def level(each: Standing) -> float:
        return round(each.rating or 0, 6)

    ordered = sorted(
        standings,
        key=lambda each: (
            POOLS.index(Pool(each.pool)),
            each.rating is None,
            not each.active,
            -level(each),
            each.name,
            each.key,
        ),
    )
    ranked = []
    for _, in_pool in groupby(ordered, lambda each: each.pool):
        first_at: dict[float, int] = {}
        for position, each in enumerate(in_pool, 1):
            has_rank = each.active and each.rating is not None
            ranked.append(
                each._replace(rank=first_at.setdefault(level(each), position)) if has_rank else each
            )
    return ranked

"""From a replayed month to its list: who is on it, who is active, and their ranks."""

from collections.abc import Hashable

import numpy as np
import pandas as pd

from elobatch.club.inputs.files import ClubFiles
from elobatch.club.publishing import digest
from elobatch.club.rating import adjusting
from elobatch.club.rating.replay import ReplayedMonth
from elobatch.club.settings.table import NonMembers, Settings
from elobatch.engine.rating.participants import Participants
from elobatch.model import days
from elobatch.model.choices import POOLS
from elobatch.model.events.tournament import CERTAINTY
from elobatch.model.frames import NOBODY, Array, either, lines_of, take
from elobatch.model.ratings.club import PublishedPerson, Revision, Standing, members_in
from elobatch.model.ratings.codes import KReason, Status

_MONTHLY_COLUMNS = [
    "change",
    "games",
    "status",
    "score",
    "expected",
    "k",
    "k_uncapped",
    "k_reason",
    "first_games_needed",
]
_WITHOUT_GAMES = {"games": 0, "score": 0.0, "k_reason": KReason.NONE.label, "first_games_needed": 0}


class Rankings:
    """A builder of each replayed month's ranking list, which also compares it with the published one."""

    def __init__(
        self,
        files: ClubFiles,
        participants: Participants,
        settings: Settings,
        published: pd.DataFrame,
        next_month: "days.Month | None",
    ) -> None:
        """Work out who may be listed, and from when to when.

        `published` has the period, key, pool and rating of every line so far. A member who is on no list yet,
        and has not played, is listed from `next_month`.
        """
        self.files, self.settings = files, settings
        people = files.people[["member", "guest", "joined", "left", "first_day", "k"]]
        players = participants.players.join(people.rename(columns={"k": "own_k"}), on="person")
        pools = np.array([pool.value for pool in POOLS], object)[players["pool"]]
        self.players = players.assign(order=players["pool"], pool=pools)
        self._player_of = {member: row for row, member in enumerate(zip(players["key"], pools, strict=True))}
        self.keys = players.drop_duplicates("person")["key"].to_numpy()
        """Each person's key."""
        self._game_facts = digest.facts_of_games(files, self.keys)
        self._score_facts = digest.facts_of_scores(files) if settings.options.sport.scores else None

        self._published = self._ratings_by_period(published[published["key"].isin(players["key"])])
        first_listed = dict(published.drop_duplicates("key")[["key", "period"]].to_numpy())
        remembered = np.array([first_listed.get(key, next_month) for key in players["key"]], days.MONTH)
        self._first_month = days.months_of(players["first_day"])
        since = np.where(players["member"], np.fmin(remembered, self._first_month), self._first_month)
        self._since = either(days.months_of(players["joined"]), since)
        self._until = days.months_of(players["left"])
        anybody_joins = settings.non_members is NonMembers.JOIN
        self._eligible = players["guest"].isna() & (players["member"] | anybody_joins)

    def _ratings_by_period(self, lines: pd.DataFrame) -> dict[Hashable, tuple[Array, Array]]:
        """Map each published month to two arrays: its players' indices, and their ratings."""
        member, members = members_in(lines)
        players = np.array([self._player_of.get(each, NOBODY) for each in members], np.intp)[member]
        ratings = lines["rating"].to_numpy()
        return {
            period: (players[rows], ratings[rows]) for period, rows in lines.groupby("period").indices.items()
        }

    def revision(self, replayed: ReplayedMonth, number: int) -> Revision:
        """Return revision `number` of a month, with digests of its games, adjustments and scores."""
        system, start = (
            str(self.settings.system),
            None if self.settings.start is None else str(self.settings.start),
        )
        facts, scores = self._game_facts[replayed.rows], ""
        if self._score_facts is not None:
            scores = digest.digest(np.hstack([facts, self._score_facts[replayed.rows]]))
        digests = digest.digest(facts), adjusting.digest(replayed.decided, self.keys), scores
        return Revision(str(replayed.month), number, system, start, replayed.period.game_count, *digests)

    def standings(self, replayed: ReplayedMonth) -> list[Standing]:
        """Return a month's ranking list, sorted by pool and rank.

        Within each pool, equal ratings share a rank. The inactive and the unrated have none.
        """
        month, rated = replayed.month, ~np.isnan(replayed.rating)
        longest_pause = days.months(self.settings.inactive_after_months)
        active = np.fmax(replayed.last_played, self._since) > month - longest_pause
        players = self.players.join(replayed.period.players[_MONTHLY_COLUMNS])
        adjustment = np.zeros(len(players))
        for each in replayed.adjusted:
            adjustment[self._player_of[each.key, each.pool]] += each.amount
        players = players.assign(
            rating=replayed.rating,
            level=replayed.rating.round(6),
            rated=rated,
            active=active,
            adjustment=adjustment,
            **dict(zip(CERTAINTY, replayed.certainty, strict=True)),
            **{
                f"opening_{name}": each
                for name, each in zip(CERTAINTY, replayed.opening_certainty, strict=True)
            },
        )
        idle = players["status"].isna()
        players = players.astype({"status": object, "k_reason": object}).fillna(_WITHOUT_GAMES)
        players.loc[idle & rated, "change"] = 0
        players.loc[idle, "status"] = np.where(rated[idle], Status.RATED.label, Status.UNRATED.label)
        if not self.settings.in_month(month).k:  # The calculator needs a member's own K, games or not.
            keeps = idle & players["own_k"].notna()
            players[["k", "k_uncapped"]] = players[["k", "k_uncapped"]].mask(keeps, players["own_k"], axis=0)
            players.loc[keeps, "k_reason"] = KReason.PLAYERS.label
        listed = players[self._eligible & replayed.in_pool & (self._since <= month) & ~(self._until < month)]
        ranks = listed[listed["active"]].groupby("pool")["level"].rank(method="min", ascending=False)
        listed = listed.assign(rank=ranks)
        sort_order = {
            "order": True,
            "rated": False,
            "active": False,
            "level": False,
            "name": True,
            "key": True,
        }
        return lines_of(listed.sort_values(list(sort_order), ascending=list(sort_order.values())), Standing)

    def differ(self, replayed: ReplayedMonth, tolerance: float) -> bool:
        """True if a rating published for the month is not what the files now give, within `tolerance`.

        Only people who are still in the files count.
        """
        if str(replayed.month) not in self._published:
            return False
        players, was = self._published[str(replayed.month)]
        return not np.allclose(was, take(replayed.rating, players), 0, tolerance, equal_nan=True)

    def identities(self, through: days.Month) -> list[PublishedPerson]:
        """Return the key, name and IDs of everybody who is listed or has played by that month."""
        present = self.players[(self._since <= through) | (self._first_month <= through)]
        return lines_of(present.drop_duplicates("person").fillna({"fide_id": "", "id": ""}), PublishedPerson)

"""What anybody may see of a club. Every file in lists/ is made from this, so none names a hidden member."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

import pandas as pd

from elobatch.locales.words import Words
from elobatch.model.frames import distinct_rows, plain
from elobatch.model.ratings.club import (
    AppliedAdjustment,
    Archive,
    EarlierRating,
    Lists,
    ListsOnDemand,
    Standing,
    renamed,
)
from elobatch.model.ratings.codes import KReason
from elobatch.model.ratings.lines import GameLine
from elobatch.model.ratings.played import PAIR_SEPARATOR, SEATS, with_other_players
from elobatch.render.club.blanking import Blanking
from elobatch.render.club.namesakes import Namesakes

SOMEBODY = "#"
"""Stands for the key of any hidden player. No real key has this sign."""


class PublicClub:
    """A club's archive as the public may see it, with hidden members left out or made anonymous."""

    def __init__(self, archive: Archive, words: Words) -> None:
        self._archive, self._somebody = archive, words("club.a-member")
        memberships = archive.memberships()
        self._hidden = {each.key for each in memberships if each.hidden}
        self.groups = {
            each.key: each.groups.split("|") for each in memberships if each.groups and not each.hidden
        }
        self.people = [each for each in archive.people() if each.key not in self._hidden]
        self.namesakes = Namesakes(self.people)
        self.revisions, self.updated = archive.revisions(), archive.updated()

    @cached_property
    def lists(self) -> Lists:
        """Return each month's list without hidden members. The latest has the names that members have now."""
        published = self._archive.lists

        def visible(period: str) -> list[Standing]:
            standings = published[period]
            standings = (
                ranked([each for each in standings if each.key not in self._hidden])
                if self._hidden
                else standings
            )
            return renamed(standings, self.people) if period == max(published) else standings

        return ListsOnDemand(published, visible)

    @cached_property
    def history(self) -> pd.DataFrame:
        """Return the visible rows of every month's list as one frame, under the names then published."""
        lines = self._archive.history()
        if not self._hidden:
            return lines
        lines = lines[~lines["key"].isin(self._hidden)]
        return lines.assign(rank=lines.groupby(["period", "pool"])["rank"].rank(method="min"))

    @cached_property
    def adjustments(self) -> dict[str, list[AppliedAdjustment]]:
        """Return visible members' rating adjustments by month, with hidden names blanked in the reasons."""
        by_month = defaultdict(list)
        for period, applied in self._archive.adjustments().items():
            shown = (each for each in applied if each.key not in self._hidden)
            by_month[period] = [
                each._replace(reason=each.reason and self._blanking.applied_to(each.reason)) for each in shown
            ]
        return by_month

    def earlier(self) -> list[EarlierRating]:
        """Return visible members' ratings from before the club's first published list."""
        first = min(self.lists)
        return [
            each for each in self._archive.earlier() if each.key not in self._hidden and each.period < first
        ]

    def games(self, period: str) -> list[GameLine]:
        """Return visible members' games of one month, with hidden opponents and partners made anonymous."""
        games = self._archive.games(period)
        if not self._hidden:
            return games
        return [
            game._replace(
                event=self._blanking.applied_to(game.event),
                opponent=game.opponent and self._public_name(game.opponent, game.opponent_key),
                partner=game.partner and self._public_name(game.partner, None),
            )
            for game in games
            if game.player_key not in self._hidden
        ]

    @cached_property
    def played(self) -> pd.DataFrame:
        """Return visible members' games of all months, with the other players' keys and the opponent's score.

        A hidden player's key is SOMEBODY. The only names are the `opponent`'s, as they are now.
        """
        games = with_other_players(self._archive.played())
        if self._hidden:
            games = games[~games["player_key"].isin(self._hidden)]
            games = games.assign(
                event=games["event"].map(self._blanking.applied_to),
                **{seat: self._without_hidden(games[seat]) for seat in SEATS},
            )
        side, first = distinct_rows(games, *SEATS[1:])
        sides = zip(*(plain(games[seat].take(first)) for seat in SEATS[1:]), strict=True)
        names = [PAIR_SEPARATOR.join(map(self.name_of, filter(None, keys))) for keys in sides]
        games = games.drop(columns=["player", "partner", "opponent_key"])
        return games.assign(opponent=pd.Categorical(names).take(side))

    def _without_hidden(self, keys: "pd.Series[str]") -> "pd.Series[str]":
        """Return a column of keys with SOMEBODY in place of each hidden one."""
        return keys.cat.add_categories(SOMEBODY).mask(keys.isin(self._hidden), SOMEBODY)

    def name_of(self, key: str) -> str:
        """Return a player's name as it is now, with a namesake's ID, or "a member" if they are hidden."""
        return self.namesakes.label(key, self._names[key]) if key in self._names else self._somebody

    @cached_property
    def _names(self) -> dict[str, str]:
        listed = dict(self.history.drop_duplicates("key", keep="last")[["key", "name"]].to_numpy())
        return listed | {each.key: each.name for each in self.people}

    @cached_property
    def _hidden_names(self) -> set[str]:
        """Return hidden members' aliases, and every name that they were ever published under."""
        written = (name for each in self._archive.memberships() for name in each.hidden.split("|") if name)
        return {*written, *self._archive.names_of(self._hidden)} if self._hidden else set()

    def _public_name(self, side: str, key: str | None) -> str:
        """Return a player's or pair's name, with "a member" in place of anybody hidden.

        A partner, and a pair of opponents, have no key, so they are recognised by name.
        """
        if key:
            return self._somebody if key in self._hidden else side
        return PAIR_SEPARATOR.join(
            self._somebody if name in self._hidden_names else name for name in side.split(PAIR_SEPARATOR)
        )

    @cached_property
    def _blanking(self) -> Blanking:
        """Return the object that takes hidden members' names out of free text."""
        return Blanking(self._hidden_names, (each.name for each in self.people))

    def k_shows_age(self, *periods: str) -> bool:
        """True if anybody has a junior's K in one of these months.

        Then K, and each game's change, which gives it away, are left out for everybody.
        """
        return not self._months_with_juniors.isdisjoint(periods)

    @cached_property
    def _months_with_juniors(self) -> set[str]:
        """Return the months in which a visible member has a junior's K."""
        return set(self.history["period"][self.history["k_reason"] == KReason.JUNIOR.label].unique())


def ranked(standings: Sequence[Standing]) -> list[Standing]:
    """Return part of a rating list ranked anew in each pool, leaving no gaps for those left out."""
    counted: dict[str, int] = defaultdict(int)
    new_rank: dict[tuple[str, int | None], int] = {}
    for each in standings:
        if each.rank:
            counted[each.pool] += 1
            new_rank.setdefault((each.pool, each.rank), counted[each.pool])
    return [each._replace(rank=new_rank.get((each.pool, each.rank))) for each in standings]

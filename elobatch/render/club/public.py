"""What anybody may see of a club. Every file in lists/ is made from this, so none names a hidden member."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

import pandas as pd

from elobatch.locales.words import Words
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
from elobatch.render.club.blanking import Blanking

_PAIR = " / "


class PublicClub:
    def __init__(self, archive: Archive, words: Words) -> None:
        self._archive, self._somebody = archive, words("club.a-member")
        memberships = archive.memberships()
        self._hidden = {each.key for each in memberships if each.hidden}
        self.groups = {
            each.key: each.groups.split("|") for each in memberships if each.groups and not each.hidden
        }
        self.people = [each for each in archive.people() if each.key not in self._hidden]
        self.revisions, self.updated = archive.revisions(), archive.updated()

    @cached_property
    def lists(self) -> Lists:
        """The latest has the names that members have now."""
        published = self._archive.lists

        def visible(period: str) -> list[Standing]:
            own = published[period]
            own = ranked([each for each in own if each.key not in self._hidden]) if self._hidden else own
            return renamed(own, self.people) if period == max(published) else own

        return ListsOnDemand(published, visible)

    @cached_property
    def history(self) -> pd.DataFrame:
        """The lines of all those lists, under the names that they were published with."""
        lines = self._archive.history()
        if not self._hidden:
            return lines
        lines = lines[~lines["key"].isin(self._hidden)]
        return lines.assign(rank=lines.groupby(["period", "pool"])["rank"].rank(method="min"))

    @cached_property
    def adjustments(self) -> dict[str, list[AppliedAdjustment]]:
        found = defaultdict(list)
        for period, own in self._archive.adjustments().items():
            shown = (each for each in own if each.key not in self._hidden)
            found[period] = [
                each._replace(reason=each.reason and self._blanking.applied_to(each.reason)) for each in shown
            ]
        return found

    def earlier(self) -> list[EarlierRating]:
        first = min(self.lists)
        return [
            each for each in self._archive.earlier() if each.key not in self._hidden and each.period < first
        ]

    def games(self, period: str) -> list[GameLine]:
        games = self._archive.games(period)
        if not self._hidden:
            return games
        return [
            game._replace(
                event=self._blanking.applied_to(game.event),
                opponent=game.opponent and self._side(game.opponent, game.opponent_key),
                partner=game.partner and self._side(game.partner, None),
            )
            for game in games
            if game.player_key not in self._hidden
        ]

    @cached_property
    def played(self) -> pd.DataFrame:
        games = self._archive.played()
        if not self._hidden:
            return games
        texts = dict.fromkeys(("event", "opponent", "opponent_key", "partner"), object)
        games = games[~games["player_key"].isin(self._hidden)].astype(texts)
        unkeyed, is_hidden = games["opponent_key"].isna(), games["opponent_key"].isin(self._hidden)
        pairs = games["opponent"][unkeyed].map(lambda side: self._side(side, None), na_action="ignore")
        return games.assign(
            event=games["event"].map(
                {each: self._blanking.applied_to(each) for each in games["event"].unique()}
            ),
            opponent=games["opponent"].mask(is_hidden, self._somebody).mask(unkeyed, pairs),
            opponent_key=games["opponent_key"].mask(is_hidden),
            partner=games["partner"].map(lambda name: self._side(name, None), na_action="ignore"),
        )

    @cached_property
    def _hidden_names(self) -> set[str]:
        """Their aliases, and all that they were ever published under."""
        written = (name for each in self._archive.memberships() for name in each.hidden.split("|") if name)
        return {*written, *self._archive.names_of(self._hidden)} if self._hidden else set()

    def _side(self, side: str, key: str | None) -> str:
        """A partner, and a pair of opponents, have no key."""
        if key:
            return self._somebody if key in self._hidden else side
        return _PAIR.join(
            self._somebody if name in self._hidden_names else name for name in side.split(_PAIR)
        )

    @cached_property
    def _blanking(self) -> Blanking:
        return Blanking(self._hidden_names, (each.name for each in self.people))

    def k_shows_age(self, *periods: str) -> bool:
        """Then K, and each game's change, which gives it away, are left out for everybody."""
        return not self._with_juniors.isdisjoint(periods)

    @cached_property
    def _with_juniors(self) -> set[str]:
        return set(self.history["period"][self.history["k_reason"] == KReason.JUNIOR.label].unique())


def ranked(standings: Sequence[Standing]) -> list[Standing]:
    """Some of a list, with ranks that leave no gaps for the others."""
    counted: dict[str, int] = defaultdict(int)
    new_rank: dict[tuple[str, int | None], int] = {}
    for each in standings:
        if each.rank:
            counted[each.pool] += 1
            new_rank.setdefault((each.pool, each.rank), counted[each.pool])
    return [each._replace(rank=new_rank.get((each.pool, each.rank))) for each in standings]

"""Whether a category's prizes are open to a player, as far as the files show."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from elobatch.model.events.pairing_cards import PairingCard
from elobatch.model.events.prizes import Category, Fact, Prize
from elobatch.model.events.titles import MAN
from elobatch.model.text import squash


class Contender(NamedTuple):
    """A player in the standings, with the categories that are or may be open to them."""

    competitor: int
    place: int
    points: float
    categories: frozenset[Category]
    doubts: dict[Category, list[Fact]]
    """The categories that are open or not by a fact that is missing."""

    def may_be_in(self, category: Category) -> bool:
        return category in self.categories or category in self.doubts


class Conditions:
    """The categories of one event's prizes, against which its players are held."""

    def __init__(self, prizes: Sequence[Prize], cards: Sequence[PairingCard]) -> None:
        self.categories, self.cards = list(dict.fromkeys(each.category for each in prizes)), cards
        self.has_ratings = any(card.rating for card in cards)
        self.has_teams = any(card.team for card in cards)
        self.unrated_have_their_own = any(
            each.unrated and not _names_a_rating(each) for each in self.categories
        )

    def contender(self, competitor: int, place: int, points: float) -> Contender:
        """Return a player with the categories whose conditions they meet, and those left in doubt."""
        open_to_them, doubts = [], {}
        for category in self.categories:
            verdicts = dict(self._verdicts(self.cards[competitor], category))
            if all(verdicts.values()):
                open_to_them.append(category)
            elif False not in verdicts.values():
                doubts[category] = [fact for fact, verdict in verdicts.items() if verdict is None]
        return Contender(competitor, place, points, frozenset(open_to_them), doubts)

    def _verdicts(self, card: PairingCard, category: Category) -> Iterator[tuple[Fact, bool | None]]:
        """Yield whether the player meets each of the category's conditions, or None if that is unknown."""
        if _names_a_rating(category) or category.unrated is not None:
            yield Fact.RATING, self._has_the_rating(card, category)
        if category.born_from or category.born_until:
            yield Fact.BIRTH, _is_born_in_time(card, category)
        if category.sex:
            # A blank is known to be a man's where a file marks only the women.
            yield Fact.SEX, None if card.sex is None else (card.sex or MAN) == category.sex
        if category.federation:
            yield (
                Fact.FEDERATION,
                card.federation_code == category.federation if card.federation_code else None,
            )
        if category.team:
            yield Fact.TEAM, squash(card.team or "") == squash(category.team) if self.has_teams else None

    def _has_the_rating(self, card: PairingCard, category: Category) -> bool | None:
        """Return whether the rating fits. A missing one may be below a limit, unless the table settles it."""
        if card.rating and _names_a_rating(category):
            return (category.rating_from or 0) <= card.rating < (category.rating_below or card.rating + 1)
        if card.rating:
            return not category.unrated
        if not self.has_ratings:
            return None
        if category.unrated is not None:
            return category.unrated
        return False if category.rating_from or self.unrated_have_their_own else None


def _names_a_rating(category: Category) -> bool:
    return bool(category.rating_below or category.rating_from)


def _is_born_in_time(card: PairingCard, category: Category) -> bool | None:
    """Return whether the birth lies within the category's dates. A year alone may leave that open."""
    if not card.born:
        return None
    is_a_year = card.born.isdigit()
    first, last = (date.fromisoformat(card.born + end * is_a_year) for end in ("-01-01", "-12-31"))
    since, until = category.born_from or date.min, category.born_until or date.max
    if last < since or first > until:
        return False
    return True if since <= first and last <= until else None

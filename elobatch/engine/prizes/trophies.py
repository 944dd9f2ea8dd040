"""Trophies, which go by place in their category, whatever else a player wins."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from elobatch.engine.prizes.conditions import Contender
from elobatch.model.events.prizes import Award, Category, Prize, Undecided


def hand_out_trophies(
    prizes: Mapping[int, Prize], contenders: Sequence[Contender]
) -> tuple[list[Award], list[Undecided]]:
    """Return the trophies' winners, and the trophies that are undecided. A shared place shares its trophy."""
    awards, undecided = [], []
    for row, position in _positions(prizes):
        category = prizes[row].category
        members = [each for each in contenders if category in each.categories]
        place = members[position - 1].place if position <= len(members) else None
        doubters = [
            each for each in contenders if category in each.doubts and each.place <= (place or each.place)
        ]
        if doubters and len(members) + len(doubters) >= position:
            lacking = [(each.competitor, fact) for each in doubters for fact in each.doubts[category]]
            undecided.append(Undecided(row, lacking))
        else:
            winners = [each for each in members if each.place == place]
            awards += [Award(each.competitor, (row,), 0, len(winners) > 1) for each in winners]
    return awards, undecided


def _positions(prizes: Mapping[int, Prize]) -> Iterator[tuple[int, int]]:
    """Yield each trophy's row and its place in its category: as its name says, or else after the last one."""
    last: Counter[Category] = Counter()
    for row, prize in prizes.items():
        if not prize.cents:
            last[prize.category] = prize.named_place or last[prize.category] + 1
            yield row, last[prize.category]

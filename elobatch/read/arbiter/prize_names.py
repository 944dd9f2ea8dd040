"""What the prizes' names say of their places and conditions, held against what their rows say."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from elobatch.model.events.prizes import MAIN_LIST, Category, Prize
from elobatch.model.problems.findings import Findings
from elobatch.model.text import fold, squash
from elobatch.read import vocabulary

_ENDING = r"(?:st|nd|rd|th|[eè][rm]e|er|re|[rdtmvn][oa]|[eèoaºª°.])"
_PLACE = "(?:places?|platz|plätze|rang|puestos?|lugar)"
_NUMBERED = re.compile(rf"^([0-9]{{1,2}})\b|\b([0-9]{{1,2}}){_ENDING}(?!\w)|{_PLACE} ([0-9]{{1,2}})$", re.I)
_UP_TO = rf"[0-9]{{1,2}}{_ENDING}? ?(?:[-–&]|to|and|bis|und|a[lou]?|à|y|et) ?[0-9]{{1,2}}"
_RANGE = re.compile(
    rf"\b{_UP_TO}(?:{_ENDING}(?!\w)| {_PLACE})|(?:^|{_PLACE} )[0-9]{{1,2}} ?[-–] ?[0-9]{{1,2}}$", re.I
)
_LIMIT = re.compile(r"\b(?:u|sub|s) ?-?[0-9]{1,4}\b", re.I)


def in_order_of_their_names(prizes: Sequence[Prize], findings: Findings) -> list[Prize]:
    """Return the prizes with their named places, and each category's money in that order if all have one.

    Record a finding where a name says otherwise than its row does.
    """
    sizes = Counter(each.category for each in prizes)
    named = [each._replace(named_place=_place_named_in(each.name, sizes[each.category])) for each in prizes]
    rows: dict[Category, list[int]] = defaultdict(list)
    for row, prize in enumerate(named):
        rows[prize.category] += [row] if prize.cents else []
        if prize.category == MAIN_LIST and _names_a_condition(prize.name):
            findings.warning("bad-prize.unconditional", prize.place, value=prize.name)
    for is_money in (True, False):
        of_a_kind = [each for each in named if each.category == MAIN_LIST and bool(each.cents) == is_money]
        _check_main_list(of_a_kind, findings)
    for category, of_a_category in rows.items():
        money = [named[row] for row in of_a_category]
        if all(each.named_place for each in money):
            money.sort(key=lambda each: each.named_place or 0)
        _check_order(money, _first_paid_place(money, named) if category == MAIN_LIST else 1, findings)
        for row, prize in zip(of_a_category, money, strict=True):
            named[row] = prize
    return named


def _check_main_list(prizes: Sequence[Prize], findings: Findings) -> None:
    """Record the main list's money prizes, or its trophies, whose names stand for no one place.

    Among prizes that name their places, one that does not is for something else, as `Best game` is.
    """
    names_places = any(each.named_place for each in prizes)
    for position, prize in enumerate(prizes):
        is_stray = names_places and position and not (prize.named_place or _names_a_condition(prize.name))
        if is_stray or _RANGE.search(prize.name) or vocabulary.has_word("places.none", prize.name):
            findings.error("bad-prize.no-place", prize.place, value=prize.name)


def _first_paid_place(money: Sequence[Prize], prizes: Sequence[Prize]) -> int:
    """Return the place at which the main list's money starts: as named, if each above it has a trophy."""
    trophies = (each for each in prizes if each.category == MAIN_LIST and not each.cents)
    places = {each.named_place or position for position, each in enumerate(trophies, 1)}
    named = money[0].named_place if money else None
    return named if named and places.issuperset(range(1, named)) else 1


def _check_order(money: Sequence[Prize], first_place: int, findings: Findings) -> None:
    """Record the first prize of a category that would go to another place than it names, or that rises."""
    for position, prize in enumerate(money, first_place):
        if prize.named_place not in (None, position):
            findings.error("bad-prize.place", prize.place, value=prize.name, position=position)
            return
    for higher, lower in pairwise(money):
        if lower.cents > higher.cents:
            findings.warning("bad-prize.rising", lower.place, value=lower.name, other=higher.name)
            return


def _place_named_in(name: str, rows: int) -> int | None:
    """Return the place in a name such as `Third`, `Silver medal`, `2nd junior` or `Champion`, or None."""
    written = fold(name).replace(",", " ").split()
    words = {*written, *map("".join, pairwise(written)), squash(name)}
    spelt = (place for place in range(1, 13) if not words.isdisjoint(vocabulary.known(f"places.{place}")))
    place = next(spelt, None) or _number_in(name, rows)
    if not words.isdisjoint(vocabulary.known("places.runner_up")):
        return (place or 1) + 1
    is_the_winners = any(word.endswith(tuple(vocabulary.known("places.winner"))) for word in words)
    return place or (1 if is_the_winners else None)


def _number_in(name: str, rows: int) -> int | None:
    """Return a name's number. One beyond `rows`, as in `25th anniversary cup`, must be called a place."""
    if not (found := _NUMBERED.search(name)):
        return None
    number = int("".join(filter(None, found.groups())))
    is_a_place = number <= rows or found[0] == name or vocabulary.has_word("prizes.place", name)
    return number if number and is_a_place else None


def _names_a_condition(name: str) -> bool:
    return bool(_LIMIT.search(name)) or vocabulary.has_word(("prizes.women", "prizes.condition"), name)

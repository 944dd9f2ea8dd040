"""Title norms. Articles are those of the Handbook, B.01, of 1 January 2024.

A result is judged with whatever is unknown at its worst. If it would do better with that at its best, there
is no verdict but a gap, which says what to supply.
"""

from collections.abc import Iterator
from functools import cache

from elobatch.model.choices import NormEvent, Pool
from elobatch.model.events.norms import Norm, Norms, UndecidedNorm, Verdict
from elobatch.model.events.pairing_cards import EventCards, PairingCard
from elobatch.model.events.titles import WOMAN, WOMENS_TITLES
from elobatch.model.problems.findings import Phrase
from elobatch.systems.fide.norms.candidate import Candidate
from elobatch.systems.fide.norms.context import FEWEST_GAMES, NormContext
from elobatch.systems.fide.norms.figures import STANDARDS, NormRequirements
from elobatch.systems.fide.norms.verdict import judge

_MOST_GAMES = 30
"""Of one player, as in a double round robin of 16. Anything longer is a season's list, and no event."""
_MERIT = {Verdict.MADE: 2, Verdict.OPEN: 1, Verdict.MISSED: 0}


def find_norms(field: EventCards, claim: NormEvent | None) -> Norms:
    if field.event.pool is not Pool.STANDARD:
        return Norms()
    examiner = _Examiner(field, claim)
    if field.event.partial or any(len(card.opponents) > _MOST_GAMES for card in field.cards):
        why = (
            Phrase("norm.partial") if field.event.partial else Phrase("norm.too-long", {"count": _MOST_GAMES})
        )
        return Norms(unchecked=None if examiner.absent else why)
    outcomes = [
        outcome
        for at, card in enumerate(field.cards)
        for standard in STANDARDS
        if _is_open_to(card, standard)
        for outcome in examiner.examine(at, standard)
    ]
    found = [each for each in outcomes if isinstance(each, Norm)]
    titles = [standard.title for standard in STANDARDS]
    found.sort(key=lambda each: (-_MERIT[each.status], titles.index(each.norm), -each.performance))
    if examiner.setting(frozenset()).rounds < FEWEST_GAMES:
        # A file that does not say how many rounds there are may be of an event that goes on.
        may_go_on = found and not field.event.particulars.rounds and not field.cycles
        return Norms(unchecked=Phrase("norm.too-short", {"least": FEWEST_GAMES}) if may_go_on else None)
    gaps = [each for each in outcomes if isinstance(each, UndecidedNorm)]
    return Norms(found, gaps, None if examiner.absent else examiner.setting(frozenset()).international)


def _is_open_to(card: PairingCard, standard: NormRequirements) -> bool:
    may_be_a_woman = card.sex in (WOMAN, None)
    held = any(title in standard.pointless_for for title in card.titles)
    return not held and (may_be_a_woman or standard.title not in WOMENS_TITLES)


class _Examiner:
    def __init__(self, field: EventCards, claim: NormEvent | None) -> None:
        self.field = field
        self.setting = cache(lambda hoping: NormContext(field, claim, hoping))
        self.games = cache(lambda hoping, card: self.setting(hoping).games(card))
        cards = field.cards
        self.lacking = {
            "title": {at for at, card in enumerate(cards) if card.title is None},
            "federation": {at for at, card in enumerate(cards) if not card.federation_code},
        }
        self.absent = [name for name, whose in self.lacking.items() if len(whose) == len(cards)]
        """What the event gives for nobody."""
        self.unknown = frozenset(name for name, whose in self.lacking.items() if whose)
        self.unknown |= set() if field.event.particulars.host else {"host"}

    def examine(self, card: int, standard: NormRequirements) -> Iterator[Norm | UndecidedNorm]:
        at_best = self._judge(card, standard, self.unknown)
        if at_best is None:
            return
        sex_unknown = standard.title in WOMENS_TITLES and self.field.cards[card].sex is None
        if self.absent or sex_unknown:
            lacking = [*self.absent, *(["sex"] if sex_unknown else [])] if _merit(at_best) else []
            yield from (UndecidedNorm(card, standard.title, each) for each in lacking)
            return
        at_worst = self._judge(card, standard, frozenset()) if self.unknown else at_best
        if _merit(at_best) == _merit(at_worst):
            # A norm that fails in any case must not be said to fail for want of a detail.
            yield at_worst if at_worst and _merit(at_worst) else at_best
            return
        if at_worst and _merit(at_worst):
            yield at_worst
        needed = [
            each
            for each in self.unknown
            if _merit(self._judge(card, standard, self.unknown - {each})) < _merit(at_best)
        ]
        for name in sorted(needed or self.unknown):
            whose = self.lacking.get(name, set())
            met = whose & {card, *self.field.cards[card].opponents}
            yield UndecidedNorm(card, standard.title, name, sorted(met or whose))

    def _judge(self, card: int, standard: NormRequirements, hoping: frozenset[str]) -> Norm | None:
        return judge(Candidate(self.setting(hoping), card, standard, self.games(hoping, card)))


def _merit(norm: Norm | None) -> int:
    return _MERIT[norm.status] if norm else 0

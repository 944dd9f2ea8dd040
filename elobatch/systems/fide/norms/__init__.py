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
"""One player's games in a double round robin of 16. Anything longer is a season's list, and no event."""
_VERDICT_RANKS = {Verdict.MADE: 2, Verdict.OPEN: 1, Verdict.MISSED: 0}


def find_norms(event_cards: EventCards, claim: NormEvent | None) -> Norms:
    """Judge every player of a standard event for each title norm open to them, and return the results.

    `claim` is the special kind of event that this is said to be, if any.
    """
    if event_cards.event.pool is not Pool.STANDARD:
        return Norms()
    examiner = _Examiner(event_cards, claim)
    if event_cards.event.partial or any(len(card.opponents) > _MOST_GAMES for card in event_cards.cards):
        why = (
            Phrase("norm.partial")
            if event_cards.event.partial
            else Phrase("norm.too-long", {"count": _MOST_GAMES})
        )
        return Norms(unchecked=None if examiner.absent else why)
    outcomes = [
        outcome
        for at, card in enumerate(event_cards.cards)
        for standard in STANDARDS
        if _is_open_to(card, standard)
        for outcome in examiner.examine(at, standard)
    ]
    norms = [each for each in outcomes if isinstance(each, Norm)]
    titles = [standard.title for standard in STANDARDS]
    norms.sort(key=lambda each: (-_VERDICT_RANKS[each.status], titles.index(each.norm), -each.performance))
    if examiner.context(frozenset()).rounds < FEWEST_GAMES:
        # A file that does not say how many rounds there are may be of an event that goes on.
        may_go_on = norms and not event_cards.event.details.rounds and not event_cards.cycles
        return Norms(unchecked=Phrase("norm.too-short", {"least": FEWEST_GAMES}) if may_go_on else None)
    gaps = [each for each in outcomes if isinstance(each, UndecidedNorm)]
    return Norms(norms, gaps, None if examiner.absent else examiner.context(frozenset()).international)


def _is_open_to(card: PairingCard, standard: NormRequirements) -> bool:
    """True if the player may seek this norm: no title of theirs makes it pointless, and sex is no bar."""
    may_be_a_woman = card.sex in (WOMAN, None)
    held = any(title in standard.pointless_for for title in card.titles)
    return not held and (may_be_a_woman or standard.title not in WOMENS_TITLES)


class _Examiner:
    """A judge of one event's norms, which tries missing facts at both their best and their worst."""

    def __init__(self, event_cards: EventCards, claim: NormEvent | None) -> None:
        """Note which titles, federations and host the files leave unknown."""
        self.event_cards = event_cards
        self.context = cache(lambda hoping: NormContext(event_cards, claim, hoping))
        self.games = cache(lambda hoping, card: self.context(hoping).games(card))
        cards = event_cards.cards
        self.lacking = {
            "title": {at for at, card in enumerate(cards) if card.title is None},
            "federation": {at for at, card in enumerate(cards) if not card.federation_code},
        }
        self.absent = [name for name, whose in self.lacking.items() if len(whose) == len(cards)]
        """What the event gives for nobody."""
        self.unknown = frozenset(name for name, whose in self.lacking.items() if whose)
        self.unknown |= set() if event_cards.event.details.host else {"host"}

    def examine(self, card: int, standard: NormRequirements) -> Iterator[Norm | UndecidedNorm]:
        """Yield the player's verdict for one norm, and an UndecidedNorm for each missing fact it hangs on.

        Yield nothing if the result is nowhere near the norm.
        """
        at_best = self._judge(card, standard, self.unknown)
        if at_best is None:
            return
        sex_unknown = standard.title in WOMENS_TITLES and self.event_cards.cards[card].sex is None
        if self.absent or sex_unknown:
            lacking = [*self.absent, *(["sex"] if sex_unknown else [])] if _verdict_rank(at_best) else []
            yield from (UndecidedNorm(card, standard.title, each) for each in lacking)
            return
        at_worst = self._judge(card, standard, frozenset()) if self.unknown else at_best
        if _verdict_rank(at_best) == _verdict_rank(at_worst):
            # A norm that fails in any case must not be said to fail for want of a detail.
            yield at_worst if at_worst and _verdict_rank(at_worst) else at_best
            return
        if at_worst and _verdict_rank(at_worst):
            yield at_worst
        needed = [
            each
            for each in self.unknown
            if _verdict_rank(self._judge(card, standard, self.unknown - {each})) < _verdict_rank(at_best)
        ]
        for name in sorted(needed or self.unknown):
            whose = self.lacking.get(name, set())
            met = whose & {card, *self.event_cards.cards[card].opponents}
            yield UndecidedNorm(card, standard.title, name, sorted(met or whose))

    def _judge(self, card: int, standard: NormRequirements, hoping: frozenset[str]) -> Norm | None:
        """Judge one player for one norm, taking the unknown facts in `hoping` at their best."""
        return judge(Candidate(self.context(hoping), card, standard, self.games(hoping, card)))


def _verdict_rank(norm: Norm | None) -> int:
    """Rank a verdict: 2 for made, 1 for open, and 0 for missed or none."""
    return _VERDICT_RANKS[norm.status] if norm else 0

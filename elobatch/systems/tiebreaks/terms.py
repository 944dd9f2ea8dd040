"""Adding up a tie-break's terms, without those that a modifier cuts (14)."""

from collections.abc import Iterable, Sequence
from decimal import ROUND_HALF_UP, Decimal

from elobatch.model.choices import TieBreakRules
from elobatch.model.events.standings import Term, Working
from elobatch.model.events.tiebreaks import TieBreak


def total(terms: Iterable[Term]) -> Working:
    """Return the sum of the terms that are not cut."""
    terms = list(terms)
    return Working(round(sum(each.value for each in terms if not each.is_cut), 6), terms)


def mean(terms: Iterable[Term], decimals: int = 0) -> Working:
    """Return the mean of the terms that are not cut, with halves rounded up. With none, there is no value."""
    terms = list(terms)
    kept = [Decimal(each.value) for each in terms if not each.is_cut]
    if not kept:
        return Working(None, terms)
    rounded = (sum(kept) / Decimal(len(kept))).quantize(Decimal(10) ** -decimals, ROUND_HALF_UP)
    return Working(float(rounded), terms)


def with_cuts(terms: Sequence[Term], tiebreak: TieBreak) -> list[Term]:
    """Return the terms with the least significant marked as cut, and for a median the most (14.1 to 14.4)."""
    kept = dict(enumerate(terms))
    for _ in range(min(tiebreak.low_cuts, len(kept))):
        del kept[_next_low_cut(kept, tiebreak)]
    for _ in range(min(tiebreak.high_cuts, len(kept))):
        del kept[max(kept, key=lambda at: _significance(kept[at]))]
    return [each if at in kept else each._replace(is_cut=True) for at, each in enumerate(terms)]


def _next_low_cut(kept: dict[int, Term], tiebreak: TieBreak) -> int:
    """Return the least significant term, or the lowest of an absence if that is no lower (16.5)."""
    least = min(kept, key=lambda at: _significance(kept[at]))
    absences = [at for at, each in kept.items() if each.result.is_voluntary]
    if not absences or tiebreak.edition is TieBreakRules.VIRTUAL:
        return least
    lowest_absence = min(absences, key=lambda at: kept[at].value)
    return lowest_absence if kept[lowest_absence].value >= kept[least].value else least


def _significance(term: Term) -> tuple[float, float]:
    """Return what orders terms for cutting: the opponent's score, and then the term's value (14.1.1)."""
    return term.opponent_score or 0, term.value

"""Norms and an event's progress in words, for the workbook and the terminal alike."""

from collections import defaultdict
from collections.abc import Iterator

from elobatch.engine.arbiter.norms import gap_details
from elobatch.locales.words import Words
from elobatch.model.events.norms import Clause, Norm, Norms, UndecidedNorm, Verdict
from elobatch.model.events.pairing_cards import EventCards, Stage
from elobatch.model.problems.findings import Phrase
from elobatch.model.problems.messages import say

_MARKS = {True: "✓", False: "✗", None: "?"}
_MOST_NAMED = 8


def provisional(stage: Stage, words: Words) -> str:
    """Return a note on how many rounds of an unfinished event are played, or "" once it is over."""
    if not stage.unfinished:
        return ""
    key = "stage.waiting" if not stage.played else "stage.of" if stage.rounds else "stage.after"
    return words(key, played=stage.played, rounds=stage.rounds)


def verdict(norm: Norm, words: Words) -> str:
    """Return one sentence that says whether a norm is made, why it is missed, or what it still needs."""
    if norm.status is Verdict.MADE:
        key = "verdict.made.exempt" if norm.exemption else "verdict.made"
        return words(key, count=norm.credited, article=norm.exemption)
    if norm.status is Verdict.MISSED:
        fault = next(clause for clause in norm.reasons if clause.met is False)
        return words("verdict.missed", article=fault.article, reason=say(fault.says, words))
    if norm.needs is None:
        return words("verdict.open", count=norm.remaining)
    key = "verdict.needs" if norm.needs else "verdict.needs.nothing"
    return words(key, points=words.points(norm.needs), count=norm.remaining)


def grounds(norm: Norm, words: Words) -> list[str]:
    """Return a line for each article checked for a norm, and for each score that would still make it."""
    lines = [clause_in_words(each, words) for each in norm.reasons]
    if norm.targets:
        lines.append(words("verdict.targets"))
    for points, average in norm.targets:
        lines.append(
            words("verdict.target", points=words.points(points), count=norm.remaining, average=average)
        )
    return lines


def clause_in_words(clause: Clause, words: Words) -> str:
    """Return one requirement of a norm as a line: ✓, ✗ or ?, what it says, and its article."""
    return f"{_MARKS[clause.met]} {say(clause.says, words)} ({clause.article})"


def missing_information(
    norms: Norms, event_cards: EventCards, words: Words, only: int | None = None
) -> Iterator[str]:
    """Yield a sentence for each thing that the files lack for deciding norms, naming who is affected.

    With `only`, the index of a card, other players' undecided norms are left out.
    """
    if norms.unchecked:
        yield say(norms.unchecked, words)
    alike: dict[tuple[str, tuple[int, ...]], list[UndecidedNorm]] = defaultdict(list)
    for gap in norms.gaps:
        if only in (None, gap.card):
            alike[gap.lacking, tuple(gap.whose)].append(gap)
    named_before: list[str] = []
    for (lacking, _), gaps in alike.items():
        advice = gap_details(gaps[0], event_cards)["advice"]
        if lacking == "sex":
            yield say(advice, words)  # No names are given, as most of those it might concern are men.
            continue
        highest = {gap.card: gap.norm for gap in reversed(gaps)}
        names = [f"{event_cards.cards[card].name} ({norm})" for card, norm in reversed(highest.items())]
        names[_MOST_NAMED:] = (
            [words("club.and-more", count=len(names) - _MOST_NAMED)] if names[_MOST_NAMED:] else []
        )
        yield say(
            advice if names == named_before else Phrase("lacking.for", {"names": names, "advice": advice}),
            words,
        )
        named_before = names

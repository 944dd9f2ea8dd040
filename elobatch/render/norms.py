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
_NAMED = 8


def provisional(stage: Stage, words: Words) -> str:
    """Empty once the event is over."""
    if not stage.unfinished:
        return ""
    key = "stage.waiting" if not stage.played else "stage.of" if stage.rounds else "stage.after"
    return words(key, played=stage.played, rounds=stage.rounds)


def verdict(norm: Norm, words: Words) -> str:
    """One sentence."""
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
    """A line for each article, and for what would still do."""
    lines = [clause_in_words(each, words) for each in norm.reasons]
    if norm.targets:
        lines.append(words("verdict.targets"))
    for points, average in norm.targets:
        lines.append(
            words("verdict.target", points=words.points(points), count=norm.remaining, average=average)
        )
    return lines


def clause_in_words(clause: Clause, words: Words) -> str:
    return f"{_MARKS[clause.met]} {say(clause.says, words)} ({clause.article})"


def to_supply(norms: Norms, field: EventCards, words: Words, only: int | None = None) -> Iterator[str]:
    """What the files lack for a verdict: a sentence for each thing, or for one card's."""
    if norms.unchecked:
        yield say(norms.unchecked, words)
    alike: dict[tuple[str, tuple[int, ...]], list[UndecidedNorm]] = defaultdict(list)
    for gap in norms.gaps:
        if only in (None, gap.card):
            alike[gap.lacking, tuple(gap.whose)].append(gap)
    named_before: list[str] = []
    for (lacking, _), gaps in alike.items():
        advice = gap_details(gaps[0], field)["advice"]
        if lacking == "sex":
            yield say(advice, words)  # most of those whom it might concern are men
            continue
        highest = {gap.card: gap.norm for gap in reversed(gaps)}
        names = [f"{field.cards[card].name} ({norm})" for card, norm in reversed(highest.items())]
        names[_NAMED:] = [words("club.and-more", count=len(names) - _NAMED)] if names[_NAMED:] else []
        yield say(
            advice if names == named_before else Phrase("lacking.for", {"names": names, "advice": advice}),
            words,
        )
        named_before = names

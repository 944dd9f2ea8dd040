"""Why each player or team stands where they do."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from elobatch.locales.words import Words
from elobatch.model.choices import TieBreakRules
from elobatch.model.events.standings import PlacesFrom, Placing, RoundKind, RoundResult, Standings, Term
from elobatch.model.events.tiebreaks import TieBreak
from elobatch.model.problems.messages import say


class RoundLine(NamedTuple):
    """One round of a competitor, with what it adds to each tie-break."""

    round: str
    opponent: str
    points: str
    terms: list[str]
    """One for each tie-break that was worked out. A cut one is in brackets."""
    remark: str


def basis(standings: Standings, words: Words) -> list[str]:
    """Return sentences on where the places come from, and on anything that is missing."""
    codes = ", ".join(each.code for each in standings.order)
    rules = words(f"standings.rules.{standings.edition}")
    if standings.places_from is PlacesFrom.FILE:
        opening = words("standings.official")
    elif standings.places_from is PlacesFrom.TIEBREAKS:
        opening = words("standings.order", order=codes, rules=rules)
    else:
        opening = words("standings.no-order.usual" if standings.tiebreaks else "standings.no-order")
    return [opening, *(say(each, words) for each in standings.notes)]


def legend(standings: Standings, words: Words) -> list[str]:
    """Return what each code among the table's headings stands for."""
    known = {each.code: each for each in (*standings.order, *standings.tiebreaks) if each.is_known}
    return [f"{code}: {name_of(known[code], words)}" for code in standings.headings if code in known]


def name_of(tiebreak: TieBreak, words: Words) -> str:
    """Return a tie-break's name with its modifiers, such as `Buchholz, without the lowest`."""
    modifiers = {
        "score": tiebreak.score,
        "median" if tiebreak.high_cuts else "first" if tiebreak.name == "PS" else "cut": tiebreak.low_cuts,
        "limit": tiebreak.limit,
        "unrated": tiebreak.unrated,
        "fore": tiebreak.is_fore,
        "reversed": tiebreak.is_reversed,
        "forfeits": tiebreak.counts_forfeits,
    }
    details = {"count": tiebreak.low_cuts, "score": tiebreak.score, "rating": tiebreak.unrated}
    limit = words.number(tiebreak.limit / 2, signed=True)
    parts = (
        words(f"modifier.{key}", limit=limit, **details) for key, applies in modifiers.items() if applies
    )
    return ", ".join([words(f"tiebreak.{tiebreak.name}"), *parts])


def decided_by(standings: Standings, upper: Placing, lower: Placing) -> str:
    """Return the code of the tie-break that parts two who are level on points, or ""."""
    step = standings.deciding_step(upper, lower)
    return "" if step is None else standings.tiebreaks[step].code


def comparison(standings: Standings, upper: Placing, lower: Placing, words: Words) -> str:
    """Return a sentence that says why one stands ahead of another, or why they share a place."""
    number = words.number
    names = {"upper": upper.name, "lower": lower.name, "points": number(upper.points)}
    if upper.points > lower.points:
        return words("standings.ahead.points", theirs=number(lower.points), **names)
    if upper.place == lower.place:
        return words(f"standings.shared.{standings.places_from}", place=upper.place, **names)
    if (step := standings.deciding_step(upper, lower)) is None:
        return words("standings.ahead.file", **names)
    tiebreak, ours, theirs = standings.tiebreaks[step], upper.workings[step].value, lower.workings[step].value
    level = [
        words("standings.points", points=names["points"]),
        *(each.code for each in standings.tiebreaks[:step]),
    ]
    return words(
        "standings.ahead.tiebreak" if ours != theirs else "standings.ahead.again",
        level=", ".join(level),
        code=tiebreak.code,
        name=name_of(tiebreak, words),
        ours=number(ours) or "-",
        theirs=number(theirs) or "-",
        **names,
    )


def neighbours(standings: Standings, row: Placing) -> list[tuple[Placing, Placing]]:
    """Return the row with the one above it, and with the one below, each pair from the top."""
    at = next(at for at, each in enumerate(standings.rows) if each.competitor == row.competitor)
    around = standings.rows[max(at - 1, 0) : at + 2]
    return list(pairwise(around))


def round_lines(standings: Standings, row: Placing, words: Words) -> Iterator[RoundLine]:
    """Yield each round of a competitor with what it adds to each tie-break."""
    by_round = [{each.result.round: each for each in working.terms} for working in row.workings]
    for result in row.record:
        terms = [each.get(result.round) for each in by_round]
        yield RoundLine(
            str(result.round) if standings.has_rounds else "",
            "-" if result.opponent is None else standings.by_competitor[result.opponent].name,
            words.number(float(result.points)),
            [_term_text(each, words) for each in terms],
            _remark(standings, result, terms, words),
        )


def _term_text(term: Term | None, words: Words) -> str:
    text = "" if term is None else words.number(float(term.value))
    return f"({text})" if term and term.is_cut else text


def _remark(standings: Standings, result: RoundResult, terms: list[Term | None], words: Words) -> str:
    """Return what an unplayed round was, and how it or an opponent's unplayed rounds count."""
    kind = "" if result.kind is RoundKind.PLAYED else words(f"round.{result.kind}")
    counted = (
        (tiebreak, term)
        for tiebreak, term in zip(standings.tiebreaks, terms, strict=True)
        if term and term.opponent_score is not None and tiebreak.name in ("BH", "SB") and not tiebreak.score
    )
    tiebreak, term = next(counted, (None, None))
    if tiebreak is None or term is None or standings.is_prearranged:
        return kind
    score, edition = words.number(term.opponent_score), tiebreak.edition or TieBreakRules.OF_2026
    if term.result.kind not in (RoundKind.PLAYED, RoundKind.PENDING):
        return f"{kind}: {words(f'round.stand-in.{edition}', score=score)}"
    points = standings.by_competitor[result.rival].points
    if term.opponent_score == points:
        return kind
    return "; ".join(filter(None, (kind, words("round.adjusted", score=score, points=words.number(points)))))

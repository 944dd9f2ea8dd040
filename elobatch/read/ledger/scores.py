"""Accounting for scores that cannot be those of a finished match."""

from collections.abc import Iterator
from dataclasses import replace

from elobatch.model.inputs.recipe import Layout
from elobatch.model.problems.findings import Finding
from elobatch.read.builders.parsed_table import ParsedTable, WrittenScore
from elobatch.read.ledger import Doubt
from elobatch.read.table import Table
from elobatch.read.values.outcomes import SET_LENGTHS, sets_in
from elobatch.read.values.races import count_scores, goal_of_races
from elobatch.read.vocabulary import Meaning, SideLabel


def doubts_of_scores(table: Table, parsed: ParsedTable) -> Iterator[Doubt]:
    """Yield a question about scores such as 1-1 or 2-1, where the other matches go on until a side has 3."""
    recipe, counts = table.recipe, count_scores((each.text, each.games) for each in parsed.scores)
    goal = goal_of_races(counts) if 2 * counts.total() > sum(each.games for each in parsed.scores) else 0
    has_winners = recipe.layout is Layout.GAMES and any(
        each.meaning is Meaning.WINNER or each.side is SideLabel.OUTCOME for each in table.headings
    )
    said = {text.casefold() for word in recipe.words for text in word}
    unsaid = (each for each in parsed.scores if each.text.casefold() not in said)
    short = [each for each in unsaid if _stops_short(each, goal, has_winners=has_winners)]
    if not short:
        return
    unfinished, finished = (
        replace(recipe, words=(*recipe.words, *((each.text, meant or each.text) for each in short)))
        for meant in ("ret." if has_winners else "*", "")
    )
    details = {"value": short[0].text, "goal": goal, "count": sum(each.games for each in short)}
    finding = Finding("error", "result-columns.unfinished", short[0].place, details)
    yield Doubt(finding, [unfinished, finished])


def _stops_short(score: WrittenScore, goal: int, *, has_winners: bool) -> bool:
    """True if neither side reached the goal, and nothing else shows that one of them won."""
    if len(sets := sets_in(score.text)) != 1 or max(sets[0]) >= goal:
        return False
    lower, higher = sorted(sets[0])
    is_a_shorter_game = higher in SET_LENGTHS and higher > lower + 1 and goal > higher + 1
    return lower == higher or not (has_winners or is_a_shorter_game)

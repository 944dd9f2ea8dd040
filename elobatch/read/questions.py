"""Putting the doubts about a table to the user, each with answers that have been built first."""

from dataclasses import replace

from elobatch.model.problems.answers import Answer
from elobatch.model.problems.findings import Phrase, Place
from elobatch.model.text import shorten
from elobatch.read import thresholds
from elobatch.read.context import ReadContext
from elobatch.read.ledger.like_games import rows_like_games
from elobatch.read.no_games import NoGames, NoGamesCause
from elobatch.read.propose.proposal import Trust
from elobatch.read.recipes.roles import RESULT_MEANINGS, with_roles
from elobatch.read.table import Table
from elobatch.read.vocabulary import Meaning
from elobatch.read.weigh import Verdict
from elobatch.read.weigh.answers import answers_from, pinned_entry, skipping, tried
from elobatch.read.weigh.reading import Reading

_LISTED_HEADINGS = 15


def ask(verdict: Verdict, context: ReadContext) -> None:
    """Record the question about a table that no reading fits, or several do.

    If its file has others with games, one answer is to skip it.
    """
    block = verdict.block
    rivals = [verdict.taken] if verdict.taken and verdict.gives_games else verdict.rivals
    answers = answers_from(rivals, verdict, context)
    or_skip = [*answers, *[skipping(verdict)] * verdict.has_others]
    if rivals and (guess := rivals[0].doubt):
        column = min(_result_columns(rivals), default=0) if guess.column is None else guess.column
        place, named = block.grid.place(block.top, column), block.describe(column)
        context.findings.error(guess.doubt, place, column=named, answers=or_skip)
    elif len(rivals) > 1 and all(each.proposal.trust >= Trust.ASSUMED for each in rivals):
        columns = _result_columns(rivals[1:]) or _result_columns(rivals)
        place = block.grid.place(block.top, min(columns, default=0))
        key = "result-columns.bold" if rivals[0].table.recipe.bold_wins else "result-columns"
        context.findings.error(key, place, column=block.describe(*columns), answers=or_skip)
    else:
        if verdict.has_others or context.for_club:
            skip = [skipping(verdict)]
            is_likely = any(_is_likely(each, verdict) for each in rivals)
            answers = answers + skip if is_likely else skip + answers
        key = "results-not-read" if verdict.has_others else "no-games.layout"
        context.findings.error(key, _place_of(block, context), advice=_advice(block, rivals), answers=answers)


def _is_likely(reading: Reading, verdict: Verdict) -> bool:
    """True if a reading is to be offered before skipping its table."""
    if reading.trust < Trust.DOUBTFUL or not verdict.has_others:
        return reading.trust >= Trust.DOUBTFUL and reading.games > 0
    if reading.has_only_names or verdict.is_imagined:  # Two names may be a rota.
        return False
    if verdict.is_a_sequel:
        return True
    # A game or two with no dates, or a row of ones, are most often somebody's sums.
    varies = reading.games >= thresholds.FEW and reading.first_sides()["score"].nunique() > 1
    return varies or bool(reading.table.columns(Meaning.DATE))


def _result_columns(readings: list[Reading]) -> list[int]:
    """Return the first column that each of these readings takes for its result."""
    guesses = (guess for each in readings for guess in each.proposal.guesses)
    guessed = {each.column for each in guesses if each.column is not None and not each.names_sides}
    headed = (
        each.table.grid.in_file(at)
        for each in readings
        for at in each.table.columns(*RESULT_MEANINGS, Meaning.WINNER)[:1]
    )
    return sorted(guessed or set(headed))


def refusal_for(verdict: Verdict, context: ReadContext) -> NoGames:
    """Return why a file has no games, if the best that it has is this table, which is hardly one of games."""
    # A game or two out of a whole page are stray lines that happen to fit.
    enough = min(thresholds.FEW, thresholds.SOME * verdict.block.grid.codes.any(axis=1).sum())
    rivals = [each for each in verdict.rivals if each.games >= enough]
    answers, advice = answers_from(rivals, verdict, context), _advice(verdict.block, rivals)
    return NoGames(NoGamesCause.LAYOUT, verdict.block.grid.place(), advice=advice, answers=answers)


def ask_about_repetition(verdict: Verdict, context: ReadContext) -> None:
    """Record the question whether a table that has much the same games as others is to be read as well."""
    readings = [verdict.taken] if verdict.taken and verdict.taken.fits else verdict.rivals
    answers = [skipping(verdict), *answers_from(readings, verdict, context)]
    context.findings.error("shared-games.sheet", verdict.block.grid.place(verdict.block.top), answers=answers)


def warn_of_unexplained(verdict: Verdict, context: ReadContext) -> None:
    """Warn that a table beside the games was not read, though it has their shape."""
    answers = [skipping(verdict), *answers_from(verdict.rivals, verdict, context)]
    place, advice = verdict.block.grid.place(verdict.block.top), _advice(verdict.block, verdict.rivals)
    context.findings.warning("results-not-read.perhaps", place, advice=advice, answers=answers)


def report_failure(verdict: Verdict, context: ReadContext) -> None:
    """Record one error for a table that is spoilt as a whole, or most of whose rows fail in one column."""
    reading, block = verdict.taken, verdict.block
    assert reading is not None
    answers = [skipping(verdict)] * verdict.has_others
    if refusal := reading.refusal:
        context.findings.error(refusal.key, refusal.place, **refusal.details, answers=answers)
    elif example := reading.typical_error:
        if (column := reading.failing_column) is not None:
            without_it = with_roles(reading.table.recipe, {column: "ignore"}, block.titles)
            answers = tried([without_it], verdict, context) + answers
        first = Phrase(f"problem.{example.key}", {"cell": example.place.cell, **example.details})
        advice = _advice(block, [reading] if answers else [])
        meaning = {name: example.details.get(name, "") for name in ("word", "value")}
        details = {"first": first, "advice": advice, "answers": answers, **meaning}
        context.findings.error(f"{example.code}.most", example.place, **details)


def warn_of_hidden_games(verdicts: list[Verdict], context: ReadContext) -> None:
    """Warn if a hidden sheet has games. An entry that names the sheet has it read."""
    for verdict in [each for each in verdicts if each.gives_games][:1]:
        assert verdict.taken is not None
        entry = pinned_entry(verdict.taken.table.recipe, verdict)
        [answer] = answers_from([verdict.taken], verdict, context)
        answers = [skipping(replace(verdict, area=None)), Answer(entry, answer.games, answer.examples)]
        context.findings.warning("hidden-sheet", verdict.block.grid.place(), answers=answers)


def _place_of(block: Table, context: ReadContext) -> Place:
    """Return the place of a table's heading, or else of its first row that looks like a game."""
    if block.heading_row is not None:
        return block.grid.place(block.heading_row)
    row = min(rows_like_games(block.grid, block.rows, context.sport), default=block.top)
    return block.grid.place(row, int(block.grid.codes[row].astype(bool).argmax()))


def _advice(block: Table, rivals: list[Reading]) -> Phrase:
    """Return what to do about a table that was not understood, with its headings if it has any."""
    advice = Phrase("way-out.choose" if rivals else "way-out.unclear")
    titles = [shorten(title, 25) for title in block.titles if title][:_LISTED_HEADINGS]
    return Phrase("way-out.headings", {"titles": ", ".join(titles), "advice": advice}) if titles else advice

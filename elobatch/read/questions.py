"""Putting the doubts about a table to the user, each with answers that have been built first."""

from dataclasses import replace

from elobatch.model.events.tournament import decided
from elobatch.model.inputs.recipe import Layout
from elobatch.model.problems.answers import Answer
from elobatch.model.problems.findings import Finding, Phrase, Place
from elobatch.model.text import shorten, squash
from elobatch.read import thresholds
from elobatch.read.builders.game_list.columns import ResultColumns
from elobatch.read.context import ReadContext
from elobatch.read.ledger import Doubt
from elobatch.read.ledger.columns import (
    doubts_of_columns,
    doubts_of_remarks,
    restating_results,
    unused_columns,
)
from elobatch.read.ledger.names import doubts_of_names
from elobatch.read.ledger.repeats import doubts_of_repeats
from elobatch.read.ledger.rows import doubts_of_rows, rows_like_games
from elobatch.read.ledger.scores import doubts_of_scores
from elobatch.read.no_games import NoGames, NoGamesCause
from elobatch.read.propose.proposal import Trust
from elobatch.read.recipes.roles import RESULT_MEANINGS, SIDE_ROLES, columns_by_role, locate, with_roles
from elobatch.read.table import Table
from elobatch.read.values.outcomes import score_in
from elobatch.read.values.pairing_text import is_a_whole_game
from elobatch.read.vocabulary import Heading, Meaning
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
            is_likely = any(_is_likely(each, has_others=verdict.has_others) for each in rivals)
            answers = answers + skip if is_likely else skip + answers
        key = "results-not-read" if verdict.has_others else "no-games.layout"
        context.findings.error(key, _place_of(block, context), advice=_advice(block, rivals), answers=answers)


def _is_likely(reading: Reading, *, has_others: bool) -> bool:
    """True if a reading is to be offered before skipping its table, in a file that perhaps `has_others`."""
    if reading.trust < Trust.DOUBTFUL or not has_others:
        return reading.trust >= Trust.DOUBTFUL and reading.games > 0
    if reading.has_only_names:  # It may be a rota.
        return False
    # A game or two with no dates, or a row of ones, are most often somebody's sums.
    varies = reading.games >= thresholds.FEW and reading.first_sides()["score"].nunique() > 1
    return varies or bool(reading.table.columns(Meaning.DATE))


def _result_columns(readings: list[Reading]) -> list[int]:
    """Return the first column that each of these readings takes for its result."""
    guesses = (guess for each in readings for guess in each.proposal.guesses)
    guessed = {each.column for each in guesses if each.column is not None and not each.names_sides}
    headed = (at for each in readings for at in each.table.columns(*RESULT_MEANINGS, Meaning.WINNER)[:1])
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


def raise_doubts(verdict: Verdict, context: ReadContext) -> None:
    """Record what was only assumed in the reading taken, and what it leaves unexplained."""
    reading = verdict.taken
    if reading is None or reading.parsed is None:
        return
    table, parsed = reading.table, reading.parsed
    games = parsed.tournament.games
    rows = games["row"].to_numpy()[decided(games)] if table.recipe.layout is Layout.GAMES else parsed.rows
    unused = unused_columns(table, parsed.columns)
    if table.recipe.layout is Layout.GAMES and any(table.profile(at).is_yes_or_no for at in unused):
        sample = reading.first_sides(thresholds.SAMPLED_CELLS)
        restating = restating_results(table, unused, sample["row"].to_numpy(), sample["score"].to_numpy())
        unused = [column for column in unused if column not in restating]
    doubts = [
        *(_doubt_of_assumptions(reading) or _doubt_of_heading(reading, verdict)),
        *doubts_of_columns(table, unused, rows, context),
        *doubts_of_rows(table, parsed, context.sport),
        *doubts_of_scores(table, parsed),
    ]
    if table.recipe.layout is Layout.GAMES:
        said = locate(verdict.given.columns, table.titles)
        remarks = [at for at in table.columns(Meaning.REMARK) if at not in said]
        doubts += doubts_of_remarks(table, remarks, rows)
        doubts += doubts_of_repeats(table, parsed, unused, rows)
    if table.recipe.layout is Layout.GAMES and not context.for_club:  # A club reports every new name.
        doubts += doubts_of_names(table, parsed)
    for finding, recipes in doubts:
        context.findings.record(finding, answers=tried(recipes, verdict, context))


def warn_of_hidden_games(verdicts: list[Verdict], context: ReadContext) -> None:
    """Warn if a hidden sheet has games. An entry that names the sheet has it read."""
    for verdict in [each for each in verdicts if each.gives_games][:1]:
        assert verdict.taken is not None
        entry = pinned_entry(verdict.taken.table.recipe, verdict)
        [answer] = answers_from([verdict.taken], verdict, context)
        answers = [skipping(replace(verdict, area=None)), Answer(entry, answer.games, answer.examples)]
        context.findings.warning("hidden-sheet", verdict.block.grid.place(), answers=answers)


def _doubt_of_assumptions(reading: Reading) -> list[Doubt]:
    """Return the warning that says what was taken for what without proof, if anything was."""
    table, guesses = reading.table, reading.proposal.guesses
    assumed = [each for each in guesses if each.trust is Trust.ASSUMED]
    if not assumed:
        return []
    roles = {at: role for each in guesses if each.trust < Trust.SAID for at, role in each.roles.items()}
    guessed = {at: role for at, role in roles.items() if role != "ignore" and at < table.grid.width}
    by_role = columns_by_role(guessed)
    key, column = "columns-assumed", min(guessed, default=0)
    if "pairing" in by_role:
        key, column = "columns-assumed.one-cell", by_role["pairing"][0]
    elif table.heading_row is not None and SIDE_ROLES.keys() & by_role:
        key = "side-assumed.columns"
    details = {"columns": [f"{role} = {table.describe(*columns)}" for role, columns in by_role.items()]}
    return [Doubt(Finding("warning", key, table.grid.place(table.top, column), details), [table.recipe])]


def _doubt_of_heading(reading: Reading, verdict: Verdict) -> list[Doubt]:
    """Return a warning if a list's heading may be a game: it has a result, or the rows need none."""
    table, block = reading.table, verdict.block
    is_named = not {squash(text) for _, text in verdict.given.columns}.isdisjoint(map(squash, block.titles))
    if (
        table.heading_row is None
        or table.recipe.layout is not Layout.GAMES
        or is_named
        or table.recipe.heading_row
    ):
        return []
    has_only_names = reading.trust is Trust.SAID and set(dict(table.recipe.columns)) == {"winner", "loser"}
    sides = [at for at in table.columns(Meaning.NAME) if at < len(block.headings)]
    are_names = all(block.title(at) and block.headings[at] == Heading() for at in sides)
    has_a_result = are_names and score_in(ResultColumns.of(table)[0].text(table.grid.row(table.top))) == 0.5
    has_a_result |= any(is_a_whole_game(block.title(at)) for at in table.columns(Meaning.PAIRING))
    if not (has_a_result or (has_only_names and set(block.headings) == {Heading()})):
        return []
    return [Doubt(Finding("warning", "columns-assumed.heading", table.grid.place(table.top)))]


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

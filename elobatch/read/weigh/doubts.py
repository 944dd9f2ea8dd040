"""What the reading that was taken only assumed, or leaves unexplained."""

from collections.abc import Iterator

from elobatch.model.events.tournament import decided
from elobatch.model.inputs.recipe import Layout, Recipe
from elobatch.model.problems.findings import Finding
from elobatch.model.text import squash
from elobatch.read import thresholds
from elobatch.read.builders.game_list.columns import ResultColumns
from elobatch.read.builders.parsed_table import ParsedTable
from elobatch.read.context import ReadContext
from elobatch.read.ledger import Doubt
from elobatch.read.ledger.columns import doubts_of_columns, restating_results, unused_columns
from elobatch.read.ledger.marks import doubts_of_remarks
from elobatch.read.ledger.names import doubts_of_names, doubts_of_nobodies
from elobatch.read.ledger.repeats import doubts_of_repeats
from elobatch.read.ledger.rows import doubts_of_rows
from elobatch.read.ledger.scores import doubts_of_scores
from elobatch.read.propose.proposal import Trust
from elobatch.read.recipes.roles import SIDE_ROLES, columns_by_role, locate
from elobatch.read.values.outcomes import score_in
from elobatch.read.values.pairing_text import is_a_whole_game
from elobatch.read.vocabulary import Heading, Meaning
from elobatch.read.weigh import Verdict
from elobatch.read.weigh.answers import tried
from elobatch.read.weigh.reading import Reading


def raise_doubts(verdict: Verdict, context: ReadContext) -> None:
    """Record what was only assumed in the reading taken, and what it leaves unexplained."""
    reading = verdict.taken
    if reading is None or reading.parsed is None:
        return
    table, parsed = reading.table, reading.parsed
    doubts = _doubt_of_assumptions(reading) or _doubt_of_heading(reading, verdict)
    if table.recipe.layout is Layout.GAMES:
        doubts += _doubts_in_a_list(reading, parsed, verdict.given, context)
    else:
        doubts += doubts_of_columns(table, unused_columns(table, parsed.columns), parsed.rows, context)
        doubts += [*doubts_of_rows(table, parsed, context.sport), *doubts_of_scores(table, parsed)]
    for finding, recipes in doubts:
        context.findings.record(finding, answers=tried(recipes, verdict, context))


def _doubts_in_a_list(
    reading: Reading, parsed: ParsedTable, given: Recipe, context: ReadContext
) -> Iterator[Doubt]:
    """Yield what a game list leaves unexplained: its columns, rows, scores, remarks, repeats and names."""
    table, games = reading.table, parsed.tournament.games
    rows, unused = games["row"].to_numpy()[decided(games)], unused_columns(table, parsed.columns)
    if any(table.profile(at).is_yes_or_no for at in unused):
        sample = reading.first_sides(thresholds.SAMPLED_CELLS)
        restating = restating_results(table, unused, sample["row"].to_numpy(), sample["score"].to_numpy())
        unused = [column for column in unused if column not in restating]
    yield from doubts_of_columns(table, unused, rows, context)
    yield from doubts_of_rows(table, parsed, context.sport)
    yield from doubts_of_scores(table, parsed)
    said = locate(given.columns, table.titles)
    yield from doubts_of_remarks(table, [at for at in table.columns(Meaning.REMARK) if at not in said], rows)
    yield from doubts_of_repeats(table, parsed, unused, rows)
    yield from doubts_of_nobodies(table, parsed)
    if not context.for_club:  # A club reports every new name.
        yield from doubts_of_names(table, parsed)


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

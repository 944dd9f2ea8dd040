"""Reading a doubtful table as another of its file was read."""

from dataclasses import replace

import numpy as np

from elobatch.model.inputs.recipe import Layout
from elobatch.read import thresholds
from elobatch.read.context import ReadContext
from elobatch.read.propose.proposal import Guess, Proposal, Trust
from elobatch.read.propose.tables.blocks import worded_columns
from elobatch.read.propose.tables.frame import bare_table
from elobatch.read.recipes.roles import columns_headed, locate, with_roles
from elobatch.read.weigh import Verdict
from elobatch.read.weigh.reading import Reading, try_reading


def follow_precedents(verdicts: list[Verdict], context: ReadContext) -> None:
    """Read each doubtful table like one with the same headings, or offer it as more of a list."""
    read = [each for each in verdicts if each.gives_games and not _has_an_owner_or_year(each)]
    by_titles = {each.block.filled_titles: each.taken for each in sorted(read, key=lambda one: one.is_proved)}
    lists = [each.taken for each in read if each.taken and each.taken.table.recipe.layout is Layout.GAMES]
    for verdict in (each for each in verdicts if not each.given.says_how):
        titles, taken = verdict.block.filled_titles, verdict.taken
        if taken and taken.trust >= Trust.PROVED:
            continue
        if titles and (precedent := by_titles.get(titles)):
            if precedent.trust >= Trust.PROVED or not verdict.gives_games:
                _follow(verdict, precedent, context)
        elif lists and not verdict.gives_games and not worded_columns(verdict.block):
            _offer_as_a_sequel(verdict, max(lists, key=lambda each: each.games), context)


def _has_an_owner_or_year(verdict: Verdict) -> bool:
    """True if a table was read with an owner or a year, which another need not share."""
    recipe = verdict.taken.table.recipe if verdict.taken else verdict.given
    return bool(recipe.owner or recipe.first_month)


def _proposal_like(precedent: Reading, verdict: Verdict) -> Proposal:
    """Return the precedent's recipe for another table, with whatever was only assumed in it."""
    recipe = replace(precedent.table.recipe, file=None, sheet=None, rows=None, sample_row=())
    guesses = precedent.proposal.guesses if precedent.trust < Trust.PROVED else ()
    return Proposal(recipe.with_rows_of(verdict.given), guesses)


def _follow(verdict: Verdict, precedent: Reading, context: ReadContext) -> None:
    """Read a table as one with the same headings was read, if that fits."""
    proposal, titles = _proposal_like(precedent, verdict), verdict.block.titles
    # A letter means the same only if the columns stand in the same places.
    has_letters = any(not columns_headed(text, titles) for _, text in proposal.recipe.columns)
    places = zip(titles, precedent.table.titles, strict=False)
    if (has_letters or proposal.guesses) and any(ours != theirs for ours, theirs in places):
        return
    reading = try_reading(verdict.block, proposal, verdict.header, context)
    is_yet_to_be_played = not (proposal.guesses or reading.refusal or reading.findings.error_count)
    if reading.fits or is_yet_to_be_played:
        verdict.taken, verdict.rivals = reading, []


def _offer_as_a_sequel(verdict: Verdict, precedent: Reading, context: ReadContext) -> None:
    """Offer to read rows with no headings as more of a list, if they give flawless games of its players."""
    block, table = verdict.block, precedent.table
    roles = locate(table.recipe.columns, table.titles)
    read = {column: role for column, role in roles.items() if role != "ignore"}
    # On the same page, a game in a cell of its own may be a diagram's title.
    may_be_a_title = "pairing" in read.values() and block.grid.sheet == table.grid.sheet
    is_of_no_games = block.is_on_a_sheet_for(("words.summary_sheet", "words.notes_sheet"))
    if may_be_a_title or is_of_no_games or precedent.has_only_names or not len(block.rows):
        return
    bare = bare_table(block.grid, np.union1d(block.rows, [block.top]), block.title_rows)
    ours, theirs = (set(filter(each.filled, range(each.grid.width))) for each in (bare, table))
    if max(read) >= block.grid.width or not ours <= theirs:
        return
    recipe = replace(_proposal_like(precedent, verdict).recipe, columns=(), heading_row=None)
    proposal = Proposal(with_roles(recipe, read, bare.titles), (Guess(read, Trust.DOUBTFUL),))
    reading = try_reading(bare, proposal, verdict.header, context)
    if reading.games < thresholds.MOST * len(bare.rows) or reading.findings.error_count:
        return
    games = reading.first_sides(thresholds.SAMPLED_CELLS)
    # A list of members has players in one column only.
    sides = (" / ".join(games[side]).split(" / ") for side in ("name", "rival"))
    if not any(map(precedent.names.isdisjoint, sides)):
        verdict.block, verdict.taken, verdict.rivals, verdict.is_a_sequel = bare, None, [reading], True


def has_rows_of(verdict: Verdict, other: Verdict, context: ReadContext) -> bool:
    """True if a table that gave no games has rows that a list on its sheet would read as its own."""
    block, reading = verdict.block, other.taken
    is_beside = (block.grid.file, block.grid.sheet) == (other.block.grid.file, other.block.grid.sheet)
    if not is_beside or reading is None or reading.table.recipe.layout is not Layout.GAMES:
        return False
    rows = np.union1d(block.rows, [*block.title_rows, block.top]).astype(int)
    rows = np.setdiff1d(rows, [*other.block.rows, other.block.top])[: thresholds.SAMPLED_CELLS]
    rows = rows[(other.block.grid.codes[rows] & block.grid.codes[rows]).any(axis=1)]
    if reading.has_only_names or len(rows) < thresholds.FEW:
        return False
    more = try_reading(replace(other.block, rows=rows, profiles={}), reading.proposal, other.header, context)
    return more.fits and more.games >= thresholds.FEW and len(more.names & reading.names) > 1

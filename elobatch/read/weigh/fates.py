"""What becomes of each table of a file, in the light of the others."""

import re
from collections import Counter
from enum import Enum, auto
from itertools import filterfalse

import numpy as np

from elobatch.model.inputs.recipe import Layout
from elobatch.read import thresholds, vocabulary
from elobatch.read.builders.player_columns import name_column
from elobatch.read.builders.players_table import PLAYER_FACT_MEANINGS
from elobatch.read.columns.profile import ColumnKind
from elobatch.read.context import ReadContext
from elobatch.read.ledger.like_games import rows_like_games
from elobatch.read.no_games import NoGames
from elobatch.read.propose.headings import columns_of_named_rounds, heads_a_list, heads_standings, overruled
from elobatch.read.propose.proposal import Trust
from elobatch.read.table import Table
from elobatch.read.values import cells
from elobatch.read.values.cell_kinds import CellKind, kind_of_cell
from elobatch.read.vocabulary import ALL_RATINGS, NAMES, Meaning, SideLabel
from elobatch.read.weigh import Verdict
from elobatch.read.weigh.own_sheets import count_once
from elobatch.read.weigh.precedents import has_rows_of
from elobatch.read.weigh.reading import Reading
from elobatch.read.weigh.summaries import find_repetitions, is_a_ranking

_CODES = (CellKind.CODE, CellKind.ROUND, CellKind.SCORE, CellKind.RESULT)
_MAY_BE_RESULTS = (ColumnKind.RESULTS, ColumnKind.SCORES, ColumnKind.POINTS)


class Fate(Enum):
    """What is done with a table."""

    GAMES = auto()
    PLAYERS = auto()
    FAILURE = auto()
    """Its reading is plain, and is spoilt as a whole."""
    QUESTION = auto()
    MOSTLY_REPEATED = auto()
    HARDLY_GAMES = auto()
    """It is asked about only if the file has nothing else."""
    UNEXPLAINED = auto()
    """It has the shape of games among strangers, and nothing shows what else it is."""
    SUMMARY = auto()
    SKIPPED = auto()
    NOTHING = auto()


def settle_fates(verdicts: list[Verdict], context: ReadContext) -> dict[Verdict, Fate]:
    """Return what is to be done with each of a file's tables."""
    repeats = dict.fromkeys(count_once(verdicts, context), True) | find_repetitions(verdicts)
    with_games, fates = [each for each in verdicts if each.has_games], {}
    asked = [each for each in verdicts if each.rivals and each.may_be_games]
    for verdict in verdicts:
        others = [each for each in with_games if each is not verdict]
        verdict.has_others = bool(others) or any(_outweighs(each, verdict) for each in asked)
        is_unwanted = verdict.taken and not context.wants_games_of(verdict.block.grid)
        if verdict.given.layout is Layout.SKIP or is_unwanted:
            fates[verdict] = Fate.SKIPPED
        elif verdict in repeats:
            fates[verdict] = Fate.SUMMARY if repeats[verdict] else Fate.MOSTLY_REPEATED
        else:
            fates[verdict] = _fate_beside(verdict, others, context)
    return fates


def _outweighs(verdict: Verdict, other: Verdict) -> bool:
    """True if a table that awaits an answer has so many more games than another that it is the main one."""
    games, fewer = (each.likeliest.games if each.likeliest else 0 for each in (verdict, other))
    return games >= thresholds.BEYOND_CHANCE > fewer and fewer < thresholds.SOME * games


def _fate_beside(verdict: Verdict, others: list[Verdict], context: ReadContext) -> Fate:
    """Return the fate of a table that repeats none of the `others`, which are those with games."""
    taken = verdict.taken
    if others and verdict.is_imagined and verdict.gives_games:
        return Fate.QUESTION
    if others and not verdict.given.says_how:
        if _is_a_faulty_summary(verdict, others) or _is_of_colours(verdict, others):
            return Fate.SUMMARY
        if _is_a_stray(verdict, others):
            return Fate.QUESTION
    if taken and (taken.stands or not others or taken.games >= max(thresholds.BEYOND_CHANCE, taken.faults)):
        if isinstance(taken.refusal, NoGames):
            return Fate.QUESTION if others and _is_square(taken.table) else Fate.SUMMARY
        return Fate.FAILURE if taken.refusal or taken.typical_error else Fate.GAMES
    if verdict.given.layout is Layout.PLAYERS:
        columns = range(verdict.block.grid.width)
        has_ratings = all(
            verdict.block.holding(kind, columns) for kind in (ColumnKind.NAMES, ColumnKind.RATINGS)
        )
        return Fate.PLAYERS if _is_of_people(verdict) or has_ratings else Fate.NOTHING
    if not context.wants_games_of(verdict.block.grid):
        return _fate_without_games(verdict)
    if _seems_to_have_games(verdict, context) or any(has_rows_of(verdict, each, context) for each in others):
        return Fate.QUESTION
    fate = _fate_without_games(verdict)
    is_left_over = others and fate in (Fate.NOTHING, Fate.HARDLY_GAMES)
    return _fate_by_shape(verdict, others) or fate if is_left_over else fate


def _is_square(table: Table) -> bool:
    """True if as many columns were taken for rounds as rows have results, so that it may be a faulty grid."""
    codes = table.grid.block(table.rows, table.columns(Meaning.ROUND))
    return bool(np.count_nonzero(codes.any(axis=1)) == codes.shape[1] > 2)


def _fate_by_shape(verdict: Verdict, others: list[Verdict]) -> Fate | None:
    """Return the fate of a left-over table whose rows pair two names with what may be a result, or None."""
    block = verdict.block
    if is_a_ranking(block) or vocabulary.has_word("words.notes_sheet", block.grid.sheet or ""):
        return None
    columns = [at for at in range(block.grid.width) if not block.is_harmless(at)]
    names = [people for at in columns if (people := block.profile(at).people)]
    kinds = Counter(block.profile(at).kind for at in columns)
    has_figures = kinds[ColumnKind.NUMBERS] > 1 or not kinds.keys().isdisjoint(_MAY_BE_RESULTS)
    if len(names) < 2 or not (has_figures or names[2:]):
        return None
    players = set[str]().union(*(each.taken.names for each in others if each.taken))
    are_players = sum(2 * len(each & players) > len(each) for each in names) > 1
    if are_players or _shares_out_points(block):
        return Fate.QUESTION
    # Beside a Name, other words are more often nicknames or groups than opponents and winners.
    has_a_winner = verdict.rivals and not block.columns(Meaning.NAME)
    return Fate.UNEXPLAINED if (has_figures or has_a_winner) and not heads_standings(block) else None


def _shares_out_points(table: Table) -> bool:
    """True if in most rows two cells side by side have 1 and 0, or ½ and ½."""
    grid = table.grid
    figures = grid.parse(grid.codes[table.rows[: thresholds.SAMPLED_CELLS]], cells.number, float)
    rows = (figures[:, 1:] + figures[:, :-1] == 1).sum(axis=0).max(initial=0)
    return bool(rows >= max(thresholds.FEW, thresholds.MOST * len(figures))) and not heads_standings(table)


def _is_a_faulty_summary(verdict: Verdict, others: list[Verdict]) -> bool:
    """True for a doubtful reading on a sheet such as Ranking, or one of strangers on a sheet such as Info."""
    reading, sheet = verdict.likeliest, verdict.block.grid.sheet or ""
    if not reading or verdict.is_proved or verdict.is_a_sequel or heads_a_list(verdict.block):
        return False
    is_of_notes = vocabulary.has_word("words.notes_sheet", sheet) and _strangers(reading, others) > 1 / 2
    return is_of_notes or vocabulary.has_word("words.summary_sheet", sheet)


def _is_of_colours(verdict: Verdict, others: list[Verdict]) -> bool:
    """True if the only guessed sides are two letters that play nowhere else, as each round's colours are."""
    reading = verdict.likeliest
    if not reading or reading.trust is Trust.SAID or [len(name) for name in reading.names] != [1, 1]:
        return False
    return _strangers(reading, others) == 1


def _is_a_stray(verdict: Verdict, others: list[Verdict]) -> bool:
    """True for what may be scratch work: a few guessed games among strangers, or more errors than games."""
    taken = verdict.taken
    if not taken or not taken.games:
        return False
    is_of_notes = vocabulary.has_word("words.notes_sheet", verdict.block.grid.sheet or "")
    if taken.games < thresholds.FEW and (verdict.block.heading_row is None or is_of_notes):
        return _strangers(taken, others) > 0
    is_of_its_own_kind = all(each.block.filled_titles != verdict.block.filled_titles for each in others)
    is_dwarfed = any(each.taken.games >= thresholds.BEYOND_CHANCE for each in others if each.taken)
    if taken.games == 1 and is_of_its_own_kind and is_dwarfed and not taken.table.columns(Meaning.DATE):
        return _strangers(taken, others) == 1  # It may be an example.
    is_the_lesser = _is_a_small_guess(taken) and not all(_is_a_small_guess(each.taken) for each in others)
    return (is_the_lesser or taken.games < taken.faults) and _strangers(taken, others) == 1


def _is_a_small_guess(reading: Reading | None) -> bool:
    return reading is not None and reading.trust is Trust.ASSUMED and reading.games < thresholds.BEYOND_CHANCE


def _strangers(reading: Reading, others: list[Verdict]) -> float:
    """Return the share of a reading's names that play in none of the other tables."""
    strangers = reading.names.difference(*(each.taken.names for each in others if each.taken))
    return len(strangers) / max(len(reading.names), 1)


def _seems_to_have_games(verdict: Verdict, context: ReadContext) -> bool:
    """True if a table for which no reading stands is still worth a question."""
    block = verdict.block
    if verdict.taken:
        was_nearly_read = verdict.taken.games >= thresholds.FEW
    else:
        was_nearly_read = verdict.may_be_games or bool(verdict.rivals and block.columns(Meaning.RESULT))
    if (
        was_nearly_read
        or verdict.given.layout
        or columns_of_named_rounds(block)
        or _has_rounds_in_some_notation(block)
    ):
        return True
    rows = np.union1d(block.rows, block.title_rows).astype(int)
    return not is_a_ranking(block) and len(rows_like_games(block.grid, rows, context.sport)) > 0


def _is_of_people(verdict: Verdict) -> bool:
    """True if a table has names, or facts of players. Any table may have an ID."""
    table = overruled(verdict.block, verdict.given)
    return name_column(table) is not None or bool(table.columns(*PLAYER_FACT_MEANINGS))


def _fate_without_games(verdict: Verdict) -> Fate:
    """Return the fate of a table with no games. Players are used unasked, so little may pass for them."""
    table = overruled(verdict.block, verdict.given)
    has_both_scores = {1, 2} <= {table.headings[at].number for at in table.columns(Meaning.SCORE)}
    if _is_headed_as_results(table) or ((verdict.rivals or has_both_scores) and not _is_of_people(verdict)):
        return Fate.NOTHING if verdict.rivals and is_a_ranking(table) else Fate.HARDLY_GAMES
    is_nameless = verdict.has_others and not any(table.profile(at).people for at in range(table.grid.width))
    if not _is_of_people(verdict) or (is_nameless and not table.columns(*NAMES, Meaning.ID, Meaning.FIDE_ID)):
        return Fate.NOTHING
    is_ranking = is_a_ranking(table) or any(_holds_places(table, at) for at in table.columns(Meaning.RANK))
    if table.columns(Meaning.POINTS, Meaning.SCORE) or (verdict.has_others and is_ranking):
        return Fate.SUMMARY
    has_only_names = all(
        each.meaning in (Meaning.UNKNOWN, Meaning.NAME, Meaning.NUMBER) for each in table.headings
    )
    return Fate.NOTHING if verdict.has_others and (has_only_names or _is_a_log(table)) else Fate.PLAYERS


def _is_a_log(table: Table) -> bool:
    """True if names recur in a table that has no rating, ID or birth year to tell namesakes apart."""
    named = name_column(table)
    telling = table.columns(*ALL_RATINGS, Meaning.ID, Meaning.FIDE_ID, Meaning.BIRTH_YEAR, Meaning.GIVEN_NAME)
    return named is not None and not telling and not table.profile(named).is_all_different


def _holds_places(table: Table, column: int) -> bool:
    """True unless a column has words, or a school's classes: `Class` is short for rank in Portuguese."""
    texts = table.profile(column).texts
    return 2 * sum(bool(re.fullmatch("[0-9]+ ?[A-Za-z]|[A-Za-z ]+[0-9]*", each)) for each in texts) <= len(
        texts
    )


def _is_headed_as_results(table: Table) -> bool:
    """True if the headings speak of opponents or results, so that the table is no list of players."""
    sides = {each.number for each in table.headings if each.names_a_side}
    has_sides = {1, 2} <= sides or any(each.side is SideLabel.OPPONENT for each in table.headings)
    return has_sides or bool(table.columns(Meaning.RESULT, Meaning.SET))


def _has_rounds_in_some_notation(table: Table) -> bool:
    """True if two unknown columns side by side hold short, varied codes, as rounds do in any notation."""
    rows = table.rows[: thresholds.SEARCHED_ROWS]
    enough = max(2, thresholds.MOST * len(rows))
    coded = []
    for column in table.columns(Meaning.UNKNOWN):
        # A percentage or a change of rating is no code.
        texts = filterfalse(re.compile(r"[+-]*[0-9.]+|.*%").fullmatch, table.cells(column, rows).texts)
        coded += [column] if sum(kind_of_cell(text) in _CODES for text in texts) > enough else []
    return any(column + 1 in coded for column in coded)

"""What becomes of each table of a file, in the light of the others."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

import numpy as np

from elobatch.model.inputs.recipe import Layout
from elobatch.read import thresholds, vocabulary
from elobatch.read.builders.player_columns import name_column
from elobatch.read.builders.players_table import PLAYER_FACT_MEANINGS
from elobatch.read.context import ReadContext
from elobatch.read.ledger.rows import rows_like_games
from elobatch.read.ledger.tables import has_rounds_in_some_notation, is_headed_as_results
from elobatch.read.no_games import NoGames
from elobatch.read.propose.headings import heads_a_list, overruled
from elobatch.read.propose.proposal import Trust
from elobatch.read.vocabulary import Meaning
from elobatch.read.weigh import Verdict
from elobatch.read.weigh.summaries import Repetition, find_repetitions, is_a_ranking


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
    SUMMARY = auto()
    SKIPPED = auto()
    NOTHING = auto()


@dataclass
class Workbook:
    """The verdicts on all the tables of one file."""

    verdicts: list[Verdict]
    context: ReadContext

    def fate_of(self, verdict: Verdict) -> Fate:
        """Return what is to be done with one of the tables."""
        taken, has_others = verdict.taken, self.has_games_besides(verdict)
        is_wanted = self.context.wants_games_of(verdict.block.grid)
        if verdict.given.layout is Layout.SKIP or (taken and not is_wanted):
            return Fate.SKIPPED
        if repetition := self._repetitions.get(verdict):
            return Fate.SUMMARY if repetition is Repetition.WHOLLY else Fate.MOSTLY_REPEATED
        if has_others and not verdict.given.says_how:
            if _is_a_faulty_summary(verdict):
                return Fate.SUMMARY
            if self._is_a_stray(verdict):
                return Fate.QUESTION
        if taken and (taken.stands or not has_others):
            if isinstance(taken.refusal, NoGames):
                return Fate.SUMMARY
            return Fate.FAILURE if taken.refusal or taken.typical_error else Fate.GAMES
        if verdict.given.layout is Layout.PLAYERS:
            return Fate.PLAYERS if _is_of_people(verdict) else Fate.NOTHING
        if is_wanted and self._pairs_names_with_results(verdict):
            return Fate.QUESTION
        return _fate_without_games(verdict, has_others=has_others)

    def has_games_besides(self, verdict: Verdict) -> bool:
        return len(self._with_games) > (verdict in self._with_games)

    @cached_property
    def _with_games(self) -> set[Verdict]:
        readings = ((each, each.taken) for each in self.verdicts if each.taken and each.taken.games)
        return {each for each, taken in readings if taken.stands}

    @cached_property
    def _repetitions(self) -> dict[Verdict, Repetition]:
        return find_repetitions(self.verdicts) if len(self.verdicts) > 1 else {}

    def _is_a_stray(self, verdict: Verdict) -> bool:
        """True for a table that may well be scratch work beside the real ones.

        It is a guess at a few games, or has more errors than games, and its names play nowhere else.
        """
        taken = verdict.taken
        if not taken or not taken.games:
            return False
        others = (each.taken.names for each in self._with_games - {verdict} if each.taken)
        strangers = taken.names.difference(*others)
        if taken.games < thresholds.FEW and verdict.block.heading_row is None:
            return bool(strangers)
        is_a_small_guess = taken.trust is Trust.ASSUMED and taken.games < thresholds.BEYOND_CHANCE
        return strangers == taken.names and (is_a_small_guess or taken.games < taken.faults)

    def _pairs_names_with_results(self, verdict: Verdict) -> bool:
        """True if a table that gave no games seems to have some."""
        block = verdict.block
        if verdict.given.layout or has_rounds_in_some_notation(block):
            return True
        if verdict.taken:
            if verdict.taken.games >= thresholds.FEW:
                return True
        elif verdict.may_be_games or (verdict.rivals and block.columns(Meaning.RESULT)):
            return True
        rows = np.union1d(block.rows, block.title_rows).astype(int)
        return not is_a_ranking(block) and len(rows_like_games(block.grid, rows, self.context.sport)) > 0


def _is_a_faulty_summary(verdict: Verdict) -> bool:
    """True for a table on a sheet such as Ranking which is neither a game list nor read beyond doubt."""
    is_named_so = vocabulary.has_word("words.summary_sheet", verdict.block.grid.sheet or "")
    return is_named_so and bool(verdict.likeliest) and not (verdict.is_proved or heads_a_list(verdict.block))


def _is_of_people(verdict: Verdict) -> bool:
    """True if a table has names, or facts of players. Any table may have an ID."""
    table = overruled(verdict.block, verdict.given)
    return name_column(table) is not None or bool(table.columns(*PLAYER_FACT_MEANINGS))


def _fate_without_games(verdict: Verdict, *, has_others: bool) -> Fate:
    """Return the fate of a table with no games. Players are used unasked, so little may pass for them."""
    table = overruled(verdict.block, verdict.given)
    if is_headed_as_results(table) or (verdict.rivals and not _is_of_people(verdict)):
        return Fate.HARDLY_GAMES
    if not _is_of_people(verdict):
        return Fate.NOTHING
    is_ranking = is_a_ranking(table) or bool(table.columns(Meaning.RANK))
    if table.columns(Meaning.POINTS, Meaning.SCORE) or (has_others and is_ranking):
        return Fate.SUMMARY
    has_only_names = all(each.meaning in (Meaning.UNKNOWN, Meaning.NAME) for each in table.headings)
    return Fate.NOTHING if has_others and has_only_names else Fate.PLAYERS

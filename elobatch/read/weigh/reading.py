"""One recipe, built, and what its games show of whether it can be right."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from elobatch.model.events.tournament import count_games, decided
from elobatch.model.frames import Array, positions
from elobatch.model.inputs.addresses import cell_position
from elobatch.model.inputs.recipe import Layout
from elobatch.model.problems.findings import Finding, Findings, Refusal
from elobatch.read import thresholds, vocabulary
from elobatch.read.builders import build
from elobatch.read.builders.lay_out import lay_out
from elobatch.read.builders.parsed_table import ParsedTable
from elobatch.read.context import ReadContext
from elobatch.read.games.event_header import EventHeader
from elobatch.read.propose.proposal import Guess, Proposal, Trust
from elobatch.read.recipes.roles import RESULT_MEANINGS
from elobatch.read.table import Table
from elobatch.read.vocabulary import Meaning, SideLabel


@dataclass(frozen=True, eq=False)
class Reading:
    """What came of building one proposal. Its findings are kept apart until it is taken."""

    proposal: Proposal
    table: Table
    findings: Findings
    parsed: ParsedTable | None = None
    refusal: Refusal | None = None

    @cached_property
    def games(self) -> int:
        """Return how many games have two sides and a result."""
        return count_games(self.parsed.tournament.games) if self.parsed else 0

    @cached_property
    def names(self) -> set[str]:
        """Return the names of everybody in its games."""
        return set(self.parsed.tournament.entrants["name"]) if self.parsed else set()

    @property
    def fits(self) -> bool:
        """True if it gives games, and so few errors that they may be the file's own."""
        return self.games > 0 and self.games >= thresholds.FEW * self.faults

    @property
    def stands(self) -> bool:
        """True if it fits, or if the headings or the user leave no other, whatever its errors."""
        return self.fits or self.trust is Trust.SAID

    @cached_property
    def faults(self) -> int:
        """Return how many errors it has, and games in which somebody would meet themselves."""
        if self.parsed is None:
            return self.findings.error_count
        games = self.parsed.tournament.games
        themselves = games["entrant"].to_numpy() == positions(games["opponent"])
        # A retirement lacks its winner, but is plainly a result.
        retirements = sum(each.key == "unknown-result.retired" for each in self.findings.gathered())
        return self.findings.error_count - retirements + int(themselves.sum()) // 2

    @cached_property
    def trust(self) -> Trust:
        """Return the trust in its proposal, or less if a guess leaves few games, or one side always wins."""
        trust = self.proposal.trust
        is_guessed_list = self.table.recipe.layout is Layout.GAMES and Trust.ASSUMED <= trust < Trust.SAID
        if not is_guessed_list or not self.parsed:
            return trust
        guessed = [each for each in self.proposal.guesses if each.trust < Trust.SAID]
        is_sparse = self.games < thresholds.SOME * len(self.parsed.rows) and not self.faults
        if is_sparse and any(each.names_sides or "pairing" in each.roles.values() for each in guessed):
            return Trust.FAR_FETCHED
        if any(each.names_sides for each in guessed) and _are_partly_figures(self.names):
            return Trust.FAR_FETCHED  # The rows have slipped against each other.
        if self.games < thresholds.BEYOND_CHANCE:
            return trust
        games = self.first_sides(thresholds.SAMPLED_CELLS)
        are_sides_guessed = any(each.names_sides and each.trust is Trust.PROVED for each in guessed)
        if are_sides_guessed and not self.table.recipe.owner and _is_lopsided(games):
            return Trust.FAR_FETCHED  # The columns have words in common only in rows that are no games.
        is_about_who_won = any(each.column is not None for each in guessed)
        is_headed_so = any(one.side is SideLabel.OUTCOME and one.names_a_side for one in self.table.headings)
        first_title = self.table.title(self.table.columns(Meaning.NAME)[0])
        is_headed_so |= vocabulary.has_word("words.win", first_title) and games["score"].min() == 1
        winners = games["name"].where(games["score"] == 1, games["rival"])
        is_one_sided = games["score"].nunique() == 1 or winners.nunique() == 1
        return Trust.DOUBTFUL if is_about_who_won and is_one_sided and not is_headed_so else trust

    @property
    def doubt(self) -> Guess | None:
        """Return the first guess that has a question of its own to ask, or None."""
        doubts = (each for each in self.proposal.guesses if each.doubt and each.trust is Trust.DOUBTFUL)
        return next(doubts, None) if self.proposal.trust is Trust.DOUBTFUL else None

    @property
    def has_scores(self) -> bool:
        """True if it reads figures, which tell more than a winner's name does."""
        return bool(self.table.columns(*RESULT_MEANINGS))

    @property
    def has_only_names(self) -> bool:
        """True if nothing but the order of its two sides says who won."""
        is_a_list = self.table.recipe.layout is Layout.GAMES
        return is_a_list and not self.has_scores and not self.table.columns(Meaning.WINNER)

    @cached_property
    def typical_error(self) -> Finding | None:
        """Return an error that most rows have in the same column, or None."""
        most = max(thresholds.FEW + 1, thresholds.MOST * len(self.table.rows))
        return self.findings.typical_error(at_least=most)

    @property
    def failing_column(self) -> int | None:
        """Return the column of the typical error, if it has a role that the games can do without."""
        cell = self.typical_error and self.typical_error.place.cell
        column = cell_position(cell)[1] if cell else None
        needed = (Meaning.NAME, Meaning.ROUND, Meaning.WINNER, Meaning.PAIRING, Meaning.UNKNOWN)
        return None if column in self.table.columns(*needed, *RESULT_MEANINGS) else column

    @property
    def has_mere_slips(self) -> bool:
        """True if its errors are those of single cells or of a detail, and do not show it to be wrong."""
        errors = self.faults
        if self.refusal or not errors:
            return False
        if self.table.recipe.layout is Layout.GAMES:
            return self.typical_error is None or self.failing_column is not None
        return (self.games > 0 and errors < thresholds.FEW) or self.failing_column is not None

    def first_sides(self, most: int | None = None, unlike: Sequence["Reading"] = ()) -> pd.DataFrame:
        """Return the first player's row of at `most` so many games, with their `name` and `rival`.

        Those come first that one of the readings `unlike` it lacks, or reads otherwise.
        """
        assert self.parsed is not None
        games, names = self.parsed.tournament.games, self.parsed.tournament.entrants["name"].to_numpy()
        games = games[decided(games)]
        if others := [each for each in unlike if each is not self]:
            shared = [np.isin(self.fingerprints, each.fingerprints) for each in others]
            games = games.assign(is_shared=np.all(shared, axis=0))
        if self.table.recipe.layout is Layout.GAMES:
            # A game's rows follow each other: two, or four in doubles.
            seats = np.where(games["partner"].notna(), 1, 2)
            games = games[(np.cumsum(seats) - seats) % 4 == 0]
        else:
            games = games[games["entrant"].to_numpy() < positions(games["opponent"])]
        games = (games.sort_values("is_shared", kind="stable") if others else games).iloc[:most]

        def side(player: str, partner: str) -> list[str]:
            seated = zip(positions(games[player]), positions(games[partner]), strict=True)
            return [" / ".join(names[at] for at in each if at >= 0) for each in seated]

        return games.assign(name=side("entrant", "partner"), rival=side("opponent", "opponent_partner"))

    @cached_property
    def fingerprints(self) -> Array:
        """Return a number for each player's part in each game, the same wherever that is read alike."""
        assert self.parsed is not None
        games, names = self.parsed.tournament.games, self.parsed.tournament.entrants["name"]
        games = games[decided(games)]
        hashed = pd.util.hash_array(names.to_numpy())
        facts = games[["row", "score", "kind"]].assign(name=hashed[games["entrant"]])
        facts["nth"] = facts.groupby(list(facts)).cumcount()
        return pd.util.hash_pandas_object(facts, index=False).to_numpy()

    def contradicts(self, other: "Reading") -> bool:
        """True if it has a game that the other has not, or has with another result."""
        return not np.isin(self.fingerprints, other.fingerprints).all()


def _are_partly_figures(names: set[str]) -> bool:
    """True if many of the names have no letter, and many others have."""
    figures = sum(not any(map(str.isalpha, name)) for name in names)
    return min(figures, len(names) - figures) > max(thresholds.FEW, thresholds.SOME * len(names))


def _is_lopsided(games: pd.DataFrame) -> bool:
    """True if nobody changes sides, and one side has only a few values, as a round or a group has."""
    ours, theirs = set(games["name"]), set(games["rival"])
    return ours.isdisjoint(theirs) and min(len(ours), len(theirs)) <= thresholds.FEW


def try_reading(block: Table, proposal: Proposal, header: EventHeader, context: ReadContext) -> Reading:
    """Build a proposal, keeping all that goes wrong with it to itself."""
    trial, table = context.trial(), replace(block, recipe=proposal.recipe)
    try:
        table = lay_out(block, proposal.recipe, trial)
        return Reading(proposal, table, trial.findings, build(table, header, trial))
    except Refusal as refusal:
        return Reading(proposal, table, trial.findings, refusal=refusal)

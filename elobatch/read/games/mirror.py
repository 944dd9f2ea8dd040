"""Checking each cell of a crosstable against the opponent's."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

from elobatch.model.events.tournament import Colour
from elobatch.model.frames import Array
from elobatch.model.inputs.grid import Grid
from elobatch.model.problems.findings import Findings, Severity
from elobatch.model.ratings.codes import GameKind
from elobatch.read import vocabulary
from elobatch.read.columns.records import Records
from elobatch.read.values.outcomes import sets_in
from elobatch.read.vocabulary import Meaning

_PAGE_ROWS = 150
"""Where chess-results stops a page."""

_MOST_DOUBLE_ZEROS = 4
"""With more such cells in one table, 0 against 0 is how it marks a game that was not played."""

Numbering = Mapping[int, int]
"""From the number that stands for an opponent to their position in the table."""


class Claim(NamedTuple):
    """What one cell says of one game."""

    player: int
    """A position in the table."""
    slot: int
    """The round, or which game between the two it is."""
    opponent: int
    """As the table numbers them; 0 for a bye."""
    kind: GameKind
    score: float
    colour: Colour
    column: int
    text: str
    allocated: bool = False


def mirrors_of(claims: list[Claim], numbering: Numbering) -> list[Claim | None]:
    """Return, for each claim, what the opponent's row says of the same game, or None."""
    games = {(each.player, numbering.get(each.opponent), each.slot): each for each in claims}
    return [games.get((numbering.get(each.opponent, -1), each.player, each.slot)) for each in claims]


@dataclass
class MirrorCheck:
    """A check that both players' rows of a crosstable say the same of each game."""

    players: Records
    names: Array
    numbering: Numbering
    unreadable: set[tuple[int, int]]
    findings: Findings
    by_round: bool
    """Whether a game stands in the same column of both rows."""

    def check(self, claims: list[Claim]) -> list[Claim]:
        """Return the byes and the claims that the opponent's row confirms, and report the rest."""
        claims = self._with_double_forfeits(claims)
        self._report_unknown_opponents([each for each in claims if each.opponent not in self.numbering])
        in_slot = {(each.player, each.slot): each for each in claims} if self.by_round else {}
        confirmed = []
        for claim, other in zip(claims, mirrors_of(claims, self.numbering), strict=True):
            rival = self.numbering.get(claim.opponent)
            if not claim.opponent:
                confirmed.append(claim)
            elif rival == claim.player:
                self._report("error", "self-pairing", claim)
            elif rival is None:
                continue
            elif other:
                if self._agree(claim, other):
                    confirmed.append(claim)
            elif not self._already_reported(rival, claim):
                self._report("error", "rows-disagree.opponent", claim, in_slot.get((rival, claim.slot)))
        return confirmed

    def _with_double_forfeits(self, claims: list[Claim]) -> list[Claim]:
        """Return the claims with 0-0 as a forfeit, if a player has withdrawn or a grid has no other mark."""
        grid, rows = self.players.origin, self.players.rows
        lost = [each for each in claims if each.kind is GameKind.PLAYED and each.score == 0]
        lost = [each for each in lost if not self._shows_a_lost_score(each)]
        void = list(compress(lost, mirrors_of(lost, self.numbering)))
        if not void or not isinstance(grid, Grid):  # A TRF has a code of its own for a forfeit.
            return claims
        counts = Counter(each.player for each in void)
        marked = {at for at in counts if vocabulary.has_word("words.withdrawn", " ".join(grid.row(rows[at])))}
        gone = marked | {player for player, count in counts.items() if count > 1}
        for claim in {each.player: each for each in reversed(void) if each.player in gone}.values():
            self._report("warning", "double-forfeit-assumed.withdrawn", claim)
        unplayed = {each for each in void if gone & {each.player, self.numbering[each.opponent]}}
        has_marks = self.by_round or any(each.kind is GameKind.FORFEIT for each in claims)
        if not has_marks or len(void) > _MOST_DOUBLE_ZEROS:
            for claim in void:
                if claim not in unplayed and claim.player < self.numbering[claim.opponent]:
                    self._report("warning", "double-forfeit-assumed.grid", claim)
            unplayed = set(void)
        return [each._replace(kind=GameKind.FORFEIT) if each in unplayed else each for each in claims]

    def _shows_a_lost_score(self, claim: Claim) -> bool:
        """True for a grid's cell such as `2-6 3-6`, which unlike a bare 0 can be no double forfeit."""
        is_played = claim.kind is GameKind.PLAYED and not self.by_round
        return is_played and any(theirs for _, theirs in sets_in(claim.text))

    def _already_reported(self, rival: int, claim: Claim) -> bool:
        """True if the opponent's cell for this game may be one that was reported as unreadable."""
        if self.by_round:
            return (rival, claim.column) in self.unreadable
        return any(rival == position for position, _ in self.unreadable)

    def _agree(self, claim: Claim, other: Claim) -> bool:
        """True if both cells of a game give the same kind, and at most one point between them.

        Conflicts and oddities, such as the same colour twice, are reported once, from the earlier row.
        """
        error = None
        if claim.kind is not other.kind:
            error = "rows-disagree.kind"
        elif claim.score + other.score > 1:
            error = "rows-disagree.result"
        elif claim.score + other.score == 0 and any(map(self._shows_a_lost_score, (claim, other))):
            error = "rows-disagree.both-lost"
        if claim.player < other.player:
            if error:
                self._report("error", error, claim, other)
            elif claim.kind is GameKind.NOT_PLAYED:
                self._report("warning", "not-played", claim, other)
            elif claim.kind is GameKind.PLAYED and claim.score + other.score < 1:
                self._report("warning", "score-below-one", claim, other)
            if claim.colour and claim.colour is other.colour and claim.kind is GameKind.PLAYED:
                self._report("warning", "same-colour", claim, other)
        return error is None

    def _report_unknown_opponents(self, claims: list[Claim]) -> None:
        """Record an error for each opponent who has no row, or just one if the table seems cut off."""
        last = max(self.numbering, default=0)
        beyond = {claim.opponent for claim in claims if claim.opponent > last}
        if len(beyond) >= 3 or (beyond and len(self.numbering) == _PAGE_ROWS):
            first = next(claim for claim in claims if claim.opponent > last)
            self._report("error", "table-cut-off", first, rows=len(self.numbering), highest=max(beyond))
            claims = [claim for claim in claims if claim.opponent <= last]
        for claim in (each for each in claims if each.opponent):
            self._report("error", "unknown-opponent", claim, number=claim.opponent, rows=len(self.numbering))

    def _report(
        self, severity: Severity, key: str, claim: Claim, other: Claim | None = None, /, **details: object
    ) -> None:
        """Record a finding at a claim's cell, with the opponent's name and cell if they are known."""
        rival, origin, rows = self.numbering.get(claim.opponent), self.players.origin, self.players.rows
        if rival is not None:
            expected_in = claim.column if self.by_round else self.players[Meaning.NAME].position
            there = origin.place(rows[rival], other.column if other else expected_in).within_sheet
            details |= {"opponent": self.names[rival], "there": there, "other": other.text if other else ""}
        place = origin.place(rows[claim.player], claim.column)
        self.findings.add(severity, key, place, name=self.names[claim.player], value=claim.text, **details)

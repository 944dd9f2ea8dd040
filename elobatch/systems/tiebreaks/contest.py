"""An event as tie-breaks see it: each competitor's rounds, counted in one kind of points."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile

from elobatch.model.choices import TieBreakRules
from elobatch.model.events.standings import RoundKind, RoundResult
from elobatch.model.events.tiebreaks import TieBreak

FORFEITS = (RoundKind.FORFEIT_WIN, RoundKind.FORFEIT_LOSS)
MET = (RoundKind.PLAYED, RoundKind.PENDING)


@dataclass(frozen=True, eq=False)
class Contest:
    """Every competitor's rounds. A competitor is a player or a team, and goes by their position here."""

    records: Sequence[Sequence[RoundResult]]
    bonuses: Sequence[float]
    """Points besides those of the rounds. A penalty is negative."""
    draw: float = 0.5
    win: float = 1
    is_prearranged: bool = False
    """Whether the pairings were fixed beforehand, as in a round robin (15.2)."""
    numbers: Sequence[int] = ()
    ratings: Sequence[float | None] = ()
    unit: str = ""
    """For teams: MP or GP."""
    secondary: "Contest | None" = None
    """For teams: the same matches, counted in the other unit."""

    @cached_property
    def scores(self) -> list[float]:
        return [
            bonus + sum(each.points for each in record)
            for record, bonus in zip(self.records, self.bonuses, strict=True)
        ]

    def counted_in(self, unit: str) -> "Contest":
        """Return a team event by match points or by game points. With no unit, return it as it is."""
        return self.secondary if self.secondary and unit == self.secondary.unit else self

    def as_seen_by(self, tiebreak: TieBreak) -> "Contest":
        """Return the contest with forfeits as games, if it is prearranged (15.2) or the event says so."""
        return self.with_forfeits_played if self.is_prearranged or tiebreak.counts_forfeits else self

    def games_of(self, competitor: int, tiebreak: TieBreak) -> list[RoundResult]:
        """Return the games played over the board. Before 2026, 15.2 made a round robin's forfeits such."""
        is_lenient = self.is_prearranged and tiebreak.edition is not TieBreakRules.OF_2026
        record = (self.with_forfeits_played if is_lenient else self).records[competitor]
        return [each for each in record if each.kind is RoundKind.PLAYED]

    @cached_property
    def with_forfeits_played(self) -> "Contest":
        def played(each: RoundResult) -> RoundResult:
            is_forfeit = each.kind in FORFEITS and each.opponent is not None
            return each._replace(kind=RoundKind.PLAYED) if is_forfeit else each

        return replace(self, records=[list(map(played, record)) for record in self.records])

    @cached_property
    def with_last_round_drawn(self) -> "Contest":
        """Return the contest as if every pairing of its last round had ended in a draw (8.3)."""

        def drawn(last: RoundResult) -> RoundResult:
            is_paired = last.opponent is not None
            return last._replace(kind=RoundKind.PLAYED, points=self.draw) if is_paired else last

        return replace(self, records=[[*each[:-1], *map(drawn, each[-1:])] for each in self.records])

    def adjusted_scores(self, edition: TieBreakRules | None) -> list[float]:
        """Return each competitor's score as it counts in the opponents' tie-breaks."""
        return (
            self._with_all_unplayed_drawn if edition is TieBreakRules.VIRTUAL else self._with_last_byes_drawn
        )

    @cached_property
    def _with_last_byes_drawn(self) -> list[float]:
        """Return the scores with a draw for each requested bye after which one never came back (16.3.2)."""
        absences = (takewhile(lambda each: each.is_voluntary, reversed(record)) for record in self.records)
        return [
            score + sum(self.draw - each.points for each in last if each.kind is RoundKind.REQUESTED_BYE)
            for score, last in zip(self.scores, absences, strict=True)
        ]

    @cached_property
    def _with_all_unplayed_drawn(self) -> list[float]:
        return [
            score + sum(self.draw - each.points for each in record if each.kind not in (*MET, RoundKind.FREE))
            for score, record in zip(self.scores, self.records, strict=True)
        ]

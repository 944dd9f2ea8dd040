"""Which warnings concern one player."""

from collections.abc import Sequence

from elobatch.engine.checks import assumptions
from elobatch.engine.pipeline import Run
from elobatch.engine.rating.period import Period
from elobatch.model.problems.findings import Finding, Findings
from elobatch.model.problems.messages import Problem, in_words
from elobatch.model.text import squash

_NAME_DETAILS = ("name", "opponent", "other")
_CODES_THAT_COUNT_PLAYERS = ("k-assumed", "below-1400")
"""These count players, and are found again for ours alone."""
_ROW_LEVEL_CODES = ("bad-birth-year", "bad-fide-id", "bad-k", "unknown-title", "struck-through")
"""These name nobody, but stand in somebody's row."""


def problems_of(run: Run, period: Period, positions: Sequence[int]) -> list[Problem]:
    """Return the run's problems that concern the players at these positions, or whole files or events."""
    players = period.players.iloc[list(positions)]
    roster, tournament = period.period_games.participants.roster, period.period_games.participants.tournament
    people = period.period_games.participants.players["person"][players.index]
    names = {squash(name) for name in roster.spellings["name"][roster.spellings["person"].isin(people)]}
    games = period.games.index[period.games["player_key"].isin(players["key"])]
    places = [
        *map(tournament.result_place, games),
        *roster.listed["place"][roster.listed["person"].isin(people)],
    ]
    rows = {place.row for place in places}

    def concerns(finding: Finding) -> bool:
        """True if a finding names one of these players, stands in their row, or is about no one player."""
        if finding.code in _CODES_THAT_COUNT_PLAYERS or finding.variant == "overflow":
            return False
        if "name" in finding.details:
            return any(squash(str(finding.details.get(each, ""))) in names for each in _NAME_DETAILS)
        return finding.code not in _ROW_LEVEL_CODES or finding.place.row in rows

    relevant = list(filter(concerns, run.findings))
    counted = Findings()
    assumptions.check_players(players, counted)
    return in_words([*relevant, *counted.gathered()], run.words)

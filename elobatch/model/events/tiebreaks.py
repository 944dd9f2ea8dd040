"""A tie-break as an event announces it. Codes and articles are those of FIDE's Handbook, C.07."""

from typing import NamedTuple

from elobatch.model.choices import TieBreakRules

POINTS, MATCH_UNIT, GAME_UNIT = "PTS", "MP", "GP"

FOR_ANYBODY = {
    "DE": "P:",
    **dict.fromkeys(("WIN", "WON", "BPG", "BWG", "REP", "STD"), ""),
    "PS": "C:",
    "TPN": "R",
    **dict.fromkeys(("BH", "FB", "SB"), "CMP:"),
    "AOB": "FP:",
    "KS": "L:",
}
BY_RATINGS = {"ARO": "CMU", **dict.fromkeys(("TPR", "PTP", "APRO", "APPO"), "U"), "RTNG": "RU"}
FOR_TEAMS = {
    **dict.fromkeys((MATCH_UNIT, GAME_UNIT, "MPvGP", "BC", "TBR", "BBE"), ""),
    **dict.fromkeys(("EDE", "EDEBT", "EDEBB", "EDET", "EDEB"), "P"),
    **dict.fromkeys(("EMMSB", "EMGSB", "EGMSB", "EGGSB"), "CP"),
    "SSSC": "FP",
}
MODIFIERS = FOR_ANYBODY | BY_RATINGS | FOR_TEAMS
"""Each tie-break's name, with the letters of the modifiers that it takes. A colon stands for `:MP`."""
KNOWN_CODES = {"known": ", ".join(FOR_ANYBODY | BY_RATINGS), "for_teams": ", ".join(FOR_TEAMS)}
"""For the messages that list them."""


class TieBreak(NamedTuple):
    """One tie-break with its modifiers (14)."""

    name: str
    """A key of MODIFIERS, or else an event's own, which cannot be worked out."""
    score: str = ""
    """For teams: MP or GP, if not the score that decides the event."""
    low_cuts: int = 0
    high_cuts: int = 0
    counts_forfeits: bool = False
    is_reversed: bool = False
    is_fore: bool = False
    limit: int = 0
    """By how many half points Koya's line is moved."""
    unrated: int = 0
    """The rating that the event has announced for its unrated players."""
    edition: TieBreakRules | None = None

    @property
    def is_known(self) -> bool:
        return self.name in MODIFIERS

    @property
    def code(self) -> str:
        """Return the tie-break as a TRF writes it, such as `BH:MP/C1/P`."""
        modifiers = (
            self.low_cuts and f"{'M' if self.high_cuts else 'C'}{self.low_cuts}",
            self.limit and f"L{self.limit:+}",
            self.unrated and f"U{self.unrated}",
            self.is_fore and "F",
            self.is_reversed and "R",
            self.counts_forfeits and "P",
        )
        name = f"{self.name}:{self.score}" if self.score else self.name
        return "/".join([name, *(each for each in modifiers if each)])

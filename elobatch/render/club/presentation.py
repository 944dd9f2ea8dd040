"""The settings that a club's files show."""

from datetime import date
from typing import NamedTuple

from elobatch.locales.words import Words
from elobatch.systems import System
from elobatch.systems.interface import RuleOptions


class Rules(NamedTuple):
    """What a calculator goes by."""

    system: System
    k: float | None
    rule_options: RuleOptions
    game_by_game: bool
    day: date
    standard: bool = True


class Presentation(NamedTuple):
    title: str
    words: Words
    season_starts: int
    rules: Rules

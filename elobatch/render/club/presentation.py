"""The settings that a club's files show."""

from datetime import date
from typing import NamedTuple

from elobatch.locales.words import Words
from elobatch.systems import System
from elobatch.systems.interface import RuleOptions


class Rules(NamedTuple):
    """The rating system and settings that a calculator page computes with."""

    system: System
    k: float | None
    rule_options: RuleOptions
    game_by_game: bool
    day: date
    standard: bool = True
    guests: bool = False
    """Whether whoever is no member plays on the rating that they bring, and so may have none."""
    of_latest_month: "Rules | None" = None
    """In a club: the rules under which its latest list was made."""


class Presentation(NamedTuple):
    """The title, language, first month of the season and rating rules of a club's published files."""

    title: str
    words: Words
    season_starts: int
    rules: Rules

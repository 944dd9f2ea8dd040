"""A club's settings. This one table gives their defaults, their checks and their controls in the app."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum, auto
from typing import Any, Literal, NamedTuple

import numpy as np

from elobatch.engine.options import Options
from elobatch.locales import Language
from elobatch.locales.words import Words
from elobatch.model import days
from elobatch.model.choices import DateOrder, UpdateInterval
from elobatch.model.days import Month, parse_month
from elobatch.model.events.sport import RatingScale
from elobatch.model.inputs.limits import LARGEST_ADVANTAGE
from elobatch.model.inputs.recipe import NamedColumn
from elobatch.model.problems.findings import Finding
from elobatch.model.text import tidy
from elobatch.read.containers.encodings import LATIN_PAGES, WESTERN, Encodings, is_text_encoding
from elobatch.render.club.presentation import Presentation, Rules
from elobatch.systems import System
from elobatch.systems.interface import START_RATING, RatingSystem, RuleOptions

FORMAT = 1


class Newcomers(StrEnum):
    """How an unrated newcomer gets a rating: the club's start rating, or by FIDE's rules."""

    START = auto()
    FIDE = auto()


class NonMembers(StrEnum):
    """What a player who is not in the members table becomes: a member, or an unlisted guest."""

    JOIN = auto()
    GUEST = auto()


ValueKind = Literal["text", "number", "rating", "month", "choice", "check"]


class Setting(NamedTuple):
    """The definition of one setting: its kind, its valid values, and where it applies."""

    kind: ValueKind
    is_valid: Callable[[Any, RatingScale], bool] = lambda value, scale: True
    """It is asked only about a value of the right kind."""
    choices: Collection[str] = ()
    applies_to: Callable[[RatingSystem], bool] = lambda system: True
    """Under any other system, a value but the default is an error, unless the setting is `harmless`."""
    harmless: bool = False
    datable: bool = False
    """It may change from some month on, under `[[changes]]`."""
    in_the_app: bool = True


def _setting(default: Any, *facts: Any, **more: Any) -> Any:
    """Return a field of `Settings`. The other arguments are those of `Setting`."""
    return field(default=default, metadata={"setting": Setting(*facts, **more)})


def _choice(default: StrEnum, **rest: Any) -> Any:
    """Return a field of `Settings` whose value is any member of the default's enum."""
    return _setting(default, "choice", choices=list(type(default)), **rest)


def _system_rule(name: str) -> dict[str, Any]:
    """Return the `Setting` arguments for a rule that only some systems have and that may change by month."""
    return {"applies_to": lambda system: name in system.heeds, "datable": True}


def _whole_number_between(lowest: int, highest: int) -> Callable[[Any, RatingScale], bool]:
    """Return a check that a value is an integer from `lowest` to `highest`."""
    return lambda value, _: type(value) is int and lowest <= value <= highest


@dataclass(frozen=True)
class Settings:
    """A club's checked settings, from its club.toml."""

    folder_name: str
    format: int = _setting(FORMAT, "number", _whole_number_between(FORMAT, FORMAT), in_the_app=False)
    name: str = _setting("", "text", lambda value, _: bool(tidy(value)))
    lang: Language = _choice(Language.EN)
    system: System = _choice(System.FIDE)
    start: "Month | None" = _setting(None, "month", lambda value, _: parse_month(value) is not None)
    opening_list: bool = _setting(False, "check")
    k: float | None = _setting(None, "number", lambda value, scale: scale.has_k(value), **_system_rule("k"))
    start_rating: float = _setting(
        START_RATING, "rating", lambda value, scale: scale.has_rating(value), datable=True
    )
    update: UpdateInterval = _choice(UpdateInterval.MONTH, **_system_rule("update"))
    home_advantage: float = _setting(
        0, "number", lambda value, _: abs(value) <= LARGEST_ADVANTAGE, **_system_rule("home_advantage")
    )
    margin: bool = _setting(False, "check", **_system_rule("margin"))
    newcomers: Newcomers = _choice(Newcomers.START, applies_to=lambda system: system.floor > 0)
    non_members: NonMembers = _choice(NonMembers.JOIN)
    separate_pools: bool = _setting(
        False, "check", applies_to=lambda system: system.sport.pools, harmless=True
    )
    season_starts: int = _setting(1, "number", _whole_number_between(1, 12))
    inactive_after_months: int = _setting(12, "number", _whole_number_between(1, 9999))
    date_order: DateOrder | None = _setting(None, "choice", choices=list(DateOrder))
    encoding: str | None = _setting(None, "text", lambda value, _: is_text_encoding(value))
    latin_page: str = _setting(WESTERN, "choice", choices=LATIN_PAGES, in_the_app=False)
    columns: tuple[NamedColumn, ...] = ()
    changes: tuple[tuple[Month, dict[str, Any]], ...] = ()
    """New values, each with the month from which they hold."""
    guess: Finding | None = None
    """If club.toml is not Unicode, the warning that says how it was read."""

    @property
    def title(self) -> str:
        """Return the club's name, or else its folder's."""
        return self.name or self.folder_name

    @property
    def words(self) -> Words:
        """Return the texts for the club's language and sport."""
        return Words(self.lang, self.system.rules.sport.name)

    @property
    def options(self) -> Options:
        """Return the engine's options for reading the club's files: system, dates, encoding, language."""
        return Options(
            self.system,
            date_order=self.date_order,
            encoding=self.encoding,
            lang=self.lang,
            latin_page=self.latin_page,
        )

    @property
    def encodings(self) -> Encodings:
        return self.options.encodings

    @property
    def keeps_pools(self) -> bool:
        """True if the club rates standard, rapid and blitz apart, and its sport has such pools."""
        return self.separate_pools and self.system.rules.sport.pools

    @property
    def opening_month(self) -> "Month | None":
        """Return the month before `start`, if the starting ratings are published as its list."""
        return self.start - days.months(1) if self.opening_list and self.start is not None else None

    @property
    def first_listed(self) -> "Month | None":
        """Return the month of the first list, or None if the first game decides that."""
        return self.start if self.opening_month is None else self.opening_month

    def in_month(self, month: Month) -> "Settings":
        """Return the settings in force in a month, with the `[[changes]]` up to then applied."""
        in_force = (new for since, new in self.changes if since <= month)
        return replace(
            self, **{key: value for new in in_force for key, value in new.items() if key != "regress"}
        )

    def regress_in(self, month: Month) -> float:
        """Return the share of the way that ratings move to the start rating as this month begins, or 0."""
        return float(max((new.get("regress", 0) for since, new in self.changes if since == month), default=0))

    @property
    def rule_options(self) -> RuleOptions:
        """Return what the rating system needs: start rating, floor, home advantage and margin."""
        floor = self.newcomers is Newcomers.FIDE
        return RuleOptions(self.start_rating, floor, True, self.home_advantage, self.margin)

    def presentation(self, latest: str) -> Presentation:
        """Return the title, language, season and rules that the published files show.

        The rules are those of the month after the `latest` list, which its ratings will be played on.
        """
        month = np.datetime64(latest)
        rules = self._rules_in(month + days.months(1))._replace(of_latest_month=self._rules_in(month))
        return Presentation(self.title, self.words, self.season_starts, rules)

    def _rules_in(self, month: Month) -> Rules:
        """Return what a calculator needs to know of the rules of a month."""
        in_force = self.in_month(month)
        return Rules(
            self.system,
            in_force.k,
            in_force.rule_options,
            in_force.update is UpdateInterval.GAME,
            days.first_day(month),
            guests=self.non_members is NonMembers.GUEST,
        )


SETTINGS: dict[str, Setting] = {
    each.name: each.metadata["setting"] for each in fields(Settings) if each.metadata
}
DEFAULTS = Settings(folder_name="")

CHANGES = {
    "from": SETTINGS["start"],
    **{name: each for name, each in SETTINGS.items() if each.datable},
    "regress": Setting("number", lambda value, _: 0 <= value <= 1),
}
"""What a table under `[[changes]]` may have."""

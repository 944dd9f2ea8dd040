"""The options of a run, checked once for the command line and for Python."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass, field

from elobatch.engine.typed_details import TypedDetails
from elobatch.locales import Language
from elobatch.locales.words import Words
from elobatch.model.choices import (
    DateOrder,
    NormEvent,
    Pool,
    RatingsFrom,
    Share,
    TieBreakRules,
    UpdateInterval,
)
from elobatch.model.days import Month, parse_month
from elobatch.model.events.sport import Sport
from elobatch.model.events.tiebreaks import KNOWN_CODES
from elobatch.model.inputs.limits import LARGEST_ADVANTAGE, MOST_ROUNDS
from elobatch.model.inputs.recipe import NamedColumn
from elobatch.model.inputs.source import Source
from elobatch.model.problems.findings import Findings, Phrase
from elobatch.model.problems.messages import BadOption, UsageError
from elobatch.read.arbiter.tiebreaks import UnknownTieBreak, parse_order
from elobatch.read.containers.encodings import Encodings, is_text_encoding, own_latin_page
from elobatch.read.context import ReadContext
from elobatch.read.recipes.book import RecipeBook
from elobatch.read.recipes.roles import USUAL_ROLES, fault_in
from elobatch.read.values.personal import federation_in
from elobatch.systems import System


def read_date(text: str | None, language: Language) -> datetime.date | None:
    """Parse an option's ISO date, passing None through. Raise UsageError for anything else."""
    try:
        return None if text is None else datetime.date.fromisoformat(text)
    except ValueError:
        raise UsageError(Words(language)("usage.date", value=text)) from None


def read_month(text: str | None, language: Language) -> "Month | None":
    """Parse an option's month such as `2026-11`, passing None through. Raise UsageError if it is none."""
    month = None if text is None else parse_month(text)
    if text is not None and month is None:
        raise UsageError(Words(language)("usage.month", value=text))
    return month


@dataclass(frozen=True)
class Options:
    """The options of one run. Making one with a wrong value raises BadOption."""

    system: System = System.FIDE
    pool: Pool | None = None
    date: datetime.date | None = None
    period: "Month | None" = None
    date_order: DateOrder | None = None
    encoding: str | None = None
    k: float | None = None
    start_rating: float | None = None
    players: tuple[Source, ...] = ()
    fide_list: tuple[Source, ...] = ()
    ratings_from: RatingsFrom = RatingsFrom.EVENT
    sheet: str | None = None
    lang: Language = Language.EN
    strict: bool = False
    columns: tuple[NamedColumn, ...] = ()
    recipe: Source | None = None
    host: str | None = None
    rounds: int | None = None
    norm_event: NormEvent | None = None
    submission: bool = False
    home_advantage: float = 0
    margin: bool = False
    one_period: bool = False
    update: UpdateInterval | None = None
    """If it is None, only a long list with no dates goes game by game."""
    tiebreaks: str | None = None
    tiebreak_rules: TieBreakRules | None = None
    prizes: Source | None = None
    share: Share | None = None
    latin_page: str | None = None
    """The one Latin code page that a text file may be guessed to have. By default it is the computer's."""
    details: TypedDetails = field(default_factory=TypedDetails)

    def __post_init__(self) -> None:
        """Raise BadOption for the first option that is wrong."""
        for fault in self._faults():
            raise BadOption(fault, self.words)

    def _faults(self) -> Iterator[Phrase]:
        """Yield a message for each option that is invalid, or that the rating system does not use."""
        rules = self.system.rules
        for name in ("k", "home_advantage", "margin"):
            if getattr(self, name) and name not in rules.heeds:
                yield Phrase("usage.not-heeded", {"option": name.replace("_", "-"), "system": self.system})
        if self.update is UpdateInterval.GAME and "update" not in rules.heeds:
            yield Phrase("usage.not-heeded", {"option": "update game", "system": self.system})
        if self.one_period and self.period is not None:
            yield Phrase("usage.one-period")
        if not abs(self.home_advantage) <= LARGEST_ADVANTAGE:
            yield Phrase("usage.home-advantage", {"most": LARGEST_ADVANTAGE})
        if self.k is not None and not rules.scale.has_k(self.k):
            yield Phrase("usage.k")
        if self.start_rating is not None and (rules.floor or not rules.scale.has_rating(self.start_rating)):
            yield Phrase("usage.start-rating")
        if self.encoding is not None and not is_text_encoding(self.encoding):
            yield Phrase("usage.encoding", {"value": self.encoding})
        if self.host is not None and not federation_in(self.host):
            yield Phrase("usage.host", {"value": self.host})
        if self.rounds is not None and self.rounds not in range(1, MOST_ROUNDS + 1):
            yield Phrase("usage.rounds", {"most": MOST_ROUNDS})
        if (self.norm_event or self.submission) and not rules.scale.official:
            yield Phrase("usage.fide-only", {"option": "--submission" if self.submission else "--norm-event"})
        try:
            parse_order(self.tiebreaks or "")
        except UnknownTieBreak as unknown:
            yield Phrase("problem.bad-tiebreak", {"value": str(unknown), **KNOWN_CODES})
        if fault := fault_in(self.columns):
            yield Phrase(
                "usage.column", {"value": "=".join(filter(None, fault)), "roles": ", ".join(USUAL_ROLES)}
            )

    @property
    def encodings(self) -> Encodings:
        """Return the encoding that the user chose, if any, and the Latin code page to guess otherwise."""
        return Encodings(self.encoding, self.latin_page or own_latin_page())

    @property
    def words(self) -> Words:
        """Return the translator for the chosen language and the system's sport."""
        return Words(self.lang, self.sport.name)

    @property
    def sport(self) -> Sport:
        """Return how the chosen system's results are written: as chess or as matches."""
        return self.system.rules.sport

    def read_context(self, findings: Findings) -> ReadContext:
        """Return the ReadContext for reading files under these options, recording into `findings`."""
        scale = self.system.rules.scale
        return ReadContext(
            findings,
            self.sport,
            scale,
            self.pool,
            self.date_order,
            self.encodings,
            self.sheet,
            RecipeBook(choices=self.columns),
            has_fide_list=bool(self.fide_list) and scale.official,
        )

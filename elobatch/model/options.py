"""The options of a run, checked once for the command line and for Python."""

import math
from dataclasses import dataclass
from datetime import date

from elobatch.locales import Language
from elobatch.locales.words import Words
from elobatch.model.choices import DateOrder, Pool, RatingsFrom, System
from elobatch.model.days import parse_month
from elobatch.model.problems import UsageError
from elobatch.model.source import Source

START_RATING = 1500
LARGEST_K = 1000
FIDE_RATINGS = range(100, 3501)
LARGEST_ELO_RATING = 100_000


def is_valid_k(k: float, system: System) -> bool:
    return math.isfinite(k) and 0 < k <= LARGEST_K and (system is System.ELO or k == int(k))


def is_valid_rating(rating: float, system: System) -> bool:
    if system is System.ELO:
        return 0 < rating <= LARGEST_ELO_RATING
    return math.isfinite(rating) and rating == int(rating) and int(rating) in FIDE_RATINGS


def is_text_encoding(name: str) -> bool:
    try:
        b"text".decode(name, "ignore")
    except (LookupError, ValueError):
        return False
    return True


def read_date(text: str | None, language: Language) -> int:
    """The day that an option gives as YYYY-MM-DD; 0 without one."""
    if text is None:
        return 0
    try:
        return date.fromisoformat(text).toordinal()
    except ValueError:
        raise UsageError(Words(language)("usage.date", value=text)) from None


def read_month(text: str | None, language: Language) -> int | None:
    month = None if text is None else parse_month(text)
    if text is not None and month is None:
        raise UsageError(Words(language)("usage.month", value=text))
    return month


@dataclass(frozen=True)
class Options:
    system: System = System.FIDE
    pool: Pool | None = None
    date: int = 0
    period: int | None = None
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

    def __post_init__(self) -> None:
        words = Words(self.lang)
        if self.k is not None and not is_valid_k(self.k, self.system):
            raise UsageError(words("usage.k"))
        if self.start_rating is not None and (
            self.fide or not is_valid_rating(self.start_rating, self.system)
        ):
            raise UsageError(words("usage.start-rating"))
        if self.encoding is not None and not is_text_encoding(self.encoding):
            raise UsageError(words("usage.encoding", value=self.encoding))

    @property
    def fide(self) -> bool:
        return self.system is System.FIDE

    @property
    def elo_start(self) -> float:
        return self.start_rating or START_RATING

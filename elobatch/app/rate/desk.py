"""A desk holds the files of one rating period, and every step that was taken to mend them."""

import secrets
import threading
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, cast

from flask import abort, current_app, g

from elobatch.app.visit import language, progress, speak_of
from elobatch.engine import pipeline
from elobatch.engine.options import Options
from elobatch.engine.pipeline import Run
from elobatch.locales import Language
from elobatch.locales.words import Words
from elobatch.model.inputs.source import Source
from elobatch.model.problems.findings import Finding
from elobatch.systems import System

SETTINGS = (
    *("system", "date", "pool", "k", "start_rating", "home_advantage", "margin", "period"),
    *("date_order", "encoding", "sheet", "ratings_from", "host", "rounds", "norm_event"),
)
LISTS = ("players", "fide_list")

_ONE_AT_A_TIME = threading.Lock()


def settings_of(system: System) -> list[str]:
    """Those that mean something under it."""
    rules = system.rules
    applies = {name: name in rules.heeds for name in ("k", "home_advantage", "margin")}
    applies |= dict.fromkeys(("host", "rounds", "norm_event"), rules.scale.official)
    applies |= {"start_rating": not rules.floor, "pool": rules.sport.pools}
    return [name for name in SETTINGS if applies.get(name, True)]


@dataclass(frozen=True, eq=False)
class Draft:
    files: tuple[Source, ...]
    options: Options = field(default_factory=Options)
    two_people: frozenset[frozenset[str]] = frozenset()
    """Names that look alike, and that the user has answered for."""

    @property
    def sources(self) -> tuple[Source, ...]:
        """All that can be shown and corrected."""
        return self.files + self.options.players

    def with_options(self, **changes: Any) -> "Draft":
        """Raises UsageError for a wrong one."""
        return replace(self, options=replace(self.options, lang=language(), **changes))

    def with_sources(self, changed: Iterable[Source]) -> "Draft":
        """Each takes the place of the one with its name."""
        by_name = {each.name: each for each in changed}
        files, players = (
            tuple(by_name.get(each.name, each) for each in sources)
            for sources in (self.files, self.options.players)
        )
        return replace(self.with_options(players=players), files=files)

    def unanswered(self, findings: Iterable[Finding]) -> list[Finding]:
        def is_answered(finding: Finding) -> bool:
            names = {finding.details.get("name"), finding.details.get("other")}
            return finding.code == "similar-names" and names in self.two_people

        return [each for each in findings if not is_answered(each)]


class Desk:
    def __init__(self, draft: Draft) -> None:
        self.id, self.drafts = secrets.token_hex(4), [draft]

    @property
    def draft(self) -> Draft:
        return self.drafts[-1]

    def run(self, *, submission: bool = False) -> Run:
        with _ONE_AT_A_TIME:  # so that a reload waits for the run under way, and starts no other
            return _run(self.draft, language(), submission)


@lru_cache(maxsize=2)
def _run(draft: Draft, lang: Language, submission: bool) -> Run:
    options = replace(draft.options, lang=lang, submission=submission)
    return pipeline.run(draft.files, options, progress).in_words_of(
        Words(lang, options.sport.name, in_app=True)
    )


def desks() -> dict[str, Desk]:
    return cast(dict[str, Desk], current_app.extensions.setdefault("desks", {}))


def current_desk() -> Desk:
    desk = desks().get(g.desk) or abort(404)
    speak_of(desk.draft.options.sport)
    return desk

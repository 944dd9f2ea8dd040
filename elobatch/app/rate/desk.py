"""A desk holds the files of one rating period, and every step that was taken to mend them."""

import secrets
import threading
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, reduce
from typing import Any, cast

from flask import abort, current_app, g

from elobatch.app import recipe_forms
from elobatch.app.visit import language, progress, use_sport_wording
from elobatch.engine import pipeline
from elobatch.engine.options import Options
from elobatch.engine.pipeline import Run
from elobatch.locales import Language
from elobatch.locales.words import Words
from elobatch.model.inputs.source import Source
from elobatch.model.problems.findings import Finding
from elobatch.systems import System

OPTION_CONTROLS = (
    *("system", "date", "pool", "k", "start_rating", "home_advantage", "margin", "period"),
    *("one_period", "update"),
    *("date_order", "encoding", "sheet", "ratings_from", "host", "rounds", "norm_event"),
    *("tiebreaks", "tiebreak_rules", "share"),
)
LISTS = ("players", "fide_list")

_ONE_AT_A_TIME = threading.Lock()


def settings_of(system: System) -> list[str]:
    """Return the names of the settings that apply under this rating system."""
    rules = system.rules
    applies = {name: name in rules.heeds for name in ("k", "home_advantage", "margin", "update")}
    applies |= dict.fromkeys(("host", "rounds", "norm_event"), rules.scale.official)
    applies |= {"start_rating": not rules.floor, "pool": rules.sport.pools}
    return [name for name in OPTION_CONTROLS if applies.get(name, True)]


@dataclass(frozen=True, eq=False)
class Draft:
    """One state of a desk: its files, their corrections, and the options. Each edit makes a new one."""

    files: tuple[Source, ...]
    options: Options = field(default_factory=Options)
    two_people: frozenset[frozenset[str]] = frozenset()
    """Names that look alike, and that the user has said are two people."""
    rewritten: frozenset[str] = frozenset()
    """The files for which a scratch copy stands in, as a row was inserted or a line was corrected."""
    unused_settings: Mapping[str, Any] = field(default_factory=dict)
    """By name, the settings that wait for a rating system which can use them."""

    @property
    def sources(self) -> tuple[Source, ...]:
        """Return the files that can be shown and corrected: the results and the lists of players."""
        return self.files + self.options.players

    @property
    def by_kind(self) -> dict[str, tuple[Source, ...]]:
        """Return the results as `files`, and the files of each of LISTS."""
        return {"files": self.files, **{kind: getattr(self.options, kind) for kind in LISTS}}

    @property
    def has_several_files(self) -> bool:
        """True if there is any file besides one of results."""
        return sum(map(len, self.by_kind.values())) > 1

    def run(self, *, submission: bool = False) -> Run:
        """Read and rate the files, or return the cached run. `submission` adds the checks for FIDE."""
        with _ONE_AT_A_TIME:  # A reload waits for the run under way, and starts no other.
            return _run(self, language(), submission)

    @property
    def recipe_text(self) -> str:
        """Return the text of the recipes, which is empty if there are none."""
        return _text_of(self.options.recipe) if self.options.recipe else ""

    def with_recipe(self, text: str) -> "Draft":
        """Return a copy with this text for its recipes."""
        return self.with_options(recipe=Source(recipe_forms.FILE, text.encode()) if text else None)

    def with_files(self, new: Sequence[Source]) -> "Draft":
        """Return a copy with more files of results. The entries of any TOML file join the recipe."""
        recipes = [each for each in new if each.name.lower().endswith(".toml")]
        text = reduce(recipe_forms.merged, map(_text_of, recipes), self.recipe_text)
        files = (*self.files, *(each for each in new if each not in recipes))
        return replace(self.with_recipe(text), files=files)

    def with_options(self, **changes: Any) -> "Draft":
        """Return a copy with these options changed. Raises UsageError for a wrong one."""
        return replace(self, options=replace(self.options, lang=language(), **changes))

    def with_sources(self, changed: Iterable[Source]) -> "Draft":
        """Return a copy in which each changed file replaces the one with its name."""
        by_name = {each.name: each for each in changed}
        files, players = (
            tuple(by_name.get(each.name, each) for each in sources)
            for sources in (self.files, self.options.players)
        )
        pairs = zip(self.sources, files + players, strict=True)
        rewritten = self.rewritten | {old.name for old, new in pairs if old.content is not new.content}
        return replace(self.with_options(players=players), files=files, rewritten=rewritten)

    def unanswered(self, findings: Iterable[Finding]) -> list[Finding]:
        """Return the findings, less the warnings of similar names that the user says are two people."""

        def is_answered(finding: Finding) -> bool:
            names = {finding.details.get("name"), finding.details.get("other")}
            return finding.code == "similar-names" and names in self.two_people

        return [each for each in findings if not is_answered(each)]


def _text_of(recipe: Source) -> str:
    with recipe.open() as file:
        return file.read().decode("utf-8-sig", "replace")


class Desk:
    """One set of files being rated in the app, with every draft of them so that edits can be undone."""

    def __init__(self, draft: Draft, earlier: "Desk | None" = None) -> None:
        """`earlier` is the desk on whose screen the files were dropped."""
        self.id, self.drafts, self.earlier = secrets.token_hex(4), [draft], earlier
        self.event_name = ""
        """The name of its one event, once that has been shown."""
        self.saves = 0
        """How often a form of settings or details has been saved."""
        self.saved_fields: dict[str, tuple[int, str]] = {}
        """By a field's name, the last of those saves that had it, and its value."""

    @property
    def draft(self) -> Draft:
        """Return the current draft, which is the latest."""
        return self.drafts[-1]

    def run(self, *, submission: bool = False) -> Run:
        """Return the run of the current draft."""
        return self.draft.run(submission=submission)


@lru_cache(maxsize=2)
def _run(draft: Draft, lang: Language, submission: bool) -> Run:
    """Read and rate a draft's files, with messages in the app's wording. The last two runs are cached."""
    options = replace(draft.options, lang=lang, submission=submission)
    return pipeline.run(draft.files, options, progress).in_words_of(
        Words(lang, options.sport.name, in_app=True)
    )


def desks() -> dict[str, Desk]:
    """Return the app's open desks, by their IDs."""
    return cast(dict[str, Desk], current_app.extensions.setdefault("desks", {}))


def current_desk() -> Desk:
    """Return the desk in the request's URL, or abort with 404, and switch to its sport's wording."""
    desk = desks().get(g.desk) or abort(404)
    use_sport_wording(desk.draft.options.sport)
    return desk

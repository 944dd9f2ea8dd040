"""Reading and saving a club's files without overwriting unseen changes. The caller holds the lock."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path

from elobatch.club.inputs.files import OVERRIDES, inputs_for
from elobatch.club.settings.table import Settings
from elobatch.club.store.folder import Folder
from elobatch.club.store.rewriting import rewritten
from elobatch.club.store.set_aside import keep_version
from elobatch.locales.words import Words
from elobatch.model import days
from elobatch.model.inputs.corrections import Corrections
from elobatch.model.inputs.grid import Grid
from elobatch.model.inputs.source import Source
from elobatch.model.problems.findings import Findings, no_progress
from elobatch.model.problems.messages import (
    ChangedMeanwhile,
    EncodingQuestion,
    OutputError,
    UsageError,
    has_errors,
    stopped_by,
)
from elobatch.read.containers import open_source
from elobatch.read.containers.encodings import OFFERED_ENCODINGS
from elobatch.read.containers.text import TextFile
from elobatch.read.files import Inputs
from elobatch.render.output import rename, replacing, writing

_MOST_YEARS_AWAY = 50


def version_of(paths: Iterable[Path]) -> str:
    """Return a short hash of these files' names and contents, which changes when any of them does."""
    digest = hashlib.sha256()
    for path in sorted(paths):
        with suppress(OSError):
            digest.update(ascii(path.name).encode() + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:16]


@dataclass(frozen=True)
class Editor:
    """A club's folder and settings, with the checks and safe writes that every edit of its files needs."""

    folder: Folder
    settings: Settings
    words: Words
    """The messages in the editing user's language, which need not be the club's."""
    before: dict[Path, bytes | None] = field(default_factory=dict)
    """What each file held before this editor changed it, for undoing that. None means no such file."""

    @property
    def clubs_words(self) -> Words:
        """Return the texts in the club's own language, for what is written into its files."""
        return Words(self.settings.lang, self.words.sport, in_app=True)

    def inputs(self) -> Inputs:
        """Return a fresh file reader, set up as it is for an update."""
        return inputs_for(self.folder, self.settings, Findings(OVERRIDES), no_progress)

    def recipe_text(self) -> str:
        """Return the text of the club's recipes, which is empty if it has none."""
        if not self.folder.recipe.is_file():
            return ""
        with TextFile(self.folder.source(self.folder.recipe), self.settings.encodings).open() as file:
            return file.read()

    def grids(self, source: Source) -> list[Grid]:
        """Return a grid of cells for each sheet of the file. Raise InputError if it cannot be read."""
        inputs = self.inputs()
        with inputs.guarding(source):
            inputs.open_grids(source)
        self.stop_at_errors(inputs)
        return inputs.grids

    def stop_at_errors(self, inputs: Inputs) -> None:
        """Raise InputError if reading `inputs` has recorded any errors."""
        if has_errors(found := inputs.context.findings.gathered()):
            raise stopped_by([each for each in found if each.severity == "error"], self.words.language)

    def check_unchanged(self, seen: str, paths: Iterable[Path]) -> None:
        """Raise ChangedMeanwhile unless the files still have the version `seen` when they were shown."""
        if version_of(paths) != seen:
            raise ChangedMeanwhile(self.words("edit.changed"))

    def check_rating(self, rating: float | None) -> None:
        """Raise UsageError if a rating is given and is outside the club's rating scale."""
        scale = self.settings.system.rules.scale
        if rating is not None and not scale.has_rating(rating):
            raise UsageError(self.words(f"edit.bad-rating.{scale.name}", value=rating))

    def check_day(self, day: date) -> None:
        """Raise UsageError for a day that cannot count: before the club's start, or in an impossible year."""
        if abs(day.year - days.today().year) > _MOST_YEARS_AWAY:
            raise UsageError(self.words("edit.bad-year", day=day))
        if (start := self.settings.start) is not None and days.month_of(day) < start:
            raise UsageError(self.words("games.before-start", day=day, period=str(start)))

    def draft(self, source: Source, corrections: Corrections) -> Source:
        """Return an unsaved copy of the file with these cells changed.

        Raises UsageError if the file can only be changed by hand, and EncodingQuestion if the new text does
        not fit its guessed encoding.
        """
        if isinstance(opened := open_source(source, self.settings.encodings), TextFile):
            self.check_fits_encoding(opened, "".join(map(str, corrections.values())))
        content = rewritten(source, self.settings.encodings, corrections)
        if content is None:
            raise UsageError(self.words("edit.by-hand", file=source.name))
        return replace(source, content=content)

    def check_fits_encoding(self, file: TextFile, text: str) -> None:
        """Raise EncodingQuestion if the text would force a file out of an encoding that is only a guess.

        A wrong guess is harmless while the bytes stay, but saved as Unicode it garbles names for good.
        """
        if file.guessed and not file.can_hold(text):
            readings = {
                each: file.telling_names(each) for each in dict.fromkeys([file.encoding, *OFFERED_ENCODINGS])
            }
            raise EncodingQuestion(self.words("edit.which-encoding", file=file.file), readings)

    def save(self, draft: Source) -> None:
        """Write a drafted file into the club's folder, under the draft's name."""
        with draft.open() as content:
            self.write(self.folder.root / draft.name, content.read())

    def write(self, path: Path, content: bytes) -> None:
        """Replace or create a file atomically, keeping a copy of the old version in set-aside/."""
        self._prepare(path)
        self._keep_version(path)
        with replacing(path, self.words) as draft:
            draft.write_bytes(content)

    def delete(self, path: Path) -> None:
        """Delete a file, keeping a copy of it in set-aside/."""
        self._prepare(path)
        self._keep_version(path)
        with writing(path, self.words):
            path.unlink()

    def move(self, path: Path, target: Path) -> None:
        """Rename a file within the club's folder."""
        self._prepare(path)
        self._prepare(target)
        with writing(path, self.words):
            rename(path, target)

    def remember(self, path: Path) -> None:
        """Note a file's content in `before`, unless an earlier change has."""
        if path not in self.before:
            self.before[path] = path.read_bytes() if path.exists() else None

    def _prepare(self, path: Path) -> None:
        """Check that a file can be changed, make its folder, and remember its content."""
        self.check_is_closed(path)
        with writing(path, self.words):
            path.parent.mkdir(parents=True, exist_ok=True)
            self.remember(path)

    def _keep_version(self, path: Path) -> None:
        """Copy a file into set-aside/, unless it is there already or is one of elobatch's own records."""
        is_a_record = path in (self.folder.ledger, self.folder.hidden)
        if path.exists() and not is_a_record and not path.is_relative_to(self.folder.set_aside):
            with writing(path, self.words):
                keep_version(self.folder, path)

    def check_is_closed(self, path: Path) -> None:
        """Raise OutputError if a lock file shows that Excel or LibreOffice has this file open.

        Only Windows locks an open file. Elsewhere, the next save in Excel would undo our change.
        """
        for lock_file in (path.with_name(f"~${path.name}"), path.with_name(f".~lock.{path.name}#")):
            if lock_file.exists():
                raise OutputError(self.words("edit.open", file=path.name, mark=lock_file.name))

"""Reading the files and folders that the user names."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from elobatch.model.events.tournament import Tournament
from elobatch.model.inputs.corrections import corrected
from elobatch.model.inputs.grid import Grid
from elobatch.model.inputs.source import Source
from elobatch.model.problems.findings import Phrase, Place, Progress, Refusal
from elobatch.read import containers, players, sheets
from elobatch.read.arbiter.prizes import is_prizes_sheet
from elobatch.read.containers.text import TextFile
from elobatch.read.context import ReadContext
from elobatch.read.formats import pgn, trf
from elobatch.read.no_games import NoGames, NoGamesCause
from elobatch.read.recipes.carried import carried_entries
from elobatch.read.recipes.parsing import read_recipes
from elobatch.read.sheets import FileContents

_SYSTEM_FILES = ("thumbs.db", "desktop.ini", "__macosx")
_TOLERATED_IN_A_FOLDER = ("unsupported-file", "no-games", "unknown-sheet")


@dataclass
class Inputs:
    """The tournaments, players tables and grids read so far, with the methods that read more."""

    context: ReadContext
    progress: Progress
    tournaments: list[Tournament] = field(default_factory=list)
    players: list[pd.DataFrame] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)
    grids: list[Grid] = field(default_factory=list)
    lists: list[Source] = field(default_factory=list)
    """The files that were given as events but hold only a players table."""
    prize_sheets: list[Grid] = field(default_factory=list)
    """The events' own sheets of prizes, which are read only by whoever wants them."""

    def read_recipes(self, source: Source) -> None:
        """Read a file of recipes, by which all tables are read from now on."""
        with self.guarding(source):
            self.sources.append(source)
            with TextFile(source, self.context.encodings).open() as file:
                self.context.recipes.entries = read_recipes(source.name, file.read(), self.context.findings)

    def read_events(self, sources: Iterable[Source]) -> None:
        """Read each source and keep its tournaments, recording a problem for any that has no games.

        A players table among them is used as one, as long as some other file has games.
        """
        for source in sources:
            with self.guarding(source):
                errors = self.context.findings.error_count
                contents = self._read_contents(source)
                if contents.is_skipped:
                    continue
                is_explained = contents.why_no_games.cause in (NoGamesCause.UNPLAYED, NoGamesCause.LAYOUT)
                if not contents.tournaments and (is_explained or not contents.players):
                    raise contents.why_no_games
                self.tournaments += contents.tournaments
                self.players += contents.players
                if not contents.tournaments and self.context.findings.error_count == errors:
                    self.lists.append(source)
        if not self.tournaments:
            for source in self.lists:
                self.context.findings.error("no-games.players", Place(source.name))

    def read_players(self, source: Source, *, members: bool = False) -> None:
        """Read a source as players tables and keep them. `members` marks a club's own members table."""
        with self.guarding(source):
            self.players += players.read_players(self.open_grids(source), self.context, members=members)

    def open_grids(self, source: Source) -> list[Grid]:
        return self._grids_of(source, self._open(source))

    def _open(self, source: Source) -> list[Grid] | TextFile:
        """Open a source and note it as read, warning if its encoding had to be guessed."""
        self.sources.append(source)
        opened = containers.open_source(source, self.context.encodings)
        if isinstance(opened, TextFile) and (guess := opened.guess()):
            self.context.findings.warning(guess.key, guess.place, **guess.details)
        return opened

    def _grids_of(self, source: Source, opened: list[Grid] | TextFile) -> list[Grid]:
        """Return an opened source's grids with the user's corrections applied, and keep them in `grids`."""
        grids = [corrected(grid, source.corrections) for grid in containers.grids_of(opened)]
        self.grids += grids
        book = self.context.recipes
        book.entries = [*book.entries, *carried_entries(grids, self.context.findings)]
        return grids

    def _read_contents(self, source: Source) -> FileContents:
        """Return what a file holds, read as TRF, as PGN, or else as sheets of tables."""
        opened = self._open(source)
        if isinstance(opened, TextFile):
            for recognises, read in ((trf.is_trf, trf.read_trf), (pgn.is_pgn, pgn.read_pgn)):
                if recognises(opened.head):
                    with opened.open() as lines:
                        tournament = read(opened.file, lines, self.context)
                    found = [tournament] if len(tournament.games) else []
                    return FileContents(found, why_no_games=NoGames(NoGamesCause.UNPLAYED))
        grids = self._grids_of(source, opened)
        self.prize_sheets += filter(is_prizes_sheet, grids)
        return sheets.read_sheets([each for each in grids if each not in self.prize_sheets], self.context)

    @contextmanager
    def guarding(self, source: Source) -> Iterator[None]:
        """Wrap the reading of one file: record any failure as a finding, so that the next can be read."""
        findings, file = self.context.findings, source.name
        self.progress(Phrase("progress.reading", {"file": Path(file).name}))
        errors_before = findings.error_count
        try:
            yield
        except Refusal as refusal:
            explained = isinstance(refusal, NoGames) and findings.error_count > errors_before
            if source.in_folder and refusal.code == "own-output":
                self.sources.remove(source)
            elif not explained:
                tolerated = source.in_folder and refusal.code in _TOLERATED_IN_A_FOLDER
                place = refusal.place._replace(file=file)
                findings.add("warning" if tolerated else "error", refusal.key, place, **refusal.details)
        except FileNotFoundError:
            findings.error("missing-file", Place(file))
        except OSError as error:
            findings.error("unreadable-file", Place(file), cause=error.strerror or str(error))
        except MemoryError:
            findings.error("too-large.memory", Place(file))


def with_folders_opened(sources: Iterable[Source], context: ReadContext) -> Iterator[Source]:
    """Yield the sources in order, each folder replaced by its files, sorted by path."""
    for source in sources:
        if source.path and source.path.is_dir():
            for path in _walk(source.path, context, set()):
                name = Path(source.name, path.relative_to(source.path))
                yield Source(str(name), path, in_folder=True)
        else:
            yield source


def is_passed_over(name: str) -> bool:
    """True if a folder's entry is to be skipped: a hidden file, a lock file or one of the system's."""
    return name.startswith((".", "~$")) or name.lower() in _SYSTEM_FILES


def _walk(folder: Path, context: ReadContext, seen: set[Path]) -> Iterator[Path]:
    """Yield the files under a folder in order of name, skipping hidden ones and folders already `seen`."""
    seen.add(folder.resolve())
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        context.findings.error("unreadable-file", Place(str(folder)), cause=error.strerror)
        return
    for entry in entries:
        if is_passed_over(entry.name):
            continue
        if not entry.is_dir():
            yield folder / entry.name
        elif (folder / entry.name).resolve() not in seen:
            yield from _walk(folder / entry.name, context, seen)

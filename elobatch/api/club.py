"""A club from Python."""

from dataclasses import dataclass
from pathlib import Path

from pandas import DataFrame

from elobatch.api.rating import FilePath
from elobatch.club import archive, founding, hiding, schedule, settings, update, withdrawal
from elobatch.club.store.folder import Folder
from elobatch.engine.options import read_month
from elobatch.locales import Language
from elobatch.model.choices import Scheduler
from elobatch.model.problems.messages import Problem
from elobatch.model.ratings.club import STANDING_FIELDS, ClubOutcome, Correction, LoggedRun
from elobatch.model.ratings.lines import PLAYED_GAME_FIELDS
from elobatch.model.ratings.seasons import Award, SeasonLine
from elobatch.render.data import with_colours_named
from elobatch.systems import System


@dataclass(frozen=True, eq=False)
class ClubList:
    """One month's list, with the fields of the JSON."""

    period: str | None
    changed: bool
    players: DataFrame
    corrections: DataFrame
    problems: list[Problem]


@dataclass(frozen=True, eq=False)
class ClubHistory:
    """A member's line in every list, and their games. Both have a `period` column."""

    ratings: DataFrame
    games: DataFrame


@dataclass(frozen=True, eq=False)
class ClubSeason:
    """A season's table and awards, with the fields of the JSON. `period` is its last published month."""

    first: str
    period: str
    players: DataFrame
    awards: DataFrame


class Club:
    """A club's folder. Methods raise InputError for errors in its files, OutputError if they cannot write."""

    def __init__(self, folder: FilePath) -> None:
        self._folder = Folder(Path(folder))

    @classmethod
    def init(
        cls,
        folder: FilePath,
        *,
        name: str | None = None,
        system: str = "fide",
        k: float | None = None,
        lang: str = "en",
    ) -> "Club":
        """Create a club. Raises ValueError if the folder already has one."""
        founding.create(Folder(Path(folder)), name, System(system), k, Language(lang))
        return cls(folder)

    def update(
        self,
        *,
        through: str | None = None,
        dry_run: bool = False,
        restate: bool = False,
        strict: bool = False,
    ) -> ClubList:
        """Publish every month up to `through` (`"2026-11"`), and return the list of the last.

        By default that is the last complete month, but at most the third after the last game. `dry_run`
        writes nothing, `restate` lets published ratings change although no game has, and `strict` makes
        errors of warnings.
        """
        request = update.UpdateRequest(
            read_month(through, settings.words_of(self._folder).language), dry_run, restate, strict
        )
        return _as_club_list(update.update(self._folder, request))

    def list(self, *, period: str | None = None, revision: int | None = None, live: bool = False) -> ClubList:
        """Return a published list, by default the latest.

        `live` adds the games that wait, and publishes nothing.
        """
        club = settings.load(self._folder)
        return _as_club_list(archive.find_list(self._folder, club, period, revision, live=live))

    def withdraw(self, *, after: str) -> ClubList:
        """Take back every month after this one. The ledger keeps their record."""
        return _as_club_list(withdrawal.withdraw(self._folder, settings.load(self._folder), after))

    def hide(self) -> ClubList:
        """Take the members marked Hidden out of the published files now. No month is published."""
        return _as_club_list(hiding.hide(self._folder, settings.load(self._folder)))

    def season(self, *, period: str | None = None) -> ClubSeason:
        """Return the table and awards of the season that holds that month; by default, the latest."""
        found = archive.season(self._folder, settings.load(self._folder), period)
        players, awards = (
            DataFrame(found.players, columns=SeasonLine._fields),
            DataFrame(found.awards, columns=Award._fields),
        )
        return ClubSeason(found.first, found.last, players, awards)

    def history(self, name: str) -> ClubHistory:
        """Return the named member's ratings and games in every published month."""
        months = archive.history(self._folder, settings.load(self._folder), name)
        ratings = [{"period": month.period} | month.standing.record() for month in months]
        games = [
            {"period": month.period} | game._asdict() | {"rated": bool(game.rated)}
            for month in months
            for game in month.games
        ]
        return ClubHistory(
            DataFrame(ratings, columns=("period", *STANDING_FIELDS)),
            DataFrame(games, columns=("period", *PLAYED_GAME_FIELDS)),
        )

    def months(self) -> DataFrame:
        """Return every line of every published list, with its `period`."""
        lines = archive.all_months(self._folder, settings.load(self._folder))
        rows = [{"period": period} | each.record() for period, each in lines]
        return DataFrame(rows, columns=("period", *STANDING_FIELDS))

    def games(self) -> DataFrame:
        """Return every published game once, from the side of White or the home side if it has one."""
        games = archive.all_games(self._folder, settings.load(self._folder))
        return with_colours_named(
            games[["period", "pool", *PLAYED_GAME_FIELDS, "colour", "rating", "opponent_change"]]
        )

    def log(self) -> DataFrame:
        """Return a row for each run: time, outcome, summary, corrections and problems."""
        runs = archive.log(self._folder, settings.load(self._folder))
        rows = [run._asdict() | {"corrections": [each._asdict() for each in run.corrections]} for run in runs]
        return DataFrame(rows, columns=LoggedRun._fields)

    def schedule(self, scheduler: str, *, then: str | None = None, on_failure: str | None = None) -> str:
        """Return the text of a job that updates the club. Nothing is installed.

        `scheduler` is cron, systemd, windows, launchd or github.
        """
        words = settings.load(self._folder).words
        return schedule.job(self._folder.root, Scheduler(scheduler), words, schedule.Hooks(then, on_failure))


def _as_club_list(outcome: ClubOutcome) -> ClubList:
    """Return an outcome as a ClubList, with its standings and corrections as DataFrames."""
    players = DataFrame([each.record() for each in outcome.standings], columns=STANDING_FIELDS)
    corrections = DataFrame(outcome.corrections, columns=Correction._fields)
    return ClubList(outcome.period, outcome.changed, players, corrections, outcome.problems)

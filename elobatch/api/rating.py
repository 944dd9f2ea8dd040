"""Rating from Python."""

import datetime
import os
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import IO, Any, TypeAlias

from pandas import DataFrame, Series

from elobatch.engine import pipeline
from elobatch.engine.options import Options, read_date, read_month
from elobatch.engine.pipeline import Run
from elobatch.locales import Language
from elobatch.model.choices import (
    DateOrder,
    NormEvent,
    Pool,
    RatingsFrom,
    Share,
    TieBreakRules,
    UpdateInterval,
)
from elobatch.model.frames import plain
from elobatch.model.inputs.source import Source
from elobatch.model.problems.messages import InputError, Problem
from elobatch.model.ratings.lines import MONTH_FIELDS, PLAYER_FIELDS, GameLine, PlayerLine
from elobatch.read.recipes.roles import choices_in
from elobatch.render import data
from elobatch.render.files import check_output, prepare_for_output, write_report
from elobatch.systems import System

FilePath: TypeAlias = str | os.PathLike[str]
Table: TypeAlias = "FilePath | IO[bytes] | IO[str] | DataFrame"


class Report:
    """What `rate` returns. The tables have the fields of the JSON as their columns."""

    def __init__(self, run: Run) -> None:
        if run.period is None:
            raise InputError(run.problems, run.options.lang)
        self._run, self._period = run, run.period
        self.problems: list[Problem] = run.problems
        """The warnings."""

    @cached_property
    def events(self) -> DataFrame:
        """Return a row for each event that was rated."""
        return DataFrame(data.event_records(self._run))

    @cached_property
    def players(self) -> DataFrame:
        """Return a row for each player in each pool."""
        return _with_plain_texts(self._period.players[PLAYER_FIELDS])

    @cached_property
    def months(self) -> DataFrame:
        """Return a row for each player in each pool and month."""
        return _with_plain_texts(self._period.months[MONTH_FIELDS])

    @cached_property
    def games(self) -> DataFrame:
        """Return a row for each player in each pairing."""
        return _with_plain_texts(data.published_games(self._period))

    @cached_property
    def norms(self) -> DataFrame:
        """Return a row for each title norm that is made, open or missed."""
        return DataFrame(list(data.norm_records(self._run)), columns=data.NORM_FIELDS)

    @cached_property
    def standings(self) -> DataFrame:
        """Return a row for each player in each event, from the winner down."""
        return DataFrame(list(data.standing_records(self._run)), columns=data.STANDING_FIELDS)

    @cached_property
    def teams(self) -> DataFrame:
        """Return a row for each team in each team event, from the winner down."""
        return DataFrame(list(data.standing_records(self._run, of_teams=True)), columns=data.TEAM_FIELDS)

    @cached_property
    def prizes(self) -> DataFrame:
        """Return a row for each prize that a player has won."""
        return DataFrame(list(data.prize_records(self._run)), columns=data.PRIZE_FIELDS)

    def write(self, path: FilePath, *, force: bool = False) -> None:
        """Write an .xlsx, .csv, .json or .trf file, whole or not at all. What a TRF lacks joins `problems`.

        Raises ValueError for another suffix, one of the inputs, a TRF of several events, or, without `force`,
        a file there that elobatch did not write. Raises OutputError if it cannot be written. Under `strict`,
        a TRF that lacks something raises InputError.
        """
        check_output(Path(path), self._run.inputs, self._run.words, force=force)
        run = prepare_for_output(Path(path), self._run)
        if run.period is None:
            raise InputError(run.problems, run.options.lang)
        write_report(Path(path), run, run.period)
        self.problems = list(dict.fromkeys([*self.problems, *run.problems]))


def rate(
    *sources: "Table | Iterable[Table]",
    system: str = "fide",
    pool: str | None = None,
    date: str | datetime.date | None = None,
    period: str | None = None,
    date_order: str | None = None,
    encoding: str | None = None,
    k: float | None = None,
    start_rating: float | None = None,
    players: "Table | Iterable[Table] | None" = None,
    fide_list: "Table | Iterable[Table] | None" = None,
    ratings_from: str = "event",
    sheet: str | None = None,
    lang: str = "en",
    strict: bool = False,
    columns: Mapping[str, str | Sequence[str]] | None = None,
    recipe: "FilePath | IO[bytes] | IO[str] | None" = None,
    host: str | None = None,
    rounds: int | None = None,
    norm_event: str | None = None,
    home_advantage: float = 0,
    margin: bool = False,
    one_period: bool = False,
    update: str | None = None,
    tiebreaks: str | Sequence[str] | None = None,
    tiebreak_rules: str | int | None = None,
    prizes: "Table | None" = None,
    share: str | None = None,
) -> Report:
    """Rate files, folders, streams or DataFrames month by month. The keywords are the command's options.

    Raises InputError, which carries every problem, for errors in the input; ValueError for a wrong option.
    """
    language = Language(lang)
    options = Options(
        system=System(system),
        pool=Pool(pool) if pool else None,
        date=read_date(None if date is None else str(date)[:10], language),
        period=read_month(period, language),
        date_order=DateOrder(date_order) if date_order else None,
        encoding=encoding,
        k=k,
        start_rating=start_rating,
        players=tuple(_sources(players)),
        fide_list=tuple(_sources(fide_list)),
        ratings_from=RatingsFrom(ratings_from),
        sheet=sheet,
        lang=language,
        strict=strict,
        columns=choices_in(columns or {}),
        recipe=next(iter(_sources(recipe)), None),
        home_advantage=home_advantage,
        margin=margin,
        one_period=one_period,
        update=UpdateInterval(update) if update else None,
        host=host,
        rounds=rounds,
        norm_event=NormEvent(norm_event) if norm_event else None,
        tiebreaks=tiebreaks if isinstance(tiebreaks, str | None) else ",".join(tiebreaks),
        tiebreak_rules=TieBreakRules(str(tiebreak_rules)) if tiebreak_rules else None,
        prizes=next(iter(_sources(prizes)), None),
        share=Share(share) if share else None,
    )
    return Report(pipeline.run(_sources(sources), options))


def _with_plain_texts(frame: DataFrame) -> DataFrame:
    """Return the table with a fresh index, and its text columns as plain strings.

    Those have the type that pandas gives a list of texts, with None where there are none at all.
    """
    types = PlayerLine.__annotations__ | GameLine.__annotations__ | {"colour": str}
    texts = {name: Series(plain(frame[name])) for name in map(str, frame) if types[name] in (str, str | None)}
    return frame.reset_index(drop=True).assign(**texts)


def _sources(given: Any) -> list[Source]:
    """Return paths, streams and DataFrames, however they are nested, as a flat list of Sources."""
    if isinstance(given, str | os.PathLike):
        return [Source.of(Path(given))]
    if isinstance(given, DataFrame):
        return [Source("DataFrame", given)]
    if hasattr(given, "read"):
        content = given.read()
        name = str(getattr(given, "name", "stream"))
        return [Source(name, content.encode() if isinstance(content, str) else content)]
    return [source for each in given or () for source in _sources(each)]

"""The report for programs: JSON and CSV."""

import csv
import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import chain, islice
from pathlib import Path
from typing import Any, TextIO

import numpy as np
import pandas as pd

from elobatch.engine.pipeline import Run
from elobatch.engine.rating.period import Period, event_key
from elobatch.model.events.standings import PlacesFrom
from elobatch.model.events.tournament import Colour
from elobatch.model.frames import plain, take, texts
from elobatch.model.inputs.marks import all_guarded
from elobatch.model.ratings.lines import GAME_FIELDS, MONTH_FIELDS, PLAYER_FIELDS

JSON_FORMAT = 1

NORM_FIELDS = (
    *("player", "player_key", "event_key", "norm", "status", "needs", "failed"),
    *("games", "score", "average", "performance", "required", "credited", "exemption"),
)

STANDING_FIELDS = ("event_key", "player", "player_key", "number", "place", "points", "tiebreaks")
TEAM_FIELDS = ("event_key", "team", "number", "place", "points", "match_points", "game_points", "tiebreaks")
PRIZE_FIELDS = ("event_key", "player", "player_key", "team", "prize", "amount")

_USER_TEXT_COLUMNS = {"name", "id", "federation", "team"}
_BATCH = 10_000


def event_records(run: Run) -> list[dict[str, Any]]:
    """Return a dict for each event, as the JSON report lists it."""
    return [
        {
            "key": event_key(number),
            "name": event.name,
            "source": event.origin.file or None,
            "pool": str(event.pool),
            "start": event.start.isoformat() if event.start else None,
            "rounds": run.stages[number].rounds,
            "rounds_played": run.stages[number].played,
            "provisional": run.stages[number].unfinished,
        }
        for number, event in run.events.items()
    ]


def norm_records(run: Run) -> Iterator[dict[str, Any]]:
    """Yield a dict for each norm found, with its player and event, as the JSON report lists it."""
    for number, norms in run.norms.items():
        for norm in norms.found:
            card = run.cards_of(number).cards[norm.card]
            known = norm._asdict() | {
                "player": card.name,
                "player_key": card.key,
                "event_key": event_key(number),
            }
            yield {name: known[name] for name in NORM_FIELDS} | {"status": str(norm.status)}


def standing_records(run: Run, *, of_teams: bool = False) -> Iterator[dict[str, Any]]:
    """Yield a dict for each player, or each team, in each event's standings, as the JSON report lists it."""
    for number in run.events:
        tables = run.standings_of(number)
        if standings := tables and (tables.teams if of_teams else tables.players):
            # The usual tie-breaks are shown to people, but decide nothing.
            headings = () if standings.places_from is PlacesFrom.POINTS else standings.headings
            for row in standings.rows:
                known = row._asdict() | {"event_key": event_key(number), "player": row.name, "team": row.name}
                known["player_key"] = None if of_teams else run.cards_of(number).cards[row.competitor].key
                known["tiebreaks"] = dict(zip(headings, row.figures, strict=False))
                yield {name: known[name] for name in (TEAM_FIELDS if of_teams else STANDING_FIELDS)}


def prize_records(run: Run) -> Iterator[dict[str, Any]]:
    """Yield a dict for each prize that a player or team has won, as the JSON report lists it."""
    for number, winners in run.prizes.items():
        tables = run.standings_of(number)
        for award in winners.awards:
            winner: tuple[str | None, ...]
            if award.is_to_a_team and tables:
                winner = None, None, tables.main.by_competitor[award.competitor].name
            else:
                card = run.cards_of(number).cards[award.competitor]
                winner = card.name, card.key, card.team or None
            fields = event_key(number), *winner, winners.name_of(award), award.cents / 100 or None
            yield dict(zip(PRIZE_FIELDS, fields, strict=True))


def published_games(period: Period) -> pd.DataFrame:
    """Return the published fields of a period's games."""
    return with_colours_named(period.games[GAME_FIELDS])


def with_colours_named(games: pd.DataFrame) -> pd.DataFrame:
    """Return game lines with `white`, `black` or None in place of each colour's number."""
    names = np.array([each.name.lower() if each else None for each in Colour], object)
    return games.assign(colour=texts(names[games["colour"].to_numpy(int)]).array)


def write_report_json(file: TextIO, run: Run, period: Period | None) -> None:
    """Write the whole report as JSON: events, players, games, standings, problems and the rest."""
    write_json(
        file,
        {},
        events=event_records(run),
        players=_records(period.players[PLAYER_FIELDS]) if period else (),
        months=_records(period.months[MONTH_FIELDS]) if period else (),
        games=_records(published_games(period)) if period else (),
        norms=norm_records(run) if period else (),
        standings=standing_records(run) if period else (),
        teams=standing_records(run, of_teams=True) if period else (),
        prizes=prize_records(run) if period else (),
        problems=map(asdict, run.problems),
    )


def _records(frame: pd.DataFrame) -> Iterator[dict[str, Any]]:
    """Yield each row of the frame as a dict of plain Python values, converting a batch at a time."""
    names = list(frame.columns)
    for start in range(0, len(frame), _BATCH):
        columns = (plain(column) for _, column in frame.iloc[start : start + _BATCH].items())
        yield from (dict(zip(names, row, strict=True)) for row in zip(*columns, strict=True))


def write_json(file: TextIO, facts: dict[str, Any], **arrays: Iterable[dict[str, Any]]) -> None:
    """Write one JSON object with the format's version, the `facts` and each named array of records.

    Records are streamed, one on each line, so a million games never stand in memory as text.
    """
    encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode
    file.write(encode({"format": JSON_FORMAT} | facts).removesuffix("}"))
    for name, records in arrays.items():
        file.write(f',\n"{name}": [')
        remaining, separator = iter(records), "\n"
        while batch := list(islice(remaining, _BATCH)):
            file.write(separator + ",\n".join(map(encode, batch)))
            separator = ",\n"
        file.write("]")
    file.write("}\n")


def write_csv(path: Path, players: pd.DataFrame) -> None:
    """Write the players as UTF-8 CSV, with the BOM that Excel needs and no text that runs as a formula."""
    columns = {name: _as_texts(column) for name, column in players.items()}
    for name in _USER_TEXT_COLUMNS & columns.keys():
        columns[name] = all_guarded(columns[name])
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write("\ufeff")
        csv.writer(file).writerows(chain([columns], zip(*columns.values(), strict=True)))


def _as_texts(column: "pd.Series[Any]") -> Any:
    """Return a column as a list of strings, with "" for blanks. Each distinct number is formatted once."""
    if column.dtype.kind == "O":
        return column.to_numpy(object, na_value="").tolist()
    codes, distinct = pd.factorize(column)
    texts = np.array(list(map(str, plain(pd.Series(distinct, name=column.name)))), object)
    return take(texts, codes, "").tolist()

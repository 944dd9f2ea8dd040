"""The report for programs: JSON and CSV."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from itertools import chain, islice
from pathlib import Path
from typing import Any, TextIO

from elobatch.engine.rated import Run
from elobatch.model import days
from elobatch.render.lines import GAME_FIELDS, PLAYER_FIELDS, Lines, as_texts, event_key, plain_rows

JSON_FORMAT = 1

_FORMULA_STARTS = "=+-@"
_BATCH = 1000


def event_records(run: Run) -> list[dict[str, Any]]:
    return [
        {
            "key": event_key(number),
            "name": event.name,
            "source": event.grid.file or None,
            "pool": str(event.pool),
            "start": days.iso(event.start),
        }
        for number, event in run.events.items()
    ]


def write_report_json(file: TextIO, run: Run, lines: Lines | None) -> None:
    players = plain_rows(lines.player_columns(), PLAYER_FIELDS) if lines else ()
    games = lines.games(lines.game_rows) if lines else ()
    write_json(
        file,
        {},
        events=event_records(run),
        players=(dict(zip(PLAYER_FIELDS, player, strict=True)) for player in players),
        games=(dict(zip(GAME_FIELDS, game, strict=False)) for game in games),
        problems=map(asdict, run.problems),
    )


def write_json(file: TextIO, facts: dict[str, Any], **arrays: Iterable[dict[str, Any]]) -> None:
    """A record on each line, streamed: a million games never stand in memory as text."""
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


def write_players_csv(path: Path, lines: Lines) -> None:
    columns = lines.player_columns()
    write_csv(path, {name: as_texts(columns, name) for name in PLAYER_FIELDS})


def write_csv(path: Path, columns: Mapping[str, Sequence[str]]) -> None:
    """With the BOM that Excel needs. Only names and IDs are users' text, so only they need guarding."""
    guarded = {name: list(map(_guarded, columns[name])) for name in ("name", "id")}
    rows = zip(*{**columns, **guarded}.values(), strict=True)
    lines = map(",".join, chain([columns], rows))
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        while batch := list(islice(lines, _BATCH)):
            file.write("\r\n".join(batch) + "\r\n")


def _guarded(text: str) -> str:
    """An apostrophe keeps Excel from running a formula, and quotes keep any delimiter inside the cell."""
    if not text:
        return text
    return ("\"'" if text[0] in _FORMULA_STARTS else '"') + text.replace('"', '""') + '"'

"""A start number or a rating that stands in every name's cell."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from elobatch.read import cells
from elobatch.read.reading import Reading
from elobatch.read.records import Column, Records
from elobatch.read.vocabulary import Meaning

_SAMPLE = 30
_VEGA = re.compile(r"(?P<name>.*\D) (?P<number>[0-9]{1,4}) (?:-|[A-Z]{1,3}) (?P<rating>[0-9]{1,4})")
_NUMBER_FIRST = re.compile(r"(?P<number>[0-9]{1,4})\.? (?P<name>\D.*)")
_IN_BRACKETS = re.compile(r"(?P<name>.*\S) ?\((?P<rating>[0-9]{3,4}|0)\)")


def split_names(players: Records, reading: Reading) -> Records:
    """They count where the table has no column for them."""
    for pattern in (_VEGA, _NUMBER_FIRST, _IN_BRACKETS):
        names = players[Meaning.NAME]
        if not _fits(pattern, names.texts[:_SAMPLE].tolist()):
            continue
        written = pd.Series(names.texts, dtype=str)
        parts = written.str.extract(f"^{pattern.pattern}$").fillna({"name": written}).fillna("")
        # The 1. and the 2. Mannschaft are told apart by their numbers, as namesakes may be by their years.
        if pattern is not _VEGA and not parts["name"].is_unique:
            continue
        columns = {Meaning(part): _recoded(names, parts[part].tolist()) for part in pattern.groupindex}
        if pattern is _IN_BRACKETS and Meaning.RATING not in players:
            reading.findings.warning("columns-assumed.brackets", names.place(0), value=names.text(0))
        players = replace(
            players, columns={**columns, **players.columns, Meaning.NAME: columns[Meaning.NAME]}
        )
    return players


def _fits(pattern: re.Pattern[str], texts: list[str]) -> bool:
    if not any(map(pattern.fullmatch, texts)):
        return False
    names = [text for text in texts if not cells.is_nobody(text)]
    return sum(bool(pattern.fullmatch(name)) for name in names) > 0.7 * len(names)


def _recoded(column: Column, texts: list[str]) -> Column:
    codes, distinct = pd.factorize(np.array(texts, object))
    return replace(column, codes=codes[column.codes], texts=distinct)

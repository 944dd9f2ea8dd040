"""Accounting for a name that may be no player's, but another language's word for a bye."""

from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from elobatch.model.events.tournament import decided
from elobatch.model.inputs.recipe import BYE, PLAYER
from elobatch.model.problems.findings import Finding
from elobatch.read import thresholds
from elobatch.read.builders.parsed_table import ParsedTable
from elobatch.read.ledger import Doubt
from elobatch.read.table import Table
from elobatch.read.values.outcomes import sets_in
from elobatch.read.vocabulary import Meaning


def doubts_of_names(table: Table, parsed: ParsedTable) -> Iterator[Doubt]:
    """Yield a question if all of a list's names are full ones but one, which never wins."""
    entrants, games, recipe = parsed.tournament.entrants, parsed.tournament.games, table.recipe
    names = entrants["name"].to_numpy()[: thresholds.MOST_PLAYERS]
    words = [at for at, name in enumerate(names) if name.isalpha() or name[:1] in "(["]
    if len(words) != 1 or len(names) <= thresholds.FEW or names[words[0]] in dict(recipe.words):
        return
    name, own = names[words[0]], games[decided(games) & (games["entrant"].to_numpy() == words[0])]
    columns = table.columns(Meaning.NAME)
    row = int(own["row"].to_numpy().min(initial=table.grid.height - 1))
    seats = [at for at in columns if table.grid.text(row, at) == name]
    only_loses = len(own) >= thresholds.FEW and own["score"].max() < 1 and own["score"].min() == 0
    # A bye has no rating, scores no goals, and is not in every game.
    has_scored = any(ours for text in own.get("result", ()) if pd.notna(text) for ours, _ in sets_in(text))
    is_somebody = (own["rating"] > 0).any() or has_scored or 2 * len(own) == decided(games).sum()
    if only_loses and seats and not is_somebody:
        finding = Finding("error", "missing-name.bye", table.grid.place(row, seats[0]), {"name": name})
        yield Doubt(finding, [replace(recipe, words=(*recipe.words, (name, each))) for each in (BYE, PLAYER)])

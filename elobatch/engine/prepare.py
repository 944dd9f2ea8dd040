"""From what was read to games that can be rated: who is who, and each game once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from elobatch.engine.duplicates import drop_duplicates
from elobatch.identity import fide
from elobatch.identity.resolver import identify
from elobatch.identity.roster import Roster, check_self_pairings
from elobatch.model.choices import POOLS, Pool
from elobatch.model.days import Month
from elobatch.model.findings import Findings, Phrase, Place
from elobatch.model.frames import Array, either
from elobatch.model.source import Source
from elobatch.model.tournament import Tournament
from elobatch.read.fide_list import FideEntry, read_fide_list
from elobatch.read.files import Inputs


@dataclass(frozen=True, eq=False)
class Prepared:
    tournament: Tournament
    roster: Roster
    in_fide_list: Mapping[str, FideEntry] = field(default_factory=dict)
    found_by_name: frozenset[str] = frozenset()
    """The FIDE IDs that no file gave."""


def prepare(
    tournament: Tournament,
    inputs: Inputs,
    fide_lists: Sequence[Source] = (),
    months: Mapping[int, Month] | None = None,
) -> Prepared:
    """`months` has the month of any undated event for which the caller knows one."""
    findings = inputs.reading.findings
    inputs.progress(Phrase("progress.identifying"))
    prepared = Prepared(tournament, identify(tournament, inputs.players, findings))
    if fide_lists:
        prepared = _with_fide_lists(prepared.roster, fide_lists, inputs)
    check_self_pairings(prepared.roster, findings)
    return replace(prepared, tournament=drop_duplicates(tournament, prepared.roster, findings, months or {}))


def _with_fide_lists(roster: Roster, sources: Sequence[Source], inputs: Inputs) -> Prepared:
    findings, tournament = inputs.reading.findings, roster.tournament
    sieve, found = fide.sieve_for(roster), []
    for source in sources:
        with inputs.guarding(source):
            entries, pool_assumed = read_fide_list(source, sieve)
            found += entries
            inputs.sources.append(source)
            if pool_assumed:
                findings.warning("pool-assumed.list", Place(source.name))
    listed = fide.by_id(found)
    matched = {} if findings.error_count else fide.match(roster, listed, findings)
    by_name = frozenset(matched.values()) - set(roster.fide_ids)
    fide_ids = roster.fide_ids.copy()
    fide_ids[list(matched)] = list(matched.values())
    roster = replace(roster, fide_ids=fide_ids)
    if len(set(fide_ids) - {""}) < np.count_nonzero(fide_ids):
        # The list has shown two spellings to be one player.
        entrants = tournament.entrants.assign(fide_id=fide_ids[roster.of_entrant])
        roster = identify(replace(tournament, entrants=entrants), inputs.players, Findings())
    return Prepared(tournament, roster, listed, by_name)


def with_own_lists(tournament: Tournament, roster: Roster) -> Tournament:
    """A workbook's Players sheet gives the ratings that its own games leave out, ahead of any other list."""
    files = np.array([event.origin.file for event in tournament.events], object)
    listed = roster.listed.assign(file=[place.file for place in roster.listed["place"]])
    listed = listed[listed["file"].isin(files)].drop_duplicates(["file", "person"], keep="last")
    if listed.empty:
        return tournament
    games, event = tournament.games, tournament.entrants["event"]
    own = pd.DataFrame({"file": files[event], "person": roster.of_entrant}).merge(listed, how="left")
    pool = np.array([POOLS.index(each.pool or Pool.STANDARD) for each in tournament.events])[event]
    rating = either(games["rating"].to_numpy(), rating_in(pool, own)[games["entrant"]])
    return replace(tournament, games=games.assign(rating=rating))


def rating_in(pool: Array, facts: pd.DataFrame) -> Array:
    """Each row's rating in its pool. A plain `Rating` serves wherever the pool has none of its own."""
    return either(np.choose(pool, [facts[f"{each}_rating"] for each in POOLS]), facts["rating"].to_numpy())

"""From what was read to games that can be rated: who is who, and each game once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from elobatch.engine.checks.double_bookings import warn_of_double_bookings
from elobatch.engine.checks.duplicates import drop_duplicates
from elobatch.engine.checks.odd_dates import OddDate, find_odd_dates
from elobatch.engine.checks.overlaps import Overlap
from elobatch.engine.checks.second_reports import drop_second_reports, warn_of_repeats_in_other_spellings
from elobatch.identity import fide
from elobatch.identity.resolver import identify
from elobatch.identity.roster import Roster, check_self_pairings
from elobatch.model.choices import POOLS, Pool
from elobatch.model.days import Month
from elobatch.model.events.prizes import Prize
from elobatch.model.events.tournament import Tournament, source_events
from elobatch.model.frames import Array, either
from elobatch.model.inputs.source import Source
from elobatch.model.problems.findings import Findings, Phrase, Place
from elobatch.read.files import Inputs
from elobatch.read.formats.fide_list import FideEntry, FideList, read_fide_list


@dataclass(frozen=True, eq=False)
class PreparedGames:
    """Games that are ready to rate, with their players identified and what FIDE's lists say of them."""

    tournament: Tournament
    roster: Roster
    in_fide_list: Mapping[str, FideEntry] = field(default_factory=dict)
    found_by_name: frozenset[str] = frozenset()
    """The FIDE IDs that no file gave."""
    fide_lists: Sequence[FideList] = ()
    overlaps: Sequence[Overlap] = ()
    odd_dates: Sequence[OddDate] = ()
    """These two are for the caller to report, as a club stops only at what it has not published."""
    prizes: Mapping[str, Sequence[Prize]] = field(default_factory=dict)
    """By the results file that they are for."""


def prepare(
    tournament: Tournament,
    inputs: Inputs,
    fide_lists: Sequence[Source] = (),
    months: Mapping[int, Month] | None = None,
) -> PreparedGames:
    """Identify the players, match them to FIDE's lists, drop duplicate events, and check for slips.

    `months` has the month of any undated event for which the caller knows one.
    """
    findings = inputs.context.findings
    inputs.progress(Phrase("progress.identifying"))
    prepared = PreparedGames(tournament, identify(tournament, inputs.players, findings))
    if fide_lists:
        prepared = _with_fide_lists(prepared.roster, fide_lists, inputs)
    check_self_pairings(prepared.roster, findings)
    tournament, overlaps = drop_duplicates(tournament, prepared.roster, findings, months or {})
    tournament = drop_second_reports(tournament, prepared.roster, findings)
    warn_of_repeats_in_other_spellings(tournament, prepared.roster, findings)
    warn_of_double_bookings(tournament, prepared.roster, findings)
    return replace(prepared, tournament=tournament, overlaps=overlaps, odd_dates=find_odd_dates(tournament))


def _with_fide_lists(roster: Roster, sources: Sequence[Source], inputs: Inputs) -> PreparedGames:
    """Read FIDE's lists, and return the games with the FIDE IDs and entries found for the players.

    Spellings that turn out to share an ID become one player.
    """
    findings, tournament = inputs.context.findings, roster.tournament
    sieve, lists = fide.sieve_for(roster), []
    for source in sources:
        with inputs.guarding(source):
            lists.append(read_fide_list(source, sieve))
            inputs.sources.append(source)
            if lists[-1].pool_assumed:
                findings.warning("pool-assumed.list", Place(source.name))
    listed = fide.by_id(entry for each in lists for entry in each.entries)
    matched = {} if findings.error_count else fide.match(roster, listed, findings)
    by_name = frozenset(matched.values()) - set(roster.fide_ids)
    fide_ids = roster.fide_ids.copy()
    fide_ids[list(matched)] = list(matched.values())
    roster = replace(roster, fide_ids=fide_ids)
    if len(set(fide_ids) - {""}) < np.count_nonzero(fide_ids):
        # The list has shown two spellings to be one player.
        entrants = tournament.entrants.assign(fide_id=fide_ids[roster.of_entrant])
        roster = identify(replace(tournament, entrants=entrants), inputs.players, Findings())
    return PreparedGames(tournament, roster, listed, by_name, lists)


def with_own_lists(tournament: Tournament, roster: Roster) -> Tournament:
    """Return the tournament with missing ratings filled in from each workbook's own Players sheet.

    That sheet thus comes ahead of any other list.
    """
    files = np.array([event.origin.file for event in tournament.events], object)
    listed = roster.listed.assign(file=[place.file for place in roster.listed["place"]])
    listed = listed[listed["file"].isin(files)].drop_duplicates(["file", "person"], keep="last")
    if listed.empty:
        return tournament
    games, event = tournament.games, tournament.entrants["event"]
    entrant_facts = pd.DataFrame(
        {"file": files[source_events(tournament.entrants)], "person": roster.of_entrant}
    )
    entrant_facts = entrant_facts.merge(listed, how="left")
    pool = np.array([POOLS.index(each.pool or Pool.STANDARD) for each in tournament.events])[event]
    rating = either(games["rating"].to_numpy(), rating_in(pool, entrant_facts)[games["entrant"]])
    return replace(tournament, games=games.assign(rating=rating))


def peak_in(pool: Array, facts: pd.DataFrame, first_pool: Array) -> Array:
    """Return each row's peak rating if it applies to the row's pool, or else NaN.

    `Peak` names no pool. It is the standard one where a row has a standard rating, and else applies where
    `first_pool` is true.
    """
    by_pool = facts[[f"{each}_rating" for each in POOLS]].to_numpy() > 0
    has_standard = by_pool[:, 0] | (by_pool.any(axis=1) & (facts["rating"].to_numpy() > 0))
    return np.where(np.where(has_standard, pool == 0, first_pool), facts["peak"], np.nan)


def rating_in(pool: Array, facts: pd.DataFrame) -> Array:
    """Return each row's rating in its pool, or its plain `Rating` where the pool has none of its own."""
    return either(np.choose(pool, [facts[f"{each}_rating"] for each in POOLS]), facts["rating"].to_numpy())

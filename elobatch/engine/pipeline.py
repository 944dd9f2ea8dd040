"""One run of `rate` or `check`, from files to a rated period."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from elobatch.engine.duplicates import drop_duplicates
from elobatch.engine.events import settle_events
from elobatch.engine.rated import Run
from elobatch.engine.rating import rate_results
from elobatch.engine.sources import Lists, with_own_lists
from elobatch.identity import fide
from elobatch.identity.identity import identify
from elobatch.identity.listings import gather_facts
from elobatch.identity.near import warn_of_near_misses
from elobatch.identity.people import Roster, check_self_pairings
from elobatch.locales import Words
from elobatch.model.options import Options
from elobatch.model.problems import Place, Problems, as_errors, has_errors
from elobatch.model.source import Source
from elobatch.model.tournament import Results
from elobatch.read.fide_list import FideEntry, read_fide_list
from elobatch.read.files import Inputs, Progress, with_folders_opened
from elobatch.read.reading import Reading


def run(sources: Sequence[Source], options: Options, progress: Progress = lambda _: None) -> Run:
    """Read, check and rate. Every step goes on after an error, so that one run finds all problems."""
    problems = Problems(Words(options.lang))
    inputs = Inputs(Reading(options, problems), progress)
    _read(inputs, sources)
    progress(problems.words("progress.identifying"))
    results = Results.concat(inputs.results)
    roster, lists = _identify(results, inputs)
    check_self_pairings(results, roster, problems)
    warn_of_near_misses(roster, problems)
    results = drop_duplicates(results, roster, problems)
    results = settle_events(results, options, problems)
    results = with_own_lists(results, roster, inputs.players)
    progress(problems.words("progress.rating"))
    period = rate_results(results, roster, lists, options, problems) if len(results.games) else None

    found = as_errors(problems.gathered()) if options.strict else problems.gathered()
    events = {number: results.events[number] for number in results.events_with_games.tolist()}
    return Run(options, events, found, None if has_errors(found) else period, inputs.sources, inputs.grids)


def _read(inputs: Inputs, sources: Sequence[Source]) -> None:
    reading = inputs.reading
    for source in reading.options.players:
        inputs.read_players(source)
    inputs.read_events(with_folders_opened(sources, reading))
    if not inputs.results and not reading.problems.error_count:
        reading.problems.error("no-games.anywhere", Place(sources[0].name if sources else None))


def _identify(results: Results, inputs: Inputs) -> tuple[Roster, Lists]:
    options, problems = inputs.reading.options, inputs.reading.problems
    roster = identify(results, inputs.players, problems)
    has_id = (roster.fide_ids != "") | (roster.ids != "")
    found_by_id = has_id[roster.of_entrant]
    entries = fide.by_id(_read_fide_lists(roster, inputs)) if options.fide_list else {}
    if options.fide_list and not problems.error_count:
        fide_ids = roster.fide_ids.copy()
        for person, fide_id in fide.match(roster, entries, problems).items():
            fide_ids[person] = fide_id
        roster = replace(roster, fide_ids=fide_ids)
        if len(set(fide_ids) - {""}) < np.count_nonzero(fide_ids):
            # The list has shown two spellings to be one player.
            with_ids = replace(
                results, entrants=replace(results.entrants, fide_id=fide_ids[roster.of_entrant])
            )
            roster = identify(with_ids, inputs.players, Problems(problems.words))
    return roster, Lists(
        tables=gather_facts(roster, inputs.players, problems),
        fide=fide.FideFacts.of(roster.fide_ids, entries),
        found_by_id=np.bincount(roster.of_entrant[found_by_id], minlength=len(roster)) > 0,
        given=bool(inputs.players or options.fide_list),
    )


def _read_fide_lists(roster: Roster, inputs: Inputs) -> list[FideEntry]:
    options, sieve, entries = inputs.reading.options, fide.sieve_for(roster), []
    for source in options.fide_list:
        with inputs.guarding(source):
            found, pool_assumed = read_fide_list(source, sieve)
            entries += found
            inputs.sources.append(source)
            if pool_assumed:
                inputs.reading.problems.warning("pool-assumed.list", Place(source.name))
    return entries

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
from elobatch.locales.words import Words
from elobatch.model.findings import Findings, Overrides, Phrase, Place, Progress, no_progress
from elobatch.model.options import Options
from elobatch.model.problems import has_errors, in_words
from elobatch.model.source import Source
from elobatch.model.tournament import Results
from elobatch.read.fide_list import FideEntry, read_fide_list
from elobatch.read.files import Inputs, with_folders_opened
from elobatch.read.reading import Reading


def run(sources: Sequence[Source], options: Options, progress: Progress = no_progress) -> Run:
    """Read, check and rate. Every step goes on after an error, so that one run finds all problems."""
    findings = Findings(_overrides(options))
    inputs = Inputs(Reading(options, findings), progress)
    _read(inputs, sources)
    progress(Phrase("progress.identifying"))
    results = Results.concat(inputs.results)
    roster, lists = _identify(results, inputs)
    check_self_pairings(results, roster, findings)
    warn_of_near_misses(roster, findings)
    results = drop_duplicates(results, roster, findings)
    results = settle_events(results, options, findings)
    results = with_own_lists(results, roster, inputs.players)
    progress(Phrase("progress.rating"))
    period = rate_results(results, roster, lists, options, findings) if len(results.games) else None

    found = in_words(findings.gathered(strict=options.strict), Words(options.lang))
    events = {number: results.events[number] for number in results.events_with_games.tolist()}
    return Run(options, events, found, None if has_errors(found) else period, inputs.sources, inputs.grids)


def _overrides(options: Options) -> Overrides:
    ignored = [] if options.period else ["undated-games"]
    if options.date and not options.period:
        ignored += ["ambiguous-date", "ambiguous-date.lone"]
    return dict.fromkeys(ignored)


def _read(inputs: Inputs, sources: Sequence[Source]) -> None:
    reading = inputs.reading
    for source in reading.options.players:
        inputs.read_players(source)
    inputs.read_events(with_folders_opened(sources, reading))
    if not inputs.results and not reading.findings.error_count:
        reading.findings.error("no-games.anywhere", Place(sources[0].name if sources else None))


def _identify(results: Results, inputs: Inputs) -> tuple[Roster, Lists]:
    options, findings = inputs.reading.options, inputs.reading.findings
    roster = identify(results, inputs.players, findings)
    has_id = (roster.fide_ids != "") | (roster.ids != "")
    found_by_id = has_id[roster.of_entrant]
    entries = fide.by_id(_read_fide_lists(roster, inputs)) if options.fide_list else {}
    if options.fide_list and not findings.error_count:
        fide_ids = roster.fide_ids.copy()
        for person, fide_id in fide.match(roster, entries, findings).items():
            fide_ids[person] = fide_id
        roster = replace(roster, fide_ids=fide_ids)
        if len(set(fide_ids) - {""}) < np.count_nonzero(fide_ids):
            # The list has shown two spellings to be one player.
            with_ids = replace(
                results, entrants=replace(results.entrants, fide_id=fide_ids[roster.of_entrant])
            )
            roster = identify(with_ids, inputs.players, Findings())
    return roster, Lists(
        tables=gather_facts(roster, inputs.players, findings),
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
                inputs.reading.findings.warning("pool-assumed.list", Place(source.name))
    return entries

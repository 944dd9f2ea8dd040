"""Everything that a club's files say: who its people are, and which games they played when."""

from dataclasses import dataclass, replace

import numpy as np

from elobatch.club import months
from elobatch.club.settings import NonMembers, Settings
from elobatch.club.store.folder import Folder
from elobatch.engine.duplicates import drop_duplicates
from elobatch.engine.sources import with_own_lists
from elobatch.identity.identity import identify
from elobatch.identity.listings import gather_facts
from elobatch.identity.near import close_pairs, could_be_one
from elobatch.identity.people import Roster, check_self_pairings
from elobatch.model import days
from elobatch.model.columns import NOBODY, Array, extremes, first_rows
from elobatch.model.findings import Findings, Overrides, Phrase, Place, Progress
from elobatch.model.source import Source
from elobatch.model.tournament import PlayerFacts, Results
from elobatch.read.files import Inputs, with_folders_opened
from elobatch.read.reading import Reading

# Nobody watches an update, so a doubtful date is refused. The ratings in result files are not the club's.
OVERRIDES: Overrides = {
    "ambiguous-date": ("error", "ambiguous-date.club"),
    "ambiguous-date.lone": ("error", "ambiguous-date.club"),
    "encoding-guessed": ("warning", "encoding-guessed.club"),
    "national-rating": None,
    "no-games.players": None,
}


@dataclass(frozen=True, eq=False)
class Evidence:
    results: Results
    """Only games with an opponent and a result, from the club's start on."""
    day: Array
    month: Array
    """By game, as is `day`. All that follows is by person."""
    roster: Roster
    facts: PlayerFacts
    member: Array
    """Has a row in the members table."""
    first_month: Array
    """Of their first game; 0 without one."""


def gather(folder: Folder, settings: Settings, findings: Findings, progress: Progress) -> Evidence:
    if settings.guess:
        findings.warning(settings.guess.key, settings.guess.place, **settings.guess.details)
    inputs = Inputs(Reading(settings.options, findings, for_club=True), progress)
    for source in folder.tables("members"):
        inputs.read_players(source)
    members = list(inputs.players)
    found = (
        with_folders_opened([Source.of(folder.results)], inputs.reading) if folder.results.is_dir() else []
    )
    inputs.read_events(folder.source(each.path, in_folder=True) for each in found if each.path)
    results = Results.concat(inputs.results)
    for source in folder.tables("rounds"):
        results = months.date_rounds(results, source, inputs)

    progress(Phrase("progress.identifying"))
    roster = identify(results, inputs.players, findings)
    check_self_pairings(results, roster, findings)
    member_row = first_rows(roster.of_listed[: sum(len(table.players) for table in members)], len(roster))
    names = roster.names.copy()
    for person in np.flatnonzero(member_row != NOBODY).tolist():
        names[person] = roster.listed[member_row[person]].name or names[person]
    roster = replace(roster, names=names)

    results = with_own_lists(results, roster, inputs.players)
    path_months = months.months_in_paths(results)
    results = drop_duplicates(results, roster, findings, path_months)
    results = results.keeping(results.games.decided)
    day = months.days_of_games(results, path_months, findings)
    kept = day >= (1 if settings.start is None else days.first_day(settings.start))
    results, day = results.keeping(kept), day[kept]

    first_day, _ = extremes(roster.of_entrant[results.games.entrant], len(roster), day)
    first_month = np.where(first_day, days.months_of(first_day), 0)
    evidence = Evidence(
        results,
        day,
        days.months_of(day),
        roster,
        gather_facts(roster, members, findings),
        member_row != NOBODY,
        first_month,
    )
    _check_new_names(evidence, first_day, settings, findings)
    return evidence


def _check_new_names(evidence: Evidence, first_day: Array, settings: Settings, findings: Findings) -> None:
    """A typing mistake must not become a member."""
    roster, member = evidence.roster, evidence.member
    new = ~member & (first_day > 0)
    if not new.any():
        return
    joining = settings.non_members is NonMembers.JOIN

    def seniority(person: int) -> tuple[bool, int, str]:
        return not member[person], int(first_day[person]), roster.names[person]

    def place(person: int) -> Place:
        entrants = evidence.results.games.entrant
        rows = np.flatnonzero(roster.of_entrant[entrants] == person)
        return evidence.results.entrant_place(entrants[rows[evidence.day[rows].argmin()]])

    rows = np.flatnonzero((member | new)[roster.of_spelling])
    people = roster.of_spelling[rows].tolist()
    pairs = set()
    for pair in close_pairs([roster.spellings[row] for row in rows]):
        known, unknown = sorted((people[each] for each in pair), key=seniority)
        # One name that fits two members is reported as ambiguous already.
        if roster.names[known] != roster.names[unknown] and new[unknown] and (joining or member[known]):
            pairs.add((unknown, known))
    suggestions: dict[int, list[str]] = {}
    for unknown, known in could_be_one(roster, sorted(pairs)):
        suggestions.setdefault(unknown, []).append(roster.names[known])
    for person in np.flatnonzero(new).tolist():
        if person in suggestions:
            findings.error(
                "name-close-to-member",
                place(person),
                name=roster.names[person],
                others="; ".join(suggestions[person][:5]),
            )
        elif joining:
            findings.warning("new-member", place(person), name=roster.names[person])

"""Everything that a club's files say: who its people are, and which games they played when."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from elobatch.club.inputs import decisions, members_sheet, months, namesakes, rounds_table
from elobatch.club.inputs.decisions import Adjustment, PastRating
from elobatch.club.inputs.event_names import with_readable_names
from elobatch.club.inputs.table_copies import TableCopy, find_table_copies
from elobatch.club.settings.table import NonMembers, Settings
from elobatch.club.store.folder import Folder
from elobatch.engine.checks.assumptions import check_home
from elobatch.engine.checks.odd_dates import OddDate
from elobatch.engine.checks.overlaps import Overlap
from elobatch.engine.events.dates_and_pools import named_pools
from elobatch.engine.events.rounds import join_rounds
from elobatch.engine.prepare import prepare, with_own_lists
from elobatch.identity.names import in_any_order
from elobatch.identity.near import close_pairs, could_be_one
from elobatch.identity.resolver import identify
from elobatch.identity.roster import Roster
from elobatch.model import days
from elobatch.model.choices import Pool
from elobatch.model.days import Month
from elobatch.model.events.tournament import Tournament, count_games, decided
from elobatch.model.frames import DAY, Array
from elobatch.model.inputs.source import Source
from elobatch.model.problems.findings import Findings, Overrides, Phrase, Place, Progress, no_progress
from elobatch.read.files import Inputs, with_folders_opened
from elobatch.read.recipes.book import RecipeBook

# Nobody watches an update, so a doubtful date is refused. The ratings in result files are not the club's.
OVERRIDES: Overrides = {
    "ambiguous-date": ("error", "ambiguous-date.club"),
    "ambiguous-date.lone": ("error", "ambiguous-date.club"),
    "encoding-guessed": ("warning", "encoding-guessed.club"),
    "national-rating": None,
    "no-games.players": None,
    "no-games.unplayed": None,
    "rating-columns.pool": ("warning", "rating-columns.pool-club"),
    "unequal-times": ("warning", "unequal-times.club"),
    "unknown-title": None,
    "unread-date": ("warning", "unread-date.club"),
    "unread-date.no-year": ("error", "unread-date.no-year"),
    "unsupported-file.fide-list": ("warning", "unsupported-file.fide-list-club"),
}


@dataclass(frozen=True, eq=False)
class ClubFiles:
    """All that was read from a club's files: games, people, adjustments and earlier ratings."""

    tournament: Tournament
    """Decided games from the start on, by `month`. Each has its `person`, and the day it `counts_on`."""
    roster: Roster
    people: pd.DataFrame
    """The members table's facts, who is a `member`, and each person's `first_day` and `first_game`."""
    last_saved: float
    """When any of the files was last saved, as a timestamp."""
    has_adjustments: bool
    """Whether the club has an adjustments file."""
    adjustments: list[Adjustment]
    history: list[PastRating]
    overlaps: Sequence[Overlap]
    odd_dates: Sequence[OddDate]
    """They include those of games before the start."""
    copies: Sequence[TableCopy]
    before_the_start: Mapping[str, int]
    """How many games of each file are left out for being before the club's `start`."""
    members_sheets: Collection[tuple[str | None, str | None]]
    """The files and sheets that the members were copied from."""

    @cached_property
    def months(self) -> Array:
        """Return the month of each row of the games, which are in order of month."""
        return days.months_of(self.tournament.games["month"])

    @property
    def adjusted_months(self) -> list[Month]:
        """Return the months that have adjustments, in order."""
        return sorted({days.month_of(each.day) for each in self.adjustments})


def read_club(folder: Folder, settings: Settings, findings: Findings, progress: Progress) -> ClubFiles:
    """Read a club's members, results and other tables, match the names, and give each game its month.

    Problems are recorded in `findings`.
    """
    if settings.guess:
        findings.warning(settings.guess.key, settings.guess.place, **settings.guess.details)
    inputs = inputs_for(folder, settings, findings, progress)
    members_tables = _read_members(folder, inputs, findings)
    tournament = _read_results(folder, inputs)
    inputs.players = members_sheet.without_copied_rows(inputs, members_tables)
    if inputs.tournaments:  # A new club has no table yet for its settings to name.
        inputs.context.recipes.check(findings)
        inputs.context.recipes.check_sheets(inputs.grids, findings)
    stated_months: dict[int, Month] = {}
    for source in folder.tables("rounds"):
        tournament, of_sheets = rounds_table.with_days_and_pools(tournament, source, inputs)
        stated_months |= of_sheets

    event_months = months.months_in_names(tournament) | stated_months
    if members_tables == 1:
        undated = months.last_days(tournament, event_months)
        tournament, inputs.players[0] = namesakes.identify_by_membership_dates(
            tournament, inputs.players[0], undated
        )
    prepared = prepare(tournament, inputs, months=event_months)
    members = prepared.roster.listed[prepared.roster.listed["table"] < members_tables]
    roster = _with_members_names(namesakes.without_stand_ins(prepared.roster), members)
    tournament = (
        _with_named_pools(prepared.tournament, findings) if settings.keeps_pools else prepared.tournament
    )
    tournament = with_own_lists(tournament, roster)
    tournament = tournament.keeping(decided(tournament.games))

    day = months.days_of_games(tournament, event_months, findings)
    games = _games_that_count(tournament, roster, day, settings)
    before_the_start = (
        {} if settings.start is None else _games_by_file(tournament.keeping(day < settings.start))
    )
    people = _people_table(roster, members, games, findings)
    people["played_before"] = _last_days_before(tournament, roster, day, settings)
    adjustments: list[Adjustment] = []
    history: list[PastRating] = []
    for source in folder.tables("adjustments"):
        with inputs.guarding(source):
            adjustments += decisions.read_adjustments(source, roster, inputs)
    for source in folder.tables("history"):
        with inputs.guarding(source):
            history += decisions.read_history(source, roster, inputs)
    saved = [each.path.stat().st_mtime for each in inputs.sources if each.path and each.path.exists()]
    tournament = with_readable_names(join_rounds(replace(tournament, games=games)), settings.words)
    files = ClubFiles(
        tournament,
        roster,
        people,
        max(saved, default=0),
        bool(folder.tables("adjustments")),
        adjustments,
        history,
        prepared.overlaps,
        prepared.odd_dates,
        find_table_copies(folder, inputs, roster),
        before_the_start,
        members_sheet.sheets_of_members(inputs),
    )
    check_home(tournament, settings.in_month(days.month_of(days.today())).home_advantage, findings)
    for source in inputs.lists:
        findings.warning("no-games.club", Place(source.name))
    _check_new_names(files, settings, findings)
    return files


def read_members(folder: Folder, settings: Settings, findings: Findings) -> tuple[Roster, pd.DataFrame]:
    """Return the `roster` and the `people` that the members table gives by itself."""
    inputs, no_games = inputs_for(folder, settings, findings, no_progress), Tournament.concat([])
    _read_members(folder, inputs, findings)
    roster = identify(no_games, inputs.players, findings)
    for copy in find_table_copies(folder, inputs, roster):
        if copy.hides:
            findings.error("table-copy.hidden", Place(copy.name), file=copy.name, name=copy.hides[0])
    return roster, roster.facts(roster.listed, findings).assign(member=True, group="")


def inputs_for(folder: Folder, settings: Settings, findings: Findings, progress: Progress) -> Inputs:
    """Return a file reader set up with the club's settings and recipes."""
    recipes = RecipeBook(choices=settings.columns, settings=folder.settings.name)
    inputs = Inputs(
        replace(settings.options.read_context(findings), recipes=recipes, for_club=True), progress
    )
    if folder.recipe.exists():
        inputs.read_recipes(folder.source(folder.recipe))
    return inputs


def result_files(folder: Folder, inputs: Inputs) -> Iterator[Source]:
    """Return the files to read under results/, each named by its path within the club's folder."""
    results = [Source.of(folder.results)] if folder.results.is_dir() else []
    sources = with_folders_opened(results, inputs.context)
    return (folder.source(each.path, in_folder=True) for each in sources if each.path)


def _read_members(folder: Folder, inputs: Inputs, findings: Findings) -> int:
    """Read the members tables into `inputs`, warn if there are several, and return how many there are.

    They come first among the players tables.
    """
    for source in folder.tables("members"):
        inputs.read_players(source, members=True)
    if len(inputs.players) > 1:
        places = [table["place"].iloc[0] for table in inputs.players if len(table)]
        findings.warning("several-members-tables", *places[:1], places=places)
    return len(inputs.players)


def _read_results(folder: Folder, inputs: Inputs) -> Tournament:
    """Read every file under results/, and return their events as one tournament."""
    inputs.read_events(result_files(folder, inputs))
    return Tournament.concat(inputs.tournaments)


def _games_that_count(tournament: Tournament, roster: Roster, day: Array, settings: Settings) -> pd.DataFrame:
    """Return the dated games from the club's `start` on, by month, with `counts_on`, `month` and `person`."""
    person = roster.of_entrant[tournament.games["entrant"]]
    games = tournament.games.assign(counts_on=day, month=days.months_of(day).astype(DAY), person=person)
    counted = ~np.isnat(day) if settings.start is None else day >= settings.start
    return games[counted].sort_values("month", kind="stable")


def _last_days_before(tournament: Tournament, roster: Roster, day: Array, settings: Settings) -> Array:
    """Return the day of each person's last game before the club's `start`, which keeps them active."""
    early = np.zeros(len(day), bool) if settings.start is None else day < settings.start
    person = roster.of_entrant[tournament.games["entrant"].to_numpy()[early]]
    return pd.Series(day[early]).groupby(person).max().reindex(range(len(roster))).to_numpy(DAY)


def _games_by_file(tournament: Tournament) -> dict[str, int]:
    """Return how many games each file has."""
    files = np.array([each.origin.file for each in tournament.events], object)[tournament.games["event"]]
    return {str(file): count_games(games) for file, games in tournament.games.groupby(files)}


def _people_table(
    roster: Roster, members: pd.DataFrame, games: pd.DataFrame, findings: Findings
) -> pd.DataFrame:
    """Return a row for each person: the members table's facts, `member`, `group` and their first game."""
    first = games.groupby("person")["counts_on"].agg(first_day="min", first_game="idxmin")
    people = roster.facts(members, findings).join(first)
    people["member"] = people.index.isin(members["person"])
    people["group"] = (
        members.groupby("person")["group"].agg("|".join).reindex(people.index, fill_value="")
        if members["group"].any()
        else ""
    )
    return people


def _with_members_names(roster: Roster, members: pd.DataFrame) -> Roster:
    """Return the roster with each member's name spelled as in the members table."""
    names, named = roster.names.copy(), members[members["name"] != ""].drop_duplicates("person")
    names[named["person"]] = named["name"]
    return replace(roster, names=names)


def _with_named_pools(tournament: Tournament, findings: Findings) -> Tournament:
    """Give each event with no pool the one that its title or its file's name has, if there is just one."""
    changed = {}
    for number, event in tournament.events_with_games().items():
        if not event.pool and len(named := named_pools(event)) == 1 and named[0] is not Pool.STANDARD:
            changed[number] = replace(event, pool=named[0])
            pool = Phrase(f"pool.{named[0]}")
            # With `used`, the warning counts as new whenever the event changes pool.
            findings.warning(
                "pool-assumed.club", event.origin.place(), event=event.name, pool=pool, used=named[0]
            )
    return tournament.with_events(changed)


def _check_new_names(files: ClubFiles, settings: Settings, findings: Findings) -> None:
    """Warn of each player who joins by playing, or record an error if their name is close to a known one.

    A typing mistake must not become a member.
    """
    roster = files.roster
    member, first_day = (files.people[each].to_numpy() for each in ("member", "first_day"))
    new = ~member & ~np.isnat(first_day)
    if not new.any():
        return
    joining = settings.non_members is NonMembers.JOIN
    spellings = roster.spellings[(member | new)[roster.spellings["person"]]]
    people, pairs = spellings["person"].tolist(), set()
    for pair in close_pairs(spellings["name"].tolist()):
        known, unknown = sorted(
            (people[each] for each in pair),
            key=lambda each: (not member[each], first_day[each], roster.names[each]),
        )
        # One name that fits two members is reported as ambiguous already.
        if (
            roster.sorted_words[known] != roster.sorted_words[unknown]
            and new[unknown]
            and (joining or member[known])
        ):
            pairs.add((unknown, known))
    suggestions: dict[int, list[str]] = defaultdict(list)
    for unknown, known in could_be_one(roster, sorted(pairs)):
        suggestions[unknown].append(roster.names[known])
    members_by_name = _people_by_name(spellings[member[people]])
    entrants = files.tournament.games.loc[files.people["first_game"][new], "entrant"]
    for person, entrant in zip(np.flatnonzero(new).tolist(), entrants, strict=True):
        place, name = files.tournament.entrant_place(entrant), roster.names[person]
        same_name = [members_by_name[each] for each in in_any_order([name]) & members_by_name.keys()]
        if person in suggestions and not same_name:
            others = suggestions[person][:5]
            findings.error("name-close-to-member", place, name=name, others=others)
        elif same_name and (its_id := _ids_of(roster, person)):
            theirs = _ids_of(roster, min(same_name)) or "–"
            findings.warning("new-member.other-id", place, name=name, value=its_id, id=theirs)
        elif joining and name not in roster.names[member]:
            findings.warning("new-member", place, name=name)


def _people_by_name(spellings: pd.DataFrame) -> dict[str, int]:
    """Map each spelling of a name, in a form that ignores the order of its words, to its person."""
    written = zip(spellings["name"], spellings["person"], strict=True)
    return {form: person for name, person in written for form in in_any_order([name])}


def _ids_of(roster: Roster, person: int) -> str:
    """Return a person's club ID and FIDE ID, whichever they have, joined by a comma."""
    return ", ".join(filter(None, (roster.ids[person], roster.fide_ids[person])))

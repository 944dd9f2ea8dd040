"""One run of `rate` or `check`, from files to a rated period."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from elobatch.engine.arbiter.norms import norms_of
from elobatch.engine.arbiter.pairing_cards import CardsByEvent
from elobatch.engine.checks import assumptions
from elobatch.engine.checks.odd_dates import years_ahead
from elobatch.engine.events.dates_and_pools import settle_events
from elobatch.engine.events.rounds import join_rounds
from elobatch.engine.events.stages import stages_of, still_playing
from elobatch.engine.options import Options
from elobatch.engine.prepare import PreparedGames, prepare, with_own_lists
from elobatch.engine.prizes import check_prizes, prize_list, prize_tables
from elobatch.engine.rating import clocks
from elobatch.engine.rating.course import Course
from elobatch.engine.rating.participants import Participants, PeriodGames
from elobatch.engine.rating.period import Period
from elobatch.engine.rating.profiles import profiles_of, published
from elobatch.engine.rating.starting_ratings import StartingRatings
from elobatch.engine.rating.totals import period_of
from elobatch.engine.rating.turns import in_order_of_play
from elobatch.engine.standings import EventStandings, StandingsByEvent
from elobatch.identity.near import warn_of_near_misses
from elobatch.identity.roster import Roster
from elobatch.locales.words import Words
from elobatch.model import days
from elobatch.model.choices import POOLS, Pool, Share
from elobatch.model.events.norms import Norms
from elobatch.model.events.pairing_cards import EventCards, Stage
from elobatch.model.events.prizes import PrizeList
from elobatch.model.events.tournament import Event, Tournament
from elobatch.model.frames import Array
from elobatch.model.inputs.grid import Grid
from elobatch.model.inputs.source import Source
from elobatch.model.inputs.table_report import TableReport
from elobatch.model.problems.findings import (
    Finding,
    Findings,
    Overrides,
    Phrase,
    Place,
    Progress,
    no_progress,
)
from elobatch.model.problems.messages import Problem, has_errors, in_words
from elobatch.read.files import Inputs, with_folders_opened
from elobatch.systems.interface import START_RATING, RuleOptions


@dataclass(frozen=True, eq=False)
class Run:
    """The outcome of one run: its inputs, findings and rated period, from which every report is made."""

    options: Options
    words: Words
    events: dict[int, Event]
    """Those that have games in the period, by number."""
    period: Period | None
    """None if there are errors."""
    inputs: Sequence[Source] = ()
    """Every file that was opened, but for our own earlier results."""
    grids: Sequence[Grid] = ()
    table_reports: Sequence[TableReport] = ()
    findings: Sequence[Finding] = ()
    stages: Mapping[int, Stage] = field(default_factory=dict)
    cards: CardsByEvent | None = None
    norms: Mapping[int, Norms] = field(default_factory=dict)
    """By number, for the events that have any norms to report."""
    standings: StandingsByEvent | None = None
    prizes: Mapping[int, PrizeList] = field(default_factory=dict)
    """By number, for the events that have any."""
    reported: EventCards | None = None
    """The event as a TRF has it, if one is wanted."""
    roster_as_read: Roster | None = None
    """The people as the files have them, if typed details were laid over any."""

    @cached_property
    def problems(self) -> list[Problem]:
        """Return the findings as problems with messages in the run's language."""
        return in_words(self.findings, self.words)

    def in_words_of(self, words: Words) -> "Run":
        """Return the same run, for a front that words its reports otherwise than the command."""
        return replace(self, words=words)

    def cards_of(self, event: int) -> EventCards:
        """Return the pairing cards of the event with this number."""
        assert self.cards is not None
        return self.cards.of(event)

    def standings_of(self, event: int) -> EventStandings | None:
        """Return the standings of the event with this number, if it has any."""
        return self.standings.of(event) if self.standings and self.standings.has(event) else None

    def with_findings(self, findings: Findings) -> "Run":
        """Return the run with these findings added, errors first. Any error removes its period."""
        combined = sorted(
            [*self.findings, *findings.gathered(strict=self.options.strict)], key=lambda each: each.severity
        )
        return replace(self, findings=combined, period=None if has_errors(combined) else self.period)


def run(sources: Sequence[Source], options: Options, progress: Progress = no_progress) -> Run:
    """Read, check and rate. Every step goes on after an error, so that one run finds all problems."""
    findings = Findings(_date_overrides(options))
    inputs = Inputs(options.read_context(findings), progress)
    if options.recipe:
        inputs.read_recipes(options.recipe)
    if findings.error_count:  # Read by half a recipe, the tables would give errors that are not their own.
        return Run(options, options.words, {}, None, inputs=inputs.sources).with_findings(findings)
    for source in options.players:
        inputs.read_players(source)
    inputs.read_events(with_folders_opened(sources, inputs.context))
    inputs.context.recipes.check(findings)
    if not inputs.tournaments and not findings.error_count:
        findings.error("no-games.anywhere", Place(sources[0].name if sources else None))
    tournament, inputs.players, roster_as_read = options.details.applied_to(
        Tournament.concat(inputs.tournaments), inputs.players, has_chosen_order=bool(options.tiebreaks)
    )
    prepared = prepare(tournament, inputs, fide_lists=options.fide_list)
    warn_of_near_misses(prepared.roster, findings)
    for overlap in prepared.overlaps:
        findings.error("shared-games.copy", overlap.copy, **overlap.details)
    for odd in prepared.odd_dates:
        findings.warning("odd-date" if odd.is_far else "odd-date.month", odd.place, day=odd.day)
    for event in years_ahead(prepared.tournament.events):
        findings.warning("odd-date.future", event.origin.place(), event=event.name, day=event.start)
    progress(Phrase("progress.rating"))
    rated = rate(replace(prepared, prizes=prize_tables(inputs, options)), options, findings)
    return replace(
        rated,
        inputs=inputs.sources,
        grids=inputs.grids,
        table_reports=inputs.context.table_reports,
        roster_as_read=roster_as_read,
    )


def rate(prepared: PreparedGames, options: Options, findings: Findings, only: int | None = None) -> Run:
    """Rate the games month by month, check them, and find the norms.

    `only` is the one person to report.
    """
    tournament = settle_events(join_rounds(prepared.tournament), options, findings)
    tournament = with_own_lists(tournament, prepared.roster)
    events, system = tournament.events_with_games(), options.system.rules
    if not events:
        return Run(options, options.words, {}, None).with_findings(findings)
    pools = POOLS if any(event.pool is not Pool.STANDARD for event in events.values()) else POOLS[:1]
    participants = Participants(tournament, prepared.roster, pools, undated=days.today())
    period_games = _seat(participants, options)
    profiles, by_month = profiles_of(period_games, prepared), period_games.by_month()
    starting = StartingRatings(by_month, prepared, options, findings)
    terms = starting.terms(profiles.take(by_month.entries["whole"].to_numpy()))
    rule_options = RuleOptions(
        options.start_rating or START_RATING, home_advantage=options.home_advantage, margin=options.margin
    )
    course = Course(system, starting.state(), rule_options)
    months = list(
        course.months(in_order_of_play(by_month, terms, options, findings), terms, starting.bases(terms))
    )
    assumptions.check_home(tournament, options.home_advantage, findings)
    assumptions.check_editions(by_month, terms, system, findings)
    if options.period is not None:  # The months before it only led up to it.
        is_reported = days.months_of(tournament.games["month"]) == options.period
        months, period_games = months[-1:], _seat(participants, options, is_reported)
        events, profiles = (
            tournament.keeping(is_reported).events_with_games(),
            profiles_of(period_games, prepared),
        )
    profiles["birth_year"] = starting.players["birth_year"].to_numpy()[period_games.entries["player"]]
    stages = stages_of(period_games, events)
    period = replace(
        period_of(months, period_games, system),
        about=published(profiles, period_games) | {"still_playing": still_playing(period_games, stages)},
    )
    if only is not None:
        their_entries = period_games.entries[period_games.entries["person"] == only]
        period = replace(period, only=their_entries["player"].iloc[0])
    assumptions.check_entries(period, system, findings)
    if not options.submission:  # The submission check says more.
        clocks.warn_of_short_games(period, findings)
    assumptions.check_rounds(events, stages, options.rounds, findings)
    assumptions.check_players(period.players, findings)
    assumptions.check_fide_lists(prepared.fide_lists, period, findings)
    cards = CardsByEvent(period, profiles, stages)
    is_sound = only is None and not findings.error_count
    norms = norms_of(cards, options, findings) if is_sound else {}
    for number in events if options.submission and is_sound else ():
        system.check_submission(cards.of(number), norms.get(number, Norms()), days.today(), findings)
    rated = Run(options, options.words, events, period, stages=stages, cards=cards, norms=norms)
    return (_with_standings(rated, cards, prepared, findings) if is_sound else rated).with_findings(findings)


def _with_standings(rated: Run, cards: CardsByEvent, prepared: PreparedGames, findings: Findings) -> Run:
    """Return the run with its events' standings and the winners of their prizes."""
    tables = {number: prepared.prizes.get(event.origin.file) for number, event in rated.events.items()}
    with_prizes = {number: table for number, table in tables.items() if table}
    standings, winners = StandingsByEvent(cards, rated.events, rated.options, with_prizes), {}
    standings.check(findings)
    for number in () if findings.error_count else filter(standings.has, with_prizes):
        table = with_prizes[number]
        own_cards, share = cards.of(number).cards, rated.options.share or Share.PLACE
        winners[number] = prize_list(table, standings.of(number), own_cards, share)
        check_prizes(winners[number], own_cards, findings)
    return replace(rated, standings=standings, prizes=winners)


def _seat(participants: Participants, options: Options, rows: slice | Array = slice(None)) -> PeriodGames:
    """Return these games seated, with the time on their clocks if that can leave them unrated."""
    games = participants.seat(rows)
    # --pool says that FIDE approved a shorter time.
    return clocks.with_minutes(games) if options.system.rules.scale.official and not options.pool else games


def _date_overrides(options: Options) -> Overrides:
    """Return overrides that silence the problems with dates that `--date` makes moot."""
    if not options.date:
        return {}
    of_games = ["undated-games", "ambiguous-date", "ambiguous-date.lone", "odd-date", "odd-date.month"]
    return dict.fromkeys(["unread-date", *(of_games if options.period is None else [])])

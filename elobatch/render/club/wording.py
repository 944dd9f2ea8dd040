"""A club's lists, runs and corrections as text."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from elobatch.locales.words import Words
from elobatch.model.problems.messages import describe
from elobatch.model.ratings.club import (
    AppliedAdjustment,
    ClubOutcome,
    Correction,
    LoggedRun,
    MemberMonth,
    Standing,
)
from elobatch.model.ratings.codes import KReason, Status
from elobatch.model.ratings.lines import is_provisional
from elobatch.model.ratings.seasons import Award, Season
from elobatch.render import terminal
from elobatch.systems import System
from elobatch.systems.interface import round_half_away

_NAMED_MOVERS = 6
_REMARK_BY_STATUS = {
    Status.FIRST_RATING.label: "remark.first-rating",
    Status.BELOW_FLOOR.label: "remark.below-floor",
}


@lru_cache(maxsize=10_000)
def shown(points: float | None) -> int | None:
    """Return a rating or change rounded for display, or None for None. Elo ratings are carried unrounded."""
    return None if points is None else int(round_half_away(points))


class RemarkFacts(NamedTuple):
    """The part of a Standing that its remark is about."""

    status: str
    rating: float | None
    first_games_needed: int
    active: bool
    deviation: float | None


def remark(standing: Standing | RemarkFacts, words: Words) -> str:
    """Return the remark beside a member on a list, such as a first rating, unrated or inactive, or "".

    It says nothing of K, which would show who is a junior.
    """
    if standing.status in _REMARK_BY_STATUS:
        return words(_REMARK_BY_STATUS[standing.status], floor=System.FIDE.rules.floor)
    if standing.rating is None:
        needed = standing.first_games_needed
        return words("remark.games-needed", count=needed) if needed else words("unrated")
    if not standing.active:
        return words("remark.inactive")
    return words("remark.provisional") if is_provisional(standing.deviation) else ""


def reason_for(adjusted: AppliedAdjustment, words: Words) -> str:
    """Return the reason for a rating adjustment: the one given, a new season, or a general word."""
    return words("club.new-season") if adjusted.reason is None else adjusted.reason or words("club.adjusted")


def adjustment(adjusted: AppliedAdjustment, words: Words) -> str:
    """Return a rating adjustment as "amount: reason".

    A rating that was set where there was none has no amount.
    """
    amount = words.number(shown(adjusted.amount) or None, signed=True)
    return ": ".join(filter(None, (amount, reason_for(adjusted, words))))


def span(periods: list[str]) -> str:
    """Return up to three months joined by commas, or more as "first … last"."""
    return ", ".join(periods) if len(periods) < 4 else f"{periods[0]} … {periods[-1]}"


def withdrawal(outcome: ClubOutcome, words: Words) -> str:
    """Return a sentence that says which months were withdrawn, or that none was."""
    return (
        words("club.withdrawn", what=span(outcome.withdrawn))
        if outcome.withdrawn
        else words("club.none-withdrawn")
    )


def summary(outcome: ClubOutcome, words: Words, *, dry_run: bool = False) -> str:
    """Return sentences on what an update published, republished or rebuilt, or in a dry run would."""
    new = [each.period for each in outcome.published if each.number == 1]
    revised = [each.period for each in outcome.published if each.number > 1]
    done = (("published", new), ("republished", revised), ("rebuilt", outcome.rebuilt))
    tense = "club.would-be-" if dry_run else "club."
    sentences = [words(tense + key, what=span(what)) for key, what in done if what]
    return " ".join(sentences) or words("club.nothing-new" if outcome.period else "club.no-month-yet")


def _correction_text(correction: Correction, words: Words) -> str:
    """Return a corrected rating as "name old -> new", with decimals if both round to the same."""
    ratings = correction.was, correction.now
    decimals = 2 if shown(correction.was) == shown(correction.now) else None
    was, now = (words.number(each if decimals else shown(each), decimals) or "-" for each in ratings)
    pool = "" if correction.pool == "standard" else f" ({words(f'pool.{correction.pool}')})"
    return f"{correction.name}{pool} {was} -> {now}"


def movers_in_brief(corrections: Sequence[Correction], words: Words) -> str:
    """Return one line with the first corrected rating of up to six members, and a count of the rest."""
    first = list({(each.key, each.pool): each for each in reversed(corrections)}.values())[::-1]
    named = [f"{_correction_text(each, words)} ({each.period})" for each in first[:_NAMED_MOVERS]]
    if len(first) > len(named):
        named.append(words("club.and-more", count=len(first) - len(named)))
    return "; ".join(named) or words("club.nobody")


def correction_lines(corrections: Sequence[Correction], words: Words) -> Iterator[str]:
    """Yield a heading for each corrected month, then each member's old and new rating in it."""
    for period, moves in groupby(corrections, lambda each: each.period):
        yield words("club.corrected", period=period)
        yield from (f"  {_correction_text(each, words)}" for each in moves)


def run_report(run: LoggedRun, words: Words) -> Iterator[str]:
    """Yield the log's lines for one update: its time and summary, its corrections and its problems."""
    yield f"{run.time}  {run.summary}"
    yield from (f"  {line}" for line in correction_lines(run.corrections, words))
    yield from (f"  {describe(problem, words)}" for problem in run.problems)


def log_lines(runs: Sequence[LoggedRun], words: Words) -> Iterator[str]:
    """Yield the lines of the club's log of updates.

    A daily job mostly finds nothing new, so such runs share a line.
    """
    stretches = groupby(runs, lambda run: run.outcome == "unchanged" and not run.problems and run.summary)
    for quiet, grouped in stretches:
        alike = list(grouped)
        if quiet and len(alike) > 1:
            repeated = words("club.repeated", count=len(alike), since=alike[0].time[:10])
            yield f"{alike[-1].time}  {quiet} {repeated}"
        else:
            yield from (line for run in alike for line in run_report(run, words))
    if not runs:
        yield words("club.no-runs")


def list_lines(title: str, standings: Sequence[Standing], words: Words) -> Iterator[str]:
    """Yield a club's rating list for the terminal: the title, then a table for each pool."""
    yield from terminal.wrapped([title])
    several_pools = len({each.pool for each in standings}) > 1
    headings = terminal.short(("rank", "name", "rating", "change", "adjustment", "games"), words)
    for pool, in_pool in groupby(standings, lambda each: each.pool):
        yield from ["", words(f"pool.{pool}")] if several_pools else [""]
        yield from terminal.table(headings, (_list_row(each, words) for each in in_pool), named_in=1)


def _list_row(standing: Standing, words: Words) -> list[str]:
    """Return a member's cells for the terminal's rating list, ending with the remark."""
    rank, rating = words.number(standing.rank), words.number(shown(standing.rating)) or "-"
    return [
        rank,
        standing.name,
        rating,
        _change(standing, words),
        words.number(shown(standing.adjustment) or None, signed=True),
        str(standing.games),
        remark(standing, words),
    ]


def _change(standing: Standing, words: Words) -> str:
    """Return the month's rating change with its sign, or "" if the member played no games."""
    return words.number(shown(standing.change), signed=True) if standing.games else ""


def history_lines(months: Sequence[MemberMonth], words: Words) -> Iterator[str]:
    """Yield a member's history for the terminal: each month's rating, adjustments, games and K."""
    several_pools = len({month.standing.pool for month in months}) > 1
    for (_, pool), grouped in groupby(months, lambda month: (month.standing.key, month.standing.pool)):
        member_months = list(grouped)
        latest, pool_name = member_months[-1].standing, words(f"pool.{pool}") if several_pools else ""
        yield " · ".join(filter(None, (latest.name, latest.id or latest.fide_id, pool_name)))
        for period, standing, games, adjusted in member_months:
            rank = words("club.rank", rank=standing.rank) if standing.rank else ""
            facts = (
                words.number(shown(standing.rating)),
                _change(standing, words),
                rank,
                remark(standing, words),
            )
            gap = [""] if games else []
            yield from gap
            yield f"{period}: {', '.join(filter(None, facts))}"
            yield from (f"  {each.day} {adjustment(each, words)}" for each in adjusted)
            yield from terminal.games_table(games, words)
            if standing.games and standing.k is not None:
                reason = "club" if standing.k_reason == KReason.OPTION.label else standing.k_reason
                yield from terminal.wrapped([words(f"k.{reason}", k=words.number(standing.k_uncapped))])
            if standing.k != standing.k_uncapped:
                yield words(
                    "explain.capped", k=standing.k, uncapped=standing.k_uncapped, games=standing.games
                )
            yield from gap


def season_title(season: Season, words: Words) -> str:
    """Return a season's heading, which names its first and last month."""
    return words(
        "season.title", months=" – ".join(dict.fromkeys(map(words.month, (season.first, season.last))))
    )


def award(won: Award, words: Words) -> str:
    """Return a sentence that announces one of a season's awards and its winner."""
    details = {"name": won.name, "count": shown(won.value), "opponent": won.opponent}
    pool = "" if won.pool == "standard" else f" ({words(f'pool.{won.pool}')})"
    return words(f"season.{won.award}", **details) + pool


def season_lines(title: str, season: Season, words: Words) -> Iterator[str]:
    """Yield a season's report for the terminal: the title, a table for each pool, and the awards."""
    yield from terminal.wrapped([f"{title} · {season_title(season, words)}"])
    headings = terminal.short(("name", "rating", "change", "games", "wins", "draws", "losses", "peak"), words)
    several_pools = len({each.pool for each in season.players}) > 1
    for pool, lines in groupby(season.players, lambda each: each.pool):
        rows = (
            [
                each.name,
                words.number(shown(each.rating)),
                words.number(shown(each.change), signed=True),
                *map(str, (each.games, each.wins, each.draws, each.losses)),
                words.number(shown(each.peak)),
                "",
            ]
            for each in lines
        )
        yield from ["", words(f"pool.{pool}")] if several_pools else [""]
        yield from terminal.table(headings, rows)
    yield from ("", *terminal.wrapped(award(each, words) for each in season.awards))

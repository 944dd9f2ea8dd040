"""What an update has to publish, and when it must stop and ask for `--restate`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter

from elobatch.club.checks import upgrade
from elobatch.club.checks.published_games import lost_only_copies
from elobatch.club.rating.replay import ReplayedMonth
from elobatch.club.rating.standings import Rankings
from elobatch.club.store.ledger import Ledger
from elobatch.model import days
from elobatch.model.problems.findings import Findings
from elobatch.model.ratings.club import Correction, Revision, Standing
from elobatch.render.club import wording

_MONTHS_BEFORE_THE_FIRST = days.months(12)
_TOLERANCE = 1e-6
"""Under Elo the order of a sum moves its last digits."""


@dataclass(frozen=True, eq=False)
class DraftList:
    """A month's ranking list that is ready to be published."""

    replayed: ReplayedMonth
    revision: Revision
    standings: list[Standing]


def plan(
    months: Sequence[ReplayedMonth], rankings: Rankings, ledger: Ledger, findings: Findings, *, restate: bool
) -> tuple[list[DraftList], list[Correction]]:
    """Return the lists to publish, and the corrections that they make to published ratings.

    The lists are those of the first month that is new or changed, and of all after it. Without `restate`,
    record an error if the past would change in a suspicious way.
    """
    published = ledger.revisions()
    drafts: list[DraftList] = []
    corrections: list[Correction] = []
    games_changed, unexplained = False, None
    for replayed in months:
        period = str(replayed.month)
        old = published.get(period)
        revision = rankings.revision(replayed, old.number + 1 if old else 1)
        games_changed |= not old or _inputs_differ(old, revision)
        moves = rankings.differ(replayed, _TOLERANCE)
        # Another `system` or `start` can pass for changed games.
        if moves and not unexplained and (not games_changed or _system_or_start_changed(revision, published)):
            unexplained = period
        # When restating, a corrected name or who is listed reaches back too.
        changed = drafts or games_changed or moves
        lacks_scores = old and old.scores != revision.scores
        if changed or (
            restate
            and (lacks_scores or _reads_differently(rankings.standings(replayed), ledger.lists[period]))
        ):
            drafts.append(DraftList(replayed, revision, rankings.standings(replayed)))
            corrections += _corrections(drafts[-1], ledger.lists[period]) if old else ()
    if drafts and published and not restate:
        revised = [draft.revision.period for draft in drafts if draft.revision.number > 1]
        same_rules = not _system_or_start_changed(drafts[0].revision, published)
        if revised and same_rules and upgrade.may_explain(revised, rankings.files, ledger):
            findings.warning("reading-corrected", period=revised[0])
            if corrections and upgrade.files_unchanged_since_update(rankings.files, ledger):
                unexplained = corrections[0].period
        movers = wording.movers_in_brief(corrections, rankings.settings.words)
        _guard_the_past(drafts, ledger, unexplained, movers, findings)
        decided = [period for period, each in published.items() if each.decisions]
        if decided and not rankings.files.has_adjustments:
            findings.error("past-would-move.adjustments", period=decided[0], movers=movers)
    return drafts, corrections


def _inputs_differ(old: Revision, new: Revision) -> bool:
    """True if two revisions of a month differ in their games, scores or adjustments."""
    other_scores = bool(old.scores) and old.scores != new.scores
    return (old.digest, old.decisions) != (new.digest, new.decisions) or other_scores


def _guard_the_past(
    drafts: list[DraftList],
    ledger: Ledger,
    unexplained: str | None,
    movers: str,
    findings: Findings,
) -> None:
    """Record an error if published months would lose games or change with no new games to explain it.

    It is also an error to add lists from over a year before the first.
    """
    published = ledger.revisions()
    shrunk = [
        (old, draft.revision)
        for draft in drafts
        if (old := published.get(draft.revision.period))
        and draft.revision.games < old.games
        and not lost_only_copies(ledger.games(old.period), draft.replayed.period.game_lines)
    ]
    if shrunk:
        was, now = (sum(each.games for each in revisions) for revisions in zip(*shrunk, strict=True))
        months = wording.span([old.period for old, _ in shrunk])
        findings.error("fewer-games", period=months, was=was, now=now, movers=movers)
    if unexplained and not shrunk:
        findings.error("past-would-move", period=unexplained, movers=movers)
    # A mistyped year in `start` would add years of lists.
    elif str(drafts[0].replayed.month + _MONTHS_BEFORE_THE_FIRST) < min(published):
        findings.error("past-would-move.start", period=drafts[0].revision.period, first=min(published))


def _system_or_start_changed(revision: Revision, published: dict[str, Revision]) -> bool:
    """True if the rating system or the `start` month differs from that of the latest published list."""
    latest = published[max(published)]
    return (latest.system, latest.start) != (revision.system, revision.start)


def _reads_differently(new: Sequence[Standing], old: Sequence[Standing]) -> bool:
    """True if two lists differ in their ranks, people, names, IDs, pools, deviations or who is active."""
    facts = attrgetter("rank", "key", "name", "fide_id", "id", "pool", "active")

    def shown(line: Standing) -> tuple[object, ...]:
        return *facts(line), wording.shown(line.deviation)

    return list(map(shown, new)) != list(map(shown, old))


def _corrections(draft: DraftList, published: Sequence[Standing]) -> Iterator[Correction]:
    """Yield a correction for each member whose rating in the draft differs from the published one."""
    old, new = ({(each.key, each.pool): each for each in lines} for lines in (published, draft.standings))
    for member, each in (old | new).items():
        was, now = (standings[member].rating if member in standings else None for standings in (old, new))
        if was != now and (was is None or now is None or abs(was - now) > _TOLERANCE):
            yield Correction(draft.revision.period, each.key, each.name, each.pool, was, now)

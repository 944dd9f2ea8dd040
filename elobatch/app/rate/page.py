"""What every page of a desk has: its title and tabs, the way to Mend, and word of what a step did."""

from collections import Counter

from flask import abort, redirect, render_template, url_for
from werkzeug import Response

from elobatch.app.rate.desk import Desk, Draft, settings_of
from elobatch.app.visit import done, words
from elobatch.engine.pipeline import Run
from elobatch.engine.rating.period import Period
from elobatch.model.problems.messages import UsageError
from elobatch.render import overview


def rated(desk: Desk) -> tuple[Run, Period]:
    """Return the desk's run and rated period, or redirect to Mend if errors prevent rating."""
    run = desk.run()
    return run, run.period or abort(redirect(url_for("mend.show")))


def render(template: str, desk: Desk, **context: object) -> str:
    """Render one of a desk's pages, giving the template the run, title, key facts and problem counts."""
    run = desk.run()
    numbers = list(run.events)
    title, facts = words("tab.mend"), []
    if run.period:
        counts = {"players": len(run.period.players), "games": run.period.game_count}
        is_named = len(numbers) > 1 or run.events[numbers[0]].titled
        desk.event_name = run.events[numbers[0]].name if is_named and len(numbers) == 1 else ""
        title = overview.title(run, numbers, words) if is_named else words("sheet.changes")
        facts = [overview.stage(run, numbers, words), overview.dates(run, numbers)]
        facts += [words(f"count.{name}", count=count) for name, count in counts.items()]
    return render_template(
        f"rate/{template}",
        desk=desk,
        run=run,
        settings=settings_of(run.options.system),
        has_report=run.period and run.options.system.rules.scale.official,
        title=title,
        facts=list(filter(None, facts)),
        problem_counts=Counter(each.severity for each in desk.draft.unanswered(run.findings)),
        **context,
    )


def take_step(desk: Desk, draft: Draft, then: str | None = None) -> Response:
    """Make `draft` the desk's current one, say what that did to the ratings, and redirect to `then` or back.

    Raise UsageError if it has no files.
    """
    if not draft.files:
        raise UsageError(words("mend.last-file"))
    before = _new_ratings(desk.run())
    desk.drafts.append(draft)
    after = _new_ratings(desk.run())
    if not after:
        return done(words("step.not-rated"), then)
    moved = sum(before.get(player) != rating for player, rating in after.items())
    return done(
        words("step.rated" if not before else "step.moved" if moved else "step.same", count=moved), then
    )


def _new_ratings(run: Run) -> dict[tuple[str, str], float | None]:
    """Return the new rating of each name in each pool, or nothing if there are errors."""
    return {(each.name, each.pool): each.new_rating for each in run.period.player_lines} if run.period else {}

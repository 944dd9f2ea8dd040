"""What every page of a desk has: its title and tabs, the way to Mend, and word of what a step did."""

from collections import Counter
from collections.abc import Sequence

from flask import abort, flash, redirect, render_template, request, url_for
from werkzeug import Response

from elobatch.app.rate.desk import Desk, Draft, settings_of
from elobatch.app.rate.renaming import with_details_following
from elobatch.app.visit import done, words
from elobatch.engine.pipeline import Run
from elobatch.engine.rating.period import Period
from elobatch.model.problems.messages import ChangedMeanwhile, UsageError, stopped_by
from elobatch.render import overview


def rated(desk: Desk) -> tuple[Run, Period]:
    """Return the desk's run and rated period, or redirect to Mend if errors prevent rating."""
    run = desk.run()
    return run, run.period or abort(redirect(url_for("mend.show")))


def has_only_standings(run: Run) -> bool:
    """True if there are standings, but nobody has a rating that could change."""
    return overview.is_unrated(run) and bool(overview.events_with_standings(run))


def render(template: str, desk: Desk, **context: object) -> str:
    """Render one of a desk's pages, giving the template the run, title, key facts and problem counts."""
    run = desk.run()
    numbers = list(run.events)
    title, facts = words("tab.mend"), []
    if run.period:
        counts = {"players": len(run.period.players), "games": run.period.game_count}
        is_named = len(numbers) > 1 or run.events[numbers[0]].titled
        desk.event_name = run.events[numbers[0]].name if is_named and len(numbers) == 1 else ""
        title = overview.title(run, numbers, words) if is_named else words("results.unnamed")
        facts = [overview.stage(run, numbers, words), overview.dates(run, numbers)]
        facts += [words(f"count.{name}", count=count) for name, count in counts.items()]
    return render_template(
        f"rate/{template}",
        desk=desk,
        run=run,
        settings=settings_of(run.options.system),
        has_changes=run.period and not has_only_standings(run),
        title=title,
        facts=list(filter(None, facts)),
        problem_counts=Counter(each.severity for each in desk.draft.unanswered(run.findings)),
        **context,
    )


def add_draft(desk: Desk, draft: Draft) -> None:
    """Make `draft` the desk's current one. Every step comes here, so typed details always follow."""
    draft, said = with_details_following(desk.drafts, draft)
    for each in said:
        flash(each, "warning")
    desk.drafts.append(draft)


def take_step(desk: Desk, draft: Draft, then: str | None = None) -> Response:
    """Make `draft` the desk's current one, say what that did to the ratings, and redirect to `then` or back.

    Raise UsageError if it has no files.
    """
    if not draft.files:
        raise UsageError(words("mend.last-file"))
    before = _new_ratings(desk.run())
    add_draft(desk, draft)
    after = _new_ratings(desk.run())
    if not after:
        return done(words("step.not-rated"), then)
    moved = sum(before.get(player) != rating for player, rating in after.items())
    return done(
        words("step.rated" if not before else "step.moved" if moved else "step.same", count=moved), then
    )


def take_fields(desk: Desk, draft: Draft) -> Response:
    """Take the step to a draft with the posted fields, unless another tab has since saved one differently."""
    posted = request.form.to_dict()
    seen = request.form.get("seen", desk.saves, type=int)
    for name in posted.keys() & desk.saved_fields.keys() - {"seen", "players-seen", "on-leave"}:
        save, value = desk.saved_fields[name]
        if save > seen and value != posted[name]:
            raise ChangedMeanwhile(words("edit.field-changed", value=value or "–"))
    desk.saves += 1
    desk.saved_fields |= {name: (desk.saves, value) for name, value in posted.items()}
    return take_step(desk, draft)


def take_sound_step(desk: Desk, draft: Draft, message: str, then: str | None = None) -> Response:
    """Make `draft` the desk's current one and say the `message` of this key, unless it could not be rated.

    The user then stays on the screen, with the errors and with what they typed.
    """
    sound_run(draft)
    add_draft(desk, draft)
    return done(words(message), then)


def sound_run(draft: Draft) -> Run:
    """Return a draft's run, or raise InputError if it has errors."""
    run = draft.run()
    if not run.period:
        raise stopped_by(run.findings, words.language)
    return run


def asked_event(numbers: Sequence[int]) -> int | None:
    """Return the one of these events that the request names, or else the first, or None."""
    asked = request.args.get("event", type=int)
    return asked if asked in numbers else next(iter(numbers), None)


def _new_ratings(run: Run) -> dict[tuple[str, str], float | None]:
    """Return the new rating of each name in each pool, or nothing if there are errors."""
    return {(each.name, each.pool): each.new_rating for each in run.period.player_lines} if run.period else {}

"""What every page of a desk has: its title, its tabs, and the way to Mend while there are errors."""

from collections import Counter

from flask import abort, redirect, render_template, url_for

from elobatch.app.rate.desk import Desk, settings_of
from elobatch.app.visit import words
from elobatch.engine.pipeline import Run
from elobatch.engine.rating.period import Period
from elobatch.render import overview


def rated(desk: Desk) -> tuple[Run, Period]:
    """Return the desk's run and rated period, or redirect to Mend if errors prevent rating."""
    run = desk.run()
    return run, run.period or abort(redirect(url_for("mend.show")))


def render(template: str, desk: Desk, **context: object) -> str:
    """Render one of a desk's pages, giving the template the run, title, key facts and problem counts."""
    run = desk.run()
    numbers = list(run.events)
    title, facts = desk.draft.files[0].name, []
    if run.period:
        counts = {"players": len(run.period.players), "games": run.period.game_count}
        title = overview.title(run, numbers, words)
        facts = [overview.stage(run, numbers, words), overview.dates(run, numbers)]
        facts += [words(f"count.{name}", count=count) for name, count in counts.items()]
    return render_template(
        f"rate/{template}",
        desk=desk,
        run=run,
        settings=settings_of(run.options.system),
        title=title,
        facts=list(filter(None, facts)),
        problem_counts=Counter(each.severity for each in desk.draft.unanswered(run.findings)),
        **context,
    )

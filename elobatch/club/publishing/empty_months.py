"""How far an update goes by itself, and the warning for months with no games."""

from collections.abc import Collection, Sequence
from itertools import dropwhile, groupby

import numpy as np

from elobatch.club.inputs.files import ClubFiles
from elobatch.club.rating.replay import ReplayedMonth
from elobatch.club.settings.table import Settings
from elobatch.model import days
from elobatch.model.days import Month
from elobatch.model.problems.findings import Findings
from elobatch.render.club import wording

_MOST_EMPTY_MONTHS = 3
_LONGEST_SILENCE = days.months(24)


def last_month_due(
    files: ClubFiles, settings: Settings, published: Sequence[str], findings: Findings
) -> Month:
    """Return the last month to publish: the last complete one, but at most the third after the last game.

    A fast clock, or results that have stopped arriving, would otherwise leave everybody inactive. The month
    of a later adjustment is due too. After two years with no game or list, warn that the clock may be wrong,
    and go no further.
    """
    this_month = days.month_of(days.today())
    last_complete: Month = this_month - days.months(1)
    played = files.months[files.months <= this_month]
    latest: Month = max([*files.months[-1:], *np.array(published[-1:], days.MONTH)], default=this_month)
    if last_complete > latest + _LONGEST_SILENCE:
        findings.warning("clock-doubted", today=str(this_month), period=str(latest))
        return latest
    if len(played):
        last_game: Month = played[-1]
    elif settings.start is not None:
        last_game = settings.start - days.months(1)
    else:
        return last_complete
    latest_allowed: Month = last_game + days.months(_MOST_EMPTY_MONTHS)
    adjusted = (each for each in files.adjusted_months if each <= this_month)
    return min(last_complete, max([latest_allowed, *adjusted]))


def warn_of_empty_months(
    months: Sequence[ReplayedMonth], published: Collection[str], findings: Findings, *, more_wait: bool
) -> None:
    """Warn once of each run of new months with no games. `more_wait` says that later ones are held back."""
    since_first_game = list(dropwhile(lambda each: not each.period.game_count, months))
    for is_empty, run in groupby(since_first_game, lambda each: not each.period.game_count):
        periods = [str(each.month) for each in run]
        if is_empty and more_wait and periods[-1] == str(months[-1].month):
            findings.warning("empty-month.waiting", period=wording.span(periods))
        elif is_empty and (new := [each for each in periods if each not in published]):
            findings.warning("empty-month", period=wording.span(new))

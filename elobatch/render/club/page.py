"""index.html: the list as one self-contained page."""

from collections import defaultdict
from importlib.resources import files
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from jinja2 import StrictUndefined, Template

from elobatch.locales.words import Words
from elobatch.model.club import Archive
from elobatch.model.lines import GameLine
from elobatch.render.club import wording
from elobatch.render.club.views import Member, movements, ratings_over

_RECENT_GAMES = 10
_RECENT_MONTHS = 12
_LEFT, _RIGHT, _TOP, _BOTTOM = 42, 350, 12, 96


class Chart(NamedTuple):
    points: list[tuple[float, float]]
    low: int
    high: int
    first: str
    last: str

    @property
    def path(self) -> str:
        return " ".join(f"{x},{y}" for x, y in self.points)


def write_page(path: Path, archive: Archive, title: str, words: Words) -> None:
    periods = list(archive.lists)
    rows = movements(archive, periods[-1])
    series = ratings_over(archive, periods)
    source = files(__package__).joinpath("page.html").read_text(encoding="utf-8")
    template = Template(
        source, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    page = template.render(
        title=title,
        words=words,
        month=words.month(periods[-1]),
        pools=[(pool, list(grouped)) for pool, grouped in groupby(rows, lambda row: row.standing.pool)],
        charts={member: _chart(ratings, periods) for member, ratings in series.items()},
        recent=_recent_games(archive, periods, {(row.standing.key, row.standing.pool) for row in rows}),
        shown=wording.shown,
        remark=wording.remark,
    )
    path.write_text(page, encoding="utf-8")


def _chart(ratings: list[int | None], periods: list[str]) -> Chart | None:
    rated = {month: rating for month, rating in enumerate(ratings) if rating is not None}
    if not rated:
        return None
    first, last = min(rated), max(rated)
    low, high = min(rated.values()) // 10 * 10, max(rated.values()) // 10 * 10 + 10
    across = (round(_RIGHT - (_RIGHT - _LEFT) * (last - month) / max(last - first, 1), 1) for month in rated)
    up = (round(_BOTTOM - (_BOTTOM - _TOP) * (rating - low) / (high - low), 1) for rating in rated.values())
    return Chart(list(zip(across, up, strict=True)), low, high, periods[first], periods[last])


def _recent_games(
    archive: Archive, periods: list[str], members: set[Member]
) -> dict[Member, list[tuple[str, GameLine]]]:
    """Newest first, each with its date or else its month."""
    recent: dict[Member, list[tuple[str, GameLine]]] = defaultdict(list)
    for period in reversed(periods[-_RECENT_MONTHS:]):
        for game in sorted(archive.games(period), key=lambda game: game.date or "")[::-1]:
            if len(recent[game.player_key, game.pool]) < _RECENT_GAMES:
                recent[game.player_key, game.pool].append((game.date or period, game))
        if all(len(recent[member]) == _RECENT_GAMES for member in members):
            break
    return recent

"""Teams: each one's players, and their total change."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from elobatch.model.ratings.lines import PlayerLine
from elobatch.render.workbook import styles
from elobatch.render.workbook.book import Sheet
from elobatch.render.workbook.formulas import Formulas
from elobatch.render.workbook.titled_table import HEADING_ROW, column, pool_column, write_table


class _Row(NamedTuple):
    """A row of the Teams sheet: one player, or the total that heads a team."""

    team: str
    pool: str
    is_total: bool
    name: str
    points: float
    games: int
    change: float | None
    title: str | None = None
    rating: float | None = None
    new_rating: float | None = None
    change_formula: str | None = None
    new_rating_formula: str | None = None


def has_teams(players: Sequence[PlayerLine]) -> bool:
    """True if at least two players of one pool are in the same team."""
    teams = [(player.team, player.pool) for player in players if player.team]
    return len(set(teams)) < len(teams)


def write_teams(
    sheet: Sheet, subtitle: str, players: Sequence[PlayerLine], formulas: Formulas | None
) -> None:
    """Write the Teams sheet: each team's totals and then its players, the team with most points first."""
    teams: dict[tuple[str, str], list[_Row]] = defaultdict(list)
    for each in players:
        if each.team:
            figures = each.points, each.games, each.change, each.title, each.rating, each.new_rating
            change, new_rating = (
                formulas.looked_up(name, each) if formulas else None for name in ("Change", "NewRating")
            )
            teams[each.team, each.pool].append(
                _Row(each.team, each.pool, False, each.name, *figures, change, new_rating)
            )
    totals = [
        _Row(
            team,
            pool,
            True,
            team,
            sum(row.points for row in members),
            sum(row.games for row in members),
            sum(row.change or 0 for row in members),
        )
        for (team, pool), members in teams.items()
    ]
    totals.sort(key=lambda total: (-total.points, total.team))
    rows: list[_Row] = []
    for total in totals:
        members, first = teams[total.team, total.pool], HEADING_ROW + len(rows) + 2
        below = f"SUM({{change_column}}{first}:{{change_column}}{first + len(members) - 1})"
        rows += [total._replace(change_formula=below if formulas else None), *members]
    columns = [
        column("team-and-player", "name"),
        column("title", optional=True),
        *pool_column(sheet.words, rows),
        *map(column, ("points", "rating")),
        column("counted-games", "games"),
        column("change", formula=lambda row: row.change_formula),
        column("new-rating", formula=lambda row: row.new_rating_formula),
    ]
    write_table(
        sheet,
        sheet.words("sheet.teams"),
        subtitle,
        columns,
        rows,
        look=lambda row: styles.stressed if row.is_total else None,
        together=lambda row: (row.team, row.pool),
        sortable=False,
        note=sheet.words("subtitle.teams"),
    )

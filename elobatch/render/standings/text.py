"""Standings and prizes for the terminal."""

from collections.abc import Iterator
from itertools import pairwise

from elobatch.engine.pipeline import Run
from elobatch.locales.words import Words
from elobatch.model.events.standings import PlacesFrom, Placing, Standings
from elobatch.model.text import squash
from elobatch.render import overview
from elobatch.render.standings import ceremony, reasons
from elobatch.render.terminal import short, table, wrapped


def standings_and_prizes(run: Run) -> Iterator[str]:
    """Yield the tables that say more than the rating changes do: by tie-breaks, of teams, and of prizes."""
    words = run.words
    for number in overview.events_with_standings(run):
        tables = run.standings_of(number)
        named = f" · {run.events[number].name}" if len(run.events) > 1 else ""
        assert tables is not None
        if tables.teams or tables.main.places_from is PlacesFrom.TIEBREAKS or overview.is_unrated(run):
            yield from (words("sheet.standings") + named, *_standings_table(tables.main, words))
            yield from (*wrapped(reasons.basis(tables.main, words)), "")
        elif (
            tables.main.places_from is PlacesFrom.POINTS
            and tables.main.tiebreaks
            and _has_shared_places(tables.main)
        ):
            yield from (*wrapped([words("standings.no-order")]), "")
        if number in run.prizes:
            yield from (words("sheet.prizes") + named, *_prize_lines(run, number, words), "")


def _has_shared_places(standings: Standings) -> bool:
    return any(upper.place == lower.place for upper, lower in pairwise(standings.rows))


def _standings_table(standings: Standings, words: Words) -> list[str]:
    totals = ("match-points", "game-points") if standings.of_teams else ("points",)
    shown = [at for at, heading in enumerate(standings.headings) if heading not in ("MP", "GP")]

    def cells(row: Placing) -> list[str]:
        points = (row.match_points, row.game_points) if standings.of_teams else (row.points,)
        return [
            str(row.place),
            row.name,
            *map(words.number, (*points, *(row.figures[at] for at in shown))),
            "",
        ]

    headings = [*short(("rank", "name", *totals), words), *(standings.headings[at] for at in shown)]
    return table(headings, map(cells, standings.rows), named_in=1)


def _prize_lines(run: Run, number: int, words: Words) -> Iterator[str]:
    """Yield a line for each prize, from the first, and one on the fund."""
    for line in reversed(ceremony.ceremony(run, number, words)):
        amount = ceremony.amount(line.amount, line.currency, words)
        facts = " · ".join(filter(None, (line.prize, line.player, amount)))
        yield from wrapped([f"{facts}: {line.remark}" if line.remark else facts])
    yield from wrapped([ceremony.totals(run, number, words)])


def place_explanation(run: Run, player_key: str) -> Iterator[str]:
    """Yield lines that say why a player, and their team, stands where they do in each event."""
    for number in overview.events_with_standings(run):
        tables, cards = run.standings_of(number), run.cards_of(number).cards
        assert tables is not None
        for at in (at for at, card in enumerate(cards) if card.key == player_key):
            teams = [row for row in tables.teams.rows if row.name == cards[at].team] if tables.teams else []
            for row in teams or [tables.players.by_competitor[at]]:
                yield from _explanation(
                    tables.main if teams else tables.players, row, run.events[number].name, run.words
                )


def team_explanation(run: Run, name: str) -> Iterator[str]:
    """Yield lines that say why the team of this name stands where it does, or none if there is no such."""
    for number in overview.events_with_standings(run):
        tables = run.standings_of(number)
        if tables and tables.teams:
            for row in (row for row in tables.teams.rows if squash(row.name) == squash(name)):
                yield from _explanation(tables.teams, row, run.events[number].name, run.words)


def _explanation(standings: Standings, row: Placing, event: str, words: Words) -> Iterator[str]:
    """Yield a competitor's place with its reasons, and the working of them and of level neighbours."""
    pairs = reasons.neighbours(standings, row)
    heading = words("standings.place", name=row.name, event=event, place=row.place, count=len(standings.rows))
    yield from ("", *wrapped([heading, *reasons.basis(standings, words)]))
    yield from wrapped(reasons.comparison(standings, *pair, words) for pair in pairs)
    if standings.places_from is PlacesFrom.POINTS or not standings.tiebreaks:
        return
    level = [each for pair in pairs for each in pair if each is not row and each.points == row.points]
    for each in (row, *level):
        yield from ("", *wrapped([each.name]), *_working_table(standings, each, words))
    if any(term.is_cut for working in row.workings for term in working.terms):
        yield from wrapped([words("standings.cut")])


def _working_table(standings: Standings, row: Placing, words: Words) -> list[str]:
    lines = [[*line[:3], *line.terms, line.remark] for line in reasons.round_lines(standings, row, words)]
    lines.append(
        [
            "",
            words("standings.total"),
            words.number(row.points),
            *(words.number(each.value) for each in row.workings),
            "",
        ]
    )
    return table(
        [*short(("round", "opponent", "points"), words), *(each.code for each in standings.tiebreaks)],
        lines,
        named_in=1,
    )

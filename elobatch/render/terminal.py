"""The report as lines of text, which fit 80 columns and survive a pipe."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from rich.cells import cell_len

from elobatch.engine.rated import Run
from elobatch.locales.words import Words
from elobatch.model import days
from elobatch.model.codes import Status
from elobatch.render import reasons
from elobatch.render.lines import GameLine, Lines, PlayerLine, plain_rows

WIDTH = 80
_LONGEST_TABLE = 2000
_SHOWN_OF_A_LONGER = 20
_NAME_WIDTH = 28


def table(
    headings: Sequence[str], rows: Iterable[Sequence[str]], *, left: Sequence[int] = (0,)
) -> Iterator[str]:
    """Aligned columns, of which those that stay empty are left out. The last column is a remark.

    Nothing is cut: a long text or remark takes a line of its own.
    """
    body = list(rows)
    columns = [column for column in range(len(headings) - 1) if any(row[column] for row in body)]
    widths = {
        column: max(cell_len(headings[column]), min(max(cell_len(row[column]) for row in body), _NAME_WIDTH))
        for column in columns
    }
    widest = max(widths, key=widths.__getitem__, default=None)
    if widest is not None:
        excess = sum(widths.values()) + 2 * (len(widths) - 1) - WIDTH
        widths[widest] = max(widths[widest] - max(excess, 0), cell_len(headings[widest]))

    def aligned(row: Sequence[str]) -> Iterator[str]:
        line, edge = "", 0
        for column, width in widths.items():
            text, room = row[column], width - cell_len(row[column])
            if cell_len(line) > edge:
                yield line.rstrip()
                line = ""
            line += " " * (edge - cell_len(line)) + (text if column in left else " " * room + text) + "  "
            edge += width + 2
        if cell_len(line + row[-1]) > WIDTH:
            line = line.rstrip() + "  "
        if cell_len(line + row[-1]) <= WIDTH:
            yield (line + row[-1]).rstrip()
        else:
            yield line.rstrip()
            yield from textwrap.wrap(row[-1], WIDTH, initial_indent="    ", subsequent_indent="    ")

    if body:
        yield from aligned([*headings[:-1], ""])
        yield "-" * (sum(widths.values()) + 2 * (len(widths) - 1))
    for row in body:
        yield from aligned(row)


def wrapped(sentences: Iterable[str]) -> Iterator[str]:
    for sentence in sentences:
        yield from textwrap.wrap(
            sentence, WIDTH, subsequent_indent="  ", break_on_hyphens=False, break_long_words=False
        )


def period_table(run: Run, lines: Lines, words: Words) -> Iterator[str]:
    events = list(run.events.values())
    titles = [" · ".join(filter(None, (event.name, days.iso(event.start)))) for event in events]
    yield from wrapped(titles if len(titles) <= 10 else [words("count.events", count=len(titles))])
    cut = len(lines.order) > _LONGEST_TABLE
    shown = lines.player_columns(_SHOWN_OF_A_LONGER if cut else None)
    players = list(map(PlayerLine._make, plain_rows(shown, PlayerLine._fields)))
    headings = ("name", "rating", "k", "games", "score", "expected", "change", "new", "k40", "remark")
    for pool, in_pool in groupby(players, lambda player: player.pool):
        yield ""
        if run.options.fide:
            yield words(f"pool.{pool}")
        yield from table(
            [words(f"short.{name}") for name in headings], (_player_row(each, words) for each in in_pool)
        )
    if any(player.change_if_k40 is not None for player in players):
        yield from ("", *wrapped([words("terminal.k-assumed")]))
    if cut:
        yield from ("", words("terminal.more-players", count=len(lines.order) - len(players)))


def _player_row(player: PlayerLine, words: Words) -> list[str]:
    number, assumed = words.number, player.k_assumed
    return [
        player.name,
        number(player.rating) or "-",
        number(player.k) + ("?" if assumed else ""),
        str(player.games),
        number(player.score, 1),
        number(player.expected, 2),
        number(player.change, signed=True),
        number(player.new_rating) or "-",
        number(player.change_if_k40, signed=True),
        reasons.remark(player._replace(change_if_k40=None), words)
        if player.games or player.status != Status.RATED.label
        else "",
    ]


def games_table(games: Iterable[GameLine], words: Words) -> Iterator[str]:
    number = words.number
    headings = ("round", "date", "opponent", "rating", "difference", "score", "expected", "change", "remark")
    rows = (
        [
            number(game.round),
            "" if game.round else game.date or "",
            game.opponent or "-",
            number(game.opponent_rating, 0),
            number(game.difference, 0, signed=True),
            number(game.score, 1),
            number(game.expected, 2),
            number(game.change_exact, 2, signed=True),
            words("note.partner", partner=game.partner)
            if game.partner and game.rated
            else reasons.game_remark(game, words),
        ]
        for game in games
    )
    return table([words(f"short.{name}") for name in headings], rows, left=(1, 2))


def explanation(lines: Lines, position: int, words: Words, *, with_pool: bool) -> Iterator[str]:
    """One player's games, and the reason for every number."""
    player = lines.players[position]
    rating = words("unrated") if player.rating is None else words.number(player.rating)
    yield f"{player.name} ({rating})" + (f" · {words(f'pool.{player.pool}')}" if with_pool else "")
    for _, grouped in groupby(lines.games(lines.rows_of(lines.order[position])), lambda game: game.event_key):
        games = list(grouped)
        yield ""
        if lines.period.only is None:
            played_on = words("unrated") if games[0].rating is None else words.number(games[0].rating)
            yield from wrapped([words("explain.event", event=games[0].event, rating=played_on)])
        yield from games_table(games, words)
    yield ""
    yield from wrapped(reasons.account(player, words))

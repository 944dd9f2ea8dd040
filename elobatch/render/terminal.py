"""The report as lines of text, which fit 80 columns and survive a pipe."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby
from textwrap import TextWrapper

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from elobatch.engine.options import Options
from elobatch.engine.period import Period
from elobatch.engine.pipeline import Run
from elobatch.locales.words import Words
from elobatch.model.codes import Status
from elobatch.model.frames import lines_of
from elobatch.model.lines import GameLine, PlayerLine
from elobatch.render import reasons

WIDTH = 80
_LONGEST_TABLE = 2000
_SHOWN_OF_A_LONGER = 20
_RULED = box.Box("    \n    \n -- \n    \n    \n    \n    \n    \n", ascii=True)


def table(headings: Sequence[str], rows: Iterable[Sequence[str]], *, named_in: int = 0) -> list[str]:
    """Each row ends with a remark, which goes under the name. Empty columns go, and nothing is cut."""
    body = [list(row) for row in rows]
    for row in body:
        if remark := row.pop():
            row[named_in] += f"\n  {remark}"
    used = [column for column in range(len(headings)) if any(row[column] for row in body)]
    laid_out = Table(box=_RULED, show_edge=False, pad_edge=False, collapse_padding=True)
    for column in used:
        if column == named_in:
            laid_out.add_column(headings[column], overflow="fold")
        else:
            laid_out.add_column(headings[column], justify="right", no_wrap=True, overflow="fold")
    for row in body:
        laid_out.add_row(*(Text(row[column]) for column in used))
    lines = Console(width=WIDTH, legacy_windows=False).render_lines(laid_out, pad=False) if body else []
    return ["".join(part.text for part in line).rstrip() for line in lines]


def short(names: Iterable[str], words: Words) -> list[str]:
    return [words(f"short.{name}") for name in names]


def wrapped(sentences: Iterable[str]) -> Iterator[str]:
    wrapper = TextWrapper(WIDTH, subsequent_indent="  ", break_on_hyphens=False, break_long_words=False)
    return chain.from_iterable(map(wrapper.wrap, sentences))


def period_table(run: Run, period: Period, words: Words) -> Iterator[str]:
    events = list(run.events.values())
    titles = [f"{event.name} · {event.start}" if event.start else event.name for event in events]
    yield from wrapped(titles if len(titles) <= 10 else [words("count.events", count=len(titles))])
    cut = len(period.players) > _LONGEST_TABLE
    players = lines_of(period.players.head(_SHOWN_OF_A_LONGER), PlayerLine) if cut else period.player_lines
    names = ("name", "rating", "k", "games", "score", "expected", "change", "new", "k40")
    for pool, in_pool in groupby(players, lambda player: player.pool):
        yield ""
        if run.options.sport.pools:
            yield words(f"pool.{pool}")
        yield from table(short(names, words), (_player_row(each, words) for each in in_pool))
    if any(player.change_if_k40 is not None for player in players):
        yield from ("", *wrapped([words("terminal.k-assumed")]))
    if cut:
        yield from ("", words("terminal.more-players", count=len(period.players) - len(players)))


def _player_row(player: PlayerLine, words: Words) -> list[str]:
    number, assumed = words.number, player.k_assumed
    idle = not player.games and player.status == Status.RATED.label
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
        "" if idle else reasons.remark(player._replace(change_if_k40=None), words),
    ]


def games_table(games: Iterable[GameLine], words: Words) -> list[str]:
    names = ("round", "date", "opponent", "rating", "difference", "score", "expected", "change")
    return table(short(names, words), (_game_row(game, words) for game in games), named_in=2)


def _game_row(game: GameLine, words: Words) -> list[str]:
    number, partner = words.number, words("note.partner", partner=game.partner)
    return [
        number(game.round),
        "" if game.round else game.date or "",
        game.opponent or "-",
        number(game.opponent_rating, 0),
        number(game.difference, 0, signed=True),
        number(game.score, 1),
        number(game.expected, 2),
        number(game.change_exact, 2, signed=True),
        partner if game.partner and game.rated else reasons.game_remark(game, words),
    ]


def explanation(period: Period, position: int, options: Options) -> Iterator[str]:
    """One player's games, and the reason for every number."""
    words, with_pool = options.words, options.sport.pools
    (player,) = lines_of(period.players.iloc[[position]], PlayerLine)
    own_games = lines_of(period.games[period.games["player_key"] == player.key], GameLine)
    rating = words("unrated") if player.rating is None else words.number(player.rating)
    yield f"{player.name} ({rating})" + (f" · {words(f'pool.{player.pool}')}" if with_pool else "")
    for _, grouped in groupby(own_games, lambda game: game.event_key):
        games = list(grouped)
        yield ""
        if period.only is None:
            played_on = words("unrated") if games[0].rating is None else words.number(games[0].rating)
            yield from wrapped([words("explain.event", event=games[0].event, rating=played_on)])
        yield from games_table(games, words)
    yield ""
    yield from wrapped(reasons.account(player, words))

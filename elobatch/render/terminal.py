"""The report as lines of text, which fit 80 columns and survive a pipe."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, compress, groupby
from textwrap import TextWrapper, wrap

from rich.cells import cell_len

from elobatch.engine.pipeline import Run
from elobatch.engine.rating.period import Period, event_key
from elobatch.locales.words import Words
from elobatch.model.events.norms import Norms, Verdict
from elobatch.model.events.pairing_cards import EventCards
from elobatch.model.frames import lines_of
from elobatch.model.ratings.codes import Status
from elobatch.model.ratings.lines import GameLine, PlayerLine
from elobatch.render import norms, overview, reasons
from elobatch.render.overview import RankedPlayer

WIDTH = 80
_LONGEST_TABLE = 2000
_ROWS_SHOWN_WHEN_CUT = 20
_FEW_NORMS = 15
_GAP = 2
_LONGEST_BAR = 16


def table(headings: Sequence[str], rows: Iterable[Sequence[str]], *, named_in: int = 0) -> list[str]:
    """Return the lines of an aligned text table, leaving out the columns that are empty.

    Each row ends with a remark, which goes under it. A name (in column `named_in`) that is too long gets a
    line of its own. rich's Table has no row that spans the columns, and would add a fifth to the time for 300
    players.
    """
    body = [list(row) for row in rows]
    if not body:
        return []
    used = [column for column in range(len(headings)) if any(row[column] for row in body)]
    widths = {column: max(cell_len(row[column]) for row in (headings, *body)) for column in used}
    room = max(WIDTH - sum(widths[column] + _GAP for column in used if column != named_in), 1)
    too_long = [row[named_in] if cell_len(row[named_in]) > room else "" for row in body]
    for row in compress(body, too_long):
        row[named_in] = ""
    if any(too_long):
        widths[named_in] = max(cell_len(row[named_in]) for row in (headings, *body))

    def aligned(row: Sequence[str]) -> str:
        cells = (_padded(row[column], width, left=column == named_in) for column, width in widths.items())
        return (" " * _GAP).join(cells).rstrip()

    lines = [aligned(headings), ("-" * _GAP).join("-" * width for width in widths.values())]
    indent = " " * sum(widths[column] + _GAP for column in used if column < named_in)
    for row, name in zip(body, too_long, strict=True):
        lines += [*_indented(name, indent), aligned(row), *_indented(row[-1], f"{indent}  ")]
    return lines


def _padded(text: str, width: int, *, left: bool) -> str:
    """Pad the text with spaces to `width` terminal cells, of which a Chinese character takes two."""
    spaces = " " * (width - cell_len(text))
    return text + spaces if left else spaces + text


def _indented(text: str, indent: str) -> list[str]:
    """Wrap the text into lines that each begin with `indent`."""
    return (
        wrap(text, WIDTH, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False)
        if text
        else []
    )


def short(names: Iterable[str], words: Words) -> list[str]:
    """Return the translated short headings of the named columns."""
    return [words(f"short.{name}") for name in names]


def wrapped(sentences: Iterable[str]) -> Iterator[str]:
    """Wrap each sentence to 80 columns, indenting its continuation lines."""
    wrapper = TextWrapper(WIDTH, subsequent_indent="  ", break_on_hyphens=False, break_long_words=False)
    return chain.from_iterable(map(wrapper.wrap, sentences))


def period_table(run: Run, period: Period, words: Words) -> Iterator[str]:
    """Yield the terminal report: the events' titles, each pool's rating changes, and any norms."""
    titles = [
        " · ".join(
            str(fact)
            for fact in (event.name, event.start, norms.provisional(run.stages[number], words))
            if fact
        )
        for number, event in run.events.items()
    ]
    yield from wrapped(titles if len(titles) <= 10 else [words("count.events", count=len(titles))])
    yield from wrapped([overview.note_on_rules(run, words)])
    is_moot = overview.is_unrated(run) and overview.events_with_standings(run)
    yield from wrapped([words("standings.nobody-rated")]) if is_moot else _changes(run, period, words)
    for number, event_norms in run.norms.items():
        yield from ("", words("sheet.norms") + (f" · {run.events[number].name}" if len(titles) > 1 else ""))
        yield from wrapped(_norm_lines(event_norms, run.cards_of(number), words))


def _changes(run: Run, period: Period, words: Words) -> Iterator[str]:
    """Yield each pool's table of rating changes, by place if it has one event, and the notes under them."""
    if len(period.players) > _LONGEST_TABLE:
        players = lines_of(period.players.head(_ROWS_SHOWN_WHEN_CUT), PlayerLine)
        by_pool = {
            pool: list(map(RankedPlayer, each)) for pool, each in groupby(players, lambda each: each.pool)
        }
    else:
        players, by_pool = period.player_lines, overview.rows_by_pool(run, period)
    names = ("rank", "name", "rating", "k", "games", "score", "expected", "change", "new", "k40", "deviation")
    for pool, rows in by_pool.items():
        yield ""
        if run.options.sport.pools:
            yield words(f"pool.{pool}")
        cells = ([words.number(each.place), *_player_row(each.player, words)] for each in rows)
        yield from table(short(names, words), cells, named_in=1)
    if any(player.points != player.score for player in players):
        yield from ("", *wrapped([words("terminal.counted")]))
    if any(player.k_assumed for player in players):
        if_40 = any(player.change_if_k40 is not None for player in players)
        yield from ("", *wrapped([words("terminal.k-assumed" if if_40 else "subtitle.k-marked")]))
    if len(players) < len(period.players):
        yield from ("", words("terminal.more-players", count=len(period.players) - len(players)))


def _norm_lines(event_norms: Norms, event_cards: EventCards, words: Words) -> Iterator[str]:
    """Yield a line for each norm that is made or needs a known score, then what the files lack.

    The other norms are listed only if there are few. Otherwise they are counted, as an open has many.
    """
    others: Counter[Verdict] = Counter()
    for norm in event_norms.found:
        if norm.status is Verdict.MADE or norm.needs is not None or len(event_norms.found) <= _FEW_NORMS:
            yield f"{event_cards.cards[norm.card].name} · {norm.norm}: {norms.verdict(norm, words)}"
        else:
            others[norm.status] += 1
    if not others and any(norm.targets for norm in event_norms.found):
        yield words("terminal.norms-needs")
    yield from (words(f"terminal.norms-{status}", count=count) for status, count in others.items())
    yield from norms.missing_information(event_norms, event_cards, words)


def _player_row(player: PlayerLine, words: Words) -> list[str]:
    """Return a player's cells for the table of rating changes, ending with the remark."""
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
        number(player.deviation, 0),
        "" if idle else reasons.remark(player, words),
    ]


def games_table(games: Iterable[GameLine], words: Words) -> list[str]:
    """Return the lines of a table of one player's games, with the rating change from each."""
    names = ("round", "date", "opponent", "rating", "difference", "score", "expected", "change")
    return table(short(names, words), (_game_row(game, words) for game in games), named_in=2)


def _game_row(game: GameLine, words: Words) -> list[str]:
    """Return a game's cells for the table of games, ending with the remark."""
    number, partner = words.number, words("note.partner", partner=game.partner)
    return [
        number(game.round),
        "" if game.round else game.date or "",
        game.opponent or "-",
        number(game.opponent_rating, 0),
        number(game.difference, 0, signed=True),
        game.result or number(game.score, 1),
        number(game.expected, 2),
        number(game.change_exact, 2, signed=True),
        partner if game.partner and game.rated else reasons.game_remark(game, words),
    ]


def explanation(run: Run, period: Period, position: int) -> Iterator[str]:
    """Yield lines that explain the games, new rating and norms of the player in row `position`."""
    words, with_pool = run.words, run.options.sport.pools
    (player,) = lines_of(period.players.iloc[[position]], PlayerLine)
    own_games = lines_of(period.games[period.games["player_key"] == player.key], GameLine)
    rating = words("unrated") if player.rating is None else words.number(player.rating)
    yield f"{player.name} ({rating})" + (f" · {words(f'pool.{player.pool}')}" if with_pool else "")
    yield from wrapped([overview.note_on_rules(run, words)])
    months = period.months_of(player)
    for month in months:
        if month.month and period.month_count > 1:
            yield from ("", words.month(month.month), "=" * cell_len(words.month(month.month)))
        yield from _games_by_event(run, period, [game for game in own_games if game.month == month.month])
        yield from ("", *wrapped(reasons.rating_explanation(month, words)))
    if len(months) > 1:
        yield from (
            "",
            *_months_table(months, words),
            "",
            *wrapped(reasons.rating_explanation(player, words)),
        )
    for number, event_norms in run.norms.items():
        yield from _player_norm_lines(player.key, event_norms, run.cards_of(number), words)


def _games_by_event(run: Run, period: Period, own_games: list[GameLine]) -> Iterator[str]:
    """Yield a table of one player's games in each event, under its name."""
    words, numbers = run.words, {event_key(number): number for number in run.events}
    for _, grouped in groupby(own_games, lambda game: game.event_key):
        games = list(grouped)
        yield ""
        if period.only is None:
            key = "explain.event.unrated" if games[0].rating is None else "explain.event"
            heading = words(key, event=games[0].event, rating=words.number(games[0].rating, 0))
            yield from wrapped([heading, norms.provisional(run.stages[numbers[games[0].event_key]], words)])
        yield from games_table(games, words)


def _months_table(months: list[PlayerLine], words: Words) -> list[str]:
    """Return the lines of a table of one player's months, with a bar for each new rating."""
    ratings = [month.new_rating for month in months if month.new_rating is not None]
    lowest, spread = min(ratings, default=0), max(ratings, default=0) - min(ratings, default=0)

    def row(month: PlayerLine) -> list[str]:
        length = (
            0
            if month.new_rating is None
            else 1 + round((_LONGEST_BAR - 1) * (month.new_rating - lowest) / (spread or 1))
        )
        return [month.month or "", *_player_row(month, words)[1:8], ("#" * length).ljust(_LONGEST_BAR), ""]

    names = ("month", "rating", "k", "games", "score", "expected", "change", "new")
    return table([*short(names, words), ""], map(row, months))


def _player_norm_lines(key: str, event_norms: Norms, event_cards: EventCards, words: Words) -> Iterator[str]:
    """Yield the verdict and grounds of each of one player's norms, and what the files lack for them."""
    for at in (at for at, card in enumerate(event_cards.cards) if card.key == key):
        for norm in (each for each in event_norms.found if each.card == at):
            heading = words(
                "explain.norm",
                norm=norm.norm,
                event=event_cards.event.name,
                verdict=norms.verdict(norm, words),
            )
            yield from ("", *wrapped([heading, *norms.grounds(norm, words)]))
        if lacking := list(norms.missing_information(event_norms, event_cards, words, only=at)):
            yield from ("", *wrapped(lacking))

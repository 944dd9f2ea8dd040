"""Proposing recipes for a table with a row for each player: a Swiss crosstable or a grid."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, count, islice, takewhile

from elobatch.model.events.sport import Sport
from elobatch.model.inputs.recipe import GridCells, Layout
from elobatch.model.ratings.codes import GameKind
from elobatch.model.text import squash
from elobatch.read import thresholds
from elobatch.read.builders.player_columns import name_column
from elobatch.read.builders.swiss import group_rounds, joined_texts
from elobatch.read.builders.two_line import first_lines
from elobatch.read.columns.profile import ColumnKind
from elobatch.read.propose.crosstables.grids import guess_grid
from elobatch.read.propose.crosstables.mirrored_rounds import word_for
from elobatch.read.propose.crosstables.notation import guess_notation
from elobatch.read.propose.players import guess_name, guess_players
from elobatch.read.propose.proposal import Guess, Proposal, Trust, proposal_of
from elobatch.read.recipes.roles import Roles
from elobatch.read.table import Table
from elobatch.read.values import cells
from elobatch.read.values.notations import choose_notation, from_running_totals
from elobatch.read.vocabulary import ALL_RATINGS, NAMES, Heading, Meaning, SideLabel

_COLOUR_LETTERS = ("w", "b", "s", "n", "p")


def propose_crosstables(table: Table, sport: Sport) -> Iterator[list[Proposal]]:
    """Yield groups of rival recipes: rounds in a known notation, then grids, then rounds in any other."""
    named, layout = guess_name(table), table.recipe.layout
    if named is None:
        return
    # K1 and K2 head rounds in Finnish.
    others = (at for at, each in enumerate(table.headings) if each.number and each.meaning != Meaning.ROUND)
    table = table.with_headings(dict.fromkeys(table.holding(ColumnKind.ROUNDS, others), Heading()))

    def group(layout: Layout, guesses: Iterable[Guess]) -> list[Proposal]:
        proposals = []
        for guess in guesses:
            views = _choices_of_name_column(table, guess.roles)
            doubt = [Guess({}).doubted("name-columns.which", named)] if len(views) > 1 else []
            for view in views:
                is_headed = name_column(view) is not None and guess.trust is Trust.SAID
                players = guess_players(view, guess.roles, is_headed=is_headed)
                proposals.append(proposal_of(view, layout, [*players, guess, *doubt]))
        return proposals

    rounds = {} if layout is Layout.GRID else _find_rounds(table)
    headed = name_column(table) is not None
    in_rounds = Guess(rounds, Trust.SAID if headed else Trust.PROVED)
    known = _in_known_notation(table, in_rounds) if rounds else []
    yield group(Layout.SWISS, known)
    for guesses in guess_grid(table, named, sport) if layout is not Layout.SWISS else ():
        yield group(Layout.GRID, guesses)
    if layout is not Layout.GRID and not table.recipe.words:
        yield group(Layout.SWISS, guess_notation(table, named))
    if rounds and headed and not known:
        yield group(Layout.SWISS, [in_rounds])  # Building it says what is wrong with the rounds.


def _choices_of_name_column(table: Table, results: Roles) -> list[Table]:
    """Return the table as each column that may name its players would have it, the likelier first.

    Mostly that is just the table. But its Name may belong to standings that touch it, if another column
    of names stands before the results.
    """
    named, first = name_column(table), min(results)
    if named is None or table.is_said(named):
        return [table]
    if named > first:
        others = [
            at for at in range(first) if table.profile(at).people and table.profile(at).is_all_different
        ]
    else:
        others = [at for at in range(named + 1, first) if table.have_the_same_people(at, named)]
    players = (at for at in others if table.side_of(at).side is not SideLabel.OPPONENT)
    own = max(players, default=named)
    if (table.cells(own).parse(squash) == table.cells(named).parse(squash)).all():
        return [table]
    beyond = range(own) if named < own else range(max(results) + 1, table.grid.width)
    of_standings = table.columns(*NAMES, Meaning.RANK, Meaning.POINTS, Meaning.SCORE, *ALL_RATINGS)
    rival = table.with_headings({at: Heading(Meaning.IGNORED) for at in of_standings if at in beyond})
    is_likely = table.is_unheaded(own) or table.have_the_same_people(own, named)
    return [rival, table] if is_likely else [table, rival]


def _in_known_notation(table: Table, rounds: Guess) -> list[Guess]:
    """Return the guess if some program's notation fits, or two rivals if all the wins would be forfeits."""
    if table.recipe.words or table.recipe.cells or len(first_lines(table)):
        return [rounds]
    grouped = group_rounds({column: role == "round" for column, role in rounds.roles.items()})
    written = [joined_texts(table, table.rows, columns) for columns in grouped]
    if _are_running_totals(written):
        return [rounds._replace(trust=Trust.PROVED, keys={"cells": GridCells.TOTALS})]
    texts = Counter(chain(*written))
    if not (notation := choose_notation(texts)):
        return []
    games = {text: cell for text in texts if (cell := notation.read(text)) and cell.opponent}
    forfeits = {text: cell for text, cell in games.items() if cell.kind is GameKind.FORFEIT}
    is_any_won = any(cell.kind is GameKind.PLAYED and cell.score == 1 for cell in games.values())
    if is_any_won or sum(texts[text] for text in forfeits) < 2 * thresholds.FEW:
        return [rounds]
    doubt = rounds.doubted("only-forfeits", min(rounds.roles))
    lost_or_won = {word_for(text, str(cell.opponent)): cell for text, cell in forfeits.items()}
    words = [(word, "#" + cell.colour.strip("snpf-"), int(cell.score)) for word, cell in lost_or_won.items()]
    rivals = (tuple((word, start + marks[won]) for word, start, won in words) for marks in ("01", "-+"))
    return [doubt._replace(words=each) for each in rivals]


def _are_running_totals(rounds: list[list[str]]) -> bool:
    """True if the cells name an opponent, and end in a figure that grows by at most a point a round."""
    texts = [text for text in chain(*rounds) if text]
    ends = (text.rpartition(" ") for text in texts[-thresholds.SAMPLED_CELLS :])
    if not any(pairing and (cells.number(total) or 0) > 1 for pairing, _, total in ends):
        return False
    unread = set(texts).intersection(chain(*from_running_totals(rounds)))
    return len(unread) < thresholds.SOME * len(texts)


def _find_rounds(table: Table) -> Roles:
    """Return the roles of the columns that are headed as rounds, or whose cells are plainly rounds."""
    if len(first_lines(table)):
        return dict.fromkeys(table.columns(Meaning.ROUND), "round")
    roles = dict.fromkeys(table.columns(Meaning.ROUND_PART), "round-part")
    for column in (each for each in table.columns(Meaning.ROUND, Meaning.UNKNOWN) if each not in roles):
        parts = _further_parts(table, column)
        heading = table.headings[column]
        if heading.number or heading.is_said or _looks_like_a_round(table, [column, *parts]):
            roles |= {column: "round"} | dict.fromkeys(parts, "round-part")
    return roles


def _further_parts(table: Table, column: int) -> list[int]:
    """Return the columns of a round's colour and result, if they follow it with no headings of their own."""

    def is_spanned(at: int) -> bool:
        return at < len(table.headings) and table.title(at) in ("", table.title(column))

    filled = list(islice(filter(table.filled, takewhile(is_spanned, count(column + 1))), 2))
    if not filled or not is_spanned(filled[0] + 1):
        return []
    colour, result = filled[0], filled[-1]
    letters = [text.lower() for text in table.profile(colour).texts if text.strip("-")]
    if 2 * sum(text in _COLOUR_LETTERS for text in letters) <= len(letters):
        return []
    # An empty column awaits results, unless they follow it. Figures at the very end may be the totals.
    is_a_gap = table.profile(result).kind is ColumnKind.POINTS and result + 1 < len(table.headings)
    return [colour, result if is_a_gap else colour + 1]


def _looks_like_a_round(table: Table, columns: list[int]) -> bool:
    """True if most cells name an opponent, each a different one, which age groups such as W12 do not."""
    texts = Counter(filter(None, joined_texts(table, table.rows[: thresholds.SEARCHED_ROWS], columns)))
    notation = choose_notation(texts)
    if notation is None:
        return False
    read = {text: cell for text in texts if (cell := notation.read(text))}
    opponents = {cell.opponent for cell in read.values() if cell.opponent}
    idle = sum(texts[text] for text, cell in read.items() if not cell.opponent and not text.isdigit())
    enough = max(2, thresholds.MOST * (texts.total() - idle))
    return len(opponents) >= enough and min(opponents) <= len(table.rows)

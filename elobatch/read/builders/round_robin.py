"""A round-robin grid: a row and a column per player."""

import re
from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from elobatch.model.events.tournament import Colour
from elobatch.model.inputs.recipe import GridCells
from elobatch.model.ratings.codes import GameKind
from elobatch.model.text import initials_of, squash
from elobatch.read.builders.parsed_table import ParsedTable, WrittenScore
from elobatch.read.builders.player_columns import crosstable_of, name_column
from elobatch.read.context import ReadContext
from elobatch.read.games.crosstable import Crosstable
from elobatch.read.games.event_header import EventHeader
from elobatch.read.games.mirror import Claim, Numbering, mirrors_of
from elobatch.read.table import Table
from elobatch.read.values import cells, dates
from elobatch.read.values.grid_cells import is_diagonal, results_in_grid_cell
from elobatch.read.values.outcomes import NOT_PLAYED, RETIRED, read_outcome, sets_in
from elobatch.read.values.sums import MOST_GAMES_IN_A_CELL, TWO_GAMES
from elobatch.read.vocabulary import Heading, Meaning, SideLabel

_HALF_POINTS = range(2 * MOST_GAMES_IN_A_CELL)


def read_grid(table: Table, header: EventHeader, context: ReadContext) -> ParsedTable:
    """Read the grid into a tournament, checking each cell against the opponent's."""
    visiting = columns_of_visitors(table)
    table = table.with_headings(dict.fromkeys(visiting, Heading(Meaning.RESULT)))
    columns = visiting or table.columns(Meaning.RESULT)
    kind = GridCells.GAMES if visiting else table.recipe.cells or GridCells.RESULTS
    is_turned = any(table.headings[column].number == 2 for column in columns)
    if kind is GridCells.SCORES or is_turned:  # Its totals are of goals or of losses.
        table = table.with_headings(dict.fromkeys(table.columns(Meaning.POINTS, Meaning.SCORE), Heading()))
    named = {squash(table.title(column)) for column in columns}
    names = table.cells(name_column(table) or 0).texts
    named |= {squash(name) for name in names if " " in name and initials_of(name) in named}
    with_rows = set(map(squash, names))
    visitors = [title for title in map(table.title, visiting) if squash(title) not in with_rows]
    crosstable = crosstable_of(table, [columns], header, context, named=named, visitors=visitors)
    players, size = crosstable.players, len(crosstable.names) - len(visitors)
    if visiting:
        written = [*(table.grid.text(row, name_column(table)) for row in players.rows[:size]), *visitors]
        numbers = {squash(name): number for number, name in enumerate(written, 1)}
        opponents, is_numbered = {numbers.get(squash(table.title(at)), 0): [at] for at in visiting}, False
    else:
        opponents, is_numbered = _opponents_of(table, columns, players.rows.tolist())
    grid = _Grid(table, crosstable, kind)
    for position in range(size):
        for number, own_columns in opponents.items():
            legs = [own_columns] if kind is GridCells.PAIRS else [[column] for column in own_columns]
            for leg, spanned in enumerate(legs):
                grid.add_cell(position, number, leg, spanned, alone=len(legs) == 1)
    numbering = crosstable.numbering() if is_numbered else {at + 1: at for at in range(len(players.rows))}
    grid.settle(numbering)
    if is_turned:
        pairs = zip(crosstable.claims, mirrors_of(crosstable.claims, numbering), strict=True)
        crosstable.claims = [claim._replace(score=(mirror or claim).score) for claim, mirror in pairs]
    for position in () if visiting else set(range(size)) - {numbering.get(number) for number in opponents}:
        place = players[Meaning.NAME].place(position)
        context.findings.error("missing-column", place, name=crosstable.names[position])
    tournament = crosstable.tournament(numbering, rounds=None)
    scores = grid.scores(numbering) if context.sport.scores else []
    return ParsedTable(tournament, "round-robin", [*players.positions, *columns], players.rows, scores=scores)


def columns_of_visitors(table: Table) -> list[int]:
    """Return the columns of a grid that its recipe says are headed by opponents, who need have no row."""
    return [at for at in table.columns(Meaning.NAME) if table.headings[at].side is SideLabel.OPPONENT]


def rows_by_own_cells(table: Table, columns: list[int], rows: list[int]) -> list[int]:
    """Return the position, from 1, of the row that has its `*` in each column, if the rows were sorted anew.

    The list is empty if the marks are on the diagonal, or if not every row and column has just one.
    """
    codes = table.grid.block(np.array(rows, np.intp), columns)
    if not len(rows) == len(columns) > 2 or all(map(is_diagonal, table.grid.text_array[codes.diagonal()])):
        return []
    for code in table.grid.distinct(codes):
        is_own, text = codes == code, table.grid.texts[code]
        is_once_in_each = (is_own.sum(axis=0) == 1).all() and (is_own.sum(axis=1) == 1).all()
        if text.strip("-") and is_diagonal(text) and is_once_in_each:
            return list(map(int, is_own.argmax(axis=0) + 1))
    return []


def _has_a_plain_diagonal(table: Table, columns: list[int], rows: list[int]) -> bool:
    """True if a square has results everywhere but on its diagonal, so that its columns follow its rows."""
    is_empty = table.grid.parse(table.grid.block(np.array(rows, np.intp), columns), is_diagonal, bool)
    return len(rows) == len(columns) and bool((is_empty == np.eye(len(rows), dtype=bool)).all())


def _opponents_of(table: Table, columns: list[int], rows: list[int]) -> tuple[dict[int, list[int]], bool]:
    """Return the columns of each opponent's number, and whether that is as written and not a position.

    The headings give names or numbers, and a column with neither continues the one before it. If they give
    neither, the columns are in the order of the `rows`.
    """
    by_name = {squash(table.grid.text(row, name_column(table))): at for at, row in enumerate(rows, 1)}
    titles = list(map(table.title, columns))
    # A name that no row has gets a number that none has, which is then reported.
    named = [by_name.get(squash(title), len(rows) + at) if title else 0 for at, title in enumerate(titles, 1)]
    numbered = [int(found[1]) if (found := re.fullmatch("([0-9]+)[.ab]?", each)) else 0 for each in titles]
    legs = 2 if len(columns) == 2 * len(rows) else 1
    is_named = len({each for each in named if 0 < each <= len(rows)}) > 1
    marked = [] if is_named else rows_by_own_cells(table, columns, rows)
    is_numbered = not is_named and not marked and bool(numbered) and numbered[0] > 0
    is_numbered &= not _has_a_plain_diagonal(table, columns, rows)
    in_order = marked or [at // legs + 1 for at in range(len(columns))]
    keys = named if is_named else numbered if is_numbered else in_order
    second_diagonal = (table.grid.text(row, at) for row, at in zip(rows, columns[len(rows) :], strict=False))
    if legs == 2 and not is_named and len(rows) > 2 and all(map(is_diagonal, second_diagonal)):
        keys = 2 * list(range(1, len(rows) + 1))  # The return games have a square of their own.
    opponents: dict[int, list[int]] = {}
    for column, key in zip(columns, keys, strict=True):
        opponents.setdefault(key or next(reversed(opponents), 0), []).append(column)
    return opponents, is_numbered


@dataclass
class _Grid:
    """The cells of one grid, on their way to being a crosstable's claims."""

    table: Table
    crosstable: Crosstable
    kind: GridCells
    _turned: list[Claim] = field(default_factory=list)
    """The cells that Excel may have turned into dates."""

    def add_cell(self, position: int, opponent: int, leg: int, columns: list[int], *, alone: bool) -> None:
        """Add a claim for each game in a cell, or reject it. Only a cell that is `alone` may have several."""
        column, row = columns[0], self.crosstable.players.rows[position]
        text = "-".join(self.table.grid.text(row, each) for each in columns)
        text = "" if columns[1:] and is_diagonal(text.replace("-", "")) else text
        claim = Claim(position, leg, opponent, GameKind.PLAYED, 0, Colour.NONE, column, text)
        meant, names = self.table.recipe.meaning_of(text), self.crosstable.names
        if len(meant) > 1 and meant in (names[position], self.table.title(column)) and meant[0].isalpha():
            meant = "1" if meant == names[position] else "0"  # The cell names the winner.
        results = self._results_in(meant)
        if results is not None and (len(results) < 2 or alone):
            games = ((slot, result) for slot, result in enumerate(results, leg) if result)
            for slot, (kind, score) in games:
                self.crosstable.claims.append(claim._replace(slot=slot, kind=kind, score=score))
        elif (behind := dates.score_behind_excel_date(text)) is not None:
            self._turned.append(claim._replace(score=behind))
        elif dates.made_by_excel(text):
            self.crosstable.reject("excel-date", position, column, text)
        elif read_outcome(text, self.crosstable.context.sport) is RETIRED:
            self.crosstable.reject("unknown-result.retired", position, column, text)
        else:
            word = "" if any(map(str.isdigit, text)) else text
            self.crosstable.reject("unknown-result.grid", position, column, text, word=word)

    def _results_in(self, text: str) -> list[tuple[GameKind, float] | None] | None:
        """Return each game's kind and score in a cell, or None. Scores are as yet the row's own figure."""
        if self.kind in (GridCells.RESULTS, GridCells.GAMES, GridCells.PAIRS):
            return results_in_grid_cell(text, self.crosstable.context.sport)
        if is_diagonal(text):
            return []
        figure = cells.number(text)
        if figure is None:
            return None
        if self.kind is GridCells.WINS:
            games = [1.0] * int(figure) + [0.5] * bool(figure % 1) if 2 * figure in _HALF_POINTS else None
            return None if games is None else [(GameKind.PLAYED, each) for each in games]
        scores = TWO_GAMES.get(figure) if self.kind is GridCells.SUMS else (figure,)
        return None if scores is None else [(GameKind.PLAYED, each) for each in scores]

    def settle(self, numbering: Numbering) -> None:
        """Turn the claims into results that mirror each other, now that the opponents are known."""
        table = self.crosstable
        # Some grids mark the diagonal with a dash or a 0.
        own = {each for each in table.claims if numbering.get(each.opponent) == each.player}
        claims = [each for each in table.claims if each not in own or cells.plain(each.text).strip("- 0")]
        mirrors = mirrors_of(claims, numbering)
        if self.kind is GridCells.PAIRS:
            pairs = zip(claims, mirrors, strict=True)
            repeats = 2 * sum(bool(other and _is_one_score(one.text, other.text)) for one, other in pairs)
            self.kind = GridCells.RESULTS if repeats > len(claims) else GridCells.GAMES
        if self.kind is GridCells.GAMES:
            table.claims = _with_their_mirrors(claims, numbering)
        elif self.kind is GridCells.WINS:  # A draw stands in both rows, and so has a slot of its own.
            draws = [each._replace(slot=-1) for each in claims if each.score == 0.5]
            table.claims = draws + _with_their_mirrors(
                [each for each in claims if each.score == 1], numbering
            )
        else:
            table.claims = list(filter(None, map(self._compared, claims, mirrors)))
        _recover_excel_dates(table, self._turned, numbering)

    def _compared(self, claim: Claim, mirror: Claim | None) -> Claim | None:
        """Return the claim as the opponent's cell settles it, or None if they did not play or disagree."""
        if mirror is None:
            return claim._replace(score=min(claim.score, 1))
        ours, theirs = (self.table.recipe.meaning_of(each.text) for each in (claim, mirror))
        if self.kind is GridCells.RESULTS:
            is_one_game = _is_one_score(ours, theirs)
        else:
            total = (cells.number(ours) or 0) + (cells.number(theirs) or 0)
            if not total:
                return None
            if self.kind is GridCells.SCORES:
                return self._by_higher_score(claim, mirror)
            is_one_game = total == 2
        if not is_one_game and not claim.slot:
            cell = claim.player, claim.column, claim.text
            self.crosstable.reject("rows-disagree.score", *cell, other=mirror.text)
        return claim if is_one_game else None

    def _by_higher_score(self, claim: Claim, mirror: Claim) -> Claim | None:
        """Return the result of two sides' own scores, or None if the recipe says that is no game."""
        score = f"{max(claim.score, mirror.score):g}-{min(claim.score, mirror.score):g}"
        meant = read_outcome(self.table.recipe.meaning_of(score), self.crosstable.context.sport)
        if meant is NOT_PLAYED:
            return None
        kind = GameKind.FORFEIT if meant and meant.kind == GameKind.FORFEIT else claim.kind
        return claim._replace(
            kind=kind, score=(1 + float(np.sign(claim.score - mirror.score))) / 2, text=score
        )

    def scores(self, numbering: Numbering) -> list[WrittenScore]:
        """Return each distinct result of the games that were played, once the claims are settled."""
        played = [each for each in self.crosstable.claims if each.kind is GameKind.PLAYED]
        firsts, rows = {each.text: each for each in reversed(played)}, self.crosstable.players.rows
        counts = Counter(each.text for each in played if each.player < numbering.get(each.opponent, 0))
        found = sorted((rows[each.player], each.column, text) for text, each in firsts.items())
        return [WrittenScore(text, counts[text], self.table.grid.place(row, at)) for row, at, text in found]


def _is_one_score(ours: str, theirs: str) -> bool:
    """True unless the two cells have scores, and they are not the same from either side."""
    own, other = (sets_in(each.replace("1/2", "½")) for each in (ours, theirs))
    return len(own) != 1 or other in ([], [own[0][::-1]])


def _with_their_mirrors(claims: list[Claim], numbering: Numbering) -> list[Claim]:
    """Return each claim of a game that only one row has, followed by what the opponent's row would say."""
    number_of = {position: number for number, position in numbering.items()}
    both = []
    for claim in claims:
        rival = numbering.get(claim.opponent, claim.player)
        claim = claim._replace(slot=claim.slot + MOST_GAMES_IN_A_CELL * (rival < claim.player))
        mirror = claim._replace(player=rival, opponent=number_of[claim.player], score=1 - claim.score)
        both += [claim] if rival == claim.player else [claim, mirror]
    return both


def _recover_excel_dates(crosstable: Crosstable, turned: list[Claim], numbering: Numbering) -> None:
    """Accept, with a warning, each result that Excel made a date of, if the opponent's cell fits it.

    Any other is rejected with an error.
    """
    mirrors = mirrors_of(turned + crosstable.claims, numbering)
    for claim, other in zip(turned, mirrors, strict=False):
        # Two dates settle each other only if they are the same: both cells said 1/2.
        settled = other not in turned or other.text == claim.text if other and other is not claim else False
        if other and settled and other.kind is GameKind.PLAYED and other.score + claim.score == 1:
            crosstable.claims.append(claim)
            place = crosstable.players.origin.place(crosstable.players.rows[claim.player], claim.column)
            details = {"value": claim.text, "result": "0½1"[int(2 * claim.score)]}
            crosstable.context.findings.warning("excel-date.read-back", place, **details)
        else:
            crosstable.reject("excel-date", claim.player, claim.column, claim.text)

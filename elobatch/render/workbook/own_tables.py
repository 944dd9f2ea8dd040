"""Each event's own table, with a note on every result and our columns on the right."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import PurePath
from typing import NamedTuple

import numpy as np

from elobatch.engine.rating.period import Period
from elobatch.locales.words import Words
from elobatch.model.events.tournament import Colour, Event
from elobatch.model.frames import plain
from elobatch.model.inputs.grid import Grid, Value
from elobatch.model.ratings.codes import GameKind
from elobatch.model.ratings.lines import GameLine
from elobatch.render import reasons
from elobatch.render.workbook import styles
from elobatch.render.workbook.annotated_table import AnnotatedTable
from elobatch.render.workbook.cells import Cell
from elobatch.render.workbook.formulas import Formulas
from elobatch.render.workbook.games_sheet import game_remark, restyle_for

_DRAWN_HEADING_ROW = 2
_DRAWN_FIRST_ROUND = 3


class PlacedGame(NamedTuple):
    """A game's line, and where it stands in its file."""

    line: GameLine
    game: int
    """Its row in the tournament's games."""
    entry: int
    opponent: int
    row: int
    column: int


class OwnTable(NamedTuple):
    """An annotated table of results, and the events in it by their numbers."""

    copy: AnnotatedTable
    events: dict[int, Event]

    @property
    def name(self) -> str:
        """Return a name for its sheet: the event's, or the table's own if it holds several events."""
        first, *others = self.events.values()
        return self.copy.name if others else first.name

    @property
    def is_a_crosstable(self) -> bool:
        return any(each.row_per_player or not isinstance(each.origin, Grid) for each in self.events.values())

    @property
    def facts(self) -> list[str]:
        """Return its start date, table name and file name, which may tell it from a namesake."""
        first = next(iter(self.events.values()))
        return [str(first.start or ""), self.copy.name, PurePath(self.copy.grid.file).stem]


def own_tables(period: Period, words: Words, formulas: Formulas | None) -> list[OwnTable]:
    """Return an annotated copy of each sheet that has games, and a crosstable for each TRF or PGN event."""
    places = period.games[["entry", "opponent_entry", "row", "column"]].itertuples()
    by_event: dict[int, list[PlacedGame]] = defaultdict(list)
    for line, place, event in zip(period.game_lines, places, period.games["read_as"], strict=True):
        by_event[event].append(PlacedGame(line, *place))

    annotator = _Annotator(period, words, formulas)
    tables: dict[Grid, OwnTable] = {}
    for number, sides in sorted(by_event.items()):
        event = period.period_games.participants.tournament.events[number]
        grid, sides = (
            (event.origin, sides) if isinstance(event.origin, Grid) else _draw_crosstable(event, sides, words)
        )
        copy, events = tables.setdefault(grid, OwnTable(AnnotatedTable(grid), {}))
        events[number] = event
        copy.titles.add(event.name)
        heading_row = event.heading_row if grid is event.origin else _DRAWN_HEADING_ROW
        copy.heading_rows |= set() if heading_row is None else {heading_row}
        annotator.note_results(copy, sides)
        if not event.row_per_player and grid is event.origin:
            annotator.add_game_columns(copy, sides)
        else:
            annotator.add_player_columns(copy, sides)
    return [table for table in tables.values() if table.copy.fits]


class _Annotator:
    """Adds a period's notes and rating figures to the users' tables."""

    def __init__(self, period: Period, words: Words, formulas: Formulas | None) -> None:
        self.words, self.formulas = words, formulas
        self.several_events = len(period.entries) > len(period.players)
        """Whether somebody's new rating comes from more than one event."""
        self.totals = {name: plain(column) for name, column in period.entries.items()}
        self.players = dict(zip(period.players.index, period.player_lines, strict=True))

    def note_results(self, copy: AnnotatedTable, sides: Sequence[PlacedGame]) -> None:
        """Put a note on each result's cell that explains its change, and shade games that are not rated."""
        for side in sorted(sides, key=lambda side: side.game):
            copy.notes[side.row, side.column].append(
                reasons.game_note(side.line, self.words, for_any_k=bool(self.formulas))
            )
        # In a list both sides share a cell, which takes the style of the one that it counts more for.
        for restyle in (styles.greyed, styles.tinted, None):
            copy.looks |= {
                (side.row, side.column): restyle for side in sides if restyle_for(side.line) is restyle
            }

    def add_player_columns(self, copy: AnnotatedTable, sides: Iterable[PlacedGame]) -> None:
        """Add K, games, score, expected score, change and new rating to each player's row."""
        new_rating = "period-rating" if self.several_events else "new-rating"
        headings: Sequence[str] = (
            "k",
            "counted-games",
            "counted-score",
            "counted-expected",
            "event-change",
            new_rating,
        )
        by_row = {side.row: side for side in sides}
        added = {row: self._player_cells(side) for row, side in by_row.items()}
        used = {row: side.line.rating for row, side in by_row.items()}
        if _lacks_a_rating(copy.grid, used.items()):
            headings = ("rating-used", *headings)
            if not copy.added_headings:  # Without it, the wall would show two ratings for one player.
                copy.added_for_a_wall = 1
            added = {
                row: [Cell(used[row], styles.COLUMN_STYLES["rating"]), *each] for row, each in added.items()
            }
        copy.add_columns([self.words(f"column.{name}") for name in headings], added)

    def _player_cells(self, side: PlacedGame) -> list[Cell]:
        """Return our cells for the player of this game, in its event."""
        player, formulas = self.players[self.totals["player"][side.entry]], self.formulas
        k, games, score, expected, change = (
            self.totals[name][side.entry] for name in ("k", "games", "score", "expected", "change_exact")
        )
        cells = [
            Cell(k, styles.assumed(k) if player.k_assumed else styles.NUMBER),
            Cell(games, styles.WHOLE),
            Cell(score, styles.SCORE),
            Cell(expected, styles.HUNDREDTHS),
            Cell(change, styles.by_sign(styles.EXACT_CHANGE, change)),
            Cell(player.new_rating, styles.COLUMN_STYLES["new-rating"]),
        ]
        if not formulas or not player.k:
            return [
                *cells[:-1],
                cells[-1]._replace(note="\n".join(reasons.rating_explanation(player, self.words))),
            ]
        of_k = formulas.k(formulas.entry_of(side.line)) if k else None
        of_change = None if change is None else formulas.change_in_event(player, side.entry)
        in_order = of_k, None, None, None, of_change, formulas.looked_up("NewRating", player)
        return [cell._replace(formula=formula) for cell, formula in zip(cells, in_order, strict=True)]

    def add_game_columns(self, copy: AnnotatedTable, sides: Iterable[PlacedGame]) -> None:
        """Add both sides' expected scores and changes, and a remark, to each game's row.

        In doubles the notes have each partner's figures.
        """
        words = self.words
        rows: dict[int, list[GameLine]] = defaultdict(list)
        for side in sorted(sides, key=lambda side: side.game):
            rows[side.row].append(side.line)
        coloured = any(games[0].colour for games in rows.values())
        names = [words(f"side.{name}") for name in (("white", "black") if coloured else ("first", "second"))]
        figures = [words("column.expected"), words("column.change")]
        # In doubles a side has no one rating.
        is_singles = all(len(games) <= 2 for games in rows.values())
        used = ((row, game.rating) for row, games in rows.items() for game in games)
        if with_ratings := is_singles and _lacks_a_rating(copy.grid, used):
            figures.insert(0, words("column.rating-used"))
        headings = [f"{figure} {name}" for name in names for figure in figures]
        added = {}
        for row, games in rows.items():
            cells = []
            for game in (games[0], games[-1]):
                if with_ratings:
                    cells.append(Cell(game.rating, styles.COLUMN_STYLES["rating"]))
                cells.append(Cell(game.expected, styles.HUNDREDTHS))
                style, formula = (
                    styles.by_sign(styles.EXACT_CHANGE, game.change_exact),
                    self.formulas.change_in_game(game) if self.formulas else None,
                )
                cells.append(Cell(game.change_exact, style, formula=formula))
            added[row] = [*cells, Cell(game_remark(games[0], words, self.formulas) or None, styles.TEXT)]
        copy.add_columns([*headings, words("column.remark")], added)


def _lacks_a_rating(grid: Grid, used: Iterable[tuple[int, float | None]]) -> bool:
    """True if a row does not show the rating that was used for it, as when that was typed or is a list's."""
    return any(
        rating and str(int(rating)) not in re.sub("[., ']", "", "|".join(grid.row(row)))
        for row, rating in used
    )


def _draw_crosstable(
    event: Event, sides: Sequence[PlacedGame], words: Words
) -> tuple[Grid, list[PlacedGame]]:
    """Build a crosstable for an event from TRF or PGN. Return it, and the games with their cells in it."""
    by_entry: dict[int, list[PlacedGame]] = defaultdict(list)
    for side in sorted(sides, key=lambda side: side.row) if event.row_per_player else sides:
        by_entry[side.entry].append(side)
    number = {entry: position for position, entry in enumerate(by_entry, 1)}
    rounds = sorted({side.line.round or 0 for side in sides})
    by_round = rounds[0] > 0 and max(Counter((side.entry, side.line.round) for side in sides).values()) == 1
    labels = rounds if by_round else range(1, max(map(len, by_entry.values())) + 1)
    column_of = {label: position for position, label in enumerate(labels)}

    key = "column.round-number" if by_round else "column.game-number"
    headings = [words(f"column.{name}") for name in ("number", "player", "rating")]
    headings += [*(words(key, number=label) for label in labels), words("column.points")]
    rows: list[Sequence[Value]] = [[event.name], [], headings]
    moved = []
    for entry, games in by_entry.items():
        results: list[Value] = [""] * len(labels)
        for order, side in enumerate(games, 1):
            column = column_of[side.line.round or 0 if by_round else order]
            results[column] = _notation(side.line, number.get(side.opponent), words)
            moved.append(side._replace(row=len(rows), column=_DRAWN_FIRST_ROUND + column))
        points = sum(side.line.score or 0.0 for side in games)
        rows.append([number[entry], games[0].line.player, games[0].line.rating or "", *results, points])
    # Each row remembers a line of the file, for the links from problems.
    lines = [0] * (_DRAWN_HEADING_ROW + 1) + [games[0].row for games in by_entry.values()]
    return Grid.from_rows(event.origin.file, None, rows, lines=np.array(lines)), moved


def _notation(game: GameLine, opponent: int | None, words: Words) -> str:
    """Return a crosstable cell such as `12w1` (opponent, colour, result), as chess-results writes it."""
    marks = "-½+" if game.reason == GameKind.FORFEIT.label else "0½1"
    result = "" if game.score is None else marks[int(2 * game.score)]
    if opponent is None:
        return f"-{result}"
    return f"{opponent}{words(f'colour.{Colour(game.colour).name.lower()}')}{result}"

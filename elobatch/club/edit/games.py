"""The games that are entered one by one. Each month's are a plain game list in results/entered."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from enum import StrEnum, auto
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from elobatch.club.edit import members
from elobatch.club.edit.editable_table import EditableTable, RowValues, blank_table
from elobatch.club.edit.editor import Editor
from elobatch.club.edit.people import Member
from elobatch.model import days
from elobatch.model.choices import Pool
from elobatch.model.inputs.corrections import CellAddress
from elobatch.model.inputs.grid import Value
from elobatch.model.inputs.source import Source
from elobatch.model.problems.messages import UsageError
from elobatch.model.ratings.played import PAIR_SEPARATOR
from elobatch.model.text import squash
from elobatch.read.table import plain_table
from elobatch.read.values.outcomes import NOT_PLAYED, RETIRED, read_outcome
from elobatch.read.vocabulary import Meaning, pool_named_in, pools_named_in
from elobatch.render.club.namesakes import with_mark

_BASIC_COLUMNS = ("date", "white", "black", "result", "event")
_SIDE_COLUMNS = ("white", "black")


class Ending(StrEnum):
    """Why a match was not played out."""

    WHITE_RETIRED = auto()
    BLACK_RETIRED = auto()
    WHITE_ABSENT = auto()
    BLACK_ABSENT = auto()


_WALKOVERS = {Ending.WHITE_ABSENT: "-:+", Ending.BLACK_ABSENT: "+:-"}
_WINNERS = {Ending.WHITE_RETIRED: "black", Ending.BLACK_RETIRED: "white"}


class EnteredGame(NamedTuple):
    """A game as typed into the app's form. A side has two members in doubles."""

    day: date
    white: Sequence[Member]
    black: Sequence[Member]
    result: str
    event: str = ""
    pool: Pool | None = None
    ending: Ending | None = None

    @property
    def month(self) -> str:
        return str(days.month_of(self.day))


class StoredGame(NamedTuple):
    """A row of a month's entered games, in the texts that the form shows."""

    day: str
    white: tuple[str, ...]
    black: tuple[str, ...]
    result: str
    event: str
    pool: Pool
    ending: Ending | None


def files_of(editor: Editor) -> dict[str, Path]:
    """Return the paths of the files of entered games, by month."""
    paths = sorted(_entered_folder(editor).glob("*.csv"))
    return {path.stem: path for path in paths if days.parse_month(path.stem) is not None}


def of_month(editor: Editor, month: str) -> dict[int, StoredGame]:
    """Return the games entered for a month, by their rows."""
    return {row: _stored(editor, each) for row, each in _register(editor, month).records().items()}


def add(editor: Editor, game: EnteredGame) -> int:
    """Check a game, append it to its month's file of entered games, and return its row there."""
    fields, table = _checked_row(editor, game), _register(editor, game.month)
    _write(table, table.next_row, fields)
    return table.next_row


def change(editor: Editor, month: str, row: int, game: EnteredGame) -> int:
    """Replace the entered game in this month and row, and return its row in its own month's file."""
    if month == game.month:
        _write(_register(editor, month), row, _checked_row(editor, game))
        return row
    new_row = add(editor, game)
    remove(editor, month, row)
    return new_row


def remove(editor: Editor, month: str, row: int) -> None:
    """Delete an entered game's row, or the month's file if it has no other game."""
    table = _register(editor, month)
    if list(table.records()) == [row] and (path := table.source.path):
        editor.delete(path)
    else:
        table.remove(row)


def identify(editor: Editor, names: Sequence[str], mark: str, member: Member) -> None:
    """Write the member's ID beside these names, in the entered games that have this `mark` there.

    A pair's cell has no room for an ID, so there a bare name gives way to the member's marked one.
    """
    marked = cache(partial(members.marked_name, editor, member))
    bare = set() if mark else set(map(squash, names))
    for month in files_of(editor):
        table, rows = _register(editor, month), defaultdict[int, dict[str, Value]](dict)
        for side in _SIDE_COLUMNS:
            for row in table.rows_naming(names, [mark], side, _id_fields(side)):
                rows[row] |= _id_cells(side, member)
            for row, record in table.records().items():
                pair = record[side].split(PAIR_SEPARATOR)
                if pair[1:] and not bare.isdisjoint(map(squash, pair)):
                    rows[row][side] = PAIR_SEPARATOR.join(
                        marked() if squash(each) in bare else each for each in pair
                    )
        table.change_rows(rows)


def _write(table: EditableTable, row: int, fields: RowValues) -> None:
    """Save a row. Once any game of the file names its pool, all do: a blank would follow the others."""
    rows, words = {row: dict(fields)}, table.editor.clubs_words
    if fields["pool"] or table.columns["pool"] is not None:
        for at, record in (table.records() | {row: {**fields}}).items():
            if not record["pool"]:
                rows.setdefault(at, {})["pool"] = words(f"pool.{_unstated_pool(str(record['event']))}")
    table.change_rows(rows)


def _unstated_pool(event: str) -> Pool:
    """Return the pool of a game that names none: standard, unless its event is called after another."""
    named = pools_named_in(event)
    return next(iter(named)) if len(named) == 1 else Pool.STANDARD


def _stored(editor: Editor, record: dict[str, str]) -> StoredGame:
    """Return the game in a row's texts."""
    white, black = (
        (with_mark(record[side], mark),)
        if (mark := _mark_of(record, side))
        else tuple(record[side].split(PAIR_SEPARATOR))
        for side in _SIDE_COLUMNS
    )
    endings = {_winner_cell(editor, each): each for each in _WINNERS} | {
        result: each for each, result in _WALKOVERS.items() if editor.settings.options.sport.scores
    }
    ending = endings.get(record["winner"] or record["result"])
    result = "" if ending in _WALKOVERS else record["result"]
    pool = pool_named_in(record["pool"]) or _unstated_pool(record["event"])
    return StoredGame(record["date"], white, black, result, record["event"], pool, ending)


def _id_fields(side: str) -> tuple[str, str]:
    return f"{side}-id", f"{side}-fide-id"


def _mark_of(record: dict[str, str], side: str) -> str:
    return next(filter(None, map(record.get, _id_fields(side))), "")


def _id_cells(side: str, member: Member) -> dict[str, Value]:
    return {f"{side}-id": member.id, f"{side}-fide-id": "" if member.id else member.fide_id}


def _winner_cell(editor: Editor, ending: Ending | None) -> str:
    """Return the heading of the side that won by a retirement, or "". A name could be both sides'."""
    return editor.clubs_words(f"heading.{_WINNERS[ending]}") if ending in _WINNERS else ""


def _result_cell(editor: Editor, game: EnteredGame) -> str:
    """Return a game's result as it is written. Raise UsageError if its score and ending do not agree."""
    sport = editor.settings.options.sport
    # With a hyphen or a colon, Excel would make a date or a time of 3-1.
    result = re.sub(r"^([0-9]+)[-:]([0-9]+)$", r"\1–\2", game.result) if sport.scores else game.result
    says_retired = read_outcome(result, sport) is RETIRED
    if game.ending in _WALKOVERS:
        if result:
            raise UsageError(editor.words("games.walkover-score", value=game.result))
        return _WALKOVERS[game.ending]
    if game.ending:
        return result if says_retired else f"{result} {editor.clubs_words('edit.retired')}".strip()
    if says_retired:
        raise UsageError(editor.words("games.who-retired", field=editor.words("games.ending")))
    if (outcome := read_outcome(result, sport)) is None or outcome is NOT_PLAYED:
        key = "games.no-result" if result else "games.incomplete"
        raise UsageError(editor.words(key, value=game.result))
    return result


def _checked_row(editor: Editor, game: EnteredGame) -> RowValues:
    """Return the row of cells for a game. Raise UsageError or InputError if the game is not valid."""
    players = [*game.white, *game.black]
    if not (game.white and game.black):
        raise UsageError(editor.words("games.incomplete"))
    if len(set(players)) < len(players):
        raise UsageError(editor.words("edit.twice"))
    if len(game.white) != len(game.black):
        raise UsageError(editor.words("games.no-partner", name=min(game.white, game.black, key=len)[0].label))
    editor.check_day(game.day)
    if game.day > days.today():
        raise UsageError(editor.words("games.future", day=game.day))
    fields: dict[str, Value] = {
        "date": game.day,
        "result": _result_cell(editor, game),
        "event": game.event or editor.clubs_words("edit.club-night"),
        "pool": editor.clubs_words(f"pool.{game.pool}") if game.pool else "",
        "winner": _winner_cell(editor, game.ending),
    }
    if unmarked := [each for each in players if each.has_namesake and not each.mark]:
        raise UsageError(editor.words("edit.namesake", name=unmarked[0].name))
    written = []
    for side, (first, *partners) in zip(_SIDE_COLUMNS, (game.white, game.black), strict=True):
        names = [
            members.marked_name(editor, each) if partners and each.has_namesake else each.name
            for each in (first, *partners)
        ]
        with_id = first if first.has_namesake and not partners else Member("")
        fields |= {side: PAIR_SEPARATOR.join(names), **_id_cells(side, with_id)}
        written += names
    _check_reads_back(editor, fields, written)
    return fields


def _check_reads_back(editor: Editor, fields: RowValues, names: Sequence[str]) -> None:
    """Raise an error unless the row can be read as a game between the players of these names.

    A member called Bye, for one, would have no game.
    """
    columns = (*_BASIC_COLUMNS, "winner") if fields["winner"] else _BASIC_COLUMNS
    blank, inputs = blank_table(editor, _entered_folder(editor) / "game.csv", *columns), editor.inputs()
    cells = {CellAddress(None, 1, column): fields[field] for column, field in enumerate(columns)}
    inputs.read_events([Source("", blank.content, corrections=cells)])
    editor.stop_at_errors(inputs)
    read = {name for each in inputs.tournaments for name in each.entrants["name"]}
    for name in names:
        if name not in read:
            raise UsageError(editor.words("edit.not-read", name=name, file=editor.words("sheet.games")))


def _entered_folder(editor: Editor) -> Path:
    """Return the club's results/entered folder."""
    return editor.folder.results / "entered"


def _register(editor: Editor, month: str) -> EditableTable:
    """Return a month's table of entered games for editing, or a blank one if it has no file yet."""
    path = _entered_folder(editor) / f"{month}.csv"
    source = editor.folder.source(path) if path.exists() else blank_table(editor, path, *_BASIC_COLUMNS)
    table = plain_table(editor.grids(source)[0], Meaning.DATE, Meaning.NAME, Meaning.RESULT)
    if table is None or table.heading_row is None:
        raise UsageError(editor.words("edit.by-hand", file=source.name))

    def column_of_side(number: int, *meanings: Meaning) -> int | None:
        return next(
            (each for each in table.columns(*meanings) if table.headings[each].number == number), None
        )

    shared = (Meaning.DATE, Meaning.RESULT, Meaning.EVENT, Meaning.POOL, Meaning.WINNER)
    columns = {each.role: table.column(each) for each in shared}
    for number, side in enumerate(_SIDE_COLUMNS, 1):
        columns[side] = column_of_side(number, Meaning.NAME)
        columns[f"{side}-id"] = column_of_side(number, Meaning.ID, Meaning.ID_OR_NUMBER)
        columns[f"{side}-fide-id"] = column_of_side(number, Meaning.FIDE_ID)
    return EditableTable(editor, source, table.grid, table.heading_row, columns)

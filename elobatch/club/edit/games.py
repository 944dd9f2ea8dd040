"""The games that are entered one by one. Each month's are a plain game list in results/entered."""

import re
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

from elobatch.club.edit.editor import Editor
from elobatch.club.edit.people import Member
from elobatch.club.edit.register import EditableTable, RowValues, blank_table
from elobatch.club.store.set_aside import keep_version
from elobatch.model import days
from elobatch.model.choices import Pool
from elobatch.model.inputs.corrections import CellAddress
from elobatch.model.inputs.grid import Value
from elobatch.model.inputs.source import Source
from elobatch.model.problems.messages import UsageError
from elobatch.read.table import plain_table
from elobatch.read.vocabulary import Meaning
from elobatch.render.output import writing

_BASIC_COLUMNS = ("date", "white", "black", "result", "event")
_SIDE_COLUMNS = ("white", "black")


class EnteredGame(NamedTuple):
    """A game as typed into the app's form. A side has two members in doubles."""

    day: date
    white: Sequence[Member]
    black: Sequence[Member]
    result: str
    event: str = ""
    pool: Pool | None = None


def files_of(editor: Editor) -> list[Path]:
    """Return the paths of the monthly files of entered games."""
    return list(_entered_folder(editor).glob("*.csv"))


def of_month(editor: Editor, month: str) -> dict[int, dict[str, str]]:
    """Return the games entered for a month: each row's number, mapped to its texts by field."""
    return _register(editor, month).records()


def add(editor: Editor, game: EnteredGame) -> None:
    """Check a game and append it to its month's file of entered games."""
    _register(editor, f"{game.day:%Y-%m}").add(_checked_row(editor, game))


def change(editor: Editor, month: str, row: int, game: EnteredGame) -> None:
    """Replace the entered game in this month and row, moving it to another file if its month changes."""
    if month == f"{game.day:%Y-%m}":
        _register(editor, month).change(row, _checked_row(editor, game))
    else:  # In this order, a failure leaves the game twice rather than nowhere.
        editor.check_is_closed(_entered_folder(editor) / f"{month}.csv")
        add(editor, game)
        remove(editor, month, row)


def remove(editor: Editor, month: str, row: int) -> None:
    """Delete an entered game's row. If it is the month's only game, back up the file and delete that."""
    register = _register(editor, month)
    if list(register.records()) == [row] and (path := register.source.path):
        editor.check_is_closed(path)
        with writing(path, editor.words):
            keep_version(editor.folder, path)
            path.unlink()
    else:
        register.remove(row)


def _checked_row(editor: Editor, game: EnteredGame) -> RowValues:
    """Return the row of cells for a game. Raise UsageError or InputError if the game is not valid."""
    players = [*game.white, *game.black]
    if len(set(players)) < len(players):
        raise UsageError(editor.words("edit.twice"))
    if (start := editor.settings.start) is not None and days.month_of(game.day) < start:
        raise UsageError(editor.words("games.before-start", day=game.day, period=str(start)))
    # With a hyphen or a colon, Excel would make a date or a time of 3-1.
    is_score = editor.settings.options.sport.scores and re.fullmatch("[0-9]+[-:][0-9]+", game.result)
    fields: dict[str, Value] = {
        "date": game.day,
        "result": re.sub("[-:]", "–", game.result) if is_score else game.result,
        "event": game.event or editor.clubs_words("edit.club-night"),
        "pool": editor.clubs_words(f"pool.{game.pool}") if game.pool else "",
    }
    for side, members in zip(_SIDE_COLUMNS, (game.white, game.black), strict=True):
        namesake = next((each for each in members if each.has_namesake), Member(""))
        if namesake.name and (members[1:] or not namesake.mark):  # A pair's cell has no room for an ID.
            raise UsageError(editor.words("edit.namesake", name=namesake.name))
        fields[side] = " / ".join(each.name for each in members)
        fields[f"{side}-id"], fields[f"{side}-fide-id"] = namesake.id, "" if namesake.id else namesake.fide_id
    _check_reads_back(editor, fields, players)
    return fields


def _check_reads_back(editor: Editor, fields: RowValues, players: Sequence[Member]) -> None:
    """Raise an error unless the row can be read as a game between these players.

    A member called Bye, for one, would have no game.
    """
    blank, inputs = (
        blank_table(editor, _entered_folder(editor) / "game.csv", *_BASIC_COLUMNS),
        editor.inputs(),
    )
    cells = {CellAddress(None, 1, column): fields[field] for column, field in enumerate(_BASIC_COLUMNS)}
    inputs.read_events([Source("", blank.content, corrections=cells)])
    editor.stop_at_errors(inputs)
    read = {name for each in inputs.tournaments for name in each.entrants["name"]}
    for member in players:
        if member.name not in read:
            raise UsageError(
                editor.words("edit.not-read", name=member.name, file=editor.words("sheet.games"))
            )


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

    columns = {
        each.role: table.column(each) for each in (Meaning.DATE, Meaning.RESULT, Meaning.EVENT, Meaning.POOL)
    }
    for number, side in enumerate(_SIDE_COLUMNS, 1):
        columns[side] = column_of_side(number, Meaning.NAME)
        columns[f"{side}-id"] = column_of_side(number, Meaning.ID, Meaning.ID_OR_NUMBER)
        columns[f"{side}-fide-id"] = column_of_side(number, Meaning.FIDE_ID)
    return EditableTable(editor, source, table.grid, table.heading_row, columns)

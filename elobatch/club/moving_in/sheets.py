"""What each sheet of a club's own files is taken for, and which of them lists the members."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from elobatch.club.edit import member_import, members, results
from elobatch.club.edit.editor import Editor
from elobatch.club.edit.file_names import shown_name
from elobatch.club.inputs.files import result_files
from elobatch.model.events.tournament import count_games
from elobatch.model.inputs.grid import Grid
from elobatch.model.inputs.recipe import Layout, NamedColumn, Recipe
from elobatch.model.inputs.table_report import TableReport, Unread
from elobatch.model.problems.findings import Findings, Place
from elobatch.model.text import fold
from elobatch.read import vocabulary
from elobatch.read.builders.player_columns import name_column
from elobatch.read.players import as_players, find_players
from elobatch.read.recipes.book import RecipeBook, is_for_games
from elobatch.read.recipes.editing import with_entry
from elobatch.read.recipes.parsing import Entry
from elobatch.read.recipes.roles import NAME_ROLES
from elobatch.read.table import Table


class Sheet(NamedTuple):
    """A sheet of one of the club's results files, or a whole file that has no sheets."""

    place: Place
    reports: Sequence[TableReport]
    games: int
    people: Sequence[Table] = ()
    """Its tables with a name in each row, if it has no games."""
    hidden: bool = False
    playing: int = 0
    """How many of its people's names have a word of a name in the results."""

    @property
    def key(self) -> str:
        """Return a text that stands for the sheet in a form."""
        return f"{self.place.file}|{self.place.sheet or ''}"

    @property
    def label(self) -> str:
        return self.place.sheet or shown_name(self.place.file or "")

    @property
    def taken_for(self) -> str:
        """Return `games`, `players`, `hidden`, or why the sheet gives nothing, as an `Unread`."""
        layouts = {each.layout for each in self.reports}
        if self.games and Unread.QUESTION not in layouts:
            return "games"
        telling = (each for each in (Unread.QUESTION, "players", *Unread) if each in layouts)
        return next(telling, "hidden" if self.hidden else Unread.OTHER)


def sheets_of(editor: Editor) -> list[Sheet]:
    """Read the club's results, and return every sheet that has anything on it."""
    inputs = editor.inputs()
    inputs.read_events(result_files(editor.folder, inputs))
    games: dict[Place, int] = defaultdict(int)
    for tournament in inputs.tournaments:
        for number, rows in tournament.games.groupby("event"):
            games[tournament.events[int(str(number))].origin.place()] += count_games(rows)
    played = {word for each in inputs.tournaments for name in each.entrants["name"] for word in _words(name)}
    # A summary that is skipped still has the club's own ratings.
    unguided = replace(inputs.context, findings=Findings(), recipes=_on_names_alone(inputs.context.recipes))

    def sheet_of(grid: Grid) -> Sheet:
        place = grid.place()
        reports = [each for each in inputs.context.table_reports if each.place[:2] == place[:2]]
        found = [] if place in games or grid.hidden else find_players(grid, unguided)
        tables = (as_players(each, unguided) for each in found)
        people = [each for each in tables if each.heading_row is not None and name_column(each) is not None]
        names = {each.grid.text(row, name_column(each)) for each in people for row in each.rows}
        playing = sum(not played.isdisjoint(_words(name)) for name in names)
        return Sheet(place, reports, games.pop(place, 0), people, grid.hidden, playing)

    corrected = (inputs.context.recipes.applied_to(grid, Findings()) for grid in inputs.grids)
    sheets = [sheet_of(grid) for grid in corrected if grid.codes.any()]
    return sheets + [Sheet(place, (), count) for place, count in games.items()]


def _on_names_alone(book: RecipeBook) -> RecipeBook:
    """Return what a book says of where people's names are, and nothing else."""

    def of_names(columns: Sequence[NamedColumn]) -> tuple[NamedColumn, ...]:
        return tuple(each for each in columns if each[0] in (*NAME_ROLES, "given-name"))

    entries = [
        Entry(
            Recipe(said.file, said.sheet, said.rows, said.heading_row, columns=of_names(said.columns)),
            place_of,
        )
        for said, place_of in book.entries
        if of_names(said.columns) and not is_for_games(said)
    ]
    return RecipeBook(entries, of_names(book.choices))


def _words(name: str) -> list[str]:
    return fold(name).replace(",", " ").split()


def likeliest_members(sheets: Sequence[Sheet]) -> Sheet | None:
    """Return the sheet that the recipe calls the members', or is named so, or else has the most players."""

    def likelihood(sheet: Sheet) -> tuple[int, ...]:
        is_said = any(each.said.layout is Layout.PLAYERS for each in sheet.reports)
        is_named = any(
            vocabulary.has_word(f"words.{each}_sheet", sheet.label) for each in ("players", "list")
        )
        return is_said, is_named, sheet.playing > 0, sheet.taken_for == "players", sheet.playing

    # A list of others than the players, such as of events or prizes, is no members' sheet unless it says so.
    listing = (each for each in sheets if each.people and any(likelihood(each)[:3]))
    return max(listing, key=likelihood, default=None)


def take_members(editor: Editor, sheet: Sheet) -> member_import.Imported:
    """Copy a sheet's people into the members table, and note in the recipe that it lists the members.

    A file that has nothing else is set aside.
    """
    path = results.files_of(editor)[sheet.place.file or ""]
    source = editor.folder.source(path)
    is_all_of_it = sheet.place.sheet is None or len(editor.grids(source)) == 1
    if not is_all_of_it and not any(each.said.layout is Layout.PLAYERS for each in sheet.reports):
        entry = Recipe(source.name, sheet.place.sheet, layout=Layout.PLAYERS)
        said = next((each.said for each in sheet.reports if not each.said.rows), entry)
        answer(editor, replace(entry, words=said.words).with_rows_of(said))
    imported = member_import.take_in(
        editor, source, overwrite=False, wanted=lambda row: row["place"].sheet == sheet.place.sheet
    )
    members.identify_namesakes(editor)
    if is_all_of_it:
        results.set_aside(editor, path)
    return imported


def answer(editor: Editor, entry: Recipe) -> None:
    """Keep an entry in the club's recipe."""
    editor.write(editor.folder.recipe, with_entry(editor.recipe_text(), entry).encode())

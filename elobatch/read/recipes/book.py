"""All that the user has said of how to read their tables, and which of it applies to one table."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from elobatch.model.inputs.addresses import cell_name, cell_position
from elobatch.model.inputs.corrections import CellAddress, corrected
from elobatch.model.inputs.grid import Grid
from elobatch.model.inputs.recipe import Area, Correction, Layout, NamedColumn, Recipe
from elobatch.model.problems.findings import Findings, Place
from elobatch.model.text import nearest, shorten, tidy
from elobatch.read.recipes.anchors import is_made_in, placed, row_of
from elobatch.read.recipes.parsing import Entry
from elobatch.read.recipes.roles import columns_headed, is_letter, locate, names_sides


@dataclass
class RecipeBook:
    """The entries of a recipe file and the columns named in short, with a record of which were of use."""

    entries: Sequence[Entry] = ()
    choices: Sequence[NamedColumn] = ()
    """From `--column` or `[columns]`. Each applies by itself, and wins over an entry."""
    settings: str | None = None
    """The file whose `[columns]` they come from, or None if they are options."""
    _placed: dict[tuple[str, str | None], dict[Recipe, Recipe]] = field(default_factory=dict, init=False)
    _fitted: set[Recipe] = field(default_factory=set, init=False)
    _missed: dict[Recipe, list[list[str]]] = field(default_factory=dict, init=False)
    """For each entry, the headings of the tables that it was meant for, and that no entry fitted."""
    _as_heading: set[NamedColumn] = field(default_factory=set, init=False)
    _as_letter: set[NamedColumn] = field(default_factory=set, init=False)

    def applied_to(self, grid: Grid, findings: Findings) -> Grid:
        """Return a sheet with its entries' corrections, warning of what they no longer find on it."""
        entries = [each.recipe for each in self.entries if is_for(each.recipe, grid)]
        made: dict[CellAddress, Correction] = {}
        for correction in dict.fromkeys(each for entry in entries for each in entry.corrections):
            stated_row, column = cell_position(correction.cell)
            row = row_of(correction, grid, {each.row for each in made if each.column == column})
            text = None if row is None else grid.text(row, column) if column < grid.width else ""
            if row is not None and text == correction.was:
                made[CellAddress(grid.sheet, row, column)] = correction._replace(cell=cell_name(row, column))
            elif text != correction.now and not is_made_in(grid, correction):
                place = grid.place()._replace(cell=cell_name(row or stated_row, column))
                findings.warning("recipe-outdated.cell", place, value=correction.was, now=correction.now)
        if made:
            grid = corrected(grid, {address: each.now for address, each in made.items()})
            grid.corrections = tuple(made.values())
        for entry in (each for each in entries if placed(each, grid) is None):
            findings.warning("recipe-outdated.table", grid.place(), value=shorten(entry.row_texts[0][1]))
        return grid

    def check_sheets(self, grids: Sequence[Grid], findings: Findings) -> None:
        """Warn of each entry for a sheet that its file, among these grids, no longer has."""
        for recipe in (each.recipe for each in self.entries if names_one_sheet(each.recipe)):
            of_its_file = [each for each in grids if is_for(Recipe(recipe.file), each)]
            if of_its_file and not any(is_for(recipe, each) for each in of_its_file):
                findings.warning("recipe-outdated.sheet", Place(of_its_file[0].file), value=recipe.sheet)

    def for_sheet(self, grid: Grid) -> list[Recipe]:
        """Return the entries whose `file` and `sheet` fit this grid, in order, as they fall on its rows."""
        return list(self._on_sheet(grid))

    def for_area(self, grid: Grid, area: Area | None) -> list[Recipe]:
        """Return those of the sheet's entries that mark out this area, or mark out none."""
        return [each for each in self.for_sheet(grid) if each.rows in (None, area)]

    def _on_sheet(self, grid: Grid) -> dict[Recipe, Recipe]:
        """Return each entry for a sheet, by what it says there. Views of a sheet come after the whole."""
        if (key := (grid.file, grid.sheet)) not in self._placed:
            entries = (each.recipe for each in self.entries if is_for(each.recipe, grid))
            readers = (each for each in entries if not only_corrects(each))
            placings = ((placed(replace(each, corrections=()), grid), each) for each in readers)
            self._placed[key] = {there: each for there, each in placings if there}
        return self._placed[key]

    def entry_for(self, grid: Grid, area: Area | None, titles: list[str], *, players: bool = False) -> Recipe:
        """Return the first entry that fits the table with these headings, or an empty one.

        `area` is the `rows` by which an entry marked the table out, if one did. A table that is known to
        be of `players` is fitted by no entry for games.
        """
        as_written = self._on_sheet(grid)
        entries = [each for each in self.for_area(grid, area) if not (players and is_for_games(each))]
        if fitting := [each for each in entries if all(locate([column], titles) for column in each.columns)]:
            # One that gives way to an earlier entry has no mistake in its headings.
            self._fitted.update(as_written[each] for each in fitting)
            return fitting[0]
        for recipe in entries:
            self._missed.setdefault(as_written[recipe], []).append(titles)
        return Recipe()

    def with_choices(
        self, recipe: Recipe, titles: list[str], roles: Collection[str], lettered: Collection[str]
    ) -> Recipe:
        """Return the recipe with the choices for `roles` that name one of these headings.

        A letter would fit any table, so it counts only for the roles in `lettered`.
        """
        chosen = []
        for role, text in (choice for choice in self.choices if choice[0] in roles):
            if columns_headed(text, titles):
                self._as_heading.add((role, text))
            elif role in lettered and locate([(role, text)], titles):
                self._as_letter.add((role, text))
            else:
                continue
            chosen.append((role, text))
        overruled = {role for role, _ in chosen} - {"ignore"}
        kept = (each for each in recipe.columns if each[0] not in overruled)
        return replace(recipe, columns=(*chosen, *kept))

    def check(self, findings: Findings) -> None:
        """Record an error for each named column that no table has. Call it after all are read."""
        for choice in self.choices:
            if (choice in self._as_heading) == (choice in self._as_letter):
                key = "unknown-column.twofold" if choice in self._as_heading else "unknown-column"
                option = f"{choice[0]} ([columns])" if self.settings else as_option(choice)
                findings.error(key, Place(self.settings), value=choice[1], option=option)
        for recipe, place_of in self.entries:
            # A club's entry for any file may be meant for one that is yet to come.
            is_needed = recipe.file or not self.settings
            if is_needed and recipe not in self._fitted and recipe in self._missed:
                titles = max(self._missed[recipe], key=lambda each: len(locate(recipe.columns, each)))
                value = next((each[1] for each in recipe.columns if not locate([each], titles)), "")
                meant = nearest(value, filter(None, titles)) or "A"
                findings.error("unknown-column.recipe", place_of(value), value=value, nearest=meant)


def only_corrects(recipe: Recipe) -> bool:
    """True for an entry that corrects cells, and leaves it to others how their table is read."""
    return bool(recipe.corrections) and replace(recipe, corrections=()) == Recipe(recipe.file, recipe.sheet)


def names_one_sheet(recipe: Recipe) -> bool:
    """True for an entry that is meant for one sheet of one file."""
    return all(each and "*" not in each for each in (recipe.file, recipe.sheet))


def is_for_games(recipe: Recipe) -> bool:
    """True if a recipe can only be meant for a table of games."""
    return recipe.layout in (Layout.GAMES, Layout.GRID, Layout.SWISS) or names_sides(recipe.columns)


def as_option(choice: NamedColumn) -> str:
    """Return a role and its column as the `--column` option is typed."""
    role, text = choice
    return f'--column {role}="{text}"' if " " in text else f"--column {role}={text}"


def headings_named_in(recipe: Recipe) -> list[str]:
    """Return the headings that a recipe names, leaving out what may be a letter."""
    return [text for _, text in recipe.columns if not is_letter(text)]


def is_for(recipe: Recipe, grid: Grid) -> bool:
    """True if a recipe's `file` and `sheet` fit the grid. A file's name may come with its folders."""
    path = tidy(grid.file).replace("\\", "/")
    if recipe.file and not _fits(recipe.file.replace("\\", "/").removeprefix("./"), path, "/"):
        return False
    return recipe.sheet is None or (grid.sheet is not None and _fits(recipe.sheet, tidy(grid.sheet)))


def _fits(pattern: str, name: str, separator: str | None = None) -> bool:
    """True if a pattern, with `*` for anything, is the name in any case, or its end after a `separator`."""
    start = f"(?:.*{separator})?" if separator else ""
    return bool(re.fullmatch(start + ".*".join(map(re.escape, re.split(r"\*+", pattern))), name, re.I))

"""Inserting a blank row into one of a desk's tables. The user's own file is never touched."""

import csv
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from elobatch.app.rate.desk import Draft
from elobatch.app.visit import words, workspace
from elobatch.model.inputs.addresses import cell_name, cell_position
from elobatch.model.inputs.grid import BLANK, Grid
from elobatch.model.inputs.recipe import Recipe
from elobatch.model.inputs.source import Source
from elobatch.model.text import tidy
from elobatch.read.recipes.editing import recipes_in, with_entry, without_entry
from elobatch.render.output import writing


def with_row(
    draft: Draft, source: Source, grids: Sequence[Grid], grid: Grid, row: int
) -> tuple[Draft, str | None]:
    """Return the draft with a blank row at this position in one of a file's sheets, and that sheet's name.

    A scratch file, with the corrections so far, stands in for the user's. It has sheets only if theirs has,
    so that the answers which are given from now on fit both.
    """
    from elobatch.render.workbook import marked  # XlsxWriter is slow to load.

    longer, title = _grid_with_row(grid, row), None
    with writing(path := workspace.new_file(), words):
        if grid.sheet is None:
            with path.open("w", encoding="utf-8-sig", newline="") as file:
                csv.writer(file, quoting=csv.QUOTE_ALL).writerows(map(longer.row, range(longer.height)))
        else:
            sheets = [longer if each is grid else each for each in grids]
            title = marked.write_tables(path, draft.run(), sheets).get(longer, grid.sheet)
    draft = draft.with_recipe(_recipes_with_row(draft, grid, title, row))
    return draft.with_sources([replace(source, content=path, corrections={})]), title


def _grid_with_row(grid: Grid, row: int) -> Grid:
    """Return the grid with a blank row, and with the marks of its cells moved down with them."""

    def moved(cells: Collection[tuple[int, int]]) -> set[tuple[int, int]]:
        return {(at + (at >= row), column) for at, column in cells}

    return replace(
        grid,
        codes=np.insert(grid.codes, min(row, grid.height), BLANK, axis=0),
        lines=None,
        struck=moved(grid.struck),
        bold=moved(grid.bold),
        repeated=moved(grid.repeated),
    )


def _recipes_with_row(draft: Draft, grid: Grid, title: str | None, row: int) -> str:
    """Return the draft's recipes, with all that they say of a sheet's rows kept on those rows."""
    text, file = draft.recipe_text, tidy(grid.file)
    for old in recipes_in(text):
        if old.file == file and old.sheet == grid.sheet and _moved(old, row) != old:
            text = without_entry(text, old)
    for report in draft.run().table_reports:
        if report.place[:2] == (grid.file, grid.sheet):
            for said in (report.said, Recipe(corrections=report.grid.corrections)):
                if (moved := _moved(said, row)) != said or said.rows:
                    text = with_entry(text, replace(moved, file=file, sheet=title))
    return text


def _moved(recipe: Recipe, row: int) -> Recipe:
    """Return a recipe for its sheet with a row inserted. A row just above a table becomes part of it."""

    def number(old: int) -> int:
        return old + (old > row)

    def cell(old: str) -> str:
        at, column = cell_position(old)
        return cell_name(at + (at >= row), column)

    if area := recipe.rows:
        bottom = None if area.bottom is None else area.bottom + (area.bottom >= row)
        recipe = replace(recipe, rows=area._replace(top=number(area.top), bottom=bottom))
    return replace(
        recipe,
        heading_row=recipe.heading_row and number(recipe.heading_row),
        skip_rows=tuple(map(number, recipe.skip_rows)),
        rematches=tuple(map(number, recipe.rematches)),
        row_texts=tuple((number(at), text) for at, text in recipe.row_texts),
        corrections=tuple(each._replace(cell=cell(each.cell)) for each in recipe.corrections),
    )

"""Tying skipped and corrected rows to what they hold. Once a row is added, a number means another game."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace

import numpy as np

from elobatch.model.frames import Array, are_in
from elobatch.model.inputs.addresses import cell_name, cell_position
from elobatch.model.inputs.grid import Grid
from elobatch.model.inputs.recipe import Area, Correction, Layout, Recipe
from elobatch.read import thresholds

_SEPARATOR = " | "
_NAMES_OF_A_GAME = 2


def anchored(recipe: Recipe, grid: Grid) -> Recipe:
    """Return the recipe with the text of each row it names, or of the first row of a skipped table."""
    area = recipe.rows or Area()
    if recipe.layout is Layout.SKIP and recipe.rows:
        rows: Iterable[int] = area.top + np.flatnonzero(grid.codes[area.slices].any(axis=1))[:1]
    else:
        rows = (number - 1 for number in recipe.named_rows if number <= grid.height)
    anchors = []
    for row in rows:
        if anchor := _anchor_of(grid, row, area):
            anchors.append((int(row) + 1, anchor))
    return replace(recipe, row_texts=tuple(anchors))


def placed(recipe: Recipe, grid: Grid) -> Recipe | None:
    """Return the recipe with the rows it names where they now stand, or None if its skipped table is gone.

    Its `row_texts` are then those of skipped rows that no row has any more.
    """
    if not recipe.row_texts:
        return recipe
    area = recipe.rows or Area()
    moved: dict[int, int | None] = {}
    for number, anchor in recipe.row_texts:
        text, copies = _text_and_copies(anchor)
        rows = _numbers_of_rows_with(text, grid, area)
        # If a game stood twice and one copy has gone, the other is not to be skipped.
        found = set(rows if len(rows) >= copies else ()) - set(moved.values())
        moved[number] = min(found, key=lambda each: (abs(each - number), each), default=None)
    if recipe.layout is Layout.SKIP and recipe.rows:
        was, now = next(iter(moved.items()))
        if now is None:
            return None
        bottom = None if area.bottom is None else area.bottom + now - was
        return replace(recipe, rows=area._replace(top=now - 1, bottom=bottom), row_texts=())
    skipped, rematches = (
        tuple(sorted(filter(None, (moved.get(number, number) for number in numbers))))
        for numbers in (recipe.skip_rows, recipe.rematches)
    )
    lost = tuple(each for each in recipe.row_texts if moved[each[0]] is None and each[0] in recipe.skip_rows)
    return replace(recipe, skip_rows=skipped, rematches=rematches, row_texts=lost)


def have_columns_moved(recipe: Recipe, grid: Grid) -> bool:
    """True if a sheet has gained or lost a column since a recipe's sample, other than at its end."""
    sample = recipe.sample_row[: grid.width]
    if not sample:
        return False
    is_as_wide, rows = len(recipe.sample_row) == grid.width, np.arange(grid.height)
    for column, text in enumerate(sample):
        if text or not is_as_wide:
            rows = rows[grid.text_array[grid.codes[rows, column]] == text]
    # In a sheet as wide as before the row may just be gone, unless its cells stand elsewhere.
    return not len(rows) and (not is_as_wide or _has_a_row_with(grid, list(filter(None, sample))))


def _has_a_row_with(grid: Grid, texts: list[str]) -> bool:
    """True if some row has all these texts in this order, with others between them."""
    rows = np.arange(grid.height)
    for text in texts:
        rows = rows[(grid.text_array[grid.codes[rows]] == text).any(axis=1)]
    cells = (iter(grid.row(row)) for row in rows.tolist())
    return any(all(text in rest for text in texts) for rest in cells)


def correction_of(grid: Grid, row: int, column: int, now: str) -> Correction:
    """Return the correction of a cell, tied to its row."""
    was = grid.text(row, column) if column < grid.width else ""
    return Correction(cell_name(row, column), was, now, _anchor_of(grid, row, Area()))


def row_of(correction: Correction, grid: Grid, taken: Collection[int]) -> int | None:
    """Return the position of a correction's row, other than those `taken`, or None if it is gone.

    Cells may have been filled in, and numbers changed. The rest must then fit just one row.
    """
    stated, _ = cell_position(correction.cell)
    if not correction.row_text:
        return stated if stated < grid.height else None
    text, copies = _text_and_copies(correction.row_text)
    rows = {number - 1 for number in _numbers_of_rows_with(text, grid, Area())}
    if len(rows) >= copies:
        return min(rows - set(taken), key=lambda row: (abs(row - stated), row), default=None)
    # If a copy has gone, or the row has been put right, any that is still like it is another game.
    if copies > 1 or is_made_in(grid, correction):
        return None
    wanted = _without_numbers(text.split(_SEPARATOR))
    has_them = are_in(grid.texts, set(wanted))[grid.codes].sum(axis=1) >= max(len(wanted), _NAMES_OF_A_GAME)
    alike = [row for row in np.flatnonzero(has_them).tolist() if _stand_in_order(wanted, grid.row(row))]
    return alike[0] if len(alike) == 1 and alike[0] not in taken else None


def _stand_in_order(wanted: list[str], texts: list[str]) -> bool:
    """True if a row has all these texts in this order, whatever has been added between them."""
    rest = iter(texts)
    return all(each in rest for each in wanted)


def _without_numbers(texts: Iterable[str]) -> list[str]:
    return [each for each in texts if not re.fullmatch("[-+]?[0-9]+([.,][0-9]+)?", each)]


def is_made_in(grid: Grid, correction: Correction) -> bool:
    """True if a row of the sheet reads as the correction would have it."""
    text, _ = _text_and_copies(correction.row_text)
    parts = (correction.now if each == correction.was else each for each in text.split(_SEPARATOR))
    meant = _SEPARATOR.join(filter(None, parts))
    if meant in ("", text):
        return False
    numbers, (_, column) = _numbers_of_rows_with(meant, grid, Area()), cell_position(correction.cell)
    return any(column >= grid.width or grid.text(each - 1, column) != correction.was for each in numbers)


def changed_row(number: int, anchor: str, grid: Grid, rows: Array) -> int | None:
    """Return the one of `rows` that a skipped row seems to have become, or None if it was deleted.

    It lacks just one of the old cells, or it stands in the old place and has half of them.
    """
    parts = set(anchor.split(_SEPARATOR))
    shared = are_in(grid.texts, parts)[grid.codes[rows]].sum(axis=1)
    least = np.where(rows == number - 1, len(parts) / 2, max(len(parts) - 1, thresholds.CELLS_OF_A_GAME))
    alike: list[int] = rows[shared >= least].tolist()
    _, copies = _text_and_copies(anchor)
    return None if copies > 1 else min(alike, key=lambda row: abs(row + 1 - number), default=None)


def _anchor_of(grid: Grid, row: int, area: Area) -> str:
    """Return a row's text, with how often it stands if that is more than once."""
    text = _text_of(grid, row, area)
    copies = len(_numbers_of_rows_with(text, grid, area)) if text else 0
    return f"{text} ×{copies}" if copies > 1 else text


def _text_and_copies(anchor: str) -> tuple[str, int]:
    counted = re.fullmatch("(.*) ×([0-9]{1,7})", anchor)
    return (counted[1], int(counted[2])) if counted else (anchor, 1)


def _text_of(grid: Grid, row: int, area: Area) -> str:
    return _SEPARATOR.join(filter(None, grid.row(row)[: grid.width][area.slices[1]]))


def _numbers_of_rows_with(text: str, grid: Grid, area: Area) -> list[int]:
    """Return the number of each row that has this text in the area's columns, or else has all its cells.

    A column may have been added since. A caption's one or two cells might stand in any row.
    """
    codes, parts = grid.codes[:, area.slices[1]], set(text.split(_SEPARATOR))
    is_part = np.array([bool(each) and each in text for each in grid.texts])
    candidates = np.flatnonzero(
        is_part[codes].sum(axis=1) >= min(len(parts), thresholds.CELLS_OF_A_GAME)
    ).tolist()
    exact = [row + 1 for row in candidates if _text_of(grid, row, area) == text]
    if exact or len(parts) < thresholds.CELLS_OF_A_GAME:
        return exact
    wanted = text.split(_SEPARATOR)
    return [row + 1 for row in candidates if [each for each in grid.row(row) if each in parts] == wanted]

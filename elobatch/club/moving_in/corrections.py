"""Correcting cells of a club's own workbook, which is never saved and may come again in a newer version."""

from collections.abc import Iterable, Sequence

from elobatch.club.edit.editor import Editor
from elobatch.club.edit.file_names import shown_name
from elobatch.club.moving_in.sheets import answer
from elobatch.club.store.rewriting import can_be_rewritten, rewritten
from elobatch.model.inputs.addresses import cell_name
from elobatch.model.inputs.corrections import Corrections
from elobatch.model.inputs.grid import Grid
from elobatch.model.inputs.recipe import Recipe
from elobatch.model.inputs.source import Source
from elobatch.model.problems.findings import Findings
from elobatch.model.problems.messages import UsageError
from elobatch.model.text import tidy
from elobatch.read.recipes.anchors import correction_of


def as_corrected(editor: Editor, grids: Iterable[Grid]) -> list[Grid]:
    """Return a file's sheets with the corrections that the club's recipe has for them."""
    recipes = editor.inputs().context.recipes
    return [recipes.applied_to(grid, Findings()) for grid in grids]


def correct(editor: Editor, source: Source, cells: Corrections) -> None:
    """Change cells of one of the club's files: in the file if it is a plain table, or else in the recipe."""
    if not source.name.startswith("results/") or _is_a_plain_table(editor, source, cells):
        editor.save(editor.draft(source, cells))
        return
    grid = next(each for each in editor.grids(source) if each.sheet == next(iter(cells)).sheet)
    made = {each.cell: each for each in as_corrected(editor, [grid])[0].corrections}
    for (_, row, column), value in cells.items():
        if row >= grid.height:  # The workbook's next version would have a game of its own there.
            raise UsageError(editor.words("moving-in.outside", file=shown_name(source.name)))
        text = f"{value:.15g}" if isinstance(value, float) else tidy(str(value))
        made[cell_name(row, column)] = correction_of(grid, row, column, text)
    answer(editor, Recipe(source.name, grid.sheet and tidy(grid.sheet), corrections=tuple(made.values())))


def takes_new_rows(source: Source, grids: Sequence[Grid]) -> bool:
    """True if a row can be added to the club's file that has these sheets."""
    return not source.name.startswith("results/") or (len(grids) == 1 and can_be_rewritten(source))


def _is_a_plain_table(editor: Editor, source: Source, cells: Corrections) -> bool:
    return len(editor.grids(source)) == 1 and rewritten(source, editor.settings.encodings, cells) is not None

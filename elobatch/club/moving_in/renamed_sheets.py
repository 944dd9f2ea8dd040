"""Making what a club has said of a workbook's sheets hold when a new version calls them otherwise."""

from collections.abc import Sequence

from elobatch.club.edit import rounds
from elobatch.club.edit.editor import Editor
from elobatch.club.moving_in.new_rows import rows_of
from elobatch.model.inputs.grid import Grid
from elobatch.model.text import tidy
from elobatch.read.recipes.editing import recipes_in, with_sheet_renamed


def follow_renamed_sheets(editor: Editor, before: Sequence[Grid], after: Sequence[Grid]) -> None:
    """Move the answers, corrections, days and pools of each sheet that was renamed to its new name."""
    renamings = _renamings(before, after)
    recipes = renamed = editor.recipe_text()
    for old, new in renamings:
        renamed = with_sheet_renamed(renamed, old, tidy(new.sheet or ""))
        rounds.follow_renaming(editor, f"{old.file}/{old.sheet}", f"{new.file}/{new.sheet}")
    if recipes_in(renamed) != recipes_in(recipes):
        editor.write(editor.folder.recipe, renamed.encode())


def _renamings(before: Sequence[Grid], after: Sequence[Grid]) -> list[tuple[Grid, Grid]]:
    """Return each sheet whose name has gone, with the one new sheet that has most of its rows."""
    old_names, new_names = ({(each.sheet or "").casefold() for each in grids} for grids in (before, after))
    newcomers = [each for each in after if (each.sheet or "").casefold() not in old_names]
    renamings = []
    for old in (each for each in before if (each.sheet or "").casefold() not in new_names):
        rows = set(filter(None, rows_of(old)))
        # Any two sheets of a kind may share their heading.
        heirs = [each for each in newcomers if 2 * len(rows.intersection(rows_of(each))) > len(rows) + 1]
        if len(heirs) == 1:
            renamings.append((old, heirs[0]))
            newcomers = [each for each in newcomers if each is not heirs[0]]
    return renamings

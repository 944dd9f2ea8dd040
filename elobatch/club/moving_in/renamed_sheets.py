"""Making what a club has said of a workbook's sheets hold when a new version calls them otherwise."""

from collections.abc import Sequence

from elobatch.club.edit import rounds
from elobatch.club.edit.editor import Editor
from elobatch.club.moving_in.compared_rows import rows_of
from elobatch.model.inputs.grid import Grid
from elobatch.model.text import tidy
from elobatch.read.recipes.editing import recipes_in, with_sheet_renamed


def follow_renamed_sheets(editor: Editor, before: Sequence[Grid], after: Sequence[Grid]) -> None:
    """Move the answers, corrections, days and pools of each sheet that was renamed to its new name."""
    renamings = _renamings(before, after)
    recipes = renamed = editor.recipe_text()
    for old, new in renamings:
        renamed = with_sheet_renamed(renamed, old, tidy(new.sheet or ""))
        rounds.follow_renaming(editor, *(rounds.name_of_sheet(each.file, each.sheet) for each in (old, new)))
    if recipes_in(renamed) != recipes_in(recipes):
        editor.write(editor.folder.recipe, renamed.encode())


def _renamings(before: Sequence[Grid], after: Sequence[Grid]) -> list[tuple[Grid, Grid]]:
    """Return each sheet whose rows have moved to one of a new name, with that. Its own may be used again."""
    old_names = set(map(_name_of, before))
    newcomers, renamings = [each for each in after if _name_of(each) not in old_names], []
    for old in before:
        has_stayed = any(_name_of(each) == _name_of(old) and _has_most_rows_of(old, each) for each in after)
        heirs = [] if has_stayed else [each for each in newcomers if _has_most_rows_of(old, each)]
        if len(heirs) == 1:
            renamings.append((old, heirs[0]))
            newcomers = [each for each in newcomers if each is not heirs[0]]
    return renamings


def _name_of(grid: Grid) -> str:
    return (grid.sheet or "").casefold()


def _has_most_rows_of(old: Grid, new: Grid) -> bool:
    """True if a sheet has most of another's rows, besides the heading that any two of a kind may share."""
    rows = set(filter(None, rows_of(old)))
    return 2 * len(rows.intersection(rows_of(new))) > len(rows) + 1

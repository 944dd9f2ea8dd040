"""The sheet of members in a club's own workbook, which gives way to the members table once it is copied."""

import pandas as pd

from elobatch.identity.names import Spellings, split_aliases
from elobatch.model.inputs.recipe import Layout
from elobatch.read.files import Inputs


def sheets_of_members(inputs: Inputs) -> set[tuple[str | None, str | None]]:
    """Return the file and name of each sheet that the recipe calls the members'."""
    return {each.place[:2] for each in inputs.context.table_reports if each.said.layout is Layout.PLAYERS}


def without_copied_rows(inputs: Inputs, members_tables: int) -> list[pd.DataFrame]:
    """Return the players tables, less the members' rows on the sheets that the recipe calls the members'.

    Such a row would stand against every later correction, merger or namesake in the members table.
    """
    own, others = inputs.players[:members_tables], inputs.players[members_tables:]
    sheets = sheets_of_members(inputs)
    members = [row for table in own for row in table.to_dict("records")]
    names = [name for row in members for name in (row["name"], *split_aliases(row["aliases"]))]
    ids = {"", *(row[kind] for row in members for kind in ("id", "fide_id"))}

    def remaining(table: pd.DataFrame) -> pd.DataFrame:
        on_the_sheet = table["place"].map(lambda place: place[:2] in sheets).astype(bool)
        if not on_the_sheet.any():
            return table
        groups = pd.Series(Spellings([*table["name"], *names]).same_names())
        is_known = groups[: len(table)].isin(groups[len(table) :]).to_numpy()
        # Games may know the player only by an ID that the members table lacks.
        adds_no_id = table["id"].isin(ids) & table["fide_id"].isin(ids)
        return table[~(on_the_sheet & is_known & adds_no_id)].reset_index(drop=True)

    return [*own, *(each for each in map(remaining, others) if len(each))]

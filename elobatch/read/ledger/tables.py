"""Signs that a table from which no games could be read may hold some."""

from elobatch.read import thresholds
from elobatch.read.table import Table
from elobatch.read.values.cell_kinds import CellKind, kind_of_cell
from elobatch.read.vocabulary import Meaning, SideLabel

_CODES = (CellKind.CODE, CellKind.ROUND, CellKind.SCORE, CellKind.RESULT)


def is_headed_as_results(table: Table) -> bool:
    """True if the headings speak of opponents or results, so that the table is no list of players."""
    has_sides = any(each.side is SideLabel.OPPONENT for each in table.headings) or {1, 2} <= {
        each.number for each in table.headings if each.names_a_side
    }
    return has_sides or bool(table.columns(Meaning.RESULT, Meaning.SET))


def has_rounds_in_some_notation(table: Table) -> bool:
    """True if two unknown columns side by side hold short, varied codes, as rounds do in any notation."""
    rows = table.rows[: thresholds.SEARCHED_ROWS]
    enough = max(2, thresholds.MOST * len(rows))
    unknown = table.columns(Meaning.UNKNOWN)
    coded = [column for column in unknown if sum(map(_is_a_code, table.cells(column, rows).texts)) > enough]
    return any(column + 1 in coded for column in coded)


def _is_a_code(text: str) -> bool:
    """True for a text such as `12w+`, but no percentage or change of rating."""
    is_a_figure = text.endswith("%") or text.lstrip("+-").replace(".", "").isdigit()
    return kind_of_cell(text) in _CODES and not is_a_figure

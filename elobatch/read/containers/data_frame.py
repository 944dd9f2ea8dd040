"""A DataFrame as a sheet would show it, with its headings in row 1."""

from datetime import date

import numpy as np
import pandas as pd

from elobatch.model.inputs.grid import Grid, Value


def read_grid(name: str, frame: pd.DataFrame) -> Grid:
    """Return a DataFrame as a grid, with its headings in the first row and any named index as columns."""
    if any(frame.index.names):
        frame = frame.reset_index()
    cells = frame.astype(object).where(frame.notna(), "").to_numpy().tolist()
    return Grid.from_rows(name, None, (list(map(_cell_value, row)) for row in (frame.columns, *cells)))


def _cell_value(cell: object) -> Value:
    """Return a cell as a grid's value: texts, dates and floats stay, and anything else becomes text."""
    if isinstance(cell, str | date):
        return cell
    return float(cell) if isinstance(cell, float | np.floating) else str(cell)

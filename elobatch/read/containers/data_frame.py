"""A DataFrame as a sheet would show it, with its headings in row 1."""

from datetime import date

import numpy as np
import pandas as pd

from elobatch.model.inputs.grid import Grid, Value


def read_grid(name: str, frame: pd.DataFrame) -> Grid:
    if any(frame.index.names):
        frame = frame.reset_index()
    cells = frame.astype(object).where(frame.notna(), "").to_numpy().tolist()
    return Grid.from_rows(name, None, ([_value(cell) for cell in row] for row in (frame.columns, *cells)))


def _value(cell: object) -> Value:
    if isinstance(cell, str | date):
        return cell
    return float(cell) if isinstance(cell, float | np.floating) else str(cell)

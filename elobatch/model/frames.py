"""The few things that every part does with DataFrames and arrays."""

from collections.abc import Iterable, Mapping, Set
from typing import Any, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Array = NDArray[Any]
Line = TypeVar("Line", bound=tuple[Any, ...])

NOBODY = -1
"""In a NumPy array of row numbers, which cannot hold `pd.NA`: no such row."""

DAY = "datetime64[s]"

FEW = 1024
"""As a `size_hint`, it keeps `factorize` from making room for every value to be distinct."""

_FRACTIONS = ("points", "score", "expected", "change_exact")


def frame_of(dtypes: Mapping[str, str], size: int, /, **given: Any) -> pd.DataFrame:
    """A single value fills its column. One that is not given is missing; failing that, empty or 0."""
    columns: dict[str, Any] = {}
    for name, dtype in dtypes.items():
        nullable = dtype.startswith("Int")
        missing = "" if dtype == "object" else NOBODY if nullable else 0 if dtype.startswith("int") else None
        values = np.asarray(given.pop(name, missing), dtype.lower() if nullable else dtype)
        # A single value that is broadcast takes no memory.
        column = values if values.ndim else np.broadcast_to(values, size)
        if nullable:
            columns[name] = pd.arrays.IntegerArray(column, np.broadcast_to(values == NOBODY, size))
        else:
            columns[name] = texts(column) if dtype == "object" else column
    return pd.DataFrame(columns | given, index=pd.RangeIndex(size), copy=False)


def texts(values: Array) -> "pd.Series[Any]":
    """Left as Python's own strings, which pandas would check and copy."""
    return pd.Series(values, dtype=object, copy=False)


def positions(column: "pd.Series[Any]") -> Array:
    """A column of row numbers, with NOBODY where one is missing."""
    return column.to_numpy(np.int32, na_value=NOBODY)


def take(values: Any, rows: Any, missing: object = np.nan) -> Array:
    """`values[rows]`, with `missing` where there is no row."""
    rows = positions(rows) if isinstance(rows, pd.Series) else rows
    return np.asarray(pd.api.extensions.take(np.asarray(values), rows, allow_fill=True, fill_value=missing))


def are_in(texts: Iterable[str], wanted: Set[str]) -> Array:
    """pandas' `isin` is as quick on many texts, but slow to start."""
    return np.fromiter(map(wanted.__contains__, texts), bool)


def either(first: Array, *others: Array | float) -> Array:
    """The first that is not missing."""
    for other in others:
        first = np.where(np.isnan(first), other, first)
    return first


def first_known(values: "pd.Series[Any]", groups: Any) -> "pd.Series[Any]":
    """Each group's first text that is not empty; failing that an empty one, which says more than none."""
    return values.mask(values == "").groupby(groups).first().fillna(values.groupby(groups).first())


def combinations_of(first: Array, *others: Array) -> tuple[Array, Array]:
    """Number the distinct combinations as they appear: each row's number, and each number's first row."""
    numbers, _ = pd.factorize(first)
    for other in others:
        codes, distinct = pd.factorize(other)
        numbers, _ = pd.factorize(numbers * len(distinct) + codes)
    highest_so_far = np.maximum.accumulate(numbers)
    return numbers, highest_so_far.searchsorted(np.arange(numbers.max(initial=-1) + 1))


def lines_of(frame: pd.DataFrame, kind: type[Line]) -> list[Line]:
    """The rows as named tuples of Python's own values, for wording and storing them one by one."""
    return list(map(kind, *(plain(frame[name]) for name in kind._fields)))  # type: ignore[attr-defined]


def plain(column: "pd.Series[Any]") -> list[Any]:
    """None for what is missing, and 1850 for a rating of 1850.0."""
    values = column.to_numpy(object, copy=True)
    if column.dtype.kind == "f" and column.name not in _FRACTIONS:
        figures = column.to_numpy()
        whole = figures == np.floor(figures)
        values[whole] = figures[whole].astype(np.int64)
    values[column.isna().to_numpy()] = None
    return list(values)

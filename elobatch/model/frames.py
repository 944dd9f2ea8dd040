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

_FRACTIONS = ("points", "score", "expected", "change_exact")


def frame_of(dtypes: Mapping[str, str], size: int, /, **given: Any) -> pd.DataFrame:
    """Return a frame of `size` rows that has every column of `dtypes`, and any others that are `given`.

    A single value fills its column. A column that is not given is missing; failing that, empty or 0.
    """
    columns = {name: _column(dtype, size, given.pop(name, _default(dtype))) for name, dtype in dtypes.items()}
    return pd.DataFrame(columns, copy=False).assign(**given)


def _default(dtype: str) -> object:
    if dtype.startswith("Int"):
        return NOBODY
    return "" if dtype == "object" else 0 if dtype.startswith("int") else None


def _column(dtype: str, size: int, given: object) -> object:
    values = np.full(size, np.asarray(given, dtype.replace("Int", "int")))
    if dtype.startswith("Int"):
        return pd.arrays.IntegerArray(values, mask=values == NOBODY)
    return texts(values) if dtype == "object" else values


def texts(values: Array) -> "pd.Series[Any]":
    """Left as Python's own strings, which pandas would check and copy."""
    return pd.Series(values, dtype=object, copy=False)


def positions(column: "pd.Series[Any]") -> Array:
    """A column of row numbers, with NOBODY where one is missing."""
    return column.to_numpy(np.int32, na_value=NOBODY)


def take(values: Any, rows: Any, missing: object = np.nan) -> Array:
    """`values[rows]`, with `missing` where there is no row."""
    rows = positions(rows) if isinstance(rows, pd.Series) else rows
    values, rows = np.asarray(values), np.asarray(rows, np.intp)
    if rows.min(initial=0) != NOBODY:
        return np.asarray(values.take(rows))
    return np.asarray(pd.api.extensions.take(values, rows, allow_fill=True, fill_value=missing))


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


def distinct_rows(frame: pd.DataFrame, *names: str) -> tuple[Array, Array]:
    """`combinations_of` these columns, whose values are few and may be missing."""
    return combinations_of(*(frame[name].astype("category").cat.codes.to_numpy() for name in names))


def first_rows(codes: Array) -> Array:
    """Where each code first stands, lowest code first. They are small, and none is NOBODY.

    `np.unique` would sort every row.
    """
    first = np.full(codes.max(initial=-1) + 1, len(codes))
    np.minimum.at(first, codes, np.arange(len(codes)))
    return first[first < len(codes)]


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

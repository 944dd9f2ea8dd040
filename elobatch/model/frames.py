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

_ALWAYS_FLOAT_COLUMNS = ("points", "score", "expected", "change_exact")


def frame_of(dtypes: Mapping[str, str], size: int, /, **given: Any) -> pd.DataFrame:
    """Return a frame of `size` rows that has every column of `dtypes`, and any others that are `given`.

    A single value fills its column. A column that is not given is missing; failing that, empty or 0.
    """
    index = pd.RangeIndex(size)  # Columns that share one index need not be aligned.
    columns = {
        name: _build_column(dtype, index, given.pop(name, _default_value(dtype)))
        for name, dtype in dtypes.items()
    }
    frame = pd.DataFrame(columns, index, copy=False)
    return frame.assign(**given) if given else frame


def _default_value(dtype: str) -> object:
    """Return the filler for a column that is not given: a missing value, an empty text or 0."""
    if dtype.startswith("Int"):
        return NOBODY
    return "" if dtype == "object" else 0 if dtype.startswith("int") else None


def _build_column(dtype: str, index: pd.RangeIndex, given: object) -> object:
    """Build a column of this type from one value or many. In a nullable one, NOBODY is missing."""
    values = np.full(len(index), np.asarray(given, dtype.replace("Int", "int")))
    if dtype.startswith("Int"):
        return pd.arrays.IntegerArray(values, mask=values == NOBODY)
    return pd.Series(values, index, object, copy=False) if dtype == "object" else values


def texts(values: Array) -> "pd.Series[Any]":
    """Wrap texts in a Series of Python's own strings, which pandas would otherwise check and copy."""
    return pd.Series(values, dtype=object, copy=False)


def positions(column: "pd.Series[Any]") -> Array:
    """Return a column of row numbers as an array, with NOBODY where one is missing."""
    return column.to_numpy(np.int32, na_value=NOBODY)


def take(values: Any, rows: Any, missing: object = np.nan) -> Array:
    """Return `values[rows]`, with `missing` where a row number is NOBODY or missing."""
    rows = positions(rows) if isinstance(rows, pd.Series) else rows
    values, rows = np.asarray(values), np.asarray(rows, np.intp)
    if rows.min(initial=0) != NOBODY:
        return np.asarray(values.take(rows))
    return np.asarray(pd.api.extensions.take(values, rows, allow_fill=True, fill_value=missing))


def are_in(texts: Iterable[str], wanted: Set[str]) -> Array:
    """Return a mask of the texts that are in `wanted`.

    On many texts pandas' `isin` is as quick, but it is slow to start.
    """
    return np.fromiter(map(wanted.__contains__, texts), bool)


def either(first: Array, *others: Array | float) -> Array:
    """Return, element by element, the first of the arguments that is not NaN."""
    for other in others:
        first = np.where(np.isnan(first), other, first)
    return first


def first_known(values: "pd.Series[Any]", groups: Any) -> "pd.Series[Any]":
    """Return each group's first text that is not empty.

    Failing that it is an empty one, which says more than a missing one.
    """
    return values.mask(values == "").groupby(groups).first().fillna(values.groupby(groups).first())


def combinations_of(first: Array, *others: Array) -> tuple[Array, Array]:
    """Number the distinct combinations of the arrays' values, in order of appearance.

    Return each row's number, and each number's first row.
    """
    numbers, _ = pd.factorize(first)
    for other in others:
        codes, distinct = pd.factorize(other)
        numbers, _ = pd.factorize(numbers * len(distinct) + codes)
    highest_so_far = np.maximum.accumulate(numbers)
    return numbers, highest_so_far.searchsorted(np.arange(numbers.max(initial=-1) + 1))


def distinct_rows(frame: pd.DataFrame, *names: str) -> tuple[Array, Array]:
    """Number the distinct combinations of these columns, whose values are few and may be missing.

    Return each row's number, and each number's first row.
    """
    return combinations_of(*(frame[name].astype("category").cat.codes.to_numpy() for name in names))


def first_rows(codes: Array) -> Array:
    """Return the row where each code first stands, lowest code first.

    The codes are small, and none is NOBODY.

    `np.unique` would sort every row.
    """
    first = np.full(codes.max(initial=-1) + 1, len(codes))
    np.minimum.at(first, codes, np.arange(len(codes)))
    return first[first < len(codes)]


def lines_of(frame: pd.DataFrame, kind: type[Line]) -> list[Line]:
    """Return the rows as named tuples of plain Python values, for wording and storing one by one."""
    return list(map(kind, *(plain(frame[name]) for name in kind._fields)))  # type: ignore[attr-defined]


def plain(column: "pd.Series[Any]") -> list[Any]:
    """Return a column as a list of Python values: None where missing, and 1850 for a rating of 1850.0."""
    values = column.to_numpy(object, copy=True)
    if column.dtype.kind == "f" and column.name not in _ALWAYS_FLOAT_COLUMNS:
        figures = column.to_numpy()
        whole = figures == np.floor(figures)
        values[whole] = figures[whole].astype(np.int64)
    values[column.isna().to_numpy()] = None
    return list(values)

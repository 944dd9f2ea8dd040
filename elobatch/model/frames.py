"""The few things that every part does with DataFrames and arrays."""

from collections.abc import Iterable, Mapping, Sequence, Set
from functools import cache
from itertools import accumulate
from typing import Any, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.internals import create_dataframe_from_blocks  # type: ignore[import-not-found]

Array = NDArray[Any]
Line = TypeVar("Line", bound=tuple[Any, ...])

NOBODY = -1
"""In a NumPy array of row numbers, which cannot hold `pd.NA`: no such row."""

DAY = "datetime64[s]"

FEW = 1024
"""As a `size_hint`, it keeps `factorize` from making room for every value to be distinct."""

_FRACTIONS = ("points", "score", "expected", "change_exact")
_ODD = 0x5851F42D4C957F2D


class Columns:
    """A frame that is not built yet. Building one takes longer than parsing a small file does."""

    def __init__(self, dtypes: Mapping[str, str], size: int, /, **given: Any) -> None:
        """A single value fills its column. One that is not given is missing; failing that, empty or 0."""
        self._dtypes, self._size = dtypes, size
        self._arrays = {
            name: _array(dtype, given.pop(name, _missing(dtype))) for name, dtype in dtypes.items()
        }
        self._others = given

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, name: str) -> Array:
        """With NOBODY where a whole number is missing."""
        return _filling(self._size, self._arrays[name])

    def frame(self) -> pd.DataFrame:
        # The constructor would inspect and copy every column.
        blocks = [
            (_block(dtype, self._size, self._arrays[name]), np.array([position]))
            for position, (name, dtype) in enumerate(self._dtypes.items())
        ]
        rows, labels = pd.RangeIndex(self._size), pd.Index(list(self._dtypes))
        frame: pd.DataFrame = create_dataframe_from_blocks(blocks, rows, labels)
        return frame.assign(**self._others) if self._others else frame

    @staticmethod
    def stacked(parts: Sequence["Columns"]) -> pd.DataFrame:
        """One frame of parts that have the same dtypes."""
        dtypes, ends = parts[0]._dtypes, list(accumulate(map(len, parts)))
        arrays = {name: np.empty(ends[-1], each.dtype) for name, each in parts[0]._arrays.items()}
        for part, end in zip(parts, ends, strict=True):
            rows = slice(end - len(part), end)
            for name, values in part._arrays.items():
                arrays[name][rows] = values
        frame = frame_of(dtypes, ends[-1], **arrays)
        if not any(part._others for part in parts):
            return frame
        others = [pd.DataFrame(index=range(len(part))).assign(**part._others) for part in parts]
        return pd.concat([frame, pd.concat(others, ignore_index=True)], axis="columns")


def frame_of(dtypes: Mapping[str, str], size: int, /, **given: Any) -> pd.DataFrame:
    return Columns(dtypes, size, **given).frame()


@cache
def _missing(dtype: str) -> Array:
    if dtype.startswith("Int"):
        return _array(dtype, NOBODY)
    return _array(dtype, "" if dtype == "object" else 0 if dtype.startswith("int") else None)


def _array(dtype: str, given: object) -> Array:
    return np.asarray(given, dtype.replace("Int", "int"))


def _block(dtype: str, size: int, values: Array) -> object:
    """A column as pandas holds it. A single value that is broadcast takes no memory."""
    if dtype.startswith("Int"):
        return pd.arrays.IntegerArray(_filling(size, values), _filling(size, values == NOBODY))
    return _filling(size, values)[np.newaxis]


def _filling(size: int, values: Array) -> Array:
    return values if values.ndim else np.broadcast_to(values, size)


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


def addresses(texts: Array) -> Array:
    """Texts at one address are equal, which is known without reading them. Others may be equal too."""
    return np.frombuffer(texts.tobytes(), np.intp)


def factorize_texts(texts: Array) -> tuple[Array, Array]:
    """As `pd.factorize`, but quicker on many texts from one grid, where equal ones are one object."""
    codes, found = pd.factorize(addresses(texts))
    examples = np.empty(len(found), np.intp)
    examples[codes] = np.arange(len(texts))
    objects = texts[examples]
    if len(set(objects.tolist())) == len(objects):
        return codes, objects
    merged, distinct = pd.factorize(objects)
    return merged[codes], distinct


def combinations_of(first: Array, *others: Array) -> tuple[Array, Array]:
    """Number the distinct combinations as they appear: each row's number, and each number's first row."""
    numbers, _ = pd.factorize(first, size_hint=len(first) // 4)  # most repeat, and a small table is quicker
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


def fingerprints(*columns: Array) -> Array:
    """A hash of each row of whole numbers. pandas has one, which is five times slower."""
    prints = np.zeros(len(columns[0]), np.int64)
    for column in columns:
        prints += column
        prints *= _ODD
        prints ^= prints >> 32
    return prints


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

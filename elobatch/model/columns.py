"""Tables held as one array per field, so that a game is never an object."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, fields
from itertools import count
from operator import itemgetter
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

Array = NDArray[Any]
Key = TypeVar("Key", bound=Hashable)

NOBODY = -1
"""In a column of row numbers: no such row."""


def column(dtype: DTypeLike, fill: object = 0) -> Any:
    """Declare a column, and what it holds when `build` is not given it."""
    return field(metadata={"dtype": dtype, "fill": fill})


@dataclass(frozen=True, eq=False)
class Columns:
    """Equally long arrays, declared with `column`."""

    @classmethod
    def build(cls, size: int, **given: ArrayLike) -> Self:
        """A table of `size` rows. A single value fills its whole column."""
        made = {}
        for each in fields(cls):
            values = np.asarray(given.pop(each.name, each.metadata["fill"]), each.metadata["dtype"])
            made[each.name] = values if values.ndim else np.full(size, values)
        return cls(**made, **given)

    @classmethod
    def concat(cls, parts: Sequence[Self]) -> Self:
        if len(parts) < 2:
            return parts[0] if parts else cls.build(0)
        return cls(**{name: np.concatenate([vars(part)[name] for part in parts]) for name in vars(parts[0])})

    def take(self, rows: Array | slice) -> Self:
        return type(self)(**{name: values[rows] for name, values in vars(self).items()})

    def __len__(self) -> int:
        return len(next(iter(vars(self).values())))


def pick(values: Array, rows: Array, missing: object) -> Array:
    """`values[rows]`, with `missing` where a row is NOBODY."""
    if rows.max(initial=NOBODY) == NOBODY:
        return np.full(rows.shape, missing, values.dtype)
    return np.append(values, np.array([missing], values.dtype)).take(rows)


def total(groups: Array, values: Array, size: int) -> Array:
    """The sum of `values` in each group. Whole numbers stay whole and exact."""
    sums = np.bincount(groups, values, size)
    return sums.astype(np.float64 if values.dtype.kind == "f" else np.int64, copy=False)


def first_rows(groups: Array, size: int, rows: Array | None = None) -> Array:
    """The first of `rows` (by default, of all rows) in each group, or NOBODY."""
    if rows is not None:
        return pick(rows, first_rows(groups[rows], size), NOBODY)
    earliest = np.full(size, len(groups), np.int32)
    np.minimum.at(earliest, groups, np.arange(len(groups), dtype=np.int32))
    return np.where(earliest < len(groups), earliest, NOBODY).astype(np.intp)


def last_rows(groups: Array, size: int, rows: Array | None = None) -> Array:
    return first_rows(groups, size, (np.arange(len(groups)) if rows is None else rows)[::-1])


def extremes(groups: Array, size: int, values: Array) -> tuple[Array, Array]:
    """Each group's lowest and highest value that is not 0; both are 0 if it has none."""
    never = np.iinfo(np.int32).max
    lowest, highest = np.full(size, never, np.int32), np.zeros(size, np.int32)
    np.minimum.at(lowest, groups, np.where(values, values, never).astype(np.int32, copy=False))
    np.maximum.at(highest, groups, values.astype(np.int32, copy=False))
    return np.minimum(lowest, highest), highest


def group(*keys: Array) -> tuple[Array, Array]:
    """Number the distinct combinations of whole, non-negative `keys` in sorted order.

    Returns each row's group and each group's first row.
    """
    combined, size = np.zeros(len(keys[0]), np.int64), 1
    for key in keys:
        span = int(key.max(initial=0)) + 1
        if size * span >= 2**62:
            combined, size = _renumber(combined, size)
        combined *= span
        combined += key
        size *= span
    groups, size = _renumber(combined, size)
    return groups, first_rows(groups, size)


def encode(values: Sequence[Key]) -> tuple[Array, list[Key]]:
    """Each value's code, and the distinct values in the order in which they first come."""
    code_of: dict[Key, int] = defaultdict(count().__next__)
    return codes_of(code_of, values).astype(np.intp), list(code_of)


def codes_of(code_of: dict[Key, int], values: Sequence[Key]) -> Array:
    """Each value's code. One call for all of them is quicker than a call for each."""
    codes = itemgetter(*values)(code_of) if len(values) > 1 else [code_of[each] for each in values]
    return np.fromiter(codes, np.int32, len(values))


def rows_that_share(codes: Array) -> list[list[int]]:
    """The rows of each code that more than one has."""
    rows = np.flatnonzero(np.bincount(codes)[codes] > 1)
    sharing: dict[int, list[int]] = defaultdict(list)
    for row, code in zip(rows.tolist(), codes[rows].tolist(), strict=True):
        sharing[code].append(row)
    return list(sharing.values())


def _renumber(keys: Array, span: int) -> tuple[Array, int]:
    if span <= 8 * len(keys):  # dense keys need no sort
        used = np.zeros(span, bool)
        used[keys] = True
        return (np.cumsum(used) - 1)[keys], int(used.sum())
    bits = len(keys).bit_length()
    if span << bits >= 2**63 or not len(keys):
        distinct, groups = np.unique(keys, return_inverse=True)
        return groups, len(distinct)
    # A key that carries its row in its low bits needs a sort, which is quicker than an argsort.
    rows = keys << bits
    rows |= np.arange(len(keys))
    rows.sort()
    ordered = rows >> bits
    rows &= (1 << bits) - 1
    groups = np.zeros(len(keys), np.intp)
    groups[rows[1:]] = np.cumsum(ordered[1:] != ordered[:-1])
    return groups, int(groups[rows[-1]]) + 1

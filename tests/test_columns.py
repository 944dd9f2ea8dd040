import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from elobatch.model.columns import encode, group


@pytest.mark.parametrize("step", [1, 2**20, 2**29], ids=["dense", "sparse", "too wide to pack"])
@given(pairs=st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), max_size=40))
def test_groups_are_numbered_in_sorted_order(step, pairs):
    groups, first = group(*np.array(pairs, np.int64).reshape(-1, 2).T * step)
    distinct = sorted(set(pairs))
    assert groups.tolist() == [distinct.index(pair) for pair in pairs]
    assert first.tolist() == [pairs.index(pair) for pair in distinct]


@pytest.mark.parametrize(("values", "codes"), [("", []), ("a", [0]), ("bab", [0, 1, 0])])
def test_values_are_coded_as_they_first_come(values, codes):
    found, distinct = encode(list(values))
    assert (found.tolist(), distinct) == (codes, list(dict.fromkeys(values)))

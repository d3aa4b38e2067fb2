"""ReplaceMissingValues, NominalToBinary and RemoveUseless. The expected tables are Weka 3.9.6's."""

import numpy as np
import pytest

from j48py import Attribute, DataError, Instances, ModelFileError
from j48py.core.state import State
from j48py.filters import NominalToBinary, RemoveUseless, ReplaceMissingValues

_ = np.nan
ATTRIBUTES = [
    Attribute("a", "nominal", "xyz"),
    Attribute("b", "nominal", "pq"),
    Attribute("c", "nominal", "o"),
    Attribute("d"),
    Attribute("n"),
    Attribute("e", "nominal", "uv"),
]
ROWS = np.array([[0, 0, 0, 0, 1, _, 2], [1, 1, 0, _, _, _, 0], [2, 0, _, 2, 1, _, 1], [_, 1, 0, 4, 1, _, _]])
NUMERIC = Instances([*ATTRIBUTES, Attribute("y")], ROWS)
NOMINAL = Instances([*ATTRIBUTES, Attribute("y", "nominal", "123")], ROWS)


def names(data):
    return " ".join(each.name for each in data.attributes)


def test_missing_values_become_the_mean_or_the_first_heaviest_label():
    filled = [[0, 0, 0, 0, 1, 0, 2], [1, 1, 0, 2, 1, 0, 0], [2, 0, 0, 2, 1, 0, 1], [0, 1, 0, 4, 1, 0, _]]
    np.testing.assert_array_equal(ReplaceMissingValues().apply(NUMERIC).values, filled)
    assert ReplaceMissingValues(ignore_class=True).apply(NUMERIC).class_values[3] == 1


@pytest.mark.parametrize("scale", [1, 1e-12])
def test_fills_are_weighted(scale):
    fills = ReplaceMissingValues().fit(NUMERIC.with_weights(np.array([1, 1, 2, 5]) * scale)).fills
    assert fills[:4] == pytest.approx([2, 1, 0, 3])


def test_labels_are_ranked_by_a_numeric_class():
    binary = NominalToBinary().apply(NUMERIC)
    assert names(binary) == "a=z,x a=x b=p d n e=v y"
    np.testing.assert_array_equal(binary.values[:, :3], [[1, 1, 1], [0, 0, 0], [1, 0, 1], [_, _, 0]])


@pytest.mark.parametrize(
    ("options", "expected", "second_row"),
    [
        ("", "a=x a=y a=z b=q c d n e=v y", "0,1,0,1,0,?,?,?,1"),
        ("-A", "a=x a=y a=z b=p b=q c=o d n e=u e=v y", "0,1,0,0,1,1,?,?,?,?,1"),
        ("-N", "a=x a=y a=z b c d n e y", "f,t,f,q,o,?,?,?,1"),
    ],
)
def test_a_nominal_class_gives_a_column_for_each_label(options, expected, second_row):
    binary = NominalToBinary.from_options(options).apply(NOMINAL)
    assert (names(binary), str(binary[1])) == (expected, second_row)


def test_too_many_labels_or_cells_are_refused(monkeypatch):
    with pytest.raises(DataError, match="5001 labels"):
        NominalToBinary().apply(Instances([Attribute("a", "nominal", map(str, range(5001))), Attribute("y")], [[0, 1]]))
    monkeypatch.setenv("J48PY_MAX_GB", "0.0000001")
    with pytest.raises(DataError, match="J48PY_MAX_GB"):
        NominalToBinary().apply(NUMERIC)


def test_useless_attributes_go():
    assert names(RemoveUseless().apply(NUMERIC)) == "b d y"
    assert names(RemoveUseless(maximum_variance_percentage_allowed=100).apply(NUMERIC)) == "a b d y"


@pytest.mark.parametrize(
    ("cls", "state"),
    [
        (ReplaceMissingValues, {"fills": [3.0, 0, 0, 0, 0, 0, 0]}),
        (NominalToBinary, {"rankings": [[0, 0, 1], [0, 1], [0], [0, 1]]}),
        (RemoveUseless, {"kept": [0, 1]}),
    ],
)
def test_damaged_state_is_refused(cls, state):
    with pytest.raises(ModelFileError):
        cls().restore(NUMERIC.header, State(state))

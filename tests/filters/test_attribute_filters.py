import numpy as np
import pytest
from hypothesis import given

import j48py
from j48py import Attribute, DataError, Instances, OptionError
from j48py.filters import Discretize, Normalize, Reorder, ReplaceMissingValues, Standardize, make_filter
from tests.filters.test_filters import LABEL, X, assert_column, with_x
from tests.tables import tables


def names(data):
    return [each.name for each in data.attributes]


def test_normalize_clips_nothing():
    normalize = Normalize(scale=2, translation=-1)
    assert_column(normalize.apply(with_x(10, 20, np.nan, 12.5, np.inf)), [-1, 1, np.nan, -0.5, np.inf])
    assert_column(normalize.apply(with_x(30, 0)), [3, -3])


@pytest.mark.parametrize("training", [(3, 3), (np.nan, np.nan)])
def test_normalize_makes_a_constant_zero(training):
    assert_column(Normalize(translation=5).fit(with_x(*training)).apply(with_x(3, 7, np.nan)), [0, 0, np.nan])


@given(tables(numeric=1, nominal=0, decimals=3))
def test_standardize_uses_weighted_moments(data):
    known = data[~np.isnan(data.values[:, 0])]
    x, w = known.values[:, 0], known.weights
    mean = np.average(x, weights=w)
    expected = (data.values[:, 0] - mean) / np.sqrt((w * (x - mean) ** 2).sum() / (w.sum() - 1))
    np.testing.assert_allclose(Standardize().apply(data).values[:, 0], expected, atol=1e-12)


def test_standardize_only_shifts_a_constant():
    assert_column(Standardize().fit(with_x(3, 3)).apply(with_x(3, 7)), [0, 4])


@pytest.mark.parametrize("cls", [Normalize, Standardize])
def test_dates_become_numbers_and_the_class_changes_only_if_asked(cls):
    data = Instances([Attribute("when", "date"), Attribute("y")], [[0, 5], [1e9, 7]])
    assert cls().apply(data).attributes == (Attribute("when"), Attribute("y"))
    assert cls().apply(data).class_values.tolist() == [5, 7]
    scaled = cls(ignore_class=True).apply(data).values
    np.testing.assert_allclose(scaled[:, 1], scaled[:, 0])
    with pytest.raises(DataError, match="too large"):
        cls().apply(with_x(-1.7e308, 1.7e308))


@pytest.mark.parametrize(
    ("options", "columns", "first"),
    [
        ("", "outlook=sunny outlook=overcast outlook=rainy temperature humidity windy=FALSE", "1,0,0,85,85,1"),
        ("-A -R 1 -V", "outlook temperature humidity windy=TRUE windy=FALSE", "sunny,85,85,0,1"),
        ("-N", "outlook=sunny outlook=overcast outlook=rainy temperature humidity windy", "t,f,f,85,85,FALSE"),
    ],
)
def test_labels_become_columns(options, columns, first):
    made = make_filter(f"unsupervised.attribute.NominalToBinary {options}").apply(j48py.example("weather.numeric"))
    assert (names(made), str(made[0])) == ([*columns.split(), "play"], f"{first},no")


def test_a_bare_nominal_to_binary_is_the_supervised_one():
    assert type(make_filter("NominalToBinary")) is j48py.filters.NominalToBinary


@pytest.mark.parametrize(
    ("listed", "expected", "class_index"),
    [("last-first", "y x", 0), ("1", "x", -1), ("1,2,1", "x_1 y_1 x_2", 1)],
)
def test_reorder(listed, expected, class_index):
    made = Reorder(attribute_indices=listed).apply(with_x(7))
    assert (names(made), made.class_index) == (expected.split(), class_index)
    assert made.values.tolist() == [[7 * name.startswith("x") for name in expected.split()]]


@pytest.mark.parametrize("listed", ["", "2,2", "3"])
def test_reorder_refuses(listed):
    with pytest.raises(OptionError):
        Reorder(attribute_indices=listed).apply(with_x(7))


def test_the_better_encoding_charges_for_fewer_places():
    # The cut gains 0.189 bits. Among 39 places it costs 0.233, and as the only one 0.101.
    data = Instances([X, LABEL], [[0, 0]] * 15 + [[0, 1]] * 5 + [[1, 0]] * 5 + [[1, 1]] * 15)
    assert Discretize().fit(data).get_cut_points(0) == []
    assert Discretize(use_better_encoding=True).fit(data).get_cut_points(0) == [0.5]


def test_a_mean_is_divided_by_the_weight_that_the_missing_rows_leave():
    filled = ReplaceMissingValues().apply(with_x(1, np.nan, 2).with_weights([0.1, 4, 0.2])).values[1, 0]
    assert filled == (0.1 * 1 + 0.2 * 2) / (0.1 + 4 + 0.2 - 4) != (0.1 * 1 + 0.2 * 2) / (0.1 + 0.2)
    assert ReplaceMissingValues().apply(with_x(3, np.nan).with_weights([1, 1e20])).values[1, 0] == 3

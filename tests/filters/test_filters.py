import math

import numpy as np
import pytest
from hypothesis import given

import j48py
from j48py import Attribute, DataError, Instances, OptionError
from j48py.filters import Discretize, NumericToNominal, Remove, StringToNominal, UnsupervisedDiscretize, make_filter
from tests.tables import make_table, tables

X, LABEL = Attribute("x"), Attribute("y", "nominal", ["a", "b"])


def with_x(*values):
    return Instances([X, LABEL], [[value, row % 2] for row, value in enumerate(values)])


def assert_column(data, expected):
    np.testing.assert_array_equal(data.values[:, 0], expected)


@pytest.mark.parametrize(
    ("options", "kept", "class_index"),
    [
        ("", [0, 1, 2, 3, 4], 4),
        ("-R FIRST,3-2", [3, 4], 1),
        ("-R last", [0, 1, 2, 3], -1),
        ('-V -R "last, 2-1"', [4, 0, 1], 0),
        ("-V -R 5,1-4", [0, 1, 2, 3, 4], 4),
    ],
)
def test_remove(options, kept, class_index):
    data = j48py.example("iris")
    result = Remove.from_options(options).apply(data)
    assert result.attributes == tuple(data.attributes[index] for index in kept)
    assert np.array_equal(result.values, data.values[:, kept])
    assert result.class_index == class_index


@pytest.mark.parametrize("options", ["-R 0", "-R 6", "-R 1-", "-R 1,,2", "-R x", "-V -R 1,1", "-R first-last", "-V"])
def test_bad_ranges_are_refused(options):
    with pytest.raises(OptionError):
        Remove.from_options(options).apply(j48py.example("iris"))


@pytest.mark.parametrize(
    ("given", "ending"),
    [
        ('Remove -R "1, 3-2" -V', "Remove-V-R1,3-2"),
        ("NumericToNominal -V -R 1", "NumericToNominal-R1-V"),
        ("StringToNominal -V true -R 1", "StringToNominal-R1-V"),
        ("unsupervised.attribute.Discretize", "Discretize-B10-M-1.0-Rfirst-last-precision6"),
    ],
)
def test_the_relation_is_named_as_in_weka(given, ending):
    name = make_filter(given).apply(j48py.example("weather")).relation_name
    assert name == f"weather-weka.filters.unsupervised.attribute.{ending}"


def test_numbers_become_labels_with_one_zero():
    to_nominal = NumericToNominal()
    result = to_nominal.apply(with_x(10, -0.0, 2.5, 0.0, 2.5000001, np.nan, -1e-9))
    assert result.attributes[0].values == ("0", "2.5", "10")
    assert_column(result, [2, 0, 1, 0, 1, np.nan, 0])
    assert_column(to_nominal.apply(with_x(3, 10)), [np.nan, 2])


def test_strings_become_labels_in_the_order_seen():
    data = Instances([Attribute("s", "string", ["p", "q", "r"]), LABEL], [[2, 0], [0, 1], [2, 0], [1, 1]])
    to_nominal = StringToNominal(attribute_indices="1").fit(data[:3])
    assert to_nominal.output_header.attributes[0] == Attribute("s", "nominal", ["r", "p"])
    assert_column(to_nominal.apply(data), [0, 1, 0, np.nan])


def test_bins_of_equal_width():
    result = UnsupervisedDiscretize(bins=4).apply(with_x(0, 2, 2.1, 8, np.nan, np.inf, -np.inf))
    assert result.attributes[0].values == ("'(-inf-2]'", "'(2-4]'", "'(4-6]'", "'(6-inf)'")
    assert_column(result, [0, 0, 1, 3, np.nan, 3, 0])
    assert UnsupervisedDiscretize().apply(with_x(3, 3)).attributes[0].values == ("'All'",)
    assert UnsupervisedDiscretize(bins=2).fit(with_x(-1e308, 1e308)).get_cut_points("x") == [0]


def test_equal_labels_are_refused_unless_bins_are_numbered():
    with pytest.raises(DataError, match="-precision"):
        UnsupervisedDiscretize().apply(with_x(0, 1e-8))
    numbered = UnsupervisedDiscretize(bins=3, use_bin_numbers=True).apply(with_x(0, 1e-8))
    assert numbered.attributes[0].values == ("'B1of3'", "'B2of3'", "'B3of3'")


def naive_cuts(x, y, w):
    def entropy(rows):
        parts = [part for part in np.bincount(y[rows], w[rows]) if part]
        return -sum(part / sum(parts) * math.log2(part / sum(parts)) for part in parts), len(parts)

    def after(value):
        return sum(w[rows].sum() * entropy(rows)[0] for rows in (x <= value, x > value)) / w.sum()

    distinct = np.unique(x)
    if len(distinct) < 2:
        return []
    best = min(distinct[:-1], key=lambda value: round(after(value), 12))
    (h, k), (h1, k1), (h2, k2) = map(entropy, (x == x, x <= best, x > best))
    if h - after(best) <= (math.log2(len(x) - 1) + math.log2(3**k - 2) - k * h + k1 * h1 + k2 * h2) / w.sum():
        return []
    left, right = (naive_cuts(x[rows], y[rows], w[rows]) for rows in (x <= best, x > best))
    return [*left, (best + x[x > best].min()) / 2, *right]


@given(tables(numeric=1, nominal=0, rows=150, weights=False))
def test_supervised_cuts_are_fayyad_and_iranis(data):
    data = data.with_weights(1 + np.arange(len(data)) % 3 / 4)  # fractions, but without rounding
    known = data[~np.isnan(data.values[:, 0])]
    expected = naive_cuts(known.values[:, 0], known.class_values.astype(int), known.weights)
    assert Discretize().fit(data).get_cut_points(0) == expected


def test_rows_without_a_class_are_binned_but_not_learnt_from():
    iris = j48py.example("iris")
    data = Instances(iris.header, np.vstack([iris.values, [9, 9, 9, 9, np.nan]]))
    discretize = Discretize()
    assert discretize.apply(data).values[-1, :4].tolist() == [2, 2, 2, 2]
    assert discretize.get_cut_points("petallength") == [2.45, 4.75]


def test_supervised_cuts_need_labels():
    with pytest.raises(DataError, match=r"unsupervised\.attribute\.Discretize"):
        Discretize().fit(make_table(classes=0))


@pytest.mark.large
def test_threads_change_no_cut(monkeypatch):
    data, headers = make_table(rows=5000, numeric=5, decimals=3), set()
    for threads in "13":
        monkeypatch.setenv("J48PY_THREADS", threads)
        headers.add(Discretize().fit(data).output_header)
    assert len(headers) == 1

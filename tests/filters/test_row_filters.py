import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import j48py
from j48py import Attribute, DataError, Instances, OptionError
from j48py.filters import SMOTE, ClassBalancer, RemoveWithValues, SpreadSubsample, make_filter
from j48py.kernels.base.random import Random
from tests.tables import make_table, tables

ID, LABEL = Attribute("id"), Attribute("y", "nominal", ["a", "b", "c"])
NUMBERED = Instances([ID, LABEL], [[row, row in (1, 4, 8, 13)] for row in range(16) if row % 4 < 3])

# The rows that Weka 3.9.6 makes of NUMBERED.
FROM_WEKA = {
    "unsupervised.instance.Resample": [12, 5, 9, 12, 2, 5, 2, 13, 13, 5, 1, 1],
    "unsupervised.instance.Resample -Z 50 -no-replacement -S 3": [1, 12, 9, 0, 5, 2],
    "unsupervised.instance.Resample -Z 25 -no-replacement -V": [0, 1, 2, 4, 5, 6, 13, 14, 10],
    "supervised.instance.Resample -B 1": [10, 0, 6, 6, 2, 0, 4, 8, 13, 8, 1, 1],
    "supervised.instance.Resample -B 0.5 -Z 75 -no-replacement": [0, 6, 2, 9, 10, 4, 8, 1],
    "SpreadSubsample -M 1": [10, 0, 6, 2, 1, 4, 8, 13],
    "SpreadSubsample -M 0.5": [10, 0, 4, 1, 8, 13],
    "SpreadSubsample -X 2 -S 9": [10, 5, 13, 8],
    "Randomize": [0, 1, 8, 9, 4, 6, 13, 14, 12, 10, 5, 2],
    "RemovePercentage -P 30": [5, 6, 8, 9, 10, 12, 13, 14],
    "RemovePercentage -P 30 -V": [0, 1, 2, 4],
    "StratifiedRemoveFolds -N 3 -F 2": [2, 9, 14, 13],
    "StratifiedRemoveFolds -S 5 -N 4 -V": [9, 6, 13, 10, 5, 1, 12, 14, 4],
    "MultiFilter -S 7 -F Randomize -F RemovePercentage": [8, 2, 14, 6, 13, 5],
}


def ids(data):
    return data.values[:, 0].tolist()


def with_unknown_class(data):
    return Instances(data.header, np.vstack([[99, np.nan], data.values]))


@pytest.mark.parametrize("specification", FROM_WEKA)
def test_training_rows_are_wekas_and_later_rows_pass(specification):
    made = make_filter(specification)
    assert ids(made.apply(NUMBERED)) == FROM_WEKA[specification]
    assert ids(made.apply(NUMBERED)) == ids(NUMBERED)


@pytest.mark.parametrize("specification", FROM_WEKA)
def test_after_fit_only_the_rows_learnt_from_are_drawn(specification):
    made = make_filter(specification).fit(NUMBERED)
    assert ids(made.apply(NUMBERED[:5])) == ids(NUMBERED[:5])
    assert ids(made.apply(NUMBERED[:])) == FROM_WEKA[specification]


@pytest.mark.parametrize("specification", ["supervised.instance.Resample -B 1", "SpreadSubsample -M 1"])
def test_rows_without_a_class_are_neither_counted_nor_drawn(specification):
    assert ids(make_filter(specification).apply(with_unknown_class(NUMBERED))) == FROM_WEKA[specification]


def test_drawn_rows_keep_their_weights():
    drawn = make_filter("unsupervised.instance.Resample").apply(NUMBERED.with_weights(NUMBERED.values[:, 0]))
    assert drawn.weights.tolist() == ids(drawn)


def test_a_subsample_can_keep_the_weight_of_each_class():
    assert SpreadSubsample(max_count=2, adjust_weights=True).apply(NUMBERED).weights.tolist() == [4, 4, 2, 2]


def test_balanced_classes_share_the_weight_with_the_empty_one():
    weights = ClassBalancer().apply(with_unknown_class(NUMBERED)).weights
    assert weights.tolist() == [1, *np.where(NUMBERED.class_values, 1, 0.5)]


def test_a_numeric_class_is_balanced_by_bins():
    data = Instances([ID, Attribute("y")], [[0, 0], [1, 1], [2, 2], [3, 10]])
    assert ClassBalancer(num_intervals=2).apply(data).weights.tolist() == [2 / 3, 2 / 3, 2 / 3, 2]


@pytest.mark.parametrize(
    ("options", "kept"),
    [
        ("-C 1 -S 2", [2, 3, None]),
        ("-C 1 -S 2 -V", [0, 1, None]),
        ("-C first -S 2 -V -M", [0, 1]),
        ("-L 1,3", [1, 3]),
        ("-L 1,3 -M", [1]),
        ("-L 1,3 -V", [0, 2, 3, None]),
    ],
)
def test_rows_are_dropped_by_value_later_too(options, kept):
    data = Instances([ID, LABEL], [[0, 0], [1, 1], [2, 2], [3, np.nan], [np.nan, 0]])
    made = RemoveWithValues.from_options(options)
    for _ in range(2):
        np.testing.assert_array_equal(ids(made.apply(data)), np.array(kept, float))


def test_a_dropped_label_is_missing_in_later_rows_that_stay():
    data, made = Instances([ID, LABEL], [[0, 0], [1, 1], [2, 2]]), make_filter("RemoveWithValues -L 3,1 -V -H -F")
    assert list(map(str, made.apply(data))) == ["0,a", "2,c"]
    assert made.output_header.attributes[1].values == ("c", "a")
    assert list(map(str, made.apply(data))) == ["0,a", "1,?", "2,c"]


@pytest.mark.parametrize(
    ("specification", "error", "advice"),
    [
        ("unsupervised.instance.Resample -V", OptionError, "needs -no-replacement"),
        ("supervised.instance.Resample -Z 101 -no-replacement", OptionError, "at most 100"),
        ("unsupervised.instance.Resample -Z 1e12", DataError, "Lower -Z"),
        ("Resample", OptionError, "could be"),
        ("StratifiedRemoveFolds -N 3 -F 4", OptionError, "no fold 4"),
        ("StratifiedRemoveFolds -N 13", DataError, "13 rows"),
        ("RemoveWithValues -C 3", OptionError, "only 2"),
        ("RemoveWithValues -L 4", OptionError, "only 3"),
        ("SMOTE -C 3", DataError, "'c', which has 0"),
        ("SMOTE -C 4", OptionError, "only 3"),
        ("SMOTE -P 1e12", DataError, "Lower -P"),
    ],
)
def test_refusals(specification, error, advice):
    with pytest.raises(error, match=advice):
        make_filter(specification).apply(NUMBERED)


@pytest.mark.parametrize("specification", ["supervised.instance.Resample", "SpreadSubsample", "SMOTE"])
def test_some_need_labels(specification):
    with pytest.raises(DataError, match="class with labels"):
        make_filter(specification).apply(make_table(classes=0))


def naive_smote(data, target, count, percentage, seed):
    table, classes = data.values.tolist(), data.class_values.tolist()
    labelled = {index for index, each in enumerate(data.attributes) if each.is_nominal}

    def label(row, index):
        return 0 if math.isnan(row[index]) else row[index]

    def shares(index, value):
        found = [own for row, own in zip(table, classes, strict=True) if label(row, index) == value]
        return [found.count(each) / len(found) for each in range(data.num_classes)]

    def distance(x, y):
        total = 0.0
        for index in data.header.predictors:
            if index in labelled:
                pairs = zip(shares(index, label(x, index)), shares(index, label(y, index)), strict=True)
                total += np.cumsum([abs(u - v) for u, v in pairs])[-1]
            else:
                total += (x[index] - y[index]) * (x[index] - y[index])
        return math.inf if math.isnan(total) else math.sqrt(total)

    parents, random, made = [row for row in table if row[-1] == target], Random(seed), []
    order, extra = np.arange(len(parents), dtype=np.int64), int(percentage / 100 % 1 * len(parents))
    if extra:
        random.shuffle(order)
    for number, x in enumerate(parents):
        near = sorted((y for y in parents if y is not x), key=lambda y, x=x: distance(x, y))[:count]
        for _ in range(int(percentage / 100) + (number in order[:extra])):
            y, child = near[random.next_int(len(near))], []
            for index in range(len(x)):
                if index in labelled:
                    votes = sorted(label(row, index) for row in [x, *near])
                    child.append(max(votes, key=votes.count))
                else:
                    child.append(x[index] + random.next_double() * (y[index] - x[index]))
            made.append(child)
    return np.array(table + made)


@given(
    tables(rows=st.integers(10, 40), numeric=st.integers(0, 3), weights=False),
    st.sampled_from([1, 5, 50]),
    st.sampled_from([0, 40, 100, 250]),
)
def test_smote_is_the_naive_one(data, count, percentage):
    made = SMOTE(class_value=2, nearest_neighbors=count, percentage=percentage, seed=3).apply(data)
    np.testing.assert_array_equal(made.values, naive_smote(data, 1, count, percentage, 3))


@pytest.mark.large
@pytest.mark.parametrize(("decimals", "missing"), [(0, 0), (1, 0.1), (3, 0)])
def test_smote_passes_over_no_neighbour(decimals, missing):
    data = make_table(rows=700, nominal=0, classes=2, decimals=decimals, missing=missing)
    np.testing.assert_array_equal(SMOTE().apply(data).values, naive_smote(data, 0, 5, 100, 1))


def test_smote_adds_rows_of_weight_one_to_the_rarest_class_that_has_any():
    made = SMOTE().apply(with_unknown_class(NUMBERED).with_weights(np.full(13, 2)))
    assert made.weights.tolist() == [2] * 13 + [1] * 4
    assert made.class_values[13:].tolist() == [1] * 4


def test_folds_are_tested_on_their_own_rows():
    data = j48py.example("iris")[:115]
    result = j48py.cross_validate('FilteredClassifier -F "SMOTE -P 300"', data)
    assert result.confusion_matrix.sum(axis=1).tolist() == [50, 50, 15]

import math

import numpy as np
import pytest
from hypothesis import given

import j48py
from j48py import AdaBoostM1, Attribute, Bagging, DataError, DecisionStump, FilteredClassifier, Instances, ZeroR
from j48py.models.wrapper import Resampler
from tests.tables import make_table, tables

X, Y, LABEL = Attribute("x"), Attribute("y"), Attribute("y", "nominal", ["a", "b"])


def impurity(data, rows):
    """Weight times entropy, or the squared error."""
    y, w = data.class_values[rows], data.weights[rows]
    if not w.sum():
        return 0.0
    if data.class_attribute.is_numeric:
        return w @ (y - np.average(y, weights=w)) ** 2
    return -sum(part * math.log(part / w.sum()) for part in np.bincount(y.astype(int), w) if part)


def cost(data, column, left):
    missing = np.isnan(column)
    return sum(impurity(data, rows) for rows in (left, ~left & ~missing, missing))


@given(tables() | tables(classes=0) | tables(rows=300, numeric=1, nominal=0, decimals=3))
def test_stump_has_the_least_cost_of_all_tests(data):
    costs = []
    for attribute, column in zip(data.attributes[:-1], data.values.T, strict=False):
        if attribute.is_numeric:
            costs += [cost(data, column, column <= value) for value in np.unique(column[~np.isnan(column)])[:-1]]
        else:
            costs += [cost(data, column, column == label) for label in range(attribute.num_values)]
    split = DecisionStump().build_classifier(data).root.split
    left = np.array([split.which_subset(row) == 0 for row in data])
    assert cost(data, data.values[:, split.att_index], left) == pytest.approx(min(costs), abs=1e-6)


def test_zero_r_counts_from_one_and_skips_rows_without_a_class():
    data = Instances([X, LABEL], [[0, 0], [0, 1], [0, np.nan]], [1, 5, 9])
    assert ZeroR().build_classifier(data).distribution_for_instance(data[0]).tolist() == [2 / 8, 6 / 8]


def test_zero_r_takes_the_mean_of_huge_values():
    data = Instances([X, Y], [[0, 1.5e308], [0, 1.7e308]])
    assert ZeroR().build_classifier(data).predict(data[0]) == pytest.approx(1.6e308)


def test_stump_on_a_constant_attribute_predicts_the_mean():
    data = Instances([X, Y], [[1, 10], [1, 20], [1, 30]])
    assert DecisionStump().build_classifier(data).predict({"x": 1}) == 20
    assert DecisionStump().build_classifier(data).predict({"x": -1}) == 20


@pytest.mark.parametrize(("offset", "scale"), [(1e12, 1), (0, 1e200)])
def test_stump_finds_a_step_in_large_targets(offset, scale):
    data = Instances([X, Y], [[x, offset + scale * (x > 6)] for x in range(10)])
    model = DecisionStump().build_classifier(data)
    assert model.root.split.threshold == 6.5
    assert model.predict(data).tolist() == data.class_values.tolist()


def test_stump_parts_infinite_values_from_missing_ones():
    data = Instances([X, LABEL], [[1, 0], [np.nan, 0], [np.inf, 1], [2, 0], [np.inf, 1]])
    assert DecisionStump().build_classifier(data).predict(data).tolist() == list("aabab")


def test_negative_shares_are_printed_but_not_predicted():
    data = j48py.example("weather.numeric")
    model = AdaBoostM1().build_classifier(data)
    assert "-2.0488698740541695E-16" in str(model)
    assert min(member.distributions_for_instances(data).min() for member in model.members) == 0


@pytest.mark.parametrize("scheme", [DecisionStump, AdaBoostM1])
def test_with_no_attribute_it_is_zero_r(scheme, tmp_path):
    data = Instances([LABEL], [[0], [1], [1]])
    j48py.save(scheme().build_classifier(data), tmp_path / "model.json")
    model = j48py.load(tmp_path / "model.json")
    assert str(model).endswith("hence ZeroR model is used:\n\nZeroR predicts class value: b")
    assert model.distribution_for_instance(data[0]).tolist() == [0.4, 0.6]


def test_resampling_draws_wekas_rows():
    data = Instances([Y], np.arange(8)[:, None], [1, 5, 2, 0.5, 3, 1, 4, 0.5])
    assert Resampler(data).sample(8, j48py.Random(1)).class_values.tolist() == [4, 6, 1, 2, 1, 0, 1, 1]


class PlainStump(DecisionStump):
    """Boosted like any other scheme."""


@given(tables())
def test_sorting_once_changes_nothing(data):
    fast, plain = (AdaBoostM1(classifier=base).build_classifier(data) for base in (DecisionStump(), PlainStump()))
    assert str(fast) == str(plain)
    assert np.array_equal(fast.distributions_for_instances(data), plain.distributions_for_instances(data))


@pytest.mark.large
def test_threads_change_no_bag(monkeypatch):
    data, texts = make_table(rows=6000, numeric=8, weights=True), set()
    for threads in "14":
        monkeypatch.setenv("J48PY_THREADS", threads)
        texts.add(str(Bagging(num_iterations=4, print_classifiers=True).build_classifier(data)))
    assert len(texts) == 1


@pytest.mark.parametrize("wrapper", [Bagging, AdaBoostM1, FilteredClassifier])
def test_the_base_learner_is_only_a_template(wrapper):
    base = j48py.REPTree(seed=7)
    wrapper(classifier=base).build_classifier(make_table())
    assert (base.is_built, base.seed) == (False, 7)


def test_wrappers_take_what_their_base_learner_takes():
    numbers = make_table(classes=0, weights=True)
    assert len(Bagging(classifier="M5P", num_iterations=2).build_classifier(numbers).members) == 2
    for model in (Bagging(classifier="J48"), AdaBoostM1(), FilteredClassifier()):
        with pytest.raises(DataError, match="needs a nominal class"):
            model.build_classifier(numbers)


@pytest.mark.parametrize("wrapper", [Bagging, AdaBoostM1])
def test_no_weight_at_all_is_refused(wrapper):
    with pytest.raises(DataError, match="weight 0"):
        wrapper().build_classifier(make_table(rows=10).with_weights(np.zeros(10)))


def test_the_base_learner_judges_the_filtered_data():
    data = Instances([Attribute("s", "string", ["p", "q"]), X, LABEL], [[0, 1, 0], [1, 1, 1]] * 10)
    model = FilteredClassifier(filter="StringToNominal -R 1").build_classifier(data)
    assert model.predict({"s": "q", "x": 1}) == "b"
    assert model.distribution_for_instance({"s": "new", "x": 1}).tolist() == [0.5, 0.5]
    with pytest.raises(DataError, match="J48 cannot use the string attribute 's'"):
        FilteredClassifier(filter="Remove -R 2").check_data(data)


@pytest.mark.parametrize(("chosen", "fault"), [("Remove -R last", "removes"), ("NumericToNominal", "changes")])
def test_the_filter_must_keep_the_class(chosen, fault):
    with pytest.raises(DataError, match=f"{fault} the class"):
        FilteredClassifier(filter=chosen, classifier="REPTree").build_classifier(make_table(classes=0))


@pytest.mark.parametrize("scheme", [DecisionStump, AdaBoostM1])
def test_tiny_weights_give_the_same_stumps(scheme):
    data = make_table(classes=2, decimals=3, weights=True)
    plain, tiny = (scheme().build_classifier(data.with_weights(data.weights * scale)) for scale in (1, 2.0**-600))
    assert tiny.distributions_for_instances(data) == pytest.approx(plain.distributions_for_instances(data))


def test_bagging_takes_the_mean_of_huge_predictions():
    data = Instances([X, Y], [[0, 1.7e308]])
    assert Bagging(classifier="ZeroR").build_classifier(data).predict(data[0]) == pytest.approx(1.7e308)

"""OneR, JRip and DecisionTable, beside their definitions."""

import math
from collections import Counter, defaultdict
from itertools import groupby

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import j48py
from j48py import Attribute, Instances
from j48py.kernels.rivals.ripper import Coverage
from j48py.selection.search import ASSearch
from tests.models.rivals.cases import built, numbers
from tests.tables import make_table, tables


def majority(counts):
    return min(counts, key=lambda label: (-counts[label], label))


def naive_intervals(column, classes, least):
    """Each one's lowest value and its counts."""
    intervals = []
    for value, rows in groupby(sorted(zip(column, classes, strict=True)), key=lambda row: row[0]):
        group, last = Counter(label for _, label in rows), intervals[-1][1] if intervals else None
        if last and (last[majority(last)] < least or majority(last) == majority(group)):
            last.update(group)
        else:
            intervals.append((value, group))
    merged = (list(alike) for _, alike in groupby(intervals, key=lambda each: majority(each[1])))
    return [(alike[0][0], sum((counts for _, counts in alike), Counter())) for alike in merged]


@given(tables(numeric=1, nominal=0, missing=0.0, weights=False), st.integers(1, 7))
def test_one_rs_intervals(data, least):
    rule = j48py.OneR(min_bucket_size=least).build_classifier(data).rule
    column, expected = data.values[:, 0], naive_intervals(*data.values.T, least)
    assert rule.boundaries.tolist() == [(column[column < low].max() + low) / 2 for low, _ in expected[1:]]
    assert rule.counts[:-1].tolist() == [[each[label] for label in range(data.num_classes)] for _, each in expected]


@pytest.mark.parametrize("pair", [(1, math.nextafter(1, 2)), (-math.inf, 0), (0, math.inf), (1e308, 1.7e308)])
def test_one_r_parts_values_that_have_no_midpoint(pair):
    data = numbers([[pair[0], 0], [pair[1], 1]])
    assert built("OneR -B 1", data).predict(data).tolist() == ["a", "b"]


def test_one_r_is_zero_r_if_no_value_is_known():
    model = built("OneR", numbers([[np.nan, 0], [np.nan, 1], [np.nan, 1]]))
    assert model.distribution_for_instance({"x0": 1}).tolist() == [0, 1]
    assert [rule.prediction for rule in j48py.rules(model)] == ["b"]


def test_the_rules_of_one_r():
    data = numbers([[1, 0], [2, 0], [3, 1], [4, 1], [4, 0], [4, 1], [7, 0], [np.nan, 1]])
    assert str(j48py.rules(built("OneR -B 1", data))).splitlines() == [
        "1. IF x0 < 2.5 THEN y = a  (support 2, errors 0)",
        "2. IF 2.5 <= x0 < 5.5 THEN y = b  (support 4, errors 1)",
        "3. IF x0 >= 5.5 THEN y = a  (support 1, errors 0)",
        "4. IF x0 is missing THEN y = b  (support 1, errors 0)",
    ]
    assert [rule.premise for rule in j48py.rules(built("OneR", data[:4]))] == ["x0 is known"]


def test_jrips_bounds_are_both_closed():
    data = numbers([[x, 3 <= x <= 5] for x in range(12)] * 4)
    assert [rule.premise for rule in j48py.rules(built("JRip -P", data))] == ["3 <= x0 <= 5", "true"]


@given(tables(weights=False), st.sampled_from([1.0, 0.5]))
def test_jrips_first_test_gains_most(data, weight):
    """Halves take the route for fractional weights, and still add up exactly."""
    weights = np.full(len(data), weight)
    positives = weights * (data.class_values == 0)
    accuracy, gains = (positives.sum() + 1) / (weights.sum() + 1), {None: 0.0}
    for index, num_labels in data.header.label_counts.items():
        column = data.values[:, index]
        for x in np.unique(column[~np.isnan(column)]).tolist():
            for low, high in [(x, x)] if num_labels else [(x, math.inf), (-math.inf, x)]:
                passing = (low <= column) & (column <= high)
                p, t = positives[passing].sum(), weights[passing].sum()
                gains[index, low, high] = p * (
                    math.log((p + 1) / (t + 1)) / math.log(2) - math.log(accuracy) / math.log(2)
                )
    coverage = Coverage(data.values, weights, data.header.label_counts)
    coverage.set_positives(positives)
    assert next(iter(coverage.grow([], np.arange(len(data)), 0)), None) == max(gains, key=gains.get)


def test_a_last_rule_that_no_row_reaches_predicts_its_class():
    data = numbers([[0, 0], [0, 0], [0, 1], [0, 1], [0, 1]])
    model = built("JRip -E -P", data)
    assert (model.rules[-1].covered, model.rules[-1].probabilities.tolist()) == (0, [0, 1])


def test_jrip_needs_a_row_for_each_fold():
    with pytest.raises(j48py.DataError, match="needs 3 rows"):
        built("JRip", numbers([[0, 0], [1, 1], [2, np.nan]]))


class Everything(ASSearch):
    def search(self, evaluator, data):
        Everything.merit = evaluator.evaluate_subset(frozenset(data.header.predictors))
        return list(data.header.predictors)


@given(tables(numeric=0, nominal=st.integers(1, 3), classes=0))
def test_a_tables_merit_leaves_each_row_out(data):
    model = j48py.DecisionTable(search=Everything(), evaluation_measure="mae").build_classifier(data)
    cells, y, w = defaultdict(list), data.class_values, data.weights
    for row, key in enumerate(map(str, data.values[:, :-1])):
        cells[key].append(row)
    errors, means = np.empty((2, len(data)))
    for rows in cells.values():
        means[rows] = np.average(y[rows], weights=w[rows])
        for row in rows:
            others = [each for each in rows if each != row] or slice(None)
            errors[row] = abs(np.average(y[others], weights=w[others]) - y[row])
    assert Everything.merit == pytest.approx(-np.average(errors, weights=w))
    assert model.predict(data) == pytest.approx(means)
    assert model.measures() == {"measureNumRules": len(cells)}


def test_the_tables_fallback_ignores_rows_without_a_class():
    attributes = [Attribute("x", "nominal", "pq"), Attribute("y", "nominal", "ab")]
    data = Instances(attributes, [[0, y] for y in (0, 0, 1, 1, 1, np.nan, np.nan, np.nan)])
    model = j48py.DecisionTable(search=Everything()).build_classifier(data)
    assert model.distribution_for_instance({"x": "q"}).tolist() == [3 / 7, 4 / 7]


def test_folds_judge_a_table_of_numbers():
    data = numbers([[x % 2, x % 3, 10 * (x % 2)] for x in range(30)], labels=None)
    model = built("DecisionTable -X 5", data)
    assert (model.attributes, model.predict(data).tolist()) == ([0], data.class_values.tolist())
    with pytest.raises(j48py.DataError, match="-E rmse"):
        built("DecisionTable -E acc", data)


@pytest.mark.parametrize("scheme", [j48py.OneR, j48py.JRip])
@pytest.mark.parametrize("method", ["distributions", "classify_instance"])
def test_rules_refuse_an_overridden_prediction(scheme, method):
    model = type("Mine", (scheme,), {method: lambda self, rows: 0})().build_classifier(j48py.example("weather"))
    with pytest.raises(j48py.J48pyError, match=f"overrides {method}"):
        j48py.rules(model)


def test_the_first_of_jrips_rules_that_covers_a_row_answers():
    data = make_table(rows=300, classes=3, missing=0.1, seed=1)
    model = j48py.JRip().build_classifier(data)
    assert len(model.rules) > 2
    expected = [
        next(rule for rule in model.rules if all(low <= row[at] <= high for at, low, high in rule.tests)).probabilities
        for row in data.values
    ]
    np.testing.assert_array_equal(model.distributions_for_instances(data), expected)

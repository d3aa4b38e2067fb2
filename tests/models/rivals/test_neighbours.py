"""IBk, beside its definition."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import j48py
from j48py import Attribute, Instances
from tests.models.rivals.cases import built, numbers
from tests.tables import tables


def naive_answer(train, query, k):
    """For a numeric class, with -I."""
    squares = np.zeros(len(train))
    for index in train.header.predictors:
        column = np.append(train.values[:, index], query[index])
        if train.attributes[index].is_nominal:
            squares += column[:-1] != column[-1]
            continue
        low, high = np.fmin.reduce(column), np.fmax.reduce(column)
        *scaled, z = (column - low) / (high - low) if high > low else column * 0
        for row, other in enumerate(scaled):
            known = [each for each in (z, other) if not math.isnan(each)]
            difference = z - other if len(known) == 2 else max(known[0], 1 - known[0]) if known else 1
            squares[row] += difference * difference
    near = squares <= np.sort(squares)[:k][-1]
    votes = train.weights[near] / (np.sqrt(squares[near] / len(train.header.predictors)) + 0.001)
    return np.average(train.class_values[near], weights=votes)


@given(tables(classes=0), st.sampled_from([1, 2, 5, 100]))
def test_the_nearest_and_their_ties_vote(data, k):
    train, test = data[6:], data[:6]
    model = j48py.IBk(knn=k, weight_inverse=True).build_classifier(train)
    assert model.predict(test) == pytest.approx([naive_answer(train, row, k) for row in test.values])


@pytest.mark.parametrize("scheme", ["IBk", "FilteredClassifier -F Remove -W IBk"])
def test_ranges_carry_over_only_within_an_evaluation(scheme):
    model, rows = built(scheme, numbers([[0, 0, 0], [1, 1, 1]])), numbers([[100, 0, 0], [0.9, 0.3, 0]])
    for _ in range(2):
        assert model.predict(rows).tolist() == ["a", "b"]
        assert j48py.evaluate(model, rows).pct_correct == 100
        assert j48py.evaluate(model, rows[1:]).pct_correct == 0


def test_dates_are_numbers():
    data = Instances([Attribute("from", "date"), Attribute("to", "date")], [[0, 5000], [9000, 7000]])
    assert built("IBk", data).predict(data).tolist() == [5000, 7000]


def test_neighbours_with_no_similarity_give_their_mean():
    data = Instances([Attribute("x", "nominal", "abc"), Attribute("y")], [[0, 2], [1, 4]])
    assert built("IBk -F", data).predict({"x": "c"}) == 3


def test_an_infinite_query_counts_as_missing():
    model = built("IBk -I", numbers([[0, 0, 0], [1, 1, 1], [0.5, 0.9, 0]]))
    infinite, missing = model.distributions_for_instances(numbers([[np.inf, 0.8, 0], [np.nan, 0.8, 0]]))
    assert infinite.tolist() == missing.tolist()

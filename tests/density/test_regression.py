import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import logsumexp, softmax
from scipy.stats import norm

from j48py import Instances, NaiveBayesRegression, NaiveBayesRegressionTree
from j48py.density import bandwidth, factors
from tests.tables import make_table, tables

CONSTANTS = [0.4, 0.5, 0.6, 0.7, 0.8]
GRID = np.arange(-25, 75) / 49


def best_bandwidths(*columns):
    rows = len(columns[0])

    def likelihood(widths):
        logs = sum(norm.logpdf(x[:, None] - x, scale=h) for x, h in zip(columns, widths, strict=True))
        return logsumexp(np.where(np.eye(rows, dtype=bool), -np.inf, logs), axis=1).sum()

    return (
        max(itertools.product(np.array(CONSTANTS) / np.sqrt(rows), repeat=len(columns)), key=likelihood)
        if rows > 1
        else [0.8]
    )


def naive_predictions(train, test):
    def kernels(y, h):
        return norm.logpdf(GRID[:, None] - y, scale=h)

    low, span = train.class_values.min(), np.ptp(train.class_values)
    target = (train.class_values - low) / span
    logs = np.tile(logsumexp(kernels(target, *best_bandwidths(target)), axis=1), (len(test), 1))
    for attribute, column, asked in zip(train.attributes[:-1], train.values.T, test.T, strict=False):
        x, y = column[~np.isnan(column)], target[~np.isnan(column)]
        if len(set(x)) < 2:
            continue
        if attribute.is_nominal:
            sums = {v: logsumexp(kernels(y[x == v], *best_bandwidths(y[x == v])), axis=1) for v in set(x)}
            logs += [sums[v] - logsumexp(list(sums.values()), axis=0) if v in sums else 0 * GRID for v in asked]
            continue
        x, asked = (x - x.min()) / np.ptp(x), (asked - x.min()) / np.ptp(x)
        for_x, for_y = best_bandwidths(x, y)
        joint = logsumexp(norm.logpdf(asked[:, None, None] - x, scale=for_x) + kernels(y, for_y), axis=2)
        logs += np.nan_to_num(joint - logsumexp(kernels(y, for_y), axis=1))
    return low + span * softmax(logs, axis=1) @ GRID


@given(tables(classes=0, weights=False, rows=st.integers(5, 30)))
def test_predictions_follow_the_formulas(data):
    test = data.values.copy()
    test[0, [each.is_numeric for each in data.attributes]] *= 50  # so far out that plain sums underflow
    ours = NaiveBayesRegression().build_classifier(data).predict(Instances(data.header, test))
    assert np.allclose(ours, naive_predictions(data, test), atol=1e-6)


@pytest.mark.large
def test_outliers_and_a_sharp_relation():
    x = np.linspace(0, 1, 400)
    data = Instances.from_numpy(np.column_stack([np.append(x[1:], 9), -x]), np.append(x[1:], 5))
    test = np.array([[0.1, -0.9, 0], [9, 0, 0], [4, -0.5, 0]])
    assert np.allclose(NaiveBayesRegression().build_classifier(data).predict(test), naive_predictions(data, test))


@pytest.mark.large
def test_the_grid_for_large_tables_stays_within_its_tolerance(monkeypatch):
    data = make_table(2500, numeric=4, classes=0, decimals=4)
    binned = NaiveBayesRegression().build_classifier(data[:2000]).predict(data[2000:])
    monkeypatch.setattr(bandwidth, "EXACT_ROWS", 10**9)
    monkeypatch.setattr(factors, "EXACT_ROWS", 10**9)
    exact = NaiveBayesRegression().build_classifier(data[:2000]).predict(data[2000:])
    assert 0 < np.sqrt(np.mean((binned - exact) ** 2)) < 0.02 * data.class_values.std()


@pytest.mark.parametrize("scheme", [NaiveBayesRegression, NaiveBayesRegressionTree])
def test_a_constant_target_is_predicted_as_it_is(scheme):
    data = Instances.from_numpy(np.arange(50.0)[:, None], np.full(50, 3.3))
    assert set(scheme().build_classifier(data).predict(data)) == {3.3}


@pytest.mark.large
def test_the_tree_splits_where_attributes_interact():
    x = np.random.default_rng(0).random((900, 2))
    data = Instances.from_numpy(x, np.where(x[:, 0] > 0.3, x[:, 1], 0.8 - x[:, 1]))
    tree, plain = (scheme().build_classifier(data[:600]) for scheme in (NaiveBayesRegressionTree, NaiveBayesRegression))
    errors = [np.std(model.predict(data[600:]) - data[600:].class_values) for model in (tree, plain)]
    assert errors[0] < 0.6 * errors[1]


def test_a_tree_of_one_leaf_is_plain_naive_bayes():
    data = make_table(40, classes=0, missing=0.1)
    tree, plain = (
        NaiveBayesRegressionTree(max_depth=0).build_classifier(data),
        NaiveBayesRegression().build_classifier(data),
    )
    assert np.allclose(tree.predict(data), plain.predict(data))

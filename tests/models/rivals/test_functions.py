"""Logistic, SMO and MultilayerPerceptron, beside their definitions."""

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import j48py
from j48py import Instances
from j48py.models.functions import logistic, smo
from tests.models.rivals.cases import built, numbers
from tests.tables import make_table, tables

plain_tables = {"nominal": 0, "missing": 0.0, "decimals": 2}


@given(tables(**plain_tables))
def test_logistics_gradient_vanishes(data):
    model = built("Logistic -S -R 2", data)
    residuals = model.distributions_for_instances(data) - (data.class_values[:, None] == np.arange(data.num_classes))
    weighted = (data.weights[:, None] * residuals)[:, :-1]
    assert weighted.sum(axis=0) == pytest.approx(0, abs=5e-3)
    assert data.values[:, :-1].T @ weighted + 4 * model.coefficients == pytest.approx(0, abs=5e-3)


def test_logistic_is_not_upset_by_an_offset_or_by_small_weights():
    data = make_table(100, nominal=0, classes=2)
    expected = built("Logistic", data).distributions_for_instances(data)
    shifted = Instances(data.header, data.values + np.array([1e9, 0, 0]))
    assert built("Logistic", shifted).distributions_for_instances(shifted) == pytest.approx(expected, abs=1e-4)
    light = data.with_weights(np.full(100, 0.001))
    assert built("Logistic", light).distributions_for_instances(data) == pytest.approx(expected)


def test_logistic_searches_for_the_bend_after_a_step_that_overshoots():
    data = make_table(50, nominal=0, seed=11)
    model = built("Logistic -M 2", data.with_weights(np.where(data.class_values, 1e-4, 1000)))
    assert model.intercepts == pytest.approx([5814.2136, -3261.1191], abs=1e-4)  # Weka's


KERNELS = {
    "PolyKernel -L": lambda x, z: x @ z.T + 1,
    "PolyKernel -E 3": lambda x, z: (x @ z.T) ** 3,
    "RBFKernel -G 2": lambda x, z: np.exp(-2 * ((x[:, None] - z) ** 2).sum(axis=2)),
}


@given(tables(classes=2, rows=st.integers(10, 40), **plain_tables), st.sampled_from(list(KERNELS)))
def test_smo_closes_the_duality_gap(data, kernel):
    model = j48py.SMO(kernel=kernel, tolerance_parameter=1e-6).build_classifier(data)
    [machine], similarity, signs = model.machines, KERNELS[kernel], 2 * data.class_values - 1
    vectors, coefficients = model.support_vectors[machine.terms], machine.coefficients
    # An α that misses a limit by its last bit stalls the solver, as it does Weka's.
    distances = abs(abs(coefficients)[:, None] - [0, *set(data.weights)])
    assume(not ((distances > 0) & (distances < 1e-12)).any())
    outputs = similarity(model.filter_values(data.values)[:, :-1], vectors) @ coefficients - machine.bias
    norm = coefficients @ similarity(vectors, vectors) @ coefficients
    primal = norm / 2 + data.weights @ np.maximum(0, 1 - signs * outputs)
    assert primal == pytest.approx(abs(coefficients).sum() - norm / 2, abs=1e-3)
    assert coefficients.sum() == pytest.approx(0, abs=1e-9)
    clear = abs(outputs) > 1e-9
    assert ((model.predict(data) == "c1") == (outputs > 0))[clear].all()


@pytest.mark.large
@pytest.mark.parametrize("kernel", ["PolyKernel", "RBFKernel -G 1"])
def test_the_cache_and_the_threads_change_nothing(kernel, monkeypatch):
    data, scheme = make_table(400), j48py.SMO(kernel=kernel)
    expected = str(scheme.build_classifier(data))
    monkeypatch.setenv("J48PY_THREADS", "3")
    monkeypatch.setattr(j48py.SMO, "cells_worth_threads", 0)
    monkeypatch.setattr(smo, "CACHED", 1)
    monkeypatch.setattr(smo, "CACHED_IF_LINEAR", 1)
    assert str(scheme.build_classifier(data)) == expected


def test_a_kernel_of_ones_own_is_refused():
    class Mine(smo.PolyKernel):
        def eval(self, x, z):
            return 1.0

    with pytest.raises(j48py.OptionError, match="cannot follow the kernel Mine"):
        j48py.SMO(kernel=Mine())


@pytest.mark.parametrize(
    ("scheme", "message"),
    [
        ('SMO -N 2 -K "PolyKernel -E 0.5"', "has no value"),
        ("SMO -C 1e20", "Lower either"),
        ("MultilayerPerceptron -H 99999999,99999999", "smaller layers"),
    ],
)
@pytest.mark.filterwarnings("ignore::RuntimeWarning")  # from uncompiled kernels
def test_what_cannot_be_fitted_is_refused(scheme, message):
    with pytest.raises(j48py.DataError, match=message):
        built(scheme, numbers([[-1, 0], [2, 1], [3, 0]]))


def naive_epoch(layers, rows, targets, rate, momentum):
    changes = [0] * len(layers)
    for row, target in zip(rows, targets, strict=True):
        signals = [row]
        for layer in layers:
            signals.append(1 / (1 + np.exp(-layer @ np.append(1, signals[-1]))))
        errors = target - signals[-1]
        for at in reversed(range(len(layers))):
            deltas = errors * signals[at + 1] * (1 - signals[at + 1])
            errors = deltas @ layers[at][:, 1:]
            changes[at] = rate * np.outer(deltas, np.append(1, signals[at])) + momentum * changes[at]
            layers[at] += changes[at]


@given(tables(weights=False, **plain_tables), st.sampled_from(["0", "a", "5,2", "9,1,4"]))
def test_an_epoch_is_backpropagation(data, hidden):
    untrained = built(f"MultilayerPerceptron -N 1 -I -L 1e-300 -H {hidden}", data).layers
    shuffled = data[:]
    shuffled.randomize(j48py.Random(0))
    targets = shuffled.class_values[:, None] == np.arange(data.num_classes)
    naive_epoch(untrained, shuffled.values[:, :-1], targets, 0.3, 0.2)
    for found, expected in zip(built(f"MultilayerPerceptron -N 1 -I -H {hidden}", data).layers, untrained, strict=True):
        assert found == pytest.approx(expected)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")  # from uncompiled kernels
def test_a_diverging_network_starts_again_with_half_the_rate():
    data = numbers([[3, 1], [-3, 2], [3.5, 0]] * 5, labels=None)
    options = "MultilayerPerceptron -H 0 -I -M 0 -N 500"
    assert str(built(f"{options} -L 0.4", data)) == str(built(f"{options} -L 0.1 -R", data))
    with pytest.raises(j48py.DataError, match=r"diverges at a learning rate \(-L\) of 0.4"):
        built(f"{options} -L 0.4 -R", data)


def test_logistic_stops_after_so_many_steps(monkeypatch):
    data = make_table()
    expected = str(built("Logistic -M 3", data))
    monkeypatch.setattr(logistic, "MOST_STEPS", 3)
    assert str(built("Logistic", data)) == expected != str(built("Logistic -M 4", data))

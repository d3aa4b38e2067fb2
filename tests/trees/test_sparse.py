"""A table that is mostly 0 is scanned without its zeros, and a large fold without a copy. Neither changes a tree."""

import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import j48py
from j48py import Attribute, Instances
from j48py.trees import nonzeros, preorder
from j48py.trees.c45.training_set import as_rows
from tests.tables import tables

pytestmark = pytest.mark.filterwarnings("ignore::j48py.J48pyWarning")
SCHEMES = ["J48", "J48 -U -M 1 -J", "J48 -R", "J48 -B", "J48 -criterion gini", "PART", "PART -R"]


def with_zeros(data, share):
    values = np.array(data.values)
    values[:, :-1][np.random.default_rng(0).random(values[:, :-1].shape) < share] = 0
    return Instances(data.header, values, data.weights)


@pytest.mark.parametrize("scheme", SCHEMES)
@settings(max_examples=min(12, settings().max_examples))
@given(tables(), st.sampled_from([0, 0.5, 0.8]))
def test_leaving_out_the_zeros_gives_the_same_model(scheme, data, share):
    data = with_zeros(data, share)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("j48py.trees.c45.training_set.MOST_CELLS_IN_WEKAS_ORDER", 0)
        dense = j48py.make_scheme(scheme).build_classifier(data)
        patch.setattr(nonzeros, "LEAST_CELLS", 0)
        patch.setattr(nonzeros, "MOST_DENSITY", 1)
        assert as_rows(data).table._nonzeros
        sparse = j48py.make_scheme(scheme).build_classifier(data)
    assert str(sparse) == str(dense)
    np.testing.assert_allclose(sparse.distributions_for_instances(data), dense.distributions_for_instances(data))


@pytest.mark.parametrize("criterion", ["entropy", "gini"])
def test_a_sparse_table_is_not_cut_between_values_that_are_too_close(criterion, monkeypatch):
    monkeypatch.setattr(nonzeros, "LEAST_CELLS", 0)
    monkeypatch.setattr(nonzeros, "MOST_DENSITY", 1)
    data = Instances.from_numpy(np.repeat([0, 1, 1 + 4e-6], 10)[:, None], np.repeat(["a", "a", "b"], 10))
    root = j48py.J48(criterion=criterion, unpruned=True, collapse_tree=False).build_classifier(data).root
    assert [node.split.threshold for node in preorder(root) if node.sons] == [0]


@pytest.mark.parametrize("scheme", SCHEMES)
@settings(max_examples=min(3, settings().max_examples))
@given(tables(rows=60))
def test_folds_that_are_not_copied_give_the_same_report(scheme, data):
    drawn = j48py.cross_validate(scheme, data, folds=3)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Instances, "_drawn", lambda table, rows, pool=None, weights=None: table.take(rows, weights))
        assert str(j48py.cross_validate(scheme, data, folds=3)) == str(drawn)


@pytest.mark.large
def test_cross_validating_documents_takes_less_memory_than_half_their_table():
    random, values = np.random.default_rng(1), np.zeros((1500, 4000))
    values[np.arange(1500)[:, None], random.integers(3999, size=(1500, 20))] = 1
    values[:, -1] = values[:, :30].any(axis=1)
    words = [Attribute(f"w{index}") for index in range(3999)]
    data = Instances([*words, Attribute("topic", "nominal", ["no", "yes"])], values)
    tracemalloc.start()
    try:
        j48py.cross_validate("J48", data, folds=10, seed=1)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < values.nbytes / 2

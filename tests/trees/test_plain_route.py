"""The classes define each algorithm, and the kernels must give the same."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import j48py
from j48py import Instances
from j48py.trees import C45ModelSelection, C45PruneableClassifierTree, C45Split, RuleNode, plain_route, preorder
from tests.tables import make_table, tables

pytestmark = pytest.mark.filterwarnings("ignore::j48py.J48pyWarning")

C45 = [
    "",
    "-U",
    "-C 0.05",
    "-M 1",
    "-M 5",
    "-R",
    "-R -N 2 -Q 7",
    "-B",
    "-B -R",
    "-J",
    "-doNotMakeSplitPointActualValue",
]
C45 += ["-criterion gini", "-criterion hellinger", "-B -criterion gini"]
REP = ["", "-P", "-M 1 -N 2 -S 3", "-L 2", "-V 0.1", "-I 1 -R"]
M5 = ["", "-N", "-U", "-R", "-M 10", "-N -U -R"]
CART = ["", "-M 1 -L 3", "-E 50", "-split-point actual", "-R", "-R -merge average"]


def each(name, option_sets):
    return [f"{name} {options}".strip() for options in option_sets]


FOR_CLASSES = [*each("J48", [*C45, "-S", "-O", "-A", "-U -O -J -M 1"]), *each("PART", C45), *each("REPTree", REP)]
FOR_NUMBERS = [*each("M5P", M5), *each("M5Rules", M5), *each("REPTree", REP), *each("RegressionTree", CART)]
FOR_NUMBERS += [*each("ModelTree -M 12", CART[2:] + CART[:1]), "NaiveBayesRegressionTree -M 8"]
FOR_CLASSES.append("DecisionStump")
FOR_NUMBERS.append("DecisionStump")
few = settings(max_examples=min(6, settings().max_examples))


def assert_same_on_both_routes(scheme, data):
    model = j48py.make_scheme(scheme).build_classifier(data)
    with plain_route():
        plain = j48py.make_scheme(scheme).build_classifier(data)
        text, distributions = str(plain), plain.distributions_for_instances(data)
    assert str(model) == text
    assert np.allclose(model.distributions_for_instances(data), distributions, rtol=1e-9, atol=1e-9)


@pytest.mark.large
@pytest.mark.parametrize("scheme", FOR_CLASSES)
def test_the_examples_with_a_nominal_class(scheme):
    for name in "weather", "weather.numeric", "iris":
        assert_same_on_both_routes(scheme, j48py.example(name))


@pytest.mark.large
@pytest.mark.parametrize("scheme", FOR_NUMBERS)
def test_the_example_with_a_numeric_class(scheme):
    assert_same_on_both_routes(scheme, j48py.example("diabetes")[:40])


@pytest.mark.large
@pytest.mark.parametrize("scheme", FOR_CLASSES)
@few
@given(tables(rows=st.integers(20, 60), missing=st.sampled_from([0.2, 0.05, 0.0])))
def test_generated_tables_with_a_nominal_class(scheme, data):
    assert_same_on_both_routes(scheme, data)


@pytest.mark.large
@pytest.mark.parametrize("scheme", FOR_NUMBERS)
@few
@given(tables(rows=st.integers(20, 60), classes=0, missing=st.sampled_from([0.2, 0.05, 0.0])))
def test_generated_tables_with_a_numeric_class(scheme, data):
    takes_weights = j48py.make_scheme(scheme).capabilities.weights
    assert_same_on_both_routes(scheme, data if takes_weights else Instances(data.header, data.values))


@given(tables(decimals=st.integers(0, 1)), st.integers(1, 3), st.booleans(), st.booleans())
def test_each_step_of_c45(data, least, mdl, raising):
    def steps():
        tree = C45PruneableClassifierTree(C45ModelSelection(least, mdl), subtree_raising=raising)
        for step in lambda: tree.build_tree(data), tree.collapse, tree.prune:
            step()
            yield str(tree)

    with plain_route():
        expected = list(steps())
    assert list(steps()) == expected


@given(tables(classes=0, weights=False, rows=st.integers(1, 120), decimals=st.sampled_from([0, 1, 7])), st.booleans())
def test_m5_grows_alike_to_the_last_bit(data, few_classes):
    if few_classes:  # constant sides, whose variance is rounding noise
        data = Instances(data.header, np.column_stack([data.values[:, :-1], (data.class_values // 15) * 0.1]))

    def grown():
        root = RuleNode()
        root.build_tree(j48py.M5P().training_set(data))
        return [
            (node.split.att_index, node.split.threshold, node.split.gain) if node.sons else node.num_instances
            for node in preorder(root)
        ]

    with plain_route():
        expected = grown()
    assert grown() == expected


@pytest.mark.large
@pytest.mark.parametrize("scheme", ["REPTree -P -M 0", "DecisionStump", "AdaBoostM1 -I 4"])
@pytest.mark.parametrize("spread", [1, 6])
def test_weights_of_very_different_sizes(scheme, spread):
    data = make_table(40, numeric=3, nominal=0, classes=3, missing=0.5, seed=62).without_missing_class()
    assert_same_on_both_routes(scheme, data.with_weights(np.random.default_rng(62).lognormal(0, spread, len(data))))


@given(
    tables(rows=st.integers(30, 400), numeric=1, nominal=0, classes=st.integers(2, 9)),
    st.sampled_from([0.1, 1, 5]),
    st.sampled_from([-np.inf, 0.3]),
)
def test_the_cuts_that_the_kernel_passes_over_could_not_have_won(data, spread, lowest):
    values, random = np.array(data.values), np.random.default_rng(len(data))
    values[:, 0] = np.maximum(values[:, 0], lowest)
    data = Instances(data.header, values, random.lognormal(0, spread, len(data)) * (random.random(len(data)) > 0.05))
    split = C45Split(0).build_classifier(data)
    with plain_route():
        expected = C45Split(0).build_classifier(data)
    assert (split.threshold, split.num_candidates) == (expected.threshold, expected.num_candidates)

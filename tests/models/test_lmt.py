"""logistic_results.json holds what Weka 3.9.6 printed, and predicted for 12 rows of each table, whole and with gaps."""

import json
import math
from pathlib import Path

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import j48py
from j48py import LMT, Attribute, DataError, Instances, J48pyError, OptionError, SimpleLogistic
from j48py.filters import NominalToBinary, ReplaceMissingValues
from j48py.trees import BinC45ModelSelection, leaves, plain_route
from j48py.trees.lmt import node as node_module
from j48py.trees.lmt.boosting import LogisticBase
from j48py.trees.lmt.model import LogisticModel
from j48py.trees.lmt.node import LMTNode
from tests.schemes import with_gaps
from tests.tables import make_table

TABLES = Path(__file__).parents[1] / "storage" / "weka"
WEKA = json.loads(Path(__file__).with_name("logistic_results.json").read_text("utf-8"))
CROSSED = j48py.read(TABLES / "crossed.arff")
X_AND_Y = [Attribute("x"), Attribute("y", "nominal", "ab")]


def with_node(cls):
    class Scheme(LMT):
        def make_tree(self):
            return cls(self.make_selection(), num_boosting_iterations=1)

    return Scheme().build_classifier(CROSSED)


@pytest.fixture(scope="module")
def tree():
    return LMT(num_boosting_iterations=1).build_classifier(CROSSED)


@pytest.mark.large
@pytest.mark.parametrize("name", WEKA)
def test_wekas_text_graph_and_probabilities_to_the_last_bit(name):
    expected = WEKA[name]
    data = j48py.read(TABLES / expected["data"])
    model = j48py.make_scheme(expected["scheme"]).build_classifier(data)
    assert str(model) == expected["text"]
    assert_array_equal(model.distributions_for_instances(with_gaps(data[:12])), expected["distributions"])
    assert (model.graph() if isinstance(model, LMT) else "") == expected["graph"]


def naive_logit_boost(x, classes, weights, count, iterations):
    """The probabilities of the training rows, by Friedman, Hastie and Tibshirani's algorithm 6."""
    y, scores = np.eye(count)[classes], np.zeros((len(x), count))
    for _ in range(iterations + 1):
        p = np.exp(scores) / np.exp(scores).sum(axis=1, keepdims=True)
        z = ((y - p) / (p * (1 - p))).clip(-3, 3)
        u = weights[:, None] * (y - p) / z
        lines = np.empty_like(scores)
        for k in range(count):
            fits = [np.polyval(np.polyfit(column, z[:, k], 1, w=np.sqrt(u[:, k])), column) for column in x.T]
            lines[:, k] = min(fits, key=lambda fit: u[:, k] @ (fit - z[:, k]) ** 2)
        scores += (lines - lines.mean(axis=1, keepdims=True)) * (count - 1) / count
    return p


@given(st.integers(0, 10**6), st.integers(8, 30), st.integers(1, 5), st.integers(2, 4), st.integers(1, 4))
def test_logit_boost_equals_its_naive_twin(seed, rows, width, count, iterations):
    rng = np.random.default_rng(seed)
    x, classes, weights = rng.normal(size=(rows, width)), rng.integers(0, count, rows), rng.uniform(0.5, 2, rows)
    assume(len(set(classes)) == count)
    attributes = [Attribute("y", "nominal", "abcd"[:count]), *(Attribute(f"x{i}") for i in range(width))]
    data = Instances(attributes, np.column_stack([classes, x]), weights).with_class(0)
    found = SimpleLogistic(num_boosting_iterations=iterations).build_classifier(data).distributions_for_instances(data)
    assert_allclose(found, naive_logit_boost(x, classes, weights, count, iterations), 1e-8)


@pytest.mark.large
@given(st.integers(0, 10**6), st.sampled_from([0, 1, 1e3, 1e9]), st.integers(2, 3))
def test_screening_the_columns_changes_no_bit(seed, offset, count):
    """Among columns that are constant, equal, opposite, or all but equal, and with weights of all sizes."""
    rng = np.random.default_rng(seed)
    x, classes = rng.normal(size=(40, 12)) * 10.0 ** rng.integers(-9, 9, 12), rng.integers(0, count, 40)
    x = np.column_stack([x + offset, x > 0, x <= 0, x * (1 + 1e-9 * rng.random(x.shape)), np.full(40, 0.1), classes])
    attributes = [*(Attribute(f"x{i}") for i in range(49)), Attribute("y", "nominal", "abc"[:count])]
    data = Instances(attributes, x, rng.random(40) ** rng.choice([0, 1, 30]))
    screened = SimpleLogistic(num_boosting_iterations=60).build_classifier(data)
    with plain_route():
        assert_array_equal(screened.fresh_copy().build_classifier(data).model.lines, screened.model.lines)


def test_exp_is_within_a_last_place():
    x = np.concatenate([-np.geomspace(1e-9, 740, 300), [0, -800]])
    model = LogisticModel(np.array([0]), np.array([[0, 0, 2.0, -2.0]]))
    expected = [math.exp(2 * half) / (math.exp(2 * half) + 1) for half in x / 2]
    assert_allclose(model.distributions(x[:, None] / 2)[:, 0], expected, 7e-16, 1e-320)


def test_the_equations_give_the_probabilities(tree):
    rows = CROSSED[~np.isnan(CROSSED.values).any(axis=1)]
    by_leaf = dict(zip(leaves(tree.root), tree.equations(), strict=True))
    assert len(by_leaf) > 1
    for leaf, _, here in tree.root.route(rows.values):
        for row in here:
            cells = {}
            for attribute, value in zip(rows.attributes, row.values, strict=True):
                label = attribute.values[int(value)] if attribute.is_nominal else None
                cells |= {attribute.name: value, f"{attribute.name}={label}": 1}
            odds = [
                math.exp(each.intercept + sum(c * cells.get(name, 0) for name, c in each.coefficients.items()))
                for each in by_leaf[leaf].values()
            ]
            assert_allclose(tree.distribution_for_instance(row), np.divide(odds, sum(odds)))


@pytest.mark.parametrize("scheme", [SimpleLogistic, LMT])
@pytest.mark.parametrize("constant", [0, 0.1])
def test_constant_attributes_give_the_class_shares(scheme, constant):
    data = Instances(X_AND_Y, [[constant, row < 2] for row in range(20)])
    assert_allclose(scheme().build_classifier(data).distribution_for_instance(data[0]), [0.9, 0.1])


@pytest.mark.parametrize("scheme", [SimpleLogistic, LMT])
def test_a_tiny_slope_that_matters_is_printed(scheme):
    """The first line through responses of ±2, halved, has a slope of −100/665 for each 1e7."""
    data = Instances(X_AND_Y, [[row * 1e7, row >= 10] for row in range(20)])
    model = scheme(num_boosting_iterations=1, **({"min_num_instances": 20} if scheme is LMT else {}))
    assert "[x] * -1.5E-8" in str(model.build_classifier(data))


@pytest.mark.large
def test_binary_splits_are_those_of_data_converted_beforehand():
    converted = NominalToBinary().apply(ReplaceMissingValues().apply(CROSSED.without_missing_class()))
    model = LMT(convert_nominal=True, num_boosting_iterations=1).build_classifier(CROSSED)
    assert str(model) == str(LMT(num_boosting_iterations=1).build_classifier(converted))


@pytest.mark.large
def test_a_node_that_chooses_by_aic_goes_on_from_its_parent():
    class Keeping(LMTNode):
        def fit_model(self, columns, inherited):
            model = super().fit_model(columns, inherited)
            if own := model.num_iterations - inherited.num_iterations:
                assert_array_equal(model.slopes, LogisticBase().perform_boosting(columns, inherited, own).slopes)
                inheritances.append(inherited.num_iterations)
            return model

    inheritances = []
    root = Keeping(BinC45ModelSelection(), LogisticBase(use_aic=True), fast_regression=False)
    root.build_tree(j48py.example("iris"))
    assert max(inheritances) > 0


@pytest.mark.large
def test_the_plain_route_and_threads_give_the_same_tree(tree, monkeypatch):
    with plain_route():
        plain = tree.fresh_copy().build_classifier(CROSSED)
        assert_array_equal(plain.distributions_for_instances(CROSSED), tree.distributions_for_instances(CROSSED))
    monkeypatch.setattr(node_module, "WORTH_THREADS", 0)
    assert str(plain) == str(tree) == str(tree.fresh_copy().build_classifier(CROSSED))


@pytest.mark.large
def test_overrides_of_a_node_decide(tree):
    class Unpruned(LMTNode):
        def prune(self, alpha):
            pass

    class Blank(LMTNode):
        def fit_model(self, columns, inherited):
            return inherited

    class Sure(LMTNode):
        def get_probs(self, class_index, instance, weight=1.0):
            return float(super().get_probs(class_index, instance, weight) > 0.5)

    class Constant(LMTNode):
        def prediction(self, parent):
            return [1.0, 0.0, 0.0]

    class Dear(LMTNode):
        def calculate_alpha(self, *_):
            return 0.0

    expected = tree.distributions_for_instances(CROSSED)
    assert with_node(Unpruned).root.num_nodes >= tree.root.num_nodes > with_node(Dear).root.num_nodes
    assert_allclose(with_node(Blank).distributions_for_instances(CROSSED), 1 / 3)
    assert_array_equal(with_node(Sure).distributions_for_instances(CROSSED), expected > 0.5)
    with pytest.raises(J48pyError, match="Constant overrides prediction"):
        with_node(Constant).predict(CROSSED)


def test_an_override_of_an_iteration_decides():
    class Double(LogisticBase):
        def perform_iteration(self, run):
            return super().perform_iteration(run) and super().perform_iteration(run)

    class Scheme(SimpleLogistic):
        def make_booster(self):
            return Double()

    data = make_table(classes=3)
    doubled = Scheme(num_boosting_iterations=2).build_classifier(data)
    assert str(doubled) == str(SimpleLogistic(num_boosting_iterations=4).build_classifier(data))


def test_refusals(tree):
    with pytest.raises(OptionError, match="lacks Weka's -R"):
        j48py.make_scheme("LMT -R")
    with pytest.raises(DataError, match="only 4 of the rows"):
        SimpleLogistic().build_classifier(j48py.example("iris")[::40])
    with pytest.raises(DataError, match="cannot use weights"):
        LMT().build_classifier(CROSSED.with_weights(np.full(len(CROSSED), 2)))
    with pytest.raises(DataError, match="needs every value"):
        LMT().make_tree().build_classifier(CROSSED)
    with pytest.raises(DataError, match="missing value"):
        tree.root.distributions(np.full((1, 6), np.nan))
    for export in j48py.to_python, j48py.to_sql:
        with pytest.raises(J48pyError, match="cannot write the models"):
            export(tree)


@pytest.mark.parametrize(("name", "message"), [("lmt-residuals", "residuals"), ("lmt-scrambled", "mixes the columns")])
def test_files_of_weka_that_are_refused(name, message):
    with pytest.raises(j48py.ModelFileError, match=message):
        j48py.load(TABLES / f"{name}.model.gz")

import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import j48py
from j48py import Attribute, BayesNet, DataError, Instances, NaiveBayes
from j48py.kernels.bayes.network_scores import ln_gamma
from j48py.kernels.bayes.normal import normal_below
from tests.tables import make_table, tables

LABEL = Attribute("y", "nominal", ["a", "b"])
TWO_GROUPS = np.array([1.0, 2, 3, 5, 6, 7])


def of_column(x, copies=1):
    attributes = [*(Attribute(f"x{index}") for index in range(copies)), LABEL]
    return Instances(attributes, np.column_stack([x] * copies + [[0, 0, 0, 1, 1, 1]]))


@pytest.mark.parametrize(
    ("scheme", "from_weka"),
    [
        ("NaiveBayes", [0.156593674248, 0.174680961854]),
        ("NaiveBayes -K", [0.416220614098, 0.309726136772]),
        ("NaiveBayes -D", [0.553047404063, 0.346534653465]),
        ("BayesNet -Q TAN", [0.430028187697, 0.508928571429]),
    ],
)
def test_probabilities_are_wekas(scheme, from_weka):
    data = j48py.example("weather.numeric")
    model = j48py.make_scheme(scheme).build_classifier(data)
    assert model.distributions_for_instances(data[:2])[:, 0] == pytest.approx(from_weka, abs=1e-11)


def naive_likelihood(attribute, column, weights, is_of_class, value):
    rows = is_of_class & ~np.isnan(column)
    x, w = column[rows], weights[rows]
    if attribute.is_nominal:
        return (1 + w[x == value].sum()) / (attribute.num_values + w.sum())
    gaps = np.diff(np.unique(column[~np.isnan(column)]))
    p = gaps.cumsum()[-1] / len(gaps) if len(gaps) else 0.01
    x = np.rint(x / p) * p
    mean = np.average(x, weights=w) if len(x) else 0
    deviation = max(p / 6, math.sqrt(np.average((x - mean) ** 2, weights=w)) if len(x) else 0)
    near, far = ((abs(np.rint(value / p) * p - mean) + half) / deviation / math.sqrt(2) for half in (-p / 2, p / 2))
    return max((math.erfc(near) - math.erfc(far)) / 2 / p, 1e-75)


@given(tables())
def test_naive_bayes_is_the_product_of_its_likelihoods(data):
    expected = np.empty((len(data), data.num_classes))
    for label in range(data.num_classes):
        rows = data.class_values == label
        expected[:, label] = 1 + data.weights[rows].sum()
        for attribute, column in zip(data.attributes[:-1], data.values.T, strict=False):
            for row in np.flatnonzero(~np.isnan(column)):
                expected[row, label] *= naive_likelihood(attribute, column, data.weights, rows, column[row])
    found = NaiveBayes().build_classifier(data).distributions_for_instances(data)
    np.testing.assert_allclose(found, expected / expected.sum(axis=1, keepdims=True), rtol=1e-8, atol=1e-200)


@pytest.mark.parametrize("sign", [1, -1])
def test_both_tails_are_kept(sign):
    model = NaiveBayes().build_classifier(of_column(sign * TWO_GROUPS))
    assert model.distribution_for_instance({"x0": sign * 20})[1] == pytest.approx(1)


def test_wekas_tails_on_request():
    model = NaiveBayes(weka_tails=True).build_classifier(of_column(TWO_GROUPS))
    assert model.distribution_for_instance({"x0": 20}).tolist() == [0.5, 0.5]


@pytest.mark.parametrize(("offset", "scale", "copies"), [(1e12, 1, 1), (0, 1e-30, 1), (0, 1e-6, 200), (0, 1e60, 20)])
def test_the_scale_of_an_attribute_does_not_decide(offset, scale, copies):
    data = of_column(offset + scale * TWO_GROUPS, copies)
    distributions = NaiveBayes().build_classifier(data).distributions_for_instances(data)
    assert distributions[:, 1] == pytest.approx([0, 0, 0, 1, 1, 1], abs=0.15)


@pytest.mark.parametrize("options", ["", "-K"])
@pytest.mark.parametrize("extreme", [np.inf, 1.7e308])
def test_values_beyond_adding_up_are_refused(options, extreme):
    with pytest.raises(DataError, match="'x0'"):
        NaiveBayes.from_options(options).build_classifier(of_column([-extreme, 0, 1, 2, 3, extreme]))


@given(st.floats(1e-3, 1e6))
def test_ln_gamma(x):
    assert ln_gamma(x) == pytest.approx(math.lgamma(x), rel=1e-12, abs=1e-12)


@given(tables(numeric=0, nominal=st.integers(2, 4), missing=0.0), st.sampled_from(["K2 -P 1", "K2", "TAN"]))
def test_a_network_is_the_product_of_its_tables(data, search):
    model = BayesNet(search_algorithm=search).build_classifier(data)
    expected = np.ones(data.num_classes)
    for label in range(data.num_classes):
        alike = data.values == [*data.values[0, :-1], label]
        for index, parents in enumerate(model.structure.values()):
            rows = alike[:, [data.header.indices[name] for name in parents]].all(axis=1)
            total = 0.5 * data.attributes[index].num_values + data.weights[rows].sum()
            expected[label] *= (0.5 + data.weights[rows & alike[:, index]].sum()) / total
    assert model.distribution_for_instance(data[0]) == pytest.approx(expected / expected.sum())


@given(tables(nominal=st.integers(1, 4)))
def test_tan_is_a_spanning_tree(data):
    structure = BayesNet(search_algorithm="TAN").build_classifier(data).structure
    assert sorted(map(len, structure.values())) == [0, 1] + [2] * (data.num_attributes - 2)
    for name in structure:
        for _ in structure:
            name = (structure[name] or [name])[-1]
        assert name == "y"


def test_a_missing_value_counts_as_the_heaviest_label():
    data = Instances([Attribute("x", "nominal", ["p", "q"]), LABEL], [[0, 0], [0, 0], [1, 1]], [1, 1, 3])
    model = BayesNet().build_classifier(data)
    assert model.distribution_for_instance({"x": None}).tolist() == model.distribution_for_instance(data[2]).tolist()


def test_names_stay_text_in_the_graph():
    data = Instances([Attribute('a"]\nN9', "nominal", ["p"]), LABEL], [[0, 0], [0, 1]])
    graph = BayesNet().build_classifier(data).graph()
    assert graph == 'digraph BayesNet {\nN0 [label="a\\"]\\nN9"]\nN1 [label="y"]\nN1->N0\n}\n'


def test_tables_past_the_limit_are_refused():
    labels = [str(label) for label in range(20_000)]
    data = Instances([Attribute("a", "nominal", labels), Attribute("b", "nominal", labels), LABEL], [[0, 0, 0]])
    with pytest.raises(DataError, match="limit is 100,000,000"):
        BayesNet(search_algorithm="TAN").build_classifier(data)


@pytest.mark.parametrize("scheme", ["NaiveBayes -D", "BayesNet"])
def test_bins_too_narrow_to_print_apart_still_work(scheme):
    data = make_table(rows=200, numeric=1, nominal=0, classes=5, decimals=3, seed=1)
    tiny = Instances(data.header, data.values * [1e-9, 1])
    plain, scaled = (j48py.make_scheme(scheme).build_classifier(each).predict(each) for each in (data, tiny))
    assert plain.tolist() == scaled.tolist()


@pytest.mark.parametrize(
    ("unit", "from_weka"),
    [(1, "RRRRRRRRRRRRLRRLLRLRLRLRLRLRRRLRLLRRRRLRRLRRR"), (0.1, "RRRRRLRLRRRRRRLRLRRRRRRLLLLLRLRLLLLLLRLRLLLLL")],
)
def test_the_exact_ties_of_a_balanced_design_fall_as_in_weka(unit, from_weka):
    x = np.array(list(itertools.product(range(1, 6), repeat=4)))
    sides = np.sign(x[:, 2] * x[:, 3] - x[:, 0] * x[:, 1]) % 3
    attributes = [*map(Attribute, "abcd"), Attribute("y", "nominal", "BRL")]
    data = Instances(attributes, np.column_stack([(x * unit).round(1), sides]))
    model = NaiveBayes().build_classifier(data)
    _, right, left = model.distributions_for_instances(data).T
    assert "".join(model.predict(data)[abs(right - left) < 1e-12]) == from_weka


@given(st.floats(-37, 9))
def test_the_normal_distribution(z):
    assert normal_below(z) == pytest.approx(math.erfc(-z * math.sqrt(0.5)) / 2, rel=1e-12, abs=0)

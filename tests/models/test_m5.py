"""M5P, M5Rules and LinearRegression. The files in m5_texts are what Weka 3.9.6 prints."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import j48py
from j48py import M5P, PCR, Attribute, DataError, Instances, LinearRegression, M5Rules
from j48py.filters import ReplaceMissingValues
from j48py.linear.elimination import Eliminator, LeastSquares
from tests.tables import make_table, tables

MIXED = make_table(250, numeric=3, nominal=2, classes=0, missing=0.1, seed=0)
TEXTS = sorted((Path(__file__).parent / "m5_texts").glob("*.txt"))
ALL = [M5P, M5Rules, LinearRegression, PCR]


def table(*columns, weights=None):
    return Instances.from_numpy(np.column_stack(columns[:-1]), np.asarray(columns[-1], float), weights=weights)


def step(rows=200):
    rng = np.random.default_rng(1)
    a = rng.random(rows)
    return a, 10.0 * (a > 0.5) + rng.normal(scale=0.3, size=rows)


def fitted(scheme, data):
    return scheme().build_classifier(data).predict(data)


@pytest.mark.parametrize("path", TEXTS, ids=lambda path: path.stem)
def test_text_is_wekas(path):
    specification, _, text = path.read_text("utf-8").partition("\n")
    assert str(j48py.make_scheme(specification).build_classifier(MIXED)) == text


@pytest.mark.parametrize("scheme", ALL)
@pytest.mark.parametrize(("shift", "scale"), [(1e8, 1), (1e9, 1), (-1e12, 1), (0, 1e-5), (0, 1e-20), (0, 1e50)])
def test_the_class_may_be_shifted_and_scaled(scheme, shift, scale):
    a, y = step()
    b = np.sin(np.arange(200))
    y += 3 * b
    predicted = (fitted(scheme, table(b, a, y * scale + shift)) - shift) / scale
    assert predicted == pytest.approx(fitted(scheme, table(b, a, y)), abs=2e-3)


@pytest.mark.parametrize("scheme", ALL)
@pytest.mark.parametrize("scale", [1e-4, 1e-5, 1e-30])
def test_an_attribute_may_be_tiny(scheme, scale):
    a, y = step()
    assert fitted(scheme, table(a * scale, y)) == pytest.approx(fitted(scheme, table(a, y)), abs=1e-6)


def test_an_outlier_does_not_hide_a_tiny_scale():
    a, y = step()
    model = M5P().build_classifier(table([*a * 1e-6, 5], [*y, 10]))
    assert model.root.split.threshold == pytest.approx(0.5e-6, rel=0.05)


def test_neighbouring_doubles_are_cut_at_the_lower():
    lower = np.nextafter(1e10, np.inf)
    data = table(np.repeat([lower, np.nextafter(lower, np.inf)], 10), np.repeat([0, 1], 10))
    model = M5P(build_regression_tree=True, use_unsmoothed=True).build_classifier(data)
    assert model.root.split.threshold == lower
    assert model.predict(data).tolist() == data.class_values.tolist()


@pytest.mark.parametrize("scheme", ALL)
def test_collinear_and_constant_columns_do_no_harm(scheme):
    a, _ = step()
    assert fitted(scheme, table(a, np.ones(200), 2 * a, a, 3 * a + 1)) == pytest.approx(3 * a + 1, abs=1e-6)


@pytest.mark.parametrize("scheme", ALL)
def test_one_row_gives_its_class(scheme):
    model = scheme().build_classifier(table([1.0], [7.5]))
    assert model.predict(np.array([[3.0]])).tolist() == [7.5]
    assert "7.5" in str(model)


@pytest.mark.parametrize("scheme", ALL)
@pytest.mark.parametrize("value", [np.inf, -1e200])
def test_a_value_out_of_range_is_refused_by_name_and_row(scheme, value):
    data = Instances([Attribute("a"), Attribute("y")], [[1, 1], [value, 2]])
    with pytest.raises(DataError, match=r"'a' is .* in row 2"):
        scheme().build_classifier(data)


def test_m5_refuses_weights():
    with pytest.raises(DataError, match="cannot use weights"):
        M5P().build_classifier(make_table(classes=0, weights=True))


@given(tables(classes=0, weights=False))
def test_where_the_class_stands_makes_no_difference(data):
    first = Instances([data.attributes[-1], *data.attributes[:-1]], np.roll(data.values, 1, axis=1)).with_class(0)
    for scheme in M5P, M5Rules, LinearRegression:
        assert str(scheme().build_classifier(first)) == str(scheme().build_classifier(data))


@given(tables(classes=0, weights=False), st.booleans())
def test_the_first_rule_that_covers_a_row_predicts_it(data, unpruned):
    model = M5Rules(unpruned=unpruned).build_classifier(data)
    rows = Instances(model.filtered_header, model.filter_values(data.values))
    for row, predicted in zip(rows, model.predict(data), strict=True):
        covers = [all(split.which_subset(row) == branch for split, branch in rule.tests) for rule in model.rules]
        intercept, coefficients = model.equations()[covers.index(True)]
        assert predicted == pytest.approx(intercept + sum(c * row.value(name) for name, c in coefficients.items()))
    assert sum(rule.leaf.num_instances for rule in model.rules) == len(data)


def test_raw_equations_are_those_of_the_unsmoothed_tree():
    model = M5P().build_classifier(MIXED)
    assert model.equations(smoothed=False) == M5P(use_unsmoothed=True).build_classifier(MIXED).equations()
    assert model.equations(smoothed=False) != model.equations()


def test_only_a_yes_or_no_attribute_in_brackets_prints_as_one():
    a, y = step()
    for column, test in (a > 0.5, "[a] false : "), (a * 10, "[a] <= "):
        data = Instances([Attribute("[a]"), Attribute("y")], np.column_stack([column, y]))
        assert test in str(M5P(build_regression_tree=True).build_classifier(data))


def test_no_decimals():
    assert "<= 5 : LM1" in str(M5P(num_decimal_places=0).build_classifier(table(step()[0] * 10, step()[1])))


def test_a_row_of_no_weight_does_not_count():
    a, _ = step()
    model = LinearRegression().build_classifier(table([*a, 0.5], [*2 * a, 1e6], weights=[1] * 200 + [0]))
    assert model.model.coefficients == pytest.approx([2])


def test_selection_weighs_the_errors():
    a, _ = step()
    y = 2 * a + np.sin(np.arange(200)) / 10
    model = LinearRegression().build_classifier(table([*a, 0.5], [*y, 1e3], weights=[1] * 200 + [1e-9]))
    assert model.model.coefficients == pytest.approx([2], abs=0.05)


@pytest.mark.parametrize("total", [1e-30, 0.5, 1, 1 + 1e-12])
def test_small_weights_are_rescaled(total):
    data = MIXED.with_weights(np.full(len(MIXED), total / len(MIXED)))
    assert fitted(LinearRegression, data) == pytest.approx(fitted(LinearRegression, MIXED))


def test_no_weight_at_all_is_refused():
    with pytest.raises(DataError, match="weighs 0"):
        LinearRegression().build_classifier(MIXED.with_weights(np.zeros(len(MIXED))))


def test_a_singular_design_needs_no_ridge():
    a, _ = step()
    model = LinearRegression(attribute_selection_method="none", eliminate_colinear_attributes=False, ridge=0)
    assert model.build_classifier(table(a, a, 4 * a)).model.coefficients == pytest.approx([2, 2], abs=0.01)


@given(tables(classes=0, nominal=0, missing=0.0, weights=False), st.sampled_from([1e-8, 1, 50]))
def test_ridge_is_scikit_learns(data, ridge):
    from sklearn.linear_model import Ridge

    x = data.values[:, :-1] / data.values[:, :-1].std(axis=0, ddof=1)
    model = j48py.make_scheme(f"LinearRegression -S 1 -C -R {ridge}").build_classifier(data)
    assert model.predict(data) == pytest.approx(Ridge(ridge).fit(x, data.class_values).predict(x))


@pytest.mark.large
def test_many_columns_are_selected_as_by_refitting_each_time():
    rng = np.random.default_rng(0)
    x = rng.normal(size=(600, 270))
    y = x[:, :250].sum(axis=1) + rng.normal(size=600)
    z, centred, kept = (x - x.mean(axis=0)) / x.std(axis=0), y - y.mean(), list(range(270))

    def fit(columns):
        b = np.linalg.solve(z[:, columns].T @ z[:, columns], z[:, columns].T @ centred)
        return b, ((z[:, columns] @ b - centred) ** 2).sum()

    (b, full), best = fit(kept), 600 + 271
    while True:
        fewer = np.delete(kept, np.abs(b).argmin()).tolist()
        b, error = fit(fewer)
        if (score := error / full * (600 - 271) + 2 * (len(fewer) + 1)) >= best:
            break
        kept, best = fewer, score
    assert list(LinearRegression().build_classifier(table(*x.T, y)).model.attributes) == kept


@given(st.integers(0, 10_000), st.integers(3, 40), st.integers(1, 8))
def test_the_kernel_eliminates_as_the_class_does(seed, num_rows, width):
    random = np.random.default_rng(seed)
    values = random.normal(size=(num_rows, width + 1)).cumsum(axis=1).round(seed % 3)
    weights = random.uniform(0.5, 2, num_rows)
    listed, quick = (LeastSquares(values, weights, list(range(width)), width, 0.0, 1e-8) for _ in range(2))
    Eliminator().eliminate(listed)
    Eliminator()._reduce(quick)
    assert quick.model() == listed.model()


def test_a_filter_that_drops_rows_is_refused_inside_a_scheme():
    class Picky(ReplaceMissingValues):
        def keeps(self, values):
            return values[:, 0] > 0

    class Mine(j48py.LinearRegression):
        filter_classes = (Picky,)

    with pytest.raises(j48py.J48pyError, match="Picky overrides keeps"):
        Mine().build_classifier(j48py.example("diabetes"))

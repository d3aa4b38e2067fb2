"""CombinedRegressor and PCR, against their closed forms and scikit-learn."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import j48py
from j48py import PCR, CombinedRegressor, DataError, Instances, OptionError
from j48py.data import folds
from tests.tables import make_table, tables

DATA = make_table(100, numeric=3, classes=0, seed=2)
MEMBERS = ["LinearRegression", "M5P -R", "REPTree"]
METHODS = ["bem", "gem", "lr", "lrc", "ridge", "pcr"]


def five_folds(data):
    random = j48py.Random(1)
    order = folds.shuffled(len(data), random)
    return [folds.cut_fold(order, 5, fold, random) for fold in range(5)]


@pytest.fixture(scope="module")
def held_out():
    predictions = np.empty((len(DATA), len(MEMBERS)))
    for train, test in five_folds(DATA):
        for column, member in enumerate(MEMBERS):
            predictions[test, column] = j48py.make_scheme(member).build_classifier(DATA[train]).predict(DATA[test])
    return predictions


def combined(method, members=MEMBERS, data=DATA, **options):
    return CombinedRegressor(members, method=method, num_folds=5, **options).build_classifier(data)


def members_of(model):
    return np.column_stack([member.predict(DATA) for member in model.fitted_members])


def test_bem_averages_members_fitted_on_all_rows():
    alone = [j48py.make_scheme(member).build_classifier(DATA).predict(DATA) for member in MEMBERS]
    assert combined("bem").predict(DATA) == pytest.approx(np.mean(alone, axis=0))


def test_gem_has_its_closed_form(held_out):
    errors = held_out - DATA.class_values[:, None]
    weights = np.linalg.solve(errors.T @ errors, np.ones(3))
    assert combined("gem").weights == pytest.approx(weights / weights.sum())


@pytest.mark.parametrize(
    ("method", "options", "peer"),
    [
        ("lr", {}, LinearRegression(fit_intercept=False)),
        ("lrc", {}, LinearRegression()),
        ("ridge", {"ridge": 500}, Ridge(500)),
        ("pcr", {"num_components": 2}, make_pipeline(PCA(2), LinearRegression())),
    ],
)
def test_least_squares_methods_are_scikit_learns(held_out, method, options, peer):
    model = combined(method, **options)
    assert model.predict(DATA) == pytest.approx(peer.fit(held_out, DATA.class_values).predict(members_of(model)))


@pytest.mark.large
@pytest.mark.parametrize("method", METHODS)
def test_equal_members_share_a_weight_and_a_constant_one_stays_small(method):
    model = combined(method, ["LinearRegression", "LinearRegression", "LinearRegression -R 2e-8", "ZeroR"])
    assert model.weights[:3] == pytest.approx(model.weights[0], abs=1e-6)
    assert abs(model.weights).max() < 0.5
    assert j48py.evaluate(model, DATA).correlation_coefficient > 0.8


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("rows", [1, 2, 3])
def test_few_rows_and_only_constant_members(method, rows):
    model = combined(method, ["ZeroR", "ZeroR"], DATA[:rows])
    assert model.predict(DATA[:1]) == pytest.approx(DATA.class_values[:rows].mean())


def test_gem_gives_a_perfect_member_all_the_weight():
    x = np.arange(40.0)
    model = combined("gem", ["LinearRegression", "REPTree"], Instances.from_numpy(x[:, None], 3 * x))
    assert model.weights == pytest.approx([1, 0], abs=1e-6)


@pytest.mark.large
@pytest.mark.parametrize("method", ["gem", "lrc", "ridge", "pcr"])
def test_a_shift_of_the_class_leaves_the_weights(method):
    values = DATA.values.copy()
    values[:, -1] += 1e9
    shifted = combined(method, MEMBERS[:2], Instances(DATA.header, values))
    assert shifted.weights == pytest.approx(combined(method, MEMBERS[:2]).weights, abs=1e-3)


def test_members_go_by_flag_and_are_left_untrained():
    model = j48py.make_scheme('CombinedRegressor -B "REPTree -L 2" -B LinearRegression -M gem').build_classifier(DATA)
    assert not any(member.is_built for member in model.members)
    assert f"{model.weights[1]:.3f}"[:-1] in str(model)


@pytest.mark.parametrize(
    ("members", "options", "message"),
    [([], {}, "no members"), (["J48"], {}, "numeric class"), (MEMBERS, {"ridge": 1}, "no effect")],
)
def test_refused_options(members, options, message):
    with pytest.raises(OptionError, match=message):
        CombinedRegressor(members, **options)


def test_a_member_refuses_data_in_its_own_name():
    with pytest.raises(DataError, match="M5P cannot use weights"):
        combined("bem", data=make_table(classes=0, weights=True))


def scikit_pcr(count, data):
    pipeline = make_pipeline(StandardScaler(), PCA(count, svd_solver="full"), LinearRegression())
    return pipeline.fit(data.values[:, :-1], data.class_values)


@given(tables(classes=0, numeric=4, nominal=0, missing=0.0, weights=False, decimals=3), st.integers(1, 4))
def test_pcr_is_scikit_learns(data, count):
    expected = scikit_pcr(count, data).predict(data.values[:, :-1])
    assert PCR(num_components=count).build_classifier(data).predict(data) == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(3))
def test_pcr_takes_the_count_of_least_cross_validated_error(seed):
    rng = np.random.default_rng(seed)
    hidden = rng.normal(size=(40, 2))
    x = hidden @ rng.normal(size=(2, 6)) + rng.normal(scale=0.3, size=(40, 6))
    data = Instances.from_numpy(x, hidden.sum(axis=1) + rng.normal(size=40))
    errors = [
        sum(((scikit_pcr(k, data[a]).predict(x[b]) - data.class_values[b]) ** 2).sum() for a, b in five_folds(data))
        for k in range(1, 7)
    ]
    assert PCR(num_folds=5).build_classifier(data).num_components_used == np.argmin(errors) + 1


def test_pcr_counts_a_weight_as_so_many_rows():
    weights = np.arange(len(DATA)) % 3
    repeated = PCR(num_components=2).build_classifier(DATA[np.repeat(np.arange(len(DATA)), weights)])
    weighted = PCR(num_components=2).build_classifier(DATA.with_weights(weights))
    assert weighted.predict(DATA) == pytest.approx(repeated.predict(DATA))


def test_pcr_with_all_components_is_linear_regression():
    data = make_table(classes=0, missing=0.2)
    expected = j48py.make_scheme("LinearRegression -S 1 -C").build_classifier(data).predict(data)
    assert PCR(num_components=99).build_classifier(data).predict(data) == pytest.approx(expected)


@pytest.mark.large
@pytest.mark.parametrize("shape", [(60, 2000), (6000, 20)])
def test_pcr_on_a_large_table_is_scikit_learns(shape):
    x = np.random.default_rng(0).normal(size=shape).cumsum(axis=1)
    x[:, 1] = x[:, 0]
    data = Instances.from_numpy(x, x[:, 9] + np.sin(x[:, 0]))
    assert PCR(num_components=15).build_classifier(data).predict(data) == pytest.approx(scikit_pcr(15, data).predict(x))

import inspect
import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.base import clone, is_classifier
from sklearn.ensemble import AdaBoostClassifier
from sklearn.inspection import permutation_importance
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator
from sklearn.utils.validation import has_fit_parameter

import j48py
import j48py.sklearn as adapters
from j48py.sklearn import J48Classifier, M5PRegressor, expected_failed_checks
from j48py.sklearn.catalogue import adapter_names
from j48py.trees.walk import preorder
from tests.schemes import CASES
from tests.tables import make_table

ADAPTERS = [getattr(adapters, name) for name in adapter_names()]
every_adapter = pytest.mark.parametrize("adapter", ADAPTERS, ids=lambda adapter: adapter.__name__)
# Its costs must be given, and fit the number of classes.
every_ready_adapter = pytest.mark.parametrize(
    "adapter",
    [each for each in ADAPTERS if each is not adapters.CostSensitiveClassifier],
    ids=lambda each: each.__name__,
)


def split(data):
    frame = data.to_pandas()
    return frame.iloc[:, :-1], frame.iloc[:, -1]


def test_each_scheme_and_kind_of_class_has_one():
    found = [(each.scheme, "nominal" if is_classifier(each()) else "numeric") for each in ADAPTERS]
    assert found == [(case.scheme, case.kind) for case in CASES]
    assert not hasattr(adapters, "J48Regressor")
    assert "REPTreeRegressor" in dir(adapters)


@every_ready_adapter
@pytest.mark.large
@pytest.mark.filterwarnings("ignore")
def test_check_estimator(adapter):
    results = check_estimator(adapter(), expected_failed_checks=expected_failed_checks(adapter()), on_skip=None)
    assert len(results) > 40


@every_adapter
def test_signature_and_docstring_come_from_the_options(adapter):
    options = [each for each in adapter.scheme.list_options() if each.role != "inert"]
    extra = ["class_weight"] * (is_classifier(adapter()) and has_fit_parameter(adapter(), "sample_weight"))
    assert list(inspect.signature(adapter).parameters) == [each.name for each in options] + extra
    assert all(f"\n{each.name} : " in adapter.__doc__ and each.flag in adapter.__doc__ for each in options)
    assert has_fit_parameter(adapter(), "sample_weight") == adapter().make_scheme().capabilities.weights


@every_ready_adapter
def test_a_frame_gives_the_schemes_own_model(adapter):
    data = make_table(missing=0.1, classes=3 if is_classifier(adapter()) else 0)
    x, y = split(data)
    before = x.copy()
    fitted = pickle.loads(pickle.dumps(adapter().fit(x, y)))
    model = adapter().make_scheme().build_classifier(data)
    assert fitted.model_.header.signature == data.header.signature
    assert_array_equal(fitted.predict(x), model.predict(data))
    assert_array_equal(fitted.predict(x.iloc[:, ::-1].assign(other=1)), model.predict(data))
    assert [fitted.predict(x.iloc[[row]])[0] for row in range(5)] == pytest.approx(list(model.predict(data[:5])))
    pd.testing.assert_frame_equal(x, before)


def test_options_reach_the_scheme_and_are_checked_by_fit():
    x, y = split(j48py.example("iris"))
    assert J48Classifier(min_num_obj=5).fit(x, y).model_.get_options() == ["-C", "0.25", "-M", "5"]
    estimator = J48Classifier(confidence_factor=2)
    with pytest.raises(ValueError, match="confidence_factor"):
        estimator.fit(x, y)


def test_numbers_in_an_array_are_labels_and_not_their_indices():
    x = pd.DataFrame({"doors": pd.Categorical([2, 1, 0] * 4, [2, 1, 0])})
    fitted = J48Classifier().fit(x, list("abc") * 4)
    with pytest.warns(UserWarning, match="feature names"):
        assert fitted.predict(np.array([[0.0], [2.0]])).tolist() == ["c", "a"]


def test_rows_of_text_and_numbers():
    rows = [["red", 1.5], ["blue", 2.5], ["red", None], ["blue", 1.0]] * 3
    fitted = J48Classifier().fit(rows, [True, False] * 6)
    assert [each.type for each in fitted.model_.header.attributes] == ["nominal", "numeric", "nominal"]
    assert fitted.predict([["blue", 7]]).tolist() == [False]
    with pytest.warns(j48py.J48pyWarning, match="green"):
        assert fitted.predict_proba([["green", 1]]).tolist() == [[0.5, 0.5]]


def test_a_column_may_have_the_name_of_the_class():
    x = pd.DataFrame({"class": [0.0, 1, 2, 3]})
    assert J48Classifier().fit(x, [5, 5, 7, 7]).predict(x).tolist() == [5, 5, 7, 7]
    assert x.columns.tolist() == ["class"]


def test_weights_count_as_rows_unless_they_are_shares():
    data = j48py.example("iris")
    x, y = split(data)
    weights = np.arange(150) % 3 + 1.5
    fitted = J48Classifier().fit(x, y, sample_weight=weights)
    assert str(fitted.model_) == str(j48py.J48().build_classifier(data.with_weights(weights)))
    shares = J48Classifier().fit(x, y, sample_weight=np.full(150, 1 / 150))
    assert str(shares.model_) == str(j48py.J48().build_classifier(data))


@pytest.mark.large
def test_scikit_learns_tools():
    x, y = split(make_table(rows=200))
    search = GridSearchCV(J48Classifier(), {"min_num_obj": [200, 2]}, error_score="raise").fit(x, y)
    assert search.best_params_ == {"min_num_obj": 2}

    weak = J48Classifier(min_num_obj=15)
    assert AdaBoostClassifier(weak, n_estimators=20).fit(x, y).score(x, y) > weak.fit(x, y).score(x, y)

    x = pd.DataFrame(np.random.default_rng(0).normal(size=(100, 2)), columns=["noise", "signal"])
    pipeline = make_pipeline(StandardScaler(), M5PRegressor()).fit(x, 3 * x.signal)
    assert_allclose(pipeline.predict(x), 3 * x.signal, atol=1e-6)
    fitted = J48Classifier().fit(x, x.signal > 0)
    noise, signal = permutation_importance(fitted, x, x.signal > 0, random_state=0).importances_mean
    assert noise == 0 < signal
    assert fitted.feature_importances_.tolist() == [0, 1]


@pytest.mark.parametrize(
    "base", ["M5P -M 9", j48py.M5P(min_num_instances=9), M5PRegressor(min_num_instances=9)], ids=repr
)
def test_a_nested_scheme_in_each_form(base):
    x, y = split(make_table(classes=0))
    fitted = clone(adapters.BaggingRegressor(classifier=base, num_iterations=2)).fit(x, y)
    assert repr(fitted.model_.classifier) == "M5P(min_num_instances=9.0)"


def test_a_nested_estimator_has_its_parameters_set():
    x, y = split(make_table(classes=0))
    estimator = adapters.BaggingRegressor(classifier=Ridge()).set_params(classifier__alpha=3)
    assert estimator.fit(x, y).model_.classifier.estimator.alpha == 3


@pytest.mark.parametrize(
    "cells",
    [
        [True, False] * 2,
        pd.Categorical([4, 2] * 2),
        pd.array([1, 2] * 2, "Int64"),
        pd.array(["2020-01-01", "2021-01-01"] * 2, "datetime64[ns]"),
    ],
    ids=["bool", "category", "nullable", "date"],
)
@pytest.mark.parametrize("name", ["named", 0])
def test_each_type_of_column_in_tables_and_single_rows(cells, name):
    x = pd.DataFrame({name: cells})
    fitted = J48Classifier().fit(x, list("abab"))
    assert [*fitted.predict(x), *fitted.predict(x[:1]), *fitted.predict(x[1:2])] == list("ababab")


def test_class_weights_multiply_the_rows():
    x, y = split(j48py.example("iris")[30:])
    rare, rows = (y == y[0]).to_numpy(), np.arange(120) % 2 + 1.0
    for given, weights in ({y[0]: 5}, np.where(rare, 5, 1)), ("balanced", np.where(rare, 120 / 3 / 20, 120 / 3 / 50)):
        found = J48Classifier(class_weight=given).fit(x, y, sample_weight=rows)
        assert str(found.model_) == str(J48Classifier().fit(x, y, sample_weight=rows * weights).model_)
    for wrong in {"setosa": 5}, "even", {y[0]: -1}:
        with pytest.raises(j48py.J48pyError, match="weight"):
            J48Classifier(class_weight=wrong).fit(x, y)


@pytest.mark.parametrize("form", [sparse.csr_matrix, sparse.coo_array, sparse.csc_array])
def test_a_sparse_matrix_is_its_dense_one(form, monkeypatch):
    x = np.random.default_rng(0).poisson(0.4, (60, 8))
    y = x[:, 2] + x[:, 5] > 0
    dense, fitted = J48Classifier().fit(x, y), J48Classifier().fit(form(x), y)
    monkeypatch.setattr(adapters.tables, "SPARSE_CELLS_AT_ONCE", 50)
    assert str(fitted.model_) == str(dense.model_)
    assert_array_equal(fitted.predict_proba(form(x)), dense.predict_proba(x))
    with pytest.raises(j48py.DataError, match="J48PY_MAX_GB"):
        J48Classifier().fit(sparse.csr_array((10**5, 10**5)), np.arange(10**5) % 2)


@pytest.mark.parametrize("name", ["J48Classifier", "REPTreeRegressor", "M5PRegressor", "DecisionStumpClassifier"])
def test_apply_gives_the_leaf_that_a_walk_reaches(name):
    data = make_table(rows=200, missing=0.1, classes=3 if name.endswith("Classifier") else 0)
    x, y = split(data)
    fitted = getattr(adapters, name)(**{"unpruned": True} if name == "M5PRegressor" else {}).fit(x, y)
    root, expected = fitted.model_.root, []
    for row in j48py.Instances(root.header, fitted.model_.tree_values(data.values)):
        node = root
        while node.sons:
            branch = node.split.which_subset(row)
            node = node.sons[branch if branch >= 0 else np.argmax(node.missing_shares())]
        expected.append(list(preorder(root)).index(node))
    assert fitted.apply(x).tolist() == expected
    assert len(set(expected)) > 1
    assert not hasattr(adapters.NaiveBayesClassifier(), "apply")


def test_a_forests_importances():
    x = np.random.default_rng(0).normal(size=(100, 2))
    noise, signal = adapters.RandomForestClassifier(num_iterations=5).fit(x, x[:, 1] > 0).feature_importances_
    assert (noise + signal, signal > 0.9) == (pytest.approx(1), True)


def test_polars_goes_by_name():
    import polars

    x, y = split(make_table(missing=0.1))
    fitted = J48Classifier().fit(polars.from_pandas(x), polars.Series("class", y.tolist()))
    assert_array_equal(fitted.predict(polars.from_pandas(x.iloc[:, ::-1])), J48Classifier().fit(x, y).predict(x))


def test_an_adapter_inside_another_keeps_its_class_weight():
    frame = make_table(rows=120, classes=2, missing=0.1).without_missing_class().to_pandas()
    x, y = frame.iloc[:, :-1], frame.iloc[:, -1].cat.codes + 3
    inner = J48Classifier(class_weight={3: 9})
    alone = inner.fit(x, y).predict_proba(x)
    assert not np.allclose(alone, J48Classifier().fit(x, y).predict_proba(x))
    assert np.allclose(adapters.VoteClassifier(classifiers=[inner]).fit(x, y).predict_proba(x), alone)


def test_a_search_reaches_the_options_of_a_nested_object():
    from j48py.models.functions.smo import RBFKernel

    iris, kernel = j48py.example("iris"), RBFKernel()
    x, y = iris.values[:, :-1], iris.class_values
    search = GridSearchCV(adapters.SMOClassifier(kernel=kernel), {"kernel__gamma": [2.0]}, cv=2).fit(x, y)
    assert str(search.best_estimator_.model_) == str(adapters.SMOClassifier(kernel="RBFKernel -G 2").fit(x, y).model_)
    assert kernel.gamma == 0.01
    with pytest.raises(j48py.OptionError, match="no option 'gama'"):
        search.estimator.set_params(kernel__gama=1)


def test_one_row_is_predicted_as_among_others():
    data = j48py.example("weather.numeric")
    frame, y = data.to_pandas().iloc[:, :-1], data.class_values.astype(int)
    whole = frame.iloc[:, 1:3].to_numpy().astype(int)
    by_name, by_position = (j48py.sklearn.J48Classifier(min_num_obj=1).fit(x, y) for x in (frame, whole))
    for row, expected in enumerate(by_name.predict_proba(frame).tolist()):
        assert by_name.predict_proba(frame.iloc[[row]]).tolist() == [expected]
    for row, expected in enumerate(by_position.predict_proba(whole.astype(float)).tolist()):
        assert by_position.predict_proba(whole[[row]]).tolist() == [expected]
        assert by_position.predict_proba(whole[[row]].tolist()).tolist() == [expected]
    with pytest.raises(ValueError, match="expecting 2 features"):
        by_position.predict([[1, 2, 3]])

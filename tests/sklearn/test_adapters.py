import inspect
import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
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
from tests.schemes import CASES
from tests.tables import make_table

ADAPTERS = [getattr(adapters, name) for name in adapter_names()]
every_adapter = pytest.mark.parametrize("adapter", ADAPTERS, ids=lambda adapter: adapter.__name__)


def split(data):
    frame = data.to_pandas()
    return frame.iloc[:, :-1], frame.iloc[:, -1]


def test_each_scheme_and_kind_of_class_has_one():
    found = [(each.scheme, "nominal" if is_classifier(each()) else "numeric") for each in ADAPTERS]
    assert found == [(case.scheme, case.kind) for case in CASES]
    assert not hasattr(adapters, "J48Regressor")
    assert "REPTreeRegressor" in dir(adapters)


@every_adapter
@pytest.mark.large
@pytest.mark.filterwarnings("ignore")
def test_check_estimator(adapter):
    results = check_estimator(adapter(), expected_failed_checks=expected_failed_checks(adapter()), on_skip=None)
    assert len(results) > 40


@every_adapter
def test_signature_and_docstring_come_from_the_options(adapter):
    options = [each for each in adapter.scheme.list_options() if each.role != "inert"]
    assert list(inspect.signature(adapter).parameters) == [each.name for each in options]
    assert all(f"\n{each.name} : " in adapter.__doc__ and each.flag in adapter.__doc__ for each in options)
    assert has_fit_parameter(adapter(), "sample_weight") == adapter().make_scheme().capabilities.weights


@every_adapter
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
    rows = [["red", 1.5], ["blue", 2.5], ["red", None], ["blue", 1.0]]
    fitted = J48Classifier().fit(rows, [True, False, True, False])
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

import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge, RidgeClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier, ExtraTreeClassifier

import j48py
from j48py.sklearn import J48Classifier, SklearnScheme
from tests.tables import make_table


def dummies(data):
    frame = data.to_pandas().iloc[:, :-1]
    parts = [
        pd.get_dummies(cells, dtype=float).mask(cells.isna(), axis=0) if cells.dtype == "category" else cells
        for _, cells in frame.items()
    ]
    return pd.concat(parts, axis=1).to_numpy(float)


def test_labels_become_columns_and_gaps_the_training_means():
    data = make_table(classes=0, missing=0.2)
    x = dummies(data)
    x = np.where(np.isnan(x), np.nanmean(x[:40], axis=0), x)
    model = SklearnScheme(Ridge()).build_classifier(data[:40])
    assert_allclose(model.predict(data), Ridge().fit(x[:40], data.class_values[:40]).predict(x))


@pytest.mark.parametrize(
    "estimator",
    [DecisionTreeClassifier(random_state=5), make_pipeline(SimpleImputer(strategy="constant"), LogisticRegression())],
)
def test_an_estimator_that_handles_gaps_gets_them(estimator):
    data = make_table(missing=0.2)
    model = SklearnScheme(estimator).build_classifier(data)
    assert not hasattr(estimator, "n_features_in_")
    expected = estimator.fit(dummies(data), data.class_values).predict_proba(dummies(data))
    assert_allclose(model.distributions_for_instances(data), expected)


def test_it_meets_the_same_folds():
    data = make_table(missing=0.1, weights=True)
    wrapped = j48py.cross_validate(SklearnScheme(J48Classifier(), as_frame=True), data)
    assert wrapped.to_summary_string() == j48py.cross_validate(j48py.J48(), data).to_summary_string()


@pytest.mark.parametrize("estimator", [LogisticRegression(), RidgeClassifier()])
def test_a_class_that_training_lacks_keeps_its_column(estimator):
    data = make_table()
    found = SklearnScheme(estimator).build_classifier(data[data.class_values > 0]).distributions_for_instances(data)
    assert not found[:, 0].any()
    assert_allclose(found.sum(axis=1), 1)
    assert (found.argmax(axis=1) == data.class_values)[data.class_values > 0].mean() > 0.7


def test_weights_reach_the_last_step_or_are_refused():
    data = make_table(classes=0, weights=True)
    pipeline = make_pipeline(StandardScaler(), Ridge())
    found = SklearnScheme(pipeline).build_classifier(data).predict(data)
    pipeline.fit(dummies(data), data.class_values, ridge__sample_weight=data.weights)
    assert_allclose(found, pipeline.predict(dummies(data)))
    with pytest.raises(j48py.DataError, match="cannot use weights"):
        SklearnScheme(KNeighborsClassifier()).build_classifier(make_table(weights=True))


def test_results_repeat_without_a_random_state():
    data = make_table()
    first, again, other = (
        SklearnScheme(ExtraTreeClassifier(), seed=seed).build_classifier(data[:30]).predict(data) for seed in (1, 1, -2)
    )
    assert_array_equal(first, again)
    assert (first != other).any()


@pytest.mark.parametrize("wrap", [lambda scheme: scheme, lambda scheme: j48py.Bagging(classifier=scheme)])
def test_save_refuses_it_by_name_and_pickle_works(wrap, tmp_path):
    data = make_table()
    model = wrap(SklearnScheme(RidgeClassifier())).build_classifier(data)
    with pytest.raises(j48py.J48pyError, match=r"RidgeClassifier.*pickle"):
        j48py.save(model, tmp_path / "model.json")
    assert_array_equal(pickle.loads(pickle.dumps(model)).predict(data), model.predict(data))


def test_refusals():
    for wrong in Ridge, StandardScaler(), "Ridge":
        with pytest.raises(j48py.OptionError, match="scikit-learn classifier or regressor"):
            SklearnScheme(wrong)
    with pytest.raises(j48py.DataError, match="needs a numeric class"):
        SklearnScheme(Ridge()).build_classifier(make_table())
    with pytest.raises(j48py.DataError, match=r"LogisticRegression\(\) refused"):
        SklearnScheme(LogisticRegression()).build_classifier(make_table()[:1])

import pickle
import pydoc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import config_context, ensemble
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import TransformedTargetRegressor
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge, RidgeClassifier
from sklearn.model_selection import FixedThresholdClassifier, GridSearchCV
from sklearn.multiclass import OneVsRestClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier, ExtraTreeClassifier

import j48py
from j48py.models import registry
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


@pytest.mark.parametrize("labels", [[1, 0], [True, False], ["b", "a"], [30, 20]])
def test_the_estimator_sees_the_labels(labels):
    data = j48py.Instances.from_pandas(pd.DataFrame({"x": 0.0, "y": pd.Categorical(labels * 5, labels)}))
    for heavy in labels:
        model = SklearnScheme(DecisionTreeClassifier(class_weight={each: 1 + 8 * (each == heavy) for each in labels}))
        assert model.build_classifier(data).predict(data)[0] == heavy
    assert SklearnScheme(DummyClassifier(), as_indices=True).build_classifier(data).fitted.classes_.tolist() == [0, 1]


def test_an_estimators_own_threshold_decides():
    data = make_table(classes=2, nominal=0)
    estimator = FixedThresholdClassifier(LogisticRegression(), threshold=0.02)
    found = SklearnScheme(estimator).build_classifier(data).predict(data)
    x, y = data.values[:, :-1], data.to_pandas().iloc[:, -1]
    assert found.tolist() == estimator.fit(x, y).predict(x).tolist() != estimator.estimator_.predict(x).tolist()


def scaled(estimator):
    return make_pipeline(StandardScaler(), estimator)


META = [
    scaled(DummyClassifier()),
    GridSearchCV(scaled(DummyClassifier()), {}, cv=2, scoring="accuracy"),
    OneVsRestClassifier(scaled(DummyClassifier())),
    GridSearchCV(OneVsRestClassifier(DummyClassifier()), {}, cv=2),
    ensemble.VotingClassifier([("one", DummyClassifier()), ("other", scaled(DummyClassifier()))], voting="soft"),
    ensemble.StackingClassifier([("one", DummyClassifier())], cv=2),
    scaled(ensemble.AdaBoostClassifier(n_estimators=1)),
    CalibratedClassifierCV(scaled(DummyClassifier()), cv=2),
    TransformedTargetRegressor(DummyRegressor()),
]


@pytest.mark.parametrize("routing", [False, True])
@pytest.mark.parametrize("estimator", META, ids=lambda each: type(each).__name__)
def test_weights_reach_what_a_meta_estimator_holds(estimator, routing):
    y = np.array([0, 0, 1] * 8)
    frame = pd.DataFrame({"x": 0.0, "y": y if isinstance(estimator, TransformedTargetRegressor) else pd.Categorical(y)})
    data = j48py.Instances.from_pandas(frame, weights=1 + 19 * y)
    with config_context(enable_metadata_routing=routing):
        assert SklearnScheme(estimator).build_classifier(data).distributions_for_instances(data)[0, -1] > 0.7


def test_a_request_for_weights_stands_and_a_predictor_that_takes_none_is_refused():
    data = make_table(nominal=0, weights=True)
    with config_context(enable_metadata_routing=True):
        pipeline = make_pipeline(StandardScaler().set_fit_request(sample_weight=True), DummyClassifier())
    means = SklearnScheme(pipeline).build_classifier(data).fitted[0].mean_
    assert_allclose(means, np.average(data.values[:, :-1], axis=0, weights=data.weights))
    with pytest.raises(j48py.DataError, match="cannot use weights"):
        SklearnScheme(OneVsRestClassifier(KNeighborsClassifier())).build_classifier(data)


def test_a_bare_estimator_is_wrapped():
    data = make_table()
    bare, wrapped = (j48py.cross_validate(each, data) for each in (RidgeClassifier(), SklearnScheme(RidgeClassifier())))
    assert bare.to_summary_string() == wrapped.to_summary_string()


def test_what_is_offered_for_a_lacking_scheme_exists():
    names = {scheme.__name__ for scheme in registry.SCHEMES}
    assert not names & {*registry.SCHEMES.stand_ins, *registry._IN_SKLEARN}
    for place in registry._IN_SKLEARN.values():
        assert SklearnScheme(pydoc.locate(f"sklearn.{place}")()).capabilities

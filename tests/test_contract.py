"""What every scheme promises. A scheme is tested here as soon as the registry names it."""

import copy
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

import j48py
from j48py import Attribute, Instances
from j48py.models.registry import SCHEMES
from tests.saved_text import assert_prints_as
from tests.schemes import CASES, or_refusal, with_gaps
from tests.tables import tables

pytestmark = pytest.mark.filterwarnings("ignore::j48py.J48pyWarning")
every_case = pytest.mark.parametrize("case", CASES, ids=repr)
seeds = st.integers(0, 10**6)
fewer = settings(max_examples=max(2, settings().max_examples // 5))


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("contract") / "model.json"


def assert_copies_alike(model, data, path):
    j48py.save(model, path)
    saved, rows = path.read_bytes(), with_gaps(data)
    for twin in j48py.load(path), pickle.loads(pickle.dumps(model)), copy.deepcopy(model):
        assert type(twin) is type(model)
        assert (twin.get_options(), twin.header.signature) == (model.get_options(), model.header.signature)
        assert_prints_as(twin, str(model))
        assert repr(twin.measures()) == repr(model.measures())
        assert or_refusal(twin.graph) == or_refusal(model.graph)
        assert_array_equal(twin.distributions_for_instances(rows), model.distributions_for_instances(rows))
        assert_array_equal(twin.predict(rows), model.predict(rows))
        j48py.save(twin, path)
        assert path.read_bytes() == saved


def test_every_scheme_takes_some_class():
    assert {case.scheme for case in CASES} == set(SCHEMES)


@every_case
def test_options_round_trip(case):
    for seed in range(20):
        model = case.vary(seed)
        twin = j48py.make_scheme(SCHEMES.specification(model))
        assert (type(twin), twin.get_options(), repr(twin)) == (type(model), model.get_options(), repr(model))


@every_case
def test_an_untrained_model_says_so(case, path):
    assert "No model built yet" in str(pickle.loads(pickle.dumps(case.make())))
    with pytest.raises(j48py.J48pyError, match="not trained"):
        case.make().predict(case.table())
    with pytest.raises(j48py.J48pyError, match="not trained"):
        j48py.save(case.make(), path)


@every_case
@fewer
@given(seed=seeds, draws=st.data())
def test_saved_pickled_and_copied_models_are_alike(case, path, seed, draws):
    model = case.vary(seed)
    data = draws.draw(tables(classes=case.classes, weights=st.booleans() if model.capabilities.weights else False))
    assume(or_refusal(model.build_classifier, data))
    assert_copies_alike(model, data, path)


def _contents(data):
    return data.header.get_state(), data.values.tobytes(), data.weights.tobytes()


@every_case
def test_no_call_changes_its_data_or_model(case, path):
    data, scheme = case.table(), case.make()
    data_before, untrained = _contents(data), pickle.dumps(scheme)
    j48py.cross_validate(scheme, data, folds=2)
    model = scheme.fresh_copy().build_classifier(data)
    assert pickle.dumps(scheme) == untrained

    j48py.save(model, path)
    saved, expected = path.read_bytes(), model.distributions_for_instances(data).copy()
    model.distributions_for_instances(data)[:] = -1
    model.distribution_for_instance(data[0])[:] = -1
    j48py.evaluate(model, data)
    j48py.cross_validate(model, data, folds=2)
    model.fresh_copy().build_classifier(case.table(seed=1))
    assert or_refusal(model.build_classifier, data[:0]) is None
    j48py.save(model, path)
    assert path.read_bytes() == saved
    assert_array_equal(model.distributions_for_instances(data), expected)
    assert _contents(data) == data_before


@every_case
def test_training_again_forgets_the_first_data(case):
    model = case.make().build_classifier(case.table(numeric=3, seed=1)).build_classifier(case.table())
    assert str(model) == str(case.make().build_classifier(case.table()))


@every_case
def test_a_row_is_predicted_alone_as_in_a_table_and_without_its_class(case):
    data = case.table()
    model = case.make().build_classifier(data)
    whole = model.distributions_for_instances(data)
    assert whole.shape == (len(data), data.num_classes)
    np.testing.assert_allclose([model.distribution_for_instance(row) for row in data], whole, rtol=1e-12, atol=1e-12)
    unlabelled = Instances(data.header, np.column_stack([data.values[:, :-1], np.full(len(data), np.nan)]))
    assert_array_equal(model.distributions_for_instances(unlabelled), whole)
    assert model.distributions_for_instances(data[:0]).shape == (0, data.num_classes)


@every_case
@pytest.mark.large
def test_threads_predict_alike(case):
    data = case.table(rows=120)
    model = case.make().build_classifier(data)
    parts = [with_gaps(data[start:]) for start in range(12)]
    expected = list(map(copy.deepcopy(model).distributions_for_instances, parts))
    with ThreadPoolExecutor(4) as pool:
        for found, wanted in zip(pool.map(model.distributions_for_instances, parts), expected, strict=True):
            assert_array_equal(found, wanted)


def _edited(rows=slice(None), columns=slice(-1), to=lambda cells: cells):
    def edit(data):
        values = data.values.copy()
        values[rows, columns] = to(values[rows, columns])
        is_numeric = [each.is_numeric for each in data.attributes]
        return Instances(data.header, np.where(is_numeric | np.isnan(values) | (values == 0), values, data.values))

    return edit


ODD_TABLES = {
    "one row": lambda data: data[:1],
    "two rows": lambda data: data[:2],
    "equal rows": lambda data: data[[0] * 12],
    "one class": _edited(columns=-1, to=lambda _: 0),
    "only the class": lambda data: Instances([data.class_attribute], data.values[:, -1:]),
    "class first": lambda data: Instances(data.attributes[::-1], data.values[:, ::-1]).with_class(0),
    "one label or none": lambda data: Instances(
        [Attribute("one", "nominal", ["a"]), Attribute("none", "nominal"), *data.attributes],
        np.column_stack([np.tile([0, np.nan], (len(data), 1)), data.values]),
    ),
    "a missing column": _edited(columns=slice(0, 3, 2), to=lambda _: np.nan),
    "all cells missing": _edited(to=lambda _: np.nan),
    "one known class": _edited(slice(1, None), -1, lambda _: np.nan),
    "some zero weights": lambda data: data.with_weights(np.arange(len(data)) % 2),
    "all zero weights": lambda data: data.with_weights(np.zeros(len(data))),
    "tiny weights": lambda data: data.with_weights(np.full(len(data), 1e-300)),
    "huge weights": lambda data: data.with_weights(np.full(len(data), 1e90)),
    "tiny values": _edited(columns=slice(None), to=lambda cells: cells * 1e-310),
    "huge values": _edited(to=lambda cells: cells * 5e307),
    "a huge class": _edited(columns=-1, to=lambda cells: cells * 1e306),
    "infinite values": _edited(slice(None, None, 3), to=lambda cells: np.copysign(np.inf, cells)),
}


@every_case
@pytest.mark.large
@pytest.mark.parametrize("oddity", ODD_TABLES)
def test_odd_data_gives_a_model_or_a_refusal(case, oddity, path):
    plain = case.table(rows=24)
    data = ODD_TABLES[oddity](plain)
    if model := or_refusal(case.make().build_classifier, data):
        assert_copies_alike(model, data, path)
        found = model.distributions_for_instances(data)
        if case.kind == "nominal":
            assert (found >= 0).all()
            assert (found.sum(axis=1) < 1 + 1e-9).all()
    if data.header == plain.header:
        found = or_refusal(case.make().build_classifier(plain).distributions_for_instances, data)
        assert found is None or found.shape == (len(data), data.num_classes)


@pytest.mark.large
@pytest.mark.parametrize(
    "scheme", ["J48 -U -O -J -M 1", "REPTree -P -M 1", "FilteredClassifier -F Remove -W J48 -- -U -O -J -M 1"]
)
def test_a_tree_over_a_thousand_levels_deep(scheme, path):
    rows = np.arange(25 * 1100)
    data = Instances([Attribute("x"), Attribute("y", "nominal", "ab")], np.column_stack([rows, rows // 25 % 2]))
    model = j48py.make_scheme(scheme).build_classifier(data)
    assert "|   " * 1000 in str(model)
    assert_copies_alike(model, data[::50], path)


@every_case
def test_attributes_that_are_not_used_change_no_prediction(case):
    data = case.table(rows=30, numeric=3, nominal=3)
    model, rows = case.make().build_classifier(data), with_gaps(data)
    used = model.used_attributes()
    assert used == tuple(index for index in data.header.predictors if index in used)
    blanked = np.where(np.isin(np.arange(data.num_attributes), used), rows.values, np.nan)
    assert_array_equal(model.answers(blanked), model.answers(rows.values))

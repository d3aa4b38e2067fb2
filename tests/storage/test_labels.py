"""A model needs, and saves, only what it uses."""

import json
import sys
import warnings

import numpy as np
import pandas as pd
import pytest

import j48py
from j48py import J48, Attribute, Instances, J48pyWarning, ModelFileError
from j48py.data.matching import match
from j48py.storage import packing
from tests.data.cells import rows_of

FRAME = pd.DataFrame(
    {
        "email": [f"user{row}@example.org" for row in range(40)],
        "age": range(40),
        "size": [0, 1] * 20,
        "y": list("ny") * 20,
    }
)


def built(scheme, data=FRAME):
    with warnings.catch_warnings(action="ignore"):
        return j48py.make_scheme(scheme).build_classifier(data)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "model.json"


@pytest.mark.parametrize(
    "scheme",
    [
        "J48",
        "DecisionStump",
        "AdaBoostM1",
        "Bagging -W J48",
        'FilteredClassifier -F "Remove -R 1" -W NaiveBayes -- -D',
        'Bagging -W FilteredClassifier -- -F "Remove -R 1"',
        "FilteredClassifier",
    ],
)
def test_unused_labels_are_neither_saved_nor_needed(scheme, path):
    model = built(scheme)
    j48py.save(model, path)
    assert "example.org" not in path.read_text()
    for each in model, j48py.load(path):
        assert each.predict(FRAME.drop(columns="email")).tolist() == FRAME.y.tolist()
        assert each.predict(FRAME.assign(email="new")).tolist() == FRAME.y.tolist()
        assert each.predict({"email": "new", "age": 3, "size": 1}) == "y"
        assert j48py.evaluate(each, Instances.from_pandas(FRAME)).pct_correct == 100


@pytest.mark.parametrize(
    "scheme",
    [
        "FilteredClassifier",
        "FilteredClassifier -F NominalToBinary",
        r'FilteredClassifier -F "MultiFilter -F \"NominalToString -C 1\" -F \"StringToNominal -R 1\""',
        "Bagging -I 2 -W FilteredClassifier",
        "AttributeSelectedClassifier -E InfoGainAttributeEval -S Ranker",
    ],
)
def test_labels_that_a_printed_header_only_lists_are_not_saved(scheme, path):
    frame = FRAME.assign(email=[f"user{row // 10}@example.org" for row in range(40)])
    j48py.save(built(scheme, frame), path)
    saved = path.read_text()
    assert "example.org" not in saved
    assert j48py.load(path).predict(frame).tolist() == frame.y.tolist()
    j48py.save(j48py.load(path), path)
    assert path.read_text() == saved


def test_a_used_column_is_still_needed():
    model = built("J48")
    assert model.used_attributes() == (2,)
    assert model.predict({"size": 1, "age": "unknown"}) == "y"
    with pytest.raises(j48py.DataError, match="no column for the training data's 'size'\\."):
        model.predict({})


@pytest.mark.parametrize("scheme", ["J48", "FilteredClassifier"])
def test_training_again_uses_other_attributes(scheme):
    model = j48py.make_scheme(scheme).build_classifier(FRAME[["age", "size", "y"]])
    assert model.predict({"size": 1}) == "y"
    assert model.build_classifier(FRAME[["size", "age", "y"]]).predict({"size": 1}) == "y"


def test_a_users_way_to_predict_may_read_anything():
    class ByAge(J48):
        def classify_instance(self, instance):
            return float(instance.value("age") > 20)

    assert ByAge().build_classifier(FRAME[["age", "size", "y"]]).used_attributes() == (0, 1)


def test_rows_keep_their_own_cells_in_unused_columns(path):
    j48py.save(model := built("J48"), path)
    rows = pd.DataFrame({"email": ["new"], "age": ["old"], "size": [1]})
    for each in model, j48py.load(path):
        assert rows_of(match(rows, each, keep_strings=True)) == [["new", "old", 1, None]]


def test_identifiers_are_named_unless_they_are_removed():
    with pytest.warns(J48pyWarning, match="'email' has 40 labels in 40 rows") as caught:
        j48py.cross_validate("Bagging -I 2", FRAME, 2)
    assert len(caught) == 1
    data = Instances.from_pandas(FRAME)
    j48py.make_scheme('FilteredClassifier -F "Remove -R 1"').build_classifier(data)
    data.delete_attribute_at("email")
    J48().build_classifier(data)


@pytest.mark.parametrize("scheme", ["J48", "REPTree -P", "Bagging -I 2 -W J48", "OneR -B 1"])
@pytest.mark.large
def test_many_classes_take_no_room(scheme, path):
    classes = np.arange(900) // 3
    data = Instances([Attribute("x"), Attribute("y", map(str, range(300)))], np.column_stack([classes, classes]))
    j48py.save(model := built(scheme, data), path)
    loaded = j48py.load(path)
    assert str(loaded) == str(model)
    assert np.array_equal(loaded.distributions_for_instances(data), model.distributions_for_instances(data))
    assert path.read_text().count("0.0") < 300 * 300 / 5


def test_packed_lists_are_checked():
    numbers = [0.0] * 30 + [2.5]
    packed = packing.Packer().packed({"a": np.array([numbers])})["a"][0]
    assert packed == {"mostly": 0.0, "length": 31, "at": [30], "values": [2.5]}
    assert packing.Packer().unpacked(packed) == numbers
    for damage in {"at": [31]}, {"values": []}, {"mostly": [1]}, {"length": 2**30}:
        with pytest.raises(ModelFileError):
            packing.Packer().unpacked(packed | damage)


@pytest.mark.parametrize(
    "edit",
    [
        {"scheme": "planted.Scheme"},
        {"scheme": "Bagging", "options": ["-W", "planted.Scheme"]},
        {"scheme": "FilteredClassifier", "options": ["-F", "planted.Scheme"]},
        {"scheme": "CombinedRegressor", "options": ["-B", "Bagging -W planted.Scheme"]},
        {"scheme": "BayesNet", "options": ["-Q", "planted.Scheme"]},
    ],
)
def test_a_model_file_imports_no_module(edit, path, tmp_path, monkeypatch):
    (tmp_path / "planted.py").write_text("import j48py\nclass Scheme(j48py.J48): pass\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "planted", raising=False)
    j48py.save(built("J48"), path)
    path.write_text(json.dumps(json.loads(path.read_text()) | edit))
    with pytest.raises(ModelFileError, match="planted"):
        j48py.load(path)
    assert "planted" not in sys.modules
    assert type(j48py.make_scheme("planted.Scheme")).__name__ == "Scheme"
    del sys.modules["planted"]

import gzip
import json
import math
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import j48py
from j48py import J48, Attribute, Instances, ModelFileError
from j48py.storage import files, strict_json
from tests.tables import make_table


class MyJ48(J48):
    pass


@pytest.fixture
def model():
    return J48(min_num_obj=3).build_classifier(make_table())


@pytest.fixture
def path(model, tmp_path):
    j48py.save(model, tmp_path / "model.json")
    return tmp_path / "model.json"


def test_the_file_names_the_scheme_and_its_options(path):
    document = json.loads(path.read_text())
    assert list(document) == ["format", "version", "scheme", "options", "header", "state"]
    assert (document["scheme"], document["options"]) == ("weka.classifiers.trees.J48", ["-C", "0.25", "-M", "3"])


def test_options_that_were_changed_after_training_are_not_saved_as_its_own(model, path):
    model.use_laplace = True
    with pytest.raises(j48py.J48pyError, match="use_laplace was changed"):
        j48py.save(model, path)
    model.set_options("-M 3")
    j48py.save(model, path)
    model.use_laplace = True
    j48py.save(model.build_classifier(make_table()), path)
    assert j48py.load(path).use_laplace


def test_a_name_in_gz_is_compressed(model, path, tmp_path):
    j48py.save(model, tmp_path / "model.json.gz")
    assert gzip.decompress((tmp_path / "model.json.gz").read_bytes()) == path.read_bytes()
    assert str(j48py.load(tmp_path / "model.json.gz")) == str(model)


def test_a_file_that_an_editor_saved_again_opens(model, path):
    path.write_text(json.dumps(json.loads(path.read_text()), indent=2), "utf-8-sig", newline="\r\n")
    assert str(j48py.load(path)) == str(model)


def test_any_label_survives(tmp_path):
    labels = ["NaN", '"-Infinity"\\', "[[{{" * 100, "é\n\0😀", "\udcff"]
    data = Instances([Attribute("x"), Attribute("y", "nominal", labels)], [[row, row // 4] for row in range(20)])
    j48py.save(J48().build_classifier(data), tmp_path / "m")
    assert j48py.load(tmp_path / "m").header == data.header


@given(st.lists(st.floats() | st.text('NaInfity-"\\[\0\1\2') | st.sampled_from(["NaN", "-Infinity"])))
def test_numbers_that_are_not_finite_become_text(items):
    def spelt(item):
        if isinstance(item, str) or math.isfinite(item):
            return item
        return "NaN" if math.isnan(item) else "Infinity" if item > 0 else "-Infinity"

    assert strict_json.loads(strict_json.dumps(items).encode()) == [spelt(item) for item in items]


def test_arrays_are_lists():
    assert strict_json.dumps([np.array([[1.5, np.nan]]), np.int32(2), np.True_]) == '[[[1.5,"NaN"]],2,true]\n'


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version":2', '"version":3', "version 3.*Update j48py"),
        ('"j48py model"', '"other"', "not a j48py model"),
        ("weka.classifiers.trees.J48", "os.system", "no scheme 'os.system'"),
        ('"-M"', '"-Z"', "no option '-Z'"),
        ('"attribute":[', '"attribute":[9', "/state/nodes/tests/attribute/0 should be a whole number"),
        ('"version":2', '"version":NaN', "NaN must be in quotes"),
        ('"version":2', '"version":' + "[" * 10**5, "more than 200 levels"),
        ('"class_index":4', '"class_index":' + "9" * 5000, "damaged"),
    ],
    ids=lambda text: text[:20],
)
def test_an_edited_file_is_refused(path, old, new, message):
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(ModelFileError, match=message) as caught:
        j48py.load(path)
    assert caught.value.path == str(path)


def test_a_cut_file_is_refused(path):
    content = path.read_bytes()
    for length in range(1, len(content) - 1, 37):
        path.write_bytes(content[:length])
        with pytest.raises(ModelFileError, match="cut short"):
            j48py.load(path)


@pytest.mark.parametrize("content", [b"", b"@relation r", b"[1]", pickle.dumps(J48())], ids=len)
def test_a_foreign_file_is_refused(path, content):
    path.write_bytes(content)
    with pytest.raises(ModelFileError, match="not a model file"):
        j48py.load(path)


@pytest.mark.parametrize("name", ["absent.json", ".", "cut.gz"])
def test_a_file_that_cannot_be_read(tmp_path, name):
    (tmp_path / "cut.gz").write_bytes(gzip.compress(b"{}")[:-3])
    with pytest.raises(ModelFileError, match="cannot be read"):
        j48py.load(tmp_path / name)


def test_the_limit_counts_decompressed_bytes(model, tmp_path, monkeypatch):
    (tmp_path / "big.gz").write_bytes(gzip.compress(b"{" + b" " * 10**6))
    monkeypatch.setattr(files, "MAX_BYTES", 100)
    with pytest.raises(ModelFileError, match="more than 100 bytes"):
        j48py.load(tmp_path / "big.gz")
    with pytest.raises(j48py.DataError, match="more than 100 bytes"):
        j48py.save(model, tmp_path / "m")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (J48, "not trained"),
        (lambda: "model.json", "takes a j48py model"),
        (lambda: MyJ48().build_classifier(make_table()), "MyJ48.*pickle"),
    ],
)
def test_a_refusal_leaves_the_old_file(path, make, message):
    before = path.read_bytes()
    with pytest.raises(j48py.J48pyError, match=message):
        j48py.save(make(), path)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_a_subclass_inside_a_wrapper_is_refused(tmp_path):
    scheme = j48py.FilteredClassifier(classifier=j48py.Bagging(classifier=MyJ48()))
    with pytest.raises(j48py.J48pyError, match=r"MyJ48.* in this FilteredClassifier.*pickle"):
        j48py.save(scheme.build_classifier(make_table()), tmp_path / "m")


@pytest.mark.parametrize(("filter", "needed"), [("Remove -R 1", False), ("StringToNominal -R 1", True)])
def test_training_strings_are_saved_only_if_the_model_needs_them(path, filter, needed):
    attributes = [Attribute("name", "string", ["Ann", "Bob"]), Attribute("x"), Attribute("y", "nominal", "ab")]
    data = Instances(attributes, [[row % 2, row // 3, row % 2] for row in range(12)])
    model = j48py.FilteredClassifier(filter=filter).build_classifier(data)
    j48py.save(model, path)
    assert ("Ann" in path.read_text()) == needed
    assert (j48py.load(path).distributions_for_instances(data) == model.distributions_for_instances(data)).all()

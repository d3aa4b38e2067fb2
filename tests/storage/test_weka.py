"""The files in weka/ were saved by Weka 3.9.6 (or 3.6.14, where the name says so) from the tables beside them.

expected.json holds what Weka printed, and what it predicted for the first 12 rows, whole and with gaps.
"""

import gzip
import json
import random
import sys
from pathlib import Path

import numpy as np
import pytest

import j48py
from j48py import Instances, ModelFileError
from j48py.storage.weka import header, java
from tests.saved_text import assert_prints_as
from tests.schemes import or_refusal, with_gaps
from tests.test_fuzz import ROUNDS, use

FOLDER = Path(__file__).parent / "weka"
EXPECTED = json.loads((FOLDER / "expected.json").read_text("utf-8"))


def load(name):
    return j48py.load(FOLDER / f"{name}.model.gz")


def content(name):
    return gzip.decompress((FOLDER / f"{name}.model.gz").read_bytes())


@pytest.mark.parametrize("name", EXPECTED)
def test_prints_and_predicts_as_weka_does(name, tmp_path):
    expected, model = EXPECTED[name], load(name)
    rows = with_gaps(j48py.read(FOLDER / expected["data"])[:12])
    assert str(model) == expected["text"]
    j48py.save(model, tmp_path / "model.json")
    for each in model, j48py.load(tmp_path / "model.json"):
        assert repr(each) == repr(j48py.make_scheme(expected["scheme"]))
        assert each.header.attributes == rows.header.attributes
        assert_prints_as(each, expected["text"])
        np.testing.assert_allclose(each.distributions_for_instances(rows), expected["distributions"], 1e-13, 1e-15)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("forest-batches", "-depth 1 -output-debug-info -do-not-check-capabilities -batch-size 50"),
        ("bagging-batches", "J48 -C 0.25 -M 2 -do-not-check-capabilities -num-decimal-places 4 -batch-size 7"),
    ],
)
def test_the_options_that_every_scheme_has_are_kept(name, options):
    assert str(load(name)).endswith(options)


def test_a_file_without_a_header():
    assert str(load("no-header")) == EXPECTED["j48"]["text"]


@pytest.mark.large
def test_a_tree_over_a_thousand_levels_deep(monkeypatch):
    limit, model = sys.getrecursionlimit(), load("deep")
    x = np.arange(0, 27500, 7)
    assert model.root.depth == 1099
    assert model.predict(Instances(model.header, np.column_stack([x, 0 * x]))).tolist() == [
        "ab"[i] for i in x // 25 % 2
    ]
    monkeypatch.setattr(java, "MAX_TREE_DEPTH", 100)
    with pytest.raises(ModelFileError, match="more than 100 levels"):
        load("deep")
    assert sys.getrecursionlimit() == limit


def test_a_label_past_the_limit(monkeypatch):
    monkeypatch.setattr(header, "MAX_LABEL_BYTES", 100)
    with pytest.raises(ModelFileError, match="label of more than 100 bytes"):
        load("j48-odd")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("bagging-other", "weka.classifiers.rules.OneR.*only J48"),
        ("filtered-other", "Center.*Discretize"),
        ("untrained", "untrained"),
    ],
)
def test_refusals(name, message):
    with pytest.raises(ModelFileError, match=message):
        load(name)


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.delitem(sys.modules, "j48py.storage.weka")
    monkeypatch.setitem(sys.modules, "javaobj.v2", None)
    with pytest.raises(ImportError, match=r'pip install ".\[weka\]"'):
        load("j48")


@pytest.mark.large
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize(
    "name",
    ["j48", "j48-binary", "rep-labels", "rep-numbers", "m5p-unpruned", "forest", "boosting-stumps", "filtered-chain"],
)
def test_damaged_files_give_a_model_or_a_refusal(name, tmp_path):
    rng, path, refused = random.Random(name), tmp_path / "damaged.model", 0
    for _ in range(50 * ROUNDS):
        damaged = bytearray(content(name))
        start = rng.randrange(len(damaged))
        length = rng.choice([1, 1, 1, 1, 4, 8])
        fill = rng.choice([b"\0", b"\1", b"\xff", b"\x7f", b"p", b"q", rng.randbytes(1)])
        damaged[start : start + length] = fill * length
        path.write_bytes(damaged[:start] if rng.random() < 0.1 else damaged)
        if model := or_refusal(j48py.load, path):
            or_refusal(use, model, rng)
        refused += model is None
    assert 0 < refused < 50 * ROUNDS


@pytest.mark.parametrize("name", ["padded-labels.csv", "padded-names.csv", "new-york.arff"])
def test_a_model_gets_its_own_training_file_right(name, tmp_path):
    """In spite of the blanks that Weka kept, and of the time zone that it ran in."""
    j48py.save(model := load(name.partition(".")[0]), tmp_path / "model.json")
    for each in model, j48py.load(tmp_path / "model.json"):
        for rows in j48py.read(FOLDER / name, like=each), j48py.read(FOLDER / name):
            assert j48py.evaluate(each, rows).pct_correct == j48py.evaluate(each, rows.to_pandas()).pct_correct == 100

"""Files of every earlier format version keep opening, and give what they gave when they were saved."""

import json

import numpy as np
import pytest

import j48py
from j48py.storage.document import VERSION
from tests.keep_model_files import KEPT, expected_path, model_path, wanted
from tests.saved_text import assert_prints_as


def test_every_scheme_has_a_kept_file():
    lacking = [name for name, _, _ in wanted() if not model_path(name).exists()]
    assert not lacking, "run: python -m tests.keep_model_files"


@pytest.mark.parametrize("path", sorted(KEPT.glob("v*/*.json")), ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_kept_file_opens(path):
    model, expected = j48py.load(path), json.loads(expected_path(path).read_text("utf-8"))
    assert str(model) == expected["text"]
    found = model.distributions_for_instances(j48py.Instances(model.header, expected["rows"]))
    np.testing.assert_allclose(found, expected["distributions"], rtol=1e-9, atol=1e-12)


@pytest.mark.parametrize("path", sorted(KEPT.glob("v1/*.json")), ids=lambda path: path.stem)
def test_a_file_of_version_1_opens_whole_and_is_saved_as_the_newest(path, tmp_path):
    model, saved = j48py.load(path), json.loads(path.read_text("utf-8"))["header"]["attributes"]
    assert [list(each.values) for each in model.header.attributes] == [each.get("values", []) for each in saved]
    j48py.save(model, tmp_path / "again")
    assert json.loads((tmp_path / "again").read_text("utf-8"))["version"] == VERSION
    assert_prints_as(j48py.load(tmp_path / "again"), str(model))

"""Trees as columns and as text: each shortcut gives what the classes give, and damage is refused."""

import json
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import j48py
from j48py.core.numbers import exactly_fixed, fixed
from j48py.core.saved_arrays import read_numbers, saved_array
from j48py.core.state import State
from j48py.trees import C45Split, plain_route
from tests.schemes import with_gaps
from tests.tables import make_table

SCHEMES = {
    **dict.fromkeys(["J48 -U", "J48 -B", "J48 -R", "PART", "REPTree", "REPTree -P -num-decimal-places 0"], 4),
    **dict.fromkeys(["REPTree -N 4", "M5P -N", "M5Rules", "RegressionTree", "ModelTree"], 0),
}


def built(scheme, rows, missing):
    data = make_table(rows, numeric=3, nominal=2, classes=SCHEMES[scheme], missing=missing, seed=2)
    return j48py.make_scheme(scheme).build_classifier(data), data


def texts(model):
    return str(model), hasattr(model, "root") and model.graph()


@given(st.floats() | st.integers(-(10**7), 10**7).map(lambda n: (10 * n + 5) / 1000), st.integers(0, 13))
def test_the_kernel_rounds_as_decimal_arithmetic_does(x, decimals):
    assert fixed(x, decimals) == exactly_fixed(x, decimals)
    assert fixed(x, 2) == exactly_fixed(x, 2)


@given(st.lists(st.floats() | st.integers(0, 2**33).map(float) | st.just(-0.0)), st.integers(0, 60))
def test_an_array_keeps_every_bit(numbers, zeros):
    array = np.array([0.0] * zeros + [math.nan if math.isnan(x) else x for x in numbers])
    assert read_numbers(State(saved_array(array)), len(array), finite=False).tobytes() == array.tobytes()


@pytest.mark.parametrize("text", ["u1", "i1:AA==", "u2:AA==", "u1:AQ==:9:gA==", "u1:AQE=:8:gA==", "f8:AAAAAAAA+H8="])
def test_a_damaged_array_is_refused(text):
    with pytest.raises(j48py.ModelFileError):
        read_numbers(State(text), None)


@pytest.mark.large
@pytest.mark.parametrize("missing", [0, 0.1])
@pytest.mark.parametrize("scheme", SCHEMES)
def test_a_large_tree_prints_as_its_classes_say_and_loads_as_it_was(scheme, missing, tmp_path):
    model, data = built(scheme, 400, missing)
    with plain_route():
        expected = texts(model)
    assert texts(model) == expected
    answers = [model.distributions_for_instances(with_gaps(data)) for _ in range(2)]  # which turns tables into lists
    assert texts(model) == expected
    j48py.save(model, tmp_path / "model")
    loaded = j48py.load(tmp_path / "model")
    assert texts(loaded) == expected
    np.testing.assert_array_equal(loaded.distributions_for_instances(with_gaps(data)), answers[0])
    assert repr(loaded.get_state()["rules" if hasattr(model, "rules") else "nodes"]) in repr(model.get_state())


def columns_in(part):
    for name, member in part.items():
        if isinstance(member, dict):
            yield from columns_in(member)
        elif isinstance(member, list) and member and not isinstance(member[0], dict):
            yield part, name


@pytest.mark.large
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("scheme", ["J48 -B", "PART", "REPTree", "M5P -N", "M5Rules", "ModelTree"])
def test_a_damaged_column_gives_a_model_or_a_refusal(scheme, tmp_path, monkeypatch):
    monkeypatch.setattr("j48py.core.saved_arrays.LONGEST_LIST", math.inf)
    (model, data), path, refused = built(scheme, 40, 0.1), tmp_path / "model", 0
    j48py.save(model, path)
    document = json.loads(path.read_text())
    for part, name in list(columns_in(document["state"])):
        whole = part[name]
        for damaged in None, whole[1:], *([number, *whole[1:]] for number in (0, 1, 4, -1, 2**31 - 1)):
            part[name] = damaged
            path.write_text(json.dumps(document))
            try:
                loaded = j48py.load(path)
            except j48py.ModelFileError:
                refused += 1
            else:
                assert texts(loaded)[0] and len(loaded.predict(data)) == len(data)
        part[name] = whole
    assert refused > 10


def test_a_test_of_the_users_in_a_stock_tree_is_not_saved_as_stock(tmp_path):
    class Mine(C45Split):
        pass

    model = j48py.J48().build_classifier(data := j48py.example("weather"))
    model.root.local_model = Mine(0).build_classifier(data)
    with pytest.raises(j48py.J48pyError, match="Mine cannot be saved"):
        j48py.save(model, tmp_path / "model")

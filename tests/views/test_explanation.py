import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import j48py
from tests.views.cases import ALL, awkward_table, built, deep_tree, tables_for, with_holes


@pytest.mark.parametrize(("scheme", "nominal"), ALL)
@settings(max_examples=min(6, settings().max_examples))
@given(st.data())
def test_the_parts_add_up_to_the_prediction(scheme, nominal, draw):
    data = draw.draw(tables_for(scheme, nominal))
    model = built(scheme, data)
    for row in with_holes(data)[::-9]:
        explanation = j48py.explain(model, row)
        total = np.sum([part.contribution for part in explanation.parts], axis=0)
        assert total == pytest.approx(model.distribution_for_instance(row), abs=1e-9)
        assert sum(part.weight for part in explanation.parts) == pytest.approx(1)
        assert explanation.prediction == model.predict(row)
        assert "Prediction: y = " in str(explanation)


def test_quinlans_example_of_a_missing_value():
    """A sunny day of unknown humidity goes to the 2 rows that play and the 3 that do not."""
    model = j48py.J48().build_classifier(j48py.example("weather.numeric"))
    explanation = j48py.explain(model, {"outlook": "sunny", "temperature": 70, "humidity": None, "windy": "FALSE"})
    assert [(turn.test, turn.value, turn.weight) for turn in explanation.path] == [
        ("outlook = sunny", "sunny", 1),
        ("humidity <= 75", "missing", 0.4),
        ("humidity > 75", "missing", 0.6),
    ]
    assert explanation.prediction == "no"


def test_no_name_breaks_a_line():
    data = awkward_table()
    text = str(j48py.explain(built("J48", data), with_holes(data)[-1]))
    assert "two\\nlines\\r\\x1b[0m" in text
    assert all(line.isprintable() for line in text.split("\n"))


def test_one_row_only():
    data = j48py.example("weather")
    with pytest.raises(j48py.DataError, match="one row, not 14"):
        j48py.explain(built("J48", data), data)


@pytest.mark.large
def test_a_deep_tree():
    model, data = deep_tree()
    assert len(j48py.explain(model, with_holes(data[:1])[-1]).parts) == model.root.num_leaves

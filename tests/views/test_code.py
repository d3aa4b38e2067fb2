"""The exported Python and SQL are run, and must predict what the model does."""

import sqlite3
from contextlib import closing

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import j48py
from j48py import Attribute, Instances
from tests.tables import make_table
from tests.views.cases import EXPORTABLE, awkward_table, built, deep_tree, records, tables_for, with_holes


def run_python(model, rows, **options):
    names = {}
    exec(j48py.to_python(model, **options), names)
    return [names["predict"](row) for row in rows]


def run_sql(model, rows):
    columns = ", ".join('"' + name.replace('"', '""') + '"' for name in rows[0])
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute(f"CREATE TABLE t ({columns})")
        database.executemany(f"INSERT INTO t VALUES ({', '.join('?' * len(rows[0]))})", [[*r.values()] for r in rows])
        return [value for (value,) in database.execute(f"SELECT {j48py.to_sql(model)} FROM t")]


def check_both(model, data):
    expected, rows = model.predict(data).tolist(), records(data)
    assert run_python(model, rows) == expected
    found = run_sql(model, rows)
    if data.class_attribute.is_numeric:
        assert found == pytest.approx(expected, rel=1e-9, abs=1e-9)
        return
    for label, wanted, shares in zip(found, expected, model.distributions_for_instances(data), strict=True):
        is_tie = not model.tie_margin and shares.max() - shares[data.class_attribute.codes[label]] < 1e-12
        assert label == wanted or is_tie


@pytest.mark.parametrize(("scheme", "nominal"), EXPORTABLE)
@settings(max_examples=min(8, settings().max_examples))
@given(st.data())
def test_code_predicts_as_the_model(scheme, nominal, draw):
    data = draw.draw(tables_for(scheme, nominal))
    check_both(built(scheme, data), with_holes(data))


def test_probabilities_are_the_models_to_the_bit():
    data = make_table(missing=0.2)
    model, rows = built("J48 -A", data), with_holes(data)
    found = [list(each.values()) for each in run_python(model, records(rows), probabilities=True)]
    assert found == model.distributions_for_instances(rows).tolist()


@pytest.mark.large
@pytest.mark.parametrize(("scheme", "nominal"), [("J48", True), ("M5P", False), ("ModelTree", False)])
def test_awkward_names_stay_text(scheme, nominal):
    data = awkward_table(nominal)
    check_both(built(scheme, data), data)


def test_columns_may_be_named_as_the_querys_own():
    data = make_table(missing=0.2)
    names = ["score", "label", "place", "total", "best"]
    renamed = Instances(
        [Attribute(n, a.type, a.values) for n, a in zip(names, data.attributes, strict=True)], data.values
    )
    check_both(built("J48", renamed), with_holes(renamed))


def test_a_value_on_the_threshold_goes_the_models_way():
    data = Instances([Attribute("x"), Attribute("y")], [[0, 0]] * 4 + [[2, 10]] * 4)
    for scheme, expected in ("REPTree -P", 10), ("RegressionTree", 0):
        model = built(scheme, data)
        assert run_python(model, [{"x": 1.0}]) == run_sql(model, [{"x": 1.0}]) == [expected]


def test_an_unknown_label_is_not_guessed_at():
    model = j48py.J48().build_classifier(j48py.example("weather"))
    row = {"outlook": "foggy", "humidity": None, "windy": "TRUE"}
    assert run_sql(model, [row]) == [None]
    with pytest.raises(ValueError, match="'foggy' is not a label of 'outlook'"):
        run_python(model, [row])


@pytest.mark.large
def test_a_deep_tree():
    model, data = deep_tree()
    check_both(model, with_holes(data[np.arange(0, len(data), 701)]))


def test_refusals():
    numeric = make_table(classes=0)
    with pytest.raises(j48py.J48pyError, match="leaves of a NaiveBayesRegressionTree"):
        j48py.to_sql(built("NaiveBayesRegressionTree", numeric))
    with pytest.raises(j48py.J48pyError, match="ZeroR is not one"):
        j48py.to_python(built("ZeroR", numeric))
    with pytest.raises(j48py.OptionError, match="name of a Python function"):
        j48py.to_python(built("REPTree", numeric), "f(): pass\ndef g")
    with pytest.raises(j48py.J48pyError, match="not trained yet"):
        j48py.to_sql(j48py.J48())

"""The exported Python and SQL are run, and must predict what the model does."""

import datetime
import sqlite3
import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import j48py
from j48py import Attribute, Instances
from j48py.cli import main
from j48py.views.sql_dialects import SQLite
from tests.tables import make_table
from tests.views.cases import EXPORTABLE, awkward_table, built, deep_tree, tables_for, with_holes
from tests.views.databases import DIALECTS, in_duckdb, run_sql

every_dialect = pytest.mark.parametrize("dialect", DIALECTS)


def run_python(model, frame, **options):
    names = {}
    exec(j48py.to_python(model, **options), names)
    return [names["predict"](row) for row in frame.to_dict("records")]


def check_all(model, frame, dialects=DIALECTS):
    with warnings.catch_warnings(action="ignore"):
        expected = model.predict(frame).tolist()
    assert run_python(model, frame) == expected
    for dialect in dialects:
        numeric = model.header.class_attribute.is_numeric
        assert run_sql(model, frame, dialect) == (pytest.approx(expected, rel=1e-9, abs=1e-9) if numeric else expected)


@pytest.mark.parametrize(("scheme", "nominal"), EXPORTABLE)
@settings(max_examples=min(4, settings().max_examples))
@given(st.data())
def test_code_predicts_as_the_model(scheme, nominal, draw):
    data = draw.draw(tables_for(scheme, nominal))
    check_all(built(scheme, data), with_holes(data).to_pandas())


@pytest.mark.parametrize("scheme", ["J48 -A", "REPTree"])
def test_probabilities(scheme):
    data = make_table(missing=0.2)
    model, rows = built(scheme, data), with_holes(data)
    expected = model.distributions_for_instances(rows)
    found = [list(each.values()) for each in run_python(model, rows.to_pandas(), probabilities=True)]
    assert found == expected.tolist()
    for dialect in DIALECTS:
        np.testing.assert_allclose(run_sql(model, rows.to_pandas(), dialect, probabilities=True), expected, atol=1e-12)


TIMES = pd.date_range("2020-03-28 23:00:00.000777", periods=4, freq="1000300us")
COLUMNS = {
    "days": pd.date_range("1969-12-30", periods=4),
    "microseconds": pd.date_range("2020-01-01 10:00:00.000601", periods=4, freq="1us"),
    "nanoseconds": TIMES.as_unit("ns") + pd.Timedelta(900, "ns"),
    "zoned": TIMES.tz_localize("America/New_York"),
    "dates": [datetime.date(2020, 1, day) for day in (1, 2, 3, 4)],
    "booleans": [True, True, False, False],
    "nullable booleans": pd.array([True, True, False, False], "boolean"),
    "boolean categories": pd.Categorical([True, True, False, False]),
    "integer categories": pd.Categorical([3, 1, 20, -2]),
    "real categories": pd.Categorical([1.0, 2.5, 1e-5, 3.0]),
    "text like numbers": ["007", "7", "7.0", "true"],
    "nullable integers": pd.array([1, 2, 3, 4], "Int64"),
    "nullable text": pd.array(list("abcd"), "string"),
    "32 bits": np.array([0.6, 0.7, 0.8, 0.9], np.float32),
}


@pytest.mark.parametrize("kind", COLUMNS)
@pytest.mark.parametrize("gaps", [False, True])
def test_each_type_of_column(kind, gaps):
    frame = pd.DataFrame({"x": COLUMNS[kind], "y": list("aabb")}).iloc[[0, 1, 2, 3] * 5 + [3]].reset_index(drop=True)
    if gaps:
        frame["x"] = frame["x"].where(frame.index != 20)
    model = j48py.J48().build_classifier(frame)
    assert model.predict(frame[:20]).tolist() == list("aabb") * 5
    check_all(model, frame)
    numbers = frame.assign(y=frame.y.map({"a": 1.0, "b": 9.0}))
    check_all(j48py.M5P().build_classifier(numbers), numbers)


@pytest.mark.parametrize(
    "cells",
    [
        pd.to_timedelta([1, 2, 3, 4], "us"),
        pd.cut([1, 2, 3, 4], 4),
        [b"a", b"b", b"c", b"d"],
        pd.array([0.6, 0.7, 0.8, 0.9], "Float32"),
        TIMES,
    ],
    ids=["durations", "intervals", "bytes", "32 bits", "times"],
)
def test_python_takes_rows_as_pandas_gives_them(cells):
    frame = pd.DataFrame({0: cells, 1: list("aabb")}).iloc[[0, 1, 2, 3] * 5]
    names = {}
    exec(j48py.to_python(j48py.J48().build_classifier(frame)), names)
    assert frame.apply(names["predict"], axis=1).tolist() == list("aabb") * 5
    assert [names["predict"]({0: cell}) for cell in frame[0].to_numpy()] == list("aabb") * 5


@pytest.mark.parametrize("classes", [pd.Categorical([7, -1] * 4), [False, True] * 4, pd.Categorical([0.5, 2.0] * 4)])
def test_classes_come_back_as_they_were_given(classes):
    frame = pd.DataFrame({"x": [0.0, 1.0] * 4, "y": classes})
    model = built("J48", frame)
    assert repr(run_python(model, frame)) == repr(frame.y.tolist())
    check_all(model, frame.assign(x=[0, 1, None, None] * 2))


def test_labels_are_matched_without_their_blanks():
    frame = pd.DataFrame({"x": [" pale", "dark", "TRUE", "dark "] * 3, "y": list("abcd") * 3})
    check_all(built("J48", frame), pd.DataFrame({"x": ["pale", " pale ", "dark", "dark ", " dark", "true", "Pale"]}))


def test_a_time_with_no_zone_is_on_the_models_own_clock():
    zone = "America/New_York"
    times = pd.DatetimeIndex(["2020-03-08 01:59", "2020-03-08 03:00", "2020-11-01 00:30", "2020-11-01 02:00"]).repeat(3)
    instants = times.tz_localize(zone).as_unit("ms").asi8
    attributes = [Attribute("x", "date", time_zone=zone), Attribute("y", "nominal", "abcd")]
    model = built("J48 -J", Instances(attributes, np.column_stack([instants, np.arange(12) // 3])))
    assert model.root.num_leaves == 4
    for cells in times, times + pd.Timedelta("1s"), times.tz_localize(zone).tz_convert("Asia/Tokyo"):
        check_all(model, pd.DataFrame({"x": cells}))


def test_a_files_labels_are_found_in_the_frame_that_pandas_reads():
    weather = j48py.example("weather")
    frame = weather.to_pandas()
    check_all(built("J48", weather), frame.assign(windy=frame.windy == "TRUE"))


@every_dialect
@pytest.mark.parametrize("scheme", ["J48", "REPTree -P"])
def test_a_table_that_keeps_32_bits_of_the_training_values(scheme, dialect):
    frame = pd.DataFrame({"x": np.repeat(np.arange(1, 21) / 7, 6), "y": np.repeat(list("ab") * 10, 6)})
    model = built(scheme + " -J" * (scheme == "J48"), frame)
    assert model.root.num_leaves > 5
    stored = frame if dialect == "sqlite" else frame.astype({"x": np.float32})
    assert run_sql(model, stored, dialect) == model.predict(frame).tolist()


def test_sqlite_reads_each_constant_to_the_bit():
    random = np.random.default_rng(1)
    numbers = (random.normal(size=20_000) * 10.0 ** random.integers(-9, 20, 20_000)).tolist()
    numbers += [round(x, digits % 8) for digits, x in enumerate(numbers)]
    database = sqlite3.connect(":memory:")
    assert [database.execute(f"SELECT {SQLite().number(x)}").fetchone()[0] for x in numbers] == numbers
    database.close()


@pytest.mark.large
@pytest.mark.parametrize(("scheme", "nominal"), [("J48", True), ("M5P", False), ("ModelTree", False)])
def test_awkward_names_stay_text(scheme, nominal):
    data = awkward_table(nominal)
    check_all(built(scheme, data), data.to_pandas())


def test_columns_may_be_named_as_the_querys_own():
    data = make_table(missing=0.2)
    frame = with_holes(data).to_pandas().set_axis(["class0", "best", "j48py_votes", "j48py_row", "`"], axis=1)
    check_all(built("J48", frame), frame)


def test_a_value_on_the_threshold_goes_the_models_way():
    data, row = Instances([Attribute("x"), Attribute("y")], [[0, 0]] * 4 + [[2, 10]] * 4), pd.DataFrame({"x": [1.0]})
    for scheme, expected in ("REPTree -P", 10), ("RegressionTree", 0):
        model = built(scheme, data)
        assert run_python(model, row) == run_sql(model, row) == [expected]


@pytest.mark.parametrize(("scheme", "classes"), [("J48", 3), ("J48 -B", 3), ("M5P", 0), ("RegressionTree", 0)])
def test_an_unseen_label_is_missing(scheme, classes):
    data = make_table(rows=200, numeric=0, nominal=2, labels=5, classes=classes)
    frame = data.to_pandas()
    check_all(built(scheme, data), frame.assign(**{frame.columns[0]: "unseen"}))


@every_dialect
def test_an_absent_column_is_an_error_unless_it_is_unused(dialect):
    iris = j48py.example("iris")
    model, frame = built("J48", iris), iris.to_pandas()
    assert run_sql(model, frame[["petallength", "petalwidth"]], dialect) == model.predict(frame).tolist()
    with pytest.raises(Exception, match="petallength"):
        run_sql(model, frame[:1].drop(columns="petallength"), dialect)
    with pytest.raises(KeyError, match="no column 'petallength'"):
        run_python(model, frame[:1].drop(columns="petallength"))


def test_sqlite_reads_text_as_the_model_does():
    model = built("J48", j48py.example("iris"))
    frame = pd.DataFrame({"petallength": ["5.1", "", "?", "10"], "petalwidth": ["0.2", "2", "1.3", " 1.6"]})
    check_all(model, frame.assign(sepallength=1, sepalwidth=1), ["sqlite"])
    with pytest.raises(sqlite3.Error, match="not a number: wide"):
        run_sql(model, frame.assign(petalwidth="wide"))
    dated = built("J48", pd.DataFrame({"x": COLUMNS["days"], "y": list("aabb")}))
    with pytest.raises(sqlite3.Error, match="not an ISO date: 1/2/2020"):
        run_sql(dated, pd.DataFrame({"x": ["1/2/2020"]}))


@pytest.mark.large
def test_a_deep_tree():
    model, data = deep_tree()
    check_all(model, with_holes(data[np.arange(0, len(data), 701)]).to_pandas())


@pytest.mark.large
def test_many_labels_make_no_long_code():
    random = np.random.default_rng(0)
    town, x = random.integers(200, size=2000), random.normal(size=2000)
    frame = pd.DataFrame({"town": [f"town {n}" for n in town], "x": x, "y": random.normal(size=200)[town] * 5 + abs(x)})
    model = built("M5P", frame)
    assert max(len(j48py.to_sql(model)), len(j48py.to_python(model))) < len(str(model))
    check_all(model, frame[:200])


@pytest.mark.large
def test_duckdb_keeps_the_order_of_a_large_table():
    iris = j48py.example("iris")
    model, frame = built("J48", iris), pd.concat([with_holes(iris).to_pandas()] * 1000)
    found = in_duckdb(f"SELECT {j48py.to_sql(model, 'duckdb')} FROM t", frame)
    assert np.array_equal(np.array(found, object)[:, 0], model.predict(frame))


def test_command_line(tmp_path, capsys):
    model, path = built("J48", j48py.example("weather")), str(tmp_path / "model.json")
    j48py.save(model, path)
    assert main(["rules", path, "--sql", "--dialect", "duckdb", "--probabilities"]) == 0
    assert capsys.readouterr().out == j48py.to_sql(model, "duckdb", probabilities=True) + "\n"
    assert main(["rules", path, "--python", "--dialect", "duckdb"]) == 2


def test_refusals():
    numeric = make_table(classes=0)
    with pytest.raises(j48py.J48pyError, match="NaiveBayesRegressionTree's leaves"):
        j48py.to_sql(built("NaiveBayesRegressionTree", numeric))
    with pytest.raises(j48py.J48pyError, match="ZeroR is not one"):
        j48py.to_python(built("ZeroR", numeric))
    with pytest.raises(j48py.OptionError, match="name of a Python function"):
        j48py.to_python(built("REPTree", numeric), "f(): pass\ndef g")
    with pytest.raises(j48py.OptionError, match="postgresql"):
        j48py.to_sql(built("REPTree", numeric), "mysql")
    with pytest.raises(j48py.OptionError, match="no probabilities"):
        j48py.to_sql(built("REPTree", numeric), probabilities=True)
    with pytest.raises(j48py.J48pyError, match="only in its capitals"):
        j48py.to_sql(built("J48", pd.DataFrame({"a": [1, 1, 2, 2], "A": 0, "y": list("aabb")})))
    with pytest.raises(j48py.J48pyError, match="not trained yet"):
        j48py.to_sql(j48py.J48())

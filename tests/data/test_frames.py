"""Data frames of every library go by name, and labels are matched as people mean them."""

import contextlib
import datetime
import decimal
import sqlite3
import sys

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import j48py
from j48py import J48, Attribute, DataError, Header, Instances
from j48py.data.columns import code_of
from j48py.data.matching import match
from tests.data.cells import rows_of, types_of

DAY = datetime.datetime(1970, 1, 2)
COLUMNS = {
    "count": [1, None],
    "price": [decimal.Decimal("1.5"), None],
    "text": [None, "z"],
    "flag": [True, None],
    "day": [None, DAY.date()],
    "moment": [DAY, None],
    "zoned": [DAY.replace(tzinfo=datetime.timezone(datetime.timedelta(hours=1))), None],
    "span": [datetime.timedelta(seconds=2), None],
}
LIBRARIES = {
    "polars": pl.DataFrame,
    "lazy polars": pl.LazyFrame,
    "arrow": pa.table,
    "arrow batch": pa.record_batch,
    "pandas": pd.DataFrame,
    "pandas on arrow": lambda columns: pa.table(columns).to_pandas(types_mapper=pd.ArrowDtype),
}


@pytest.mark.parametrize("library", LIBRARIES)
def test_every_kind_of_column(library):
    data = Instances.from_pandas(LIBRARIES[library](COLUMNS))
    assert list(types_of(data).values()) == ["numeric", "numeric", ["z"], ["True"], "date", "date", "date", "numeric"]
    expected = [[1, 1.5, None, "True", None, 864e5, 828e5, 2000], [None, None, "z", None, 864e5, None, None, None]]
    backwards = LIBRARIES[library](dict(reversed(COLUMNS.items())))
    assert rows_of(data) == rows_of(match(backwards, data.header)) == expected


def test_declared_categories_keep_their_order():
    arrow = pa.table({"y": pa.DictionaryArray.from_arrays([1, None], [5, 3])})
    polars = pl.DataFrame({"y": pl.Series(["3", None], dtype=pl.Enum(["5", "3"]))})
    for data in map(Instances.from_pandas, [arrow, polars]):
        assert (data.class_attribute.values, rows_of(data)) == (("5", "3"), [["3"], [None]])


def test_without_narwhals_a_frame_is_refused(monkeypatch):
    model = J48().build_classifier(pd.DataFrame({"x": [1, 2], "y": ["a", "b"]}))
    monkeypatch.setitem(sys.modules, "narwhals.stable.v2", None)
    with pytest.raises(j48py.J48pyError, match="frames"):
        model.predict(pl.DataFrame({"x": [1]}))


def test_scipys_records():
    records = np.array([(1.0, b"pale"), (2.0, b"?")], [("size", float), ("tone", "S4")])
    assert rows_of(Instances.from_pandas(records)) == [[1, "pale"], [2, None]]


@pytest.mark.parametrize(
    ("labels", "cell", "meant"),
    [
        ([" pale", " dark"], "dark", " dark"),
        (["a\xa0b", "c\xa0"], "a b", "a\xa0b"),
        (["\ufeffa", "b"], "a ", "\ufeffa"),
        ([' "a"', "b"], "a", ' "a"'),
        (["cafe\u0301"], "caf\xe9", "cafe\u0301"),
        (["a", " a"], " a", " a"),
        ([" a", "a "], "a", None),
        (["A"], "a", None),
        (["TRUE", "FALSE"], False, "FALSE"),
        (["1.0", "2.0"], "2", "2.0"),
        (["007", "1.50"], 7, "007"),
        (["007", "1.50"], 1.5, "1.50"),
        (["1.1"], "1.10", None),
        ([str(2**60)], 2**60 + 1, None),
        ([" ?", " a"], "?", " ?"),
    ],
)
def test_the_label_that_is_meant(labels, cell, meant):
    assert code_of(Attribute("a", labels), cell) == (None if meant is None else labels.index(meant))


def test_the_column_that_is_meant():
    header = Header([Attribute("\ufeffsize"), Attribute(" a"), Attribute("a"), Attribute(" y")])
    assert match({"size": 1, "a": 3, " a": 2, "y": 4}, header).values.tolist() == [[1, 2, 3, 4]]
    with pytest.raises(DataError, match="' a'"):
        match({"size": 1, "a": 3}, header)


@pytest.mark.parametrize("classes", [[7, 3], [True, False], [1.5, 2.0], ["1", "0"]])
def test_classes_come_back_as_they_were_given(classes, tmp_path):
    frame = pd.DataFrame({"x": [0, 1] * 5, "y": pd.Categorical(classes * 5)})
    j48py.save(J48().build_classifier(frame), tmp_path / "model")
    model = j48py.load(tmp_path / "model")
    for predicted in model.predict(frame)[:2].tolist(), [model.predict({"x": x}) for x in (0, 1)]:
        assert (predicted, list(map(type, predicted))) == (classes, list(map(type, classes)))
    assert Instances.from_pandas(frame).to_pandas()["y"].tolist() == classes * 5


def test_a_number_is_refused_where_it_could_be_a_label_or_an_index():
    def model(grades):
        return J48().build_classifier(pd.DataFrame({"grade": pd.Categorical(grades * 5), "y": list("abc") * 5}))

    assert model([0, 1, 2]).predict([[1], [2]]).tolist() == ["b", "c"]
    assert model(["p", "q", "r"]).predict([[1], [2]]).tolist() == ["b", "c"]
    shifted = model([1, 2, 3])
    with pytest.raises(DataError, match="label or the index"):
        shifted.predict([[1], [2]])
    assert shifted.predict(np.array([[1], [2]], object)).tolist() == ["a", "b"]
    assert shifted.predict(Instances(shifted.header, [[1.0, None], ["1", None]])).tolist() == ["b", "a"]


def test_a_class_of_integers_is_not_mistaken_for_an_index():
    data = Instances.from_numpy([[0]] * 3, [1, 1, 0])
    result = j48py.evaluate(j48py.ZeroR().build_classifier(data), data)
    assert (result.recall("1"), result.recall("0")) == (1, 0)
    for misuse in lambda: result.recall(1), lambda: data[0].set_class_value(1):
        with pytest.raises(DataError, match="is a label of 'class'"):
            misuse()


@pytest.mark.parametrize(
    "rows",
    [
        {"t": "2020-07-01 08:00"},
        {"t": datetime.datetime(2020, 7, 1, 8)},
        pd.DataFrame({"t": pd.to_datetime(["2020-07-01 08:00"])}),
        pd.DataFrame({"t": pd.to_datetime(["2020-07-01 14:00+02:00"])}),
        Instances.from_pandas(pd.DataFrame({"t": pd.to_datetime(["2020-07-01 14:00+02:00"])})),
        Instances([Attribute("t", "yyyy-MM-dd HH:mm")], [["2020-07-01 08:00"]]),
    ],
)
def test_a_date_without_a_zone_is_in_that_of_the_training_data(rows):
    header = Header([Attribute("t", "yyyy-MM-dd HH:mm", time_zone="America/New_York")], -1)
    noon = datetime.datetime(2020, 7, 1, 12, tzinfo=datetime.UTC)
    assert match(rows, header).values.tolist() == [[1000 * noon.timestamp()]]


def test_a_question_mark_that_was_a_label_in_training_is_one_in_a_file(tmp_path):
    (tmp_path / "a.csv").write_text("x, work\n1, ?\n2, own\n")
    header = Header([Attribute("x"), Attribute(" work", [" own", " ?"])], 0)
    assert rows_of(match(j48py.read(tmp_path / "a.csv"), header)) == [[1, " ?"], [2, " own"]]


def test_named_tuples_and_the_rows_of_a_database_go_by_name():
    frame = j48py.example("iris").to_pandas()
    model, backwards = J48().build_classifier(frame), frame[frame.columns[3::-1]]
    with contextlib.closing(sqlite3.connect(":memory:")) as database:
        backwards.to_sql("flowers", database)
        database.row_factory = sqlite3.Row
        fetched = database.execute("select * from flowers").fetchall()
    for rows in list(backwards.itertuples(index=False)), list(backwards.itertuples()), fetched:
        assert model.predict(rows).tolist() == model.predict(frame).tolist()
    assert model.predict(fetched[0]) == "Iris-setosa"


def test_a_frame_given_as_x_keeps_its_names():
    frame = j48py.example("iris").to_pandas()
    x, y = frame.drop(columns="class"), frame["class"]
    model = J48().build_classifier(Instances.from_numpy(x, y))
    assert (model.predict(x[x.columns[::-1]]) == y).mean() == 0.98
    with pytest.raises(DataError, match="from_numpy"):
        J48().build_classifier(x, y)


def test_zero_r_needs_and_saves_no_attribute(tmp_path):
    frame = pd.DataFrame({"town": ["Ash", "Elm", "Ash"], "ripe": ["no", "yes", "yes"]})
    j48py.save(j48py.ZeroR().build_classifier(frame), tmp_path / "m.json")
    assert "Ash" not in (tmp_path / "m.json").read_text()
    assert j48py.load(tmp_path / "m.json").predict({"size": 1}) == "yes"


TYPED = pd.DataFrame(
    {
        "code": pd.Categorical([30, 10, 30]),
        "tone": pd.Categorical(["pale", "dark", None]),
        "day": pd.date_range("2024-01-01", periods=3),
        "flag": [True, False, True],
        "wait": pd.to_timedelta([1, 2, None], "s"),
    }
)


@pytest.mark.parametrize("frame", [TYPED, pa.table(TYPED), pl.from_pandas(TYPED)], ids=["pandas", "arrow", "polars"])
def test_columns_keep_their_types_in_a_dict_and_as_x(frame):
    whole, columns = Instances.from_pandas(frame), {name: frame[name] for name in TYPED}
    for data in Instances.from_pandas(columns), Instances.from_numpy(frame, list("aba")):
        assert data.attributes[:5] == whole.attributes
        np.testing.assert_array_equal(data.values[:, :5], whole.values)


def test_other_columns_in_a_dict():
    waits = [datetime.timedelta(seconds=2), None]
    data = Instances.from_pandas({"a": np.ma.array([1, 2], mask=[0, 1]), "b": waits, "c": pd.Categorical([7, 3])})
    assert [each.type for each in data.attributes] == ["numeric", "numeric", "nominal"]
    np.testing.assert_array_equal(data.values, [[1, 2000, 1], [np.nan, np.nan, 0]])


def test_series_in_another_order_are_not_paired_by_position():
    with pytest.raises(DataError, match="different indexes"):
        Instances.from_pandas({"day": TYPED.day, "flag": TYPED.flag.sort_values()})


def test_an_experiment_takes_a_dict_of_lists_for_one_table():
    experiment = j48py.Experiment({"x": [1, 9] * 6, "y": ["a", "b"] * 6}, "J48", runs=1, folds=2)
    assert [row["Percent_correct"] for row in experiment.run(jobs=1).rows] == [100, 100]

import datetime

import numpy as np
import pandas as pd
import pytest
from hypothesis import given

from j48py import J48, Attribute, DataError, Header, Instance, Instances, J48pyWarning, example
from j48py.data.matching import match, match_values
from tests.data.cells import rows_of, types_of
from tests.tables import tables

HEADER = Header(
    [Attribute("size"), Attribute("ripe", "nominal", ["no", "yes"]), Attribute("code", "nominal", ["2", "TRUE"])], 1
)


@pytest.mark.parametrize(
    ("y", "kind"),
    [([0.5, 1], "numeric"), ([3, 1], ["3", "1"]), ([True, False], ["True", "False"]), (["b", None], ["b"])],
)
def test_from_numpy(y, kind):
    data = Instances.from_numpy([[1, "p"], [None, "q"]], y, names=["a", "b"], weights=[1, 2])
    assert types_of(data) == {"a": "numeric", "b": ["p", "q"], "class": kind}
    assert [row[:2] for row in rows_of(data)] == [[1, "p"], [None, "q"]]


def test_from_pandas():
    frame = pd.DataFrame(
        {
            "count": pd.array([1, None], "Int64"),
            "grade": pd.Categorical([None, 1], [3, 1]),
            "flag": pd.array([True, None], "boolean"),
            "text": pd.array(["z", "a"], "string"),
            "when": pd.to_datetime(["1970-01-01T01:00:01+01:00", None]),
            "day": [None, datetime.date(1970, 1, 2)],
            7: pd.to_timedelta([2, None], "s"),
        }
    )
    data = Instances.from_pandas(frame, "text")
    assert list(types_of(data).values()) == ["numeric", ["3", "1"], ["True"], ["z", "a"], "date", "date", "numeric"]
    assert rows_of(data) == [[1, None, "True", "z", 1000, None, 2000], [None, "1", None, "a", None, 864e5, None]]
    assert data.class_index == 3
    assert rows_of(match(frame, data.header)) == rows_of(Instances.from_pandas(data.to_pandas())) == rows_of(data)
    assert match_values(frame.iloc[0].to_dict(), data.header)[0, 4] == 1000


@given(tables())
def test_a_frame_gives_back_the_table(data):
    again = Instances.from_pandas(data.to_pandas())
    assert (again.attributes, rows_of(again)) == (data.attributes, rows_of(data))


@pytest.mark.parametrize(
    "rows",
    [
        {"code": True, "size": 3, "other": "x"},
        [{"code": "TRUE", "size": "3"}],
        pd.DataFrame({"code": ["TRUE"], "size": [3]}),
        pd.Series({"code": "TRUE", "size": 3}),
        np.array([(True, 3)], [("code", bool), ("size", float)]),
        [3, None, "TRUE"],
        [[3, "TRUE"]],
        Instances([Attribute("code", "nominal", ["unused", "TRUE"]), Attribute("size")], [[1, 3]]),
        Instance(HEADER, np.array([3, np.nan, 1])),
    ],
)
def test_every_form_of_a_row(rows):
    assert rows_of(match(rows, HEADER)) == [[3, None, "TRUE"]]
    assert match_values(rows, HEADER)[:, [0, 2]].tolist() == [[3, 1]]


def test_unseen_labels_give_one_warning():
    with pytest.warns(J48pyWarning, match=r"'5' of 'code' \(2 rows\), '6' of") as caught:
        data = match(pd.DataFrame({"size": 1, "code": [2, 5, 5, 6, np.nan]}), HEADER)
    assert ([row[2] for row in rows_of(data)], len(caught)) == (["2", None, None, None, None], 1)


def test_an_unknown_class_matters_only_for_scoring():
    row = {"size": 1, "ripe": "maybe", "code": "2"}
    assert match_values([row], HEADER).shape == (1, 3)
    with pytest.raises(DataError, match="'maybe'"):
        match(row, HEADER)


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ({"size": 1}, "'code'"),
        ({"size": "big", "code": "2"}, "'big' is not a number"),
        ({"size": [1], "code": "2"}, "number"),
        ({"size": np.arange(2), "code": "2"}, "number"),
        (np.array([[1, 2]]), "a label or the index"),
        (Instance(HEADER, np.array([1.0, 0, 9])), "not the index"),
        (np.zeros((1, 5)), "rows of 2 cells"),
        ("file.arff", "Expected Instances"),
        (Instances([Attribute("size", "date"), HEADER.attributes[2]], [[1, 0]]), "date here, but numeric"),
    ],
)
def test_refusals(rows, words):
    with pytest.raises(DataError, match=words):
        match_values(rows, HEADER)


def test_strings_are_remapped():
    header = Header([Attribute("note", "string", ["a"]), Attribute("y")])
    data = Instances([Attribute("note", "string", ["b", "a"]), Attribute("y")], [[0, 1], [1, 2]])
    assert rows_of(match(data, header)) == [[None, 1], ["a", 2]]
    assert rows_of(match(data, header, keep_strings=True)) == [["b", 1], ["a", 2]]


def test_a_model_takes_frames():
    frame = example("weather").to_pandas()
    model = J48().build_classifier(frame[frame.columns[::-1]], "play")
    assert model.predict(frame).tolist() == frame["play"].tolist()  # Quinlan's tree makes no errors

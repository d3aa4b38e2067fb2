"""A label is found however a library spells it, and a column that cannot be meant so is refused."""

import io

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GroupKFold, cross_val_score

import j48py
from j48py import J48, DataError, J48pyWarning
from j48py.sklearn import NaiveBayesClassifier

CLASSES = ["a", "b"] * 6
PAIRS = {
    "days": pd.date_range("2020-01-01", periods=2),
    "moments": pd.to_datetime(["2020-01-01 10:00:00.25", "2020-01-01 11:00:00.00"]),
    "zoned": pd.date_range("2020-01-01", periods=2, tz="+01:00"),
    "months": pd.period_range("2020-01", periods=2, freq="M"),
    "hours": pd.period_range("2020-01-01", periods=2, freq="h"),
    "durations": pd.to_timedelta([1, 25], "h"),
}


def trained(pair):
    frame = pd.DataFrame({"x": pd.Categorical(list(pair) * (len(CLASSES) // len(pair))), "y": CLASSES})
    return frame, J48().build_classifier(frame)


def csv(text, **options):
    return j48py.read(io.StringIO(text), **options)


@pytest.mark.parametrize("kind", PAIRS)
def test_times_through_other_libraries(kind):
    polars, arrow = pytest.importorskip("polars"), pytest.importorskip("pyarrow")
    frame, model = trained(PAIRS[kind])
    plain = frame.astype({"x": PAIRS[kind].dtype})
    try:
        polars.from_pandas(frame), arrow.table(frame)
    except arrow.ArrowInvalid:
        pytest.skip("an old pandas cannot hand categories that are periods to Arrow")
    others = [polars.from_pandas(frame), arrow.table(frame), arrow.table(plain), j48py.Instances.from_pandas(plain)]
    texts = [frame.to_csv(index=False), plain.to_csv(index=False)]
    texts += [others[0].write_csv()] if kind in ("days", "moments", "zoned") else []
    for rows in [plain, *others, *map(csv, texts), *(csv(text, like=model) for text in texts)]:
        assert model.predict(rows).tolist() == CLASSES
    assert J48().build_classifier(arrow.table(frame)).predict(frame).tolist() == CLASSES
    exec(j48py.to_python(model), exported := {})
    assert [exported["predict"](row) for row in arrow.table(plain).to_pandas().to_dict("records")] == CLASSES
    assert [exported["predict"]({"x": cell}) for cell in plain["x"].to_numpy()] == CLASSES
    assert [exported["predict"]({"x": line.split(",")[0]}) for line in texts[-1].splitlines()[1:]] == CLASSES


@pytest.mark.parametrize(
    ("labels", "cells"),
    [
        (["TRUE", "FALSE"], [1, 0]),
        (["true", "false"], [1.0, 0.0]),
        ([True, False], ["1", "0"]),
        ([1, 0], ["TRUE", "false"]),
        (["1", "0"], [True, False]),
        ([1.5, 2.0], ["1.50", "2.00"]),
    ],
)
def test_truths_and_numbers(labels, cells):
    _, model = trained(labels)
    text = "x,z\n{},p\n{},q".format(*cells)
    for rows in pd.DataFrame({"x": cells}), {"x": cells}, csv(text), csv(text, like=model):
        assert model.predict(rows).tolist() == ["a", "b"]
    exec(j48py.to_python(model), exported := {})
    assert [exported["predict"]({"x": cell}) for cell in cells] == ["a", "b"]


def test_a_boolean_among_numbers_is_no_index():
    model = J48().build_classifier({"n": [0] * 12, "x": ["TRUE", "FALSE"] * 6, "y": CLASSES})
    assert model.predict([[0.5, True], [0.5, False]]).tolist() == ["a", "b"]


@pytest.mark.parametrize(
    ("labels", "cells"),
    [
        (["male", "female"], [0]),
        (["yes", "no"], [True]),
        ([True, False], ["yes"]),
        (["male", "female"], ["Male", None]),
        (["male", "female"], ["M", "F"] * 5),
        (["m", "f"], ["male", "female"]),
        (["dark red", "pale"], ["Dark_Red"]),
        (["yes", "no"], ["Y"]),
        (["male", "female"], [10, 20]),
        ([1, 2], ["low", "high"]),
        (PAIRS["days"], ["1/1/2020"]),
        (PAIRS["months"], [600]),
    ],
)
def test_a_column_in_which_nothing_matches_is_refused(labels, cells):
    with pytest.raises(DataError, match=r"no value of 'x', such as .* is among its labels"):
        trained(labels)[1].predict({"x": cells})


@pytest.mark.parametrize(
    ("labels", "cells"),
    [
        ("pq", ["r", "s"]),
        ("pq", ["r"] * 20),
        ("pq", ["r", "s"] * 10),
        (["2020-01", "2020-02"], ["2020-03", "2020-04"] * 10),
        ([2019, 2020], [2021, 2022] * 10),
        ([10, 20], [1, 2]),
        ([2, 4], ["more"]),
        ([True, False], ["unknown"]),
        (["ford", "fiat"], ["500"]),
        (["A+", "B+"], ["A-"]),
        ("pq", ["p", *range(20)]),
        ("ABCDEFGHIJKL", "mnopqrstuvw"),
    ],
)
@pytest.mark.filterwarnings("ignore:.*identifier")
def test_labels_that_may_be_new_are_missing(labels, cells):
    model = j48py.NaiveBayes().build_classifier(
        {"x": pd.Series(list(labels) * (12 // len(labels)), dtype="category"), "y": CLASSES}
    )
    with pytest.warns(J48pyWarning, match="taken as missing"):
        assert model.distributions_for_instances({"x": list(cells)})[-1].tolist() == [0.5, 0.5]


def test_a_fold_may_hold_only_other_groups():
    towns = np.repeat(["Ayr", "Bath", "Cork", "Derby", "Ely", "Fife"], 12)
    x, y = pd.DataFrame({"town": towns, "size": [1, 9] * 36}), ["small", "large"] * 36
    with pytest.warns(J48pyWarning, match="taken as missing"):
        scores = cross_val_score(NaiveBayesClassifier(), x, y, groups=towns, cv=GroupKFold(2), error_score="raise")
    assert scores.tolist() == [1, 1]


def test_a_dict_of_lists_is_a_table():
    _, model = trained("pq")
    assert model.predict({"x": ["q"]}).tolist() == ["b"]
    assert len(j48py.ZeroR().build_classifier({"x": CLASSES, "y": CLASSES}).predict({"x": CLASSES})) == len(CLASSES)
    assert model.predict({"x": np.array(["q", "p"]), "z": range(2)}).tolist() == ["b", "a"]
    with pytest.raises(DataError, match="from 1 to 2 cells"):
        model.predict({"x": ["q"], "z": [1, 2]})

import math
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression

import j48py
from j48py import DataError, Experiment, J48pyError, J48pyWarning, OptionError, ZeroR
from j48py.cli import main
from j48py.experiment import Results, experiment
from j48py.experiment.journal import open_journal
from tests.experiment.cases import LABELLED, NUMERIC, SCHEMES, WEKA, timeless
from tests.tables import make_table

DATA = LABELLED["first"]


class Counting(ZeroR):
    """Is interrupted when `allowed` models have been built."""

    built, allowed = 0, math.inf

    def learn(self, data):
        if Counting.built >= Counting.allowed:
            raise KeyboardInterrupt
        Counting.built += 1
        super().learn(data)


class Faulty(ZeroR):
    def learn(self, data):
        raise ZeroDivisionError("oops")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("J48PY_THREADS", "1")
    Counting.built, Counting.allowed = 0, math.inf


@pytest.mark.parametrize(
    ("file", "data", "schemes", "settings"),
    [
        ("folds.csv", LABELLED, SCHEMES, {"folds": 4}),
        ("splits.csv", LABELLED, "J48", {"split_percentage": 66}),
        ("ordered.csv", LABELLED, "J48", {"split_percentage": 66, "preserve_order": True}),
        ("numeric.arff", NUMERIC, "REPTree", {"split_percentage": 66}),
    ],
)
def test_rows_equal_wekas(file, data, schemes, settings):
    def place(row):
        return [cell for column, cell in row.items() if column.startswith("Key_")]

    ours, theirs = Experiment(data, schemes, runs=2, **settings).run(), Results.read(WEKA / file)
    assert ours.columns[:15] == theirs.columns[:15]
    for row, wanted in zip(sorted(timeless(ours), key=place), sorted(theirs, key=place), strict=True):
        del row["Dataset_checksum"]
        margin = 1e-6 if file.endswith("arff") else 1e-12
        assert row == pytest.approx({column: wanted[column] for column in row}, abs=margin, nan_ok=True)


def test_the_test_size_counts_rows_not_weight():
    rows = Experiment(DATA.with_weights([1000] * len(DATA)), "ZeroR", runs=1).run()
    assert {row["Number_of_testing_instances"] for row in rows} == {9}


def test_equal_relation_names_stay_apart():
    rows = Experiment([DATA, make_table(seed=9), DATA], "ZeroR", runs=1, folds=2).run()
    assert [row["Key_Dataset"] for row in rows][::2] == ["data", "data (2)", "data (3)"]


def test_cutting_runs_into_pieces_changes_nothing(monkeypatch):
    plan = Experiment(DATA, "J48", runs=2, folds=13)
    whole = plan.run()
    monkeypatch.setattr(experiment, "LEAST_CELLS_TO_CUT", 0)
    assert repr(timeless(plan.run())) == repr(timeless(whole))


@pytest.mark.parametrize("out", ["r.csv", "r.arff"])
def test_carries_on_after_an_interruption_and_a_torn_line(out):
    plan = Experiment(DATA, Counting(), runs=5, folds=2)
    Counting.allowed = 7
    with pytest.raises(KeyboardInterrupt):
        plan.run(out)
    journal = Path(f"{out}.journal")
    journal.write_bytes(journal.read_bytes()[:-9])
    Counting.built, Counting.allowed = 0, math.inf
    plan.run(out)
    assert Counting.built == 6
    written = Path(out).read_bytes()
    plan.run(out)
    assert (Counting.built, Path(out).read_bytes()) == (6, written)
    assert repr(timeless(Results.read(out))) == repr(timeless(plan.run()))


def test_an_experiment_may_grow():
    Experiment(DATA, Counting(), runs=1, folds=2).run("r.csv")
    Experiment(LABELLED, ["J48", Counting()], runs=2, folds=2).run("r.csv")
    assert (Counting.built, len(Results.read("r.csv"))) == (8, 16)


@pytest.mark.parametrize(
    "change",
    [
        {"data": DATA[1:]},
        {"data": DATA.with_weights([2] * len(DATA))},
        {"schemes": "J48 -U"},
        {"folds": 3},
        {"runs": 1},
        {"ir_class": 1},
    ],
)
def test_other_work_is_neither_mixed_in_nor_lost(change):
    plan = {"data": DATA, "schemes": "J48", "runs": 2, "folds": 2}
    Experiment(**plan).run("r.csv")
    before = Path("r.csv").read_bytes()
    with pytest.raises(DataError, match="other data, schemes or settings"):
        Experiment(**plan | change).run("r.csv")
    assert Path("r.csv").read_bytes() == before


@pytest.mark.parametrize(("name", "ran_before"), [("r.csv", False), ("r.csv", True), ("r.csv.journal", False)])
def test_a_foreign_or_edited_file_is_left_alone(name, ran_before):
    plan = Experiment(DATA, "ZeroR", runs=1)
    if ran_before:
        plan.run("r.csv")
    Path(name).write_text("mine")
    with pytest.raises(DataError, match="Choose another name"):
        plan.run("r.csv")
    assert Path(name).read_text() == "mine"


def test_failures_do_not_lose_the_rest():
    with pytest.warns(J48pyWarning) as warned:
        results = Experiment([DATA, "gone.arff", make_table(classes=0), DATA[:3]], ["J48", Faulty()], runs=1).run(
            "r.csv"
        )
    assert len(results) == len(Results.read("r.csv")) == 10
    assert len(results.failures) == len(warned) == 5
    assert results.failures[-1].reason == "ZeroDivisionError: oops"


def test_command_line(capsys):
    j48py.write(DATA, "d.arff")
    command = [
        "experiment",
        "--data",
        "d.arff",
        "gone.arff",
        "--scheme",
        "J48 -C 0.1",
        "--scheme",
        "ZeroR",
        "--runs",
        "2",
    ]
    assert main([*command, "--out", "r.csv"]) == 1
    assert "gone.arff failed" in capsys.readouterr().err
    assert len(Results.read("r.csv")) == 40
    assert main([*command, "--out", "d.arff"]) == 1
    assert len(j48py.read("d.arff")) == len(DATA)


@given(st.text(st.sampled_from("a ,'\"\\=-@%\n054?é"), min_size=1))
def test_any_name_survives_the_files_and_is_no_formula(name):
    results = Experiment({name: DATA}, "ZeroR", runs=1, folds=2).run()
    for file in ("names.csv", "names.arff"):
        results.save(file)
        assert repr(Results.read(file).rows) == repr(results.rows)
    assert not any(
        cell.lstrip().startswith(("=", "@", "-a")) for cell in results.to_csv().replace("\n", ",").split(",")
    )


@pytest.mark.parametrize(
    "settings",
    [
        {"runs": 0},
        {"runs": 10**9},
        {"folds": 1},
        {"folds": 5, "split_percentage": 50},
        {"preserve_order": True},
        {"schemes": []},
        {"schemes": ["J48", "J48 -C 0.25"]},
        {"schemes": "J49"},
    ],
)
def test_wrong_settings(settings):
    with pytest.raises(OptionError):
        Experiment(**{"data": DATA, "schemes": "J48"} | settings)


def test_nothing_is_written_if_everything_fails():
    with pytest.warns(J48pyWarning), pytest.raises(J48pyError, match="Every part"):
        Experiment("gone.arff", "J48").run("r.csv")
    assert not list(Path().iterdir())


def test_a_file_that_is_briefly_absent_loses_nothing():
    for name, table in LABELLED.items():
        j48py.write(table, f"{name}.arff")
    plan = Experiment([f"{name}.arff" for name in LABELLED], Counting(), runs=1, folds=2)
    plan.run("r.csv")
    whole = Path("r.csv").read_bytes()
    Path("first.arff").rename("away")
    with pytest.warns(J48pyWarning, match="are kept"):
        assert len(plan.run("r.csv").failures) == 1
    assert Path("r.csv").read_bytes() == whole
    Path("away").rename("first.arff")
    assert not plan.run("r.csv").failures
    assert (Counting.built, Path("r.csv").read_bytes()) == (4, whole)


@pytest.mark.parametrize("schemes", [["J48", "ZeroR"], ["ZeroR", "J48"], ["M5P", "ZeroR"]])
def test_a_scheme_may_be_added_where_the_class_could_be_numbers_or_labels(schemes):
    Path("d.csv").write_text("size,grade\n" + "".join(f"{row},{row // 10}\n" for row in range(30)))
    for count in 1, 2, 2:
        assert (
            main(["experiment", "--data", "d.csv", "--runs", "1", "--out", "r.csv", "--scheme", *schemes[:count]]) == 0
        )
    assert ["Percent_correct" in row for row in Results.read("r.csv")] == ["J48" in schemes] * 20


def test_a_second_run_on_one_output_is_refused():
    plan = Experiment(DATA, Counting(), runs=1)
    with open_journal("r.csv"), pytest.raises(DataError, match="another experiment is writing"):
        plan.run("r.csv")
    assert Counting.built == 0
    assert len(plan.run("r.csv")) == 10


STUDY = """
import j48py
from sklearn.feature_selection import SelectKBest, f_classif
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

steps = FunctionTransformer(lambda x: x * 2), SelectKBest(f_classif, k=2), GaussianNB()
j48py.Experiment("example:iris", make_pipeline(*steps), runs=1, folds=2).run("r.csv")
"""


@pytest.mark.large
def test_another_process_carries_on_with_a_pipeline():
    Path("study.py").write_text(STUDY)
    written = []
    for seed in "12":
        subprocess.run([sys.executable, "study.py"], check=True, env=os.environ | {"PYTHONHASHSEED": seed})
        written.append(Path("r.csv").read_bytes())
    assert written[0] == written[1]


OWN_SCHEME = """
import j48py

STEP = 1

def thinned(data):
    return data[0::STEP]

class MyJ48(j48py.J48):
    last = 90

    def learn(self, data):
        super().learn(thinned(data)[: self.last])  # a remark
"""


@pytest.mark.parametrize(
    ("old", "new"),
    [("STEP = 1", "STEP = 2"), ("[0:", "[1:"), ("90", "20"), ("thinned(data)[", "data["), ("a remark", "")],
)
def test_a_scheme_of_ones_own_has_its_name_and_is_known_by_its_code(old, new, monkeypatch):
    def run(source):
        Path("my_module.py").write_text(source)
        try:
            return Experiment(DATA, ["my_module.MyJ48 -M 3", "J48"], runs=1, folds=2).run("r.csv")
        finally:
            del sys.modules["my_module"]

    monkeypatch.syspath_prepend(Path.cwd())
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    first = run(OWN_SCHEME)
    assert j48py.compare("r.csv", base="MyJ48").schemes[0] == "my_module.MyJ48 '-C 0.25 -M 3' 1"
    if new:
        with pytest.raises(DataError, match="other code"):
            run(OWN_SCHEME.replace(old, new))
    else:
        assert repr(run(OWN_SCHEME.replace(old, new)).rows) == repr(first.rows)


def test_a_class_that_could_be_a_label_or_a_place_is_refused(capsys):
    Path("d.csv").write_text("size,ill\n" + "0,0\n" * 15 + "1,1\n" * 5)
    command = ["experiment", "--data", "d.csv", "--scheme", "J48", "--runs", "1", "--out", "r.csv", "--ir-class"]
    assert main([*command, "1"]) == 1
    assert "Give --ir-class label:1 or --ir-class label:0" in capsys.readouterr().err
    assert main([*command, "label:1"]) == 0
    assert sum(row["Num_true_positives"] for row in Results.read("r.csv")) == 5


def test_a_changed_file_of_costs_is_other_work():
    plan = Experiment(LABELLED["second set"], "CostSensitiveClassifier -C my.cost -W J48", runs=1, folds=2)
    Path("my.cost").write_text("2 2\n0 1\n5 0\n")
    plan.run("r.csv")
    Path("my.cost").write_text("2 2\n0 1\n9 0\n")
    with pytest.raises(DataError, match="other data, schemes or settings"):
        plan.run("r.csv")


def test_names_and_bare_estimators():
    results = Experiment(DATA, LogisticRegression(C=2), runs=1, folds=2).run()
    assert j48py.compare(results, base="LogisticRegression").schemes == ["LogisticRegression LogisticRegression(C=2) 1"]
    schemes = ["--scheme", "J48", "small tree=J48 -M 9", "J48 again=J48"]
    assert main(["experiment", "--data", "example:iris", "--runs", "1", "--out", "r.arff", *schemes]) == 0
    comparison = j48py.compare("r.arff", base="small tree")
    assert (comparison.schemes[1:], comparison.base) == (["small tree", "J48 again"], 1)


def test_data_sets_of_one_name_stay_apart_across_files():
    rescaled = j48py.filters.Normalize().apply(DATA)
    for file, data, scheme in ("a.csv", DATA, "J48"), ("b.arff", rescaled, "ZeroR"), ("c.csv", DATA, "ZeroR"):
        Experiment({"data": data}, scheme, runs=1).run(file)
    comparison = j48py.compare(["a.csv", "b.arff", "c.csv"])
    assert comparison.datasets == ["data", "data (2)"]
    assert [row[1].num_pairs for row in comparison.tests] == [10, 0]

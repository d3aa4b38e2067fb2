import math
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import j48py
from j48py import DataError, Experiment, J48pyError, J48pyWarning, OptionError, ZeroR
from j48py.cli import main
from j48py.experiment import Results, experiment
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

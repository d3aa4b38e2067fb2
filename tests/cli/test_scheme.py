"""reports/weka.txt holds what Weka 3.9.6 prints for each of its commands, with the times set to 0."""

import csv
import re
import shlex
import shutil
from pathlib import Path

import pytest

from j48py.cli import main
from j48py.models.registry import SCHEMES

REPORTS = Path(__file__).parent / "reports"
ENTRIES = re.split(r"^\$ ", (REPORTS / "weka.txt").read_text(), flags=re.MULTILINE)[1:]
WEKA = dict(entry.split("\n", 1) for entry in ENTRIES)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(REPORTS, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def printed(capsys):
    def run(command):
        status = main(shlex.split(command))
        out, err = capsys.readouterr()
        assert (status, err) == (0, "")
        return re.sub(r"[\d.]+ seconds", "0 seconds", out)

    return run


def write_arff(name, labels, rows):
    Path(name).write_text(f"@relation r\n@attribute x numeric\n@attribute y {labels}\n@data\n" + "\n".join(rows))


@pytest.mark.parametrize("command", WEKA)
def test_prints_what_weka_prints(printed, command):
    assert printed(command) == WEKA[command]


def test_full_class_name_and_flags_without_effect(printed):
    plain = printed("J48 -t labels.arff")
    assert printed("weka.classifiers.trees.J48 -i -force-batch-training -t labels.arff -c last") == plain
    assert printed("J48 -c y -t labels.arff") == plain


def test_threshold_file(printed):
    write_arff("t.arff", "{a,b}", ["1,a", "2,a", "3.5,a", "8,b", "9,b", "10,b", "2.5,b"])
    printed("J48 -t t.arff -no-cv -threshold-file curve.csv")
    assert Path("curve.csv").read_text().splitlines()[1:] == [
        "3,0,4,0,1,1,0.428571,1,0.571429,0.6,1,1,0",
        "3,0,1,3,0.25,1,0.75,1,0.25,0.857143,0.571429,1.75,0.75",
        "0,3,0,4,0,0,?,0,?,?,0,?,0.75001",
    ]
    printed("J48 -t t.arff -no-cv -threshold-file curve.arff -threshold-label b")
    assert Path("curve.arff").read_text().startswith("@relation ThresholdCurve\n\n@attribute 'True Positives' numeric")
    assert "@data\n4,0,3,0," in Path("curve.arff").read_text()


def test_a_loaded_model_has_no_relative_errors(printed):
    built = printed("J48 -t labels.arff -T weighted.arff -v -d model.json")
    loaded = printed("J48 -l model.json -T weighted.arff")
    assert loaded == re.sub(r"(Relative absolute|Root relative).*\n", "", built) != built


def test_graph_also_saves_the_model(printed):
    assert printed("J48 -t labels.arff -g -d model.json") == printed("J48 -l model.json -g")


def test_split_is_evaluated_under_no_cv_and_v(printed):
    assert "=== Error on test split ===" in printed("J48 -t labels.arff -split-percentage 50 -no-cv -v")


def test_listing_shows_a_prediction_of_zero(printed):
    write_arff("zero.arff", "numeric", ["1,-1", "2,1"])
    assert "1,-1,0,1\n2,1,0,-1\n" in printed("ZeroR -t zero.arff -no-cv -classifications CSV")


def test_csv_listing_keeps_its_columns_and_shows_a_missing_class(printed):
    write_arff("comma.arff", "{'a,b',c}", ["1,'a,b'", "2,'a,b'", "-3,?"])
    printed('J48 -t comma.arff -no-cv -classifications "CSV -p 1 -file out.csv"')
    rows = list(csv.reader(Path("out.csv").read_text().splitlines()))
    assert rows[1] == ["1", "1:'a,b'", "1:'a,b'", "", "1", "1"]
    assert rows[3] == ["3", "?", "1:'a,b'", "", "1", "-3"]


def test_reading_options_mix_with_wekas_flags(printed):
    Path("d.csv").write_text("a note\nx;y\n1;p\n2;p\n8;q\n9;q\n")
    assert "x <= 2: p (2.0)" in printed("J48 --delimiter ';' -t d.csv -M 1 --skip-rows 1 -no-cv")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("J49 -t labels.arff", "The nearest is J48"),
        ("-t labels.arff", "Name a scheme"),
        ("J48 -C 0.1", "Add -t FILE"),
        ("J48 -t labels.arff -Z", "no option '-Z'"),
        ("J48 -t labels.arff -t labels.arff", "-t was given twice"),
        ("J48 -t labels.arff -x", "needs a value"),
        ("J48 -t labels.arff -x 1", "-x (folds) must be"),
        ("J48 -t labels.arff -x 25", "labels.arff: 25 folds need 25 rows"),
        ("J48 -t labels.arff -c 4", "4"),
        ("J48 -t nowhere.arff", "nowhere.arff"),
        ("J48 -t numbers.arff", "needs a nominal class"),
        ("J48 -t labels.arff -T labels.arff -no-cv", "-T cannot be used with -no-cv"),
        ("J48 -t labels.arff -split-percentage 100", "below 100"),
        ("J48 -t labels.arff -split-percentage 50 -x 3", "cannot be used with -x"),
        ("J48 -t labels.arff -preserve-order", "without -split-percentage"),
        ("J48 -t labels.arff -distribution", "without -p"),
        ("J48 -t labels.arff -p 9", "9"),
        ("J48 -t labels.arff -classifications HTML", "The nearest is CSV"),
        ("J48 -t labels.arff -toggle Kapa", "no metric 'kapa'"),
        ("J48 -t labels.arff -z Tree", "no Java"),
        ("J48 -l model.json", "Add -T"),
        ("J48 -l model.json -T labels.arff -U", "keeps its own options"),
        ("J48 -t labels.arff -d labels.arff", "would be lost"),
        ("J48 -t labels.arff -threshold-file ./labels.arff", "would be lost"),
        ("J48 -t labels.arff -d no/model.json", "folder does not exist"),
        ("J48 -t labels.arff -threshold-file c.txt", "must end in"),
        ("J48 -t labels.arff -threshold-file c.csv -v -no-cv", "Nothing is evaluated"),
        ("J48 -t labels.arff -threshold-file c.csv -threshold-label z", "no class 'z'"),
        ("ZeroR -t numbers.arff -x 2 -threshold-file c.csv", "needs a nominal class"),
        ("ZeroR -t numbers.arff -x 2 -m full.cost", "needs a nominal class"),
        ("J48 -t labels.arff -c 2 -m full.cost", "is for 3 classes"),
        ("J48 -t labels.arff -m labels.arff", "labels.arff, line 1"),
    ],
)
def test_refusals_come_before_any_output(capsys, command, message):
    assert main(shlex.split(command)) in (1, 2)
    out, err = capsys.readouterr()
    assert not out
    assert message in err


@pytest.mark.parametrize("name", SCHEMES.places)
def test_help_lists_every_option(printed, name):
    words = printed(f"{name} --help").replace(":", " ").split()
    assert {each.flag for each in SCHEMES.find(name).list_options()} | {"-t", "--delimiter"} <= set(words)

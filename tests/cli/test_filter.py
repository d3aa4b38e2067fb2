"""Filters and converters as commands. The expected texts are Weka 3.9.6's."""

import io
import subprocess
import sys
from pathlib import Path

import pytest

import j48py
from j48py.cli import main
from j48py.filters.registry import FILTERS

HEAD = "@relation c\n\n@attribute n numeric\n@attribute 'my name' string\n"
HEAD += "@attribute d date yyyy-MM-dd\n@attribute k {3,1}\n"
ROWS = "1.123457,'a b',2020-01-02,3\n2,c;d,2020-02-03,1\n?,?,?,3\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("c.csv").write_text("n,my name,d,k\n1.1234567,a b,2020-01-02,3\n2,c;d,2020-02-03,1\nX,,,3\n")
    Path("c.arff").write_text(f"{HEAD}\n@data\n{ROWS}")

    def run(line, status=0):
        assert main(line.split()) == status
        return capsys.readouterr()[status > 0]

    return run


def test_csv_loader(run):
    line = "weka.core.converters.CSVLoader c.csv -M X -D 3 -format yyyy-MM-dd -S 2 -N last"
    assert run(f"{line} -decimal 6") == f"{HEAD}\n@data\n\n{ROWS}"
    assert "\n1.1234567," in run(line)
    plain = run("CSVLoader c.csv -M X -L k:1,2,3")
    assert "@attribute d {2020-01-02,2020-02-03}\n@attribute k {1,2,3}" in plain and plain.endswith("?,?,?,3\n")
    assert "@attribute att4 {k,3,1}" in run("CSVLoader c.csv -H -N first-last")


def test_savers(run):
    rows = "1.123457;'a b';2020-01-02;3\n2;'c;d';2020-02-03;1\nX;X;X;3\n"
    assert run("CSVSaver -i c.arff -F ; -M X") == f"n;my name;d;k\n{rows}"
    assert run("CSVSaver -i c.arff -o o.txt") == run("ArffSaver -i c.arff -o o.arff") == ""
    assert Path("o.csv").read_text() == f"n,'my name',d,k\n{ROWS}"
    assert Path("o.arff").read_text() == Path("c.arff").read_text()
    assert run("ArffSaver -i c.arff") == run("weka.Run .ArffLoader c.arff") == f"{HEAD}\n@data\n\n{ROWS}"


def test_a_filter_in_a_pipe_has_no_class(run, monkeypatch):
    text = b"@relation r\n@attribute x real\n@data\n0\n1,{0.1234567}\n{0 3}\n"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text)))
    assert run("weka.Run .Normalize -decimal 6") == (
        "@relation r-weka.filters.unsupervised.attribute.Normalize-S1.0-T0.0\n\n@attribute x numeric\n\n@data\n\n"
        "0\n0.333333,{0.123457}\n{0 1}\n"
    )


def test_batch_mode_learns_from_the_first_file_only(run):
    Path("a.csv").write_text("x,y\n0,1\n3,2\n")
    Path("b.csv").write_text("y,x\n5,1\n")
    run("Normalize -c last -b -i a.csv -o a.arff -r b.csv -s b.arff")
    assert j48py.read("a.arff").values.tolist() == [[0, 1], [1, 2]]
    assert j48py.read("b.arff").values.tolist() == [[1 / 3, 5]]
    assert run("Normalize -b -i a.csv -r b.csv").count("@relation") == 2


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("SMOTE -i c.arff", 2, "Add -c last"),
        ("Remove -i c.arff -o c.arff", 2, "would be lost"),
        ("ArffSaver -i c.arff -o c.txt", 2, "would be lost"),
        ("Remove -b -i c.arff", 2, "Add -r"),
        ("Resample -i c.arff", 2, "could be"),
        ("weka.filters.unsupervised.attribute.Absent", 2, "no filter"),
        ("weka.core.converters.JSONSaver", 2, "no converter"),
        ("CSVLoader c.csv -B 5", 2, "needs no buffer"),
        ("CSVLoader c.csv -L 4:3", 1, "line 3: '1' is not a label"),
        ("CSVLoader c.csv -R 2", 1, "line 2: 'a b' is not a number"),
    ],
)
def test_refusals(run, line, status, words):
    assert words in run(line, status)


def test_an_evaluator_is_a_command(run):
    assert "Selected attributes: 1,3,4,2 : 4" in run("weka.Run .InfoGainAttributeEval -i example:weather")


@pytest.mark.parametrize("name", [*FILTERS.places, "CSVLoader", "CSVSaver"])
def test_help(run, name):
    text = run(f"{name} -h")
    assert text.startswith(f"usage: j48py {name} ") and "-decimal N" in text


def test_a_saver_replaces_no_file_that_was_not_named(run):
    before = Path("c.arff").read_text()
    assert main(["ArffSaver", "-i", "example:iris", "-o", "c.txt"]) == 2
    assert Path("c.arff").read_text() == before


@pytest.mark.skipif(sys.platform == "win32", reason="has no /dev/stdin")
def test_the_file_on_standard_input_is_an_input(run):
    with Path("c.arff").open() as rows:
        command = [sys.executable, "-m", "j48py", "Remove", "-R", "1", "-o", "c.arff"]
        assert b"would be lost" in subprocess.run(command, stdin=rows, capture_output=True, check=False).stderr


def test_the_relation_names_a_selection_once(run, capsys):
    assert main(["weka.Run", "-no-scan", "-no-load", "AttributeSelection", "-i", "example:iris"]) == 0
    assert capsys.readouterr().out.count("CfsSubsetEval") == 1


def test_files_are_appended_merged_and_shuffled(run, capsys):
    def table(*words):
        assert main(["weka.core.Instances", *words]) == 0
        return j48py.read(io.StringIO(capsys.readouterr().out))

    assert str(table("append", "c.arff", "c.arff")).endswith((ROWS * 2).rstrip())
    j48py.write(j48py.example("iris")[:3], "i.arff")
    assert table("merge", "c.arff", "i.arff").values.shape == (3, 9)
    assert [row.string_value(1) for row in table("randomize", "1", "c.arff")] == ["c;d", "?", "a b"]
    assert main(["weka.core.Instances", "append", "c.arff", "i.arff"]) == 2

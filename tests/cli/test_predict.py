import csv

import pytest

import j48py
from j48py import J48, Attribute, Instances
from j48py.cli import main


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    j48py.save(J48().build_classifier(j48py.example("weather")), "model.json")
    (tmp_path / "new.csv").write_text(
        "id,windy,humidity,outlook,temperature\n1,TRUE,high,rainy,hot\n2,FALSE,high,?,hot\n"
    )
    return tmp_path


def test_rows_are_matched_by_name_and_need_no_class(capsys):
    assert main(["predict", "model.json", "new.csv"]) == 0
    header, first, second = csv.reader(capsys.readouterr().out.splitlines())
    assert (header, first) == (["row", "predicted", "p(yes)", "p(no)"], ["1", "no", "0", "1"])
    # Of the 14 days, the 5 sunny ones say no where it is humid.
    assert second[:2] == ["2", "yes"]
    assert list(map(float, second[2:])) == pytest.approx([9 / 14, 5 / 14])


def test_out_gets_what_would_be_printed(folder, capsys, monkeypatch):
    main(["predict", "model.json", "example:weather"])
    printed = capsys.readouterr().out
    monkeypatch.setattr("j48py.cli.predict.ROWS_AT_ONCE", 4)
    assert main(["predict", "model.json", "example:weather", "--out", "out.csv"]) == 0
    assert (folder / "out.csv").read_text() == printed
    assert len(printed.splitlines()) == 15


@pytest.mark.parametrize(
    ("target", "value", "text"),
    [(Attribute("y"), 0.1, "0.1"), (Attribute("y", "date", date_format="yyyy-MM-dd"), 86_400_000, "1970-01-02")],
)
def test_numbers_and_dates(folder, capsys, target, value, text):
    j48py.save(j48py.ZeroR().build_classifier(Instances([Attribute("id"), target], [[0, value]])), "zero.json")
    assert main(["predict", "zero.json", "new.csv"]) == 0
    assert capsys.readouterr().out == f"row,predicted\n1,{text}\n2,{text}\n"


def test_a_label_is_never_a_formula(capsys):
    data = Instances([Attribute("id"), Attribute("y", "nominal", ["=1+1", "a,b"])], [[0, 0]])
    j48py.save(J48().build_classifier(data), "odd.json")
    main(["predict", "odd.json", "new.csv"])
    header, first, _ = csv.reader(capsys.readouterr().out.splitlines())
    assert (header[2:], first[1]) == (["p(=1+1)", "p(a,b)"], "'=1+1'")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("model.json new.csv --out new.csv", "would be lost"),
        ("new.csv model.json", "not a model file"),
        ("model.json example:iris", "outlook"),
        ("model.json", "DATA"),
    ],
)
def test_refusals(capsys, arguments, message):
    assert main(["predict", *arguments.split()]) != 0
    out, error = capsys.readouterr()
    assert not out
    assert message in error

import argparse

import pytest

from j48py import J48pyWarning
from j48py.cli import main
from j48py.cli.reading import add_reading_options, read_data


def test_info(tmp_path, capsys):
    (tmp_path / "t.dat").write_text("1|x\n-|x\n4|y\n")
    assert main(["info", str(tmp_path / "t.dat"), "--delimiter", "|", "--no-header", "--missing", "-"]) == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert {"Rows: 3", "1 att1 numeric 1 2 1 to 4", "2 att2 nominal 0 2 {x, y}", "x 2 66.7 %"} <= set(lines)


def test_errors_spell_options_as_flags(tmp_path, capsys):
    (tmp_path / "t.csv").write_text("Survey, 2024\na,b,c\n")
    assert main(["info", str(tmp_path / "t.csv")]) == 1
    assert "--skip-rows 1" in capsys.readouterr().err


def test_a_class_of_whole_numbers_becomes_labels(tmp_path):
    (tmp_path / "t.csv").write_text("a,y,\n1,3,\n2,1,\n")
    add_reading_options(parser := argparse.ArgumentParser())
    with pytest.warns(J48pyWarning, match="'y', holds whole numbers"):
        data = read_data(str(tmp_path / "t.csv"), parser.parse_args([]), nominal_class=True)
    assert [each.values for each in data.attributes] == [(), ("3", "1")]

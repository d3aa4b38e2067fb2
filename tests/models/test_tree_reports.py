"""The trees and forests against what Weka 3.9.6 printed for the same commands, less its timing lines."""

from pathlib import Path

import pytest

import j48py
from j48py.cli import main

FOLDER = Path(__file__).with_name("tree_reports")
PRINTED = "".join("\n" + (FOLDER / name).read_text() for name in ("weka.txt", "forests.txt"))
REPORTS = dict(entry.split("\n", 1) for entry in PRINTED.split("\n$ ")[1:])


@pytest.mark.parametrize("command", REPORTS)
def test_the_report_is_wekas(command, capsys, monkeypatch):
    monkeypatch.chdir(FOLDER)
    assert main(command.split()) == 0
    lines = [line for line in capsys.readouterr().out.split("\n") if not line.startswith("Time taken")]
    assert "\n".join(lines).strip("\n") == REPORTS[command].strip("\n")


def test_reptree_without_attributes_is_zero_r():
    data = j48py.Instances([j48py.Attribute("y", "nominal", "ab")], [[1], [1], [0]])
    model = j48py.REPTree().build_classifier(data)
    assert str(model) == "No attributes other than class. Using ZeroR.\n\nZeroR predicts class value: b"
    assert model.distribution_for_instance(data[0]).tolist() == [0.4, 0.6]

"""Attribute selection as a command."""

import pytest

from j48py.cli import main
from tests.selection.test_using import RANKING, WRAPPED


@pytest.mark.large
@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("InfoGainAttributeEval -i example:iris -x 3", RANKING),
        ("weka.attributeSelection.WrapperSubsetEval -i example:iris -s BestFirst -B J48 -x 2 -- -U", WRAPPED),
    ],
    ids=["ranking", "subset"],
)
def test_wekas_text(command, text, capsys):
    assert main(command.split()) == 0
    assert capsys.readouterr().out == text + "\n"


def test_another_class(capsys):
    assert main(["CfsSubsetEval", "-i", "example:iris", "-c", "first", "-s", "GreedyStepwise -B"]) == 0
    assert "Class (numeric): 1 sepallength):" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("CfsSubsetEval", "-i example:iris -s BestFirst"),
        ("CfsSubsetEval -i example:iris", "Add -s BestFirst"),
        ("CfsSubsetEval -i example:iris -s Ranker", "Search with BestFirst"),
        ("InfoGainAttributeEval -i example:iris -c 1", "numeric class"),
        ("InfoGainAttributeEval -i example:iris -x 999", "fewer folds"),
        ("weka.attributeSelection.BestFirst -i example:iris", "is a search"),
        ("weka.attributeSelection.ReliefFAttributeEval -i example:iris", "no evaluator"),
    ],
)
def test_refusals(command, message, capsys):
    assert main(command.split()) != 0
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(("name", "flag"), [("CfsSubsetEval", "-L"), ("weka.attributeSelection.BestFirst", "-D")])
def test_help(name, flag, capsys):
    assert main([name, "--help"]) == 0
    assert f"\n  {flag} " in capsys.readouterr().out

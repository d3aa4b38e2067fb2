import re
import runpy
from pathlib import Path

import pytest

import j48py
from tests.tables import make_table

ROOT = Path(__file__).parent.parent


@pytest.mark.large
def test_the_comparison_prints_both_tables(tmp_path, capsys):
    j48py.write(make_table(40, classes=0), tmp_path / "small.arff")
    j48py.write(make_table(60, classes=0), tmp_path / "large.arff")
    main = runpy.run_path(str(ROOT / "examples/compare_regressors.py"))["main"]
    main([str(tmp_path), "--max-rows", "50", "--runs", "1", "--jobs", "1"])
    first_cells = [line.split("|")[1].strip() for line in capsys.readouterr().out.splitlines() if line]
    assert first_cells == ["Data", "---", "small", "Better / worse"] * 2


@pytest.mark.large
def test_the_classic_study_ends_in_wins_ties_and_losses(tmp_path, capsys):
    j48py.write(j48py.example("iris"), tmp_path / "iris.arff")
    j48py.write(make_table(40, classes=0), tmp_path / "numbers.arff")
    main = runpy.run_path(str(ROOT / "examples/compare_classifiers.py"))["main"]
    main([str(tmp_path), "--runs", "1", "--jobs", "1"])
    printed = capsys.readouterr().out
    assert "numbers" not in printed
    assert len(re.findall(r"\([01]/[01]/[01]\)", printed)) == 9
    assert " 96.00 |" in printed  # J48's accuracy in Weka's first run


def test_the_classic_study_fails_with_a_message(tmp_path, capsys):
    main = runpy.run_path(str(ROOT / "examples/compare_classifiers.py"))["main"]
    arguments = [str(tmp_path), "--runs", "1", "--jobs", "1", "--schemes", "J48", "OneR"]
    j48py.write(make_table(40, weights=True), tmp_path / "weighted.arff")
    with pytest.warns(j48py.J48pyWarning, match="OneR cannot use weights"), pytest.raises(SystemExit, match="lacks"):
        main(arguments)
    assert "weighted" in capsys.readouterr().out
    (tmp_path / "broken.arff").write_text("junk")
    with pytest.raises(SystemExit, match=r"broken\.arff, line 1"):
        main(arguments)

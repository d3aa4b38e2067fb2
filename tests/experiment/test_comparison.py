import csv
import math
import re
import shlex

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from j48py import DataError, J48pyError, compare
from j48py.cli import main
from j48py.experiment import Results
from j48py.experiment.t_test import paired_test
from tests.experiment.cases import WEKA

ENTRIES = re.split(r"^\$ ", (WEKA / "tables.txt").read_text(), flags=re.MULTILINE)[1:]
TABLES = dict(entry.split("\n", 1) for entry in ENTRIES)
FOLDS = WEKA / "folds.csv"


def changed(**cells):
    return Results(row | cells for row in Results.read(FOLDS))


@pytest.mark.parametrize("flags", TABLES)
def test_tables_equal_wekas(tmp_path, capsys, flags):
    path = tmp_path / "results.csv"
    path.write_text(FOLDS.read_text().replace(",'',", ",none,"))  # Weka's tester takes no empty key from CSV
    assert main(["compare", str(path), *shlex.split(flags)]) == 0
    assert capsys.readouterr().out.partition("(two tailed)\n\n")[2] == TABLES[flags]


@given(st.integers(2, 40), st.integers(0, 1000))
def test_the_correction_only_shrinks_students_t(count, seed):
    base, rival = np.random.default_rng(seed).normal(size=(2, count))
    t = stats.ttest_rel(base, rival).statistic / math.sqrt(1 + count / 9)
    test = paired_test([*zip(base, rival, strict=True), (math.nan, 1)], 1 / 9, 0.05)
    assert test.p_value == pytest.approx(2 * stats.t.sf(abs(t), count - 1))
    assert (test.num_pairs, test.mean, test.std_dev) == pytest.approx((count, rival.mean(), rival.std(ddof=1)))


def test_one_pair_is_a_tie_but_a_constant_difference_is_not():
    assert paired_test([(1, 2)], 0.5, 0.05).mark == ""
    assert paired_test([(1, 2), (2, 3)], 0.5, 0.05).mark == "v"


def test_weights_in_wekas_test_size_change_no_mark():
    assert str(compare(changed(Number_of_testing_instances=22_000.0))) == str(compare(FOLDS))


def test_two_data_sets_of_one_name_are_refused():
    with pytest.raises(DataError, match="its own relation name"):
        compare(changed(Key_Dataset="same"))


def test_a_data_frame_and_a_base_by_its_string(tmp_path):
    frame = Results.read(FOLDS).to_pandas()
    frame.to_csv(tmp_path / "again.csv", index=False)
    expected = str(compare(FOLDS, base=2))
    assert str(compare(frame, "percent_correct", base="J48 -M 12")) == expected
    assert str(compare([tmp_path / "again.csv"], base=2)) == expected


def test_a_numeric_class_is_compared_by_its_error():
    assert compare(WEKA / "numeric.arff").measure == "Root_mean_squared_error"


def test_other_formats_keep_names_as_text():
    name = "=a_b|<i> & 100%"
    comparison = compare(
        Results(row | {"Key_Dataset": name} for row in Results.read(FOLDS) if row["Key_Dataset"] == "first")
    )
    assert r"| =a\_b\|&lt;i> &amp; 100% | 8 | 63.88 | 31.13 \* | 57.88 |" in comparison.to_table_string("markdown")
    latex = comparison.to_table_string("latex", std_dev=True)
    assert r"=a\_b\textbar{}\textless{}i\textgreater{} \& 100\% & 8 & 63.88 $\pm$ 10.29 &" in latex
    row = list(csv.reader(comparison.to_table_string("csv").splitlines()))[2]
    assert [row[0], *row[2:5], row[6]] == [r"'=a_b|<i> & 100\%'", "8", "31.13", "0.74", "*"]
    assert comparison.to_ranking_string("csv").endswith(",-2,0,2\n")
    assert "| 1 (1) | - | 1 (1) |" in comparison.to_summary_string("markdown")


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"measure": "Accuracy"}, "Percent_correct"),
        ({"base": 3}, "one of the 3 schemes"),
        ({"base": "M5P"}, "one of the 3 schemes"),
        ({"level": 5}, "below 1"),
    ],
)
def test_wrong_arguments(keywords, message):
    with pytest.raises(J48pyError, match=message):
        compare(FOLDS, **keywords)


@given(st.integers(0, 4000), st.sampled_from(["", ",", "'", '"', "\\", "x", "\n", "1e999", "NaN"]), st.integers(0, 9))
def test_a_damaged_file_gives_a_table_or_a_refusal(tmp_path_factory, place, insert, cut):
    text, path = FOLDS.read_text(), tmp_path_factory.getbasetemp() / "damaged.csv"
    path.write_text(text[:place] + insert + text[place + cut :])
    assert main(["compare", str(path), "--std-dev"]) in (0, 1, 2)


def test_a_lower_error_wins():
    right, wrong = compare(FOLDS, "Percent_correct"), compare(FOLDS, "Percent_incorrect")
    assert (wrong.ranking, wrong.summary) == (right.ranking, right.summary)
    assert wrong.wins_ties_losses(1) == right.wins_ties_losses(1) == (0, 1, 1)
    assert (wrong.tests[0][1].mark, right.tests[0][1].mark) == ("v", "*")
    assert all("lower" in wrong.to_table_string(format) for format in ("text", "markdown", "latex", "csv"))
    assert compare(FOLDS, "Percent_incorrect", better="higher").ranking[0].scheme == 1


def test_which_measures_are_better_lower():
    results = Results.read(FOLDS)
    for measure in [
        "Mean_absolute_error",
        "False_negative_rate",
        "SF_scheme_entropy",
        "Elapsed_Time_training",
        "measureTreeSize",
    ]:
        assert compare(results, measure).better == "lower"
    for measure in ["Kappa_statistic", "SF_entropy_gain", "True_negative_rate", "Area_under_ROC", "KB_information"]:
        assert compare(results, measure).better == "higher"


def test_wekas_results_for_other_rows_of_one_name_are_not_paired():
    rows = (
        row | {"SF_mean_prior_entropy": 0.5} if "ZeroR" in row["Key_Scheme"] else row for row in Results.read(FOLDS)
    )
    with pytest.raises(DataError, match="different names"):
        str(compare(Results(rows)))


def test_a_notebook_shows_tables():
    assert changed(Key_Dataset="<b>")._repr_html_().count("&lt;b&gt;") == 10
    assert compare(FOLDS)._repr_mimebundle_()["text/markdown"].startswith("| Dataset |")

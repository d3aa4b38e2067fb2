"""The evaluators, against Weka's figures and against the formulas written out."""

import math
import tracemalloc
from itertools import combinations
from unittest import mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import j48py
from j48py import Attribute, Instances
from j48py.selection import (
    AttributeSelection,
    CfsSubsetEval,
    GainRatioAttributeEval,
    InfoGainAttributeEval,
    WrapperSubsetEval,
)
from tests.tables import make_table, tables

labelled = tables(numeric=0, nominal=st.integers(2, 4), weights=False)


def naive_table(data, first, second, separate):
    height, width = data.attributes[first].num_values, data.attributes[second].num_values
    counts = np.zeros((height + 1, width + 1))
    for row in data.values:
        counts[int(np.fmin(row[first], height)), int(np.fmin(row[second], width))] += 1
    if separate:
        return counts
    known, rows, columns = counts[:-1, :-1], counts[:-1].sum(axis=1), counts[:, :-1].sum(axis=0)
    shared = np.outer(rows / rows.sum(), counts[-1, :-1]) + np.outer(counts[:-1, -1], columns / columns.sum())
    return known + shared + known / known.sum() * counts[-1, -1]


def entropy(counts):
    return -sum(share * math.log2(share) for share in (counts / counts.sum()).flat if share)


def gain_and_entropies(table):
    rows, columns = entropy(table.sum(axis=1)), entropy(table.sum(axis=0))
    return rows + columns - entropy(table), rows, columns


@given(labelled, st.booleans())
def test_gains(data, merge):
    gains = InfoGainAttributeEval(missing_merge=merge).build_evaluator(data)
    ratios = GainRatioAttributeEval(missing_merge=merge).build_evaluator(data)
    for index in data.header.predictors:
        gain, split, _ = gain_and_entropies(naive_table(data, index, data.class_index, not merge))
        assert gains.evaluate_attribute(index) == pytest.approx(gain, abs=1e-12)
        assert ratios.evaluate_attribute(index) == pytest.approx(gain / split if split > 1e-9 else 0, abs=1e-9)


def naive_uncertainty(data, first, second, separate, void):
    gain, rows, columns = gain_and_entropies(naive_table(data, first, second, separate))
    return 2 * gain / (rows + columns) if gain > 1e-9 else void


def naive_columns(data, index, separate):
    """Each column that stands for the attribute, with the rows that it is about."""
    cells, attribute = data.values[:, index], data.attributes[index]
    if attribute.is_numeric:
        return [(np.nan_to_num(cells, nan=np.nanmean(cells)), np.ones(len(cells), bool))]
    commonest = np.bincount(cells[cells == cells].astype(int)).argmax()
    labels = np.nan_to_num(cells, nan=-1 if separate else commonest)
    return [(1.0 * (labels == label), labels == label) for label in np.unique(labels)]


def naive_pearson(data, first, second, separate, void):
    return sum(
        (here & there).mean() * (abs(np.corrcoef(x, y)[0, 1]) if x.std() and y.std() else void)
        for x, here in naive_columns(data, first, separate)
        for y, there in naive_columns(data, second, separate)
    )


def naive_merit(data, subset, separate):
    correlate, scales = naive_uncertainty, dict.fromkeys(subset, 1)
    if data.class_attribute.is_numeric:
        variances = {a: sum(rows.mean() * x.var() for x, rows in naive_columns(data, a, separate)) for a in subset}
        correlate, scales = naive_pearson, {a: math.sqrt(variance) or 1 for a, variance in variances.items()}
    relevance = sum(scales[a] * correlate(data, a, data.class_index, separate, 0) for a in subset)
    pairs = sum(scales[a] * scales[b] * correlate(data, a, b, separate, 1) for a, b in combinations(subset, 2))
    return relevance / math.sqrt(sum(scale**2 for scale in scales.values()) + 2 * pairs) if subset else 0


@given(labelled | tables(rows=st.sampled_from([31, 53]), classes=0, weights=False), st.booleans(), st.data())
def test_cfs_merits(data, separate, draws):
    cfs, predictors = CfsSubsetEval(missing_separate=separate).build_evaluator(data), data.header.predictors
    subset = draws.draw(st.frozensets(st.sampled_from(predictors)))
    merits = cfs.evaluate_neighbours(subset, predictors)
    assert merits == [cfs.evaluate_subset(subset ^ {index}) for index in predictors]
    assert merits == pytest.approx([naive_merit(data, subset ^ {index}, separate) for index in predictors], abs=1e-6)


@given(labelled, st.sampled_from(["BestFirst -D 2", "GreedyStepwise -B"]))
def test_cfs_selects_alike_when_it_works_out_rows_as_needed(data, search):
    expected = str(AttributeSelection(search=search).select_attributes(data))
    with mock.patch("j48py.selection.cfs.SMALL_MATRIX", 0):
        assert str(AttributeSelection(search=search).select_attributes(data)) == expected


def test_cfs_takes_a_correlation_of_exactly_zero_for_void():
    attributes = [Attribute("a", "nominal", "xy"), Attribute("b", "nominal", "xy"), Attribute("y")]
    cfs = CfsSubsetEval().build_evaluator(Instances(attributes, [[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 2]]))
    assert cfs.evaluate_subset({0, 1}) == pytest.approx(cfs.evaluate_subset({0})) == pytest.approx(math.sqrt(0.5))


def test_cfs_finds_no_merit_in_a_constant_that_rounding_leaves_off_its_mean():
    data = make_table(rows=30, numeric=1, nominal=1, classes=0)
    table = Instances([Attribute("constant"), *data.attributes], np.column_stack([np.full(30, 0.1), data.values]))
    cfs = CfsSubsetEval().build_evaluator(table)
    assert cfs.evaluate_subset({0}) == pytest.approx(0, abs=1e-9)
    assert [cfs.evaluate_subset({0, other}) for other in (1, 2)] == pytest.approx(
        cfs.evaluate_neighbours(set(), [1, 2])
    )


@pytest.mark.parametrize(("options", "selected"), [("", [2, 3, 4]), ("-L", [2, 4])])
def test_cfs_adds_what_is_locally_predictive(options, selected):
    selection = AttributeSelection(evaluator=f"CfsSubsetEval {options}", search="GreedyStepwise -B -P 3,1")
    assert selection.select_attributes(j48py.example("iris")).selected_attributes() == selected


@pytest.mark.parametrize("evaluator", ["InfoGainAttributeEval", "GainRatioAttributeEval", "CfsSubsetEval"])
def test_rows_without_a_class_are_dropped(evaluator):
    data = make_table(missing=0.1)
    values = np.vstack([data.values, data.values[:9] * [1, 1, 1, 1, np.nan]])
    selection = AttributeSelection(evaluator=evaluator, search="BestFirst" if "Cfs" in evaluator else "Ranker")
    assert str(selection.select_attributes(Instances(data.header, values))) == str(selection.select_attributes(data))


@pytest.mark.large
@pytest.mark.parametrize("classes", [0, 2])
def test_two_identifiers_need_no_square_of_memory(classes):
    rows = np.arange(4000)
    names = [f"n{row}" for row in rows]
    target = Attribute("y", "nominal", "ab") if classes else Attribute("y")
    attributes = [Attribute("a", "nominal", names), Attribute("b", "nominal", names), target]
    data = Instances(attributes, np.column_stack([rows, rows[::-1], rows % 2]))
    tracemalloc.start()
    cfs = CfsSubsetEval().build_evaluator(data)
    both, peak = cfs.evaluate_subset({0, 1}), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert both == pytest.approx(cfs.evaluate_subset({0}))
    assert peak < 5e6


@pytest.mark.parametrize(
    ("classes", "measure", "figure"),
    [
        (3, "acc", "error_rate"),
        (3, "rmse", "root_mean_squared_error"),
        (0, "default", "root_mean_squared_error"),
        (0, "mae", "mean_absolute_error"),
    ],
)
def test_the_wrapper_averages_evaluations_with_one_generator(classes, measure, figure):
    data = make_table(classes=classes, weights=True, missing=0.1)
    reduced, random = j48py.filters.Remove.from_options("-R 2,4").apply(data), j48py.Random(7)
    runs = [j48py.Evaluation(reduced).cross_validate_model("REPTree", reduced, 3, random) for _ in range(5)]
    errors = [getattr(run, figure) for run in runs]
    for threshold, count in ((-1, 1), (9, 2), (0, 5)):
        wrapper = WrapperSubsetEval.from_options(f"-B REPTree -F 3 -R 7 -T {threshold} -E {measure}")
        merit = wrapper.build_evaluator(data).evaluate_subset({0, 2})
        assert merit == pytest.approx((measure == "acc") - np.mean(errors[:count]))


def test_the_wrappers_options_are_listed_as_by_weka():
    wrapper = WrapperSubsetEval.from_options("-B J48 -E mae -- -U")
    assert " ".join(wrapper.get_options()) == "-B weka.classifiers.trees.J48 -F 5 -T 0.01 -R 1 -E MAE -- -U -M 2"
    assert WrapperSubsetEval.from_options(WrapperSubsetEval().get_options()).get_options()[-2:] == ["DEFAULT", "--"]


@pytest.mark.parametrize("index", [-1, 4, 5])
def test_only_predictors_are_judged(index):
    data = make_table()
    cfs, gain = CfsSubsetEval().build_evaluator(data), InfoGainAttributeEval().build_evaluator(data)
    attempts = [
        lambda: cfs.evaluate_subset({index}),
        lambda: cfs.evaluate_neighbours(frozenset(), [index]),
        lambda: cfs.post_process([index]),
        lambda: gain.evaluate_attribute(index),
    ]
    for attempt in attempts:
        with pytest.raises(j48py.DataError, match="cannot judge"):
            attempt()


@pytest.mark.parametrize(
    ("evaluator", "data", "message"),
    [
        (InfoGainAttributeEval(), make_table(classes=0), "numeric class"),
        (CfsSubsetEval(), make_table(weights=True), "cannot use weights"),
        (CfsSubsetEval(), make_table()[:0], "no row has a class"),
        (CfsSubsetEval(), Instances([Attribute("x"), Attribute("y")], [[np.inf, 1], [1, 2]]), "'x' has values too"),
        (CfsSubsetEval(), Instances([Attribute("s", "string", "a"), Attribute("y")], [[0, 1]]), "string attribute"),
        (WrapperSubsetEval(evaluation_measure="acc"), make_table(classes=0), "-E acc needs"),
    ],
)
def test_refused_data(evaluator, data, message):
    with pytest.raises(j48py.DataError, match=message):
        evaluator.build_evaluator(data)


@pytest.mark.parametrize(
    ("evaluator", "flags"),
    [(InfoGainAttributeEval, "-B"), (WrapperSubsetEval, "-E auc"), (WrapperSubsetEval, "-IRclass 1")]
    + [(CfsSubsetEval, flags) for flags in ("-Z", "-D", "-P 2", "-E 2")],
)
def test_what_is_not_ported_is_refused_by_name(evaluator, flags):
    with pytest.raises(j48py.OptionError, match=f"lacks Weka's {flags[:2]}"):
        evaluator.from_options(flags)

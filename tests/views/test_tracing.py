import math
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import j48py
from j48py import Instances
from j48py.trees import C45ModelSelection, C45Split, ModelSelection, NoSplit, preorder
from tests.tables import make_table, tables
from tests.views.cases import ALL, awkward_table, built, deep_tree, tables_for


def essence(split):
    return split.att_index, split.threshold, split.branch_of_label


def rebuilt(trace):
    """The tests of the tree in preorder, from the verdicts alone."""
    nodes = {}
    for step in trace:
        if step.phase == "grow":
            nodes[step.node] = (essence(step.split), step.sons) if step.verdict == "split" else (None, ())
        elif step.phase in ("collapse", "prune") and step.verdict != "tree":
            nodes[step.node] = nodes[step.largest] if step.verdict == "branch" else (None, ())
    tests, pending = [], [0]
    while pending:
        test, sons = nodes[pending.pop()]
        tests.append(test)
        pending += sons[::-1]
    return tests


def splits_in(model):
    return [essence(node.split) if node.sons else None for node in preorder(model.root)]


@pytest.mark.parametrize(("scheme", "nominal"), ALL)
@settings(max_examples=min(10, settings().max_examples))
@given(st.data())
def test_the_verdicts_rebuild_the_tree_of_an_ordinary_build(scheme, nominal, draw):
    data = draw.draw(tables_for(scheme, nominal))
    trace, model = j48py.trace(scheme, data), built(scheme, data)
    assert rebuilt(trace) == splits_in(model)
    assert str(trace.model) == str(model)
    assert trace.model.predict(data).tolist() == model.predict(data).tolist()
    assert str(trace).startswith("Grow node 0 (the root)")


@given(tables(rows=st.integers(60, 150)))
def test_the_figures_bear_out_the_verdicts(data):
    for step in j48py.trace("J48", data):
        if step.phase == "prune":
            best = min(step.as_tree, step.as_branch)
            verdict = (
                "leaf" if step.as_leaf <= best + 0.1 else "branch" if step.as_branch <= step.as_tree + 0.1 else "tree"
            )
            assert step.verdict == verdict
        elif step.phase == "collapse":
            assert step.as_tree >= step.as_leaf - 0.01
        elif step.sons:
            valid = [each for each in step.candidates if "not valid" not in each.verdict]
            passed = [each for each in valid if each.gain >= step.average_gain - 1e-3]
            (chosen,) = [each for each in valid if each.verdict == "chosen"]
            assert step.average_gain == pytest.approx(sum(each.gain for each in valid) / len(valid))
            assert chosen.gain_ratio == pytest.approx(max(each.gain_ratio for each in passed), abs=1e-6)
            assert chosen.gain_ratio == pytest.approx(chosen.gain / chosen.split_info)
            assert chosen.table.total + step.missing == pytest.approx(step.weight)


def test_the_textbooks_figures_for_the_weather():
    root = j48py.trace("J48", j48py.example("weather"))[0]
    figures = [(each.gain, each.split_info, each.gain_ratio) for each in root.candidates]
    expected = [(0.247, 1.577, 0.156), (0.029, 1.557, 0.019), (0.152, 1.0, 0.152), (0.048, 0.985, 0.049)]
    assert figures == [pytest.approx(each, abs=5e-4) for each in expected]
    assert root.candidates[0].table.per_class_per_bag == [[2, 3], [4, 0], [3, 2]]
    assert [each.verdict for each in root.candidates][:3] == ["chosen", "below the average gain", "not the best ratio"]


def test_a_missing_value_is_shared_out():
    """Quinlan's example: the outlook of the twelfth row is unknown."""
    weather = j48py.example("weather")
    values = weather.values.copy()
    values[11, 0] = math.nan
    data = Instances(weather.header.attributes[:1] + weather.attributes[-1:], values[:, [0, -1]])
    for scheme in "J48", "REPTree -P":
        root = j48py.trace(scheme, data)[0]
        assert (root.missing, root.shares) == (pytest.approx(1), pytest.approx((5 / 13, 3 / 13, 5 / 13)))
    assert j48py.trace("J48", data)[0].candidates[0].gain == pytest.approx(0.199, abs=5e-4)


@pytest.mark.parametrize("scheme", ["J48", "REPTree"])
def test_limits_pick_steps_from_the_whole(scheme):
    data = make_table(rows=200)
    whole = j48py.trace(scheme, data)
    node = next(step for step in whole if step.depth == 1 and step.sons)

    def texts(**limits):
        return [str(step) for step in j48py.trace(scheme, data, **limits)]

    assert texts(depth=1) == [str(step) for step in whole if step.depth <= 1]
    assert texts(node=node.node) == [str(step) for step in whole if step.node == node.node]
    assert texts(node=node.node, depth=1) == [str(step) for step in whole if step.node in (node.node, *node.sons)]
    with pytest.raises(j48py.OptionError, match="no node 9999"):
        texts(node=9999)


def test_the_scheme_is_left_alone_and_the_model_is_an_ordinary_one():
    scheme, data = j48py.J48(), make_table()
    model = j48py.trace(scheme, data).model
    assert not scheme.is_built
    assert type(model) is j48py.J48
    assert type(model.root.context.selection) is C45ModelSelection
    assert str(pickle.loads(pickle.dumps(model))) == str(built("J48", data))


class LastAttribute(ModelSelection):
    def select_model(self, data):
        return C45Split(3).build_classifier(data) if len(data) == 14 else NoSplit.of(data)


class WorstRatio(C45ModelSelection):
    def choose_attribute(self, scores, average_gain):
        return min(scores, key=lambda score: score[2])[0] if scores else None


@pytest.mark.parametrize(("selection", "name"), [(LastAttribute, "windy"), (WorstRatio, "temperature")])
def test_a_selection_of_ones_own_is_traced(selection, name):
    class Mine(j48py.J48):
        def make_selection(self):
            return selection()

    assert f"Split on {name}: {selection.__name__} says so." in str(j48py.trace(Mine(), j48py.example("weather")))


@pytest.mark.large
def test_no_name_breaks_a_line():
    for scheme, nominal in ("J48", True), ("M5P", False), ("RegressionTree", False):
        text = str(j48py.trace(scheme, awkward_table(nominal), depth=2))
        assert all(line.isprintable() for line in text.split("\n"))
        assert "\nlines" not in text


@pytest.mark.large
def test_a_deep_tree():
    model, data = deep_tree()
    assert rebuilt(j48py.trace(model, data)) == splits_in(model)


def test_other_schemes_are_refused_by_name():
    with pytest.raises(j48py.J48pyError, match="PART is not one"):
        j48py.trace("PART", make_table())


@given(tables(classes=0, weights=False, rows=st.integers(30, 80)))
def test_m5ps_figures_bear_out_its_models(data):
    trace = j48py.trace("M5P", data)
    intercepts = {step.node: step.model.intercept for step in trace if step.phase == "fit"}
    for step in trace:
        if step.phase == "grow" and step.sons:
            assert step.split.gain == pytest.approx(max(each.gain for each in step.candidates), abs=1e-5)
        elif step.phase == "fit":
            kept = {name for name, coefficient in step.model.by_name(step.header).items() if coefficient}
            assert kept <= set(step.offered) - {name for name, _, _ in step.dropped}
        elif step.phase == "smooth":
            intercepts[step.node] = step.before.intercept
            blend = sum(share * intercepts[node] for node, share in step.shares.items())
            assert step.after.intercept == pytest.approx(blend, abs=1e-9)


def test_a_stump_lists_every_attribute():
    gains = {each.attribute: each.gain for each in j48py.trace("DecisionStump", j48py.example("weather"))[0].candidates}
    assert gains == pytest.approx({"outlook": 0.226, "temperature": 0.025, "humidity": 0.152, "windy": 0.048}, abs=5e-4)


@pytest.mark.large
@pytest.mark.parametrize(("scheme", "nominal"), ALL)
def test_each_curve_peaks_at_the_gain_that_its_step_reports(scheme, nominal):
    data, peaks = make_table(rows=60, classes=3 * nominal, missing=0.1 * scheme.startswith("J48")), 0
    trace = j48py.trace(scheme, data)
    for step in (step for step in trace if step.phase == "grow"):
        gains = {each.attribute: each.gain for each in step.candidates}
        for curve in step.curves():
            assert (curve.thresholds[1:] > curve.thresholds[:-1]).all()
            if curve.gains.max() > 1e-6:
                assert curve.gains.max() == pytest.approx(gains[curve.attribute.name], rel=1e-6, abs=1e-6)
                peaks += 1
    assert peaks
    assert str(trace.model) == str(built(scheme, data))


def test_a_curve_by_hand():
    """Of a, a, b, b: cutting in the middle gains the whole bit, and beside it 1 − 3/4 H(1/3)."""
    data = Instances.from_numpy([[1.0], [2.0], [3.0], [4.0]], list("aabb"))
    (curve,) = j48py.trace("J48 -M 1 -J", data)[0].curves()
    assert curve.thresholds.tolist() == [1.5, 2.5, 3.5]
    assert curve.gains == pytest.approx([0.31128, 1, 0.31128], abs=1e-5)


def test_a_pickled_trace_still_has_its_page():
    trace = j48py.trace("J48", make_table())
    twin = pickle.loads(pickle.dumps(trace))
    assert (str(twin), twin[0].curves()) == (str(trace), [])
    assert "Grow node 0" in j48py.draw(twin).to_html()


def test_a_page_works_out_only_so_many_curves(monkeypatch):
    monkeypatch.setattr("j48py.views.page.MOST_CELLS", 1)
    page = j48py.draw(j48py.trace("J48", j48py.example("iris"))).to_html()
    assert page.count(": at most ") == 4
    assert "--node 2." in page

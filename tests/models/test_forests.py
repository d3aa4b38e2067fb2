"""RandomTree, RandomForest and their relatives. Their reports are in test_tree_reports.py."""

import base64
import json
import math
import re

import numpy as np
import pytest

import j48py
from j48py import Attribute, Instances, ModelFileError, OptionError, RandomForest, RandomTree
from j48py.core import progress, saved_arrays
from tests.schemes import or_refusal, with_gaps
from tests.tables import make_table

X_AND_Y = [Attribute("x", "nominal", "abc"), Attribute("y")]


@pytest.mark.parametrize(
    "options",
    [
        "RandomTree -K 2 -M 3.0 -V 0.1 -S 4 -depth 3 -N 3 -U -B -output-debug-info -num-decimal-places 3 -batch-size 7",
        "RandomForest -P 100 -I 100 -num-slots 1 -K 0 -M 1.0 -V 0.001 -S 1",
        "RandomForest -P 70 -O -store-out-of-bag-predictions -output-out-of-bag-complexity-statistics -print "
        "-attribute-importance -I 2 -num-slots 2 -do-not-check-capabilities -K 2 -M 3.0 -V 0.1 -S 4 -depth 1 -N 3 -U "
        "-B -num-decimal-places 3 -batch-size 7",
        "Bagging -P 70 -O -represent-copies-using-weights -print -S 1 -num-slots 1 -I 1 "
        "-W weka.classifiers.rules.ZeroR",
        "RandomSubSpace -P 0.5 -S 1 -num-slots 1 -I 1 -W weka.classifiers.rules.ZeroR",
    ],
)
def test_options_are_listed_as_in_weka(options):
    assert j48py.make_scheme(options).get_options() == options.split()[1:]


@pytest.mark.parametrize(
    "options", ["RandomForest -N 1", "RandomCommittee -W J48", "Bagging -represent-copies-using-weights -W M5P"]
)
def test_options_that_cannot_work(options):
    with pytest.raises(OptionError):
        j48py.make_scheme(options)


def test_a_built_tree_shows_how_many_attributes_it_drew_and_has_wekas_graph():
    tree = RandomTree().build_classifier(j48py.example("weather.numeric"))
    assert tree.get_options()[:2] == ["-K", "3"]
    lines = re.sub(r"N\d+", "N", tree.graph()).split("\n")
    assert lines[:7] + lines[-3:] == [
        *("digraph RandomTree {", "edge [style=bold]", 'N [label="1: outlook"]', 'N->N [label=" = sunny"]'),
        *('N [label="2: humidity"]', 'N->N [label=" < 77.5"]', 'N [label="3 : yes (2/0)" shape=box]', "", "}", ""),
    ]


@pytest.mark.parametrize("first", [0, 4])
def test_a_known_row_is_never_shared_out(first):
    rows = np.insert([[0.0, 0], [0, 0], [1, 10], [1, 10]], first, [np.nan, 5], axis=0)
    assert "x = a : 1 (2.5/4)" in str(RandomTree().build_classifier(Instances(X_AND_Y, rows)))


def test_empty_leaves_abstain_but_not_for_a_missing_value():
    data, rows = Instances(X_AND_Y, [[0, 2], [1, 6], [2, 50]], [1, 3, 0]), Instances(X_AND_Y, [[2, 0], [np.nan, 0]])
    assert RandomTree().build_classifier(data).predict(rows).tolist() == [5, 5]
    unanswered, shared = RandomTree(allow_unclassified_instances=True).build_classifier(data).predict(rows)
    assert math.isnan(unanswered)
    assert shared == 5


@pytest.mark.parametrize("classes", [0, 2])
def test_a_tree_whose_bag_has_no_class_abstains(classes):
    data = make_table(rows=20, classes=classes)
    values = data.values.copy()
    values[1:, -1] = np.nan
    forest = RandomForest(num_iterations=10).build_classifier(Instances(data.header, values))
    assert any(tree.root.is_empty for tree in forest.members)
    assert forest.classify_instance(data[5]) == pytest.approx(values[0, -1])


@pytest.mark.parametrize(("scale", "shift"), [(1, 1e9), (1e-5, 0)])
def test_a_step_is_found_on_any_scale(scale, shift):
    x = np.arange(200.0)
    data = Instances.from_numpy(x[:, None], (x >= 100) * scale + shift)
    assert RandomTree().build_classifier(data).root.num_leaves == 2
    assert {tree.root.num_leaves for tree in RandomForest(num_iterations=3).build_classifier(data).members} == {2}


def test_probabilities_have_no_rounding_residue():
    data = make_table(rows=200, missing=0.05)
    for scheme in RandomTree(), RandomForest(num_iterations=1):
        models = [scheme.fresh_copy(seed=seed).build_classifier(data) for seed in range(5)]
        assert min(j48py.evaluate(each, data).predictions.distributions.min() for each in models) < 0  # as in Weka
        assert min(each.distributions_for_instances(data).min() for each in models) == 0


def test_out_of_bag_predictions_come_from_the_trees_that_lack_the_row():
    x = np.arange(30.0)
    data = Instances.from_numpy(x[:, None], x)
    forest = RandomForest(num_iterations=4, min_variance_prop=0, calc_out_of_bag=True).build_classifier(data)
    said = np.array([tree.predict(data) for tree in forest.members])
    lacks = said != x  # such a tree has a leaf for each row of its bag
    tested = forest.out_of_bag_evaluation.predictions
    assert tested.rows.tolist() == np.flatnonzero(lacks.any(axis=0)).tolist()
    np.testing.assert_allclose(tested.predicted, [said[lacks[:, row], row].mean() for row in tested.rows])
    assert forest.measure_out_of_bag_error() == pytest.approx(np.abs(tested.predicted - tested.actual).mean())


@pytest.mark.large
def test_threads_change_nothing(monkeypatch):
    data, results = make_table(rows=9000, missing=0.02), set()
    for threads in "13":
        monkeypatch.setenv("J48PY_THREADS", threads)
        forest = RandomForest(num_iterations=6, calc_out_of_bag=True).build_classifier(data)
        results.add((json.dumps(forest.get_state()), forest.distributions_for_instances(data).tobytes()))
    assert len(results) == 1


def test_a_long_fit_shows_progress_but_not_within_a_cross_validation(monkeypatch, capsys):
    pytest.importorskip("tqdm")
    monkeypatch.setattr(progress, "PATIENCE", 0)
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    RandomForest(num_iterations=7).build_classifier(make_table())
    assert "/7" in capsys.readouterr().err
    j48py.cross_validate(RandomForest(num_iterations=7), make_table(), 2)
    assert "/7" not in capsys.readouterr().err


@pytest.mark.large
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("shape", [{"classes": 0}, {"labels": 200, "seed": 1}], ids=str)
def test_a_damaged_array_gives_a_tree_or_a_refusal(shape, tmp_path, monkeypatch):
    monkeypatch.setattr(saved_arrays, "LONGEST_LIST", -1)
    monkeypatch.setattr(saved_arrays, "MOST_NUMBERS", -1)
    data, path, rng = make_table(rows=80, missing=0.1, **shape), tmp_path / "tree.json", np.random.default_rng(0)
    j48py.save(RandomTree(max_depth=2).build_classifier(data), path)
    whole, refused = json.loads(path.read_text()), 0
    for name in rng.choice([name for name, text in whole["state"].items() if text[3:]], 60):
        content = bytearray(base64.b64decode(whole["state"][name][3:]))
        content[rng.integers(len(content))] = rng.choice([0, 1, 2, 3, 64, 127, 255])
        damaged = {name: whole["state"][name][:3] + base64.b64encode(content).decode()}
        path.write_text(json.dumps(whole | {"state": whole["state"] | damaged}))
        if tree := or_refusal(j48py.load, path):
            assert len(tree.predict(with_gaps(data))) == 160
            assert f"tree : {tree.root.num_nodes}\n" in str(tree)
        refused += tree is None
    assert 0 < refused < 60
    path.write_text(json.dumps(whole | {"state": whole["state"] | {"steps": "O:AAAA"}}))
    with pytest.raises(ModelFileError, match="/state/steps"):
        j48py.load(path)


def test_a_refusal_names_the_forest():
    with pytest.raises(j48py.DataError, match="RandomForest has nothing to learn from"):
        RandomForest().build_classifier(Instances(X_AND_Y, [[0, math.nan]]))

"""A method patched onto a stock class, and a son from another tree, are followed everywhere or refused."""

import sqlite3

import numpy as np
import pytest

import j48py
from j48py import J48, M5P, PART, DecisionStump, Instances, M5Rules, RandomTree, REPTree
from j48py.core.errors import J48pyError
from j48py.core.options import OptionHandler
from j48py.core.overrides import Overridable, first_patch
from j48py.linear.model import LinearModel
from j48py.models.registry import SCHEMES
from j48py.trees import C45PruneableClassifierTree, C45Split, ClassifierTree, PartialTree, RuleNode
from j48py.trees.random.nominal import RandomClassNode
from j48py.trees.random.numeric import RandomNumberNode
from j48py.trees.rep.nominal import REPClassNode

IRIS = j48py.example("iris")
LAST_TWO = Instances(IRIS, 50, 100)
NUMBERS = IRIS.with_class(0)


def virginica(node, parent):
    return [0.0, 0.0, 1.0]


class GoesLeft(C45PruneableClassifierTree):
    def ways_on(self, instance):
        return [(0, 1.0)]


class Undecided(C45PruneableClassifierTree):
    def distribution_for_instance(self, instance):
        return np.full(3, 1 / 3)


def built_of(tree_class, data):
    return type("Own", (J48,), {"tree_class": tree_class})().build_classifier(data)


def grafted(model, son):
    model.root.sons = [model.root.sons[0], son, *model.root.sons[2:]]
    return model


def test_no_stock_method_is_taken_for_a_patch():
    assert [SCHEMES.find(name) for name in SCHEMES.places]
    assert first_patch(Overridable, OptionHandler, LinearModel) is None


@pytest.mark.parametrize("jobs", [None, 2])
def test_an_experiment_follows_a_patch(jobs, monkeypatch):
    monkeypatch.setattr(ClassifierTree, "prediction", virginica)
    results = j48py.Experiment([IRIS], ["J48"], runs=2).run(jobs=jobs)
    assert results.to_pandas().Percent_correct.mean() == pytest.approx(100 / 3)


@pytest.mark.parametrize(
    ("scheme", "owner", "name", "method"),
    [
        ("J48", ClassifierTree, "prediction", virginica),
        ("Bagging -I 2", REPClassNode, "prediction", virginica),
        ("RandomTree", RandomClassNode, "prediction", virginica),
        ("RandomForest -I 2", RandomClassNode, "prediction", virginica),
        ("PART", C45Split, "which_subset", lambda split, row: 0),
        ("J48", J48, "distributions", lambda model, values: np.full((len(values), 3), 1 / 3)),
    ],
)
def test_a_model_that_predicts_by_a_patch_is_not_saved(scheme, owner, name, method, monkeypatch, tmp_path):
    model = j48py.make_scheme(scheme).build_classifier(IRIS)
    monkeypatch.setattr(owner, name, method)
    with pytest.raises(J48pyError, match=name):
        j48py.save(model, tmp_path / "model.json")


def test_a_patched_linear_model_predicts(monkeypatch):
    monkeypatch.setattr(LinearModel, "predict", lambda model, values: np.full(len(values), 7.0))
    assert set(M5P().build_classifier(NUMBERS).predict(NUMBERS)) == {7.0}


def test_a_random_tree_prints_what_it_predicts(monkeypatch):
    monkeypatch.setattr(RandomClassNode, "prediction", virginica)
    monkeypatch.setattr(RandomNumberNode, "prediction", lambda node, parent: [77.0])
    assert "setosa" not in str(RandomTree().build_classifier(IRIS))
    assert str(RandomTree(max_depth=1).build_classifier(NUMBERS)).count(" : 77 (") == 2


def test_a_grafted_son_chooses_its_own_ways():
    model = grafted(J48().build_classifier(IRIS), built_of(GoesLeft, LAST_TWO).root)
    assert list(model.predict(IRIS)) == ["Iris-setosa"] * 50 + ["Iris-versicolor"] * 100
    assert "Rows take their branches by GoesLeft.ways_on" in str(model)


def test_a_grafted_son_cannot_answer_as_a_root():
    model = grafted(J48().build_classifier(IRIS), built_of(Undecided, LAST_TWO).root)
    with pytest.raises(J48pyError, match="only a root"):
        model.predict(IRIS)


def test_an_edited_stump_is_saved_whole_or_not_at_all(tmp_path):
    model = grafted(DecisionStump().build_classifier(IRIS), DecisionStump().build_classifier(LAST_TWO).root)
    assert "tree of 7 nodes" in str(model)
    with pytest.raises(J48pyError, match="one test"):
        j48py.save(model, tmp_path / "stump.json")
    model.root.make_leaf()
    j48py.save(model, tmp_path / "stump.json")
    assert j48py.load(tmp_path / "stump.json").distributions_for_instances(IRIS) == pytest.approx(1 / 3)


@pytest.mark.parametrize("view", [j48py.to_sql, j48py.draw, j48py.rules])
def test_a_node_at_two_places_is_refused_by_the_views(view):
    model = J48().build_classifier(IRIS)
    node = model.root.sons[1]
    node.sons = [node.sons[1], node.sons[1]]
    with pytest.raises(J48pyError, match="two places"):
        view(model)


def test_sql_follows_a_path_of_strict_tests_and_others():
    model = J48().build_classifier(IRIS)
    model.root.split.strict = True
    database = sqlite3.connect(":memory:")
    IRIS.to_pandas().to_sql("iris", database)
    answers = [row[0] for row in database.execute(f"SELECT {j48py.to_sql(model)} FROM iris")]
    database.close()
    assert answers == list(model.predict(IRIS))


def test_a_rule_list_says_when_its_tests_are_not_as_printed(monkeypatch):
    model = PART().build_classifier(IRIS)
    monkeypatch.setattr(C45Split, "which_subset", lambda split, row: 0)
    assert "Rows take their branches by C45Split.which_subset" in str(model)


@pytest.mark.parametrize("name", ["ways_on", "distributions"])
@pytest.mark.parametrize(("scheme", "owner", "data"), [(PART, PartialTree, IRIS), (M5Rules, RuleNode, NUMBERS)])
def test_a_rule_list_refuses_what_only_a_whole_tree_is_asked(scheme, owner, data, name, monkeypatch):
    monkeypatch.setattr(owner, name, lambda node, rows: None)
    with pytest.raises(J48pyError, match=name):
        scheme().build_classifier(data)


@pytest.mark.parametrize(
    ("scheme", "name"), [(REPTree, "node_class"), (M5P, "tree_class"), (J48, "node_class"), (J48, "split_class")]
)
def test_the_hook_of_another_family_is_refused(scheme, name):
    with pytest.raises(J48pyError, match=f"never read {name}"):
        type("Own", (scheme,), {name: GoesLeft})

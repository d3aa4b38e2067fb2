"""Overrides and edits that a shortcut, or a printer, could easily pass by."""

import functools
from unittest import mock

import numpy as np
import pandas as pd
import pytest

from j48py import (
    J48,
    M5P,
    PART,
    M5Rules,
    ModelTree,
    RandomTree,
    RegressionTree,
    REPTree,
    draw,
    example,
    make_scheme,
    save,
)
from j48py.core.errors import J48pyError
from j48py.trees import C45ModelSelection, C45PruneableClassifierTree, C45Split, NoSplit, plain_route, preorder
from j48py.trees.c45.tree import ClassifierTree
from j48py.trees.cart.plane_node import PlaneNode, RowBags
from j48py.trees.criterion import SplitCriterion
from j48py.trees.distribution import Distribution
from j48py.trees.greedy import GreedyNode
from j48py.trees.m5.node import RuleNode
from j48py.trees.m5.rule import Rule
from j48py.trees.rep.criteria import REPMoments
from j48py.trees.walk import leaves
from tests.tables import make_table


@pytest.fixture(scope="module")
def iris():
    return example("iris")


@pytest.fixture(scope="module")
def steps():
    x = np.arange(40.0)
    return pd.DataFrame({"x": x, "y": np.where(x < 28, x, 200 - 3 * x)})


@pytest.mark.parametrize(
    ("scheme", "owner", "name"),
    [
        (RegressionTree(), GreedyNode, "cuts"),
        (ModelTree(), RowBags, "shift"),
        (REPTree(), REPMoments, "shift"),
        (J48(), Distribution, "copy"),
        (J48(criterion="gini"), SplitCriterion, "split_crit_value"),
    ],
)
def test_a_method_patched_onto_a_base_class_or_a_table_is_called(scheme, owner, name, steps, monkeypatch):
    stock, calls = getattr(owner, name), []
    monkeypatch.setattr(owner, name, lambda *arguments: calls.append(name) or stock(*arguments))
    scheme.build_classifier(make_table(missing=0.1) if isinstance(scheme, J48) else steps)
    assert calls


@pytest.mark.parametrize("scheme", [M5P(), RegressionTree(), REPTree(), RandomTree()], ids=repr)
@pytest.mark.parametrize("method", [mock.Mock(return_value=None), functools.cache(lambda self: None)])
def test_an_override_need_not_be_a_plain_function(scheme, method, steps, monkeypatch):
    monkeypatch.setattr(type(scheme.build_classifier(steps).root), "best_split", method)
    assert scheme.build_classifier(steps).root.num_nodes == 1


def test_a_node_that_says_it_is_a_leaf_is_refused(iris, monkeypatch):
    built = J48().build_classifier(iris)
    monkeypatch.setattr(ClassifierTree, "is_leaf", property(lambda self: self.level >= 2 or not self.sons))
    with pytest.raises(J48pyError, match="overrides is_leaf"):
        J48().build_classifier(iris)
    with pytest.raises(J48pyError, match="overrides is_leaf"):
        built.predict(iris)


def test_an_empty_leaf_of_the_users_answers_as_get_probs_does(iris, monkeypatch):
    model = J48().build_classifier(iris)
    monkeypatch.setattr(ClassifierTree, "is_empty", property(lambda self: self.weight < 5))
    expected = [[model.root.get_probs(label, row) for label in range(3)] for row in iris]
    assert model.distributions(iris.values) == pytest.approx(np.array(expected))


def test_j48_prints_the_class_that_an_override_predicts(iris, monkeypatch):
    model = J48().build_classifier(iris)
    monkeypatch.setattr(ClassifierTree, "prediction", lambda self, parent: [0.0, 0.0, 1.0])
    assert "<= 0.6: Iris-virginica (50.0/50.0)" in str(model)


def test_the_text_says_when_its_leaves_do_not_answer(iris, monkeypatch):
    model = J48().build_classifier(iris)
    assert "Predictions come from" not in str(model)
    monkeypatch.setattr(ClassifierTree, "get_probs", lambda self, label, row, weight=1: 1 / 3)
    assert "get_probs, not from the leaves" in str(model)


def test_the_text_says_when_its_tests_do_not_choose_the_branch(iris, monkeypatch):
    model = J48().build_classifier(iris)
    assert "Rows take" not in str(model)
    monkeypatch.setattr(C45Split, "which_subset", lambda self, row: 0)
    assert "C45Split.which_subset, not by the tests as printed" in str(model)
    for view in J48.graph, draw:
        with pytest.raises(J48pyError, match="right_side"):
            view(model)


def test_a_node_of_ones_own_in_an_ensemble_is_not_saved(iris, tmp_path):
    class OwnTree(C45PruneableClassifierTree):
        __slots__ = ()

    model = make_scheme("Bagging -I 2 -W J48").build_classifier(iris)
    model.members[1].root.__class__ = OwnTree
    with pytest.raises(J48pyError, match="OwnTree cannot be saved"):
        save(model, tmp_path / "model")


@pytest.mark.parametrize("scheme", ["J48", "REPTree", "DecisionStump", "RandomTree"])
def test_a_test_with_the_other_sign_prints_it_and_is_not_saved(scheme, iris, tmp_path):
    model = make_scheme(scheme).build_classifier(iris)
    split = [node.split for node in preorder(model.root) if node.sons][-1]
    split.strict = not split.strict
    with plain_route():
        expected = str(model)
    assert str(model) == expected
    with pytest.raises(J48pyError, match="only tests with strict"):
        save(model, tmp_path / "model.json")


@pytest.mark.parametrize("scheme", ["J48", "REPTree", "DecisionStump", "RandomTree"])
@pytest.mark.parametrize("part", [lambda root: root.split, lambda root: root.sons[0]], ids=["test", "node"])
def test_a_tree_with_a_part_of_the_users_is_not_saved(scheme, part, iris, tmp_path):
    model = make_scheme(scheme).build_classifier(iris)
    part(model.root).__class__ = type("Mine", (type(part(model.root)),), {"__slots__": ()})
    with pytest.raises(J48pyError, match="Mine cannot be saved"):
        save(model, tmp_path / "model.json")


@pytest.mark.parametrize(("scheme", "node"), [(M5P(), RuleNode), (M5Rules(), RuleNode), (ModelTree(), PlaneNode)])
def test_a_leaf_that_answers_one_number_prints_it(scheme, node, steps, monkeypatch):
    model = scheme.build_classifier(steps)
    monkeypatch.setattr(node, "prediction", lambda self, parent=None: [777.0])
    assert "777" in str(model)
    assert set(model.predict(steps)) == {777.0}


def test_a_tree_with_a_son_too_many_is_not_saved(steps, tmp_path):
    model = M5P().build_classifier(steps)
    model.root.sons = [*model.root.sons, leaves(model.root)[0]]
    with pytest.raises(J48pyError, match="3 sons, but its test has 2 branches"):
        save(model, tmp_path / "model.json")
    assert not list(tmp_path.iterdir())


def test_m5_rules_takes_a_rule_class(steps):
    class Rightmost(Rule):
        @staticmethod
        def best_leaf(root):
            return leaves(root)[-1]

    class Mine(M5Rules):
        rule_class = Rightmost

    assert [branch for _, branch in M5Rules().build_classifier(steps).rules[0].tests] == [0]
    assert [branch for _, branch in Mine().build_classifier(steps).rules[0].tests] == [1]


@pytest.mark.parametrize(
    ("base", "name"), [(C45Split, "whichSubset"), (J48, "buildClassifier"), (RuleNode, "numLeaves")]
)
def test_a_method_spelt_as_in_java_is_refused(base, name):
    with pytest.raises(J48pyError, match=f"{name} would never be called"):
        type("Mine", (base,), {name: lambda self: 0})


def test_named_classes_get_the_options_or_refuse_them(iris):
    class Mine(J48):
        selection_class = type("Selection", (C45ModelSelection,), {})
        tree_class = type("Tree", (C45PruneableClassifierTree,), {})

    options = "-C 0.01 -M 10 -criterion gini"
    model = Mine.from_options(options).build_classifier(iris)
    assert (type(model.root), type(model.root.context.selection)) == (Mine.tree_class, Mine.selection_class)
    assert str(model) == str(J48.from_options(options).build_classifier(iris))
    for flag in "-B", "-R":
        with pytest.raises(J48pyError, match="With these options Mine needs a"):
            Mine.from_options(flag).build_classifier(iris)


def test_an_edited_test_changes_which_attributes_are_used(iris):
    model = J48(min_num_obj=50).build_classifier(iris)
    assert [model.uses(0) for _ in range(3)] == [False] * 3
    model.root.split.att_index = 0
    assert model.uses(0)


def test_a_leaf_prints_the_class_weights_that_it_predicts_by(iris):
    model = J48().build_classifier(iris)
    model.root.sons[0].local_model.distribution.per_class = [0.0, 50.0, 0.0]
    assert model.predict(iris[0]) == "Iris-versicolor"
    assert "petalwidth <= 0.6: Iris-versicolor (50.0)" in str(model)


def test_a_rule_whose_leaf_cannot_be_followed_is_not_saved(iris, tmp_path):
    class Unsure(NoSplit):
        def class_prob(self, class_index, instance, subset):
            return 1 / 3

    model = PART().build_classifier(iris)
    model.rules[0].leaf = Unsure(model.rules[0].leaf.distribution)
    with pytest.raises(J48pyError, match="Unsure cannot be saved"):
        save(model, tmp_path / "model.json")

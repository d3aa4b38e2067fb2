import copy
import pickle

import pytest

import j48py
from j48py import M5P, DataError
from j48py.trees import RuleNode, TrainingSet, YongSplitInfo, leaves, preorder
from tests.tables import make_table


def numeric_table(rows=120, **options):
    return make_table(rows, numeric=3, nominal=0, classes=0, **options)


def grown(data):
    root = RuleNode()
    root.build_tree(data)
    return root


def test_the_steps_can_be_taken_one_by_one():
    data = numeric_table()
    root = grown(data)
    size = root.num_nodes
    root.fit_models()
    root.prune()
    assert root.num_nodes < size
    root.smooth()
    assert str(root) in str(M5P().build_classifier(data))


def test_each_model_has_its_own_error_and_only_tested_attributes():
    data = numeric_table()
    root = grown(data)
    root.fit_models()
    for node in preorder(root):
        rows, model = data.values[node.rows.indices], node.model
        errors = rows[:, list(model.attributes)] @ model.coefficients + model.intercept - rows[:, -1]
        assert node.squared_error == pytest.approx(errors @ errors, abs=1e-9)
        tested = {each.split.att_index for each in preorder(node) if each.sons}
        assert sorted([*model.attributes, *(each.attribute for each in node.eliminations())]) == sorted(tested)


def test_smoothing_blends_the_predictions_along_the_path():
    data = numeric_table()
    root = RuleNode(prune_tree=False).build_classifier(data, cleanup=False)
    for leaf in leaves(root):
        row = data.values[leaf.rows.indices[0]]
        path = [leaf, *root.ancestors_of(leaf)]
        own = [row[list(node.model.attributes)] @ node.model.coefficients + node.model.intercept for node in path]
        value = own[0]
        for node, above in zip(path, own[1:], strict=False):
            value = (node.num_instances * value + 15 * above) / (node.num_instances + 15)
        assert root.distributions(row[None])[0, 0] == pytest.approx(value)


def test_looking_at_the_candidates_changes_nothing():
    class Watched(RuleNode):
        def best_split(self):
            gains, split = [each.gain for each in self.candidates()], super().best_split()
            assert split.gain == pytest.approx(max(gains), abs=3e-6) if split else not gains
            return split

    data = numeric_table(decimals=0)
    assert str(Watched().build_classifier(data)) == str(RuleNode().build_classifier(data))


def test_a_subclass_chooses_the_splits():
    class Halves(RuleNode):
        def best_split(self):
            return YongSplitInfo(2, 0.0) if self.num_instances == 120 else None

    class Scheme(M5P):
        def make_tree(self):
            return Halves(prune_tree=False)

    data = numeric_table()
    left, right = Scheme().build_classifier(data).root.sons
    assert (left.num_instances, right.is_leaf) == ((data.values[:, 2] <= 0).sum(), True)


def test_the_rows_refuse_what_would_corrupt_them():
    root = RuleNode()
    root.plant(TrainingSet(numeric_table()))
    for attribute, threshold in (0, 99.0), (3, 0.0), (-1, 0.0):
        with pytest.raises((ValueError, j48py.J48pyError), match=r"one side|does not fit"):
            root.add_sons(YongSplitInfo(attribute, threshold))
    with pytest.raises(DataError, match="Filter them first"):
        grown(make_table(classes=0))


def test_a_tree_with_its_rows_can_be_copied():
    model = M5P(save_instances=True).build_classifier(numeric_table())
    assert sorted(model.root.rows.indices) == list(range(120))
    assert str(pickle.loads(pickle.dumps(model))) == str(copy.deepcopy(model)) == str(model)


@pytest.mark.large
def test_threads_change_nothing(monkeypatch):
    data, states = make_table(12000, numeric=10, nominal=3, classes=0), []
    for threads in "1", "4":
        monkeypatch.setenv("J48PY_THREADS", threads)
        states.append(j48py.M5P().build_classifier(data).get_state()["nodes"])
    assert states[0] == states[1]

"""A view follows a user's override, or refuses it by name."""

import numpy as np
import pytest

import j48py
from j48py.trees import ClassifierSplitModel, ModelSelection, NoSplit
from tests.views.reading import drawn_nodes, texts


class Oblique(ClassifierSplitModel):
    def __init__(self, rows):
        self.att_index, self.threshold, self.branch_of_label, self.num_subsets = 0, 1.0, None, 2
        self.reset_distribution(rows)

    def which_subset(self, instance):
        return int(instance.values[0] + instance.values[1] > 1)

    def left_side(self, header):
        return "a + b"


class ObliqueAtRoot(ModelSelection):
    def select_model(self, rows):
        return Oblique(rows) if len(rows) == 200 else NoSplit.of(rows)


class ObliqueJ48(j48py.J48):
    def make_selection(self):
        return ObliqueAtRoot()


class AlwaysFirst(j48py.J48):
    def distribution_for_instance(self, instance):
        return np.array([1.0, 0.0])


@pytest.fixture
def data():
    x = np.random.default_rng(0).random((200, 2))
    return j48py.Instances.from_numpy(x, np.where(x.sum(1) > 1, "over", "under"), names=["a", "b"])


def test_pictures_and_explanations_follow_a_test_of_the_users(data):
    model, row = ObliqueJ48().build_classifier(data), {"a": 0.6, "b": 0.7}
    assert str(j48py.explain(model, row)).startswith("a + b > 1.0: leaf 1\n")
    assert j48py.explain(model, row).parts[0].leaf is model.root.sons[1]
    nodes = drawn_nodes(j48py.draw(model, data=data, row=row))
    assert [number for number, node in nodes.items() if not node.get("opacity")] == [0, 2]
    assert texts(nodes[0])[:3] == ["0", "a + b", "200 rows"]
    assert len(texts(nodes[0])) == 5  # its two classes, and neither a histogram of `a` nor the row's value of it
    assert "a + b" in j48py.draw(j48py.trace(ObliqueJ48(), data)).to_html()
    assert min(j48py.importances(model, data).values()) > 0.3


@pytest.mark.parametrize("view", [j48py.rules, j48py.importances, j48py.to_python, j48py.to_sql])
def test_what_writes_the_tests_out_refuses_it(data, view):
    with pytest.raises(j48py.J48pyError, match="Oblique overrides which_subset"):
        view(ObliqueJ48().build_classifier(data))


def test_an_answer_for_each_row_is_refused_and_a_notebook_shows_the_text(data):
    model = AlwaysFirst().build_classifier(data)
    for view in j48py.draw, j48py.to_sql, lambda model: j48py.explain(model, data[0]):
        with pytest.raises(j48py.J48pyError, match="AlwaysFirst overrides distribution_for_instance"):
            view(model)
    assert model._repr_mimebundle_() == {"text/plain": str(model)}

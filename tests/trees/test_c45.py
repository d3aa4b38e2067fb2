import copy
import math
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import j48py
from j48py import J48, Attribute, Instances
from j48py.trees import (
    BinC45ModelSelection,
    C45ModelSelection,
    C45PruneableClassifierTree,
    C45Split,
    Distribution,
    GainRatioSplitCrit,
    ModelSelection,
    NoSplit,
    add_errs,
    preorder,
)
from tests.tables import make_table, tables

WEATHER = j48py.example("weather")
TWO_CLASSES = Attribute("y", "nominal", ["a", "b"])


def test_quinlans_figures_for_the_weather():
    splits = [C45Split(att_index=index, min_num_obj=2).build_classifier(WEATHER) for index in range(4)]
    assert [round(split.info_gain, 3) for split in splits] == [0.247, 0.029, 0.152, 0.048]
    assert [round(split.gain_ratio, 3) for split in splits] == [0.156, 0.019, 0.152, 0.049]
    assert splits[0].distribution.per_class_per_bag == [[2, 3], [4, 0], [3, 2]]


def test_quinlans_upper_limits_for_leaves_without_errors():
    assert [round(add_errs(total, 0, 0.25) / total, 3) for total in (6, 9, 1)] == [0.206, 0.143, 0.75]


def test_ties_go_to_the_first_class_and_the_last_bag():
    distribution = Distribution([[2, 1], [1, 2 + 1e-7], [0, 0]])
    assert (distribution.max_class, distribution.max_bag, distribution.num_correct) == (0, 1, 3)
    assert distribution.prob(0, bag=2) == pytest.approx(0.5)
    assert distribution.laplace_prob(0, bag=0) == 0.6


@given(tables(), st.booleans())
def test_a_split_class_of_ones_own_is_asked_for_every_attribute_and_agrees(data, binary):
    stock = BinC45ModelSelection if binary else C45ModelSelection
    own = type("Own", (stock,), {"split_class": type("OwnSplit", (stock.split_class,), {})})
    first, second = (str(C45PruneableClassifierTree(selection()).build_classifier(data)) for selection in (stock, own))
    assert first == second


def test_a_criterion_of_ones_own_decides():
    class Backwards(GainRatioSplitCrit):
        def split_crit_value(self, known, total=None, gain=None):
            return 1 - gain

    class Selection(C45ModelSelection):
        split_class = type("OwnSplit", (C45Split,), {"gain_ratio_crit": Backwards()})

    assert Selection().select_model(WEATHER).left_side(WEATHER.header) == "humidity"


def test_rows_can_be_divided_twice_and_scored_afterwards():
    class LookingAhead(C45ModelSelection):
        def select_model(self, data):
            for index in range(4):
                if (split := C45Split(index).build_classifier(data)).check_model():
                    for part in split.split(data):
                        super().select_model(part)
            return super().select_model(data)

    for missing in 0, 0.2:
        data = make_table(missing=missing)
        assert str(C45PruneableClassifierTree(LookingAhead()).build_classifier(data)) == str(
            J48().build_classifier(data).root
        )


def test_j48_builds_with_the_selection_that_it_is_given():
    class WindyOnly(ModelSelection):
        def select_model(self, data):
            return C45Split(3).build_classifier(data)

    class Windy(J48):
        def make_selection(self):
            return WindyOnly()

    root = Windy(unpruned=True, collapse_tree=False).build_classifier(WEATHER).root
    assert [isinstance(node.local_model, NoSplit) for node in preorder(root)] == [False, True, True]


def test_predictions_follow_a_change_to_the_tree():
    model = J48().build_classifier(WEATHER)
    assert set(model.predict(WEATHER)) == {"yes", "no"}
    model.root.make_leaf()
    assert set(model.predict(WEATHER)) == {"yes"}


def test_a_copy_can_be_pruned_apart():
    tree = C45PruneableClassifierTree(C45ModelSelection())
    tree.build_tree(make_table(200, seed=2))
    before, twin = str(tree), copy.deepcopy(tree)
    twin.prune()
    assert str(tree) == before
    assert twin.num_nodes < tree.num_nodes


def test_nanometres_given_in_metres_are_usable():
    data = Instances([Attribute("x"), TWO_CLASSES], [[i * 1e-9, i > 4] for i in range(10)])
    assert "x <= 4.0E-9: a (5.0)" in str(J48().build_classifier(data))


def test_values_closer_than_the_least_gap_are_not_cut_apart():
    data = Instances([Attribute("x"), TWO_CLASSES], [[0, 0]] * 6 + [[5e-6, 1]] * 6 + [[1, 1]] * 6)
    assert J48(unpruned=True, collapse_tree=False).build_classifier(data).root.split.threshold == 5e-6


@pytest.mark.parametrize("low, high", [(-math.inf, math.inf), (1e308, 1.7e308), (-1.7e308, -1e308), (1e16, 1e16 + 2)])
@pytest.mark.parametrize("scheme", ["J48", "J48 -doNotMakeSplitPointActualValue", "REPTree -P"])
def test_extreme_neighbours_are_separated(scheme, low, high):
    data = Instances([Attribute("x"), TWO_CLASSES], [[low, 0], [high, 1]] * 4)
    assert j48py.make_scheme(scheme).build_classifier(data).predict(data).tolist() == ["a", "b"] * 4


@pytest.mark.large
def test_a_tree_over_a_thousand_levels_deep(tmp_path):
    x = np.arange(26_000)
    data = Instances([Attribute("x"), TWO_CLASSES], np.column_stack([x, x // 25 % 2]))
    model = j48py.make_scheme("J48 -U -O -J -M 1").build_classifier(data)
    assert model.root.depth > 1000
    j48py.save(model, tmp_path / "deep.json")
    for twin in pickle.loads(pickle.dumps(model)), copy.deepcopy(model), j48py.load(tmp_path / "deep.json"):
        assert str(twin) == str(model)
        assert (twin.classifications(data.values) == data.class_values).all()
    assert model.distribution_for_instance({"x": None}) == pytest.approx([0.5, 0.5])
    assert model.graph().count("->") == model.root.num_nodes - 1
    assert j48py.make_scheme("J48 -J -M 1").build_classifier(data).root.depth > 1000


def test_a_threshold_of_zero_has_the_sign_of_the_first_one():
    data = Instances([Attribute("x"), TWO_CLASSES], [[-0.0, 0], [0.0, 0], [1, 1], [2, 1]])
    assert "x <= -0: a (2.0)" in str(J48().build_classifier(data))


def test_a_branch_too_light_for_missing_values_prints_the_class_that_it_predicts():
    """Weka predicts `a` here too, but prints `b (3.0/1.0)`."""
    rows, weights = [[0, 0], [1, 1], [2, 0], [math.nan, 1]], [1e6, 1e6, 1, 4e6]
    data = Instances([Attribute("n", "nominal", ["p", "q", "r"]), TWO_CLASSES], rows, weights)
    model = J48().build_classifier(data)
    assert "n = r: a (1.0)" in str(model)
    assert model.distribution_for_instance({"n": "r"}) == pytest.approx([1, 0])

"""A stock scheme that is mistaken for a user's gives the right trees, but slowly. Only these tests would notice."""

import sys

import pytest

import j48py
from j48py.trees import plain_route

pytestmark = pytest.mark.filterwarnings("ignore::j48py.J48pyWarning")

BY_ROW = ("handle_numeric_attribute", "handle_enumerated_attribute", "which_subset")
BY_NODE = ("GreedyNode.grow", "ClassifierTree.grow")
FOR_BOTH = ["REPTree", "RandomTree", "RandomForest -I 2", "Bagging -I 2", "RandomCommittee -I 2"]
FOR_CLASSES = [*FOR_BOTH, "J48", "J48 -R", "PART", "FilteredClassifier"]
FOR_NUMBERS = [*FOR_BOTH, "M5P", "M5Rules", "RegressionTree"]


def slow_methods_called(scheme, data):
    called = set()
    before = sys.getprofile()
    sys.setprofile(lambda frame, *_: called.add(frame.f_code.co_qualname))
    try:
        j48py.make_scheme(scheme).build_classifier(data).distributions_for_instances(data)
    finally:
        sys.setprofile(before)
    return {name for name in called if name.endswith(BY_ROW) or name in BY_NODE}


@pytest.mark.parametrize("scheme", FOR_CLASSES)
def test_a_stock_scheme_for_classes_takes_its_kernels(scheme):
    assert slow_methods_called(scheme, j48py.example("iris")) == set()


@pytest.mark.parametrize("scheme", FOR_NUMBERS)
def test_a_stock_scheme_for_numbers_takes_its_kernels(scheme):
    assert slow_methods_called(scheme, j48py.example("iris").with_class(0)) == set()


@pytest.mark.parametrize("scheme", ["DecisionStump", "AdaBoostM1 -I 2"])
def test_a_stump_grows_its_one_node_by_the_scan(scheme):
    assert slow_methods_called(scheme, j48py.example("iris")) == {"GreedyNode.grow"}


def test_the_plain_route_would_be_noticed():
    with plain_route():
        called = slow_methods_called("J48", j48py.example("iris"))
    assert called >= {"ClassifierTree.grow", "C45Split.handle_numeric_attribute"}

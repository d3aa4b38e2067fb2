"""Subclasses as a student writes them, each checked by what it must do to the model."""

import copy
import pickle
from itertools import pairwise

import numpy as np
import pytest

import j48py
from j48py import J48, PART, Instances
from j48py.cli import main
from j48py.trees import (
    C45ModelSelection,
    C45PruneableClassifierTree,
    C45Split,
    ClassifierSplitModel,
    Distribution,
    InfoGainSplitCrit,
    ModelSelection,
    NoSplit,
    Split,
    preorder,
)
from tests.tables import make_table
from tests.trees.test_criteria import OneGini

IRIS, WEATHER = j48py.example("iris"), j48py.example("weather")
GAPS = make_table(80, numeric=3, nominal=0, missing=0.15, seed=2)
NUMBERS = make_table(80, numeric=3, nominal=0, classes=0, seed=1)
SQUARE = np.random.default_rng(0).random((120, 2))
IS_FAR = SQUARE.sum(axis=1) > 1


def selecting(selection_class, scheme=J48, **options):
    return type("Variant", (scheme,), {"make_selection": lambda self: selection_class()})(**options)


def splitting(split_class, scheme=J48, **options):
    return selecting(type("Selection", (C45ModelSelection,), {"split_class": split_class}), scheme, **options)


def with_nodes(name, data, **methods):
    """The scheme, on a subclass of its node that has these methods."""
    stock = j48py.make_scheme(name).build_classifier(data)
    node_class = type("OwnNode", (type(stock.root),), methods)
    return type("Variant", (type(stock),), {"make_tree": lambda self: node_class()})()


class GiniSplit(C45Split):
    info_gain_crit = OneGini()


@pytest.mark.parametrize("attribute", range(3))
def test_a_criterion_chooses_the_threshold(attribute):
    data = make_table(100, numeric=3, nominal=0, seed=3)
    column, classes = data.values[:, attribute], data.class_values.astype(int)
    tables = [
        Distribution([np.bincount(classes[side], minlength=3) for side in (column <= cut, column > cut)])
        for cut, _ in pairwise(np.unique(column))
    ]
    best = max(OneGini().split_crit_value(table) for table in tables if min(table.per_bag) >= 10 / 3)
    assert GiniSplit(attribute).build_classifier(data).info_gain == pytest.approx(best)


def test_the_textbook_formula_judges_every_cut_and_gives_the_stock_tree():
    sizes = set()

    class Entropy(InfoGainSplitCrit):
        def split_crit_value(self, known, total=None):
            sizes.add(round(known.per_bag[0]))
            return super().split_crit_value(known, total)

    assert str(J48(criterion=Entropy()).build_classifier(GAPS)) == str(J48().build_classifier(GAPS))
    sizes.clear()
    C45ModelSelection(criterion=Entropy()).select_model(GAPS)
    assert len(sizes) > 20


@pytest.mark.parametrize("scheme", [J48, PART])
def test_each_way_to_give_a_criterion_gives_one_model(scheme, monkeypatch):
    class ByMethod(C45ModelSelection):
        def make_split(self, att_index):
            return GiniSplit(att_index)

    stock = str(scheme().build_classifier(GAPS))
    variants = selecting(ByMethod, scheme), splitting(GiniSplit, scheme), scheme(criterion="gini")
    texts = {str(each.build_classifier(GAPS)) for each in variants}
    monkeypatch.setattr(C45Split, "info_gain_crit", OneGini())
    assert texts == {str(scheme().build_classifier(GAPS))} != {stock}


class Diagonal(Split):
    gain = 100.0

    def which_subset(self, instance):
        return int(instance.value(0) + instance.value(1) > 1)


class CountedDiagonal(Diagonal, ClassifierSplitModel):
    def __init__(self, rows):
        self.reset_distribution(rows)


class DiagonalSelection(ModelSelection):
    def select_model(self, rows):
        split = CountedDiagonal(rows)
        return split if split.distribution.check(1) else NoSplit.of(rows)


@pytest.mark.parametrize("scheme", [J48, PART])
def test_an_oblique_split_grows_and_predicts_in_c45(scheme):
    data = Instances.from_numpy(SQUARE, np.where(IS_FAR, "far", "near"))
    variant = selecting(DiagonalSelection, scheme)
    assert j48py.cross_validate(variant, data).pct_correct == 100
    with pytest.raises(j48py.J48pyError, match="which_subset"):
        j48py.rules(variant.build_classifier(data))


@pytest.mark.parametrize("name", ["M5P", "REPTree", "RegressionTree", "ModelTree", "DecisionStump"])
def test_an_oblique_split_grows_and_predicts_a_number(name):
    data = Instances.from_numpy(SQUARE, IS_FAR * 0.5)
    methods = {"best_split": lambda self: None if self.level else Diagonal()}
    model = with_nodes(name, data, **methods, blend=lambda self, model, parent: model).build_classifier(data)
    assert model.predict(data) == pytest.approx(data.class_values)
    assert "Diagonal takes branch 2" in j48py.draw(model).to_dot() + str(model)
    with pytest.raises(j48py.J48pyError, match="which_subset"):
        j48py.to_sql(model)


def test_weights_shares_out_a_missing_value():
    class AllLeft(C45Split):
        def weights(self, instance):
            return [1.0, 0.0] if self.which_subset(instance) < 0 else None

    root = splitting(AllLeft, unpruned=True).build_classifier(GAPS).root
    right = (GAPS.values[:, root.split.att_index] > root.split.threshold).sum()
    assert [son.weight for son in root.sons] == root.distribution.per_bag == [80 - right, right]


@pytest.mark.parametrize("options", [{}, {"unpruned": True}, {"reduced_error_pruning": True}])
def test_a_third_branch_takes_missing_values_whole(options):
    class ThreeWay(C45Split):
        def handle_numeric_attribute(self, rows):
            super().handle_numeric_attribute(rows)
            self.num_subsets = 3

        def which_subset(self, instance):
            return 2 if instance.is_missing(self.att_index) else super().which_subset(instance)

    root = splitting(ThreeWay, **options).build_classifier(GAPS).root
    assert root.sons[2].weight > 0
    assert all(node.weight.is_integer() for node in preorder(root))


class LastByDistribution(J48):
    def distribution_for_instance(self, instance):
        return np.array([0.0, 0.0, 1.0])


class LastByClass(J48):
    def classify_instance(self, instance):
        return 2.0


class LastTree(C45PruneableClassifierTree):
    def distribution_for_instance(self, instance):
        return np.array([0.0, 0.0, 1.0])


class LastByTree(J48):
    def make_tree(self):
        return LastTree(self.make_selection())


ALWAYS_LAST = [LastByDistribution, LastByClass, LastByTree]
WRAPPERS = [j48py.Bagging, j48py.AdaBoostM1, j48py.FilteredClassifier]


@pytest.mark.parametrize("scheme", ALWAYS_LAST)
@pytest.mark.parametrize("wrapper", [lambda classifier: classifier, *WRAPPERS])
def test_a_row_by_row_prediction_is_the_one_evaluated(scheme, wrapper):
    assert j48py.cross_validate(wrapper(classifier=scheme()), IRIS[80:], 2).pct_correct == pytest.approx(100 * 50 / 70)


@pytest.mark.parametrize("scheme", ALWAYS_LAST)
def test_it_is_the_one_in_an_experiment_under_its_own_name(scheme):
    table = str(j48py.compare(j48py.Experiment("example:iris", [scheme()], runs=1, folds=2).run(jobs=1)))
    assert scheme.__name__ in table
    assert "33.33" in table


@pytest.mark.parametrize("scheme", ALWAYS_LAST)
def test_it_is_pickled_with_the_model_and_never_saved_without(scheme, tmp_path):
    model = scheme().build_classifier(IRIS)
    for twin in pickle.loads(pickle.dumps(model)), copy.deepcopy(model):
        assert set(twin.predict(IRIS)) == {"Iris-virginica"}
    with pytest.raises(j48py.J48pyError):
        j48py.save(model, tmp_path / "model.json")


def test_it_is_the_one_at_the_command_line(capsys):
    assert main([f"{__name__}.LastByClass", "-t", "example:iris", "-x", "2"]) == 0
    assert capsys.readouterr().out.count("33.3333 %") == 2


def test_an_option_takes_its_kind_from_its_default():
    @j48py.with_options
    class Scheme(J48):
        count: int = j48py.option(2, "-K", "")
        share: float = j48py.option(0.5, "-F", "")
        word: str = j48py.option("a", "-W", "")

    scheme = Scheme.from_options("-K 3 -F 0.1 -W b")
    assert (scheme.count, scheme.share, scheme.word) == (3, 0.1, "b")
    with pytest.raises(j48py.OptionError, match="-K"):
        Scheme(count=0.5)
    with pytest.raises(j48py.OptionError, match="needs its kind"):
        j48py.option(None, "-K", "")


def test_build_classifier_is_the_one_evaluated_and_wrapped():
    sizes = []

    class Counting(J48):
        def build_classifier(self, data, class_attribute=None):
            sizes.append(len(data))
            return super().build_classifier(data, class_attribute)

    j48py.cross_validate(Counting(), IRIS, 3)
    j48py.FilteredClassifier(classifier=Counting()).build_classifier(IRIS)
    j48py.Experiment("example:iris", [Counting()], runs=1, folds=2).run(jobs=1)
    assert sizes == [100, 100, 100, 150, 75, 75]


def test_a_tree_subclass_keeps_its_fields_and_is_traced():
    class Marked(C45PruneableClassifierTree):
        def __init__(self, selection, mark):
            super().__init__(selection)
            self.mark = mark

    class Scheme(J48):
        def make_tree(self):
            return Marked(self.make_selection(), "mine")

    trace = j48py.trace(Scheme(), IRIS)
    assert str(trace) == str(j48py.trace(J48(), IRIS))
    assert {node.mark for node in preorder(trace.model.root)} == {"mine"}


@pytest.mark.parametrize("name", ["J48", "REPTree", "DecisionStump", "M5P -R", "RegressionTree"])
def test_an_edited_tree_predicts_as_it_prints(name):
    data = IRIS if name in ("J48", "REPTree", "DecisionStump") else NUMBERS
    model = j48py.make_scheme(name).build_classifier(data)
    assert all(len(set(model.predict(data))) > 1 for _ in range(3))
    for node in preorder(model.root):
        if node.sons:
            node.split.threshold = 4321.0
    assert "4321" in str(model)
    assert len(set(model.predict(data))) == 1


def test_a_distribution_is_built_as_in_weka():
    assert Distribution(WEATHER).per_class == [9, 5]
    table = Distribution(2, 2)
    for row in WEATHER:
        table.add(1, row)
    table.shift(1, 0, WEATHER[0])
    assert table.per_class_per_bag == [[0, 1], [9, 4]]
    assert (table.check(1), table.check(2)) == (True, False)
    table.sub(0, WEATHER[0])
    assert (table.total, table.actual_num_bags, table.actual_num_classes) == (13, 1, 2)

import math
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import j48py
from j48py import J48, PART, Attribute, Instances
from j48py.cli import main
from j48py.trees import Distribution, GiniSplitCrit, HellingerSplitCrit, SplitCriterion
from tests.tables import make_table, tables

OUTLOOK = Distribution([[2, 3], [4, 0], [3, 2]])
# The rows of class a and of class b, for each value of x.
GROUPS = [(0, 3), (3, 1), (1, 4), (9, 2), (1, 1), (6, 0)]


def gini(weights):
    return sum(weights) - sum(weight**2 for weight in weights) / sum(weights) if sum(weights) > 0 else 0.0


class OneGini(SplitCriterion):
    def split_crit_value(self, known, total=None):
        return (gini(known.per_class) - sum(map(gini, known.per_class_per_bag))) / (total or known.total)


class Misclassified(SplitCriterion):
    def split_crit_values(self, known, total):
        return (known.per_class_per_bag.max(axis=1).sum(axis=0) - known.per_class.max(axis=0)) / total


class OneMisclassified(SplitCriterion):
    def split_crit_value(self, known, total=None):
        return (sum(map(max, known.per_class_per_bag)) - max(known.per_class)) / total


def test_gini_of_the_outlook():
    before, after = 1 - (9 / 14) ** 2 - (5 / 14) ** 2, 2 * 5 / 14 * (1 - 0.4**2 - 0.6**2)
    assert GiniSplitCrit().split_crit_value(OUTLOOK) == pytest.approx(before - after)
    assert GiniSplitCrit().split_crit_value(OUTLOOK, 28) == pytest.approx((before - after) / 2)


def test_hellinger_of_the_outlook():
    distance = math.dist(np.sqrt([2 / 9, 4 / 9, 3 / 9]), np.sqrt([3 / 5, 0, 2 / 5]))
    assert HellingerSplitCrit().split_crit_value(OUTLOOK) == pytest.approx(distance)
    assert HellingerSplitCrit().split_crit_value(Distribution([[200, 3], [400, 0], [300, 2]])) == pytest.approx(
        distance
    )
    assert HellingerSplitCrit().split_crit_value(Distribution([[7, 0], [0, 1]])) == pytest.approx(math.sqrt(2))


@pytest.mark.parametrize(("twin", "in_numpy"), [(OneGini(), "gini"), (OneMisclassified(), Misclassified())])
@given(tables(), st.booleans())
def test_a_numpy_criterion_equals_its_twin(twin, in_numpy, data, binary):
    first, second = (J48(criterion=each, binary_splits=binary).build_classifier(data) for each in (twin, in_numpy))
    assert str(first) == str(second)


@pytest.mark.large
def test_attributes_with_few_and_with_many_labels_are_judged_alike():
    data = make_table(rows=300, nominal=6, labels=60, missing=0.05)
    counts = [count for count in data.header.label_counts.values() if count]
    assert min(counts) <= 32 < max(counts)
    twin, in_numpy = (J48(criterion=each, unpruned=True).build_classifier(data) for each in (OneGini(), "gini"))
    assert str(twin) == str(in_numpy)


def groups():
    rows = [[x, label] for x, counts in enumerate(GROUPS) for label in (0, 1) for _ in range(counts[label])]
    return Instances([Attribute("x"), Attribute("y", "nominal", ["a", "b"])], rows)


# The cut after 2 leaves (4, 8) and (16, 3), and that after 4 leaves (14, 11) and (6, 0). Each is its criterion's best.
BEST = {
    "gini": (2, (gini([20, 11]) - gini([4, 8]) - gini([16, 3])) / 31),
    "hellinger": (4, math.dist(np.sqrt([14 / 20, 6 / 20]), [1, 0])),
}


@pytest.mark.parametrize("name", BEST)
def test_j48_cuts_by_it_and_charges_no_bits(name):
    split = J48(criterion=name, unpruned=True, collapse_tree=False).build_classifier(groups()).root.split
    assert (split.threshold, split.info_gain) == pytest.approx(BEST[name])


@pytest.mark.parametrize("name", BEST)
def test_it_runs_at_the_command_line_and_is_saved(name, tmp_path, capsys):
    data, saved = str(tmp_path / "groups.arff"), str(tmp_path / "model.json")
    j48py.write(groups(), data)
    assert main(["J48", "-t", data, "-U", "-O", "-criterion", name, "-no-cv", "-d", saved]) == 0
    assert f"\nx > {BEST[name][0]}" in capsys.readouterr().out
    model = j48py.load(saved)
    assert model.criterion == name
    assert (model.root.split.threshold, model.root.split.info_gain) == pytest.approx(BEST[name])


@pytest.mark.parametrize("scheme", [J48, PART])
def test_a_criterion_of_ones_own_is_pickled_but_not_saved(scheme, tmp_path):
    model = scheme(criterion=OneGini()).build_classifier(groups())
    assert str(pickle.loads(pickle.dumps(model))) == str(scheme(criterion="gini").build_classifier(groups()))
    with pytest.raises(j48py.J48pyError, match="OneGini"):
        j48py.save(model, tmp_path / "model.json")


def test_an_unknown_name_is_refused():
    with pytest.raises(j48py.OptionError, match="entropy, gini, hellinger"):
        J48.from_options("-criterion twoing")

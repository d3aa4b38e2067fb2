"""CostSensitiveClassifier, CVParameterSelection, Vote and Stacking. Texts and figures are Weka's."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import j48py
from j48py import Attribute, CostSensitiveClassifier, CVParameterSelection, Instances, Stacking, Vote
from j48py.models.meta.parameter_range import ParameterRange
from tests.tables import make_table, tables

WEATHER = j48py.example("weather.numeric")
NAN = float("nan")


class Says(j48py.Classifier):
    """The same answer for every row."""

    def __init__(self, *answer):
        super().__init__()
        self.answer = answer

    def build_classifier(self, data):
        self.seen = data

    def distribution_for_instance(self, instance):
        return np.array(self.answer)


def test_reweighting():
    model = j48py.make_scheme('CostSensitiveClassifier -cost-matrix "[0 1.5; 5 0]" -W J48').build_classifier(WEATHER)
    assert str(model) == (
        "CostSensitiveClassifier using reweighted training instances\n\nweka.classifiers.trees.J48 -C 0.25 -M 2\n\n"
        "Classifier Model\nJ48 pruned tree\n------------------\n\noutlook = sunny: no (6.55/1.09)\n"
        "outlook = overcast: yes (2.18)\noutlook = rainy: no (5.27/1.64)\n\nNumber of Leaves  : \t3\n\n"
        "Size of the tree : \t4\n\n\nCost Matrix\n 0    1.5 \n 5    0   \n"
    )
    assert model.get_options()[:2] == ["-cost-matrix", "[0.0 1.5; 5.0 0.0]"]


def test_each_column_loses_its_diagonal_before_reweighting():
    shifted, plain = (
        CostSensitiveClassifier(cost_matrix=costs, classifier=Says(1, 0)).build_classifier(WEATHER).model.seen.weights
        for costs in ([[-1, 3], [4, 2]], [[0, 1], [5, 0]])
    )
    assert_array_equal(shifted, plain)
    assert_allclose(plain, np.where(WEATHER.class_values, 5, 1) * 14 / 34)


@pytest.mark.parametrize(("answer", "cheapest"), [((0.9, 0.1), 0), ((0.8, 0.2), 0), ((0.79, 0.21), 1)])
def test_the_least_expected_cost(answer, cheapest):
    model = CostSensitiveClassifier(cost_matrix="[0 1; 4 0]", minimize_expected_cost=True, classifier=Says(*answer))
    assert list(model.build_classifier(WEATHER).distribution_for_instance(WEATHER[0])) == [1 - cheapest, cheapest]


@pytest.mark.parametrize("content", ["2 2\n0 1\n5 0\n", "1 0 5\n"])
def test_a_saved_model_no_longer_needs_its_cost_file(content, tmp_path):
    (costs := tmp_path / "weather.cost").write_text(content)
    model = CostSensitiveClassifier(cost_file=costs, minimize_expected_cost=True).build_classifier(WEATHER)
    j48py.save(model, tmp_path / "model.json")
    costs.unlink()
    twin = j48py.load(tmp_path / "model.json")
    assert twin.costs == j48py.CostMatrix([[0, 1], [5, 0]])
    assert set(twin.predict(WEATHER)) == {"no"}


def test_costs_reach_the_adapter():
    from j48py.sklearn import CostSensitiveClassifier as Adapter

    x, y = np.zeros((4, 1)), ["a", "a", "a", "b"]
    assert list(Adapter(cost_matrix=[[0, 1], [9, 0]], classifier="J48").fit(x, y).predict(x)) == ["b"] * 4


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("C 0.1 0.4 4", ["0.1", "0.2", "0.30000000000000004"]),
        ("M 2 2 3", ["2"]),
        ("M 2 9 1", ["2"]),
        ("M 1 4 3 R", ["1", "2", "4"]),
        ("M 1 A 3", ["1", "3", "5"]),
        ("R 1e-8 1 1", ["1.0E-8"]),
    ],
)
def test_the_values_of_a_range(text, tokens):
    assert ParameterRange.parse(text).tokens({"A": 5}) == tokens


def test_tuning():
    model = CVParameterSelection.from_options('-P "C 0.1 0.4 4" -P "M 1 A 3 R" -W J48 -- -C 0.3 -B')
    assert str(model.build_classifier(WEATHER)).startswith(
        "Cross-validated Parameter selection.\nClassifier: weka.classifiers.trees.J48\n"
        "Cross-validation Parameter: '-C' ranged from 0.1 to 0.4 with 4.0 steps\n"
        "Cross-validation Parameter: '-M' ranged from 1.0 to 5 with 3.0 steps\n"
        "Classifier Options: -C 0.1 -M 5 -B\n\nJ48 pruned tree\n------------------\n: yes (14.0/5.0)\n"
    )
    model = CVParameterSelection.from_options('-P "I 1 3 2" -W Bagging -- -W J48 -- -U').build_classifier(WEATHER)
    options = "-I 1 -P 100 -S 1 -num-slots 1 -W weka.classifiers.trees.J48 -- -U -M 2"
    assert model.get_best_classifier_options() == options.split()


def test_a_users_own_option_is_tuned():
    class Constant(j48py.Classifier):
        value: float = j48py.option(0.0, "-V", "The prediction.", j48py.core.kinds.real())

        def learn(self, data):
            pass

        def classify_instance(self, instance):
            return self.value

    data = Instances([Attribute("x"), Attribute("y")], [[row, 6 + row % 3] for row in range(12)])
    model = CVParameterSelection(classifier=Constant())
    model.add_cv_parameter("V 0 10 11")
    model.build_classifier(data)
    assert model.get_best_classifier_options() == ["-V", "7"]
    assert set(model.predict(data)) == {7}


@pytest.mark.parametrize(
    ("rule", "answers", "expected"),
    [
        ("AVG", [(0.6, 0.4, 0), (0, 0, 0), (0.2, 0.2, 0.6)], (0.4, 0.3, 0.3)),
        ("PROD", [(0.6, 0.4, 0), (0, 0, 0), (0.2, 0.2, 0.6)], (0.6, 0.4, 0)),
        ("PROD", [(0, 0, 0)], (0, 0, 0)),
        ("MIN", [(0.6, 0.4, 0), (0.3, 0.1, 0.6)], (0.75, 0.25, 0)),
        ("MAX", [(0.6, 0.4, 0), (0.3, 0.1, 0.6)], (0.375, 0.25, 0.375)),
        ("MAJ", [(0.5, 0.5, 0), (0.3, 0.4, 0.3), (1, 0, 0), (0, 0.6, 0.4)], (0, 1, 0)),
        ("MAJ", [(0.6, 0, 0.4), (0, 0.6, 0.4)], (0, 0, 1)),
        ("MAJ", [(0, 0, 0)], (0, 0, 0)),
        ("AVG", [(1,), (NAN,), (4,)], (2.5,)),
        ("AVG", [(1e308,), (1e308,)], (1e308,)),
        ("MIN", [(NAN,), (3,), (2,)], (2,)),
        ("MAX", [(NAN,), (3,), (2,)], (3,)),
        ("MED", [(9,), (1,), (NAN,), (2,)], (2,)),
        ("MED", [(9,), (1,), (3,), (2,)], (2,)),
        *((rule, [(NAN,)], (NAN,)) for rule in ("AVG", "MIN", "MAX", "MED")),
    ],
)
def test_the_rules_of_a_vote(rule, answers, expected):
    data = make_table(classes=3 if len(expected) == 3 else 0)
    vote = Vote(classifiers=[Says(*answer) for answer in answers], combination_rule=rule).build_classifier(data)
    assert_allclose(vote.distribution_for_instance(data[0]), expected)


def test_a_votes_text_and_options():
    vote = Vote.from_options('-B "J48 -U" -B ZeroR -R maj -do-not-print').build_classifier(WEATHER)
    assert str(vote) == (
        "Vote combines the probability distributions of these base learners:\n\tweka.classifiers.trees.J48 -U -M 2\n"
        "\tweka.classifiers.rules.ZeroR \nusing the 'Majority Voting' combination rule \n"
    )
    assert vote.get_options()[4:] == ["-B", "weka.classifiers.rules.ZeroR ", "-R", "MAJ", "-do-not-print"]


def test_a_member_that_takes_no_weights_gets_a_sample():
    data = make_table(classes=0, weights=True)
    sample = j48py.data.resampler.Resampler(data).sample(len(data), data.get_random_number_generator(4))
    m5p, tree = Vote(classifiers=["M5P", "REPTree"], seed=4).build_classifier(data).fitted_members
    assert str(m5p) == str(j48py.M5P().build_classifier(sample))
    assert str(tree) == str(j48py.REPTree().build_classifier(data))


@given(tables(weights=False, classes=st.sampled_from([0, 2, 3])))
def test_the_meta_learner_sees_the_members_cross_validations(data):
    members = ["REPTree", "ZeroR"]
    stacking = Stacking(classifiers=members, meta_classifier=Says(), num_folds=3, seed=5).build_classifier(data)
    tested = [j48py.cross_validate(member, data, 3, 5).predictions for member in members]
    expected = np.column_stack([*(each.distributions for each in tested), tested[0].actual])
    assert_array_equal(stacking.meta_model.seen.values, expected)
    assert str(stacking.fitted_members[0]) == str(j48py.REPTree().build_classifier(data[tested[0].rows]))


def test_stackings_text():
    text = str(Stacking.from_options("-B J48 -B ZeroR -M DecisionStump").build_classifier(WEATHER))
    assert text.startswith("Stacking\n\nBase classifiers\n\nJ48 pruned tree\n")
    assert "ZeroR predicts class value: yes\n\n\n\nMeta classifier\n\nDecision Stump\n" in text
    assert "\nweka.classifiers.rules.ZeroR-2:yes <= 0.6214285714285714 : yes\n" in text


@pytest.mark.parametrize(
    "wrapper",
    [
        'CostSensitiveClassifier -cost-matrix "[0 1; 2 0]" -W FilteredClassifier -- -F StringToWordVector',
        'CVParameterSelection -P "S 1 2 2" -X 2 -W FilteredClassifier -- -F StringToWordVector',
        'Vote -B "FilteredClassifier -F StringToWordVector"',
        'Stacking -X 2 -M J48 -B "FilteredClassifier -F StringToWordVector"',
    ],
)
def test_new_texts_reach_a_member(wrapper, tmp_path):
    texts = [f"{word} number{row}" for row, word in enumerate(["good", "bad"] * 8)]
    attributes = [Attribute("text", "string", texts), Attribute("y", "nominal", ["yes", "no"])]
    model = j48py.make_scheme(wrapper).build_classifier(Instances(attributes, [[row, row % 2] for row in range(16)]))
    j48py.save(model, tmp_path / "model.json")
    for each in model, j48py.load(tmp_path / "model.json"):
        assert [each.predict({"text": text}) for text in ("very bad", "so good")] == ["no", "yes"]


@pytest.mark.parametrize(
    ("scheme", "message"),
    [
        ("CostSensitiveClassifier", "has no costs"),
        ("CostSensitiveClassifier -N .", "lacks Weka's -N"),
        ('CostSensitiveClassifier -cost-matrix "[0 1; 5]"', "no cost matrix"),
        ('CostSensitiveClassifier -cost-matrix "[0 a1; 5 0]"', "expressions"),
        ('CostSensitiveClassifier -cost-matrix "[0]"', "is for 1 classes"),
        ('CostSensitiveClassifier -cost-matrix "[0 0; 0 0]"', "costs nothing"),
        ('CostSensitiveClassifier -cost-matrix "[0 -1; 1 0]"', "or use -M"),
        ('CostSensitiveClassifier -cost-matrix "[0 1; 1 0]" -C x', "Remove one"),
        ('CVParameterSelection -W J48 -P "M 1 4 3"', "-M 2.5.*an R at its end"),
        ('CVParameterSelection -W J48 -P "U 1 4 3"', "takes no number there"),
        ('CVParameterSelection -W J48 -P "M 1 2 2" -P "M 3 4 2"', "twice"),
        ('CVParameterSelection -W J48 -P "M 9 A 2"', "starts above A"),
        ('CVParameterSelection -W J48 -P "M 1 9999 9999" -P "C 0.1 0.5 999"', "the limit"),
        *((f'CVParameterSelection -W J48 -P "M {rest}"', "LOW HIGH") for rest in ("1 4 0", "4 1 2", "1 4", "1 inf 2")),
        ('CVParameterSelection -W J48 -P "M 1 2 2" -X 20', "fewer folds"),
        ("Vote -R MED", "-R MED cannot combine"),
        ("Vote -P x.model", "lacks Weka's -P"),
        ("Vote -B J48 -B M5P", "M5P needs a numeric class"),
        ("Stacking -M M5P", "meta learner M5P needs"),
    ],
)
def test_refusals(scheme, message):
    with pytest.raises(j48py.J48pyError, match=message):
        j48py.make_scheme(scheme).build_classifier(WEATHER)


@pytest.mark.parametrize("scheme", [Stacking, CVParameterSelection])
def test_weights_are_refused(scheme):
    with pytest.raises(j48py.DataError, match="cannot use weights"):
        scheme().build_classifier(make_table(weights=True))

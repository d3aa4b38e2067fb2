"""Habits from Java work or fail loudly, and a user's scheme has options like any other."""

import numpy as np
import pytest

import j48py
from j48py import J48, Evaluation
from j48py.core.kinds import integer, real
from tests.tables import make_table


class Noisy(J48):
    noise: float = j48py.option(0.5, "-noise", "How much.", real(0, 1))
    seed: int = j48py.option(1, "-seed", "For the noise.", integer())

    def learn(self, data):
        self.drawn = j48py.Random(self.seed).next_double()
        super().learn(data)


@pytest.mark.parametrize("scheme", [J48, Noisy])
@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("minNumObj", "min_num_obj"),
        ("m_minNumObj", "min_num_obj"),
        ("min_num_objs", "min_num_obj"),
        ("options", "set_options"),
    ],
)
def test_a_misspelt_option_is_refused(scheme, name, advice):
    with pytest.raises(AttributeError, match=f"Here that is {advice}"):
        setattr(scheme(), name, 5)


def test_only_a_users_class_takes_new_attributes():
    Noisy().remark = "mine"
    with pytest.raises(AttributeError, match=r"Its options: .*unpruned"):
        J48().remark = "mine"
    with pytest.raises(AttributeError, match="cannot be set"):
        Evaluation(make_table()).discardPredictions = True


@pytest.mark.parametrize(("name", "ours"), [("buildClassifier", "build_classifier"), ("set_unpruned", "unpruned")])
def test_javas_names_lead_to_ours(name, ours):
    with pytest.raises(AttributeError, match=f"Here that is {ours}\\."):
        getattr(J48(), name)


def test_a_users_option_is_parsed_listed_and_checked():
    model = Noisy.from_options("-noise 0.25 -M 3")
    assert (model.noise, model.min_num_obj, Noisy.from_options(model.get_options()).noise) == (0.25, 3, 0.25)
    with pytest.raises(j48py.OptionError, match="-noise"):
        model.noise = 2


def test_a_wrapper_overwrites_a_users_seed():
    template, random = Noisy(noise=0.1), j48py.Random(5)
    members = j48py.Bagging(classifier=template, num_iterations=3, seed=5).build_classifier(make_table()).members
    assert [(each.seed, each.noise) for each in members] == [(random.next_int(), 0.1) for _ in range(3)]
    assert (len({each.drawn for each in members}), template.seed) == (3, 1)


def test_each_prediction_is_one_row():
    data = make_table(weights=True)
    model = J48().build_classifier(data)
    predictions = j48py.evaluate(model, data).predictions
    assert len(predictions) == len(data)
    for row, each in zip(data, predictions, strict=True):
        assert (each.actual, each.predicted, each.weight) == (row.class_value, model.classify_instance(row), row.weight)
        assert np.array_equal(each.distribution, model.distribution_for_instance(row))


def test_the_overloads_of_an_evaluation():
    data = make_table()
    model, by_shares, by_class = J48().build_classifier(data), Evaluation(data), Evaluation(data)
    for row in data:
        by_shares.evaluate_model_once(model.distribution_for_instance(row), row)
        by_class.evaluate_model_once(model.classify_instance(row), row)
    whole = j48py.evaluate(model, data)
    assert by_shares.to_summary_string(True) == whole.to_summary_string("=== Summary ===\n", True)
    assert by_class.to_matrix_string() == whole.to_matrix_string()


def test_a_test_without_any_class_says_so():
    data = make_table()
    with pytest.warns(j48py.J48pyWarning, match="no tested row has a value of the class, 'y'"):
        j48py.evaluate(J48().build_classifier(data), data.to_pandas().rename(columns={"y": "Y"}))


def test_a_model_whose_base_learner_was_changed_after_training_is_not_saved(tmp_path):
    model = j48py.Bagging(classifier=j48py.J48(), num_iterations=2).build_classifier(j48py.example("weather"))
    model.classifier.use_laplace = True
    with pytest.raises(j48py.J48pyError, match="classifier was changed"):
        j48py.save(model, tmp_path / "model.json")
    model.classifier.use_laplace = False
    j48py.save(model, tmp_path / "model.json")

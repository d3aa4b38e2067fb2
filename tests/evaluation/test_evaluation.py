import io
import math
import pickle

import numpy as np
import pytest
from hypothesis import given
from sklearn import metrics

import j48py
from j48py import J48, Attribute, Evaluation, Instances, J48pyError, Random, ZeroR, cross_validate, evaluate
from j48py.core import progress
from j48py.evaluation import evaluation, percentage_split
from tests.tables import make_table, tables


class Oracle(ZeroR):
    """Predicts the leading columns of each row."""

    def distributions(self, values):
        return values[:, : self.header.num_classes]


def scored(scores, classes, weights=None, labels="ab", **keywords):
    scores = np.array(scores, float).reshape(len(classes), -1)
    target = Attribute("y", "nominal", labels) if labels else Attribute("y")
    attributes = [*(Attribute(f"p{index}") for index in range(scores.shape[1])), target]
    data = Instances(attributes, np.column_stack([scores, classes]), weights)
    return evaluate(Oracle().build_classifier(data), data, train=data, **keywords)


@given(tables(rows=40))
def test_figures_agree_with_scikit_learn(data):
    result = cross_validate(J48(), data, 4)
    _, actual, predicted, weights, shares = result.predictions.arrays
    labels, weighted = range(data.num_classes), {"sample_weight": weights}
    assert result.confusion_matrix == pytest.approx(metrics.confusion_matrix(actual, predicted, **weighted))
    assert result.pct_correct == pytest.approx(100 * metrics.accuracy_score(actual, predicted, **weighted))
    assert result.kappa == pytest.approx(metrics.cohen_kappa_score(actual, predicted, **weighted), abs=1e-9)
    truth = actual[:, None] == labels
    assert result.mean_absolute_error == pytest.approx(metrics.mean_absolute_error(truth, shares, **weighted))
    for label in labels:
        pair = truth[:, label], shares[:, label]
        assert result.area_under_roc(label) == pytest.approx(metrics.roc_auc_score(*pair, **weighted))
        assert result.area_under_prc(label) == pytest.approx(metrics.average_precision_score(*pair, **weighted))
        assert result.num_true_negatives(f"c{label}") == pytest.approx(
            weights[(actual != label) & (predicted != label)].sum()
        )
    assert result.weighted_recall == pytest.approx(result.pct_correct / 100)


@given(tables())
def test_cross_validation_is_wekas_loop_written_out(data):
    model, random, expected = J48(), Random(5), Evaluation(data)
    rows = data[:]
    rows.randomize(random)
    rows.stratify(3)
    for fold in range(3):
        train = rows.train_cv(3, fold, random)
        expected.set_priors(train)
        built = J48().build_classifier(train)
        for row in rows.test_cv(3, fold):
            expected.evaluate_model_once(built, row)
    result = cross_validate(model, data, 3, seed=5)
    assert str(result) == str(expected)
    assert result.relative_absolute_error == expected.relative_absolute_error
    assert sorted(result.predictions.rows) == list(range(len(data)))
    assert not model.is_built


@given(tables(classes=0))
def test_numeric_figures_agree_with_numpy(data):
    guesses = data.class_values + np.sin(np.arange(len(data)))
    result = scored(guesses, data.class_values, data.weights, labels=None)
    (a, c), (_, b) = np.cov(data.class_values, guesses, aweights=data.weights, bias=True)
    squared = np.average((guesses - data.class_values) ** 2, weights=data.weights)
    assert result.correlation_coefficient == pytest.approx(c / math.sqrt(a * b))
    assert result.root_mean_squared_error == result.error_rate == pytest.approx(math.sqrt(squared))
    assert result.root_relative_squared_error == pytest.approx(100 * math.sqrt(squared / a))


@pytest.mark.parametrize(("shift", "scale"), [(1e9, 1), (0, 1e-120), (0, 1e120), (1e15, 4)])
def test_correlation_survives_any_shift_or_scale(shift, scale):
    y = np.arange(30.0)
    guesses = y + np.arange(30) % 3
    result = scored(guesses * scale + shift, y * scale + shift, labels=None)
    assert result.correlation_coefficient == pytest.approx(np.corrcoef(y, guesses)[0, 1], rel=1e-12)


def test_a_constant_target_has_no_correlation():
    assert scored([3.3] * 30, [3.3] * 30, labels=None).correlation_coefficient == 0


def test_rows_without_a_class_are_left_out_of_the_curves():
    result = scored([[1, 0], [1, 0], [0, 1], [0, 1], [1, 0], [1, 0]], [0, 0, 1, 1, np.nan, np.nan])
    assert (result.area_under_roc("a"), result.area_under_prc("a"), result.missing_class) == (1, 1, 2)


def test_unclassified_rows_pay_the_greatest_cost():
    result = scored([[1, 0], [0, 0], [1, 0], [0, 1]], [0, 0, 1, 1], cost_matrix=[[0, 5], [2, 0]])
    assert (result.pct_correct, result.pct_incorrect, result.pct_unclassified) == (50, 25, 25)
    assert (result.total_cost, result.mean_absolute_error) == (7, 1 / 3)
    assert "UnClassified Instances                   1               25      %" in result.to_summary_string()


def test_matrix_cells_just_below_whole_numbers_keep_their_fractions():
    text = scored([[1, 0], [0, 1]], [0, 1], [0.75, 2.75]).to_matrix_string("")
    assert text.splitlines()[2:] == [" 0.75 0    |    a = a", " 0    2.75 |    b = b"]


@pytest.mark.parametrize("weight", [0.5, 0.05])
def test_a_matrix_of_small_cells_keeps_its_column_names(weight):
    heading, first, _ = scored([[1, 0], [0, 1]], [0, 1], [weight] * 2).to_matrix_string("").splitlines()[1:]
    assert heading.split()[:2] == ["a", "b"]
    assert first.split()[0] == str(weight)


def test_nothing_tested():
    result = Evaluation(make_table())
    assert result.to_summary_string() == "\nTotal Number of Instances                0     \n"
    assert math.isnan(result.pct_correct)
    assert math.isnan(result.area_under_roc(0))
    assert len(result.threshold_curve()) == 0
    assert "Weighted Avg.    ?" in str(result)


def test_relative_errors_need_the_training_data():
    data = make_table()
    model = ZeroR().build_classifier(data)
    assert evaluate(model, data[:20]).relative_absolute_error == pytest.approx(100)
    without = Evaluation(data.header)
    without.evaluate_model(model, data)
    assert math.isnan(without.relative_absolute_error)
    assert "Relative" not in without.to_summary_string("", True)


def test_threads_and_drawing_ahead_change_nothing(monkeypatch):
    data = make_table(rows=40, missing=0.2, weights=True)
    alone = cross_validate(J48(), data, len(data))
    monkeypatch.setenv("J48PY_THREADS", "3")
    monkeypatch.setattr(j48py.Classifier, "cells_worth_threads", 0)
    monkeypatch.setattr(evaluation, "ROWS_DRAWN_AHEAD", 300)
    together = cross_validate(J48(), data, len(data))
    assert together.root_relative_squared_error == alone.root_relative_squared_error
    assert all(map(np.array_equal, together.predictions.arrays, alone.predictions.arrays))


def test_a_data_frame_with_its_class_anywhere():
    data = make_table(nominal=0)
    frame = data.to_pandas()[["y", "a0", "a1"]]
    assert str(cross_validate("J48", frame, class_attribute="y")) == str(cross_validate(J48(), data))
    model = J48().build_classifier(frame, "y")
    assert evaluate(model, frame, class_attribute="y").correct == (model.predict(frame) == frame["y"]).sum()


def test_percentage_split():
    data = make_table(rows=10)
    assert percentage_split(ZeroR(), data, 65, preserve_order=True).predictions.rows.tolist() == [7, 8, 9]
    assert percentage_split(ZeroR(), data, 70).predictions.rows.tolist() == [3, 1, 5]  # Java's shuffle under seed 1
    with pytest.raises(j48py.DataError, match="none to train on"):
        percentage_split(J48(), data, 1)


def test_pickles():
    result = cross_validate(J48(), make_table(weights=True), 3, cost_matrix=1 - np.eye(3))
    assert str(pickle.loads(pickle.dumps(result))) == str(result)


def test_progress_shows_only_on_a_terminal(monkeypatch):
    monkeypatch.setattr(progress, "PATIENCE", 0)
    for on_terminal in (True, False):
        stream = io.StringIO()
        stream.isatty = lambda answer=on_terminal: answer
        monkeypatch.setattr("sys.stderr", stream)
        cross_validate(ZeroR(), make_table())
        assert ("/10" in stream.getvalue()) == on_terminal


def test_refusals():
    data, numbers = make_table(), make_table(classes=0)

    class Misshapen(ZeroR):
        def distributions(self, values):
            return np.ones((len(values), 7))

    for attempt, message in [
        (lambda: cross_validate(J48(), data, 61), "61 folds need 61 rows"),
        (lambda: cross_validate(J48(), data, seed=None), "seed must be"),
        (lambda: cross_validate(data, data), "model must be"),
        (lambda: cross_validate(Misshapen(), data), "must give shape"),
        (lambda: cross_validate(ZeroR(), numbers).pct_correct, "needs a nominal class"),
        (lambda: cross_validate(ZeroR(), data).correlation_coefficient, "needs a numeric class"),
        (lambda: cross_validate(ZeroR(), data).precision(3), "no class 3"),
        (lambda: evaluate(J48(), data), "not trained"),
        (lambda: Evaluation(data).evaluate_model(ZeroR().build_classifier(numbers), numbers), "training data"),
        (lambda: Evaluation(data).cross_validate_model(J48(), data, 10, 1), "j48py.Random"),
        (lambda: Evaluation(Instances([Attribute("y", "nominal", map(str, range(10_001)))], [])), "10000 labels"),
    ]:
        with pytest.raises(J48pyError, match=message):
            attempt()


def test_the_areas_of_many_rows_with_ties():
    random = np.random.default_rng(1)
    scores = random.random(500).round(1)
    classes = random.random(500) > scores
    result = scored(np.column_stack([scores, 1 - scores]), classes)
    assert result.area_under_roc("a") == pytest.approx(metrics.roc_auc_score(~classes, scores))
    assert result.area_under_prc("a") == pytest.approx(metrics.average_precision_score(~classes, scores))


def test_without_priors_there_are_no_relative_errors():
    data = j48py.example("weather.numeric")
    result = Evaluation(data)
    result.use_no_priors()
    result.evaluate_model(ZeroR().build_classifier(data), data)
    assert math.isnan(result.relative_absolute_error)
    assert "Relative" not in str(result)

import io
import runpy
from pathlib import Path

import numpy as np
import pytest

import j48py
from j48py.views import plots
from tests.tables import make_table
from tests.views.cases import awkward_table, built

pyplot = pytest.importorskip("matplotlib.pyplot")


@pytest.fixture(autouse=True)
def _no_windows():
    pyplot.switch_backend("agg")
    yield
    pyplot.close("all")


def test_curves_are_scikit_learns():
    metrics = pytest.importorskip("sklearn.metrics")
    result = j48py.cross_validate("J48", make_table(classes=2))
    tested = result.predictions
    x, y = plots.roc(result, "c1").lines[0].get_data()
    assert metrics.auc(x, y) == pytest.approx(metrics.roc_auc_score(tested.actual, tested.distributions[:, 1]))
    precision, recall, _ = metrics.precision_recall_curve(tested.actual, tested.distributions[:, 1])
    drawn = plots.precision_recall(result).lines[1].get_xydata()
    np.testing.assert_allclose(drawn[: len(recall) - 1], np.column_stack([recall, precision])[:-1])


def test_wekas_confusion_matrix_for_iris():
    ax = plots.confusion_matrix(j48py.cross_validate("J48", j48py.example("iris")))
    assert ax.images[0].get_array().tolist() == [[49, 1, 0], [0, 47, 3], [0, 2, 48]]
    assert [text.get_text() for text in ax.texts] == ["49", "1", "47", "3", "2", "48"]


def test_regression_plots():
    data = j48py.Instances.from_numpy(np.arange(20.0)[:, None], 3 * np.arange(20.0))
    model = built("ModelTree", data)
    x, y = plots.fitted_curve(model, data).lines[0].get_data()
    assert (x[0], x[-1]) == (0, 19)
    np.testing.assert_allclose(y, 3 * x, atol=1e-5)
    points = plots.predicted_against_actual(j48py.evaluate(model, data)).collections[0].get_offsets()
    np.testing.assert_allclose(points, np.column_stack([data.class_values] * 2), atol=1e-5)


def test_the_pruning_curve_has_wekas_figures_for_iris():
    errors, size = plots.pruning_curve(j48py.example("iris"), factors=[0.25, 0.001]).figure.axes
    assert [line.get_xydata()[1].tolist() for line in (*errors.lines, *size.lines)] == [[0.25, 4], [0.25, 2], [0.25, 5]]


@pytest.mark.large
@pytest.mark.filterwarnings("ignore:Glyph")
def test_awkward_names_are_not_read_as_formulas():
    result = j48py.cross_validate("J48", awkward_table(), 2)
    for ax in plots.roc(result), plots.confusion_matrix(result):
        ax.figure.savefig(picture := io.BytesIO(), format="svg")
        assert b"DROP TABLE" in picture.getvalue()


def test_refusals():
    data = make_table()
    with pytest.raises(j48py.DataError, match="needs a numeric class"):
        plots.predicted_against_actual(j48py.cross_validate("J48", data))
    with pytest.raises(j48py.DataError, match="one numeric attribute"):
        plots.fitted_curve(built("J48", data), data)
    with pytest.raises(j48py.OptionError, match="needs an Evaluation"):
        plots.roc(built("J48", data))
    with pytest.raises(j48py.OptionError, match="REPTree has no confidence factor"):
        plots.pruning_curve(data, j48py.REPTree())


@pytest.mark.large
def test_the_overfitting_example(tmp_path, monkeypatch, capsys):
    pytest.importorskip("sklearn")
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(Path(__file__).parents[2] / "examples" / "overfitting.py"), run_name="__main__")
    lines = capsys.readouterr().out.splitlines()[1:5]
    shallow, deep, m5p, perceptron = ([float(word) for word in line.split()[-2:]] for line in lines)
    assert deep[0] < shallow[0] < shallow[1] < deep[1]
    assert max(m5p[1], perceptron[1]) < deep[1]
    assert {path.name for path in tmp_path.iterdir()} == {"overfitting-tree.svg", "overfitting-curves.png"}

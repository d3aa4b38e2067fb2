"""Plots of results and models. Each draws on the matplotlib Axes given, or on new ones, and returns them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from j48py.core.errors import DataError, OptionError
from j48py.core.lazy import require
from j48py.data.matching import as_instances, match
from j48py.evaluation import Evaluation, cross_validate, evaluate
from j48py.models.base import Classifier
from j48py.models.c45_scheme import C45Scheme
from j48py.models.trees.j48 import J48
from j48py.views.cards import colours
from j48py.views.wording import number, plain

if TYPE_CHECKING:
    from matplotlib.axes import Axes

__all__ = ["confusion_matrix", "fitted_curve", "precision_recall", "predicted_against_actual", "pruning_curve", "roc"]

BLUE, ORANGE, GREY = "#0072b2", "#d55e00", "#8b95a3"
MOST_NUMBERED_CLASSES = 30


def roc(result: Evaluation, label: str | int | None = None, *, ax: Axes | None = None) -> Axes:
    """The ROC curve of one class against the rest, or of each class."""
    ax = _curves(result, label, ax, "False Positive Rate", "True Positive Rate")
    ax.plot([0, 1], [0, 1], ":", color=GREY, zorder=1)
    return ax


def precision_recall(result: Evaluation, label: str | int | None = None, *, ax: Axes | None = None) -> Axes:
    """Precision against recall, for one class against the rest, or for each class."""
    return _curves(result, label, ax, "Recall", "Precision")


def confusion_matrix(result: Evaluation, *, ax: Axes | None = None) -> Axes:
    """The matrix, shaded by weight."""
    _check_result(result, "confusion_matrix", nominal=True)
    matrix, labels = result.confusion_matrix, list(map(_literal, result.header.class_attribute.values))
    ax = _axes(ax, "predicted", "actual")
    ax.imshow(matrix, cmap="Blues", vmin=0)
    ax.set_xticks(range(len(labels)), labels, rotation=45, ha="right", rotation_mode="anchor")
    ax.set_yticks(range(len(labels)), labels)
    if len(labels) <= MOST_NUMBERED_CLASSES:
        for row, column in np.argwhere(matrix):
            weight = matrix[row, column]
            colour = "white" if weight > 0.6 * matrix.max() else "black"
            ax.text(column, row, number(weight, 1), ha="center", va="center", c=colour, size=min(10, 130 / len(labels)))
    return ax


def predicted_against_actual(result: Evaluation, *, ax: Axes | None = None) -> Axes:
    """Each tested row of a numeric class."""
    _check_result(result, "predicted_against_actual", nominal=False)
    name, tested = result.header.class_attribute.name, result.predictions
    ax = _axes(ax, f"actual {name}", f"predicted {name}")
    ax.scatter(tested.actual, tested.predicted, s=14, color=BLUE, alpha=0.6, linewidths=0)
    middle = float(np.mean(ax.get_xlim()))
    ax.axline((middle, middle), slope=1, linestyle=":", color=GREY)
    return ax


def fitted_curve(model: Classifier, data: object, *, ax: Axes | None = None) -> Axes:
    """The rows, and what a regression on one numeric attribute predicts across their range."""
    header = model.header
    if len(header.attributes) != 2 or not all(each.is_numeric for each in header.attributes):
        raise DataError("fitted_curve needs a numeric class and one numeric attribute. Try predicted_against_actual.")
    rows, index = match(data, header), header.predictors[0]
    x = rows.values[:, index]
    known = x[np.isfinite(x)]
    if not len(known):
        raise DataError(f"no row has a value for {header.attributes[index].name!r}.", rows.source)
    grid = np.full((2000, 2), np.nan)
    grid[:, index] = np.linspace(known.min(), known.max(), len(grid))
    ax = _axes(ax, header.attributes[index].name, header.class_attribute.name)
    ax.scatter(x, rows.class_values, s=12, color=GREY, linewidths=0)
    ax.plot(grid[:, index], model.decisions(grid), color=BLUE)
    return ax


def pruning_curve(
    data: object,
    scheme: C45Scheme | None = None,
    factors: Iterable[float] = (0.001, 0.003, 0.01, 0.03, 0.05, 0.1, 0.15, 0.25, 0.35, 0.5),
    *,
    folds: int = 10,
    seed: int = 1,
    ax: Axes | None = None,
) -> Axes:
    """The errors of J48 or PART against the confidence factor, and on a second scale its size."""
    scheme = J48() if scheme is None else scheme
    if not isinstance(scheme, C45Scheme):
        raise OptionError(f"{type(scheme).__name__} has no confidence factor. Give a J48 or a PART.")
    table, factors = as_instances(data), sorted(factors)
    models = [scheme.fresh_copy(confidence_factor=factor).build_classifier(table) for factor in factors]
    tested = [cross_validate(model, table, folds, seed).pct_incorrect for model in models]
    trained = [evaluate(model, table).pct_incorrect for model in models]
    ax = _axes(ax, "confidence factor", "error (%)")
    ax.set_xscale("log")
    lines = ax.plot(factors, tested, "o-", factors, trained, "s--", color=BLUE, markersize=4)
    size, unit = ax.twinx(), "leaves" if isinstance(scheme, J48) else "rules"
    lines += size.plot(factors, [model.measures()["measureNumRules"] for model in models], "^:", color=ORANGE)
    size.set_ylabel(unit)
    for scale in ax, size:
        scale.set_ylim(0, 1.05 * scale.get_ylim()[1])
    names = ["cross-validated error", "training error", unit]
    ax.legend(lines, names, loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, fontsize="small", frameon=False)
    return ax


def _curves(result: Evaluation, label: str | int | None, ax: Axes | None, x: str, y: str) -> Axes:
    _check_result(result, "A curve", nominal=True)
    labels, palette = result.header.class_attribute.values, colours(result.header)
    present = np.flatnonzero(result.confusion_matrix.sum(axis=1)).tolist()
    chosen = present if label is None else [result.index_of_class(label)]
    area = result.area_under_prc if y == "Precision" else result.area_under_roc
    ax = _axes(ax, x.lower(), y.lower())
    for index in chosen:
        curve = result.threshold_curve(labels[index])
        points = curve.values[:, [curve.header.index_of(x), curve.header.index_of(y)]]
        # The blank keeps matplotlib from hiding a name that starts with an underscore.
        name = f" {_literal(labels[index])} (area {area(labels[index]):.3f})"
        ax.plot(*points.T, color=palette[index], label=name)
    ax.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
    ax.legend(fontsize="small", ncols=1 + len(chosen) // 14)
    return ax


def _check_result(result: object, job: str, nominal: bool) -> None:
    if not isinstance(result, Evaluation):
        raise OptionError(f"{job} needs an Evaluation, such as cross_validate gives, not {type(result).__name__}.")
    if result.header.class_attribute.is_nominal != nominal:
        name = result.header.class_attribute.name
        raise DataError(f"{job} needs a {'nominal' if nominal else 'numeric'} class, and {name!r} is not one.")


def _axes(ax: Axes | None, x: str, y: str) -> Axes:
    made: Axes = ax or require("matplotlib.pyplot", "plot").subplots(layout="constrained")[1]
    made.set(xlabel=_literal(x), ylabel=_literal(y))
    return made


def _literal(text: str) -> str:
    """matplotlib reads what stands between dollar signs as a formula."""
    return plain(text).replace("$", r"\$")

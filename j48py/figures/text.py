"""The blocks of Weka's report."""

import math
from collections.abc import Iterable, Iterator

import numpy as np

from j48py.core.compare import greater
from j48py.core.errors import OptionError
from j48py.core.numbers import column, half_up, log10
from j48py.figures.costs import matrix_row
from j48py.figures.per_class import ClassStatistics
from j48py.figures.statistics import Statistics

MARGIN_STEPS = 500

# By Weka's name for the metric: the label, and the text after it, whose {} are figures.
_LINES = {
    "correct": ("Correctly Classified Instances", "{correct}     {pct_correct} %"),
    "incorrect": ("Incorrectly Classified Instances", "{incorrect}     {pct_incorrect} %"),
    "kappa": ("Kappa statistic", "{kappa}"),
    "total cost": ("Total Cost", "{total_cost}"),
    "average cost": ("Average Cost", "{avg_cost}"),
    "kb relative": ("K&B Relative Info Score", "{kb_relative_information} %"),
    "kb information": ("K&B Information Score", "{kb_information} bits{kb_mean_information} bits/instance"),
    "correlation": ("Correlation coefficient", "{correlation_coefficient}"),
    "complexity 0": ("Class complexity | order 0", "{sf_prior_entropy} bits{sf_mean_prior_entropy} bits/instance"),
    "complexity scheme": (
        "Class complexity | scheme",
        "{sf_scheme_entropy} bits{sf_mean_scheme_entropy} bits/instance",
    ),
    "complexity improvement": (
        "Complexity improvement     (Sf)",
        "{sf_entropy_gain} bits{sf_mean_entropy_gain} bits/instance",
    ),
    "mae": ("Mean absolute error", "{mean_absolute_error}"),
    "rmse": ("Root mean squared error", "{root_mean_squared_error}"),
    "rae": ("Relative absolute error", "{relative_absolute_error} %"),
    "rrse": ("Root relative squared error", "{root_relative_squared_error} %"),
    "coverage": ("Coverage of cases (0.95 level)", "{coverage_of_test_cases_by_predicted_regions} %"),
    "region size": ("Mean rel. region size (0.95 level)", "{size_of_predicted_regions} %"),
}
# By the same kind of name: the heading, the figure for one class, and its weighted average.
_COLUMNS = {
    "tp rate": ("TP Rate  ", "true_positive_rate", "weighted_true_positive_rate"),
    "fp rate": ("FP Rate  ", "false_positive_rate", "weighted_false_positive_rate"),
    "precision": ("Precision  ", "precision", "weighted_precision"),
    "recall": ("Recall   ", "recall", "weighted_recall"),
    "f-measure": ("F-Measure  ", "f_measure", "weighted_f_measure"),
    "mcc": ("MCC      ", "matthews_correlation_coefficient", "weighted_matthews_correlation"),
    "roc area": ("ROC Area  ", "area_under_roc", "weighted_area_under_roc"),
    "prc area": ("PRC Area  ", "area_under_prc", "weighted_area_under_prc"),
}
SHOWN_BY_DEFAULT = frozenset([*_LINES, *_COLUMNS]) - {"coverage", "region size"}
COMPLEXITY = frozenset(name for name in _LINES if name.startswith(("kb", "complexity")))


def metrics_named(names: Iterable[str]) -> frozenset[str]:
    metrics = frozenset(name.strip().lower() for name in names)
    if unknown := metrics - {*_LINES, *_COLUMNS}:
        raise OptionError(f"There is no metric {min(unknown)!r}. Choose from: {', '.join([*_LINES, *_COLUMNS])}.")
    return metrics


class _Figures:
    """Gives `str.format_map` the figures that it asks for."""

    def __init__(self, result: Statistics) -> None:
        self.result = result

    def __getitem__(self, name: str) -> str:
        return column(getattr(self.result, name), 12, 4)


def summary(result: Statistics, shown: frozenset[str]) -> Iterator[str]:
    if result.header.class_attribute.is_nominal:
        shown -= {"correlation"}
    else:
        shown &= {"correlation", "mae", "rmse", "rae", "rrse"}
    if result.cost_matrix is None:
        shown -= {"total cost", "average cost"}
    if not result.has_priors:
        shown -= {"rae", "rrse"}
    lines = [line for name, line in _LINES.items() if name in shown and result.num_instances > 0]
    if greater(result.unclassified, 0):
        lines.append(("UnClassified Instances", "{unclassified}     {pct_unclassified} %"))
    lines.append(("Total Number of Instances", "{num_instances}"))
    if result.missing_class > 0:
        lines.append(("Ignored Class Unknown Instances".ljust(43), "{missing_class}"))
    return (f"{label:35}{template.format_map(_Figures(result))}\n" for label, template in lines)


def class_details(result: ClassStatistics, shown: frozenset[str]) -> Iterator[str]:
    columns = [each for name, each in _COLUMNS.items() if name in shown]

    def cells(figures: list[float]) -> str:
        texts = ["?" if math.isnan(figure) else half_up(figure, 3) for figure in figures]
        return "".join(text.ljust(len(heading)) for text, (heading, _, _) in zip(texts, columns, strict=True))

    yield " " * 17 + "".join(heading for heading, _, _ in columns) + "Class\n"
    for label in result.header.class_attribute.values:
        yield " " * 17 + cells([getattr(result, figure)(label) for _, figure, _ in columns]) + label + "\n"
    yield "Weighted Avg.    " + cells([getattr(result, average) for _, _, average in columns]) + "\n"


def margin_distribution(result: ClassStatistics) -> Iterator[str]:
    margins = result.margins
    known = ~np.isnan(margins)
    steps = ((margins[known] + 1) / 2 * MARGIN_STEPS).clip(0, MARGIN_STEPS).astype(np.intp)
    so_far = 0.0
    for step, weight in enumerate(np.bincount(steps, result.predictions.weights[known], minlength=1).tolist()):
        so_far += weight
        if weight or step == 0:
            percentage = so_far * 100 / result.num_instances if so_far else 0
            yield f"{column(step * 2 / MARGIN_STEPS - 1, 7, 3)} {column(percentage, 7, 3)}\n"


def confusion_matrix(result: Statistics) -> Iterator[str]:
    matrix, labels = result.confusion_matrix, result.header.class_attribute.values
    off_whole, largest = float(np.abs(matrix - np.rint(matrix)).max()), float(matrix.max())
    fractional = off_whole > 0 and log10(off_whole) >= -2
    names = [letters(index) for index in range(len(labels))]
    digits = int(log10(largest) + (3 if fractional else 0)) if largest else 0
    width = 1 + max(digits, int(math.log(len(labels)) / math.log(26)))
    if fractional:
        width = max(width, len(names[-1]) + 3)
    yield "".join(" " + (name.rjust(width - 3) + "   " if fractional else name.rjust(width)) for name in names)
    yield "   <-- classified as\n"
    for row, name, label in zip(matrix, names, labels, strict=True):
        yield f"{matrix_row(row.tolist(), width, fractional)} | {name.rjust(width)} = {label}\n"


def letters(index: int) -> str:
    """a to z, then aa, ab and so on."""
    name = ""
    while index >= 0:
        index, last = divmod(index, 26)
        name, index = chr(ord("a") + last) + name, index - 1
    return name

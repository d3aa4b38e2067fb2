"""The figures that take each class in turn as the positive one."""

import operator
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from j48py.core.errors import DataError
from j48py.core.sums import running_sum
from j48py.data.columns import code_of
from j48py.data.header import Attribute, Header
from j48py.data.instances import Floats, Instances
from j48py.figures.predictions import Predictions
from j48py.figures.statistics import Statistics, divide
from j48py.kernels.base.ranking import argsort
from j48py.kernels.base.sort import sums_are_exact
from j48py.kernels.metrics.scoring import areas, fill_curve

REGION_LEVEL = 0.95
FEW_ROWS = 300  # for more, the stable sort is the slower one


def _rates(tp: Floats, fn: Floats, fp: Floats, tn: Floats) -> dict[str, Floats]:
    with np.errstate(all="ignore"):
        precision, recall = tp / (tp + fp), tp / (tp + fn)
        return {
            "tp": tp,
            "fn": fn,
            "fp": fp,
            "tn": tn,
            "recall": recall,
            "fn_rate": fn / (tp + fn),
            "fp_rate": fp / (fp + tn),
            "tn_rate": tn / (fp + tn),
            "precision": precision,
            "f_measure": 2 * precision * recall / (precision + recall),
            "mcc": (tp * tn - fp * fn) / np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)),
        }


def _index(code: float | None) -> int:
    return int(code) if code is not None and code >= 0 else -1


def _of_class(figure: str) -> Callable[[Any, int | str], float]:
    def of_class(self: "ClassStatistics", label: int | str) -> float:
        """For one class, given as its label or its index."""
        return float(self._per_class(figure)[self.index_of_class(label)])

    return of_class


class _Weighted:
    """The average of a figure over the classes, each weighted by its rows."""

    def __init__(self, figure: str) -> None:
        self.figure = figure

    def __get__(self, result: "ClassStatistics | None", _: type) -> float:
        return self if result is None else result._weighted(self.figure)  # type: ignore[return-value]


class ClassStatistics(Statistics):
    num_true_positives = _of_class("tp")
    num_false_negatives = _of_class("fn")
    num_false_positives = _of_class("fp")
    num_true_negatives = _of_class("tn")
    true_positive_rate = recall = _of_class("recall")
    false_negative_rate = _of_class("fn_rate")
    false_positive_rate = _of_class("fp_rate")
    true_negative_rate = _of_class("tn_rate")
    precision = _of_class("precision")
    f_measure = _of_class("f_measure")
    matthews_correlation_coefficient = _of_class("mcc")
    area_under_roc = _of_class("roc")
    area_under_prc = _of_class("prc")

    weighted_true_positive_rate = weighted_recall = _Weighted("recall")
    weighted_false_negative_rate = _Weighted("fn_rate")
    weighted_false_positive_rate = _Weighted("fp_rate")
    weighted_true_negative_rate = _Weighted("tn_rate")
    weighted_precision = _Weighted("precision")
    weighted_f_measure = _Weighted("f_measure")
    weighted_matthews_correlation = _Weighted("mcc")
    weighted_area_under_roc = _Weighted("roc")
    weighted_area_under_prc = _Weighted("prc")

    _figures: dict[str, Floats]

    def add(self, batch: Predictions, prior: Floats | None) -> None:
        super().add(batch, prior)
        self._figures = {}

    @property
    def unweighted_macro_f_measure(self) -> float:
        """The mean F-measure of the classes that have rows."""
        occurs = self._per_class("sizes") > 0
        return divide(float(running_sum(np.where(occurs, self._per_class("f_measure"), 0))), float(occurs.sum()))

    @property
    def unweighted_micro_f_measure(self) -> float:
        """The F-measure of the counts of all classes together."""
        tp, fn, fp = (float(running_sum(self._per_class(count))) for count in ("tp", "fn", "fp"))
        return divide(2 * tp, 2 * tp + fn + fp)

    @property
    def margins(self) -> Floats:
        """For each of `predictions`: the probability of its class, less the greatest other one. NaN with no class."""
        self._require(True, "A margin")
        tested = self.predictions
        is_actual = np.arange(self.header.num_classes) == tested.actual[:, None]
        own, rival = (tested.distributions.max(axis=1, where=cells, initial=0) for cells in (is_actual, ~is_actual))
        return np.where(np.isnan(tested.actual), np.nan, own - rival)

    @property
    def coverage_of_test_cases_by_predicted_regions(self) -> float:
        """A row's region is its most probable classes, up to 95 % in all. The percentage whose class is in it."""
        return self._regions()[0]

    @property
    def size_of_predicted_regions(self) -> float:
        """The mean percentage of the classes that a region holds."""
        return self._regions()[1]

    def _regions(self) -> tuple[float, float]:
        self._require(True, "A region")
        tested = self.predictions
        weights = np.where(np.isnan(tested.actual) | np.isnan(tested.predicted), 0, tested.weights)
        ranking = tested.distributions.argsort(axis=1, kind="stable")[:, ::-1]
        inside = np.ones(ranking.shape, bool)
        inside[:, 1:] = np.take_along_axis(tested.distributions, ranking, 1).cumsum(axis=1)[:, :-1] < REGION_LEVEL
        covered, sizes = (inside & (ranking == tested.actual[:, None])).any(axis=1), inside.mean(axis=1)
        covered_weight, summed_sizes = float(covered @ weights), float(sizes @ weights)
        return divide(100 * covered_weight, self.num_instances), divide(100 * summed_sizes, self.num_instances)

    def index_of_class(self, label: int | str) -> int:
        """Of a class given as its label or its index. A number that could be either, with two meanings, is refused."""
        self._require(True, "A figure for one class")
        target = self.header.class_attribute
        if isinstance(label, str | bool | np.bool_):
            index = _index(code_of(target, label))
        elif target.label_type in ("integer", "float") and (code := code_of(target, label)) is not None:
            index = _index(code)
            if label != index and label in range(target.num_values):
                raise DataError(
                    f"{label} is a label of {target.name!r}, and also the index of another. Name the class as text: "
                    f"{target.values[index]!r} or {target.values[int(label)]!r}."
                )
        else:
            index = int(label) if isinstance(label, float) and label % 1 == 0 else operator.index(label)
        if not 0 <= index < target.num_values:
            labels = ", ".join(map(repr, target.values[:20])) + (", ..." if target.num_values > 20 else "")
            raise DataError(f"{target.name!r} has no class {label!r}. Choose one of {labels}.")
        return index

    def threshold_curve(self, label: int | str | None = None) -> Instances:
        """Weka's ThresholdCurve: a row for each distinct probability of this class, or the first."""
        self._require(True, "A curve")
        tp, fn, fp, tn, thresholds = next(self._curves([0 if label is None else self.index_of_class(label)])).T
        rates = _rates(tp, fn, fp, tn)
        with np.errstate(all="ignore"):
            sample_size = (tp + fp) / (tp + fp + tn + fn)
            by_chance = sample_size * (tp + fn)
            columns = {
                "True Positives": tp,
                "False Negatives": fn,
                "False Positives": fp,
                "True Negatives": tn,
                "False Positive Rate": rates["fp_rate"],
                "True Positive Rate": rates["recall"],
                "Precision": rates["precision"],
                "Recall": rates["recall"],
                "Fallout": fp / (tp + fp),
                "FMeasure": rates["f_measure"],
                "Sample Size": sample_size,
                "Lift": np.where(by_chance < 1, np.nan, tp / by_chance),
                "Threshold": thresholds,
            }
        header = Header([Attribute(name) for name in columns], -1, "ThresholdCurve")
        return Instances.trusted(header, np.column_stack(list(columns.values())))

    def _curves(self, labels: list[int] | range) -> Iterator[Floats]:
        """Each class's points, in one array that the next class's overwrite."""
        tested = self.predictions
        if np.isnan(tested.actual).any():
            tested = tested[~np.isnan(tested.actual)]  # type: ignore[call-overload]
        points, any_order = np.empty((len(tested) + 1, 5)), len(tested) > FEW_ROWS and sums_are_exact(tested.weights)
        for label in labels:
            scores = tested.distributions[:, label].copy()
            order = argsort(scores) if any_order else scores.argsort(kind="stable").astype(np.int64, copy=False)
            yield points[: fill_curve(points, scores, order, tested.actual, tested.weights, label)]

    def _per_class(self, figure: str) -> Floats:
        """Worked out for all classes when first asked for."""
        figures = vars(self).setdefault("_figures", {})
        if not figures:
            figures.update(self._from_matrix())
        if figure not in figures:
            curves = self._curves(range(self.header.num_classes))
            roc, prc = np.array(list(map(areas, curves))).T
            figures.update(roc=roc, prc=prc)
        return self._figures[figure]

    def _from_matrix(self) -> dict[str, Floats]:
        matrix = self.confusion_matrix
        tp, sizes = matrix.diagonal().copy(), running_sum(matrix, 1)
        np.fill_diagonal(matrix, 0)
        fn, fp = running_sum(matrix, 1), running_sum(matrix, 0)
        # Summed, not subtracted from the total, so that a class with no true negative has exactly 0.
        matrix += np.diag(tp)
        outside_column = running_sum(matrix, 1)[:, None] - matrix
        np.fill_diagonal(outside_column, 0)
        figures = _rates(tp, fn, fp, running_sum(outside_column, 0))
        figures["f_measure"][(figures["precision"] == 0) & (figures["recall"] == 0)] = 0
        return figures | {"sizes": sizes}

    def _weighted(self, figure: str) -> float:
        sizes = self._per_class("sizes")
        terms = np.where(sizes > 0, self._per_class(figure), 0) * sizes
        return divide(float(running_sum(terms)), float(running_sum(sizes)))

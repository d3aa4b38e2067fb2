"""The running sums of an evaluation, and the points and areas of its curves. Rows are added in the order tested."""

from __future__ import annotations

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Index, Matrix, ReadDoubles, ReadLongs, ReadMatrix
from cython.cimports.libc.math import fabs, log

LN_2 = cython.declare(cython.double, 0.6931471805599453)
LEAST_PROBABILITY = cython.declare(cython.double, 5e-324)


@cython.final
@cython.cclass
class Sums:
    """Every field is a sum over the tested rows, of weight times something."""

    weight: float = cython.declare(cython.double, visibility="readonly")
    missing_class: float = cython.declare(cython.double, visibility="readonly")
    unclassified: float = cython.declare(cython.double, visibility="readonly")
    correct: float = cython.declare(cython.double, visibility="readonly")
    incorrect: float = cython.declare(cython.double, visibility="readonly")
    absolute_error: float = cython.declare(cython.double, visibility="readonly")
    squared_error: float = cython.declare(cython.double, visibility="readonly")
    prior_absolute_error: float = cython.declare(cython.double, visibility="readonly")
    prior_squared_error: float = cython.declare(cython.double, visibility="readonly")
    information: float = cython.declare(cython.double, visibility="readonly")
    prior_entropy: float = cython.declare(cython.double, visibility="readonly")
    scheme_entropy: float = cython.declare(cython.double, visibility="readonly")

    def __init__(self) -> None:
        self.weight = self.missing_class = self.unclassified = self.correct = self.incorrect = 0.0
        self.absolute_error = self.squared_error = self.prior_absolute_error = self.prior_squared_error = 0.0
        self.information = self.prior_entropy = self.scheme_entropy = 0.0

    def add_labels(
        self,
        classes: ReadDoubles,
        weights: ReadDoubles,
        predicted: ReadDoubles,
        distributions: ReadMatrix,
        prior: ReadDoubles,
        confusion: Matrix,
    ) -> None:
        """Add rows with a nominal class, also to the confusion matrix."""
        num_classes: Index = prior.shape[0]
        for row in range(classes.shape[0]):
            weight: float = weights[row]
            if not self._count(classes[row], predicted[row], weight):
                continue
            actual: Index = cython.cast(Index, classes[row])
            chosen: Index = cython.cast(Index, predicted[row])
            confusion[actual, chosen] += weight
            if chosen == actual:
                self.correct += weight
            else:
                self.incorrect += weight
            absolute: float = 0.0
            squared: float = 0.0
            prior_absolute: float = 0.0
            prior_squared: float = 0.0
            for label in range(num_classes):
                truth: float = 1.0 if label == actual else 0.0
                error: float = distributions[row, label] - truth
                prior_error: float = prior[label] - truth
                absolute += fabs(error)
                squared += error * error
                prior_absolute += fabs(prior_error)
                prior_squared += prior_error * prior_error
            self.absolute_error += weight * absolute / num_classes
            self.squared_error += weight * squared / num_classes
            self.prior_absolute_error += weight * prior_absolute / num_classes
            self.prior_squared_error += weight * prior_squared / num_classes
            self._add_information(max(distributions[row, actual], LEAST_PROBABILITY), prior[actual], weight)

    def add_numbers(self, targets: ReadDoubles, weights: ReadDoubles, predicted: ReadDoubles, mean: float) -> None:
        """Add rows with a numeric class."""
        for row in range(targets.shape[0]):
            weight: float = weights[row]
            y: float = targets[row]
            p: float = predicted[row]
            if self._count(y, p, weight):
                self.absolute_error += weight * fabs(p - y)
                self.squared_error += weight * ((p - y) * (p - y))
                self.prior_absolute_error += weight * fabs(mean - y)
                self.prior_squared_error += weight * ((mean - y) * (mean - y))

    @cython.cfunc
    @cython.exceptval(check=False)
    def _count(self, actual: float, predicted: float, weight: float) -> cython.bint:
        """Count the row, and say whether it has both a class and a prediction."""
        if actual != actual:
            self.missing_class += weight
            return False
        self.weight += weight
        if predicted != predicted:
            self.unclassified += weight
            return False
        return True

    @cython.cfunc
    @cython.exceptval(check=False)
    def _add_information(self, given: float, prior: float, weight: float) -> cython.void:
        given_bits: float = log(given) / LN_2
        prior_bits: float = log(prior) / LN_2
        if given >= prior:
            self.information += weight * (given_bits - prior_bits)
        elif prior < 1:
            self.information -= weight * (log(1.0 - given) / LN_2 - log(1.0 - prior) / LN_2)
        self.prior_entropy -= weight * prior_bits
        self.scheme_entropy -= weight * given_bits


def fill_curve(
    points: Matrix, scores: ReadDoubles, order: ReadLongs, classes: ReadDoubles, weights: ReadDoubles, label: Index
) -> int:
    """Write TP, FN, FP, TN and the threshold for each distinct score, in the rising `order`. Gives their number."""
    count: Index = scores.shape[0]
    positive: float = 0.0
    negative: float = 0.0
    for i in range(count):
        if classes[i] == label:
            positive += weights[i]
        else:
            negative += weights[i]
    points[0, 0], points[0, 1], points[0, 2], points[0, 3] = positive, 0.0, negative, 0.0
    last: Index = 0
    i = 0
    while i < count:
        score: float = scores[order[i]]
        points[last, 4] = score
        tied_positive: float = 0.0
        tied_negative: float = 0.0
        while i < count and not scores[order[i]] > score:
            if classes[order[i]] == label:
                tied_positive += weights[order[i]]
            else:
                tied_negative += weights[order[i]]
            i += 1
        if i < count:
            last += 1
            points[last, 0] = points[last - 1, 0] - tied_positive
            points[last, 1] = points[last - 1, 1] + tied_positive
            points[last, 2] = points[last - 1, 2] - tied_negative
            points[last, 3] = points[last - 1, 3] + tied_negative
    if points[last, 1] != positive or points[last, 3] != negative:
        last += 1
        points[last, 0], points[last, 1], points[last, 2], points[last, 3] = 0.0, positive, 0.0, negative
        points[last, 4] = points[last - 1, 4] + 1e-5
    return last + 1 if count else 0


def areas(points: ReadMatrix) -> tuple[float, float]:
    """Under the ROC curve, where a tie counts half; and precision summed over the steps of recall."""
    count: Index = points.shape[0]
    if count == 0 or points[0, 0] == 0:
        return np.nan, np.nan
    roc: float = 0.0
    negatives_below: float = 0.0
    for i in range(count):
        positives: float = points[i, 0] - (points[i + 1, 0] if i + 1 < count else 0.0)
        negatives: float = points[i, 2] - (points[i + 1, 2] if i + 1 < count else 0.0)
        roc += positives * (negatives_below + 0.5 * negatives)
        negatives_below += negatives
    prc: float = 0.0
    previous: float = points[count - 1, 0] / (points[count - 1, 0] + points[count - 1, 1])
    for i in range(count - 2, -1, -1):
        recall: float = points[i, 0] / (points[i, 0] + points[i, 1])
        if points[i, 0] + points[i, 2] != 0:
            prc += points[i, 0] / (points[i, 0] + points[i, 2]) * (recall - previous)
        previous = recall
    pairs: float = points[0, 0] * points[0, 2]
    return roc / pairs if pairs else np.nan, prc if prc else np.nan

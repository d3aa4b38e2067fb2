"""The figures that describe all the tested rows at once."""

import functools
import math
from typing import TYPE_CHECKING, Any

import numpy as np

from j48py.core.errors import DataError
from j48py.core.sums import running_sum
from j48py.data.header import Header
from j48py.data.instances import Floats
from j48py.figures.costs import CostMatrix
from j48py.figures.predictions import Predictions, joined
from j48py.kernels.base.valid_cells import LabelLimits
from j48py.kernels.metrics.scoring import Sums

MAX_CLASSES = 10_000  # the confusion matrix then takes 800 MB
# A variance below this share of the sum of squares has lost too many digits to cancellation.
LOST_IN_ROUNDING = 1e-7


def divide(a: float, b: float) -> float:
    """As in Java, where dividing by 0 is no error."""
    return a / b if b else a * math.inf


class Statistics:
    """Counts are sums of weights. A figure that is undefined, or that needs a prior where none was given, is NaN."""

    header: Header
    cost_matrix: CostMatrix | None

    def __init__(self, header: Header, cost_matrix: CostMatrix | None = None) -> None:
        vars(self).update(header=header, cost_matrix=cost_matrix)
        target = header.class_attribute
        if target.type == "string" or not 0 < header.num_classes <= MAX_CLASSES:
            raise DataError(
                f"The class must be numeric, or nominal with 1 to {MAX_CLASSES} labels, and {target.name!r} is "
                f"{target.type} with {target.num_values}. Choose another class."
            )
        if cost_matrix is not None:
            cost_matrix.check_fits(target)
        self.has_priors = True
        self._sums, self._cost = Sums(), 0.0
        self._confusion = np.zeros((header.num_classes,) * 2)
        self._batches: list[tuple[Predictions, Floats | None]] = []

    def add(self, batch: Predictions, prior: Floats | None) -> None:
        """Count what `predict_rows` gave under this header, with the prior of that model's training rows."""
        self._check(batch, prior)
        self._batches.append((batch, prior))
        if prior is None:
            self.has_priors, prior = False, np.full(self.header.num_classes, np.nan)
        tested = batch.actual, batch.weights, batch.predicted
        if self.header.class_attribute.is_numeric:
            self._sums.add_numbers(*tested, prior[0])
        else:
            self._sums.add_labels(*tested, batch.distributions, prior, self._confusion)
        if self.cost_matrix is not None:
            self._cost = float(running_sum(np.append(self._cost, _costs_of(batch, self.cost_matrix.values))))

    def _check(self, batch: Predictions, prior: Floats | None) -> None:
        """The sums are kept by a kernel, which trusts shapes and labels."""
        count, width = len(batch), self.header.num_classes
        fits = batch.rows.shape == batch.actual.shape == batch.predicted.shape == batch.weights.shape == (count,)
        if not fits or batch.distributions.shape != (count, width) or (prior is not None and prior.shape != (width,)):
            raise DataError(f"These predictions, or their prior, are not for {count} rows and {width} classes.")
        if self.header.class_attribute.is_nominal:
            limits = _label_limits(width)
            if not (limits.admit(batch.actual[:, None]) and limits.admit(batch.predicted[:, None])):
                raise DataError(f"Each actual or predicted class must be NaN, or a float from 0 to {width - 1}.")
        if self.cost_matrix is not None:
            self.cost_matrix.check_fits(self.header.class_attribute)

    if not TYPE_CHECKING:

        def __setattr__(self, name, value):
            """What has been counted depends on the header and the costs, and a new name would change nothing."""
            is_own = name[:1] == "_" or name == "has_priors" or not type(self).__module__.startswith("j48py.")
            if not is_own or name in ("header", "cost_matrix"):
                raise AttributeError(
                    f"The {name!r} of an Evaluation cannot be set. Make a new one: Evaluation(data, costs)."
                )
            super().__setattr__(name, value)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("_sums", "_confusion")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        Statistics.__init__(self, self.header, self.cost_matrix)
        for batch, prior in state["_batches"]:
            self.add(batch, prior)

    @property
    def batches(self) -> list[Predictions]:
        """The predictions of each fold or test set."""
        return [batch for batch, _ in self._batches]

    @property
    def predictions(self) -> Predictions:
        """One for each tested row, in the order tested."""
        return joined(self.batches, self.header)

    def _require(self, nominal: bool, figure: str) -> None:
        target = self.header.class_attribute
        if target.is_nominal != nominal:
            wanted, instead = ("nominal", "root_mean_squared_error") if nominal else ("numeric", "pct_correct")
            raise DataError(f"{figure} needs a {wanted} class, but {target.name!r} is {target.type}. Try {instead}.")

    @property
    def _label_sums(self) -> Sums:
        self._require(True, "This figure")
        return self._sums

    @property
    def _classified(self) -> float:
        return self._sums.weight - self._sums.unclassified

    @property
    def num_instances(self) -> float:
        """Without the rows whose class is missing."""
        return self._sums.weight

    @property
    def missing_class(self) -> float:
        """The weight of the rows whose class is missing."""
        return self._sums.missing_class

    @property
    def correct(self) -> float:
        """The weight of the rows that got their own class."""
        return self._label_sums.correct

    @property
    def incorrect(self) -> float:
        """The weight of the rows that got another class."""
        return self._label_sums.incorrect

    @property
    def unclassified(self) -> float:
        """The weight of the rows for which the model has no answer."""
        return self._sums.unclassified

    @property
    def pct_correct(self) -> float:
        """`correct`, in percent of `num_instances`."""
        return divide(100 * self.correct, self.num_instances)

    @property
    def pct_incorrect(self) -> float:
        """`incorrect`, in percent of `num_instances`."""
        return divide(100 * self.incorrect, self.num_instances)

    @property
    def pct_unclassified(self) -> float:
        """`unclassified`, in percent of `num_instances`."""
        return divide(100 * self.unclassified, self.num_instances)

    @property
    def error_rate(self) -> float:
        """The share misclassified; the average cost given a cost matrix; the RMSE for a numeric class."""
        if self.header.class_attribute.is_numeric:
            return self.root_mean_squared_error
        return divide(self.incorrect, self.num_instances) if self.cost_matrix is None else self.avg_cost

    @property
    def confusion_matrix(self) -> Floats:
        """Actual classes by predicted classes."""
        self._require(True, "The confusion matrix")
        return self._confusion.copy()

    @property
    def kappa(self) -> float:
        """Cohen's kappa: the agreement beyond chance."""
        matrix = self.confusion_matrix
        total = float(running_sum(matrix.ravel()))
        chance = divide(float(running_sum(running_sum(matrix, 1) * running_sum(matrix, 0))), total * total)
        observed = divide(float(running_sum(matrix.diagonal())), total)
        return (observed - chance) / (1 - chance) if chance < 1 else 1.0

    @property
    def total_cost(self) -> float:
        """By the cost matrix; 0 without one. An unclassified row pays the greatest cost of its class."""
        self._require(True, "This figure")
        return self._cost

    @property
    def avg_cost(self) -> float:
        """The cost of a row, on average."""
        return divide(self.total_cost, self.num_instances)

    @property
    def mean_absolute_error(self) -> float:
        """For a nominal class, of the probabilities."""
        return divide(self._sums.absolute_error, self._classified)

    @property
    def root_mean_squared_error(self) -> float:
        """For a nominal class, of the probabilities."""
        return math.sqrt(divide(self._sums.squared_error, self._classified))

    @property
    def mean_prior_absolute_error(self) -> float:
        """What always predicting the prior would give."""
        return divide(self._sums.prior_absolute_error, self.num_instances)

    @property
    def root_mean_prior_squared_error(self) -> float:
        """What always predicting the prior would give."""
        return math.sqrt(divide(self._sums.prior_squared_error, self.num_instances))

    @property
    def relative_absolute_error(self) -> float:
        """In percent of the prior's error."""
        return divide(100 * self.mean_absolute_error, self.mean_prior_absolute_error)

    @property
    def root_relative_squared_error(self) -> float:
        """In percent of the prior's error."""
        return divide(100 * self.root_mean_squared_error, self.root_mean_prior_squared_error)

    @property
    def correlation_coefficient(self) -> float:
        """0 if the targets or the predictions are all the same."""
        self._require(False, "The correlation coefficient")
        weight = float(self._classified)
        if not weight > 0:
            return math.nan
        y, p, yy, pp, yp = self._moments()
        a, b = yy - y * y / weight, pp - p * p / weight
        if a > LOST_IN_ROUNDING * yy and b > LOST_IN_ROUNDING * pp and 1e-300 < a * b < math.inf:
            return (yp - y * p / weight) / math.sqrt(a * b)
        return _centred_correlation(*self._predicted_pairs())

    def _predicted_pairs(self) -> tuple[Floats, Floats]:
        """The targets above the predictions, of the rows that count; and their weights."""
        tested = self.predictions
        counted = ~np.isnan(tested.actual) & ~np.isnan(tested.predicted) & (tested.weights > 0)
        return np.array([tested.actual[counted], tested.predicted[counted]]), tested.weights[counted]

    def _moments(self) -> list[float]:
        """The weighted sums of the targets y, the predictions p, y², p² and y·p."""
        (y, p), w = self._predicted_pairs()
        with np.errstate(all="ignore"):
            terms = np.array([w * y, w * p, w * y * y, w * p * p, w * y * p])
            return running_sum(terms, 1).tolist() if len(w) else [0.0] * 5

    @property
    def kb_information(self) -> float:
        """Kononenko and Bratko's information score, in bits."""
        return self._label_sums.information if self.has_priors else math.nan

    @property
    def kb_mean_information(self) -> float:
        """The information score of a row, on average."""
        return divide(self.kb_information, self._classified)

    @property
    def kb_relative_information(self) -> float:
        """In percent of the prior's entropy."""
        return divide(100 * self.kb_mean_information, self.sf_mean_prior_entropy)

    @property
    def sf_prior_entropy(self) -> float:
        """The bits that the classes take to encode, given the prior."""
        return self._label_sums.prior_entropy

    @property
    def sf_mean_prior_entropy(self) -> float:
        """`sf_prior_entropy` for a row."""
        return divide(self.sf_prior_entropy, self.num_instances)

    @property
    def sf_scheme_entropy(self) -> float:
        """The bits that the classes take to encode, given the predictions."""
        return self._label_sums.scheme_entropy

    @property
    def sf_mean_scheme_entropy(self) -> float:
        """`sf_scheme_entropy` for a row."""
        return divide(self.sf_scheme_entropy, self._classified)

    @property
    def sf_entropy_gain(self) -> float:
        """The bits that the predictions save."""
        return self.sf_prior_entropy - self.sf_scheme_entropy

    @property
    def sf_mean_entropy_gain(self) -> float:
        """`sf_entropy_gain` for a row."""
        return divide(self.sf_entropy_gain, self._classified)


@functools.lru_cache(maxsize=16)
def _label_limits(num_classes: int) -> LabelLimits:
    return LabelLimits([num_classes])


def _costs_of(tested: Predictions, costs: Floats) -> Floats:
    """Of each row that has a class."""
    known = ~np.isnan(tested.actual)
    actual, predicted = tested.actual[known].astype(np.intp), np.fmax(tested.predicted[known], -1).astype(np.intp)
    paid = costs[actual, predicted]
    paid[predicted < 0] = costs[actual[predicted < 0]].max(axis=1)
    weighted: Floats = tested.weights[known] * paid
    return weighted


def _centred_correlation(pairs: Floats, weights: Floats) -> float:
    shares = weights / weights.sum()
    with np.errstate(all="ignore"):
        pairs -= pairs[:, :1]  # exactly 0 where all values are the same, which the mean would not give
        spread = np.abs(pairs).max(axis=1, keepdims=True, initial=0)
        if not spread.all():
            return 0.0
        pairs /= spread
        y, p = pairs - (pairs * shares).sum(axis=1, keepdims=True)
        return float((shares * y * p).sum() / np.sqrt((shares * y * y).sum() * (shares * p * p).sum()))

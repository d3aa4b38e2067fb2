"""Logistic: multinomial logistic regression with a ridge."""

import math
from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple

import numpy as np

from j48py.core.errors import DataError
from j48py.core.kinds import integer, real
from j48py.core.lacking import PartlyPorted
from j48py.core.numbers import fixed, java_double
from j48py.core.options import learnt, option, with_options
from j48py.core.state import State
from j48py.core.sums import running_sum
from j48py.data.instances import Floats, Instances
from j48py.filters.attribute.nominal_to_binary import UnsupervisedNominalToBinary
from j48py.filters.attribute.remove_useless import RemoveUseless
from j48py.filters.attribute.replace_missing import ReplaceMissingValues
from j48py.filters.attribute.scaling import Standardize
from j48py.kernels.rivals.logistic import Likelihood, bfgs_direction, dot, largest_product, product
from j48py.linear.regression import weighted_rows
from j48py.models.capabilities import Capabilities
from j48py.models.memory import check_memory
from j48py.models.numeric_scheme import NumericScheme

NEGLIGIBLE = 2.0**-26
LEAST_MOVE = 1e-6
STEPS_BETWEEN_RESETS = 200
# Some classes are parted ever so slowly, and then the loss creeps on for hours.
MOST_STEPS = 10_000


@with_options
class Logistic(PartlyPorted, NumericScheme):
    """Logistic regression: the probabilities are the softmax of a linear score for each class."""

    filter_classes = (ReplaceMissingValues, RemoveUseless, UnsupervisedNominalToBinary)
    flag_order = "-S -R -M -output-debug-info -do-not-check-capabilities"
    cells_worth_threads = 10_000
    lacking: ClassVar[Mapping[str, tuple[str, str]]] = {"-C": ("conjugate gradients", "BFGS: leave it out")}

    do_not_standardize_attributes: bool = option(False, "-S", "Fit to the attributes as they are.")
    ridge: float = option(1e-8, "-R", "The penalty on the squared coefficients.", real(0))
    max_its: int = option(-1, "-M", "The most iterations; -1 goes on until convergence, up to 10,000.", integer(-1))

    # A line for each filtered attribute, and a column for each class but the last, which scores 0.
    coefficients: Floats = learnt()
    intercepts: Floats = learnt()

    @property
    def capabilities(self) -> Capabilities:
        return Capabilities(nominal_class=True, infinite_values=False)

    def learn(self, data: Instances) -> None:
        data = data.without_missing_class()
        if data.weights.sum() <= 1.01:  # too little for a deviation
            data = weighted_rows(data, "Logistic")
        data = self.fit_filters(data)
        inputs = list(data.header.predictors)
        origins, units = np.zeros(len(inputs)), np.ones(len(inputs))
        if not self.do_not_standardize_attributes:
            data = (scaler := Standardize()).apply(data)
            origins, units = scaler.origins[inputs], scaler.units[inputs]
        with np.errstate(all="ignore"):
            fitted = self._fit(data)
            self.coefficients = np.ascontiguousarray((fitted[:, 1:] / units).T)
            self.intercepts = fitted[:, 0] - product(origins[None], self.coefficients)[0]
        if not np.isfinite(self.intercepts).all():
            raise DataError("Logistic's coefficients overflow. Bring the values and weights nearer to 1.", data.source)

    def _fit(self, data: Instances) -> Floats:
        """A line for each class but the last, its intercept first."""
        per_class = len(data) + 2 * STEPS_BETWEEN_RESETS * data.num_attributes
        check_memory(data.num_classes * per_class, "Logistic", "Merge some classes or labels.")
        rows = data.values.take([data.class_index, *data.header.predictors], axis=1)
        classes = data.class_values.astype(np.int32)
        rows[:, 0] = 1
        start = np.zeros((data.num_classes - 1, data.num_attributes))
        logs = [math.log(count + 1) for count in np.bincount(classes, minlength=data.num_classes).tolist()]
        start[:, 0] = np.subtract(logs[:-1], logs[-1])
        likelihood = Likelihood(rows, classes, data.weights, data.num_classes, self.ridge)
        return _minimise(likelihood, start.ravel(), self.max_its).reshape(start.shape)

    def predict_filtered(self, values: Floats) -> Floats:
        scores = np.zeros((self.header.num_classes, len(values)))
        columns = values.T.take(self.filtered_header.predictors, axis=0)
        with np.errstate(all="ignore"):
            scores[:-1] = product(np.ascontiguousarray(self.coefficients.T), columns) + self.intercepts[:, None]
            odds = np.exp(np.nan_to_num(scores) - np.nan_to_num(scores.max(axis=0)))
        return np.ascontiguousarray((odds / running_sum(odds)).T)

    def describe(self) -> str:
        header, decimals = self.filtered_header, self.num_decimal_places
        names, labels = [header.attributes[at].name for at in header.predictors], header.class_attribute.values[:-1]
        with np.errstate(over="ignore"):
            ratios = np.exp(self.coefficients).tolist()
        slopes = [[fixed(x, decimals) for x in line] for line in self.coefficients.tolist()]
        odds = [[java_double(x) if x > 1e10 else fixed(x, decimals) for x in line] for line in ratios]
        left = 2 + max(map(len, ["Intercept", *names]))
        width = 2 + max(map(len, ["Class", *labels, *(cell for line in slopes + odds for cell in line)]))
        # As in Weka, an intercept loses the decimals that do not fit.
        intercepts = [
            text[: max(width, len(text.partition(".")[0]))]
            for text in map(fixed, self.intercepts, [decimals] * len(labels))
        ]

        def table(*lines: tuple[str, Any]) -> str:
            return "".join(
                name.ljust(left) + "".join(cell.rjust(width) for cell in cells) + "\n" for name, cells in lines
            )

        head = table(("", ["Class"]), ("Variable", labels)) + "=" * (left + width * len(labels)) + "\n"
        return (
            f"Logistic Regression with ridge parameter of {java_double(self.ridge)}\n"
            f"Coefficients...\n{head}{table(*zip(names, slopes, strict=True), ('Intercept', intercepts))}\n\n"
            f"Odds Ratios...\n{head}{table(*zip(names, odds, strict=True))}"
        )

    def get_state(self) -> dict[str, Any]:
        return super().get_state() | {"coefficients": self.coefficients, "intercepts": self.intercepts}

    def set_state(self, state: State) -> None:
        super().set_state(state)
        count = self.header.num_classes - 1
        self.coefficients = state["coefficients"].matrix(len(self.filtered_header.predictors), count)
        self.intercepts = np.array(state["intercepts"].numbers(count))


class _Trial(NamedTuple):
    """Parameters, with their loss and its gradient."""

    point: Floats
    loss: float
    gradient: Floats


def _minimise(likelihood: Likelihood, start: Floats, max_steps: int) -> Floats:
    """BFGS from the identity. Where classes are separable it stops short, so Weka's figures need this very path."""
    here = _Trial(start, likelihood.loss(start), likelihood.gradient())
    moves, changes = np.empty((2, STEPS_BETWEEN_RESETS, len(start)))
    curvatures, count = np.empty(STEPS_BETWEEN_RESETS), 0
    for _ in range(max_steps if max_steps >= 0 else MOST_STEPS):
        direction = bfgs_direction(here.gradient, moves, changes, curvatures, count)
        there = _line_search(likelihood, here, direction)
        if there is None:
            break
        if count == len(moves):
            moves, changes, curvatures = (np.concatenate([each, each]) for each in (moves, changes, curvatures))
        moves[count], changes[count] = there.point - here.point, there.gradient - here.gradient
        curvatures[count], here = dot(moves[count], changes[count]), there
        steepest = largest_product(here.gradient, direction, 1)
        if abs(curvatures[count]) < NEGLIGIBLE or steepest < NEGLIGIBLE * max(here.loss, 1):
            break
        count = count + 1 if max_steps >= 0 else (count + 1) % STEPS_BETWEEN_RESETS
    return here.point


def _line_search(likelihood: Likelihood, here: _Trial, direction: Floats) -> _Trial | None:
    """Dennis and Schnabel's: a step that lowers the loss enough, and beyond which it no longer falls steeply."""
    slope = dot(here.gradient, direction)
    if not NEGLIGIBLE < abs(slope) < math.inf:
        return None
    reach = largest_product(direction, here.point, -1)  # of a whole step, relative to the parameters
    failures: list[tuple[float, float]] = []  # each one's length and loss

    def attempt(length: float) -> _Trial | None:
        loss = likelihood.loss(point := here.point + length * direction)
        if loss <= here.loss - 1e-4 * length * abs(slope):
            return _Trial(point, loss, likelihood.gradient())
        failures.append((length, loss))
        return None

    length = 1.0
    while not (found := attempt(length)):
        if not length * reach >= LEAST_MOVE:
            return None
        guess = _lowest_point(slope, [(at, (loss - here.loss - at * slope) / at / at) for at, loss in failures[-2:]])
        length = max(guess, 0.1 * length) if guess < 0.5 * length else 0.5 * length
    while (new_slope := dot(found.gradient, direction)) < 0.9 * slope:
        extra = length
        if failures:  # then a better step lies short of the last
            gap, rise = failures[-1][0] - length, failures[-1][1] - found.loss
            if not gap * reach >= LEAST_MOVE or not 1e-12 < gap / length < math.inf:
                break
            guess = _lowest_point(new_slope, [(gap, (rise - gap * new_slope) / gap / gap)])
            extra = guess if 0.2 * gap < guess < 0.99 * gap else 0.2 * gap
        if longer := attempt(length + extra):
            found, length = longer, length + extra
    return found


def _lowest_point(slope: float, trials: list[tuple[float, float]]) -> float:
    """Of the parabola through one failed trial, or the cubic through two.

    Each is its length, and its rise above the tangent divided by the length squared.
    """
    before, last = trials[0], trials[-1]
    cubic = (last[1] - before[1]) / (last[0] - before[0]) if len(trials) > 1 else 0.0
    square = last[1] - cubic * last[0]
    if not cubic:
        return -slope / (2 * square) if square else math.inf
    return (math.sqrt(max(square * square - 3 * cubic * slope, 0)) - square) / (3 * cubic)

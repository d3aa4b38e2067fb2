"""LogitBoost with simple regression lines (Friedman, Hastie and Tibshirani), and how long to run it."""

import math
from collections.abc import Callable

import numpy as np

from j48py.core.errors import DataError
from j48py.core.progress import Progress
from j48py.data.folds import Fold, Order, cut_folds, stratified_by
from j48py.data.instances import Floats, Instances
from j48py.kernels.base.sort import sorted_order
from j48py.kernels.lmt.logit_boost import Run
from j48py.kernels.lmt.scores import Sample
from j48py.trees.lmt.model import LogisticModel
from j48py.trees.shortcuts import may_skip

NUM_FOLDS = 5
MOST_RESPONSE = 3.0


def sample_of(data: Instances) -> Sample:
    """All the rows of a numeric table, as the boosting takes them."""
    return Sample(data.values, data.class_index, data.num_classes, data.weights)


def five_folds(class_values: Floats) -> list[Fold]:
    """Stratified, and not shuffled."""
    if len(class_values) < NUM_FOLDS:
        raise DataError(
            f"SimpleLogistic and LMT cross-validate on {NUM_FOLDS} folds, and only {len(class_values)} of the rows "
            "have a class. Give them more."
        )
    order = stratified_by(class_values, np.arange(len(class_values), dtype=np.int64), NUM_FOLDS)
    return list(cut_folds(order, NUM_FOLDS))


class BoostingRun:
    """Iterations on some rows, from a starting model. `model` is what they have come to."""

    def __init__(self, sample: Sample, start: LogisticModel) -> None:
        self.num_iterations = start.num_iterations
        self._kernel = Run(sample, start.columns, start.lines, MOST_RESPONSE, may_skip(BoostingRun))

    def iterate(self, count: int = 1, choose_rows: Callable[[Floats], Order] | None = None) -> int:
        """Add, for each class, the line on one column that best fits the working responses; so many times.

        `choose_rows` picks the rows of a fit by their weights. Tells how many iterations found lines.
        """
        done = 0 if choose_rows else self._kernel.iterate(count)
        while choose_rows and done < count and self._kernel.iterate_on(choose_rows):
            done += 1
        self.num_iterations += done
        return done

    @property
    def model(self) -> LogisticModel:
        return LogisticModel(*self._kernel.model(), self.num_iterations)

    @property
    def aic(self) -> float:
        """Akaike's criterion, with a degree of freedom for each iteration."""
        return 2 * self._kernel.scores.log_loss() + 2 * self.num_iterations


class LogisticBase:
    """Fits logistic models to numeric rows that all have a class and miss no value."""

    def __init__(
        self,
        *,
        max_iterations: int = 500,
        heuristic_stop: int = 50,
        use_cross_validation: bool = True,
        error_on_probabilities: bool = False,
        use_aic: bool = False,
        weight_trim_beta: float = 0.0,
    ) -> None:
        self.max_iterations, self.heuristic_stop = max_iterations, heuristic_stop
        self.use_cross_validation, self.error_on_probabilities = use_cross_validation, error_on_probabilities
        self.use_aic, self.weight_trim_beta = use_aic, weight_trim_beta

    def perform_boosting(self, data: Sample, start: LogisticModel, num_iterations: int = 0) -> LogisticModel:
        """The model after so many iterations; with 0, after as many as seem best."""
        count = num_iterations or self.best_num_iterations(data, start)
        run = BoostingRun(data, start)
        if may_skip(self, "perform_iteration") and not self.weight_trim_beta:
            run.iterate(count)
        else:
            while count > 0 and self.perform_iteration(run):
                count -= 1
        return run.model

    def perform_iteration(self, run: BoostingRun) -> bool:
        """False if some class has no line, which ends the run."""
        return run.iterate(1, self.heaviest_rows if self.weight_trim_beta else None) > 0

    def heaviest_rows(self, weights: Floats) -> Order:
        """Weight trimming: from the heaviest down, those that carry all but `weight_trim_beta` of the weight."""
        order = sorted_order(weights)[::-1]
        so_far = (weights[order] / (weights.cumsum()[-1] or 1)).cumsum()
        return order[: 1 + so_far.searchsorted(1 - self.weight_trim_beta)]

    def best_num_iterations(self, data: Sample, start: LogisticModel) -> int:
        if self.use_aic:
            run = BoostingRun(data, start)
            return self.watch(run, self.max_iterations, lambda _: run.aic)[1]
        every_row = np.arange(len(data), dtype=np.int64)
        folds = five_folds(data.class_values) if self.use_cross_validation else [Fold(every_row, every_row)]
        errors, cap = [0.0], self.max_iterations
        with Progress(len(folds), "fold") as progress:
            for fold in folds:
                cap = self._add_errors(errors, BoostingRun(data.take(fold.train), start), data.take(fold.test), cap)
                progress.advance()
        return errors.index(min(errors[: cap + 1]))

    def _add_errors(self, errors: list[float], run: BoostingRun, test: Sample, cap: int) -> int:
        """Add the error after each iteration to that of the earlier folds, and watch the sum."""
        on_probabilities = self.error_on_probabilities and self.use_cross_validation
        adds_lines = not on_probabilities and may_skip(LogisticModel, "scores") and may_skip(run, "model", "iterate")
        scores, inherited, total = run.model.scores(test), run.num_iterations, test.sum_of_weights or 1.0

        def summed_error(iteration: int) -> float:
            # Adding line by line is quicker than asking the model, but will not do where the last bit decides.
            error = -1.0
            if iteration and run.num_iterations == inherited + iteration and adds_lines:
                run._kernel.add_last_lines(scores)
                error = scores.clear_errors()
            if error < 0:
                exact = run.model.scores(test)
                error = exact.absolute_errors() if on_probabilities else exact.errors()
            if iteration == len(errors):
                errors.append(0.0)
            errors[iteration] += error / total
            return errors[iteration]

        summed_error(0)
        return self.watch(run, cap, summed_error)[0]

    def watch(self, run: BoostingRun, cap: int, figure_after: Callable[[int], float]) -> tuple[int, int]:
        """Iterate until the figure has long stopped falling. Gives the last iteration, and the best."""
        last, best, lowest = 0, 0, math.inf
        while last < cap and self.perform_iteration(run):
            last += 1
            figure = figure_after(last)
            if self.heuristic_stop and last > best + self.heuristic_stop + 1:
                break
            if figure < lowest:
                best, lowest = last, figure
        return last, best


def column_spans(data: Instances) -> Floats:
    """From each column's least value to its greatest; 0 for the class. If all are 0, boosting can fit no line."""
    spans: Floats = np.fmax(np.ptp(data.values, axis=0), 0)
    spans[data.class_index] = 0
    return spans

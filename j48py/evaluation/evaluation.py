"""Weka's Evaluation, and the functions that are short for it."""

import math
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from itertools import islice
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from j48py.core.collector import collector_paused
from j48py.core.display import Displayed
from j48py.core.errors import DataError, OptionError, warn
from j48py.core.kinds import accept, integer, real
from j48py.core.progress import Progress
from j48py.core.threads import thread_count, thread_map
from j48py.data.folds import Fold, evaluation_folds, shuffled
from j48py.data.header import Attribute, Header, plain
from j48py.data.instances import Floats, Instance, Instances
from j48py.data.matching import as_instances, match
from j48py.data.row_store import Pool
from j48py.evaluation.testing import predict_rows
from j48py.figures import text
from j48py.figures.costs import CostMatrix
from j48py.figures.per_class import ClassStatistics
from j48py.figures.predictions import Predictions, predictions_from
from j48py.kernels.base.random import Random
from j48py.models.base import Classifier
from j48py.models.prior import prior_of
from j48py.models.registry import SCHEMES

SEED = integer(-(2**63), 2**63 - 1)
PERCENTAGE = real(0, 100, strictly=True)
# How many row numbers of training orders are drawn ahead. Leave-one-out could not hold them all.
ROWS_DRAWN_AHEAD = 4_000_000

Costs = CostMatrix | ArrayLike | None
ModelCallback = Callable[[Classifier], object] | None


class Evaluation(ClassStatistics, Displayed):
    """Gathers the results of any number of tests, as one set of sums.

    `data` is the training data, whose class distribution is the prior that relative errors are measured against.
    Given only a Header, there is no prior.
    """

    def __init__(self, data: object, cost_matrix: Costs = None, *, class_attribute: str | int | None = None) -> None:
        train = data if isinstance(data, Header) else as_instances(data, class_attribute)
        if cost_matrix is not None and not isinstance(cost_matrix, CostMatrix):
            cost_matrix = CostMatrix(cost_matrix)
        super().__init__(train if isinstance(train, Header) else train.header, cost_matrix)
        self._prior = None if isinstance(train, Header) else prior_of(train)
        self._shown = text.SHOWN_BY_DEFAULT

    def set_priors(self, train: object) -> None:
        """Measure the following tests against this training data."""
        self._prior = prior_of(self._classes_of(train))

    def use_no_priors(self) -> None:
        """Leave out the figures that compare the following tests with a prior."""
        self._prior = None

    def evaluate_model(self, model: Classifier, test: object) -> Floats:
        """Test a built model, and give its predictions: numbers, or the indices of labels."""
        if not isinstance(model, Classifier):
            raise OptionError(
                f"evaluate_model takes a built model and then the rows, not {type(model).__name__} first."
            )
        self._check_class(model.header)
        batch = predict_rows(*model.meet_with_class(test))
        self.add(batch, self._prior)
        return batch.predicted.copy()

    def evaluate_model_once(self, model: Classifier | ArrayLike, instance: Instance) -> float:
        """Test one row. As in Java, a distribution or a prediction may stand in place of the model."""
        if isinstance(model, Classifier):
            return float(self.evaluate_model(model, instance)[0])
        tested = self._classes_of(instance)
        batch = predictions_from(self._as_distribution(model)[None], tested, np.zeros(1, np.int64))
        self.add(batch, self._prior)
        return float(batch.predicted[0])

    evaluate_model_once_and_record_prediction = evaluate_model_once

    def cross_validate_model(
        self, model: Classifier | str, data: object, num_folds: int, random: Random, *, on_model: ModelCallback = None
    ) -> Self:
        """Build and test a copy of the model for each fold. `on_model` is given each of those, in order."""
        scheme, table = self._checked(model, data)
        folds, pool = evaluation_folds(table, num_folds, random), table._pool()
        threaded = scheme.is_worth_threads(table.values.size)
        at_once = max(1, ROWS_DRAWN_AHEAD // len(table) // thread_count()) * thread_count() if threaded else 1

        def test(fold: Fold) -> tuple[Classifier | None, Predictions, Floats | None]:
            built, batch, prior = _train_and_test(scheme, table, fold, pool)
            progress.advance()
            return built if on_model else None, batch, prior

        with Progress(num_folds, "fold") as progress:
            while drawn := list(islice(folds, at_once)):
                with collector_paused if threaded else nullcontext():  # or it would scan each fold's tree
                    results = thread_map(test, drawn, worthwhile=threaded)
                for built, batch, prior in results:
                    self.add(batch, prior)
                    if on_model and built is not None:
                        on_model(built)
        return self

    def evaluate_split(
        self,
        model: Classifier | str,
        data: object,
        percentage: float,
        random: Random | None,
        *,
        on_model: ModelCallback = None,
    ) -> Self:
        """Build a copy of the model on a percentage of the rows, and test on the rest. No `random`, no shuffle."""
        scheme, table = self._checked(model, data)
        fold = split_fold(len(table), accept("percentage", PERCENTAGE, percentage), random)
        if not len(fold.train) or not len(fold.test):
            lacking = "test" if len(fold.train) else "train"
            message = f"{percentage:g} % of {len(table)} rows leaves none to {lacking} on. Choose another percentage."
            raise DataError(message, table.source)
        built, batch, prior = _train_and_test(scheme, table, fold)
        self.add(batch, prior)
        if on_model:
            on_model(built)
        return self

    def _checked(self, model: Classifier | str, data: object) -> tuple[Classifier, Instances]:
        scheme = accept("model", SCHEMES.kind, model)
        table = data.copy() if isinstance(data, Instances) else match(data, self.header, keep_strings=True)
        self._check_class(table.header)
        scheme.check_data(table)
        return scheme, table

    def _classes_of(self, rows: object) -> Instances:
        """Nothing but the class has to fit."""
        return match(rows, _OnlyTheClass(self.header))

    def _as_distribution(self, given: Any) -> Floats:
        shares, count = np.array(given, np.float64), self.header.num_classes
        if shares.ndim == 0 and self.header.class_attribute.is_nominal and (np.isnan(shares) or shares in range(count)):
            return np.array(np.arange(count) == shares, np.float64)
        if shares.size != count or shares.ndim > 1:
            raise DataError(f"Expected a model, one prediction, or a distribution of {count} numbers, not {given!r}.")
        return shares.reshape(count)

    def _check_class(self, header: Header) -> None:
        ours, theirs = self.header.class_attribute, header.class_attribute
        if ours != theirs and _as_meant(ours) != _as_meant(theirs):
            raise DataError(
                f"This Evaluation is for the class {ours.name!r}, and was given {theirs.name!r} with other labels or "
                "another name. Make the Evaluation from the model's training data."
            )

    def toggle_eval_metrics(self, names: Iterable[str]) -> None:
        """Hide these lines and columns of the text, or show them if they are hidden: `["Kappa", "Coverage"]`."""
        self._shown ^= text.metrics_named(names)

    def to_summary_string(self, title: str | bool = "", print_complexity_statistics: bool = False) -> str:
        """Weka's block of figures. As in Java, `to_summary_string(True)` adds a title and the information scores."""
        if isinstance(title, bool):
            return self.to_summary_string("=== Summary ===\n", title)
        shown = self._shown if print_complexity_statistics and self.has_priors else self._shown - text.COMPLEXITY
        return "".join([title, "\n", *text.summary(self, shown)])

    def to_class_details_string(self, title: str = "=== Detailed Accuracy By Class ===\n") -> str:
        """Weka's table of each class's rates and areas."""
        return "".join([title, "\n", *text.class_details(self, self._shown)])

    def to_matrix_string(self, title: str = "=== Confusion Matrix ===\n") -> str:
        """Weka's confusion matrix."""
        return "".join([title, "\n", *text.confusion_matrix(self)])

    def to_cumulative_margin_distribution_string(self) -> str:
        """For each margin, the percentage of rows with that or less."""
        return "".join(text.margin_distribution(self))

    def to_report_string(self, title: str, *, complexity: bool = False, class_details: bool = True) -> str:
        """The summary, and for a nominal class the other two blocks, as the command line prints them."""
        blocks = [self.to_summary_string(title, complexity)]
        if self.header.class_attribute.is_nominal:
            blocks += [self.to_class_details_string()] if class_details else []
            blocks.append(self.to_matrix_string())
        return "\n\n".join(blocks)

    def __str__(self) -> str:
        return self.to_report_string("=== Summary ===\n")

    def __repr__(self) -> str:
        nominal = self.header.class_attribute.is_nominal
        figure = f"{self.pct_correct:.2f} % correct" if nominal else f"RMSE {self.root_mean_squared_error:.4g}"
        return f"<Evaluation of {self.num_instances:g} instances: {figure}>"


class _OnlyTheClass(NamedTuple):
    header: Header

    def uses(self, index: int) -> bool:
        return False


def _as_meant(target: Attribute) -> tuple[object, ...]:
    return plain(target.name), target.is_numeric, [plain(label) for label in target.values]


def split_fold(num_rows: int, percentage: float, random: Random | None = None) -> Fold:
    order = np.arange(num_rows, dtype=np.int64) if random is None else shuffled(num_rows, random)
    cut = math.floor(num_rows * percentage / 100 + 0.5)
    return Fold(order[:cut], order[cut:])


def _train_and_test(
    scheme: Classifier, data: Instances, fold: Fold, pool: Pool | None = None
) -> tuple[Classifier, Predictions, Floats | None]:
    model = scheme.fresh_copy().train(data._drawn(fold.train, pool))
    return model, predict_rows(model, data, fold.test), model.training_prior


def cross_validate(
    model: Classifier | str,
    data: object,
    folds: int = 10,
    seed: int = 1,
    *,
    class_attribute: str | int | None = None,
    cost_matrix: Costs = None,
) -> Evaluation:
    """Weka's cross-validation, stratified for a nominal class. The model is left untouched."""
    table = as_instances(data, class_attribute)
    random = Random(accept("seed", SEED, seed))
    return Evaluation(table.header, cost_matrix).cross_validate_model(model, table, folds, random)


def percentage_split(
    model: Classifier | str,
    data: object,
    percentage: float = 66,
    seed: int = 1,
    *,
    preserve_order: bool = False,
    class_attribute: str | int | None = None,
    cost_matrix: Costs = None,
) -> Evaluation:
    """Train a copy of the model on a percentage of the rows, and test it on the rest."""
    table = as_instances(data, class_attribute)
    random = None if preserve_order else Random(accept("seed", SEED, seed))
    return Evaluation(table.header, cost_matrix).evaluate_split(model, table, percentage, random)


def evaluate(
    model: Classifier,
    test: object,
    *,
    train: object = None,
    class_attribute: str | int | None = None,
    cost_matrix: Costs = None,
) -> Evaluation:
    """Test a built model. One that was loaded from a file has relative errors only if given its `train` data."""
    if not isinstance(model, Classifier):
        raise OptionError(f"evaluate takes a built model and then the test data, not {type(model).__name__} first.")
    target = model.header.class_attribute.name
    if class_attribute is not None and as_instances(test, class_attribute).class_attribute.name != target:
        raise DataError(f"The model predicts {target!r}, not {class_attribute!r}. Leave class_attribute out.")
    result = Evaluation(model.header, cost_matrix)
    if train is None:
        result._prior = model.training_prior
    else:
        result.set_priors(train)
    result.evaluate_model(model, test)
    if result.missing_class and not result.num_instances:
        warn(f"no tested row has a value of the class, {target!r}, so there are no figures. Add a column of that name.")
    return result

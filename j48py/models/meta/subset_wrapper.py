"""WrapperSubsetEval: a subset is as good as a scheme trained on it."""

import math
import operator
from collections.abc import Mapping, Sequence
from functools import reduce
from typing import Any, ClassVar

from j48py.core.errors import DataError, OptionError
from j48py.core.kinds import choice, integer, real
from j48py.core.options import learnt, option, with_options
from j48py.core.overrides import is_stock
from j48py.core.threads import thread_map
from j48py.data.folds import evaluation_folds
from j48py.data.header import Header
from j48py.data.instances import Instances
from j48py.kernels.base.random import Random
from j48py.models.base import Classifier
from j48py.models.meta.held_out import held_out
from j48py.models.registry import SCHEMES
from j48py.selection.evaluator import Subset, SubsetEvaluator

MAX_RUNS = 5
ERRORS = {"acc": "error_rate", "rmse": "root_mean_squared_error", "mae": "mean_absolute_error"}
MEASURES = choice(tokens={name: name.upper() for name in ("default", *ERRORS)})


def _accept_measure(name: Any) -> Any:
    if str(name).lower() in ("f-meas", "auc", "auprc", "corr-coeff"):
        raise OptionError(f"j48py's WrapperSubsetEval lacks Weka's -E {name}. The nearest are acc, rmse and mae.")
    return MEASURES.accept(str(name).lower())


@with_options
class WrapperSubsetEval(SubsetEvaluator):
    """Cross-validates a scheme on the subset, again and again while the figures disagree."""

    lacking: ClassVar[Mapping[str, tuple[str, str]]] = dict.fromkeys(
        ["-IRclass", "-IRClass"], ("a measure of one class", "-E acc, with a CostSensitiveClassifier as -B")
    )

    classifier: Classifier = option("ZeroR", "-B", "The scheme. Its own options follow --.", SCHEMES.kind, role="base")
    folds: int = option(5, "-F", "The number of folds.", integer(2))
    threshold: float = option(
        0.01, "-T", "Run again while the errors' deviation over their mean exceeds this. Negative: run once.", real()
    )
    seed: int = option(1, "-R", "The seed of the folds.", integer())
    evaluation_measure: str = option(
        "default",
        "-E",
        "By default, accuracy for a nominal class and the RMSE for a numeric one.",
        MEASURES._replace(accept=_accept_measure),
    )

    _data: Instances = learnt()

    def check_data(self, data: Instances) -> None:
        self.classifier.check_data(data)
        if self.evaluation_measure == "acc" and data.class_attribute.is_numeric:
            raise DataError(f"-E acc needs a nominal class, and {data.class_attribute.name!r} is none. Use -E rmse.")

    def learn(self, data: Instances) -> None:
        self._data = data.copy()

    @property
    def measure(self) -> str:
        """-E, with the default settled by the class."""
        default = "rmse" if self.header.class_attribute.is_numeric else "acc"
        return default if self.evaluation_measure == "default" else self.evaluation_measure

    def evaluate_subset(self, subset: Subset) -> float:
        data, random = self._columns([*self.predictors_among(subset), self.header.class_index]), Random(self.seed)
        errors: list[float] = []
        while self.needs_another_run(errors):
            tested = held_out([self.classifier], data, evaluation_folds(data, self.folds, random))
            errors.append(getattr(tested.statistics(data), ERRORS[self.measure]))
        return 1 - _mean(errors) if self.measure == "acc" else -_mean(errors)

    def needs_another_run(self, errors: list[float]) -> bool:
        if len(errors) < (1 if self.threshold < 0 else 2):
            return True
        mean = _mean(errors)
        deviation = math.sqrt(_mean([(error - mean) * (error - mean) for error in errors]))
        return self.threshold >= 0 and len(errors) < MAX_RUNS and mean > 0 and deviation / mean > self.threshold

    def evaluate_neighbours(self, subset: Subset, changes: Sequence[int]) -> list[float]:
        """Several subsets at once keep the threads busier than the folds of one."""
        threaded = is_stock(self, "evaluate_subset", "needs_another_run")
        threaded &= self.classifier.is_worth_threads(len(self._data) * (len(subset) + 2))
        return thread_map(lambda attribute: self.evaluate_subset(subset ^ {attribute}), changes, worthwhile=threaded)

    def _columns(self, kept: list[int]) -> Instances:
        data = self._data
        header = Header([data.attributes[index] for index in kept], relation_name=data.relation_name)
        return Instances.trusted(header, data.values.take(kept, axis=1), data.weights, data.source, data.sparse)

    def get_options(self) -> list[str]:
        """Weka names the scheme first, and always ends its own options with `--`."""
        tokens = super().get_options()
        base = tokens.index("-B")
        return [*tokens[base : base + 2], *tokens[:base], "--", *tokens[base + 3 :]]

    def describe(self) -> str:
        if "header" not in vars(self):
            return "\tWrapper subset evaluator has not been built yet\n"
        options = "".join(f"{token} " for token in self.classifier.get_options())
        measure = self.measure.upper() + " (probability estimates)" * self.header.class_attribute.is_nominal
        measure = "classification accuracy" if self.measure == "acc" else measure
        return (
            f"\tWrapper Subset Evaluator\n\tLearning scheme: {SCHEMES.full_name(type(self.classifier))}\n"
            f"\tScheme options: {options}\n\tSubset evaluation: {measure}\n"
            f"\tNumber of folds for accuracy estimation: {self.folds}\n"
        )


def _mean(numbers: list[float]) -> float:
    """Python's own sum makes up for rounding, and Weka's does not."""
    return reduce(operator.add, numbers) / len(numbers)

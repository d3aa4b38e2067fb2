"""CVParameterSelection: tunes a scheme's options by cross-validation."""

import math
from collections.abc import Sequence
from itertools import product
from typing import Any

from j48py.core.errors import OptionError
from j48py.core.kinds import SWITCH, integer
from j48py.core.options import learnt, option, with_options
from j48py.core.quoting import join_options
from j48py.core.state import State
from j48py.data.folds import Order, cut_fold, dealt
from j48py.data.instances import Floats, Instances
from j48py.kernels.base.random import Random
from j48py.models.base import Classifier
from j48py.models.capabilities import Capabilities
from j48py.models.meta.held_out import held_out
from j48py.models.meta.parameter_range import MAX_CANDIDATES, PARAMETER_RANGE, ParameterRange
from j48py.models.registry import SCHEMES
from j48py.models.wrapper import BASE_HELP, OneModelWrapper


@with_options
class CVParameterSelection(OneModelWrapper):
    """Tries every combination of some options' values on the same folds, and trains the best on all rows."""

    cv_parameters: tuple[str, ...] = option(
        (),
        "-P",
        'An option to vary: "C 0.1 0.5 5" tries -C from 0.1 to 0.5 in 5 steps. A last R rounds. Give one for each.',
        PARAMETER_RANGE,
        role="repeated",
    )
    num_folds: int = option(10, "-X", "The number of folds.", integer(2))
    seed: int = option(1, "-S", "Their seed.", integer())
    classifier: Classifier = option("ZeroR", "-W", BASE_HELP, SCHEMES.kind, role="base")

    best_values: Sequence[str] = learnt()
    fold_rows: int = learnt()

    @property
    def ranges(self) -> list[ParameterRange]:
        return list(map(ParameterRange.parse, self.cv_parameters))

    @property
    def capabilities(self) -> Capabilities:
        return super().capabilities._replace(weights=False, needs_rows=True)

    def check_options(self) -> None:
        numbers = [each.flag for each in self.classifier.list_options() if each.kind.placeholder in ("N", "X")]
        valued = [each.flag for each in self.classifier.list_options() if each.kind is not SWITCH]
        flags = [each.flag for each in self.ranges]
        for flag in flags:
            if flag not in valued:
                raise OptionError(
                    f"-P (cv_parameters) varies {flag}, but {type(self.classifier).__name__} takes no number there. "
                    f"Name one of these, without its dash: {' '.join(numbers)}"
                )
            if flags.count(flag) > 1:
                raise OptionError(f"-P (cv_parameters) varies {flag} twice. Remove one.")

    def add_cv_parameter(self, text: str) -> None:
        self.cv_parameters = (*self.cv_parameters, text)

    def learn(self, data: Instances) -> None:
        data = data.without_missing_class()
        self.fold_rows, self.best_values = len(data) - math.ceil(len(data) / self.num_folds), ()
        if self.cv_parameters:
            order, candidates = dealt(data, self.num_folds, Random(self.seed)), self.candidates()
            schemes = list(map(self.configured, candidates))  # a value that is refused stops it before any training
            errors = [self.error_of(scheme, data, order) for scheme in schemes]
            self.best_values = candidates[min(range(len(errors)), key=lambda at: (math.isnan(errors[at]), errors[at]))]
        self.model = self.configured(self.best_values).train(data)

    def candidates(self) -> list[tuple[str, ...]]:
        """Every combination of values, as text. The first -P changes slowest."""
        values = [each.tokens(self._sizes) for each in self.ranges]
        if (count := math.prod(map(len, values))) > MAX_CANDIDATES:
            raise OptionError(f"-P gives {count:,} combinations, and the limit is {MAX_CANDIDATES:,}. Take fewer.")
        return list(product(*values))

    def configured(self, values: Sequence[str]) -> Classifier:
        """An untrained base learner with a value for each -P."""
        try:
            scheme = self.classifier.fresh_copy(**self.classifier.parse_options(self._flags_with(values)))
            scheme.check_options()
        except OptionError as error:
            raise OptionError(
                f"-P (cv_parameters) comes to {' '.join(self._flags_with(values))}. {error} "
                "Change the range; an R at its end rounds to whole numbers."
            ) from None
        return scheme

    def error_of(self, scheme: Classifier, data: Instances, order: Order) -> float:
        """The share incorrect, or the RMSE. As in Weka, every fold's training rows are shuffled with the seed 1."""
        folds = (cut_fold(order, self.num_folds, fold, Random(1)) for fold in range(self.num_folds))
        return held_out([scheme], data, folds).statistics(data).error_rate

    def get_best_classifier_options(self) -> list[str]:
        """The winning values, and then the base learner's other options."""
        others = self.classifier.get_options()
        own = others[: others.index("--")] if "--" in others else others[:]
        for place in sorted((own.index(each.flag) for each in self.ranges if each.flag in own), reverse=True):
            del others[place : place + 2]
        return self._flags_with(self.best_values) + others

    def _flags_with(self, values: Sequence[str]) -> list[str]:
        return [token for each, value in zip(self.ranges, values, strict=True) for token in (each.flag, value)]

    @property
    def _sizes(self) -> dict[str, int]:
        return {"A": len(self.header.attributes), "I": self.fold_rows}

    def distributions(self, values: Floats) -> Floats:
        return self.model.answers(values)

    def describe(self) -> str:
        ranges = "".join(f"Cross-validation Parameter: {each.describe(self._sizes)}\n" for each in self.ranges)
        return (
            f"Cross-validated Parameter selection.\nClassifier: {SCHEMES.full_name(type(self.classifier))}\n{ranges}"
            f"Classifier Options: {join_options(self.get_best_classifier_options())}\n\n{self.model}"
        )

    def get_state(self) -> dict[str, Any]:
        return {"best_values": list(self.best_values), "fold_rows": self.fold_rows, "model": self.model.get_state()}

    def set_state(self, state: State) -> None:
        self.best_values = [value.text() for value in state["best_values"].items(len(self.cv_parameters))]
        self.fold_rows = state["fold_rows"].index()
        self.model = self.configured(self.best_values).restore(self.header, state["model"])

"""SimpleLogistic: logistic regression by LogitBoost, which picks its own attributes."""

from collections.abc import Collection
from typing import Any

import numpy as np

from j48py.core.kinds import integer
from j48py.core.options import learnt, option, with_options
from j48py.core.state import State
from j48py.data.instances import Floats, Instances
from j48py.linear.model import Equation
from j48py.models.boosted_logistic import BoostedLogistic
from j48py.trees.lmt.boosting import LogisticBase, column_spans, sample_of
from j48py.trees.lmt.model import LogisticModel


@with_options
class SimpleLogistic(BoostedLogistic):
    """Logistic regression that adds one attribute for each class at a time, and stops before it overfits."""

    flag_order = "-I -S -P -M -H -W -A -output-debug-info -do-not-check-capabilities -num-decimal-places -batch-size"

    num_boosting_iterations: int = option(0, "-I", "If positive, the number of iterations.", integer())
    use_cross_validation: bool = option(True, "-S", "Choose the number of iterations by held-out, not training, error.")
    max_boosting_iterations: int = option(500, "-M", "The most iterations to choose from.", integer(0))
    heuristic_stop: int = option(50, "-H", "Give up so many iterations after the best; 0 never does.", integer(0))

    model: LogisticModel = learnt()
    _spans: Floats = learnt()

    def make_booster(self) -> LogisticBase:
        """Override this to have the scheme use a LogitBoost of your own."""
        return LogisticBase(
            max_iterations=self.max_boosting_iterations,
            heuristic_stop=self.heuristic_stop,
            use_cross_validation=self.use_cross_validation,
            error_on_probabilities=self.error_on_probabilities,
            use_aic=self.use_aic,
            weight_trim_beta=self.weight_trim_beta,
        )

    def learn(self, data: Instances) -> None:
        columns = self.fit_filters(data.without_missing_class())
        self._spans = column_spans(columns)
        if self._spans.any():
            blank, count = LogisticModel.blank(data.num_classes), max(self.num_boosting_iterations, 0)
            self.model = self.make_booster().perform_boosting(sample_of(columns), blank, count)
        else:
            self.model = LogisticModel.of_class_shares(columns)

    def predict_filtered(self, values: Floats) -> Floats:
        return self.model.distributions(values)

    def used_filtered(self) -> Collection[int]:
        return self.model.used_columns

    def equations(self) -> dict[str, Equation]:
        """Each class's score, by its label. The probabilities are in proportion to the scores' exponentials."""
        return self.model.equations(self.filtered_header)

    def describe(self) -> str:
        return f"SimpleLogistic:\n{self.model.text(self.filtered_header, self._spans, self.num_decimal_places)}"

    def measures(self) -> dict[str, float]:
        used = len(self.model.printed_columns(self._spans)) / max(len(self.filtered_header.predictors), 1)
        return {"measureAttributesUsed": 100 * used, "measureNumIterations": self.model.num_iterations}

    def get_state(self) -> dict[str, Any]:
        return super().get_state() | {"model": self.model.get_state(), "spans": self._spans}

    def set_state(self, state: State) -> None:
        super().set_state(state)
        self.model = LogisticModel.from_state(state["model"], self.filtered_header)
        self._spans = np.array(state["spans"].numbers(len(self.filtered_header.attributes)))

"""ZeroR: the same answer for every row."""

from typing import Any

import numpy as np

from j48py.core.numbers import java_double
from j48py.core.options import learnt, with_options
from j48py.core.state import State
from j48py.data.instances import Floats, Instances
from j48py.kernels.metrics.counts import class_counts, weighted_mean
from j48py.models.base import Classifier
from j48py.models.capabilities import Capabilities


@with_options
class ZeroR(Classifier):
    """Predicts the heaviest class, or the mean, whatever the attributes say."""

    cells_worth_threads = 300_000  # only the copying of the folds can be shared

    # The classes' probabilities, with 1 added to each count; or the mean alone.
    answer: Floats = learnt()

    @property
    def capabilities(self) -> Capabilities:
        return Capabilities(nominal_class=True, numeric_class=True, strings=True, needs_rows=False)

    def learn(self, data: Instances) -> None:
        if self.header.class_attribute.is_numeric:
            self.answer = np.array([weighted_mean(data.class_values, data.weights)])
        else:
            counts, total = class_counts(data.class_values, data.weights, data.num_classes)
            self.answer = counts / total

    def distributions(self, values: Floats) -> Floats:
        return self.answer[None].repeat(len(values), axis=0)

    def used_attributes(self) -> tuple[()]:
        return ()

    def describe(self) -> str:
        target = self.header.class_attribute
        value = java_double(self.answer[0]) if target.is_numeric else target.values[self.answer.argmax()]
        return f"ZeroR predicts class value: {value}"

    def describe_in_place_of(self, scheme: str) -> str:
        """The text of a scheme that was given no attribute but the class."""
        warning = "Warning: No model could be built, hence ZeroR model is used:"
        return f"{scheme}\n{'=' * len(scheme)}\n\n{warning}\n\n{self}"

    def get_state(self) -> dict[str, Any]:
        return {"answer": self.answer}

    def set_state(self, state: State) -> None:
        least = 0 if self.header.class_attribute.is_nominal else -np.inf
        self.answer = np.array(state["answer"].numbers(self.header.num_classes, least=least))

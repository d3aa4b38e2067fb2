"""CostSensitiveClassifier: a scheme that minds what each kind of mistake costs."""

from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np

from j48py.core.compare import EPSILON
from j48py.core.errors import DataError, OptionError
from j48py.core.kinds import FILE, Kind, integer, optional
from j48py.core.nested import name_and_options
from j48py.core.options import learnt, option, with_options
from j48py.core.state import State
from j48py.core.sums import running_sum
from j48py.data.header import Header
from j48py.data.instances import Floats, Instances
from j48py.data.resampler import Resampler
from j48py.figures.costs import CostMatrix
from j48py.kernels.base.random import Random
from j48py.models.base import Classifier
from j48py.models.capabilities import Capabilities
from j48py.models.meta.weights import rows_for
from j48py.models.registry import SCHEMES
from j48py.models.wrapper import BASE_HELP, OneModelWrapper


def _accept_costs(costs: Any) -> CostMatrix:
    try:
        return costs if isinstance(costs, CostMatrix) else CostMatrix(costs)
    except DataError as error:
        raise OptionError(f"-cost-matrix (cost_matrix): {error}") from None


COSTS = Kind("a square table of costs, such as '[0 1; 5 0]'", _accept_costs, str, CostMatrix.to_matlab, "MATRIX")


@with_options
class CostSensitiveClassifier(OneModelWrapper):
    """Weighs the training rows by their costs, or predicts the class with the least expected cost."""

    lacking: ClassVar[Mapping[str, tuple[str, str]]] = {
        "-N": ("a folder of cost files, by relation", "-C FILE, or -cost-matrix"),
    }

    cost_matrix: CostMatrix | None = option(
        None, "-cost-matrix", 'The costs, a row for each true class: "[0 1; 5 0]".', optional(COSTS)
    )
    cost_file: str | None = option(None, "-C", "A file with the costs, in place of -cost-matrix.", optional(FILE))
    minimize_expected_cost: bool = option(False, "-M", "Predict the least expected cost, and do not reweight.")
    seed: int = option(1, "-S", "The seed of the sample for a base learner that takes no weights.", integer())
    classifier: Classifier = option("ZeroR", "-W", BASE_HELP, SCHEMES.kind, role="base")

    costs: CostMatrix = learnt()

    def check_options(self) -> None:
        if self.cost_matrix is not None and self.cost_file is not None:
            raise OptionError("-cost-matrix (cost_matrix) and -C (cost_file) both give the costs. Remove one.")

    @property
    def capabilities(self) -> Capabilities:
        return super().capabilities._replace(numeric_class=False, needs_rows=True)

    def check_data(self, data: Instances) -> None:
        self.capabilities.check_header(data.header, type(self).__name__, data.source)
        super().check_data(data)
        self._given_costs(data.header)

    def _given_costs(self, header: Header) -> CostMatrix:
        costs = self.cost_matrix if self.cost_file is None else CostMatrix.read(self.cost_file, header.num_classes)
        if costs is None:
            raise OptionError(
                'CostSensitiveClassifier has no costs. Give -cost-matrix "[0 1; 5 0]" (cost_matrix) or -C FILE '
                "(cost_file). j48py lacks Weka's search for RELATION.cost (-N)."
            )
        costs.check_fits(header.class_attribute)
        return CostMatrix(costs)

    def learn(self, data: Instances) -> None:
        data, self.costs = data.without_missing_class(), self._given_costs(data.header)
        if self.minimize_expected_cost:
            data = rows_for(self.classifier, data, self.seed)
        else:
            data = data.with_weights(self.reweighted(data))
            if not self.classifier.capabilities.weights:
                data = Resampler(data).sample(len(data), Random(self.seed))
        self.model = self.classifier.fresh_copy().train(data)

    def reweighted(self, data: Instances) -> Floats:
        """Each row's weight times what mistaking its class costs, scaled so that the total stays."""
        costs, classes = self.costs.values, data.class_values.astype(np.intp)
        class_weights = np.bincount(classes, data.weights, len(costs))
        with np.errstate(all="ignore"):
            if (abs(costs.diagonal()) >= EPSILON).any():
                costs = costs - costs.diagonal()
            if (costs < -EPSILON).any():
                raise DataError(
                    "Reweighting needs each cost to be at least the one on its column's diagonal. Change the costs, "
                    "or use -M (minimize_expected_cost)."
                )
            mistakes = np.maximum(running_sum(costs, 1), 0)
            factors = mistakes * running_sum(class_weights) / running_sum(mistakes * class_weights)
            weights: Floats = data.weights * factors[classes]
        if not np.isfinite(weights).all():
            raise DataError(
                "the costs give no weights: mistaking these rows costs nothing, or more than a number holds. "
                "Give the mistakes other costs, and the rows a weight.",
                data.source,
            )
        return weights

    def distributions(self, values: Floats) -> Floats:
        probabilities = self.model.answers(values)
        if not self.minimize_expected_cost:
            return probabilities
        cheapest: Floats = np.eye(self.costs.size)[self.expected_costs(probabilities).argmin(axis=1)]
        return cheapest

    def expected_costs(self, probabilities: Floats) -> Floats:
        """Rows by predicted classes. Added class by class, as in Weka, since the last bit settles ties."""
        expected = np.zeros_like(probabilities)
        for actual, costs in enumerate(self.costs.values):
            expected += probabilities[:, actual, None] * costs
        return expected

    def describe(self) -> str:
        method = "reweighted training instances"
        if self.minimize_expected_cost:
            method = "minimized expected misclasification cost"  # Weka's spelling
        return (
            f"CostSensitiveClassifier using {method}\n\n{name_and_options(SCHEMES, self.classifier)}\n\n"
            f"Classifier Model\n{self.model}\n\nCost Matrix\n{self.costs}"
        )

    def get_state(self) -> dict[str, Any]:
        return {"costs": self.costs.values, "model": self.model.get_state()}

    def set_state(self, state: State) -> None:
        """The costs are saved too, so that opening a model never reads the file -C."""
        self.costs = CostMatrix(state["costs"].matrix(self.header.num_classes, self.header.num_classes))
        self.model = self.classifier.fresh_copy().restore(self.header, state["model"])

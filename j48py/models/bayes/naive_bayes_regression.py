"""NaiveBayesRegression: naive Bayes with kernel densities, for a numeric class."""

from typing import Any

from j48py.core.numbers import fixed
from j48py.core.options import learnt, with_options
from j48py.core.state import State
from j48py.data.instances import Floats, Instances
from j48py.density.regression import BayesEstimate
from j48py.models.base import Classifier
from j48py.models.capabilities import Capabilities

CAPABILITIES = Capabilities(numeric_class=True, weights=False, infinite_values=False)


@with_options
class NaiveBayesRegression(Classifier):
    """Predicts the mean of a posterior over the target, taking the attributes as independent given the target."""

    estimate: BayesEstimate = learnt()

    @property
    def capabilities(self) -> Capabilities:
        return CAPABILITIES

    def learn(self, data: Instances) -> None:
        self.estimate = BayesEstimate(data.header, data.without_missing_class().values)

    def distributions(self, values: Floats) -> Floats:
        return self.estimate.distributions(values)

    def describe(self) -> str:
        lines = [f"Naive Bayes for regression, on {len(self.estimate.values)} rows", ""]
        if not self.estimate.bandwidths:
            return "\n".join([*lines, f"The class is constant: {self.estimate.values[0, self.header.class_index]:g}\n"])
        lines.append("Kernel bandwidths, as shares of the range (numeric: its own and the class's; nominal: per label)")
        width = max(len(each.name) for each in self.header.attributes)
        for index, bandwidths in self.estimate.bandwidths.items():
            lines.append(f"{self.header.attributes[index].name:{width}}  {' '.join(fixed(h, 4) for h in bandwidths)}")
        return "\n".join(lines) + "\n"

    def get_state(self) -> dict[str, Any]:
        return self.estimate.get_state()

    def set_state(self, state: State) -> None:
        self.estimate = BayesEstimate.from_state(state, self.header)

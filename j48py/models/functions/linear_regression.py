"""LinearRegression."""

from collections.abc import Collection
from typing import Any

from j48py.core.kinds import choice, real
from j48py.core.options import learnt, option, with_options
from j48py.core.state import State
from j48py.data.instances import Floats, Instances
from j48py.linear.model import Equation, LinearModel
from j48py.linear.regression import SELECTIONS, fit_linear, weighted_rows
from j48py.linear.text import aligned_text
from j48py.models.base import NO_EFFECT
from j48py.models.numeric_scheme import NumericScheme


@with_options
class LinearScheme(NumericScheme):
    """A scheme whose `model` is one linear equation in the filtered attributes."""

    model: LinearModel = learnt()

    @property
    def equation(self) -> Equation:
        """The intercept, and the coefficients by attribute name."""
        return self.model.equation(self.filtered_header)

    def predict_filtered(self, values: Floats) -> Floats:
        return self.model.predict(values)[:, None]

    def used_filtered(self) -> Collection[int]:
        return self.model.attributes

    def equation_text(self) -> str:
        intercept, coefficients = self.equation
        return aligned_text(self.header.class_attribute.name, coefficients.items(), intercept, self.num_decimal_places)

    def get_state(self) -> dict[str, Any]:
        return super().get_state() | {"model": self.model.get_state()}

    def set_state(self, state: State) -> None:
        super().set_state(state)
        self.model = LinearModel.from_state(state["model"], self.filtered_header)


@with_options
class LinearRegression(LinearScheme):
    """Least squares, with the attributes selected by Akaike's criterion."""

    flag_order = "-S -C -R -minimal -use-qr -output-debug-info -do-not-check-capabilities"

    attribute_selection_method: str = option(
        "m5",
        "-S",
        "Which attribute to try dropping next: the weakest (m5), none, or each in turn (greedy).",
        choice(*SELECTIONS, tokens=SELECTIONS),
    )
    eliminate_colinear_attributes: bool = option(True, "-C", "Drop attributes whose coefficients cancel each other.")
    ridge: float = option(
        1e-8, "-R", "The penalty on the squared coefficients of the standardised attributes.", real(0)
    )
    minimal: bool = option(False, "-minimal", NO_EFFECT, role="inert")
    use_qr_decomposition: bool = option(False, "-use-qr", NO_EFFECT, role="inert")

    def learn(self, data: Instances) -> None:
        rows = self.fit_filters(weighted_rows(data, type(self).__name__))
        self.model = fit_linear(rows, self.ridge, self.attribute_selection_method, self.eliminate_colinear_attributes)

    def describe(self) -> str:
        return f"\nLinear Regression Model\n\n{self.equation_text()}"

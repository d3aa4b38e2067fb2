"""PCR: principal components regression."""

from typing import Any

from j48py.core.kinds import integer, optional
from j48py.core.options import learnt, option, with_options
from j48py.core.state import State
from j48py.data.folds import Fold, inner_folds
from j48py.data.instances import Floats, Instances
from j48py.linear.components import Components, cross_validated_choice
from j48py.linear.model import LinearModel
from j48py.linear.regression import check_width, weighted_rows
from j48py.models.functions.linear_regression import LinearScheme


@with_options
class PCR(LinearScheme):
    """Least squares on the first principal components of the standardised attributes."""

    randomizable = True

    num_components: int | None = option(
        None, "-K", "How many components to use. Left out, cross-validation chooses.", optional(integer(1))
    )
    num_folds: int = option(10, "-X", "The folds of that cross-validation.", integer(2))
    seed: int = option(1, "-S", "The seed of its shuffle.", integer())

    # No more than the data has.
    num_components_used: int = learnt()

    def learn(self, data: Instances) -> None:
        data = weighted_rows(data, type(self).__name__)
        components = self._components(data)
        self.num_components_used = min(self.num_components or self._choose_count(data), components.rank)
        coefficients = components.coefficients(self.num_components_used)
        self.model = LinearModel(
            components.intercept(coefficients), self.filtered_header.predictors, tuple(coefficients.tolist())
        )

    def _components(self, data: Instances, roughly: bool = False) -> Components:
        filtered = self.fit_filters(data)
        check_width(filtered)
        return Components(*self._parts(filtered.values), data.weights, standardise=True, roughly=roughly)

    def _parts(self, filtered: Floats) -> tuple[Floats, Floats]:
        header = self.filtered_header
        return filtered[:, list(header.predictors)], filtered[:, header.class_index]

    def _choose_count(self, data: Instances) -> int:
        def errors_in(fold: Fold) -> Floats:
            # The filters learn afresh: they rank labels by the class, which would leak into the test rows.
            twin, test = self.fresh_copy(), data.take(fold.test)
            components = twin._components(data.take(fold.train), roughly=True)
            return components.errors_by_count(*twin._parts(twin.filter_values(test.values)), test.weights)

        return cross_validated_choice(errors_in, inner_folds(len(data), self.num_folds, self.seed), least=1)

    def describe(self) -> str:
        used = f"{self.num_components_used} of {len(self.filtered_header.predictors)}"
        how = "" if self.num_components else ", chosen by cross-validation"
        return f"\nPrincipal Components Regression Model\n\nComponents: {used}{how}\n\n{self.equation_text()}"

    def measures(self) -> dict[str, float]:
        return {"measureNumComponents": self.num_components_used}

    def get_state(self) -> dict[str, Any]:
        return super().get_state() | {"num_components_used": self.num_components_used}

    def set_state(self, state: State) -> None:
        super().set_state(state)
        self.num_components_used = state["num_components_used"].index()

"""What every scheme has in common."""

from collections.abc import Mapping
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from j48py.core.errors import DataError, J48pyError
from j48py.core.kinds import integer
from j48py.core.options import OptionHandler, learnt, option, with_options
from j48py.core.state import State
from j48py.data.header import Header
from j48py.data.instances import Floats, Instance, Instances
from j48py.data.matching import as_instances, match_values
from j48py.kernels.predict import first_best
from j48py.models.capabilities import Capabilities
from j48py.models.prior import prior_of

NO_EFFECT = "Accepted as in Weka; changes nothing."


@with_options
class Classifier(OptionHandler):
    """A learning scheme, for a nominal or a numeric class.

    A scheme declares its options and `capabilities`, and writes `learn`, `distributions`, `describe`, `get_state` and
    `set_state`.
    """

    # A wrapper overwrites the `seed` of a scheme that is randomizable.
    randomizable: ClassVar[bool] = False
    # `classify_instance` takes a later class only if it is more probable by more than this.
    tie_margin: ClassVar[float] = 0.0
    # In a smaller table most of the work holds the GIL, so threads for the folds would only take turns.
    cells_worth_threads: ClassVar[int] = 30_000

    debug: bool = option(False, "-output-debug-info", NO_EFFECT, role="inert")
    do_not_check_capabilities: bool = option(False, "-do-not-check-capabilities", NO_EFFECT, role="inert")
    num_decimal_places: int = option(
        2, "-num-decimal-places", NO_EFFECT, integer(0, 100), role="inert", shown="changed"
    )
    batch_size: int = option(100, "-batch-size", NO_EFFECT, integer(0), role="inert", shown="changed")

    header: Header = learnt()
    training_prior: Floats | None = learnt()  # for relative errors; as in Weka, a model file does not keep it

    @property
    def capabilities(self) -> Capabilities:
        """The data that the scheme can learn from."""
        raise NotImplementedError

    def learn(self, data: Instances) -> None:
        """Fit to checked data, whose header is already `self.header`. Rows without a class are still in it."""
        raise NotImplementedError

    def distributions(self, values: Floats) -> Floats:
        """Rows by classes, for valid values under the model's own header."""
        raise NotImplementedError

    def describe(self) -> str:
        """Weka's text for the built model."""
        raise NotImplementedError

    def get_state(self) -> dict[str, Any]:
        """What was learnt, apart from the header, as dicts, lists, numbers, text and arrays."""
        raise NotImplementedError

    def set_state(self, state: State) -> None:
        """Take what `get_state` gave, trusting none of it. `self.header` is already set."""
        raise NotImplementedError

    def graph(self) -> str:
        """The model in Graphviz's DOT."""
        raise J48pyError(f"{type(self).__name__} has no graph. Only trees and BayesNet do.")

    def measures(self) -> dict[str, float]:
        """Sizes of the built model, by the names of the Experimenter's columns, such as `measureTreeSize`."""
        return {}

    def build_classifier(self, data: object, class_attribute: str | int | None = None) -> Self:
        """Learn from Instances or a DataFrame, whose class is its last column unless named. Returns the model."""
        table = as_instances(data, class_attribute)
        self.check_data(table)
        # Built aside, so that a failure leaves the model as it was.
        vars(self).update(vars(self.fresh_copy().build_unchecked(table)))
        return self

    def check_data(self, data: Instances) -> None:
        """Refuse what the scheme cannot learn from."""
        self.check_options()
        self.capabilities.check(data, type(self).__name__)

    def build_unchecked(self, data: Instances) -> Self:
        """Learn from rows that were drawn from checked data: a fold, or a sample."""
        if self.capabilities.needs_rows and not data.has_class_values:
            raise DataError(f"{type(self).__name__} was left no training row with a class. Give it more.", data.source)
        self.header, self.training_prior = data.header, prior_of(data)
        self.learn(data)
        return self

    def restore(self, header: Header, state: State) -> Self:
        """Become the model that was saved with this header and state."""
        self.capabilities.check_header(header, type(self).__name__)
        self.header, self.training_prior = header, None
        self.set_state(state)
        return self

    @property
    def is_built(self) -> bool:
        return "header" in vars(self)

    def distributions_for_instances(self, data: object) -> Floats:
        """Rows by classes; one column for a numeric class."""
        return self.distributions(match_values(data, self.header))

    def distribution_for_instance(self, instance: Instance | Mapping[str, Any]) -> Floats:
        return self._only_row(self.distributions_for_instances(instance))

    def classify_instance(self, instance: Instance | Mapping[str, Any]) -> float:
        """The index of the predicted class, or the predicted number; NaN if the model has no answer."""
        return float(self._only_row(self.classifications(match_values(instance, self.header))))

    def classifications(self, values: Floats) -> Floats:
        """`classify_instance` for valid values under the model's own header."""
        distributions = self.distributions(values)
        if self.header.class_attribute.is_numeric:
            return distributions[:, 0]
        return first_best(np.ascontiguousarray(distributions), self.tie_margin)

    def predict(self, data: object) -> Any:
        """Labels or numbers: an array for Instances, a DataFrame or an array; one value for an Instance or a dict."""
        predicted: NDArray[Any] = self.classifications(match_values(data, self.header))
        target = self.header.class_attribute
        if target.is_nominal:
            predicted = np.array([*target.values, None], object)[np.fmax(predicted, -1).astype(np.intp)]
        return predicted.item() if isinstance(data, Instance | Mapping) else predicted

    @staticmethod
    def _only_row(rows: Floats) -> Floats:
        if len(rows) != 1:
            raise DataError(
                f"Expected one row, not {len(rows)}. For a table, use distributions_for_instances or predict."
            )
        row: Floats = rows[0]
        return row

    def __str__(self) -> str:
        return self.describe() if self.is_built else f"{type(self).__name__}: No model built yet."

"""What every scheme has in common."""

from collections.abc import Collection, Mapping
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from j48py.core.display import Displayed
from j48py.core.errors import DataError, J48pyError, warn
from j48py.core.kinds import integer
from j48py.core.options import OptionHandler, learnt, option, with_options
from j48py.core.overrides import has_foreign_methods, is_stock
from j48py.core.state import State
from j48py.data.columns import code_of
from j48py.data.frames import is_frame
from j48py.data.header import Header
from j48py.data.instances import Floats, Instance, Instances
from j48py.data.matching import as_instances, match, match_values
from j48py.filters.base import as_strings
from j48py.kernels.predict.flat_tree import first_best
from j48py.models.capabilities import Capabilities
from j48py.models.guarding import ROW_READERS as ROW_READERS
from j48py.models.guarding import guard_scheme
from j48py.models.identifiers import remarks_on_identifiers
from j48py.models.prior import prior_of
from j48py.models.strings import meet_strings, texts_held_as_labels

NO_EFFECT = "Accepted as in Weka; changes nothing."
# The ways to predict that a subclass may override, apart from `distributions`, which every scheme writes.
DISTRIBUTION_METHODS = ("Classifier.distribution_for_instance", "Classifier.distributions_for_instances")
CLASS_METHODS = ("classifications", "Classifier.classify_instance", "Classifier.predict")


@with_options
class Classifier(OptionHandler, Displayed):
    """A learning scheme, for a nominal or a numeric class.

    A scheme declares its options and `capabilities`, and writes `learn`, `distributions`, `describe`, `get_state` and
    `set_state`. Code that uses a scheme asks `train`, `answers` and `decisions`, which follow an override of any of
    Weka's methods.
    """

    # A wrapper overwrites the `seed` of a scheme that is randomizable, as one of your own is if it declares a `seed`.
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
    _used: frozenset[int] | None = learnt()  # until somebody asks
    _trained_with: dict[str, Any] = learnt()  # the earlier value of each option that was set after training
    _held_with: dict[str, str] = learnt()  # the options that hold schemes or filters, as they read when it was trained

    def __init_subclass__(cls) -> None:
        if "seed" in vars(cls) and "randomizable" not in vars(cls) and not cls.__module__.startswith("j48py."):
            cls.randomizable = True
        guard_scheme(cls)
        super().__init_subclass__()

    @property
    def capabilities(self) -> Capabilities:
        """The data that the scheme can learn from."""
        return Capabilities(nominal_class=True, numeric_class=True)

    def learn(self, data: Instances) -> None:
        """Fit to checked data, whose header is already `self.header`. Rows without a class are still in it."""
        raise NotImplementedError

    def distributions(self, values: Floats) -> Floats:
        """Rows by classes, for valid values under the model's own header."""
        if is_stock(self, "Classifier.classify_instance"):
            raise J48pyError(f"{type(self).__name__} cannot predict. Write its distributions or its classify_instance.")
        return np.zeros((len(values), self.header.num_classes))

    def describe(self) -> str:
        """Weka's text for the built model."""
        raise NotImplementedError

    def get_state(self) -> dict[str, Any]:
        """What was learnt, apart from the header, as dicts, lists, numbers, text and arrays."""
        raise NotImplementedError

    def set_state(self, state: State) -> None:
        """Take what `get_state` gave, trusting none of it. `self.header` is already set."""
        raise NotImplementedError

    def used_attributes(self) -> Collection[int]:
        """The indices in `header` of the attributes that the built model predicts by or prints, in rising order.

        Only these are needed to predict, and only their labels are saved. A scheme may give them in any order.
        """
        return self.header.predictors

    def uses(self, index: int) -> bool:
        """Whether `used_attributes` has this one."""
        used = vars(self).get("_used")
        if used is None:
            used = self._used = frozenset(self.used_attributes())
        return index in used

    def graph(self) -> str:
        """The model in Graphviz's DOT."""
        raise J48pyError(f"{type(self).__name__} has no graph. Only trees and BayesNet do.")

    def measures(self) -> dict[str, float]:
        """Sizes of the built model, by the names of the Experimenter's columns, such as `measureTreeSize`."""
        return {}

    def build_classifier(self, data: object, class_attribute: str | int | None = None) -> Self:
        """Learn from Instances or a data frame, whose class is its last column unless named. Returns the model."""
        table = as_instances(data, class_attribute)
        built = self._built_aside(table)  # so that a failure leaves the model as it was
        if texts := texts_held_as_labels(built):
            built = self._built_aside(as_strings(table, texts))
        vars(self).update(vars(built))
        return self

    def _built_aside(self, data: Instances) -> Self:
        self.check_data(data)
        return self.fresh_copy().build_unchecked(data)

    def _models_within(self) -> list["Classifier"]:
        """The built models that this one holds, at any depth."""
        found: dict[int, Classifier] = {id(self): self}
        held = list(vars(self).values())
        for part in held:  # which grows on the way
            if type(part) is list and part and isinstance(part[0], Classifier):
                held += part
            elif isinstance(part, Classifier) and part.is_built and id(part) not in found:
                found[id(part)] = part
                held += vars(part).values()
        return list(found.values())[1:]

    def check_data(self, data: Instances) -> None:
        """Refuse what the scheme cannot learn from."""
        self.check_options()
        self.capabilities.check(data, type(self).__name__)
        for remark in remarks_on_identifiers(data):
            if sum(isinstance(part, Classifier) for part in self.parts()) == 1:  # a wrapper leaves it to its learners
                warn(remark)

    def train(self, data: Instances) -> Self:
        """Learn from rows that were drawn from checked data: a fold, or a sample."""
        if is_stock(self, "Classifier.build_classifier"):
            return self.build_unchecked(data)
        self.begin(data)
        self.build_classifier(data.copy())
        return self

    def is_worth_threads(self, num_cells: int) -> bool:
        """For several models at once. Users' methods run in order, so that their random numbers can be repeated."""
        return num_cells >= self.cells_worth_threads and not any(map(has_foreign_methods, self.parts()))

    def build_unchecked(self, data: Instances) -> Self:
        """`build_classifier` without its checks."""
        self._require_rows(data)
        self.begin(data)
        self.learn(data.copy())
        return self

    def begin(self, data: Instances) -> None:
        """Note what every model knows of its training data, before it learns from them."""
        self.capabilities.check_class(data.header, type(self).__name__, data.source)
        self._start(data.header, prior_of(data))

    def _start(self, header: Header, prior: Floats | None) -> None:
        self.forget()
        held = {name: repr(value) for name, value in vars(self).items() if isinstance(value, (OptionHandler, tuple))}
        vars(self).update(header=header, training_prior=prior, _used=None, _trained_with={}, _held_with=held)

    def _require_rows(self, data: Instances) -> None:
        if not data.has_class_values and self.capabilities.needs_rows:
            raise DataError(f"{type(self).__name__} was left no training row with a class. Give it more.", data.source)

    def restore(self, header: Header, state: State) -> Self:
        """Become the model that was saved with this header and state."""
        self.capabilities.check_header(header, type(self).__name__)
        self._start(header, None)
        self.set_state(state)
        return self

    @property
    def is_built(self) -> bool:
        """Whether it has been trained, or loaded."""
        return "header" in vars(self)

    def changed_options(self) -> list[str]:
        """The names of those that have another value than when the model was trained."""
        before = {name: repr(value) for name, value in vars(self).get("_trained_with", {}).items()}
        before |= vars(self).get("_held_with", {})
        return [
            name for name, text in before.items() if name in self.get_params() and text != repr(getattr(self, name))
        ]

    def meet(self, rows: object) -> tuple[Self, Floats]:
        """The model to ask about these rows, and their values under its header."""
        if self.header.strings and any(map(self.uses, self.header.string_indices)):
            model, table = meet_strings(self, rows, with_class=False)
            return model, table.values
        return self, match_values(rows, self)

    def meet_with_class(self, rows: object) -> tuple[Self, Instances]:
        """The same for testing, with the rows' classes and weights."""
        if self.header.strings and any(map(self.uses, self.header.string_indices)):
            return meet_strings(self, rows, with_class=True)
        return self, match(rows, self)

    # Each way to predict, from here down, builds on those above it.

    def distribution_for_instance(self, instance: Instance | Mapping[str, Any]) -> Floats:
        """The probability of each class; for a numeric class, the one prediction."""
        model, values = self.meet(instance)
        return self._only_row(model.distributions(values))

    def distributions_for_instances(self, data: object) -> Floats:
        """Rows by classes; one column for a numeric class."""
        model, values = self.meet(data)
        return model._row_distributions(values)

    def classifications(self, values: Floats) -> Floats:
        """`classify_instance` for valid values under the model's own header."""
        return self._most_probable(self._table_distributions(values))

    def classify_instance(self, instance: Instance | Mapping[str, Any]) -> float:
        """The index of the predicted class, or the predicted number; NaN if the model has no answer."""
        model, values = self.meet(instance)
        return float(self._only_row(model.classifications(values)))

    def predict(self, data: object) -> Any:
        """Labels, as they were given, or numbers: an array for a table, and one value for an Instance or a dict."""
        model, values = self.meet(data)
        predicted: NDArray[Any] = model._row_classifications(values)
        target = self.header.class_attribute
        if target.is_nominal:
            codes = np.fmax(predicted, -1).astype(np.intp)
            if target.label_type == "text" or codes.min(initial=0) < 0:
                predicted = np.array([*target.labels, None], object)[codes]
            else:  # scikit-learn's metrics refuse numbers in an array of objects
                predicted = np.array(target.labels)[codes]
        is_one_row = len(values) == 1 and (
            isinstance(data, Instance) or (isinstance(data, Mapping) and not is_frame(data))
        )
        return predicted.item() if is_one_row else predicted

    def decisions(self, values: Floats) -> Floats:
        """What a wrapper takes for the model's classes or numbers: `classifications`, following every override."""
        if is_stock(self, "Classifier.predict"):
            return self._row_classifications(values)
        predicted, target = self.predict(self._table(values)), self.header.class_attribute
        if target.is_nominal:
            predicted = [-1 if code is None else code for code in (code_of(target, label) for label in predicted)]
        return self._checked_classes(predicted, len(values), "predict")

    def answers(self, values: Floats) -> Floats:
        """What an evaluation or a wrapper takes for the model's `distributions`, following every override.

        Where an override names another class than the most probable, that class gets all the probability.
        """
        if is_stock(self, *DISTRIBUTION_METHODS, *CLASS_METHODS):
            return self._checked(self.distributions(values), len(values), "distributions")
        distributions = self._table_distributions(values)
        if is_stock(self, *CLASS_METHODS):
            return distributions
        decided = self.decisions(values)
        if self.header.class_attribute.is_numeric:
            return decided[:, None]
        agrees = decided == self._most_probable(distributions)
        return np.where(agrees[:, None], distributions, decided[:, None] == np.arange(self.header.num_classes))

    def _row_distributions(self, values: Floats) -> Floats:
        if is_stock(self, "Classifier.distribution_for_instance"):
            return self._checked(self.distributions(values), len(values), "distributions")
        rows = [self.distribution_for_instance(row) for row in self._table(values)]
        return self._checked(rows or np.empty((0, self.header.num_classes)), len(values), "distribution_for_instance")

    def _table_distributions(self, values: Floats) -> Floats:
        if is_stock(self, *DISTRIBUTION_METHODS):
            return self._checked(self.distributions(values), len(values), "distributions")
        if is_stock(self, "Classifier.distributions_for_instances"):
            return self._row_distributions(values)
        distributions = self.distributions_for_instances(self._table(values))
        return self._checked(distributions, len(values), "distributions_for_instances")

    def _row_classifications(self, values: Floats) -> Floats:
        if is_stock(self, "Classifier.classify_instance", "classifications"):
            return self.classifications(values)
        if is_stock(self, "Classifier.classify_instance"):
            return self._checked_classes(self.classifications(values), len(values), "classifications")
        classes = [self.classify_instance(row) for row in self._table(values)]
        return self._checked_classes(classes, len(values), "classify_instance")

    def _most_probable(self, distributions: Floats) -> Floats:
        numeric = self.header.class_attribute.is_numeric
        return distributions[:, 0] if numeric else first_best(distributions, self.tie_margin)

    def _table(self, values: Floats) -> Instances:
        return Instances(self.header, values)

    def _checked(self, distributions: ArrayLike, num_rows: int, method: str) -> Floats:
        table = np.ascontiguousarray(distributions, np.float64)
        if table.shape != (wanted := (num_rows, self.header.num_classes)):
            raise J48pyError(f"{type(self).__name__}.{method} must give shape {wanted} in all, not {table.shape}.")
        return table

    def _checked_classes(self, classes: ArrayLike, num_rows: int, method: str) -> Floats:
        column = np.ascontiguousarray(classes, np.float64)
        possible = np.isnan(column) | np.isin(column, np.arange(self.header.num_classes))
        if column.shape != (num_rows,) or not (self.header.class_attribute.is_numeric or possible.all()):
            raise J48pyError(f"{type(self).__name__}.{method} must give one value of the class for each row.")
        return column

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

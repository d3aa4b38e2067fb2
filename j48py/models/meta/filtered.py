"""FilteredClassifier: a filter and a scheme, trained as one."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, ClassVar, Self

import numpy as np

from j48py.core.errors import DataError, warn
from j48py.core.kinds import integer
from j48py.core.options import learnt, option, with_options
from j48py.core.overrides import is_stock
from j48py.core.quoting import join_options
from j48py.core.state import State
from j48py.data.header import Header
from j48py.data.instances import Floats, Instances
from j48py.filters.base import Filter
from j48py.filters.registry import FILTERS
from j48py.kernels.base.random import Random
from j48py.models.base import Classifier
from j48py.models.capabilities import Capabilities
from j48py.models.registry import SCHEMES
from j48py.models.wrapper import BASE_HELP, OneModelWrapper, Resampler


@with_options
class FilteredClassifier(OneModelWrapper):
    """Learns a filter from the training rows alone, and the base learner from its output."""

    lacking: ClassVar[Mapping[str, tuple[str, str]]] = {
        "-doNotCheckForModifiedClassAttribute": ("filtering the class", "to apply the filter to the data first"),
        "-resume": ("training on after training", "to train afresh"),
    }

    filter: Filter = option(".supervised.attribute.Discretize", "-F", "The filter, with its options.", FILTERS.kind)
    seed: int = option(1, "-S", "With the data, decides the seeds of the filter and the base learner.", integer())
    classifier: Classifier = option("J48", "-W", BASE_HELP, SCHEMES.kind, role="base")

    fitted_filter: Filter = learnt()

    @property
    def capabilities(self) -> Capabilities:
        """Any attributes: the base learner judges what the filter makes of them."""
        return super().capabilities._replace(dates=True, strings=True, infinite_values=True)

    def is_worth_threads(self, num_cells: int) -> bool:
        """Not where each model would hold a table that is far larger than the data."""
        is_wide = any(isinstance(part, Filter) and part.makes_wide_tables for part in self.parts())
        return not is_wide and super().is_worth_threads(num_cells)

    def check_data(self, data: Instances) -> None:
        self.fresh_copy()._filter_checked(data)

    def _built_aside(self, data: Instances) -> Self:
        """The filter that was learnt for the check is kept."""
        built = self.fresh_copy()
        built.begin(data)
        if is_stock(self, "learn", "check_data"):
            built._learn_model(*built._filter_checked(data))
        else:
            self.check_data(data)
            built.learn(data)
        return built

    def learn(self, data: Instances) -> None:
        self._learn_model(*self._learn_filter(data))

    def _filter_checked(self, data: Instances) -> tuple[Instances, Random]:
        self.capabilities.check(data, f"FilteredClassifier with {type(self.classifier).__name__}")
        filtered, random = self._learn_filter(data)
        if len(filtered) or not len(data):
            self.check_base(filtered)
            return filtered, random
        message = f"{type(self.filter).__name__} drops all the training rows. Change its options."
        if self.classifier.capabilities.needs_rows:
            raise DataError(message, data.source)
        warn(message)  # as in Weka, the model then has nothing to go by
        return filtered, random

    def _learn_filter(self, data: Instances) -> tuple[Instances, Random]:
        """The filtered rows, and the generator, which serves the filter first and then the base learner."""
        learner = self.classifier
        draws = self.filter.randomizable or learner.randomizable
        draws = draws or not (self.filter.takes_weights and learner.capabilities.weights)
        random = data.get_random_number_generator(self.seed) if draws else Random(self.seed)
        rows = data if self.filter.takes_weights else _without_weights(data, random)
        self.fitted_filter = self._new_filter(random.next_int)
        filtered = self.fitted_filter.train(rows)
        self._take_header(data.header)
        return filtered, random

    def _new_filter(self, seed: Callable[[], int]) -> Filter:
        return self.filter.fresh_copy(seed=seed()) if self.filter.randomizable else self.filter.fresh_copy()

    def _take_header(self, given: Header) -> None:
        """The filter's own, in which some labels may have become strings."""
        self.header, after = self.fitted_filter.outer_headers
        if after.class_index < 0 or after.class_attribute != given.class_attribute:
            raise DataError(
                f"{type(self.filter).__name__} {'removes' if after.class_index < 0 else 'changes'} the class, "
                f"{given.class_attribute.name!r}, which a FilteredClassifier must keep. Leave it out of the range."
            )

    def _learn_model(self, filtered: Instances, random: Random) -> None:
        if not self.classifier.capabilities.weights:
            filtered = _without_weights(filtered, random)
            filtered = Instances.trusted(filtered.header, filtered.values, None, filtered.source)
        self.model = self.new_member(random).train(filtered)

    def used_attributes(self) -> Collection[int]:
        return self.fitted_filter.used_inputs(self.model.used_attributes())

    def distributions(self, values: Floats) -> Floats:
        """A row that the filter drops is left unclassified."""
        if self.header.class_index in self.fitted_filter.used_inputs([]):  # the filter must not see the answer
            values = values.copy()
            values[:, self.header.class_index] = np.nan
        filtered, kept = self.fitted_filter.pass_on(values)
        if kept is None:
            return self.model.answers(filtered)
        no_answer = np.nan if self.header.class_attribute.is_numeric else 0.0
        answers = np.full((len(values), self.header.num_classes), no_answer)
        answers[kept] = self.model.answers(filtered)
        return answers

    def describe(self) -> str:
        from j48py.data.writers import arff_text

        options = join_options(self.fitted_filter.options_in_use())
        header = "".join(arff_text(Instances(self.model.header, [])))
        return (
            f"FilteredClassifier using {SCHEMES.full_name(type(self.model))} {join_options(self.model.get_options())} "
            f"on data filtered through {FILTERS.full_name(type(self.filter))} {options}\n\n"
            f"Filtered Header\n{header}\n\nClassifier Model\n{self.model}"
        )

    def get_state(self) -> dict[str, Any]:
        seed = {"filter_seed": vars(self.fitted_filter)["seed"]} if self.filter.randomizable else {}
        filter_state = self.fitted_filter.needed_state(list(self.model.used_attributes()))
        return {"filter": filter_state, **seed, "model": self.member_state(self.model)}

    def set_state(self, state: State) -> None:
        untrained = self._new_filter(lambda: state["filter_seed"].index(least=-(2**31)))
        self.fitted_filter = untrained.restore(self.header, state["filter"])
        self._take_header(self.header)
        self.model = self.restore_member(self.fitted_filter.output_header, state["model"])


def _without_weights(data: Instances, random: Random) -> Instances:
    """As many rows, drawn by their weights, if those differ."""
    differ = len(data) and data.weights.min() < data.weights.max()
    return Resampler(data).sample(len(data), random) if differ else data

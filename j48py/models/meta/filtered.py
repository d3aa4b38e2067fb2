"""FilteredClassifier: a filter and a scheme, trained as one."""

from collections.abc import Collection, Mapping
from typing import Any, ClassVar, Self

from j48py.core.errors import DataError
from j48py.core.kinds import integer
from j48py.core.options import OptionHandler, learnt, option, with_options
from j48py.core.quoting import join_options
from j48py.core.registry import Registry
from j48py.core.state import State
from j48py.data.instances import Floats, Instances
from j48py.data.matching import as_instances
from j48py.filters.base import Filter
from j48py.filters.registry import FILTERS
from j48py.kernels.base.random import Random
from j48py.models.base import Classifier
from j48py.models.capabilities import Capabilities
from j48py.models.meta.wrapper import BASE_HELP, Resampler, Wrapper
from j48py.models.prior import prior_of
from j48py.models.registry import SCHEMES


@with_options
class FilteredClassifier(Wrapper):
    """Learns a filter from the training rows alone, and the base learner from its output."""

    lacking: ClassVar[Mapping[str, tuple[str, str]]] = {
        "-doNotCheckForModifiedClassAttribute": ("filtering the class", "to apply the filter to the data first"),
        "-resume": ("training on after training", "to train afresh"),
    }

    filter: Filter = option(".supervised.attribute.Discretize", "-F", "The filter, with its options.", FILTERS.kind)
    seed: int = option(1, "-S", "With the data, decides the base learner's seed.", integer())
    classifier: Classifier = option("J48", "-W", BASE_HELP, SCHEMES.kind, role="base")

    fitted_filter: Filter = learnt()
    model: Classifier = learnt()

    @property
    def capabilities(self) -> Capabilities:
        """Any attributes: the base learner judges what the filter makes of them."""
        return super().capabilities._replace(dates=True, strings=True, infinite_values=True)

    def check_data(self, data: Instances) -> None:
        self.fresh_copy()._filter_checked(data)

    def build_classifier(self, data: object, class_attribute: str | int | None = None) -> Self:
        """As for any scheme, but the filter that was learnt for the check is kept."""
        table, built = as_instances(data, class_attribute), self.fresh_copy()
        filtered = built._filter_checked(table)
        built.header, built.training_prior = table.header, prior_of(table)
        built._learn_model(table, filtered)
        vars(self).update(vars(built))
        return self

    def learn(self, data: Instances) -> None:
        self._learn_model(data, self._learn_filter(data))

    def _filter_checked(self, data: Instances) -> Instances:
        self.capabilities.check(data, f"FilteredClassifier with {type(self.classifier).__name__}")
        filtered = self._learn_filter(data)
        self.check_base(filtered)
        return filtered

    def _learn_filter(self, data: Instances) -> Instances:
        self.fitted_filter = self.filter.fresh_copy()
        filtered = self.fitted_filter.apply(data)
        self._check_class()
        return filtered

    def _check_class(self) -> None:
        before, after = self.fitted_filter.input_header, self.fitted_filter.output_header
        if after.class_index < 0 or after.class_attribute != before.class_attribute:
            raise DataError(
                f"{type(self.filter).__name__} {'removes' if after.class_index < 0 else 'changes'} the class, "
                f"{before.class_attribute.name!r}, which a FilteredClassifier must keep. Leave it out of the range."
            )

    def _learn_model(self, data: Instances, filtered: Instances) -> None:
        resamples = not self.classifier.capabilities.weights and len(data) and data.weights.min() < data.weights.max()
        draws = resamples or self.classifier.randomizable
        random = data.get_random_number_generator(self.seed) if draws else Random(self.seed)
        if resamples:
            filtered = Resampler(filtered).sample(len(filtered), random)
        elif not self.classifier.capabilities.weights:
            filtered = Instances.trusted(filtered.header, filtered.values, None, filtered.source)
        self.model = self.new_member(random).train(filtered)

    def used_attributes(self) -> Collection[int]:
        return self.fitted_filter.used_inputs(self.model.used_attributes())

    def distributions(self, values: Floats) -> Floats:
        return self.model.answers(self.fitted_filter.transform(values))

    def describe(self) -> str:
        from j48py.data.writers import arff_text

        header = "".join(arff_text(Instances(self.model.header, [])))
        return (
            f"FilteredClassifier using {_named(SCHEMES, self.model)} on data filtered through "
            f"{_named(FILTERS, self.filter)}\n\nFiltered Header\n{header}\n\n"
            f"Classifier Model\n{self.model}"
        )

    def graph(self) -> str:
        return self.model.graph()

    def get_state(self) -> dict[str, Any]:
        return {"filter": self.fitted_filter.get_state(), "model": self.member_state(self.model)}

    def set_state(self, state: State) -> None:
        self.fitted_filter = self.filter.fresh_copy().restore(self.header, state["filter"])
        self._check_class()
        self.model = self.restore_member(self.fitted_filter.output_header, state["model"])


def _named(registry: Registry[Any], made: OptionHandler) -> str:
    return f"{registry.full_name(type(made))} {join_options(made.get_options())}"

"""Stacking: one more scheme learns how to combine the answers of several."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from j48py.core.kinds import integer
from j48py.core.nested import nested_kind
from j48py.core.options import learnt, option, with_options
from j48py.core.state import State
from j48py.data.folds import evaluation_folds
from j48py.data.header import Attribute, Header
from j48py.data.instances import Floats, Instances
from j48py.kernels.base.random import Random
from j48py.models.base import NO_EFFECT, Classifier
from j48py.models.capabilities import Capabilities
from j48py.models.meta.committee import Committee, members_option
from j48py.models.meta.held_out import held_out, side_by_side
from j48py.models.registry import SCHEMES


@with_options
class Stacking(Committee):
    """Trains a meta learner on the members' cross-validated answers."""

    num_folds: int = option(10, "-X", "The number of folds.", integer(2))
    meta_classifier: Classifier = option("ZeroR", "-M", "The meta learner, with its options.", nested_kind(SCHEMES))
    seed: int = option(1, "-S", "The seed of the folds.", integer())
    num_execution_slots: int = option(1, "-num-slots", NO_EFFECT, integer(0))
    classifiers: tuple[Classifier, ...] = members_option()

    meta_model: Classifier = learnt()

    @property
    def templates(self) -> Sequence[Classifier]:
        return self.classifiers

    @property
    def capabilities(self) -> Capabilities:
        shared, meta = super().capabilities, self.meta_classifier.capabilities
        return shared._replace(
            nominal_class=shared.nominal_class and meta.nominal_class,
            numeric_class=shared.numeric_class and meta.numeric_class,
            weights=False,
        )

    def check_data(self, data: Instances) -> None:
        name = f"Stacking's meta learner {type(self.meta_classifier).__name__}"
        self.meta_classifier.capabilities.check_header(Header([data.class_attribute]), name, data.source)
        super().check_data(data)

    def learn(self, data: Instances) -> None:
        data = data.without_missing_class()
        rows, answers = held_out(self.classifiers, data, evaluation_folds(data, self.num_folds, Random(self.seed)))
        data = data.take(rows)  # as in Weka, the members too are trained in the order tested
        meta_data = Instances.trusted(self.meta_format(), np.column_stack([answers, data.class_values]))
        self.meta_classifier.check_data(meta_data)
        self.meta_model = self.meta_classifier.fresh_copy().train(meta_data)
        self.fitted_members = self.fit_members(data)

    def meta_format(self) -> Header:
        """A column for each member and class, or for each member if the class is numeric; then the class."""
        target = self.header.class_attribute
        endings = [f":{label}" for label in target.values] if target.is_nominal else [""]
        names = [f"{SCHEMES.full_name(type(member))}-{number}" for number, member in enumerate(self.classifiers, 1)]
        columns = [Attribute(name + ending) for name in names for ending in endings]
        return Header([*columns, target], relation_name="Meta format")

    def distributions(self, values: Floats) -> Floats:
        answers = side_by_side(self.fitted_members, values)
        return self.meta_model.answers(np.column_stack([answers, np.full(len(values), np.nan)]))

    def describe(self) -> str:
        members = "".join(f"{member}\n\n" for member in self.fitted_members)
        return f"Stacking\n\nBase classifiers\n\n{members}\n\nMeta classifier\n\n{self.meta_model}"

    def get_state(self) -> dict[str, Any]:
        return super().get_state() | {"meta_model": self.meta_model.get_state()}

    def set_state(self, state: State) -> None:
        super().set_state(state)
        self.meta_model = self.meta_classifier.fresh_copy().restore(self.meta_format(), state["meta_model"])

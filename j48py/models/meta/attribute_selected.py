"""AttributeSelectedClassifier: attribute selection and a scheme, trained as one."""

from collections.abc import Collection
from typing import Any

import numpy as np

from j48py.core.options import learnt, option, with_options
from j48py.core.state import State
from j48py.data.instances import Floats, Instances
from j48py.data.resampler import Resampler
from j48py.data.writers import arff_text
from j48py.kernels.base.random import Random
from j48py.models.base import Classifier
from j48py.models.capabilities import Capabilities
from j48py.models.meta.weights import has_unequal_weights, unweighted
from j48py.models.registry import SCHEMES
from j48py.models.wrapper import BASE_HELP, OneModelWrapper
from j48py.selection.attribute_selection import remover
from j48py.selection.evaluator import ASEvaluation
from j48py.selection.outcome import Selection
from j48py.selection.registry import evaluator_option, search_option
from j48py.selection.search import ASSearch
from j48py.selection.text import results_text


@with_options
class AttributeSelectedClassifier(OneModelWrapper):
    """Selects attributes on the training rows alone, and trains the base learner on those."""

    randomizable = False

    evaluator: ASEvaluation = evaluator_option()
    search: ASSearch = search_option()
    classifier: Classifier = option("J48", "-W", BASE_HELP, SCHEMES.kind, role="base")

    selection: Selection = learnt()
    kept: list[int] = learnt()  # the base learner's columns

    def check_options(self) -> None:
        self.search.check_evaluator(self.evaluator)

    @property
    def capabilities(self) -> Capabilities:
        base = super().capabilities
        return base._replace(numeric_class=base.numeric_class and self.evaluator.takes_numeric_class, needs_rows=True)

    def check_data(self, data: Instances) -> None:
        super().check_data(data)
        self.evaluator.check_data(unweighted(data))

    def learn(self, data: Instances) -> None:
        plain = self._sample(data) if has_unequal_weights(data) else unweighted(data)
        self.selection = Selection.run(self.evaluator.fresh_copy(), self.search.fresh_copy(), plain)
        remove = remover(self.selection)
        reduced = remove.train(data if self.classifier.capabilities.weights else plain)
        self.kept, self.model = remove.kept, self.classifier.fresh_copy().train(reduced)

    @staticmethod
    def _sample(data: Instances) -> Instances:
        random = Random(1)
        random.fill(np.empty(10))  # Weka throws its first draws away
        return Resampler(data).sample(len(data), random)

    def used_attributes(self) -> Collection[int]:
        return [self.kept[index] for index in self.model.used_attributes()]

    def distributions(self, values: Floats) -> Floats:
        return self.model.answers(values.take(self.kept, axis=1))

    def describe(self) -> str:
        header = "".join(arff_text(Instances(self.model.header, [])))
        return (
            f"AttributeSelectedClassifier:\n\n{results_text(self.selection)}\n\n"
            f"Header of reduced data:\n{header}\n\nClassifier Model\n{self.model}"
        )

    def measures(self) -> dict[str, float]:
        return {"measureNumAttributesSelected": float(len(self.selection.attributes))} | self.model.measures()

    def get_state(self) -> dict[str, Any]:
        return {"selection": self.selection.get_state(), "model": self.model.get_state()}

    def set_state(self, state: State) -> None:
        self.selection = Selection.from_state(self.header, state["selection"])
        remove = remover(self.selection).restore(self.header, State({}))
        self.kept, self.model = remove.kept, self.classifier.fresh_copy().restore(remove.output_header, state["model"])

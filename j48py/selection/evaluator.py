"""What the evaluators have in common: one judges single attributes, or whole subsets."""

import operator
from collections.abc import Iterable, Sequence
from typing import ClassVar, Self, TypeAlias

from j48py.core.errors import DataError
from j48py.core.lacking import PartlyPorted
from j48py.core.options import learnt, option, with_options
from j48py.data.header import Header
from j48py.data.instances import Instances
from j48py.data.matching import as_instances
from j48py.data.validity import refuse_weights

Subset: TypeAlias = frozenset[int]  # of the attributes' indices, from 0


@with_options
class ASEvaluation(PartlyPorted):
    """An evaluator declares its options, and writes `learn` and `describe`. A greater merit is better."""

    takes_numeric_class: ClassVar[bool] = True
    takes_weights: ClassVar[bool] = True

    do_not_check_capabilities: bool = option(
        False, "-do-not-check-capabilities", "Accepted as in Weka; changes nothing.", role="inert"
    )

    header: Header = learnt()

    def learn(self, data: Instances) -> None:
        """Get ready to judge checked data, whose header is already `self.header`."""

    def describe(self) -> str:
        """The lines that name the evaluator in a report."""
        return f"\t{type(self).__name__}\n"

    def build_evaluator(self, data: object) -> Self:
        """Learn from Instances or a DataFrame. Returns the evaluator."""
        table = as_instances(data)
        self.check_data(table)
        self.header = table.header
        self.learn(table)
        return self

    def check_data(self, data: Instances) -> None:
        """Refuse what the evaluator cannot judge."""
        name, target = type(self).__name__, data.class_attribute
        if not (target.is_nominal or (target.is_numeric and self.takes_numeric_class)):
            advice = "Choose another class" + (", or CfsSubsetEval." if target.is_numeric else ".")
            raise DataError(f"{name} cannot use the {target.type} class {target.name!r}. {advice}", data.source)
        if not data.has_class_values:
            raise DataError(f"no row has a class, so {name} has nothing to judge by. Add some.", data.source)
        if not self.takes_weights:
            refuse_weights(data.weights, name, "AttributeSelectedClassifier, which draws a sample by them", data.source)
        self.check_attributes(data)

    def check_attributes(self, data: Instances) -> None:
        for attribute in data.attributes:
            if attribute.type == "string":
                raise DataError(
                    f"{type(self).__name__} cannot use the string attribute {attribute.name!r}. "
                    "Apply the filter Remove, StringToNominal or StringToWordVector first.",
                    data.source,
                )

    def post_process(self, attributes: list[int]) -> list[int]:
        """The selection, given the subset that a search found."""
        return attributes

    def predictors_among(self, attributes: Iterable[int]) -> list[int]:
        """The indices rising, each once. Any that is not of an attribute besides the class is refused."""
        indices, header = sorted(set(map(operator.index, attributes))), self.header
        if indices and (indices[0] < 0 or indices[-1] >= len(header.attributes) or header.class_index in indices):
            raise DataError(
                f"Attributes run from 0 to {len(header.attributes) - 1}, and {header.class_index} is the class, "
                f"so {type(self).__name__} cannot judge {indices[:20]}."
            )
        return indices

    def __str__(self) -> str:
        return self.describe()


class AttributeEvaluator(ASEvaluation):
    """Judges each attribute alone, for a Ranker."""

    def evaluate_attribute(self, attribute: int) -> float:
        raise NotImplementedError


class SubsetEvaluator(ASEvaluation):
    """Judges attributes together, for BestFirst or GreedyStepwise."""

    def evaluate_subset(self, subset: Subset) -> float:
        raise NotImplementedError

    def evaluate_neighbours(self, subset: Subset, changes: Sequence[int]) -> list[float]:
        """For each of these attributes in turn, the merit of the subset with it added, or removed if it is a member."""
        return [self.evaluate_subset(subset ^ {attribute}) for attribute in changes]

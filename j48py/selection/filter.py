"""Weka's AttributeSelection filter."""

from typing import Any

from j48py.core.kinds import optional
from j48py.core.nested import nested_kind
from j48py.core.options import option, with_options
from j48py.core.state import State
from j48py.data.header import Header
from j48py.data.instances import Instances
from j48py.filters.attribute.picking import Picking
from j48py.selection.evaluator import ASEvaluation, AttributeEvaluator
from j48py.selection.outcome import Selection, saved_attributes
from j48py.selection.registry import SEARCHES, evaluator_option
from j48py.selection.search import ASSearch


@with_options
class AttributeSelectionFilter(Picking):
    """Keeps the selected attributes, in the order of a ranking if there is one, and then the class."""

    takes_weights = False

    evaluator: ASEvaluation = evaluator_option()
    search: ASSearch = option(
        None, "-S", "The search. Default: BestFirst, or Ranker if -E needs it.", optional(nested_kind(SEARCHES))
    )

    def check_options(self) -> None:
        if not self.search:
            self.search = SEARCHES.make("Ranker" if isinstance(self.evaluator, AttributeEvaluator) else "BestFirst")
        self.search.check_evaluator(self.evaluator)

    def learn(self, data: Instances) -> None:
        table = data.with_class(-1) if data.class_index < 0 else data
        self.kept = Selection.run(self.evaluator.fresh_copy(), self.search.fresh_copy(), table).with_class

    def make_header(self) -> Header:
        return Header(self._kept_attributes(), len(self.kept) - 1)

    def get_state(self) -> dict[str, Any]:
        return {"attributes": self.kept[:-1]}

    def set_state(self, state: State) -> None:
        header = self.input_header.with_class(self.input_header.class_index)  # without a class, the last serves
        self.kept = [*saved_attributes(header, state["attributes"]), header.class_index]


AttributeSelection = AttributeSelectionFilter  # its name in j48py.filters, as in Weka

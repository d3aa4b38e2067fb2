"""What one run of a search with an evaluator comes to."""

import math
from typing import Any, NamedTuple, Self

from j48py.core.overrides import is_stock
from j48py.core.state import State
from j48py.data.header import Header
from j48py.data.instances import Instances
from j48py.selection.evaluator import ASEvaluation, SubsetEvaluator
from j48py.selection.search import ASSearch, Ranked, RankedOutputSearch, checked_attributes


class Selection(NamedTuple):
    """It holds nothing of the rows, so a model can keep it."""

    header: Header
    attributes: list[int]  # the class is not among them
    merits: list[float] | None  # of each, if they are a ranking
    search_text: str
    evaluator_text: str
    judged_subsets: bool

    @classmethod
    def run(cls, evaluator: ASEvaluation, search: ASSearch, data: Instances) -> Self:
        """Build this evaluator and run this search, not copies of them."""
        search.check_evaluator(evaluator)
        evaluator.build_evaluator(data)
        found, merits = checked_attributes(search.search(evaluator, data), data.header, search), None
        if search.ranks and isinstance(search, RankedOutputSearch):
            ranking = search.cut(whole_ranking(search, found))
            found, merits = [attribute for attribute, _ in ranking], [float(merit) for _, merit in ranking]
            found = checked_attributes(found, data.header, search)
        else:
            found = checked_attributes(evaluator.post_process(found), data.header, evaluator)
        return cls(data.header, found, merits, str(search), str(evaluator), isinstance(evaluator, SubsetEvaluator))

    @property
    def with_class(self) -> list[int]:
        return [*self.attributes, self.header.class_index]

    def get_state(self) -> dict[str, Any]:
        return {name: value for name, value in self._asdict().items() if name != "header"}

    @classmethod
    def from_state(cls, header: Header, state: State) -> Self:
        attributes = saved_attributes(header, state["attributes"])
        merits = None if state["merits"].is_null else state["merits"].numbers(len(attributes), finite=False)
        texts = state["search_text"].text(), state["evaluator_text"].text()
        return cls(header, attributes, merits, *texts, state["judged_subsets"].flag())


def whole_ranking(search: RankedOutputSearch, found: list[int]) -> list[Ranked]:
    """The merits of what `search` gave. An override of it may have dropped attributes, or moved them."""
    ranking = [Ranked(*each) for each in search.ranked_attributes()]
    if is_stock(search, "search") or not is_stock(search, "ranked_attributes"):
        return ranking
    merit_of = dict(ranking)
    return [Ranked(attribute, merit_of.get(attribute, math.nan)) for attribute in found]


def saved_attributes(header: Header, state: State) -> list[int]:
    attributes = state.indices(len(header.attributes))
    if header.class_index in attributes or len(set(attributes)) < len(attributes):
        state.refuse("a list of different attributes, without the class")
    return attributes

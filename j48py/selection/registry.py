"""Every evaluator and search, by its full name."""

from j48py.core.registry import Registry
from j48py.selection.search import ASSearch


def _places(**modules: str) -> dict[str, str]:
    return {f"weka.attributeSelection.{name}": f"j48py.{module}:{name}" for name, module in modules.items()}


SEARCHES = Registry(
    "search",
    ASSearch,
    _places(BestFirst="selection.best_first", GreedyStepwise="selection.greedy", Ranker="selection.ranker"),
    dict.fromkeys(["ExhaustiveSearch", "GeneticSearch", "LinearForwardSelection", "RandomSearch"], "BestFirst"),
)

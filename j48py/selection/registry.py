"""Every evaluator and search, by its full name."""

from typing import Any

from j48py.core.nested import nested_kind
from j48py.core.options import option
from j48py.core.registry import Registry
from j48py.selection.evaluator import ASEvaluation
from j48py.selection.search import ASSearch


def _places(**modules: str) -> dict[str, str]:
    return {f"weka.attributeSelection.{name}": f"j48py.{module}:{name}" for name, module in modules.items()}


EVALUATORS = Registry(
    "evaluator",
    ASEvaluation,
    _places(
        CfsSubsetEval="selection.cfs",
        GainRatioAttributeEval="selection.gain",
        InfoGainAttributeEval="selection.gain",
        WrapperSubsetEval="models.meta.subset_wrapper",  # it trains schemes, so it lives in their layer
    ),
    {"ClassifierSubsetEval": "WrapperSubsetEval", "SymmetricalUncertAttributeEval": "GainRatioAttributeEval"}
    | {f"{name}AttributeEval": "InfoGainAttributeEval" for name in ("ChiSquared", "Correlation", "OneR", "ReliefF")},
)
SEARCHES = Registry(
    "search",
    ASSearch,
    _places(BestFirst="selection.best_first", GreedyStepwise="selection.greedy", Ranker="selection.ranker"),
    dict.fromkeys(["ExhaustiveSearch", "GeneticSearch", "LinearForwardSelection", "RandomSearch"], "BestFirst"),
)


def evaluator_option() -> Any:
    return option("CfsSubsetEval", "-E", "The evaluator, with its options.", nested_kind(EVALUATORS))


def search_option() -> Any:
    return option("BestFirst", "-S", "The search, with its options.", nested_kind(SEARCHES))

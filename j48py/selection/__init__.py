"""Attribute selection: evaluators judge attributes, and searches look for the best."""

from typing import TYPE_CHECKING

from j48py.core.lazy import lazy_names

if TYPE_CHECKING:
    from j48py.models.meta.subset_wrapper import WrapperSubsetEval as WrapperSubsetEval
    from j48py.selection.attribute_selection import AttributeSelection as AttributeSelection
    from j48py.selection.best_first import BestFirst as BestFirst
    from j48py.selection.cfs import CfsSubsetEval as CfsSubsetEval
    from j48py.selection.evaluator import ASEvaluation as ASEvaluation
    from j48py.selection.evaluator import AttributeEvaluator as AttributeEvaluator
    from j48py.selection.evaluator import SubsetEvaluator as SubsetEvaluator
    from j48py.selection.filter import AttributeSelectionFilter as AttributeSelectionFilter
    from j48py.selection.gain import GainRatioAttributeEval as GainRatioAttributeEval
    from j48py.selection.gain import InfoGainAttributeEval as InfoGainAttributeEval
    from j48py.selection.greedy import GreedyStepwise as GreedyStepwise
    from j48py.selection.ranker import Ranker as Ranker
    from j48py.selection.search import ASSearch as ASSearch
    from j48py.selection.search import RankedOutputSearch as RankedOutputSearch
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "evaluator": "ASEvaluation AttributeEvaluator SubsetEvaluator",
            "search": "ASSearch RankedOutputSearch",
            "attribute_selection": "AttributeSelection",
            "filter": "AttributeSelectionFilter",
            "cfs": "CfsSubsetEval",
            "gain": "GainRatioAttributeEval InfoGainAttributeEval",
            ".models.meta.subset_wrapper": "WrapperSubsetEval",
            "best_first": "BestFirst",
            "greedy": "GreedyStepwise",
            "ranker": "Ranker",
        },
    )

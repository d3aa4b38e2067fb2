"""Attribute selection: evaluators judge attributes, and searches look for the best."""

from typing import TYPE_CHECKING

from j48py.core.lazy import lazy_names

if TYPE_CHECKING:
    from j48py.selection.best_first import BestFirst as BestFirst
    from j48py.selection.evaluator import ASEvaluation as ASEvaluation
    from j48py.selection.evaluator import AttributeEvaluator as AttributeEvaluator
    from j48py.selection.evaluator import SubsetEvaluator as SubsetEvaluator
    from j48py.selection.greedy import GreedyStepwise as GreedyStepwise
    from j48py.selection.ranker import Ranker as Ranker
    from j48py.selection.search import ASSearch as ASSearch
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "evaluator": "ASEvaluation AttributeEvaluator SubsetEvaluator",
            "search": "ASSearch",
            "best_first": "BestFirst",
            "greedy": "GreedyStepwise",
            "ranker": "Ranker",
        },
    )

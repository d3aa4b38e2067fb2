"""How well a model predicts: Weka's statistics, cross-validation, curves and reports."""

from j48py.evaluation.evaluation import Evaluation, cross_validate, evaluate, percentage_split
from j48py.figures.costs import CostMatrix
from j48py.figures.predictions import Prediction, Predictions

__all__ = ["CostMatrix", "Evaluation", "Prediction", "Predictions", "cross_validate", "evaluate", "percentage_split"]

"""Schemes whose model is a tree."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from j48py.models.trees.decision_stump import DecisionStump as DecisionStump
    from j48py.models.trees.j48 import J48 as J48
    from j48py.models.trees.lmt import LMT as LMT
    from j48py.models.trees.m5p import M5P as M5P
    from j48py.models.trees.model_tree import ModelTree as ModelTree
    from j48py.models.trees.naive_bayes_regression_tree import NaiveBayesRegressionTree as NaiveBayesRegressionTree
    from j48py.models.trees.random_forest import RandomForest as RandomForest
    from j48py.models.trees.random_tree import RandomTree as RandomTree
    from j48py.models.trees.regression_tree import RegressionTree as RegressionTree
    from j48py.models.trees.rep_tree import REPTree as REPTree

_FROM_WEKA = {
    "J48": "j48",
    "M5P": "m5p",
    "REPTree": "rep_tree",
    "DecisionStump": "decision_stump",
    "RandomTree": "random_tree",
    "RandomForest": "random_forest",
    "LMT": "lmt",
}
_BEYOND_WEKA = {
    "RegressionTree": "regression_tree",
    "ModelTree": "model_tree",
    "NaiveBayesRegressionTree": "naive_bayes_regression_tree",
}

"""Weka's decision and model trees in Python, with no Java."""

from typing import TYPE_CHECKING

from j48py.core.lazy import lazy_names

__version__ = "0.1.0"

if TYPE_CHECKING:
    from j48py.core.errors import DataError as DataError
    from j48py.core.errors import J48pyError as J48pyError
    from j48py.core.errors import J48pyWarning as J48pyWarning
    from j48py.core.errors import ModelFileError as ModelFileError
    from j48py.core.errors import OptionError as OptionError
    from j48py.data.examples import example as example
    from j48py.data.files import read as read
    from j48py.data.files import write as write
    from j48py.data.header import Attribute as Attribute
    from j48py.data.header import Header as Header
    from j48py.data.instances import Instance as Instance
    from j48py.data.instances import Instances as Instances
    from j48py.evaluation import CostMatrix as CostMatrix
    from j48py.evaluation import Evaluation as Evaluation
    from j48py.evaluation import cross_validate as cross_validate
    from j48py.evaluation import evaluate as evaluate
    from j48py.experiment import Experiment as Experiment
    from j48py.experiment import compare as compare
    from j48py.kernels.random import Random as Random
    from j48py.models.ada_boost import AdaBoostM1 as AdaBoostM1
    from j48py.models.bagging import Bagging as Bagging
    from j48py.models.base import Classifier as Classifier
    from j48py.models.bayes_net import BayesNet as BayesNet
    from j48py.models.combined import CombinedRegressor as CombinedRegressor
    from j48py.models.decision_stump import DecisionStump as DecisionStump
    from j48py.models.filtered import FilteredClassifier as FilteredClassifier
    from j48py.models.j48 import J48 as J48
    from j48py.models.linear_regression import LinearRegression as LinearRegression
    from j48py.models.m5_rules import M5Rules as M5Rules
    from j48py.models.m5p import M5P as M5P
    from j48py.models.model_tree import ModelTree as ModelTree
    from j48py.models.naive_bayes import NaiveBayes as NaiveBayes
    from j48py.models.naive_bayes_regression import NaiveBayesRegression as NaiveBayesRegression
    from j48py.models.naive_bayes_regression_tree import NaiveBayesRegressionTree as NaiveBayesRegressionTree
    from j48py.models.part import PART as PART
    from j48py.models.pcr import PCR as PCR
    from j48py.models.registry import make_scheme as make_scheme
    from j48py.models.regression_tree import RegressionTree as RegressionTree
    from j48py.models.rep_tree import REPTree as REPTree
    from j48py.models.zero_r import ZeroR as ZeroR
    from j48py.storage import load as load
    from j48py.storage import save as save
    from j48py.views import draw as draw
    from j48py.views import explain as explain
    from j48py.views import importances as importances
    from j48py.views import rules as rules
    from j48py.views import to_python as to_python
    from j48py.views import to_sql as to_sql
    from j48py.views import trace as trace
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "core.errors": "DataError J48pyError J48pyWarning ModelFileError OptionError",
            "kernels.random": "Random",
            "data.header": "Attribute Header",
            "data.instances": "Instance Instances",
            "data.files": "read write",
            "data.examples": "example",
            "models.base": "Classifier",
            "models.registry": "make_scheme",
            "models.j48": "J48",
            "models.m5p": "M5P",
            "models.rep_tree": "REPTree",
            "models.decision_stump": "DecisionStump",
            "models.part": "PART",
            "models.m5_rules": "M5Rules",
            "models.zero_r": "ZeroR",
            "models.linear_regression": "LinearRegression",
            "models.naive_bayes": "NaiveBayes",
            "models.bayes_net": "BayesNet",
            "models.bagging": "Bagging",
            "models.ada_boost": "AdaBoostM1",
            "models.filtered": "FilteredClassifier",
            "models.regression_tree": "RegressionTree",
            "models.model_tree": "ModelTree",
            "models.pcr": "PCR",
            "models.combined": "CombinedRegressor",
            "models.naive_bayes_regression": "NaiveBayesRegression",
            "models.naive_bayes_regression_tree": "NaiveBayesRegressionTree",
            "evaluation": "CostMatrix Evaluation cross_validate evaluate",
            "storage": "load save",
            "views": "draw explain importances rules to_python to_sql trace",
            "experiment": "Experiment compare",
        },
    )

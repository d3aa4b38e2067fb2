"""Every scheme, by its full name."""

from collections.abc import Iterable

from j48py.core.registry import Registry
from j48py.models.base import Classifier

_PLACES = {
    "weka.classifiers.trees.J48": "j48:J48",
    "weka.classifiers.trees.M5P": "m5p:M5P",
    "weka.classifiers.trees.REPTree": "rep_tree:REPTree",
    "weka.classifiers.trees.DecisionStump": "decision_stump:DecisionStump",
    "weka.classifiers.rules.PART": "part:PART",
    "weka.classifiers.rules.M5Rules": "m5_rules:M5Rules",
    "weka.classifiers.rules.ZeroR": "zero_r:ZeroR",
    "weka.classifiers.functions.LinearRegression": "linear_regression:LinearRegression",
    "weka.classifiers.bayes.NaiveBayes": "naive_bayes:NaiveBayes",
    "weka.classifiers.bayes.BayesNet": "bayes_net:BayesNet",
    "weka.classifiers.meta.Bagging": "bagging:Bagging",
    "weka.classifiers.meta.AdaBoostM1": "ada_boost:AdaBoostM1",
    "weka.classifiers.meta.FilteredClassifier": "filtered:FilteredClassifier",
    "j48py.RegressionTree": "regression_tree:RegressionTree",
    "j48py.ModelTree": "model_tree:ModelTree",
    "j48py.PCR": "pcr:PCR",
    "j48py.CombinedRegressor": "combined:CombinedRegressor",
    "j48py.NaiveBayesRegression": "naive_bayes_regression:NaiveBayesRegression",
    "j48py.NaiveBayesRegressionTree": "naive_bayes_regression_tree:NaiveBayesRegressionTree",
}
_LACKING = {
    "J48": "C45 Id3 J48graft LMT HoeffdingTree SimpleCart NBTree",
    "REPTree": "RandomTree",
    "Bagging": "RandomForest RandomCommittee RandomSubSpace",
    "AdaBoostM1": "LogitBoost MultiBoostAB",
    "PART": "JRip DecisionTable",
    "DecisionStump": "OneR",
    "NaiveBayes": "NaiveBayesUpdateable NaiveBayesMultinomial Logistic SimpleLogistic SMO IBk KStar",
    "LinearRegression": "SimpleLinearRegression SMOreg GaussianProcesses",
    "M5P": "MultilayerPerceptron AdditiveRegression LWL",
    "CombinedRegressor": "Stacking Vote",
    "FilteredClassifier": "AttributeSelectedClassifier CostSensitiveClassifier",
}

SCHEMES = Registry(
    "scheme",
    Classifier,
    {name: f"j48py.models.{place}" for name, place in _PLACES.items()},
    {other: ours for ours, others in _LACKING.items() for other in others.split()},
)


def make_scheme(specification: str | Iterable[str]) -> Classifier:
    """A scheme from its Weka string: `"weka.classifiers.trees.J48 -C 0.1"`, or `"J48 -C 0.1"`."""
    return SCHEMES.make(specification)

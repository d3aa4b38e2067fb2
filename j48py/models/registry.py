"""Every scheme, by its full name."""

from collections.abc import Iterable

from j48py.core.registry import Registry
from j48py.models import MODULES
from j48py.models.base import Classifier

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
    {name: f"{module}:{name.rpartition('.')[2]}" for name, module in MODULES.items()},
    {other: ours for ours, others in _LACKING.items() for other in others.split()},
)


def make_scheme(specification: str | Iterable[str]) -> Classifier:
    """A scheme from its Weka string: `"weka.classifiers.trees.J48 -C 0.1"`, or `"J48 -C 0.1"`."""
    return SCHEMES.make(specification)

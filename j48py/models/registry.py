"""Every scheme, by its full name."""

from collections.abc import Iterable
from importlib import import_module
from typing import Any

from j48py.core.registry import Registry
from j48py.models import MODULES
from j48py.models.base import Classifier

# Schemes that j48py lacks, after the one of ours that does much the same.
_RELATIVES = {
    "J48": "C45 Id3 J48graft DecisionTree DecisionTreeClassifier",
    "M5P": "M5 M5Prime",
    "RandomForest": "RandomForestClassifier RandomForestRegressor",
    "AdaBoostM1": "AdaBoost MultiBoostAB",
    "NaiveBayes": "NaiveBayesUpdateable NaiveBayesSimple",
    "LinearRegression": "SimpleLinearRegression",
    "Logistic": "LogisticRegression",
    "IBk": "IB1 KNN",
    "SMO": "SVM LibSVM LibLINEAR",
}
# And the estimator of scikit-learn that does.
_IN_SKLEARN = {
    "SimpleCart": "tree.DecisionTreeClassifier",
    "SMOreg": "svm.SVR",
    "LibSVM": "svm.SVC",
    "LibLINEAR": "svm.LinearSVC",
    "SGD": "linear_model.SGDClassifier",
    "VotedPerceptron": "linear_model.Perceptron",
    "GaussianProcesses": "gaussian_process.GaussianProcessRegressor",
    "AdditiveRegression": "ensemble.GradientBoostingRegressor",
    "NaiveBayesMultinomial": "naive_bayes.MultinomialNB",
    "LDA": "discriminant_analysis.LinearDiscriminantAnalysis",
}


def is_estimator(value: object) -> bool:
    """Whether it is one of scikit-learn's, without importing that."""
    return hasattr(value, "__sklearn_tags__") and not isinstance(value, type | Classifier)


class SchemeRegistry(Registry[Classifier]):
    def advice(self, name: str) -> str:
        estimator = _IN_SKLEARN.get(name.rpartition(".")[2])
        wrapped = f"sklearn.{estimator}()" if estimator else "estimator"
        return f" In Python, an estimator of scikit-learn can stand in: j48py.sklearn.SklearnScheme({wrapped})."

    def _accept(self, value: Any) -> Classifier:
        """The adapters lie above the models, so they are found by name, and only now."""
        return super()._accept(import_module("j48py.sklearn").SklearnScheme(value) if is_estimator(value) else value)


SCHEMES = SchemeRegistry(
    "scheme",
    Classifier,
    {name: f"{module}:{name.rpartition('.')[2]}" for name, module in MODULES.items()},
    {other: ours for ours, others in _RELATIVES.items() for other in others.split()},
)


def make_scheme(specification: str | Iterable[str]) -> Classifier:
    """A scheme from its Weka string: `"weka.classifiers.trees.J48 -C 0.1"`, or `"J48 -C 0.1"`."""
    return SCHEMES.make(specification)

"""Schemes that go by Bayes' rule."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from j48py.models.bayes.bayes_net import BayesNet as BayesNet
    from j48py.models.bayes.naive_bayes import NaiveBayes as NaiveBayes
    from j48py.models.bayes.naive_bayes_regression import NaiveBayesRegression as NaiveBayesRegression

_FROM_WEKA = {"NaiveBayes": "naive_bayes", "BayesNet": "bayes_net"}
_BEYOND_WEKA = {"NaiveBayesRegression": "naive_bayes_regression"}

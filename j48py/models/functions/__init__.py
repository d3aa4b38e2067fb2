"""Schemes whose model is a formula."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from j48py.models.functions.linear_regression import LinearRegression as LinearRegression
    from j48py.models.functions.logistic import Logistic as Logistic
    from j48py.models.functions.pcr import PCR as PCR
    from j48py.models.functions.perceptron import MultilayerPerceptron as MultilayerPerceptron
    from j48py.models.functions.simple_logistic import SimpleLogistic as SimpleLogistic
    from j48py.models.functions.smo import SMO as SMO

_FROM_WEKA = {
    "LinearRegression": "linear_regression",
    "Logistic": "logistic",
    "SimpleLogistic": "simple_logistic",
    "MultilayerPerceptron": "perceptron",
    "SMO": "smo",
}
_BEYOND_WEKA = {"PCR": "pcr"}

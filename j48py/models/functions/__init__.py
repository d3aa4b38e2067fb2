"""Schemes whose model is a formula."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from j48py.models.functions.linear_regression import LinearRegression as LinearRegression
    from j48py.models.functions.pcr import PCR as PCR

_FROM_WEKA = {"LinearRegression": "linear_regression"}
_BEYOND_WEKA = {"PCR": "pcr"}

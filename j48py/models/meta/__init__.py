"""Schemes that train other schemes."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from j48py.models.meta.ada_boost import AdaBoostM1 as AdaBoostM1
    from j48py.models.meta.bagging import Bagging as Bagging
    from j48py.models.meta.combined import CombinedRegressor as CombinedRegressor
    from j48py.models.meta.filtered import FilteredClassifier as FilteredClassifier

_FROM_WEKA = {"Bagging": "bagging", "AdaBoostM1": "ada_boost", "FilteredClassifier": "filtered"}
_BEYOND_WEKA = {"CombinedRegressor": "combined"}

"""Schemes that train other schemes."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from j48py.models.meta.ada_boost import AdaBoostM1 as AdaBoostM1
    from j48py.models.meta.attribute_selected import AttributeSelectedClassifier as AttributeSelectedClassifier
    from j48py.models.meta.bagging import Bagging as Bagging
    from j48py.models.meta.combined import CombinedRegressor as CombinedRegressor
    from j48py.models.meta.cost_sensitive import CostSensitiveClassifier as CostSensitiveClassifier
    from j48py.models.meta.cv_parameter_selection import CVParameterSelection as CVParameterSelection
    from j48py.models.meta.filtered import FilteredClassifier as FilteredClassifier
    from j48py.models.meta.random_committee import RandomCommittee as RandomCommittee
    from j48py.models.meta.random_committee import RandomSubSpace as RandomSubSpace
    from j48py.models.meta.stacking import Stacking as Stacking
    from j48py.models.meta.vote import Vote as Vote

_FROM_WEKA = {
    "Bagging": "bagging",
    "AdaBoostM1": "ada_boost",
    "FilteredClassifier": "filtered",
    "AttributeSelectedClassifier": "attribute_selected",
    "CostSensitiveClassifier": "cost_sensitive",
    "CVParameterSelection": "cv_parameter_selection",
    "RandomCommittee": "random_committee",
    "RandomSubSpace": "random_committee",
    "Vote": "vote",
    "Stacking": "stacking",
}
_BEYOND_WEKA = {"CombinedRegressor": "combined"}

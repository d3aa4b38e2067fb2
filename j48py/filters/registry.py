"""Every filter, by its full name."""

from collections.abc import Iterable

from j48py.core.registry import Registry
from j48py.filters.base import Filter

_PLACES = {
    "MultiFilter": "filters.multi:MultiFilter",
    "unsupervised.attribute.Remove": "filters.attribute.remove:Remove",
    "unsupervised.attribute.RemoveUseless": "filters.attribute.remove_useless:RemoveUseless",
    "unsupervised.attribute.Reorder": "filters.attribute.reorder:Reorder",
    "unsupervised.attribute.ReplaceMissingValues": "filters.attribute.replace_missing:ReplaceMissingValues",
    "unsupervised.attribute.NumericToNominal": "filters.attribute.to_nominal:NumericToNominal",
    "unsupervised.attribute.StringToNominal": "filters.attribute.to_nominal:StringToNominal",
    "unsupervised.attribute.NominalToString": "filters.attribute.to_string:NominalToString",
    "unsupervised.attribute.Discretize": "filters.attribute.discretize:UnsupervisedDiscretize",
    "unsupervised.attribute.NominalToBinary": "filters.attribute.nominal_to_binary:UnsupervisedNominalToBinary",
    "unsupervised.attribute.Normalize": "filters.attribute.scaling:Normalize",
    "unsupervised.attribute.Standardize": "filters.attribute.scaling:Standardize",
    "unsupervised.attribute.StringToWordVector": "filters.attribute.word_vector:StringToWordVector",
    "supervised.attribute.AttributeSelection": "selection.filter:AttributeSelectionFilter",
    "supervised.attribute.Discretize": "filters.attribute.discretize:Discretize",
    "supervised.attribute.NominalToBinary": "filters.attribute.nominal_to_binary:NominalToBinary",
    "unsupervised.instance.Randomize": "filters.instance.parts:Randomize",
    "unsupervised.instance.RemovePercentage": "filters.instance.parts:RemovePercentage",
    "unsupervised.instance.RemoveWithValues": "filters.instance.remove_with_values:RemoveWithValues",
    "unsupervised.instance.Resample": "filters.instance.resample:UnsupervisedResample",
    "supervised.instance.ClassBalancer": "filters.instance.class_balancer:ClassBalancer",
    "supervised.instance.Resample": "filters.instance.resample:Resample",
    "supervised.instance.SMOTE": "filters.instance.smote:SMOTE",
    "supervised.instance.SpreadSubsample": "filters.instance.resample:SpreadSubsample",
    "supervised.instance.StratifiedRemoveFolds": "filters.instance.parts:StratifiedRemoveFolds",
}


class FilterRegistry(Registry[Filter]):
    def find(self, name: str) -> type[Filter]:
        """A bare NominalToBinary is the class of that name: the supervised one, which the linear schemes use."""
        return super().find("supervised.attribute.NominalToBinary" if name.lstrip(".") == "NominalToBinary" else name)


FILTERS = FilterRegistry(
    "filter",
    Filter,
    {f"weka.filters.{name}": f"j48py.{place}" for name, place in _PLACES.items()},
    {"PKIDiscretize": "Discretize", "RemoveFolds": "StratifiedRemoveFolds"},
)


def make_filter(specification: str | Iterable[str]) -> Filter:
    """A filter from its Weka string: `"weka.filters.unsupervised.attribute.Remove -R 1"`, or `"Remove -R 1"`."""
    return FILTERS.make(specification)

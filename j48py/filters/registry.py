"""Every filter, by its full name."""

from collections.abc import Iterable

from j48py.core.registry import Registry
from j48py.filters.base import Filter

_PLACES = {
    "unsupervised.attribute.Remove": "remove:Remove",
    "unsupervised.attribute.RemoveUseless": "remove_useless:RemoveUseless",
    "unsupervised.attribute.ReplaceMissingValues": "replace_missing:ReplaceMissingValues",
    "unsupervised.attribute.NumericToNominal": "to_nominal:NumericToNominal",
    "unsupervised.attribute.StringToNominal": "to_nominal:StringToNominal",
    "unsupervised.attribute.Discretize": "discretize:UnsupervisedDiscretize",
    "unsupervised.attribute.NominalToBinary": "nominal_to_binary:UnsupervisedNominalToBinary",
    "unsupervised.attribute.Normalize": "scaling:Normalize",
    "unsupervised.attribute.Standardize": "scaling:Standardize",
    "supervised.attribute.Discretize": "discretize:Discretize",
    "supervised.attribute.NominalToBinary": "nominal_to_binary:NominalToBinary",
}


class FilterRegistry(Registry[Filter]):
    def find(self, name: str) -> type[Filter]:
        """A bare NominalToBinary is the class of that name: the supervised one, which the linear schemes use."""
        return super().find("supervised.attribute.NominalToBinary" if name.lstrip(".") == "NominalToBinary" else name)


FILTERS = FilterRegistry(
    "filter",
    Filter,
    {f"weka.filters.{name}": f"j48py.filters.attribute.{place}" for name, place in _PLACES.items()},
    {"PKIDiscretize": "Discretize", "AttributeSelection": "Remove", "StringToWordVector": "StringToNominal"},
)


def make_filter(specification: str | Iterable[str]) -> Filter:
    """A filter from its Weka string: `"weka.filters.unsupervised.attribute.Remove -R 1"`, or `"Remove -R 1"`."""
    return FILTERS.make(specification)

"""Makes a filter from its name."""

from collections.abc import Iterable

from j48py.core.registry import Registry
from j48py.filters.base import Filter
from j48py.filters.places import PLACES


class FilterRegistry(Registry[Filter]):
    def find(self, name: str) -> type[Filter]:
        """A bare NominalToBinary is the class of that name: the supervised one, which the linear schemes use."""
        return super().find("supervised.attribute.NominalToBinary" if name.lstrip(".") == "NominalToBinary" else name)


FILTERS = FilterRegistry(
    "filter",
    Filter,
    PLACES,
    {"PKIDiscretize": "Discretize", "RemoveFolds": "StratifiedRemoveFolds"},
)


def make_filter(specification: str | Iterable[str]) -> Filter:
    """A filter from its Weka string: `"weka.filters.unsupervised.attribute.Remove -R 1"`, or `"Remove -R 1"`."""
    return FILTERS.make(specification)

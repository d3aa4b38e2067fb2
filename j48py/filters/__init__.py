"""Filters, which change a table's attributes."""

from typing import TYPE_CHECKING

from j48py.core.lazy import lazy_names

if TYPE_CHECKING:
    from j48py.filters.attribute.discretize import Discretize as Discretize
    from j48py.filters.attribute.discretize import UnsupervisedDiscretize as UnsupervisedDiscretize
    from j48py.filters.attribute.nominal_to_binary import NominalToBinary as NominalToBinary
    from j48py.filters.attribute.nominal_to_binary import UnsupervisedNominalToBinary as UnsupervisedNominalToBinary
    from j48py.filters.attribute.remove import Remove as Remove
    from j48py.filters.attribute.remove_useless import RemoveUseless as RemoveUseless
    from j48py.filters.attribute.replace_missing import ReplaceMissingValues as ReplaceMissingValues
    from j48py.filters.attribute.scaling import Normalize as Normalize
    from j48py.filters.attribute.scaling import Standardize as Standardize
    from j48py.filters.attribute.to_nominal import NumericToNominal as NumericToNominal
    from j48py.filters.attribute.to_nominal import StringToNominal as StringToNominal
    from j48py.filters.base import Filter as Filter
    from j48py.filters.registry import make_filter as make_filter
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "base": "Filter",
            "registry": "make_filter",
            "attribute.remove": "Remove",
            "attribute.remove_useless": "RemoveUseless",
            "attribute.replace_missing": "ReplaceMissingValues",
            "attribute.to_nominal": "NumericToNominal StringToNominal",
            "attribute.discretize": "Discretize UnsupervisedDiscretize",
            "attribute.nominal_to_binary": "NominalToBinary UnsupervisedNominalToBinary",
            "attribute.scaling": "Normalize Standardize",
        },
    )

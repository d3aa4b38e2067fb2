"""Filters, which change a table's attributes."""

from typing import TYPE_CHECKING

from j48py.core.lazy import lazy_names

if TYPE_CHECKING:
    from j48py.filters.base import Filter as Filter
    from j48py.filters.discretize import Discretize as Discretize
    from j48py.filters.discretize import UnsupervisedDiscretize as UnsupervisedDiscretize
    from j48py.filters.nominal_to_binary import NominalToBinary as NominalToBinary
    from j48py.filters.registry import make_filter as make_filter
    from j48py.filters.remove import Remove as Remove
    from j48py.filters.remove_useless import RemoveUseless as RemoveUseless
    from j48py.filters.replace_missing import ReplaceMissingValues as ReplaceMissingValues
    from j48py.filters.to_nominal import NumericToNominal as NumericToNominal
    from j48py.filters.to_nominal import StringToNominal as StringToNominal
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "base": "Filter",
            "registry": "make_filter",
            "remove": "Remove",
            "remove_useless": "RemoveUseless",
            "replace_missing": "ReplaceMissingValues",
            "to_nominal": "NumericToNominal StringToNominal",
            "discretize": "Discretize UnsupervisedDiscretize",
            "nominal_to_binary": "NominalToBinary",
        },
    )

"""Where a tree's attributes come from, when its scheme filters the user's columns first."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from j48py.core.errors import J48pyError
from j48py.data.header import Header
from j48py.data.instances import Floats
from j48py.models.trees.tree_model import TreeModel

_PROBES = (-3.25, 7.5)  # any two numbers will do, to see whether a filter passes a column on as it is


class Column(NamedTuple):
    """One attribute of a tree, as a function of one of the user's."""

    source: int
    fill: float = math.nan  # what a missing value becomes
    of_label: tuple[float, ...] | None = None  # what each label becomes; None if the values stay as they are


def tree_columns(model: TreeModel) -> dict[int, Column]:
    return find_columns(model.header, model.root.header, model.tree_values)


def find_columns(header: Header, filtered: Header, transform: Callable[[Floats], Floats]) -> dict[int, Column]:
    """By the filtered attribute's index. Found by passing each column's values through the filters themselves."""
    blank = np.full((1, len(header.attributes)), np.nan)
    fills = transform(blank)[0]
    if filtered.signature == header.signature and np.isnan(fills[list(header.predictors)]).all():
        return {index: Column(index) for index in header.predictors}
    columns: dict[int, Column] = {}
    for source in header.predictors:
        attribute = header.attributes[source]
        probes = np.array(range(attribute.num_values) if attribute.is_nominal else _PROBES, np.float64)
        rows = blank.repeat(len(probes), axis=0)
        rows[:, source] = probes
        seen = transform(rows)
        for index in np.flatnonzero(((seen != fills) & ~np.isnan(seen)).any(axis=0)).tolist():
            same_kind = filtered.attributes[index].is_numeric == attribute.is_numeric
            unchanged = same_kind and np.array_equal(seen[:, index], probes)
            if index in columns or not (unchanged or attribute.is_nominal):
                name = filtered.attributes[index].name
                raise J48pyError(f"The tree's attribute {name!r} is computed, so it cannot be put in the data's terms.")
            columns[index] = Column(source, float(fills[index]), None if unchanged else tuple(seen[:, index].tolist()))
    return columns

"""Where a tree's attributes come from, when its scheme filters the user's columns first."""

import functools
import math
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime, timedelta
from itertools import groupby, pairwise
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from j48py.core.errors import J48pyError
from j48py.data.dates import milliseconds
from j48py.data.header import Attribute, Header
from j48py.data.instances import Floats
from j48py.linear.model import LinearModel
from j48py.models.trees.tree_model import TreeModel

_PROBES = (-3.25, 7.5)
_WEEKS = range(-4_000_000_000, 6_000_000_000, 7 * 86_400)  # in seconds: the years 1843 to 2160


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


def linear_terms(model: LinearModel, columns: dict[int, Column]) -> Iterator[tuple[Column, float]]:
    """Each term's column, filled as the model fills it unless a filter has, and its coefficient."""
    fills = model.fills or [math.nan] * len(model.attributes)
    for index, coefficient, fill in zip(model.attributes, model.coefficients, fills, strict=True):
        column = columns[index]
        yield column._replace(fill=fill) if math.isnan(column.fill) else column, coefficient


def label_places(header: Header, columns: Iterable[Column]) -> dict[int, dict[str, int]]:
    """For each source, a numbering of its labels under which every column changes its value seldom.

    M5 turns n labels into n − 1 columns. Each is then one step, where a table for each would take n² entries.
    """
    recodings: dict[int, list[tuple[float, ...]]] = {}
    for column in columns:
        recodings.setdefault(column.source, []).extend([column.of_label] if column.of_label else [])
    places = {}
    for source, tables in recodings.items():
        labels = header.attributes[source].values
        order = np.lexsort(tables).tolist() if tables else range(len(labels))
        places[source] = {labels[index]: place for place, index in enumerate(order)}
    return places


def by_place(column: Column, attribute: Attribute, places: Iterable[str]) -> list[float]:
    """The value that a column has for each of these labels."""
    codes = [attribute.codes[label] for label in places]
    return [column.of_label[code] if column.of_label else float(code) for code in codes]


def steps(values: Iterable[tuple[int, float]]) -> list[tuple[int, float]]:
    """Of (place, value) in rising order, those at which the value changes."""
    return [next(run) for _, run in groupby(values, itemgetter(1))]


def labels_by_number(attribute: Attribute) -> dict[float, str]:
    """The labels that the model also finds from a number."""
    numbers = {float(number): attribute.values[code] for number, code in attribute.number_codes.items()}
    return {number: label for number, label in numbers.items() if math.isfinite(number)}


@functools.cache
def clock_changes(zone: str) -> list[tuple[float, float]]:
    """From each time on the zone's clocks, how far ahead of UTC they are; in milliseconds. Empty for UTC itself."""

    def ahead(second: int) -> float:
        return 1000 * second - milliseconds(datetime(1970, 1, 1) + timedelta(seconds=second), zone)

    if zone in ("UTC", "GMT"):
        return []
    changes = [(-math.inf, ahead(_WEEKS[0]))]
    for start, end in pairwise(_WEEKS):
        if (offset := ahead(end)) != changes[-1][1]:
            second = start + bisect_left(range(start, end), True, key=lambda at: ahead(at) == offset)
            changes.append((1000.0 * second, offset))
    return changes

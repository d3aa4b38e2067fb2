"""What the exports to Python and to SQL share: which trees they take, and their tables of labels and of clocks."""

import functools
import math
from bisect import bisect_left
from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import groupby, pairwise
from operator import itemgetter

import numpy as np

from j48py.core.errors import J48pyError, OptionError
from j48py.data.dates import milliseconds
from j48py.data.header import Attribute, Header
from j48py.models.trees.tree_model import TreeModel
from j48py.trees.node import Node
from j48py.trees.walk import leaves
from j48py.views.columns import Column
from j48py.views.faithful import require_own_tests
from j48py.views.subjects import Answer, as_tree, leaf_model

_WEEKS = range(-4_000_000_000, 6_000_000_000, 7 * 86_400)  # in seconds: the years 1843 to 2160


def exportable(model: object, job: str, probabilities: bool) -> TreeModel:
    tree = as_tree(model, job)
    require_own_tests(tree, job)
    if any(leaf_model(leaf) is not None for leaf in leaves(tree.root)):
        raise J48pyError(
            f"{job} cannot write the models in {type(tree).__name__}'s leaves. Save it, and predict with j48py."
        )
    if probabilities and not tree.header.class_attribute.is_nominal:
        raise OptionError("A numeric class has no probabilities. Leave that option out.")
    return tree


def votes(leaf: Node, parent: Node | None) -> Answer:
    """What the choice of a class goes by: J48 leaves Laplace's smoothing out of it."""
    answer: Answer = getattr(leaf, "class_shares", leaf.prediction)(parent)
    return answer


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

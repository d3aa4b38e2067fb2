"""The tables of weight by label and class that NaiveBayes and BayesNet learn."""

import math
from itertools import pairwise

import numpy as np

from j48py.core.errors import DataError
from j48py.data.header import Header
from j48py.data.instances import Floats, Instances
from j48py.filters.attribute.bins import Bins
from j48py.kernels.bayes.label_tables import add_lines, add_terms, add_weights

MAX_CELLS = 100_000_000
# Weka's Bayes classifiers list the options that every scheme has before their own.
INERT_FIRST = "-output-debug-info -do-not-check-capabilities -num-decimal-places -batch-size"


class LabelTables:
    """The layout of one matrix with a column for each class, which holds the tables of some attributes, the *nodes*.

    A node has a line for each of its labels, and then one for their total. A missing value is not counted.
    """

    def __init__(self, attributes: list[int], sizes: list[int], combinations: list[int] | None = None) -> None:
        """Each node's lines are repeated for so many `combinations`."""
        heights = np.array(sizes, np.int64) + 1
        self.first_lines = [0, *(heights if combinations is None else heights * combinations).cumsum().tolist()]
        self._nodes = np.array([attributes, self.first_lines[:-1]], np.int32).T.copy()
        self._heights = heights if combinations is None else heights.repeat(combinations)
        self._totals = self._heights.cumsum() - 1
        self._total_of = self._totals.repeat(self._heights)

    def cells(self, values: Floats) -> Floats:
        """The rows, with each node's value made its line within that node's table."""
        return values

    def counts(self, values: Floats, data: Instances, start: float) -> Floats:
        """Of the data, whose rows all have a class and are given as labels. Each count begins at `start`."""
        counts = np.full((self.first_lines[-1], data.num_classes), start)
        counts[self._totals] = start * (self._heights[:, None] - 1)
        classes = data.class_values.astype(np.int64)
        add_weights(self.cells(values), self._nodes, self._total_of, classes, data.weights, counts)
        return counts

    def shares(self, counts: Floats) -> Floats:
        """Each count over its total."""
        with np.errstate(all="ignore"):
            shares: Floats = counts / counts.take(self._total_of, axis=0)
        shares[self._totals] = 1
        return shares

    def heaviest_labels(self, values: Floats, weights: Floats) -> list[int]:
        """Of each node, whatever the class; the first wins a tie."""
        sums = np.zeros((self.first_lines[-1], 1))
        add_weights(values, self._nodes, self._total_of, np.zeros(len(values), np.int64), weights, sums)
        return [int(sums[first : end - 1].argmax()) for first, end in pairwise(self.first_lines)]


class NetworkTables(LabelTables):
    """A node has its lines for each combination of its parents' labels, the last parent varying fastest.

    `parents` are places in `attributes`; the class is a parent of all. A missing value counts as the node's fill.
    """

    def __init__(self, attributes: list[int], sizes: list[int], fills: list[int], parents: list[list[int]]) -> None:
        super().__init__(attributes, sizes, [math.prod(map(sizes.__getitem__, each)) for each in parents])
        terms: list[int] = []
        for node, each in enumerate(parents):
            stride = 1
            for member in [node, *reversed(each)]:
                terms += attributes[member], fills[member], attributes[node], stride
                stride *= sizes[member] + (member == node)
        self._terms = np.array(terms, np.int32).reshape(-1, 4)

    def cells(self, values: Floats) -> Floats:
        cells = np.zeros(values.shape)
        add_terms(values, self._terms, cells)
        return cells

    def sum_logs(self, values: Floats, logs: Floats, prior: Floats, class_index: int) -> Floats:
        """Rows by classes: the sum of each node's line of `logs`. As in Weka, the prior comes in the class's place."""
        cells, sums = self.cells(values), np.zeros((len(values), len(prior)))
        add_lines(cells, self._nodes[:class_index], logs, sums)
        sums += prior
        add_lines(cells, self._nodes[class_index:], logs, sums)
        return sums


def numeric_attributes(header: Header) -> list[int]:
    return [index for index, attribute in enumerate(header.attributes) if attribute.type == "numeric"]


def label_counts(header: Header, bins: Bins) -> dict[int, int]:
    """The number of labels of each attribute but the class that is nominal or in bins, by its index."""
    return {
        index: len(attribute.values) if attribute.type == "nominal" else len(bins.cuts[index]) + 1
        for index, attribute in enumerate(header.attributes)
        if index != header.class_index and (attribute.type == "nominal" or index in bins.cuts)
    }


def check_cells(count: int, scheme: str, advice: str = "") -> None:
    if count > MAX_CELLS:
        raise DataError(
            f"{scheme} would need tables of {count:,} cells, and the limit is {MAX_CELLS:,}. "
            f"Remove attributes with very many labels{advice}."
        )

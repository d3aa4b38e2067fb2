"""The cuts of some numeric attributes, as the Discretize filters and the Bayes classifiers learn them."""

import math
from collections.abc import Sequence
from itertools import accumulate, chain, pairwise

import numpy as np

from j48py.core.compare import midpoint
from j48py.core.errors import DataError
from j48py.core.numbers import fixed
from j48py.core.state import State
from j48py.core.threads import thread_count, thread_map
from j48py.data.instances import Floats, Instances
from j48py.data.sorted_table import sort_table, table_of
from j48py.kernels.base.sort import sorted_order, sums_are_exact
from j48py.kernels.scan.discretize import MdlCutter, into_bins

WORTH_THREADS = 4000  # rows
# The attributes are sorted in groups, to save memory.
CELLS_AT_ONCE = 300_000
MOST_GROUPS = 32


class Bins:
    """`cuts` has the rising cuts of each attribute, by its index. A value equal to a cut goes to the lower bin."""

    def __init__(self, cuts: dict[int, list[float]]) -> None:
        self.cuts = cuts
        self._ends = min(cuts, default=0), max(cuts, default=-1)
        self._arrays = (
            np.array(list(cuts), np.int32),
            np.array([0, *accumulate(map(len, cuts.values()))], np.int32),
            np.array(list(chain.from_iterable(cuts.values())), np.float64),
        )

    @classmethod
    def by_entropy(cls, data: Instances, attributes: Sequence[int], *, better_encoding: bool = False) -> "Bins":
        """Fayyad and Irani's method, on rows that all have a nominal class.

        A cut pays for being one of the places between rows; with `better_encoding`, between different values.
        """
        if not attributes:
            return NO_BINS
        attributes = [data.header.index_of(index) for index in attributes]
        if not data.class_attribute.is_nominal or np.isnan(data.class_values).any():
            raise DataError("Cuts by entropy need a label of the class in every row.", data.source)
        any_order, order = sums_are_exact(data.weights), np.arange(len(data))

        def cut(group: Sequence[int]) -> list[tuple[int, list[float]]]:
            nonlocal order
            cutter = MdlCutter(sort_table(table_of(data, group)), data.weights, better_encoding)
            found, known = [], order[:0]
            for index in group:
                if not any_order:  # the order of the rows shows in the sums, so each sort must follow the one before
                    order = order[sorted_order(data.values[order, index])]
                    known = order[~np.isnan(data.values[order, index])]
                found.append((index, [midpoint(*sides) for sides in cutter.cuts(index, known)]))
            return found

        count = thread_count() if any_order and len(data) >= WORTH_THREADS else 1
        size = math.ceil(len(attributes) / max(count, min(len(data) * len(attributes) // CELLS_AT_ONCE, MOST_GROUPS)))
        groups = [attributes[::-1][first : first + size] for first in range(0, len(attributes), size)]
        return cls(dict(sorted(chain.from_iterable(thread_map(cut, groups, worthwhile=count > 1)))))

    @classmethod
    def from_state(cls, state: State, attributes: Sequence[int]) -> "Bins":
        cuts = {}
        for index, saved in zip(attributes, state.items(len(attributes)), strict=True):
            cuts[index] = saved.numbers(finite=False)
            if not all(lower <= upper for lower, upper in pairwise([-np.inf, *cuts[index]])):
                saved.refuse("a list of rising numbers")
        return cls(cuts)

    def get_state(self) -> list[list[float]]:
        return list(self.cuts.values())

    def transform(self, values: Floats) -> Floats:
        if self._ends[0] < 0 or self._ends[1] >= values.shape[1]:
            raise DataError(f"These bins are not for rows of {values.shape[1]} cells.")
        return into_bins(values, *self._arrays) if self.cuts else values

    def labels(self, attribute: int, decimals: int = 6) -> list[str]:
        """The quotes are part of each label, as in Weka."""
        ends = [fixed(cut, decimals) for cut in self.cuts[attribute]]
        if not ends:
            return ["'All'"]
        return [*(f"'({lower}-{upper}]'" for lower, upper in pairwise(["-inf", *ends])), f"'({ends[-1]}-inf)'"]


NO_BINS = Bins({})

"""How much a numeric attribute gains at each threshold, by the engine's own cuts and criterion.

That is plain Python for each row, so it is worked out only when somebody asks, from what was kept of the node.
"""

import copy
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from j48py.core.compare import midpoint
from j48py.data.header import Attribute
from j48py.data.instances import Floats
from j48py.trees.c45.splits import C45Split
from j48py.trees.split import Split


class Curve(NamedTuple):
    """The `gains` of a numeric attribute at the rising `thresholds` that were tried."""

    attribute: Attribute
    thresholds: Floats
    gains: Floats


class Search:
    """A node as it stood when it had `tried` these tests. `base` is added to what its criterion gives."""

    def __init__(self, node: Any, tried: Sequence[Split], base: float = 0.0) -> None:
        self.node, self.rows, self.weight, self.base = copy.copy(node), node.rows, node.weight, base
        self.tried = [copy.copy(split) for split in tried if split.threshold is not None]

    @property
    def num_cells(self) -> int:
        """How much work the curves are."""
        return len(self.rows) * len(self.tried)

    def curves(self) -> list[Curve]:
        # Rows of its own, since sorting can change their order.
        self.node.rows = self.rows.select(np.arange(len(self.rows)), self.rows.weights)
        points = [(split, np.array(list(self._points(split)))) for split in self.tried]
        self.node.rows = None
        return [Curve(self.rows.header.attributes[split.att_index], *each.T) for split, each in points if len(each)]

    def __reduce__(self) -> tuple[Any, ...]:
        """Training rows are never pickled, so a pickled trace has no curves."""
        return type(None), ()

    def _points(self, split: Split) -> Iterator[tuple[float, float]]:
        if isinstance(split, C45Split):
            judge, correction = split.info_gain_crit.split_crit_value, split.mdl_correction
            for lower, upper, table in split.cuts(self.node.rows):
                yield midpoint(lower, upper), judge(table, self.weight) - correction
        else:
            for lower, upper, table in self.node.cuts(split.att_index):
                yield midpoint(lower, upper), self.base + self.node.criterion.split_crit_value(table)

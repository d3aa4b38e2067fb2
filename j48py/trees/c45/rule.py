"""A rule of PART: a path through a tree, and the leaf at its end."""

import numpy as np

from j48py.core.compare import EPSILON
from j48py.data.header import Header
from j48py.kernels.predict.rules import remaining
from j48py.kernels.rows.rows import Rows
from j48py.trees.c45.split_model import ClassifierSplitModel
from j48py.trees.decision_list import PathRule
from j48py.trees.split import deal


class PartRule(PathRule):
    __slots__ = ()

    tests: tuple[tuple[ClassifierSplitModel, int], ...]
    leaf: ClassifierSplitModel

    def uncovered(self, rows: Rows) -> Rows:
        """The rows, and the fractions of rows, that it leaves to later rules."""
        if (table := self.table()) is None:
            return deal(rows, 1, lambda row: [(0, left)] if (left := 1 - self.cover(row)) > EPSILON else [])[0]
        return rows.select(*remaining(np.array(table, np.float64).reshape(-1, 5), rows), True)

    def text(self, header: Header) -> str:
        tests = [split.left_side(header) + split.right_side(branch, header) for split, branch in self.tests]
        return " AND\n".join(tests) + f": {self.leaf.dump_label(0, header)}\n"

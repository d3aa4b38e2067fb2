"""What would reach each leaf if a son took its parent's place: the count behind C4.5's subtree raising."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import cython
import numpy as np
from cython.cimports.j48py.kernels.arrays import Index
from cython.cimports.j48py.kernels.classes import ClassTable, count_classes
from cython.cimports.j48py.kernels.rows import Rows, Store, new_rows

EPSILON = cython.declare(cython.double, 1e-6)


@cython.final
@cython.cclass
class Raiser:
    """`estimate(weight, errors)` judges a leaf. Nodes have `sons`, `local_model`, `rows` and `estimated_errors`."""

    table: ClassTable
    store: Store
    estimate: object

    def __init__(self, table: ClassTable, estimate: Callable[[float, float], float]) -> None:
        self.table, self.estimate = table, estimate
        self.store = Store(np.empty(table.num_rows, np.int32), np.empty(table.num_rows))

    def estimated_errors(self, node: Any, raised: Any) -> float:
        """The sum of the estimates of the leaves below `raised`, once all the rows of `node` are sent down to them."""
        # With no missing values the son's own rows stay where they are, so only its brothers' need to be sent.
        on_top: cython.bint = not self.table.has_missing
        sources: list[Any] = [son for son in node.sons if son is not raised] if on_top else [node]
        nodes: list[Any] = [raised]
        arriving: list[Rows] = [self._joined(sources)]
        errors: float = 0.0
        while nodes:
            node = nodes.pop()
            rows: Rows = arriving.pop()
            if on_top and rows.size == 0:
                errors += cython.cast(cython.double, node.estimated_errors)
            elif node.sons:
                nodes.extend(node.sons)
                arriving.extend(self._divided(rows, node.local_model))
            elif rows.size:
                errors += self._leaf_errors(rows, node.local_model.distribution.per_class if on_top else [])
        return errors

    @cython.cfunc
    def _joined(self, nodes: list[Any]) -> Rows:
        size: Index = 0
        i: Index
        for node in nodes:
            rows: Rows = node.rows
            for i in range(rows.size):
                self.store.rows[size + i] = rows.store.rows[rows.start + i]
                self.store.weights[size + i] = rows.store.weights[rows.start + i]
            size += rows.size
        return new_rows(self.table, self.store, 0, size)

    @cython.cfunc
    def _divided(self, rows: Rows, test: Any) -> list[Rows]:
        """By the test, with the branches' shares worked out afresh from these rows."""
        num_branches: Index = test.num_subsets
        missing: Index = rows.assign(test)
        i: Index
        if missing:
            known: float = 0.0
            for i in range(num_branches):
                self.table.shares[i] = 0
            for i in range(rows.size):
                if self.table.side[i] >= 0:
                    self.table.shares[self.table.side[i]] += rows.store.weights[rows.start + i]
                    known += rows.store.weights[rows.start + i]
            for i in range(num_branches):
                share: float = self.table.shares[i] / known if known >= EPSILON else 1.0 / num_branches
                self.table.shares[i] = share if share > EPSILON else 0.0
        return rows.divide(num_branches, missing, False)

    @cython.cfunc
    def _leaf_errors(self, rows: Rows, already_there: list[float]) -> float:
        count_classes(self.table, rows)
        label: Index
        for label in range(len(already_there)):
            self.table.counts[label] += cython.cast(cython.double, already_there[label])
        total: float = 0.0
        heaviest: float = 0.0
        for label in range(self.table.num_classes):
            total += self.table.counts[label]
            heaviest = max(heaviest, self.table.counts[label])
        estimate: Any = self.estimate
        return cython.cast(cython.double, estimate(total, total - heaviest))

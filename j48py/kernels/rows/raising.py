"""The counting behind C4.5's pruning: leaves' estimates, and what would reach each if a son took its parent's place."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Doubles, Index
from cython.cimports.j48py.kernels.base.epsilon import EPSILON
from cython.cimports.j48py.kernels.rows.bags import Bags
from cython.cimports.j48py.kernels.rows.classes import ClassTable, count_classes
from cython.cimports.j48py.kernels.rows.partition import Store
from cython.cimports.j48py.kernels.rows.rows import Rows, new_rows

MOST_WEIGHT = cython.declare(Index, 128)
MOST_ERRORS = cython.declare(Index, 16)


@cython.final
@cython.cclass
class Estimator:
    """Asks `estimate(weight, errors)` about leaves, and remembers its answers for small ones, which are much alike."""

    estimate: object
    answers: Doubles
    store: Store

    def __init__(self, estimate: Callable[[float, float], float]) -> None:
        self.estimate, self.answers = estimate, np.zeros(MOST_WEIGHT * MOST_ERRORS)
        self.store = Store(np.empty(0, np.int32), np.empty(0))

    def as_leaf(self, distribution: Bags) -> float:
        return self._ask(distribution.total, distribution.num_incorrect)

    def judge_leaves(self, leaves: list[Any]) -> None:
        """Give each node its `estimated_errors`."""
        for leaf in leaves:
            distribution: Bags = leaf.local_model.distribution
            leaf.estimated_errors = self._ask(distribution.total, distribution.num_incorrect)

    def as_branch(self, node: Any, raised: Any, enough: float) -> float:
        """The sum of the estimates of the leaves below `raised`, once all the rows of `node` are sent down to them.

        More rows never lower a leaf's estimate, so the count may stop at a sum that is `enough`.
        """
        rows: Rows = node.rows
        table: ClassTable = cython.cast(ClassTable, rows.table)
        # With no missing values the son's own rows stay where they are, so only its brothers' need to be sent.
        on_top: cython.bint = _is_complete(rows)
        sources: list[Any] = [son for son in node.sons if son is not raised] if on_top else [node]
        nodes: list[Any] = [raised]
        arriving: list[Rows] = [self._joined(table, sources)]
        errors: float = raised.estimated_errors if on_top else 0.0
        while nodes and errors < enough:
            node, rows = nodes.pop(), arriving.pop()
            if rows.size == 0:
                continue
            sons = node.sons
            if sons:
                nodes.extend(sons)
                arriving.extend(_divided(table, rows, node.local_model))
                continue
            total: float = count_classes(table, rows)
            label: Index
            if on_top:
                there: Bags = node.local_model.distribution
                total += there.chunk.numbers[there.margin + table.num_classes]
                for label in range(table.num_classes):
                    table.counts[label] += there.chunk.numbers[there.margin + label]
                errors -= cython.cast(cython.double, node.estimated_errors)
            heaviest: float = 0.0
            for label in range(table.num_classes):
                heaviest = max(heaviest, table.counts[label])
            errors += self._ask(total, total - heaviest)
        return errors

    @cython.cfunc
    def _ask(self, total: float, errors: float) -> float:
        estimate: Any = self.estimate
        is_small: cython.bint = 0 <= total < MOST_WEIGHT and 0 <= errors < MOST_ERRORS
        if not is_small or total != cython.cast(Index, total) or errors != cython.cast(Index, errors):
            return estimate(total, errors)
        at: Index = cython.cast(Index, total * MOST_ERRORS + errors)
        if self.answers[at] == 0:  # an answer is kept plus 1, so that 0 is none
            self.answers[at] = estimate(total, errors) + 1
        return self.answers[at] - 1

    @cython.cfunc
    def _joined(self, table: ClassTable, nodes: list[Any]) -> Rows:
        if self.store.rows.shape[0] < table.num_rows:
            self.store = Store(np.empty(table.num_rows, np.int32), np.empty(table.num_rows))
        size: Index = 0
        i: Index
        for node in nodes:
            rows: Rows = node.rows
            for i in range(rows.size):
                self.store.rows[size + i] = rows.store.rows[rows.start + i]
                self.store.weights[size + i] = rows.store.weights[rows.start + i]
            size += rows.size
        return new_rows(table, self.store, 0, size)


@cython.cfunc
@cython.exceptval(check=False)
def _is_complete(rows: Rows) -> cython.bint:
    i: Index
    for i in range(rows.size if rows.table.has_missing else 0):
        if rows.table.is_incomplete[rows.store.rows[rows.start + i]]:
            return False
    return True


@cython.cfunc
def _divided(table: ClassTable, rows: Rows, test: Any) -> list[Rows]:
    """By the test, with the branches' shares worked out afresh from these rows."""
    num_branches: Index = test.num_subsets
    missing: Index = rows.assign(test)
    i: Index
    if missing:
        known: float = 0.0
        for i in range(num_branches):
            table.shares[i] = 0
        for i in range(rows.size):
            if table.side[i] >= 0:
                table.shares[table.side[i]] += rows.store.weights[rows.start + i]
                known += rows.store.weights[rows.start + i]
        for i in range(num_branches):
            share: float = table.shares[i] / known if known >= EPSILON else 1.0 / num_branches
            table.shares[i] = share if share > EPSILON else 0.0
    return rows.divide(num_branches, missing, False)

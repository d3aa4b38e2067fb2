"""The counting behind subtree raising: what would reach each leaf if a son took its parent's place."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Doubles, Index
from cython.cimports.j48py.kernels.base.epsilon import EPSILON
from cython.cimports.j48py.kernels.base.fields import COST, DISTRIBUTION, LOCAL_MODEL, NUM_SUBSETS, ROWS, SONS
from cython.cimports.j48py.kernels.rows.bags import Bags
from cython.cimports.j48py.kernels.rows.partition import Store, Workspace
from cython.cimports.j48py.kernels.rows.rows import Rows, new_rows
from cython.cimports.j48py.kernels.rows.sums import count_classes

MOST_WEIGHT = cython.declare(Index, 128)
MOST_ERRORS = cython.declare(Index, 16)


def errors_as_leaf(node: Any) -> float:
    return _table_of(node).errors()


@cython.final
@cython.cclass
class Estimator:
    """Asks `estimate(weight, errors)` about leaves, and remembers its answers for small ones, which are much alike."""

    estimate: object
    answers: Doubles

    def __init__(self, estimate: Callable[[float, float], float]) -> None:
        self.estimate, self.answers = estimate, np.zeros(MOST_WEIGHT * MOST_ERRORS)

    def as_leaf(self, node: Any) -> float:
        distribution: Bags = _table_of(node)
        return self._ask(distribution.total, distribution.errors())

    def as_branch(self, node: Any, raised: Any, enough: float) -> float:
        """The sum of the estimates of the leaves below `raised`, once all the rows of `node` are sent down to them.

        More rows never lower a leaf's estimate, so the count stops at a sum that is `enough`.
        """
        rows: Rows = ROWS.of(node)
        if rows is None:
            raise ValueError("subtree raising needs the training rows of every node")
        work: Workspace = rows.work
        # With no missing values the son's own rows stay where they are, so only its brothers' need to be sent.
        on_top: cython.bint = _is_complete(rows)
        nodes: list[Any] = [raised]
        arriving: list[Rows] = [
            _joined(work, [son for son in SONS.of(node) if son is not raised] if on_top else [node])
        ]
        errors: float = COST.of(raised) if on_top else 0.0
        while nodes and errors < enough:
            node, rows = nodes.pop(), arriving.pop()
            if rows.size == 0:
                continue
            if sons := SONS.of(node):
                nodes.extend(sons)
                arriving.extend(_divided(rows, LOCAL_MODEL.of(node)))
                continue
            total: float = count_classes(rows)
            if on_top:
                there: Bags = _table_of(node)
                total += cython.cast(cython.double, there.total)
                for label in range(rows.table.num_classes):
                    work.counts[label] += there.weight_of(label)
                errors -= cython.cast(cython.double, COST.of(node))
            heaviest: float = 0.0
            for label in range(rows.table.num_classes):
                heaviest = max(heaviest, work.counts[label])
            errors += self._ask(total, total - heaviest)
        return errors

    @cython.cfunc
    def _ask(self, total: float, errors: float) -> float:
        estimate: Any = self.estimate
        is_small: cython.bint = 0 <= total < MOST_WEIGHT and 0 <= errors < MOST_ERRORS
        if not is_small or total != cython.cast(Index, total) or errors != cython.cast(Index, errors):
            return estimate(total, errors)
        at: Index = cython.cast(Index, total * MOST_ERRORS + errors)
        if self.answers[at] == 0 and at:
            self.answers[at] = estimate(total, errors)
        return self.answers[at]


@cython.cfunc
def _joined(work: Workspace, nodes: list[Any]) -> Rows:
    if work.joined is None:
        work.joined = Store(np.empty(work.capacity, np.int32), np.empty(work.capacity), False)
    size: Index = 0
    for node in nodes:
        rows: Rows = ROWS.of(node)
        if rows is None or rows.table is not work.table or size + rows.size > work.capacity:
            raise ValueError("the sons' rows are not a division of their parent's")
        for i in range(rows.size):
            work.joined.rows[size + i] = rows.store.rows[rows.start + i]
            work.joined.weights[size + i] = rows.store.weights[rows.start + i]
        work.joined.is_unit = rows.store.is_unit and (work.joined.is_unit or not size)
        size += rows.size
    return new_rows(work, work.joined, 0, size)


@cython.cfunc
def _table_of(node: Any) -> Bags:
    if (table := DISTRIBUTION.of(LOCAL_MODEL.of(node))) is None:
        raise ValueError("every node's local_model needs a distribution")
    return table


@cython.cfunc
@cython.exceptval(check=False)
def _is_complete(rows: Rows) -> cython.bint:
    for i in range(rows.size if rows.table.has_missing else 0):
        if rows.table.is_incomplete[rows.store.rows[rows.start + i]]:
            return False
    return True


@cython.cfunc
def _divided(rows: Rows, test: Any) -> list[Rows]:
    """By the test, with the branches' shares worked out afresh from these rows."""
    work: Workspace = rows.work
    num_branches: Index = NUM_SUBSETS.of(test)
    missing: Index = rows.assign(test)
    if missing:
        known: float = 0.0
        for i in range(num_branches):
            work.shares[i] = 0
        for i in range(rows.size):
            if work.side[i] >= 0:
                work.shares[work.side[i]] += rows.store.weights[rows.start + i]
                known += rows.store.weights[rows.start + i]
        for i in range(num_branches):
            share: float = work.shares[i] / known if known >= EPSILON else 1.0 / num_branches
            work.shares[i] = share if share > EPSILON else 0.0
    return rows.divide(num_branches, missing)

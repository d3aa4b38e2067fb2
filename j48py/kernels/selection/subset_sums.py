"""The two sums of a CFS merit, for the neighbours of a subset."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Index, Longs, Matrix, ReadDoubles, ReadLongs, ReadMatrix
from cython.cimports.j48py.kernels.base.pace import Pace

if TYPE_CHECKING:
    from numpy.typing import NDArray


def weighted_sums(
    members: ReadLongs,
    changes: ReadLongs,
    between: ReadMatrix,
    row_of: ReadLongs,
    with_class: ReadDoubles,
    scales: ReadDoubles,
) -> NDArray[np.float64]:
    """Σσ·ρ and Σσ² + Σ2·σ·σ·ρ, for the rising members with each change added or removed; −1 changes nothing.

    `between[row_of[a]]` has a member's correlations with all attributes. Every subset is summed afresh, in header
    order, so that its last bit does not depend on the way by which a search came to it.
    """
    result = np.empty((2, changes.shape[0]))
    out: Matrix = result
    subset: Longs = np.empty(members.shape[0] + 1, np.int64)
    pace: Pace = Pace()
    with cython.nogil:
        for neighbour in range(changes.shape[0]):
            size: Index = _change(members, changes[neighbour], subset)
            relevance: float = 0.0
            redundancy: float = 0.0
            for i in range(size):
                scale: float = scales[subset[i]]
                relevance += scale * with_class[subset[i]]
                redundancy += scale * scale
                row: Index = row_of[subset[i]]
                for j in range(i):
                    pair: float = between[row, subset[j]] if row >= 0 else between[row_of[subset[j]], subset[i]]
                    redundancy += 2.0 * scale * scales[subset[j]] * pair
            out[0, neighbour] = relevance
            out[1, neighbour] = redundancy
            pace.spend(size * size)
    return result


def plain_sums(
    members: ReadLongs, changes: ReadLongs, between: ReadMatrix, row_of: ReadLongs, with_class: ReadDoubles
) -> NDArray[np.float64]:
    """The same where every σ is 1. Sums of 32-bit floats lose nothing in a double, so the members' own are updated."""
    result = np.empty((2, changes.shape[0]))
    out: Matrix = result
    relevance: float = 0.0
    redundancy: float = 0.0
    with cython.nogil:
        for i in range(members.shape[0]):
            relevance += with_class[members[i]]
            redundancy += 1.0
            for j in range(i):
                redundancy += 2.0 * between[row_of[members[i]], members[j]]
        for neighbour in range(changes.shape[0]):
            changed: Index = changes[neighbour]
            sign: float = 1.0
            own: float = 1.0
            for i in range(members.shape[0]):
                if members[i] == changed:
                    sign = -1.0
                else:
                    own += 2.0 * between[row_of[members[i]], changed]
            out[0, neighbour] = relevance + sign * with_class[changed]
            out[1, neighbour] = redundancy + sign * own
    return result


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _change(members: ReadLongs, changed: Index, subset: Longs) -> Index:
    """Write the new subset, rising. Returns its size."""
    size: Index = 0
    is_pending: cython.bint = changed >= 0
    for i in range(members.shape[0] + 1):
        if is_pending and (i == members.shape[0] or members[i] >= changed):
            is_pending = False
            if i == members.shape[0] or members[i] > changed:
                subset[size] = changed
                size += 1
        if i < members.shape[0] and members[i] != changed:
            subset[size] = members[i]
            size += 1
    return size

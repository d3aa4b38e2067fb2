"""The check that every label of a table is an index that other kernels can trust."""

from __future__ import annotations

from typing import Any

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Index, Long, ReadDoubles, ReadLongs, ReadMatrix

NDARRAY = cython.declare(object, np.ndarray)
FLOAT = cython.declare(object, np.dtype(np.float64))


@cython.final
@cython.cclass
class Seal:
    """The `base` of an array that has been checked. NumPy never makes such an array writeable again."""

    array: Any
    key: bytes

    def __init__(self, array: Any, key: bytes) -> None:
        self.array, self.key = array, key

    @property
    def __array_interface__(self) -> dict[str, Any]:
        interface: dict[str, Any] = self.array.__array_interface__
        interface["data"] = interface["data"][0], True
        return interface


@cython.final
@cython.cclass
class LabelLimits:
    """Which columns of a table hold labels, and how many each has."""

    width: Index
    columns: ReadLongs
    counts: ReadLongs
    key: bytes

    def __init__(self, counts: Any) -> None:
        """One count for each column; −1 for a column of numbers."""
        every = np.array(counts, np.int64)
        self.width, self.key = len(every), every.tobytes()
        self.columns = (every >= 0).nonzero()[0].astype(np.int64)
        self.counts = every[every >= 0]

    def __reduce__(self) -> tuple[Any, ...]:
        return LabelLimits, (np.frombuffer(self.key, np.int64),)

    def equals(self, other: LabelLimits) -> bool:
        return self.key == other.key

    def admit(self, values: Any) -> bool:
        """Whether this is a C-ordered table of floats, as wide as it should be, with no label out of range."""
        if type(values) is not NDARRAY or values.dtype != FLOAT or values.ndim != 2 or not values.flags.c_contiguous:
            return False
        if values.shape[1] != self.width:
            return False
        return self.columns.shape[0] == 0 or self._has_sealed(values) or self.first_fault(values) is None

    @cython.ccall
    def first_fault(self, values: ReadMatrix) -> tuple[int, int] | None:
        """The row and the column of the first cell that is neither missing nor the index of a label."""
        for row in range(values.shape[0]):
            for i in range(self.columns.shape[0]):
                cell: float = values[row, self.columns[i]]
                if cell == cell and not (0 <= cell < self.counts[i] and cell == cython.cast(Long, cell)):
                    return row, int(self.columns[i])
        return None

    def seal(self, values: Any) -> Any:
        """A read-only view of admitted values, which is admitted from then on without a look at its cells."""
        return values if self._has_sealed(values) else np.asarray(Seal(values, self.key))

    @cython.cfunc
    def _has_sealed(self, values: Any) -> cython.bint:
        base = values.base
        if type(base) is not Seal:
            return False
        seal: Seal = base
        return seal.key == self.key


def first_wrong_weight(weights: ReadDoubles) -> int:
    """The first that is negative or not finite; −1 if there is none."""
    for row in range(weights.shape[0]):
        if not 0 <= weights[row] <= 1.7976931348623157e308:
            return row
    return -1

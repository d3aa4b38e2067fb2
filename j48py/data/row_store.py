"""Where a table keeps its rows, so that changing one takes constant time and never reaches a copy."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar, cast
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from j48py.data.instance import Instance
    from j48py.data.table_base import TableBase
    from j48py.data.validity import Floats

T = TypeVar("T")
SPARE_ROWS = 16
_SETTLING = threading.Lock()


class Pool:
    """A table that never changes, and what has been worked out from it for all its folds or bags."""

    def __init__(self, data: TableBase, *, is_shared: bool) -> None:
        self.data, self.is_shared = data, is_shared
        self._made: dict[object, Any] = {}
        self._lock = threading.Lock()

    def made_once(self, key: object, make: Callable[[], T]) -> T:
        with self._lock:
            if key not in self._made:
                self._made[key] = make()
            return cast("T", self._made[key])


class Draw:
    """Some rows of a pool, by their numbers. They are copied when first needed, once for all who share them."""

    def __init__(self, pool: Pool, numbers: NDArray[np.int32]) -> None:
        self.pool, self.table, self.numbers = pool, pool.data.values, numbers
        self._columns: dict[int, Floats] = {}
        self._cells: Floats | None = None

    @property
    def cells(self) -> Floats:
        if self._cells is None:
            self._cells = self.table.take(self.numbers, axis=0)
        return self._cells

    def column(self, index: int) -> Floats:
        """Read-only."""
        if index not in self._columns:
            self._columns[index] = np.asarray(self.table[:, index][self.numbers].data.toreadonly())
        return self._columns[index]


class RowStore:
    """Arrays with a slot for each row, and room for more.

    Inserting or deleting a row moves none: `order` then lists the slots in the table's order, until `settle`. While
    `is_shared`, others see the slots in use, so writing to one copies the arrays first. While there is a `draw`,
    nobody has asked for the `cells`, and no row has changed.
    """

    __slots__ = ("_cells", "_handles", "draw", "is_shared", "num_slots", "order", "sparse", "weights")

    def __init__(self, cells: Floats | Draw, weights: Floats, sparse: NDArray[np.bool_] | None) -> None:
        self.draw = cells if isinstance(cells, Draw) else None
        self._cells = cells.table if isinstance(cells, Draw) else cells
        self.weights, self.sparse, self.num_slots, self.is_shared = weights, sparse, len(weights), True
        self.order: list[int] | None = None
        self._handles: WeakValueDictionary[int, Instance] | None = None

    def __len__(self) -> int:
        return self.num_slots if self.order is None else len(self.order)

    @property
    def cells(self) -> Floats:
        if draw := self.draw:
            self.cells = draw.cells
        return self._cells

    @cells.setter
    def cells(self, cells: Floats) -> None:
        self._cells, self.draw = cells, None

    @property
    def handles(self) -> WeakValueDictionary[int, Instance]:
        """The Instance objects that somebody still holds, by slot. As in Java, each follows its row."""
        if self._handles is None:
            self._handles = WeakValueDictionary()
        return self._handles

    def slot(self, position: int) -> int:
        count = len(self)
        if not -count <= position < count:
            raise IndexError(f"There is no row {position}: the table has {count}, numbered from 0.")
        return range(count)[position] if self.order is None else self.order[position]

    def insert(self, position: int, cells: Floats, weight: float, is_sparse: bool) -> None:
        slot = self.num_slots
        if position != len(self) or self.order is not None:
            self._listed_order().insert(position, slot)
        if slot == len(self.cells):
            self._copy(2 * slot + SPARE_ROWS)
        if is_sparse and self.sparse is None:
            self.sparse = np.zeros(len(self.cells), bool)
        if self.sparse is not None:
            self.sparse[slot] = is_sparse
        self.cells[slot], self.weights[slot] = cells, weight
        self.num_slots += 1

    def delete(self, position: int) -> None:
        if (row := self.handles.pop(self.slot(position), None)) is not None:
            row._slot = None
        del self._listed_order()[position]
        if self.num_slots > 2 * len(self) + SPARE_ROWS:
            self.settle()

    def swap(self, first: int, second: int) -> None:
        slots, order = (self.slot(second), self.slot(first)), self._listed_order()
        order[first], order[second] = slots

    def writeable(self) -> RowStore:
        if self.is_shared:
            self._copy(len(self.cells))
        return self

    def settle(self) -> None:
        """Put the rows in the first slots, in order."""
        if self.order is not None:
            with _SETTLING:  # threads that only read a table may all be the first to ask for its values
                if self.order is not None:
                    self.keep(np.array(self.order, np.intp))

    def keep(self, slots: NDArray[Any]) -> None:
        """Only the rows in these slots, none of them twice, and in this order."""
        if self._handles:
            moved = np.full(self.num_slots, -1)
            moved[slots] = np.arange(len(slots))
            held, self._handles = list(self._handles.items()), None
            for slot, row in held:
                row._slot = None if moved[slot] < 0 else int(moved[slot])
                if row._slot is not None:
                    self.handles[row._slot] = row
        self.cells, self.weights = self.cells.take(slots, axis=0), self.weights.take(slots)
        self.sparse = None if self.sparse is None else self.sparse.take(slots)
        self.num_slots, self.order, self.is_shared = len(slots), None, False

    def replace_cells(self, cells: Floats) -> None:
        """The same rows, settled, with other columns."""
        self.cells, self.weights = np.ascontiguousarray(cells), self.weights[: len(cells)].copy()
        self.sparse, self.is_shared = None if self.sparse is None else self.sparse[: len(cells)].copy(), False
        for slot, row in self.handles.items():
            row._cells, row._frozen = cells[slot].copy(), None

    def _listed_order(self) -> list[int]:
        if self.order is None:
            self.cells, self.order = self.cells, list(range(self.num_slots))  # which ends a draw
        return self.order

    def _copy(self, room: int) -> None:
        def grown(old: NDArray[Any]) -> NDArray[Any]:
            new = np.empty((room, *old.shape[1:]), old.dtype)
            new[: self.num_slots] = old[: self.num_slots]
            return new

        self.cells, self.weights, self.is_shared = grown(self.cells), grown(self.weights), False
        self.sparse = None if self.sparse is None else grown(self.sparse)

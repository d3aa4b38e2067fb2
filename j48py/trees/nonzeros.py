"""The numeric columns of a table that is mostly 0, such as the counts of words, without their zeros."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from j48py.data.instances import Floats

LEAST_CELLS = 100_000
MOST_DENSITY = 0.05  # at about twice this, full sorted lists are as fast
CELLS_AT_ONCE = 100_000


class Nonzeros(NamedTuple):
    """Each column's `values` in rising order, from its `start`, and their `rows`.

    Missing values come last. One more row than the table has stands for all of a column's zeros.
    """

    start: NDArray[np.int64]
    values: Floats
    rows: NDArray[np.int64]

    def known(self, slot: int) -> Floats:
        values = self.values[self.start[slot] : self.start[slot + 1]]
        return values[: values.searchsorted(np.nan)]


def nonzeros_of(cells: Floats, source_rows: NDArray[Any], label_counts: dict[int, int | None]) -> Nonzeros | None:
    """For the numeric ones of these attributes; None unless they are many, and a sample of them is nearly all 0."""
    num_rows, width = len(source_rows), cells.shape[1]
    if num_rows * width < LEAST_CELLS:
        return None
    columns = [index for index, count in label_counts.items() if count is None]
    sample = cells[source_rows[:: num_rows // 32 + 1]][:, columns]
    if num_rows * len(columns) < LEAST_CELLS or np.count_nonzero(sample) > MOST_DENSITY * sample.size:
        return None
    is_listed, step = np.isin(np.arange(width), columns), CELLS_AT_ONCE // width + 1
    blocks = ((first, cells[source_rows[first : first + step]]) for first in range(0, num_rows, step))
    places = np.concatenate([first * width + np.flatnonzero((block != 0) & is_listed) for first, block in blocks])
    rows, attributes = np.divmod(places, width)
    values, slots = cells[source_rows[rows], attributes], np.searchsorted(columns, attributes)

    with_zeros = np.flatnonzero(np.bincount(slots, minlength=len(columns)) < num_rows)
    slots, values = np.append(slots, with_zeros), np.append(values, np.zeros(len(with_zeros)))
    rows, order = np.append(rows, np.full(len(with_zeros), num_rows)), np.lexsort((values, slots))
    return Nonzeros(np.searchsorted(slots[order], np.arange(len(columns) + 1)), values[order], rows[order])

"""SMOTE: Chawla, Bowyer, Hall and Kegelmeyer (2002), as in Weka's package of that name."""

import math
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from j48py.core.errors import DataError
from j48py.core.kinds import integer, real
from j48py.core.options import option, with_options
from j48py.core.threads import thread_map
from j48py.data import folds
from j48py.data.instances import Floats, Instances
from j48py.filters.instance.resample import MAX_PERCENT
from j48py.filters.instance.row_filter import SEED_HELP, RowFilter
from j48py.filters.ranges import POSITION, index_at
from j48py.kernels.base.random import Random
from j48py.kernels.filters.columns import finite_moments
from j48py.kernels.filters.neighbours import NeighbourSearch, offspring

ROWS_IN_A_JOB = 256
RAREST = "0"
CLASS_POSITION = POSITION._replace(
    wanted=f"0, or {POSITION.wanted}", accept=lambda given: RAREST if str(given) == RAREST else POSITION.accept(given)
)


@with_options
class SMOTE(RowFilter):
    """Adds rows to one class, each made between a row of that class and one of its nearest neighbours."""

    takes_weights: ClassVar[bool] = False

    class_value: str = option(RAREST, "-C", "The class, by position from 1; 0 is the rarest.", CLASS_POSITION)
    nearest_neighbors: int = option(5, "-K", "The number of neighbours.", integer(1))
    percentage: float = option(100.0, "-P", "How many rows to add, in per cent of the class.", real(0, MAX_PERCENT))
    seed: int = option(1, "-S", SEED_HELP, integer())

    def sample(self, data: Instances) -> Instances:
        if strings := [each.name for each in data.attributes if each.type == "string"]:
            raise DataError(
                f"SMOTE cannot make new strings, and {strings[0]!r} has strings. Remove it, or put StringToWordVector "
                "first, in a MultiFilter.",
                data.source,
            )
        parents = data.values[self._rows_to_multiply(data)]
        count = min(self.nearest_neighbors, len(parents) - 1)
        size = len(data) + int(len(parents) * self.percentage / 100)
        self.check_size(size, data.num_attributes, "Lower -P (percentage).")
        self.check_size(len(parents), count, "Lower -K (nearest_neighbors).")
        random = Random(self.seed)
        num_labels = np.array([0 if each.is_numeric else max(each.num_values, 1) for each in data.attributes], np.int32)
        made = offspring(
            parents, _neighbours(data, parents, count), self._shares(len(parents), random), num_labels, random
        )
        made[:, [each.is_nominal and not each.values for each in data.attributes]] = np.nan
        sparse = None if data.sparse is None else np.append(data.sparse, np.zeros(len(made), bool))
        weights = np.append(data.weights, np.ones(len(made)))
        return Instances.trusted(data.header, np.concatenate([data.values, made]), weights, data.source, sparse)

    def _rows_to_multiply(self, data: Instances) -> folds.Order:
        classes = self.rows_by_class(data)
        if not any(map(len, classes)):
            raise DataError("SMOTE needs rows that have a class, and there are none. Give it some.", data.source)
        if self.class_value == RAREST:
            target = min(range(len(classes)), key=lambda each: len(classes[each]) or math.inf)
        else:
            target = index_at(self.class_value, len(classes), "-C", "class")
        if len(classes[target]) < 2:
            raise DataError(
                f"SMOTE needs two rows of the class {data.class_attribute.values[target]!r}, which has "
                f"{len(classes[target])}. Choose another with -C (class_value), or use supervised.instance.Resample.",
                data.source,
            )
        return classes[target]

    def _shares(self, num_parents: int, random: Random) -> NDArray[np.int64]:
        """How many offspring each row gets: all the same, and some chosen at random one more."""
        each, rest = divmod(self.percentage / 100, 1)
        shares = np.full(num_parents, int(each), np.int64)
        if extra := int(rest * num_parents):
            shares[folds.shuffled(num_parents, random)[:extra]] += 1
        return shares


def _neighbours(data: Instances, parents: Floats, count: int) -> NDArray[np.int64]:
    """For each parent, the numbers of the nearest others. No more than a block of distances is held at a time.

    Numbers differ by their squared difference, and labels by how differently they are shared among the classes.
    """
    predictors = data.header.predictors
    columns = np.ascontiguousarray(parents.T[list(predictors)])
    labelled = data.without_missing_class()
    starts, shares = [0], [np.empty((0, data.num_classes))]
    for column, index in zip(columns, predictors, strict=True):
        labels = np.empty(0)
        if data.attributes[index].is_nominal:
            labels, places = np.unique(np.fmax(column, 0), return_inverse=True)
            column[:] = starts[-1] + places
            shares.append(_class_shares(labelled, index, labels))
        starts.append(starts[-1] + len(labels))

    pivot = _widest(columns, np.flatnonzero(np.diff(starts) == 0))
    rows = columns[pivot].argsort() if pivot >= 0 else np.arange(len(parents))
    tables = columns.take(rows, axis=1), rows.astype(np.int64), np.array(starts, np.int32), np.concatenate(shares)
    result = np.empty((len(parents), count), np.int64)

    def search(first: int) -> None:
        NeighbourSearch(*tables, pivot, count).find(first, min(first + ROWS_IN_A_JOB, len(parents)), result)

    thread_map(search, range(0, len(parents), ROWS_IN_A_JOB))
    return result


def _class_shares(data: Instances, index: int, labels: Floats) -> Floats:
    """For each of these labels, the share of its rows that is in each class. A missing label counts as the first."""
    places = np.full(max(data.attributes[index].num_values, 1), len(labels))  # the other labels share one more row
    places[labels.astype(np.intp)] = range(len(labels))
    cells = places[np.fmax(data.values[:, index], 0).astype(np.intp)] * data.num_classes
    cells += data.class_values.astype(np.intp)
    counts = np.bincount(cells, minlength=(len(labels) + 1) * data.num_classes).reshape(-1, data.num_classes)[:-1]
    shares: Floats = counts / counts.sum(axis=1, keepdims=True)
    return shares


def _widest(columns: Floats, numeric: NDArray[np.intp]) -> int:
    """The numeric column that varies most, which rules out most pairs; −1 if there is none."""
    if not len(numeric):
        return -1
    _, deviations = finite_moments(np.ascontiguousarray(columns[numeric].T), np.ones(columns.shape[1]))
    return int(numeric[deviations.argmax()])

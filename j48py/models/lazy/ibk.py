"""IBk: the nearest neighbours vote."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from j48py.core.carry_over import memory_of
from j48py.core.errors import DataError
from j48py.core.kinds import TEXT, Kind, integer
from j48py.core.options import learnt, option, with_options
from j48py.core.quoting import split_options
from j48py.core.state import State
from j48py.data.instances import Floats, Instances
from j48py.kernels.predict.flat_tree import first_best
from j48py.kernels.rivals.neighbours import NeighbourFinder
from j48py.linear.regression import check_magnitudes
from j48py.models.base import Classifier
from j48py.models.capabilities import Capabilities
from j48py.models.rules.zero_r import ZeroR

LINEAR_SEARCH = 'weka.core.neighboursearch.LinearNNSearch -A "weka.core.EuclideanDistance -R first-last"'
# Queries are answered in blocks of about so many pairs of rows, between which Ctrl-C gets through.
PAIRS_AT_ONCE = 1 << 19


def _linear_search(text: Any) -> str:
    """Weka's default, however much of it is spelt out."""
    words = [part for word in split_options(TEXT.accept(text)) for part in word.split()]
    short = " ".join(word.rpartition(".")[2] for word in words)
    if short.removesuffix(" -R first-last").removesuffix(" -A EuclideanDistance") != "LinearNNSearch":
        raise ValueError(text)
    return LINEAR_SEARCH


SEARCH = Kind("LinearNNSearch with the EuclideanDistance of all attributes (j48py has no other)", _linear_search)


class Neighbours(NamedTuple):
    """An entry for each neighbour of each query in a block, by query and then nearest first."""

    num_queries: int
    queries: NDArray[np.int64]
    rows: NDArray[np.int64]
    distances: Floats

    def nearest(self, k: int) -> "Neighbours":
        """Only k for each query, and those that tie with the last."""
        bounds = self.distances[self.queries.searchsorted(np.arange(self.num_queries)) + k - 1]
        kept = self.distances <= bounds[self.queries]
        return Neighbours(self.num_queries, self.queries[kept], self.rows[kept], self.distances[kept])


@with_options
class IBk(Classifier):
    """The k nearest training rows vote, by Euclidean distance with every attribute scaled to the range 0 to 1."""

    cells_worth_threads = 8000

    knn: int = option(1, "-K", "The number of neighbours; all that tie with the last vote too.", integer(1))
    window_size: int = option(0, "-W", "Keep only so many of the last rows; 0 keeps all.", integer(0))
    cross_validate: bool = option(False, "-X", "Choose the best number up to -K, by leaving one row out at a time.")
    mean_squared: bool = option(False, "-E", "With -X and a numeric class, go by the squared error.")
    weight_inverse: bool = option(False, "-I", "Weigh a vote by the inverse of its distance.")
    weight_similarity: bool = option(False, "-F", "Weigh a vote by 1 minus its distance, unless -I is given.")
    nearest_neighbour_search_algorithm: str = option(LINEAR_SEARCH, "-A", "Only Weka's default.", SEARCH)

    k: int = learnt()  # `knn`, or what the cross-validation chose
    _columns: Floats = learnt()  # the training rows, without their class
    _classes: Floats = learnt()
    _weights: Floats = learnt()
    _is_nominal: NDArray[np.uint8] = learnt()
    _ranges: Floats = learnt()

    @property
    def capabilities(self) -> Capabilities:
        return Capabilities(nominal_class=True, numeric_class=True, infinite_values=False, needs_rows=False)

    def check_data(self, data: Instances) -> None:
        super().check_data(data)
        check_magnitudes(data, "IBk")

    def learn(self, data: Instances) -> None:
        data = data.without_missing_class()
        self._adopt(data[-self.window_size :] if self.window_size else data)
        self.k = self._best_k() if self.cross_validate else self.knn

    def _adopt(self, data: Instances) -> None:
        self._columns = data.values.T.take(self.header.predictors, axis=0)
        self._classes, self._weights = data.class_values.copy(), data.weights
        self._is_nominal = np.array([data.attributes[index].is_nominal for index in self.header.predictors], np.uint8)
        lows = np.fmin.reduce(self._columns, axis=1, initial=np.inf)
        self._ranges = np.array([lows, np.fmax.reduce(self._columns, axis=1, initial=-np.inf)])

    def _best_k(self) -> int:
        """The one that errs least on the rows left out, the smallest on a tie."""
        most = min(self.knn, len(self._classes) - 1)
        if most < 2:
            return 1
        errors, done = np.zeros(most), 0
        for found in self._search(self._columns.T, most, leave_out=True):
            actual, done = self._classes[done : done + found.num_queries], done + found.num_queries
            for k in range(most, 0, -1):
                answers = self._vote(found := found.nearest(k))
                if self.header.class_attribute.is_nominal:
                    errors[k - 1] += np.count_nonzero(first_best(answers, 0.0) != actual)
                else:
                    errors[k - 1] += (abs(answers[:, 0] - actual) ** (1 + self.mean_squared)).sum()
        return int(errors.argmin()) + 1

    def distributions(self, values: Floats) -> Floats:
        if not (len(self._classes) and len(values)):
            return ZeroR().train(Instances(self.header, [])).distributions(values)
        k = min(max(self.k, 1), len(self._classes))
        queries = values.take(self.header.predictors, axis=1).reshape(len(values), len(self._columns))
        return np.concatenate([self._vote(found) for found in self._search(queries, k)])

    def _search(self, queries: Floats, k: int, *, leave_out: bool = False) -> Iterator[Neighbours]:
        carried = None if leave_out else memory_of(self, self._ranges.copy)
        ranges = self._ranges.copy() if carried is None else carried
        search = NeighbourFinder(self._columns, self._is_nominal, ranges, carried is not None)
        step = 1 + PAIRS_AT_ONCE // len(self._classes)
        for start in range(0, len(queries), step):
            block = np.ascontiguousarray(queries[start : start + step])
            numbers, rows, squares = search.neighbours(block, k, start if leave_out else -1)
            order = np.lexsort((squares, numbers)) if k > 1 else slice(None)
            distances = np.sqrt(np.square(np.sqrt(squares[order])) / max(len(self._columns), 1))
            yield Neighbours(len(block), numbers[order], rows[order], distances)

    def _vote(self, found: Neighbours) -> Floats:
        size, queries, rows, distances = found
        closeness = 1 / (distances + 0.001) if self.weight_inverse else 1 - distances if self.weight_similarity else 1.0
        votes, classes, count = closeness * self._weights[rows], self._classes[rows], self.header.num_classes
        if self.header.class_attribute.is_numeric:
            votes = np.where(np.bincount(queries, votes)[queries] > 0, votes, 1.0)  # with no vote, the plain mean
            means: Floats = np.bincount(queries, classes * votes) / np.bincount(queries, votes)
            return means[:, None]
        # Every class starts with a small vote, so that none is impossible.
        sums, totals = np.full(size * count, 1 / len(self._classes)), np.full(size, count / len(self._classes))
        np.add.at(sums, queries * count + classes.astype(np.intp), votes)
        np.add.at(totals, queries, votes)
        shares: Floats = sums.reshape(size, count) / totals[:, None]
        return shares

    def describe(self) -> str:
        if not len(self._classes):
            return "Warning: no training instances - ZeroR model used."
        how = "inverse-distance-weighted " if self.weight_inverse else "similarity-weighted " * self.weight_similarity
        window = f"using a maximum of {self.window_size} (windowed) training instances\n" * bool(self.window_size)
        return f"IB1 instance-based classifier\nusing {self.k} {how}nearest neighbour(s) for classification\n{window}"

    def measures(self) -> dict[str, float]:
        return {"measureKNN": self.k} if self.cross_validate else {}

    def get_state(self) -> dict[str, Any]:
        rows = np.insert(self._columns, self.header.class_index, self._classes, axis=0).T
        return {"k": self.k, "rows": rows, "weights": self._weights}

    def set_state(self, state: State) -> None:
        self.k = state["k"].index(self.knn + 1, 1)
        rows = state["rows"].matrix(None, len(self.header.attributes), finite=False)
        try:
            data = Instances(self.header, rows, state["weights"].numbers(len(rows), least=0)).without_missing_class()
            if len(data):
                self.check_data(data)
        except DataError:
            state["rows"].refuse("rows that IBk can learn from")
        self._adopt(data)

"""BayesNet's components: the searches for a network, and the estimator of its tables."""

from collections.abc import Iterable, Iterator, Mapping
from math import prod
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from j48py.core.kinds import choice, integer, real
from j48py.core.lacking import PartlyPorted
from j48py.core.options import OptionHandler, option, with_options
from j48py.core.registry import Registry
from j48py.data.instances import Floats
from j48py.kernels.bayes.network_scores import BayesScorer, ln_gamma
from j48py.models.bayes.tables import check_cells

UNLIMITED = 100_000
FEWER_PARENTS = ", or allow fewer parents with K2's -P"


class NodeScores:
    """The Bayes score of a node, by its parents. Nodes are the attributes but the class, numbered from 0."""

    def __init__(self, labels: NDArray[np.int32], label_counts: list[int]) -> None:
        """Both have an entry for each node, and then one for the class."""
        self.labels, self.label_counts = labels, label_counts
        self.num_nodes = self.target = len(label_counts) - 1
        # The class is always a parent, so no count exceeds that of the commonest class.
        halves = np.arange(1, 2 * np.bincount(labels[-1], minlength=1).max() + max(label_counts) + 1) / 2
        self._of_half = np.array([np.inf, *map(ln_gamma, halves.tolist())])

    def under_class(self, node: int) -> float:
        return self._scores(node, [], [self.target])[0]

    def with_each(self, node: int, parents: list[int], candidates: list[int]) -> list[float]:
        """Under the class, these parents, and one of the candidates."""
        return self._scores(node, [self.target, *parents], candidates)

    def _scores(self, node: int, parents: list[int], candidates: list[int]) -> list[float]:
        size = self.label_counts.__getitem__
        num_given = prod(map(size, parents))
        shape = num_given * max(map(size, candidates)), size(node)
        check_cells(prod(shape), "BayesNet", FEWER_PARENTS)
        given = np.zeros(self.labels.shape[1], np.int64)
        for parent in parents:
            given = given * size(parent) + self.labels[parent]
        scorer = BayesScorer(self.labels, given, np.zeros(shape, np.int32), self._of_half)
        return [scorer.score(node, num_given, each, size(each)) for each in candidates]


@with_options
class SearchAlgorithm(PartlyPorted):
    """Chooses each node's parents. The class is the first parent of all."""

    flag_order: ClassVar[str] = "-P -S"
    lacking: ClassVar[Mapping[str, tuple[str, str]]] = {
        "-mbc": ("the Markov blanket correction", "to leave it out: here every node is a child of the class")
    }

    score_type: str = option("BAYES", "-S", "The score to raise.", choice("BAYES"))

    @property
    def is_naive(self) -> bool:
        """Whether no node gets another parent, whatever the scores."""
        return False

    def search(self, scores: NodeScores) -> list[list[int]]:
        """For each node, its parents other than the class."""
        raise NotImplementedError


@with_options
class K2(SearchAlgorithm):
    """Each attribute takes, one at a time, the earlier attributes that raise its score most."""

    lacking: ClassVar[Mapping[str, tuple[str, str]]] = {
        **SearchAlgorithm.lacking,
        "-N": ("starting from no arcs", "to start from naive Bayes, without -N"),
        "-R": ("a random order of attributes", "the order of the header, without -R"),
    }

    max_nr_of_parents: int = option(1, "-P", "Most parents of a node, the class included.", integer(1))

    @classmethod
    def parse_options(cls, tokens: list[str]) -> dict[str, Any]:
        """In Weka, naming K2 without -P lifts the limit."""
        return {"max_nr_of_parents": UNLIMITED} | super().parse_options(tokens)

    @property
    def is_naive(self) -> bool:
        return self.max_nr_of_parents == 1

    def search(self, scores: NodeScores) -> list[list[int]]:
        return [self._parents(node, scores) for node in range(scores.num_nodes)]

    def _parents(self, node: int, scores: NodeScores) -> list[int]:
        parents: list[int] = []
        candidates, present = list(range(node)), scores.under_class(node)
        while candidates and 1 + len(parents) < self.max_nr_of_parents:
            tried = scores.with_each(node, parents, candidates)
            if max(tried) <= present:
                break
            present = max(tried)
            parents.append(candidates.pop(tried.index(present)))
        return parents


@with_options
class TAN(SearchAlgorithm):
    """Tree-augmented naive Bayes: the attributes form the spanning tree of greatest gain in score."""

    def search(self, scores: NodeScores) -> list[list[int]]:
        count = scores.num_nodes
        check_cells(count * count, "TAN", ", or use K2")
        parents: list[list[int]] = [[] for _ in range(count)]
        if count < 2:
            return parents
        gains = np.empty((count, count))
        for node in range(count):
            tried = scores.with_each(node, [], [*range(node), *range(node + 1, count)])
            tried.insert(node, -np.inf)
            gains[node] = tried
        gains -= np.array([scores.under_class(node) for node in range(count)])[:, None]
        for a, b in _spanning_pairs(gains):
            if parents[b]:
                parents[a].append(b)
            else:
                parents[b].append(a)
        return parents


def _spanning_pairs(gains: Floats) -> Iterator[tuple[int, int]]:
    """Prim's algorithm, from the best pair of all. A tie goes to the lowest first member, then the lowest second."""
    a, b = divmod(int(gains.argmax()), len(gains))
    # Each node outside the tree, with its best link to it as (−gain, a, b).
    links = {node: (np.inf, 0, 0) for node in range(len(gains)) if node not in (a, b)}
    joined: Iterable[int] = (a, b)
    yield a, b
    while links:
        for new in joined:
            outward, inward = (-gains[new]).tolist(), (-gains[:, new]).tolist()
            for node, best in links.items():
                if outward[node] <= best[0] or inward[node] <= best[0]:
                    links[node] = min(best, (outward[node], new, node), (inward[node], node, new))
        _, a, b = min(links.values())
        joined = [new := a if a in links else b]
        del links[new]
        yield a, b


@with_options
class SimpleEstimator(OptionHandler):
    """Estimates the tables from the weights of the rows."""

    alpha: float = option(0.5, "-A", "Added to every cell.", real(1e-100, 1e100))


_NET = "weka.classifiers.bayes.net"
_HILL_CLIMBERS = "HillClimber RepeatedHillClimber LAGDHillClimber TabuSearch SimulatedAnnealing GeneticSearch"

SEARCHES = Registry(
    "search algorithm",
    SearchAlgorithm,
    {f"{_NET}.search.local.{name}": f"{__name__}:{name}" for name in ("K2", "TAN")},
    dict.fromkeys([*_HILL_CLIMBERS.split(), "NaiveBayes", "FromFile", "ICSSearchAlgorithm", "CISearchAlgorithm"], "K2"),
)
ESTIMATORS = Registry(
    "estimator",
    SimpleEstimator,
    {f"{_NET}.estimate.SimpleEstimator": f"{__name__}:SimpleEstimator"},
    dict.fromkeys(["BMAEstimator", "MultiNomialBMAEstimator", "BayesNetEstimator"], "SimpleEstimator"),
)

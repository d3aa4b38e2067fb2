"""BayesNet: naive Bayes, with arcs between the attributes."""

import math
from collections.abc import Mapping
from itertools import pairwise
from typing import Any, ClassVar

import numpy as np

from j48py.core.errors import OptionError
from j48py.core.lacking import PartlyPorted
from j48py.core.numbers import java_double
from j48py.core.options import learnt, option, with_options
from j48py.core.quoting import dot_escape, join_options, split_options
from j48py.core.state import State
from j48py.data.instances import Floats, Instances
from j48py.filters.attribute.bins import Bins
from j48py.kernels.bayes.network_scores import add_log_scores
from j48py.kernels.metrics.counts import class_counts
from j48py.kernels.predict.ensembles import logs_to_probabilities
from j48py.models.base import Classifier
from j48py.models.bayes.bayes_search import (
    ESTIMATORS,
    FEWER_PARENTS,
    SEARCHES,
    NodeScores,
    SearchAlgorithm,
    SimpleEstimator,
)
from j48py.models.bayes.tables import (
    INERT_FIRST,
    LabelTables,
    NetworkTables,
    check_cells,
    label_counts,
    numeric_attributes,
)
from j48py.models.capabilities import Capabilities

COMPONENTS = ("-Q", "-E")
SCORE_NAMES = ("Bayes", "BDeu", "MDL", "ENTROPY", "AIC")


@with_options
class BayesNet(PartlyPorted, Classifier):
    """A Bayesian network for a nominal class. Numbers are discretized, and a missing value is the heaviest label."""

    flag_order: ClassVar[str] = INERT_FIRST
    lacking: ClassVar[Mapping[str, tuple[str, str]]] = {"-B": ("comparing with a BIF file", "the graph, with -g")}

    use_ad_tree: bool = option(True, "-D", "Changes one printed line, as in Weka, and no result.")
    search_algorithm: SearchAlgorithm = option("K2 -P 1", "-Q", "K2 or TAN. Its options follow --.", SEARCHES.kind)
    estimator: SimpleEstimator = option(
        "SimpleEstimator", "-E", "SimpleEstimator. Its options follow --.", ESTIMATORS.kind
    )

    bins: Bins = learnt()
    # These three have an entry for each attribute but the class. A parent is a place in them.
    sizes: list[int] = learnt()
    fills: list[int] = learnt()
    parents: list[list[int]] = learnt()
    tables: NetworkTables = learnt()
    counts: Floats = learnt()
    # The weight of each class, and then their total.
    prior_counts: Floats = learnt()
    num_rows: int = learnt()
    _logs: tuple[Floats, Floats] | None = learnt()

    @classmethod
    def parse_options(cls, tokens: list[str]) -> dict[str, Any]:
        """A component's options run from the `--` after its name to the next component."""
        own: list[str | list[str]] = []
        component: list[str] = []
        inside = False
        remaining = filter(None, tokens)
        for token in remaining:
            if token in COMPONENTS:
                component, inside = split_options(next(remaining, "")), False
                own += [token, component]
            elif token == "--" and not inside:
                if not component:
                    raise OptionError("BayesNet takes -- only after -Q or -E and a name, as in: -Q K2 -- -P 2")
                inside = True
            elif inside:
                component.append(token)
            else:
                own.append(token)
        return super().parse_options([each if isinstance(each, str) else join_options(each) for each in own])

    def get_options(self) -> list[str]:
        tokens: list[str] = []
        for before, token in pairwise(["", *super().get_options()]):
            name, *options = split_options(token) if before in COMPONENTS else [token]
            tokens += [name, "--", *options] if options else [name]
        return tokens

    @property
    def capabilities(self) -> Capabilities:
        return Capabilities(nominal_class=True, dates=False, needs_rows=False)

    def learn(self, data: Instances) -> None:
        data, nodes, alpha = data.without_missing_class(), list(self.header.predictors), self.estimator.alpha
        self._take_bins(Bins.by_entropy(data, numeric_attributes(self.header)))
        values = self.bins.transform(data.values)
        self.fills = LabelTables(nodes, self.sizes).heaviest_labels(values, data.weights)
        self._lay_out([[] for _ in nodes])
        if not self.search_algorithm.is_naive:
            labels = np.vstack([self.tables.cells(values).T[nodes], data.class_values]).astype(np.int32, order="C")
            scores = NodeScores(labels, [*self.sizes, data.num_classes])
            self._lay_out(self.search_algorithm.search(scores))
        self.counts = self.tables.counts(values, data, alpha)
        counts, total = class_counts(data.class_values, data.weights, data.num_classes, alpha)
        self.prior_counts, self.num_rows = np.array([*counts.tolist(), total]), len(data)

    def _take_bins(self, bins: Bins) -> None:
        self.bins, self.sizes = bins, [size or 1 for size in label_counts(self.header, bins).values()]

    def _lay_out(self, parents: list[list[int]]) -> None:
        lines, size = sum(self.sizes) + len(self.sizes), self.sizes.__getitem__
        if any(parents):
            lines = sum((size(node) + 1) * math.prod(map(size, each)) for node, each in enumerate(parents))
        check_cells(lines * self.header.num_classes, "BayesNet", FEWER_PARENTS)
        self.parents, self._logs = parents, None
        self.tables = NetworkTables(list(self.header.predictors), self.sizes, self.fills, parents)

    def distributions(self, values: Floats) -> Floats:
        if self._logs is None:
            self._logs = np.log(self.tables.shares(self.counts)), np.log(self.prior_counts[:-1] / self.prior_counts[-1])
        sums = self.tables.sum_logs(self.bins.transform(values), *self._logs, self.header.class_index)
        logs_to_probabilities(sums)
        return sums

    @property
    def structure(self) -> dict[str, list[str]]:
        """The names of each attribute's parents, in the order in which they were added."""
        target = self.header.class_attribute.name
        names = [self.header.attributes[index].name for index in self.header.predictors]
        found = {name: [target, *(names[parent] for parent in self.parents[node])] for node, name in enumerate(names)}
        return {attribute.name: found.get(attribute.name, []) for attribute in self.header.attributes}

    def _all_sizes(self) -> list[int]:
        place = self.header.class_index
        return [*self.sizes[:place], self.header.num_classes, *self.sizes[place:]]

    def log_scores(self) -> dict[str, float]:
        """Of the smoothed and weighted tables."""
        tables = [self.counts[first:end] for first, end in pairwise(self.tables.first_lines)]
        tables.insert(self.header.class_index, self.prior_counts[:, None])
        scores, ln_rows = np.zeros(len(SCORE_NAMES)), math.log(self.num_rows) if self.num_rows else -math.inf
        for table, size in zip(tables, self._all_sizes(), strict=True):
            add_log_scores(scores, table, size, self.estimator.alpha, ln_rows)
        return dict(zip(SCORE_NAMES, scores.tolist(), strict=True))

    def describe(self) -> str:
        nodes = zip(self.structure.items(), self._all_sizes(), strict=True)
        lines = [
            "Bayes Network Classifier",
            "Using ADTree" if self.use_ad_tree else "not using ADTree",
            f"#attributes={len(self.header.attributes)} #classindex={self.header.class_index}",
            "Network structure (nodes followed by parents)",
            *(f"{name}({size}): {''.join(f'{parent} ' for parent in parents)}" for (name, parents), size in nodes),
            *(f"LogScore {name}: {java_double(score)}" for name, score in self.log_scores().items()),
        ]
        return "\n".join(lines) + "\n"

    def graph(self) -> str:
        number, structure = self.header.indices, self.structure
        nodes = [f'N{number[name]} [label="{dot_escape(name)}"]' for name in structure]
        arcs = [f"N{number[parent]}->N{number[name]}" for name, parents in structure.items() for parent in parents]
        return "\n".join(["digraph BayesNet {", *nodes, *arcs, "}\n"])

    def measures(self) -> dict[str, float]:
        """The first four compare the network with a BIF file, and are 0 in Weka when there is none."""
        compared = {f"measure{name}": 0.0 for name in ("ExtraArcs", "MissingArcs", "ReversedArcs", "Divergence")}
        scores = self.log_scores()
        names = ("Bayes", "BDeu", "MDL", "AIC")
        return (
            compared
            | {f"measure{name}Score": scores[name] for name in names}
            | {"measureEntropyScore": scores["ENTROPY"]}
        )

    def get_state(self) -> dict[str, Any]:
        parts = ("fills", "parents", "counts", "prior_counts", "num_rows")
        return {"cuts": self.bins.get_state()} | {name: getattr(self, name) for name in parts}

    def set_state(self, state: State) -> None:
        self._take_bins(Bins.from_state(state["cuts"], numeric_attributes(self.header)))
        count, num_classes = len(self.sizes), self.header.num_classes
        self.fills = [fill.index(size) for fill, size in zip(state["fills"].items(count), self.sizes, strict=True)]
        parents = [[parent.index(count) for parent in each.items()] for each in state["parents"].items(count)]
        if any(len({node, *each}) <= len(each) for node, each in enumerate(parents)):
            state["parents"].refuse("lists of other nodes, each named once")
        self._lay_out(parents)
        least = self.estimator.alpha
        self.counts = state["counts"].matrix(self.tables.first_lines[-1], num_classes, least=least)
        self.prior_counts = np.array(state["prior_counts"].numbers(num_classes + 1, least=least))
        self.num_rows = state["num_rows"].index(2**62)

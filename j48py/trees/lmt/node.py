"""A logistic model tree (Landwehr, Hall and Frank): C4.5's tests, and at each node its parent's model, refined."""

import copy
from typing import Self

import numpy as np

from j48py.core.errors import DataError
from j48py.core.overrides import has_foreign_methods, require_stock
from j48py.core.progress import Progress
from j48py.core.threads import thread_map
from j48py.data.folds import Fold
from j48py.data.header import Header
from j48py.data.instances import Floats, Instance, Instances
from j48py.filters.attribute.nominal_to_binary import NominalToBinary
from j48py.kernels.lmt.scores import Sample
from j48py.kernels.rows.rows import Rows
from j48py.linear.model import Equation
from j48py.trees.c45.selection import ModelSelection
from j48py.trees.c45.split_model import NoSplit
from j48py.trees.c45.training_set import all_rows, as_rows
from j48py.trees.c45.tree import C45Context, ClassifierTree
from j48py.trees.growing import grow_tree
from j48py.trees.lmt.boosting import NUM_FOLDS, LogisticBase, column_spans, five_folds, sample_of
from j48py.trees.lmt.model import LogisticModel
from j48py.trees.lmt.pruning import Steps, WeakestLinks, best_alpha
from j48py.trees.text import Printer
from j48py.trees.walk import leaves, preorder, reach

CELLS_AT_ONCE = 1 << 22  # made binary, a large table may not fit in memory
WORTH_THREADS = 10_000  # cells times classes


class LMTContext(C45Context):
    booster: LogisticBase
    num_boosting_iterations: int
    fast_regression: bool
    min_num_instances: int

    encoder: NominalToBinary  # makes the models' columns from the tree's attributes
    spans: Floats  # of each column's training values
    # While the tree is built:
    whole_set: Instances | None = None
    columns: Sample  # the same, encoded
    start: LogisticModel
    iterations: int | None  # at each node; 0 lets each choose, and None is none at all


class LMTNode(ClassifierTree):
    """Its `leaf_model` is its parent's after `num_regressions` more iterations, and gets `num_incorrect` rows wrong.

    `prediction` gives only the class shares of its training rows.
    """

    __slots__ = ("leaf_model", "num_incorrect", "num_regressions")

    context: LMTContext
    leaf_model: LogisticModel
    num_incorrect: float
    num_regressions: int

    def __init__(
        self,
        selection: ModelSelection,
        booster: LogisticBase | None = None,
        *,
        num_boosting_iterations: int = -1,
        fast_regression: bool = True,
        min_num_instances: int = 15,
    ) -> None:
        self.sons = ()
        self.context = LMTContext(
            selection=selection,
            use_laplace=False,
            booster=booster or LogisticBase(max_iterations=200),
            num_boosting_iterations=num_boosting_iterations,
            fast_regression=fast_regression,
            min_num_instances=min_num_instances,
        )

    # Growing

    def build_classifier(self, data: Instances, *, cleanup: bool = True) -> Self:
        """Grow a tree on all rows, and one for each of five folds. Those tell how far to prune it."""
        data = data.without_missing_class()
        folds, context = five_folds(data.class_values), self.context
        parts = self, context.selection, context.booster
        with Progress(NUM_FOLDS + 1, "tree") as progress:
            size = self._prepare(data).values.size * data.num_classes
            progress.advance()

            def grow(job: tuple[Self, Fold | None]) -> Steps:
                tree, fold = job
                rows = all_rows(data)
                if fold is None:
                    tree.build_tree(rows)
                    return ()
                tree.build_tree(rows.select(fold.train, data.weights[fold.train], True))
                progress.advance()
                return tree.held_out_steps(rows.select(fold.test, data.weights[fold.test]))

            jobs = [(self, None), *((self._twin(), fold) for fold in folds)]
            in_threads = size >= WORTH_THREADS and not any(map(has_foreign_methods, parts))
            steps = thread_map(grow, jobs, worthwhile=in_threads)[1:]
        self.prune(best_alpha(list(WeakestLinks(self).steps()), steps))
        del context.whole_set, context.columns
        if cleanup:
            self.cleanup()
        return self

    def _twin(self) -> Self:
        twin = copy.copy(self)
        twin.context = copy.copy(self.context)
        return twin

    def _prepare(self, data: Instances) -> Instances:
        """What is done once for the whole set. Gives its columns."""
        require_stock(self, "a tree whose nodes start from their parents' models", "get_new_tree")
        if not (np.isfinite(data.values).all(axis=0) | np.isnan(data.values).all(axis=0)).all():
            raise DataError("An LMTNode needs every value. Use LMT, or ReplaceMissingValues first.", data.source)
        context = self.context
        context.whole_set, context.encoder = data, NominalToBinary()
        columns = context.encoder.apply(data)
        context.columns, context.spans = sample_of(columns), column_spans(columns)
        if context.spans.any():
            context.start = LogisticModel.blank(data.num_classes)
            context.iterations = self.iterations_per_node(context.columns)
        else:
            context.start, context.iterations = LogisticModel.of_class_shares(columns), None
        return columns

    def iterations_per_node(self, columns: Sample) -> int:
        """As many as are best for one model of all rows, unless the options say otherwise. 0 lets each node choose."""
        context = self.context
        if context.num_boosting_iterations < 0 and context.fast_regression:
            return context.booster.perform_boosting(columns, context.start).num_iterations
        return max(context.num_boosting_iterations, 0)

    def build_tree(self, data: Instances | Rows) -> None:
        self.plant(as_rows(data))
        grow_tree(self)

    def plant(self, rows: Rows) -> None:
        super().plant(rows)
        rows._follow("resorted", True)  # the order that a search leaves decides the sons' sums and folds
        if self.context.whole_set is not rows.table.data:
            self._prepare(rows.table.data)
        self.leaf_model = self.context.start

    def grow(self) -> None:
        """Refine the inherited model on the node's rows, and split them if there are enough."""
        data, inherited = self.context.columns.others(self.rows.indices, self.rows.weights), self.leaf_model
        self.leaf_model = model = self.fit_model(data, inherited)
        self.num_regressions = model.num_iterations - inherited.num_iterations
        self.num_incorrect = model.scores(data).errors() if data else 0.0
        if len(data) > self.context.min_num_instances:
            super().grow()
        else:
            self.local_model = NoSplit.of(self.rows)
            self.local_model.reason = "too few rows to be split"
        for son in self.sons:
            son.leaf_model = self.leaf_model

    def fit_model(self, columns: Sample, inherited: LogisticModel) -> LogisticModel:
        """Too few rows for a cross-validation leave the model as it is."""
        if len(columns) < NUM_FOLDS or self.context.iterations is None:
            return inherited
        return self.context.booster.perform_boosting(columns, inherited, self.context.iterations)

    # Pruning

    @property
    def error(self) -> float:
        return self.num_incorrect

    def calculate_alpha(self, errors_below: float, num_leaves: int, total_weight: float) -> float:
        """The error rate that the subtree saves for each leaf that it adds."""
        return (self.error - errors_below) / total_weight / max(num_leaves - 1, 1)

    def held_out_steps(self, test: Rows) -> Steps:
        """Cut the tree back to its root, and give each step's α with the error rate on these rows of the whole set."""
        links, others = WeakestLinks(self), self.context.columns.others
        links.count_errors(
            {
                node: node.leaf_model.scores(others(rows.indices, rows.weights)).errors() if rows else 0.0
                for node, _, rows in reach(self, test)
            }
        )
        return [(alpha, links.held_out_errors / len(test)) for alpha in links.steps()]

    def prune(self, alpha: float) -> None:
        """Cut the weakest link for as long as its α is at most this."""
        links = WeakestLinks(self)
        list(links.steps(alpha))
        for node in links.cut:
            node.make_leaf()

    # Predicting

    def leaf_distributions(self, values: Floats, parent: Self | None) -> Floats:
        require_stock(self, "a leaf that predicts by a logistic model", "prediction")
        table = self._table(values).values
        parts = np.array_split(table, 1 + len(table) * len(self.columns_header.attributes) // CELLS_AT_ONCE)
        return np.concatenate([self.leaf_model.distributions(self.context.encoder.transform(part)) for part in parts])

    def get_probs(self, class_index: int, instance: Instance, weight: float = 1.0) -> float:
        if self.is_leaf:
            return weight * float(self.leaf_distributions(instance.values[None], None)[0, class_index])
        ways = self.ways_on(instance)
        return sum(self.sons[index].get_probs(class_index, instance, share * weight) for index, share in ways)

    def unsmoothed_distributions(self, values: Floats) -> Floats:
        return self.distributions(values)

    @property
    def columns_header(self) -> Header:
        """The attributes that the models' columns refer to."""
        return self.context.encoder.output_header

    def equations(self) -> dict[str, Equation]:
        """The score of each class in the node's own model."""
        return self.leaf_model.equations(self.columns_header)

    # Printing

    def _printer(self) -> Printer:
        numbers = {leaf: number for number, leaf in enumerate(leaves(self), 1)}
        return Printer(
            lambda leaf, *_: (
                f"LM_{numbers[leaf]}:{leaf.num_regressions}/{leaf.leaf_model.num_iterations} ({leaf.weight:.0f})"
            )
        )

    def graph(self) -> str:
        return self._printer().dot(self, "LMTree").replace(" style=filled ]\n", " style=filled]\n")

    def text(self, decimals: int = 2) -> str:
        """The branches, and then each leaf's model."""
        parts = [self._printer().text(self, ": ")[0]]
        parts.append(f"\n\nNumber of Leaves  : \t{self.num_leaves}\n\nSize of the Tree : \t{self.num_nodes}\n")
        number = 0
        for node in preorder(self):
            parts.append("" if node is self else "\n")
            if node.is_leaf:
                number += 1
                parts += f"LM_{number}:", node.leaf_model.text(self.columns_header, self.context.spans, decimals)
        return "".join(parts)

    def __str__(self) -> str:
        return self.text() if hasattr(self, "local_model") else super().__str__()

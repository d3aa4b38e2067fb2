"""An M5 tree, and its four steps: growing, fitting a model at each node, pruning, and smoothing."""

import math
from functools import partial
from operator import attrgetter
from typing import Any, Self

from j48py.core.compare import EPSILON, midpoint
from j48py.core.errors import J48pyError
from j48py.core.threads import thread_map
from j48py.data.instances import Instances
from j48py.kernels import COMPILED
from j48py.kernels.linear.node_models import averaged, list_tested, regress_nodes
from j48py.kernels.rows.sums import moments, squared_error
from j48py.kernels.scan.greedy_growth import count_rows, grow_m5_nodes
from j48py.kernels.scan.m5_scan import M5Scanner
from j48py.linear.elimination import Elimination, Eliminator, LeastSquares
from j48py.linear.model import LinearModel
from j48py.linear.regression import RIDGE
from j48py.trees.candidates import Candidates
from j48py.trees.greedy import Cuts, GreedyNode, sweep
from j48py.trees.growing import grow_in_batches, grow_tree
from j48py.trees.m5 import text
from j48py.trees.m5.split_info import Impurity, YongSplitInfo
from j48py.trees.m5.training_set import TrainingSet
from j48py.trees.moments import Moments
from j48py.trees.node import Context, N
from j48py.trees.pruning import Verdict, prune_tree
from j48py.trees.shortcuts import may_skip
from j48py.trees.split import LEFT, RIGHT, Split
from j48py.trees.walk import leaves, postorder

# As parts of the deviation of all the rows: a node that varies less is not split, and a model that errs less is kept.
PURE_ENOUGH = 0.05
EXACT_ENOUGH = 0.00001
# Below this deviation of the class, Weka's margin between gains would swallow them.
SMALL_DEVIATION = 1e-4
# A cut leaves more than one of so many parts of the rows on each side.
PARTS = 5
# Threads grow a table of so many cells, and fit so many nodes at a time; but above LARGE_ROWS not the top ones.
WORTH_THREADS = 30_000
NODES_IN_A_JOB = 400
LARGE_ROWS = 50_000
# A parent's model counts as much as so many rows of its son.
SMOOTHING_CONSTANT = 15.0
CUT = Verdict("leaf", "", 0.0, 0.0, "")  # with no figures, which only a trace needs


class M5Context(Context):
    min_num_instances: float
    regression_tree: bool
    prune_tree: bool
    smooth_tree: bool
    deviation: float  # of the class, over all the rows
    gain_margin = EPSILON
    offset = 0.0  # the tree is grown on the class less this
    gaps: dict[int, float]  # an attribute's values are not cut between if they are closer


class RuleNode(GreedyNode):
    """A node: its `split` and two `sons` unless it is a leaf, and until `cleanup()` its training `rows`.

    Every node has its own `model`, and that model's `squared_error`. A leaf predicts by its `smoothed_model`, if any.
    """

    __slots__ = ("attributes", "deviation", "model", "num_instances", "parameters", "smoothed_model", "squared_error")

    context: M5Context
    split: YongSplitInfo
    num_instances: int
    deviation: float  # of the class, as the rows arrived
    attributes: tuple[int, ...]  # tested here or below in the grown tree, and so offered to the model
    model: LinearModel
    squared_error: float
    smoothed_model: LinearModel | None
    parameters: int  # of a pruned subtree: those of its leaves, and one for each test

    criterion = Impurity()
    eliminator = Eliminator()
    _stock_criterion = ("Impurity.split_crit_value", "impurity")
    _split_class = YongSplitInfo
    _floor = -math.inf  # a test is taken even if its gain is negative
    _why_best = "it has the greatest reduction"
    _why_none = "no cut leaves over a fifth of the rows on each side"

    def __init__(
        self,
        min_num_instances: float = 4.0,
        *,
        regression_tree: bool = False,
        prune_tree: bool = True,
        smooth_tree: bool = True,
    ) -> None:
        steps = {"regression_tree": regression_tree, "prune_tree": prune_tree, "smooth_tree": smooth_tree}
        self.context, self.sons = M5Context(min_num_instances=min_num_instances, **steps), ()

    def build_classifier(self, data: Instances | TrainingSet, *, cleanup: bool = True) -> Self:
        self.build_tree(data)
        self.fit_models()
        if self.context.prune_tree:
            self.prune()
        if self.context.smooth_tree:
            self.smooth()
        if cleanup:
            self.cleanup()
        return self

    # Growing

    def build_tree(self, data: Instances | TrainingSet) -> None:
        """Grow the full tree, on numeric data with no missing values."""
        self.plant(data if isinstance(data, TrainingSet) else TrainingSet(data))
        if self._grows_as_stock() and self.should_split():
            grow_in_batches(self, partial(grow_m5_nodes, Candidates, YongSplitInfo, midpoint), WORTH_THREADS)
        else:
            grow_tree(self)

    def plant(self, training_set: TrainingSet) -> None:
        """Make this node the root for these rows."""
        context, (rows, offset) = self.context, training_set.rows()
        self._plant(rows)
        count_rows(self)
        context.offset, context.gaps, context.deviation = offset, training_set.gaps, self.deviation
        context.gain_margin = EPSILON * (self.deviation**0.4 if self.deviation < SMALL_DEVIATION else 1)

    def add_sons(self, split: Split) -> None:
        super().add_sons(split)
        if not all(son.rows for son in self.sons):
            raise J48pyError("A test of an M5 tree left no row on one side. Give one that divides the rows.")
        for son in self.sons:
            count_rows(son)

    def reason_to_stop(self) -> str:
        if self.num_instances < self.context.min_num_instances:
            return "too few rows to split"
        is_pure = self.deviation < PURE_ENOUGH * self.context.deviation
        return "the class's deviation is under 5% of that of all rows" if is_pure else ""

    def tie_margin(self) -> float:
        return self.context.gain_margin

    def new_table(self, num_bags: int) -> Moments:
        return Moments(num_bags, self.context.offset)

    def cuts(self, att_index: int) -> Cuts:
        """Those that leave over a fifth of the rows on each side."""
        rows, table = self.rows.sorted_by(att_index), self.new_table(2)
        least = max(1, len(rows) // PARTS)
        table.add_range(LEFT, rows[:least])
        table.add_range(RIGHT, rows[least:])
        middle = rows[least:-least]
        cuts = sweep(table, middle, [row.value(att_index) for row in middle])
        return (cut for cut in cuts if cut[1] - cut[0] >= self.context.gaps[att_index])

    def handle_numeric_attribute(self, att_index: int) -> YongSplitInfo | None:
        if (best := self._best_cut(self.cuts(att_index), -math.inf)) is None:
            return None
        lower, upper, table = best
        gain = self.criterion.split_crit_value(table)
        return YongSplitInfo(att_index, midpoint(lower, upper), gain, round(table.per_bag[LEFT]))

    def _scanner(self) -> Any:
        return self.rows.scanner(M5Scanner, self.context.gaps, PARTS)

    def _scanned_split(self, scanner: Any, att_index: int) -> YongSplitInfo:
        gain, num_left, lower, upper, _, _ = scanner.cut(att_index)
        return YongSplitInfo(att_index, midpoint(lower, upper), gain, num_left)

    # Fitting

    def fit_models(self) -> None:
        """Give every node a model, sons first: it may use just the attributes that are tested at the node or below."""
        nodes: list[RuleNode] = postorder(self)
        list_tested(nodes)
        observer, eliminator = self.context.observer, self.eliminator
        in_kernel = may_skip(self, "fit_model", "eliminations", "get_new_tree") and eliminator._is_the_default()
        if in_kernel and not observer:
            regress = partial(regress_nodes, LinearModel, RIDGE, eliminator.most_strength, eliminator.penalty)
            jobs = [nodes[first : first + NODES_IN_A_JOB] for first in range(0, len(nodes), NODES_IN_A_JOB)]
            if self.num_instances > LARGE_ROWS:  # a regression copies its rows, so the root's goes alone
                regress(jobs.pop())
            thread_map(regress, jobs[::-1], worthwhile=COMPILED and len(jobs) > 2)
            return
        for node in nodes:
            node.fit_model()
            if observer:
                observer.fitted(node)

    def fit_model(self) -> None:
        """Set `model` and `squared_error`: by a linear regression on the attributes that are left, or else the mean."""
        rows, offset = self.rows, self.context.offset
        if self.attributes and not self.context.regression_tree:
            dropped = {each.attribute for each in self.eliminations()}
            fit = self._least_squares([index for index in self.attributes if index not in dropped])
            self.model, self.squared_error = fit.model(), fit.squared_error()
        else:
            count, total, _ = moments(rows)
            self.model, self.squared_error = LinearModel(total / count + offset), squared_error(rows, total / count)

    def eliminations(self) -> list[Elimination]:
        """The attributes that the regression is offered but leaves out, in order."""
        if self.context.regression_tree or not self.attributes:
            return []
        return self.eliminator.eliminate(self._least_squares(list(self.attributes)))

    def _least_squares(self, attributes: list[int]) -> LeastSquares:
        rows = self.rows
        return LeastSquares(rows.values, rows.weights, attributes, self.header.class_index, self.context.offset, RIDGE)

    # Pruning

    def prune(self) -> None:
        """Sons first, replace each subtree by the model at its top, if that is expected to do as well."""

        def judge(node: Self, as_leaf: float, as_tree: float) -> Verdict | None:
            own, below = node.model.num_parameters, 1
            for son in node.sons:
                below += son.parameters if son.sons else son.model.num_parameters
            node.parameters = below
            as_leaf, as_tree = node.adjusted_error(as_leaf, own), node.adjusted_error(as_tree, below)
            is_cut = node.should_prune(as_leaf, as_tree)
            if not node.context.observer:
                return CUT if is_cut else None
            measure = f"Adjusted error ({node.num_instances} rows, {own} parameters against {below})"
            if is_cut:
                reason = "its own model is " + ("expected to do as well" if as_leaf <= as_tree else "all but exact")
                return Verdict("leaf", measure, as_leaf, as_tree, reason)
            return Verdict("tree", measure, as_leaf, as_tree, "the subtree is expected to do better")

        prune_tree(self, attrgetter("squared_error"), judge)

    def adjusted_error(self, squared_error: float, parameters: int) -> float:
        """The root mean squared error on the node's rows, raised to allow for the parameters fitted to them."""
        n = self.num_instances
        return math.sqrt(squared_error / n) * ((n + 2 * parameters) / (n - parameters) if n > parameters else 10.0)

    def should_prune(self, model_error: float, subtree_error: float) -> bool:
        """Given the two adjusted errors."""
        return model_error <= subtree_error or model_error < EXACT_ENOUGH * self.context.deviation

    # Smoothing

    def smooth(self) -> None:
        """Blend each leaf's model with those above it, which evens out the steps between neighbouring leaves."""
        parents = self._parents()
        for leaf in leaves(self):
            ancestors = _ancestors(leaf, parents)
            leaf.smooth_leaf(ancestors)
            if self.context.observer:
                self.context.observer.smoothed(leaf, ancestors)

    def smooth_leaf(self, ancestors: list[Self]) -> None:
        """Set `smoothed_model`, going up through the ancestors from the parent to the root."""
        model, node = self.model, self
        for parent in ancestors:
            model, node = node.blend(model, parent), parent
        self.smoothed_model = model

    def blend(self, model: LinearModel, parent: Self) -> LinearModel:
        """One step up: (n · model + 15 · the parent's model) / (n + 15), for this node's n rows."""
        blended: LinearModel = averaged(model, self.num_instances, parent.model, SMOOTHING_CONSTANT)
        return blended

    def ancestors_of(self, node: Self) -> list[Self]:
        """From the parent of a node of this tree, up to this root."""
        return _ancestors(node, self._parents())

    def _parents(self) -> dict[Self, Self]:
        return {son: node for node in postorder(self, leaves=False) for son in node.sons}

    # As a node of any tree

    @property
    def split_info(self) -> YongSplitInfo:
        return self.split

    @property
    def weight(self) -> float:
        return float(self.num_instances)

    @property
    def error(self) -> float:
        return self.squared_error

    @property
    def root_mean_squared_error(self) -> float:
        """Of the node's own, unsmoothed model."""
        return math.sqrt(self.squared_error / self.num_instances)

    def prediction(self, parent: Self | None = None) -> LinearModel:
        return self.smoothed_model or self.model

    def missing_shares(self) -> list[float]:
        return [son.num_instances / self.num_instances for son in self.sons]

    def __str__(self) -> str:
        return text.tree_and_models(self) if hasattr(self, "model") else f"{type(self).__name__}: No model built yet."


def _ancestors(node: N, parents: dict[N, N]) -> list[N]:
    found = []
    while node in parents:
        node = parents[node]
        found.append(node)
    return found

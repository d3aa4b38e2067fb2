"""An M5 tree, and its four steps: growing, fitting a model at each node, pruning, and smoothing."""

import math
from typing import Any, Self

from j48py.core.compare import EPSILON
from j48py.core.state import State
from j48py.data.instances import Instances
from j48py.kernels.rows.m5_rows import M5Rows
from j48py.kernels.rows.nodes import spawn
from j48py.linear.model import LinearModel
from j48py.linear.regression import Elimination
from j48py.trees.m5 import text
from j48py.trees.m5.batches import fit_in_batches, grow_in_batches
from j48py.trees.m5.split_info import YongSplitInfo
from j48py.trees.m5.training_set import TrainingSet
from j48py.trees.node import Context, N, Node
from j48py.trees.walk import leaves, postorder, preorder

# As parts of the deviation of all the rows: a node that varies less is not split, and a model that errs less is kept.
PURE_ENOUGH = 0.05
EXACT_ENOUGH = 0.00001
# Below this deviation of the class, Weka's margin between gains would swallow them.
SMALL_DEVIATION = 1e-4
# A parent's model counts as much as so many rows of its son.
SMOOTHING_CONSTANT = 15.0


class Settings(Context):
    """The options of one tree, shared by all its nodes, and the `deviation` of the class over all its rows."""

    deviation: float
    gain_margin = EPSILON

    def __init__(self, min_num_instances: float, regression_tree: bool, prune_tree: bool, smooth_tree: bool) -> None:
        self.min_num_instances, self.regression_tree = min_num_instances, regression_tree
        self.prune_tree, self.smooth_tree = prune_tree, smooth_tree


class RuleNode(Node):
    """A node: its `split_info` and two `sons` unless it is a leaf, and until `cleanup()` its training `rows`.

    Every node has its own `model`, and that model's `squared_error`. A leaf predicts by its `smoothed_model`, if any.
    """

    __slots__ = (
        "attributes",
        "model",
        "num_instances",
        "rows",
        "smoothed_model",
        "split_info",
        "squared_error",
        "subtree_error",
        "subtree_parameters",
    )

    context: Settings
    rows: M5Rows
    num_instances: int
    split_info: YongSplitInfo
    attributes: tuple[int, ...]  # tested here or below in the grown tree, and so offered to the model
    model: LinearModel
    squared_error: float
    smoothed_model: LinearModel | None
    subtree_error: float  # while pruning: the squared error of the leaves below, and their parameters and tests
    subtree_parameters: int

    def __init__(
        self,
        min_num_instances: float = 4.0,
        *,
        regression_tree: bool = False,
        prune_tree: bool = True,
        smooth_tree: bool = True,
    ) -> None:
        self.context = Settings(min_num_instances, regression_tree, prune_tree, smooth_tree)
        self.sons = ()

    def build_classifier(self, data: Instances | TrainingSet, *, cleanup: bool = True) -> Self:
        self.build_tree(data)
        self.rows.forget_lists()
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
        if type(self) is RuleNode:
            grow_in_batches(self)
        else:  # a subclass sees all its nodes, in order
            for node in preorder(self):
                node.grow()

    def plant(self, training_set: TrainingSet) -> None:
        """Make this node the root for these rows."""
        context, rows = self.context, training_set.rows()
        context.header, context.flat, context.deviation = training_set.data.header, None, rows.deviation
        context.gain_margin = EPSILON * (rows.deviation**0.4 if rows.deviation < SMALL_DEVIATION else 1)
        self.rows, self.num_instances, self.sons, self.smoothed_model = rows, rows.size, (), None

    def grow(self: Self) -> None:
        """Give this node its test and its sons, unless it is to be a leaf."""
        if self.should_split() and (split := self.best_split()):
            self.split_info = split
            left, right = self.sons = spawn(self, list(split.divide(self.rows)))
            left.num_instances, right.num_instances = left.rows.size, right.rows.size
            left.smoothed_model = right.smoothed_model = None

    def should_split(self) -> bool:
        """Whether there are enough rows, and their class varies enough."""
        context = self.context
        return (
            self.num_instances >= context.min_num_instances and self.rows.deviation >= PURE_ENOUGH * context.deviation
        )

    def best_split(self) -> YongSplitInfo | None:
        """The one of `candidates()` with the greatest gain, even if that is negative; the first on a near tie."""
        cut = self.rows.best_cut(self.context.gain_margin)
        return None if cut is None else YongSplitInfo(*cut)

    def candidates(self) -> list[YongSplitInfo]:
        """Each attribute's best cut that leaves over a fifth of the rows on each side. Ask before the node is split."""
        return [YongSplitInfo(*cut) for cut in self.rows.cuts()]

    # Fitting

    def fit_models(self) -> None:
        """Give every node a model, sons first: it may use just the attributes that are tested at the node or below."""
        self.context.flat = None
        unions: dict[object, tuple[int, ...]] = {}  # a large tree has the same few over and over
        nodes: list[RuleNode] = postorder(self)
        for node in nodes:
            if node.sons:
                left, right = node.sons
                parts = node.split_info.att_index, left.attributes, right.attributes
                if parts not in unions:
                    unions[parts] = tuple(sorted({parts[0], *left.attributes, *right.attributes}))
                node.attributes = unions[parts]
            else:
                node.attributes = ()
        if type(self) is RuleNode:
            fit_in_batches(nodes, not self.context.regression_tree)
        else:
            for node in nodes:
                node.fit_model()

    def fit_model(self) -> None:
        """Set `model` and `squared_error`: by a linear regression, or else the mean."""
        if self.attributes and not self.context.regression_tree:
            self.model, self.squared_error = self.rows.regress(self.attributes, LinearModel)
        else:
            self.model, self.squared_error = self.rows.mean(LinearModel)

    def eliminations(self) -> list[Elimination]:
        """The attributes that the regression was offered but left out, in order."""
        if self.context.regression_tree:
            return []
        return [Elimination(*drop) for drop in self.rows.drops(self.attributes)]

    # Pruning

    def prune(self) -> None:
        """Sons first, replace each subtree by the model at its top, if that is expected to do as well."""
        for node in postorder(self):
            parameters = node.model.num_parameters if node.model.coefficients else 1
            if node.sons:
                left, right = node.sons
                node.subtree_error = left.subtree_error + right.subtree_error
                node.subtree_parameters = left.subtree_parameters + right.subtree_parameters + 1
                as_leaf = node.adjusted_error(node.squared_error, parameters)
                if not node.should_prune(as_leaf, node.adjusted_error(node.subtree_error, node.subtree_parameters)):
                    continue
                node.make_leaf()
            node.subtree_error, node.subtree_parameters = node.squared_error, parameters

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
            leaf.smooth_leaf(_ancestors(leaf, parents))

    def smooth_leaf(self, ancestors: list[Self]) -> None:
        """Set `smoothed_model`, going up through the ancestors from the parent to the root."""
        model, node = self.model, self
        for parent in ancestors:
            model, node = node.blend(model, parent), parent
        self.smoothed_model, self.context.flat = model, None

    def blend(self, model: LinearModel, parent: Self) -> LinearModel:
        """One step up: (n · model + 15 · the parent's model) / (n + 15), for this node's n rows."""
        return model.averaged(self.num_instances, parent.model, SMOOTHING_CONSTANT)

    def ancestors_of(self, node: Self) -> list[Self]:
        """From the parent of a node of this tree, up to this root."""
        return _ancestors(node, self._parents())

    def _parents(self) -> dict[Self, Self]:
        return {son: node for node in postorder(self, leaves=False) for son in node.sons}

    def cleanup(self) -> None:
        """Let go of the training rows."""
        if hasattr(self, "rows"):
            for node in postorder(self):
                del node.rows

    # As a node of any tree

    @property
    def split(self) -> YongSplitInfo:
        return self.split_info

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

    def get_state(self) -> dict[str, Any]:
        state = {"num_instances": self.num_instances, "squared_error": self.squared_error}
        models = {"model": self.model, "smoothed_model": self.smoothed_model}
        test = self.split_info.get_state() if self.sons else {}
        return test | state | {name: model.get_state() for name, model in models.items() if model}

    def set_state(self, state: State) -> int:
        self.num_instances = state["num_instances"].index(least=1)
        self.squared_error = state["squared_error"].number(finite=False, least=0)
        self.model, smoothed = LinearModel.from_state(state["model"], self.header), state["smoothed_model"]
        self.smoothed_model = None if smoothed.is_null else LinearModel.from_state(smoothed, self.header)
        if "attribute" not in state:
            return 0
        self.split_info = YongSplitInfo.from_state(state, self.header)
        return 2

    def __str__(self) -> str:
        return text.tree_and_models(self) if hasattr(self, "model") else f"{type(self).__name__}: No model built yet."


def _ancestors(node: N, parents: dict[N, N]) -> list[N]:
    found = []
    while node in parents:
        node = parents[node]
        found.append(node)
    return found

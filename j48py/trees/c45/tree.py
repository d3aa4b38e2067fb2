"""A C4.5 tree: growing it, and what its leaves predict."""

from typing import Any, Self

from j48py.core.compare import EPSILON
from j48py.core.state import State
from j48py.data.instances import Floats, Instance, Instances
from j48py.data.matching import match_values
from j48py.kernels.rows.nodes import spawn
from j48py.kernels.rows.rows import Rows
from j48py.trees.c45.selection import ModelSelection
from j48py.trees.c45.splits import ClassifierSplitModel, NoSplit, split_model_from_state
from j48py.trees.c45.training_set import as_rows
from j48py.trees.distribution import Distribution
from j48py.trees.node import Context, Node
from j48py.trees.text import tree_dot, tree_text
from j48py.trees.walk import leaves, postorder, preorder


class Settings(Context):
    """The options of one tree, shared by all its nodes. Each kind of pruning reads its own."""

    confidence_factor = 0.25
    subtree_raising = True
    prune_tree = True
    collapse_tree = True
    num_folds = 3
    seed = 1
    holds_rows_out = False

    def __init__(self, selection: ModelSelection, use_laplace: bool) -> None:
        self.selection, self.use_laplace = selection, use_laplace


class ClassifierTree(Node):
    """A node: its `local_model` (a test, or a NoSplit), its `sons`, and until `cleanup()` its training `rows`."""

    __slots__ = ("local_model", "rows")

    context: Settings
    local_model: ClassifierSplitModel
    rows: Rows

    def __init__(self, selection: ModelSelection, *, use_laplace: bool = False) -> None:
        self.context = Settings(selection, use_laplace)
        self.sons = ()

    def build_classifier(self, data: Instances, *, cleanup: bool = True) -> Self:
        self.build_tree(data)
        if cleanup:
            self.cleanup()
        return self

    def build_tree(self, data: Instances | Rows) -> None:
        """Grow the full tree: choose a test for the rows at a node, divide them by it, and go on with each part."""
        self.plant(as_rows(data))
        for node in preorder(self):
            node.grow()

    def plant(self, rows: Rows) -> None:
        """Make this node the root for these rows."""
        whole: Any = rows.table
        self.context.header, self.context.flat = whole.data.header, None
        self.rows, self.sons = rows, ()

    def grow(self) -> None:
        """Give this node its test and its sons, unless it is to be a leaf. Sons are made without `__init__`."""
        self.local_model = model = self.context.selection.select_model(self.rows)
        if model.num_subsets > 1:
            self.sons = spawn(self, model.split(self.rows))
        elif not model.num_subsets:  # a selection of the user's own offered a test that is not valid
            self.local_model = NoSplit.of(self.rows)

    def make_leaf(self) -> None:
        self.local_model = NoSplit(self.local_model.distribution.merged(), "its subtree was removed")
        self.sons, self.context.flat = (), None

    def cleanup(self) -> None:
        """Let go of the training rows."""
        if getattr(self, "rows", None) is not None:
            for node in postorder(self):
                del node.rows

    @property
    def split(self) -> ClassifierSplitModel:
        return self.local_model

    @property
    def distribution(self) -> Distribution:
        return self.local_model.distribution

    @property
    def weight(self) -> float:
        return self.distribution.total

    @property
    def class_weights(self) -> list[float]:
        return self.distribution.per_class

    @property
    def error(self) -> float:
        return self.distribution.num_incorrect

    @property
    def training_errors(self) -> float:
        """The weight that the leaves below misclassify."""
        return sum(leaf.error for leaf in leaves(self))

    @property
    def is_empty(self) -> bool:
        """A leaf that no training row reached."""
        return self.local_model.distribution.total < EPSILON

    def prediction(self, parent: Self | None) -> list[float]:
        distribution = self.local_model.distribution
        if distribution.total < EPSILON:
            distribution = self._evidence(parent)
        return distribution.laplace_probabilities if self.context.use_laplace else distribution.probabilities

    def class_shares(self, parent: Self | None) -> list[float]:
        """The prediction without smoothing."""
        return self._evidence(parent).probabilities

    def _evidence(self, parent: Self | None) -> Distribution:
        """An empty leaf has nothing to go by but its parent's rows."""
        own = self.local_model.distribution
        return own if own.total >= EPSILON or parent is None else parent.local_model.distribution

    def missing_shares(self) -> list[float]:
        distribution = self.local_model.distribution
        return distribution.shares(EPSILON / distribution.total if distribution.total else 1.0)  # none for an empty son

    def distribution_for_instance(self, instance: Instance) -> Floats:
        row: Floats = self.distributions(match_values(instance, self.header))[0]
        return row

    def get_state(self) -> dict[str, Any]:
        return self.local_model.get_state()

    def set_state(self, state: State) -> int:
        self.local_model = model = split_model_from_state(state, self.context.header)
        return 0 if isinstance(model, NoSplit) else model.num_subsets

    def graph(self) -> str:
        return tree_dot(self, "J48Tree", _leaf_text)

    def __str__(self) -> str:
        if not hasattr(self, "local_model"):
            return f"{type(self).__name__}: No model built yet."
        text = tree_text(self, lambda leaf, parent, index: ": " + _leaf_text(leaf, parent, index))
        return f"{text}\n\nNumber of Leaves  : \t{self.num_leaves}\n\nSize of the tree : \t{self.num_nodes}\n"


def _leaf_text(leaf: ClassifierTree, parent: ClassifierTree | None, index: int) -> str:
    return (parent or leaf).local_model.dump_label(index, leaf.header)

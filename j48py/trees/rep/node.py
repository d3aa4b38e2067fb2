"""A node of a REPTree, whatever the kind of class: growing, and reduced-error pruning."""

from typing import Any, Self

from j48py.core.numbers import fixed
from j48py.core.state import State
from j48py.data.instances import Instances
from j48py.kernels.rows.nodes import spawn
from j48py.kernels.rows.rows import Rows
from j48py.trees.node import Context, Node
from j48py.trees.split import SharedSplit
from j48py.trees.text import tree_dot, tree_text
from j48py.trees.walk import postorder, preorder


class REPSplit(SharedSplit):
    __slots__ = ()

    strict = True


class Settings(Context):
    """The options of one tree, shared by all its nodes."""

    scanner: Any = None  # while the tree grows
    least_gain = 1e-6
    least_variance = 0.0
    offset = 0.0  # a numeric class is grown on its values less this

    def __init__(
        self, min_num: float, max_depth: int, min_variance_prop: float, initial_count: float, decimals: int
    ) -> None:
        self.min_num, self.max_depth, self.min_variance_prop = float(min_num), max_depth, min_variance_prop
        self.initial_count, self.decimals = initial_count, decimals


class REPNode(Node):
    """`weight` is that of the growing rows. `pruning_errors` is the held-out error of the leaves below."""

    __slots__ = ("held_out_error", "level", "pruning_errors", "rows", "split", "weight")

    context: Settings
    split: REPSplit
    weight: float
    level: int
    rows: Rows
    held_out_error: float  # of this node as a leaf
    pruning_errors: float

    def __init__(
        self,
        *,
        min_num: float = 2,
        max_depth: int = -1,
        min_variance_prop: float = 1e-3,
        initial_count: float = 0,
        decimals: int = 2,
    ) -> None:
        self.context = Settings(min_num, max_depth, min_variance_prop, initial_count, decimals)
        self.sons = ()

    def build_tree(self, growing: Instances) -> None:
        """Grow the full tree from rows that all have a class."""
        self.context.header, self.context.flat, self.level, self.sons = growing.header, None, 0, ()
        self.plant(growing)
        for node in preorder(self):
            node.grow()
            del node.rows
        self.context.scanner = None

    def grow(self: Self) -> None:
        """Split on the attribute of greatest gain. If that split will not do, no other is tried."""
        settings = self.context
        if self.weight < 2.0 * settings.min_num or self.level == settings.max_depth or self.is_uniform():
            return
        best = settings.scanner.best_split(self.rows)
        if best is None:
            return
        attribute, gain, threshold, shares, weights, totals = best
        second_heaviest = min(weights) if len(weights) == 2 else sorted(weights)[-2]
        if gain > settings.least_gain and second_heaviest >= settings.min_num and second_heaviest > 0.0:
            self.split = REPSplit(attribute, shares, threshold)
            self.sons = spawn(self, self.rows.split(self.split))
            self.describe_sons(weights, totals)

    def prune(self, held_out: Instances) -> None:
        """Sons first, replace each subtree that errs no less on the held-out rows than one leaf would.

        The nodes keep those rows' classes, and from then on predict from both sets: *backfitting*.
        """
        self.context.flat = None
        rows = self.unsorted_rows(held_out)
        self.pruning_errors = self.held_out_error = self.hold_out(rows, self)
        pending = [(self, rows)] if self.sons else []
        while pending:
            node, rows = pending.pop()
            if node.held_out_error == 0.0:
                node.choose_shape(0.0, 0.0)  # no subtree can do better
                continue
            for index, part in enumerate(rows.split(node.split)):
                son = node.sons[index]
                son.pruning_errors = son.held_out_error = son.hold_out(part, node)
                if son.sons:
                    pending.append((son, part))
        for node in postorder(self, leaves=False):
            as_tree = 0.0
            for son in node.sons:
                as_tree += son.pruning_errors
            node.choose_shape(node.held_out_error, as_tree)

    def choose_shape(self, as_leaf: float, as_tree: float) -> str:
        """Become what the held-out errors favour, and say which: "leaf" or "tree"."""
        if as_tree >= as_leaf:
            self.make_leaf()
            return "leaf"
        self.pruning_errors = as_tree
        return "tree"

    def plant(self, growing: Instances) -> None:
        """Make this node the root for these rows."""
        raise NotImplementedError

    def describe_sons(self, weights: list[float], totals: list[Any]) -> None:
        """Give each new son its `level`, and its branch of this node's winning table."""
        raise NotImplementedError

    def is_uniform(self) -> bool:
        """Whether the rows' classes are too much alike to split."""
        raise NotImplementedError

    def unsorted_rows(self, data: Instances) -> Rows:
        raise NotImplementedError

    def hold_out(self, rows: Rows, parent: Self) -> float:
        """Take note of the held-out rows that reach this node, and give its error on them."""
        raise NotImplementedError

    def leaf_text(self, parent: Self | None, _: int) -> str:
        raise NotImplementedError

    def get_state(self) -> dict[str, Any]:
        return self.split.get_state() if self.sons else {}

    def set_state(self, state: State) -> int:
        if "attribute" not in state:
            return 0
        self.split = REPSplit.from_state(state, self.header)
        return self.split.num_subsets

    def branch_text(self, index: int) -> str:
        if self.split.threshold is None:
            return self.split.right_side(index, self.header)
        return f" {('<', '>=')[index]} {fixed(self.split.threshold, self.context.decimals)}"

    def graph(self) -> str:
        return tree_dot(self, "Tree", type(self).leaf_text, lambda node, index: node.branch_text(index).strip())

    def __str__(self) -> str:
        return tree_text(
            self,
            lambda leaf, parent, index: " : " + leaf.leaf_text(parent, index),
            lambda node, index: node.split.left_side(self.header) + node.branch_text(index),
        )

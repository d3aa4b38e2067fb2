"""What the nodes of every tree family have in common."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Self, TypeVar

from j48py.kernels.predict.flat_tree import FlatTree
from j48py.kernels.rows.nodes import spawn
from j48py.trees.walk import branches, leaves, postorder, preorder

if TYPE_CHECKING:
    from j48py.core.state import State
    from j48py.data.header import Header
    from j48py.data.instances import Floats
    from j48py.linear.model import LinearModel
    from j48py.trees.split import Split

N = TypeVar("N", bound="Node")


class Context:
    """What all the nodes of one tree share. A family adds its options."""

    header: Header
    # The table that the tree predicts by, with its root. Whatever changes the tree sets this to None.
    flat: tuple[int, FlatTree] | None = None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"flat": None}


class Node:
    """A node, and so the tree below it. A family supplies `split`, `weight`, `error`, `prediction` and its state."""

    __slots__ = ("context", "sons")

    context: Context
    sons: Sequence[Self]

    @property
    def split(self) -> Split:
        """The test of an inner node."""
        raise NotImplementedError

    @property
    def weight(self) -> float:
        """Of the training rows that reached the node."""
        raise NotImplementedError

    @property
    def class_weights(self) -> Sequence[float] | None:
        """That weight by class; None for a numeric class."""
        return None

    @property
    def error(self) -> float:
        """Of the node as a leaf, on those rows: the weight misclassified, or the summed squared error."""
        raise NotImplementedError

    def prediction(self, parent: Self | None) -> Sequence[float] | LinearModel:
        """What the node answers as a leaf: class probabilities, a list of one number, or a linear model.

        The leaves of one tree all answer in the same form.
        """
        raise NotImplementedError

    def missing_shares(self) -> Sequence[float]:
        """How much each son's answer counts where the tested value is missing."""
        return self.split.shares

    def get_state(self) -> dict[str, Any]:
        """This node alone, with its test if it has one."""
        raise NotImplementedError

    def set_state(self, state: State) -> int:
        """Take what `get_state` gave, trusting none of it, and tell the number of sons."""
        raise NotImplementedError

    def restore(self, header: Header, state: State) -> Self:
        """The reverse of `tree_state`: the saved tree, with this node's class and context."""
        self.context.header, self.context.flat = header, None
        saved = state.items(least=1)
        nodes: list[Self] = spawn(self, saved, False)
        root = link([(node, node.set_state(each)) for node, each in zip(nodes, saved, strict=True)])
        return root or state.refuse("a list of the nodes of one whole tree")

    @property
    def header(self) -> Header:
        return self.context.header

    @property
    def is_leaf(self) -> bool:
        return not self.sons

    @property
    def num_leaves(self) -> int:
        return len(leaves(self))

    @property
    def num_nodes(self) -> int:
        return len(postorder(self))

    @property
    def depth(self) -> int:
        """The most tests on a path from here."""
        return max((depth + 1 for depth, _, _, _ in branches(self)), default=0)

    def make_leaf(self) -> None:
        self.sons = ()
        self.context.flat = None

    def distributions(self, values: Floats) -> Floats:
        """Rows by classes, for valid values under the tree's own header."""
        flat = self.context.flat
        if flat is None or flat[0] != id(self):
            flat = self.context.flat = id(self), FlatTree(self)
        return flat[1].predict(values, self)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickled and copied as a list of nodes, where following the sons would recurse."""
        nodes = []
        for node in preorder(self):
            state: Any = object.__getstate__(node)
            attributes = (state[0] or {}) | state[1]
            nodes.append((type(node), len(attributes.pop("sons")), attributes))
        return _unpickle, (nodes,)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.num_nodes} nodes>"


def tree_state(root: Node) -> list[dict[str, Any]]:
    """The nodes' states in preorder. Each test tells how many sons follow."""
    return [node.get_state() for node in preorder(root)]


def link(nodes: Sequence[tuple[N, int]]) -> N | None:
    """Join (node, number of sons) pairs in preorder into a tree; None if they are not exactly one."""
    subtrees: list[N] = []
    for node, num_sons in reversed(nodes):
        if num_sons > len(subtrees):
            return None
        node.sons = [subtrees.pop() for _ in range(num_sons)]
        subtrees.append(node)
    return subtrees[0] if len(subtrees) == 1 else None


def _unpickle(nodes: list[tuple[type[Node], int, dict[str, Any]]]) -> Node | None:
    made = [(object.__new__(cls), num_sons) for cls, num_sons, _ in nodes]
    for (node, _), (_, _, attributes) in zip(made, nodes, strict=True):
        for name, value in attributes.items():
            setattr(node, name, value)
    return link(made)

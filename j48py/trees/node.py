"""What the nodes of every tree family have in common."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Self, TypeVar

import numpy as np

from j48py.core.errors import DataError, J48pyError
from j48py.core.overrides import Overridable, is_stock, require_stock
from j48py.data.instances import Floats, Instance, Instances
from j48py.data.matching import match_values
from j48py.kernels.base.watched import Watched
from j48py.kernels.rows.sons import new_sons
from j48py.kernels.text.columns import link
from j48py.linear.model import LinearModel
from j48py.trees.flattening import flat_tree
from j48py.trees.memory import Memory, fields_of
from j48py.trees.observer import Observer, observer_for
from j48py.trees.shortcuts import may_skip
from j48py.trees.split import Split, Ways, deal, routes_by_data
from j48py.trees.training import unsorted_rows
from j48py.trees.walk import branches, leaves, postorder, preorder, reach

if TYPE_CHECKING:
    from j48py.data.header import Header
    from j48py.kernels.rows.rows import Rows

N = TypeVar("N", bound="Node")
MOST_IDLE_LEVELS = 100  # below this, a test that divides nothing is taken for an endless loop
WHAT_A_LEAF_IS = "A leaf is a node without sons. To stop early override grow, and to cut a tree back call make_leaf()."


class Context:
    """What all the nodes of one tree share. A family adds its options."""

    header: Header
    observer: Observer | None = None
    makes_stock_sons = False  # whether a kernel may stand in for `get_new_tree`
    arguments: tuple[Any, ...] | None = None  # the root's, if its class has an `__init__` of the user's

    def __init__(self, **options: Any) -> None:
        self.memory: Memory[Any] = Memory()
        for name, value in options.items():
            object.__setattr__(self, name, value)

    def __setattr__(self, name: str, value: Any) -> None:
        object.__setattr__(self, name, value)
        self.memory.kept.clear()


class Node(Watched, Overridable):
    """A node, and so the tree below it: its `sons`, its `level` below the root, and while it is built its `rows`.

    After pruning it has the `cost` of the leaves below it. A family supplies `grow`, `split`, `weight`, `error`
    and `prediction`.
    """

    __slots__ = ("_arguments", "_is_grown", "context", "cost", "level", "rows", "sons")

    context: Context
    sons: Sequence[Self]
    level: int
    rows: Rows
    cost: float
    _arguments: tuple[Any, ...] | None
    _is_grown: bool

    if TYPE_CHECKING:

        @property
        def split(self) -> Split: ...
        @property
        def weight(self) -> float:
            """Of the training rows that reached the node."""

        @property
        def error(self) -> float:
            """Of the node as a leaf, on those rows: the weight misclassified, or the summed squared error."""

        @property
        def reason(self) -> str:
            """Why it got its test, or none."""

    def __new__(cls, *arguments: Any, **keywords: Any) -> Self:
        node = Watched.__new__(cls)
        node._arguments = None if is_stock(cls, "__init__") else (arguments, keywords)
        return node

    @property
    def header(self) -> Header:
        return self.context.header

    @property
    def class_weights(self) -> Sequence[float] | None:
        """The weight of its training rows by class; None for a numeric class."""
        return None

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

    # Growing

    def _plant(self, rows: Rows) -> None:
        """Make this node the root for these rows."""
        require_stock(self, "a tree", "is_leaf", advice=WHAT_A_LEAF_IS)
        context, observe = self.context, observer_for.get()
        self.rows, self.sons, self.level = rows, (), 0
        context.header, context.arguments = rows.header, getattr(self, "_arguments", context.arguments)
        context.makes_stock_sons = context.arguments is None and may_skip(self, "get_new_tree")
        context.observer = rows.table.observer = observe and observe(self)

    def grow(self) -> None:
        """Give this node its test and its sons, unless it is to be a leaf."""
        raise NotImplementedError

    def add_sons(self: Self, split: Split) -> None:
        """Divide the rows by this test, and make a son for each part."""
        parts = split.split(self.rows)
        if self.level > MOST_IDLE_LEVELS and sum(map(bool, parts)) < 2:
            raise J48pyError(f"{type(split).__name__} keeps sending all the rows down one branch. Make a leaf there.")
        if self.context.makes_stock_sons:
            self.sons = new_sons(self, parts)
            return
        sons = []
        for rows in parts:
            son = self.get_new_tree(rows)
            if son.context is not self.context and not hasattr(son, "rows"):  # an override made it by its constructor
                son._plant(rows)
                son.level, son.context.observer = self.level + 1, self.context.observer
                rows.table.observer = self.context.observer
            sons.append(son)
        self.sons = sons

    def get_new_tree(self, rows: Rows) -> Self:
        """A son for these rows, which is grown later. An `__init__` of your own is run with the root's arguments."""
        context = self.context
        made = context.arguments
        son = Watched.__new__(type(self)) if made is None else type(self)(*made[0], **made[1])
        son.context, son.rows, son.sons, son.level = context, rows, (), self.level + 1
        return son

    def make_leaf(self) -> None:
        self.sons = ()

    def cleanup(self) -> None:
        """Let go of the training rows."""
        for node in postorder(self):
            node.rows = None  # type: ignore[assignment]

    # Predicting

    def prediction(self, parent: Self | None) -> Sequence[float] | LinearModel:
        """What the node answers as a leaf: class probabilities, a list of one number, or a linear model.

        The leaves of one tree all answer in the same form.
        """
        raise NotImplementedError

    def leaf_distributions(self, values: Floats, parent: Self | None) -> Floats:
        """Rows by classes, for the rows that reach this leaf. Override it to put a model of any kind in the leaves."""
        answer = self.prediction(parent)
        if isinstance(answer, LinearModel):
            return answer.predict(values)[:, None]
        return np.tile(np.array(answer, np.float64), (len(values), 1))

    def missing_shares(self) -> Sequence[float]:
        """How much each son's answer counts where the tested value is missing."""
        return self.split.shares

    def ways_on(self, instance: Instance) -> Ways:
        """(son, share) for each son that has a say in a row's prediction."""
        if is_stock(self.split, "weights", "ways") and self.split.weights(instance) is not None:
            return [(index, share) for index, share in enumerate(self.missing_shares()) if share > 0]
        return self.split.ways(instance)

    def route(self, values: Floats) -> Iterator[tuple[Self, Self | None, Rows]]:
        """Each leaf that some of these rows reach, with its parent and those rows, whose weights are their shares."""

        def divide(node: Node, rows: Rows) -> list[Rows]:
            if not rows:
                return []
            if may_skip(node, "ways_on") and rows.table.remembered(routes_by_data, type(node.split)):
                return rows.split(node.split, node.missing_shares)
            return deal(rows, len(node.sons), node.ways_on)

        require_stock(self, "a tree", "is_leaf", advice=WHAT_A_LEAF_IS)
        arrivals = reach(self, unsorted_rows(self._table(values)), divide)
        return ((node, parent, rows) for node, parent, rows in arrivals if rows and not node.sons)

    def distributions(self, values: Floats) -> Floats:
        """Rows by classes, for values under the tree's own header."""
        if is_stock(self, "distribution_for_instance"):
            return self._answers(values, "prediction")
        rows = [self.distribution_for_instance(row) for row in self._table(values)]
        return np.array(rows, np.float64).reshape(len(values), self.header.num_classes)

    def distribution_for_instance(self, instance: Instance) -> Floats:
        row: Floats = self._answers(match_values(instance, self.header), "prediction")[0]
        return row

    def _answers(self, values: Floats, answer: str) -> Floats:
        flat = flat_tree(self, answer, values)
        return self._routed(values, answer) if flat is None else flat.predict(values, self)

    def _routed(self, values: Floats, answer: str) -> Floats:
        """Each row's shares go to their leaves, and those answer."""
        sums = np.zeros((len(values), self.header.num_classes))
        for leaf, parent, rows in self.route(values):
            own = (
                leaf.leaf_distributions(rows.values, parent)
                if answer == "prediction"
                else getattr(leaf, answer)(parent)
            )
            sums[rows.indices] += rows.weights[:, None] * own
        return sums

    def _table(self, values: Floats) -> Instances:
        if values.ndim != 2 or values.shape[1] != len(self.header.attributes):
            raise DataError(
                f"Each row must have the tree's {len(self.header.attributes)} values, the class among them."
            )
        return Instances.trusted(self.header, values.view())

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickled and copied as a list of nodes, where following the sons would recurse."""
        return _unpickle, ([(type(node), len(node.sons), fields_of(node) | {"sons": ()}) for node in preorder(self)],)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.num_nodes} nodes>"


def _unpickle(nodes: list[tuple[type[Node], int, dict[str, Any]]]) -> Any:
    made = [Watched.__new__(cls) for cls, _, _ in nodes]
    for node, (_, _, fields) in zip(made, nodes, strict=True):
        for name, value in fields.items():
            setattr(node, name, value)
    return link(made, [num_sons for _, num_sons, _ in nodes])

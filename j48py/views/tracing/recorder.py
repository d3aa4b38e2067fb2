"""Numbers the nodes of a build, and keeps the steps that were asked for."""

import copy
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np

from j48py.data.instances import Instances
from j48py.kernels.rows.rows import Rows
from j48py.models.trees.tree_model import TreeModel
from j48py.trees.node import Node
from j48py.trees.walk import preorder
from j48py.views.cards import Card, make_card
from j48py.views.tracing.steps import Growth, Pruning, Step, Trace
from j48py.views.wording import branch_text


class Place(NamedTuple):
    number: int
    depth: int
    branch: str
    parent: Node | None
    levels_left: float  # below it that are wanted; negative if it is not wanted itself


class Recorder:
    growing: Instances  # for the families whose nodes do not keep it

    def __init__(self, node: int, depth: int | None, tie_margin: float) -> None:
        self.start, self.levels, self.tie_margin = node, float("inf") if depth is None else depth, tie_margin
        self.places: dict[Node, Place] = {}
        self.steps: list[Step] = []
        self.changes: list[dict[int, Card]] = [{}]

    def place(self, node: Node, parent: Node | None = None, index: int = 0) -> Place:
        """A node is numbered when it is first met."""
        if node not in self.places:
            number = len(self.places)
            depth, branch, left = 0, "the root", -1.0
            if parent is not None:
                above = self.places[parent]
                depth, branch, left = (
                    above.depth + 1,
                    branch_text(parent.split, index, parent.header),
                    above.levels_left,
                )
            self.places[node] = Place(number, depth, branch, parent, self.levels if number == self.start else left - 1)
        return self.places[node]

    def wants(self, node: Node) -> bool:
        return self.place(node).levels_left >= 0

    def record(self, node: Node, kind: Callable[..., Step], changed: Iterable[Node] = (), **facts: Any) -> None:
        """After a decision at a node, which has `changed` these nodes."""
        self.changes[-1].update(self._cards(changed))
        if self.wants(node):
            place = self.places[node]
            self.steps.append(kind(node=place.number, depth=place.depth, branch=place.branch, **facts))
            self.changes.append({})

    def grown(self, node: Node, kind: type[Growth] = Growth, **facts: Any) -> None:
        self.place(node)
        sons = tuple(self.place(son, node, index).number for index, son in enumerate(node.sons))
        self.record(
            node,
            kind,
            [node],
            header=node.header,
            weight=node.weight,
            class_weights=None if node.class_weights is None else tuple(node.class_weights),
            split=copy.copy(node.split) if sons else None,  # raising a subtree recounts the original
            sons=sons,
            **facts,
        )

    def pruned(self, node: Node, verdict: str, **facts: Any) -> str:
        if verdict == "branch":
            for son in node.sons:
                self.places[son] = self.places[son]._replace(parent=node)
        changed = {"leaf": [node], "branch": preorder(node), "tree": []}[verdict]
        self.record(node, Pruning, changed, verdict=verdict, **facts)
        return verdict

    def held_out(self, node: Node, verdict: str, as_leaf: float, as_tree: float, reason: str = "") -> str:
        """A step of reduced-error pruning."""
        measure = "Held-out squared error" if node.class_weights is None else "Held-out errors"
        reason = reason or ("the subtree does no better" if verdict == "leaf" else "the subtree does better")
        return self.pruned(node, verdict, measure=measure, as_leaf=as_leaf, as_tree=as_tree, reason=reason)

    def finish(self, model: TreeModel) -> Trace:
        self.changes[-1] = self._cards(preorder(model.root))
        return Trace(model, self.steps, self.changes)

    def _cards(self, nodes: Iterable[Node]) -> dict[int, Card]:
        cards = {}
        for node in nodes:
            place, sons = self.place(node), [self.places[son].number for son in node.sons]
            cards[place.number] = make_card(node, place.parent, sons, self.tie_margin)
        return cards


class Arrivals:
    """The rows at a node, noted before its sons take them."""

    def __init__(self, rows: Rows, data: Instances) -> None:
        self.values, self.indices, self.weights = data.values, rows.indices.copy(), rows.weights

    def sharing(self, node: Node) -> dict[str, Any]:
        """What a Growth says of the rows that miss the tested value."""
        if node.is_leaf:
            return {}
        missing = self.weights[np.isnan(self.values[self.indices, node.split.att_index])].sum()
        return {"missing": float(missing), "shares": tuple(node.split.shares)}

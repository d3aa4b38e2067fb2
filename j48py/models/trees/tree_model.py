"""What the schemes that build one tree have in common."""

import functools
from collections.abc import Callable, Collection
from typing import Any, Self

from j48py.core.collector import collector_paused
from j48py.core.errors import J48pyError
from j48py.core.guards import guard_methods
from j48py.core.options import learnt, with_options
from j48py.core.overrides import all_stock, has_foreign_methods, is_stock
from j48py.data.instances import Floats, Instances
from j48py.linear.model import LinearModel
from j48py.models.made_of_parts import MadeOfParts
from j48py.trees.flattening import BY_ROW, ROUTES, classes_of
from j48py.trees.node import Node
from j48py.trees.walk import postorder

SHOW_IT = "Override a test's which_subset, and its right_side too."


@with_options
class TreeModel(MadeOfParts):
    """A scheme whose model is the tree at `root`."""

    root: Node = learnt()

    def __init_subclass__(cls) -> None:
        guard_methods(cls, _only_of_printed_tests, "graph")
        super().__init_subclass__()

    def build_unchecked(self, data: Instances) -> Self:
        with collector_paused:
            return super().build_unchecked(data)

    def tree_values(self, values: Floats) -> Floats:
        """Rows as the tree sees them, under `root.header`. A scheme that filters its data first overrides this."""
        return values

    def distributions(self, values: Floats) -> Floats:
        return self.root.distributions(self.tree_values(values))

    def used_attributes(self) -> Collection[int]:
        unfiltered = is_stock(self, "TreeModel.tree_values")
        return attributes_read(self.root) if unfiltered else self.header.predictors

    def uses(self, index: int) -> bool:
        """Remembered only until the tree is edited."""
        if "root" not in vars(self):
            return super().uses(index)
        memory, key = self.root.context.memory, (id(self.root), "used")
        if not (kept := memory.recall(key)):
            memory.offer(key, kept := (frozenset(self.used_attributes()),), postorder(self.root))
        return index in kept[0]

    def measures(self) -> dict[str, float]:
        return {"measureTreeSize": self.root.num_nodes}

    def _deciding_classes(self) -> set[type]:
        return classes_of(postorder(self.root))

    def _require_printed_tests(self, job: str) -> None:
        if method := self._unprinted_branching():
            raise J48pyError(f"Rows take their branches by {method}, which {job} cannot show. {SHOW_IT}")


def _only_of_printed_tests(graph: Callable[[Any], str]) -> Callable[[Any], str]:
    @functools.wraps(graph)
    def guarded(self: TreeModel) -> str:
        self._require_printed_tests("graph")
        return graph(self)

    return guarded


def attributes_read(root: Node) -> Collection[int]:
    """By a tree's tests and its leaves' linear models, as indices in its own header."""
    inner, classes = postorder(root, leaves=False), classes_of(postorder(root))
    by_row = (*ROUTES, *BY_ROW, "Node.distributions", "distribution_for_instance")
    if not all_stock(classes, *by_row) or any(map(has_foreign_methods, classes)):
        return root.header.predictors
    used = {node.split.att_index for node in inner}
    leaves = ((son, node) for node in inner for son in node.sons if not son.sons) if inner else [(root, None)]
    for leaf, parent in leaves:
        answer = leaf.prediction(parent)
        if not isinstance(answer, LinearModel):  # and then no leaf's is
            return used if isinstance(answer, Collection) else root.header.predictors
        used.update(answer.attributes)
    return used

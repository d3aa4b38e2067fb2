"""A C4.5 tree: growing it, and what its leaves predict."""

from typing import Any, Self

import numpy as np

from j48py.core.compare import EPSILON
from j48py.core.errors import J48pyError
from j48py.core.overrides import all_stock, is_stock
from j48py.data.header import Header
from j48py.data.instances import Floats, Instance, Instances
from j48py.kernels.rows.rows import Rows
from j48py.trees.c45.selection import ModelSelection
from j48py.trees.c45.split_model import ClassifierSplitModel, NoSplit, label_text
from j48py.trees.c45.splits import C45Split
from j48py.trees.c45.stock_growth import grown_by_shortcut
from j48py.trees.c45.training_set import as_rows
from j48py.trees.distribution import Distribution
from j48py.trees.flattening import BY_CLASS, classes_of
from j48py.trees.growing import grow_tree
from j48py.trees.node import Context, Node
from j48py.trees.shortcuts import allow_recursion, may_skip
from j48py.trees.text import Printer
from j48py.trees.walk import leaves, postorder

BY_LEAF = ("prediction", "leaf_distributions", "route")


class C45Context(Context):
    """Each kind of pruning reads its own options."""

    selection: ModelSelection
    use_laplace: bool
    confidence_factor = 0.25
    subtree_raising = True
    prune_tree = True
    collapse_tree = True
    num_folds = 3
    seed = 1


class ClassifierTree(Node):
    """A node: its `local_model` (a test, or a NoSplit), its `sons`, and until `cleanup()` its training `rows`."""

    __slots__ = ("local_model",)

    context: C45Context
    local_model: ClassifierSplitModel
    split: ClassifierSplitModel

    def __init__(self, selection: ModelSelection, *, use_laplace: bool = False, **options: Any) -> None:
        self.context, self.sons = C45Context(selection=selection, use_laplace=use_laplace, **options), ()

    def build_classifier(self, data: Instances, *, cleanup: bool = True) -> Self:
        self.build_tree(data)
        if cleanup:
            self.cleanup()
        return self

    def build_tree(self, data: Instances | Rows) -> None:
        """Grow the full tree: choose a test for the rows at a node, divide them by it, and go on with each part."""
        self.plant(as_rows(data))
        if not grown_by_shortcut(self):
            grow_tree(self)

    def plant(self, rows: Rows) -> None:
        """Make this node the root for these rows."""
        self._plant(rows)

    def grow(self) -> None:
        self.local_model = model = self.context.selection.select_model(self.rows)
        if not model.check_model():  # a selection of the user's own may offer one that is not valid
            self.local_model = NoSplit.of(self.rows)
        elif model.num_subsets > 1:
            self.add_sons(model)

    def make_leaf(self) -> None:
        self.local_model, self.sons = NoSplit(self.local_model.distribution.merged(), "its subtree was removed"), ()

    @property
    def reason(self) -> str:
        selection = self.context.selection
        if self.sons and all_stock([type(selection)], "select_model", "choose_attribute"):
            return "the best gain ratio among the tests with at least average gain"
        return getattr(self.local_model, "reason", "") or f"{type(selection).__name__} says so"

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
        return self.local_model.distribution.num_incorrect

    @property
    def training_errors(self) -> float:
        """The weight that the leaves below misclassify."""
        return sum(leaf.error for leaf in leaves(self))

    @property
    def is_empty(self) -> bool:
        """A leaf that no training row reached."""
        return self.local_model.distribution.total < EPSILON

    def get_probs(self, class_index: int, instance: Instance, weight: float = 1.0) -> float:
        """The probability of a class for a row, of which this much has come here."""
        model = self.local_model
        class_prob = model.class_prob_laplace if self.context.use_laplace else model.class_prob
        if self.is_leaf:
            return weight * class_prob(class_index, instance, -1)
        probability = 0.0
        for index, share in self.ways_on(instance):
            son = self.sons[index]
            if son.is_empty:  # it has nothing to go by but this node's rows
                probability += share * weight * class_prob(class_index, instance, index)
            else:
                probability += son.get_probs(class_index, instance, share * weight)
        return probability

    def prediction(self, parent: Self | None) -> list[float]:
        """What `get_probs` comes to at a leaf, for any row."""
        distribution = (parent if parent and self.is_empty else self).local_model.distribution
        return distribution.laplace_probabilities if self.context.use_laplace else distribution.probabilities

    def class_shares(self, parent: Self | None) -> list[float]:
        """The prediction without smoothing."""
        return (parent if parent and self.is_empty else self).local_model.distribution.probabilities

    def missing_shares(self) -> list[float]:
        return [0.0 if son.is_empty else share for son, share in zip(self.sons, self.local_model.shares, strict=True)]

    def unsmoothed_distributions(self, values: Floats) -> Floats:
        """What a class is chosen by. If an override has a part in the prediction, that is the prediction itself."""
        asked = (*BY_CLASS, *BY_LEAF, "distributions", "distribution_for_instance", "laplace_probabilities")
        is_own = all_stock(classes_of(postorder(self)), *asked)
        return self._answers(values, "class_shares") if is_own else self.distributions(values)

    def _routed(self, values: Floats, answer: str) -> Floats:
        classes = classes_of(postorder(self))
        asks_by_class, asks_by_leaf = not all_stock(classes, *BY_CLASS), not all_stock(classes, *BY_LEAF)
        if asks_by_class and asks_by_leaf:
            raise J48pyError(f"Override one of {', '.join(BY_CLASS)}, or one of {', '.join(BY_LEAF)}; not both.")
        if asks_by_leaf or answer != "prediction" or (may_skip(self) and not asks_by_class):
            return super()._routed(values, answer)
        for plain, smoothed in ("class_prob", "class_prob_laplace"), ("prob", "laplace_prob"):
            if self.context.use_laplace and all_stock(classes, smoothed) and not all_stock(classes, plain):
                raise J48pyError(f"With Laplace's smoothing a tree asks {smoothed}, not {plain}. Override that too.")
        allow_recursion(self.depth)
        labels = range(self.header.num_classes)
        rows = [[self.get_probs(label, row, 1.0) for label in labels] for row in self._table(values)]
        return np.array(rows, np.float64).reshape(len(values), len(labels))

    def graph(self) -> str:
        return c45_printer(self.header).dot(self, "J48Tree")

    def __str__(self) -> str:
        if not hasattr(self, "local_model"):
            return f"{type(self).__name__}: No model built yet."
        text, num_leaves, num_nodes = c45_printer(self.header).text(self, ": ")
        return f"{text}\n\nNumber of Leaves  : \t{num_leaves}\n\nSize of the tree : \t{num_nodes}\n"


ClassifierTree.split = ClassifierTree.local_model  # one slot, under two names


def _leaf_text(leaf: ClassifierTree, parent: ClassifierTree | None, index: int) -> str:
    """From the parent's bag, as in Weka; but a leaf that is the user's, or was edited, speaks for itself."""
    own = leaf.local_model
    if not is_stock(leaf, "prediction"):
        label = int(np.argmax(leaf.prediction(parent)))
        return label_text(leaf.header, label, leaf.weight, leaf.weight - leaf.class_weights[label])
    if parent and type(own) is NoSplit and index < (whole := parent.local_model.distribution).num_bags:
        bag = whole.bag(index)
        if abs(bag.total - own.distribution.total) < 0.005 and bag.max_class == own.distribution.max_class:
            return parent.local_model.dump_label(index, leaf.header)
    return own.dump_label(0, leaf.header)


def c45_printer(header: Header) -> Printer:
    kinds = C45Split, NoSplit, Distribution
    return Printer(_leaf_text, kinds=kinds, decimals=6, labels=header.class_attribute.values)

"""RandomTree: an unpruned tree whose nodes each choose among a few attributes drawn at random."""

from collections.abc import Collection
from typing import Any, ClassVar, Self

import numpy as np

from j48py.core.errors import J48pyError, OptionError
from j48py.core.kinds import integer, real
from j48py.core.options import learnt, option, with_options
from j48py.core.overrides import is_stock
from j48py.core.state import State
from j48py.data import folds
from j48py.data.header import Header
from j48py.data.instances import Floats, Instances
from j48py.kernels.forest.votes import PackedTree
from j48py.models.base import Classifier
from j48py.models.capabilities import Capabilities
from j48py.models.rules.zero_r import ZeroR
from j48py.models.saving.random import arrays_from_state, arrays_state
from j48py.models.saving.rep import read_rep_tree, rep_tree_state
from j48py.models.trees.tree_model import TreeModel
from j48py.trees.random import packing
from j48py.trees.random.context import num_tries
from j48py.trees.random.node import RandomNode
from j48py.trees.random.nursery import Nursery
from j48py.trees.random.stock import grows_as_stock, node_class, predicts_as_stock


@with_options
class RandomTreeOptions(Classifier):
    """Those that a tree and a forest have alike."""

    randomizable: ClassVar[bool] = True

    min_num: float = option(1.0, "-M", "A node of less than twice this weight is a leaf.", real(0))
    min_variance_prop: float = option(
        1e-3, "-V", "Numeric class: a node whose variance is below this share of the root's is a leaf.", real(0)
    )
    seed: int = option(1, "-S", "The seed for the random draws.", integer())
    max_depth: int = option(0, "-depth", "Greatest depth; 0 for no limit.", integer(), shown="changed")
    num_folds: int = option(
        0, "-N", "Hold out one of so many folds, and predict from that: backfitting.", integer(), shown="changed"
    )
    allow_unclassified_instances: bool = option(False, "-U", "A leaf that got no rows gives no answer.")
    break_ties_randomly: bool = option(False, "-B", "Of equally good attributes, take the first drawn.")
    num_decimal_places: int = option(
        2, "-num-decimal-places", "Decimals in the printed text.", integer(0, 100), shown="changed"
    )

    def check_options(self) -> None:
        super().check_options()
        if self.num_folds == 1:
            raise OptionError("-N (num_folds) must be at least 2, or 0 for no backfitting.")


K_HELP = "How many attributes each node draws; 0 for log2(their number) + 1."


@with_options
class RandomTree(RandomTreeOptions, TreeModel):
    """A tree for a nominal or a numeric class, mostly used in a RandomForest.

    A stock tree is grown and kept as arrays. Its nodes are made when `root` is asked for, and decide from then on.
    """

    flag_order: ClassVar[str] = (
        "-K -M -V -S -depth -N -U -B -output-debug-info -do-not-check-capabilities -num-decimal-places"
    )

    k_value: int = option(0, "-K", K_HELP, integer())

    _tree: PackedTree | RandomNode = learnt()

    @property
    def capabilities(self) -> Capabilities:
        """In a sample that has no row with a class, the tree abstains."""
        return Capabilities(nominal_class=True, numeric_class=True, needs_rows=False)

    @property  # type: ignore[misc, override]
    def root(self) -> RandomNode:
        self._tree = self._nodes()
        return self._tree

    @root.setter
    def root(self, node: RandomNode) -> None:
        self._tree = node

    def make_tree(self) -> RandomNode:
        """The root, not yet grown. Override this to have RandomTree use a node class of your own."""
        return node_class(self.header)(
            k_value=self.k_value,
            min_num=self.min_num,
            min_variance_prop=self.min_variance_prop,
            max_depth=self.max_depth,
            allow_unclassified_instances=self.allow_unclassified_instances,
            break_ties_randomly=self.break_ties_randomly,
            decimals=self.num_decimal_places,
        )

    def learn(self, data: Instances) -> None:
        growing, held_out = data.without_missing_class(), None
        random, root = growing.get_random_number_generator(self.seed), self.make_tree()
        if not self.header.predictors:
            growing = _as_zero_r_counts(growing)
        elif self.num_folds > 0 and len(growing):
            fold = folds.cut_fold(folds.dealt(growing, self.num_folds, random), self.num_folds, 1, random)
            growing, held_out = growing.take(fold.train), growing.take(fold.test)

        if grows_as_stock(root, self.header):
            self._tree = Nursery(growing, root.context).grow(
                np.arange(len(growing), dtype=np.int64), growing.weights, random
            )
        else:
            root.build_tree(growing, random)
            self._tree = root
        if held_out is not None:
            self.root.backfit(held_out)
            if root is not self._tree:  # and so it is a stock tree
                self._tree = packing.pack(self.root) or self.root

    def _adopt(self, header: Header, tree: PackedTree) -> Self:
        """Become a tree that was grown elsewhere with these options."""
        vars(self).update(header=header, training_prior=None, _used=None, _trained_with={}, _tree=tree)
        return self

    def _nodes(self) -> RandomNode:
        """The tree as nodes, which are kept only by `root`."""
        if not isinstance(self._tree, PackedTree):
            return self._tree
        root = self.make_tree()
        root.context.header, root.context.allow_unclassified_instances = self.header, self._tree.empty_abstains
        return packing.unpack(self._tree, root)

    def _as_arrays(self) -> PackedTree | None:
        return self._tree if isinstance(self._tree, PackedTree) else packing.pack(self._tree)

    def _deciding_arrays(self) -> PackedTree | None:
        """None once the nodes decide, or must for the sake of an override."""
        as_stock = is_stock(self, "RandomTree.root", "TreeModel.tree_values") and predicts_as_stock(self.header)
        return self._tree if as_stock and isinstance(self._tree, PackedTree) else None

    def _deciding_classes(self) -> set[type]:
        return set() if self._deciding_arrays() else super()._deciding_classes()

    def distributions(self, values: Floats) -> Floats:
        if tree := self._deciding_arrays():
            return packing.answers(tree, values, self.header)
        return super().distributions(values)

    def used_attributes(self) -> Collection[int]:
        if tree := self._deciding_arrays():
            return np.flatnonzero(np.bincount(packing.arrays_of(tree).attributes)).tolist()
        return super().used_attributes()

    @property
    def impurity_decreases(self) -> Floats:
        """For each attribute: the summed gain of the splits on it, as they were grown, and their number."""
        source = packing.arrays_of(self._tree) if isinstance(self._tree, PackedTree) else self._tree.context
        if np.isnan(source.gains).any():
            raise J48pyError("Weka saved this tree without its gains. Train it again, or use j48py.importances.")
        return np.column_stack([source.gains, source.uses])

    def get_options(self) -> list[str]:
        """Those of a built tree show how many attributes it drew."""
        tokens = super().get_options()
        if self.is_built and self.header.predictors:
            tokens[tokens.index("-K") + 1] = str(num_tries(self.k_value, len(self.header.predictors)))
        return tokens

    def describe(self) -> str:
        root = self._nodes()
        if not self.header.predictors:
            return (
                ZeroR()
                .restore(self.header, State({"answer": root.prediction(None)}))
                .describe_in_place_of("RandomTree")
            )
        depth = f"\nMax depth of tree: {self.max_depth}" if self.max_depth > 0 else ""
        return f"\nRandomTree\n==========\n{root}\n\nSize of the tree : {root.num_nodes}{depth}"

    def graph(self) -> str:
        return self._nodes().graph()

    def measures(self) -> dict[str, float]:
        return {}

    def get_state(self) -> dict[str, Any]:
        """Its arrays; or its nodes, if an edit has left a test that those cannot hold."""
        if tree := self._as_arrays():
            return arrays_state(packing.arrays_of(tree))
        return {"nodes": rep_tree_state(self.root), "gains": self.root.context.gains, "uses": self.root.context.uses}

    def set_state(self, state: State) -> None:
        header, root = self.header, self.make_tree()
        if "nodes" in state:
            self._tree, width = read_rep_tree(state["nodes"], header, root), len(header.attributes)
            root.context.gains = state["gains"].numbers(width, finite=False)
            root.context.uses = state["uses"].indices(2**31, width)
        else:
            self._tree = packing.packed(arrays_from_state(state, header), header, self.allow_unclassified_instances)
        if type(root) is not node_class(header):
            self._tree = self._nodes()
        elif not isinstance(self._tree, PackedTree):
            self._tree = packing.pack(self._tree) or self._tree


def _as_zero_r_counts(data: Instances) -> Instances:
    """With no attribute but the class Weka's tree is a ZeroR, which counts one more row of each label."""
    extra = np.arange(data.class_attribute.num_values, dtype=np.float64)
    return Instances(data.header, np.append(extra, data.values)[:, None], np.append(np.ones(len(extra)), data.weights))

"""RandomForest: the mean answer of random trees, each grown on a bootstrap sample."""

from typing import Any, ClassVar

import numpy as np

from j48py.core.carry_over import carrying_over
from j48py.core.errors import J48pyError
from j48py.core.kinds import integer
from j48py.core.numbers import column
from j48py.core.options import learnt, option, with_options
from j48py.core.overrides import is_stock
from j48py.core.state import State
from j48py.data.folds import Order
from j48py.data.instances import Floats, Instances
from j48py.kernels.base.sort import sorted_order
from j48py.kernels.forest.votes import PackedTree, held_trees
from j48py.models.averaging import HEADROOM
from j48py.models.bagged import OUT_OF_BAG_FLAGS, Bagged, Trainer
from j48py.models.base import Classifier
from j48py.models.guarding import ROW_READERS
from j48py.models.trees.random_tree import K_HELP, RandomTree, RandomTreeOptions
from j48py.models.wrapper import MAX_ITERATIONS
from j48py.trees.random import packing
from j48py.trees.random.nursery import Nursery
from j48py.trees.random.stock import grows_as_stock

IMPORTANCE = "Attribute importance based on average impurity decrease (and number of nodes using that attribute)"
GROWING = ("train", "build_classifier", "build_unchecked", "RandomTree.learn", "RandomTree.make_tree")
TREE_OPTIONS = [each.name for each in RandomTreeOptions.list_options()]


@with_options
class RandomForest(Bagged, RandomTreeOptions):
    """Breiman's forest, for a nominal or a numeric class. Its `members` are RandomTrees."""

    flag_order: ClassVar[str] = (
        f"-P {OUT_OF_BAG_FLAGS} -print -attribute-importance -I -num-slots -do-not-check-capabilities "
        "-K -M -V -S -depth -N -U -B -output-debug-info -num-decimal-places"
    )
    cells_worth_threads: ClassVar[int] = 3_000

    compute_attribute_importance: bool = option(False, "-attribute-importance", "Print each attribute's mean gain.")
    num_iterations: int = option(100, "-I", "The number of trees.", integer(1, MAX_ITERATIONS))
    num_features: int = option(0, "-K", K_HELP, integer())

    members: list[RandomTree] = learnt()  # type: ignore[assignment]
    _template: RandomTree = learnt()

    @property
    def template(self) -> RandomTree:
        return vars(self).get("_template") or self.make_member()

    def make_member(self) -> RandomTree:
        """The tree that each member is a copy of. Override this to grow a forest of your own kind of RandomTree."""
        shared = {name: getattr(self, name) for name in TREE_OPTIONS}
        shared["do_not_check_capabilities"] = True  # as Weka prints it
        return RandomTree(k_value=self.num_features, **shared)

    def get_options(self) -> list[str]:
        return Classifier.get_options(self)

    def check_base(self, data: Instances) -> None:
        """Under the forest's own name first, since nobody chose the base learner."""
        self.capabilities.check(data, type(self).__name__)
        super().check_base(data)

    def learn(self, data: Instances) -> None:
        self._template = self.make_member()
        super().learn(data)

    def set_state(self, state: State) -> None:
        self._template = self.make_member()
        super().set_state(state)

    def _trainer(self, data: Instances, bag_size: int) -> Trainer:
        """Stock trees grow from one ranking of the table, and no bag is copied."""
        tree = self.template.fresh_copy()
        tree.begin(data)
        is_usual = tree.num_folds <= 0 and data.header.predictors and is_stock(self, "new_member")
        if not (is_usual and is_stock(tree, *GROWING) and grows_as_stock(root := tree.make_tree(), data.header)):
            return super()._trainer(data, bag_size)
        nursery, has_class = Nursery(data, root.context, bag_size), data.class_values == data.class_values
        all_have_one = has_class.all()

        def train(member: Any, rows: Order, weights: Floats) -> Any:
            if not all_have_one:
                rows, weights = rows[has_class[rows]], weights[has_class[rows]]
            return member._adopt(data.header, nursery.grow(rows, weights, nursery.generator(rows, member.seed)))

        return train

    def distributions(self, values: Floats) -> Floats:
        if trees := self._packed_trees():
            mean = self._mean(*packing.vote(trees, values, self.header.num_classes, 1 / HEADROOM))
        else:
            with carrying_over():  # so that the members keep their residue, as they do in the kernel
                mean = super().distributions(values)
        return packing.without_residue(mean, self.header)

    def _packed_trees(self) -> list[PackedTree]:
        """Those of the members, if the kernel may add up their votes: none has made its nodes, or is a user's."""
        trees = held_trees(list(self.members), RandomTree)
        return trees if trees and is_stock(self.members[0], *ROW_READERS) and self.members[0]._deciding_arrays() else []

    def _impurity_decreases(self) -> Floats:
        sums = np.zeros((len(self.header.attributes), 2))
        for member in self.members:
            sums += member.impurity_decreases
        return sums

    def compute_average_impurity_decrease_per_attribute(self) -> Floats:
        """Weka's importance: the mean gain of the splits on each attribute, in the header's order; 0 for the class."""
        gains, uses = self._impurity_decreases().T
        means: Floats = gains / np.maximum(uses, 1)
        return means

    def impurity_removed(self) -> Floats:
        """By all the tests of each attribute: what `j48py.importances` shares out. It makes no nodes."""
        removed = np.zeros(len(self.header.attributes))
        for member in self.members:
            if not (tree := member._as_arrays()):
                raise J48pyError("A tree of this forest has a test of its own kind. Use importances(model, data).")
            removed += packing.impurity_removed(tree)
        return removed

    def describe(self) -> str:
        text = f"RandomForest\n\n{super().describe()}"
        if not self.compute_attribute_importance:
            return text
        scores, uses = self.compute_average_impurity_decrease_per_attribute(), self._impurity_decreases()[:, 1]
        return f"{text}\n\n{IMPORTANCE}\n\n" + "".join(
            f"{column(scores[index], 10, self.num_decimal_places)} ({column(uses[index], 6, 0)})  "
            f"{self.header.attributes[index].name}\n"
            for index in sorted_order(scores)[::-1]
            if index != self.header.class_index
        )

"""A rule of M5Rules: the path to the largest leaf of a tree, and that leaf's model."""

from itertools import pairwise

from j48py.core.overrides import require_stock
from j48py.kernels.rows.sums import moments, squared_error
from j48py.linear.model import LinearModel
from j48py.linear.text import signed_text
from j48py.trees.decision_list import PathRule
from j48py.trees.flattening import AT_THE_ROOT
from j48py.trees.m5.node import RuleNode
from j48py.trees.m5.split_info import YongSplitInfo
from j48py.trees.m5.text import coverage, side_text
from j48py.trees.m5.training_set import TrainingSet
from j48py.trees.walk import leaves


class Rule(PathRule):
    """The leaf's context has the `deviation` of the class over the rows that the tree grew on; 0 if all were alike."""

    __slots__ = ()

    tests: tuple[tuple[YongSplitInfo, int], ...]  # root first
    leaf: RuleNode

    @classmethod
    def build(cls, root: RuleNode, training_set: TrainingSet) -> "Rule":
        """Build a tree from this root and keep its largest leaf, whose rows then leave the training set."""
        never_asked = "build_classifier", "smooth", "ways_on", "route", *AT_THE_ROOT
        require_stock(root, "a rule, which keeps one leaf,", *never_asked)
        root.build_tree(training_set)
        root.fit_models()
        if root.context.prune_tree:
            root.prune()
        leaf = cls.best_leaf(root)
        ancestors = root.ancestors_of(leaf)
        if root.context.smooth_tree:
            leaf.smooth_leaf(ancestors)
        tests = tuple((node.split, node.sons.index(son)) for node, son in pairwise([*reversed(ancestors), leaf]))
        count, total, _ = moments(root.rows)
        if not squared_error(root.rows, total / count):  # all are alike, and any deviation is rounding
            root.context.deviation = 0.0
        training_set.remove(leaf.rows, root.rows)
        leaf.cleanup()
        return cls(tests, leaf)

    @staticmethod
    def best_leaf(root: RuleNode) -> RuleNode:
        """The one with most rows; the leftmost on a tie."""
        return max(leaves(root), key=lambda leaf: leaf.num_instances)

    @property
    def deviation(self) -> float:
        return self.leaf.context.deviation

    def text(self, decimals: int = 4) -> str:
        header = self.leaf.header
        tests = "".join(
            f"\t{split.left_side(header)} {side_text(split, branch, header, decimals)}\n"
            for split, branch in self.tests
        )
        model = signed_text(LinearModel.of(self.leaf.prediction()), header, decimals)
        return (f"IF\n{tests}THEN\n" if tests else "") + f"{model} [{coverage(self.leaf, self.deviation, decimals)}]\n"

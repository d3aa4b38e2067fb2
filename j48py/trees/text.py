"""A tree as Weka's indented text, and as DOT. Each family says what its leaves print."""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from j48py.kernels.text.branches import Leaves, Tests, printed
from j48py.trees.flattening import all_stock, classes_of
from j48py.trees.node import Node
from j48py.trees.shortcuts import may_skip
from j48py.trees.walk import postorder

_TESTS = ("left_side", "right_side", "threshold_text", "labels", "branch_text")
_LEAVES = ("leaf_text", "prediction", "dump_label", "bag", "max_class", "num_correct", "num_incorrect")
_SPECIAL = re.compile(r'[&\\"\r\n\0]').search


def _right_side(node: Node, index: int) -> str:
    return node.split.right_side(index, node.header)


class Printer(NamedTuple):
    """While the classes are stock, a kernel prints the tests of this `kind`, and by `quick_leaf` the leaves."""

    leaf_text: Callable[[Any, Any, int], str]  # of a leaf, its parent or None, and its branch; from left to right
    branch_text: Callable[[Any, int], str] = _right_side  # what follows the name of a node's attribute
    kind: type | None = None
    decimals: int = 2  # of its thresholds
    quick_leaf: str = ""  # a method of Leaves

    def text(self, root: Node, before_leaf: str = "") -> str:
        """A new line for each branch, with its leaf's text at the end."""

        def test_text(node: Node, index: int) -> str:
            return node.split.left_side(root.header) + self.branch_text(node, index)

        return printed(root, *self._parts(root, self.leaf_text, test_text, str), before_leaf)

    def dot(self, root: Node, name: str) -> str:
        parts = self._parts(
            root,
            lambda leaf, parent, index: dot_escape(self.leaf_text(leaf, parent, index)),
            lambda node, index: dot_escape(self.branch_text(node, index).strip()),
            dot_escape,
        )
        lines = printed(root, *parts, "", lambda node: dot_escape(node.split.left_side(root.header)))
        return f"digraph {name} {{\n{lines}}}\n"

    def _parts(self, root: Node, leaf_text: Any, test_text: Any, escape: Callable[[str], str]) -> tuple[Any, Tests]:
        if not prints_as_stock(classes_of(postorder(root))):
            return leaf_text, Tests(test_text)
        if self.quick_leaf:
            labels = list(map(escape, root.header.class_attribute.values))
            leaf_text = getattr(Leaves(leaf_text, labels, self.decimals), self.quick_leaf)
        return leaf_text, Tests(test_text, self.kind, self.decimals)


def prints_as_stock(classes: Iterable[type]) -> bool:
    return may_skip(Node) and all_stock(classes, *_TESTS, *_LEAVES)


def dot_escape(text: str) -> str:
    """For a label between double quotes, in which Graphviz would otherwise read escapes and entities."""
    if not _SPECIAL(text):
        return text
    text = re.sub(r"&(?=#?\w+;)", "&amp;", text.replace("\\", "\\\\").replace('"', '\\"'))
    return re.sub(r"\r\n?|\n", r"\\n", text).replace("\0", "")

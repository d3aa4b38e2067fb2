"""A tree as Weka's indented text, and as DOT. Each family says what its leaves print."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from j48py.core.numbers import fixed
from j48py.core.quoting import dot_escape
from j48py.kernels.text.writer import Writer
from j48py.trees.node import Node
from j48py.trees.shortcuts import may_skip

_TESTS = ("left_side", "right_side", "threshold_text", "labels", "branch_text")
_LEAVES = ("leaf_text", "prediction", "dump_label", "bag", "max_class", "num_correct", "num_incorrect")


def _right_side(node: Node, index: int) -> str:
    return node.split.right_side(index, node.header)


class Printer(NamedTuple):
    """While their classes are stock, the kernel prints the tests and leaves of these `kinds` without asking."""

    leaf_text: Callable[..., str]  # of a leaf, its parent or None, and its branch; from left to right
    branch_text: Callable[[Any, int], str] = _right_side  # what follows the name of a node's attribute
    kinds: tuple[type, ...] = ()  # see Writer
    decimals: int = 2  # of their thresholds
    labels: Sequence[str] = ()

    def text(self, root: Node, before_leaf: str = "") -> tuple[str, int, int]:
        """A new line for each branch, with its leaf's text at the end. Then the number of leaves, and of nodes."""

        def test_text(node: Node, index: int) -> str:
            return node.split.left_side(root.header) + self.branch_text(node, index)

        whole = self.writer(type(root), test_text).tree(root, before_leaf.encode())
        return whole if may_skip(root, "num_leaves", "num_nodes") else (whole[0], root.num_leaves, root.num_nodes)

    def dot(self, root: Node, name: str) -> str:
        escaped = self._replace(
            leaf_text=lambda *leaf: dot_escape(self.leaf_text(*leaf)), labels=list(map(dot_escape, self.labels))
        )
        writer = escaped.writer(type(root), lambda node, index: dot_escape(self.branch_text(node, index).strip()))
        lines, _, _ = writer.tree(root, b"", lambda node: dot_escape(node.split.left_side(root.header)))
        return f"digraph {name} {{\n{lines}}}\n"

    def writer(self, owner: type, test_text: Callable[[Any, int], str]) -> Writer:
        kinds = (owner, *self.kinds) if all(may_skip(cls, *_TESTS, *_LEAVES) for cls in (owner, *self.kinds)) else ()
        return Writer(self.leaf_text, test_text, fixed, kinds, self.decimals, self.labels)

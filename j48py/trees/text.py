"""A tree as Weka's indented text, and as DOT. Each family says what its leaves print."""

import re
from collections.abc import Callable

from j48py.trees.node import N
from j48py.trees.walk import branches

# (leaf, parent or None, index among the parent's sons) -> text. Leaves are asked for from left to right.
LeafText = Callable[[N, N | None, int], str]
_SPECIAL = re.compile(r'[&\\"\r\n\0]').search


def tree_text(root: N, leaf_text: LeafText[N], test_text: Callable[[N, int], str] | None = None) -> str:
    """A new line for each branch, with its leaf's text at the end."""
    if root.is_leaf:
        return leaf_text(root, None, 0)
    header = root.header
    parts: list[str] = []
    for depth, parent, index, son in branches(root):
        split = parent.split
        test = test_text(parent, index) if test_text else split.left_side(header) + split.right_side(index, header)
        parts += ("\n", "|   " * depth, test, "" if son.sons else leaf_text(son, parent, index))
    return "".join(parts)


def tree_dot(root: N, name: str, leaf_text: LeafText[N], branch_text: Callable[[N, int], str] | None = None) -> str:
    header = root.header

    def declare(node: N, parent: N | None, index: int) -> str:
        if node.sons:
            return f'N{numbers[node]} [label="{dot_escape(node.split.left_side(header))}" ]'
        return f'N{numbers[node]} [label="{dot_escape(leaf_text(node, parent, index))}" shape=box style=filled ]'

    numbers = {root: 0}
    lines = [f"digraph {name} {{", declare(root, None, 0)]
    for _, parent, index, son in branches(root):
        numbers[son] = len(numbers)
        label = branch_text(parent, index) if branch_text else parent.split.right_side(index, header).strip()
        lines += (f'N{numbers[parent]}->N{numbers[son]} [label="{dot_escape(label)}"]', declare(son, parent, index))
    return "\n".join([*lines, "}\n"])


def dot_escape(text: str) -> str:
    """For a label between double quotes, in which Graphviz would otherwise read escapes and entities."""
    if not _SPECIAL(text):
        return text
    text = re.sub(r"&(?=#?\w+;)", "&amp;", text.replace("\\", "\\\\").replace('"', '\\"'))
    return re.sub(r"\r\n?|\n", r"\\n", text).replace("\0", "")

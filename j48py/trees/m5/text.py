"""An M5 tree as Weka's text, and as DOT. Models get so many `decimals`, and all else one fewer."""

from __future__ import annotations

from itertools import count
from typing import TYPE_CHECKING

from j48py.core.numbers import fixed
from j48py.core.overrides import is_stock
from j48py.linear.model import LinearModel
from j48py.linear.text import signed_text
from j48py.trees.m5.split_info import YongSplitInfo
from j48py.trees.text import Printer
from j48py.trees.walk import leaves

if TYPE_CHECKING:
    from j48py.data.header import Header
    from j48py.trees.m5.node import RuleNode
    from j48py.trees.split import Split


def brief(x: float, decimals: int) -> str:
    return fixed(x, max(decimals - 1, 0))


def side_text(split: Split, index: int, header: Header, decimals: int, signs: tuple[str, str] = ("<= ", "> ")) -> str:
    if split.threshold is None or index > 1 or not is_stock(split, "right_side", "threshold_text"):
        return split.right_side(index, header).strip()
    return signs[index] + brief(split.threshold, decimals)


def coverage(leaf: RuleNode, deviation: float, decimals: int) -> str:
    """The leaf's rows, and its error as a percentage of the deviation of all rows."""
    if not deviation:
        return str(leaf.num_instances)
    return f"{leaf.num_instances}/{brief(100 * leaf.root_mean_squared_error / deviation, decimals)}%"


def tree_and_models(root: RuleNode, decimals: int = 4) -> str:
    header, numbers = root.header, count(1)

    def branch_text(node: RuleNode, index: int) -> str:
        if node.split.left_side(header).startswith("[") and node.split.threshold == 0.5:  # to Weka, a yes or no
            return f" {('false', 'true')[index]} : "
        return f" {side_text(node.split, index, header, decimals, ('<= ', '>  '))} : "

    def leaf_text(leaf: RuleNode, *_: object) -> str:
        return f"LM{next(numbers)} ({coverage(leaf, root.context.deviation, decimals)})"

    models = [signed_text(LinearModel.of(leaf.prediction()), header, decimals) for leaf in leaves(root)]
    listed = "".join(f"\nLM num: {number}{model}\n" for number, model in enumerate(models, 1))
    kinds = () if any(each.name.startswith("[") for each in header.attributes) else (YongSplitInfo,)
    tree, _, _ = Printer(leaf_text, branch_text, kinds, max(decimals - 1, 0)).text(root)
    return f"{tree}\n{listed}\nNumber of Rules : {len(models)}"


def graph(root: RuleNode, decimals: int = 4) -> str:
    numbers = count(1)
    dot = Printer(
        lambda leaf, *_: f"LM {next(numbers)} ({coverage(leaf, root.context.deviation, decimals)})",
        lambda node, index: side_text(node.split, index, root.header, decimals, ("<=", ">")),
        (YongSplitInfo,),
        max(decimals - 1, 0),
    ).dot(root, "M5Tree")
    return dot.replace('" ]\n', '"]\n')  # Weka's other trees have a blank there

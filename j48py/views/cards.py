"""What a picture shows of one node, as plain data."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from j48py.core.numbers import fixed
from j48py.data.header import Header
from j48py.linear.model import LinearModel
from j48py.trees.node import Node
from j48py.views.subjects import Answer, best_class, leaf_model, with_parents
from j48py.views.wording import equation, number, plain, side_text

# Okabe and Ito's colours, which people with any common colour blindness can tell apart; then lighter and darker ones.
_COLOURS = """
    #0072b2 #e69f00 #009e73 #cc79a7 #56b4e9 #d55e00 #f0e442 #333333 #bbbbbb
    #003f63 #7f5700 #00573f #70435c #b3ddf5 #753400 #847d24 #8fd4c1 #f4d591
    #332288 #e9c4d8 #44aa99 #882255 #eda873 #777777 #999933 #aa4499 #88a2e0
""".split()  # noqa: SIM905


class Card(NamedTuple):
    title: str  # the tested attribute, or a leaf's answer
    terms: Sequence[str]  # a leaf's equation
    note: str
    classes: Sequence[tuple[int, float]]  # (class, weight) for those that have any
    branches: Sequence[str]
    sons: Sequence[int]


def colours(header: Header) -> list[str]:
    return [_COLOURS[index % len(_COLOURS)] for index in range(header.class_attribute.num_values)]


def tree_cards(root: Node, tie_margin: float) -> list[Card]:
    """In preorder."""
    nodes = list(with_parents(root))
    numbers = {node: place for place, (node, _) in enumerate(nodes)}
    return [make_card(node, parent, [numbers[son] for son in node.sons], tie_margin) for node, parent in nodes]


def make_card(node: Node, parent: Node | None, sons: Sequence[int], tie_margin: float) -> Card:
    header, weight, weights = node.header, node.weight, node.class_weights
    classes = [(index, round(each, 3)) for index, each in enumerate(weights or ()) if each >= 5e-4]
    note = f"{fixed(weight, 2)} {'row' if weight == 1 else 'rows'}"
    if node.sons:
        branches = [side_text(node.split, index, header) for index in range(len(sons))]
        return Card(plain(node.split.left_side(header)), (), note, classes, branches, sons)
    answer = node.prediction(parent)
    errors = leaf_errors(node, answer, tie_margin)
    if weights is not None:
        note += f", {fixed(errors, 2)} wrong" if errors >= 0.005 else ""
    elif weight > 0:
        note += f", RMSE {number(errors, 2)}"
    title, *terms = answer_text(answer, header, tie_margin)
    if terms:
        title, terms = f"{plain(header.class_attribute.name)} =", [title, *terms]
    return Card(title, terms if leaf_model(node) is None else ["(mean; naive Bayes predicts)"], note, classes, (), ())


def leaf_errors(leaf: Node, answer: Answer, tie_margin: float) -> float:
    """The training weight outside the class that it answers, or the root mean squared error of a number."""
    if leaf.class_weights is not None and not isinstance(answer, LinearModel):
        return max(leaf.weight - leaf.class_weights[best_class(answer, tie_margin)], 0.0)
    return math.sqrt(max(leaf.error, 0.0) / leaf.weight) if leaf.weight > 0 else 0.0


def answer_text(answer: Answer, header: Header, tie_margin: float) -> list[str]:
    """A label, a number, or the parts of an equation."""
    if isinstance(answer, LinearModel):
        return equation(answer, header)
    labels = header.class_attribute.values
    return [plain(labels[best_class(answer, tie_margin)]) if labels else number(answer[0], 4)]

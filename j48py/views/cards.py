"""What a picture shows of one node, as plain data."""

import math
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

from j48py.core.numbers import fixed
from j48py.data.header import Header
from j48py.linear.model import LinearModel
from j48py.trees.lmt.node import LMTNode
from j48py.trees.m5.node import RuleNode
from j48py.trees.node import Node
from j48py.trees.rep.nominal import REPClassNode
from j48py.trees.rep.numeric import REPNumberNode
from j48py.views.marks import Drawing
from j48py.views.subjects import Answer, best_class, leaf_model, with_parents
from j48py.views.wording import equation, number, plain, side_text, signed_terms

# Okabe and Ito's colours, which people with any common colour blindness can tell apart; then lighter and darker ones.
_COLOURS = """
    #0072b2 #e69f00 #009e73 #cc79a7 #56b4e9 #d55e00 #f0e442 #333333 #bbbbbb
    #003f63 #7f5700 #00573f #70435c #b3ddf5 #753400 #847d24 #8fd4c1 #f4d591
    #332288 #e9c4d8 #44aa99 #882255 #eda873 #777777 #999933 #aa4499 #88a2e0
""".split()  # noqa: SIM905
LEAST_SHOWN = 0.005  # a smaller weight would be printed as 0
MOST_SCORE_LINES = 60


class Visit(NamedTuple):
    """Of one row to a node."""

    share: float  # of the row that gets here
    remark: str  # its value of the tested attribute, or the leaf's answer to it


class Card(NamedTuple):
    title: str  # the tested attribute, or a leaf's answer
    terms: Sequence[str]  # a leaf's equation
    notes: Sequence[str]
    weight: float
    classes: Sequence[tuple[int, float]]  # (class, weight) for those that have any
    branches: Sequence[str]
    sons: Sequence[int]
    chart: Drawing | None = None
    visit: Visit | None = None


def colours(header: Header) -> list[str]:
    return [_COLOURS[index % len(_COLOURS)] for index in range(header.class_attribute.num_values)]


def tree_cards(root: Node, tie_margin: float, numbers: Iterable[int] | None = None) -> dict[int, Card]:
    """By number, in preorder. The nodes are numbered in that order too, unless their `numbers` are given."""
    parents = dict(with_parents(root))
    number_of = dict(zip(parents, count() if numbers is None else numbers, strict=False))
    cards, leaf_numbers = {}, count(1)
    for node, parent in parents.items():
        card = make_card(node, parent, [number_of[son] for son in node.sons], tie_margin)
        if node.is_leaf and isinstance(node, RuleNode):
            card = card._replace(title=f"LM{next(leaf_numbers)}: {card.title}")
        elif node.is_leaf and isinstance(node, LMTNode):
            card = card._replace(title=f"LM_{next(leaf_numbers)}: {card.title}")
        cards[number_of[node]] = card
    return cards


def make_card(node: Node, parent: Node | None, sons: Sequence[int], tie_margin: float) -> Card:
    header, weight = node.header, node.weight
    classes = [(index, each) for index, each in enumerate(node.class_weights or ()) if each >= LEAST_SHOWN]
    if node.sons:
        branches = [side_text(node.split, index, header) for index in range(len(sons))]
        return Card(plain(node.split.left_side(header)), (), [rows_text(weight)], weight, classes, branches, sons)
    if isinstance(node, LMTNode):
        notes = [rows_text(weight) + _wrong(node.error)]
        return Card("logistic model", _score_lines(node), notes, weight, classes, (), ())
    answer = node.prediction(parent)
    title, *terms = answer_text(answer, header, tie_margin)
    if leaf_model(node) is not None:
        title = f"naive Bayes around {title}"
    elif terms:
        title, terms = f"{plain(header.class_attribute.name)} =", [title, *terms]
    return Card(title, terms, _leaf_notes(node, answer, tie_margin), weight, classes, (), ())


def _score_lines(leaf: LMTNode) -> list[str]:
    """Each class's equation, unless they would fill more than a page."""
    equations = leaf.equations()
    terms = sum(len(each.coefficients) for each in equations.values())
    if terms + len(equations) > MOST_SCORE_LINES:
        return [f"{terms} terms for {len(equations)} classes:", "see the printed model"]
    lines = []
    for label, (intercept, coefficients) in equations.items():
        lines += [f"score of {plain(label)} = {number(intercept, 4)}", *signed_terms(coefficients)]
    return lines


def rows_text(weight: float) -> str:
    figure = fixed(weight, 2)
    return f"{figure} {'row' if figure == '1' else 'rows'}"


def _leaf_notes(leaf: Node, answer: Answer, tie_margin: float) -> list[str]:
    """The figures that the printed model gives for a leaf, each by its name."""
    if leaf.class_weights is not None:
        notes = [rows_text(leaf.weight) + _wrong(leaf_errors(leaf, answer, tie_margin))]
        if isinstance(leaf, REPClassNode) and leaf.held_out and (held_out := sum(leaf.held_out)):
            right = 0.0 if isinstance(answer, LinearModel) else leaf.held_out[best_class(answer, tie_margin)]
            notes.append(f"{fixed(held_out, 2)} held out{_wrong(held_out - right)}")
        return notes
    if isinstance(leaf, REPNumberNode):
        notes = [rows_text(leaf.weight) + (f", variance {number(leaf.error / leaf.weight, 2)}" if leaf.weight else "")]
        if (held_out := leaf.held_out_weight) > 0:
            notes.append(f"{fixed(held_out, 2)} held out, MSE {number(leaf.held_out_error / held_out, 2)}")
        return notes
    # M5 knows only the error of the model before smoothing, which would be taken for that of the equation shown.
    if leaf.weight <= 0 or (isinstance(leaf, RuleNode) and answer != leaf.model):
        return [rows_text(leaf.weight)]
    measure = "RMSE" if leaf_model(leaf) is None else "deviation"
    return [f"{rows_text(leaf.weight)}, {measure} {number(leaf_errors(leaf, answer, tie_margin), 4)}"]


def _wrong(weight: float) -> str:
    return f", {fixed(weight, 2)} wrong" if weight >= LEAST_SHOWN else ""


def leaf_errors(leaf: Node, answer: Answer, tie_margin: float) -> float:
    """The training weight outside the class that it answers, or the root mean squared error of a number."""
    if isinstance(leaf, LMTNode):
        return leaf.error
    if leaf.class_weights is not None and not isinstance(answer, LinearModel):
        return max(leaf.weight - leaf.class_weights[best_class(answer, tie_margin)], 0.0)
    return math.sqrt(max(leaf.error, 0.0) / leaf.weight) if leaf.weight > 0 else 0.0


def answer_text(answer: Answer, header: Header, tie_margin: float) -> list[str]:
    """A label, a number, or the parts of an equation."""
    if isinstance(answer, LinearModel):
        return equation(answer, header)
    labels = header.class_attribute.values
    return [plain(labels[best_class(answer, tie_margin)]) if labels else number(answer[0], 4)]

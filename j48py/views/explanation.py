"""Why one row gets its prediction."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import attrs

from j48py.core.display import Displayed
from j48py.core.kinds import accept
from j48py.data.header import Header
from j48py.data.instances import Floats, Instance
from j48py.linear.model import LinearModel
from j48py.trees.lmt.node import LMTNode
from j48py.trees.node import Node
from j48py.views.faithful import require_own_answers
from j48py.views.subjects import DECIMALS, as_tree, leaf_model, one_row
from j48py.views.wording import branch_text, by_class, indented, number, plain, table, tested_value


class Term(NamedTuple):
    """Of a linear model. The intercept has the name "(intercept)" and the value 1."""

    attribute: str
    coefficient: float
    value: float


class Part(NamedTuple):
    """What one leaf adds to the prediction: `weight` times `answer`."""

    leaf: Node
    weight: float
    answer: tuple[float, ...]  # class probabilities, or one number
    terms: tuple[Term, ...] = ()

    @property
    def contribution(self) -> tuple[float, ...]:
        return tuple(self.weight * each for each in self.answer)


class Turn(NamedTuple):
    """A branch that the row, or this `weight` of it, takes."""

    depth: int
    test: str
    value: str  # of the tested attribute, as the tree sees it; empty for a test of your own
    weight: float
    part: Part | None  # if the branch ends in a leaf


@attrs.frozen(repr=False)
class Explanation(Displayed):
    """The `path` in preorder, and the `parts`, whose contributions add up to `distribution`."""

    header: Header
    path: list[Turn]
    parts: list[Part]
    filled: list[str]  # the missing attributes that the scheme replaced before the tree saw the row
    distribution: tuple[float, ...]
    prediction: Any

    def text(self, decimals: int = 3) -> str:
        decimals = accept("decimals", DECIMALS, decimals)
        lines = [f"Missing, so replaced by the mean or mode: {plain(', '.join(self.filled))}"] if self.filled else []
        reached = 0
        for turn in self.path:
            weight = "" if turn.weight == 1 else f"weight {number(turn.weight, decimals)}"
            facts = ", ".join(filter(None, [turn.value, weight]))
            reached += turn.part is not None
            leaf = f": leaf {reached}" if turn.part else ""
            lines.append(f"{'|   ' * turn.depth}{turn.test}{facts and f'  ({facts})'}{leaf}")
        lines.append("")
        for index, part in enumerate(self.parts, 1):
            lines.append(f"Leaf {index} {_evidence(part.leaf, self.header, decimals)}")
            lines += indented(_terms_table(part.terms, decimals))
        target = self.header.class_attribute
        answer = plain(str(self.prediction)) if target.is_nominal else number(self.prediction, decimals)
        lines += ("", *self._sum_table(decimals), "", f"Prediction: {plain(target.name)} = {answer}")
        return "\n".join(lines).lstrip("\n")

    def _sum_table(self, decimals: int) -> list[str]:
        target = self.header.class_attribute
        names = target.values or (target.name,)
        shown = [index for index, total in enumerate(self.distribution) if total or target.is_numeric]

        def row(name: str, weight: float, values: Sequence[float]) -> list[str]:
            return [name, number(weight, decimals), *(number(values[index], decimals) for index in shown)]

        return table(
            [
                ["", "weight", *(plain(names[index]) for index in shown)],
                *(row(f"leaf {index}", part.weight, part.answer) for index, part in enumerate(self.parts, 1)),
                row("weighted sum", sum(part.weight for part in self.parts), self.distribution),
            ]
        )

    def __repr__(self) -> str:
        return self.text()


def explain(model: object, row: object) -> Explanation:
    """The way of one row through a tree. The row is an Instance, a dict, or a table of one row."""
    tree = as_tree(model, "explain")
    require_own_answers(tree, "explain")
    values = one_row(row, tree, "explain")
    seen = tree.tree_values(values)
    path, parts = _follow(tree.root, seen)
    missing = [tree.header.attributes[index].name for index in tree.header.predictors if math.isnan(values[0, index])]
    is_complete = not any(math.isnan(seen[0, index]) for index in tree.root.header.predictors)
    predicted, target = float(tree.classifications(values)[0]), tree.header.class_attribute
    prediction = predicted if target.is_numeric else None if math.isnan(predicted) else target.value(predicted)
    distribution = tuple(tree.distributions(values)[0].tolist())
    return Explanation(tree.header, path, parts, missing if is_complete else [], distribution, prediction)


def _follow(root: Node, row: Floats) -> tuple[list[Turn], list[Part]]:
    if root.is_leaf:
        return [], [_part(root, None, 1.0, row)]
    header, path = root.header, []
    pending = _ways_on(root, 0, 1.0, row)
    while pending:
        parent, index, depth, weight = pending.pop()
        split, son = parent.split, parent.sons[index]
        value = tested_value(split, header, row[0])
        part = None if son.sons else _part(son, parent, weight, row)
        path.append(Turn(depth, branch_text(split, index, header), value, weight, part))
        if son.sons:
            pending += _ways_on(son, depth + 1, weight, row)
    return path, [turn.part for turn in path if turn.part]


def _ways_on(node: Node, depth: int, weight: float, row: Floats) -> list[tuple[Node, int, int, float]]:
    """The last branch first."""
    return [(node, index, depth, share * weight) for index, share in node.ways_on(Instance(node.header, row[0]))][::-1]


def _part(leaf: Node, parent: Node | None, weight: float, row: Floats) -> Part:
    if leaf_model(leaf) is not None:
        return Part(leaf, weight, tuple(leaf.leaf_distributions(row, parent)[0].tolist()))
    answer = leaf.prediction(parent)
    if not isinstance(answer, LinearModel):
        return Part(leaf, weight, tuple(answer))
    terms = []
    for index, coefficient, fill in answer.terms():
        value = fill if math.isnan(row[0, index]) else float(row[0, index])
        terms.append(Term(leaf.header.attributes[index].name, coefficient, value))
    terms.append(Term("(intercept)", answer.intercept, 1.0))
    return Part(leaf, weight, (sum(term.coefficient * term.value for term in terms),), tuple(terms))


def _evidence(leaf: Node, header: Header, decimals: int) -> str:
    if leaf.weight < 1e-6:
        return "was grown from no rows, so its answer is borrowed."
    weights = leaf.class_weights
    classes = "" if weights is None else f": {by_class(header.class_attribute.values, weights, decimals)}"
    kind = "logistic" if isinstance(leaf, LMTNode) else "naive Bayes"
    own = "" if leaf_model(leaf) is None else f", and answers by its own {kind} model"
    return f"was grown from a weight of {number(leaf.weight, decimals)}{classes}{own}."


def _terms_table(terms: Sequence[Term], decimals: int) -> list[str]:
    rows = [
        [plain(name), *(number(each, decimals) for each in (coefficient, value, coefficient * value))]
        for name, coefficient, value in terms
    ]
    return table([["term", "coefficient", "value", "product"], *rows]) if len(rows) > 1 else []

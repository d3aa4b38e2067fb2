"""A tree as a Python function that needs nothing but Python."""

import builtins
import keyword
import math
from typing import Any

from j48py.core.errors import OptionError
from j48py.linear.model import LinearModel
from j48py.models.trees.tree_model import TreeModel
from j48py.trees.node import Node
from j48py.views.columns import Column, linear_terms, tree_columns
from j48py.views.conditions import branch_of
from j48py.views.subjects import Answer, exportable, votes, with_parents

# The tree is a table, because Python refuses 100 nested ifs and a missing value takes several branches at once.
# The sums run in the model's own order, so that even ties fall the same way.
_TEMPLATE = '''\
def {name}(row):
    """{summary}

    The row maps attribute names to numbers and labels. None, NaN or no entry is a missing value.
    """
    # A test: ("test", attribute, greatest value for the first son or {{label: son}}, sons, shares of a missing value).
    # A leaf: ("leaf", answers, terms), each term being (attribute, coefficient, if missing, None or {{label: value}}).
    nodes = (
{nodes}
    )

    def value_of(attribute):
        value = row.get(attribute)
        return None if value is None or value != value else value

    def look_up(table, attribute, label):
        if label not in table:
            raise ValueError(f"{{label!r}} is not a label of {{attribute!r}}")
        return table[label]

    levels = [([(0, 1.0)], [0.0] * {width})]  # for each missing value on the way: the sons to visit, and their sum
    while levels[0][0] or len(levels) > 1:
        waiting, sums = levels[-1]
        if waiting:
            index, weight = waiting.pop()
            if nodes[index][0] == "test":
                _, attribute, test, sons, shares = nodes[index]
                value = value_of(attribute)
                if value is None:
                    parts = [(son, share * weight) for son, share in zip(sons, shares) if share > 0]
                    levels.append((parts[::-1], [0.0] * len(sums)))
                else:
                    branch = look_up(test, attribute, value) if isinstance(test, dict) else int(value > test)
                    waiting.append((sons[branch], weight))
                continue
            _, answers, terms = nodes[index]
            linear = 0.0
            for attribute, coefficient, fill, table in terms:
                value = value_of(attribute)
                if value is not None and table:
                    value = look_up(table, attribute, value)
                linear += coefficient * (fill if value is None else value)
            added = [weight * (linear + answer) for answer in answers]
        else:
            added = levels.pop()[1]
        levels[-1][1][:] = [old + new for old, new in zip(levels[-1][1], added)]
    sums = levels[0][1]
{ending}
'''
_BEST_LABEL = """\
    best = 0
    for index in range(len(sums)):
        if sums[index] - sums[best] > {margin!r}:
            best = index
    return {labels!a}[best] if any(sums) else None"""


def to_python(model: object, name: str = "predict", *, probabilities: bool = False) -> str:
    """The source of `name(row)`, which gives the model's label or number, or else its `probabilities` by label."""
    tree = exportable(model, "to_python")
    if not name.isidentifier() or keyword.iskeyword(name) or hasattr(builtins, name):
        raise OptionError(f"{name!r} cannot be the name of a Python function here. Use a word that Python does not.")
    labels = tree.header.class_attribute.values
    if probabilities and not labels:
        raise OptionError("A numeric class has no probabilities. Leave that option out.")
    if probabilities:
        gives, ending = "probability of each class", f"    return dict(zip({labels!a}, sums))"
    elif labels:
        gives, ending = "class", _BEST_LABEL.format(margin=tree.tie_margin, labels=labels)
    else:
        gives, ending = "number", "    return sums[0]"

    columns, nodes = tree_columns(tree), list(with_parents(tree.root))
    numbers = {node: place for place, (node, _) in enumerate(nodes)}
    entries = [
        _test(tree, node, columns[node.split.att_index], [numbers[son] for son in node.sons])
        if node.sons
        else _leaf(tree, node.prediction(parent) if probabilities else votes(node, parent), columns)
        for node, parent in nodes
    ]
    return _TEMPLATE.format(
        name=name,
        summary=f"The {gives} that a {type(tree).__name__} of {len(nodes)} nodes predicts for one row.",
        nodes="\n".join(f"        {_literal(entry)},  # {place}" for place, entry in enumerate(entries)),
        width=tree.header.num_classes,
        ending=ending,
    )


def _test(tree: TreeModel, node: Node, column: Column, sons: list[int]) -> tuple[Any, ...]:
    attribute, split, shares = tree.header.attributes[column.source], node.split, node.missing_shares()
    if not math.isnan(column.fill):
        shares = [float(index == branch_of(split, column.fill)) for index in range(len(sons))]
    pairs = zip(attribute.values, column.of_label or range(attribute.num_values), strict=True)
    test = {label: branch_of(split, value) for label, value in pairs} if attribute.is_nominal else split.bound
    return "test", attribute.name, test, tuple(sons), tuple(shares)


def _leaf(tree: TreeModel, answer: Answer, columns: dict[int, Column]) -> tuple[Any, ...]:
    if not isinstance(answer, LinearModel):
        return "leaf", tuple(answer), ()
    terms = []
    for column, coefficient in linear_terms(answer, columns):
        attribute = tree.header.attributes[column.source]
        values = column.of_label or range(attribute.num_values)
        terms.append(
            (attribute.name, coefficient, column.fill, dict(zip(attribute.values, values, strict=True)) or None)
        )
    return "leaf", (answer.intercept,), tuple(terms)


def _literal(value: Any) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(map(_literal, value))}{',' * (len(value) == 1)})"
    if isinstance(value, float):
        return repr(float(value)) if math.isfinite(value) else f'float("{value}")'
    return ascii(value)

"""The tests on a path, merged into one condition for each of the user's attributes."""

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from j48py.data.header import Attribute, Header
from j48py.models.trees.tree_model import TreeModel
from j48py.trees.node import Node
from j48py.trees.split import Split
from j48py.trees.walk import branches
from j48py.views.columns import Column, tree_columns
from j48py.views.wording import plain, value_text


class Condition(NamedTuple):
    """One of some `labels`; or, if that is None, a number above `low` and up to `high`."""

    attribute: Attribute
    labels: tuple[str, ...] | None = None
    low: float | None = None
    high: float | None = None
    strict: bool = False  # the number may equal `low`, and not `high`
    missing_share: float = 0.0  # how much of a row passes if its value is missing
    closed: bool = False  # the number may equal both

    def merged(self, other: "Condition") -> "Condition":
        if other.strict != self.strict:  # x < t is x <= the number before t
            towards = math.inf if self.strict else -math.inf
            low, high = (at if at is None else math.nextafter(at, towards) for at in (other.low, other.high))
            other = other._replace(low=low, high=high)
        allowed = set(other.labels or ())
        return self._replace(
            labels=None if self.labels is None else tuple(label for label in self.labels if label in allowed),
            low=max((low for low in (self.low, other.low) if low is not None), default=None),
            high=min((high for high in (self.high, other.high) if high is not None), default=None),
            missing_share=self.missing_share * other.missing_share,
        )

    def __str__(self) -> str:
        name = plain(self.attribute.name)
        if self.labels == ():
            return f"{name} is missing" if self.missing_share else f"{name} in {{}}"
        text = self._bounds(name) if self.labels is None else name + self._choice(self.labels)
        return f"({text} or missing)" if self.missing_share == 1 else text

    def _choice(self, labels: tuple[str, ...]) -> str:
        if len(labels) == 1:
            return f" = {plain(labels[0])}"
        if len(labels) == self.attribute.num_values - 1:
            return f" != {plain(set(self.attribute.values).difference(labels).pop())}"
        return f" in {{{plain(', '.join(labels))}}}"

    def _bounds(self, name: str) -> str:
        above, before = (">=", "<=") if self.strict or self.closed else (">", "<")
        below = "<" if self.strict else "<="
        low, high = (bound is not None and value_text(self.attribute, bound) for bound in (self.low, self.high))
        if not (low or high):
            return f"{name} is known"
        if low and high:
            return f"{low} {before} {name} {below} {high}"
        return f"{name} {above} {low}" if low else f"{name} {below} {high}"


Conditions = Mapping[int, Condition]  # by the index of the user's attribute


def branch_of(split: Split, value: float) -> int:
    """For a value that is not missing."""
    if split.bound is not None:
        return int(value > split.bound)
    return int(value) if split.branch_of_label is None else split.branch_of_label[int(value)]


def narrowed(
    conditions: Conditions, split: Split, branch: int, share: float, column: Column, header: Header
) -> Conditions:
    """With one more test, which passes this `share` of a missing value unless the column fills those in."""
    attribute = header.attributes[column.source]
    if not math.isnan(column.fill):
        share = float(branch_of(split, column.fill) == branch)
    new = Condition(attribute, strict=split.strict, missing_share=share)
    if column.of_label is not None:
        pairs = zip(attribute.values, column.of_label, strict=True)
        new = new._replace(labels=tuple(label for label, value in pairs if branch_of(split, value) == branch))
    elif attribute.is_nominal:
        new = new._replace(labels=tuple(attribute.values[label] for label in split.labels(branch)))
    elif branch < 2:
        new = new._replace(low=split.threshold) if branch else new._replace(high=split.threshold)
    else:  # a stump's branch for missing values
        new = new._replace(labels=())
    old = conditions.get(column.source)
    return {**conditions, column.source: old.merged(new) if old else new}


def leaf_conditions(model: TreeModel) -> Iterator[tuple[Conditions, Node, Node | None]]:
    """(conditions, leaf, parent) from left to right."""
    if model.root.is_leaf:
        yield {}, model.root, None
    columns = tree_columns(model)
    path: list[tuple[Conditions, list[float]]] = [({}, [])]
    for depth, parent, index, son in branches(model.root):
        del path[depth + 1 :]
        above, shares = path[depth]
        if not index:
            shares += parent.missing_shares()
        split = parent.split
        conditions = narrowed(above, split, index, shares[index], columns[split.att_index], model.header)
        if son.sons:
            path.append((conditions, []))
        else:
            yield conditions, son, parent

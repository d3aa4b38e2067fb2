"""What the views accept, and what they ask of a node."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeGuard

import numpy as np

from j48py.core.compare import EPSILON
from j48py.core.errors import DataError, J48pyError
from j48py.core.kinds import integer, optional
from j48py.data.header import Header
from j48py.data.instances import Floats, Instances
from j48py.data.matching import match, match_values
from j48py.linear.model import LinearModel
from j48py.models.base import Classifier
from j48py.models.trees.tree_model import TreeModel
from j48py.trees.node import Node
from j48py.trees.walk import branches

Answer = Sequence[float] | LinearModel

TREES = "J48, M5P, REPTree and the other schemes that build one tree"
LIMIT = optional(integer(0))
DECIMALS = integer(0, 100)


def unwrapped(model: Any) -> Any:
    """A scikit-learn adapter stands for its model, or before it is fitted for its scheme."""
    if not hasattr(model, "make_scheme"):
        return model
    return model.model_ if hasattr(model, "model_") else model.make_scheme()


def as_tree(model: object, job: str, schemes: str = TREES) -> TreeModel:
    model = unwrapped(model)
    if not isinstance(model, TreeModel):
        advice = _way_in(model) or f"It works for {schemes}."
        raise J48pyError(f"{job} needs a single tree, and {type(model).__name__} is not one. {advice}")
    return model


def _way_in(model: Any) -> str | None:
    """How to reach what an ensemble, a wrapper, a search or a pipeline holds."""
    if getattr(model, "is_built", False):
        if len(members := getattr(model, "members", [])) and isinstance(members[0], TreeModel):
            return "Choose one of its trees: model.members[0], or --tree 1."
        if isinstance(getattr(model, "model", None), TreeModel):
            return "The tree inside it is model.model (an adapter's model_.model), built on the rows passed on."
    if hasattr(model, "best_estimator_"):
        return "Give its best_estimator_."
    if hasattr(model, "named_steps"):
        return "Give its last step, pipeline[-1], with any rows as the other steps transform them."
    return None


def is_pair(data: object) -> TypeGuard[tuple[Any, Any]]:
    """Whether it is scikit-learn's (X, y)."""
    return isinstance(data, tuple) and len(data) == 2


def matched_rows(data: object, model: Classifier) -> Instances:
    """A table, or (X, y), under the model's header."""
    if is_pair(data):
        header, values = model.header, match_values(data[0], model).copy()
        classes = match(np.array(data[1], object).reshape(-1, 1), Header([header.class_attribute], 0))
        if len(classes) != len(values):
            raise DataError(f"X has {len(values)} rows, and y has {len(classes)}. Give one class for each row.")
        values[:, header.class_index] = classes.class_values
        data = Instances.trusted(header, values)
    return match(data, model)


def one_row(row: object, model: Classifier, job: str) -> Floats:
    """Its values under the model's header, as a table of one row."""
    values = match_values(row, model)
    if len(values) != 1:
        raise DataError(f"{job} takes one row, not {len(values)}. Pick one, such as data[0].")
    return values


def with_parents(root: Node) -> Iterator[tuple[Node, Node | None]]:
    """Each node in preorder, with its parent. A node's place in this order is its number."""
    yield root, None
    for _, parent, _, son in branches(root):
        yield son, parent


def leaf_model(leaf: Node) -> Any:
    """A model that answers in place of the leaf's `prediction`, if it has one."""
    return getattr(leaf, "leaf_model", None)


def best_class(probabilities: Sequence[float], margin: float = EPSILON) -> int:
    """A later class wins only by more than the margin."""
    best = 0
    for index, probability in enumerate(probabilities):
        if probability - probabilities[best] > margin:
            best = index
    return best

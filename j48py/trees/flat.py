"""Lays a tree of any family out as the flat table that predicts."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from itertools import accumulate, chain
from typing import TYPE_CHECKING, Any

import numpy as np

from j48py.kernels.predict import FlatTree
from j48py.linear.model import LinearModel

if TYPE_CHECKING:
    from j48py.trees.node import Node


def flatten(root: Node, answer: Callable[[Any, Any], Sequence[float]] | None = None) -> FlatTree:
    """The leaves give their `prediction`, or else `answer(leaf, parent)`."""
    # A test with a branch per label reads the first stretch, which maps each label to itself.
    branch_of_label = list(range(max(len(each.values) for each in root.header.attributes if each.type != "string")))
    table: list[int] = []
    bounds: list[float] = []
    shares = [1.0]
    answers: list[Sequence[float] | LinearModel] = []
    nodes = [root]
    parents: list[Node | None] = [None]
    for node, parent in zip(nodes, parents, strict=True):  # both grow on the way, level by level
        if not node.sons:
            table += (0, 0, len(answers), 0)
            bounds.append(0.0)
            answers.append(answer(node, parent) if answer else node.prediction(parent))
            continue
        split = node.split
        bound = split.bound
        labels = -1 if bound is not None else 0
        if split.branch_of_label is not None:
            labels = len(branch_of_label)
            branch_of_label += split.branch_of_label
        table += (split.att_index, labels, len(nodes), len(node.sons))
        bounds.append(0.0 if bound is None else bound)
        shares += node.missing_shares()
        nodes += node.sons
        parents += [node] * len(node.sons)

    linear = any(isinstance(each, LinearModel) for each in answers)
    models = [each if isinstance(each, LinearModel) else LinearModel(each[0]) for each in answers] if linear else []
    flat = FlatTree(
        np.array(table, np.int32).reshape(-1, 4),
        np.array(bounds, np.float64),
        np.array(shares, np.float64),
        np.array(branch_of_label, np.int32),
        np.array([[model.intercept] for model in models] if linear else answers, np.float64),
        len(nodes) - len(answers),
    )
    if linear:
        flat.set_terms(
            np.array([0, *accumulate(len(model.attributes) for model in models)], np.int32),
            np.fromiter(chain.from_iterable(model.attributes for model in models), np.int32),
            np.fromiter(chain.from_iterable(model.coefficients for model in models), np.float64),
            np.fromiter(chain.from_iterable(m.fills or [math.nan] * len(m.attributes) for m in models), np.float64),
        )
    return flat

"""A serialised RandomTree."""

import math
from typing import Any

import numpy as np

from j48py.data.header import Header
from j48py.models.trees.random_tree import RandomTree
from j48py.storage.weka.header import class_header, read_header
from j48py.storage.weka.java import JavaObject, preorder
from j48py.storage.weka.reading import Reading
from j48py.storage.weka.rep_tree import NOT_HELD_OUT, constant_state, sons_of, split_state


def tree_options(saved: JavaObject) -> dict[str, Any]:
    """Those that a forest has too."""
    return {
        "min_num": saved["m_MinNum"],
        "min_variance_prop": saved["m_MinVarianceProp"],
        "max_depth": saved["m_MaxDepth"],
        "num_folds": saved["m_NumFolds"],
        "allow_unclassified_instances": saved["m_AllowUnclassifiedInstances"],
        "break_ties_randomly": saved["m_BreakTiesRandomly"],
    }


def read_random_tree(saved: JavaObject) -> Reading:
    scheme = RandomTree(k_value=max(saved["m_KValue"], 0), seed=saved["m_randomSeed"], **tree_options(saved))
    if saved["m_zeroR"] is not None:
        header = class_header(saved["m_zeroR"])
        counts = {"class_weights": list(saved["m_zeroR"]["m_Counts"] or ())}
        nodes = [constant_state(saved["m_zeroR"], header) | counts]
    else:
        header = read_header(saved["m_Info"])
        nodes = _node_states(saved["m_Tree"], header)
    # Weka keeps the gains only if it was asked for the importances.
    gains, uses = zip(*saved["m_impurityDecreasees"] or [(math.nan, 0)] * len(header.attributes), strict=True)
    return scheme, header, {"nodes": nodes, "gains": list(gains), "uses": list(map(int, uses))}


def _node_states(root: JavaObject, header: Header) -> list[dict[str, Any]]:
    """Weka drops an inner node's figures unless an empty son needs them, so they are added up again from the sons."""
    nodes, states = list(preorder(root, sons_of)), dict[int, dict[str, Any]]()
    describe = _class_state if header.class_attribute.is_nominal else _number_state
    for node in reversed(nodes):
        states[id(node)] = split_state(node) | describe(node, [states[id(son)] for son in sons_of(node)], header)
    return [states[id(node)] for node in nodes]


def _class_state(node: JavaObject, sons: list[dict[str, Any]], header: Header) -> dict[str, Any]:
    below = zip([0.0] * header.num_classes, *(son["class_weights"] for son in sons), strict=True)
    return {"class_weights": list(node["m_ClassDistribution"] or map(sum, below))}


def _number_state(node: JavaObject, sons: list[dict[str, Any]], _: Header) -> dict[str, Any]:
    mean, error, weight = math.nan, 0.0, 0.0
    if node["m_ClassDistribution"] and not sons:
        error, weight = node["m_Distribution"] or (0.0, 0.0)
    elif weighed := [(son["weight"], son["mean"], son["error"]) for son in sons if son["weight"] > 0]:
        weights, means, errors = np.array(weighed).T
        weight, mean = float(weights.sum()), float(np.average(means, weights=weights))
        error = float((errors + weights * (means - mean) ** 2).sum())
    (mean,) = node["m_ClassDistribution"] or [mean]
    return {"weight": weight, "mean": mean, "error": error, **NOT_HELD_OUT}

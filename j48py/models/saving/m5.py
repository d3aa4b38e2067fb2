"""The tree of M5P, and the rules of M5Rules."""

from typing import Any

import numpy as np

from j48py.core.state import State
from j48py.data.header import Header
from j48py.kernels.text.columns import fill
from j48py.models.saving.columns import Columns, saved_columns
from j48py.models.saving.fields import column_of, made, numbers_of, spread, unless_zeros, whole_numbers
from j48py.models.saving.linear import models_state, read_models
from j48py.models.saving.shape import ListedTree, SavedTree, paths_of, read_paths, read_rules, read_tests, tests_state
from j48py.trees.m5.node import RuleNode
from j48py.trees.m5.rule import Rule
from j48py.trees.m5.split_info import YongSplitInfo


def m5_tree_state(root: RuleNode) -> dict[str, Any]:
    tree = ListedTree(root)
    return tree.state(tests_state(tree.splits), **_node_columns(tree.nodes))


def read_m5_tree(state: State, header: Header, root: RuleNode) -> RuleNode:
    saved = SavedTree(state, header)
    return saved.linked(root, _read_splits(saved.tests, header), **_read_nodes(saved.nodes, header))


def m5_rules_state(rules: list[Rule]) -> dict[str, Any]:
    splits, branches, sizes = paths_of(rules)
    return saved_columns(
        tests_sizes=sizes,
        tests=tests_state(splits, branch=branches),
        deviation=numbers_of(rules, "deviation"),
        **_node_columns(column_of(rules, "leaf")),
    )


def read_m5_rules(state: State, header: Header, scheme: Any) -> list[Rule]:
    """Each gets a new root of the scheme's as its leaf."""
    rules, tests, sizes = read_rules(state)
    if not rules.count or sizes[-1]:
        state.refuse("a list whose last rule has no tests")
    deviations = rules.numbers("deviation", least=0).tolist()
    leaves = [scheme.make_tree() for _ in deviations]
    for leaf, deviation in zip(leaves, deviations, strict=True):
        leaf.context.header, leaf.context.deviation = header, deviation
    fill(leaves, _read_nodes(rules, header))
    return list(map(scheme.rule_class, read_paths(tests, _read_splits(tests, header), sizes), leaves))


def _node_columns(nodes: list[RuleNode]) -> dict[str, Any]:
    smoothed = column_of(nodes, "smoothed_model")
    return {
        "num_instances": whole_numbers(column_of(nodes, "num_instances")),
        "squared_error": numbers_of(nodes, "squared_error"),
        "model": models_state(column_of(nodes, "model")),
        "has_smoothed_model": unless_zeros([each is not None for each in smoothed]),
        "smoothed_model": models_state(list(filter(None, smoothed))),
    }


def _read_nodes(nodes: Columns, header: Header) -> dict[str, Any]:
    counts, is_smoothed = nodes.indices("num_instances"), nodes.has("smoothed_model")
    if not counts.all():
        nodes.refuse("num_instances", "whole numbers of at least 1")
    return {
        "num_instances": counts.tolist(),
        "squared_error": nodes.numbers("squared_error", finite=False, least=0).tolist(),
        "model": read_models(nodes.part("model", nodes.count), header),
        "smoothed_model": spread(
            read_models(nodes.part("smoothed_model", int(is_smoothed.sum())), header), is_smoothed
        ),
    }


def _read_splits(tests: Columns, header: Header) -> list[Any]:
    fields, _, is_numeric, _ = read_tests(tests, header)
    if not is_numeric.all():
        tests.refuse("attribute", "numeric attributes")
    return made([YongSplitInfo] * tests.count, fields | {"gain": [np.nan] * tests.count, "num_left": [0] * tests.count})

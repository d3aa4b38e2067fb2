"""A list of rules, each of which is a path through a tree: what PART and M5Rules have in common."""

import math
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import numpy as np

from j48py.core.compare import EPSILON
from j48py.core.overrides import Overridable, all_stock
from j48py.data.header import Header
from j48py.data.instances import Floats, Instance
from j48py.kernels.base.watched import Watched
from j48py.kernels.predict.rules import predict_by_rules
from j48py.linear.model import LinearModel
from j48py.trees.distribution import Distribution
from j48py.trees.flattening import BY_ROW, ONCE
from j48py.trees.memory import Memory
from j48py.trees.shortcuts import may_skip
from j48py.trees.split import ROUTING, Split


class PathRule(Watched, Overridable):
    """Its `tests`, each with the branch that must be taken, and its `leaf`."""

    __slots__ = ("leaf", "tests")

    def __init__(self, tests: Sequence[tuple[Any, int]], leaf: Any) -> None:
        self.tests, self.leaf = tuple(tests), leaf

    def cover(self, instance: Instance) -> float:
        """The part of a row that passes all the tests."""
        covered = 1.0
        for split, branch in self.tests:
            covered *= dict(split.ways(instance)).get(branch, 0.0)
        return covered

    def table(self) -> list[tuple[float, ...]] | None:
        """The tests as the kernels read them: attribute, lowest and highest value, whether inside, share if missing.

        None if they would not cover the same rows that way.
        """
        if not (may_skip(self, "cover") and all_stock({type(split) for split, _ in self.tests}, *ROUTING)):
            return None
        return [(split.att_index, *_range(split, branch), split.shares[branch]) for split, branch in self.tests]


def classes_in_rules(rules: Sequence[PathRule]) -> set[type]:
    return {Distribution, LinearModel, *map(type, _parts(rules))}


def _parts(rules: Sequence[PathRule]) -> list[object]:
    return [*rules, *(rule.leaf for rule in rules), *(split for rule in rules for split, _ in rule.tests)]


def _range(split: Split, branch: int) -> tuple[float, float, bool]:
    if split.bound is not None:
        return -math.inf, split.bound, branch == 0
    label = branch if split.branch_of_label is None else split.branch_of_label.index(0)
    return label, label, branch == 0 or split.branch_of_label is None


def by_first_rule(
    rules: Sequence[PathRule], answers: Any, header: Header, values: Floats, memory: Memory[Any]
) -> Floats:
    """Each rule in turn answers for the part of a row that it covers. `answers()` has a row for each rule."""
    kept = memory.recall(None)
    if not (kept and kept[0] == rules and may_skip(PathRule) and all_stock(kept[1], "cover", *ROUTING, *BY_ROW, *ONCE)):
        tables = [rule.table() for rule in rules]
        if None in tables:
            return _rule_by_rule(rules, answers(), [Instance(header, row) for row in values])
        tests = np.array([test for table in tables for test in table or ()], np.float64).reshape(-1, 5)
        starts = np.array([0, *accumulate(len(rule.tests) for rule in rules)], np.int32)
        kept = list(rules), classes_in_rules(rules), tests, starts, answers()
        memory.offer(None, kept, _parts(rules))
    return predict_by_rules(kept[2], kept[3], kept[4], values)


def _rule_by_rule(rules: Sequence[PathRule], answers: Floats, rows: list[Instance]) -> Floats:
    sums = np.zeros((len(rows), answers.shape[1]))
    for total, row in zip(sums, rows, strict=True):
        left = 1.0
        for rule, answer in zip(rules, answers, strict=True):
            if left > EPSILON and (covered := rule.cover(row)) > EPSILON:
                total += left * (covered * answer)
                left *= 1 - covered
    return sums

"""A rule of a decision list: a path through a tree, and the leaf at its end."""

import math
from typing import Any, NamedTuple

import numpy as np

from j48py.core.state import State
from j48py.data.header import Header
from j48py.data.instances import Floats
from j48py.kernels.predict.rules import remaining
from j48py.kernels.rows.rows import Rows
from j48py.trees.c45.splits import ClassifierSplitModel, NoSplit, split_model_from_state


class Rule(NamedTuple):
    tests: tuple[tuple[ClassifierSplitModel, int], ...]  # each with the branch that must be taken
    leaf: ClassifierSplitModel

    def table(self) -> Floats:
        """The tests as the kernels read them: attribute, lowest and highest value, whether inside, share if missing."""
        rows = []
        for split, branch in self.tests:
            distribution = split.distribution
            share = distribution.per_bag[branch] / distribution.total if distribution.total else 0.0
            if split.threshold is not None:
                rows.append((split.att_index, -math.inf, split.threshold, branch == 0, share))
            elif split.branch_of_label is None:
                rows.append((split.att_index, branch, branch, True, share))
            else:
                label = split.branch_of_label.index(0)
                rows.append((split.att_index, label, label, branch == 0, share))
        return np.array(rows, np.float64).reshape(-1, 5)

    def text(self, header: Header) -> str:
        tests = [split.left_side(header) + split.right_side(branch, header) for split, branch in self.tests]
        return " AND\n".join(tests) + f": {self.leaf.dump_label(0, header)}\n"

    def get_state(self) -> dict[str, Any]:
        tests = [{**split.get_state(), "branch": branch} for split, branch in self.tests]
        return {"tests": tests, **self.leaf.get_state()}

    @classmethod
    def from_state(cls, state: State, header: Header) -> "Rule":
        tests = [(split_model_from_state(each, header), each["branch"]) for each in state["tests"].items()]
        leaf = split_model_from_state(state, header)
        if not isinstance(leaf, NoSplit) or any(isinstance(split, NoSplit) for split, _ in tests):
            state.refuse("some tests and one leaf")
        return cls(tuple((split, branch.index(split.num_subsets)) for split, branch in tests), leaf)


def uncovered(rows: Rows, tests: Floats, values: Floats) -> Rows:
    """The rows, and the fractions of rows, that a rule with this `table()` leaves to later ones."""
    return rows.select(*remaining(tests, values, rows))

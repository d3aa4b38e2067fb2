"""What is saved of every family: which nodes are leaves, in preorder, and the tests of the others."""

from collections.abc import Collection
from itertools import compress
from operator import not_
from typing import Any, NamedTuple

import numpy as np

from j48py.core.compare import EPSILON
from j48py.core.errors import J48pyError
from j48py.core.saved_arrays import read_indices
from j48py.core.state import State
from j48py.data.header import Header
from j48py.kernels.text.columns import fill, link, unlink
from j48py.models.saving.columns import Columns, Mask, Records, Whole, pieces, saved_columns
from j48py.models.saving.fields import column_of, floats, joined, made, numbers_of, spread, whole_numbers
from j48py.trees.flattening import check_shape
from j48py.trees.node import N, Node
from j48py.trees.split import SharedSplit

MOST_IN_LISTS = 100_000  # with more labels in all tests, their branches are bytes, at an eighth of the memory


class ListedTree:
    """A tree that is to be saved."""

    def __init__(self, root: Node) -> None:
        self.nodes, num_sons = unlink(root)
        self.splits = column_of(compress(self.nodes, num_sons), "split")
        self.is_leaf = bytes(map(not_, num_sons))
        if column_of(self.splits, "num_subsets") != list(filter(None, num_sons)):
            check_shape(self.nodes)

    def leaves(self) -> list[Any]:
        return list(compress(self.nodes, self.is_leaf))

    def state(self, tests: dict[str, Any], **columns: Any) -> dict[str, Any]:
        return saved_columns(is_leaf=np.frombuffer(self.is_leaf, bool), tests=tests, **columns)


class SavedTree:
    """The columns of all `nodes`, of the inner ones' `tests`, and of the `leaves`."""

    def __init__(self, state: State, header: Header) -> None:
        self.state, self.header = state, header
        self.nodes: Columns
        if type(state.content) is list:
            self.nodes = records = Records(state, state.items(least=1))
            self.is_leaf: Mask = ~records.has("attribute")
            self.tests: Columns = records.where(~self.is_leaf)
            self.leaves: Columns = records.where(self.is_leaf)
        else:
            self.is_leaf = read_indices(state["is_leaf"], None, 2).astype(bool)
            self.nodes, num_leaves = Columns(state, len(self.is_leaf)), int(np.count_nonzero(self.is_leaf))
            self.tests = self.nodes.part("tests", self.nodes.count - num_leaves)
            self.leaves = self.nodes.part("leaves", num_leaves)

    def linked(self, root: N, splits: list[Any], leaf_models: list[Any] | None = None, /, **columns: Any) -> N:
        """Nodes of this one's class and context, with their tests and their values from these columns."""
        root.context.header, count = self.header, self.nodes.count
        nodes = made([type(root)] * count, {"context": [root.context] * count, **columns})
        fill(list(compress(nodes, (~self.is_leaf).tolist())), {"split": splits})
        if leaf_models:
            fill(list(compress(nodes, self.is_leaf.tolist())), {"split": leaf_models})
        num_sons = np.zeros(count)
        num_sons[~self.is_leaf] = numbers_of(splits, "num_subsets")
        tree: N | None = link(nodes, num_sons.astype(np.int64).tolist())
        return tree or self.state.refuse("the nodes of one whole tree")


def check_tests(splits: list[Any], *, strict: bool = False) -> None:
    """Refuse those that would open as other tests. All that a family's files hold are `strict`, or none is."""
    for kind in set(map(type, splits)):
        if not kind.__module__.startswith("j48py."):
            raise J48pyError(f"A {kind.__name__} cannot be saved: a model file holds only j48py's tests. Use pickle.")
    if (not strict) in column_of(splits, "strict"):
        raise J48pyError(f"This scheme's files hold only tests with strict = {strict}. Use pickle.")


def tests_state(splits: list[Any], *, strict: bool = False, **columns: Any) -> dict[str, Any]:
    """Each attribute, the thresholds of the numeric ones, and the groups of labels."""
    check_tests(splits, strict=strict)
    groups = column_of(splits, "branch_of_label")
    is_grouped = groups.count(None) < len(groups)
    return saved_columns(
        attribute=whole_numbers(column_of(splits, "att_index")),
        threshold=floats([each for each in column_of(splits, "threshold") if each is not None]),
        has_branch_of_label=[each is not None for each in groups] if is_grouped else (),
        branch_of_label=np.concatenate([np.asarray(each, np.uint8) for each in groups if each]) if is_grouped else (),
        **columns,
    )


class SavedTests(NamedTuple):
    fields: dict[str, Any]  # a column for each of Split's
    num_subsets: Whole
    is_numeric: Mask
    is_grouped: Mask


def read_tests(tests: Columns, header: Header) -> SavedTests:
    attributes = tests.indices("attribute", len(header.attributes))
    sizes = np.zeros(len(header.attributes), np.int64)  # of the labels; −1 for a numeric attribute
    for index, count in header.label_counts.items():
        sizes[index] = -1 if count is None else count
    sizes = sizes[attributes]
    is_numeric, is_grouped = sizes < 0, tests.has("branch_of_label")
    num_subsets = np.where(is_numeric | is_grouped, 2, sizes)
    if (num_subsets < 2).any() or (sizes[is_grouped] < 1).any():
        tests.refuse("attribute", "attributes that can be tested")
    thresholds = tests.numbers("threshold", int(np.count_nonzero(is_numeric)), finite=False)
    if np.isnan(thresholds).any():
        tests.refuse("threshold", "numbers")
    branches = tests.indices("branch_of_label", 2, int(sizes[is_grouped].sum()))
    groups = branches.tolist() if len(branches) < MOST_IN_LISTS else bytearray(branches.astype(np.uint8))
    fields = {
        "att_index": attributes.tolist(),
        "num_subsets": num_subsets.tolist(),
        "threshold": spread(thresholds.tolist(), is_numeric),
        "branch_of_label": spread(list(pieces(groups, sizes[is_grouped])), is_grouped),
    }
    return SavedTests(fields, num_subsets, is_numeric, is_grouped)


def shared_tests_state(splits: list[SharedSplit], *, strict: bool = False) -> dict[str, Any]:
    return tests_state(splits, strict=strict, shares=joined(column_of(splits, "shares")))


def read_shared_tests(tests: Columns, header: Header, kind: type[SharedSplit]) -> list[Any]:
    fields, num_subsets, _, _ = read_tests(tests, header)
    shares = tests.numbers("shares", int(num_subsets.sum()), least=-EPSILON)
    is_binary = len(shares) == 2 * tests.count
    lists = shares.reshape(-1, 2).tolist() if is_binary else list(pieces(shares.tolist(), num_subsets))
    return made([kind] * tests.count, fields | {"shares": lists, "gain": [np.nan] * tests.count})


def read_rules(state: State) -> tuple[Columns, Columns, Whole]:
    """The columns of a list of rules, those of all their tests, and how many each has."""
    if type(state.content) is list:
        rules: Columns = Records(state, state.items())
    else:
        rules = Columns(state, len(read_indices(state["tests_sizes"], None)) if "tests_sizes" in state else 0)
    sizes = rules.sizes("tests")
    return rules, rules.part("tests", int(sizes.sum())), sizes


def paths_of(rules: Collection[Any]) -> tuple[list[Any], Whole, Whole]:
    """The tests of all rules, the branch that each must take, and how many each rule has."""
    steps = [step for rule in rules for step in rule.tests]
    sizes = whole_numbers([len(rule.tests) for rule in rules])
    return [split for split, _ in steps], whole_numbers([branch for _, branch in steps]), sizes


def read_paths(tests: Columns, splits: list[Any], sizes: Whole) -> list[Any]:
    branches = tests.indices("branch")
    if (branches >= numbers_of(splits, "num_subsets")).any():
        tests.refuse("branch", "one of each test's branches")
    return list(pieces(tuple(zip(splits, branches.tolist(), strict=True)), sizes))

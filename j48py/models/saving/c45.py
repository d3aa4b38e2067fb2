"""The trees of J48 and LMT, and the rules of PART."""

from itertools import compress
from typing import Any, TypeVar

import numpy as np

from j48py.core.compare import EPSILON
from j48py.core.state import State
from j48py.data.header import Header
from j48py.kernels.text.columns import cells_of, tables_in
from j48py.models.saving.columns import Columns, Records, saved_columns
from j48py.models.saving.fields import column_of, made, unless_zeros
from j48py.models.saving.shape import ListedTree, SavedTree, paths_of, read_paths, read_rules, read_tests, tests_state
from j48py.trees.c45.rule import PartRule
from j48py.trees.c45.selection import ModelSelection
from j48py.trees.c45.split_model import NoSplit
from j48py.trees.c45.splits import BinC45Split, C45Split
from j48py.trees.c45.tree import ClassifierTree
from j48py.trees.distribution import Distribution

T = TypeVar("T", bound=ClassifierTree)


def c45_tree_state(root: ClassifierTree) -> dict[str, Any]:
    tree = ListedTree(root)
    leaves = _tables_state(column_of(column_of(tree.leaves(), "split"), "distribution"), None, root.header)
    return tree.state(_splits_state(tree.splits, root.header), leaves=saved_columns(**leaves))


def read_c45_tree(state: State, header: Header, root: T) -> T:
    saved = SavedTree(state, header)
    return saved.linked(
        root, _read_splits(saved.tests, header, root.context.selection), _read_leaves(saved.leaves, header)
    )


def part_rules_state(rules: list[PartRule], header: Header) -> dict[str, Any]:
    splits, branches, sizes = paths_of(rules)
    leaves = _tables_state([rule.leaf.distribution for rule in rules], None, header)
    return saved_columns(tests_sizes=sizes, tests=_splits_state(splits, header, branch=branches), **leaves)


def read_part_rules(state: State, header: Header, selection: ModelSelection) -> list[PartRule]:
    rules, tests, sizes = read_rules(state)
    paths = read_paths(tests, _read_splits(tests, header, selection), sizes)
    return list(map(PartRule, paths, _read_leaves(rules, header)))


def _splits_state(splits: list[Any], header: Header, **columns: Any) -> dict[str, Any]:
    state = tests_state(splits, **columns)
    tables, known, sizes = (column_of(splits, name) for name in ("distribution", "known", "num_subsets"))
    has_known = [own is not table for own, table in zip(known, tables, strict=True)]
    candidates, corrects = column_of(splits, "num_candidates"), column_of(splits, "use_mdl_correction")
    known_state = _tables_state(list(compress(known, has_known)), list(compress(sizes, has_known)), header)
    return state | saved_columns(
        num_candidates=unless_zeros(candidates if all(corrects) else np.multiply(candidates, corrects).tolist()),
        binary=unless_zeros(column_of(splits, "binary") if BinC45Split in set(map(type, splits)) else ()),
        in_full=unless_zeros(column_of(splits, "in_full")),
        has_known=unless_zeros(has_known),
        known=saved_columns(**known_state),
        **_tables_state(tables, sizes, header),
    )


def _read_splits(tests: Columns, header: Header, selection: ModelSelection) -> list[Any]:
    fields, sizes, is_numeric, is_grouped = read_tests(tests, header)
    count = tests.count
    is_binary, has_known = tests.or_zeros("binary", 2) > 0, tests.has("known")
    groups = filter(None, fields["branch_of_label"])
    if ((is_binary != is_grouped) & ~is_numeric).any() or any(each.count(0) != 1 for each in groups):
        tests.refuse("branch_of_label", "one label against the rest, in binary tests alone")
    tables = _read_tables(tests, sizes.tolist(), header)
    known, places = tables[:], has_known.nonzero()[0].tolist()
    own_tables = _read_tables(tests.part("known", len(places)), sizes[has_known].tolist(), header)
    for place, table in zip(places, own_tables, strict=True):
        known[place] = table
    fields |= {
        "distribution": tables,
        "known": known,
        "num_candidates": tests.or_zeros("num_candidates").tolist(),
        "in_full": (tests.or_zeros("in_full", 2) > 0).tolist(),
        "min_num_obj": [2] * count,  # only growing reads it
        "use_mdl_correction": [True] * count,  # a test that did not was saved with no candidates to pay for
    }
    if (criterion := getattr(selection, "criterion", None)) is not None:
        fields["info_gain_crit"] = [criterion] * count
    return made([BinC45Split if each else C45Split for each in is_binary.tolist()], fields)


def _read_leaves(leaves: Columns, header: Header) -> list[Any]:
    tables = _read_tables(leaves, [0] * leaves.count, header)
    return made([NoSplit] * leaves.count, {"distribution": tables, "reason": [""] * leaves.count})


def _tables_state(tables: list[Distribution], num_bags: list[int] | None, header: Header) -> dict[str, Any]:
    """With their sums, which adding up again could give another last digit. A leaf has only those."""
    return {"distribution": cells_of(tables, num_bags or [0] * len(tables), header.num_classes)}


def _read_tables(records: Columns, num_bags: list[int], header: Header) -> list[Any]:
    width = header.num_classes + 1
    if isinstance(records, Records):
        pairs = zip(records.records, num_bags, strict=True)
        return [_read_table(record, count or 1, header.num_classes) for record, count in pairs]
    cells = records.numbers("distribution", (sum(num_bags) + len(num_bags)) * width, least=-EPSILON)
    return tables_in(cells.reshape(-1, width), num_bags, Distribution)


def _read_table(state: State, num_bags: int, num_classes: int) -> Distribution:
    """A record has a sum only where adding up gives another."""
    table = Distribution(state["distribution"].table(num_bags, num_classes, least=-EPSILON))
    for name, count in ("per_bag", num_bags), ("per_class", num_classes):
        if name in state:
            setattr(table, name, state[name].numbers(count, least=-EPSILON))
    table.total = state["total"].number(least=-EPSILON) if "total" in state else table.total
    return table if table.total < np.inf else state["distribution"].refuse("weights with a finite sum")

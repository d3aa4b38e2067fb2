"""A random tree in a model file. It is saved as the arrays that it grew into."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from j48py.core.compare import EPSILON
from j48py.core.saved_arrays import read_indices, read_numbers, saved_array
from j48py.core.state import State
from j48py.data.header import Header
from j48py.kernels.forest.votes import MANY_LABELS
from j48py.trees.random.packing import TreeArrays, last_labels, lists_sons


def arrays_state(arrays: TreeArrays) -> dict[str, Any]:
    """Without what can be worked out again, and what leaves do not have."""
    inner = np.flatnonzero(arrays.steps)
    parts = {
        "steps": arrays.steps,
        "attributes": arrays.attributes[inner],
        "thresholds": arrays.thresholds[arrays.thresholds == arrays.thresholds],
        "shares": arrays.shares,
        "branches": arrays.branches,
        "sizes": np.diff(arrays.ends),
        "labels": arrays.labels,
        "amounts": arrays.amounts,
        "gains": arrays.gains,
        "uses": arrays.uses,
    }
    return {name: saved_array(array) for name, array in parts.items()}


def arrays_from_state(state: State, header: Header) -> TreeArrays:
    attributes, steps, thresholds, branches = _read_tests(state, header)
    count, width, target = len(steps), len(header.attributes), header.class_attribute
    sizes = _whole_numbers(state["sizes"], count, target.num_values + 1 if target.is_nominal else 4)
    total = int(sizes.sum(dtype=np.int64))
    if target.is_nominal:
        amounts = _numbers(state["amounts"], total, -1e200, 1e200)
    else:
        amounts = read_numbers(state["amounts"], 3 * count, finite=False)
        if total != len(amounts) or not np.isfinite(amounts[1::3]).all():
            state["amounts"].refuse("a mean, a weight and a spread for each node")
    return TreeArrays(
        attributes,
        steps,
        thresholds,
        _numbers(state["shares"], count, -EPSILON, 1 + EPSILON),
        branches,
        np.append(0, sizes).cumsum(dtype=np.int32),
        _whole_numbers(state["labels"], total if target.is_nominal else 0, target.num_values),
        amounts,
        read_numbers(state["gains"], width, finite=False),
        _whole_numbers(state["uses"], width, 2**31).astype(np.int64),
    )


def _read_tests(state: State, header: Header) -> tuple[NDArray[Any], ...]:
    """Attributes, steps, thresholds and branches that are those of exactly one tree."""
    steps = _whole_numbers(state["steps"], None, 2**31)
    inner = np.flatnonzero(steps)
    tested = _whole_numbers(state["attributes"], len(inner), len(header.attributes))
    is_numeric = np.array([each.is_numeric for each in header.attributes])[tested]
    num_branches = np.where(is_numeric, 2, last_labels(header).astype(np.int64)[tested] + 1)
    if (num_branches < 2).any() or (tested == header.class_index).any():
        state["attributes"].refuse("attributes that can be tested")
    attributes, thresholds = np.full(len(steps), header.class_index, np.int32), np.full(len(steps), np.nan)
    # A test of many labels lists only the sons that it has, and their number stands in place of a threshold.
    is_listed = num_branches >= MANY_LABELS
    with_threshold = inner[is_numeric | is_listed]
    attributes[inner] = tested
    thresholds[with_threshold] = _numbers(state["thresholds"], len(with_threshold), -np.inf, np.inf)

    num_sons, first_sons = np.where(is_listed, thresholds[inner], num_branches), inner + steps[inner]
    order = first_sons.argsort()  # in one whole tree, the nodes' runs of sons fill all places after the root's
    if not (num_sons >= 1).all() or not np.array_equal(
        np.append(first_sons[order], len(steps)), np.append(1, np.minimum(num_sons[order], 2**31)).cumsum()
    ):
        state["steps"].refuse("those of one whole tree")
    branches = _whole_numbers(state["branches"], len(steps) if lists_sons(header) else 0, 2**31)
    if len(branches):
        rises = np.diff(branches) > 0
        rises[first_sons - 1] = True
        if not (rises & (branches[1:] < num_branches[order].repeat(num_sons[order].astype(np.int64)))).all():
            state["branches"].refuse("rising labels of the parents' attributes")
    return attributes, steps, thresholds, branches


def _whole_numbers(state: State, count: int | None, limit: int) -> NDArray[np.int32]:
    return read_indices(state, count, limit).astype(np.int32)


def _numbers(state: State, count: int, least: float, most: float) -> NDArray[np.float64]:
    array = read_numbers(state, count, finite=False)
    return array if ((array >= least) & (array <= most)).all() else state.refuse(f"numbers from {least} to {most}")

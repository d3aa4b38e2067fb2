"""Walks a tree to print it. The classes say how a test and a leaf print; this spares asking them for each."""

from __future__ import annotations

from typing import Any

import cython
from cython.cimports.j48py.kernels.base.arrays import Index, Long
from cython.cimports.j48py.kernels.base.epsilon import EPSILON
from cython.cimports.j48py.kernels.base.fields import ATT_INDEX, BRANCH_OF_LABEL, DISTRIBUTION, SONS, THRESHOLD, Field
from cython.cimports.j48py.kernels.rows.bags import Bags
from cython.cimports.j48py.kernels.text.decimals import pointed, short_fixed

SPLIT = cython.declare(Field, Field("split"))
IN_FULL = cython.declare(Field, Field("in_full"))


@cython.final
@cython.cclass
class Tests:
    """The text of branches. Among tests of this `kind`, those of one attribute must differ only in their thresholds."""

    plain: Any  # (node or test, branch) -> text
    kind: Any
    decimals: Index
    may_be_in_full: cython.bint
    known: dict[Any, Any]  # by attribute and branch: the text, and what follows a threshold

    def __init__(self, plain: Any, kind: Any = None, decimals: Index = 0) -> None:
        self.plain, self.kind, self.decimals, self.known = plain, kind, decimals, {}
        self.may_be_in_full = hasattr(kind, "in_full")

    @cython.ccall
    def text(self, owner: Any, split: Any, branch: Index) -> Any:
        if type(split) is not self.kind or BRANCH_OF_LABEL.of(split) is not None:
            return self.plain(owner, branch)
        threshold = THRESHOLD.of(split)
        number: str = "" if threshold is None else short_fixed(threshold, self.decimals)
        if threshold is not None and (not number or branch > 1 or (self.may_be_in_full and IN_FULL.of(split))):
            return self.plain(owner, branch)
        key: object = (cython.cast(Long, ATT_INDEX.of(split)) * 2 + (threshold is None)) * 2**27 + branch
        if (around := self.known.get(key)) is None:
            text = self.plain(owner, branch)
            around = self.known[key] = text.rpartition(number) if number else (text, "", "")
        return f"{around[0]}{number}{around[2]}"

    def joined(self, path: Any, between: str) -> str:
        return between.join([self.text(split, split, branch) for split, branch in path])


def printed(root: Any, leaf_text: Any, tests: Tests, before_leaf: str = "", name_of: Any = None) -> str:
    """A line for each branch. Or, given what an inner node is named by, DOT's lines for each branch and each node."""
    parts: list[Any] = []
    indents: list[str] = ["\n"]
    names: dict[Any, Any] = {}
    pending: list[Any] = [(root, None, 0, "", -1)]
    count: Index = 0
    depth: Index
    branch: Index
    while pending:
        node, parent, index, above, depth = cython.cast(tuple, pending.pop())
        sons, own, count = SONS.of(node), "" if name_of is None else f"N{count}", count + 1
        test = "" if parent is None else tests.text(parent, SPLIT.of(parent), index)
        if name_of is None:
            if depth == len(indents):
                indents.append(indents[depth - 1] + "|   ")
            parts.append(indents[depth] if depth >= 0 else "")
            parts.append(test)
            if not sons:
                parts.append(before_leaf)
                parts.append(leaf_text(node, parent, index))
        else:
            parts.append("" if parent is None else f'{above}->{own} [label="{test}"]\n')
            if not sons:
                parts.append(f'{own} [label="{leaf_text(node, parent, index)}" shape=box style=filled ]\n')
            else:
                key = ATT_INDEX.of(SPLIT.of(node)) if type(SPLIT.of(node)) is tests.kind else node
                name = names.get(key) or names.setdefault(key, name_of(node))
                parts.append(f'{own} [label="{name}" ]\n')
        for branch in range(len(sons) - 1, -1, -1):
            pending.append((sons[branch], node, branch, own, depth + 1))
    return "".join(parts)


@cython.final
@cython.cclass
class Leaves:
    """The text of leaves that name one of these classes. For any that is out of the ordinary, `plain` is asked."""

    plain: Any  # (leaf, parent, branch) -> text
    labels: Any
    decimals: Index

    def __init__(self, plain: Any, labels: Any, decimals: Index = 2) -> None:
        self.plain, self.labels, self.decimals = plain, labels, decimals

    def of_c45(self, leaf: Any, parent: Any, branch: Index) -> Any:
        """As `dump_label` of the parent's test, if that agrees with the leaf."""
        own: Bags = DISTRIBUTION.of(SPLIT.of(leaf))
        whole: Bags = None if parent is None else DISTRIBUTION.of(SPLIT.of(parent))
        bag: Bags = None if whole is None or own is None else whole.one_bag(branch)  # type: ignore[assignment]
        total: float = -1.0 if bag is None else bag.total
        if not 0 <= total < 9e6:
            return self.plain(leaf, parent, branch)
        label: Index = bag.heaviest()
        errors: float = total - bag.weight_of(label)
        if not (abs(total - cython.cast(cython.double, own.total)) < 0.005 and own.heaviest() == label):
            return self.plain(leaf, parent, branch)
        name = self.labels[cython.cast(object, label if total > EPSILON else whole.heaviest())]
        return f"{name} ({_weight(total)}/{_weight(errors)})" if errors > EPSILON else f"{name} ({_weight(total)})"

    def of_rep(self, leaf: Any, parent: Any, branch: Any) -> Any:
        """As `REPClassNode.leaf_text`, with no initial count."""
        growing, held_out = leaf.class_weights, leaf.held_out
        if type(growing) is not list or (held_out is not None and len(held_out) != len(growing)):
            return self.plain(leaf, parent, branch)
        grown = held = greatest = second = held_right = 0.0
        i: Index
        label: Index = 0
        for i in range(len(growing)):
            weight: float = cython.cast(list, growing)[i]
            extra: float = 0.0 if held_out is None else held_out[i]
            grown, held, second = grown + weight, held + extra, max(second, min(greatest, weight + extra))
            if weight + extra > greatest:
                label, greatest, held_right = i, weight + extra, extra
        if grown + held <= 0 or 0 < greatest - second < 1e-9 * greatest:  # as probabilities those might be equal
            return self.plain(leaf, parent, branch)
        a, b = short_fixed(grown, self.decimals), short_fixed(grown - growing[label], self.decimals)
        c, d = short_fixed(held, self.decimals), short_fixed(held - held_right, self.decimals)
        name = self.labels[cython.cast(object, label)]
        return f"{name} ({a}/{b}) [{c}/{d}]" if a and b and c and d else self.plain(leaf, parent, branch)


@cython.cfunc
def _weight(x: float) -> str:
    """`core.numbers.two_decimals`"""
    digits: Long = cython.cast(Long, 100 * x + 0.5)
    return pointed(digits, 2) if digits % 100 else f"{digits // 100}.0"

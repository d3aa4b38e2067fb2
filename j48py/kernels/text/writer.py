"""Walks a tree to print it. The classes say how a test and a leaf print; this spares asking them for each."""

from __future__ import annotations

from typing import Any

import cython
from cython.cimports.j48py.kernels.base.arrays import Index, Long
from cython.cimports.j48py.kernels.base.epsilon import EPSILON
from cython.cimports.j48py.kernels.base.fields import (
    ATT_INDEX,
    BRANCH_OF_LABEL,
    DISTRIBUTION,
    IN_FULL,
    SONS,
    SPLIT,
    THRESHOLD,
    Field,
)
from cython.cimports.j48py.kernels.rows.bags import Bags
from cython.cimports.j48py.kernels.text.decimals import Letters

CLASS_WEIGHTS = cython.declare(Field, Field("class_weights"))
HELD_OUT = cython.declare(Field, Field("held_out"))


@cython.final
@cython.cclass
class Writer:
    """Asks `leaf_text` and `test_text`, except about objects of the stock classes in `kinds`.

    Those are the class of the nodes, that of their tests, and for C4.5 its NoSplit and Distribution. Stock tests of one
    attribute differ only in their thresholds. Given the class `labels`, it writes C4.5's and REPTree's leaves itself.
    """

    out: Letters
    leaf_text: Any
    test_text: Any
    fixed: Any
    node_class: Any
    test_class: Any
    leaf_class: Any  # None but for C4.5
    table_class: Any
    decimals: Index
    labels: Any
    known: dict[Any, Any]  # by attribute and branch, the text around a threshold; by −1 − attribute, a node's name
    bag: Bags

    def __init__(self, leaf_text: Any, test_text: Any, fixed: Any, kinds: Any, decimals: Index, labels: Any) -> None:
        self.leaf_text, self.test_text, self.fixed, self.decimals = leaf_text, test_text, fixed, decimals
        self.node_class, self.test_class, self.leaf_class, self.table_class = (*kinds, None, None, None, None)[:4]
        self.labels = labels and list(map(_encoded, labels))
        self.out, self.known, self.bag = Letters(), {}, Bags()

    def tree(self, root: Any, before_leaf: bytes, name_of: Any = None) -> tuple[str, int, int]:
        """A line for each branch, or DOT's lines, which need the `name_of` inner nodes. Also the leaves and nodes."""
        path: list[Any] = []
        branches: list[Any] = []  # the one that is taken at each node of the path
        numbers: list[Any] = []  # of those nodes
        indents: list[bytes] = [b"\n"]
        out, node, parent = self.out, root, None
        branch: Index = 0
        count: Index = 0
        leaves: Index = 0
        while True:
            if name_of is not None:
                self._declare(node, parent, branch, count, numbers[len(path) - 1] if path else 0, name_of)
            elif path:
                out.add(indents[len(path) - 1])
                self._test(parent, SPLIT.of(parent), branch)
            if SONS.of(node):
                path.append(parent := node)
                branches.append(branch)
                numbers.append(count)
                branch = 0
                if len(indents) < len(path):
                    indents.append(indents[len(path) - 2] + b"|   ")
            else:
                out.add(before_leaf)
                self._leaf(node, parent, branch)
                out.add(b"" if name_of is None else b'" shape=box style=filled ]\n')
                branch, leaves = branch + 1, leaves + 1
            while path and branch >= len(SONS.of(parent := path[len(path) - 1])):
                _, _, branch = path.pop(), numbers.pop(), cython.cast(Index, branches.pop()) + 1
            if not path:
                return out.text(), leaves, count + 1
            node, count = SONS.of(parent)[branch], count + 1

    def rules(self, rules: Any) -> str:
        """PART's `text` of each, and an empty line. `leaf_text` is asked with the leaf's model alone."""
        out = self.out
        for rule in rules:
            between: bytes = b""
            for split, branch in rule.tests:
                out.add(between)
                self._test(split, split, branch)
                between = b" AND\n"
            out.add(b": ")
            if not self._c45_leaf(rule.leaf, rule.leaf, 0):
                out.add(_encoded(self.leaf_text(rule.leaf)))
            out.add(b"\n\n")
        return out.text()

    @cython.cfunc
    def _declare(self, node: Any, parent: Any, branch: Index, number: Index, above: Index, name_of: Any) -> cython.int:
        """In DOT: the edge from the node numbered `above`, and the start of this node's line."""
        if parent is not None:
            self._number(b"N", above, 0)
            self._number(b"->N", number, 0)
            self.out.add(b' [label="')
            self._test(parent, SPLIT.of(parent), branch)
            self.out.add(b'"]\n')
        self._number(b"N", number, 0)
        self.out.add(b' [label="')
        if SONS.of(node):
            key = -1 - ATT_INDEX.of(SPLIT.of(node)) if type(SPLIT.of(node)) is self.test_class else node
            name: bytes = self.known.get(key) or self.known.setdefault(key, _encoded(name_of(node)) + b'" ]\n')
            self.out.add(name)
        return 0

    @cython.cfunc
    def _test(self, owner: Any, split: Any, branch: Index) -> cython.int:
        is_own: cython.bint = type(split) is self.test_class and (owner is split or type(owner) is self.node_class)
        threshold: Any = THRESHOLD.of(split) if is_own else None
        if not is_own or BRANCH_OF_LABEL.of(split) is not None or (self.leaf_class is not None and IN_FULL.of(split)):
            self.out.add(_encoded(self.test_text(owner, branch)))
            return 0
        # The attribute, whether it is nominal, and the branch, as one number: a tuple would be slower to look up.
        form: Long = 0 if threshold is None else 1 if split.strict else 2
        key: object = (cython.cast(Long, ATT_INDEX.of(split)) * 3 + form) * 2**27 + branch
        if (around := self.known.get(key)) is None:
            text = _encoded(self.test_text(owner, branch))
            digits = None if threshold is None else _encoded(self.fixed(threshold, self.decimals))
            around = self.known[key] = (b"", b"", text) if digits is None else text.rpartition(digits)
        before, number, after = cython.cast(tuple, around)
        if number:
            self._number(before, threshold, self.decimals)
        self.out.add(after)
        return 0

    @cython.cfunc
    def _leaf(self, leaf: Any, parent: Any, branch: Index) -> cython.int:
        if self.labels and parent is not None and type(leaf) is self.node_class:
            if self.leaf_class is None and self._rep_leaf(CLASS_WEIGHTS.of(leaf), HELD_OUT.of(leaf)):
                return 0
            if self.leaf_class is not None and self._c45_leaf(SPLIT.of(leaf), SPLIT.of(parent), branch):
                return 0
        self.out.add(_encoded(self.leaf_text(leaf, parent, branch)))
        return 0

    @cython.cfunc
    def _c45_leaf(self, model: Any, test: Any, branch: Index) -> cython.bint:
        """As the test's `dump_label`, if that agrees with the leaf's own model."""
        if type(model) is not self.leaf_class or not (test is model or type(test) is self.test_class):
            return False
        own: Bags = DISTRIBUTION.of(model)
        whole: Bags = DISTRIBUTION.of(test)
        if type(own) is not self.table_class or type(whole) is not self.table_class:
            return False
        total: float = self.bag.become(whole, branch)
        if not (0 <= total < 9e6 and abs(total - cython.cast(cython.double, own.total)) < 0.005):
            return False
        label: Index = self.bag.heaviest()
        errors: float = total - self.bag.weight_of(label)
        if own.heaviest() != label:
            return False
        label = label if total > EPSILON else whole.heaviest()
        self.out.add(self.labels[cython.cast(object, label)])
        self._weight(b" (", total)
        if errors > EPSILON:
            self._weight(b"/", errors)
        self.out.add(b")")
        return True

    @cython.cfunc
    def _rep_leaf(self, growing: Any, held_out: Any) -> cython.bint:
        """As `REPClassNode.leaf_text`, with no initial count."""
        if not len(growing) == len(self.labels) == len(held_out or growing):
            return False
        grown = held = greatest = second = held_right = 0.0
        label: Index = 0
        for i in range(len(growing)):
            weight: float = growing[i]
            extra: float = held_out[i] if held_out else 0.0
            grown, held, second = grown + weight, held + extra, max(second, min(greatest, weight + extra))
            if weight + extra > greatest:
                label, greatest, held_right = i, weight + extra, extra
        if grown + held <= 0 or 0 < greatest - second < 1e-9 * greatest:  # as probabilities those might be equal
            return False
        self.out.add(cython.cast(bytes, self.labels[label]))
        self._number(b" (", grown, self.decimals)
        self._number(b"/", grown - cython.cast(cython.double, growing[label]), self.decimals)
        self._number(b") [", held, self.decimals)
        self._number(b"/", held - held_right, self.decimals)
        self.out.add(b"]")
        return True

    @cython.cfunc
    def _number(self, before: bytes, x: float, decimals: Index) -> cython.int:
        self.out.add(before)
        if not self.out.add_fixed(x, decimals):
            self.out.add(_encoded(self.fixed(x, decimals)))
        return 0

    @cython.cfunc
    def _weight(self, before: bytes, x: float) -> cython.int:
        """As `core.numbers.two_decimals`."""
        hundredths: Long = cython.cast(Long, 100 * x + 0.5)
        self.out.add(before)
        self.out.add_digits(hundredths, 2)
        self.out.add(b"" if hundredths % 100 else b".0")
        return 0


@cython.ccall
def _encoded(text: Any) -> bytes:
    return str(text).encode("utf-8", "surrogatepass")

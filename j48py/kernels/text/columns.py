"""Turns a tree's objects into columns, and back."""

from __future__ import annotations

from typing import Any

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Index, Matrix
from cython.cimports.j48py.kernels.base.fields import DISTRIBUTION, SONS, SPLIT, Field
from cython.cimports.j48py.kernels.rows.bags import Bags, Chunk


def link(nodes: list[Any], num_sons: list[int]) -> Any:
    """Join new nodes, listed in preorder, into a tree. None if they are not exactly one."""
    subtrees: list[Any] = []
    for i in range(min(len(nodes), len(num_sons)) - 1, -1, -1):
        count: Index = num_sons[i]
        if count > len(subtrees):
            return None
        SONS.put(nodes[i], [subtrees.pop() for _ in range(count)] if count else ())
        subtrees.append(nodes[i])
    return subtrees[0] if len(subtrees) == 1 else None


def unlink(root: Any) -> tuple[list[Any], list[int]]:
    """What `link` takes to make this tree."""
    nodes: list[Any] = []
    num_sons: list[int] = []
    pending: list[Any] = [root]
    while pending:
        nodes.append(node := pending.pop())
        num_sons.append(len(sons := SONS.of(node)))
        for i in range(len(sons) - 1, -1, -1):
            pending.append(sons[i])
    return nodes, num_sons


def classes_in(nodes: Any) -> set[type]:
    """Those of these nodes, of their tests, and of the tests' distributions."""
    found: set[type] = set(map(type, nodes))
    has_tables: cython.bint = any(hasattr(kind, "local_model") for kind in found)  # and then a leaf has a model too
    for node in nodes:
        if has_tables or SONS.of(node):
            found.add(type(split := SPLIT.of(node)))
            if has_tables:
                found.add(type(DISTRIBUTION.of(split)))
    return found


def column_of(owners: Any, name: str) -> list[Any]:
    field: Field = Field(name)
    return [field.of(owner) for owner in owners]


def fill(owners: list[Any], columns: dict[str, Any]) -> list[Any]:
    """Give each its value from each column. Only for new objects, since nobody hears of the change."""
    for name, column in columns.items():
        field: Field = Field(name)
        for i in range(min(len(owners), len(column))):
            field.put(owners[i], column[i])
    return owners


def cells_of(tables: list[Any], num_bags: list[int], num_classes: Index) -> Any:
    """A row for so many bags of each table, and one for its margin: the weight of each class, and their sum."""
    array: Any = np.empty((sum(num_bags) + len(tables), num_classes + 1))
    rows: Matrix = array
    row: Index = 0
    index: Index
    one: Bags = Bags()
    count: Index
    for each, count in zip(tables, num_bags, strict=True):
        table: Bags = Bags() if each is None else each
        for index in range(count + 1):
            bag: Bags = one if index < count else table
            total: float = one.become(table, index) if index < count else table.total
            weights = bag.class_list
            if total != total or num_classes != (bag.width - 1 if weights is None else len(weights)):
                raise ValueError("a distribution does not fit its test, or the classes")
            for label in range(num_classes):
                rows[row, label] = bag.chunk.numbers[bag.margin + label] if weights is None else weights[label]
            rows[row, num_classes], row = total, row + 1
    return array


def tables_in(cells: Any, num_bags: list[int], kind: Any) -> list[Any]:
    """The reverse of `cells_of`, for as many rows as that gave."""
    whole: Bags = kind.__new__(kind)
    whole.chunk, whole.width = Chunk(0), cells.shape[1]
    whole.chunk.numbers = cells.ravel()
    tables: list[Any] = []
    start: Index = 0
    count: Index
    for count in num_bags:
        table: Bags = whole.view(start + count * whole.width)
        table.start, start = start, table.margin + whole.width
        tables.append(table)
    return tables

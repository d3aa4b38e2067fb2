"""The loops over rows behind `models.bayes.tables.LabelTables`. A cell of a row numbers a line of its node's table."""

from __future__ import annotations

import cython
from cython.cimports.j48py.kernels.base.arrays import Index, Matrix, ReadDoubles, ReadIntMatrix, ReadLongs, ReadMatrix


def add_terms(values: ReadMatrix, terms: ReadIntMatrix, cells: Matrix) -> None:
    """A term (attribute, fill, column, stride) adds that attribute's label, or the fill, times the stride."""
    with cython.nogil:
        for row in range(values.shape[0]):
            for i in range(terms.shape[0]):
                value: float = values[row, terms[i, 0]]
                cells[row, terms[i, 2]] += (value if value == value else terms[i, 1]) * terms[i, 3]


def add_weights(
    cells: ReadMatrix, nodes: ReadIntMatrix, total_of: ReadLongs, classes: ReadLongs, weights: ReadDoubles, out: Matrix
) -> None:
    """For each node (column, first line), add each row's weight to its line and to that line's total."""
    with cython.nogil:
        for row in range(cells.shape[0]):
            target: Index = classes[row]
            weight: float = weights[row]
            for node in range(nodes.shape[0]):
                cell: float = cells[row, nodes[node, 0]]
                if cell == cell:
                    line: Index = nodes[node, 1] + cython.cast(Index, cell)
                    out[line, target] += weight
                    out[total_of[line], target] += weight


def add_lines(cells: ReadMatrix, nodes: ReadIntMatrix, table: ReadMatrix, out: Matrix) -> None:
    """To each row's classes, add its line of the table for each node in turn. No cell may be missing."""
    with cython.nogil:
        for row in range(cells.shape[0]):
            for node in range(nodes.shape[0]):
                line: Index = nodes[node, 1] + cython.cast(Index, cells[row, nodes[node, 0]])
                for target in range(out.shape[1]):
                    out[row, target] += table[line, target]

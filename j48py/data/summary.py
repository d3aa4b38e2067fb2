"""Figures about a table's columns, as Weka's Instances gives them. Missing values are left out."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from j48py.core.compare import EPSILON
from j48py.core.errors import DataError
from j48py.core.numbers import fixed
from j48py.data.header import Which
from j48py.data.table_base import TableBase
from j48py.data.validity import Floats
from j48py.kernels.metrics.counts import weighted_mean

_HEADING = "Type  Nom  Int Real     Missing      Unique  Dist"


class NumericStats(NamedTuple):
    """Of a column of numbers, by weight."""

    count: float  # type: ignore[assignment]
    sum: float
    sum_sq: float
    min: float
    max: float
    mean: float
    std_dev: float

    def __str__(self) -> str:
        figures = self.count, self.min, self.max, self.sum, self.sum_sq, self.mean, self.std_dev
        names = "Count", "Min", "Max", "Sum", "SumSq", "Mean", "StdDev"
        return "".join(f"{name:8}{fixed(figure, 8)}\n" for name, figure in zip(names, figures, strict=True))


class AttributeStats(NamedTuple):
    """Numbers of rows, apart from `distinct_count`. A value is unique if only one row has it."""

    total_count: int
    missing_count: int
    int_count: int
    real_count: int
    distinct_count: int
    unique_count: int
    nominal_counts: list[int] | None
    nominal_weights: list[float] | None
    numeric_stats: NumericStats | None

    def __str__(self) -> str:
        is_nominal, counts = self.nominal_counts is not None, self.nominal_counts or []
        return (
            f"{_HEADING}{' ' * bool(counts)}{''.join(f' C[{index}]' for index in range(len(counts)))}\n"
            f" {'Nom' if is_nominal else 'Num'} {_summary_cells(self, is_nominal)}"
            f"{''.join(f'{count:5}' for count in counts)}\n"
        )


class SummarisedTable(TableBase):
    """An attribute is given by itself, by name or by number."""

    __slots__ = ()

    def attribute_to_double_array(self, attribute: Which) -> Floats:
        """A copy of one column."""
        return self.values[:, self.header.index_of(attribute)].copy()

    def mean_or_mode(self, attribute: Which) -> float:
        """The weighted mean, or the index of the heaviest label; 0 if there is neither."""
        cells, weights = self._known(attribute)
        if self.attribute(attribute).is_nominal:
            return float(np.bincount(cells.astype(np.intp), weights, 1).argmax())
        return _mean(cells, weights) if self.attribute(attribute).is_numeric and weights.any() else 0.0

    def variance(self, attribute: Which) -> float:
        """With the sum of weights, less 1, as the divisor; NaN if that is not positive."""
        cells, weights = self._known(self._numeric(attribute))
        total = float(weights.sum())
        return float(weights @ (cells - _mean(cells, weights)) ** 2) / (total - 1) if total > 1 else math.nan

    def kth_smallest_value(self, attribute: Which, k: int) -> float:
        """The smallest is number 1."""
        cells, _ = self._known(self._numeric(attribute))
        if k not in range(1, len(cells) + 1):
            raise DataError(f"k must be from 1 to {len(cells)}, the number of known values, not {k!r}.")
        return float(np.partition(cells, int(k) - 1)[int(k) - 1])

    def num_distinct_values(self, attribute: Which) -> int:
        """Among the rows."""
        return len(np.unique(self._known(attribute)[0]))

    def attribute_stats(self, attribute: Which) -> AttributeStats:
        """Counts of a column's values, with those of each label or the figures of its numbers."""
        found, (cells, weights) = self.attribute(attribute), self._known(attribute)
        _, counts = np.unique(cells, return_counts=True)
        with np.errstate(invalid="ignore"):
            whole = int((np.abs(cells - cells.round()) < EPSILON).sum())
        of_labels = label_weights = of_numbers = None
        if found.is_nominal:
            of_labels = np.bincount(cells.astype(np.intp), minlength=found.num_values).tolist()
            label_weights = np.bincount(cells.astype(np.intp), weights, found.num_values).astype(float).tolist()
        elif found.is_numeric:
            sums = float(weights.sum()), float(weights @ cells), float(weights @ cells**2)
            ends = (float(cells.min()), float(cells.max())) if len(cells) else (math.nan, math.nan)
            of_numbers = NumericStats(*sums, *ends, _mean(cells, weights), math.sqrt(self.variance(attribute)))
        rows = len(self), len(self) - len(cells), whole, len(cells) - whole
        return AttributeStats(*rows, len(counts), int((counts == 1).sum()), of_labels, label_weights, of_numbers)

    def to_summary_string(self) -> str:
        """Weka's table of the attributes."""
        return (
            f"Relation Name:  {self.relation_name}\nNum Instances:  {len(self)}\n"
            f"Num Attributes: {self.num_attributes}\n\n"
            f"     {'Name':25} {_HEADING}\n{''.join(self._summary_lines())}"
        )

    def _summary_lines(self) -> Iterator[str]:
        for index, each in enumerate(self.attributes):
            cells = _summary_cells(self.attribute_stats(index), not each.is_numeric)
            yield f"{index + 1:{len(str(self.num_attributes))}} {each.name[:25]:25}  {each.type[:3].title()} {cells}\n"

    def _known(self, attribute: Which) -> tuple[Floats, Floats]:
        cells = self.values[:, self.header.index_of(attribute)]
        known = ~np.isnan(cells)
        return cells[known], self.weights[known]

    def _numeric(self, attribute: Which) -> Which:
        if not (found := self.attribute(attribute)).is_numeric:
            raise DataError(f"This figure needs a numeric attribute, and {found.name!r} is {found.type}.")
        return attribute


def _summary_cells(stats: AttributeStats, is_nominal: bool) -> str:
    def percent(count: int) -> str:
        return f"{math.floor(100 * count / max(stats.total_count, 1) + 0.5):3}%"

    whole = (stats.int_count, 0) if is_nominal else (0, stats.int_count)
    return (
        f"{' '.join(map(percent, [*whole, stats.real_count]))} "
        f"{stats.missing_count:5} /{percent(stats.missing_count)} "
        f"{stats.unique_count:5} /{percent(stats.unique_count)} {stats.distinct_count:5} "
    )


def _mean(cells: Floats, weights: Floats) -> float:
    return weighted_mean(cells, weights) if weights.any() else math.nan

"""Naive Bayes for regression (Frank, Trigg, Holmes and Witten, 2000): the mean of the posterior over the target."""

import functools
from collections.abc import Iterable
from typing import Any, Self

import numpy as np

from j48py.core.state import State
from j48py.core.threads import thread_map
from j48py.data.header import Header
from j48py.data.instances import Floats
from j48py.density.bandwidth import choose_bandwidth, choose_bandwidths
from j48py.density.factors import CELLS_AT_ONCE, GRID, NominalFactor, NumericFactor, Scale, log_kernel_sums

ROWS_AT_ONCE = 2000
NEGLIGIBLE = 40  # a grid point this far below the best, in logarithms, adds nothing to the mean


class BayesEstimate:
    """Keeps its training rows, and the `bandwidths` of the target and of each attribute that varies, by index."""

    def __init__(self, header: Header, values: Floats, bandwidths: dict[int, list[float]] | None = None) -> None:
        """From rows that all have a finite class."""
        self.header, self.values = header, values
        self.scale = Scale(values[:, header.class_index])
        self.bandwidths = self._choose_bandwidths() if bandwidths is None else bandwidths

    def _usable(self) -> list[int]:
        """The columns with two or more distinct known values; none if the target has not."""
        low, high = np.fmin.reduce(self.values) / 2, np.fmax.reduce(self.values) / 2
        return np.flatnonzero(high - low > 0).tolist() if self.scale.half_range > 0 else []

    def _known(self, index: int) -> tuple[Floats, Floats]:
        """An attribute's known values, and those rows' scaled targets."""
        known = ~np.isnan(self.values[:, index])
        return self.values[known, index], self.scale.to_unit(self.values[known, self.header.class_index])

    def _choose_bandwidths(self) -> dict[int, list[float]]:
        def choose(index: int) -> list[float]:
            x, y = self._known(index)
            if index == self.header.class_index:
                return [choose_bandwidth(y)]
            if self.header.attributes[index].is_numeric:
                return list(choose_bandwidths(Scale(x).to_unit(x), y))
            order = x.argsort(kind="stable")
            return [choose_bandwidth(part) for part in np.split(y[order], np.flatnonzero(np.diff(x[order])) + 1)]

        usable = self._usable()
        return dict(zip(usable, thread_map(choose, usable, worthwhile=len(self.values) > 300), strict=True))

    def _make_factors(self) -> Iterable[tuple[int, NumericFactor | NominalFactor]]:
        for index, bandwidths in self.bandwidths.items():
            if self.header.attributes[index].is_nominal:
                yield index, NominalFactor(*self._known(index), bandwidths)
            elif index != self.header.class_index:
                yield index, NumericFactor(*self._known(index), *bandwidths)

    @functools.cached_property
    def _kept_factors(self) -> list[tuple[int, NumericFactor | NominalFactor]] | None:
        """They can take 100 times the rows' memory, so those of a wide table are made anew for each call."""
        small = min(len(self.values), 10_000) * len(self.bandwidths) * len(GRID) <= 10 * CELLS_AT_ONCE
        return list(self._make_factors()) if small else None

    @functools.cached_property
    def _log_prior(self) -> Floats:
        target = self.header.class_index
        prior: Floats = log_kernel_sums(self._known(target)[1], np.zeros(1, np.intp), self.bandwidths[target][0])[0]
        return prior

    def distributions(self, values: Floats) -> Floats:
        """The predictions, as one column."""
        means = np.zeros(len(values))
        for first in range(0, len(values) if self.bandwidths else 0, ROWS_AT_ONCE):
            rows = values[first : first + ROWS_AT_ONCE]
            logs, doubtful = self._log_posteriors(rows, exactly=False)
            redo = (doubtful & (logs > logs.max(axis=1, keepdims=True) - NEGLIGIBLE)).any(axis=1)
            if redo.any():
                logs[redo] = self._log_posteriors(rows[redo], exactly=True)[0]
            posteriors = np.exp(logs - logs.max(axis=1, keepdims=True))
            means[first : first + ROWS_AT_ONCE] = (posteriors * GRID).sum(axis=1) / posteriors.sum(axis=1)
        return self.scale.from_unit(means)[:, None]

    def _log_posteriors(self, rows: Floats, exactly: bool) -> tuple[Floats, Any]:
        logs = np.tile(self._log_prior, (len(rows), 1))
        doubtful = np.zeros(logs.shape, bool)
        for index, factor in self._kept_factors or self._make_factors():
            missing = np.isnan(rows[:, index])
            known = np.flatnonzero(~missing) if missing.any() else slice(None)
            log_factors, upper_bounds = factor.log_factors(rows[known, index], exactly)
            logs[known] += log_factors
            doubtful[known] |= upper_bounds
        return logs, doubtful

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.header, self.values, self.bandwidths)

    def get_state(self) -> dict[str, Any]:
        return {"rows": self.values, "bandwidths": list(self.bandwidths.values())}

    @classmethod
    def from_state(cls, state: State, header: Header) -> Self:
        values = state["rows"].matrix(None, len(header.attributes), finite=False)
        if not len(values) or np.isinf(values).any() or np.isnan(values[:, header.class_index]).any():
            state["rows"].refuse("finite rows with a class")
        estimate = cls(header, values, {})
        usable = estimate._usable()
        for index, saved in zip(usable, state["bandwidths"].items(len(usable)), strict=True):
            count = 1 if index == header.class_index else 2
            if header.attributes[index].is_nominal:
                count = len(np.unique(estimate._known(index)[0]))
            estimate.bandwidths[index] = saved.numbers(count, least=1e-9)
        return estimate

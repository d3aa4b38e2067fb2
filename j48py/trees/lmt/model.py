"""A logistic model as plain data."""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from j48py.core.compare import EPSILON
from j48py.core.errors import DataError
from j48py.core.numbers import column, java_double
from j48py.core.state import State
from j48py.data.header import Header
from j48py.data.instances import Floats, Instances
from j48py.kernels.lmt.scores import Sample, Scores
from j48py.linear.model import Equation
from j48py.linear.regression import LARGEST_VALUE

LEAST_SHARE = 1e-12  # of a class that no row has, so that its logarithm is finite
LEAST_PRINTED_EFFECT = 0.01


class LogisticModel(NamedTuple):
    """For each of some `columns` of a numeric table, and each class, a line. A class's score sums its lines."""

    columns: NDArray[np.int64]  # rising
    lines: Floats  # for each of those: the classes' intercepts, and then their slopes
    num_iterations: int = 0  # inherited ones too

    @classmethod
    def blank(cls, num_classes: int) -> Self:
        """All classes are equally probable."""
        return cls(np.zeros(0, np.int64), np.zeros((0, 2 * num_classes)))

    @classmethod
    def of_class_shares(cls, data: Instances) -> Self:
        """The best that can be said of rows that are all alike."""
        count = data.num_classes
        weights = np.bincount(data.class_values.astype(np.intp), data.weights, count)
        logs = np.log(np.fmax(weights / (weights.sum() or 1), LEAST_SHARE))
        intercepts = (logs - logs.mean()) * count / max(count - 1, 1)
        return cls(np.array([data.class_index], np.int64), np.append(intercepts, np.zeros(count))[None])

    @property
    def intercepts(self) -> Floats:
        return self.lines[:, : self.lines.shape[1] // 2]

    @property
    def slopes(self) -> Floats:
        return self.lines[:, self.lines.shape[1] // 2 :]

    def scores(self, sample: Sample) -> Scores:
        return Scores(sample, self.columns, self.lines)

    def distributions(self, values: Floats) -> Floats:
        """Rows by classes."""
        if np.isnan(values[:, self.used_columns]).any():
            raise DataError("A logistic model cannot use a missing value. Ask its scheme, which replaces them.")
        bounded = np.ascontiguousarray(values).clip(-LARGEST_VALUE, LARGEST_VALUE)
        return self.scores(Sample(bounded, 0, self.slopes.shape[1], np.ones(len(values)))).probabilities()

    @property
    def used_columns(self) -> list[int]:
        """Those with a slope."""
        used: list[int] = self.columns[self.slopes.any(axis=1)].tolist()
        return used

    def equations(self, header: Header) -> dict[str, Equation]:
        """Each class's score, by its label. The probabilities are in proportion to the scores' exponentials."""
        names = {index: header.attributes[index].name for index in self.used_columns}
        return {
            label: Equation(constant, {names[index]: slope for index, slope in terms})
            for label, (constant, terms) in zip(header.class_attribute.values, self._by_class(), strict=True)
        }

    def text(self, header: Header, spans: Floats, decimals: int) -> str:
        """Weka's. But a slope too small for it is written out if it matters, over its column's span of values."""
        parts = []
        for label, (constant, terms) in zip(header.class_attribute.values, self._by_class(), strict=True):
            lines = [
                f"[{header.attributes[index].name}] * "
                + (column(slope, decimals + 2, decimals) if abs(slope) >= EPSILON else _in_short(slope, decimals))
                for index, slope in terms
                if _matters(slope, spans[index])
            ]
            parts += [f"\nClass {label} :\n{column(constant, decimals + 2, decimals)} + \n", " +\n".join(lines)]
            parts.append("\n" if lines else "")
        return "".join(parts)

    def printed_columns(self, spans: Floats) -> set[int]:
        return {index for _, terms in self._by_class() for index, slope in terms if _matters(slope, spans[index])}

    def _by_class(self) -> list[tuple[float, list[tuple[int, float]]]]:
        count = self.slopes.shape[1]
        shrink, columns = (count - 1) / count, self.columns.tolist()
        constants = self.intercepts.cumsum(axis=0)[-1] * shrink if columns else np.zeros(count)
        return [
            (constant, [(index, slope) for index, slope in zip(columns, slopes, strict=True) if slope])
            for constant, slopes in zip(constants.tolist(), (self.slopes.T * shrink).tolist(), strict=True)
        ]

    def get_state(self) -> dict[str, Any]:
        lines = {"intercepts": self.intercepts.tolist(), "slopes": self.slopes.tolist()}
        return {"columns": self.columns.tolist(), **lines, "num_iterations": self.num_iterations}

    @classmethod
    def from_state(cls, state: State, header: Header) -> Self:
        columns = state["columns"].indices(len(header.attributes))
        lines = [state[name].matrix(len(columns), header.num_classes) for name in ("intercepts", "slopes")]
        model = cls(np.array(columns, np.int64), np.hstack(lines), state["num_iterations"].index())
        if columns != sorted(set(columns)) or header.class_index in model.used_columns:
            state["columns"].refuse("a rising list of columns, with no slope for the class")
        return model


def _matters(slope: float, span: float) -> bool:
    return abs(slope) >= EPSILON or abs(slope) * span >= LEAST_PRINTED_EFFECT


def _in_short(slope: float, decimals: int) -> str:
    return java_double(float(f"{slope:.{decimals}e}"))

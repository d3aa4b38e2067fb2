"""What each kind of mistake costs."""

import math
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from j48py.core.display import Displayed
from j48py.core.errors import DataError
from j48py.core.files import FilePath
from j48py.core.numbers import column, java_double, log10
from j48py.data.header import Attribute

FORMS = "Give a line 'K K' and then K rows of K costs, or lines 'actual predicted cost' with the classes from 0."


class CostMatrix(Displayed):
    """`values[actual, predicted]`. An evaluation only counts the costs; CostSensitiveClassifier predicts by them.

    As in Java, `CostMatrix(k)` is for k classes, and each mistake costs 1 until `set_cell` says otherwise.
    A text such as "[0 1; 5 0]" gives the rows as Weka's options do.
    """

    def __init__(self, values: "ArrayLike | CostMatrix") -> None:
        if isinstance(values, str):
            values = self.parse_matlab(values)
        if isinstance(values, CostMatrix):
            values = values.values
        elif isinstance(values, int) and 0 < values <= 10_000:
            values = 1 - np.eye(values)
        try:
            self._values = np.array(values, np.float64, order="C")
        except (TypeError, ValueError) as error:
            raise DataError(f"A cost matrix must be rows of numbers: {error}") from None
        if self.values.ndim != 2 or not 0 < len(self.values) == self.values.shape[1]:
            raise DataError(f"A cost matrix must be square, not of shape {self.values.shape}.")
        if not np.isfinite(self.values).all():
            raise DataError("Every cost must be a finite number.")
        self.values.flags.writeable = False

    def __reduce__(self) -> tuple[type["CostMatrix"], tuple[NDArray[np.float64]]]:
        return type(self), (self.values,)

    @property
    def values(self) -> NDArray[np.float64]:
        return self._values

    @classmethod
    def parse_matlab(cls, text: str) -> "CostMatrix":
        """From rows in brackets, with semicolons between them: `[0 1; 5 0]`."""
        rows = [row.split() for row in text.strip().removeprefix("[").removesuffix("]").strip(" ;").split(";")]
        try:
            return cls([[float(cell) for cell in row] for row in rows])
        except ValueError:
            raise DataError(
                f"{text[:60]!r} is no cost matrix. Give K rows of K finite numbers, as in [0 1; 5 0]. "
                "j48py lacks Weka's expressions as costs."
            ) from None

    def to_matlab(self) -> str:
        return f"[{'; '.join(' '.join(map(java_double, row)) for row in self.values.tolist())}]"

    @classmethod
    def read(cls, path: FilePath, num_classes: int | None = None) -> "CostMatrix":
        """From a file in either of Weka's forms. The one that lists single costs needs `num_classes`."""
        lines = _read_numbers(path)
        if not lines:
            raise DataError(f"holds no costs. {FORMS}", path)
        (first, shape), *rows = lines.items()
        if len(shape) == 2:
            if not 0 < len(rows) == shape[0] == shape[1]:
                raise DataError(f"announces {shape[0]:g} by {shape[1]:g}, with {len(rows)} rows. {FORMS}", path, first)
            for line, row in rows:
                if len(row) != len(rows):
                    raise DataError(f"has {len(row)} costs, not {len(rows)}. {FORMS}", path, line)
            return cls([row for _, row in rows])
        if num_classes is None:
            raise DataError("does not start with the size of the matrix. Add a line 'K K', or give num_classes.", path)
        values = 1 - np.eye(num_classes)
        for line, entry in lines.items():
            if len(entry) != 3 or not all(label in range(num_classes) for label in entry[:2]):
                raise DataError(f"is not two of the {num_classes} classes and a cost. {FORMS}", path, line)
            if entry[0] == entry[1] or entry[2] <= 0:
                raise DataError("a single cost must be above 0, and for two different classes.", path, line)
            values[int(entry[0]), int(entry[1])] = entry[2]
        return cls(values)

    @property
    def size(self) -> int:
        return len(self.values)

    def get_cell(self, actual: int, predicted: int) -> float:
        return float(self.values[actual, predicted])

    def set_cell(self, actual: int, predicted: int, cost: float) -> None:
        values = self.values.copy()
        values[actual, predicted] = cost
        self._values = CostMatrix(values).values

    get_element, set_element = get_cell, set_cell

    def check_fits(self, target: Attribute) -> None:
        if not target.is_nominal:
            raise DataError(f"A cost matrix needs a nominal class, but {target.name!r} is {target.type}. Leave it out.")
        if self.values.shape != (target.num_values,) * 2:
            raise DataError(
                f"The cost matrix is for {self.size} classes, but {target.name!r} has {target.num_values}. "
                "Give it a row and a column for each."
            )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CostMatrix) and np.array_equal(self.values, other.values)

    def __hash__(self) -> int:
        return hash(tuple(self.values.flat))

    def __str__(self) -> str:
        with np.errstate(over="ignore"):
            sizes = np.nan_to_num(np.where(self.values < 0, -11 * self.values, self.values))  # room for a sign
        fractional = bool((np.abs(sizes - np.rint(sizes)) >= 0.01).any())
        largest = float(sizes.max())
        width = int(log10(largest) + (4 if fractional else 1)) if largest else 0
        return "".join(f"{matrix_row(row, width, fractional)}\n" for row in self.values.tolist())

    def __repr__(self) -> str:
        return f"CostMatrix({self.values.tolist()})"


def matrix_row(cells: list[float], width: int, fractional: bool) -> str:
    text_of = {cell: " " + column(cell, width, 2 if fractional else 0) for cell in set(cells)}
    return "".join(map(text_of.__getitem__, cells))


def _read_numbers(path: FilePath) -> dict[int, list[float]]:
    """The numbers on each line that has any, by line number."""
    try:
        text = Path(path).read_text("utf-8-sig")
    except (OSError, ValueError) as error:
        raise DataError(f"cannot be read: {getattr(error, 'strerror', error)}.", path) from error
    lines = {}
    for line, content in enumerate(text.split("\n"), 1):
        try:
            numbers = [float(word) for word in content.partition("%")[0].split()]
        except ValueError:
            numbers = [math.nan]
        if not all(map(math.isfinite, numbers)):
            raise DataError(f"{content.strip()[:40]!r} is not a list of finite numbers. {FORMS}", path, line)
        if numbers:
            lines[line] = numbers
    return lines

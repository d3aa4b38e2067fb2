"""Tables from NumPy arrays and nested lists."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from j48py.core.errors import DataError
from j48py.data.columns import code_of, coded, given_cell, new_column, nominal_column, side_by_side, table_of
from j48py.data.frames import FrameColumn, columns_of, is_frame
from j48py.data.header import Attribute, Header
from j48py.data.validity import Floats


def as_array(cells: Any) -> NDArray[Any]:
    """Numbers that stand among labels in a list stay numbers, and masked cells are missing."""
    if hasattr(cells, "toarray"):
        raise DataError("Sparse matrices are not taken. Make it dense first, with toarray().")
    if isinstance(cells, np.ndarray) and hasattr(cells, "mask"):
        return np.where(cells.mask, np.nan if cells.dtype.kind == "f" else np.array(None), np.asarray(cells))
    try:
        array = np.asarray(cells)
    except ValueError:
        raise DataError("The rows must all have the same number of cells.") from None
    return np.array(cells, object) if array.dtype.kind in "US" and not isinstance(cells, np.ndarray) else array


def given_values(header: Header, values: Any) -> Floats:
    """A new array for the rows that `Instances` is given: a number stays as it is, and text is what it spells."""
    array, width = as_array(values), len(header.attributes)
    if array.shape == (0,):
        return np.empty((0, width))
    could_be_labels = any(each.label_type == "integer" for each in header.attributes)
    if array.dtype.kind == "f" or (array.dtype.kind in "iu" and not could_be_labels):
        return np.array(array, np.float64, order="C")
    if array.shape[1:] != (width,):
        raise DataError(f"The values must be rows of {width} cells, not of shape {array.shape}.")
    columns = zip(header.attributes, array.T, strict=True)
    return side_by_side([np.array([given_cell(each, cell) for cell in cells]) for each, cells in columns], len(array))


def refuse_ambiguous_numbers(attribute: Attribute, cells: Floats) -> None:
    """Where the labels are numbers too, a bare number could be a label or the index of one."""
    for cell in coded(cells[~np.isnan(cells)]).distinct:
        if code_of(attribute, cell) != cell:
            raise DataError(
                f"The labels of {attribute.name!r} are numbers, so {cell:g} in an array of numbers could be a label or "
                "the index of one. For labels, give a data frame, dicts or np.array(rows, object); for indices, "
                "Instances(model.header, floats)."
            )


def from_numpy(x: ArrayLike, y: ArrayLike, names: Sequence[str] | None) -> tuple[Header, Floats]:
    """`names` are those of the columns, and perhaps then of the class; by default att1, att2, … and class."""
    target = as_array(y)
    if is_frame(x):
        given, num_rows = columns_of(x)
        shape, makers = (num_rows, len(given)), [column().as_new for column in given.values()]
        names = [*given, "class" + "_" * ("class" in given)] if names is None else names
    else:
        table = as_array(x)
        shape, makers = table.shape, [FrameColumn(cells).as_new for cells in table.T] if table.ndim == 2 else []
    if len(shape) != 2 or target.shape not in ((shape[0],), (shape[0], 1)):
        raise DataError(
            f"x must be rows by columns and y one value for each row, not of shapes {shape} and {target.shape}."
        )
    width, target = shape[1], target.ravel()
    titles = [f"att{number + 1}" for number in range(width)] if names is None else [str(name) for name in names]
    if len(titles) not in (width, width + 1):
        raise DataError(f"There are {len(titles)} names for {width} columns. Give one for each.")
    columns = [make(name) for name, make in zip(titles, makers, strict=False)]
    is_whole = target.dtype.kind in "iu" or (target.dtype.kind == "O" and set(map(type, target)) <= {int, type(None)})
    columns.append((nominal_column if is_whole else new_column)([*titles, "class"][width], target))
    return table_of(columns, len(target))

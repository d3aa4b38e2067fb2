"""Tables from and to pandas DataFrames."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from j48py.core.errors import DataError
from j48py.core.lazy import require
from j48py.data.columns import Coded, Column, labels_of, new_column, nominal_column, side_by_side
from j48py.data.header import Attribute, Header
from j48py.data.instances import Floats, Instances

if TYPE_CHECKING:
    import pandas as pd

MAX_MILLISECONDS = 9e15


def column_of(series: Any) -> Column:
    dtype = series.dtype
    if dtype.name == "category":
        return Coded(dtype.categories.tolist(), series.array.codes)
    column: Column
    if dtype.kind in "fiu":
        column = series.to_numpy() if isinstance(dtype, np.dtype) else series.to_numpy(np.float64, na_value=np.nan)
    elif dtype.kind in "mM":
        column = series.to_numpy(f"{dtype.kind}8[us]")
    else:
        try:
            codes, distinct = series.factorize()
        except TypeError as error:
            raise DataError(f"The cells of {series.name!r} must be numbers, labels or dates ({error}).") from None
        column = Coded(distinct.tolist(), codes)
    return column


def from_pandas(frame: pd.DataFrame, class_attribute: str | int = -1, *, weights: ArrayLike | None = None) -> Instances:
    """Categorical, text and boolean columns are nominal. A categorical keeps its order; others, that of appearance."""
    if not isinstance(frame, require("pandas", "pandas").DataFrame) or not len(frame.columns):
        raise DataError(f"Expected a DataFrame with at least one column, not this {type(frame).__name__}.")
    columns = [
        (nominal_column if series.dtype.name == "category" else new_column)(str(name), column_of(series))
        for name, series in frame.items()
    ]
    header = Header(attribute for attribute, _ in columns).with_class(class_attribute)
    data = Instances.trusted(header, side_by_side([cells for _, cells in columns], len(frame)))
    return data if weights is None else data.with_weights(weights)


def to_pandas(data: Instances) -> pd.DataFrame:
    """Nominal attributes become categoricals. The weights are not included: they are `data.weights`."""
    pandas = require("pandas", "pandas")

    def column(attribute: Attribute, cells: Floats) -> Any:
        if attribute.type == "numeric":
            return cells
        if attribute.type == "date":
            if (np.abs(cells) > MAX_MILLISECONDS).any():
                raise DataError(f"{attribute.name!r} has a date beyond the range of pandas. Make it missing.")
            fraction, whole = np.modf(cells)
            return whole.astype("M8[ms]") + (fraction * 1000).round().astype("m8[us]")
        labels = pandas.Categorical.from_codes(labels_of(attribute, cells).codes, list(attribute.values))
        return labels if attribute.is_nominal else labels.astype(object)

    columns = {each.name: column(each, cells) for each, cells in zip(data.attributes, data.values.T, strict=True)}
    frame: pd.DataFrame = pandas.DataFrame(columns)
    return frame

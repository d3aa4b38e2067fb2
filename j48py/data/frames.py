"""Tables from data frames of any library, and to those of pandas."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import attrs
import numpy as np
from numpy.typing import NDArray

from j48py.core.errors import DataError
from j48py.core.lazy import require
from j48py.data.columns import Coded, Column, as_numbers, labels_of, new_column, nominal_column, table_of
from j48py.data.header import Attribute, Header
from j48py.data.time_zones import time_zone
from j48py.data.validity import Floats

if TYPE_CHECKING:
    import pandas as pd

MAX_MILLISECONDS = 9e15
# The same as UTC, but it says that the dates came with a zone, where "UTC" is also for those that name none.
STATED_UTC = "GMT"
_MARKS_OF_A_FRAME = ("columns", "column_names", "__dataframe__", "__narwhals_dataframe__")


class FrameColumn(NamedTuple):
    cells: Column
    is_categorical: bool = False
    has_zone: bool = False

    def as_new(self, name: str) -> tuple[Attribute, NDArray[Any]]:
        attribute, cells = (nominal_column if self.is_categorical else new_column)(name, self.cells)
        return attrs.evolve(attribute, time_zone=STATED_UTC) if self.has_zone else attribute, cells

    def for_attribute(self, wanted: Attribute) -> Column:
        return (
            as_numbers(Attribute(wanted.name, "date"), self.cells) if self.has_zone and wanted.is_date else self.cells
        )


class NamedColumns(NamedTuple):
    """Each column is converted only when it is asked for."""

    by_name: dict[str, Callable[[], FrameColumn]]
    num_rows: int


def is_pandas(data: object, kind: str) -> bool:
    return isinstance(data, getattr(sys.modules.get("pandas"), kind, ()))


def is_frame(data: object) -> bool:
    """Whether its columns have names: a data frame of any library, an array of records, or a dict of lists."""
    if is_pandas(data, "DataFrame"):
        return True
    if isinstance(data, Mapping):
        return len(data) > 0 and all(map(_is_column, data.values()))  # SciPy's sparse dicts have no truth value
    if isinstance(data, np.ndarray):
        return data.dtype.names is not None
    return any(hasattr(type(data), mark) for mark in _MARKS_OF_A_FRAME) or _is_of_structs(data)


def _is_of_structs(data: Any) -> bool:
    """One column of polars or Arrow, whose cells are whole rows."""
    if _is_arrow_array(data):
        return bool(sys.modules["pyarrow"].types.is_struct(data.type))
    return isinstance(getattr(data, "dtype", None), getattr(sys.modules.get("polars"), "Struct", ()))


def _is_column(cells: object) -> bool:
    if isinstance(cells, float | str | int):
        return False
    return isinstance(cells, list | tuple | range) or len(getattr(cells, "shape", ())) == 1 or _is_arrow_array(cells)


def _is_arrow_array(cells: object) -> bool:
    pyarrow = sys.modules.get("pyarrow")
    return pyarrow is not None and isinstance(cells, pyarrow.Array | pyarrow.ChunkedArray)


def columns_of(frame: Any) -> NamedColumns:
    if isinstance(frame, Mapping):
        return _columns_of_dict(frame)
    if is_pandas(frame, "DataFrame"):
        # A Series takes twenty times as long to make as its array to fetch, which pandas does only privately.
        fetch = getattr(frame, "_get_column_array", None) or (lambda place: frame.iloc[:, place].array)
        columns = [
            (name, partial(_pandas_column, name, fetch(place))) for place, name in enumerate(_listed(frame.columns))
        ]
    elif isinstance(frame, np.ndarray):
        frame = frame.ravel()
        columns = [(name, partial(FrameColumn, frame[name])) for name in frame.dtype.names or ()]
    else:
        frame = _narwhals_frame(frame)
        columns = [(series.name, partial(_narwhals_column, series)) for series in _without_index(frame)]
    by_name: dict[str, Callable[[], FrameColumn]] = {str(name): column for name, column in columns}
    if len(by_name) < len(columns):
        raise DataError("Some columns of the data frame have the same name. Make each one different.")
    return NamedColumns(by_name, len(frame))


def _without_index(frame: Any) -> list[Any]:
    """pandas hands its index on as the last columns. One that has a name is kept, but must not end up as the class."""
    saved = getattr(getattr(frame.to_native(), "schema", None), "pandas_metadata", None) or {}
    kept = [series for series in frame.iter_columns() if not str(series.name).startswith("__index_level_")]
    return sorted(kept, key=lambda series: series.name not in saved.get("index_columns", ()))


def _columns_of_dict(lists: Mapping[Any, Any]) -> NamedColumns:
    if len(lengths := sorted(set(map(len, lists.values())))) > 1:
        raise DataError(f"The columns have from {lengths[0]} to {lengths[-1]} cells. Give each one for every row.")
    indexes = [cells.index for cells in lists.values() if is_pandas(cells, "Series")]
    if not all(indexes[0].equals(each) for each in indexes):
        raise DataError(
            "The Series have different indexes, so their rows could be paired by those or by position. Make a "
            "DataFrame of them for the first, or give each one's .values for the second."
        )
    return NamedColumns({str(name): partial(_lone_column, name, cells) for name, cells in lists.items()}, lengths[0])


def _lone_column(name: object, cells: Any) -> FrameColumn:
    """It keeps the type that it would have in a frame of its own library."""
    library = type(cells).__module__.partition(".")[0]
    if library == "pandas":
        return _pandas_column(name, getattr(cells, "array", cells))
    if library == "polars" or _is_arrow_array(cells):
        frame = cells.to_frame() if library == "polars" else sys.modules["pyarrow"].table([cells], [str(name)])
        return _narwhals_column(next(_narwhals_frame(frame).iter_columns()))
    if type(cells) is np.ndarray:
        return FrameColumn(cells)
    return FrameColumn(np.fromiter(cells.tolist() if hasattr(cells, "mask") else cells, object, len(cells)))


def _pandas_column(name: object, array: Any) -> FrameColumn:
    """Of one of NumPy's arrays, or of pandas' own."""
    dtype = array.dtype
    if dtype.kind in "fiu":
        if isinstance(array, np.ndarray):
            return FrameColumn(array)
        if array.isna().any():
            return FrameColumn(array.to_numpy(np.float64, na_value=np.nan))
        return FrameColumn(np.asarray(array, getattr(dtype, "numpy_dtype", None)))
    if dtype.name == "category":
        return FrameColumn(Coded(_listed(dtype.categories), array.codes), is_categorical=True)
    if dtype.kind in "mM" and not dtype.name.startswith(("date32", "date64")):
        unit = f"{dtype.kind}8[us]"
        zone = getattr(getattr(dtype, "pyarrow_dtype", dtype), "tz", None)
        return FrameColumn(array.to_numpy(unit, na_value=np.array("NaT", unit)[()]), has_zone=zone is not None)
    if _is_arrow_text(dtype):
        return FrameColumn(_arrow_codes(array.__arrow_array__().combine_chunks().dictionary_encode()))
    try:
        codes, distinct = sys.modules["pandas"].factorize(array) if isinstance(array, np.ndarray) else array.factorize()
    except (TypeError, NotImplementedError) as error:
        raise DataError(f"The cells of {name!r} must be numbers, labels or dates ({error}).") from None
    return FrameColumn(Coded(distinct.tolist(), codes), is_categorical=dtype.name.startswith("dictionary<"))


def _is_arrow_text(dtype: Any) -> bool:
    """Arrow itself lists or numbers such a column in a third of the time that pandas takes over it."""
    return dtype.name in ("str", "string") and dtype.storage == "pyarrow"


def _listed(index: Any) -> list[Any]:
    items: list[Any] = index.array.__arrow_array__().to_pylist() if _is_arrow_text(index.dtype) else index.tolist()
    return items


def _arrow_codes(encoded: Any) -> Coded:
    indices = encoded.indices
    return Coded(encoded.dictionary.to_pylist(), (indices.fill_null(-1) if indices.null_count else indices).to_numpy())


def _narwhals_frame(frame: Any) -> Any:
    narwhals = require("narwhals.stable.v2", "frames")
    if type(frame).__name__ == "RecordBatch":
        frame = require("pyarrow", "parquet").table(frame)
    elif _is_arrow_array(frame):
        frame = sys.modules["pyarrow"].table(frame.flatten(), [field.name for field in frame.type])
    elif _is_of_structs(frame):
        frame = frame.struct.unnest()
    try:
        return narwhals.from_native(frame).lazy().collect()
    except (TypeError, narwhals.exceptions.DuplicateError) as error:
        raise DataError(f"This {type(frame).__name__} cannot be read ({error}). Convert it to pandas.") from None


def _narwhals_column(series: Any) -> FrameColumn:
    narwhals, dtype = require("narwhals.stable.v2", "frames"), series.dtype
    if series.implementation.is_pandas():
        return _pandas_column(series.name, series.to_native().array)
    if dtype.is_integer() or dtype.is_float() or dtype in (narwhals.Date, narwhals.Datetime, narwhals.Duration):
        return FrameColumn(series.to_numpy(), has_zone=getattr(dtype, "time_zone", None) is not None)
    stored_as = str(getattr(native := series.to_native(), "type", None) or native.dtype)
    if "pandas.period" in stored_as or "pandas.interval" in stored_as:
        require("pandas", "pandas")  # which alone knows what periods or bins these numbers stand for
        stored = series.to_arrow()
        if hasattr(stored, "dictionary"):
            return FrameColumn(_arrow_codes(stored)._replace(distinct=stored.dictionary.to_pandas().tolist()), True)
        return _pandas_column(series.name, stored.to_pandas().array)
    if dtype.is_nested():
        raise DataError(f"The cells of {series.name!r} must be numbers, labels or dates, not lists. Drop the column.")
    cells = series.to_list()
    if dtype == narwhals.Enum:
        declared = dtype.categories
    elif dtype == narwhals.Categorical:  # in polars that is only a way to store text
        declared = series.to_arrow().dictionary.to_pylist() if series.implementation.is_pyarrow() else ()
    else:
        return FrameColumn(np.fromiter(cells, object, len(cells)))
    return FrameColumn(Coded.of(cells, declared), is_categorical=True)


def from_frame(frame: object) -> tuple[Header, Floats]:
    """Categorical, text and boolean columns are nominal. A categorical keeps its order; others, that of appearance."""
    if not is_frame(frame) or not (named := columns_of(frame)).by_name:
        raise DataError(f"Expected a data frame with at least one column, not this {type(frame).__name__}.")
    return table_of([column().as_new(name) for name, column in named.by_name.items()], named.num_rows)


def to_pandas(header: Header, values: Floats) -> pd.DataFrame:
    pandas = require("pandas", "pandas")

    def column(attribute: Attribute, cells: Floats) -> Any:
        if attribute.type == "numeric":
            return cells
        if attribute.type == "date":
            return dates(attribute, cells)
        labels = pandas.Categorical.from_codes(labels_of(attribute, cells).codes, list(attribute.labels))
        return labels if attribute.is_nominal else labels.astype(object)

    def dates(attribute: Attribute, cells: Floats) -> Any:
        if (np.abs(cells) > MAX_MILLISECONDS).any():
            raise DataError(f"{attribute.name!r} has a date beyond the range of pandas. Make it missing.")
        fraction, whole = np.modf(cells)
        moments = whole.astype("M8[ms]") + (fraction * 1000).round().astype("m8[us]")
        if attribute.time_zone == "UTC":
            return moments
        return pandas.DatetimeIndex(moments, tz="UTC").tz_convert(time_zone(attribute.time_zone))

    columns = {each.name: column(each, cells) for each, cells in zip(header.attributes, values.T, strict=True)}
    frame: pd.DataFrame = pandas.DataFrame(columns)
    return frame

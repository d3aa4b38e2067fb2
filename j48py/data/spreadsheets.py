"""Excel and Parquet files, through the libraries that their extras install."""

import csv
import datetime
import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import attrs

from j48py.core.errors import DataError, J48pyError, warn
from j48py.core.lazy import require
from j48py.core.spelling import spell
from j48py.data import limits
from j48py.data.cells import excerpt, number_text
from j48py.data.csv.options import CsvOptions
from j48py.data.csv.reader import CsvReader, relation_name
from j48py.data.instances import Instances
from j48py.data.matching import Like, as_instances
from j48py.data.text_file import TextFile


def read_sheet(file: TextFile, options: CsvOptions, like: Like | None) -> Instances:
    """A sheet has titles, totals and stray cells as a CSV file has, so it is read as one."""
    rows, text = _sheet_rows(file, options), io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for row in rows:
        is_empty = all(cell == "" for cell in row)
        writer.writerow(() if is_empty else (_cell_text(cell, options.decimal_mark or ".") for cell in row))
    as_csv = TextFile(text.getvalue().encode(), None, file.name)
    reader = CsvReader(as_csv, attrs.evolve(options, delimiter=",", quote='"'), like)
    data = reader.read()
    columns = zip(reader.columns, zip(*rows, strict=True), strict=False)
    durations = {column.name for column, cells in columns if datetime.timedelta in set(map(type, cells))}
    attributes = [attrs.evolve(each, is_duration=each.name in durations) for each in data.attributes]
    return Instances.trusted(attrs.evolve(data.header, attributes=attributes), data.values, source=file.name)


def _sheet_rows(file: TextFile, options: CsvOptions) -> list[list[Any]]:
    calamine, sheet = require("python_calamine", "excel"), options.sheet
    with _opened(file, "an Excel or OpenDocument file") as stream:
        book = calamine.CalamineWorkbook.from_filelike(stream)
        if sheet is not None and sheet not in book.sheet_names:
            names = ", ".join(map(excerpt, book.sheet_names))
            raise DataError(f"there is no sheet {sheet!r}. Choose one of {names}.", file.name)
        sheets = (
            book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names if sheet in (None, name)
        )
        filled = (each for each in sheets if each.height)
        first, second = next(filled, None), next(filled, None)
        if first and second:
            warn(f"{file.name}: the sheet {excerpt(first.name)} is read. {spell('sheet', second.name)} reads the next.")
        if first:
            limits.check_table(first.total_height, first.total_width, file.name)
        return first.to_python(skip_empty_area=False) if first else []


def _cell_text(cell: Any, mark: str) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, datetime.timedelta):
        cell = cell / datetime.timedelta(milliseconds=1)
    if isinstance(cell, float):
        text = number_text(cell)
        return text.replace(".", mark) + "0" * (text[-4:-3] == ".")  # so that 1.234 can never be taken for 1234
    return str(cell)


def read_parquet(file: TextFile, like: Like | None) -> Instances:
    """Columns of lists cannot be among those of a model, so they are left out for one."""
    parquet = require("pyarrow.parquet", "parquet")
    with _opened(file, "a Parquet file") as stream:
        content = parquet.ParquetFile(stream)
        limits.check_table(content.metadata.num_rows, content.metadata.num_columns, file.name)
        table = content.read()
    if like:
        table = table.select([place for place, field in enumerate(table.schema) if not field.type.num_fields])
    data = as_instances(table)
    header = attrs.evolve(data.header, relation_name=relation_name(file.name))
    return Instances.trusted(header, data.values, source=file.name)


@contextmanager
def _opened(file: TextFile, kind: str) -> Iterator[Any]:
    try:
        with file.open() as stream:
            yield stream
    except (J48pyError, MemoryError):
        raise
    except Exception as error:  # each library has its own
        raise DataError(f"cannot be read as {kind}: {getattr(error, 'strerror', None) or error}.", file.name) from None

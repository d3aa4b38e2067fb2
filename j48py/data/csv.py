"""Reads CSV and TSV files."""

import re
from collections import Counter
from pathlib import PurePath

import numpy as np

from j48py.core.errors import DataError, warn
from j48py.core.spelling import spell
from j48py.data.cells import excerpt
from j48py.data.csv_columns import CsvColumn, CsvRows
from j48py.data.csv_layout import Layout, find_layout
from j48py.data.csv_options import CsvOptions
from j48py.data.header import Attribute, Header
from j48py.data.instances import Floats, Instances
from j48py.data.text_file import TextFile

# A number, perhaps as a spreadsheet dresses it: 1,234.5 or $12 or 7 % or (3).
_LIKE_A_NUMBER = re.compile(r"[-+−–($€£¥ ]*+[.,]?\d[\d.,' \xa0\u202f]*+(?:[eE][-+]?\d++)?[-)%$€£¥ ]*+")


def read_csv(file: TextFile, options: CsvOptions, like: Header | None) -> Instances:
    layout = find_layout(file, options)
    if layout.titles:
        warn(f"{file.name}: the table starts at line {file.line(layout.start)}, and the title above it is skipped.")
    columns = _columns(file, layout, options, like)
    is_typed = [not each.is_numeric or like is not None for each in columns]

    def read_rows(again: bool) -> tuple[CsvRows, Floats]:
        if again:
            file.rewind()
            find_layout(file, options)
            for column in columns:
                column.labels.clear()
        rows = CsvRows(file, columns, layout.delimiter, options)
        return rows, rows.read(layout.end if options.header else layout.start)

    rows, values = read_rows(again=False)
    kept = _kept_columns(file, layout, columns, values) if options.header and not like else list(range(len(columns)))
    if options.nominal_if_whole is not None and not like:
        target = kept[Header(Attribute(columns[index].name) for index in kept).index_of(options.nominal_if_whole)]
        if columns[target].is_numeric and _is_whole(values[:, target]):
            columns[target].is_numeric, is_typed[target], rows.is_stale = False, True, True
            warn(f"{file.name}: the class, {excerpt(columns[target].name)}, holds whole numbers, taken here as labels.")
    if rows.is_stale:
        del values
        rows, values = read_rows(again=True)
    for index, column in enumerate(columns):
        if not column.is_numeric and not is_typed[index]:
            _warn_of_stray_text(rows, column, values[:, index])
    _warn_of_totals(file, columns[0], values[:, 0])
    named = [layout.first_row[index] for index in kept if columns[index].is_numeric and layout.first_row[index]]
    if options.header and not like and named and all(rows.number(name) is not None for name in named):
        warn(f"{file.name}: the names in the first row are numbers. If it is data, read with {spell('header', False)}.")
    header = Header([columns[index].attribute for index in kept], relation_name=relation_name(file.name))
    return Instances.trusted(header, values if len(kept) == len(columns) else values.take(kept, 1), source=file.name)


def relation_name(path: str) -> str:
    name = PurePath(re.sub(r"(?i)\.gz\Z", "", path)).stem
    return name.encode(errors="replace").decode()


def _columns(file: TextFile, layout: Layout, options: CsvOptions, like: Header | None) -> list[CsvColumn]:
    names = _names(layout, options.header, like)
    name, count = Counter(names).most_common(1)[0]
    if count > 1:
        raise file.error(
            f"{count} columns are named {excerpt(name)}. Make each name different; if this line is data, read with "
            f"{spell('header', False)}.",
            layout.start,
        )
    if like:
        return [
            CsvColumn.like(like.attributes[like.indices[name]], like.indices[name] == like.class_index)
            if name in like.indices
            else CsvColumn(name, is_ignored=True)
            for name in names
        ]
    columns = [CsvColumn(name) for name in names]
    if options.nominal:
        header = Header(Attribute(name) for name in names)
        for which in options.nominal:
            columns[header.index_of(which)].is_numeric = False
    return columns


def _names(layout: Layout, has_header: bool, like: Header | None) -> list[str]:
    width = len(layout.first_row)
    if has_header:
        return [name or f"column_{number}" for number, name in enumerate(layout.first_row, 1)]
    if like and width in (len(like.attributes), len(like.predictors)):
        indices = like.predictors if width == len(like.predictors) else range(width)
        return [like.attributes[index].name for index in indices]
    return [f"att{number + 1}" for number in range(width)]


def _kept_columns(file: TextFile, layout: Layout, columns: list[CsvColumn], values: Floats) -> list[int]:
    """All but those with neither a name nor a value."""
    kept = [index for index, name in enumerate(layout.first_row) if name or not np.isnan(values[:, index]).all()]
    if not kept:
        raise DataError("no column has a name or a value. A CSV file needs a line of names, then its rows.", file.name)
    if unnamed := [columns[index].name for index in kept if not layout.first_row[index]]:
        warn(f"{file.name}: unnamed columns are read as {', '.join(unnamed[:10])}. Remove any that is a row number.")
    return kept


def _is_whole(cells: Floats) -> bool:
    known = cells[~np.isnan(cells)]
    return bool(len(known) and np.isfinite(known).all() and (known == known.round()).all())


def _warn_of_totals(file: TextFile, first: CsvColumn, cells: Floats) -> None:
    label = next(reversed(first.labels), "")
    if label.lower().rstrip("s:") in ("total", "grand total", "sum") and first.labels[label] not in cells[:-1]:
        warn(f"{file.name}: the last row starts with {label!r}, and is read as data. If it holds totals, remove it.")


def _warn_of_stray_text(rows: CsvRows, column: CsvColumn, cells: Floats) -> None:
    """One odd cell makes a column of numbers nominal, which is seldom meant."""
    labels = list(column.labels)
    numbers = [code for code, label in enumerate(labels) if _LIKE_A_NUMBER.fullmatch(label)]
    if not numbers:
        return
    counts = np.bincount(cells[~np.isnan(cells)].astype(np.intp), minlength=len(labels))
    if 2 * counts[numbers].sum() > counts.sum():
        stray = next((label for label in labels if rows.number(label) is None), None)
        cause = "it has both decimal points and commas" if stray is None else f"{excerpt(stray)} is not a plain number"
        marker = (
            "" if stray is None or _LIKE_A_NUMBER.fullmatch(stray) else f", or give {spell('missing', [stray[:60]])}"
        )
        warn(
            f"{rows.file.name}: {excerpt(column.name)} is read as nominal, because {cause}. If it is numeric, correct "
            f"that{marker}; if not, {spell('nominal', [column.name])} says so."
        )

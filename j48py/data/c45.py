"""Reads C4.5's pair of files: STEM.names describes STEM.data."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from j48py.core.errors import DataError
from j48py.data.cells import excerpt, label_list
from j48py.data.csv import relation_name
from j48py.data.csv_columns import CsvColumn, CsvRows
from j48py.data.csv_options import CsvOptions
from j48py.data.header import Attribute, Header
from j48py.data.instances import Instances
from j48py.data.text_file import TextFile

_COMMENT = re.compile(rb"\|[^\n]*+")
_FULL_STOP = re.compile(rb"\.[ \t]*+(?=\n)")


def read_c45(given: TextFile, options: CsvOptions) -> Instances:
    """Given a file of rows, such as STEM.test, that one is read instead of STEM.data."""
    stem, suffix = given.path.removesuffix(PurePath(given.path).suffix), PurePath(given.path).suffix
    is_names = suffix.lower() == ".names"
    other = ".data" if is_names else ".names"
    path = stem + (other.upper() if suffix.isupper() else other)
    partner = TextFile(path, given.encoding, path)
    names, rows = (given, partner) if is_names else (partner, given)
    try:
        columns, class_name = _read_names(names)
        rows.advance()
        unquoted = CsvOptions(",", "", options.missing, 0, False, ())
        values = CsvRows(rows, columns, ",", unquoted).read(0, _without_remarks)
    finally:
        partner.close()
    kept = [index for index, column in enumerate(columns) if not column.is_ignored]
    header = Header([columns[index].attribute for index in kept], relation_name=relation_name(given.path))
    return Instances.trusted(header.with_class(class_name), values.take(kept, 1), source=given.name)


def _without_remarks(text: bytes) -> bytes:
    return _FULL_STOP.sub(b"", _COMMENT.sub(b"", text))


def _lines(file: TextFile) -> Iterator[tuple[int, str]]:
    """Each entry and its line's number. A list that ends in a comma goes on in the next line."""
    number, pieces = 0, []
    while file.advance():
        for raw in _without_remarks(file.text).split(b"\n")[:-1]:
            number += 1
            try:
                text = file.decode(raw).strip()
            except DataError as error:
                raise DataError(error.message, file.name, number) from None
            if text:
                pieces.append(text)
                if not text.endswith((",", ":")):
                    yield number, " ".join(pieces)
                    pieces = []
    if pieces:
        yield number, " ".join(pieces)


def _read_names(file: TextFile) -> tuple[list[CsvColumn], str]:
    lines = _lines(file)
    first_number, first = next(lines, (1, ""))
    columns: dict[str, CsvColumn] = {}
    number = first_number
    try:
        for number, line in lines:  # noqa: B007
            name, _, kind = (part.strip() for part in line.partition(":"))
            if not name or not kind:
                raise DataError(f"expected 'name: continuous.' or 'name: a, b.', not {excerpt(line)}.")
            if name in columns:
                raise DataError(f"there is already an attribute {excerpt(name)}. Rename one of them.")
            columns[name] = _column(name, kind)
        number = first_number
        if first not in columns:
            if not first or "Class" in columns:
                raise DataError("the first line must list the classes, or name the attribute that is the class.")
            return [*columns.values(), _nominal("Class", first)], "Class"
    except DataError as error:
        raise (error if error.path else DataError(error.message, file.name, number)) from None
    return list(columns.values()), first


def _column(name: str, kind: str) -> CsvColumn:
    if kind.lower() in ("ignore", "label"):
        return CsvColumn(name, is_ignored=True)
    return CsvColumn(name, declared=Attribute(name)) if kind.lower() == "continuous" else _nominal(name, kind)


def _nominal(name: str, labels: str) -> CsvColumn:
    attribute = Attribute(name, "nominal", [label.strip() for label in labels.split(",") if label.strip()])
    return CsvColumn(name, False, attribute, _undeclared, labels=dict(attribute.codes))


def _undeclared(attribute: Attribute, label: str) -> DataError:
    return DataError(
        f"{excerpt(label)} is not a label of {excerpt(attribute.name)} {label_list(attribute)}. "
        "Add it in the .names file."
    )

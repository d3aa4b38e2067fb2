"""Reads C4.5's files: STEM.names describes STEM.data and STEM.test."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from j48py.core.errors import DataError
from j48py.core.spelling import spell
from j48py.data.cells import excerpt, label_list, not_a_number
from j48py.data.csv.layout import Layout
from j48py.data.csv.options import CsvOptions
from j48py.data.csv.reader import relation_name
from j48py.data.csv.rows import CsvColumn, CsvRows
from j48py.data.header import Attribute, Header
from j48py.data.instances import Instances
from j48py.data.text_file import TextFile

_ESCAPE = re.compile(rb"\\([,:|?.\\])")
_COMMENT = re.compile(rb"\|[^\n]*+")
_FULL_STOP = re.compile(rb"\.[ \t]*+(?=\n)")
_ENTRY_END = re.compile(r"\.\s+(?=[^,:.]++:)")
# An escaped character hides in a private part of Unicode until the text has been split.
_HIDDEN = 0xF0000
_REVEALED = {_HIDDEN + code: code for code in b",:|?.\\"}


def partner_of(path: str) -> str:
    """The rows of a .names file, or the .names file of any other."""
    suffix = PurePath(path).suffix
    other = ".data" if suffix.lower() == ".names" else ".names"
    return path.removesuffix(suffix) + (other.upper() if suffix.isupper() else other)


def read_c45(given: TextFile, options: CsvOptions) -> Instances:
    partner = TextFile(partner_of(given.name), given.encoding, partner_of(given.name))
    names, rows = (given, partner) if given.name.lower().endswith(".names") else (partner, given)
    try:
        columns, class_name = _read_names(names, rows.name)
        rows.advance()
        unquoted = CsvOptions(quote="", missing=options.missing)
        values = CsvRows(rows, columns, Layout(",", [], 0, 0), unquoted).read(0, _without_remarks)
    finally:
        partner.close()
    kept = [index for index, column in enumerate(columns) if not column.is_ignored]
    header = Header([_attribute(columns[index]) for index in kept], relation_name=relation_name(given.name))
    values = values.take(kept, 1)
    return Instances.trusted(header.with_class(class_name.translate(_REVEALED)), values, source=given.name)


def _attribute(column: CsvColumn) -> Attribute:
    name, labels = column.name.translate(_REVEALED), [label.translate(_REVEALED) for label in column.labels]
    return Attribute(name) if column.is_numeric else Attribute(name, "nominal", labels)


def _without_remarks(text: bytes) -> bytes:
    text = _ESCAPE.sub(lambda found: chr(_HIDDEN + found[1][0]).encode(), text)
    return _FULL_STOP.sub(b"", _COMMENT.sub(b"", text))


def _entries(file: TextFile) -> Iterator[tuple[int, str]]:
    """Each entry and its line's number. A list goes on over a line end that has a comma on either side."""
    number, first, entry = 0, 0, ""
    while file.advance():
        for raw in _without_remarks(file.text).split(b"\n")[:-1]:
            number += 1
            try:
                line = file.decode(raw).strip()
            except DataError as error:
                raise DataError(error.message, file.name, number) from None
            for text in filter(None, _ENTRY_END.split(line)):
                if entry.endswith((",", ":")) or text.startswith(","):
                    entry += f" {text}"
                    continue
                if entry:
                    yield first, entry
                first, entry = number, text
    if entry:
        yield first, entry


def _read_names(file: TextFile, rows_name: str) -> tuple[list[CsvColumn], str]:
    entries = _entries(file)
    first_number, first = next(entries, (1, ""))
    columns: dict[str, CsvColumn] = {}
    number = first_number
    try:
        for number, entry in entries:  # noqa: B007
            name, _, kind = (part.strip() for part in entry.partition(":"))
            if not name or not kind:
                raise DataError(
                    f"expected 'name: continuous.' or 'name: a, b.', not {excerpt(entry)}. If this file only describes "
                    f"the data in words, read {rows_name} with {spell('format', 'csv')} and {spell('header', False)}."
                )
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
    if re.fullmatch(r"(?i)discrete(?:\s+\d+)?", kind):  # whatever labels the rows have
        return CsvColumn(name, is_numeric=False)
    if kind.lower() == "continuous":
        return CsvColumn(name, expected=Attribute(name), refusal=lambda each, text: not_a_number(each.name, text))
    return _nominal(name, kind)


def _nominal(name: str, labels: str) -> CsvColumn:
    attribute = Attribute(name, "nominal", [label.strip() for label in labels.split(",") if label.strip()])
    return CsvColumn(name, False, attribute, _undeclared, labels=dict(attribute.codes))


def _undeclared(attribute: Attribute, label: str) -> DataError:
    message = (
        f"{excerpt(label.translate(_REVEALED))} is not a label of {excerpt(attribute.name)} {label_list(attribute)}"
    )
    return DataError(f"{message.translate(_REVEALED)}. Add it in the .names file.")

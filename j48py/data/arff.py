"""Reads ARFF files."""

import math
import re
import unicodedata
from collections.abc import Sequence

import attrs
import numpy as np

from j48py.core.errors import DataError
from j48py.data.arff_header import UNCLOSED_QUOTE, HeaderReader
from j48py.data.cells import excerpt, label_list, not_a_number, parse_number, unknown_class
from j48py.data.columns import code_of
from j48py.data.escapes import unquote
from j48py.data.header import Attribute, Header
from j48py.data.instances import Instances
from j48py.data.text_file import TextFile
from j48py.kernels.io.arff_rows import ArffScanner, BadRow

_HEXADECIMAL = re.compile(r"([+-]?0x(?:[\da-f]++\.?[\da-f]*+|\.[\da-f]++)p[+-]?\d{1,9})[df]?", re.ASCII | re.IGNORECASE)
_FAULTS = {
    "quote": UNCLOSED_QUOTE,
    "braces": "the braces are out of place. Write a sparse row as {0 x, 3 y} and a weight as {2}; quote other braces.",
    "index": "the indices of a sparse row must be whole numbers that rise, from 0 to one less than the attributes.",
    "weight": "a row's weight must be a finite number, and not negative.",
}


def read_arff(file: TextFile, like: Header | None) -> Instances:
    declared = HeaderReader(file)
    attributes, width = declared.attributes, len(declared.attributes)
    for column, attribute in enumerate(attributes if like else ()):
        if attribute.type == "date" and like and attribute.name in like.indices:
            attributes[column] = attrs.evolve(
                attribute, time_zone=like.attributes[like.indices[attribute.name]].time_zone
            )
    cells = _Cells(file, attributes, like)
    numeric = np.array([each.type == "numeric" for each in attributes], np.uint8)
    omitted = [
        -1 if each.type == "string" or (each.type == "nominal" and not each.values) else 0 for each in attributes
    ]
    scanner = ArffScanner(numeric, np.array(omitted, np.float64), cells.convert)
    for column, attribute in enumerate(attributes):
        if attribute.values and not (cells.target and cells.target.name == attribute.name):
            scanner.declare(column, attribute.values)
    scanner.position = declared.position
    values, weights, sparse, total = np.empty((0, width)), [np.empty(0)], [], 0
    while scanner.position < len(file.text):
        values = file.with_room(values, total, scanner.position)
        weight, is_sparse = np.empty(len(values) - total), np.empty(len(values) - total, np.uint8)
        try:
            rows = scanner.scan(file.text, values[total:], weight, is_sparse)
        except BadRow as fault:
            advice = _FAULTS.get(fault.args[0]) or _wrong_count(scanner.count, attributes)
            row = excerpt(file.line_text(scanner.position))
            raise file.error(f"in {row}, {advice}", scanner.position) from None
        except DataError as error:
            raise file.error(error.message, scanner.position) from None
        weights.append(weight[:rows].copy())
        sparse.append(is_sparse[:rows].tobytes())
        total += rows
        if scanner.position == len(file.text) and file.advance():
            scanner.position = 0
    values.resize((total, width), refcheck=False)
    for column, strings in cells.strings.items():
        attributes[column] = attrs.evolve(attributes[column], values=tuple(strings))
    marks = b"".join(sparse)
    return Instances._of_valid(  # each label was looked up, and each weight checked, on the way
        Header(attributes, width - 1, declared.relation_name),
        values,
        np.concatenate(weights),
        file.name,
        np.frombuffer(marks, np.bool_) if 1 in marks else None,
    )


def _wrong_count(count: int, attributes: Sequence[Attribute]) -> str:
    found = f"{count} for {len(attributes)} attributes"
    if count > len(attributes):
        return f"there are too many values: {found}. Put a value that holds a blank or a comma in quotes."
    return (
        f"there are too few values: {found}, which leaves none for {excerpt(attributes[count].name)}. "
        "Keep a row on one line, with commas between its values and ? for a missing one."
    )


class _Cells:
    """The values of the tokens that are not plain numbers."""

    def __init__(self, file: TextFile, attributes: list[Attribute], like: Header | None) -> None:
        self.file, self.attributes = file, attributes
        self.target = like.class_attribute if like and like.class_index >= 0 else None
        self.strings: dict[int, dict[str, int]] = {}

    def convert(self, column: int, raw: bytes) -> float:
        if raw == b"?":
            return math.nan
        text = unquote(self.file.decode(raw))
        if column == len(self.attributes):
            number = _java_number(text)
            return math.nan if number is None else number
        attribute = self.attributes[column]
        if attribute.type == "nominal":
            return self._label(attribute, text) if raw else math.nan
        if attribute.type == "string":
            strings = self.strings.setdefault(column, {})
            return strings.setdefault(text, len(strings))
        if attribute.type == "date":
            return attribute.parse_date(text)
        if (number := _java_number(text)) is None:
            raise not_a_number(attribute.name, text)
        return number

    def _label(self, attribute: Attribute, text: str) -> int:
        if (code := attribute.codes.get(text)) is None:  # an accent may be a character of its own, or not
            forms = [unicodedata.normalize(form, text) for form in ("NFC", "NFD")]
            code = next((attribute.codes[each] for each in forms if each in attribute.codes), None)
        if code is None:
            raise DataError(
                f"{excerpt(text)} is not a label of {excerpt(attribute.name)} {label_list(attribute)}. "
                "Add it to the @attribute line."
            )
        target = self.target
        if target and target.name == attribute.name and target.is_nominal and code_of(target, text) is None:
            raise unknown_class(target, text)
        return code


def _java_number(text: str) -> float | None:
    text = text.strip(" \t\r\n")
    if (number := parse_number(text)) is not None:
        return number
    if found := _HEXADECIMAL.fullmatch(text):
        try:
            return float.fromhex(found[1])
        except OverflowError:
            return -math.inf if text[0] == "-" else math.inf
    return parse_number(text[:-1]) if re.search(r"[\d.][dDfF]\Z", text) else None

"""Columns that fit their attribute in type, but cannot mean what the training data's did."""

import re
from collections import Counter
from collections.abc import Collection, Mapping

import numpy as np

from j48py.core.errors import DataError, warn
from j48py.data.cells import excerpt, label_list
from j48py.data.header import Attribute
from j48py.data.labels import kind_of, plain
from j48py.data.validity import Floats

_BETWEEN_WORDS = re.compile(r"(?<=[^\W\d])[-_\s]+(?=[^\W\d])")
_YES_OR_NO = {"yes", "no", "y", "n", "true", "false", "t", "f"}


def refuse_other_spelling(wanted: Attribute, unseen: Counter[str]) -> None:
    """For a column in which no cell is a label. That alone is no fault: a fold may hold only other towns or months."""
    theirs, ours = (
        {_BETWEEN_WORDS.sub("", plain(each)).casefold() for each in side} for side in (unseen, wanted.values)
    )
    are_initials = len(theirs) > 1 and (theirs <= {each[:1] for each in ours} or ours == {each[:1] for each in theirs})
    is_respelt = theirs <= ours or theirs | ours <= _YES_OR_NO or (are_initials and "".join(theirs).isalpha())
    if wanted.values and (is_respelt or _is_other_kind(unseen, wanted.values)):
        found = ", ".join(excerpt(label) for label, _ in unseen.most_common(3))
        raise DataError(
            f"no value of {excerpt(wanted.name)}, such as {found}, is among its labels in the training data, "
            f"{label_list(wanted)}. Write them as there. If they really are new, make them missing, or train without "
            "that column."
        )


def _is_other_kind(cells: Collection[str], labels: Collection[str]) -> bool:
    """One odd label may be new, as "more" is beside 2 and 4, or 500 among makes of car. A small number is a code."""
    theirs, ours = set(map(kind_of, cells)), set(map(kind_of, labels))
    if len(cells) == 1:
        (cell,) = map(plain, cells)
        is_code = cell in map(str, range(len(labels) + 1))
        is_word = theirs == {"text"} and (ours == {"number"} or not re.search(r"\d", cell))
        if is_word or (theirs == {"number"} and ours == {"text"} and not is_code):
            return False
    return theirs.isdisjoint(ours)


def refuse_other_unit(given: Attribute, cells: Floats, wanted: Attribute, source: str) -> None:
    """For a file's numbers. 5% is read as 5, but a program that drops the sign may write 0.05."""
    name, sizes = excerpt(wanted.name), np.abs(cells)
    if given.unit and wanted.unit and given.unit.casefold() != wanted.unit.casefold():
        raise DataError(f"{name} is in {given.unit}, but was in {wanted.unit} in the training file. Convert it.")
    # ARFF has no type for them, and is written in milliseconds. Excel has days, and a CSV file anything.
    if wanted.is_duration and not given.is_duration and ".arff" not in source.lower() and (sizes > 0).any():
        raise DataError(
            f"{name} has bare numbers, but the training data had time differences, so their unit is unknown. Give time "
            "differences in a data frame, Excel or Parquet, or milliseconds in ARFF."
        )
    if given.unit == "%" and not wanted.unit:
        raise DataError(
            f"{name} has per cent signs, and the training data had none, so 5% could be 5 or 0.05. Write the numbers "
            "as there."
        )
    if wanted.unit == "%" and not given.unit and not (sizes > 1).any() and (sizes % 1 > 0).any():
        raise DataError(
            f"{name} looks like fractions, but the training file had percentages. Write it as there, with the sign: "
            "5% for 0.05, or 0.05% if that is meant."
        )


def report_unseen(unseen: Mapping[str, Mapping[str, int]], source: str | None) -> None:
    """One warning for the labels of all the columns, which are given by name."""
    counts = Counter({(name, label): count for name, labels in unseen.items() for label, count in labels.items()})
    found = [
        f"{excerpt(label)} of {excerpt(name)} ({count} row{'s' * (count > 1)})"
        for (name, label), count in counts.most_common(10)
    ]
    more = f" and {len(counts) - 10} more" if len(counts) > 10 else ""
    where = f"{source}: " if source else ""
    warn(f"{where}labels that the training data lacks are taken as missing: {', '.join(found)}{more}.")

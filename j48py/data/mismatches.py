"""Columns that fit their attribute in type, but cannot mean what the training data's did."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from j48py.core.errors import DataError, warn
from j48py.data.cells import excerpt, label_list
from j48py.data.header import Attribute
from j48py.data.labels import FEWEST_ROWS, is_about_one_per_row, kind_of, plain
from j48py.data.validity import Floats


def refuse_other_spelling(wanted: Attribute, unseen: Counter[str]) -> None:
    """For a column in which no cell is a label. A few new labels are possible, and so are new identifiers."""
    theirs, ours, num_rows = set(map(kind_of, unseen)), set(map(kind_of, wanted.values)), unseen.total()
    is_other_kind = theirs.isdisjoint(ours) and (theirs, ours) != ({"text"}, {"number"})  # as "more" beside 2 and 4
    folded = {label.casefold() for label in wanted.plain_codes}
    is_other_case = all(plain(label).casefold() in folded for label in unseen)
    are_identifiers = wanted.num_values >= FEWEST_ROWS and is_about_one_per_row(len(unseen), num_rows)
    are_too_many = num_rows >= FEWEST_ROWS and len(unseen) > 1 and not are_identifiers
    if wanted.values and (is_other_kind or is_other_case or are_too_many):
        found = ", ".join(excerpt(label) for label, _ in unseen.most_common(3))
        raise DataError(
            f"no value of {excerpt(wanted.name)}, such as {found}, is among its labels in the training data, "
            f"{label_list(wanted)}. Write them as there. If they really are new, make them missing, or train without "
            "that column."
        )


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

"""The rows of totals in a spreadsheet's table, which are not data."""

import itertools
import re
from collections.abc import Sequence

import numpy as np

from j48py.core.spelling import spell
from j48py.data.cells import excerpt
from j48py.data.csv.rows import CellError, CsvColumn
from j48py.data.validity import Floats

_TOTAL = re.compile(
    r"(?:grand |sub-?)?totals?|sum|summe|gesamt(?:ergebnis|summe)?|insgesamt|totale|totaal|totalt|summa|razem|celkem"
    r"|összesen|yhteensä|toplam|итого|всего|[合总總][计計]|합계",
    re.IGNORECASE,
)
_SUMMARY = re.compile(rf"(?:.* )?(?:{_TOTAL.pattern}|average|avg|mean|overall|all|min|max|median|count)\b.*", re.I)
_SUBTOTAL = re.compile(rf"(?:.* )?(?:{_TOTAL.pattern})\b.*", re.IGNORECASE)
MOST_CAPTIONS = 6  # last rows that may sum up the others
_SUMMARIES = (np.nansum, np.nanmean, np.nanmedian, np.nanmin, np.nanmax)


def is_caption(text: str) -> bool:
    """Whether a row that starts with this may sum up the others."""
    return len(text) < 40 and bool(_SUMMARY.fullmatch(text))


def take_captions(columns: Sequence[CsvColumn], values: Floats) -> list[tuple[int, float]]:
    """The column and cell of each last row's caption, from the bottom up. The cells are made missing."""
    captions: list[tuple[int, float]] = []
    for row in values[: max(len(values) - 1 - MOST_CAPTIONS, 0) : -1]:
        index = int(np.isnan(row).argmin())
        column, code = columns[index], row[index]
        if column.is_numeric or column.is_nominal or column.has_quoted_text or np.isnan(code):
            break
        if not is_caption(list(column.labels)[int(code)]) or (values[:, index] == code).sum() > 1:
            break
        captions.append((index, code))
        row[index] = np.nan
    return captions


def count_totals(
    columns: Sequence[CsvColumn], values: Floats, is_numeric: Sequence[bool], captions: Sequence[tuple[int, float]]
) -> int:
    """How many of the last rows are totals. A caption that proves to be a label is put back."""
    numbers = np.array(is_numeric)
    if not captions:
        return int(len(values) > 3 and _ends_in_sums(columns, values, numbers))
    for count, (index, code) in enumerate(captions):
        row, above, column = values[-1 - count], values[: -len(captions)], columns[index]
        text, others = list(column.labels)[int(code)], ~numbers & (np.arange(len(row)) != index)
        is_total = _says_total(text)
        has_no_labels = others.any() and np.isnan(row[others]).all() and not np.isnan(above[:, others]).all()
        if is_total and not numbers[index]:  # subtotals do not count towards it
            above = above[~np.isin(above[:, index], total_labels(list(column.labels)))]
        if numbers[index] or (has_no_labels and is_total) or _sums_up(row[numbers], above[:, numbers], is_total):
            continue
        if is_total and not column.expected:
            raise CellError(
                f"the row that starts with {excerpt(text)} does not add up the others. Remove it, or if it is data, "
                f"read with {spell('nominal', [column.name])}.",
                column,
                text,
            )
        for later, (place, label) in enumerate(captions[count:], count):
            values[-1 - later, place] = np.nan if numbers[place] else label
        return count
    return len(captions)


def total_labels(labels: Sequence[str]) -> list[int]:
    """The indices of those that are like "Subtotal" or "Kent total"."""
    text = " ".join(labels).lower()
    if not any(word in text for word in ("tota", "sum", "gesamt")):
        return []
    return [index for index, label in enumerate(labels) if len(label) < 40 and _SUBTOTAL.fullmatch(label)]


def inner_totals(values: Floats, labels: Sequence[str], is_numeric: Sequence[bool]) -> list[int]:
    """The rows anywhere whose first cell, one of `labels`, calls them totals, and that add up the rows beside them."""
    rows = np.flatnonzero(np.isin(values[:, 0], total_labels(labels))).tolist()
    if not rows:
        return []
    numbers = values[:, np.array(is_numeric)]
    groups = [numbers[before + 1 : after] for before, after in itertools.pairwise([-1, *rows, len(values)])]
    whole = np.concatenate(groups)
    total = np.nansum(whole, axis=0, keepdims=True)
    found, is_sure = [], False
    for row, above, below in zip(rows, groups, groups[1:], strict=False):
        sums = [(len(each), np.nansum(each, axis=0)) for each in (above, below)] + [(len(whole), total[0])]
        filled = np.nan_to_num(numbers[row]) != 0
        sizes = [size for size, sum in sums if filled.any() and np.allclose(numbers[row, filled], sum[filled], 1e-4)]
        found += [row] * bool(sizes)
        is_sure |= max(sizes, default=0) > 1
    return found if is_sure and 2 * len(found) > len(rows) else []


def _says_total(text: str) -> bool:
    return bool(_TOTAL.fullmatch(text.rstrip(": ")))


def _sums_up(row: Floats, above: Floats, is_total: bool) -> bool:
    """Whether the numbers are, as closely as a sheet shows, one summary of those above: all, or any for a total."""
    filled = ~np.isnan(row) & ~np.isnan(above).all(axis=0)
    if not filled.any() or (len(above) < 3 and not is_total):
        return False
    with np.errstate(all="ignore"):
        fits = [np.isclose(row[filled], each(above[:, filled], axis=0), rtol=5e-3) for each in _SUMMARIES]
    if is_total:
        return bool(fits[0].any() or fits[1].all())
    # One or two numbers can be the median, the least or the greatest by chance.
    return any(fit.all() for fit in (fits if filled.sum() > 2 else fits[:2]))


def _ends_in_sums(columns: Sequence[CsvColumn], values: Floats, numbers: np.typing.NDArray[np.bool_]) -> bool:
    """Whether the last row has exact sums, which are too large to be chance, and only labels of its own."""
    filled, captions = ~np.isnan(values[-1]), []
    for index in np.flatnonzero(filled & ~numbers).tolist():
        column, code = columns[index], values[-1, index]
        if column.is_nominal or column.is_code or column.has_quoted_text or code in values[:-1, index]:
            return False
        captions.append(list(column.labels)[int(code)])
    is_named = any(map(_says_total, captions))
    is_marked = len(captions) == int(filled[0])  # by an empty first cell and no caption, or else by just one caption
    if not (is_named or is_marked):
        return False
    last, above = values[-1, filled & numbers], values[:-1, filled & numbers]
    with np.errstate(all="ignore"):
        are_sums, largest = np.isclose(last, np.nansum(above, axis=0), rtol=1e-9), np.fmax.reduce(abs(above))
        if is_named:
            return bool((are_sums & (abs(last) > largest)).any())
        return bool(are_sums.all() and (abs(last) > 2 * largest).sum() > len(captions))  # an unknown word needs two

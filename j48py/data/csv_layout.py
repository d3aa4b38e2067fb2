"""Finds a CSV file's separator, its header, and where its rows start."""

import re
from typing import NamedTuple

import numpy as np

from j48py.core.errors import DataError
from j48py.core.spelling import spell
from j48py.data.cells import excerpt
from j48py.data.csv_options import CsvOptions
from j48py.data.escapes import unescape
from j48py.data.limits import MAX_ATTRIBUTES, TOO_WIDE
from j48py.data.text_file import TextFile
from j48py.kernels.io.csv_rows import BadRow, CsvScanner

MAX_TITLE_LINES = 100
BLANKS = " \t\n\xa0"
_WRAPPED = re.compile(r"'((?:[^'\\]|\\.|'')*+)'", re.DOTALL)
_NO_COLUMNS = np.zeros(0, np.uint8)
_BLANK_LINES = re.compile(rb"(?: *+\n)*+")


class Layout(NamedTuple):
    """`first_row` holds the header's names, or the first cells if there is no header."""

    delimiter: str
    first_row: list[str]
    start: int
    end: int
    titles: int = 0


def plain_text(cell: str, quote: str) -> str | None:
    """A cell without its quotes and outer blanks; None if it is empty or a question mark."""
    text = cell.strip(BLANKS)
    if quote == '"' == cell[:1]:
        text = text[1:-1].replace('""', '"').strip(BLANKS)
    if quote and text[:1] == "'" and (found := _WRAPPED.fullmatch(text)):
        text = found[1].strip(BLANKS)
        return None if text in ("", "?") else unescape(re.sub(r"(\\.)|''", lambda pair: pair[1] or "'", text))
    return None if text in ("", "?") else text


def quote_fault(quote: str) -> str:
    return (
        f"a cell that starts with {quote} must end with one, and double any inside it. If quotes are plain text in "
        f"this file, read with {spell('quote', '')}."
    )


def find_layout(file: TextFile, options: CsvOptions) -> Layout:
    """Leaves the file at the stretch that holds the first row."""
    first = _candidates(file, _first_position(file, options.skip_rows), options)
    candidates, titles = first, 0
    while all(_is_title(each, options.header) for each in candidates):
        position = _after_blank_lines(file, candidates[0].end)
        if position == len(file.text) or titles == MAX_TITLE_LINES:  # so it is a file of one column
            candidates, titles = first, 0
            break
        candidates, titles = _candidates(file, position, options), titles + 1
    best = max(candidates, key=lambda each: len(each.first_row))
    tied = [each.delimiter for each in candidates if len(each.first_row) == len(best.first_row)]
    if len(tied) > 1 and len(best.first_row) > 1:
        choice = " or ".join(spell("delimiter", each.replace("\t", "tab")) for each in tied)
        raise file.error(
            f"the separator is unclear in {excerpt(file.line_text(best.start))}. Give {choice}.", best.start
        )
    return best._replace(titles=titles)


def _is_title(row: Layout, has_header: bool) -> bool:
    """With no header, a row that ends in empty cells is data."""
    return not any(row.first_row[1:]) if has_header else len(row.first_row) == 1


def _after_blank_lines(file: TextFile, position: int) -> int:
    found = _BLANK_LINES.match(file.text, position)
    return found.end() if found else position


def _first_position(file: TextFile, skip_rows: int) -> int:
    while file.advance():
        *skipped, rest = file.text.split(b"\n", min(skip_rows, len(file.text)))
        skip_rows -= len(skipped)
        position = _after_blank_lines(file, len(file.text) - len(rest))
        if position < len(file.text):
            return position
    raise DataError("there are no rows to read. A CSV file needs a line of names, then its rows.", file.name)


def _candidates(file: TextFile, start: int, options: CsvOptions) -> list[Layout]:
    """The row at `start`, under each separator that can split it."""
    candidates, doubtful = list[Layout](), list[Layout]()
    for delimiter in options.delimiter or ",;\t":
        scanner = CsvScanner(_NO_COLUMNS, _NO_COLUMNS, lambda *_: 0, ord(delimiter), options.quote_code)
        scanner.position = start
        try:
            if file.text.count(ord(delimiter), start, file.text.find(b"\n", start)) >= MAX_ATTRIBUTES:
                raise DataError(TOO_WIDE)
            cells = [file.decode(cell) for cell in scanner.split(file.text)]
        except BadRow:
            continue
        except DataError as error:
            raise file.error(error.message, start) from None
        if any("\0" in cell for cell in cells):
            raise file.error(file.not_text(), start)
        if cells:
            names = [plain_text(cell, options.quote) or "?" * ("?" in cell) for cell in cells]
            # Under the wrong separator, a quoted cell is swallowed by its neighbour, or cut in two.
            is_wrong = options.quote and any(
                cell[:1] != options.quote and re.search(f"[,;\t] *{options.quote}", cell) for cell in cells
            )
            (doubtful if is_wrong else candidates).append(Layout(delimiter, names, start, scanner.position))
    if not candidates and not doubtful:
        raise file.error(f"in {excerpt(file.line_text(start))}, {quote_fault(options.quote)}", start)
    return candidates or doubtful

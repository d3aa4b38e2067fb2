"""Finds a CSV file's separator, its header, and where its rows start."""

import itertools
import re
import unicodedata
from typing import NamedTuple

import numpy as np

from j48py.core.errors import DataError
from j48py.core.spelling import spell
from j48py.data.cells import BLANKS, excerpt
from j48py.data.csv.options import CsvOptions
from j48py.data.csv.shown import shown_number
from j48py.data.escapes import unescape
from j48py.data.limits import MAX_ATTRIBUTES, TOO_WIDE
from j48py.data.text_file import TextFile
from j48py.kernels.io.csv_rows import BadCsvRow, CsvScanner

SEPARATORS = ",;\t|"
MAX_TITLE_LINES = 100
SAMPLE_ROWS, SAMPLE_CELLS = 20, 100
_WRAPPED = re.compile(r"'((?:[^'\\]|\\.|'')*+)'", re.DOTALL)
_NO_COLUMNS = np.zeros(0, np.uint8)
_BLANK_LINES = re.compile(rb"(?: *+\n)*+")
_COMMENT = re.compile(rb"(#[^\n]*+)\n(?: *+\n)*+")
_EXCELS_HINT = re.compile(rb'"?sep=([,;\t|])"?\n')


class Layout(NamedTuple):
    """`first_row` holds the header's cells as they are in the file, or the first cells if there is no header.

    `other_header` is the number of a later line that could be the header, if the first does not fit the rows.
    """

    delimiter: str
    first_row: list[str]
    start: int
    end: int
    has_title: bool = False
    other_header: int | None = None


class _Row(NamedTuple):
    cells: list[bytes]
    start: int
    end: int


def plain_text(cell: str, quote: str) -> str | None:
    """A cell without its quotes and outer blanks; None if it is empty or a question mark."""
    text = cell.strip(BLANKS)
    if quote == '"' == text[:1] == text[-1:]:
        text = text[1:-1].replace('""', '"').strip(BLANKS)
    if quote and text[:1] == "'" and (found := _WRAPPED.fullmatch(text)):
        text = found[1].strip(BLANKS)
        return None if text in ("", "?") else unescape(re.sub(r"(\\.)|''", lambda pair: pair[1] or "'", text))
    return None if text in ("", "?") else text if text.isascii() else unicodedata.normalize("NFC", text)


def is_wrapped(cell: str) -> bool:
    """Weka and j48py put only text in single quotes, so such a cell is taken at its word."""
    return bool(_WRAPPED.fullmatch(cell.strip(BLANKS + '"')))


def quote_fault(quote: str) -> str:
    return (
        f"a cell that starts with {quote} must end with one, and double any inside it. If quotes are plain text in "
        f"this file, read with {spell('quote', '')}."
    )


def find_layout(file: TextFile, options: CsvOptions, usual: str = SEPARATORS) -> Layout:
    """Leaves the file at the stretch that holds the first row. Other separators are tried if the `usual` are absent."""
    first = _first_position(file, options.skip_rows)
    separators = options.delimiter or (usual if any(ord(each) in file.text for each in usual) else SEPARATORS)
    if hint := _EXCELS_HINT.match(file.text, first):
        separators, first = options.delimiter or hint[1].decode(), _after_blank_lines(file, hint.end())
    if b"\0" in file.text[first : file.text.find(b"\n", first)]:
        raise file.error(file.not_text(), first)
    start = _after_titles(file, _after_comments(file, first, separators, options), separators, options)
    samples = _samples(file, start, separators, options)
    if not samples:
        raise file.error(f"in {excerpt(file.line_text(start))}, {quote_fault(options.quote)}", start)
    delimiter = _best_separator(file, samples)
    rows, other_header = samples[delimiter], None
    if options.has_names and any(len(row.cells) != len(rows[0].cells) for row in rows):
        delimiter, rows, other_header = _below_notes(file, delimiter, rows, separators, options)
    elif options.has_names and (number := _below_padded_notes(rows)):
        rows = _rows(file, rows[number].start, delimiter, options, SAMPLE_ROWS)
    cells, start, end = rows[0]
    # R's write.table has no cell above its row names.
    if len(rows) > 2 and all(row.cells[0] == b'"%d"' % number for number, row in enumerate(rows[1:], 1)):
        lacks_one = all(len(row.cells) == len(cells) + 1 for row in rows[1:])
        cells = [b"", *cells] if lacks_one else cells
    # A separator may end every row but the header, or the header alone.
    if len(rows) > 1 and all(row.cells[len(cells) :] == [b""] for row in rows[1:]):
        cells = [*cells, b""]
    elif len(rows) > 1 and cells[-1] == b"" and all(len(row.cells) == len(cells) - 1 for row in rows[1:]):
        cells = cells[:-1]
    try:
        return Layout(delimiter, list(map(file.decode, cells)), start, end, start > first, other_header)
    except DataError as error:
        raise file.error(error.message, start) from None


def _first_position(file: TextFile, skip_rows: int) -> int:
    while file.advance():
        *skipped, rest = file.text.split(b"\n", min(skip_rows, len(file.text)))
        skip_rows -= len(skipped)
        position = _after_blank_lines(file, len(file.text) - len(rest))
        if position < len(file.text):
            return position
    raise DataError("there are no rows to read. A CSV file needs a line of names, then its rows.", file.name)


def _after_blank_lines(file: TextFile, position: int) -> int:
    found = _BLANK_LINES.match(file.text, position)
    return found.end() if found else position


def _rows(file: TextFile, start: int, delimiter: str, options: CsvOptions, most: int) -> list[_Row]:
    """The rows from `start` on, as far as this separator can split them."""
    scanner = CsvScanner(_NO_COLUMNS, _NO_COLUMNS, lambda *_: 0, ord(delimiter), options.quote_code)
    rows: list[_Row] = []
    while len(rows) < most and start < len(file.text):
        if file.text.count(ord(delimiter), start, file.text.find(b"\n", start)) >= MAX_ATTRIBUTES:
            raise file.error(TOO_WIDE, start)
        scanner.position = start
        try:
            cells = scanner.split(file.text)
        except BadCsvRow:
            break
        if not cells:
            break
        rows.append(_Row(cells, start, scanner.position))
        start = _after_blank_lines(file, scanner.position)
        if len(rows) > 2 and len(rows) * len(rows[0].cells) > SAMPLE_CELLS:
            break
    return rows


def _samples(
    file: TextFile, start: int, separators: str, options: CsvOptions, most: int = SAMPLE_ROWS
) -> dict[str, list[_Row]]:
    """The first rows under each separator that splits the first of them; under the first separator if none does."""
    line = file.text[start : file.text.find(b"\n", start)]
    present = [each for each in separators if ord(each) in line or line.count(b'"') % 2] or separators[0]
    samples = {each: rows for each in present if (rows := _rows(file, start, each, options, most))}
    splitting = {each: rows for each, rows in samples.items() if len(rows[0].cells) > 1}
    return splitting or dict(list(samples.items())[:1])


def _after_comments(file: TextFile, first: int, separators: str, options: CsvOptions) -> int:
    """Lines that start with # are comments, unless one is the table's own: NumPy writes its header so."""
    starts = [first]
    while found := _COMMENT.match(file.text, starts[-1]):
        starts.append(found.end())
    body = starts.pop()
    if not starts or not (samples := _samples(file, body, separators, options)):
        return first
    delimiter = _best_separator(file, samples)
    top, *below = samples[delimiter]
    if options.has_names and not _has_number(top) and any(map(_has_number, below)):
        return body
    spaced, start = f"{delimiter} ", body
    may_be_spaced = spaced in file.line_text(body) or all(shown_number(cell.decode("latin-1")) for cell in top.cells)
    for above in reversed(starts):
        line, widths = file.line_text(above), [len(row.cells) for row in _rows(file, above, delimiter, options, 1)]
        is_prose = line.startswith(("# ", "##"))
        if widths != [len(top.cells)] or (is_prose and (start != body or not options.has_names)):
            break
        if is_prose and options.header is None and spaced in line and not may_be_spaced:
            break
        if is_prose and options.header is None and not _has_number(top):
            choice = f"{spell('skip_rows', file.line(above))} for a comment, or {spell('header', True)} for the names"
            raise file.error(f"{excerpt(line)} could be a comment, or the header. Read with {choice}.", above)
        start = above
    return start


def _after_titles(file: TextFile, first: int, separators: str, options: CsvOptions) -> int:
    """A title has nothing beyond its first cell. With no header, a row that ends in empty cells is data."""
    start = first
    for _ in range(MAX_TITLE_LINES + 1):
        rows = [sample[0] for sample in _samples(file, start, separators, options, 1).values()]
        if not rows or any(options.has_names is False and len(row.cells) > 1 for row in rows):
            return start
        if any(cell.strip(b'" \t') for row in rows for cell in row.cells[1:]):
            return start
        start = _after_blank_lines(file, rows[0].end)
        if start == len(file.text):
            break
    return first  # so it is a file of one column


def _best_separator(file: TextFile, samples: dict[str, list[_Row]]) -> str:
    """The one that gives most rows as many cells as the first, and leaves fewest cells that another would split."""
    if len(samples) == 1:
        return next(iter(samples))
    others = re.compile(f"[{''.join(samples)}]".encode())

    def is_whole(cell: bytes) -> bool:
        return (
            cell[:1] in b"\"'" or not others.search(cell) or bool(shown_number(cell.decode(errors="replace").strip()))
        )

    def merit(rows: list[_Row]) -> tuple[int, float, int]:
        width, cells = len(rows[0].cells), [cell for row in rows[1:] or rows for cell in row.cells]
        return sum(len(row.cells) == width for row in rows), sum(map(is_whole, cells)) / len(cells), width

    merits = {each: merit(rows) for each, rows in samples.items()}
    best = [each for each in merits if merits[each] == max(merits.values())]
    if len(best) > 1:
        start = samples[best[0]][0].start
        choice = " or ".join(spell("delimiter", each.replace("\t", "tab")) for each in best)
        raise file.error(f"the separator is unclear in {excerpt(file.line_text(start))}. Give {choice}.", start)
    return best[0]


def _below_notes(
    file: TextFile, delimiter: str, rows: list[_Row], separators: str, options: CsvOptions
) -> tuple[str, list[_Row], int | None]:
    """Lines such as "Survey, 2024" are a title too, if a wider row of names follows, with numbers below it."""
    for number, row in enumerate(rows[1:], 1):
        for other, table in _samples(file, row.start, separators, options).items():
            width = len(table[0].cells)
            is_wider = width > 1 and (other != delimiter or all(len(above.cells) < width for above in rows[:number]))
            if is_wider and not _has_number(table[0]) and all(len(each.cells) == width for each in table):
                if any(map(_has_number, table)):
                    return other, table, None
                return delimiter, rows, file.line(row.start) if number == 1 else None
    return delimiter, rows, None


def _below_padded_notes(rows: list[_Row]) -> int:
    """A spreadsheet pads its notes to the table's width. The header is then the first full row, after an empty one."""
    for number, (above, row) in enumerate(itertools.pairwise(rows), 1):
        if above.cells[-1]:
            break
        if not any(above.cells) and all(row.cells) and not _has_number(row):
            return number
    return 0


def _has_number(row: _Row) -> bool:
    return any(shown_number(cell.strip(b'" ').decode(errors="replace")) for cell in row.cells)

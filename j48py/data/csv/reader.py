"""Reads CSV and TSV files."""

import re
from collections import Counter
from pathlib import PurePath

import numpy as np

from j48py.core.errors import DataError, warn
from j48py.core.spelling import spell
from j48py.data.cells import excerpt, unknown_class
from j48py.data.columns import Coded
from j48py.data.csv.layout import SEPARATORS, find_layout, is_wrapped, plain_text
from j48py.data.csv.options import CsvOptions
from j48py.data.csv.rows import CellError, CsvColumn, CsvRows
from j48py.data.csv.totals import count_totals, inner_totals, take_captions
from j48py.data.csv.types import TextColumn, look_like_data, numeric_attribute
from j48py.data.header import Attribute, Header
from j48py.data.instances import Floats, Instances
from j48py.data.labels import plain
from j48py.data.matching import Like, Model
from j48py.data.text_file import TextFile
from j48py.kernels.io.csv_rows import COMMA, DOUBTFUL_COMMA, DOUBTFUL_POINT, POINT


class CsvReader:
    """Plain numbers are read at once. Any other column is read as texts, and given its type when all are known."""

    def __init__(self, file: TextFile, options: CsvOptions, like: Like | None, *, is_tsv: bool = False) -> None:
        self.file, self.options = file, options
        self.model: Model | None = None if isinstance(like, Header) else like
        self.like: Header | None = like if like is None or isinstance(like, Header) else like.header
        self.separators = "\t" if is_tsv else SEPARATORS
        self.layout = find_layout(file, options, self.separators)
        self.names = [plain_text(cell, options.quote) or "?" * ("?" in cell) for cell in self.layout.first_row]
        self.first_line = file.line(self.layout.start)
        self.columns = self._columns()
        self.notes: list[str] = []
        self._passes = 0

    def read(self) -> Instances:
        data = self._table()
        if self.options.nominal_if_whole is not None and not self.like:
            target = data.header.index_of(self.options.nominal_if_whole)
            if data.attributes[target].type == "numeric" and _are_whole(data.values[:, target]):
                column = next(each for each in self.columns if each.name == data.attributes[target].name)
                column.is_numeric, column.is_code = False, True
                del data
                data = self._table()
                self.notes.append(f"the class, {excerpt(column.name)}, holds whole numbers, taken here as labels.")
        if self.layout.has_title:
            self.notes.insert(0, f"the table starts at line {self.first_line}, and the title above it is skipped.")
        for note in self.notes:
            warn(f"{self.file.name}: {note}")
        return data

    def _table(self) -> Instances:
        self.notes = []
        values, captions, texts, mark = self._cells()
        try:
            attributes = [
                self._settle(texts[index], values[:, index], mark)
                if index in texts
                else numeric_attribute(column.name, column.own_mark or mark, self.layout.delimiter)
                for index, column in enumerate(self.columns)
            ]
            totals = count_totals(self.columns, values, [each.is_numeric for each in attributes], captions)
        except CellError as error:
            line = self.file.line_at(error.offset)
            raise DataError(error.message + self._second_header(line), self.file.name, line) from None
        if totals:
            self.notes.append(f"the last {f'{totals} rows hold' if totals > 1 else 'row holds'} totals, left out here.")
            values = values[:-totals]
        first = self.columns[0]
        labels = () if first.is_nominal or first.has_quoted_text or self.like else attributes[0].values
        if inner := inner_totals(values, labels, [each.is_numeric for each in attributes]):
            label = excerpt(labels[int(values[inner[0], 0])])
            self.notes.append(f"rows such as {label} hold totals, left out here: {len(inner)} in all.")
            values = np.delete(values, inner, axis=0)
        if totals or inner:
            attributes = list(map(_with_labels_in, attributes, values.T))
        kept = list(range(len(attributes)))
        if self.options.has_names and not self.like:
            self._refuse_data_as_names(attributes)
            kept = self._kept(attributes, values)
        header = Header([attributes[index] for index in kept], relation_name=relation_name(self.file.name))
        values = values if len(kept) == len(attributes) else values.take(kept, 1)
        return Instances.trusted(header, values, source=self.file.name)

    def _cells(self) -> tuple[Floats, list[tuple[int, float]], dict[int, TextColumn], str | None]:
        """The rows, the captions of any totals, the columns of text, and the file's decimal mark if it has one."""
        while True:
            if self._passes:
                self.file.rewind()
                find_layout(self.file, self.options, self.separators)
                for column in self.columns:
                    column.labels, column.offsets = {}, []
            self._passes += 1
            rows = CsvRows(self.file, self.columns, self.layout, self.options)
            values = rows.read(self.layout.end if self.options.has_names else self.layout.start)
            if not rows.is_stale:
                captions = take_captions(self.columns, values)
                texts = {
                    index: TextColumn(column, values[:, index], self.options)
                    for index, column in enumerate(self.columns)
                    if not column.is_numeric
                }
                mark, are_right = self._check_marks(rows.seen.tolist(), texts)
                if are_right:
                    return values, captions, texts, mark
            del values

    def _check_marks(self, all_bits: list[int], texts: dict[int, TextColumn]) -> tuple[str | None, bool]:
        """The file's decimal mark, and whether all plain numbers fit it. A column that does not is next read as texts.

        The scanner's bits say which marks it saw in each column. They are judged once for all columns that are alike.
        """
        seen = {index: bits for index, bits in enumerate(all_bits) if index not in texts}
        marks = set().union(*map(_sure_marks, set(seen.values())), *(each.marks for each in texts.values()))
        mark = self.options.decimal_mark or (marks.pop() if len(marks) == 1 else None)
        cases = {index: (bits, self.columns[index].training_mark) for index, bits in seen.items()}
        unsafe = {case for case in set(cases.values()) if not self._were_read_right(*case, mark)}
        own_marks = {bits: min(_sure_marks(bits), default=None) for bits in set(seen.values())}
        for index, case in cases.items():
            self.columns[index].is_numeric = case not in unsafe
            self.columns[index].own_mark = own_marks[seen[index]]
        return mark, not unsafe

    def _were_read_right(self, bits: int, training_mark: str, file_mark: str | None) -> bool:
        """The scanner takes any point or comma for a decimal mark, also in 1.200."""
        used = (
            _sure_marks(bits)
            | ({"."} if bits & DOUBTFUL_POINT else set())
            | ({","} if bits & DOUBTFUL_COMMA else set())
        )
        own = None if self.options.decimal_mark else min(_sure_marks(bits), default=None)
        usual = "," if self.layout.delimiter == ";" else "."
        return used <= {own or file_mark or usual} & {own or file_mark or training_mark or usual}

    def _settle(self, text: TextColumn, cells: Floats, mark: str | None) -> Attribute:
        """Turns the cells from indices of texts into values."""
        try:
            attribute, meanings = text.settle(mark, self.layout.delimiter)
        except DataError:
            if not self._is_unused(text.column.name):
                raise
            attribute, meanings = Attribute(text.column.name, "nominal", text.texts), None
        if meanings is not None:
            cells[:] = Coded(text.texts, np.fmax(cells, -1).astype(np.intp)).translate(meanings)
        self.notes += [] if self.like else text.notes
        return attribute

    def _is_unused(self, name: str) -> bool:
        """A column that the model does not use may hold anything."""
        if self.model is None:
            return False
        index = self.model.header.indices[name]
        return index != self.model.header.class_index and not self.model.uses(index)

    def _second_header(self, line: int) -> str:
        """Advice for a fault in the first row, if that holds the names that the header lacks."""
        if line == self.first_line + 1 and self.options.has_names and self.names.count("") > 1:
            return f" If this line holds the names, read with {spell('skip_rows', self.first_line)}."
        return ""

    def _columns(self) -> list[CsvColumn]:
        names = self._column_names()
        name, count = Counter(names).most_common(1)[0]
        if count > 1:
            raise self.file.error(
                f"{count} columns are named {excerpt(name)}. Make each name different; if this line is data, read with "
                f"{spell('header', False)}.",
                self.layout.start,
            )
        if self.like:
            return [_column_like(self.like, name) for name in names]
        columns = [CsvColumn(name) for name in names]
        if self.options.nominal:
            header = Header(Attribute(name) for name in names)
            for column in (columns[header.index_of(which)] for which in self.options.nominal):
                column.is_numeric, column.is_nominal = False, True
        return columns

    def _column_names(self) -> list[str]:
        like, width = self.like, len(self.names)
        if not self.options.has_names:
            if like and width in (len(like.attributes), len(like.predictors)):
                indices = like.predictors if width == len(like.predictors) else range(width)
                return [like.attributes[index].name for index in indices]
            return [f"att{number + 1}" for number in range(width)]
        names = [name or f"column_{number}" for number, name in enumerate(self.names, 1)]
        if like and (absent := like.indices.keys() - set(names)):
            spelt = {plain(name).casefold(): name for name in sorted(absent)}
            return [name if name in like.indices else spelt.pop(plain(name).casefold(), name) for name in names]
        return names

    def _refuse_data_as_names(self, attributes: list[Attribute]) -> None:
        """If the file has no header, its first row would be lost."""
        if (
            not self.options.header
            and not is_wrapped(self.layout.first_row[0])
            and look_like_data(self.names, attributes)
        ):
            raise DataError(
                f"the first row looks like data, not names. Read with {spell('header', False)}, or if it does hold the "
                f"names, with {spell('header', True)}.",
                self.file.name,
                self.first_line,
            )

    def _kept(self, attributes: list[Attribute], values: Floats) -> list[int]:
        """All columns but those with neither a name nor a value, and the row names that pandas and R write first."""
        kept = [index for index, name in enumerate(self.names) if name or not np.isnan(values[:, index]).all()]
        if not kept:
            raise DataError("no column has a name or a value. A CSV file needs a line of names, then its rows.")
        first = values[:, 0]
        are_row_names = not self.names[0] and attributes[0].type != "date" and _are_whole(first)
        if are_row_names and len(kept) > 1 and kept[0] == 0 and len(np.unique(first)) == len(first) > 2:
            self.notes.append("the first column has no name and only tells the rows apart, so it is left out.")
            del kept[0]
        if unnamed := [attributes[index].name for index in kept if not self.names[index]]:
            self.notes.append(f"unnamed columns are read as {', '.join(unnamed[:10])}.")
        return kept


def relation_name(path: str) -> str:
    name = PurePath(re.sub(r"(?i)\.gz\Z", "", path)).stem
    return name.encode(errors="replace").decode()


def _column_like(like: Header, name: str) -> CsvColumn:
    if name not in like.indices:
        return CsvColumn(name, is_ignored=True)
    attribute = like.attributes[like.indices[name]]
    refusal = unknown_class if like.indices[name] == like.class_index and attribute.is_nominal else None
    return CsvColumn(name, attribute.type == "numeric", attribute, refusal)


def _sure_marks(bits: int) -> set[str]:
    return {mark for mark, bit in ((".", POINT), (",", COMMA)) if bits & bit}


def _are_whole(cells: Floats) -> bool:
    known = cells[~np.isnan(cells)]
    return bool(len(known) and np.isfinite(known).all() and (known == known.round()).all())


def _with_labels_in(attribute: Attribute, cells: Floats) -> Attribute:
    """Without the labels that only rows that are gone had. The cells are numbered afresh."""
    if not attribute.is_nominal:
        return attribute
    known = ~np.isnan(cells)
    kept, cells[known] = np.unique(cells[known], return_inverse=True)
    return Attribute(attribute.name, "nominal", map(attribute.value, kept))

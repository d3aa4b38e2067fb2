"""An experiment's result rows, and the files that hold them: Weka's CSV and ARFF."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from j48py.core.errors import DataError, OptionError
from j48py.core.files import FilePath, write_atomically
from j48py.core.lazy import require
from j48py.core.numbers import java_double
from j48py.data.escapes import as_token, escaped, octal, unescape
from j48py.data.files import read

if TYPE_CHECKING:
    import pandas as pd

Row = dict[str, Any]
NUMBERED_KEYS = ("Key_Run", "Key_Fold")
# Tells data sets of one name apart, also across files. It comes last, so that Weka's columns keep their numbers.
CHECKSUM = "Dataset_checksum"
_SHOWN = (
    "Key_Dataset",
    *NUMBERED_KEYS,
    "Key_Scheme",
    "Key_Scheme_options",
    "Percent_correct",
    "Root_mean_squared_error",
)
# Weka quotes with ' and a backslash; a spreadsheet that saves the file again quotes with ".
_CELL = re.compile(r"""(?:^|,)(?:'((?:[^'\\]|\\.)*+)'|"((?:[^"]|"")*+)"|([^,]*))""")


class Failure(NamedTuple):
    """`scheme` is None if the data set itself could not be used."""

    dataset: str
    scheme: str | None
    reason: str

    def __str__(self) -> str:
        return f"{f'{self.scheme} on ' if self.scheme else ''}{self.dataset} failed: {self.reason}"


class Results:
    """`rows` has a dict for each fold, by Weka's column names. Keys are text, but for the run and the fold."""

    def __init__(self, rows: Iterable[Row], failures: Iterable[Failure] = ()) -> None:
        self.rows, self.failures = list(rows), list(failures)

    @classmethod
    def read(cls, *paths: FilePath) -> Results:
        """From one or more files that j48py or Weka's Experimenter wrote."""
        return cls(row for path in paths for row in (_read_csv(path) if format_of(path) == "csv" else _read_arff(path)))

    @classmethod
    def from_pandas(cls, frame: pd.DataFrame) -> Results:
        return cls(_typed(record, None, line) for line, record in enumerate(frame.to_dict("records"), 1))

    @property
    def columns(self) -> list[str]:
        """Those of all rows; a row lacks the ones that do not apply to its class or scheme."""
        layouts = dict.fromkeys(tuple(row) for row in self.rows)
        return sorted(dict.fromkeys(column for layout in layouts for column in layout), key=CHECKSUM.__eq__)

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __repr__(self) -> str:
        return f"<Results: {len(self)} rows, {len(self.failures)} failures>"

    def _repr_html_(self) -> str:
        from j48py.views.notebook import GAP, ends, html_table

        head = [column for column in self.columns if column in _SHOWN]
        rows = [
            [GAP if at is None else _brief(self.rows[at].get(column, "")) for column in head]
            for at in ends(len(self), 10)
        ]
        return html_table(f"{len(self):,} rows, {len(self.failures)} failures", head, rows)

    def to_pandas(self) -> pd.DataFrame:
        frame: pd.DataFrame = require("pandas", "pandas").DataFrame(self.rows, columns=self.columns)
        return frame

    def to_csv(self) -> str:
        """As Weka's CSVResultListener writes it: text is quoted as in ARFF."""
        return "".join([",".join(map(_csv_text, self.columns)), "\n", *self._lines(_csv_text, "NaN")])

    def to_arff(self) -> str:
        """As Weka's InstancesResultListener writes it, but with every digit."""
        lines = ["@relation InstanceResultListener\n\n"]
        for column in self.columns:
            labels = dict.fromkeys(as_token(str(row[column])) for row in self.rows if column in row and _is_key(column))
            lines.append(f"@attribute {as_token(column)} {'{' + ','.join(labels) + '}' if labels else 'numeric'}\n")
        return "".join([*lines, "\n@data\n", *self._lines(as_token, "?")])

    def save(self, path: FilePath) -> None:
        """As .csv or .arff."""
        write_atomically(path, self.to_csv() if format_of(path) == "csv" else self.to_arff())

    def _lines(self, as_text: Callable[[str], str], missing: str) -> Iterator[str]:
        def cell(value: Any) -> str:
            if isinstance(value, float):
                return missing if math.isnan(value) else java_double(value)
            return "?" if value is None else as_text(value) if isinstance(value, str) else str(value)

        columns = self.columns
        return (",".join(map(cell, map(row.get, columns))) + "\n" for row in self.rows)


def format_of(path: FilePath) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in (".csv", ".arff"):
        raise OptionError(f"A results file must end in .csv or .arff, unlike {str(path)!r}.")
    return suffix[1:]


def _brief(cell: object) -> str:
    return f"{cell:.6g}" if isinstance(cell, float) else str(cell)


def _is_key(column: str) -> bool:
    return column.startswith("Key_")


def _csv_text(text: str) -> str:
    """No cell that a spreadsheet sees, even by splitting at a quoted comma, may start as a formula does."""
    quoted = f"'{escaped(text)}'" if re.match(r"[=+@-](?!\d+$)|.*;", text) else as_token(text)
    return re.sub(r"[,;](?=\s*[=+@-])", lambda found: octal(found[0]), quoted)


def _csv_cells(line: str) -> list[str]:
    return [
        unescape(single) + double.replace('""', '"') + bare
        for single, double, bare in _CELL.findall("," + line if line.startswith(",") else line)
    ]


def _read_csv(path: FilePath) -> Iterator[Row]:
    try:
        lines = Path(path).read_text("utf-8-sig").split("\n")
    except (OSError, ValueError) as error:
        raise DataError(f"cannot be read: {getattr(error, 'strerror', error)}.", path) from error
    columns: list[str] = []
    for number, line in enumerate(lines, 1):
        cells = _csv_cells(line)
        if line and (not columns or "Key_Run" in cells):  # files that were joined repeat their headings
            columns = cells
        elif line and len(cells) != len(columns):
            raise DataError(f"has {len(cells)} cells under {len(columns)} headings. Remove the line.", path, number)
        elif line:
            yield _typed(dict(zip(columns, cells, strict=True)), path, number)


def _read_arff(path: FilePath) -> Iterator[Row]:
    table = read(path)
    for values in table.values.tolist():
        cells = zip(table.attributes, values, strict=True)
        yield _typed({a.name: x if a.is_numeric or math.isnan(x) else a.value(x) for a, x in cells}, path, None)


def _typed(cells: dict[Any, Any], path: FilePath | None, line: int | None) -> Row:
    if lacking := [key for key in ("Key_Dataset", "Key_Run", "Key_Scheme") if key not in cells]:
        raise DataError(f"There is no column {lacking[0]}. Give the results of an experiment.", path)
    row: Row = {}
    for column, cell in cells.items():
        missing = cell is None or cell != cell
        try:
            if column == "Summary" or (column == "Key_Fold" and (missing or cell == "?")):
                continue
            if column in NUMBERED_KEYS:
                row[column] = int(cell)
            elif _is_key(str(column)):
                row[column] = "" if missing else str(cell)
            else:
                row[str(column)] = math.nan if missing or cell in ("?", "") else float(cell)
        except (TypeError, ValueError, OverflowError):
            raise DataError(f"{column} must be a number, not {cell!r}. Correct it.", path, line) from None
    return row

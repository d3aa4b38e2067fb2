"""`j48py CSVLoader FILE`, `j48py CSVSaver -i FILE` and the rest of `weka.core.converters`."""

import argparse
import itertools
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any, ClassVar

import attrs

from j48py.cli.arguments import protect_inputs
from j48py.cli.class_command import FILE, WORDS, parse
from j48py.cli.class_names import CONVERTERS
from j48py.cli.data_output import OutputOptions, input_path, put
from j48py.cli.reading import csv_options, read_data
from j48py.core.errors import DataError, OptionError
from j48py.core.files import is_stream
from j48py.core.kinds import TEXT
from j48py.core.options import option, with_options
from j48py.data.cells import excerpt, label_list
from j48py.data.columns import as_codes, labels_of
from j48py.data.csv.options import CsvOptions
from j48py.data.csv.reader import CsvReader
from j48py.data.csv.rows import CsvColumn
from j48py.data.files import text_file
from j48py.data.header import DEFAULT_DATE_FORMAT, Attribute, Header
from j48py.data.instances import Instances
from j48py.data.writers import arff_text, weka_csv_cell, weka_csv_rows
from j48py.filters.ranges import RANGE, selected

SEPARATOR_HELP = "The separator; \\t is a tab."


@with_options
class Loader(OutputOptions):
    """Prints a data file as ARFF."""

    def load(self, path: str, reading: argparse.Namespace) -> Instances:
        return read_data(path, reading)


@with_options
class CSVLoader(Loader):
    """Prints a CSV file as ARFF. As in Weka, only the columns in -D are dates."""

    lacking: ClassVar = {
        "-E": "j48py knows both kinds of quote. To allow only one, or none, give --quote.",
        "-B": "j48py reads all rows before it settles a column's labels, so it needs no buffer. Remove it.",
    }

    no_header: bool = option(False, "-H", "The first row is data, not names.")
    separator: str | None = option(None, "-F", f"{SEPARATOR_HELP} Default: the one that fits.", WORDS)
    missing: str = option("?", "-M", "The text that means a missing value.", TEXT)
    nominal: str = option("", "-N", "The columns that are nominal, as in first-3,5,last.", RANGE)
    string: str = option("", "-S", "The columns that are strings.", RANGE)
    date: str = option("", "-D", "The columns that are dates.", RANGE)
    date_format: str = option(DEFAULT_DATE_FORMAT, "-format", "The pattern of those dates.", TEXT)
    numeric: str = option("", "-R", "The columns that are numeric.", RANGE)
    labels: tuple[str, ...] = option((), "-L", "Columns or a name, and their labels: 2:a,b.", TEXT, role="repeated")

    @classmethod
    def parse_options(cls, tokens: list[str]) -> dict[str, Any]:
        """An empty cell is missing in any case, so `-M ""` changes nothing."""
        return super().parse_options([token or "?" for token in tokens])

    def load(self, path: str, reading: argparse.Namespace) -> Instances:
        options = csv_options(reading)
        options = attrs.evolve(
            options,
            delimiter=self.separator or options.delimiter,
            header=not self.no_header and options.has_names,
            missing=options.missing | {self.missing},
            date_format=options.date_format or self.date_format,
        )
        file = text_file(sys.stdin.buffer if path == "-" else path, reading.encoding)
        try:
            reader = CsvReader(file, options, None)
            stated = self._stated(Header(Attribute(column.name) for column in reader.columns))
            reader.columns = [_column(each, stated.get(each.name), reading) for each in reader.columns]
            data = reader.read()
        finally:
            file.close()
        attributes, values = list(data.attributes), data.values.copy()
        for index, found in enumerate(data.attributes):
            wanted = stated.get(found.name, found)
            if wanted.type == "string":
                attributes[index] = attrs.evolve(found, type="string")
            elif wanted.values and wanted is not found:
                attributes[index], values[:, index] = wanted, as_codes(wanted, labels_of(found, values[:, index]), None)
        return Instances.trusted(attrs.evolve(data.header, attributes=attributes), values)

    def _stated(self, header: Header) -> dict[str, Attribute]:
        """The attributes that the flags settle, by name."""
        stated = {}
        kinds: dict[Any, str] = {
            "numeric": self.numeric,
            "date": self.date,
            "string": self.string,
            "nominal": self.nominal,
        }
        for kind, positions in kinds.items():
            for name in _names_at(positions, header):
                stated[name] = Attribute(name, kind, date_format=self.date_format)
        for each in self.labels:
            columns, _, labels = each.partition(":")
            try:
                names = [columns] if columns in header.indices else _names_at(RANGE.accept(columns), header)
            except ValueError:
                names = []
            if not names or not labels:
                raise OptionError(f"-L {each} must give a column's name or number, a colon, and its labels: 2:a,b.")
            stated |= {name: Attribute(name, "nominal", map(str.strip, labels.split(","))) for name in names}
        return stated


def _names_at(positions: str, header: Header) -> list[str]:
    return [header.attributes[index].name for index in selected(positions, False, header)]


def _column(found: CsvColumn, stated: Attribute | None, reading: argparse.Namespace) -> CsvColumn:
    if stated is None:
        return attrs.evolve(found, may_hold_dates=reading.date_format is not None)
    if stated.is_numeric or stated.values:
        return CsvColumn(found.name, stated.type == "numeric", stated, _not_listed if stated.values else None)
    return CsvColumn(found.name, is_numeric=False, is_nominal=True)


def _not_listed(attribute: Attribute, label: str) -> DataError:
    return DataError(
        f"{excerpt(label)} is not a label of {excerpt(attribute.name)} {label_list(attribute)}. Add it to -L."
    )


@with_options
class ArffSaver(OutputOptions):
    """Writes a data file as ARFF."""

    suffix: ClassVar[str] = ".arff"
    lacking: ClassVar = {"-compress": "j48py compresses a file whose name ends in .gz. Give -o such a name."}

    source: str | None = option(None, "-i", "The data. Default: standard input.", FILE)
    out: str | None = option(
        None, "-o", "Where to write it; a wrong suffix is replaced. Default: standard output.", FILE
    )

    @property
    def path(self) -> str | None:
        if self.out is None or self.out.lower().removesuffix(".gz").endswith(self.suffix) or is_stream(self.out):
            return self.out
        path = self.out.removesuffix(Path(self.out).suffix) + self.suffix
        if Path(self.out).suffix and Path(path).exists():
            raise OptionError(f"-o {self.out} stands for {path}, which would be lost. To replace it, give -o {path}.")
        return path

    def text(self, data: Instances) -> Iterable[str]:
        return arff_text(data, self.decimals, after_header="" if self.out else "\n")


@with_options
class CSVSaver(ArffSaver):
    """Writes a data file as CSV, with Weka's single quotes."""

    suffix: ClassVar[str] = ".csv"

    separator: str = option(",", "-F", SEPARATOR_HELP, TEXT)
    missing: str = option("?", "-M", "The text for a missing value.", TEXT)
    no_header: bool = option(False, "-N", "Leave out the row of names.")

    @classmethod
    def parse_options(cls, tokens: list[str]) -> dict[str, Any]:
        """`-M ""` leaves missing cells empty."""
        if ("-M", "") not in itertools.pairwise(tokens):
            return super().parse_options(tokens)
        return super().parse_options([token or "?" for token in tokens]) | {"missing": ""}

    def text(self, data: Instances) -> Iterable[str]:
        if (data.weights != 1).any():
            raise DataError("CSV has no place for the rows' weights. Use ArffSaver.", data.source)
        separator = str(CsvOptions(delimiter=self.separator).delimiter)
        names = [each.name for each in data.attributes]
        # Weka quotes no name on standard output; one that holds the separator would then be read as two.
        names = [weka_csv_cell(name, separator) if self.out or separator in name else name for name in names]
        head = [] if self.no_header else [separator.join(names) + "\n"]
        return itertools.chain(head, weka_csv_rows(data, separator, self.missing, self.decimals))


def run(argv: list[str]) -> int:
    name = argv[0].rpartition(".")[2]
    if name not in CONVERTERS:
        raise OptionError(f"j48py has no converter {name!r}. It has: {', '.join(CONVERTERS)}.")
    (_load if name.endswith("Loader") else _save)(name, argv)
    return 0


def _load(name: str, argv: list[str]) -> None:
    cls = CSVLoader if name == "CSVLoader" else Loader
    general, paths, reading = parse(argv, None, cls, f"{name} FILE [options]")
    loader = cls.from_options(general + [word for word in paths if word.startswith("-") and word != "-"])
    if len(paths) != 1:
        raise OptionError(f"{name} reads one file. Try: j48py {name} FILE")
    put(arff_text(loader.load(paths[0], reading), loader.decimals, after_header="\n"), None)


def _save(name: str, argv: list[str]) -> None:
    cls = CSVSaver if name == "CSVSaver" else ArffSaver
    general, others, reading = parse(argv, None, cls, f"{name} -i FILE -o FILE [options]")
    saver = cls.from_options(general + others)
    protect_inputs([saver.source], [saver.path])
    put(saver.text(read_data(input_path(saver.source, name), reading)), saver.path)

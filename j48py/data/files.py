"""Reading and writing data files, in the format that a file's name stands for."""

import os
import zlib
from collections.abc import Iterable, Iterator
from typing import IO, Any

import attrs

from j48py.core.errors import DataError, OptionError
from j48py.core.files import ARFF_START, FilePath, write_atomically
from j48py.core.spelling import spell
from j48py.data.arff import read_arff
from j48py.data.cells import excerpt
from j48py.data.columns import nominal_column
from j48py.data.csv.options import CsvOptions
from j48py.data.examples import PREFIX, example_path
from j48py.data.header import Header
from j48py.data.instances import Instances
from j48py.data.matching import Like, as_instances, match
from j48py.data.text_file import TextFile
from j48py.data.writers import arff_text, csv_text

_SUFFIXES = {
    "arff": "arff",
    "csv": "csv txt dat psv",
    "tsv": "tsv tab",
    "c45": "names data test",
    "excel": "xlsx xlsm xlsb xls ods",
    "parquet": "parquet",
}
FORMATS = tuple(_SUFFIXES)
_BY_SUFFIX = {suffix: format for format, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}


def read(
    path: FilePath | IO[Any],
    *,
    class_attribute: str | int | None = None,
    like: Any = None,
    encoding: str | None = None,
    format: str | None = None,
    delimiter: str | None = None,
    quote: str = '"',
    missing: str | Iterable[str] = (),
    skip_rows: int = 0,
    header: bool | None = None,
    nominal: str | int | Iterable[str | int] = (),
    decimal_mark: str | None = None,
    date_format: str | None = None,
    sheet: str | None = None,
) -> Instances:
    """Read an ARFF, CSV, C4.5, Excel or Parquet file, an open stream, or the embedded `example:NAME`.

    The class is the last attribute, unless `class_attribute` names or numbers (from 0) another. With `like`, which is
    training data, its header or a built model, the rows are matched to that header by name. `format` is "arff", "csv",
    "tsv", "c45", "excel" or "parquet". The options from `delimiter` on are for CSV and Excel: `missing` lists further
    texts that mean a missing value, and `nominal` the columns whose cells are labels. `header`, `decimal_mark` and
    `date_format` (a Java pattern) are needed only where the file leaves them open, and an error then says so.
    """
    options = CsvOptions(
        delimiter=delimiter,
        quote=quote,
        missing=missing,
        skip_rows=skip_rows,
        header=header,
        nominal=nominal,
        decimal_mark=decimal_mark,
        date_format=date_format,
        sheet=sheet,
    )
    return read_with(path, options, class_attribute, like, encoding, format)


def read_with(
    path: FilePath | IO[Any],
    options: CsvOptions,
    class_attribute: str | int | None,
    like: Any,
    encoding: str | None,
    format: str | None,
) -> Instances:
    training = like if like is None or isinstance(like, Header) else getattr(like, "header", like)
    if training is not None and not isinstance(training, Header):
        raise OptionError(f"like must be Instances, a Header or a built model, not this {type(like).__name__}.")
    if training and class_attribute is not None and training.index_of(class_attribute) != training.class_index:
        like = training.with_class(class_attribute)
    elif not hasattr(like, "uses"):  # of a model, only the attributes that it uses are needed
        like = training
    file = text_file(path, encoding)
    try:
        data = _read_format(file, _format_to_read(file, format), options, like)
        if training:
            return match(data, like, keep_strings=True)
        return data if class_attribute is None else data.with_class(class_attribute)
    except DataError as error:
        raise (error if error.path else DataError(error.message, file.name)) from None
    except MemoryError:
        raise DataError("there is not enough memory for this table. Use fewer rows or attributes.", file.name) from None
    finally:
        file.close()


def text_file(path: Any, encoding: str | None) -> TextFile:
    if hasattr(path, "read"):
        name = getattr(path, "name", None)
        return TextFile.from_stream(path, encoding, name if isinstance(name, str) and name else "stream")
    name = _path_text(path)
    if name.startswith(PREFIX):
        return TextFile(example_path(name.removeprefix(PREFIX)), None, name)
    return TextFile(name, encoding, name)


def _format_to_read(file: TextFile, stated: str | None) -> str:
    """A file that starts as ARFF, Excel or Parquet does is that, whatever its name."""
    if file.name.startswith(PREFIX):
        return "arff"
    format = _format_of(file.name, stated)
    if stated or format == "arff":
        return str(format)
    if binary := file.binary_format():
        return binary
    if ARFF_START.match(file.opening()):
        return "arff"
    if format == "c45" and not file.name.lower().endswith(".names"):
        from j48py.data.c45 import partner_of

        return "c45" if os.path.exists(partner_of(file.name)) else "csv"  # noqa: PTH110
    if format is None and not isinstance(file.source, bytes) and not file.name.startswith("/dev/"):
        raise _unknown_format(file.name, FORMATS)
    return format or "csv"


def _read_format(file: TextFile, format: str, options: CsvOptions, like: Like | None) -> Instances:
    if format == "arff":
        data = read_arff(file, like if like is None or isinstance(like, Header) else like.header)
    elif format == "c45":
        from j48py.data.c45 import read_c45

        data = read_c45(file, options)
    elif format == "parquet":
        from j48py.data.spreadsheets import read_parquet

        data = read_parquet(file, like)
    elif format == "excel":
        from j48py.data.spreadsheets import read_sheet

        return read_sheet(file, options, like)
    else:
        from j48py.data.csv.reader import CsvReader

        return CsvReader(file, options, like, is_tsv=format == "tsv").read()
    if options.nominal and not like:
        return _with_nominal(data, [data.header.index_of(each) for each in options.nominal])
    return data


def _with_nominal(data: Instances, indices: Iterable[int]) -> Instances:
    """These numeric or string attributes made nominal."""
    attributes, values = list(data.attributes), data.values.copy()
    for index in indices:
        attribute = attributes[index]
        if attribute.type == "date":
            raise DataError(f"{excerpt(attribute.name)} is a date, which cannot be made nominal.")
        if attribute.type == "numeric":
            labelled, values[:, index] = nominal_column(attribute.name, values[:, index])
            attributes[index] = attrs.evolve(labelled, label_type="text")
        else:
            attributes[index] = attrs.evolve(attribute, type="nominal")
    header = attrs.evolve(data.header, attributes=attributes)
    return Instances.trusted(header, values, data.weights, data.source, data.sparse)


def write(data: Instances, path: FilePath, *, format: str | None = None) -> None:
    """Write ARFF, CSV or TSV, gzipped if the name ends in `.gz`. Only ARFF keeps types, label order and weights."""
    data, name = as_instances(data), _path_text(path)
    format = _format_of(name, format)
    if format not in ("arff", "csv", "tsv"):
        raise _unknown_format(name, ("arff", "csv", "tsv"))
    if format != "arff" and (data.weights != 1).any():
        raise DataError(
            "CSV has no place for the rows' weights. Write ARFF, or drop them with data.with_weights([1] * len(data)).",
            name,
        )
    write_data(name, arff_text(data) if format == "arff" else csv_text(data, "\t" if format == "tsv" else ","))


def refuse_misleading_name(path: str, *formats: str) -> None:
    """A file under the name of one of these formats could not be read again."""
    if "." in path and (format := _format_of(path, None)) in formats:
        raise DataError(f"is the name of a file in the format {format!r}, which this is not. Change its ending.", path)


def write_data(path: str, text: Iterable[str]) -> None:
    refuse_misleading_name(path, "excel", "parquet")
    write_atomically(path, _gzipped(text) if path.lower().endswith(".gz") else text, is_data=True)


def _gzipped(pieces: Iterable[str]) -> Iterator[bytes]:
    packer = zlib.compressobj(wbits=31)
    yield from (packer.compress(piece.encode()) for piece in pieces)
    yield packer.flush()


def _path_text(path: FilePath) -> str:
    if not isinstance(path, str | os.PathLike):
        raise OptionError(f"Expected the path of a file, not a {type(path).__name__}.")
    return os.fspath(path)


def _format_of(name: str, stated: str | None) -> str | None:
    if stated is not None and stated not in FORMATS:
        raise OptionError(f"There is no format {stated!r}. Choose one of {', '.join(FORMATS)}.")
    return stated or _BY_SUFFIX.get(name.lower().removesuffix(".gz").rpartition(".")[2])


def _unknown_format(name: str, formats: Iterable[str]) -> DataError:
    choices = ", ".join(formats)
    return DataError(
        f"the format must be one of {choices}. End the name in it, or give {spell('format', 'csv')}.", name
    )

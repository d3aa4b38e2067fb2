"""Reading and writing data files, in the format that a file's name stands for."""

import os
import zlib
from collections.abc import Iterable, Iterator
from typing import Any

from j48py.core.errors import DataError, OptionError, warn
from j48py.core.files import FilePath, write_atomically
from j48py.core.spelling import spell
from j48py.data.arff import read_arff
from j48py.data.csv_options import CsvOptions
from j48py.data.examples import PREFIX, example_path
from j48py.data.header import Header
from j48py.data.instances import Instances
from j48py.data.matching import match
from j48py.data.text_file import TextFile

FORMATS = ("arff", "csv", "tsv", "c45")
_BY_SUFFIX = {"arff": "arff", "csv": "csv", "tsv": "tsv", "txt": "csv", "dat": "csv", "names": "c45"}


def read(
    path: FilePath,
    *,
    class_attribute: str | int | None = None,
    like: Any = None,
    encoding: str | None = None,
    format: str | None = None,
    delimiter: str | None = None,
    quote: str = '"',
    missing: str | Iterable[str] = (),
    skip_rows: int = 0,
    header: bool = True,
    nominal: str | int | Iterable[str | int] = (),
) -> Instances:
    """Read an ARFF, CSV or C4.5 file, or the embedded `example:NAME`.

    The class is the last attribute, unless `class_attribute` names or numbers (from 0) another. With `like`, which is
    training data, its header or a built model, the rows are matched to that header by name. `format` is "arff", "csv",
    "tsv" or "c45". The options from `delimiter` on are for CSV: `missing` lists further texts that mean a missing
    value, and `nominal` the columns whose numbers are labels.
    """
    options = CsvOptions(delimiter, quote, missing, skip_rows, header, nominal)
    return read_with(path, options, class_attribute, like, encoding, format)


def read_with(
    path: FilePath,
    options: CsvOptions,
    class_attribute: str | int | None,
    like: Any,
    encoding: str | None,
    format: str | None,
) -> Instances:
    name = _path_text(path)
    training = like if like is None or isinstance(like, Header) else getattr(like, "header", like)
    if training is not None and not isinstance(training, Header):
        raise OptionError(f"like must be Instances, a Header or a built model, not this {type(like).__name__}.")
    if training and class_attribute is not None:
        training = training.with_class(class_attribute)
    if name.startswith(PREFIX):
        file = TextFile(example_path(name.removeprefix(PREFIX)), None, name)
        format = "arff"
    else:
        file = TextFile(name, encoding, name)
    try:
        data = _read_format(file, _format_of(name, format), options, training)
        if training:
            return match(data, training, keep_strings=True)
        return data if class_attribute is None else data.with_class(class_attribute)
    except DataError as error:
        raise (error if error.path else DataError(error.message, name)) from None
    except MemoryError:
        raise DataError("there is not enough memory for this table. Use fewer rows or attributes.", name) from None
    finally:
        file.close()


def _read_format(file: TextFile, format: str, options: CsvOptions, like: Header | None) -> Instances:
    if format in ("csv", "tsv"):
        from j48py.data.csv import read_csv

        return read_csv(file, options, like)
    if format == "c45":
        from j48py.data.c45 import read_c45

        data = read_c45(file, options)
    else:
        data = read_arff(file, like)
    if options.nominal and not like:
        from j48py.data.columns import with_nominal

        return with_nominal(data, [data.header.index_of(each) for each in options.nominal])
    return data


def write(data: Instances, path: FilePath, *, format: str | None = None) -> None:
    """Write ARFF, CSV or TSV, gzipped if the name ends in `.gz`. Only ARFF keeps types, label order and weights."""
    from j48py.data.matching import as_instances
    from j48py.data.writers import arff_text, csv_text

    data, name = as_instances(data), _path_text(path)
    format = _format_of(name, format)
    if format == "c45" or not data.attributes:
        raise DataError("only ARFF, CSV and TSV are written, with at least one attribute.", name)
    if format != "arff" and (data.weights != 1).any():
        warn(f"{name}: CSV has no place for the rows' weights. Write ARFF to keep them.")
    text = arff_text(data) if format == "arff" else csv_text(data, "\t" if format == "tsv" else ",")
    write_atomically(name, _gzipped(text) if name.lower().endswith(".gz") else text, is_data=True)


def _gzipped(pieces: Iterable[str]) -> Iterator[bytes]:
    packer = zlib.compressobj(wbits=31)
    yield from (packer.compress(piece.encode()) for piece in pieces)
    yield packer.flush()


def _path_text(path: FilePath) -> str:
    if not isinstance(path, str | os.PathLike):
        raise OptionError(f"Expected the path of a file, not a {type(path).__name__}.")
    return os.fspath(path)


def _format_of(name: str, stated: str | None) -> str:
    if stated is not None:
        if stated not in FORMATS:
            raise OptionError(f"There is no format {stated!r}. Choose one of {', '.join(FORMATS)}.")
        return stated
    if found := _BY_SUFFIX.get(name.lower().removesuffix(".gz").rpartition(".")[2]):
        return found
    raise DataError(
        f"the name does not tell the format. End it in .arff, .csv or .names, or give {spell('format', 'csv')}, "
        "arff or c45. Save a spreadsheet as CSV first.",
        name,
    )

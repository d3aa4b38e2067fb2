"""The options that say how to read a data file, for every command that reads one."""

import argparse
from typing import Any

from j48py.data.csv_options import CsvOptions
from j48py.data.files import FORMATS, read_with
from j48py.data.instances import Instances


def add_reading_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("reading data files").add_argument
    add("--encoding", metavar="CODEC", help="The text's encoding, such as cp1252 or utf-16 (default: UTF-8).")
    add("--format", choices=FORMATS, help="The format, if the file's name does not tell it.")
    add("--delimiter", metavar="CHAR", help="CSV: what separates cells (default: comma, semicolon or tab).")
    add("--quote", metavar="CHAR", default='"', help='CSV: what quotes a cell (default: ").')
    add("--missing", metavar="TEXT", action="append", help="CSV: a text that means a missing value. Repeatable.")
    add("--skip-rows", metavar="N", type=int, default=0, help="CSV: lines to skip before the header.")
    add("--no-header", dest="header", action="store_false", help="CSV: the first row is data, not names.")
    add("--nominal", metavar="NAME", action="append", help="A column whose numbers are labels. Repeatable.")


def read_data(
    path: str,
    arguments: argparse.Namespace,
    *,
    class_attribute: str | int | None = None,
    like: Any = None,
    nominal_class: bool = False,
) -> Instances:
    """With `nominal_class`, a CSV class of whole numbers is read as labels, with a notice."""
    target = -1 if class_attribute is None else class_attribute
    options = CsvOptions(
        arguments.delimiter,
        arguments.quote,
        arguments.missing,
        arguments.skip_rows,
        arguments.header,
        arguments.nominal,
        nominal_if_whole=target if nominal_class else None,
    )
    return read_with(path, options, class_attribute, like, arguments.encoding, arguments.format)

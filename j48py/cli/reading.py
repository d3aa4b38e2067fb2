"""The options that say how to read a data file, for every command that reads one."""

import argparse
import sys
from typing import Any

import attrs

from j48py.data.csv.options import CsvOptions
from j48py.data.files import FORMATS, read_with
from j48py.data.instances import Instances


def add_reading_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("reading data files").add_argument
    add("--encoding", metavar="CODEC", help="The text's encoding, such as cp1252 or utf-16 (default: UTF-8).")
    add("--format", choices=FORMATS, help="The format, if the file's name does not tell it.")
    add("--delimiter", metavar="CHAR", help="CSV: what separates cells (default: comma, semicolon, tab or |).")
    add("--quote", metavar="CHAR", default='"', help='CSV: what quotes a cell (default: ").')
    add("--missing", metavar="TEXT", action="append", help="CSV: a text that means a missing value. Repeatable.")
    add("--skip-rows", metavar="N", type=int, default=0, help="CSV: lines to skip before the header.")
    add("--header", action=argparse.BooleanOptionalAction, help="CSV: whether the first row holds names, or data.")
    add("--decimal-mark", metavar="CHAR", help="CSV: . or , where the file leaves open what 1.200 means.")
    add("--date-format", metavar="PATTERN", help="CSV: the pattern of dates, such as d/M/yyyy.")
    add("--sheet", metavar="NAME", help="Excel: the sheet (default: the first that is not empty).")
    add("--nominal", metavar="NAME", action="append", help="A column whose cells are labels. Repeatable.")


def csv_options(arguments: argparse.Namespace) -> CsvOptions:
    names = attrs.fields_dict(CsvOptions)
    return CsvOptions(**{name: value for name, value in vars(arguments).items() if name in names})


def read_data(
    path: str,
    arguments: argparse.Namespace,
    *,
    class_attribute: str | int | None = None,
    like: Any = None,
    nominal_class: bool = False,
) -> Instances:
    """With `nominal_class`, a CSV class of whole numbers is read as labels. The path - is standard input."""
    target = -1 if class_attribute is None else class_attribute
    options = attrs.evolve(csv_options(arguments), nominal_if_whole=target if nominal_class else None)
    source = sys.stdin.buffer if path == "-" else path
    return read_with(source, options, class_attribute, like, arguments.encoding, arguments.format)

"""`j48py predict MODEL DATA`: a saved model's predictions for the rows of a file, as CSV."""

import math
import sys
from collections.abc import Iterator

import numpy as np

from j48py.cli.arguments import make_parser, protect_inputs
from j48py.cli.reading import add_reading_options, read_data
from j48py.core.files import write_atomically
from j48py.data.cells import date_text, number_text
from j48py.data.files import refuse_misleading_name
from j48py.data.header import Attribute
from j48py.data.instances import Floats
from j48py.data.writers import csv_cell, csv_line
from j48py.models.base import Classifier
from j48py.storage import load

ROWS_AT_ONCE = 1 << 14


def run(argv: list[str]) -> int:
    parser = make_parser("predict", "Predict the rows of a file with a saved model, as CSV.")
    parser.add_argument("model", metavar="MODEL", help="A model file of j48py's, or a .model file of Weka's.")
    parser.add_argument("data", metavar="DATA", help="The rows, matched by column name. The class may be left out.")
    parser.add_argument("--out", metavar="FILE", help="Write the CSV to this file, not to the standard output.")
    add_reading_options(parser)
    arguments = parser.parse_args(argv)
    protect_inputs([arguments.model, arguments.data], [arguments.out])
    refuse_misleading_name(arguments.out or "", "arff", "excel", "parquet")

    model = load(arguments.model)
    text = _csv(*model.meet(read_data(arguments.data, arguments, like=model)))
    if arguments.out is None:
        sys.stdout.writelines(text)
    else:
        write_atomically(arguments.out, text)
    return 0


def _csv(model: Classifier, values: Floats) -> Iterator[str]:
    """A line for each row: its number, the prediction, and for a nominal class the probability of each label."""
    target = model.header.class_attribute
    yield csv_line(["row", "predicted", *(f"p({label})" for label in target.values)])
    for first in range(0, len(values), ROWS_AT_ONCE):
        block = values[first : first + ROWS_AT_ONCE]
        columns = [list(map(str, range(first + 1, first + len(block) + 1)))]
        columns.append(_texts(target, model.decisions(block)))
        if target.is_nominal:
            columns += [_texts(Attribute("p"), each) for each in model.answers(block).T]
        yield "".join(",".join(row) + "\n" for row in zip(*columns, strict=True))


def _texts(attribute: Attribute, cells: Floats) -> list[str]:
    """Each distinct value is spelled once: a tree has few."""

    def text(value: float) -> str:
        if attribute.type == "numeric" or not math.isfinite(value):
            return number_text(value)
        return csv_cell(attribute.value(value) if attribute.is_nominal else date_text(attribute, value))

    distinct, places = np.unique(cells, return_inverse=True)
    texts: list[str] = np.array(list(map(text, distinct.tolist())), object)[places].tolist()
    return texts

"""`j48py info FILE`: how a data file was understood."""

from collections.abc import Sequence

import numpy as np

from j48py.cli.arguments import make_parser
from j48py.cli.reading import add_reading_options, read_data
from j48py.cli.training_data import class_named
from j48py.core.numbers import fixed
from j48py.core.quoting import quote
from j48py.data.cells import cell_text, label_list
from j48py.data.header import Attribute
from j48py.data.instances import Floats, Instances

MAX_CLASSES_SHOWN = 50


def run(argv: list[str]) -> int:
    parser = make_parser("info", "Show a data file's types, labels, missing counts and class distribution.")
    parser.add_argument("file", help="An ARFF, CSV, C4.5, Excel or Parquet file, or example:NAME.")
    parser.add_argument(
        "-c", metavar="CLASS", help="The class: a number from 1, first, last or a name (default: last)."
    )
    add_reading_options(parser)
    arguments = parser.parse_args(argv)
    print(describe(read_data(arguments.file, arguments, class_attribute=class_named(arguments.c))))
    return 0


def describe(data: Instances) -> str:
    weight = f" (total weight {fixed(data.sum_of_weights, 4)})" if (data.weights != 1).any() else ""
    rows = [["#", "Name", "Type", "Missing", "Distinct", "Values"]]
    for number, (attribute, cells) in enumerate(zip(data.attributes, data.values.T, strict=True), 1):
        known = cells[~np.isnan(cells)]
        counts = [str(len(cells) - len(known)), str(len(np.unique(known)))]
        rows.append([str(number), quote(attribute.name), attribute.type, *counts, _values(attribute, known)])
    lines = [
        f"Relation:   {data.relation_name}",
        f"Rows:       {len(data)}{weight}",
        f"Attributes: {data.num_attributes}",
        "",
        *_aligned(rows, "><<>><"),
        "",
        f"Class: {quote(data.class_attribute.name)}",
        *_class_distribution(data.without_missing_class()),
    ]
    return "\n".join(lines)


def _values(attribute: Attribute, known: Floats) -> str:
    if attribute.type == "date":
        attribute = Attribute(attribute.name, "date")  # as ISO 8601, which shows how day and month were understood
    if attribute.is_numeric and len(known):
        return f"{cell_text(attribute, known.min())} to {cell_text(attribute, known.max())}"
    return label_list(attribute) if attribute.is_nominal else ""


def _class_distribution(data: Instances) -> list[str]:
    target, total = data.class_attribute, data.sum_of_weights
    if not total:
        return ["  no values"]
    if target.is_numeric:
        with np.errstate(all="ignore"):
            mean = np.average(data.class_values, weights=data.weights)
            spread = (data.weights * (data.class_values - mean) ** 2).sum() / (total - 1 if total > 1 else np.nan)
        deviation = f", standard deviation {fixed(np.sqrt(spread), 6)}" * (target.type == "numeric")
        return [f"  mean {cell_text(target, mean)}{deviation}"]
    weights = np.bincount(data.class_values.astype(np.intp), data.weights, target.num_values)
    rows = [
        ["", quote(label), fixed(weight, 4), f"{100 * (weight / total):.1f} %"]
        for label, weight in zip(target.values[:MAX_CLASSES_SHOWN], weights.tolist(), strict=False)
    ]
    hidden = target.num_values - len(rows)
    return _aligned(rows, "<<>>") + [f"  and {hidden} more"] * (hidden > 0)


def _aligned(rows: Sequence[Sequence[str]], sides: str) -> list[str]:
    widths = [min(max(map(len, column)), 40) for column in zip(*rows, strict=True)]
    return ["  ".join(map("{:{}{}}".format, row, sides, [width or "" for width in widths])).rstrip() for row in rows]

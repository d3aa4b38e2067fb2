"""Weka's table of a NaiveBayes model."""

import math
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from j48py.core.numbers import fixed, java_double, log10
from j48py.data.header import Header
from j48py.data.instances import Floats
from j48py.models.bayes.estimators import Densities


class Block(NamedTuple):
    """One attribute's lines, and the widths that it claims for their labels and cells. Some lines overflow those."""

    lines: list[tuple[str, list[str]]]
    label_width: int
    cell_width: int


def table_text(header: Header, prior: Floats, blocks: list[Block]) -> str:
    """There is a block for each attribute but the class."""
    names = [header.attributes[index].name for index in header.predictors]
    classes = header.class_attribute.values
    priors = [f"({fixed(share, 2)})" for share in prior.tolist()]
    left = 2 + max(12, *map(len, names), *(block.label_width for block in blocks), 0)
    width = 1 + max(*map(len, [*classes, *priors]), *(block.cell_width for block in blocks))

    def line(label: str, cells: list[str], room: int) -> str:
        return label.ljust(room) + "".join(cell.rjust(width) for cell in cells)

    lines = ["Naive Bayes Classifier\n", "Class".rjust(left + width), line("Attribute", list(classes), left)]
    lines += [line("", priors, left), "=" * (left + width * len(classes) + 1)]
    for name, block in zip(names, blocks, strict=True):
        lines += [name, *(line(f"  {label}", cells, left + 1) for label, cells in block.lines), ""]
    return "\n".join(lines) + "\n"


def label_block(labels: Sequence[str], counts: Floats) -> Block:
    cells = [list(map(java_double, line)) for line in counts.tolist()]
    lines = list(zip([*labels, "[total]"], cells, strict=True))
    return Block(lines, 2 + max(map(len, labels), default=0), max(len(cell) for line in cells for cell in line))


def _figures(numbers: list[float]) -> list[str]:
    return [fixed(number, 4) for number in numbers]


def normal_block(densities: Densities, slot: int) -> Block:
    means, precision = densities.means(slot), float(densities.precisions[slot])
    lines = [
        ("mean", _figures(means)),
        ("std. dev.", _figures(densities.deviations[slot].tolist())),
        ("weight sum", _figures(densities.weights[slot].tolist())),
        ("precision", _figures([precision]) * len(means)),
    ]
    digits = [log10(max(abs(mean), precision)) for mean in means]
    return Block(lines, 0, max(math.floor((each if each >= 0 else 1) + 6) for each in digits))


def kernel_block(densities: Densities, slot: int) -> Block:
    kernels = [[f"{fixed(centre, 4)} ({fixed(mass, 1)})" for centre, mass in each] for each in densities.kernels(slot)]
    lines = [
        ("[# kernels]", [str(len(each)) for each in kernels]),
        ("[std. dev]", _figures(densities.deviations[slot].tolist())),
        ("[precision]", _figures([densities.precisions[slot]]) * len(kernels)),
    ]
    most = max(map(len, kernels))
    shown = zip_longest(*(each or ["0"] * most for each in kernels), fillvalue="--")
    lines += [(f"K{number}: mean (weight)", list(cells)) for number, cells in enumerate(shown, 1)]
    return Block(
        lines, len(f"K{most}: mean (weight)"), max((len(text) for each in kernels for text in each), default=0)
    )

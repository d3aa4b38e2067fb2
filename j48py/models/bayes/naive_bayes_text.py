"""Weka's table of a NaiveBayes model."""

import math
from collections.abc import Iterator
from itertools import pairwise, zip_longest
from typing import TYPE_CHECKING, NamedTuple

from j48py.core.numbers import fixed, java_double, log10
from j48py.models.bayes.estimators import Densities

if TYPE_CHECKING:
    from j48py.models.bayes.naive_bayes import NaiveBayes


class Block(NamedTuple):
    """One attribute's lines, and the widths that it claims for their labels and cells. Some lines overflow those."""

    lines: list[tuple[str, list[str]]]
    label_width: int
    cell_width: int


def describe(model: "NaiveBayes") -> str:
    header = model.header
    names = [header.attributes[index].name for index in header.predictors]
    blocks, classes = list(_blocks(model)), header.class_attribute.values
    priors = [f"({fixed(share, 2)})" for share in model.prior.tolist()]
    left = 2 + max(12, *map(len, names), *(block.label_width for block in blocks), 0)
    width = 1 + max(*map(len, [*classes, *priors]), *(block.cell_width for block in blocks))

    def line(label: str, cells: list[str], room: int) -> str:
        return label.ljust(room) + "".join(cell.rjust(width) for cell in cells)

    lines = ["Naive Bayes Classifier\n", "Class".rjust(left + width), line("Attribute", list(classes), left)]
    lines += [line("", priors, left), "=" * (left + width * len(classes) + 1)]
    for name, block in zip(names, blocks, strict=True):
        lines += [name, *(line(f"  {label}", cells, left + 1) for label, cells in block.lines), ""]
    return "\n".join(lines) + "\n"


def _blocks(model: "NaiveBayes") -> Iterator[Block]:
    stretches, slots = pairwise(model.tables.first_lines()), iter(range(len(model.densities.precisions)))
    for index in model.header.predictors:
        if index in model.counted:
            labels = model.bins.labels(index) if index in model.bins.cuts else model.header.attributes[index].values
            cells = [list(map(java_double, line)) for line in model.counts[slice(*next(stretches))].tolist()]
            lines = list(zip([*labels, "[total]"], cells, strict=True))
            yield Block(lines, 2 + max(map(len, labels), default=0), max(len(cell) for line in cells for cell in line))
        else:
            yield (_kernel_block if model.densities.has_kernels else _normal_block)(model.densities, next(slots))


def _figures(numbers: list[float]) -> list[str]:
    return [fixed(number, 4) for number in numbers]


def _normal_block(densities: Densities, slot: int) -> Block:
    means, precision = densities.means(slot), float(densities.precisions[slot])
    lines = [
        ("mean", _figures(means)),
        ("std. dev.", _figures(densities.deviations[slot].tolist())),
        ("weight sum", _figures(densities.weights[slot].tolist())),
        ("precision", _figures([precision]) * len(means)),
    ]
    digits = [log10(max(abs(mean), precision)) for mean in means]
    return Block(lines, 0, max(math.floor((each if each >= 0 else 1) + 6) for each in digits))


def _kernel_block(densities: Densities, slot: int) -> Block:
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

"""Weka's report of a selection."""

import math

import numpy as np

from j48py.core.numbers import column, log10
from j48py.data.header import Header
from j48py.kernels.base.sort import sorted_order
from j48py.selection.outcome import Selection
from j48py.selection.search import Ranked


def results_text(selection: Selection) -> str:
    header, attributes = selection.header, selection.attributes
    target = header.class_attribute
    text = (
        f"\n\n=== Attribute Selection on all input data ===\n\nSearch Method:\n{selection.search_text}\n"
        f"Attribute {'Subset ' * selection.judged_subsets}Evaluator (supervised, Class "
        f"({'numeric' if target.is_numeric else 'nominal'}): {header.class_index + 1} {target.name}):\n"
        f"{selection.evaluator_text}\n"
    )
    positions = ",".join(str(index + 1) for index in attributes)
    summary = "Selected attributes: " + (f"{positions} : {len(attributes)}\n" if attributes else "")
    if selection.merits is None:
        return text + summary + "".join(f"{'':21}{header.attributes[index].name}\n" for index in attributes)
    width, decimals = _merit_format(selection.merits)
    lines = (
        f"{column(merit, width, decimals)}{_named(header, index, 1)}\n"
        for index, merit in zip(attributes, selection.merits, strict=True)
    )
    return f"{text}Ranked attributes:\n{''.join(lines)}\n{summary}"


def folds_heading(header: Header, num_folds: int, seed: int) -> str:
    stratified = "(stratified), " * header.class_attribute.is_nominal
    return f"\n\n=== Attribute selection {num_folds} fold cross-validation {stratified}seed: {seed} ===\n\n"


def counts_text(header: Header, subsets: list[list[int]]) -> str:
    """How many folds chose each attribute."""
    counts = np.zeros(len(header.attributes))
    for subset in subsets:
        counts[subset] += 1
    return "number of folds (%)  attribute\n" + "".join(
        f"{column(counts[index], 12, 0)}({column(counts[index] / len(subsets) * 100, 3, 0)} %)  "
        f"{_named(header, index)}\n"
        for index in header.predictors
    )


def ranks_text(header: Header, rankings: list[list[Ranked]]) -> str:
    """The mean and the deviation over the folds, of each attribute's merit and of its rank."""
    sums, squares = np.zeros((2, 2, len(header.attributes)))
    with np.errstate(over="ignore", invalid="ignore"):
        for ranking in rankings:
            figures = np.array([[each.merit for each in ranking], range(1, len(ranking) + 1)])
            sums[:, [each.attribute for each in ranking]] += figures
            squares[:, [each.attribute for each in ranking]] += figures * figures
        means = sums / len(rankings)
        deviations = np.sqrt(np.maximum(0, (squares - means * means * len(rankings)) / len(rankings)))
    (merits, ranks), (merit_deviations, rank_deviations) = means, deviations
    return "average merit      average rank  attribute\n" + "".join(
        f"{column(merits[index], 6, 3)} +-{column(merit_deviations[index], 6, 3)}   "
        f"{column(ranks[index], _position_width(header) + 2, 1)} +-{column(rank_deviations[index], 5, 2)}  "
        f"{_named(header, index)}\n"
        for index in sorted_order(ranks).tolist()
        if ranks[index]
    )


def _merit_format(merits: list[float]) -> tuple[int, int]:
    """The width and the decimals that show three digits of the smallest fraction."""
    finite = list(filter(math.isfinite, merits))
    decimals = max((int(3 - log10(abs(merit) % 1)) for merit in finite if merit % 1), default=0)
    whole = max((len(str(int(merit))) if merit >= 1 else 2 for merit in finite if merit > -1), default=1)
    return decimals + whole + 1, decimals


def _position_width(header: Header) -> int:
    return int(math.log(len(header.attributes))) + 1


def _named(header: Header, index: int, margin: int = 0) -> str:
    return f"{index + 1:>{_position_width(header) + margin}} {header.attributes[index].name}"

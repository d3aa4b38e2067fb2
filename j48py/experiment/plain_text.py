"""A comparison as Weka prints it, down to the cut headings."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from j48py.core.numbers import fixed, log10
from j48py.core.quoting import quote
from j48py.figures.text import letters

if TYPE_CHECKING:
    from j48py.experiment.comparison import Comparison

NAME_WIDTH, COUNT_WIDTH = 25, 5


def number(x: float, decimals: int) -> str:
    """With its trailing zeros; blank if there is none."""
    if not math.isfinite(x):
        return "" if math.isnan(x) else fixed(x, decimals)
    whole, _, fraction = fixed(x, decimals).partition(".")
    return f"{whole}.{fraction.ljust(decimals, '0')}" if decimals else whole


def tally(comparison: Comparison, scheme: int) -> str:
    return "({}/{}/{})".format(*comparison.marks(scheme))


def legend(comparison: Comparison) -> str:
    win, loss = "v*" if comparison.better == "higher" else "*v"
    return f"For {comparison.measure}, {comparison.better} is better: {win} is a win, and {loss} a loss."


def summary_title(comparison: Comparison) -> str:
    return f"(No. of datasets where [col] {'>>' if comparison.better == 'higher' else '<<'} [row])"


def _fit(text: str, length: int) -> str:
    return text[:length].ljust(length)


def _aligned(texts: list[str]) -> list[str]:
    width = max(map(len, texts))
    return [text.rjust(width) for text in texts]


def heading(comparison: Comparison) -> str:
    return (
        "Tester:     corrected resampled paired t-test\n"
        f"Analysing:  {comparison.measure}\n"
        f"Better:     {comparison.better}, marked {'v' if comparison.better == 'higher' else '*'}\n"
        f"Datasets:   {len(comparison.datasets)}\n"
        f"Resultsets: {len(comparison.schemes)}\n"
        f"Confidence: {comparison.level} (two tailed)\n\n"
    )


def table(comparison: Comparison, std_dev: bool, decimals: int) -> str:
    counts = _aligned([f"({tests[-1].num_pairs})".rjust(COUNT_WIDTH) for tests in comparison.tests])
    names = comparison.datasets if comparison.swap else map(quote, comparison.datasets)
    rows = [_fit(name, NAME_WIDTH) + count for name, count in zip(names, counts, strict=True)]
    head, foot = _fit("Dataset", NAME_WIDTH), ""
    for position, scheme in enumerate(comparison.order):
        start = len(rows[0])
        if position:
            head = _fit(head, start - 2) + " |" if position == 1 else _fit(head, start)
        head += f" ({scheme + 1}) {comparison.schemes[scheme]}"
        cells = _cells(comparison, scheme, std_dev, decimals)
        rows = [f"{row}   {cell}" for row, cell in zip(rows, cells, strict=True)]
        if position == 0:
            foot = "(v/ /*) |".rjust(len(rows[0]))
        else:
            end = len(rows[0]) + (0 if any(map(str.strip, cells)) else 1)
            foot = _fit(foot, end - len(tally(comparison, scheme)) - 1) + " " + tally(comparison, scheme)
    length = len(rows[0])
    key = [f"({index}) {name}" for index, name in enumerate(comparison.schemes, 1)]
    return "\n".join(
        [_fit(head, length), "-" * length, *rows, "-" * length, _fit(foot, length), "", "", "Key:", *key, ""]
    )


def _cells(comparison: Comparison, scheme: int, std_dev: bool, decimals: int) -> list[str]:
    tests = [row[scheme] for row in comparison.tests]
    cells = _aligned([number(test.mean, decimals) for test in tests])
    if std_dev:
        deviations = _aligned([number(test.std_dev, decimals) for test in tests])
        brackets = [f"({text})" if text.strip() else f" {text} " for text in deviations]
        cells = [cell + bracket for cell, bracket in zip(cells, brackets, strict=True)]
    if scheme == comparison.base:
        return [f"{cell} |" for cell in cells]
    if not any(test.num_pairs for test in tests):
        return [f"{cell} " for cell in cells]
    return [f"{cell} {test.mark or ' '}" for cell, test in zip(cells, tests, strict=True)]


def summary(comparison: Comparison) -> str:
    digits = 1 + int(log10(max(len(comparison.schemes), len(comparison.datasets))))
    names = [letters(index) for index in range(len(comparison.schemes))]

    def joined(cells: list[str]) -> str:
        return "".join(" " + cell.rjust(2 * digits + 3) for cell in cells)

    lines = [f"{joined(names)}  {summary_title(comparison)}"]
    for index, scheme in enumerate(comparison.schemes):
        lines.append(f"{joined(summary_cells(comparison, index))} | {names[index]} = ({index + 1}) {scheme}")
    return "\n".join([*lines, ""])


def summary_cells(comparison: Comparison, scheme: int) -> list[str]:
    counts = enumerate(comparison.summary[scheme])
    return ["-" if other == scheme else f"{above} ({significant})" for other, (above, significant) in counts]


def ranking(comparison: Comparison) -> str:
    ranks = comparison.ranking
    width = max(3, 2 + int(log10(max(1, *(max(rank.wins, rank.losses) for rank in ranks)))))
    rows: list[tuple[object, object, object, str]] = [(">-<", ">", "<", "Resultset")]
    rows += [(wins - losses, wins, losses, comparison.schemes[scheme]) for scheme, wins, losses in ranks]
    return "".join(f"{net:>{width}} {wins:>{width}} {losses:>{width}} {name}\n" for net, wins, losses, name in rows)

"""A comparison as Markdown, LaTeX or CSV. Names are never cut, and never act as markup."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from j48py.data.writers import csv_line
from j48py.experiment.plain_text import legend, number, summary_cells, summary_title, tally

if TYPE_CHECKING:
    from j48py.experiment.comparison import Comparison

_LATEX = str.maketrans(
    {sign: f"\\{sign}" for sign in "#$%&_{}"}
    | {sign: f"{{{sign}}}" for sign in "[]*"}  # after a line break these would be its arguments
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "±": r"$\pm$",
    }
)


def table(comparison: Comparison, format: str, std_dev: bool, decimals: int) -> str:
    if format == "csv":
        return _render(format, _long_table(comparison, decimals))
    rows = [["Dataset", "n", *(f"({scheme + 1})" for scheme in comparison.order)]]
    for name, tests in zip(comparison.datasets, comparison.tests, strict=True):
        rows.append([name, str(tests[-1].num_pairs)])
        for test in (tests[scheme] for scheme in comparison.order):
            spread = number(test.std_dev, decimals) if std_dev else ""
            rows[-1].append(f"{number(test.mean, decimals)}{spread and ' ± '}{spread} {test.mark}".rstrip())
    rows.append(["(v/ /*)", "", "", *(tally(comparison, scheme) for scheme in comparison.order[1:])])
    key = [["Key", "Scheme"], *([f"({index})", name] for index, name in enumerate(comparison.schemes, 1))]
    note = _markdown(legend(comparison)) if format == "markdown" else _one_line(legend(comparison)).translate(_LATEX)
    return "\n".join([_render(format, rows), _render(format, key, "ll"), f"{note}\n"])


def _long_table(comparison: Comparison, decimals: int) -> list[list[str]]:
    """A row for each cell, which is the shape that other programs take."""
    rows = [["Dataset", "Scheme", "n", comparison.measure, "Std_dev", "p", "Mark", "Better"]]
    for name, tests in zip(comparison.datasets, comparison.tests, strict=True):
        for scheme in comparison.order:
            test = tests[scheme]
            p_value = f"{test.p_value:.6g}" if test.num_pairs and scheme != comparison.base else ""
            figures = [str(test.num_pairs), number(test.mean, decimals), number(test.std_dev, decimals), p_value]
            rows.append([name, comparison.schemes[scheme], *figures, test.mark, comparison.better])
    return rows


def summary(comparison: Comparison, format: str) -> str:
    rows = [[summary_title(comparison), *(f"({index + 1})" for index in range(len(comparison.schemes)))]]
    for index, name in enumerate(comparison.schemes):
        rows.append([f"({index + 1}) {name}", *summary_cells(comparison, index)])
    return _render(format, rows)


def ranking(comparison: Comparison, format: str) -> str:
    rows = [["Scheme", "Wins less losses", "Wins", "Losses"]]
    for scheme, wins, losses in comparison.ranking:
        rows.append([comparison.schemes[scheme], *map(str, (wins - losses, wins, losses))])
    return _render(format, rows)


def _render(format: str, rows: list[list[str]], alignment: str = "") -> str:
    alignment = alignment or "l" + "r" * (len(rows[0]) - 1)
    if format == "csv":
        return "".join(map(csv_line, rows))
    if format == "markdown":
        lines = [f"| {' | '.join(map(_markdown, row))} |" for row in rows]
        lines.insert(1, "|" + "".join("---:|" if side == "r" else "---|" for side in alignment))
    else:
        head, *body = (" & ".join(_one_line(cell).translate(_LATEX) for cell in row) + r" \\" for row in rows)
        lines = [rf"\begin{{tabular}}{{{alignment}}}", r"\hline", head, r"\hline", *body, r"\hline", r"\end{tabular}"]
    return "\n".join([*lines, ""])


def _one_line(text: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f]", " ", text)


def _markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]|~$]", r"\\\g<0>", _one_line(text)).replace("&", "&amp;").replace("<", "&lt;")

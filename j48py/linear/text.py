"""A linear model as Weka prints it."""

from collections.abc import Iterable

from j48py.core.numbers import column, fixed
from j48py.data.header import Header
from j48py.linear.model import LinearModel


def aligned_text(target: str, terms: Iterable[tuple[str, float]], intercept: float, decimals: int) -> str:
    """As LinearRegression prints (name, coefficient) pairs: in a column."""
    lines = " +\n".join(f"{column(c, 12, decimals)} * {name}" for name, c in terms)
    return f"{target} =\n\n{lines} +\n{column(intercept, 12, decimals)}"


def signed_text(model: LinearModel, header: Header, decimals: int) -> str:
    """As M5 prints a leaf's model: with the signs in front."""
    attributes, intercept = header.attributes, model.intercept
    lines = [
        f"\n\t{'-' if c < 0 else '+'} {fixed(abs(c), decimals)} * {attributes[index].name} "
        for index, c in zip(model.attributes, model.coefficients, strict=True)
        if c
    ]
    if lines:  # the first has its sign as any number does
        lines[0] = ("\n\t-" if lines[0][2] == "-" else "\n\t") + lines[0][4:]
    last = f"\n\t{'-' if intercept < 0 else '+'} {fixed(abs(intercept), decimals)}"
    return f"\n{header.class_attribute.name} = {''.join(lines)}{last}"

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

    def signed(c: float) -> str:
        return f"{'-' if c < 0 else '+'} {fixed(abs(c), decimals)}"

    terms = [(name, c) for name, c in model.by_name(header).items() if c]
    lines = [f"{signed(c) if place else fixed(c, decimals)} * {name} " for place, (name, c) in enumerate(terms)]
    return "\n\t".join([f"\n{header.class_attribute.name} = ", *lines, signed(model.intercept)])

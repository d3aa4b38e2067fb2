"""One -P of CVParameterSelection: an option, and the values to try for it."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from j48py.core.errors import OptionError
from j48py.core.kinds import Kind
from j48py.core.numbers import java_double

MAX_CANDIDATES = 100_000
FORM = f"'NAME LOW HIGH STEPS [R]', such as 'C 0.1 0.5 5', with 1 to {MAX_CANDIDATES:,} steps and HIGH not below LOW"


class ParameterRange(NamedTuple):
    """`high` may be "A", the number of attributes, or "I", that of the rows that a fold trains on."""

    name: str
    low: float
    high: float | str
    steps: float
    rounded: bool

    @classmethod
    def parse(cls, text: str) -> "ParameterRange":
        name, low, high, steps, *rest = text.split()
        made = cls(name, float(low), high if high in ("A", "I") else float(high), float(steps), bool(rest))
        width = abs(made.low) if isinstance(made.high, str) else made.high - made.low
        if rest not in ([], ["R"]) or not (0 <= width < math.inf and 1 <= made.steps <= MAX_CANDIDATES):
            raise ValueError(text)
        return made

    @property
    def flag(self) -> str:
        return f"-{self.name}"

    def tokens(self, sizes: Mapping[str, int]) -> list[str]:
        """The values to try, each once. They accumulate as in Weka, so rounding can lose the last."""
        high = sizes[self.high] if isinstance(self.high, str) else self.high
        if high < self.low:
            raise OptionError(f'-P "{self}" starts above {self.high}, which is {high}. Start lower.')
        value, stride = self.low, (high - self.low) / (self.steps - 1) if self.steps > 1 else math.inf
        values: list[float] = []
        while value <= high and len(values) < self.steps:
            values.append(float(round(value)) if self.rounded else value)
            value += stride
        return [str(int(each)) if each.is_integer() else java_double(each) for each in dict.fromkeys(values)]

    def describe(self, sizes: Mapping[str, int]) -> str:
        high = sizes[self.high] if isinstance(self.high, str) else java_double(self.high)
        return f"'{self.flag}' ranged from {java_double(self.low)} to {high} with {java_double(self.steps)} steps"

    def __str__(self) -> str:
        high = self.high if isinstance(self.high, str) else java_double(self.high)
        return f"{self.name} {java_double(self.low)} {high} {java_double(self.steps)}{' R' * self.rounded}"


def _accept(text: Any) -> str:
    if not isinstance(text, str):
        raise TypeError(text)
    return str(ParameterRange.parse(text))


PARAMETER_RANGE = Kind(FORM, _accept, placeholder="RANGE")

"""Refuses by name the options that Weka's class has and j48py's lacks."""

from collections.abc import Mapping
from itertools import takewhile
from typing import Any, ClassVar

from j48py.core.errors import OptionError
from j48py.core.options import OptionHandler


class PartlyPorted(OptionHandler):
    # For each such flag: what it does in Weka, and the nearest that j48py has.
    lacking: ClassVar[Mapping[str, tuple[str, str]]] = {}

    @classmethod
    def parse_options(cls, tokens: list[str]) -> dict[str, Any]:
        for token in takewhile("--".__ne__, tokens):
            if token in cls.lacking:
                purpose, nearest = cls.lacking[token]
                raise OptionError(f"j48py's {cls.__name__} lacks Weka's {token} ({purpose}). The nearest is {nearest}.")
        return super().parse_options(tokens)

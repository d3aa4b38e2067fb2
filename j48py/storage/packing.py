"""A long list that is mostly one number, such as one over a thousand classes, takes little room in a file."""

from typing import Any

import numpy as np

from j48py.core.errors import ModelFileError
from j48py.core.state import State

SHORTEST = 16
MAX_NUMBERS = 2**29  # in all the packed lists of a file: unpacked, they take 4 GiB
KEY = "mostly"


class Packer:
    """Counts the numbers that it has packed or unpacked."""

    def __init__(self) -> None:
        self.count = 0

    def packed(self, part: Any) -> Any:
        """A state, with `{"mostly": 0.0, "length": 1000, "at": [7], "values": [2.0]}` for each such list."""
        if isinstance(part, dict):
            return {key: self.packed(value) for key, value in part.items()}
        if isinstance(part, np.ndarray):
            part = list(part) if part.ndim > 1 else part.tolist()
        if not isinstance(part, list | tuple) or not part:
            return part
        if type(part[0]) not in (float, int):
            return [self.packed(item) for item in part]
        if len(part) < SHORTEST or self.count + len(part) > MAX_NUMBERS:
            return part
        usual = next((each for each in (0.0, part[0], part[-1]) if 4 * part.count(each) >= 3 * len(part)), None)
        if usual is None:
            return part
        self.count += len(part)
        places = [place for place, number in enumerate(part) if number != usual]
        return {KEY: part[part.index(usual)], "length": len(part), "at": places, "values": [part[at] for at in places]}

    def unpacked(self, part: dict[str, Any]) -> Any:
        """For each object of a file."""
        if KEY not in part:
            return part
        state = State(part, "a packed list", State(None))
        length = state["length"].index()
        self.count += length
        if self.count > MAX_NUMBERS:
            raise ModelFileError(f"its packed lists hold more than {MAX_NUMBERS:,} numbers, which is the limit.")
        state[KEY].number(finite=False)
        numbers, places = [part[KEY]] * length, state["at"].indices(length)
        for place, number in zip(places, state["values"].items(len(places)), strict=True):
            numbers[place] = number.content
        return numbers

"""What a scan of some attributes returns, and the choice among its tests."""

import math
from collections.abc import Iterable, Iterator, Sequence


class Candidates:
    """A sequence of (attribute, gain, score). The score is what a family chooses by: for C4.5, the gain ratio."""

    __slots__ = ("attributes", "gains", "scores")

    def __init__(self, attributes: Sequence[int], gains: Sequence[float], scores: Sequence[float]) -> None:
        self.attributes, self.gains, self.scores = attributes, gains, scores

    @classmethod
    def of(cls, triples: Iterable[tuple[int, float, float]]) -> "Candidates":
        listed = list(triples)
        return cls([each[0] for each in listed], [each[1] for each in listed], [each[2] for each in listed])

    def __len__(self) -> int:
        return len(self.attributes)

    def __iter__(self) -> Iterator[tuple[int, float, float]]:
        return zip(self.attributes, self.gains, self.scores, strict=True)

    def best(self, floor: float, margin: float, least_gain: float = -math.inf) -> int | None:
        """Of the attributes with this much gain. Each must beat the floor, or the leader, by more than the margin."""
        leader, place = None, 0
        for score in self.scores:  # several times quicker than with `zip`, for a few attributes
            if score - floor > margin and self.gains[place] >= least_gain:
                leader, floor = self.attributes[place], score
            place += 1  # noqa: SIM113
        return leader

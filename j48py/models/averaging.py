"""What the schemes that average several models have in common."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from j48py.core.compare import EPSILON
from j48py.core.kinds import integer
from j48py.core.options import learnt, option, with_options
from j48py.core.progress import Progress
from j48py.core.state import State
from j48py.core.threads import thread_map
from j48py.data.instances import Floats
from j48py.models.base import NO_EFFECT, Classifier
from j48py.models.wrapper import MAX_ITERATIONS, Wrapper

HEADROOM = 2.0**20  # keeps a sum of huge predictions finite, and changes no digit


@with_options
class Averaging(Wrapper):
    """Trains `members` that do not depend on each other, and gives the mean of their answers."""

    seed: int = option(1, "-S", "The seed for the random draws.", integer())
    num_execution_slots: int = option(1, "-num-slots", NO_EFFECT, integer(0))
    num_iterations: int = option(10, "-I", "The number of models.", integer(1, MAX_ITERATIONS))

    members: list[Classifier] = learnt()

    def _train_members(self, train: Callable[[int], Classifier], num_cells: int) -> None:
        def train_and_count(index: int) -> Classifier:
            member = train(index)
            progress.advance()
            return member

        with Progress(self.num_iterations, "model") as progress:
            threaded = self.is_worth_threads(num_cells)
            self.members = thread_map(train_and_count, range(self.num_iterations), worthwhile=threaded)

    def distributions(self, values: Floats) -> Floats:
        return self._mean(*self._tally(len(values), ((slice(None), each.answers(values)) for each in self.members)))

    def _tally(self, num_rows: int, votes: Iterable[tuple[Any, Floats]]) -> tuple[Floats, Floats]:
        """The sums of (rows, the answers for them); for numbers, over HEADROOM, and with how many each row got."""
        sums, counts = np.zeros((num_rows, self.header.num_classes)), np.zeros(num_rows)
        for rows, answers in votes:
            if self.header.class_attribute.is_nominal:
                sums[rows] += answers
            else:
                known = answers == answers
                sums[rows] += np.where(known, answers / HEADROOM, 0.0)
                counts[rows] += known[:, 0]
        return sums, counts

    def _mean(self, sums: Floats, counts: Floats) -> Floats:
        if self.header.class_attribute.is_numeric:
            return np.divide(
                sums, counts[:, None] / HEADROOM, out=np.full_like(sums, np.nan), where=counts[:, None] > 0
            )
        totals = sums.cumsum(axis=1)[:, -1:]  # one at a time, as in Weka
        np.divide(sums, totals, out=sums, where=totals >= EPSILON)
        return sums

    def describe(self) -> str:
        return "All the base classifiers: \n\n" + "".join(f"{member}\n\n" for member in self.members)

    def get_state(self) -> dict[str, Any]:
        return {"members": [self.member_state(member) for member in self.members]}

    def set_state(self, state: State) -> None:
        self.members = [self.restore_member(self.header, each) for each in state["members"].items(least=1)]

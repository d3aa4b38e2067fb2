"""BestFirst: hill climbing that can go back to a subset that it passed over."""

from itertools import permutations
from operator import itemgetter
from typing import ClassVar, TypeVar

from j48py.core.kinds import choice, integer
from j48py.core.options import learnt, option, with_options
from j48py.data.instances import Instances
from j48py.selection.evaluator import ASEvaluation, Subset, SubsetEvaluator
from j48py.selection.search import (
    START_HELP,
    ASSearch,
    comparable,
    listed_attributes,
    merit_line,
    start_option,
    start_text,
)

T = TypeVar("T")
DIRECTION = choice(tokens={"backward": "0", "forward": "1", "bi-directional": "2"})
UNCHANGED = -1


@with_options
class BestFirst(ASSearch):
    """Expands the most promising subset, until so many expansions in a row have found nothing better."""

    least_gain: ClassVar[float] = 1e-5  # what one more attribute must add

    start_set: str = start_option(START_HELP)
    direction: str = option("forward", "-D", "Remove attributes (0), add them (1), or both (2).", DIRECTION)
    search_termination: int = option(5, "-N", "The expansions in a row that may find nothing better.", integer(1))
    lookup_cache_size: int = option(
        1, "-S", "The merits to remember, as a multiple of the attributes.", integer(0), shown="changed"
    )

    best_merit: float = learnt()
    total_evals: int = learnt()
    start_line: str = learnt()

    def search(self, evaluator: ASEvaluation, data: Instances) -> list[int]:
        judge, header = self.suitable(evaluator, SubsetEvaluator), data.header
        start = self.start_set or ("first-last" if self.direction == "backward" else "")
        best = frozenset(listed_attributes(start, header))
        [best_merit] = comparable([judge.evaluate_subset(best)])
        memory = MeritMemory(judge, self.lookup_cache_size * len(header.attributes) + 1, best, best_merit)
        waiting, stale = [(best, best_merit)], 0
        while waiting and stale < self.search_termination:
            subset, _ = waiting.pop(0)
            changes = self.changes(subset, header.predictors)
            steps = list(zip(changes, memory.merits(subset, changes), strict=True))
            stale += 1
            for change, merit in steps:
                if merit >= best_merit and self.is_better(subset ^ {change}, merit - best_merit, subset, best):
                    best, best_merit, stale = subset ^ {change}, merit, 0
            waiting = self._head(waiting + [(subset ^ {change}, merit) for change, merit in self._head(steps)])
        self.best_merit, self.total_evals = best_merit, memory.num_evaluated + bool(start)
        self.start_line = start_text(start, header) if start else "no attributes"
        return sorted(best)

    def changes(self, subset: Subset, predictors: tuple[int, ...]) -> list[int]:
        """The attributes to try adding, then those to try removing."""
        additions = [] if self.direction == "backward" else [index for index in predictors if index not in subset]
        return additions + ([] if self.direction == "forward" else sorted(subset))

    def is_better(self, neighbour: Subset, gain: float, parent: Subset, best: Subset) -> bool:
        """For a neighbour that is no worse than the best so far. A removal need not gain anything."""
        if len(neighbour) > len(parent):
            return gain > self.least_gain
        return gain > 0 or len(neighbour) < len(best)

    def _head(self, entries: list[tuple[T, float]]) -> list[tuple[T, float]]:
        """As many of the greatest merits as may wait. Of equal ones, the earlier comes first."""
        return sorted(entries, key=itemgetter(1), reverse=True)[: self.search_termination]

    def describe(self) -> str:
        searched = "best_merit" in vars(self)
        return (
            f"\tBest first.\n\tStart set: {self.start_line if searched else 'no attributes'}\n"
            f"\tSearch direction: {self.direction}\n"
            f"\tStale search after {self.search_termination} node expansions\n"
            f"\tTotal number of subsets evaluated: {self.total_evals if searched else 0}\n"
            f"{merit_line(self.best_merit if searched else 0)}"
        )


class MeritMemory:
    """Spares the evaluator the subsets that it judged lately. When full, it forgets them all.

    A merit is filed under the subset that was expanded and the attribute that was changed, so that no set need be made
    for each of thousands of neighbours.
    """

    def __init__(self, evaluator: SubsetEvaluator, capacity: int, start: Subset, merit: float) -> None:
        self.evaluator, self.capacity, self.room, self.num_evaluated = evaluator, capacity, capacity, 0
        self.known: dict[Subset, dict[int, float]] = {start: {UNCHANGED: merit}}

    def merits(self, subset: Subset, changes: list[int]) -> list[float]:
        """Of each neighbour. The new ones are judged in one call, which lets an evaluator share their work."""
        merit_of = self._recall(subset)
        new = [change for change in changes if change not in merit_of]
        if len(new) > self.room:  # it fills up on the way, and knows none of those that come later
            new[self.room :] = changes[changes.index(new[self.room]) :]
        judged = list(zip(new, comparable(self.evaluator.evaluate_neighbours(subset, new)), strict=True))
        merit_of.update(judged)
        self.num_evaluated += len(new)
        while len(judged) > self.room:
            judged, self.known, self.room = judged[self.room :], {}, self.capacity
        self.known.setdefault(subset, {}).update(judged)
        self.room -= len(judged)
        return list(map(merit_of.__getitem__, changes))

    def _recall(self, subset: Subset) -> dict[int, float]:
        """The known merits of its neighbours, by the attribute to change."""
        found = dict(self.known.get(subset, {}))
        for other, merit_of in self.known.items():
            difference = [*subset ^ other, UNCHANGED]
            if 2 <= len(difference) <= 3:  # a change to each makes them meet
                for ours, theirs in permutations(difference[:2]):
                    if theirs in merit_of:
                        found[ours] = merit_of[theirs]
        return found

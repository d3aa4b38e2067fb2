"""BestFirst: hill climbing that can go back to a subset that it passed over."""

from operator import itemgetter
from typing import ClassVar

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

DIRECTION = choice(tokens={"backward": "0", "forward": "1", "bi-directional": "2"})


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
            neighbours = memory.neighbours(subset, self.changes(subset, header.predictors))
            stale += 1
            for neighbour, merit in neighbours:
                if merit >= best_merit and self.is_better(neighbour, merit - best_merit, subset, best):
                    best, best_merit, stale = neighbour, merit, 0
            waiting = sorted(waiting + neighbours, key=itemgetter(1), reverse=True)[: self.search_termination]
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
    """Spares the evaluator the subsets that it judged lately. When full, it forgets them all."""

    def __init__(self, evaluator: SubsetEvaluator, capacity: int, start: Subset, merit: float) -> None:
        self.evaluator, self.capacity, self.known = evaluator, capacity, {start: merit}
        self.room, self.num_evaluated = capacity, 0

    def neighbours(self, subset: Subset, changes: list[int]) -> list[tuple[Subset, float]]:
        """Each with its merit. The new ones are judged in one call, which lets an evaluator share their work."""
        neighbours = [subset ^ {attribute} for attribute in changes]
        merits = list(map(self.known.get, neighbours))
        new = [place for place, merit in enumerate(merits) if merit is None]
        if len(new) > self.room:  # it fills up on the way, and knows none of those that come later
            new[self.room :] = range(new[self.room], len(changes))
        judged = comparable(self.evaluator.evaluate_neighbours(subset, [changes[place] for place in new]))
        for place, merit in zip(new, judged, strict=True):
            if not self.room:
                self.known, self.room = {}, self.capacity
            merits[place] = self.known[neighbours[place]] = merit
            self.room -= 1
        self.num_evaluated += len(new)
        return [(neighbour, merit) for neighbour, merit in zip(neighbours, merits, strict=True) if merit is not None]

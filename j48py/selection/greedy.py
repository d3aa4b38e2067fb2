"""GreedyStepwise: take the best step, for as long as it helps."""

from collections.abc import Mapping
from typing import ClassVar

from j48py.core.errors import OptionError
from j48py.core.options import learnt, option, with_options
from j48py.data.instances import Instances
from j48py.selection.evaluator import ASEvaluation, Subset, SubsetEvaluator
from j48py.selection.search import (
    START_HELP,
    Ranked,
    RankedOutputSearch,
    comparable,
    listed_attributes,
    merit_line,
    only_one,
    start_option,
    start_text,
)

RANKING_NOTE = (
    "\n\tRanking is the order that attributes were added, starting \n"
    "\twith no attributes. The merit scores in the left column\n"
    "\tare the goodness of the subset after the adding the\n"
    "\tcorresponding attribute in the right column to the subset.\n"
)


@with_options
class GreedyStepwise(RankedOutputSearch):
    """Adds, or removes, one attribute at a time and never goes back."""

    flag_order: ClassVar[str] = "-B -C -P -R -T -N -num-slots"
    lacking: ClassVar[Mapping[str, tuple[str, str]]] = {"-D": ("debugging output", "to leave it out")}

    search_backwards: bool = option(False, "-B", "Start from all attributes, and remove them.")
    conservative_forward_selection: bool = option(False, "-C", "Add an attribute even if the merit only stays equal.")
    start_set: str = start_option(START_HELP)
    generate_ranking: bool = option(False, "-R", "Go on until all are added, and rank them in that order.")
    num_execution_slots: int = option(1, "-num-slots", "Accepted as 1.", only_one("-num-slots"), role="inert")

    best_merit: float = learnt()
    start_line: str = learnt()

    def check_options(self) -> None:
        if self.generate_ranking and self.search_backwards:
            raise OptionError(
                "j48py's GreedyStepwise lacks Weka's -R with -B (a ranking by removals). The nearest is -R alone."
            )

    @property
    def ranks(self) -> bool:
        return self.generate_ranking

    def search(self, evaluator: ASEvaluation, data: Instances) -> list[int]:
        self.check_options()
        judge, header = self.suitable(evaluator, SubsetEvaluator), data.header
        start = listed_attributes(self.start_set or "first-last" * self.search_backwards, header)
        subset, steps = frozenset(start), []
        [merit] = comparable([judge.evaluate_subset(subset)])
        while step := self.best_step(judge, subset, header.predictors):
            if not (self.generate_ranking or step.merit > merit or (self.takes_ties and step.merit == merit)):
                break
            subset, merit = subset ^ {step.attribute}, step.merit
            steps.append(step)
        self.best_merit, self.ranking = merit, steps
        self.start_line = start_text(self.start_set, header) if self.start_set else self._default_start
        return [step.attribute for step in steps] if self.generate_ranking else sorted(subset)

    @property
    def takes_ties(self) -> bool:
        """Whether a step that leaves the merit as it is will do. Then the last of equal steps wins."""
        return self.search_backwards or self.conservative_forward_selection

    def best_step(self, evaluator: SubsetEvaluator, subset: Subset, predictors: tuple[int, ...]) -> Ranked | None:
        """The attribute to add or remove, with the merit that this leads to; None if there is none left."""
        changes = [index for index in predictors if (index in subset) == self.search_backwards]
        if not changes:
            return None
        merits = comparable(evaluator.evaluate_neighbours(subset, changes))
        if self.takes_ties:
            changes, merits = changes[::-1], merits[::-1]
        best = max(merits)
        return Ranked(changes[merits.index(best)], best)

    @property
    def _default_start(self) -> str:
        return "all attributes" if self.search_backwards else "no attributes"

    def describe(self) -> str:
        searched = "best_merit" in vars(self)
        text = f"\tGreedy Stepwise ({'backwards' if self.search_backwards else 'forwards'}).\n"
        text += f"\tStart set: {self.start_line if searched else self._default_start}\n"
        if searched and self.generate_ranking:
            return text + RANKING_NOTE + self.threshold_line()
        return text + merit_line(self.best_merit if searched else 0)

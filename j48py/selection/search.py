"""What the searches have in common."""

import math
import operator
import sys
from collections.abc import Iterable
from itertools import chain
from typing import Any, ClassVar, NamedTuple, TypeVar

from j48py.core.errors import J48pyError, OptionError
from j48py.core.kinds import Kind, integer, real
from j48py.core.lacking import PartlyPorted
from j48py.core.numbers import column
from j48py.core.options import learnt, option, with_options
from j48py.data.header import Header
from j48py.data.instances import Instances
from j48py.filters.ranges import RANGE, selected, stretches
from j48py.selection.evaluator import ASEvaluation, SubsetEvaluator

E = TypeVar("E", bound=ASEvaluation)
NO_THRESHOLD = -sys.float_info.max
START_HELP = "The attributes to start from, by position from 1, as in 1,3,5-7."


class Ranked(NamedTuple):
    attribute: int
    merit: float


@with_options
class ASSearch(PartlyPorted):
    """A search declares its options, and writes `search` and `describe`."""

    needs: ClassVar[type[ASEvaluation]] = SubsetEvaluator

    def search(self, evaluator: ASEvaluation, data: Instances) -> list[int]:
        """The indices of the attributes found, the class not among them. The evaluator is built on the data."""
        raise NotImplementedError

    def describe(self) -> str:
        """The lines that tell of the last search in a report."""
        return f"\t{type(self).__name__}.\n"

    @property
    def ranks(self) -> bool:
        """Whether the outcome is a ranking, and not a subset."""
        return False

    def check_evaluator(self, evaluator: ASEvaluation) -> None:
        self.suitable(evaluator, self.needs)

    def suitable(self, evaluator: ASEvaluation, kind: type[E]) -> E:
        if not isinstance(evaluator, kind):
            advice = "BestFirst or GreedyStepwise" if isinstance(evaluator, SubsetEvaluator) else "Ranker"
            raise OptionError(f"{type(self).__name__} cannot use {type(evaluator).__name__}. Search with {advice}.")
        return evaluator

    def __str__(self) -> str:
        return self.describe()


@with_options
class RankedOutputSearch(ASSearch):
    """A search that can put the attributes in order, and keep the first so many."""

    threshold: float = option(NO_THRESHOLD, "-T", "Keep as many of a ranking as have a greater merit.", real())
    num_to_select: int = option(-1, "-N", "Keep so many of a ranking; -1 leaves it to -T.", integer())

    ranking: list[Ranked] = learnt()

    def ranked_attributes(self) -> list[Ranked]:
        """The whole ranking of the last search."""
        return self.ranking

    def cut(self, ranking: list[Ranked]) -> list[Ranked]:
        """The head of a ranking that -N or -T keeps."""
        if self.num_to_select >= 0:
            return ranking[: self.num_to_select]
        if self.threshold == NO_THRESHOLD:
            return ranking
        return ranking[: sum(each.merit > self.threshold for each in ranking)]

    def threshold_line(self) -> str:
        if self.threshold == NO_THRESHOLD:
            return ""
        return f"\tThreshold for discarding attributes: {column(self.threshold, 8, 4)}\n"


def start_option(help: str) -> Any:
    return option("", "-P", help, RANGE, shown="changed")


def only_one(flag: str) -> Kind:
    """For Weka's numbers of threads. Its own option strings carry the default, so that has to pass."""
    return integer(1, 1)._replace(wanted=f"1 (j48py lacks Weka's {flag}, which changes no result)")


def listed_attributes(positions: str, header: Header) -> list[int]:
    """Those of a range -P in the order written, without the class."""
    try:
        listed = dict.fromkeys(chain.from_iterable(stretches(positions, header)))
    except OptionError:
        raise OptionError(f"-P {positions} goes past the {len(header.attributes)} attributes. Change it.") from None
    return [index for index in listed if index != header.class_index]


def start_text(positions: str, header: Header) -> str:
    """Weka leaves a comma where it skips a class that ends the whole list."""
    start = listed_attributes(positions, header)
    is_whole = header.class_index == len(header.attributes) - 1 and not selected(positions, True, header)
    return ",".join(str(index + 1) for index in start) + "," * is_whole


def merit_line(merit: float) -> str:
    return f"\tMerit of best subset found: {column(abs(merit), 8, 3)}\n"


def comparable(merits: Iterable[float]) -> list[float]:
    """What could not be judged loses to everything."""
    return [merit if merit == merit else -math.inf for merit in map(float, merits)]


def checked_attributes(found: Iterable[int], header: Header, finder: object) -> list[int]:
    """What a search or an evaluator gave, which may be a user's."""
    attributes = list(map(operator.index, found))
    if len(set(attributes).intersection(header.predictors)) < len(attributes):
        raise J48pyError(
            f"{type(finder).__name__} selected {attributes[:20]}. It must give different indices from 0 to "
            f"{len(header.attributes) - 1}, without the class's, which is {header.class_index}."
        )
    return attributes

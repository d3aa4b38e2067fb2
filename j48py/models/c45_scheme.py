"""The options that J48 and PART share."""

from typing import Any, ClassVar, TypeVar

from j48py.core.compare import EPSILON
from j48py.core.errors import J48pyError, OptionError, warn
from j48py.core.kinds import Kind, integer, real
from j48py.core.options import option, with_options
from j48py.data.instances import Instances
from j48py.models.base import Classifier
from j48py.models.capabilities import Capabilities
from j48py.trees.c45.criteria import CRITERIA
from j48py.trees.c45.selection import BinC45ModelSelection, C45ModelSelection, ModelSelection
from j48py.trees.criterion import SplitCriterion


def _holds_rows_out(scheme: Any) -> bool:
    return bool(scheme.reduced_error_pruning)


def _shows_seed(scheme: Any) -> bool:
    return bool(scheme.reduced_error_pruning or scheme.seed != 1)


def _uses_confidence(scheme: Any) -> bool:
    return not (scheme.unpruned or scheme.reduced_error_pruning)


def _accept_criterion(value: object) -> object:
    if not isinstance(value, SplitCriterion) and value not in CRITERIA:
        raise ValueError(value)
    return value


CRITERION = Kind(
    f"one of {', '.join(CRITERIA)}, or a SplitCriterion", _accept_criterion, placeholder="|".join(CRITERIA)
)

T = TypeVar("T")


@with_options
class C45Scheme(Classifier):
    tie_margin: ClassVar[float] = EPSILON
    flag_order: ClassVar[str] = "-L -O -U -S -R -B -A -J -doNotMakeSplitPointActualValue -C -N -Q -M"

    selection_class: ClassVar[type | None] = None  # one of your own, which gets the options
    tree_class: ClassVar[type | None] = None  # likewise

    confidence_factor: float = option(
        0.25, "-C", "Pruning confidence; smaller prunes more.", real(0, 1, strictly=True), shown=_uses_confidence
    )
    min_num_obj: int = option(2, "-M", "Least weight that two branches of a test must each have.", integer(0))
    unpruned: bool = option(False, "-U", "Do not prune.")
    reduced_error_pruning: bool = option(False, "-R", "Prune on held-out rows, not by confidence.")
    num_folds: int = option(3, "-N", "With -R: one of so many folds is held out.", integer(2), shown=_holds_rows_out)
    seed: int = option(1, "-Q", "With -R: the seed for shuffling the rows.", integer(), shown=_shows_seed)
    binary_splits: bool = option(False, "-B", "Test one label against the rest, not a branch for each.")
    use_mdl_correction: bool = option(True, "-J", "Charge a numeric test for the number of thresholds tried.")
    do_not_make_split_point_actual_value: bool = option(
        False, "-doNotMakeSplitPointActualValue", "Leave thresholds midway between two values."
    )
    criterion: Any = option("entropy", "-criterion", "The measure of a test's gain.", CRITERION, shown="changed")

    @property
    def capabilities(self) -> Capabilities:
        return Capabilities(nominal_class=True, needs_rows=False)

    def check_options(self) -> None:
        if self.unpruned and self.reduced_error_pruning:
            raise OptionError("-U (unpruned) and -R (reduced_error_pruning) contradict each other. Remove one.")
        if self.confidence_factor != 0.25 and not _uses_confidence(self):
            other = "-U (unpruned)" if self.unpruned else "-R (reduced_error_pruning)"
            raise OptionError(f"-C (confidence_factor) has no effect with {other}. Remove one.")
        if self.num_folds != 3 and not self.reduced_error_pruning:
            raise OptionError("-N (num_folds) has no effect without -R (reduced_error_pruning). Add -R, or remove -N.")

    def check_data(self, data: Instances) -> None:
        super().check_data(data)
        if self.confidence_factor > 0.5:
            warn("A confidence factor (-C) above 0.5 adds nothing to the training errors, so little is pruned.")

    def make_selection(self) -> ModelSelection:
        """Override this where naming a `selection_class` is not enough."""
        stock = BinC45ModelSelection if self.binary_splits else C45ModelSelection
        selection = self._own_or(self.selection_class, stock)
        settings = self.min_num_obj, self.use_mdl_correction, self.do_not_make_split_point_actual_value
        return selection(*settings, CRITERIA[self.criterion] if isinstance(self.criterion, str) else self.criterion)

    def _own_or(self, own: type | None, stock: type[T]) -> type[T]:
        """A class that the user has named must be of the kind that the options ask for."""
        if own and not issubclass(own, stock):
            raise OptionError(
                f"With these options {type(self).__name__} needs a {stock.__name__}, and {own.__name__} is none. "
                "Derive it from that class, or change -B or -R."
            )
        return own or stock

    def check_savable(self) -> None:
        if not isinstance(self.criterion, str):
            raise J48pyError(
                f"{self.criterion!r} cannot be saved: a model file names only the criteria {', '.join(CRITERIA)}, so "
                "that opening one never runs code. Give one of those names, or use pickle."
            )

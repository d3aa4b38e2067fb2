"""AttributeSelection: runs a search with an evaluator, and reports on it."""

from itertools import groupby
from typing import Self, overload

from j48py.core.errors import OptionError
from j48py.core.kinds import integer
from j48py.core.options import OptionHandler, learnt, option, with_options
from j48py.data.folds import evaluation_folds
from j48py.data.instances import Instance, Instances
from j48py.data.matching import as_instances, match
from j48py.filters.attribute.remove import Remove
from j48py.kernels.base.random import Random
from j48py.selection import text
from j48py.selection.evaluator import ASEvaluation
from j48py.selection.outcome import Selection
from j48py.selection.registry import evaluator_option, search_option
from j48py.selection.search import ASSearch, Ranked, RankedOutputSearch


@with_options
class AttributeSelection(OptionHandler):
    """The evaluator and the search are templates: copies of them do the work."""

    evaluator: ASEvaluation = evaluator_option()
    search: ASSearch = search_option()
    xval: bool = option(False, "-xval", "Also select on the training rows of each fold.")
    folds: int = option(10, "-x", "The number of those folds.", integer(2))
    seed: int = option(1, "-n", "Their seed.", integer())

    selection: Selection = learnt()
    fold_selections: list[Selection] = learnt()  # rankings are uncut

    def check_options(self) -> None:
        self.search.check_evaluator(self.evaluator)

    def select_attributes(self, data: object, class_attribute: str | int | None = None) -> Self:
        """From Instances or a DataFrame, whose class is its last column unless named. Returns this object."""
        table = as_instances(data, class_attribute)
        selection = Selection.run(self.evaluator.fresh_copy(), self.search.fresh_copy(), table)
        self.selection, self.fold_selections = selection, self._select_in_folds(table) if self.xval else []
        return self

    def selected_attributes(self) -> list[int]:
        """Their indices from 0, and last the class's, as in Weka."""
        return self.selection.with_class

    def number_attributes_selected(self) -> int:
        """Without the class."""
        return len(self.selection.attributes)

    def ranked_attributes(self) -> list[Ranked]:
        """Each selected attribute's index with its merit, the best first."""
        return _ranking(self.selection)

    @overload
    def reduce_dimensionality(self, data: Instance) -> Instance: ...  # type: ignore[overload-overlap]
    @overload
    def reduce_dimensionality(self, data: object) -> Instances: ...
    def reduce_dimensionality(self, data: object) -> Instance | Instances:
        """Rows like those selected on, or one row, with only the selected attributes and the class."""
        reduced = remover(self.selection).apply(match(data, self.selection.header))
        return reduced.first_instance if isinstance(data, Instance) else reduced

    def to_results_string(self) -> str:
        return text.results_text(self.selection) + (self.cv_results_string() if self.fold_selections else "")

    def cv_results_string(self) -> str:
        header, selections = self.selection.header, self.fold_selections
        if not selections:
            raise OptionError("The selection was not cross-validated. Select with xval=True.")
        heading = text.folds_heading(header, len(selections), self.seed)
        if self.selection.merits is None:
            return heading + text.counts_text(header, [each.attributes for each in selections])
        return heading + text.ranks_text(header, list(map(_ranking, selections)))

    def _select_in_folds(self, data: Instances) -> list[Selection]:
        uncut = {"num_to_select": data.num_attributes} if isinstance(self.search, RankedOutputSearch) else {}
        tables = (data.take(fold.train) for fold in evaluation_folds(data, self.folds, Random(self.seed)))
        return [Selection.run(self.evaluator.fresh_copy(), self.search.fresh_copy(**uncut), each) for each in tables]

    def __str__(self) -> str:
        return self.to_results_string() if "selection" in vars(self) else "AttributeSelection: Nothing selected yet."


def remover(selection: Selection) -> Remove:
    """The filter that keeps a selection. Its range has rising runs as `3-5`, which shows in the relation's name."""
    items = []
    for _, run in groupby(enumerate(selection.with_class), lambda each: each[1] - each[0]):
        first, *others = (index + 1 for _, index in run)
        items.append(f"{first}-{others[-1]}" if others else str(first))
    return Remove(invert_selection=True, attribute_indices=",".join(items))


def _ranking(selection: Selection) -> list[Ranked]:
    if selection.merits is None:
        raise OptionError("The search gave a subset, and no ranking. Use Ranker, or GreedyStepwise -R.")
    return list(map(Ranked, selection.attributes, selection.merits))

"""Watches a regression or model tree grow and prune."""

from typing import Any, ClassVar

from j48py.data.instances import Instances
from j48py.kernels.rows.rows import Rows
from j48py.trees.cart.node import RegressionNode
from j48py.trees.split import SharedSplit
from j48py.views.tracing.recorder import Arrivals, Recorder
from j48py.views.tracing.steps import Score, ScoredGrowth
from j48py.views.wording import side_text


class WatchedScanner:
    """Stands before the compiled scanner for one node, and asks it for each attribute's best split too."""

    def __init__(self, scanner: Any, attributes: tuple[int, ...]) -> None:
        self.scanner, self.attributes = scanner, attributes
        self.found: list[tuple[Any, ...]] | None = None

    def best_split(self, rows: Rows) -> Any:
        self.found = [best for index in self.attributes if (best := self.scanner.best_split(rows, index))]
        return self.scanner.best_split(rows)


class WatchedNode(RegressionNode):
    __slots__ = ()

    recorder: ClassVar[Recorder]

    def build_tree(self, data: Instances) -> None:
        self.recorder.growing = data
        super().build_tree(data)

    def grow(self) -> None:
        settings, arrivals = self.context, Arrivals(self.rows, self.recorder.growing)
        attributes = self.header.predictors if self.recorder.wants(self) else ()
        watched = settings.scanner = WatchedScanner(settings.scanner, attributes)
        super().grow()
        settings.scanner = watched.scanner
        self.recorder.grown(
            self,
            ScoredGrowth,
            measure="error reduction",
            candidates=tuple(self._score(*best) for best in watched.found or ()),
            reason=self._reason(watched.found),
            **arrivals.sharing(self),
        )

    def _score(self, attribute: int, reduction: float, shares: Any, midpoint: Any, actual: Any, labels: Any) -> Score:
        split = SharedSplit(attribute, shares, actual if self.context.actual_split_point else midpoint, labels)
        return Score(split.left_side(self.header), reduction, side_text(split, 0, self.header))

    def _reason(self, found: list[tuple[Any, ...]] | None) -> str:
        if self.sons:
            return "it lowers the squared error most"
        if found is not None:
            return "no split lowers the error enough" if found else "no split with enough on each side lowers the error"
        at_limit = self.level == self.context.max_depth
        return "it is at the greatest depth" if at_limit else "too little weight for two branches"

    def choose_shape(self, as_leaf: float, as_tree: float, reached: bool = True) -> str:
        verdict = super().choose_shape(as_leaf, as_tree, reached)
        reason = "a leaf does better" if verdict == "leaf" else "a leaf does no better"
        return self.recorder.held_out(self, verdict, as_leaf, as_tree, reason if reached else "no held-out row came")


WATCHERS = (WatchedNode,)

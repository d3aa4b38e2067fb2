"""Watches a REPTree grow and prune."""

import math
from typing import Any, ClassVar

from j48py.data.instances import Instances
from j48py.kernels.rows.rows import Rows
from j48py.trees.rep.node import REPNode
from j48py.views.tracing.recorder import Arrivals, Recorder
from j48py.views.tracing.steps import Score, ScoredGrowth


class WatchedScanner:
    """Stands before the compiled scanner for one node, and keeps the gains that it found."""

    def __init__(self, scanner: Any) -> None:
        self.scanner = scanner
        self.gains: list[float] = []

    def best_split(self, rows: Rows) -> Any:
        best = self.scanner.best_split(rows)
        self.gains = self.scanner.last_gains
        return best

    def __getattr__(self, name: str) -> Any:
        return getattr(self.scanner, name)


class WatchedNode(REPNode):
    __slots__ = ()

    recorder: ClassVar[Recorder]

    def build_tree(self, growing: Instances) -> None:
        self.recorder.growing = growing
        super().build_tree(growing)

    def grow(self) -> None:
        settings, arrivals = self.context, Arrivals(self.rows, self.recorder.growing)
        watched = settings.scanner = WatchedScanner(settings.scanner)
        super().grow()
        settings.scanner = watched.scanner
        header, gains = self.header, watched.gains
        self.recorder.grown(
            self,
            ScoredGrowth,
            measure="error reduction" if self.class_weights is None else "gain",
            candidates=tuple(Score(header.attributes[i].name, gains[i]) for i in header.predictors if gains),
            reason=self._reason(gains),
            **arrivals.sharing(self),
        )

    def _reason(self, gains: list[float]) -> str:
        settings = self.context
        if self.sons:
            return "it gains most"
        if gains:
            no_gain = max(gains) <= settings.least_gain
            return "no test gains anything" if no_gain else "the best test has no two branches that are heavy enough"
        if self.is_uniform():
            return "the class varies too little" if self.class_weights is None else "all rows have one class"
        return (
            "it is at the greatest depth" if self.level == settings.max_depth else "too little weight for two branches"
        )

    def choose_shape(self, as_leaf: float, as_tree: float) -> str:
        verdict = super().choose_shape(as_leaf, as_tree)
        if as_leaf == 0:
            return self.recorder.held_out(self, verdict, as_leaf, math.nan, "no subtree can do better than that")
        return self.recorder.held_out(self, verdict, as_leaf, as_tree)


WATCHERS = (WatchedNode,)

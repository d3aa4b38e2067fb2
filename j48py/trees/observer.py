"""How a trace listens to a build."""

from __future__ import annotations

from collections.abc import Callable, Container, Sequence
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from j48py.kernels.rows.rows import Rows
    from j48py.trees.candidates import Candidates
    from j48py.trees.pruning import Verdict
    from j48py.trees.split import ScoredSplit


class Observer(Protocol):
    """Is told of each decision in the build of one tree, and changes none."""

    def weighed(self, rows: Rows, candidates: Sequence[ScoredSplit]) -> None:
        """The tests among which a node chooses."""

    def scored(self, rows: Rows, scores: Candidates, average_gain: float | None, many_valued: Container[int]) -> None:
        """C4.5's figures for the tests in `rows.scored`."""

    def grown(self, node: Any) -> None: ...

    def judged(self, node: Any, verdict: Verdict, sons: Sequence[Any]) -> None:
        """After a step of pruning, at a node that had these sons."""

    def fitted(self, node: Any) -> None: ...

    def smoothed(self, leaf: Any, ancestors: Sequence[Any]) -> None: ...


# Gives each root its observer, as it is planted.
observer_for: ContextVar[Callable[[Any], Observer] | None] = ContextVar("observer_for", default=None)

"""A trace, and the kinds of step that all tree families have."""

import math
from collections.abc import Iterator, Sequence
from typing import ClassVar, NamedTuple

import attrs

from j48py.core.display import Displayed
from j48py.core.kinds import accept
from j48py.data.header import Header
from j48py.models.trees.tree_model import TreeModel
from j48py.trees.split import Split
from j48py.views.cards import Card
from j48py.views.subjects import DECIMALS
from j48py.views.tracing.curves import Curve, Search
from j48py.views.wording import Grid, branch_text, by_class, figure, indented, number, plain, table


@attrs.frozen(kw_only=True)
class Step(Displayed):
    """One decision. Nodes are numbered from 0 as they are made, and keep the depth and branch they were grown at."""

    phase: ClassVar[str]

    node: int
    depth: int
    branch: str

    @property
    def title(self) -> str:
        return f"{self.phase.title()} node {self.node} ({self.branch})"

    def lines(self, decimals: int) -> Sequence[str | Grid]:
        """What stands under the title."""
        raise NotImplementedError

    def text(self, decimals: int = 3) -> str:
        """With its figures to so many decimals."""
        lines = [self.title]
        for part in self.lines(decimals):
            lines += indented([part] if isinstance(part, str) else table(part.rows, remarks=part.remarks))
        return "\n".join(lines)

    def __str__(self) -> str:
        return self.text()


@attrs.frozen(kw_only=True)
class Growth(Step):
    """A node gets its `split` and `sons`, or stays a leaf."""

    phase = "grow"

    header: Header = attrs.field(repr=False)
    weight: float
    class_weights: tuple[float, ...] | None
    split: Split | None = attrs.field(repr=False)
    sons: tuple[int, ...]
    reason: str
    missing: float = 0.0  # the weight whose tested value is missing,
    shares: tuple[float, ...] = ()  # and the part of it that each son got
    search: Search | None = attrs.field(default=None, repr=False, eq=False)

    @property
    def verdict(self) -> str:
        return "split" if self.sons else "leaf"

    def curves(self) -> list[Curve]:
        """Gain against threshold, for each numeric attribute that was tried."""
        return [] if self.search is None else self.search.curves()

    def evidence(self, decimals: int) -> list[str | Grid]:
        """What the verdict rests on."""
        return []

    def lines(self, decimals: int) -> list[str | Grid]:
        classes = by_class(self.header.class_attribute.values, self.class_weights or (), decimals)
        lines = [f"Weight {number(self.weight, decimals)}{classes and ': '}{classes}"]
        if self.split is None:
            return [*lines, f"A leaf: {self.reason}.", *self.evidence(decimals)]
        lines.append(f"Split on {plain(self.split.left_side(self.header))}: {self.reason}.")
        for index, son in enumerate(self.sons):
            line = f"  {branch_text(self.split, index, self.header)} is node {son}"
            if self.missing:
                share, missing = self.shares[index], self.missing
                line += f", with {figure(share, decimals)} of the missing weight {number(missing, decimals)}"
            lines.append(line)
        return [*lines, *self.evidence(decimals)]


class Score(NamedTuple):
    attribute: str
    gain: float
    test: str = ""  # the first branch, where the engine tells it


@attrs.frozen(kw_only=True)
class ScoredGrowth(Growth):
    """For a family that ranks the attributes' best tests by one `measure`."""

    measure: str
    candidates: tuple[Score, ...]

    def evidence(self, decimals: int) -> list[str | Grid]:
        rows = [["", figure(gain, decimals), f"{plain(name)} {test}"] for name, gain, test in self.candidates]
        return [Grid([["", self.measure, ""], *rows], remarks=True)] if rows else []


@attrs.frozen(kw_only=True)
class Pruning(Step):
    """The `verdict` is "leaf", "tree", or "branch" if the son that was the `largest` branch took the node's place."""

    phase = "prune"

    measure: str
    as_leaf: float
    as_tree: float  # NaN if the engine had no need of it
    as_branch: float = math.inf
    largest: int | None = None
    verdict: str
    reason: str

    def lines(self, decimals: int) -> list[str]:
        figures = f"as a leaf {figure(self.as_leaf, decimals)}"
        if not math.isnan(self.as_tree):
            figures += f", as a tree {figure(self.as_tree, decimals)}"
        if self.largest is not None:
            figures += f", as its largest branch (node {self.largest}) {figure(self.as_branch, decimals)}"
        verdict = {"leaf": "Made a leaf", "tree": "Kept", "branch": f"Node {self.largest} is raised"}[self.verdict]
        return [f"{self.measure}: {figures}", f"{verdict}: {self.reason}."]


@attrs.frozen(kw_only=True)
class Collapse(Pruning):
    phase = "collapse"


@attrs.frozen(repr=False)
class Trace(Displayed):
    """The `steps` of a build in order, and the `model` that it ended in."""

    model: TreeModel
    steps: list[Step]
    changes: list[dict[int, Card]]  # for pictures: the nodes that look different after each step, and at the end
    earlier: list[dict[int, Card]]  # and how a step's own changes looked before it

    def __iter__(self) -> Iterator[Step]:
        return iter(self.steps)

    def __len__(self) -> int:
        return len(self.steps)

    def __getitem__(self, index: int) -> Step:
        return self.steps[index]

    def text(self, decimals: int = 3) -> str:
        """All the steps, with their figures to so many decimals."""
        decimals = accept("decimals", DECIMALS, decimals)
        return "\n\n".join(step.text(decimals) for step in self.steps)

    def __repr__(self) -> str:
        return self.text()

"""Listens to a build: numbers its nodes, and keeps the steps that were asked for."""

import copy
import dataclasses
from collections.abc import Callable, Container, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from j48py.core.overrides import is_stock
from j48py.data.instances import Instance
from j48py.kernels.rows.rows import Rows
from j48py.linear.model import LinearModel
from j48py.models.trees.tree_model import TreeModel
from j48py.trees.c45.criteria import EntropySplitCrit
from j48py.trees.c45.tree import ClassifierTree
from j48py.trees.candidates import Candidates
from j48py.trees.m5.node import RuleNode
from j48py.trees.node import Node
from j48py.trees.pruning import Verdict
from j48py.trees.split import ScoredSplit, Split
from j48py.trees.stump import LeastCost
from j48py.trees.walk import preorder
from j48py.views.cards import Card, make_card
from j48py.views.tracing.c45 import C45Growth, c45_candidates
from j48py.views.tracing.curves import Search
from j48py.views.tracing.m5 import Fit, Smoothing, fit_facts, smoothing_shares
from j48py.views.tracing.steps import Collapse, Pruning, Score, ScoredGrowth, Step, Trace
from j48py.views.wording import branch_text, is_plain, side_text


class Place(NamedTuple):
    number: int
    depth: int
    branch: str
    parent: Node | None
    levels_left: float  # below it that are wanted; negative if it is not wanted itself


class Recorder:
    """The Observer of one tree."""

    def __init__(self, node: int, depth: int | None, tie_margin: float) -> None:
        self.start, self.levels, self.tie_margin = node, float("inf") if depth is None else depth, tie_margin
        self.places: dict[Node, Place] = {}
        self.steps: list[Step] = []
        self.changes: list[dict[int, Card]] = [{}]
        self.cards: dict[int, Card] = {}  # as the nodes look now
        self.earlier: list[dict[int, Card]] = []
        self.evidence: dict[Rows, Any] = {}  # of the node being grown, and of any rows that it looks ahead to

    def place(self, node: Node, parent: Node | None = None, index: int = 0) -> Place:
        """A node is numbered when it is first met."""
        if node not in self.places:
            number, above = len(self.places), self.places[parent] if parent else Place(-1, -1, "", None, -1)
            branch = branch_text(parent.split, index, parent.header) if parent else "the root"
            levels_left = self.levels if number == self.start else above.levels_left - 1
            self.places[node] = Place(number, above.depth + 1, branch, parent, levels_left)
        return self.places[node]

    def wants(self, node: Node) -> bool:
        return self.place(node).levels_left >= 0

    def record(self, node: Node, kind: Callable[..., Step], changed: Iterable[Node] = (), **facts: Any) -> None:
        """After a decision at a node, which has `changed` these nodes."""
        cards = self._cards(changed)
        earlier = {number: self.cards[number] for number in cards if number in self.cards}
        self.cards |= cards
        self.changes[-1] |= cards
        if self.wants(node):
            place = self.places[node]
            self.steps.append(kind(node=place.number, depth=place.depth, branch=place.branch, **facts))
            self.changes.append({})
            self.earlier.append(earlier)

    def weighed(self, rows: Rows, candidates: Sequence[ScoredSplit]) -> None:
        self.evidence[rows] = candidates

    def scored(self, rows: Rows, scores: Candidates, average_gain: float | None, many_valued: Container[int]) -> None:
        self.evidence[rows] = dict(rows.scored or {}), scores, average_gain, many_valued

    def grown(self, node: Any) -> None:
        self.place(node)
        sons = tuple(self.place(son, node, index).number for index, son in enumerate(node.sons))
        if isinstance(node, RuleNode) and not sons:  # a picture shows its mean from now on
            node.attributes = ()
            RuleNode.fit_model(node)
        evidence, self.evidence = self.evidence.get(node.rows), {}
        facts = _growth_facts(node, evidence) if self.wants(node) else {}
        self.record(node, C45Growth if isinstance(node, ClassifierTree) else ScoredGrowth, [node], sons=sons, **facts)

    def judged(self, node: Any, verdict: Verdict, sons: Sequence[Any]) -> None:
        facts = dataclasses.asdict(verdict)
        shape, phase, index = facts.pop("shape"), facts.pop("phase"), facts.pop("largest")
        if shape == "branch":
            for son in node.sons:
                self.places[son] = self.places[son]._replace(parent=node)
        if phase == "prune" and not is_stock(node, "choose_shape", "should_prune"):
            facts["reason"] = f"{type(node).__name__} says so"
        largest = None if index is None else self.place(sons[index]).number
        changed = {"leaf": [node], "branch": preorder(node), "tree": []}[shape]
        kind = Collapse if phase == "collapse" else Pruning
        self.record(node, kind, changed, verdict=shape, largest=largest, **facts)

    def fitted(self, node: RuleNode) -> None:
        if node.sons and self.wants(node):
            self.record(node, Fit, **fit_facts(node))

    def smoothed(self, leaf: RuleNode, ancestors: Sequence[RuleNode]) -> None:
        if ancestors:
            shares = {self.place(node).number: share for node, share in smoothing_shares(leaf, ancestors)}
            after = LinearModel.of(leaf.prediction())
            self.record(leaf, Smoothing, [leaf], header=leaf.header, before=leaf.model, after=after, shares=shares)

    def finish(self, model: TreeModel) -> Trace:
        self.changes[-1] = self._cards(preorder(model.root))
        return Trace(model, self.steps, self.changes, self.earlier)

    def _cards(self, nodes: Iterable[Node]) -> dict[int, Card]:
        cards = {}
        for node in nodes:
            place, sons = self.place(node), [self.places[son].number for son in node.sons]
            cards[place.number] = make_card(node, place.parent, sons, self.tie_margin)
        return cards


def _growth_facts(node: Any, evidence: Any) -> dict[str, Any]:
    header, weights = node.header, node.class_weights
    says_so = not is_stock(node, "grow", "best_split" if node.sons or evidence is not None else "should_split")
    facts = {
        "header": header,
        "weight": node.weight,
        "class_weights": None if weights is None else tuple(weights),
        "split": copy.copy(node.split) if node.sons else None,  # raising a subtree recounts the original
        "reason": ("" if says_so else getattr(node, "reason", "")) or f"{type(node).__name__} says so",
    }
    facts |= _sharing(node.split, node.rows) if node.sons else {}
    if isinstance(node, ClassifierTree):
        if evidence:
            search = Search(node, list(evidence[0].values()))
            facts |= {"candidates": c45_candidates(node, *evidence), "average_gain": evidence[2], "search": search}
        return facts
    before = 0.0
    if isinstance(node.criterion, LeastCost) and evidence:  # its gain is minus what a test leaves
        before = node.error if weights is None else EntropySplitCrit().entropy(weights) / (node.weight or 1.0)
    tried = evidence or ()
    scores = tuple(Score(each.left_side(header), before + each.gain, side_text(each, 0, header)) for each in tried)
    measure = "reduction" if isinstance(node, RuleNode) else "error reduction" if weights is None else "gain"
    return facts | {"candidates": scores, "measure": measure, "search": Search(node, tried, before) if tried else None}


def _sharing(split: Split, rows: Rows) -> dict[str, Any]:
    """The weight that a test shares out, and the part of it that each branch gets."""
    shared: list[tuple[float, Any]] = []
    if not is_plain(split):
        shared = [(row.weight, split.weights(row)) for row in rows]
    elif (is_missing := np.isnan((values := rows.values)[:, split.att_index])).any():  # all these go the same ways
        shared = [(float(rows.weights[is_missing].sum()), split.weights(Instance(rows.header, values[is_missing][0])))]
    parts = np.array([np.multiply(weight, shares) for weight, shares in shared if shares is not None])
    missing = sum(weight for weight, shares in shared if shares is not None)
    return {"missing": missing, "shares": tuple((parts.sum(axis=0) / missing).tolist())} if missing else {}

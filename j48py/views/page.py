"""A tree, or the steps of its build, as one web page that needs no other file."""

import base64
import hashlib
import json
from collections.abc import Iterator, Mapping
from html import escape
from importlib import resources
from itertools import accumulate
from string import Template
from typing import Any

import numpy as np

from j48py.core.numbers import fixed
from j48py.views.cards import Card
from j48py.views.charts import Axis, gain_curve
from j48py.views.faces import Faces
from j48py.views.marks import FONT, Drawing, Mark, brief
from j48py.views.tracing.steps import Growth, Pruning, Trace
from j48py.views.wording import figure, plain

SCRIPTS = ("elements.js", "tree_view.js", "steps.js", "page.js")
MOST_CELLS = 500_000  # rows times attributes, over all the nodes whose curves a page has: a few seconds' work


class _MarkStore:
    """Most marks recur from card to card, so a page holds each once, and refers to it by its place."""

    def __init__(self) -> None:
        self.places: dict[tuple[str, tuple[tuple[str, Any], ...], str | tuple[int, ...]], int] = {}

    def drawing(self, drawing: Drawing) -> tuple[float, float, list[int]]:
        return brief(drawing.width), brief(drawing.height), list(map(self._place, drawing.marks))

    def _place(self, mark: Mark) -> int:
        inside = mark.content if isinstance(mark.content, str) else tuple(map(self._place, mark.content))
        return self.places.setdefault((mark.tag, tuple(mark.attributes.items()), inside), len(self.places))


def tree_page(
    cards: Mapping[int, Card],
    faces: Faces,
    title: str,
    caption: str,
    depth: int | None,
    trace: Trace | None,
    decimals: int,
) -> str:
    """It opens unfolded to `depth`, or else as far as fits the screen."""
    store = _MarkStore()
    changes = [*([] if trace is None else trace.changes[:-1]), cards]
    content = {
        "labels": faces.labels,
        "colours": faces.palette,
        "depth": depth,
        "steps": [] if trace is None else list(_steps(trace, faces, decimals, store)),
        "changes": [[_card(number, each, faces, store) for number in each] for each in changes],
        "marks": [(tag, dict(attributes), inside) for tag, attributes, inside in store.places],
    }
    script = "".join(map(_asset, SCRIPTS))
    return Template(_asset("page.html")).substitute(
        title=escape(title),
        caption=escape(caption),
        font=FONT,
        style=_asset("page.css"),
        # With no "<" in it, no name can end the element.
        content=json.dumps(content, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _card(number: int, cards: Mapping[int, Card], faces: Faces, store: _MarkStore) -> dict[str, Any]:
    card = cards[number]
    branches = [
        {"son": son, "side": side, "label": store.drawing(faces.branch(side, cards.get(son)))}
        for son, side in zip(card.sons, card.branches, strict=True)
    ]
    return {
        "id": number,
        "title": card.title,
        "terms": card.terms,
        "notes": card.notes,
        "weight": round(card.weight, 6),
        "classes": [(index, float(fixed(weight, 2))) for index, weight in card.classes],
        "isLit": card.visit is not None,
        "face": store.drawing(faces.card(number, card)),
        "branches": branches,
    }


def _steps(trace: Trace, faces: Faces, decimals: int, store: _MarkStore) -> Iterator[dict[str, Any]]:
    with_curves = _worth_curves(trace)
    for step, earlier in zip(trace, trace.earlier, strict=True):
        blocks = [part if isinstance(part, str) else part._asdict() for part in step.lines(decimals)]
        made = {"phase": step.phase, "node": step.node, "title": step.title, "blocks": blocks, "curves": []}
        if isinstance(step, Pruning) and step.verdict != "tree":
            made["earlier"] = [_card(number, earlier, faces, store) for number in earlier]
            made["raised"] = step.largest if step.verdict == "branch" else None
        elif isinstance(step, Growth) and step.node in with_curves:
            made["curves"] = [(name, store.drawing(chart)) for name, chart in _curve_charts(step, decimals)]
        elif isinstance(step, Growth) and step.search and step.search.num_cells:
            blocks.append(
                f"For its curves of gain, trace node {step.node} alone: node={step.node}, or --node {step.node}."
            )
        yield made


def _worth_curves(trace: Trace) -> set[int]:
    """The nodes whose curves are drawn: from the top down while they are quick to work out, and always the first."""
    searches = sorted(
        (step.depth, step.node, step.search) for step in trace if isinstance(step, Growth) and step.search
    )
    affordable = sum(cells <= MOST_CELLS for cells in accumulate(search.num_cells for _, _, search in searches))
    return {node for _, node, _ in searches[: affordable or 1]}


def _curve_charts(step: Growth, decimals: int) -> Iterator[tuple[str, Drawing]]:
    """On one scale, the chosen attribute's first."""
    curves, chosen = step.curves(), step.split and step.split.left_side(step.header)
    scale = Axis.over(np.concatenate([[0.0], *(curve.gains for curve in curves)]))
    for attribute, thresholds, gains in sorted(curves, key=lambda curve: curve.attribute.name != chosen):
        chart = gain_curve(attribute, thresholds, gains, scale, is_chosen=attribute.name == chosen)
        yield f"{plain(attribute.name)}: at most {figure(gains.max(), decimals)}", chart.drawing()


def _asset(name: str) -> str:
    return resources.files(__package__).joinpath("web", name).read_text("utf-8")

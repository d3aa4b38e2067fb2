"""A tree, or the steps of its build, as one web page that needs no other file."""

import base64
import hashlib
import json
from collections.abc import Mapping
from html import escape
from importlib import resources
from string import Template
from typing import Any

from j48py.core.numbers import fixed
from j48py.views.cards import Card
from j48py.views.faces import Faces
from j48py.views.marks import FONT, Drawing, Mark, brief
from j48py.views.tracing.steps import Step, Trace

SCRIPTS = ("elements.js", "tree_view.js", "steps.js", "page.js")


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
        "steps": [_step(step, decimals) for step in trace or ()],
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


def _step(step: Step, decimals: int) -> dict[str, Any]:
    title, *lines = step.text(decimals).split("\n")
    raised = getattr(step, "largest", None) if getattr(step, "verdict", "") == "branch" else None
    return {"phase": step.phase, "node": step.node, "title": title, "blocks": lines, "raised": raised, "curves": []}


def _asset(name: str) -> str:
    return resources.files(__package__).joinpath("web", name).read_text("utf-8")

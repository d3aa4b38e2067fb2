"""A tree, or the steps of its build, as one web page that needs no other file."""

import base64
import hashlib
import json
from collections.abc import Sequence
from html import escape
from importlib import resources
from string import Template

from j48py.data.header import Header
from j48py.views.cards import Card, colours
from j48py.views.tracing.steps import Trace
from j48py.views.wording import plain


def tree_page(cards: Sequence[Card], header: Header, title: str, depth: int | None, trace: Trace | None) -> str:
    """It opens unfolded to `depth`, or else as far as fits the screen."""
    content = {
        "labels": [plain(label) for label in header.class_attribute.values],
        "colours": colours(header),
        "depth": depth,
        "steps": [(step.phase, step.node, step.text()) for step in trace or ()],
        "changes": [list(each.items()) for each in ([dict(enumerate(cards))] if trace is None else trace.changes)],
    }
    script = _asset("page.js")
    return Template(_asset("page.html")).substitute(
        title=escape(title),
        style=_asset("page.css"),
        # With no "<" in it, no name can end the element.
        content=json.dumps(content, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _asset(name: str) -> str:
    return resources.files(__package__).joinpath(name).read_text("utf-8")

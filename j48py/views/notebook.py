"""What a notebook shows of each kind of object, by MIME type. Whatever has nothing better shows as its text."""

import math
from collections.abc import Iterable, Sequence
from functools import singledispatch
from html import escape

from j48py.core.errors import J48pyError
from j48py.data.instances import Instances
from j48py.models.base import Classifier
from j48py.models.trees.tree_model import TreeModel
from j48py.trees.walk import branches
from j48py.views.picture import Picture
from j48py.views.rule_list import Rules
from j48py.views.tracing.steps import Trace
from j48py.views.wording import number, plain, value_text

Forms = dict[str, str]

GAP = "…"
MOST_ROWS, MOST_COLUMNS, MOST_RULES, MOST_LINES = 10, 30, 200, 400
# A larger tree would be too small to read in a cell, so it shows as its page.
MOST_NODES, WIDEST = 40, 1800


@singledispatch
def forms(subject: object) -> Forms:
    return _text(str(subject))


@forms.register
def _(model: Classifier) -> Forms:
    if not model.is_built:
        return _text(repr(model))
    return (_as_picture(model) if isinstance(model, TreeModel) else {}) | _text(str(model))


@forms.register
def _(picture: Picture) -> Forms:
    if picture.trace is None and _nodes_in_sight(picture) <= MOST_NODES and picture.width <= WIDEST:
        return {"image/svg+xml": picture.to_svg(), **_text(repr(picture))}
    page = picture.to_html().replace("&", "&amp;").replace("'", "&#39;")  # it is full of the other kind of quote
    frame = (
        f'<iframe sandbox="allow-scripts" title="{escape(picture.title)}" srcdoc=\'{page}\' '
        'style="width: 100%; height: 640px; border: 1px solid #9aa4b2"></iframe>'
    )
    return {"text/html": frame, **_text(repr(picture))}


@forms.register
def _(trace: Trace) -> Forms:
    return _as_picture(trace) | _text(repr(trace))


@forms.register
def _(data: Instances) -> Forms:
    is_weighted = bool((data.weights != 1).any())

    def heading(index: int) -> str:
        return data.attributes[index].name + " (class)" * (index == data.class_index)

    def row_cells(row: int) -> list[str]:
        cells = [GAP if i is None else _cell(data, row, i) for i in columns]
        return [str(row), *cells, *[number(data.weights[row])] * is_weighted]

    columns = ends(data.num_attributes, MOST_COLUMNS)
    head = ["", *(GAP if index is None else heading(index) for index in columns), *["(weight)"] * is_weighted]
    rows = [[GAP] * len(head) if row is None else row_cells(row) for row in ends(len(data), MOST_ROWS)]
    caption = f"{data.relation_name}: {len(data):,} rows, {data.num_attributes:,} attributes"
    return {"text/html": html_table(caption, head, rows), **_text(repr(data))}


@forms.register
def _(rules: Rules) -> Forms:
    target = rules.header.class_attribute
    head = ["", "if", f"then {target.name} =", "support", "errors" if target.is_nominal else "RMSE"]

    def row_cells(index: int) -> list[str]:
        rule = rules[index]
        return [str(index + 1), rule.premise, rule.conclusion, number(rule.support, 2), number(rule.errors, 2)]

    rows = [[GAP] * len(head) if index is None else row_cells(index) for index in ends(len(rules), MOST_RULES)]
    caption = f"{len(rules):,} rules" + "; the first that fits a row counts" * rules.ordered
    return {"text/html": html_table(caption, head, rows, "left"), **_text(repr(rules))}


def ends(count: int, most: int) -> list[int | None]:
    """The places of so many items; if they are too many, the first and the last few, with None between."""
    return [*range(count)] if count <= most else [*range(most // 2), None, *range(count - most // 2, count)]


def html_table(caption: str, head: Sequence[str], rows: Iterable[Sequence[str]], align: str = "right") -> str:
    """The classes keep Jupyter from reading what stands between dollar signs as a formula."""

    def line(tag: str, cells: Sequence[str]) -> str:
        return (
            "<tr>" + "".join(f'<{tag} style="text-align: {align}">{escape(plain(c))}</{tag}>' for c in cells) + "</tr>"
        )

    return (
        f'<table class="tex2jax_ignore mathjax_ignore"><caption>{escape(plain(caption))}</caption>'
        f"<thead>{line('th', head)}</thead><tbody>{''.join(line('td', row) for row in rows)}</tbody></table>"
    )


def _as_picture(subject: TreeModel | Trace) -> Forms:
    try:
        return forms(Picture(subject))
    except J48pyError:  # it has an override that no picture can show, which leaves its text
        return {}


def _nodes_in_sight(picture: Picture) -> int:
    limit = math.inf if picture.depth is None else picture.depth
    return 1 + sum(depth < limit for depth, _, _, _ in branches(picture.model.root))


def _cell(data: Instances, row: int, column: int) -> str:
    attribute, value = data.attributes[column], float(data.values[row, column])
    if math.isnan(value):
        return "?"
    return attribute.value(value)[:100] if attribute.type == "string" else value_text(attribute, value)


def _text(text: str) -> Forms:
    lines = text.split("\n")
    left_out = f"{GAP} {len(lines) - MOST_LINES:,} more lines; print() shows them all {GAP}"
    return {"text/plain": "\n".join(left_out if at is None else lines[at] for at in ends(len(lines), MOST_LINES))}

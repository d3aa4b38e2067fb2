"""A tree as SVG, from the top down. All that it has to say is in sight: nothing is left to a tooltip."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from j48py.views.cards import Card
from j48py.views.faces import Faces
from j48py.views.layout import centres
from j48py.views.marks import FONT, LIT, Drawing, Mark, box, brief, paragraph, stacked, stroke

MARGIN, GAP = 16, 14
DROP, WIDEST_EDGE = 34, 18
INK, FRAME, EDGE, TINT = "#1c2430", "#7b8696", "#b4bdca", "#f3f5f9"


class _Placed(NamedTuple):
    number: int
    card: Card
    depth: int
    label: Drawing  # of the branch that leads to it
    face: Drawing
    sons: range  # their places in the list


def tree_drawing(cards: Mapping[int, Card], faces: Faces, title: str, caption: str, depth: int | None) -> Drawing:
    """Down to this depth, if one is given."""
    tree = _tree(_by_level(cards, faces, depth))
    room = min(max(tree.width, 460), 900)
    heading = stacked(
        [
            paragraph([title], 14, room=room, bold=True),
            faces.legend(room),
            paragraph([caption] if caption else [], room=room, bold=True, **LIT),
        ]
    )
    wide, top = max(tree.width, heading.width) + 2 * MARGIN, MARGIN + heading.height + 10
    parts = [heading.at(MARGIN, MARGIN - 4), tree.at((wide - tree.width) / 2, top)]
    return Drawing(round(wide), round(top + tree.height + MARGIN), parts)


def svg_text(drawing: Drawing, title: str) -> str:
    wide, high, marks = drawing
    frame = {"xmlns": "http://www.w3.org/2000/svg", "width": wide, "height": high, "viewBox": f"0 0 {wide} {high}"}
    look = {"role": "img", "aria-label": title, "font-family": FONT, "color": INK, "fill": "currentColor"}
    return Mark("svg", frame | look, [box(0, 0, wide, high, fill="#fff"), *marks]).to_svg() + "\n"


def _by_level(cards: Mapping[int, Card], faces: Faces, limit: int | None) -> list[_Placed]:
    below: dict[int, int] = {}
    for number in reversed(list(cards)):
        below[number] = sum(1 + below[son] for son in cards[number].sons)
    placed, waiting = [], [(0, 0, stacked([]))]
    for number, depth, label in waiting:
        card, first = cards[number], len(waiting)
        if depth != limit:
            sons = zip(card.sons, card.branches, strict=True)
            waiting += [(son, depth + 1, faces.branch(side, cards[son])) for son, side in sons]
        footnote = f"{below[number]} more nodes below" if card.sons and depth == limit else ""
        placed.append(
            _Placed(number, card, depth, label, faces.card(number, card, footnote), range(first, len(waiting)))
        )
    return placed


def _tree(nodes: Sequence[_Placed]) -> Drawing:
    """Each level is a band of labels, a band of cards, and a band in which the edges fan out."""
    widths = [max(node.face.width, node.label.width) for node in nodes]
    # Equations are tall, so they stand side by side at the bottom, where they are also easy to compare.
    levels, in_a_row = nodes[-1].depth + 1, any(len(node.card.terms) > 2 for node in nodes)
    middles = centres([node.sons for node in nodes], widths, GAP, in_a_row=in_a_row)
    nodes = [node._replace(depth=levels - 1) if in_a_row and not node.sons else node for node in nodes]
    labels, faces, drops = [0.0] * levels, [0.0] * levels, [0.0] * levels
    for node, middle in zip(nodes, middles, strict=True):
        level = node.depth
        labels[level], faces[level] = max(labels[level], node.label.height + 2), max(faces[level], node.face.height)
        if node.sons:
            drops[level] = max(drops[level], min(DROP + (middles[node.sons[-1]] - middle) / 14, 3 * DROP))
    starts = list(accumulate(map(sum, zip(labels, faces, drops, strict=True)), initial=0.0))
    tops = [start + label for start, label in zip(starts, labels, strict=False)]

    edges, cards, whole = [], [], nodes[0].card.weight or 1.0
    for node, x in zip(nodes, middles, strict=True):
        top = tops[node.depth]
        cards.append(_node(node, x, top, is_faded=bool(nodes[0].card.visit and not node.card.visit)))
        thicknesses = [max(WIDEST_EDGE * nodes[son].card.weight / whole, 1.2) for son in node.sons]
        # The edges leave side by side, closer together if the card is too narrow for that.
        squeeze = min(1.0, (node.face.width - 24) / (sum(thicknesses) or 1))
        left = x - squeeze * sum(thicknesses) / 2
        for son, thickness in zip(node.sons, thicknesses, strict=True):
            bend, arrival = top + faces[node.depth], starts[node.depth + 1]
            end = tops[nodes[son].depth] - nodes[son].label.height - 2
            start, to, halfway = brief(left + squeeze * thickness / 2), brief(middles[son]), brief((bend + arrival) / 2)
            path = f"M{start} {brief(top + node.face.height)}V{brief(bend)}"
            path += f"C{start} {halfway} {to} {halfway} {to} {brief(arrival)}V{brief(end)}"
            edges.append(_edge(path, thickness, nodes[son].card))
            left += squeeze * thickness
    edges.sort(key=lambda edge: "color" in edge.attributes)  # the row's lie on top
    wide = max(middle + room / 2 for middle, room in zip(middles, widths, strict=True))
    return Drawing(wide, starts[-1], [*edges, *cards])


def _edge(path: str, thickness: float, son: Card) -> Mark:
    if son.visit:
        return stroke(path, max(thickness, 2.5), **LIT)
    return stroke(path, thickness, colour=EDGE, dashes="" if son.weight > 0 else "3 3")


def _node(node: _Placed, x: float, top: float, *, is_faded: bool) -> Mark:
    wide, high, marks = node.face
    look: dict[str, Any] = {"rx": 9, "fill": TINT} if node.card.sons else {"rx": 2, "fill": "#fff"}
    look |= {"stroke": LIT["color"], "stroke-width": 2.5} if node.card.visit else {"stroke": FRAME}
    label = node.label.at((wide - node.label.width) / 2, -node.label.height - 2)
    style = {"data-node": node.number} | ({"opacity": 0.7} if is_faded else {})
    return Drawing(wide, high, [label, box(0, 0, wide, high, **look), *marks]).at(x - wide / 2, top, **style)

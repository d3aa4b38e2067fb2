"""A tree as SVG, from the top down. All that it has to say is in sight: nothing is left to a tooltip."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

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


class _Levels:
    """Each level is a band of labels, a band of cards, and a band in which the edges fan out."""

    def __init__(self, nodes: Sequence[_Placed]) -> None:
        # Equations are tall, so they stand side by side at the bottom, where they are also easy to compare.
        self.count, self.in_a_row = nodes[-1].depth + 1, any(len(node.card.terms) > 2 for node in nodes)
        widths = [max(node.face.width, node.label.width) for node in nodes]
        self.middles = centres([node.sons for node in nodes], widths, GAP, in_a_row=self.in_a_row)
        self.width = max(middle + room / 2 for middle, room in zip(self.middles, widths, strict=True))
        bands = np.zeros((self.count, 3))
        for node, middle in zip(nodes, self.middles, strict=True):
            drop = min(DROP + (self.middles[node.sons[-1]] - middle) / 14, 3 * DROP) if node.sons else 0
            for band, high in ((node.depth, 0), node.label.height + 2), ((node.depth, 2), drop):
                bands[band] = max(bands[band], high)
            bands[self.of_card(node), 1] = max(bands[self.of_card(node), 1], node.face.height)
        self.tops, self.bottoms, self.ends = bands.cumsum().reshape(-1, 3).T.tolist()

    def of_card(self, node: _Placed) -> int:
        return self.count - 1 if self.in_a_row and not node.sons else node.depth

    def label_top(self, node: _Placed) -> float:
        return float(self.tops[node.depth] - node.label.height - 2)


def _tree(nodes: Sequence[_Placed]) -> Drawing:
    levels, has_row = _Levels(nodes), nodes[0].card.visit is not None
    edges = [edge for place in range(len(nodes)) for edge in _edges(place, nodes, levels)]
    edges.sort(key=lambda edge: "color" in edge.attributes)  # the row's lie on top
    cards = [_node(node, x, levels, has_row) for node, x in zip(nodes, levels.middles, strict=True)]
    return Drawing(levels.width, levels.ends[-1], [*edges, *cards])


def _edges(place: int, nodes: Sequence[_Placed], levels: _Levels) -> Iterator[Mark]:
    """They leave a card side by side, each as wide as the weight that it carries."""
    node, whole = nodes[place], nodes[0].card.weight or 1.0
    thicknesses = [max(WIDEST_EDGE * nodes[son].card.weight / whole, 1.2) for son in node.sons]
    squeeze = min(1.0, (node.face.width - 24) / (sum(thicknesses) or 1))
    left = levels.middles[place] - squeeze * sum(thicknesses) / 2
    bend, arrival = levels.bottoms[node.depth], levels.ends[node.depth]
    for index, thickness in zip(node.sons, thicknesses, strict=True):
        son, halfway = nodes[index], brief((bend + arrival) / 2)
        start, to = brief(left + squeeze * thickness / 2), brief(levels.middles[index])
        path = f"M{start} {brief(levels.tops[node.depth] + node.face.height)}V{brief(bend)}"
        path += f"C{start} {halfway} {to} {halfway} {to} {brief(arrival)}V{brief(levels.label_top(son))}"
        if levels.of_card(son) > son.depth:
            path += f"M{to} {brief(levels.tops[son.depth])}V{brief(levels.tops[-1])}"
        if son.card.visit:
            yield stroke(path, max(thickness, 2.5), **LIT)
        else:
            yield stroke(path, thickness, colour=EDGE, dashes="" if son.card.weight > 0 else "3 3")
        left += squeeze * thickness


def _node(node: _Placed, x: float, levels: _Levels, has_row: bool) -> Mark:
    (wide, high, marks), top = node.face, levels.tops[levels.of_card(node)]
    look: dict[str, Any] = {"rx": 9, "fill": TINT} if node.card.sons else {"rx": 2, "fill": "#fff"}
    look |= {"stroke": LIT["color"], "stroke-width": 2.5} if node.card.visit else {"stroke": FRAME}
    label = node.label.at((wide - node.label.width) / 2, levels.label_top(node) - top, **{"class": "branch"})
    style = {"data-node": node.number} | ({"opacity": 0.7} if has_row and not node.card.visit else {})
    return Drawing(wide, high, [label, box(0, 0, wide, high, **look), *marks]).at(x - wide / 2, top, **style)

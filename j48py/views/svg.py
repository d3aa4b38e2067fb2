"""A tree as SVG. It is styled by attributes alone, since a style sheet would reach out into a notebook."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import accumulate
from typing import NamedTuple

from j48py.data.header import Header
from j48py.views.cards import Card, colours
from j48py.views.layout import centres
from j48py.views.wording import by_class, plain, width

MARGIN, GAP, PADDING, LINE, BAR = 16, 14, 9, 16, 8
LABEL = 20  # the room for a branch's text, which stands over its son
EDGE = 34
LONGEST_TEXT, MOST_TERMS = 32, 8  # the tooltip has the rest
INK, FAINT, RULE = "#1c2430", "#566070", "#9aa4b2"


class _Box(NamedTuple):
    card: Card
    depth: int
    branch: str
    lines: list[str]  # under the title
    width: float
    height: float


def tree_svg(cards: Sequence[Card], header: Header, title: str, depth: int | None) -> str:
    """Down to this depth, if one is given."""
    boxes, sons = _boxes(cards, depth)
    widths = [max(box.width, _span(box.branch, 12) + 4) for box in boxes]
    middles = centres(sons, widths, GAP)
    tree_width = max(middle + room / 2 for middle, room in zip(middles, widths, strict=True))
    inner_width = max(tree_width, 380, _span(title, 13, LONGEST_TEXT * 2))
    legend, legend_height = _legend(header, min(inner_width, 900))
    heights = dict.fromkeys(range(boxes[-1].depth + 1), 0.0)
    for box in boxes:
        heights[box.depth] = max(heights[box.depth], box.height)
    tops = list(accumulate((height + EDGE + LABEL for height in heights.values()), initial=legend_height + 14))
    middles = [middle + MARGIN + (inner_width - tree_width) / 2 for middle in middles]

    edges: list[str] = []
    for box, x, own in zip(boxes, middles, sons, strict=True):
        start, turn, end = (
            tops[box.depth] + box.height,
            tops[box.depth] + heights[box.depth],
            tops[box.depth + 1] - LABEL,
        )
        edges += (_edge(x, start, (turn + end) / 2, middles[son], end) for son in own)
    size = f'width="{inner_width + 2 * MARGIN:.0f}" height="{tops[-1] - EDGE - LABEL + MARGIN:.0f}"'
    view = f"0 0 {inner_width + 2 * MARGIN:.0f} {tops[-1] - EDGE - LABEL + MARGIN:.0f}"
    palette, labels = colours(header), header.class_attribute.values
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="{view}" role="img" aria-label="{escape(title)}" '
        f'font-family="Helvetica, Arial, sans-serif" font-size="12" fill="{INK}" text-anchor="middle">',
        f'<rect {size} fill="#fff"/>',
        _text(MARGIN, MARGIN + 10, title, ' text-anchor="start" font-size="13" font-weight="bold"', LONGEST_TEXT * 2),
        *legend,
        f'<path fill="none" stroke="{RULE}" stroke-width="1.3" d="{"".join(edges)}"/>',
        *("".join(_node(box, x, tops[box.depth], labels, palette)) for box, x in zip(boxes, middles, strict=True)),
    ]
    return "\n".join([*parts, "</svg>\n"])


def _boxes(cards: Sequence[Card], limit: int | None) -> tuple[list[_Box], list[range]]:
    """Level by level, with the places of each one's sons."""
    sizes = [1] * len(cards)
    for place in reversed(range(len(cards))):
        sizes[place] += sum(sizes[son] for son in cards[place].sons)
    boxes, sons, waiting = [], [], [(0, 0, "")]
    for place, depth, branch in waiting:
        card, first = cards[place], len(waiting)
        lines = list(card.terms)
        if len(lines) > MOST_TERMS:
            lines[MOST_TERMS - 1 :] = [f"and {len(lines) - MOST_TERMS + 1} more terms"]
        if depth != limit:
            waiting += [(son, depth + 1, text) for son, text in zip(card.sons, card.branches, strict=True)]
        elif card.sons:
            lines.append(f"{sizes[place] - 1} more nodes below")
        span = max(_span(card.title, 14), _span(card.note, 11), *(_span(line, 12) for line in lines))
        height = 2 * PADDING + LINE * (2 + len(lines)) - 4 + (BAR + 4 if card.classes else 0)
        boxes.append(_Box(card, depth, branch, lines, max(span, 54) + 2 * PADDING, height))
        sons.append(range(first, len(waiting)))
    return boxes, sons


def _edge(x: float, start: float, across: float, to: float, end: float) -> str:
    """Down, across and down, with rounded corners."""
    bend = max(-8, min(8, (to - x) / 2))
    radius = abs(bend)
    return (
        f"M{x:.1f} {start:.0f}V{across - radius:.1f}q0 {radius:.1f} {bend:.1f} {radius:.1f}"
        f"H{to - bend:.1f}q{bend:.1f} 0 {bend:.1f} {radius:.1f}V{end:.0f}"
    )


def _node(box: _Box, x: float, top: float, labels: Sequence[str], palette: Sequence[str]) -> Iterator[str]:
    card, left = box.card, -box.width / 2
    classes = by_class([labels[index] for index, _ in card.classes], [weight for _, weight in card.classes])
    tooltip = "\n".join(filter(None, [box.branch, card.title, *card.terms, card.note, classes]))
    yield f'<g transform="translate({x:.1f} {top:.0f})"><title>{escape(tooltip)}</title>'
    if box.branch:
        yield _text(0, -6, box.branch)
    look = f'rx="10" fill="#eef2f7" stroke="{FAINT}"' if card.sons else f'rx="2" fill="#fff" stroke="{RULE}"'
    yield f'<rect x="{left:.1f}" width="{box.width:.1f}" height="{box.height:.0f}" {look}/>'
    y = PADDING + 11
    at, align = (left + PADDING, ' text-anchor="start"') if card.terms else (0, "")
    yield _text(at, y, card.title, f'{align} font-size="13" font-weight="bold"')
    for line in box.lines:
        yield _text(at, y := y + LINE, line, align)
    yield _text(at, y + LINE, card.note, f'{align} font-size="11" fill="{FAINT}"')
    start, total = left + PADDING, sum(weight for _, weight in card.classes)
    for index, weight in card.classes:
        length = (box.width - 2 * PADDING) * weight / total
        yield _swatch(start, y + LINE + 6, length - min(1, length / 4), BAR, palette[index])
        start += length
    yield "</g>"


def _legend(header: Header, room: float) -> tuple[list[str], float]:
    """Its parts, and where it ends."""
    parts: list[str] = []
    x, y = 0.0, MARGIN + 10.0
    for label, colour in zip(map(plain, header.class_attribute.values), colours(header), strict=True):
        length = 28 + _span(label, 12)
        if not parts or x + length > room:
            x, y = 0.0, y + LINE + 3
        text = _text(MARGIN + x + 15, y, label, ' text-anchor="start"')
        parts.append(f"<g><title>{escape(label)}</title>{_swatch(MARGIN + x, y - 10, 11, 11, colour)}{text}</g>")
        x += length
    return parts, y + 4


def _swatch(x: float, y: float, length: float, height: float, colour: str) -> str:
    return f'<rect x="{x:.1f}" y="{y:.0f}" width="{length:.1f}" height="{height}" fill="{colour}"/>'


def _text(x: float, y: float, text: str, style: str = "", longest: int = LONGEST_TEXT) -> str:
    return f'<text x="{x:.1f}" y="{y:.0f}"{style}>{escape(_clipped(text, longest))}</text>'


def _clipped(text: str, longest: int) -> str:
    """Without its middle, if too long: names that start alike tend to differ at the end."""
    keep = longest // 2
    clipped = text
    while len(clipped) > 2 * longest or width(clipped) > longest:
        keep -= 1
        clipped = f"{text[:keep]}…{text[-keep:]}"
    return clipped


def _span(text: str, size: float, longest: int = LONGEST_TEXT) -> float:
    """About how wide a text comes out; the font is the reader's, so it cannot be measured."""
    text = _clipped(text, longest)
    return size * (0.56 * width(text) + sum(0.4 if char in "mwMW@%…" else 0.16 * char.isupper() for char in text))

"""The parts of a drawing as plain data, which a picture writes as SVG and a page builds as elements.

They are styled by attributes alone, since a style sheet would reach out into a notebook. Their ink is the surrounding
`currentColor`, so a page's theme decides it.
"""

import functools
import re
import unicodedata
from collections.abc import Iterable, Sequence
from html import escape
from typing import Any, NamedTuple

from j48py.views.wording import width

FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif"
FAINT: dict[str, Any] = {"opacity": 0.72}
LIT: dict[str, Any] = {"color": "#6d28d9"}  # of all that belongs to the row whose path is shown
LONGEST_LINE = 230

# The font is the reader's, so a text cannot be measured. These are Helvetica's widths in ems, rounded up.
_EMS = {
    char: ems
    for chars, ems in {
        " !,./:;I[\\]fijlt|'": 0.3,
        '()-`r{}"*': 0.39,
        "Jcksvxyz^": 0.52,
        "0123456789abdeghnopqu#$?_L": 0.57,
        "+<=>~FTZ": 0.62,
        "ABCDEHKNPRSUVXYw&": 0.73,
        "GOQ": 0.79,
        "Mm%": 0.89,
    }.items()
    for char in chars
}
_PIECES = re.compile(r"[^\s,_/-]*[\s,_/-]*")


class Mark(NamedTuple):
    """An SVG element."""

    tag: str
    attributes: dict[str, Any]
    content: "str | Sequence[Mark]" = ()

    def to_svg(self) -> str:
        attributes = "".join(map(_attribute, self.attributes.items()))
        inside = escape(self.content) if isinstance(self.content, str) else "".join(map(Mark.to_svg, self.content))
        return f"<{self.tag}{attributes}>{inside}</{self.tag}>" if inside else f"<{self.tag}{attributes}/>"


class Drawing(NamedTuple):
    """Marks that stay within a box, whose top left corner is their origin."""

    width: float
    height: float
    marks: Sequence[Mark]

    def at(self, x: float, y: float, **style: Any) -> Mark:
        return Mark("g", {"transform": f"translate({brief(x)} {brief(y)})", **style}, self.marks)


@functools.lru_cache(maxsize=4096)
def _attribute(pair: tuple[str, Any]) -> str:
    return f' {pair[0]}="{escape(str(pair[1]))}"'


def brief(length: float) -> float:
    """To a tenth of a pixel, and without a point if it is whole."""
    rounded = round(float(length), 1)
    return int(rounded) if rounded.is_integer() else rounded


def text(x: float, y: float, words: str, size: int = 12, *, anchor: str = "", bold: bool = False, **style: Any) -> Mark:
    place = {"x": brief(x), "y": brief(y), "font-size": size}
    look = ({"text-anchor": anchor} if anchor else {}) | ({"font-weight": "bold"} if bold else {})
    return Mark("text", place | look | style | ({"fill": "currentColor"} if "color" in style else {}), words)


def box(x: float, y: float, wide: float, high: float, **style: Any) -> Mark:
    return Mark("rect", {"x": brief(x), "y": brief(y), "width": brief(wide), "height": brief(high), **style})


def stroke(path: str, thickness: float = 1, *, dashes: str = "", colour: str = "currentColor", **style: Any) -> Mark:
    dashed = {"stroke-dasharray": dashes} if dashes else {}
    return Mark(
        "path", {"d": path, "fill": "none", "stroke": colour, "stroke-width": brief(thickness)} | dashed | style
    )


def paragraph(
    texts: Iterable[str],
    size: int = 12,
    *,
    room: float = LONGEST_LINE,
    centred: bool = False,
    indent: int = 0,
    **style: Any,
) -> Drawing:
    """Each text on a line of its own, or on several if it is long: nothing is ever cut off."""
    ems = size * (1.1 if style.get("bold") else 1.03)
    lines = [(indent * (at > 0), line) for each in texts for at, line in enumerate(wrapped(each, room / ems))]
    wide, leading = max((x + ems * span(line) for x, line in lines), default=0), size + 4
    marks = [
        text(wide / 2 if centred else x, size + place * leading, line, size, anchor="middle" * centred, **style)
        for place, (x, line) in enumerate(lines)
    ]
    return Drawing(wide, leading * len(lines), marks)


def stacked(parts: Iterable[Drawing], *, centred: bool = False) -> Drawing:
    shown = [part for part in parts if part.height]
    wide, y, marks = max((part.width for part in shown), default=0), 0.0, list[Mark]()
    for part in shown:
        x = (wide - part.width) / 2 if centred else 0
        marks += [part.at(x, y)] if x or y else part.marks
        y += part.height
    return Drawing(wide, y, marks)


def flowed(parts: Iterable[Drawing], room: float, gap: float) -> Drawing:
    """From left to right, and on in a new row when there is no more room."""
    x = y = wide = high = 0.0
    marks = []
    for part in parts:
        if x and x + part.width > room:
            x, y = 0.0, high
        marks.append(part.at(x, y))
        wide, high, x = max(wide, x + part.width), max(high, y + part.height), x + part.width + gap
    return Drawing(wide, high, marks)


def wrapped(words: str, room: float) -> list[str]:
    """Lines of at most so many ems, broken between words where that is possible."""
    if span(words) <= room:
        return [words]
    lines, used = [""], 0.0
    for piece in _PIECES.findall(words):
        for part in [piece] if span(piece) <= room else piece:
            if used and used + span(part.rstrip()) > room:
                lines.append("")
                used = 0.0
            lines[-1] += part
            used += span(part)
    return lines


@functools.lru_cache(maxsize=4096)
def span(words: str) -> float:
    """In ems."""
    return sum(_EMS.get(char) or _foreign_span(char) for char in words)


def _foreign_span(char: str) -> float:
    if unicodedata.category(char) == "Ll":
        return 0.7
    return (0.0, 1.02, 1.25)[width(char)]

"""How a card looks. Pictures and pages place the same faces."""

import functools
from collections.abc import Sequence

from j48py.core.numbers import fixed
from j48py.data.header import Header
from j48py.views.cards import Card, colours
from j48py.views.marks import FAINT, LIT, LONGEST_LINE, Drawing, box, flowed, paragraph, span, stacked, text
from j48py.views.wording import number, plain

PADDING, LEAST_WIDTH, LONGEST_TERM, BAR, SWATCH = 8, 64, 300, 8, 9
# Beyond so many classes, a colour alone does not say which is meant; then the largest few are named.
MOST_COLOURS, MOST_NAMED = 9, 3


class Faces:
    """For the cards of a tree with this header."""

    def __init__(self, header: Header) -> None:
        self.labels, self.palette = [plain(label) for label in header.class_attribute.values], colours(header)
        self._keyed = functools.cache(self._with_swatch)

    def card(self, node: int, card: Card, footnote: str = "") -> Drawing:
        """All that is inside the frame."""
        terms = paragraph(card.terms, room=LONGEST_TERM, indent=14)
        parts = [_heading(node, card.title), terms, paragraph(card.notes, 11, **FAINT)]
        ending = [
            *([card.chart] if card.chart else []),
            paragraph([card.visit.remark] if card.visit and card.visit.remark else [], bold=True, **LIT),
            paragraph([footnote] if footnote else [], 11, **FAINT),
        ]
        room = max(LEAST_WIDTH, *(part.width for part in parts + ending))
        counts = self._counts(card.classes, max(room, 120))
        face = stacked([*parts, self._bar(card.classes, max(room, counts.width)), counts, *ending])
        return Drawing(max(face.width, room) + 2 * PADDING, face.height + 2 * PADDING - 3, [face.at(PADDING, 6)])

    def branch(self, side: str, son: Card | None) -> Drawing:
        """The text on the way to a son, with the part of the row that goes there if that is not all of it."""
        if son is None or son.visit is None:
            return paragraph([side], centred=True)
        share = [] if son.visit.share > 1 - 1e-9 else [f"{number(son.visit.share)} of the row"]
        return paragraph([side, *share], centred=True, bold=True, **LIT)

    def legend(self, room: float) -> Drawing:
        return flowed((self._keyed(index, label, 12) for index, label in enumerate(self.labels)), room, 14)

    def _bar(self, classes: Sequence[tuple[int, float]], length: float) -> Drawing:
        marks, start, total = [], 0.0, sum(weight for _, weight in classes)
        for index, weight in classes:
            part = length * weight / total
            marks.append(box(start, 2, part, BAR, fill=self.palette[index]))
            start += part
        return Drawing(length, BAR + 5 if classes else 0, marks)

    def _counts(self, classes: Sequence[tuple[int, float]], room: float) -> Drawing:
        if len(classes) < 2:
            return stacked([])
        if len(self.labels) <= MOST_COLOURS:
            return flowed((self._keyed(index, fixed(weight, 2), 11) for index, weight in classes), room, 8)
        ranked = sorted(classes, key=lambda each: -each[1])
        named = len(ranked) if len(ranked) == MOST_NAMED + 1 else MOST_NAMED
        lines = [
            self._keyed(index, f"{self.labels[index]}: {fixed(weight, 2)}", 11) for index, weight in ranked[:named]
        ]
        if rest := [weight for _, weight in ranked[named:]]:
            lines.append(paragraph([f"{len(rest)} more classes: {fixed(sum(rest), 2)}"], 11, **FAINT))
        return stacked(lines)

    def _with_swatch(self, index: int, words: str, size: int) -> Drawing:
        label, swatch = paragraph([words], size), box(0, size - 8.5, SWATCH, SWATCH, fill=self.palette[index])
        return Drawing(SWATCH + 3 + label.width, label.height, [swatch, label.at(SWATCH + 3, 0)])


def _heading(node: int, title: str) -> Drawing:
    badge = max(16, 10 * span(str(node)) + 9)
    words = paragraph([title], 13, room=LONGEST_LINE - badge, bold=True)
    marks = [box(0, 0, badge, 16, rx=8, opacity=0.13), text(badge / 2, 11.6, str(node), 10, anchor="middle")]
    return Drawing(badge + 5 + words.width, words.height + 1, [*marks, words.at(badge + 5, 0)])

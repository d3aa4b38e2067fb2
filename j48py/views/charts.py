"""The small charts that stand in a card, or beside a step of a trace."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from j48py.data.header import Attribute
from j48py.data.instances import Floats
from j48py.trees.split import Split
from j48py.views.marks import FAINT, LIT, Drawing, Mark, brief, span, stroke, text
from j48py.views.wording import value_text

BLUE, ORANGE = "#2f86c5", "#d55e00"
WIDTH, HEIGHT, SIZE = 150, 52, 10
BINS, MOST_POINTS = 22, 500


class Axis(NamedTuple):
    """From `low` to `high`, and the texts at those ends."""

    low: float
    high: float
    ends: tuple[str, str]

    @classmethod
    def over(cls, values: Floats, attribute: Attribute | None = None) -> "Axis":
        finite = values[np.isfinite(values)]
        low, high = (float(finite.min()), float(finite.max())) if len(finite) else (0.0, 0.0)
        return cls(low, high, (tick(low, high - low, attribute), tick(high, high - low, attribute)))

    def part(self, values: Any) -> Floats:
        """How far along the axis, from 0 to 1. Halved first, since a difference of large numbers can overflow."""
        length, halves = self.high / 2 - self.low / 2, np.asarray(values, np.float64) / 2
        return np.clip((halves - self.low / 2) / length, 0, 1) if length > 0 else np.full(halves.shape, 0.5)


class Chart:
    """Two axes, and what has been drawn between them."""

    def __init__(self, x: Axis, y: Axis, height: float = HEIGHT) -> None:
        self.x, self.y = x, y
        self.left, self.top = SIZE * max(map(span, y.ends)) + 5, 8.0
        self.width, self.bottom = max(WIDTH, SIZE * sum(map(span, x.ends)) + 14), self.top + height
        self.marks: list[Mark] = []
        self.captions: list[str] = []

    def across(self, values: Any) -> Any:
        return np.round(self.left + 3 + (self.width - 6) * self.x.part(values), 1)

    def down(self, values: Any) -> Any:
        return np.round(self.bottom - (self.bottom - self.top) * self.y.part(values), 1)

    def points(self, x: Floats, y: Floats) -> None:
        """An even sample of them, if they are many."""
        known = np.flatnonzero(~np.isnan(x) & ~np.isnan(y))
        shown = known[:: math.ceil(len(known) / MOST_POINTS) or 1]
        places = dict.fromkeys(zip(self.across(x[shown]).tolist(), self.down(y[shown]).tolist(), strict=True))
        path = "".join(f"M{across:g} {down:g}h.1" for across, down in places)
        look: dict[str, Any] = {"stroke-linecap": "round", "opacity": 0.7}
        self.marks.append(stroke(path, 4 if len(shown) < 40 else 2.6, colour=BLUE, **look))

    def line(self, x: Any, y: Any, colour: str = ORANGE) -> None:
        places = dict.fromkeys(zip(self.across(x).tolist(), self.down(y).tolist(), strict=True))
        path = "M" + " ".join(f"{across:g} {down:g}" for across, down in places) + "h.1"
        self.marks.append(stroke(path, 1.6, colour=colour, **{"stroke-linecap": "round", "stroke-linejoin": "round"}))

    def cut(self, x: float) -> None:
        self.marks.append(stroke(f"M{self.across(x):g} {self.top - 5:g}V{self.bottom + 2:g}", 1.3, dashes="3 2"))

    def pointer(self, x: float) -> None:
        """Where the row is whose path is shown."""
        if not math.isnan(x):
            triangle = f"M{self.across(x):g} {self.top + 1:g}l-4.5-8h9z"
            self.marks.append(Mark("path", {"d": triangle, "fill": "currentColor", **LIT}))

    def drawing(self, *captions: str) -> Drawing:
        captions = (*self.captions, *captions)
        left, right, base = self.left, self.left + self.width, self.bottom + SIZE + 3
        ticks = [
            text(left - 3, self.top + 5, self.y.ends[1], SIZE, anchor="end"),
            text(left - 3, self.bottom, self.y.ends[0], SIZE, anchor="end"),
            text(left, base, self.x.ends[0], SIZE),
            text(right, base, self.x.ends[1], SIZE, anchor="end"),
        ]
        base -= 0 if any(self.x.ends) else SIZE + 1
        ticks += (text(0, base + (SIZE + 3) * place, each, SIZE) for place, each in enumerate(captions, 1))
        axes = stroke(f"M{brief(left)} {self.top:g}V{self.bottom:g}H{brief(right)}", opacity=0.5)
        wide = max([right, *(1.03 * SIZE * span(each) for each in captions)])
        labels = Mark("g", FAINT, [each for each in ticks if each.content])
        return Drawing(wide, base + (SIZE + 3) * len(captions) + 4, [axes, *self.marks, labels])


def tick(value: float, extent: float, attribute: Attribute | None = None) -> str:
    """With enough digits to tell it from the other end of an axis so long."""
    if attribute is not None and attribute.type == "date":
        return value_text(attribute, value)
    finer = math.log10(abs(value)) - math.log10(extent) if 0 < extent < abs(value) else 0
    rounded = float(f"{value:.{min(4 + int(finer), 15)}g}")
    return f"{rounded + 0.0:.15g}" if abs(rounded) < 1e7 or finer >= 2 else f"{rounded:.4g}"


def histogram(
    split: Split, attribute: Attribute, x: Floats, classes: Floats, weights: Floats, palette: Sequence[str]
) -> Chart:
    """The weight of each class along a tested attribute. No bar straddles the cut."""
    cut = float(split.threshold or 0.0)
    axis = _without_long_tails(x, cut, attribute)
    at, parts = float(axis.part(cut)), axis.part(x)
    step = _bin_width(parts)
    bins = np.ceil((parts - at) / step - 1e-6).astype(np.intp) - 1  # counted from the first on the right of the cut
    bins = np.where(_goes_right(split, x), np.maximum(bins, 0), np.minimum(bins, -1))
    first, last = min(int(bins.min()), -1), max(int(bins.max()), 0)
    table = np.zeros((last - first + 1, len(palette)))
    np.add.at(table, (bins - first, classes.astype(np.intp)), weights)

    totals = table.sum(axis=1)
    second, whole = np.sort(totals)[-2:].tolist()
    # One bar that towers over the rest, as for a count that is mostly 0, would flatten them.
    tallest = 3 * second if 0 < 8 * second < whole else whole
    table[totals.argmax()] *= tallest / whole
    half = axis.high / 2 - axis.low / 2
    edges = np.nan_to_num([axis.low + 2 * (half * (at + step * each)) for each in range(first, last + 2)]).tolist()
    chart = Chart(Axis(edges[0], edges[-1], axis.ends), Axis(0, tallest, ("0", tick(round(tallest, 1), tallest))))
    lefts, tops = np.linspace(chart.left + 3, chart.left + chart.width - 3, len(edges)), table.cumsum(axis=1)
    wide = brief(max(lefts[1] - lefts[0] - 0.8, 1))
    for index in np.flatnonzero(table.any(axis=0)).tolist():
        filled = np.flatnonzero(table[:, index])
        upper, lower = chart.down(tops[filled, index]), chart.down(tops[filled, index] - table[filled, index])
        bars = zip(lefts[filled] + 0.4, upper, lower, strict=True)
        path = "".join(f"M{brief(left)} {low:g}V{min(up, low - 0.5):g}h{wide}V{low:g}z" for left, up, low in bars)
        chart.marks.append(Mark("path", {"d": path, "fill": palette[index]}))
    chart.cut(cut)
    if tallest < whole:
        chart.captions.append(f"tallest bar shortened from {tick(round(whole, 1), whole)}")
    return chart


def _goes_right(split: Split, x: Floats) -> NDArray[np.bool_]:
    return x > (split.bound or 0.0)


def _without_long_tails(x: Floats, cut: float, attribute: Attribute) -> Axis:
    """A few far values would squeeze all others into one bar, so they join the outer bars, whose labels say so."""
    whole = Axis.over(np.append(x, cut), attribute)
    ordered, tail = np.sort(np.clip(x, whole.low, whole.high)), len(x) // 50
    low, high = min(float(ordered[tail]), cut), max(float(ordered[-1 - tail]), cut)
    if high == cut or high - low > (whole.high - whole.low) / 2:
        low, high = whole.low, whole.high
    inner = Axis.over(np.array([low, high]), attribute)
    return inner._replace(ends=("≤" * bool(x.min() < low) + inner.ends[0], "≥" * bool(x.max() > high) + inner.ends[1]))


def _bin_width(parts: Floats) -> float:
    """As a part of the axis. Where the values lie on a coarse grid, each bar covers as many of its points."""
    gaps = np.diff(np.unique(parts))
    grid = float(gaps.min()) if len(gaps) else 1.0
    return math.ceil(1 / BINS / grid - 1e-6) * grid if grid > 1e-3 else 1 / BINS


def scatter_with_cut(split: Split, attribute: Attribute, x: Floats, y: Floats, weights: Floats, y_axis: Axis) -> Chart:
    """The class against a tested attribute, with its mean on each side of the cut."""
    cut = float(split.threshold or 0.0)
    chart = Chart(Axis.over(np.append(x, cut), attribute), y_axis)
    chart.points(x, y)
    right = _goes_right(split, x)
    for side, end in (~right, chart.x.low), (right, chart.x.high):
        if side.any():
            chart.line([end, cut], [y[side] @ (weights[side] / weights[side].sum())] * 2)
    chart.cut(cut)
    return chart


def fit_of_constant(y: Floats, answer: float, y_axis: Axis) -> Chart:
    """The rows side by side, about the line of the leaf's answer."""
    chart = Chart(Axis(0, 1, ("", "")), y_axis)
    chart.width = WIDTH / 2
    chart.points((np.arange(len(y)) + 0.5) / len(y), y)
    chart.line([0, 1], [answer] * 2)
    return chart


def fit_against(x: Floats, y: Floats, predicted: Floats, attribute: Attribute | None = None) -> Chart:
    """The rows, and the straight line of what is predicted for them."""
    chart = Chart(Axis.over(x, attribute), Axis.over(np.append(y, predicted)))
    chart.points(x, y)
    ends = [x.argmin(), x.argmax()]
    chart.line(x[ends], predicted[ends])
    return chart


def gain_curve(attribute: Attribute, thresholds: Floats, gains: Floats, y_axis: Axis, *, is_chosen: bool) -> Chart:
    """With a mark at its peak. Of a long curve, the highest point of each short stretch is drawn."""
    chart = Chart(Axis.over(thresholds, attribute), y_axis)
    stretches = np.array_split(np.arange(len(gains)), min(len(gains), WIDTH))
    shown = [stretch[gains[stretch].argmax()] for stretch in stretches]
    chart.line(thresholds[shown], gains[shown], ORANGE if is_chosen else BLUE)
    chart.cut(float(thresholds[gains.argmax()]))
    return chart

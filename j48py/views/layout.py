"""Where the nodes of a picture go."""

from collections.abc import Sequence

import numpy as np

from j48py.data.instances import Floats


def centres(
    sons: Sequence[Sequence[int]], widths: Sequence[float], gap: float, *, in_a_row: bool = False
) -> list[float]:
    """The middle of each node, with the left edge of the whole at 0. Sons must have higher numbers than their parent.

    Neighbouring subtrees are pushed together until their outlines are a `gap` apart at some level, and a parent
    stands midway between its outer sons (Reingold and Tilford's tidy trees). With `in_a_row`, no subtree
    reaches under another, so that all leaves can stand on the lowest level.
    """
    middles = [0.0] * len(sons)  # at first, from the parent's
    outlines: dict[int, Floats] = {}  # the left and right edge of each level of a subtree, from its root's middle
    for node in reversed(range(len(sons))):
        below, shift = np.empty((0, 2)), 0.0
        for son in sons[node]:
            outline = outlines.pop(son)
            shared = min(len(below), len(outline))
            if shared:
                shift = middles[son] = float((below[:shared, 1] - outline[:shared, 0]).max()) + gap
            below[:shared, 1] = outline[:shared, 1] + shift
            if len(outline) > shared:
                below = np.concatenate([below, outline[shared:] + shift])
        for son in sons[node]:
            middles[son] -= shift / 2
        outlines[node] = np.concatenate([[(-widths[node] / 2, widths[node] / 2)], below - shift / 2])
        if in_a_row:  # the edges that run down to the leaves take room on every level
            outlines[node] = np.array([(outlines[node][:, 0].min(), outlines[node][:, 1].max())])
    middles[0] = -float(outlines[0].min())
    for node, own in enumerate(sons):
        for son in own:
            middles[son] += middles[node]
    return middles

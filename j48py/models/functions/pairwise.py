"""From a verdict on each pair of classes to the classes' probabilities."""

import numpy as np
from numpy.typing import NDArray

from j48py.core.sums import running_sum
from j48py.data.instances import Floats


def vote_shares(
    second_wins: NDArray[np.bool_], firsts: NDArray[np.intp], seconds: NDArray[np.intp], count: int
) -> Floats:
    """Rows by classes, from rows by pairs: each pair has one vote."""
    return _by_class(firsts + second_wins * (seconds - firsts), None, count) / len(firsts)


def coupled(
    chances: Floats, firsts: NDArray[np.intp], seconds: NDArray[np.intp], weights: Floats, count: int
) -> Floats:
    """Hastie and Tibshirani's pairwise coupling: the probabilities that fit each first class's chances best."""

    def wins(chances: Floats) -> Floats:
        classes = np.broadcast_to(np.concatenate([firsts, seconds]), (len(chances), 2 * len(weights)))
        return _by_class(classes, np.hstack([weights * chances, weights * (1 - chances)]), count)

    observed, result = wins(chances), np.full((len(chances), count), 1 / count)
    moving = np.arange(len(chances))
    with np.errstate(all="ignore"):
        while len(moving):
            before = result[moving]
            expected = wins(np.nan_to_num(before[:, firsts] / (before[:, firsts] + before[:, seconds])))
            after = np.where(expected > 0, before * (observed[moving] / expected), 0)
            result[moving] = after / running_sum(after, 1)[:, None]
            moving = moving[(abs(after - before) > 1e-3).any(axis=1)]
    return result


def _by_class(classes: NDArray[np.intp], amounts: Floats | None, count: int) -> Floats:
    """Rows by classes: the sums of the amounts, or the counts, given each one's class."""
    cells = (classes + count * np.arange(len(classes))[:, None]).ravel()
    sums = np.bincount(cells, None if amounts is None else amounts.ravel(), len(classes) * count)
    return sums.reshape(-1, count).astype(np.float64)

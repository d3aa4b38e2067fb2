"""Least squares by way of the principal components, which stays finite however collinear the columns are."""

from collections.abc import Callable

import numpy as np

from j48py.data.folds import Fold
from j48py.data.instances import Floats

# A component so much smaller than the data's spread is rounding noise, and gets no weight.
NEGLIGIBLE = 1e-6
MANY_CELLS = 100_000


class Components:
    """The principal components of weighted columns `x`, greatest first, and how much of `y` each explains.

    Each is a row of `directions`, with its singular value in `sizes`. Without a `constant`, nothing is centred.
    `roughly` gives up some digits of the smallest components for speed.
    """

    def __init__(
        self,
        x: Floats,
        y: Floats,
        weights: Floats,
        *,
        constant: bool = True,
        standardise: bool = False,
        roughly: bool = False,
    ) -> None:
        table = np.empty((x.shape[1] + 1, len(y)))  # a row for each column, along which NumPy is quickest
        table[:-1], table[-1], self.total_weight = x.T, y, float(weights.sum())
        shares, origins = weights / self.total_weight, table[:, 0].copy()
        # Measured from the first value, so that a constant column's mean is exactly that constant.
        table -= origins[:, None]
        shifts = np.einsum("ij,j->i", table, shares)
        table -= shifts[:, None]
        deviations = np.sqrt(np.einsum("ij,ij,j->i", table, table, shares))
        self.scales = np.where(deviations > 0, deviations, 1.0)[:-1] if standardise else np.ones(x.shape[1])
        self.means = origins + shifts if constant else np.zeros_like(shifts)
        if not constant:
            table[:-1], table[-1] = x.T, y
        table *= np.sqrt(shares)
        table[:-1] /= self.scales[:, None]
        least = NEGLIGIBLE * (1.0 if standardise else deviations.max())
        decompose = _by_products if standardise and (roughly or table.size > MANY_CELLS) else _by_rotations
        self.sizes, self.directions, self.explained = decompose(table.T, least)
        self.directions[:, ~table[:-1].any(axis=1)] = 0  # where a column has nothing, only rounding could be

    @property
    def rank(self) -> int:
        return len(self.sizes)

    def coefficients(self, count: int | None = None, ridge: float = 0.0) -> Floats:
        """For the original columns, from the first `count` components, or all."""
        weights = self.explained / (self.sizes + ridge / self.total_weight / self.sizes)
        coefficients: Floats = weights[:count] @ self.directions[:count] / self.scales + 0.0  # no −0
        return coefficients

    def intercept(self, coefficients: Floats) -> float:
        return float(self.means[-1] - self.means[:-1] @ coefficients)

    def errors_by_count(self, x: Floats, y: Floats, weights: Floats) -> Floats:
        """The squared error on other rows with 0, 1, 2, ... components, up to one for each column."""
        parts = (x - self.means[:-1]) / self.scales @ self.directions.T * (self.explained / self.sizes)
        errors = weights @ np.column_stack([self.means[-1] - y, parts]).cumsum(axis=1) ** 2
        padded: Floats = errors.take(range(x.shape[1] + 1), mode="clip")
        return padded

    def errors_by_ridge(self, x: Floats, y: Floats, weights: Floats, ridges: Floats) -> Floats:
        coefficients = np.column_stack([self.coefficients(ridge=ridge) for ridge in ridges])
        errors: Floats = weights @ ((x - self.means[:-1]) @ coefficients + (self.means[-1] - y)[:, None]) ** 2
        return errors


def _by_rotations(table: Floats, least: float) -> tuple[Floats, Floats, Floats]:
    """The sizes above `least`, their directions, and what each explains of the table's last column."""
    triangle = np.asarray(np.linalg.qr(table, mode="r"))
    left, sizes, directions = np.linalg.svd(triangle[:, :-1], full_matrices=False)
    real = sizes > max(least, 1e-14 * sizes.max(initial=0))
    return sizes[real], directions[real], (triangle[:, -1] @ left)[real]


def _by_products(table: Floats, least: float) -> tuple[Floats, Floats, Floats]:
    """The same from the smaller matrix of products: many times faster, but only for columns of one scale."""
    x, y = table[:, :-1], table[:, -1]
    wide = x.shape[1] > len(x)
    squares, vectors = np.linalg.eigh(x @ x.T if wide else x.T @ x)
    real = np.flatnonzero(squares > max(least**2, 1e-14 * squares.max(initial=0)))[::-1]
    sizes, vectors = np.sqrt(squares[real]), vectors.T[real]
    directions = vectors @ x / sizes[:, None] if wide else vectors
    return sizes, directions, directions @ (y @ x) / sizes


def cross_validated_choice(errors_in: Callable[[Fold], Floats], folds: list[Fold], least: int = 0) -> int:
    """The first candidate, from `least` on, whose errors summed over the folds are lowest, to within rounding."""
    errors = np.sum([errors_in(fold) for fold in folds], axis=0)[least:] if folds else np.empty(0)
    return least + (int((errors <= errors.min() * (1 + 1e-9)).argmax()) if len(errors) else 0)

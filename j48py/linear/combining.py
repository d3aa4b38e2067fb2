"""The weights that combine several regressors, from their predictions: Perrone and Cooper; Merz and Pazzani."""

from typing import NamedTuple

import numpy as np

from j48py.data.folds import Fold, Order
from j48py.data.instances import Floats
from j48py.linear.components import Components, cross_validated_choice

# The penalties that cross-validation chooses from, as parts of the greatest component's sum of squares.
RIDGE_STEPS = np.logspace(0, -6, 19)
ALL = slice(None)


class Combination(NamedTuple):
    """Σ weight · member + intercept, with the ridge or the number of components if the method has one."""

    weights: Floats
    intercept: float = 0.0
    ridge: float | None = None
    num_components: int | None = None


class Combiner(NamedTuple):
    """A column of `predictions` for each member, the `target`, and `folds` to tune on. Its methods are those of -M."""

    predictions: Floats
    target: Floats
    row_weights: Floats
    folds: list[Fold]

    def bem(self) -> Combination:
        """The plain average."""
        count = self.predictions.shape[1]
        return Combination(np.full(count, 1 / count))

    def gem(self) -> Combination:
        """The weights that add up to 1 and have the least squared error: C⁻¹1 / (1ᵀC⁻¹1).

        Found as the smallest correction to the average, which needs no inverse: C is singular for equal members.
        """
        errors = self.predictions - self.target[:, None]
        average = errors.mean(axis=1)
        fit = Components(errors - average[:, None], -average, self.row_weights, constant=False)
        correction = fit.coefficients()
        return Combination(self.bem().weights + correction - correction.mean())

    def lr(self) -> Combination:
        """Least squares without a constant."""
        return Combination(Components(*self._rows(), constant=False).coefficients())

    def lrc(self) -> Combination:
        """Least squares with a constant."""
        return self._with_constant(Components(*self._rows()))

    def ridge(self, ridge: float | None = None) -> Combination:
        """`lrc` with a penalty on the squared weights: this one, or the best by cross-validation."""
        fit = Components(*self._rows())
        if ridge is None:
            ridges = RIDGE_STEPS * fit.total_weight * fit.sizes.max(initial=0) ** 2
            ridge = float(ridges[cross_validated_choice(lambda fold: self._ridge_errors(fold, ridges), self.folds)])
        return self._with_constant(fit, ridge=ridge)._replace(ridge=ridge)

    def pcr(self, count: int | None = None) -> Combination:
        """`lrc` on the first principal components: so many, or the best number by cross-validation."""
        fit = Components(*self._rows())
        count = min(count or cross_validated_choice(self._count_errors, self.folds, least=1), fit.rank)
        return self._with_constant(fit, count)._replace(num_components=count)

    def _ridge_errors(self, fold: Fold, ridges: Floats) -> Floats:
        return Components(*self._rows(fold.train)).errors_by_ridge(*self._rows(fold.test), ridges)

    def _count_errors(self, fold: Fold) -> Floats:
        return Components(*self._rows(fold.train)).errors_by_count(*self._rows(fold.test))

    def _rows(self, rows: Order | slice = ALL) -> tuple[Floats, Floats, Floats]:
        return self.predictions[rows], self.target[rows], self.row_weights[rows]

    @staticmethod
    def _with_constant(fit: Components, count: int | None = None, ridge: float = 0.0) -> Combination:
        weights = fit.coefficients(count, ridge)
        return Combination(weights, fit.intercept(weights))

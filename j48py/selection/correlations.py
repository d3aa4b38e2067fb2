"""How CFS correlates two attributes: by their entropies if the class is nominal, by Pearson's r if it is numeric.

Where a correlation says nothing, as with a constant attribute, it is `void`: a number that the caller gives.
"""

import numpy as np

from j48py.core.compare import EPSILON
from j48py.core.errors import DataError
from j48py.core.sums import running_sum
from j48py.data.folds import Order
from j48py.data.instances import Floats, Instances
from j48py.selection.entropies import ContingencyTables

NEARLY_ZERO = 1e-9
LARGEST_SQUARES = 1e150  # two of these are multiplied


class UncertaintyCorrelations:
    """Symmetrical uncertainties. Every attribute counts alike."""

    scales = None

    def __init__(self, data: Instances, *, missing_separate: bool) -> None:
        self.tables = ContingencyTables(data, missing_separate=missing_separate)

    def between(self, attribute: int | Order, others: Order, void: float) -> Floats:
        uncertainty = self.tables.between(attribute, others).symmetrical_uncertainty()
        return np.where(abs(uncertainty) < EPSILON, void, uncertainty)


class PearsonCorrelations:
    """A nominal attribute stands for a 0/1 column for each label, and its |r| are averaged by the labels' shares.

    An attribute counts by its standard deviation, which is in `scales`. The 0/1 columns are never made: counting by
    label gives the same sums.
    """

    def __init__(self, data: Instances, *, missing_separate: bool) -> None:
        self.is_numeric = np.array([attribute.is_numeric for attribute in data.attributes])
        self.place = np.where(self.is_numeric, self.is_numeric.cumsum(), (~self.is_numeric).cumsum()) - 1
        self.num_rows = len(data)
        with np.errstate(over="ignore", invalid="ignore"):
            self.centred = _centred(data.values.compress(self.is_numeric, axis=1))
            self.squares = np.square(self.centred).sum(axis=0)
        if not (usable := self.squares <= LARGEST_SQUARES).all():
            name = data.attributes[np.flatnonzero(self.is_numeric)[usable.argmin()]].name
            raise DataError(f"{name!r} has values too large for CfsSubsetEval to correlate. Scale them.", data.source)

        # The labels of all nominal attributes are numbered through.
        nominal = np.flatnonzero(~self.is_numeric).tolist()
        widths = np.array([data.attributes[index].num_values + 1 for index in nominal], np.int64)
        self.owner = np.repeat(np.arange(len(nominal)), widths)
        self.labels = np.empty((len(nominal), len(data)), np.int64)
        for labels, index, width, end in zip(self.labels, nominal, widths, widths.cumsum(), strict=True):
            labels[:] = end - width + _filled(data.values[:, index], width - 1, missing_separate)
        self.counts = np.bincount(self.labels.ravel(), minlength=len(self.owner))
        self.shares = self.counts / len(data)
        self.label_squares = self.counts * (1 - self.shares)

        squares = self._joined(self.squares, self._by_owner(self.owner, self.shares * self.label_squares))
        self.scales = np.where(squares > 0, np.sqrt(squares / len(data)), 1.0)

    def between(self, attribute: int, others: Order, void: float) -> Floats:
        correlate = self._with_number if self.is_numeric[attribute] else self._with_labels
        found: Floats = correlate(self.place[attribute], void)[others]
        if not len(self.labels):
            return found
        has_labels = ~(self.is_numeric[attribute] & self.is_numeric[others])
        for position in np.flatnonzero(has_labels & (found < NEARLY_ZERO)):
            if self._sums_to_zero(attribute, others[position]):
                found[position] = void
        return found

    def _with_number(self, place: int, void: float) -> Floats:
        column, squares = self.centred[:, place], self.squares[place]
        with_numbers = _absolute_r((self.centred * column[:, None]).sum(axis=0), squares * self.squares, void)
        if not len(self.labels):
            return with_numbers
        products = np.bincount(self.labels.ravel(), np.tile(column, len(self.labels)), len(self.owner))
        products = products - self.shares * column.sum()
        with_labels = self.shares * _absolute_r(products, squares * self.label_squares, void)
        return self._joined(with_numbers, self._by_owner(self.owner, with_labels))

    def _with_labels(self, place: int, void: float) -> Floats:
        order = self.labels[place].argsort(kind="stable")
        own, starts = np.unique(self.labels[place, order], return_index=True)
        products = np.add.reduceat(self.centred[order], starts)
        products -= np.outer(self.shares[own], products.sum(axis=0))
        with_numbers = self.shares[own] @ _absolute_r(products, np.outer(self.label_squares[own], self.squares), void)
        pairs, counts = _tally((self.labels[place] - own[0]) * len(self.owner) + self.labels)
        ours, theirs = own[0] + pairs // len(self.owner), pairs % len(self.owner)
        products = counts - self.counts[ours] * self.shares[theirs]
        r = _absolute_r(products, self.label_squares[ours] * self.label_squares[theirs], void)
        return self._joined(with_numbers, self._by_owner(self.owner[theirs], counts / self.num_rows * r))

    def _sums_to_zero(self, first: int, second: int) -> bool:
        """Weka takes exactly 0 for void, and not a rounding residue. So here the products are added in its order."""
        nominal, other = (second, first) if self.is_numeric[first] else (first, second)
        ours = self.labels[self.place[nominal]]
        if self.is_numeric[other]:
            numbers = self.centred[:, self.place[other]]
            return not numbers.any() or not any(
                running_sum(self._indicator(ours, label) * numbers) for label in np.unique(ours)
            )
        theirs = self.labels[self.place[other]]
        pairs = np.unique(np.column_stack([ours, theirs]), axis=0)
        return not any(running_sum(self._indicator(ours, a) * self._indicator(theirs, b)) for a, b in pairs)

    def _indicator(self, labels: Order, label: int) -> Floats:
        centred: Floats = (labels == label) - self.shares[label]
        return centred

    def _by_owner(self, owners: Order, terms: Floats) -> Floats:
        return np.bincount(owners, terms, len(self.labels)).astype(np.float64)

    def _joined(self, for_numeric: Floats, for_nominal: Floats) -> Floats:
        joined = np.empty(len(self.is_numeric))
        joined[self.is_numeric], joined[~self.is_numeric] = for_numeric, for_nominal
        return joined


def _centred(numbers: Floats) -> Floats:
    """Less their means, which a missing value is taken to be. As in Weka, rounding can leave a constant just off 0."""
    known = numbers == numbers
    means = running_sum(np.where(known, numbers, 0)) / np.maximum(known.sum(axis=0), 1)
    return np.where(known, numbers - means, 0)


def _filled(labels: Floats, num_labels: int, missing_separate: bool) -> Order:
    """A missing label becomes the first commonest, or one of its own."""
    codes = np.fmin(labels, num_labels).astype(np.int64)
    if num_labels and not missing_separate:
        codes[codes == num_labels] = np.bincount(codes, minlength=num_labels)[:num_labels].argmax()
    return codes


def _tally(codes: Order) -> tuple[Order, Order]:
    """The distinct codes, and how often each occurs. Counting is quicker than sorting, but needs a place for each."""
    if codes.max() > codes.size:
        return np.unique(codes, return_counts=True)
    counts = np.bincount(codes.ravel())
    return np.flatnonzero(counts), counts[counts > 0]


def _absolute_r(products: Floats, squares: Floats, void: float) -> Floats:
    r: Floats = np.divide(abs(products), np.sqrt(squares), out=np.full(squares.shape, void), where=squares > 0)
    return r

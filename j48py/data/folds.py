"""Weka's ways of dividing rows, as row numbers. They count rows, not weights."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from j48py.core.errors import DataError, OptionError
from j48py.kernels.base.random import Random, group_by_class

if TYPE_CHECKING:
    from j48py.data.table_base import TableBase

Order: TypeAlias = NDArray[np.int64]


class Fold(NamedTuple):
    train: Order
    test: Order


def java_random(random: object) -> Random:
    """Python's and NumPy's generators can shuffle too, but not as Weka does."""
    if not isinstance(random, Random):
        raise OptionError(f"random must be a j48py.Random, such as j48py.Random(1), not {random!r}.")
    return random


def shuffled(num_rows: int, random: Random) -> Order:
    order = np.arange(num_rows, dtype=np.int64)
    java_random(random).shuffle(order)
    return order


def stratified(data: TableBase, order: Order, num_folds: int) -> Order:
    """The order rearranged so that each consecutive fold has its share of every class; as it is if that is numeric."""
    check_folds(num_folds, len(order), data.source)
    return stratified_by(data.class_values, order, num_folds) if data.class_attribute.is_nominal else order


def stratified_by(classes: NDArray[np.float64], order: Order, num_folds: int) -> Order:
    """The same, from each row's index of its class."""
    grouped = order.astype(np.int64)
    group_by_class(grouped, np.fmax(classes, -1).astype(np.int64))  # missing is one more class
    return np.concatenate([grouped[fold::num_folds] for fold in range(num_folds)])


def cut_fold(order: Order, num_folds: int, fold: int, random: Random | None = None) -> Fold:
    """One consecutive block to test, and the others to train on, shuffled if a generator is given."""
    check_folds(num_folds, len(order))
    if not 0 <= fold < num_folds:
        raise OptionError(f"There is no fold {fold}: they run from 0 to {num_folds - 1}.")
    size, longer = divmod(len(order), num_folds)
    start = fold * size + min(fold, longer)
    end = start + size + (fold < longer)
    train = np.concatenate([order[:start], order[end:]], dtype=np.int64)
    if random is not None:
        java_random(random).shuffle(train)
    return Fold(train, order[start:end])


def cut_folds(order: Order, num_folds: int, random: Random | None = None) -> Iterator[Fold]:
    """Each in turn, cut only when it is asked for."""
    return (cut_fold(order, num_folds, fold, random) for fold in range(num_folds))


def dealt(data: TableBase, num_folds: int, random: Random) -> Order:
    """Shuffled, then stratified: the order that a cross-validation cuts its folds from."""
    return stratified(data, shuffled(len(data), random), num_folds)


def evaluation_folds(data: TableBase, num_folds: int, random: Random) -> Iterator[Fold]:
    """Those of Weka's cross-validation."""
    return cut_folds(dealt(data, num_folds, random), num_folds, random)


def inner_folds(num_rows: int, num_folds: int, seed: int) -> list[Fold]:
    """The folds that a regressor tunes itself on: fewer if the rows are too few, and none for one row."""
    random, count = Random(seed), min(num_folds, num_rows)
    return list(cut_folds(shuffled(num_rows, random), count, random)) if count > 1 else []


def check_folds(num_folds: int, num_rows: int, source: str | None = None) -> None:
    if not isinstance(num_folds, int | np.integer) or num_folds < 2:
        raise OptionError(f"The number of folds must be a whole number of at least 2, not {num_folds!r}.")
    if num_folds > num_rows:
        advice = "Ask for fewer folds." if num_rows > 1 else "Give it more rows."
        raise DataError(f"{num_folds} folds need {num_folds} rows, but there are {num_rows}. {advice}", source)

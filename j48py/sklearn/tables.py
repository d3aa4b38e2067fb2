"""scikit-learn's X, y and sample_weight in j48py's terms."""

from collections.abc import Iterable, Mapping
from typing import Any

import attrs
import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.utils import check_array, check_consistent_length, column_or_1d
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import validate_data

from j48py.core.errors import DataError
from j48py.data.arrays import as_array
from j48py.data.columns import side_by_side
from j48py.data.frames import columns_of, is_frame, is_pandas
from j48py.data.header import Attribute, Header
from j48py.data.instances import Floats, Instances
from j48py.data.limits import check_table
from j48py.models.base import Classifier

Meeting = tuple[Classifier, Floats]  # the model to ask, and the rows' values under its header
SPARSE_CELLS_AT_ONCE = 4_000_000


class CellTypeError(DataError, TypeError):
    """scikit-learn expects a TypeError for a cell that is neither text nor a number."""


def class_codes(y: Any) -> tuple[NDArray[Any], Floats]:
    """The sorted classes, and each row's index among them."""
    y = column_or_1d(y, warn=True)
    if y.dtype.kind in "OU":
        cells = y.tolist()  # a dict finds the labels many times sooner than sorting text does
        if all(isinstance(label, str) for label in set(cells)):
            codes = {label: index for index, label in enumerate(sorted(set(cells)))}
            return np.array(list(codes), y.dtype), np.fromiter(map(codes.__getitem__, cells), np.float64, len(cells))
    y = check_array(y, dtype=None, ensure_2d=False, ensure_min_samples=0, input_name="y")
    check_classification_targets(y)
    classes = np.unique(y)
    return classes, classes.searchsorted(y).astype(np.float64)


def target_numbers(y: Any) -> Floats:
    numbers: Floats = check_array(
        column_or_1d(y, warn=True), dtype=np.float64, ensure_2d=False, ensure_min_samples=0, input_name="y"
    )
    return numbers


def training_table(estimator: Any, x: Any, y: Floats, target: Attribute) -> Instances:
    """Also gives the estimator its `n_features_in_` and `feature_names_in_`."""
    if isinstance(x, Mapping) and not sparse.issparse(x):
        raise CellTypeError("X must be an array or a data frame, not a dict. Make a DataFrame of it.")
    table: Any = x if is_frame(x) and all(x.shape) else _checked_array(estimator, x)
    validate_data(estimator, x, skip_check_array=True)
    check_consistent_length(table, y)
    given = getattr(estimator, "feature_names_in_", None)
    names = [f"x{index}" for index in range(table.shape[1])] if given is None else list(given)
    while target.name in names:
        target = attrs.evolve(target, name=target.name + "_")
    if sparse.issparse(table):
        check_table(len(y), len(names) + 1, "X")
        values = _with_class(table, y)
        return Instances.trusted(Header([*map(Attribute, names), target]), values)
    if is_frame(table):
        named = columns_of(table.set_axis(names, axis=1) if is_pandas(table, "DataFrame") else table)
        attributes, columns = zip(*(each().as_new(name) for name, each in named.by_name.items()), strict=True)
        return Instances.trusted(Header([*attributes, target]), side_by_side([*columns, y], len(y)))
    try:
        data = Instances.from_numpy(
            table.astype(np.uint8) if table.dtype == bool else table, y, names=[*names, target.name]
        )
    except DataError as error:
        raise CellTypeError(f"The X argument must be made of strings and numbers. {error}") from None
    return Instances.trusted(Header([*data.attributes[:-1], target]), data.values)


def _with_class(x: Any, y: Floats) -> Floats:
    """A sparse matrix and one more column, made dense only once."""
    values: Floats = sparse.hstack([x, sparse.csr_array(y[:, None])], "csr", np.float64).toarray()
    return values


def weighted(data: Instances, sample_weight: Any, class_weights: Floats | None) -> Instances:
    """A weight counts as so many rows, as in Weka.

    Weights that average less than 1 are taken as shares and scaled up to that, since options such as `min_num_obj`
    count weight: with the weights that boosting passes, which sum to 1, nothing would split.
    """
    if sample_weight is not None:
        data = data.with_weights(np.full(len(data), sample_weight) if np.isscalar(sample_weight) else sample_weight)
    if class_weights is not None:
        data = data.with_weights(data.weights * class_weights)
    if not data.weights.any():
        raise DataError("All sample weights are zero. At least one weight must be above zero.")
    if not data.weights.all():
        data = data.take(np.flatnonzero(data.weights))
    mean = data.weights.mean()
    return data.with_weights(data.weights / mean) if mean < 1 else data


def new_values(estimator: Any, x: Any, model: Classifier) -> Iterable[Meeting]:
    """In one piece; or a sparse matrix in many, so that it is never dense all at once.

    A DataFrame is matched by name if the training data had names; all else, by position.
    """
    named = estimator._has_names
    if named and is_frame(x):
        is_one_row = is_pandas(x, "DataFrame") and len(x) == 1 and x.columns.is_unique
        return [model.meet(_only_row(x, estimator._all_numeric) if is_one_row else x)]
    given, x = x, as_array(x) if isinstance(x, list | tuple) else x
    if named or not _fits_as_it_is(
        x, estimator.n_features_in_
    ):  # scikit-learn's checks take ten times as long as a row
        x = _checked_array(estimator, x)
        validate_data(estimator, given, reset=False, skip_check_array=True)
    if isinstance(x, np.ndarray):
        return [_by_position(estimator, x, model)]
    step = SPARSE_CELLS_AT_ONCE // x.shape[1] + 1
    return (_by_position(estimator, x[at : at + step].toarray(), model) for at in range(0, x.shape[0], step))


def _fits_as_it_is(x: Any, num_columns: int) -> bool:
    return type(x) is np.ndarray and x.dtype.kind in "fiu" and x.shape[1:] == (num_columns,)


def _only_row(frame: Any, all_numeric: bool) -> dict[Any, Any]:
    """Several times quicker than a column at a time. `iloc` suits categories, but may turn whole numbers to floats."""
    cells = None if all_numeric else frame.iloc[0].to_numpy()
    if cells is None or cells.dtype != object:
        cells = frame.to_numpy(object)[0]
    return dict(zip(frame.columns.tolist(), cells.tolist(), strict=True))


def _by_position(estimator: Any, x: NDArray[Any], model: Classifier) -> Meeting:
    if x.dtype.kind in "fiub" and estimator._all_numeric:
        values = np.empty((len(x), x.shape[1] + 1))
        values[:, :-1], values[:, -1] = x, np.nan
        return model, values
    # As objects, numbers are labels and not their indices.
    return model.meet(x.astype(object) if x.dtype.kind in "fiu" else x)


def _checked_array(estimator: Any, x: Any) -> Any:
    if isinstance(x, list | tuple) or np.ma.isMaskedArray(x):
        x = as_array(x)
    elif is_pandas(x, "DataFrame") and x.size:
        x = x.to_numpy()
    return check_array(x, "csr", dtype=None, ensure_all_finite=False, estimator=estimator, input_name="X")

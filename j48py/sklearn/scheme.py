"""A scikit-learn estimator as a j48py scheme."""

import re
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, clone, is_classifier, is_regressor
from sklearn.model_selection import FixedThresholdClassifier, TunedThresholdClassifierCV
from sklearn.utils import get_tags

from j48py.core.errors import DataError
from j48py.core.kinds import Kind, integer
from j48py.core.options import learnt, option, with_options
from j48py.data.instances import Floats, Instances
from j48py.models.base import Classifier
from j48py.models.capabilities import Capabilities
from j48py.models.registry import is_estimator
from j48py.sklearn.weights import fit_weighted, takes_weights


def _accept_estimator(value: Any) -> Any:
    if not is_estimator(value):
        raise TypeError(value)
    if not (is_classifier(value) or is_regressor(value)):
        raise ValueError(value)
    return value


def _one_line(estimator: Any) -> str:
    """Whole, and the same in every process."""
    text = (
        estimator.__repr__(N_CHAR_MAX=100_000)
        if type(estimator).__repr__ is BaseEstimator.__repr__
        else repr(estimator)
    )
    return re.sub(r" at 0x[0-9A-Fa-f]+", "", " ".join(text.split()))


ESTIMATOR = Kind("a scikit-learn classifier or regressor", _accept_estimator, format=_one_line)


@with_options
class SklearnScheme(Classifier):
    """Any scikit-learn classifier or regressor, so that it meets the same folds and statistics as other schemes.

    The estimator gets a column of 0 and 1 for each label of a nominal attribute. If it neither takes NaN nor holds an
    imputer, a missing cell gets its column's mean on the training rows. `fitted` is the trained clone.
    """

    randomizable: ClassVar[bool] = True

    estimator: Any = option(None, "-estimator", "The estimator, which is cloned and never changed.", ESTIMATOR)
    as_frame: bool = option(False, "-as-frame", "Give the estimator a DataFrame, with labels and NaN as they are.")
    as_indices: bool = option(False, "-as-indices", "Give the estimator each class's index, in place of its label.")
    seed: int = option(1, "-S", "Stands in for each random_state that is None.", integer(), shown="changed")

    fitted: Any = learnt()
    _fills: Floats | None = learnt()

    def __init__(self, estimator: Any = None, **options: Any) -> None:
        self.__attrs_init__(estimator=estimator, **options)  # type: ignore[attr-defined]

    @property
    def capabilities(self) -> Capabilities:
        nominal = is_classifier(self.estimator)
        weights = takes_weights(self.estimator)
        return Capabilities(nominal, not nominal, strings=self.as_frame, weights=weights, infinite_values=False)

    def learn(self, data: Instances) -> None:
        data = data.without_missing_class()
        estimator = clone(self.estimator)
        parts = estimator.get_params()
        unseeded = [name for name, value in parts.items() if name.endswith("random_state") and value is None]
        estimator.set_params(**dict.fromkeys(unseeded, self.seed % 2**32))

        self._fills = None
        x = self._columns(data.values)
        imputes = any(type(part).__module__.startswith("sklearn.impute") for part in parts.values())
        if not (self.as_frame or imputes or get_tags(estimator).input_tags.allow_nan):
            self._fills = _means(x, data.weights)
            x = np.where(np.isnan(x), self._fills, x)
        y = self._classes()[data.class_values.astype(np.intp)] if data.class_attribute.is_nominal else data.class_values
        if (data.weights != 1).any():
            self.fitted = self._call(fit_weighted, estimator, x, y.copy(), data.weights.copy())
        else:
            self.fitted = self._call(estimator.fit, x, y.copy())

    def distributions(self, values: Floats) -> Floats:
        result = np.zeros((len(values), self.header.num_classes))
        if not len(values):
            return result
        x = self._columns(values)
        if self.header.class_attribute.is_numeric:
            result[:, 0] = np.ravel(self._call(self.fitted.predict, x))
        elif hasattr(self.fitted, "predict_proba"):
            result[:, self._indices(self.fitted.classes_)] = self._call(self.fitted.predict_proba, x)
            if self._has_threshold():  # as for an override, a class that is not the most probable gets it all
                decided = np.array(self._indices(self._call(self.fitted.predict, x)))
                differs = decided != result.argmax(axis=1)
                result[differs] = decided[differs, None] == np.arange(self.header.num_classes)
        else:
            result[np.arange(len(values)), self._indices(self._call(self.fitted.predict, x))] = 1
        return result

    def describe(self) -> str:
        return f"scikit-learn's {self.estimator!r}\n"

    def _has_threshold(self) -> bool:
        parts = [self.estimator, *self.estimator.get_params().values()]
        return any(isinstance(part, FixedThresholdClassifier | TunedThresholdClassifierCV) for part in parts)

    def _classes(self) -> NDArray[Any]:
        """As the estimator gets them. Fractions stay text, because scikit-learn would take them for a numeric class."""
        target = self.header.class_attribute
        if self.as_indices:
            return np.arange(target.num_values)
        labels = np.array(target.labels)
        is_kept = labels.dtype.kind in "ib" or (labels.dtype.kind == "f" and not (labels % 1).any())
        return labels if is_kept else np.array(target.values, object)

    def _indices(self, labels: Any) -> list[int]:
        index_of = {label: index for index, label in enumerate(self._classes().tolist())}
        return [index_of[label] for label in np.ravel(labels).tolist()]

    def _columns(self, values: Floats) -> Any:
        header = self.header
        if self.as_frame:
            return Instances.trusted(header, values.view()).to_pandas().drop(columns=header.class_attribute.name)
        columns = [np.empty((len(values), 0))]
        for index in header.predictors:
            attribute, cells = header.attributes[index], values[:, [index]]
            if attribute.is_nominal:
                cells = np.where(np.isnan(cells), np.nan, cells == np.arange(attribute.num_values))
            columns.append(cells)
        x = np.hstack(columns)
        return x if self._fills is None else np.where(np.isnan(x), self._fills, x)

    def _call(self, method: Any, *arguments: Any, **keywords: Any) -> Any:
        try:
            return method(*arguments, **keywords)
        except ValueError as error:
            raise DataError(f"{_one_line(self.estimator)} refused the data: {error}") from error


def _means(x: Floats, weights: Floats) -> Floats:
    """Of each column's known cells; 0 if there are none."""
    known = weights @ ~np.isnan(x)
    means: Floats = (weights @ np.nan_to_num(x)) / np.where(known > 0, known, 1)
    return means

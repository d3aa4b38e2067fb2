"""A scikit-learn estimator as a j48py scheme."""

import re
from typing import Any, ClassVar

import numpy as np
from sklearn.base import BaseEstimator, clone, is_classifier, is_regressor
from sklearn.pipeline import Pipeline
from sklearn.utils import get_tags
from sklearn.utils.validation import has_fit_parameter

from j48py.core.errors import DataError
from j48py.core.kinds import Kind, integer
from j48py.core.options import learnt, option, with_options
from j48py.data.instances import Floats, Instances
from j48py.models.base import Classifier
from j48py.models.capabilities import Capabilities


def _accept_estimator(value: Any) -> Any:
    if isinstance(value, type) or not hasattr(value, "__sklearn_tags__"):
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
    seed: int = option(1, "-S", "Stands in for each random_state that is None.", integer(), shown="changed")

    fitted: Any = learnt()
    _fills: Floats | None = learnt()

    def __init__(self, estimator: Any = None, **options: Any) -> None:
        self.__attrs_init__(estimator=estimator, **options)  # type: ignore[attr-defined]

    @property
    def capabilities(self) -> Capabilities:
        nominal = is_classifier(self.estimator)
        weights = _weight_keyword(self.estimator) is not None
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
        y = data.class_values.astype(np.intp if data.class_attribute.is_nominal else np.float64)
        keyword = _weight_keyword(estimator)
        weights = {keyword: data.weights.copy()} if keyword and (data.weights != 1).any() else {}
        self.fitted = self._call(estimator.fit, x, y, **weights)

    def distributions(self, values: Floats) -> Floats:
        result = np.zeros((len(values), self.header.num_classes))
        if not len(values):
            return result
        x = self._columns(values)
        if self.header.class_attribute.is_numeric:
            result[:, 0] = np.ravel(self._call(self.fitted.predict, x))
        elif hasattr(self.fitted, "predict_proba"):
            result[:, self.fitted.classes_] = self._call(self.fitted.predict_proba, x)
        else:
            result[np.arange(len(values)), self._call(self.fitted.predict, x)] = 1
        return result

    def describe(self) -> str:
        return f"scikit-learn's {self.estimator!r}\n"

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


def _weight_keyword(estimator: Any) -> str | None:
    """The name under which `fit` takes weights, if it does."""
    prefix = ""
    while isinstance(estimator, Pipeline):
        name, estimator = estimator.steps[-1]
        prefix += f"{name}__"
    return f"{prefix}sample_weight" if has_fit_parameter(estimator, "sample_weight") else None


def _means(x: Floats, weights: Floats) -> Floats:
    """Of each column's known cells; 0 if there are none."""
    known = weights @ ~np.isnan(x)
    means: Floats = (weights @ np.nan_to_num(x)) / np.where(known > 0, known, 1)
    return means

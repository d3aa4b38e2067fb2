"""What the estimators have in common. `catalogue` makes a subclass for each scheme, with its options as parameters."""

from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.exceptions import NotFittedError

from j48py.core.errors import DataError
from j48py.data.columns import label_text
from j48py.data.header import Attribute
from j48py.data.instances import Floats
from j48py.models.base import Classifier
from j48py.models.trees.tree_model import TreeModel
from j48py.sklearn import tables
from j48py.sklearn.scheme import SklearnScheme


class Adapter(BaseEstimator):  # type: ignore[misc]
    """A scheme as a scikit-learn estimator. Once fitted, `model_` is the j48py model."""

    scheme: ClassVar[type[Classifier]]
    # Whether the scheme is too simple for the scores that scikit-learn's checks ask of a learner.
    poor_score: ClassVar[bool]

    model_: Classifier

    def make_scheme(self) -> Classifier:
        """The untrained scheme that the parameters stand for."""
        parameters, names = self.get_params(deep=False), [each.name for each in self.scheme.list_options()]
        return self.scheme(**{name: _as_option(parameters[name]) for name in names if name in parameters})

    def fit(self, X: Any, y: Any) -> Self:
        """Learn from an array or a DataFrame. Text, boolean and categorical columns are nominal; NaN is missing."""
        return self._fit(X, y, None)

    def _fit(self, x: Any, y: Any, sample_weight: Any) -> Self:
        self.__dict__.pop("model_", None)
        scheme = self.make_scheme()
        name = getattr(y, "name", None)
        target, cells = self._target(name if isinstance(name, str) else "class", y)
        data = tables.training_table(self, x, cells, target)
        if sample_weight is not None:
            data = tables.weighted(data, sample_weight)
        try:
            self.model_ = scheme.build_classifier(data)
        except DataError as error:
            raise DataError(f"With only 1 sample: {error}") if len(data) == 1 else error from None
        self._all_numeric = all(each.is_numeric for each in data.attributes[:-1])
        return self

    def _target(self, name: str, y: Any) -> tuple[Attribute, Floats]:
        raise NotImplementedError

    def _fitted(self) -> Classifier:
        if not self.__sklearn_is_fitted__():
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet. Call fit with training data first.")
        return self.model_

    def _values(self, x: Any) -> Floats:
        return tables.new_values(self, x, self._fitted().header)

    @property
    def feature_importances_(self) -> Floats:
        """For a tree: each column's part of the impurity that the tests remove."""
        from j48py.views import importances

        model = self._fitted()
        if not isinstance(model, TreeModel):
            raise AttributeError(f"{type(self).__name__} is not a tree, and has no feature_importances_.")
        by_name = importances(model)
        return np.array([by_name[each.name] for each in model.header.attributes[:-1]])

    def __sklearn_is_fitted__(self) -> bool:
        return "model_" in vars(self)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


class WeightedFit(Adapter):
    """For a scheme that takes weights."""

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn from an array or a DataFrame. Text, boolean and categorical columns are nominal; NaN is missing.

        A weight counts as so many rows. Weights that average less than 1 are first scaled to average 1.
        """
        return self._fit(X, y, sample_weight)


class ClassifierAdapter(ClassifierMixin, Adapter):  # type: ignore[misc]
    classes_: NDArray[Any]

    def _target(self, name: str, y: Any) -> tuple[Attribute, Floats]:
        self.classes_, codes = tables.class_codes(y)
        return Attribute(name, "nominal", map(label_text, self.classes_.tolist())), codes

    def predict(self, X: Any) -> NDArray[Any]:
        """The most probable class of each row; the first class where the model has no answer."""
        best = self._fitted().decisions(self._values(X))
        return self.classes_.take(np.fmax(best, 0).astype(np.intp))

    def predict_proba(self, X: Any) -> Floats:
        """Rows by `classes_`; equal probabilities where the model has no answer."""
        probabilities = self._fitted().answers(self._values(X))
        probabilities[~probabilities.any(axis=1)] = 1 / len(self.classes_)
        return probabilities

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = self.poor_score
        return tags


class RegressorAdapter(RegressorMixin, Adapter):  # type: ignore[misc]
    def _target(self, name: str, y: Any) -> tuple[Attribute, Floats]:
        return Attribute(name), tables.target_numbers(y)

    def predict(self, X: Any) -> Floats:
        """The predicted number for each row."""
        return self._fitted().decisions(self._values(X))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.regressor_tags.poor_score = self.poor_score
        return tags


def _as_option(value: Any) -> Any:
    """Where an option wants a scheme, an estimator will do too."""
    if isinstance(value, list | tuple):
        return tuple(map(_as_option, value))
    if isinstance(value, Adapter):
        return value.make_scheme()
    return SklearnScheme(value) if isinstance(value, BaseEstimator) else value

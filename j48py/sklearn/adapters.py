"""What the estimators have in common. `catalogue` makes a subclass for each scheme, with its options as parameters."""

from collections.abc import Callable
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin, clone
from sklearn.exceptions import NotFittedError
from sklearn.utils.class_weight import compute_class_weight

from j48py.core.errors import DataError, OptionError
from j48py.core.options import spelled_as_in_java
from j48py.data.columns import label_text
from j48py.data.frames import is_frame, is_pandas
from j48py.data.header import Attribute
from j48py.data.instances import Floats, Instances
from j48py.data.labels import label_type_of
from j48py.models.base import Classifier
from j48py.sklearn import tables
from j48py.sklearn.leaves import leaf_numbers
from j48py.sklearn.scheme import SklearnScheme
from j48py.views.importance import importances
from j48py.views.subjects import as_tree


class Adapter(BaseEstimator):  # type: ignore[misc]
    """A scheme as a scikit-learn estimator. Once fitted, `model_` is the j48py model."""

    scheme: ClassVar[type[Classifier]]

    model_: Classifier

    def __setattr__(self, name: str, value: Any) -> None:
        """scikit-learn's tools give an estimator attributes of their own, so only Weka's spellings are refused."""
        is_odd = (name == "options" or not name.islower()) and name not in self._get_param_names()
        if is_odd and (meant := spelled_as_in_java(self.scheme(), name)):
            advice = "Use set_params." if name == "options" else f"Here that is {meant}."
            raise AttributeError(f"{type(self).__name__} has no parameter {name!r}. {advice}")
        super().__setattr__(name, value)

    def make_scheme(self) -> Classifier:
        """The untrained scheme that the parameters stand for."""
        parameters, names = self.get_params(deep=False), [each.name for each in self.scheme.list_options()]
        return self.scheme(**{name: _as_option(parameters[name]) for name in names if name in parameters})

    def fit(self, X: Any, y: Any) -> Self:
        """Learn from an array, a sparse matrix or a frame, whose text, booleans and categories are nominal."""
        return self._fit(X, y, None)

    def _fit(self, x: Any, y: Any, sample_weight: Any) -> Self:
        self.__dict__.pop("model_", None)
        scheme, data = self.make_scheme(), self._take_in(x, y, sample_weight)
        try:
            self.model_ = scheme.build_classifier(data)
        except DataError as error:
            raise DataError(f"With only 1 sample: {error}") if len(data) == 1 else error from None
        self._has_names = hasattr(self, "feature_names_in_") or (is_frame(x) and not is_pandas(x, "DataFrame"))
        self._all_numeric = all(each.is_numeric for each in data.attributes[:-1])
        return self

    def training_table(self, X: Any, y: Any) -> Instances:
        """The rows as `fit` gives them to the scheme, with any `class_weight`. The estimator stays as it is."""
        table: Instances = clone(self)._take_in(X, y, None)
        return table

    def _take_in(self, x: Any, y: Any, sample_weight: Any) -> Instances:
        """Also notes the columns and the classes."""
        name = getattr(y, "name", None)
        target, cells = self._target(name if isinstance(name, str) else "class", y)
        data = tables.training_table(self, x, cells, target)
        class_weights = self._class_weights(cells)
        if sample_weight is None and class_weights is None:
            return data
        return tables.weighted(data, sample_weight, class_weights)

    def _target(self, name: str, y: Any) -> tuple[Attribute, Floats]:
        raise NotImplementedError

    def _class_weights(self, cells: Floats) -> Floats | None:
        """For each row."""
        return None

    def _fitted(self) -> Classifier:
        if not self.__sklearn_is_fitted__():
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet. Call fit with training data first.")
        return self.model_

    def _for_rows(self, method: Callable[[Any, Floats], NDArray[Any]], x: Any) -> NDArray[Any]:
        results = [method(*meeting) for meeting in tables.new_values(self, x, self._fitted())]
        return np.concatenate(results) if results[1:] else results[0]

    def _scores_poorly(self) -> bool:
        """Whether the scheme, as it comes, is too simple for the scores that scikit-learn's checks ask of a learner."""
        defaults = str([each.default for each in self.scheme.list_options()])
        return self.scheme.__name__ in ("ZeroR", "OneR", "DecisionStump") or "ZeroR" in defaults

    def __sklearn_is_fitted__(self) -> bool:
        return "model_" in vars(self)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.sparse = True
        return tags


class WeightedFit(Adapter):
    """For a scheme that takes weights."""

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn from an array, a sparse matrix or a frame, whose text, booleans and categories are nominal.

        A weight counts as so many rows. Weights that average less than 1 are first scaled to average 1.
        """
        return self._fit(X, y, sample_weight)


class TreeAdapter(Adapter):
    """For a scheme that builds one tree."""

    @property
    def feature_importances_(self) -> Floats:
        """Each column's part of the impurity that the tests remove."""
        by_name = importances(self._fitted())
        return np.array([by_name[each.name] for each in self.model_.header.attributes[:-1]])

    def apply(self, X: Any) -> NDArray[np.intp]:
        """The number of each row's leaf, among the nodes in preorder. A missing value takes its heaviest branch."""
        return self._for_rows(lambda model, values: leaf_numbers(as_tree(model, "apply"), values), X)


class ForestAdapter(Adapter):
    """For a scheme that adds up what the tests of its trees do."""

    @property
    def feature_importances_(self) -> Floats:
        """Each column's part of the impurity that the tests of all trees remove."""
        forest: Any = self._fitted()
        removed: Floats = forest.impurity_removed()[:-1]
        return removed / (float(removed.sum()) or 1.0)


class ClassifierAdapter(ClassifierMixin, Adapter):  # type: ignore[misc]
    classes_: NDArray[Any]

    def _target(self, name: str, y: Any) -> tuple[Attribute, Floats]:
        self.classes_, codes = tables.class_codes(y)
        labels = self.classes_.tolist()
        return Attribute(name, "nominal", map(label_text, labels), label_type=label_type_of(labels)), codes

    def _class_weights(self, cells: Floats) -> Floats | None:
        if (given := getattr(self, "class_weight", None)) is None:
            return None
        if not (isinstance(given, dict) or (isinstance(given, str) and given == "balanced")):
            raise OptionError(f"class_weight must be 'balanced', or a dict of weights by label, not {given!r}.")
        codes, labels = cells.astype(np.intp), self.classes_.tolist()
        if isinstance(given, dict):
            # A fold may lack a class that has a weight. But then all of its own have one.
            if (unknown := given.keys() - set(labels)) and not given.keys() >= set(labels):
                raise OptionError(f"class_weight has {unknown.pop()!r}, which is none of the classes {labels[:20]}.")
            given = {code: given.get(label, 1.0) for code, label in enumerate(labels)}
        weights: Floats = compute_class_weight(given, classes=np.arange(len(labels)), y=codes)
        return weights[codes]

    def predict(self, X: Any) -> NDArray[Any]:
        """The most probable class of each row; the first class where the model has no answer."""
        best = self._for_rows(lambda model, values: model.decisions(values), X)
        labels: NDArray[Any] = self.classes_.take(np.fmax(best, 0).astype(np.intp))
        return labels

    def predict_proba(self, X: Any) -> Floats:
        """Rows by `classes_`; equal probabilities where the model has no answer."""
        probabilities = self._for_rows(lambda model, values: model.answers(values), X)
        if len(probabilities) > 1 or not np.count_nonzero(probabilities):  # spares a single row the search
            probabilities[~probabilities.any(axis=1)] = 1 / len(self.classes_)
        return probabilities

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = self._scores_poorly()
        return tags


class RegressorAdapter(RegressorMixin, Adapter):  # type: ignore[misc]
    def _target(self, name: str, y: Any) -> tuple[Attribute, Floats]:
        return Attribute(name), tables.target_numbers(y)

    def predict(self, X: Any) -> Floats:
        """The predicted number for each row."""
        return self._for_rows(lambda model, values: model.decisions(values), X)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.regressor_tags.poor_score = self._scores_poorly()
        return tags


def _as_option(value: Any) -> Any:
    """Where an option wants a scheme, an estimator will do too."""
    if isinstance(value, list | tuple):
        return tuple(map(_as_option, value))
    if isinstance(value, Adapter):
        weighs_classes = getattr(value, "class_weight", None) is not None  # no scheme has that option
        return SklearnScheme(value, as_frame=True) if weighs_classes else value.make_scheme()
    return SklearnScheme(value) if isinstance(value, BaseEstimator) else value

"""How the rows' weights reach an estimator, however deep a meta-estimator holds it."""

from collections.abc import Iterator
from typing import Any

from sklearn import config_context
from sklearn.base import is_classifier, is_regressor
from sklearn.ensemble import BaggingClassifier, BaggingRegressor
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import has_fit_parameter

from j48py.data.instances import Floats
from j48py.models.registry import is_estimator

WEIGHTS = "sample_weight"


def takes_weights(estimator: Any) -> bool:
    """Whether every predictor in it would heed them. scikit-learn's bagging draws its samples by them."""
    inner = _predictors_in(estimator)
    if not inner or isinstance(estimator, BaggingClassifier | BaggingRegressor):
        return bool(has_fit_parameter(estimator, WEIGHTS))
    return all(map(takes_weights, inner))


def fit_weighted(estimator: Any, x: Any, y: Any, weights: Floats) -> Any:
    """Some meta-estimators hand weights on only with metadata routing, and some only without."""
    has_requests = any("_metadata_request" in vars(part) for part in _parts(estimator))
    keyword = None if has_requests else _keyword(estimator)
    with config_context(enable_metadata_routing=keyword is None):
        if keyword is None:
            _request_weights(estimator)
        return estimator.fit(x, y, **{keyword or WEIGHTS: weights})


def _keyword(estimator: Any) -> str | None:
    """The name under which `fit` takes weights without routing, if it does."""
    if isinstance(estimator, Pipeline):
        name, last = estimator.steps[-1]
        return (inner := _keyword(last)) and f"{name}__{inner}"
    if hasattr(estimator, "refit") and hasattr(estimator, "estimator"):  # a search
        return _keyword(estimator.estimator)
    is_direct = all(has_fit_parameter(each, WEIGHTS) for each in [estimator, *_predictors_in(estimator)])
    return WEIGHTS if is_direct or isinstance(estimator, BaggingClassifier | BaggingRegressor) else None


def _request_weights(estimator: Any) -> None:
    """Where the user has not said: predictors want them, and transformers do not."""
    for part in _parts(estimator):
        if "_metadata_request" not in vars(part):
            for method in "fit", "score":
                request = getattr(part, f"set_{method}_request", None)
                if request and WEIGHTS in request.__signature__.parameters:
                    request(sample_weight=_predicts(part))


def _parts(estimator: Any) -> Iterator[Any]:
    yield estimator
    yield from (part for part in estimator.get_params().values() if is_estimator(part))


def _predictors_in(estimator: Any) -> list[Any]:
    """One level down."""
    if isinstance(estimator, Pipeline):
        return [estimator.steps[-1][1]]
    parts = (part for name, part in estimator.get_params().items() if "__" not in name)
    return [part for part in parts if is_estimator(part) and _predicts(part)]


def _predicts(estimator: Any) -> bool:
    return bool(is_classifier(estimator) or is_regressor(estimator))

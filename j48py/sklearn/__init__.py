"""scikit-learn, both ways: each scheme as an estimator, such as `J48Classifier`, and any estimator as a scheme."""

from typing import Any

from j48py.core.lazy import require

require("sklearn", "sklearn")

from j48py.sklearn.catalogue import adapter_names, expected_failed_checks, find_adapter  # noqa: E402
from j48py.sklearn.scheme import SklearnScheme  # noqa: E402

__all__ = ["SklearnScheme", "expected_failed_checks"]


def __getattr__(name: str) -> Any:
    if (adapter := find_adapter(name)) is None:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return globals().setdefault(name, adapter)


def __dir__() -> list[str]:
    return [*__all__, *adapter_names()]

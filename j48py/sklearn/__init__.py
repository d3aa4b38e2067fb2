"""scikit-learn, both ways: each scheme as an estimator, such as `J48Classifier`, and any estimator as a scheme."""

from typing import Any

from j48py.core.lazy import require

require("sklearn", "sklearn")

from j48py.sklearn.catalogue import adapter_names, find_adapter  # noqa: E402
from j48py.sklearn.catalogue import expected_failed_checks as expected_failed_checks  # noqa: E402
from j48py.sklearn.scheme import SklearnScheme as SklearnScheme  # noqa: E402


def __getattr__(name: str) -> Any:
    if name == "__all__":
        return __dir__()
    if (adapter := find_adapter(name)) is None:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return globals().setdefault(name, adapter)


def __dir__() -> list[str]:
    return ["SklearnScheme", "expected_failed_checks", *adapter_names()]

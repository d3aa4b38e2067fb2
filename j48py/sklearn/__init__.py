"""scikit-learn, both ways: each scheme as an estimator, and any estimator as a scheme."""

from j48py.core.lazy import require

require("sklearn", "sklearn")

from j48py.sklearn.scheme import SklearnScheme  # noqa: E402

__all__ = ["SklearnScheme"]

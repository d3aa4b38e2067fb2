"""The checks that stand before every scheme's public methods."""

import functools
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Any

from j48py.core.errors import DataError
from j48py.core.guards import guard_methods
from j48py.core.overrides import is_stock
from j48py.data.instances import Instances
from j48py.data.validity import checking_values

if TYPE_CHECKING:
    from j48py.models.base import Classifier

# Each of these is handed whole rows. A scheme has only some of them.
ROW_READERS = (
    *("distributions", "distribution_for_instance", "distributions_for_instances", "answers"),
    *("classifications", "classify_instance", "predict", "decisions"),
    *("tree_values", "filter_values", "predict_filtered"),
)


def _unless_overridden(used_attributes: Callable[[Any], Collection[int]]) -> Callable[[Any], tuple[int, ...]]:
    """A user's way to predict may read anything."""

    @functools.wraps(used_attributes)
    def guarded(self: "Classifier") -> tuple[int, ...]:
        if not is_stock(self, *(name for name in ROW_READERS if hasattr(type(self), name))):
            return self.header.predictors
        return tuple(sorted({int(index) for index in used_attributes(self)} - {self.header.class_index}))

    return guarded


def _under_own_header(learn: Callable[[Any, Instances], None]) -> Callable[[Any, Instances], None]:
    """`learn` is public, and what it leaves must fit the header that later rows are checked against."""

    @functools.wraps(learn)
    def guarded(self: "Classifier", data: Instances) -> None:
        if not isinstance(data, Instances) or not data.header.fits(self.header):
            raise DataError(f"{type(self).__name__}.learn takes rows under the model's header. Call build_classifier.")
        self._require_rows(data)
        return learn(self, data)

    return guarded


def guard_scheme(cls: type) -> None:
    """Every scheme gets these checks without asking, so that none can hand a kernel what it cannot trust."""
    guard_methods(cls, _unless_overridden, "used_attributes")
    guard_methods(cls, _under_own_header, "learn")
    guard_methods(cls, checking_values("header"), "distributions", "classifications")
    guard_methods(cls, checking_values("filtered_header"), "predict_filtered")

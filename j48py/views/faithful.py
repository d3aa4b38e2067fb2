"""A view describes the model that predicts, or refuses: it cannot show what an override works out row by row."""

from functools import partial
from typing import Any

from j48py.core.errors import J48pyError
from j48py.core.overrides import require_stock
from j48py.models.base import ROW_READERS
from j48py.models.made_of_parts import MadeOfParts
from j48py.trees.flattening import ANSWERING, ROUTES, classes_of
from j48py.trees.walk import postorder

_require = partial(require_stock, advice="The model itself does: use its predictions, or remove the override.")


def require_own_answers(model: Any, job: str) -> None:
    """For a view that shows what the leaves answer. A model that is not built yet has only its scheme checked."""
    _require(model, job, *ROW_READERS)
    for cls in _classes(model):
        _require(cls, job, *ANSWERING)


def require_own_tests(model: Any, job: str) -> None:
    """For a view that also writes the tests out, from their attributes, thresholds and labels."""
    require_own_answers(model, job)
    for cls in _classes(model):
        _require(cls, job, *ROUTES, "cover")


def _classes(model: Any) -> set[type]:
    if not (model.is_built and isinstance(model, MadeOfParts)):
        return set()
    nodes = postorder(model.root) if hasattr(model, "root") else []
    if len(set(nodes)) < len(nodes):
        raise J48pyError("One node stands at two places of this tree. Give each place its own, by copy.deepcopy.")
    return classes_of(nodes) if nodes else model._deciding_classes()

"""What the reader of each scheme gives: the untrained scheme, its header, and what it had learnt, as a state."""

from collections.abc import Callable
from typing import Any

from j48py.data.header import Header
from j48py.models.base import Classifier
from j48py.storage.weka.java import JavaObject

Reading = tuple[Classifier, Header, dict[str, Any]]
Reader = Callable[[JavaObject], Reading]


def member_state(scheme: Classifier, state: dict[str, Any]) -> dict[str, Any]:
    return {"seed": vars(scheme)["seed"] if scheme.randomizable else None, "state": state}

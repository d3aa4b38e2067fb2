"""A cell of text is an index into its attribute's strings, so a model meets new texts as a copy that has them."""

import copy
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from j48py.data.header import Header
from j48py.data.instances import Instances
from j48py.data.matching import match
from j48py.filters.base import Filter, with_strings_of

if TYPE_CHECKING:
    from j48py.models.base import Classifier

M = TypeVar("M", bound="Classifier")


def meet_strings(model: M, rows: object, *, with_class: bool) -> tuple[M, Instances]:
    """The model with the strings of these rows, and the rows under its header."""
    table = match(rows, model, keep_strings=True, with_class=with_class)
    if table.header.strings != model.header.strings:
        model = _with_strings(model, table.header)
    if table.header.signature == model.header.signature:
        return model, table
    # The rows have kept their own kind of column where the model uses none.
    fits = [ours == theirs for ours, theirs in zip(model.header.attributes, table.attributes, strict=True)]
    return model, Instances.trusted(model.header, np.where(fits, table.values, np.nan), table.weights, table.source)


def texts_held_as_labels(model: "Classifier") -> set[str]:
    """The nominal attributes of a built wrapper that a model within it reads as strings, after NominalToString.

    A new text would be lost on its way to that model, and a model file would hold all the old ones.
    """
    headers = [inner.header for inner in model._models_within()]
    strings = {header.attributes[index].name for header in headers for index in header.string_indices}
    return strings and {each.name for each in model.header.attributes if each.name in strings and each.is_nominal}


def _with_strings(part: Any, header: Header) -> Any:
    """A model, or whatever it holds. Only what has strings is copied."""
    if type(part) in (list, tuple):
        return type(part)(_with_strings(each, header) for each in part)
    if isinstance(part, Filter):
        return part.with_strings(header) if "outer_headers" in vars(part) else part
    own = getattr(part, "__dict__", {}).get("header")
    if not (hasattr(part, "meet") and own and own.strings):
        return part
    twin, given = copy.copy(part), header
    for name, held in vars(part).items():
        vars(twin)[name] = made = _with_strings(held, header)
        if isinstance(made, Filter) and made is not held:  # the model after it reads the strings under their new names
            header = made.outer_headers[1]
    vars(twin)["header"] = with_strings_of(own, given)
    return twin

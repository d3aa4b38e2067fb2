"""The linear models of a tree's nodes."""

from itertools import chain, repeat
from typing import Any

import numpy as np

from j48py.data.header import Header
from j48py.linear.model import LinearModel
from j48py.models.saving.columns import Columns, pieces, saved_columns
from j48py.models.saving.fields import floats, joined, unless_zeros, whole_numbers


def models_state(models: list[LinearModel]) -> dict[str, Any]:
    if not models:
        return {}
    intercepts, attributes, coefficients, fills = map(list, zip(*models, strict=True))
    return saved_columns(
        intercept=floats(intercepts),
        attributes_sizes=unless_zeros(list(map(len, attributes))),
        attributes=whole_numbers(list(chain.from_iterable(attributes))),
        coefficients=joined(coefficients),
        fills=joined(fills),
    )


def read_models(models: Columns, header: Header, *, with_fills: bool = False) -> list[LinearModel]:
    intercepts, sizes = models.numbers("intercept", finite=False), models.sizes("attributes")
    width, total = len(header.attributes), int(sizes.sum())
    attributes = models.indices("attributes", width, total)
    terms = np.sort(np.arange(models.count).repeat(sizes) * width + attributes)  # equal if a model repeats one
    if (attributes == header.class_index).any() or (terms[1:] == terms[:-1]).any():
        models.refuse("attributes", "different attributes in each model, without the class")
    parts = attributes, models.numbers("coefficients", total, finite=False)
    fills = pieces(tuple(models.numbers("fills", total).tolist()), sizes) if with_fills else repeat(())
    fields = zip(intercepts.tolist(), *(pieces(tuple(each.tolist()), sizes) for each in parts), fills, strict=False)
    return list(map(tuple.__new__, repeat(LinearModel), fields))

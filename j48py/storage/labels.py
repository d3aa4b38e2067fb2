"""A model file holds no text of the training data that the model neither predicts by nor prints."""

from collections.abc import Iterator

import attrs

from j48py.core.errors import DataError
from j48py.data.attribute import MAX_WITHHELD_LABELS
from j48py.data.header import Attribute, Header
from j48py.models.base import Classifier


def needed_header(model: Classifier) -> Header:
    """The model's header, with only the number of the labels that it does not use, and without strings."""
    header = model.header
    if all(index == header.class_index for index in header.labelled_indices):
        return header
    parts = list(_trained_models(model))
    used = {*model.used_attributes(), header.class_index}
    printed = {name for part in parts for name in _printed_names(part)}

    def saved(index: int, attribute: Attribute) -> Attribute:
        if attribute.is_string:
            return attrs.evolve(attribute, values=())
        if index in used or attribute.name in printed:
            return attribute
        if attribute.num_values > MAX_WITHHELD_LABELS:
            raise DataError(f"{attribute.name!r} has over {MAX_WITHHELD_LABELS:,} labels, the limit. Remove it.")
        return attribute.withheld()

    return attrs.evolve(header, attributes=map(saved, range(len(header.attributes)), header.attributes))


def _printed_names(model: Classifier) -> set[str]:
    """Identifiers stay out of the file, even where the model's text lists them."""
    attributes = (model.header.attributes[index] for index in model.printed_attributes())
    return {each.name for each in attributes if not model.has_a_label_per_row(each)}


def _trained_models(model: Classifier) -> Iterator[Classifier]:
    pending: list[object] = [model]
    while pending:
        part = pending.pop()
        if isinstance(part, Classifier) and part.is_built:
            yield part
            pending += vars(part).values()
        elif isinstance(part, list | tuple) and part and isinstance(part[0], Classifier | list | tuple):
            pending += part

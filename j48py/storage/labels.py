"""A model file holds no text of the training data that the model does not use."""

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
    used = {*model.used_attributes(), header.class_index}

    def saved(index: int, attribute: Attribute) -> Attribute:
        if attribute.is_string:
            return attrs.evolve(attribute, values=())
        if index in used:
            return attribute
        if attribute.num_values > MAX_WITHHELD_LABELS:
            raise DataError(f"{attribute.name!r} has over {MAX_WITHHELD_LABELS:,} labels, the limit. Remove it.")
        return attribute.withheld()

    return attrs.evolve(header, attributes=map(saved, range(len(header.attributes)), header.attributes))

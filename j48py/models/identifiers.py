"""A column with about one label per row, such as a customer's number, lets a scheme learn its rows by heart."""

from collections.abc import Iterator

import numpy as np

from j48py.core.spelling import on_command_line
from j48py.data.cells import excerpt
from j48py.data.instances import Instances
from j48py.data.labels import FEWEST_ROWS, LABELS_PER_ROW, is_about_one_per_row


def remarks_on_identifiers(data: Instances) -> Iterator[str]:
    """A warning's text for each such column. Up to half of its cells may be missing."""
    fewest_labels = LABELS_PER_ROW * max(FEWEST_ROWS, len(data) / 2)
    for index, attribute in enumerate(data.attributes):
        if len(attribute.values) >= fewest_labels and attribute.is_nominal and index != data.class_index:
            cells = data.values[:, index]
            counts = np.bincount(cells[~np.isnan(cells)].astype(np.intp))
            num_labels, num_rows = int(np.count_nonzero(counts)), int(counts.sum())
            if is_about_one_per_row(num_labels, num_rows):
                where = f"{data.source}: " if data.source else ""
                yield (
                    f"{where}{excerpt(attribute.name)} has {num_labels:,} labels in {num_rows:,} rows, so it may be an "
                    f"identifier, which says nothing about new rows. If so, {_how_to_remove(attribute.name)}."
                )


def _how_to_remove(name: str) -> str:
    if on_command_line.get():
        return "take it out of the file, or put the scheme in a FilteredClassifier with Remove"
    return f"drop the column, or call data.delete_attribute_at({name!r})"

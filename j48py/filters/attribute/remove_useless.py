"""RemoveUseless."""

from typing import Any

import numpy as np

from j48py.core.kinds import real
from j48py.core.options import option, with_options
from j48py.core.state import State
from j48py.data.header import Header
from j48py.data.instances import Floats, Instances
from j48py.filters.attribute.picking import Picking
from j48py.kernels.filters.columns import label_totals, varies


@with_options
class RemoveUseless(Picking):
    """Drops the attributes that never vary, and the nominal ones in which nearly every row has a label of its own."""

    maximum_variance_percentage_allowed: float = option(
        99.0, "-M", "Drop a nominal attribute with more distinct labels than this percentage of its cells.", real(0)
    )

    def learn(self, data: Instances) -> None:
        target = data.class_index
        self.kept = [index for index in range(data.num_attributes) if index == target or self.is_useful(data, index)]

    def is_useful(self, data: Instances, index: int) -> bool:
        index = data.header.index_of(index)
        if not varies(data.values, index):
            return False
        attribute = data.header.attributes[index]
        if not attribute.is_nominal:
            return True
        counts, _ = label_totals(data.values, index, attribute.num_values, np.ones(len(data)))
        return bool(np.count_nonzero(counts) / counts.sum() * 100 <= self.maximum_variance_percentage_allowed)

    def make_header(self) -> Header:
        return self.input_header if len(self.kept) == len(self.input_header.attributes) else super().make_header()

    def transform(self, values: Floats) -> Floats:
        return values if len(self.kept) == values.shape[1] else super().transform(values)

    def get_state(self) -> dict[str, Any]:
        return {"kept": self.kept}

    def set_state(self, state: State) -> None:
        header = self.input_header
        self.kept = [each.index(len(header.attributes)) for each in state["kept"].items()]
        if self.kept != sorted(set(self.kept)) or header.class_index not in (-1, *self.kept):
            state["kept"].refuse("a rising list of attributes, with the class among them")

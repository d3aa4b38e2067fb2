"""Reorder."""

from collections import Counter
from typing import Self

import attrs

from j48py.core.errors import OptionError
from j48py.core.options import option, with_options
from j48py.data.header import Attribute, Header
from j48py.data.instances import Floats
from j48py.data.limits import MAX_ATTRIBUTES
from j48py.filters.attribute.picking import PickingByRange
from j48py.filters.base import with_strings_of
from j48py.filters.ranges import RANGE, ends


@with_options
class Reorder(PickingByRange):
    """Gives the listed attributes in the order written. If any is listed twice, every name gets a number."""

    attribute_indices: str = option(
        "first-last", "-R", "The attributes, by position from 1, as in last,1-3. Here 3-1 runs downwards.", RANGE
    )

    def _choose(self) -> list[int]:
        items = ends(self.attribute_indices, len(self.input_header.attributes))
        runs = [range(first, last + 1) if first <= last else range(first, last - 1, -1) for first, last in items]
        if not 0 < sum(map(len, runs)) <= MAX_ATTRIBUTES:
            raise OptionError(f"Reorder's -R must list from 1 to {MAX_ATTRIBUTES:,} attributes. Change the range.")
        kept = [index for run in runs for index in run]
        if kept.count(self.input_header.class_index) > 1:
            raise OptionError(f"-R {self.attribute_indices} lists the class twice. Name it once.")
        return kept

    def _kept_attributes(self) -> list[Attribute]:
        attributes = super()._kept_attributes()
        if len(set(self.kept)) < len(self.kept):
            seen = Counter[str]()
            for place, attribute in enumerate(attributes):
                seen[attribute.name] += 1
                attributes[place] = attrs.evolve(attribute, name=f"{attribute.name}_{seen[attribute.name]}")
        return attributes

    def transform(self, values: Floats) -> Floats:
        self.check_size(len(values), len(self.kept), "List fewer attributes.")
        return super().transform(values)

    def with_strings(self, header: Header) -> Self:
        """The strings follow their attribute also where it is renamed."""
        twin = super().with_strings(header)
        renamed = twin.make_header()
        twin.output_header = with_strings_of(self.output_header, renamed)
        twin.outer_headers = twin.outer_headers[0], with_strings_of(twin.outer_headers[1], renamed)
        return twin

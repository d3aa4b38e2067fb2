"""Remove: drop attributes, or keep only some."""

from itertools import chain

from j48py.core.errors import OptionError
from j48py.core.options import option, with_options
from j48py.filters.attribute.picking import PickingByRange
from j48py.filters.ranges import RANGE, RANGE_HELP, selected, stretches


@with_options
class Remove(PickingByRange):
    """Removes a range of attributes."""

    invert_selection: bool = option(False, "-V", "Keep the range instead, in the order in which it is written.")
    attribute_indices: str = option("", "-R", RANGE_HELP, RANGE, shown="changed")

    def _choose(self) -> list[int]:
        header = self.input_header
        if self.invert_selection:
            items = stretches(self.attribute_indices, header)
            if sum(map(len, items)) == len(header.attributes):  # Weka does not reorder a whole table
                return list(range(len(header.attributes)))
            kept = list(dict.fromkeys(chain.from_iterable(items)))
            if len(kept) < sum(map(len, items)):
                raise OptionError(f"-V -R {self.attribute_indices} keeps an attribute twice. Name each one once.")
        else:
            kept = selected(self.attribute_indices, True, header)
        if not kept:
            raise OptionError(f"Remove {' '.join(self.get_options())} would leave no attribute. Change the range.")
        return kept

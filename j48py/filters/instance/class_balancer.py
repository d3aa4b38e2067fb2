"""ClassBalancer."""

import numpy as np

from j48py.core.kinds import integer
from j48py.core.options import option, with_options
from j48py.core.sums import running_sum
from j48py.data.header import Header
from j48py.data.instances import Instances
from j48py.filters.attribute.discretize import MAX_BINS, UnsupervisedDiscretize
from j48py.filters.instance.row_filter import RowFilter
from j48py.kernels.filters.columns import label_totals


@with_options
class ClassBalancer(RowFilter):
    """Weighs the rows so that every class has the same total weight. Rows without a class keep theirs."""

    num_intervals: int = option(
        10, "-num-intervals", "A numeric class is cut into so many bins of equal width.", integer(1, MAX_BINS)
    )

    def sample(self, data: Instances) -> Instances:
        classes = self._classes(data)
        count = classes.attributes[0].num_values
        totals, _ = label_totals(classes.values, 0, count, data.weights)
        if not totals.any():
            return data
        # One more class stands for the missing one. Like a class without weight, it is left as it is.
        totals, share = np.append(totals, 0.0), running_sum(totals) / count
        own = totals[np.fmin(classes.values[:, 0], count).astype(np.intp)]
        return data.with_weights(np.divide(share * data.weights, own, out=data.weights.copy(), where=own > 0))

    def _classes(self, data: Instances) -> Instances:
        """The class alone, with labels."""
        alone = Instances.trusted(Header([data.class_attribute], -1), data.class_values[:, None])
        if not data.class_attribute.is_numeric:
            return alone
        return UnsupervisedDiscretize(bins=self.num_intervals, use_bin_numbers=True).apply(alone)

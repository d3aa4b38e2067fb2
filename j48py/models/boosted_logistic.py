"""What SimpleLogistic and LMT have in common."""

from j48py.core.kinds import integer, real
from j48py.core.options import option, with_options
from j48py.data.instances import Instances
from j48py.filters.attribute.nominal_to_binary import NominalToBinary
from j48py.filters.attribute.replace_missing import ReplaceMissingValues
from j48py.models.capabilities import Capabilities
from j48py.models.memory import check_memory
from j48py.models.numeric_scheme import NumericScheme

COPIES_OF_THE_SCORES = 5  # that a run of LogitBoost holds


@with_options
class BoostedLogistic(NumericScheme):
    """LogitBoost's options, and the filters that make its columns."""

    filter_classes = (ReplaceMissingValues, NominalToBinary)
    cells_worth_threads = 5_000

    num_decimal_places: int = option(
        2, "-num-decimal-places", "Decimals of the printed coefficients.", integer(0, 100), shown="changed"
    )
    error_on_probabilities: bool = option(
        False, "-P", "Cross-validate the iterations by the probabilities' absolute error, not the error rate."
    )
    weight_trim_beta: float = option(
        0.0, "-W", "Leave the lightest rows, with this part of the weight, out of each iteration.", real(0, 1)
    )
    use_aic: bool = option(False, "-A", "Choose the number of iterations by Akaike's criterion, which is quicker.")

    @property
    def capabilities(self) -> Capabilities:
        return Capabilities(nominal_class=True, infinite_values=False)

    def fit_filters(self, data: Instances) -> Instances:
        columns = super().fit_filters(data)
        size = COPIES_OF_THE_SCORES * data.num_classes * (len(data) + columns.num_attributes)
        check_memory(size, type(self).__name__, "Merge some classes.")
        return columns

"""What NaiveBayes and BayesNet have in common."""

from j48py.core.errors import DataError
from j48py.data.header import Header
from j48py.filters.attribute.bins import Bins

MAX_CELLS = 100_000_000
# Weka's Bayes classifiers list the options that every scheme has before their own.
INERT_FIRST = "-output-debug-info -do-not-check-capabilities -num-decimal-places -batch-size"


def numeric_attributes(header: Header) -> list[int]:
    return [index for index, attribute in enumerate(header.attributes) if attribute.type == "numeric"]


def label_counts(header: Header, bins: Bins) -> dict[int, int]:
    """The number of labels of each attribute but the class that is nominal or in bins, by its index."""
    return {
        index: len(attribute.values) if attribute.type == "nominal" else len(bins.cuts[index]) + 1
        for index, attribute in enumerate(header.attributes)
        if index != header.class_index and (attribute.type == "nominal" or index in bins.cuts)
    }


def check_cells(count: int, scheme: str, advice: str = "") -> None:
    if count > MAX_CELLS:
        raise DataError(
            f"{scheme} would need tables of {count:,} cells, and the limit is {MAX_CELLS:,}. "
            f"Remove attributes with very many labels{advice}."
        )

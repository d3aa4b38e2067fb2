"""What a scheme can learn from, and the refusals for what it cannot."""

from typing import NamedTuple

import numpy as np

from j48py.core.errors import DataError
from j48py.core.spelling import spell
from j48py.data.cells import excerpt
from j48py.data.header import Attribute, Header
from j48py.data.instances import Instances
from j48py.data.validity import refuse_weights

MAX_TOTAL_WEIGHT = 1e100


class Capabilities(NamedTuple):
    nominal_class: bool = False
    numeric_class: bool = False
    dates: bool = True
    strings: bool = False
    weights: bool = True
    infinite_values: bool = True
    # Whether a fold or sample in which no row has a class is refused too.
    needs_rows: bool = True

    def check(self, data: Instances, scheme: str) -> None:
        self.check_header(data.header, scheme, data.source)
        if data.num_attributes == 1 and data.source and ".arff" not in data.source.lower():
            raise DataError(
                f"there is only one column, {excerpt(data.class_attribute.name)}, so nothing to learn from. If its "
                "cells hold several values, save the file with commas between them and no quotes around whole rows.",
                data.source,
            )
        if not data.has_class_values:
            lack = (
                f"no row has a value of the class, {data.class_attribute.name!r}" if len(data) else "there are no rows"
            )
            raise DataError(f"{lack}, so {scheme} has nothing to learn from. Add some.", data.source)
        if not data.weights.max() * len(data) < MAX_TOTAL_WEIGHT:
            raise DataError(f"the weights may add up to {MAX_TOTAL_WEIGHT:g} at most. Scale them down.", data.source)
        if not self.weights:
            refuse_weights(data.weights, scheme, "a scheme that takes them, such as REPTree", data.source)
        if data.class_attribute.is_numeric or not self.infinite_values:
            self._refuse_infinite(data, scheme)

    def check_class(self, header: Header, scheme: str, source: str | None = None) -> None:
        target = header.class_attribute
        if target.is_numeric and not self.numeric_class:
            raise DataError(
                f"{scheme} needs a nominal class, but {target.name!r} is {target.type}. Choose another class, or a "
                f"scheme for numbers such as M5P{_how_to_make_nominal(target, source)}.",
                source,
            )
        if target.type == "string" or (target.is_nominal and not self.nominal_class):
            raise DataError(
                f"{scheme} needs a {'nominal' if self.nominal_class else 'numeric'} class, but {target.name!r} is "
                f"{target.type}. Choose another class{', or a scheme for labels such as J48' * target.is_nominal}.",
                source,
            )
        if target.is_nominal and not target.values:
            raise DataError(f"the class, {target.name!r}, has no labels. Declare some.", source)

    def check_header(self, header: Header, scheme: str, source: str | None = None) -> None:
        self.check_class(header, scheme, source)
        refused = ("string",) * (not self.strings) + ("date",) * (not self.dates)
        for attribute in header.attributes:
            if attribute.type in refused:
                filters = "Remove, StringToNominal or StringToWordVector" if attribute.is_string else "Remove"
                raise DataError(
                    f"{scheme} cannot use the {attribute.type} attribute {attribute.name!r}. Take it out of the data, "
                    f"or put the scheme in a FilteredClassifier with {filters}.",
                    source,
                )
            if attribute.weight != 1:
                raise DataError(
                    f"{scheme} cannot use the weight of the attribute {attribute.name!r}. Remove it.", source
                )

    def _refuse_infinite(self, data: Instances, scheme: str) -> None:
        first = data.class_index if self.infinite_values else 0
        infinite = np.isinf(data.values[:, first : first + 1] if self.infinite_values else data.values)
        if infinite.any():
            row, column = np.argwhere(infinite)[0].tolist()
            raise DataError(
                f"{data.attributes[first + column].name!r} is infinite in row {row + 1}, which {scheme} cannot use. "
                "Make it a finite number, or missing.",
                data.source,
            )


def _how_to_make_nominal(target: Attribute, source: str | None) -> str:
    if target.is_date:
        return ""
    if source:
        return f"; if they are labels, read with {spell('nominal', [target.name])}"
    return '; if they are labels, give them as text, or in a data frame as a categorical: astype("category")'

"""Tables as plain lists, for comparing."""

import math


def rows_of(data):
    """Labels as text, and None for missing."""
    return [
        [
            None if math.isnan(value) else value if attribute.is_numeric else attribute.value(value)
            for attribute, value in zip(data.attributes, row, strict=True)
        ]
        for row in data.values.tolist()
    ]


def types_of(data):
    """Each attribute's labels or type, by name."""
    return {each.name: list(each.values) if each.is_nominal else each.type for each in data.attributes}

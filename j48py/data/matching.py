"""Turns what users pass for data into Instances, and matches new rows to a training header."""

from j48py.core.errors import DataError
from j48py.data.header import Header
from j48py.data.instances import Floats, Instance, Instances


def as_instances(data: object, class_attribute: str | int | None = None) -> Instances:
    """Training data: Instances or a DataFrame."""
    if not isinstance(data, Instances):
        raise DataError(f"Expected Instances, not {type(data).__name__}.")
    return data if class_attribute is None else data.with_class(class_attribute)


def match(rows: object, header: Header) -> Instances:
    """New rows under this header."""
    if isinstance(rows, Instance):
        rows = Instances(rows.header, rows.values[None], [rows.weight])
    data = as_instances(rows)
    if data.header is not header and data.header.signature != header.signature:
        raise DataError("The attributes differ from those of the training data.")
    return data


def match_values(rows: object, header: Header) -> Floats:
    """The values of `match`, for predicting: the class column may hold anything."""
    return match(rows, header).values

"""Reading training data whose class is chosen as in Weka."""

import argparse
from collections.abc import Iterable

from j48py.cli.reading import read_data
from j48py.data.instances import Instances
from j48py.models.base import Classifier


def class_named(word: str | None) -> str | int | None:
    """`first`, `last` or a number from 1 as an index; any other word is a name."""
    if word is not None and word.isdecimal() and 0 < len(word.lstrip("0")) < 10:
        return int(word) - 1
    return {"first": 0, "last": -1}.get(word or "", word)


def read_training(
    path: str, target: str | None, arguments: argparse.Namespace, schemes: Iterable[Classifier]
) -> Instances:
    labels_only = not any(scheme.capabilities.numeric_class for scheme in schemes)
    return read_data(path, arguments, class_attribute=class_named(target), nominal_class=labels_only)

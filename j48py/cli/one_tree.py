"""`--tree N` and `--row N`, by which a command chooses one of a saved ensemble's trees, and one of a file's rows."""

import argparse

from j48py.core.errors import DataError, OptionError
from j48py.data.instances import Instance, Instances
from j48py.models.base import Classifier
from j48py.storage import load


def add_model_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", help="a model file, as -d writes it")
    parser.add_argument("--tree", metavar="N", type=int, help="of an ensemble: which of its trees, counted from 1")


def load_chosen(arguments: argparse.Namespace) -> Classifier:
    """The saved model, or the chosen one of its members."""
    model = load(arguments.model)
    if arguments.tree is None:
        return model
    members: list[Classifier] = getattr(model, "members", [])
    if not members:
        raise OptionError(f"--tree chooses among an ensemble's trees, and {type(model).__name__} has none. Remove it.")
    if not 1 <= arguments.tree <= len(members):
        raise OptionError(f"There is no tree {arguments.tree}. The model has {len(members)}, counted from 1.")
    return members[int(arguments.tree) - 1]


def chosen_row(data: Instances, arguments: argparse.Namespace) -> Instance:
    if not 1 <= arguments.row <= len(data):
        raise DataError(f"there is no row {arguments.row}. It has {len(data)}, counted from 1.", arguments.data)
    return data[int(arguments.row) - 1]

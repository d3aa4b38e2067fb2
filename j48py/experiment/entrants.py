"""The data sets and schemes that enter an experiment, and the names that they go by in its results."""

import os
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple

from j48py.core.errors import DataError, OptionError
from j48py.core.kinds import accept
from j48py.core.quoting import join_options
from j48py.data.files import read
from j48py.data.frames import is_frame
from j48py.data.instances import Instances
from j48py.data.matching import as_instances
from j48py.experiment.columns import NAMED, VERSION_IDS
from j48py.models.base import Classifier
from j48py.models.registry import SCHEMES, is_estimator


class Source(NamedTuple):
    """A data set that is read only when the experiment runs. `label` names it in a failure; `name`, in the results."""

    label: str
    read: Callable[[], Instances]
    name: str | None = None
    # How it was read before some of the schemes were added. Work on that table is out of date, and not foreign.
    read_as_before: Callable[[], Instances] | None = None


class Entrant(NamedTuple):
    """A scheme. `label` names it in a failure; `keys`, in the results."""

    label: str
    scheme: Classifier
    keys: tuple[str, str, str]


def sources_of(data: object, class_attribute: str | int | None) -> list[Source]:
    return [_source(each, number, name, class_attribute) for number, (name, each) in enumerate(_named(data), 1)]


def entrants_of(schemes: object) -> list[Entrant]:
    entrants = [
        each if isinstance(each, Entrant) else entrant_of(each, name)  # the command line makes its own
        for name, each in _named(schemes)
    ]
    labels = [each.label for each in entrants]
    if repeated := [each for index, each in enumerate(labels) if each in labels[:index]]:
        raise OptionError(f"The scheme {repeated[0]!r} is given twice. Remove one, or give each a name of its own.")
    return entrants


def entrant_of(given: object, name: str | None = None) -> Entrant:
    scheme: Classifier = accept("a scheme", SCHEMES.kind, given).fresh_copy()
    specification, options = SCHEMES.specification(scheme), scheme.get_options()
    if name is not None:
        return Entrant(name, scheme, (name, specification, NAMED))
    if is_estimator(given):
        return Entrant(options[1], scheme, (type(given).__name__, options[1], "1"))
    full_name = SCHEMES.full_name(type(scheme))
    return Entrant(specification, scheme, (full_name, join_options(options), str(VERSION_IDS.get(full_name, 1))))


def unused_name(stem: str, taken: Iterable[str]) -> str:
    """The tests would take two data sets of one name for one."""
    name, copies, names = stem, 1, set(taken)
    while name in names:
        copies += 1
        name = f"{stem} ({copies})"
    return name


def _source(given: object, number: int, name: str | None, class_attribute: str | int | None) -> Source:
    if isinstance(given, Source):
        return given
    if isinstance(given, str | os.PathLike):
        return Source(name or str(given), partial(_read, given, class_attribute), name)
    return Source(name or f"data set {number}", partial(as_instances, given, class_attribute), name)


def _read(path: str | os.PathLike[str], class_attribute: str | int | None) -> Instances:
    try:
        return read(path, class_attribute=class_attribute)
    except DataError as error:
        if "=" not in error.message:
            raise
        advice = "For such options, read it with j48py.read() and give the Experiment the result."
        raise DataError(f"{error.message} {advice}", error.path, error.line) from None


def _named(given: Any) -> list[tuple[str | None, Any]]:
    """A dict gives names. One path, table or scheme stands for a list of one."""
    if is_frame(given):
        return [(None, given)]
    if isinstance(given, Mapping):
        return [(str(name), each) for name, each in given.items()]
    alone = isinstance(given, Instances | str) or is_estimator(given) or not isinstance(given, Iterable)
    return [(None, each) for each in ([given] if alone else given)]

"""Which command runs the class that a name stands for."""

from collections.abc import Iterable
from contextlib import suppress

from j48py.core.errors import OptionError
from j48py.models.registry import SCHEMES

CONVERTERS = ("ArffLoader", "C45Loader", "CSVLoader", "ArffSaver", "CSVSaver")


def module_for(name: str) -> str:
    """Scheme, if nothing else fits: that command says what there is."""
    if _ends_one(name, SCHEMES.places):
        return "scheme"
    if _ends_one(name, ["weka.core.Instances"]):
        return "instances"
    converters = [f"weka.core.converters.{each}" for each in CONVERTERS]
    if name.startswith("weka.core.converters.") or _ends_one(name, converters):
        return "converters"
    from j48py.filters.registry import FILTERS
    from j48py.selection.registry import EVALUATORS, SEARCHES

    if name.startswith("weka.attributeSelection.") or _ends_one(name, [*EVALUATORS.places, *SEARCHES.places]):
        return "select"
    if name.startswith("weka.filters.") or _ends_one(name, FILTERS.places):
        return "filter"
    for module, registry in ("filter", FILTERS), ("select", EVALUATORS):
        with suppress(OptionError):
            registry.find(name)  # a class of the user's own
            return module
    return "scheme"


def _ends_one(name: str, full_names: Iterable[str]) -> bool:
    return any(f".{full}".endswith(f".{name.removeprefix('.')}") for full in full_names)

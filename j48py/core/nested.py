"""How Weka writes a scheme, a filter or an evaluator that another one holds."""

from typing import Any

from j48py.core.kinds import Kind
from j48py.core.options import OptionHandler
from j48py.core.quoting import join_options
from j48py.core.registry import Registry


def name_and_options(registry: Registry[Any], made: OptionHandler) -> str:
    """The blank after the name stays even if no option follows."""
    return f"{registry.full_name(type(made))} {join_options(made.get_options())}"


def nested_kind(registry: Registry[Any]) -> Kind:
    """For an option that Weka lists in that form."""
    return registry.kind._replace(format=lambda made: name_and_options(registry, made))

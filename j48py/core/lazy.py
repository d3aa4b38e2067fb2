"""Imports that wait until they are needed: a package's public names, and the optional extras."""

import sys
from collections.abc import Callable, Mapping
from importlib import import_module, util
from types import ModuleType
from typing import Any

from j48py.core.errors import MissingExtraError


def lazy_names(
    package: str, names_by_module: Mapping[str, str]
) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """A package's `__getattr__` and `__dir__`, given the blank-separated names that each module supplies."""
    module_of = {name: module for module, names in names_by_module.items() for name in names.split()}

    def find(name: str) -> Any:
        if name == "__all__":
            return sorted(module_of)
        if name not in module_of:
            if not name.startswith("_") and util.find_spec(f"{package}.{name}"):
                return import_module(f"{package}.{name}")
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        found = getattr(import_module(f".{module_of[name]}", package), name)
        setattr(sys.modules[package], name, found)
        return found

    return find, lambda: sorted(module_of)


def require(module: str, extra: str) -> ModuleType:
    """Import a module that an extra supplies, or say how to install it."""
    try:
        return import_module(module)
    except ImportError as error:
        raise MissingExtraError(
            f'This needs {module.partition(".")[0]} ({error}). In a clone of j48py, run: pip install ".[{extra}]"'
        ) from error

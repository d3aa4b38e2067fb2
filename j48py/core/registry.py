"""Finds a class by its Weka name, and imports only that one."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from importlib import import_module
from pathlib import Path
from typing import Any, Generic, TypeVar

from j48py.core.errors import OptionError
from j48py.core.kinds import Kind
from j48py.core.options import OptionHandler
from j48py.core.quoting import join_options, split_options
from j48py.core.spelling import on_command_line

T = TypeVar("T", bound=OptionHandler)
MAX_NESTING = 20
_nesting = ContextVar("nesting", default=0)
_may_import = ContextVar("may_import", default=True)


@contextmanager
def registered_only() -> Iterator[None]:
    """For names that come from a file, which must never choose code to import."""
    before = _may_import.set(False)
    try:
        yield
    finally:
        _may_import.reset(before)


def name_among(places: Mapping[str, str], cls: type) -> str:
    """The registered name; a class of the user's own goes by its Python name."""
    place = f"{cls.__module__}:{cls.__qualname__}"
    return next((full for full, known in places.items() if known == place), place.replace(":", "."))


class Registry(Generic[T]):
    """`places` maps each full name to `module:Class`; `stand_ins` maps names that j48py lacks to a close relative."""

    def __init__(self, noun: str, base: type[T], places: Mapping[str, str], stand_ins: Mapping[str, str]) -> None:
        self.noun, self.base, self.places, self.stand_ins = noun, base, places, stand_ins

    def __iter__(self) -> Iterator[type[T]]:
        return map(self.find, self.places)

    def find(self, name: str) -> type[T]:
        """By full name, or by an ending that only one has: `trees.J48`, `.J48`, `J48`. Or `my_module.MyClass`."""
        ending = "." + name.removeprefix(".")
        matches = [full for full in self.places if f".{full}".endswith(ending)]
        if len(matches) > 1:
            raise OptionError(f"{name!r} could be {' or '.join(matches)}. Give more of the name.")
        if not matches:
            return self._users_class(name)
        module, _, class_name = self.places[matches[0]].partition(":")
        found: type[T] = getattr(import_module(module), class_name)
        return found

    def make(self, specification: str | Iterable[str]) -> T:
        """From a name and its options, as one string or as tokens."""
        tokens = split_options(specification) if isinstance(specification, str) else list(specification)
        if _nesting.get() > MAX_NESTING:
            raise OptionError(f"The options nest more than {MAX_NESTING} schemes in one another, which is the limit.")
        outer = _nesting.set(_nesting.get() + 1)
        try:
            return self.find(tokens[0] if tokens else "").from_options(tokens[1:])
        finally:
            _nesting.reset(outer)

    def full_name(self, cls: type) -> str:
        return name_among(self.places, cls)

    def specification(self, made: OptionHandler) -> str:
        """The string that `make` turns into an equal object."""
        return join_options([self.full_name(type(made)), *made.get_options()])

    @property
    def kind(self) -> Kind:
        """For an option that holds one of these, given as an object or as a string."""
        return Kind(f"a {self.noun} or its Weka string", self._accept, str, self.specification, self.noun.upper())

    def _accept(self, value: Any) -> T:
        if isinstance(value, str):
            return self.make(value)
        if not isinstance(value, self.base):
            raise TypeError(value)
        return value

    def _users_class(self, name: str) -> type[T]:
        module, _, class_name = name.rpartition(".")
        if not (_may_import.get() and all(map(str.isidentifier, module.split(".")))) or name.startswith("weka."):
            raise self._unknown(name)
        if on_command_line.get() and str(Path.cwd()) not in sys.path:
            sys.path.append(str(Path.cwd()))  # as Java's class path has the current folder
        try:
            found = getattr(import_module(module), class_name, None)
        except ModuleNotFoundError as error:
            if not f"{module}.".startswith(f"{error.name}."):
                raise
            raise OptionError(
                f"{self._unknown(name)} Nor is there a module {module!r} in this folder or on PYTHONPATH."
            ) from None
        if not (isinstance(found, type) and issubclass(found, self.base)):
            raise OptionError(f"{module} has no {self.noun} {class_name!r}. Name a subclass of {self.base.__name__}.")
        return found

    def advice(self, name: str) -> str:
        """What to do about a name that is lacking, other than to take the nearest."""
        return ""

    def _unknown(self, name: str) -> OptionError:
        known = list(dict.fromkeys(full.rpartition(".")[2] for full in self.places))
        stand_ins = [(other, ours) for other, ours in self.stand_ins.items() if ours in known]
        nearest = {other.lower(): ours for other, ours in [*stand_ins, *zip(known, known, strict=True)]}
        meant = _meant(name.rpartition(".")[2].lower()[:100], nearest)
        hint = f" The nearest is {nearest[meant]}." if meant else ""
        return OptionError(f"j48py has no {self.noun} {name!r}.{hint} It has: {', '.join(known)}.{self.advice(name)}")


def _meant(word: str, names: Iterable[str]) -> str | None:
    """The name that this is, or is a slip for. A looser likeness would offer something unrelated."""
    import difflib

    slips = [name for name in names if len(name) == len(word) > 2 and sum(map(str.__ne__, name, word)) == 1]
    return next(iter(difflib.get_close_matches(word, names, 1, 0.85) + slips), None)

"""The docstring of a class with options: what its author wrote, then the options and an example."""

from __future__ import annotations

import inspect
from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import TYPE_CHECKING, Any

from j48py.core.kinds import SWITCH

if TYPE_CHECKING:
    from j48py.core.options import Option, OptionHandler

_BASES = ("Classifier", "Filter", "RowFilter")
_NEEDED = {"CostSensitiveClassifier": 'cost_matrix="[0 1 1; 1 0 5; 1 1 0]"'}  # what has no default


class Manual:
    """Stands in for a class's `__doc__`, so that the text is put together only when somebody reads it."""

    def __init__(self, written: str | None) -> None:
        self.written = written

    def __get__(self, _: object, cls: type[OptionHandler]) -> str:
        options = [each for each in cls.list_options() if each.role != "inert"]
        sections = [written_doc(cls), "\n".join(parameter_lines(options)), "\n".join(_example_lines(cls))]
        return "\n\n".join(filter(None, sections))


def written_doc(cls: type) -> str:
    """The docstring as its author wrote it: the class's own, or else the nearest that it inherits."""
    docs = (vars(each).get("__doc__") for each in cls.__mro__)
    return inspect.cleandoc(next(filter(None, (getattr(doc, "written", doc) for doc in docs)), ""))


def parameter_lines(options: Iterable[Option]) -> list[str]:
    """In NumPy's format, which Sphinx and scikit-learn's displays read."""
    import textwrap

    lines = []
    for each in options:
        if each.kind is SWITCH:
            wanted, flag = "bool", f"`{each.flag}` makes it {not each.default}"
        else:
            wanted = f"a list, each {each.kind.wanted}" if each.role == "repeated" else each.kind.wanted
            flag = f"`{each.flag} {each.kind.placeholder}`"
        lines.append(f"{each.name} : {wanted}, default={each.default!r}")
        lines += (f"    {line}" for line in textwrap.wrap(f"{each.help} ({flag})", 100, break_on_hyphens=False))
    return ["Parameters", "----------", *lines] if lines else []


def _example_lines(cls: Any) -> Iterator[str]:
    """For j48py's own schemes and filters."""
    name, is_filter = cls.__name__, hasattr(cls, "apply")
    package = ".".join(cls.__module__.split(".")[:2]) if is_filter else "j48py"
    if name in _BASES or not (is_filter or hasattr(cls, "build_classifier")):
        return
    if not cls.__module__.startswith("j48py.") or name not in dir(import_module(package)):
        return
    data = "iris" if is_filter or cls().capabilities.nominal_class else "diabetes"
    yield from ("Examples", "--------", ">>> import j48py", f'>>> data = j48py.example("{data}")')
    if is_filter:
        yield f">>> filtered = {package}.{name}().apply(data)"
    else:
        yield f">>> model = {package}.{name}({_NEEDED.get(name, '')}).build_classifier(data)"
        yield ">>> predictions = model.predict(data)"

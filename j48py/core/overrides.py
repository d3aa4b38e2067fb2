"""Whether a method is still j48py's own. A shortcut is taken only while the methods that it stands in for are."""

import re
from types import FunctionType, GetSetDescriptorType, MemberDescriptorType, NoneType

from j48py.core.errors import J48pyError
from j48py.kernels.base.class_cache import Examiner

_FUNCTIONS = (FunctionType, property, classmethod, staticmethod)
_FIELDS = (NoneType, MemberDescriptorType)
_DATA = (type, MemberDescriptorType, GetSetDescriptorType)


class Overridable:
    """Refuses a subclass with a method spelt as in Weka, such as `whichSubset`, which nothing would call."""

    __slots__ = ()

    def __init_subclass__(cls) -> None:
        for name, member in vars(cls).items():
            ours = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).lower()
            if isinstance(member, _FUNCTIONS) and hasattr(cls, ours) and ours not in vars(cls):
                raise J48pyError(f"{cls.__name__}.{name} would never be called. Here that method is named {ours}.")


def is_wholly_stock(*classes: type) -> bool:
    """Whether every method of these classes is j48py's."""
    return _of_every_method.all_stock(classes)


def require_stock(subject: object, wanted: str, *methods: str, advice: str = "Remove the override.") -> None:
    """Refuse what cannot follow an override."""
    if name := first_override(subject, *methods):
        cls = subject if isinstance(subject, type) else type(subject)
        raise J48pyError(f"{cls.__name__} overrides {name}, which {wanted} cannot follow. {advice}")


def has_foreign_methods(subject: object) -> bool:
    """Whether a class outside j48py gives it a method, which may not expect to run on several threads."""
    own = subject if isinstance(subject, type) else type(subject)
    outside = [cls for cls in own.__mro__ if not cls.__module__.startswith(("j48py.", "builtins"))]
    return any(callable(part) and not name.startswith("__") for cls in outside for name, part in vars(cls).items())


def with_subclasses(*bases: type) -> list[type]:
    classes = list(bases)
    for cls in classes:  # which grows on the way
        classes += cls.__subclasses__()
    return classes


def first_patch(*bases: type) -> str | None:
    """A method that was patched onto one of j48py's classes below these. No other process knows of it."""
    for cls in with_subclasses(*bases):
        for name, member in vars(cls).items() if cls.__module__.startswith("j48py.") else ():
            is_public_method = (callable(member) or isinstance(member, _FUNCTIONS)) and not name.startswith("_")
            if is_public_method and not isinstance(member, type) and not _is_own_function(member, name):
                return f"{cls.__name__}.{name}"
    return None


def _examine(cls: type, methods: tuple[str, ...]) -> tuple[str | None, tuple[str, ...]]:
    """The first that is overridden in the class, and the names that an object could hide.

    `"C45Split.weights"` asks for that very function, and `"weights"` for any of j48py's. It goes by the function found,
    so one that a subclass inherits is stock, and one patched onto a stock class is not.
    """
    members = {(name := method.rpartition(".")[2]): (getattr(cls, name, None), method) for method in methods}
    members = {name: pair for name, pair in members.items() if not isinstance(pair[0], _FIELDS)}
    overridden = (name for name, pair in members.items() if not _is_own_function(*pair) or _is_patched_above(cls, name))
    return next(overridden, None), tuple(members)


def _examine_all(cls: type, _: tuple[str, ...]) -> tuple[str | None, tuple[str, ...]]:
    bases = (base for base in cls.__mro__[:-1] if not base.__module__.startswith("j48py.kernels."))
    members = (each for base in bases for each in vars(base).items() if _is_method(each[1]))
    return next((name for name, member in members if not _is_own_function(member, name)), None), ()


def _is_method(member: object) -> bool:
    """In any wrapping: a property, a cache, a partial or a mock too."""
    return (callable(member) or hasattr(member, "__get__")) and not isinstance(member, _DATA)


def _is_patched_above(cls: type, name: str) -> bool:
    """On a stock base class, which a stock method may reach by `super()`."""
    bases = (base for base in cls.__mro__[1:] if base.__module__.startswith("j48py.") and name in vars(base))
    members = (vars(base)[name] for base in bases if not base.__module__.startswith("j48py.kernels."))
    return not all(isinstance(each, _FIELDS) or _is_own_function(each, name) for each in members)


def _is_own_function(member: object, method: str) -> bool:
    # A wrapper can copy a function's names, but not its code or its globals.
    function = getattr(member, "fget", member)
    function = getattr(function, "__func__", function)
    code, module = getattr(function, "__code__", None), getattr(function, "__globals__", {}).get("__name__", "")
    return code is not None and module.startswith("j48py.") and f".{code.co_qualname}".endswith(f".{method}")


_of_methods, _of_every_method = Examiner(_examine), Examiner(_examine_all)
is_stock, all_stock, first_override = _of_methods.is_stock, _of_methods.all_stock, _of_methods.first_override

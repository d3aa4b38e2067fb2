"""An option is declared once, as an attrs field. Parsing, help, validation, saving and the adapters all read that."""

import functools
import sys
from collections.abc import Callable, Iterable, Iterator
from types import FrameType
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, Self, TypeVar, dataclass_transform

import attrs

from j48py.core.errors import J48pyError, NotBuiltError, OptionError
from j48py.core.kinds import SWITCH, TEXT, Kind, integer, real
from j48py.core.manual import Manual
from j48py.core.overrides import Overridable
from j48py.core.quoting import join_options, split_options

T = TypeVar("T")
_FIELD = type(attrs.field())

# "inert" is accepted for Weka's sake and changes nothing. "repeated" gathers a tuple, a flag for each item.
# "base" is a class name whose own options follow `--`.
Role = Literal["plain", "inert", "repeated", "base"]
Shown = Literal["always", "changed"] | Callable[[Any], bool]


class Option(NamedTuple):
    name: str
    flag: str
    help: str
    kind: Kind
    default: Any
    role: Role
    shown: Shown

    def accept(self, value: Any) -> Any:
        try:
            if self.role == "repeated":
                return tuple(map(self.kind.accept, [value] if isinstance(value, str) else value))
            return self.kind.accept(value)
        except J48pyError:
            raise
        except (TypeError, ValueError, OverflowError):
            raise self.refusal(value) from None

    def parse(self, token: str) -> Any:
        try:
            return self.kind.parse(token)
        except ValueError:
            raise self.refusal(token) from None

    def refusal(self, value: object) -> OptionError:
        return OptionError(f"{self.flag} ({self.name}) must be {self.kind.wanted}, not {value!r}.")

    def tokens(self, owner: "OptionHandler") -> list[str]:
        value = getattr(owner, self.name)
        if self.kind is SWITCH:
            return [self.flag] if value != self.default else []
        if value is None or (self.shown == "changed" and value == self.default):
            return []
        if callable(self.shown) and not self.shown(owner):
            return []
        if self.role == "base":
            name, *options = split_options(self.kind.format(value))
            return [self.flag, name, *(["--", *options] if options else [])]
        values = value if self.role == "repeated" else [value]
        return [token for each in values for token in (self.flag, self.kind.format(each))]


def option(
    default: Any, flag: str, help: str, kind: Kind | None = None, *, role: Role = "plain", shown: Shown = "always"
) -> Any:
    """Declare an option, in the order that Weka lists them. A switch's flag turns its default around.

    `shown` says when `get_options` lists a value. The default passes through the kind, so a nested scheme's is its
    name, and each instance gets its own. Without a kind, it takes any value of the default's type.
    """
    kind = kind or {bool: SWITCH, int: integer(), float: real(), str: TEXT}.get(type(default))
    if kind is None:
        raise OptionError(f"{flag} has the default {default!r}, so option() needs its kind, from j48py.core.kinds.")
    return attrs.field(default=default, metadata={"option": Option("", flag, help, kind, default, role, shown)})


def learnt(*, init: Literal[False] = False) -> Any:
    """Declare an attribute that exists only after training."""
    return attrs.field(init=init, repr=False, metadata={"learnt": True})


def _fields(cls: Any) -> Any:
    return attrs.fields(cls)


def _name_options(_: type, fields: list[Any]) -> list[Any]:
    return [
        field.evolve(metadata={"option": field.metadata["option"]._replace(name=field.name)})
        if "option" in field.metadata
        else field
        for field in fields
    ]


@dataclass_transform(kw_only_default=True, eq_default=False, field_specifiers=(learnt,))
def with_options(cls: type[T]) -> type[T]:
    """Decorates each class that declares an `option` or something `learnt`."""
    if "__attrs_attrs__" in vars(cls):
        return cls
    return attrs.define(
        cls,
        slots=False,
        eq=False,
        repr=False,
        kw_only=True,
        field_transformer=_name_options,
        on_setattr=attrs.setters.NO_OP,
    )


@with_options
class OptionHandler(Overridable):
    """Something with Weka options."""

    # Where Weka lists flags in another order than the class declares them.
    flag_order: ClassVar[str] = ""

    def __init_subclass__(cls) -> None:
        """An option takes effect even where the decorator was forgotten."""
        super().__init_subclass__()
        cls.__doc__ = Manual(cls.__doc__)  # type: ignore[assignment]
        if any(isinstance(member, _FIELD) for member in vars(cls).values()):
            with_options(cls)

    def __attrs_post_init__(self) -> None:
        self.check_options()

    def check_options(self) -> None:
        """Refuse options that contradict each other."""

    @classmethod
    def list_options(cls) -> tuple[Option, ...]:
        """Each option's name, flag, help and default."""
        return cls._listed_options()

    @classmethod
    @functools.cache
    def _listed_options(cls) -> tuple[Option, ...]:
        declared = [field.metadata["option"] for field in _fields(cls) if "option" in field.metadata]
        return tuple(sorted(declared, key=lambda each: {"inert": 1, "base": 2}.get(each.role, 0)))

    @classmethod
    @functools.cache
    def _learnt_names(cls) -> list[str]:
        return [field.name for field in _fields(cls) if "learnt" in field.metadata]

    @classmethod
    @functools.cache
    def _declared(cls) -> dict[str, Option | None]:
        """Each field by name, with its option if it is one."""
        return {field.name: field.metadata.get("option") for field in _fields(cls)}

    @classmethod
    def from_options(cls, options: str | Iterable[str]) -> Self:
        """Make one from Weka's flags, as one string or as tokens."""
        return cls(**cls.parse_options(split_options(options) if isinstance(options, str) else list(options)))

    @classmethod
    def parse_options(cls, tokens: list[str]) -> dict[str, Any]:
        """The keywords that these flags stand for."""
        by_flag = {each.flag: each for each in cls.list_options()}
        base = next((each for each in by_flag.values() if each.role == "base"), None)
        keywords: dict[str, Any] = {}
        remaining = filter(None, tokens)
        for token in remaining:
            if token == "--" and base:
                keywords[base.name] = join_options([*split_options(keywords.get(base.name, base.default)), *remaining])
            elif token in by_flag:
                cls._take(by_flag[token], remaining, keywords)
            else:
                raise _unknown_flag(cls, token)
        return keywords

    @classmethod
    def _take(cls, found: Option, remaining: Iterator[str], keywords: dict[str, Any]) -> None:
        if found.name in keywords and found.role != "repeated":
            raise OptionError(f"{cls.__name__} was given {found.flag} twice. Remove one.")
        if found.kind is SWITCH:
            keywords[found.name] = not found.default
        elif (token := next(remaining, None)) is None:
            raise OptionError(f"{found.flag} ({found.name}) needs a value after it: {found.kind.wanted}.")
        elif found.role == "repeated":
            keywords.setdefault(found.name, []).append(found.parse(token))
        else:
            keywords[found.name] = found.parse(token)

    def get_options(self) -> list[str]:
        """The flags that make an equal object, as Weka lists them."""
        place = {flag: index for index, flag in enumerate(self.flag_order.split())}
        listed = sorted(self.list_options(), key=lambda each: place.get(each.flag, len(place)))
        return [token for each in listed for token in each.tokens(self)]

    def set_options(self, options: str | Iterable[str]) -> None:
        """Take these flags, and the default for every other option."""
        for name, value in self.from_options(options).get_params().items():
            setattr(self, name, value)

    def get_params(self) -> dict[str, Any]:
        """The options by keyword."""
        return {each.name: getattr(self, each.name) for each in self.list_options()}

    def set_params(self, **changes: Any) -> Self:
        """Change options by keyword, as scikit-learn's searches do."""
        if unknown := changes.keys() - (known := self.get_params()).keys():
            raise OptionError(f"{type(self).__name__} has no option {min(unknown)!r}. It has: {', '.join(known)}.")
        for name, value in changes.items():
            setattr(self, name, value)
        return self

    def parts(self) -> Iterator["OptionHandler"]:
        """This object, and the schemes and filters that its options hold, however deep."""
        pending: list[object] = [self]
        while pending:
            part = pending.pop()
            if isinstance(part, tuple):
                pending += part
            elif isinstance(part, OptionHandler):
                yield part
                pending += part.get_params().values()

    def forget(self) -> None:
        """Drop all that was learnt."""
        held = vars(self)
        for name in self._learnt_names():
            held.pop(name, None)

    def fresh_copy(self, **changes: Any) -> Self:
        """An untrained object with the same options, but for `changes`. Nested schemes are shared, not copied."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin.forget()
        for name, value in changes.items():
            setattr(twin, name, value)
        return twin

    def __sklearn_clone__(self) -> Self:
        return self.fresh_copy()

    def __repr__(self) -> str:
        changed = [each.name for each in self.list_options() if getattr(self, each.name) != each.default]
        return f"{type(self).__name__}({', '.join(f'{name}={getattr(self, name)!r}' for name in changed)})"

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name in self._learnt_names():
                raise NotBuiltError(f"This {type(self).__name__} is not trained yet. Give it training data first.")
            if not hasattr(type(self), name) and name[:1] != "_" and (meant := spelled_as_in_java(self, name)):
                raise AttributeError(f"{type(self).__name__} has no attribute {name!r}. Here that is {meant}.")
            return object.__getattribute__(self, name)

        def __setattr__(self, name, value):
            """An option's value is checked. Only the object's own methods may give it an attribute of a new name."""
            declared = self._declared()
            if found := declared.get(name):
                value = found.accept(value)
                if "_trained_with" in vars(self) and found.role != "inert":
                    self._trained_with = {name: vars(self)[name]} | self._trained_with
            elif name in declared and name in vars(self) and name != "root":  # a tree checks itself
                _refuse_replacing(self, name, sys._getframe(1))
            elif name not in declared and name[:1] != "_" and name not in vars(self) and not hasattr(type(self), name):
                _refuse_unknown(self, name, sys._getframe(1))
            object.__setattr__(self, name, value)


def _refuse_replacing(owner: OptionHandler, name: str, caller: FrameType) -> None:
    """Kernels trust that the parts of what j48py's classes have learnt fit each other."""
    if (
        caller.f_globals.get("__name__", "").startswith("j48py.")
        or name[0] == "_"
        or caller.f_locals.get("self") is owner
    ):
        return
    stock: Any = next(cls for cls in type(owner).__mro__ if cls.__module__.startswith("j48py."))
    if name in stock._learnt_names():
        raise AttributeError(
            f"The {name} of this {type(owner).__name__} was learnt, and cannot be replaced from outside. Train it "
            "again, or do it in a method of a subclass."
        )


def _refuse_unknown(owner: OptionHandler, name: str, caller: FrameType) -> None:
    """A user's own class may be given any attribute that does not look like one of its options."""
    if caller.f_locals.get("self") is owner:
        return
    import difflib

    cls, names = type(owner), [each.name for each in owner.list_options()]
    meant = spelled_as_in_java(owner, name) or next(iter(difflib.get_close_matches(name, names, 1, 0.8)), None)
    if meant or cls.__module__.startswith("j48py."):
        listed = ", ".join(each.name for each in owner.list_options() if each.role != "inert") or "none"
        advice = f"Here that is {meant}." if meant else f"Its options: {listed}."
        raise AttributeError(f"{cls.__name__} has no option {name!r}, so setting it would change nothing. {advice}")


def spelled_as_in_java(owner: OptionHandler, name: str) -> str | None:
    """Our name for `minNumObj`, `m_minNumObj`, `setMinNumObj` or `buildClassifier`."""
    if name == "options":
        return "set_options(flags), or get_options()"
    cls: Any = type(owner)
    ours, bare = _by_bare_name(cls), name.removeprefix("m_").replace("_", "").lower()
    found = ours.get(bare) or (bare[:3] in ("get", "set") and owner._declared().get(ours.get(bare[3:], "")))
    meant = found.name if isinstance(found, Option) else found
    return meant if meant and meant != name else None


@functools.cache
def _by_bare_name(cls: Any) -> dict[str, str]:
    return {name.replace("_", ""): name for name in [*dir(cls), *cls._declared()] if name[0] != "_"}


def _unknown_flag(cls: type[OptionHandler], token: str) -> OptionError:
    import difflib

    options = cls.list_options()
    flags = {spelling.lower(): each.flag for each in options for spelling in (f"--{each.name}", each.flag)}
    nearest = difflib.get_close_matches(token.lower()[:100], flags, 1, 0.7)
    hint = f" The nearest is {flags[nearest[0]]}." if nearest else ""
    listed = " ".join(each.flag for each in options if each.role != "inert") or "none"
    return OptionError(f"{cls.__name__} has no option {token!r}.{hint} Its options: {listed}")

"""An option is declared once, as an attrs field. Parsing, help, validation, saving and the adapters all read that."""

import functools
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, Self, TypeVar, dataclass_transform

import attrs

from j48py.core.errors import J48pyError, NotBuiltError, OptionError
from j48py.core.kinds import SWITCH, Kind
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
    default: Any, flag: str, help: str, kind: Kind = SWITCH, *, role: Role = "plain", shown: Shown = "always"
) -> Any:
    """Declare an option, in the order that Weka lists them. A switch's flag turns its default around.

    `shown` says when `get_options` lists a value. The default passes through the kind, so a nested scheme's is its
    name, and each instance gets its own.
    """
    declared = Option("", flag, help, kind, default, role, shown)

    def accept(value: Any, field: Any) -> Any:
        return field.metadata["option"].accept(value)

    return attrs.field(
        default=default, converter=attrs.Converter(accept, takes_field=True), metadata={"option": declared}
    )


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
    return attrs.define(cls, slots=False, eq=False, repr=False, kw_only=True, field_transformer=_name_options)


@with_options
class OptionHandler:
    """Something with Weka options."""

    # Where Weka lists flags in another order than the class declares them.
    flag_order: ClassVar[str] = ""

    def __init_subclass__(cls) -> None:
        """An option takes effect even where the decorator was forgotten."""
        if any(isinstance(member, _FIELD) for member in vars(cls).values()):
            with_options(cls)

    def __attrs_post_init__(self) -> None:
        self.check_options()

    def check_options(self) -> None:
        """Refuse options that contradict each other."""

    @classmethod
    @functools.cache
    def list_options(cls) -> tuple[Option, ...]:
        declared = [field.metadata["option"] for field in _fields(cls) if "option" in field.metadata]
        return tuple(sorted(declared, key=lambda each: {"inert": 1, "base": 2}.get(each.role, 0)))

    @classmethod
    @functools.cache
    def _learnt_names(cls) -> list[str]:
        return [field.name for field in _fields(cls) if "learnt" in field.metadata]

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
        vars(self).update(self.from_options(options).get_params())

    def get_params(self) -> dict[str, Any]:
        """The options by keyword."""
        return {each.name: getattr(self, each.name) for each in self.list_options()}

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

    def fresh_copy(self, **changes: Any) -> Self:
        """An untrained object with the same options, but for `changes`. Nested schemes are shared, not copied."""
        twin = object.__new__(type(self))
        held = vars(twin)
        held.update(vars(self))
        for name in self._learnt_names():
            held.pop(name, None)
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
            field = attrs.fields_dict(type(self)).get(name)
            if field and "learnt" in field.metadata:
                raise NotBuiltError(f"This {type(self).__name__} is not trained yet. Give it training data first.")
            return object.__getattribute__(self, name)


def _unknown_flag(cls: type[OptionHandler], token: str) -> OptionError:
    import difflib

    options = cls.list_options()
    flags = {spelling.lower(): each.flag for each in options for spelling in (f"--{each.name}", each.flag)}
    nearest = difflib.get_close_matches(token.lower()[:100], flags, 1, 0.7)
    hint = f" The nearest is {flags[nearest[0]]}." if nearest else ""
    listed = " ".join(each.flag for each in options if each.role != "inert") or "none"
    return OptionError(f"{cls.__name__} has no option {token!r}.{hint} Its options: {listed}")

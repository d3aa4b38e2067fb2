"""Digests of data and schemes that stay the same from one process to the next, and change when a result could."""

import ast
import functools
import hashlib
import inspect
import os
import re
import sys
import sysconfig
import textwrap
import types
from collections.abc import Mapping, Set
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from j48py.core.options import OptionHandler
from j48py.data.instances import Instances

_SCALARS = (str, bytes, int, float, complex, np.generic, types.NoneType)
_CODE = (type, types.FunctionType)
_ADDRESS = re.compile(r" at 0x[0-9A-Fa-f]+")


def data_digest(table: Instances) -> str:
    digest = hashlib.sha256(repr((table.header.signature, table.header.strings)).encode())
    digest.update(np.ascontiguousarray(table.values).data)
    digest.update(np.ascontiguousarray(table.weights).data)
    return digest.hexdigest()[:32]


def settings_digest(*settings: object) -> str:
    """A scheme's string would not do: it lacks the user's code, and a wrapped estimator's may hold addresses."""
    return hashlib.sha256(repr(Outline().of(settings)).encode()).hexdigest()[:32]


class Outline:
    """Objects as nested lists of plain values. A library's code goes by its name, and the user's by what it does."""

    def __init__(self) -> None:
        self._open: set[int] = set()
        self._code_met: set[object] = set()

    def of(self, value: Any) -> object:
        if isinstance(value, _SCALARS):
            return repr(value)
        if id(value) in self._open:
            return "itself"
        self._open.add(id(value))
        try:
            return self._code(value) if isinstance(value, _CODE) else [self.of(part) for part in _parts(value)]
        finally:
            self._open.remove(id(value))

    def _code(self, code: Any) -> object:
        name = f"{code.__module__}.{code.__qualname__}"
        if code in self._code_met or not _is_users(code.__module__):
            return name
        self._code_met.add(code)
        if isinstance(code, type):
            members = [
                getattr(each, "fget", None) or getattr(each, "__func__", each)
                for key, each in vars(code).items()
                if not key.startswith("__") or key in ("__init__", "__call__")
            ]
            return [name, _source(code), self.of([code.__bases__, [m for m in members if isinstance(m, _CODE)]])]
        # Other variables may be counters or caches, which change as the function runs.
        used = {key: code.__globals__[key] for key in _names(code.__code__) if key in code.__globals__}
        used |= inspect.getclosurevars(code).nonlocals
        fixed = {key: each for key, each in used.items() if _is_fixed(key, each, code)}
        return [name, self.of([code.__code__, code.__defaults__, code.__kwdefaults__, fixed])]


def _parts(value: Any) -> list[Any]:
    if isinstance(value, list | tuple):
        return list(value)
    if isinstance(value, Mapping):
        return sorted(value.items(), key=lambda item: repr(item[0]))
    if isinstance(value, Set):
        return sorted(value, key=repr)
    if isinstance(value, np.ndarray):
        return [value.tolist()]
    if isinstance(value, types.CodeType):
        return [value.co_code, value.co_consts, value.co_names]
    if isinstance(value, types.MethodType):
        return [value.__self__, value.__func__]
    if isinstance(value, functools.partial):
        return [value.func, value.args, value.keywords]
    if isinstance(value, OptionHandler):
        return [type(value), vars(value.fresh_copy()), _files_named(value)]
    if hasattr(value, "get_params"):
        return [type(value), value.get_params(deep=False)]
    if _ADDRESS.search(text := repr(value)):
        return [type(value), _ADDRESS.sub("", text), value.__getstate__()]
    return [type(value), text]


def _files_named(part: OptionHandler) -> list[bytes]:
    """The content of a file of costs or of stop words."""
    paths = [getattr(part, each.name) for each in part.list_options() if each.kind.placeholder == "FILE"]
    return [Path(path).read_bytes() for path in paths if path and os.access(path, os.R_OK) and Path(path).is_file()]


def _is_fixed(name: str, value: object, function: types.FunctionType) -> bool:
    is_constant = name.isupper() or name in function.__code__.co_freevars
    return isinstance(value, _CODE) or (is_constant and isinstance(value, (*_SCALARS, tuple)))


def _names(code: types.CodeType) -> set[str]:
    return set(code.co_names).union(*(_names(each) for each in code.co_consts if isinstance(each, types.CodeType)))


def _is_users(module: str | None) -> bool:
    package = str(module).partition(".")[0]
    if package == "j48py" or package in sys.stdlib_module_names:
        return False
    file = getattr(sys.modules.get(str(module)), "__file__", None) or ""
    return not file.startswith((sysconfig.get_path("purelib"), sysconfig.get_path("platlib")))


def _source(cls: type) -> str:
    """For the class's constants; without its comments and layout. A class typed at a prompt has none."""
    with suppress(OSError, TypeError, SyntaxError):
        return ast.dump(ast.parse(textwrap.dedent(inspect.getsource(cls))))
    return ""

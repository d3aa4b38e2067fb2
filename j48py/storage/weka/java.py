"""Java's serialised objects, as inert records. A class name in the stream is only ever text."""

import io
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from javaobj.constants import TerminalCode, TypeCode
from javaobj.v2.api import ObjectTransformer
from javaobj.v2.beans import JavaInstance, JavaString
from javaobj.v2.core import JavaStreamParser

from j48py.core.errors import ModelFileError

MAX_TREE_DEPTH = 20_000
_CALLS_PER_LEVEL = 8
# An object, and the description of its class, which starts with the length of the name.
_OBJECT_OPENING = b"\xac\xed\x00\x05sr"
_recursion_lock = threading.Lock()


class JavaObject(JavaInstance):
    """The `fields` of its class and all superclasses, by name."""

    def load_from_instance(self, indent: int = 0) -> bool:
        self.fields = {field.name: plain(value) for each in self.field_data.values() for field, value in each.items()}
        return True

    @property
    def class_name(self) -> str:
        return str(self.classdesc.name)

    def __getitem__(self, name: str) -> Any:
        return self.fields[name]

    def elements(self) -> list[Any]:
        """Of a list, in any of the three classes that versions of Weka use."""
        if "m_Objects" in self.fields:
            items = self["m_Objects"][: self["m_Size"]]
        elif "elementData" in self.fields:
            items = self["elementData"][: self["elementCount"]]
        else:
            items = next(iter(self.annotations.values()))[1:]
        return list(map(plain, items))


def plain(value: Any) -> Any:
    return value.value if type(value) is JavaString else value


def first_class_name(content: bytes) -> str | None:
    """Of the stream's first object, without parsing any."""
    if not content.startswith(_OBJECT_OPENING):
        return None
    start = len(_OBJECT_OPENING) + 2
    return content[start : start + int.from_bytes(content[start - 2 : start])][:200].decode(errors="replace")


def read_objects(content: bytes) -> list[Any]:
    with _deep_recursion():
        return list(map(plain, _StreamParser(io.BytesIO(content)).run()))


def preorder(root: JavaObject, sons_of: Callable[[JavaObject], list[JavaObject]]) -> Iterator[JavaObject]:
    seen, pending = set(), [root]
    while pending:
        node = pending.pop()
        if id(node) in seen:
            raise ValueError("a node has two parents")
        seen.add(id(node))
        yield node
        pending += reversed(sons_of(node))


@contextmanager
def _deep_recursion() -> Iterator[None]:
    """javaobj recurses, but only in Python, whose calls take no room on the C stack."""
    with _recursion_lock:
        before = sys.getrecursionlimit()
        sys.setrecursionlimit(before + MAX_TREE_DEPTH * _CALLS_PER_LEVEL)
        try:
            yield
        except RecursionError:
            raise ModelFileError(f"it nests more than {MAX_TREE_DEPTH:,} levels deep, which is the limit.") from None
        finally:
            sys.setrecursionlimit(before)


class _ArrayReader(ObjectTransformer):
    def __init__(self, stream: io.BytesIO) -> None:
        self.stream = stream

    def load_array(self, reader: object, type_code: object, size: int) -> Any:
        """The long kinds in one step."""
        if type_code == TypeCode.TYPE_DOUBLE:
            return np.frombuffer(self.stream.read(8 * size), ">f8", size).tolist()
        return self.stream.read(size) if type_code == TypeCode.TYPE_BYTE else None


class _StreamParser(JavaStreamParser):
    def __init__(self, stream: io.BytesIO) -> None:
        super().__init__(stream, [_ArrayReader(stream)])
        self.stream = stream

    def _create_instance(self, classdesc: object) -> JavaObject:
        return JavaObject()  # type: ignore[no-untyped-call]

    def _read_new_string(self, type_code: int) -> Any:
        """javaobj's own decoder fails on the letters from U+D000 to U+D7FF, which Korean uses."""
        if type_code not in (TerminalCode.TC_STRING, TerminalCode.TC_LONGSTRING):
            return self._do_reference()
        length = int.from_bytes(self.stream.read(2 if type_code == TerminalCode.TC_STRING else 8))
        halves = self.stream.read(length).replace(b"\xc0\x80", b"\0").decode("utf-8", "surrogatepass")
        text = JavaString(self._new_handle(), b"")
        text.value = halves.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
        self._set_handle(text.handle, text)
        return text

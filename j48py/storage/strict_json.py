"""JSON that any parser accepts: a number that is not finite is written as text."""

import json
import re
from functools import partial
from typing import Any, NoReturn

import numpy as np

from j48py.core.errors import ModelFileError
from j48py.storage.packing import KEY, Packer

MAX_DEPTH = 200
# An object, perhaps after the byte order mark that some editors add.
OPENING = re.compile(rb"(\xef\xbb\xbf)?\s*\{")

_NOT_FINITE = re.compile("NaN|-?Infinity")
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_STEPS = bytes.maketrans(b'"[{]}', b"\x00\x01\x01\xff\xff")
_dumps = partial(
    json.dumps, ensure_ascii=False, check_circular=False, separators=(",", ":"), default=lambda array: array.tolist()
)


def dumps(content: object) -> str:
    """Arrays are written as lists."""
    text = _dumps(content) + "\n"
    if "NaN" not in text and "Infinity" not in text:
        return text
    # With the escapes set aside as characters that JSON never holds, every other piece is outside the strings.
    pieces = text.replace("\\\\", "\0").replace('\\"', "\1").split('"')
    pieces[::2] = _NOT_FINITE.sub(r'"\g<0>"', "\2".join(pieces[::2])).split("\2")
    return '"'.join(pieces).replace("\1", '\\"').replace("\0", "\\\\")


def loads(content: bytes) -> Any:
    if _depth(content) > MAX_DEPTH:
        raise ModelFileError(f"it nests more than {MAX_DEPTH} levels deep, which no model does. Save it again.")
    hook = Packer().unpacked if f'"{KEY}"'.encode() in content else None
    try:
        return json.loads(content.decode("utf-8-sig"), parse_constant=_refuse_constant, object_hook=hook)
    except ModelFileError:
        raise
    except ValueError as error:
        raise ModelFileError(f"it is cut short or damaged ({error}). Save the model again.") from error


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} must be in quotes")


def _depth(content: bytes) -> int:
    """Measured before parsing, since the parser recurses in C."""
    if b"\\" in content:
        content = content.replace(b"\\\\", b"").replace(b'\\"', b"")
    steps = np.frombuffer(content.translate(_STEPS, _NOT_STRUCTURE), np.int8)
    in_string = np.logical_xor.accumulate(steps == 0)
    return int(steps[~in_string].cumsum(dtype=np.int32).max(initial=0))

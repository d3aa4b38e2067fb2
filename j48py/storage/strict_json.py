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

# Everything up to the next bare NaN or infinity, which nothing else outside a string starts like.
_UP_TO_NOT_FINITE = re.compile(r'((?:[^"NI-]++|-(?!I)|"(?:[^"\\]++|\\.)*+")*+)(NaN|-?Infinity|\Z)')
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_STEPS = bytes.maketrans(b'"[{]}', b"\x00\x01\x01\xff\xff")
_dumps = partial(
    json.dumps, ensure_ascii=False, check_circular=False, separators=(",", ":"), default=lambda array: array.tolist()
)


def dumps(content: object) -> str:
    """Arrays are written as lists."""
    try:
        return _dumps(content, allow_nan=False) + "\n"
    except ValueError:
        text = _dumps(content)
    most = text.count("NaN") + text.count("Infinity")  # after the last, the rest need not be gone through
    return _UP_TO_NOT_FINITE.sub(lambda found: f'{found[1]}"{found[2]}"' if found[2] else found[1], text, most) + "\n"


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

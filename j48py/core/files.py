"""Writing a file so that nothing is lost: a failure leaves the old one as it was, and data is never written over."""

import itertools
import os
import re
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from j48py.core.errors import DataError
from j48py.core.stopping import unwinding_on_signals
from j48py.core.terminal import harmless

FilePath = str | os.PathLike[str]

ARFF_START = re.compile(rb"(?:\xef\xbb\xbf)?(?:\s|%[^\r\n]*+)*+@relation\s", re.IGNORECASE)
_DATA_NAME = re.compile(r"\.(?:arff|csv|tsv|names|data|test|xls[xmb]?|ods|parquet)(?:\.gz)?\Z", re.IGNORECASE)
_TABLE_NAME = re.compile(r"\.(?:txt|dat|tab|psv)(?:\.gz)?\Z", re.IGNORECASE)
_BACKUP_NAME = re.compile(r"\.(?:csv|tsv|data)\W(?:bak|old|orig|backup|\d*)\Z", re.IGNORECASE)  # a.csv.bak, a.csv~
_DESCRIPTOR = re.compile(r"/(?:dev|proc/self)/fd/(\d{1,9})")


def write_atomically(path: FilePath, content: str | bytes | Iterable[str | bytes], *, is_data: bool = False) -> None:
    """Write text as UTF-8, or bytes; whole, or in pieces.

    Only a table that `is_data` may replace any data file. Other content may replace its like from an earlier run.
    """
    pieces = [content] if isinstance(content, str | bytes) else content
    encoded = (piece.encode() if isinstance(piece, str) else piece for piece in pieces)
    try:
        opening = next(encoded, b"")
        check_writable(path, None if is_data else opening)
        chunks, descriptor = itertools.chain([opening], encoded), _open_descriptor(path)
        if descriptor is not None:
            sys.stdout.flush()
            with open(descriptor, "wb", closefd=False) as stream:
                _pour(chunks, stream)
        elif is_stream(path):
            with Path(path).open("wb") as stream:
                _pour(chunks, stream)
        else:
            _replace(Path(os.path.realpath(path)), chunks)
    except BrokenPipeError:
        raise
    except (OSError, UnicodeError) as error:
        raise DataError(f"cannot be written: {getattr(error, 'strerror', error)}.", path) from error


def check_writable(path: FilePath, opening: bytes | None = None) -> None:
    """Refuse a read-only file. Given how the new content opens, also a data file that opens otherwise."""
    target = Path(path)
    if target.is_dir():
        raise DataError("is a folder. Name a file in it.", path)
    if not target.exists() or is_stream(path):
        return
    if not (target.stat().st_mode & stat.S_IWUSR and os.access(target, os.W_OK)):
        raise DataError("is read-only, so it is left as it is. Choose another name.", path)
    if opening is not None and os.access(target, os.R_OK):
        with target.open("rb") as stream:
            old = stream.read(1 << 16)
        names = {target.name, target.resolve().name}  # a link is written through
        if any(_holds_data(name, old) for name in names) and _first_two_cells(old) != _first_two_cells(opening):
            raise DataError("holds data, which would be lost. Choose another name, or delete it first.", path)


def is_stream(path: FilePath) -> bool:
    """Whether this is a pipe, a device or an open descriptor, which is written to and never replaced."""
    return _open_descriptor(path) is not None or (Path(path).exists() and not Path(path).is_file())


def _first_two_cells(text: bytes) -> list[bytes]:
    return re.split(rb"[,\t]", text[:1000].partition(b"\n")[0])[:2]


def _holds_data(name: str, start: bytes) -> bool:
    if not start or start.startswith((b'{"', b"\xac\xed")):  # a model, under whatever name
        return False
    if _DATA_NAME.search(name) or ARFF_START.match(start) or start.startswith(b"PAR1"):
        return True
    lines = start.splitlines()[:4]
    is_table = any(len({line.count(mark) for line in lines}) == 1 and mark in lines[0] for mark in b",;\t|")
    if "." not in name or _BACKUP_NAME.search(name):
        return is_table and len(lines) > 2
    return bool(_TABLE_NAME.search(name)) and (is_table or name.lower().endswith(".gz"))


def _open_descriptor(path: FilePath) -> int | None:
    """/dev/stdout may lead to a file that the shell has opened, and that holds earlier output."""
    if numbered := _DESCRIPTOR.fullmatch(os.fspath(path)):
        return int(numbered[1])
    for descriptor in (1, 2):
        with suppress(OSError):
            status = os.fstat(descriptor)
            if status.st_ino and os.path.samestat(status, Path(path).stat()):
                return descriptor
    return None


def _pour(pieces: Iterable[bytes], stream: BinaryIO) -> None:
    if stream.isatty():
        pieces = (harmless(piece.decode(errors="replace")).encode() for piece in pieces)
    stream.writelines(pieces)


def _replace(target: Path, pieces: Iterable[bytes]) -> None:
    draft = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.tmp")
    with unwinding_on_signals():
        try:
            with draft.open("xb") as stream:
                if target.exists():
                    draft.chmod(target.stat().st_mode)
                stream.writelines(pieces)
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)

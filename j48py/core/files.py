"""Writing a file so that a failure leaves the old one as it was."""

import os
from collections.abc import Iterable
from pathlib import Path

from j48py.core.errors import DataError

FilePath = str | os.PathLike[str]


def write_atomically(path: FilePath, content: str | bytes | Iterable[str | bytes]) -> None:
    """Write text as UTF-8, or bytes; whole, or in pieces."""
    pieces = [content] if isinstance(content, str | bytes) else content
    encoded = (piece.encode() if isinstance(piece, str) else piece for piece in pieces)
    try:
        if Path(path).exists() and not Path(path).is_file():  # a pipe or device must not be replaced
            with Path(path).open("wb") as stream:
                stream.writelines(encoded)
        else:
            _replace(Path(os.path.realpath(path)), encoded)
    except (OSError, UnicodeError) as error:
        raise DataError(f"cannot be written: {getattr(error, 'strerror', error)}.", path) from error


def _replace(target: Path, pieces: Iterable[bytes]) -> None:
    draft = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.tmp")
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

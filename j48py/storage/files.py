"""Saving a model to a file, and opening one of either format."""

import gzip
import os
import zlib
from pathlib import Path

from j48py.core.collector import collector_paused
from j48py.core.errors import DataError, J48pyError, MissingExtraError, ModelFileError, OptionError
from j48py.core.files import FilePath, write_atomically
from j48py.models.base import Classifier
from j48py.storage import strict_json
from j48py.storage.document import from_document, to_document

MAX_BYTES = 2**30
_JAVA_MAGIC = b"\xac\xed"


def save(model: Classifier, path: FilePath) -> None:
    """Write a trained model as JSON, compressed if the name ends in `.gz`. A failure leaves an old file as it was."""
    with collector_paused:
        content = strict_json.dumps(to_document(model)).encode(errors="backslashreplace")
    if len(content) > MAX_BYTES:
        raise DataError(f"the model takes more than {MAX_BYTES:,} bytes, which is the limit. Use pickle.", path)
    write_atomically(path, gzip.compress(content, 6, mtime=0) if _is_compressed(path) else content)


def load(path: FilePath) -> Classifier:
    """Open a file that `save` wrote, or a tree or an ensemble of trees that Weka saved. No code in it is ever run."""
    try:
        content = _read(path)
        if content.startswith(_JAVA_MAGIC):
            from j48py.storage.weka import weka_document

            return from_document(weka_document(content))
        with collector_paused:
            return from_document(strict_json.loads(content))
    except MissingExtraError:
        raise
    except OptionError as error:
        raise ModelFileError(f"its scheme cannot be made: {error}", path) from error
    except J48pyError as error:
        raise ModelFileError(getattr(error, "message", str(error)), path) from error


def _is_compressed(path: FilePath) -> bool:
    return os.fspath(path).lower().endswith(".gz")


def _read(path: FilePath) -> bytes:
    """In pieces, so that a foreign file or an endless one is refused before it fills the memory."""
    try:
        with gzip.open(path) if _is_compressed(path) else Path(path).open("rb") as stream:
            pieces = [stream.read(2**16)]
            if not (pieces[0].startswith(_JAVA_MAGIC) or strict_json.OPENING.match(pieces[0])):
                raise ModelFileError("this is not a model file. Give one that j48py or Weka saved, as with -d.")
            size = len(pieces[0])
            while piece := stream.read(2**24):
                pieces.append(piece)
                if (size := size + len(piece)) > MAX_BYTES:
                    raise ModelFileError(f"it holds more than {MAX_BYTES:,} bytes, which is the limit for a model.")
    except (OSError, EOFError, zlib.error) as error:
        raise ModelFileError(f"cannot be read: {getattr(error, 'strerror', None) or error}.") from error
    return b"".join(pieces)

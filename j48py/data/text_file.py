"""A data file's text, a stretch of whole lines at a time, and the table that grows from it."""

import io
import os
import re
import zlib
from collections.abc import Iterator
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from j48py.core.errors import DataError, OptionError
from j48py.core.spelling import spell
from j48py.data import limits
from j48py.kernels.io.cells import count_lines

STRETCH = 1 << 20  # characters
BLOCK = 1 << 22  # cells
Array = TypeVar("Array", bound=NDArray[Any])


class TextFile:
    """`text` is the stretch in hand, as UTF-8 with every line ended by a line feed. `name` is what errors call it."""

    def __init__(self, path: str, encoding: str | None, name: str) -> None:
        self.path, self.encoding, self.name = path, encoding, name
        self.text, self._lines_before = b"", 0
        self._piped: bytes | None = None
        self._stretches: Iterator[bytes] = self._read()

    def rewind(self) -> None:
        self.text, self._lines_before, self._stretches = b"", 0, self._read()

    def close(self) -> None:
        self._stretches = iter(())

    def advance(self, keep_from: int | None = None) -> bool:
        """Move on to the next stretch, if there is one, and keep the end of this one before it."""
        following = next(self._stretches, None)
        if following is None:
            return False
        done = len(self.text) if keep_from is None else keep_from
        self._lines_before += count_lines(self.text, 0, done)
        self.text = self.text[done:] + following
        return True

    def line(self, position: int) -> int:
        return self._lines_before + count_lines(self.text, 0, min(position, len(self.text) - 1)) + 1

    def line_text(self, position: int) -> str:
        return self.text[position : self.text.find(b"\n", position)].decode(errors="replace").strip()

    def error(self, message: str, position: int) -> DataError:
        return DataError(message, self.name, self.line(position))

    def decode(self, raw: bytes) -> str:
        """Refuses the bytes that the file's encoding had no character for."""
        try:
            return raw.decode()
        except UnicodeDecodeError:
            raise DataError(self.not_text()) from None

    def not_text(self) -> str:
        return (
            f"the text is not {self.encoding or 'UTF-8'}. Set its encoding, such as {spell('encoding', 'cp1252')} or "
            f"{spell('encoding', 'utf-16')}."
        )

    def room(self, position: int, rows_so_far: int, width: int) -> int:
        """How many rows to make room for next. Refuses a table that this stretch would take past the limit."""
        rows = count_lines(self.text, position, len(self.text))
        if limits.table_bytes(rows_so_far + rows, width) > limits.max_bytes():
            filled = re.findall(rb"(?m)^[ \t]*+[^%\n]", self.text[position:])
            limits.check_table(rows_so_far + len(filled), width, self.name)
        return min(rows, BLOCK // width + 1)

    def _open(self) -> tuple[Any, float]:
        """The bytes, and how many there may be."""
        stream: Any = io.BytesIO(self._piped) if self._piped is not None else open(self.path, "rb", 0)  # noqa: PTH123, SIM115
        if not stream.seekable():  # a CSV file may have to be read twice
            with io.BufferedReader(stream) as pipe:
                stream = io.BytesIO()
                while stream.tell() <= limits.max_bytes() and stream.write(pipe.read(STRETCH)):
                    pass
            self._piped = stream.getvalue()
            return self._open()
        if not self.path.lower().endswith(".gz"):
            return stream, limits.max_bytes()
        import gzip

        with stream:
            return gzip.open(self.path), limits.max_unpacked(os.stat(self.path).st_size)  # noqa: PTH116

    def _read(self) -> Iterator[bytes]:
        try:
            binary, limit = self._open()
            with binary:
                stream = io.TextIOWrapper(binary, self.encoding or "utf-8-sig", "surrogateescape")
                size = 0
                while text := stream.read(STRETCH):
                    stretch = self._finish_line(text, stream).encode(errors="surrogatepass")
                    size += len(stretch)
                    if size > limit:
                        message = f"the text is longer than the limit of {limit / 1e9:g} GB. {limits.HOW_TO_RAISE}"
                        raise DataError(message, self.name)
                    yield stretch
        except DataError:
            raise
        except LookupError:
            raise OptionError(f"There is no text encoding {self.encoding!r}. Try utf-8, cp1252 or utf-16.") from None
        except UnicodeError:
            raise DataError(self.not_text(), self.name) from None
        except (OSError, EOFError, ValueError, zlib.error) as error:
            raise DataError(f"cannot be read: {getattr(error, 'strerror', None) or error}.", self.name) from None

    def _finish_line(self, text: str, stream: io.TextIOWrapper) -> str:
        """In ARFF, a backslash carries quoted text over a line end."""
        pieces, room = [text], limits.MAX_LINE
        while (not text.endswith("\n") or text.endswith("\\\n")) and (text := stream.readline(room)):
            pieces.append(text)
            room -= len(text)
            if room <= 0:
                if text.endswith("\\\n"):
                    break
                message = f"a line is longer than the limit of {limits.MAX_LINE:,} characters. Is this a data file?"
                raise DataError(message, self.name, self.line(len(self.text)) + bool(self.text) + pieces[0].count("\n"))
        return "".join(pieces if pieces[-1].endswith("\n") else [*pieces, "\n"])


def joined(blocks: list[Array]) -> Array:
    """One array from the blocks of rows."""
    whole: Any = blocks[0] if len(blocks) == 1 else np.concatenate(blocks)
    return whole  # type: ignore[no-any-return]

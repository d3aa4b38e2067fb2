"""A data file's text, a stretch of whole lines at a time, and the table that grows from it."""

import codecs
import io
import re
import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np

from j48py.core.errors import DataError, OptionError
from j48py.core.spelling import spell
from j48py.data import limits
from j48py.data.validity import Floats
from j48py.kernels.io.cells import count_lines, has_lone_return

STRETCH = 1 << 20  # bytes
BLOCK = 1 << 22  # cells
_BINARY = re.compile(
    rb"(?P<parquet>PAR1[\0\x15])|(?P<excel>\xd0\xcf\x11\xe0|PK\x03\x04.*(?:xl/|\[Content_Types|opendocument))"
    rb"|(?P<archive>PK\x03\x04|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|\x28\xb5\x2f\xfd)",
    re.DOTALL,
)
_FILLED_LINE = re.compile(rb"(?m)^[ \t]*+[^%\n]")


class TextFile:
    """`text` is the stretch in hand, as UTF-8 with every line ended by a line feed. `name` is what errors call it.

    `source` is a path, or the whole content. `offset` is how many bytes came before the stretch.
    """

    def __init__(self, source: str | bytes, encoding: str | None, name: str) -> None:
        self.source, self.encoding, self.name = source, encoding, name
        self._cells, self._share_read, self._is_counted = 0, 1.0, False
        self.rewind()

    @classmethod
    def from_stream(cls, stream: Any, encoding: str | None, name: str) -> "TextFile":
        """All that is left of it, since a CSV file may have to be read twice."""
        content = io.BytesIO()
        try:
            while piece := stream.read(STRETCH):
                if isinstance(piece, str):
                    piece, encoding = piece.encode(errors="surrogateescape"), None
                content.write(piece)
                if content.tell() > limits.max_bytes():
                    raise _too_long(limits.max_bytes(), name)
        except DataError:
            raise
        except (OSError, EOFError, ValueError, zlib.error) as error:
            raise _unreadable(error, name) from None
        return cls(content.getvalue(), encoding, name)

    def rewind(self) -> None:
        self.text, self.offset, self._lines_before = b"", 0, 0
        self._stretches: Iterator[bytes] = self._read()

    def close(self) -> None:
        self._stretches = iter(())

    def opening(self) -> bytes:
        """The first stretch, which `advance` will still give."""
        first, rest = next(self._stretches, b""), self._stretches
        self._stretches = (stretch for each in ([first], rest) for stretch in each if stretch)
        return first

    def binary_format(self) -> str | None:
        """ "excel" or "parquet", by the first bytes. An archive is refused."""
        try:
            with self.open() as raw:
                start = raw.read(1 << 16)
                raw.seek(-len(start), io.SEEK_CUR)
        except (OSError, ValueError) as error:
            raise _unreadable(error, self.name) from None
        found = _BINARY.match(start)
        if found and found.lastgroup == "archive":
            raise DataError("this is an archive, and only gzip is read as it is. Unpack it.", self.name)
        return found.lastgroup if found else None

    def advance(self, keep_from: int | None = None) -> bool:
        """Move on to the next stretch, if there is one, and keep the end of this one before it."""
        following = next(self._stretches, None)
        if following is None:
            return False
        done = len(self.text) if keep_from is None else keep_from
        self._lines_before += count_lines(self.text, 0, done)
        self.text, self.offset = self.text[done:] + following, self.offset + done
        return True

    def line(self, position: int) -> int:
        return self._lines_before + count_lines(self.text, 0, min(position, len(self.text) - 1)) + 1

    def line_at(self, offset: int) -> int:
        """For a place in an earlier stretch, which is read again."""
        self.rewind()
        while self.advance() and self.offset + len(self.text) <= offset:
            pass
        return self.line(offset - self.offset)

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
        if self.text.startswith(b"PK\x03\x04"):
            return f"this is not text. Unpack it, or if it is an Excel file, read with {spell('format', 'excel')}."
        failed = codecs.lookup(self.encoding or "utf-8").name.removesuffix("-sig")
        likely = ["utf-16", "utf-16-be"] if b"\0" in self.text[:1000] else ["utf-8", "cp1252", "latin-1"]
        others = " or ".join(spell("encoding", each) for each in likely if codecs.lookup(each).name != failed)
        return f"the text is not {self.encoding or 'UTF-8'}. Set its encoding, such as {others}."

    def with_room(self, table: Floats, filled: int, position: int) -> Floats:
        """The table, grown in place for the rows from `position` on. One that will pass the limit is refused first."""
        rows, width = count_lines(self.text, position, len(self.text)), table.shape[1]
        self._cells = filled * width
        if limits.table_bytes(filled + rows, width) > limits.max_bytes() * self._share_read / 2:
            self._check_size(filled + len(_FILLED_LINE.findall(self.text, position)), width)
        size = filled + min(rows, BLOCK // width + 1)
        if not filled:
            return np.empty((size, width))
        table.resize((size, width), refcheck=False)  # which moves no large table, and so needs no room for two
        return table

    def _check_size(self, rows_so_far: int, width: int) -> None:
        limits.check_table(rows_so_far, width, self.name)
        if not self._is_counted and self._share_read < 1:
            self._is_counted, ahead = True, TextFile(self.source, self.encoding, self.name)
            last_line = self.line(len(self.text))
            while ahead.advance():
                if ahead.line(0) > last_line:
                    rows_so_far += len(_FILLED_LINE.findall(ahead.text))
                    limits.check_table(rows_so_far, width, self.name)
                ahead._cells = rows_so_far * width

    def open(self) -> Any:
        """The bytes, as a stream that can be rewound."""
        if isinstance(self.source, bytes):
            return io.BytesIO(self.source)
        stream = open(self.source, "rb")  # noqa: PTH123, SIM115
        if stream.seekable():
            return stream
        with stream:
            self.source = self.from_stream(stream, None, self.name).source
        return self.open()

    def _read(self) -> Iterator[bytes]:
        try:
            with self.open() as raw:
                start, file_size, size = raw.tell(), raw.seek(0, io.SEEK_END), 0
                raw.seek(start)
                for stretch in self._whole_lines(_pieces(_unpacked(raw), self.encoding)):
                    self._share_read = raw.tell() / max(file_size, 1)
                    yield stretch if size else stretch.removeprefix(codecs.BOM_UTF8)
                    size += len(stretch)
                    limit = limits.max_text(file_size, self._cells)
                    if size > limit + 3 * STRETCH:  # the cells are counted a stretch or two late
                        raise _too_long(limit, self.name)
        except DataError:
            raise
        except LookupError:
            raise OptionError(f"There is no text encoding {self.encoding!r}. Try utf-8, cp1252 or utf-16.") from None
        except UnicodeError:
            raise DataError(self.not_text(), self.name) from None
        except (OSError, EOFError, ValueError, zlib.error) as error:
            raise _unreadable(error, self.name) from None

    def _whole_lines(self, pieces: Iterator[tuple[bytes, bool]]) -> Iterator[bytes]:
        """In ARFF, a backslash carries quoted text over a line end, so no stretch ends there."""
        held = [b""]
        for piece, is_last in pieces:
            is_long = sum(map(len, held)) > limits.MAX_LINE
            if is_long and not any(b"\n" in each for each in held):
                message = f"a line is longer than the limit of {limits.MAX_LINE:,} bytes. Is this a data file?"
                raise DataError(message, self.name, self.line(len(self.text)) + bool(self.text))
            if is_last:
                if text := b"".join([*held, piece]) if any(held) else piece:
                    yield text if text.endswith(b"\n") else text + b"\n"
                return
            end = piece.rfind(b"\n") + 1
            if is_long and not end:
                piece, held = b"".join([*held, piece]), []
                end = piece.rfind(b"\n") + 1
            if end and (is_long or (piece[end - 2 : end - 1] if end > 1 else held[-1][-1:]) != b"\\"):
                yield b"".join([*held, memoryview(piece)[:end]])
                held = [piece[end:]]
            else:
                held.append(piece)


def _pieces(stream: Any, encoding: str | None) -> Iterator[tuple[bytes, bool]]:
    """The text as UTF-8 with line feeds, and whether that was all. UTF-8 itself is decoded later, cell by cell."""
    if encoding:
        with io.TextIOWrapper(stream, encoding, "surrogateescape") as text:
            while piece := text.read(STRETCH):
                yield piece.encode(errors="surrogatepass"), len(piece) < STRETCH
    else:
        while raw := stream.read(STRETCH):
            is_last = len(raw) < STRETCH
            while raw.endswith(b"\r") and len(raw) < STRETCH + 1000 and (following := stream.read(1)):
                raw += following  # which may be its line feed
            yield (_with_line_feeds(raw) if b"\r" in raw else raw), is_last
    yield b"", True


def _with_line_feeds(raw: bytes) -> bytes:
    return raw.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if has_lone_return(raw) else raw.replace(b"\r", b"")


def _unpacked(raw: Any) -> Any:
    opening = raw.read(2)
    raw.seek(-len(opening), io.SEEK_CUR)
    if opening != b"\x1f\x8b":
        return raw
    import gzip

    return gzip.open(raw)


def _too_long(limit: float, name: str) -> DataError:
    return DataError(f"the text is longer than the limit of {limit / 1e9:.3g} GB. {limits.HOW_TO_RAISE}", name)


def _unreadable(error: Exception, name: str) -> DataError:
    return DataError(f"cannot be read: {getattr(error, 'strerror', None) or error}.", name)

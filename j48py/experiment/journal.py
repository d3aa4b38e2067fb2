"""Finished work, kept on disk beside the results file so that an interrupted experiment can carry on."""

import hashlib
import json
import os
import sys
import zlib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from j48py.core.errors import DataError
from j48py.core.files import FilePath, check_writable, write_atomically
from j48py.experiment.tasks import Figures, Outcome

FIRST_LINE = b"j48py experiment journal 1\n"
Finished = dict[tuple[str, int, int], Figures]  # by pair, run and fold


class Known(NamedTuple):
    """A data set, as it was when it was read."""

    name: str
    digest: str


@contextmanager
def open_journal(out: FilePath) -> Iterator["Journal"]:
    """For this run alone. The system lifts the lock when the process ends, however it does."""
    check_writable(out)
    path = Path(f"{out}.journal")
    try:
        stream = path.open("a+b")
    except OSError as error:
        raise DataError(f"cannot be written: {error.strerror}.", path) from error
    with stream:
        try:
            _lock(stream)
            path.stat()  # the run that held it may have removed it
        except (BlockingIOError, PermissionError, FileNotFoundError):
            message = "another experiment is writing these results. Let it finish, or choose another name."
            raise DataError(message, out) from None
        except OSError:
            pass  # some network drives have no locks
        try:
            yield Journal(Path(out), path, stream)
        finally:
            with suppress(OSError):
                if not path.stat().st_size:
                    path.unlink()


def _lock(stream: BinaryIO) -> None:
    if sys.platform == "win32":
        import msvcrt

        stream.seek(0)
        msvcrt.locking(stream.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)


class Journal:
    """Lines are only ever added, each with a checksum, so one that a kill cut short is simply passed over.

    It also holds a digest of each results file that it wrote, and will replace no other.
    """

    def __init__(self, out: Path, path: Path, stream: BinaryIO) -> None:
        self.out, self.path, self._stream = out, path, stream
        self.datasets: dict[str, list[Known]] = {}  # by their sources' labels: each form in which it was read
        self._digests: set[str] = set()
        self._work: list[dict[str, Any]] = []
        for entry in self._entries():
            if "results" in entry:
                self._digests.add(entry["results"])
            elif "datasets" in entry:
                for label, each in entry["datasets"].items():
                    self.datasets.setdefault(label, []).append(Known(*each))
            else:
                self._work.append(entry)
        self._refuse_foreign_results()

    def resume(self, pairs: Collection[str], runs: range, datasets: Mapping[str, Known]) -> Finished:
        """What is already done. An experiment may grow by schemes, data sets and runs, but not change or shrink."""
        if any(entry["pair"] not in pairs or entry["run"] not in runs for entry in self._work):
            raise DataError(
                "holds work on other data, schemes or settings, or by other code. Choose another name for the "
                f"results, or delete this file and {self.out.name} to start again.",
                self.path,
            )
        if news := {label: each for label, each in datasets.items() if self.datasets.get(label, [])[-1:] != [each]}:
            self._append({"datasets": news})
        finished: Finished = {}
        while self._work:
            entry = self._work.pop()
            for fold, values in enumerate(entry["rows"], entry["fold"]):
                finished[entry["pair"], entry["run"], fold] = dict(zip(entry["columns"], values, strict=True))
        return finished

    def record(self, outcome: Outcome) -> None:
        columns = list(outcome.figures[0])
        rows = [[figures[column] for column in columns] for figures in outcome.figures]
        self._append(
            {"pair": outcome.pair, "run": outcome.run, "fold": outcome.folds[0], "columns": columns, "rows": rows}
        )

    def write_results(self, text: str) -> None:
        self._refuse_foreign_results()
        self._append({"results": hashlib.sha256(text.encode()).hexdigest()})
        write_atomically(self.out, text)

    def _refuse_foreign_results(self) -> None:
        if self.out.exists() and not (self.out.is_file() and self._digest_of_results() in self._digests):
            raise DataError(
                "exists, and is not as this experiment wrote it. Choose another name, or move it away.", self.out
            )

    def _digest_of_results(self) -> str:
        with self.out.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()

    def _entries(self) -> Iterator[dict[str, Any]]:
        self._stream.seek(0)
        if self._stream.read(len(FIRST_LINE)) not in (FIRST_LINE, b""):
            raise DataError("is not an experiment's journal. Choose another name for the results.", self.path)
        for line in self._stream:
            checksum, _, content = line.rstrip().partition(b" ")
            if content and checksum == b"%08x" % zlib.crc32(content):
                yield json.loads(content)

    def _append(self, entry: dict[str, Any]) -> None:
        content = json.dumps(entry, separators=(",", ":")).encode()
        try:
            start = b"\n" if self._stream.seek(0, os.SEEK_END) else FIRST_LINE  # the break also ends a torn line
            self._stream.write(b"%s%08x %s" % (start, zlib.crc32(content), content))
            self._stream.flush()
        except OSError as error:
            raise DataError(f"cannot be written: {error.strerror}.", self.path) from error

"""Finished work, kept on disk beside the results file so that an interrupted experiment can carry on."""

import hashlib
import json
import zlib
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from j48py.core.errors import DataError
from j48py.core.files import FilePath, write_atomically
from j48py.experiment.tasks import Figures, Outcome

FIRST_LINE = b"j48py experiment journal 1\n"
Finished = dict[tuple[str, int, int], Figures]  # by pair, run and fold


class Journal:
    """Lines are only ever added, each with a checksum, so one that a kill cut short is simply passed over.

    It also holds a digest of each results file that it wrote, and will replace no other.
    """

    def __init__(self, out: FilePath) -> None:
        self.out, self.path = Path(out), Path(f"{out}.journal")
        self._digests: set[str] = set()

    def resume(self, pairs: Collection[str], runs: range) -> Finished:
        """What is already done. An experiment may grow by schemes, data sets and runs, but not change or shrink."""
        finished: Finished = {}
        for entry in self._entries():
            if "results" in entry:
                self._digests.add(entry["results"])
            elif entry["pair"] in pairs and entry["run"] in runs:
                for fold, values in enumerate(entry["rows"], entry["fold"]):
                    finished[entry["pair"], entry["run"], fold] = dict(zip(entry["columns"], values, strict=True))
            else:
                raise DataError(
                    "holds work on other data, schemes or settings, or by another version of j48py. Choose another "
                    f"name for the results, or delete this file and {self.out.name} to start again.",
                    self.path,
                )
        self._refuse_foreign_results()
        if not self.path.exists():
            write_atomically(self.path, FIRST_LINE)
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
        if not self.path.exists():
            return
        try:
            with self.path.open("rb") as stream:
                if stream.read(len(FIRST_LINE)) != FIRST_LINE:
                    raise DataError("is not an experiment's journal. Choose another name for the results.", self.path)
                for line in stream:
                    checksum, _, content = line.rstrip().partition(b" ")
                    if content and checksum == b"%08x" % zlib.crc32(content):
                        yield json.loads(content)
        except OSError as error:
            raise DataError(f"cannot be read: {error.strerror}.", self.path) from error

    def _append(self, entry: dict[str, Any]) -> None:
        content = json.dumps(entry, separators=(",", ":")).encode()
        try:
            with self.path.open("ab") as stream:
                stream.write(b"\n%08x %s" % (zlib.crc32(content), content))  # the break also ends a torn line
        except OSError as error:
            raise DataError(f"cannot be written: {error.strerror}.", self.path) from error

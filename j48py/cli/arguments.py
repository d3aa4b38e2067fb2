"""What the commands share in reading their arguments."""

import argparse
import glob
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NoReturn

from j48py.core.errors import DataError, OptionError
from j48py.core.files import check_writable, is_stream

_C45 = (".names", ".data", ".test")
_FILE_PATTERN = re.compile(r"[*?].*\.\w|[\\/].*\*")  # not a lone ? or *, which may be an option's value


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise OptionError(f"{message.rstrip('.')}. See: {self.prog} --help")


def make_parser(command: str, description: str) -> argparse.ArgumentParser:
    """A parser for `j48py COMMAND` whose errors are OptionErrors."""
    return _Parser(prog=f"j48py {command}", description=description, allow_abbrev=False)


def protect_inputs(inputs: Iterable[str | None], outputs: Iterable[str | None]) -> None:
    """Refuse, before any long work, an output that would replace an input, its partner or another output."""
    taken = [Path(path).resolve() for path in inputs if path]
    taken += [Path("/dev/stdin")] * Path("/dev/stdin").is_file()
    taken += [path.with_suffix(each) for path in taken if path.suffix.lower() in _C45 for each in _C45]
    for output in filter(None, outputs):
        path = Path(output).resolve()
        if any(path == each or (path.exists() and each.exists() and path.samefile(each)) for each in taken):
            raise OptionError(f"{output} is already in use by this command, and would be lost. Choose another name.")
        check_writable(output)
        if not is_stream(output):
            if not path.parent.is_dir():
                raise DataError("cannot be written: its folder does not exist. Make that first.", output)
            taken.append(path)


def expand_wildcards(words: Iterable[str]) -> list[str]:
    """Windows leaves `*.arff` to the program. A word that matches no file stays as it is."""
    return [
        path
        for word in words
        for path in (sorted(glob.glob(word.replace("[", "[[]"))) if _FILE_PATTERN.search(word) else []) or [word]  # noqa: PTH207
    ]

"""What the commands share in reading their arguments."""

import argparse
from collections.abc import Iterable
from pathlib import Path
from typing import NoReturn

from j48py.core.errors import DataError, OptionError


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise OptionError(f"{message.rstrip('.')}. See: {self.prog} --help")


def make_parser(command: str, description: str) -> argparse.ArgumentParser:
    """A parser for `j48py COMMAND` whose errors are OptionErrors."""
    return _Parser(prog=f"j48py {command}", description=description, allow_abbrev=False)


def protect_inputs(inputs: Iterable[str | None], outputs: Iterable[str | None]) -> None:
    """Refuse, before any long work, an output that would replace an input or another output."""
    taken = {Path(path).resolve() for path in inputs if path}
    for output in filter(None, outputs):
        path = Path(output).resolve()
        if path in taken:
            raise OptionError(f"{output} is already in use by this command, and would be lost. Choose another name.")
        if not path.parent.is_dir():
            raise DataError("cannot be written: its folder does not exist. Make that first.", output)
        taken.add(path)

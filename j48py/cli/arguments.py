"""The parser that the lower-case commands share."""

import argparse
from typing import NoReturn

from j48py.core.errors import OptionError


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise OptionError(f"{message.rstrip('.')}. See: {self.prog} --help")


def make_parser(command: str, description: str) -> argparse.ArgumentParser:
    """A parser for `j48py COMMAND` whose errors are OptionErrors."""
    return _Parser(prog=f"j48py {command}", description=description, allow_abbrev=False)

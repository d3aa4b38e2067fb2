"""Where the commands that write a table put it."""

import sys
from collections.abc import Iterable

from j48py.core.errors import OptionError
from j48py.core.kinds import integer, optional
from j48py.core.options import OptionHandler, option, with_options
from j48py.data.files import write_data


@with_options
class OutputOptions(OptionHandler):
    decimals: int | None = option(
        None,
        "-decimal",
        "Round numbers to so many decimals; Weka's is 6. Default: every digit.",
        optional(integer(0, 400)),
    )


def put(text: Iterable[str], path: str | None) -> None:
    if path is None:
        sys.stdout.writelines(text)
    else:
        write_data(path, text)


def input_path(given: str | None, name: str) -> str:
    """Standard input by default, unless the command would only sit waiting for the keyboard."""
    if given is None and (sys.stdin is None or sys.stdin.isatty()):
        raise OptionError(f"No data was given. Add -i FILE, or pipe it in. See: j48py {name} --help")
    return given or "-"

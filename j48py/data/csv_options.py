"""How a CSV file is to be read."""

from collections.abc import Iterable
from typing import Any

from j48py.core.errors import OptionError


class CsvOptions:
    """The options of `read`, checked. `nominal_if_whole` is a column to make nominal if it holds only whole numbers."""

    def __init__(
        self,
        delimiter: str | None,
        quote: str,
        missing: str | Iterable[str],
        skip_rows: int,
        header: bool,
        nominal: str | int | Iterable[str | int],
        nominal_if_whole: str | int | None = None,
    ) -> None:
        self.delimiter = "\t" if delimiter in ("\\t", "tab") else delimiter
        self.quote, self.skip_rows, self.header, self.nominal_if_whole = quote, skip_rows, header, nominal_if_whole
        self.missing = frozenset(str(each).strip() for each in _several(missing))
        self.nominal: tuple[str | int, ...] = _several(nominal)
        if self.delimiter is not None and (
            self.delimiter not in tuple("\t ,;:|!#$%&*/=@^_~") or self.delimiter == quote
        ):
            raise OptionError(f"The delimiter must be one character, such as , ; | or a tab, not {delimiter!r}.")
        if quote not in ('"', "'", ""):
            raise OptionError(f"The quote must be \" or ', or empty for none, not {quote!r}.")
        if not isinstance(skip_rows, int) or skip_rows < 0:
            raise OptionError(f"The rows to skip must be a whole number, 0 or more, not {skip_rows!r}.")
        if not isinstance(header, bool):
            raise OptionError(f"header must be True or False, not {header!r}.")

    @property
    def quote_code(self) -> int:
        return ord(self.quote) if self.quote else -1


def _several(given: Any) -> tuple[Any, ...]:
    if given is None:
        return ()
    return (given,) if isinstance(given, str) or not hasattr(given, "__iter__") else tuple(given)

"""How a file is to be read."""

from typing import Any

import attrs

from j48py.core.errors import DataError, OptionError
from j48py.data.dates import split_pattern


def _several(given: Any) -> tuple[Any, ...]:
    if given is None:
        return ()
    return (given,) if isinstance(given, str) or not hasattr(given, "__iter__") else tuple(given)


def _markers(given: Any) -> frozenset[str]:
    return frozenset(str(each).strip() for each in _several(given))


def _delimiter(given: str | None) -> str | None:
    return "\t" if given in ("\\t", "tab") else given


@attrs.frozen(kw_only=True)
class CsvOptions:
    """The options of `read`, checked. `nominal_if_whole` is a column to make nominal if it holds only whole numbers."""

    delimiter: str | None = attrs.field(default=None, converter=_delimiter)
    quote: str = '"'
    missing: frozenset[str] = attrs.field(default=(), converter=_markers)
    skip_rows: int = 0
    header: bool | None = None
    nominal: tuple[str | int, ...] = attrs.field(default=(), converter=_several)
    decimal_mark: str | None = None
    date_format: str | None = None
    sheet: str | None = None
    nominal_if_whole: str | int | None = None

    def __attrs_post_init__(self) -> None:
        if self.delimiter not in (None, *"\t ,;:|!#$%&*/=@^_~"):
            raise OptionError(f"The delimiter must be one character, such as , ; | or a tab, not {self.delimiter!r}.")
        if self.quote not in ('"', "'", ""):
            raise OptionError(f"The quote must be \" or ', or empty for none, not {self.quote!r}.")
        if not isinstance(self.skip_rows, int) or self.skip_rows < 0:
            raise OptionError(f"The rows to skip must be a whole number, 0 or more, not {self.skip_rows!r}.")
        if not isinstance(self.header, bool | None):
            raise OptionError(f"header must be True or False, not {self.header!r}.")
        if self.decimal_mark not in (None, ".", ","):
            raise OptionError(f"The decimal mark must be . or , and not {self.decimal_mark!r}.")
        if self.date_format is not None:
            try:
                split_pattern(self.date_format)
            except (DataError, TypeError, AttributeError):
                message = f"The date format must be one of Java's, such as 'd/M/yyyy', not {self.date_format!r}."
                raise OptionError(message) from None

    @property
    def has_names(self) -> bool:
        return self.header is not False

    @property
    def quote_code(self) -> int:
        return ord(self.quote) if self.quote else -1

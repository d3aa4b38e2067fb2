"""Reads an ARFF file up to @data."""

import math
import re

from j48py.core.errors import DataError
from j48py.data.cells import excerpt, parse_number
from j48py.data.dates import split_pattern
from j48py.data.escapes import unquote
from j48py.data.header import DEFAULT_DATE_FORMAT, Attribute
from j48py.data.limits import MAX_ATTRIBUTES, TOO_WIDE
from j48py.data.text_file import TextFile
from j48py.kernels.io.arff_rows import BadRow, skip_empty_lines, split_line

_NUMERIC = re.compile(r"(?:numeric|real|integer)(?:[\[(].*)?", re.DOTALL)
UNCLOSED_QUOTE = "a quote is never closed. Close it on the same line; within quotes, write a quote as \\'."


class HeaderReader:
    """Reads `relation_name` and `attributes`, and leaves `position` where the rows start."""

    def __init__(self, file: TextFile) -> None:
        self.file, self.position, self._start = file, 0, 0
        self.attributes: list[Attribute] = []
        try:
            self._read()
        except BadRow:
            raise file.error(UNCLOSED_QUOTE, self._start) from None
        except UnicodeDecodeError:
            raise file.error(file.not_text(), self._start) from None
        except DataError as error:
            raise (error if error.path else file.error(error.message, self._start)) from None

    def _next_line(self) -> list[str]:
        """The tokens of the next line that has any, with their quotes."""
        file = self.file
        start = self._start = skip_empty_lines(file.text, self.position)
        while start == len(file.text):
            if not file.advance():
                raise DataError("the file ends before @data. It needs @relation, @attribute lines, then @data.")
            start = self._start = skip_empty_lines(file.text, 0)
        tokens: list[str] = []
        self.position = split_line(file.text, start, tokens)
        return tokens

    def _read(self) -> None:
        tokens = self._next_line()
        if tokens[0].lower() != "@relation" or len(tokens) < 2:
            raise self._unexpected("@relation and a name")
        self.relation_name = " ".join(map(unquote, tokens[1:]))
        names = set()
        while (keyword := (tokens := self._next_line())[0].lower()) == "@attribute":
            attribute = self._attribute(tokens)
            if attribute.name in names:
                raise DataError(f"there is already an attribute {excerpt(attribute.name)}. Rename one of them.")
            names.add(attribute.name)
            self.attributes.append(attribute)
            if len(names) > MAX_ATTRIBUTES:
                raise DataError(TOO_WIDE)
        if keyword != "@data" or not names:
            raise self._unexpected("@attribute or @data" if names else "@attribute")
        self.position = self._start + len(tokens[0])  # as in Weka, a row may follow on the same line

    def _unexpected(self, wanted: str) -> DataError:
        line = self.file.line_text(self._start)
        if "\0" in line:
            return DataError(self.file.not_text())
        return DataError(f"expected {wanted}, not {excerpt(line)}. In ARFF, a comment starts with %.")

    def _attribute(self, tokens: list[str]) -> Attribute:
        if len(tokens) < 3 or tokens[1] in ("{", "}"):
            raise self._unexpected("a name and a type after @attribute")
        name, rest = unquote(tokens[1]), tokens[3:]
        if tokens[2] == "{":
            labels, rest = self._labels(name, rest)
            return Attribute(name, "nominal", labels, DEFAULT_DATE_FORMAT, _weight(name, rest))
        kind = tokens[2].lower()
        if kind in ("numeric", "real") and not rest:
            return Attribute(name)
        kind = unquote(kind)
        if _NUMERIC.fullmatch(kind):
            return Attribute(name, weight=_weight(name, rest))
        if kind == "string":
            return Attribute(name, "string", weight=_weight(name, rest))
        if kind == "date":
            pattern = unquote(rest.pop(0)) if rest and rest[0] != "{" else DEFAULT_DATE_FORMAT
            split_pattern(pattern)
            return Attribute(name, "date", (), pattern, _weight(name, rest))
        if kind == "relational":
            raise DataError(f"{excerpt(name)} is relational, which no scheme here takes. Flatten or remove it.")
        raise DataError(
            f"{excerpt(unquote(tokens[2]))} is not a type for {excerpt(name)}. Use numeric, string, date or "
            "{labels}, and put a name with blanks in quotes."
        )

    def _labels(self, name: str, tokens: list[str]) -> tuple[list[str], list[str]]:
        """The labels up to the closing brace, on whichever line it is, and the tokens after it."""
        labels: list[str] = []
        first_line = 0
        while "}" not in tokens:
            labels += tokens
            first_line = first_line or self.file.line(self._start)
            tokens = self._next_line()
            if tokens[0].lower() in ("@attribute", "@data"):
                raise DataError(
                    f"the labels of {excerpt(name)} have no closing }}. Add it.", self.file.name, first_line
                )
        end = tokens.index("}")
        labels += tokens[:end]
        if "{" in labels:
            raise DataError(f"there is a {{ among the labels of {excerpt(name)}. Put that label in quotes.")
        return [unquote(label) if label[0] in "'\"" else label for label in labels], tokens[end + 1 :]


def _weight(name: str, tokens: list[str]) -> float:
    if not tokens or tokens[0] != "{":
        return 1.0
    weight = parse_number(unquote(tokens[1])) if tokens[2:3] == ["}"] else None
    if weight is None or not 0 <= weight < math.inf:
        raise DataError(
            f"braces after the type of {excerpt(name)} are its weight: one finite number, not negative. If they are "
            "labels, leave out the type."
        )
    return weight

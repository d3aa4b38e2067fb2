"""How each database writes names and constants, and reads a column as the model would."""

import math
from collections.abc import Iterable, Mapping
from typing import ClassVar

import numpy as np

from j48py.core.errors import J48pyError


class Dialect:
    """The `column` that a method takes is a quoted name, of whatever type the table gave it."""

    greatest: ClassVar[str] = "GREATEST"
    ignores_case: ClassVar[bool] = True
    has_intervals: ClassVar[bool] = True
    # Ends the query of a `let`, so that it runs once and is not copied to each place that uses it.
    fence: ClassVar[str] = ""

    def name(self, name: str) -> str:
        return quoted(name, '"')

    def text(self, text: str) -> str:
        return quoted(text, "'")

    def let(self, scope: str, values: Mapping[str, str], body: str) -> str:
        """The body, in which `bound` gives these values by name. Each is worked out once."""
        names, cells = ", ".join(map(self.name, values)), ",\n  ".join(values.values())
        return f"(WITH {scope} ({names}) AS (SELECT\n  {cells}{self.fence})\nSELECT {body} FROM {scope})"

    def bound(self, scope: str, name: str) -> str:
        return self.name(name)

    def label(self, label: str | float) -> str:
        """As it was given: text, a boolean, an integer or a float."""
        if isinstance(label, str):
            return self.text(label)
        return self.number(label) if isinstance(label, float) else str(label).upper()

    def number(self, x: float) -> str:
        """A constant of double precision, or NULL for NaN."""
        raise NotImplementedError

    def as_number(self, column: str, thresholds: Iterable[float]) -> str:
        """A 32-bit column cannot hold most thresholds, so the nearest value that it can hold stands for each."""
        value = f"NULLIF(CAST({column} AS FLOAT8), CAST('NaN' AS FLOAT8))"
        pairs = [f"WHEN {self.number(near)} THEN {self.number(exact)}" for near, exact in _in_32_bits(thresholds)]
        if not pairs:
            return value
        return f"COALESCE(CASE WHEN {self.has_32_bits(column)} THEN CASE {value} {' '.join(pairs)} END END, {value})"

    def has_32_bits(self, column: str) -> str:
        raise NotImplementedError

    def as_milliseconds(self, column: str) -> str:
        """Since 1970, or the length of an interval. A time without a zone is in UTC."""
        raise NotImplementedError

    def has_zone(self, column: str) -> str:
        raise NotImplementedError

    def label_as_number(self, column: str) -> str:
        """NULL if it is not one."""
        raise NotImplementedError

    def label_in_utc(self, column: str) -> str:
        """The text of a time that has a zone, which would otherwise be written in the connection's zone."""
        moment = f"CAST(CAST({column} AS TEXT) AS TIMESTAMPTZ) AT TIME ZONE 'UTC'"
        return f"CASE WHEN {self.has_zone(column)} THEN CAST({moment} AS TEXT) END"


class SQLite(Dialect):
    greatest = "MAX"
    has_intervals = False

    def name(self, name: str) -> str:
        """In double quotes, the name of a column that is absent would be taken for text."""
        return quoted(name, "`")

    def number(self, x: float) -> str:
        """SQLite rounds twice as it reads a number, so the shortest digits can give its neighbour."""
        if not math.isfinite(x):
            return "NULL" if math.isnan(x) else "9e999" if x > 0 else "-9e999"
        return repr(float(x)) if abs(x) < 1e11 and round(x, 4) == x else f"{x:#.18g}"

    def as_number(self, column: str, thresholds: Iterable[float]) -> str:
        return f"COALESCE({self.label_as_number(column)}, {self._missing_or_error(column, 'a number')})"

    def as_milliseconds(self, column: str) -> str:
        seconds = f"strftime('%s', {self._without_fraction(column)})"
        fraction = f"CASE substr({column}, 20, 1) WHEN '.' THEN round(substr({column}, 20, 7) * 1e6) ELSE 0 END"
        return (
            f"COALESCE(CASE WHEN typeof({column}) <> 'text' THEN CAST({column} AS REAL) "
            f"WHEN {column} LIKE '____-__-__%' THEN ({seconds} * 1e6 + {fraction}) / 1e3 END, "
            f"{self._missing_or_error(column, 'an ISO date')})"
        )

    def has_zone(self, column: str) -> str:
        return f"typeof({column}) <> 'text' OR substr({column}, 11) GLOB '*[-+Z]*'"

    def label_as_number(self, column: str) -> str:
        return f"CASE WHEN CAST({column} AS NUMERIC) = {column} THEN CAST({column} AS REAL) END"

    def label_in_utc(self, column: str) -> str:
        decimals = f"substr(printf('%.6f', substr({column}, 20, 7)), 2)"
        fraction = f"CASE substr({column}, 20, 1) WHEN '.' THEN {decimals} ELSE '' END"
        moment = f"datetime({self._without_fraction(column)}) || {fraction}"
        return f"CASE WHEN {column} LIKE '____-__-__%' THEN {moment} END"

    def _without_fraction(self, column: str) -> str:
        """The fraction of a second is read apart, because SQLite's functions would round it."""
        return f"substr({column}, 1, 19) || ltrim(substr({column}, 20), '.0123456789')"

    def _missing_or_error(self, column: str, wanted: str) -> str:
        """SQLite has no function that raises an error, but it quotes a wrong JSON path in one."""
        return f"CASE WHEN trim({column}) NOT IN ('', '?') THEN json_extract('0', 'not {wanted}: ' || {column}) END"


class DuckDB(Dialect):
    def let(self, scope: str, values: Mapping[str, str], body: str) -> str:
        """By a list of one item. A subquery would become a join, which gives a large table's rows in another order."""
        fields = ",\n  ".join(f"{self.text(name)}: {value}" for name, value in values.items())
        return f"[{body}\nFOR {scope} IN [{{\n  {fields}}}]][1]"

    def bound(self, scope: str, name: str) -> str:
        return f"{scope}[{self.text(name)}]"

    def number(self, x: float) -> str:
        """Without an exponent it would be a decimal, and products of those overflow."""
        text = repr(float(x))
        if not math.isfinite(x):
            return "CAST(NULL AS FLOAT8)" if math.isnan(x) else f"CAST('{text}' AS FLOAT8)"
        return text if "e" in text else f"{text}e0"

    def has_32_bits(self, column: str) -> str:
        return f"typeof({column}) = 'FLOAT'"

    def as_milliseconds(self, column: str) -> str:
        return f"epoch_us({column}) / 1e3"

    def has_zone(self, column: str) -> str:
        return f"typeof({column}) = 'TIMESTAMP WITH TIME ZONE'"

    def label_as_number(self, column: str) -> str:
        return f"TRY_CAST(CAST({column} AS TEXT) AS FLOAT8)"


class PostgreSQL(Dialect):
    ignores_case = False
    fence = " OFFSET 0"

    def text(self, text: str) -> str:
        """What a backslash means in plain quotes depends on the server's settings."""
        return "E" + super().text(text.replace("\\", "\\\\")) if "\\" in text else super().text(text)

    def number(self, x: float) -> str:
        if not math.isfinite(x):
            return "NULL::float8" if math.isnan(x) else "'Infinity'::float8" if x > 0 else "'-Infinity'::float8"
        return f"{float(x)!r}::float8"

    def has_32_bits(self, column: str) -> str:
        return f"pg_typeof({column}) = 'real'::regtype"

    def as_milliseconds(self, column: str) -> str:
        return f"round(EXTRACT(EPOCH FROM {column}) * 1000000)::float8 / 1000"

    def has_zone(self, column: str) -> str:
        return f"pg_typeof({column}) = 'timestamptz'::regtype"

    def label_as_number(self, column: str) -> str:
        text = f"CAST({column} AS TEXT)"
        return f"CASE WHEN {text} ~ '^-?[0-9]{{1,99}}([.][0-9]{{1,99}})?(e[-+]?[0-9][0-9]?)?$' THEN {text}::float8 END"


DIALECTS = {"sqlite": SQLite(), "duckdb": DuckDB(), "postgresql": PostgreSQL()}


def quoted(text: str, quote: str) -> str:
    if "\0" in text:
        raise J48pyError(f"SQL cannot hold the NUL character in {text!r}. Rename it, and train again.")
    return quote + text.replace(quote, quote * 2) + quote


def _in_32_bits(thresholds: Iterable[float]) -> list[tuple[float, float]]:
    """(rounded, exact) where they differ. A threshold halfway between two 32-bit values already tells them apart."""
    exact = np.array(sorted(thresholds), np.float64)
    with np.errstate(all="ignore"):
        near = exact.astype(np.float32).astype(np.float64)
        opposite = 2 * exact - near
        wanted = np.isfinite(near) & (opposite.astype(np.float32) != opposite)
    return list(dict(zip(near[wanted].tolist(), exact[wanted].tolist(), strict=True)).items())

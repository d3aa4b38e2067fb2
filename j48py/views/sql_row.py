"""The columns that a tree uses, in SQL: a query that reads each once, and tests and formulas on its result."""

import functools
import math
import re
from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import Any

import numpy as np

from j48py.core.errors import J48pyError
from j48py.data.header import Attribute
from j48py.data.instances import Floats
from j48py.linear.model import LinearModel
from j48py.models.trees.tree_model import TreeModel
from j48py.views.columns import Column, tree_columns
from j48py.views.conditions import Condition, Conditions
from j48py.views.exporting import by_place, clock_changes, label_places, labels_by_number, steps
from j48py.views.sql_dialects import Dialect
from j48py.views.subjects import with_parents

_ROW = "j48py_row"
_TIME = re.compile(r"(\d{4}-\d\d-\d\d)? ?(\d\d:\d\d:\d\d)?(?:\.(\d{1,6}))?")  # see data.labels.plain
_LONGEST_CHAIN = 50  # databases count each operator of a chain as a level, and allow 1,000


class SqlRow:
    """Under its own name, each column becomes a number, a known label, or NULL.

    Where the tree computes with labels, they become their places, so that a set of them is a few ranges.
    """

    def __init__(self, tree: TreeModel, dialect: Dialect) -> None:
        self.header, self.dialect, self.columns = tree.header, dialect, tree_columns(tree)
        self.thresholds: dict[int, set[float]] = {}  # by each column that is used
        computed: dict[int, Column] = {}
        for node, parent in with_parents(tree.root):
            if node.sons:
                column, threshold = self.columns[node.split.att_index], node.split.threshold
                self.thresholds.setdefault(column.source, set()).update(() if threshold is None else [threshold])
                computed |= {node.split.att_index: column} if column.of_label else {}
            elif isinstance(answer := node.prediction(parent), LinearModel):
                computed |= {index: self.columns[index] for index in answer.attributes}
        self.places = label_places(self.header, computed.values())
        self.thresholds = {source: set[float]() for source in self.places} | self.thresholds
        self._recoded = {
            index: np.array(by_place(column, self.header.attributes[column.source], self.places[column.source]))
            for index, column in computed.items()
        }
        if dialect.ignores_case:
            self._refuse_twins()

    def _refuse_twins(self) -> None:
        counts = Counter(each.name.encode().lower() for each in self.header.attributes)
        for name in (self.header.attributes[source].name for source in self.thresholds):
            if counts[name.encode().lower()] > 1:
                raise J48pyError(
                    f"{type(self.dialect).__name__} cannot tell {name!r} from a column whose name differs only in its "
                    "capitals. Rename one, and train again."
                )

    @functools.cached_property
    def _cells(self) -> dict[str, str]:
        return {self.header.attributes[source].name: self._read(source) for source in sorted(self.thresholds)}

    def select(self, expression: str) -> str:
        """The expression, with these columns in place of the table's."""
        return self.dialect.let(_ROW, self._cells, expression) if self._cells else expression

    def _cell(self, attribute: Attribute) -> str:
        return self.dialect.bound(_ROW, attribute.name)

    def _read(self, source: int) -> str:
        attribute, dialect = self.header.attributes[source], self.dialect
        column = dialect.name(attribute.name)
        if attribute.is_duration:
            return self._read_duration(attribute, column)
        if attribute.is_nominal:
            return self._read_label(attribute, column, self.places.get(source))
        if attribute.type == "date":
            return self._read_date(attribute, column)
        return dialect.as_number(column, self.thresholds[source])

    def _read_duration(self, attribute: Attribute, column: str) -> str:
        if attribute.is_nominal or not self.dialect.has_intervals:
            fault = "spells them its own way" if self.dialect.has_intervals else "does not know their unit"
            raise J48pyError(
                f"{attribute.name!r} holds time differences, and {type(self.dialect).__name__} {fault}. Make the "
                "column plain numbers, such as seconds, both for training and in the database."
            )
        return self.dialect.as_milliseconds(column)

    def _read_date(self, attribute: Attribute, column: str) -> str:
        """In a model from Weka, a time that names no zone is on the clock of the machine that saved it."""
        dialect, changes = self.dialect, clock_changes(attribute.time_zone)
        if not changes:
            return dialect.as_milliseconds(column)
        given = {"time": dialect.as_milliseconds(column), "has_zone": dialect.has_zone(column)}
        time, has_zone = (dialect.bound("j48py_time", name) for name in given)
        cases = (f"WHEN {time} >= {dialect.number(at)} THEN {dialect.number(ahead)}" for at, ahead in reversed(changes))
        return dialect.let("j48py_time", given, f"{time} - CASE WHEN {has_zone} THEN 0 {' '.join(cases)} END")

    def _read_label(self, attribute: Attribute, column: str, places: dict[str, int] | None) -> str:
        """As the model does: by its very text, then without the blanks around it, then as a boolean or a number."""
        dialect, text = self.dialect, f"CAST({column} AS TEXT)"
        bare = {spelling: attribute.values[code] for spelling, code in attribute.plain_codes.items()}
        odd = {label: label for label in attribute.values if label != label.strip() or bare.get(label) != label}
        truths = {word: bare.pop(word) for word in ("false", "true") if word in bare}
        # SQLite keeps a boolean as a number.
        numbers = {float(word == "true"): label for word, label in truths.items()} | labels_by_number(attribute)
        times = _other_spellings_of_times(bare)
        look_ups: list[tuple[str, dict[Any, str]]] = [
            (text, odd),
            (f"TRIM({text})", times | bare),
            (dialect.label_in_utc(column), {text: label for text, label in times.items() if " " in text}),
            (f"LOWER(TRIM({text}))", truths),
            (dialect.label_as_number(column), numbers),
        ]

        def case(key: str, table: dict[Any, str]) -> str:
            found = {dialect.label(cell): places[to] if places else dialect.text(to) for cell, to in table.items()}
            return f"CASE {key} {' '.join(f'WHEN {cell} THEN {result}' for cell, result in found.items())} END"

        return chain(",", (case(key, table) for key, table in look_ups if table), "COALESCE") or "NULL"

    def passes(self, condition: Condition) -> str:
        """Whether all of a row passes."""
        if condition.missing_share != 1:
            return self._test(condition)
        missing = f"{self._cell(condition.attribute)} IS NULL"
        return missing if condition.labels == () else f"({self._test(condition)} OR {missing})"

    def share(self, condition: Condition) -> str:
        """How much of a row passes."""
        name, share = self._cell(condition.attribute), self.dialect.number(condition.missing_share)
        return f"CASE WHEN {name} IS NULL THEN {share} WHEN {self._test(condition)} THEN 1 ELSE 0 END"

    def _test(self, condition: Condition) -> str:
        """Not true of a missing value."""
        attribute, labels = condition.attribute, condition.labels
        name = self._cell(attribute)
        if labels is None:
            signs = (">=", "<") if condition.strict else (">", "<=")
            bounds = zip(signs, (condition.low, condition.high), strict=True)
            return " AND ".join(f"{name} {sign} {self.dialect.number(at)}" for sign, at in bounds if at is not None)
        if not labels:
            return "1 = 0"
        if places := self.places.get(self.header.indices[attribute.name]):
            numbered = enumerate(sorted(places[label] for label in labels))
            runs = [[place for _, place in run] for _, run in groupby(numbered, lambda pair: pair[1] - pair[0])]
            return f"({chain('OR', (f'{name} BETWEEN {run[0]} AND {run[-1]}' for run in runs))})"
        if len(labels) == 1:
            return f"{name} = {self.dialect.text(labels[0])}"
        others = sorted(set(attribute.values).difference(labels))
        sign, listed = ("NOT IN", others) if 0 < len(others) < len(labels) else ("IN", list(labels))
        return f"{name} {sign} ({', '.join(map(self.dialect.text, listed))})"

    def formula(self, model: LinearModel, conditions: Conditions) -> str:
        """For the rows that meet the conditions. All the terms from one nominal column become one look-up."""
        number, terms = self.dialect.number, []
        effects: dict[int, Floats] = {}  # by place, and last that of a missing value
        for index, coefficient, own_fill in model.terms():
            column = self.columns[index]
            attribute = self.header.attributes[column.source]
            fill = own_fill if math.isnan(column.fill) else column.fill  # a filter's comes first
            if attribute.is_nominal:
                effect = coefficient * np.append(self._recoded[index], fill)
                effects[column.source] = effects.get(column.source, 0) + effect
            else:
                name = self._cell(attribute)
                value = name if math.isnan(fill) else f"COALESCE({name}, {number(fill)})"
                terms.append(f"{number(coefficient)} * {value}")
        terms += (self._effect(source, each.tolist(), conditions.get(source)) for source, each in effects.items())
        return chain("+", [*terms, number(model.intercept)])

    def _effect(self, source: int, effects: list[float], condition: Condition | None) -> str:
        name, number = self._cell(self.header.attributes[source]), self.dialect.number
        places = self.places[source]
        possible = sorted(places[label] for label in (condition and condition.labels) or places)
        first, *later = steps((place, effects[place]) for place in possible)
        cases = "".join(f" WHEN {name} >= {place} THEN {number(effect)}" for place, effect in reversed(later))
        return f"CASE WHEN {name} IS NULL THEN {number(effects[-1])}{cases} ELSE {number(first[1])} END"


def _other_spellings_of_times(labels: dict[str, str]) -> dict[str, str]:
    """SQLite is given all six decimals of a second, and the other databases drop the zeros at their end."""
    spellings: dict[str, str] = {}
    for time in filter(None, map(_TIME.fullmatch, labels)):
        day, clock, fraction = time.groups("")
        if day or clock:
            full = f"{day} {clock or '00:00:00'}.{fraction:0<6}".lstrip()
            for text in (full, full.rstrip("0").removesuffix(".")):
                spellings[text] = spellings[text.replace(" ", "T")] = labels[time[0]]
    return spellings


def chain(operator: str, operands: Iterable[str], function: str = "") -> str:
    """Joined by an operator, or as the arguments of a function that may be applied to its own results."""
    parts, joint = list(operands), ", " if function else f" {operator} "
    while len(parts) > (1 if function else _LONGEST_CHAIN):
        groups = [parts[at : at + _LONGEST_CHAIN] for at in range(0, len(parts), _LONGEST_CHAIN)]
        parts = [f"{function}({joint.join(group)})" if group[1:] else group[0] for group in groups]
    return joint.join(parts)

"""A tree as one SQL expression."""

import math
from collections.abc import Iterable

from j48py.core.errors import J48pyError
from j48py.data.header import Attribute, Header
from j48py.linear.model import LinearModel
from j48py.views.columns import Column, linear_terms, tree_columns
from j48py.views.conditions import Condition, Conditions, leaf_conditions
from j48py.views.subjects import Answer, best_class, exportable, votes

_LONGEST_CHAIN = 50  # SQLite counts each operator of a chain as a level, and allows 1,000
_ROUNDING = 1e-12  # a database adds in an order of its own, so a tie can be off by about this

_MIXED_NUMBER = """\
  ELSE (  /* a tested value is missing: add up the leaves, each by the share of the row that reaches it */
    WITH j48py_votes (score) AS (VALUES
{rows})
    SELECT SUM(score) FROM j48py_votes)"""
_MIXED_CLASS = """\
  ELSE (  /* a tested value is missing: each leaf votes, by the share of the row that reaches it */
    WITH j48py_votes (place, label, score) AS (VALUES
{rows})
    SELECT label FROM (
      SELECT place, label, SUM(score) AS total, MAX(SUM(score)) OVER () AS best FROM j48py_votes GROUP BY place, label
    ) AS totals WHERE total > 0 AND best - total <= {margin!r} ORDER BY place LIMIT 1)"""


def to_sql(model: object) -> str:
    """A CASE expression over columns named as the attributes. NULL is missing, and an unknown label gives NULL."""
    tree = exportable(model, "to_sql")
    header, columns = tree.header, tree_columns(tree)
    labels = header.class_attribute.values
    leaves = [(conditions, votes(leaf, parent)) for conditions, leaf, parent in leaf_conditions(tree)]

    def result(answer: Answer) -> str:
        if isinstance(answer, LinearModel) or not labels:
            return _formula(answer, columns, header)
        return _text(labels[best_class(answer, tree.tie_margin)]) if any(answer) else "NULL"

    lines = ["CASE"]
    for attribute in _nominal_inputs(leaves, columns, header):
        lines.append(f"  WHEN {_name(attribute)} NOT IN ({', '.join(map(_text, attribute.values))}) THEN NULL")
    for conditions, answer in leaves:
        tests = _chain("AND", map(_whole_test, conditions.values())) or "1 = 1"
        lines.append(f"  WHEN {tests} THEN {result(answer)}")
    if any(0 < each.missing_share < 1 for conditions, _ in leaves for each in conditions.values()):
        rows = []
        for conditions, answer in leaves:
            share = _chain("*", map(_share, conditions.values()))
            if isinstance(answer, LinearModel) or not labels:
                rows.append(f"({share} * ({result(answer)}))")
            else:
                rows += (f"({i}, {_text(labels[i])}, {share} * {_number(p)})" for i, p in enumerate(answer) if p)
        mixed = _MIXED_CLASS if labels else _MIXED_NUMBER
        lines.append(mixed.format(rows=",\n".join(f"      {row}" for row in rows), margin=tree.tie_margin or _ROUNDING))
    return "\n".join([*lines, "END"])


def _nominal_inputs(
    leaves: list[tuple[Conditions, Answer]], columns: dict[int, Column], header: Header
) -> list[Attribute]:
    used: set[int] = set()
    for conditions, answer in leaves:
        used.update(conditions)
        if isinstance(answer, LinearModel):
            used.update(columns[index].source for index in answer.attributes)
    return [header.attributes[index] for index in sorted(used) if header.attributes[index].values]


def _test(condition: Condition) -> str:
    """For a value that is not missing."""
    name = _name(condition.attribute)
    if condition.labels is not None:
        labels = list(map(_text, condition.labels))
        return "1 = 0" if not labels else f"{name} IN ({', '.join(labels)})" if labels[1:] else f"{name} = {labels[0]}"
    bounds = zip((">=", "<") if condition.strict else (">", "<="), (condition.low, condition.high), strict=True)
    return " AND ".join(f"{name} {sign} {_number(bound)}" for sign, bound in bounds if bound is not None)


def _whole_test(condition: Condition) -> str:
    """Whether all of a row passes."""
    if condition.missing_share != 1:
        return _test(condition)
    missing = f"{_name(condition.attribute)} IS NULL"
    return missing if condition.labels == () else f"({_test(condition)} OR {missing})"


def _share(condition: Condition) -> str:
    """How much of a row passes."""
    missing = f"WHEN {_name(condition.attribute)} IS NULL THEN {_number(condition.missing_share)}"
    return f"CASE {missing} WHEN {_test(condition)} THEN 1 ELSE 0 END"


def _formula(answer: Answer, columns: dict[int, Column], header: Header) -> str:
    if not isinstance(answer, LinearModel):
        return _number(answer[0])
    terms = [f"{_number(c)} * {_value(column, header)}" for column, c in linear_terms(answer, columns)]
    return _chain("+", [*terms, _number(answer.intercept)])


def _value(column: Column, header: Header) -> str:
    attribute = header.attributes[column.source]
    value = _name(attribute)
    if attribute.is_nominal:
        pairs = zip(attribute.values, column.of_label or range(attribute.num_values), strict=True)
        value = f"CASE {value} {' '.join(f'WHEN {_text(label)} THEN {code:g}' for label, code in pairs)} END"
    return value if math.isnan(column.fill) else f"COALESCE({value}, {_number(column.fill)})"


def _chain(operator: str, operands: Iterable[str]) -> str:
    parts, joint = list(operands), f" {operator} "
    while len(parts) > _LONGEST_CHAIN:
        parts = [f"({joint.join(parts[at : at + _LONGEST_CHAIN])})" for at in range(0, len(parts), _LONGEST_CHAIN)]
    return joint.join(parts)


def _number(x: float) -> str:
    return {"nan": "NULL", "inf": "9e999", "-inf": "-9e999"}.get(text := repr(float(x)), text)


def _name(attribute: Attribute) -> str:
    return _quoted(attribute.name, '"')


def _text(label: str) -> str:
    return _quoted(label, "'")


def _quoted(text: str, quote: str) -> str:
    if "\0" in text:
        raise J48pyError(f"SQL cannot hold the NUL character in {text!r}. Rename it, and train again.")
    return quote + text.replace(quote, quote * 2) + quote

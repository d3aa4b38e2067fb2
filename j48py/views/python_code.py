"""A tree as a Python function that needs nothing but Python."""

import builtins
import keyword
import math
from typing import Any

from j48py.core.errors import OptionError
from j48py.data.header import Attribute
from j48py.linear.model import LinearModel
from j48py.trees.node import Node
from j48py.views.columns import Column, tree_columns
from j48py.views.exporting import by_place, clock_changes, exportable, label_places, labels_by_number, steps, votes
from j48py.views.subjects import Answer, with_parents

# The tree is a table, because Python refuses 100 nested ifs and a missing value takes several branches at once.
# The sums run in the model's own order, so that even ties fall the same way.
_TEMPLATE = '''\
def {name}(row):
    """{summary}

    The row maps column names to numbers, dates and labels. None, NaN and an unknown label are missing values.
    """
    import contextlib, datetime, re, unicodedata

    # The row's columns: each one's type, its labels' places, their places by other spellings, and its clock changes.
    columns = {{
{columns}
    }}
    # What the tree sees: (column, its value if missing, None or the places from which it has each value).
    attributes = (
{attributes}
    )
    # A test: ("test", attribute, the first son's greatest value or each label's son, sons, shares if missing).
    # A leaf: ("leaf", answers, terms), each term being (attribute, coefficient, if missing).
    nodes = (
{nodes}
    )

    def plain(text):
        bare = re.sub("\\ufeff|\\xef\\xbb\\xbf", "", text)
        bare = unicodedata.normalize("NFC", bare).replace("\\xa0", " ").strip()
        if len(bare) > 1 and bare[0] == bare[-1] != text[0] and bare[0] in "'\\"":
            bare = bare[1:-1]
        if time := re.fullmatch(r"(?:(?:0|(-?\\d+)) days?,? \\+?)?(\\d\\d?:\\d\\d:\\d\\d)(\\.\\d+)?", bare):
            days, clock, fraction = time.groups("")
            return (days and days + " days ") + clock.zfill(8) + fraction.rstrip("0").rstrip(".")
        if re.fullmatch(r"\\d\\d\\d\\d-\\d\\d-\\d\\d[T ]\\d\\d:\\d\\d[-+:.\\dZ]*", bare):
            with contextlib.suppress(ValueError, OverflowError):
                time = datetime.datetime.fromisoformat(bare)
                time = time.astimezone(datetime.timezone.utc).replace(tzinfo=None) if time.tzinfo else time
                return str(time).removesuffix(" 00:00:00")
        return bare.lower() if bare.lower() in ("true", "false") else re.sub(r"^(-?\\d+)\\.0$", r"\\1", bare)

    def read(name, kind, places, spellings, clock):
        keys = [name] if name in row else [key for key in row.keys() if plain(str(key)) == plain(name)]
        if not keys:
            raise KeyError(f"The row has no column {{name!r}}. Add it; its value may be None.")
        cell = row[keys[0]]
        if cell is None or type(cell).__name__ == "NAType" or cell != cell:
            return None
        if type(cell).__name__ in ("datetime64", "timedelta64"):
            cell = cell.astype(cell.dtype.kind + "8[us]").item()
        if kind in ("nominal", "coded"):
            text = cell.decode(errors="replace") if isinstance(cell, bytes) else str(cell)
            place = places[text] if text in places else spellings.get(plain(text))
            if place is None and (kind == "coded" or hasattr(cell, "__float__") and not isinstance(cell, (str, bytes))):
                with contextlib.suppress(ValueError):
                    place = spellings.get(float(cell) if text in ("True", "False") else float(text))
            return place
        if isinstance(cell, str):
            if cell.strip() in ("", "?"):
                return None
            cell = datetime.datetime.fromisoformat(cell.strip()) if kind == "date" else cell
        if kind == "date" and isinstance(cell, datetime.date):
            time = cell if isinstance(cell, datetime.datetime) else datetime.datetime(cell.year, cell.month, cell.day)
            cell = time - datetime.datetime(1970, 1, 1, tzinfo=time.tzinfo and datetime.timezone.utc)
            if clock and not time.tzinfo:
                ahead = [offset for start, offset in clock if start <= cell.total_seconds() * 1000][-1]
                cell -= datetime.timedelta(milliseconds=ahead)
        if isinstance(cell, datetime.timedelta):
            whole, rest = divmod(cell.microseconds, 1000)
            return (cell.days * 86400 + cell.seconds) * 1000 + whole + rest / 1000
        return float(cell)

    cells = {{name: read(name, *column) for name, column in columns.items()}}
    values = []
    for name, fill, steps in attributes:
        cell = cells[name]
        values.append(fill if cell is None else [v for place, v in steps if place <= cell][-1] if steps else cell)

    levels = [([(0, 1.0)], [0.0] * {width})]  # for each missing value on the way: the sons to visit, and their sum
    while levels[0][0] or len(levels) > 1:
        waiting, sums = levels[-1]
        if waiting:
            index, weight = waiting.pop()
            if nodes[index][0] == "test":
                _, attribute, test, sons, shares = nodes[index]
                value = values[attribute]
                if value != value:
                    parts = [(son, share * weight) for son, share in zip(sons, shares) if share > 0]
                    levels.append((parts[::-1], [0.0] * len(sums)))
                else:
                    waiting.append((sons[test[int(value)] if isinstance(test, tuple) else int(value > test)], weight))
                continue
            _, answers, terms = nodes[index]
            linear = 0.0
            for attribute, coefficient, fill in terms:
                linear += coefficient * (values[attribute] if values[attribute] == values[attribute] else fill)
            added = [weight * (linear + answer) for answer in answers]
        else:
            added = levels.pop()[1]
        levels[-1][1][:] = [old + new for old, new in zip(levels[-1][1], added)]
    sums = levels[0][1]
{ending}
'''
_BEST_LABEL = """\
    best = 0
    for index in range(len(sums)):
        if sums[index] - sums[best] > {margin!r}:
            best = index
    return {labels}[best] if any(sums) else None"""


def to_python(model: object, name: str = "predict", *, probabilities: bool = False) -> str:
    """The source of `name(row)`, which gives the model's label or number, or else its `probabilities` by label."""
    tree = exportable(model, "to_python", probabilities)
    if not name.isidentifier() or keyword.iskeyword(name) or hasattr(builtins, name):
        raise OptionError(f"{name!r} cannot be the name of a Python function here. Use a word that Python does not.")
    header = tree.header
    labels = header.class_attribute.labels
    if probabilities:
        gives, ending = "probability of each class", f"    return dict(zip({_literal(labels)}, sums))"
    elif labels:
        gives, ending = "class", _BEST_LABEL.format(margin=tree.tie_margin, labels=_literal(labels))
    else:
        gives, ending = "number", "    return sums[0]"

    nodes = list(with_parents(tree.root))
    numbers = {node: place for place, (node, _) in enumerate(nodes)}
    used: dict[int, int] = {}  # the tree's attributes, numbered as they are met
    entries = [
        _test(node, [numbers[son] for son in node.sons], used)
        if node.sons
        else _leaf(node.prediction(parent) if probabilities else votes(node, parent), used)
        for node, parent in nodes
    ]
    columns = list(map(tree_columns(tree).__getitem__, used))
    places = label_places(header, columns)
    return _TEMPLATE.format(
        name=name,
        summary=f"The {gives} that a {type(tree).__name__} of {len(nodes)} nodes predicts for one row.",
        columns="\n".join(_source(header.attributes[source], places[source]) for source in sorted(places)),
        attributes=_numbered([_attribute(c, header.attributes[c.source], places[c.source]) for c in columns]),
        nodes=_numbered(entries),
        width=header.num_classes,
        ending=ending,
    )


def _source(attribute: Attribute, places: dict[str, int]) -> str:
    spellings: dict[str | float, int] = {text: places[attribute.values[c]] for text, c in attribute.plain_codes.items()}
    spellings |= {number: places[label] for number, label in labels_by_number(attribute).items()}
    clock = tuple(clock_changes(attribute.time_zone))
    kind = attribute.type if attribute.label_type == "text" else "coded"
    return f"        {attribute.name!a}: {_literal((kind, places, spellings, clock))},"


def _attribute(column: Column, source: Attribute, places: dict[str, int]) -> tuple[Any, ...]:
    values = by_place(column, source, places)
    return source.name, column.fill, None if values == list(places.values()) else tuple(steps(enumerate(values)))


def _test(node: Node, sons: list[int], used: dict[int, int]) -> tuple[Any, ...]:
    split = node.split
    test = tuple(split.branch_of_label or range(len(sons))) if split.bound is None else split.bound
    return "test", used.setdefault(split.att_index, len(used)), test, tuple(sons), tuple(node.missing_shares())


def _leaf(answer: Answer, used: dict[int, int]) -> tuple[Any, ...]:
    if not isinstance(answer, LinearModel):
        return "leaf", tuple(answer), ()
    terms = tuple((used.setdefault(index, len(used)), coefficient, fill) for index, coefficient, fill in answer.terms())
    return "leaf", (answer.intercept,), terms


def _numbered(entries: list[tuple[Any, ...]]) -> str:
    return "\n".join(f"        {_literal(entry)},  # {place}" for place, entry in enumerate(entries))


def _literal(value: Any) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(map(_literal, value))}{',' * (len(value) == 1)})"
    if isinstance(value, float):
        return repr(float(value)) if math.isfinite(value) else f'float("{value}")'
    return ascii(value)

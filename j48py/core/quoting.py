"""Weka's quoting of names and labels, and of option lists; and Graphviz's of labels."""

import re
from collections.abc import Iterable

from j48py.core.errors import OptionError

_ESCAPES = {"\\": "\\\\", "'": "\\'", '"': '\\"', "\t": "\\t", "\n": "\\n", "\r": "\\r", "%": "\\%", "\x1e": "\\u001E"}
_ESCAPE_TABLE = str.maketrans(_ESCAPES)
_UNESCAPES = {escaped: plain for plain, escaped in _ESCAPES.items()}
_SPECIAL_IN_DOT = re.compile(r'[&\\"\r\n\0]').search
_NEEDS_QUOTES = re.compile(r"""[ \t\r\n,{}'"\\%\x1e]|\A\??\Z""")


def escape(text: str) -> str:
    """Put a backslash before quotes, backslashes and percent signs, and spell out tabs and line ends."""
    return text.translate(_ESCAPE_TABLE)


def quote(text: str) -> str:
    """As Weka shows a name or label in an ARFF row: in single quotes if it needs them."""
    return f"'{escape(text)}'" if _NEEDS_QUOTES.search(text) else text


def split_options(text: str) -> list[str]:
    """Split at white space, except within a piece that starts with a double quote."""
    pieces = []
    for found in re.finditer(r'"((?:[^"\\]|\\.)*+)"|\S+', text, re.DOTALL):
        if found[1] is not None:
            pieces.append(re.sub(r"\\u001E|\\.", lambda code: _UNESCAPES.get(code[0], code[0]), found[1]))
        elif found[0].startswith('"'):
            raise OptionError(f'The quote before {found[0][1:41]!r} is never closed. Add a closing ".')
        else:
            pieces.append(found[0])
    return pieces


def join_options(pieces: Iterable[str]) -> str:
    return " ".join(f'"{escape(piece)}"' if re.search(r"""[\s"']""", piece) else piece for piece in pieces if piece)


def dot_escape(text: str) -> str:
    """For a label between double quotes, in which Graphviz would otherwise read escapes and entities."""
    if not _SPECIAL_IN_DOT(text):
        return text
    text = re.sub(r"&(?=#?\w+;)", "&amp;", text.replace("\\", "\\\\").replace('"', '\\"'))
    return re.sub(r"\r\n?|\n", r"\\n", text).replace("\0", "")

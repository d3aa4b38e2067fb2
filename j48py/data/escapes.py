"""Quoted text as ARFF files hold it."""

import re

from j48py.core.quoting import escape

_LETTERS = {"n": "\n", "r": "\r", "t": "\t", "a": "\a", "b": "\b", "f": "\f", "v": "\v"}
_NOT_PYTHONS = re.compile(r"""\\(?![nrt'"])""")
_ESCAPE = re.compile(r"\\(?:([0-3][0-7]{0,2}|[4-7][0-7]?)|(.))", re.DOTALL)
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]")
_NEEDS_QUOTES = re.compile(r"""[\x00-\x20\x7f,{}'"\\%]|\A\??\Z""")


def unescape(text: str) -> str:
    if "\\" not in text:
        return text
    if text.isascii() and not _NOT_PYTHONS.search(text):
        return text.encode().decode("unicode_escape")
    return _ESCAPE.sub(lambda found: chr(int(found[1], 8)) if found[1] else _LETTERS.get(found[2], found[2]), text)


def unquote(token: str) -> str:
    return unescape(token[1:-1]) if token[:1] in "'\"" else token


def octal(character: str) -> str:
    return f"\\{ord(character):03o}"


def escaped(text: str) -> str:
    """Weka's escapes, and octal ones for the control characters that it would not read back."""
    return _CONTROL.sub(lambda found: octal(found[0]), "\x1e".join(map(escape, text.split("\x1e"))))


def as_token(text: str) -> str:
    return f"'{escaped(text)}'" if _NEEDS_QUOTES.search(text) else text

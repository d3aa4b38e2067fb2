"""What the commands that are named after a class share: three sets of flags, and their help."""

import argparse
import inspect
import textwrap
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from j48py.cli.arguments import make_parser
from j48py.cli.reading import add_reading_options
from j48py.core.errors import OptionError
from j48py.core.kinds import SWITCH, TEXT, optional
from j48py.core.options import Option, OptionHandler
from j48py.models.base import NO_EFFECT

FILE = optional(TEXT._replace(wanted="the name of a file", placeholder="FILE"))
WORDS = optional(TEXT)
HELP_FLAGS = {"-h", "-help", "--help"}
INDENT, WIDTH = 26, 110


class Words(NamedTuple):
    """The command's general flags, the class's own, and the options for reading files."""

    general: list[str]
    own: list[str]
    reading: argparse.Namespace


def parse(argv: list[str], cls: type[OptionHandler] | None, general: type[OptionHandler], usage: str) -> Words:
    """`argv` starts with the name of `cls`. With a flag that asks for help, prints that and exits."""
    name, *tokens = argv
    if HELP_FLAGS.intersection(tokens):
        print_help(cls, general, usage)
        raise SystemExit(0)
    ours, others, nested = _separate(tokens, cls, general)
    reading, own = _reading_parser(name).parse_known_args(others)
    return Words(ours, own + nested, reading)


def print_help(cls: type[OptionHandler] | None, general: type[OptionHandler], usage: str) -> None:
    """From the options' declarations."""
    described = cls or general
    lines = [f"usage: j48py {usage}", "", (inspect.getdoc(described) or "").partition("\n")[0], ""]
    if cls and cls.list_options():
        lines += [f"options of {cls.__name__}, each with its keyword in Python:", *_listed(cls, keywords=True), ""]
    lines += ["general options:" if cls else "options:", *_listed(general, keywords=False), ""]
    print(*lines, _reading_parser("").format_help().rpartition("\n\n")[2], sep="\n", end="")


def _reading_parser(name: str) -> argparse.ArgumentParser:
    parser = make_parser(name, "")
    add_reading_options(parser)
    return parser


def _separate(
    tokens: Iterable[str], cls: type[OptionHandler] | None, handler: type[OptionHandler]
) -> tuple[list[str], list[str], list[str]]:
    """The general flags, the other words before any `--`, and that with all that follows it."""
    general = {each.flag: each for each in handler.list_options()}
    known = {each.flag: each for each in (cls.list_options() if cls else ())} | general
    lacking = getattr(handler, "lacking", {})
    ours: list[str] = []
    others: list[str] = []
    seen = set()
    remaining = iter(tokens)
    for token in remaining:
        if token == "--":
            return ours, others, [token, *remaining]
        if token in lacking:
            raise OptionError(f"{token}: {lacking[token]}")
        if token in general and token in seen and general[token].role != "repeated":
            raise OptionError(f"{token} was given twice. Remove one.")
        seen.add(token)
        words = ours if token in general else others
        words.append(token)
        if token in known and known[token].kind is not SWITCH and (value := next(remaining, None)) is not None:
            if not value and token in general and general[token].kind in (FILE, WORDS):
                raise OptionError(f"{token} is followed by an empty value. Give one.")
            words.append(value)
    return ours, others, []


def _listed(handler: type[OptionHandler], *, keywords: bool) -> Iterator[str]:
    inert = [each.flag for each in handler.list_options() if each.help == NO_EFFECT]
    for each in handler.list_options():
        if each.flag not in inert:
            yield _entry(f"{each.flag} {each.kind.placeholder}", _explanation(each, keywords))
    if inert:
        yield _entry("", f"{' '.join(inert)}: {NO_EFFECT}")


def _explanation(each: Option, keywords: bool) -> str:
    if each.kind is SWITCH:
        # The help describes the keyword, and the flag turns its default around.
        text = f"Turns this off: {each.help}" if each.default else each.help
        return f"{text} [{each.name}={not each.default}]" if keywords else text
    default = "" if each.default in (None, (), "") else f" Default: {each.default}."
    nested = " Its options follow `--`." if each.role == "base" and "--" not in each.help else ""
    return each.help + nested + default + (f" [{each.name}]" if keywords else "")


def _entry(usage: str, text: str) -> str:
    head = f"  {usage.strip()}".ljust(INDENT)
    margin = " " * INDENT
    body = textwrap.fill(text, WIDTH, initial_indent=margin, subsequent_indent=margin, break_on_hyphens=False)
    return head + body.lstrip() if head.endswith("  ") else f"{head.rstrip()}\n{body}"

"""`j48py SCHEME --help`, from the options' declarations."""

import inspect
import textwrap
from collections.abc import Iterator

from j48py.cli.general_options import GeneralOptions
from j48py.core.kinds import SWITCH
from j48py.core.options import Option, OptionHandler
from j48py.models.base import NO_EFFECT, Classifier
from j48py.models.registry import SCHEMES

INDENT, WIDTH = 26, 110


def scheme_help(scheme: type[Classifier], reading_help: str) -> str:
    name = scheme.__name__
    lines = [
        f"usage: j48py {name} -t FILE [options]",
        "",
        f"{SCHEMES.full_name(scheme)}: {(inspect.getdoc(scheme) or '').splitlines()[0]}",
        "",
        f"options of {name}, each with its keyword in Python:",
        *_listed(scheme, keywords=True),
        "",
        "general options:",
        *_listed(GeneralOptions, keywords=False),
        "",
        reading_help,
    ]
    return "\n".join(lines)


def _listed(handler: type[OptionHandler], *, keywords: bool) -> Iterator[str]:
    inert = [each.flag for each in handler.list_options() if each.help == NO_EFFECT]
    for each in handler.list_options():
        if each.flag not in inert:
            yield _entry(f"{each.flag} {each.kind.placeholder}", _explanation(each, keywords))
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

"""The command line. Each command is a module with `run(argv) -> int`, imported only when it is asked for."""

import contextlib
import errno
import gc
import io
import os
import sys
import warnings
from collections.abc import Iterable, Sequence
from importlib import import_module

from j48py import __version__
from j48py.core.errors import J48pyError, J48pyWarning, OptionError
from j48py.core.spelling import on_command_line
from j48py.core.terminal import Harmless, harmless

COMMANDS = {
    "predict": "Predict the rows of a file with a saved model.",
    "info": "Describe a data file.",
    "experiment": "Run several schemes on several data sets.",
    "compare": "Test an experiment's results for significant differences.",
    "draw": "Draw a tree.",
    "rules": "Write a tree as rules, Python or SQL.",
    "explain": "Show why a row gets its prediction.",
    "trace": "Show step by step how a tree is grown and pruned.",
}
_WRITE_DATA = {"predict", "rules", "filter", "converters", "instances"}  # or code, which a program will read
FAILED, MISUSED, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run `j48py ARGV` and give its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a terminal may lack a label's letters, but a file never does
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")
    words = [str(word) for word in (sys.argv[1:] if argv is None else argv)]
    if argv is None and sys.platform == "win32":
        words = import_module("j48py.cli.arguments").expand_wildcards(words)
    if argv is None:  # a command makes few cycles, and looking for them while it starts and ends takes a tenth of it
        gc.set_threshold(100_000)
    before = on_command_line.set(True)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("default", J48pyWarning)
            warnings.showwarning = lambda message, *_, **__: _say(f"warning: {message}")
            return _report_failure(words, argv is None)
    finally:
        on_command_line.reset(before)
        if argv is None:
            gc.freeze()


def _report_failure(argv: list[str], owns_process: bool) -> int:
    try:
        status = _dispatch(argv)
        sys.stdout.flush()
    except SystemExit as finished:  # argparse's --help
        return int(finished.code or 0)
    except J48pyError as error:
        _say(str(error))
        return MISUSED if isinstance(error, OptionError) else FAILED
    except KeyboardInterrupt:
        _say("interrupted.")
        # Freeing a large half-built tree would take seconds; but an experiment's workers need an orderly end.
        if owns_process and argv[0] != "experiment":
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(INTERRUPTED)
        return INTERRUPTED
    except MemoryError:
        _say("out of memory. Use fewer rows or attributes, or set J48PY_THREADS=1 to build one model at a time.")
        return FAILED
    except OSError as error:
        if isinstance(error, BrokenPipeError) or (error.errno == errno.EINVAL and not error.filename):  # as on Windows
            if owns_process:
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python's last flush fails again
            return PIPE_CLOSED
        _say(str(error))
        return FAILED
    return status


def _dispatch(argv: list[str]) -> int:
    match argv:
        case [] | ["weka.Run"]:
            print(_overview(), file=sys.stderr)
            return MISUSED
        case ["--help" | "-h" | "-help" | "help"]:
            print(_overview())
            return 0
        case ["help", topic]:
            return _dispatch([topic, "--help"])
        case ["--version"]:
            print(f"j48py {__version__}")
            return 0
        case ["weka.Run", "-no-scan" | "-no-load", *rest]:
            return _dispatch(["weka.Run", *rest])
        case ["weka.Run", *rest]:
            return _dispatch(rest)
    module, arguments = (argv[0], argv[1:]) if argv[0] in COMMANDS else (_module_for_class(argv[0]), argv)
    is_exact = module in _WRITE_DATA and not sys.stdout.isatty()
    with contextlib.redirect_stdout(sys.stdout if is_exact else Harmless(sys.stdout)):
        status: int = import_module(f"j48py.cli.{module}").run(arguments)
    return status


def _module_for_class(name: str) -> str:
    from j48py.cli.class_names import module_for

    return module_for(name)


def _say(message: str) -> None:
    print(harmless(f"j48py: {message}"), file=sys.stderr)


def _overview() -> str:
    import textwrap

    from j48py.cli.class_names import CONVERTERS
    from j48py.filters.registry import FILTERS
    from j48py.models.registry import SCHEMES
    from j48py.selection.registry import EVALUATORS, SEARCHES

    def listed(heading: str, names: Iterable[str]) -> str:
        short = ", ".join(dict.fromkeys(name.rpartition(".")[2] for name in names))
        return f"{heading}:\n{textwrap.indent(textwrap.fill(short, 100), '  ')}\n"

    lines = [
        "usage: j48py SCHEME -t FILE [options]",
        "       j48py FILTER -i FILE [-o FILE] [options]",
        "       j48py EVALUATOR -i FILE [-s SEARCH] [options]",
        "       j48py COMMAND [arguments]",
        "",
        "Weka's decision and model trees, with Weka's flags. For example:",
        "  j48py J48 -t example:iris",
        "  j48py weka.classifiers.trees.M5P -t train.arff -T test.arff -M 10",
        "",
        listed("schemes", SCHEMES.places),
        listed("filters", FILTERS.places),
        listed("attribute evaluators, and their searches", [*EVALUATORS.places, *SEARCHES.places]),
        listed("converters", CONVERTERS),
        "commands:",
        *(f"  {name:<12}{summary}" for name, summary in COMMANDS.items()),
        "",
        "--help after any of these names lists its options; j48py --version gives the version.",
    ]
    return "\n".join(lines)

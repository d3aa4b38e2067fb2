"""Runs each page's `pycon` and `console` blocks in order, in an empty folder. In expected output, `...` is any text."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
BLOCK = re.compile(r"^```(pycon|console)\n(.*?)^```", re.DOTALL | re.MULTILINE)
PAGES = [
    page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))] if BLOCK.search(page.read_text("utf-8"))
]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def run_python(block, names, page):
    test = doctest.DocTestParser().get_doctest(block, {}, page.name, str(page), 0)
    test.globs, report = names, []
    failed, _ = doctest.DocTestRunner(optionflags=FLAGS, verbose=False).run(test, out=report.append, clear_globs=False)
    assert not failed, "".join(report)


def run_commands(block, capsys):
    from j48py.cli import main

    for entry in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
        command, _, expected = entry.partition("\n")
        program, *arguments = shlex.split(command, comments=True)
        assert program == "j48py", "other commands belong in an `sh` block"
        capsys.readouterr()
        status = main(arguments)
        printed = "".join(capsys.readouterr())
        if expected.strip():
            assert doctest.OutputChecker().check_output(expected, printed, FLAGS), f"{command}\n{printed}"
        else:
            assert status == 0, f"{command}\n{printed}"


@pytest.mark.large
@pytest.mark.filterwarnings("default::j48py.J48pyWarning")
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for language, block in BLOCK.findall(page.read_text("utf-8")):
        if language == "pycon":
            run_python(block, names, page)
        else:
            run_commands(block, capsys)

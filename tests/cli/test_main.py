import errno
import os
import subprocess
import sys

import pytest

import j48py
from j48py.cli import COMMANDS, main
from j48py.cli.arguments import expand_wildcards
from j48py.core.errors import warn
from j48py.core.spelling import on_command_line

PROGRAM = [sys.executable, "-m", "j48py"]


def test_overview_and_version(capsys):
    assert main(["--help"]) == 0
    assert {*COMMANDS, "J48,"} <= set(capsys.readouterr().out.split())
    assert main(["--version"]) == 0
    assert capsys.readouterr().out == f"j48py {j48py.__version__}\n"
    assert main([]) == 2
    assert not on_command_line.get()


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help_and_refuses_an_unknown_flag(capsys, command):
    assert main([command, "--help"]) == 0
    assert capsys.readouterr().out.startswith(f"usage: j48py {command}")
    assert main([command, "--nonsense"]) == 2
    assert capsys.readouterr().err.startswith("j48py: ")


@pytest.mark.parametrize(
    ("failure", "status", "text"), [(KeyboardInterrupt, 130, "interrupted"), (MemoryError, 1, "memory")]
)
def test_no_traceback(monkeypatch, capsys, failure, status, text):
    def learn(*_):
        warn("Mind this.")
        raise failure

    monkeypatch.setattr(j48py.J48, "learn", learn)
    assert main(["J48", "-t", "example:weather"]) == status
    warning, error = capsys.readouterr().err.splitlines()
    assert warning == "j48py: warning: Mind this."
    assert text in error


def test_a_closed_pipe_is_silent():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*PROGRAM, "J48", "-t", "example:weather"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert done.returncode
    assert os.name == "nt" or done.stderr == b""


def test_a_closed_pipe_on_windows(monkeypatch, capsys):
    def describe(_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr("j48py.cli.info.describe", describe)
    assert (main(["info", "example:weather"]), capsys.readouterr().err) == (141, "")


def test_wildcards_on_windows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b.arff", "a.arff", "c"):
        (tmp_path / name).touch()
    assert expand_wildcards(["*.arff", "?", "*.csv"]) == ["a.arff", "b.arff", "?", "*.csv"]


def test_control_characters_are_spelt_out_in_a_report_and_kept_in_data(tmp_path, capsys):
    (path := tmp_path / "t.csv").write_text("x,y\n" + "1,\x1b[2Jno\n2,yes\n" * 6)
    assert main(["J48", "-t", path, "-d", tmp_path / "m.json"]) == 0
    report = capsys.readouterr().out
    assert "\x1b" not in report and "\\x1b[2Jno (6.0)" in report
    assert main(["predict", tmp_path / "m.json", path]) == 0
    assert "1,\x1b[2Jno," in capsys.readouterr().out


@pytest.mark.parametrize("out", ["t.data", "t.test", "other.csv", "link"])
def test_no_model_replaces_data(tmp_path, monkeypatch, out):
    monkeypatch.chdir(tmp_path)
    texts = {"t.names": "a, b.\nx: continuous.", "t.data": "1,a\n2,b", "t.test": "3,a", "other.csv": "x,y\n1,a"}
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    os.link("t.names", "link")
    assert main(["ZeroR", "-t", "t.names", "-no-cv", "-d", out]) in (1, 2)
    assert {name: (tmp_path / name).read_text() for name in texts} == texts


def test_a_students_own_classes(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    (tmp_path / "my_thesis.py").write_text(
        """
import j48py
from j48py.core.kinds import integer
from j48py.core.options import option

class MyJ48(j48py.J48):
    rows: int = option(5, "-rows", "How many rows to learn from.", integer(1))

    def learn(self, data):
        super().learn(data[: self.rows])

class MyRemove(j48py.filters.Remove):
    pass
"""
    )
    assert main(["my_thesis.MyJ48", "-t", "example:iris", "-rows", "7", "-C", "0.1"]) == 0
    assert ": Iris-setosa (7.0)" in capsys.readouterr().out
    assert main(["my_thesis.MyJ48", "--help"]) == 0
    assert "How many rows to learn from. Default: 5. [rows]" in capsys.readouterr().out
    assert main(["my_thesis.MyRemove", "-R", "1-4", "-i", "example:weather"]) == 0
    assert capsys.readouterr().out.count("@attribute") == 1


def test_redirected_output_is_utf8_and_needs_no_heavy_imports(tmp_path):
    path = tmp_path / "greek.arff"
    path.write_text("@relation r\n@attribute x numeric\n@attribute y {α,b}\n@data\n1,α\n2,α\n", "utf-8")
    environment = os.environ | {"PYTHONIOENCODING": "ascii", "PYTHONPROFILEIMPORTTIME": "1"}
    done = subprocess.run(
        [*PROGRAM, "J48", "-t", path, "-x", "2"], capture_output=True, encoding="utf-8", env=environment
    )
    assert ": α (2.0)" in done.stdout
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "numpy" in imported
    assert not imported & {"scipy", "pandas", "sklearn", "joblib", "tqdm", "j48py.storage", "j48py.views"}

import os
import subprocess
import sys

import pytest

import j48py
from j48py.cli import COMMANDS, main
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


def test_a_console_without_a_labels_letters_and_no_heavy_imports(tmp_path):
    path = tmp_path / "greek.arff"
    path.write_text("@relation r\n@attribute x numeric\n@attribute y {α,b}\n@data\n1,α\n2,α\n", "utf-8")
    environment = os.environ | {"PYTHONIOENCODING": "ascii", "PYTHONPROFILEIMPORTTIME": "1"}
    done = subprocess.run([*PROGRAM, "J48", "-t", path, "-x", "2"], capture_output=True, text=True, env=environment)
    assert r": \u03b1 (2.0)" in done.stdout
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "numpy" in imported
    assert not imported & {"scipy", "pandas", "sklearn", "joblib", "tqdm", "j48py.storage", "j48py.views"}

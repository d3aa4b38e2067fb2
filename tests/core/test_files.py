import os
import signal
import subprocess
import sys

import pytest

import j48py
from j48py.core.files import write_atomically

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and /dev")
ARFF = "% mine\n@RELATION r\n@attribute a real\n@data\n1\n"


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.arff", ARFF), ("notes", ARFF), ("a.CSV", "a,b\n1,2\n"), ("a.data", "1,no\n"), ("a.txt", "a\tb\n1\t2\n")],
)
def test_only_data_replaces_data(tmp_path, name, text):
    (path := tmp_path / name).write_text(text)
    weather = j48py.example("weather")
    with pytest.raises(j48py.DataError, match="holds data"):
        j48py.save(j48py.ZeroR().build_classifier(weather), path)
    assert path.read_text() == text
    j48py.write(weather, path, format="arff")
    assert len(j48py.read(path, format="arff")) == 14


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [("p.csv", "row,predicted,p(a)\n", "row,predicted\n"), ("m.data", '{"a":1}', "{}"), ("r.txt", "if a\nthen b", "c")],
)
def test_an_output_replaces_an_earlier_one(tmp_path, name, old, new):
    for text in old, new:
        write_atomically(tmp_path / name, text)
    assert (tmp_path / name).read_text() == new


def test_a_read_only_file_stays(tmp_path):
    (path := tmp_path / "kept.arff").write_text(ARFF)
    path.chmod(0o444)
    with pytest.raises(j48py.DataError, match="read-only"):
        j48py.write(j48py.example("weather"), path)
    assert path.read_text() == ARFF


def program(text):
    return [sys.executable, "-c", f"from j48py.core.files import write_atomically as write\n{text}"]


@posix_only
@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1"])
def test_standard_output_is_added_to(tmp_path, name):
    (log := tmp_path / "log").write_text("a\n")
    with log.open("a") as stream:
        subprocess.run(program(f"print('b'); write('{name}', 'c\\n'); print('d')"), stdout=stream, check=True)
    assert log.read_text().split() == ["a", "b", "c", "d"]


@posix_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_leaves_no_draft(tmp_path, name):
    pieces = f"(signal.raise_signal(signal.{name}) if late else 'x' for late in (0, 1))"
    script = f"import signal; signal.signal(signal.{name}, signal.SIG_DFL); write({str(tmp_path / 'f')!r}, {pieces})"
    assert subprocess.run(program(script)).returncode == -signal.Signals[name]
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
def test_a_data_file_is_not_replaced_through_a_link(tmp_path):
    (tmp_path / "rows.csv").write_text("a,b\n1,x\n")
    (tmp_path / "latest.json").symlink_to("rows.csv")
    with pytest.raises(j48py.DataError, match="holds data"):
        j48py.save(j48py.ZeroR().build_classifier(j48py.example("weather")), tmp_path / "latest.json")
    assert (tmp_path / "rows.csv").read_text() == "a,b\n1,x\n"

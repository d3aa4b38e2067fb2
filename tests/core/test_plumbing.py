import os
import shutil
import subprocess
import sys
import threading

import pytest

import j48py
from j48py import DataError, ModelFileError
from j48py.core.errors import MissingExtraError
from j48py.core.files import write_atomically
from j48py.core.lazy import require
from j48py.core.state import State
from j48py.core.threads import thread_map


def test_a_failed_write_leaves_the_old_file(tmp_path):
    def pieces():
        yield "new"
        raise KeyboardInterrupt

    path = tmp_path / "file"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_atomically(path, pieces())
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_a_write_that_cannot_succeed_names_the_file(tmp_path):
    with pytest.raises(DataError, match=r"file: cannot be written"):
        write_atomically(tmp_path / "absent" / "file", "text")


def test_a_missing_extra_gives_the_install_command():
    with pytest.raises(MissingExtraError, match=r'pip install "\.\[plot\]"'):
        require("no_such_package", "plot")


@pytest.mark.parametrize("content", [[1.0], [1.0, "2"], [1.0, True], [1.0, "NaN"], [1.0, 10**400], {"0": 1.0}, None])
def test_a_state_refuses_what_was_not_asked_for(content):
    with pytest.raises(ModelFileError, match="/counts"):
        State({"counts": content})["counts"].numbers(2)


def test_threads_keep_the_order_and_do_not_nest(monkeypatch):
    monkeypatch.setenv("J48PY_THREADS", "3")
    results = thread_map(lambda i: (i, set(thread_map(lambda _: threading.get_ident(), range(5)))), range(20))
    assert [(i, len(threads)) for i, threads in results] == [(i, 1) for i in range(20)]
    with pytest.raises(ZeroDivisionError):
        thread_map(lambda i: 1 / i, [3, 2, 1, 0])


def test_importing_loads_no_extra_and_no_scheme():
    code = "import sys, j48py; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"pandas", "scipy", "sklearn", "matplotlib", "joblib", "j48py.models.base"} & set(loaded)


def test_uncompiled_kernels_say_how_to_fix_it(tmp_path):
    shutil.copytree(
        j48py.__path__[0], tmp_path / "j48py", ignore=shutil.ignore_patterns("*.so", "*.pyd", "__pycache__")
    )
    environment = os.environ | {"J48PY_UNCOMPILED": ""}
    run = subprocess.run(
        [sys.executable, "-c", "import j48py; j48py.J48"], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert "are not compiled" in run.stderr
    assert "pip install -e ." in run.stderr

import multiprocessing
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import dask
import joblib
import pytest
from distributed import Client, LocalCluster

import j48py
from j48py import J48, Experiment, J48pyWarning
from j48py.experiment import Results
from tests.experiment.cases import LABELLED, SCHEMES, timeless

pytestmark = pytest.mark.large
PLAN = Experiment(LABELLED, SCHEMES, runs=2, folds=4)
ON_LOOPBACK = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}


def test_any_number_of_workers_gives_the_same_rows():
    assert repr(timeless(PLAN.run(jobs=2))) == repr(timeless(PLAN.run(jobs=1)))


def test_a_scheme_that_kills_its_worker_loses_no_other():
    class Fatal(J48):
        def learn(self, data):
            os._exit(1)

    with pytest.warns(J48pyWarning, match="its worker died"):
        results = Experiment(LABELLED["first"], [Fatal(), "J48"], runs=2, folds=2).run(jobs=2)
    assert [row["Key_Scheme"] for row in results] == ["weka.classifiers.trees.J48"] * 4


DAWDLER = """
import os, time, j48py
class Slow(j48py.J48):
    def learn(self, data):
        time.sleep(float(os.environ["DAWDLE"]))
        super().learn(data)
"""


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
def test_the_same_command_carries_on_after_ctrl_c_and_a_kill(tmp_path, monkeypatch):
    data, out, journal = tmp_path / "d.arff", tmp_path / "r.csv", tmp_path / "r.csv.journal"
    j48py.write(LABELLED["first"], data)
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    (tmp_path / "dawdler.py").write_text(DAWDLER)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("DAWDLE", "0.1")  # so that no run ends before it is stopped
    command = [sys.executable, "-m", "j48py", "experiment", "--data", data, "--scheme", "dawdler.Slow", "--out", out]
    command += ["--runs", "300", "--folds", "2"]

    def heed_signals():  # under nohup, or in the background, they are ignored
        for number in signal.SIGINT, signal.SIGHUP:
            signal.signal(number, signal.SIG_DFL)

    def stop(send):
        size = journal.stat().st_size if journal.exists() else 100
        process = subprocess.Popen(
            [*command, "--jobs", "2"],
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
            preexec_fn=heed_signals,
        )
        while process.poll() is None and not (journal.exists() and journal.stat().st_size > size):
            time.sleep(0.002)
        send(process)
        return process.communicate(timeout=20)[1]  # which waits for the workers too, as they share the pipe

    assert stop(lambda process: os.killpg(process.pid, signal.SIGINT)).endswith("j48py: interrupted.\n")
    for number in signal.SIGTERM, signal.SIGHUP:
        assert "Traceback" not in stop(lambda process, number=number: os.killpg(process.pid, number))
        assert not list(scratch.glob("j48py-*"))
    stop(lambda process: process.kill())
    assert not out.exists()
    monkeypatch.setenv("DAWDLE", "0")
    subprocess.run([*command, "--jobs", "1"], check=True)
    undisturbed = Experiment(data, "dawdler.Slow", runs=300, folds=2).run(jobs=1)
    assert repr(timeless(Results.read(out))) == repr(timeless(undisturbed))


def test_a_dask_cluster_that_loses_a_worker(tmp_path):
    marker, parent = tmp_path / "killed", os.getpid()

    class KillsOneWorker(J48):
        def learn(self, data):
            if os.getpid() != parent and not marker.exists():
                Path(marker).touch()
                os._exit(1)
            super().learn(data)

    plan = Experiment(LABELLED, ["ZeroR", KillsOneWorker()], runs=3, folds=2)
    expected = repr(timeless(plan.run(jobs=1)))
    impatient = dask.config.set({"distributed.comm.timeouts.connect": "3s"})  # with the dead worker; the default is 30
    with impatient, LocalCluster(n_workers=2, threads_per_worker=1, silence_logs=100, **ON_LOOPBACK) as cluster:
        assert repr(timeless(plan.run(dask=cluster.scheduler_address))) == expected
        assert marker.exists()
        with Client(cluster), joblib.parallel_config(backend="dask"):
            cluster.scheduler.transition_log.clear()
            assert repr(timeless(plan.run())) == expected
            sent = {entry[0] for entry in cluster.scheduler.transition_log if entry[2] == "processing"}
            assert sum("same" in str(key) for key in sent) == len(LABELLED)


def test_inside_a_pools_worker():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        results = pool.apply(PLAN.run, kwds={"jobs": 2})
    assert repr(timeless(results)) == repr(timeless(PLAN.run(jobs=1)))


def test_inside_a_dask_task():
    with LocalCluster(n_workers=1, threads_per_worker=1, **ON_LOOPBACK) as cluster, Client(cluster) as client:
        for where in None, cluster.scheduler_address:
            results = client.submit(PLAN.run, dask=where, jobs=2).result(timeout=60)
            assert repr(timeless(results)) == repr(timeless(PLAN.run(jobs=1)))


@pytest.mark.parametrize("config", [{"n_jobs": 1}, {"backend": "sequential"}, {"backend": "threading", "n_jobs": 2}])
def test_joblibs_settings_can_rule_out_processes(config, monkeypatch):
    class Telling(J48):
        def measures(self):
            return {"process": os.getpid()}

    monkeypatch.delenv("J48PY_THREADS", raising=False)
    with joblib.parallel_config(**config):
        assert {row["process"] for row in Experiment(LABELLED, Telling(), runs=2, folds=2).run()} == {os.getpid()}

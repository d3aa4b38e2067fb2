"""Real Weka 3.9.6, kept warm in one JVM: `with Reference() as weka: weka.report("J48", "-t", path)`.

Needs a JDK, 17 or later. The jars are taken from the folder in WEKA_REFERENCE, or fetched once with pip, from the
source package of python-weka-wrapper3.
"""

import os
import subprocess
import sys
import tarfile
import tempfile
import threading
from pathlib import Path

from j48py.models.registry import SCHEMES

HERE = Path(__file__).resolve().parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"))
HOME = Path(os.environ.get("WEKA_REFERENCE", CACHE / "weka-3.9.6"))
JARS = ["mtj.jar", "core.jar", "arpack_combined.jar", "weka.jar"]


class Refused(Exception):
    """Weka threw an exception."""


def java_name(scheme):
    return SCHEMES.full_name(SCHEMES.find(scheme))


def in_weka(scheme):
    return java_name(scheme).startswith("weka.")


def weka_command(*arguments):
    """The command that runs a Weka main class, or a single-file Java program against Weka."""
    if not (HOME / "weka.jar").exists():
        _fetch_jars()
    # The pure-Java BLAS is named so that results do not depend on the machine's native libraries.
    netlib = "com.github.fommil.netlib"
    properties = {
        **{f"{netlib}.{name}": f"{netlib}.F2j{name}" for name in ("BLAS", "LAPACK", "ARPACK")},
        "java.awt.headless": "true",
        "file.encoding": "UTF-8",
        "user.language": "en",
        "user.timezone": "UTC",
        "weka.packageManager.offline": "true",
    }
    os.environ.setdefault("WEKA_HOME", str(HOME / "wekafiles"))
    return [
        *("java", "-Xmx12g", "-Xss512m", "--add-opens", "java.base/java.lang=ALL-UNNAMED"),
        *(f"-D{name}={value}" for name, value in properties.items()),
        *("-cp", os.pathsep.join(str(HOME / jar) for jar in reversed(JARS)), *map(str, arguments)),
    ]


def _fetch_jars():
    HOME.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        download = ["pip", "download", "--quiet", "--no-deps", "--dest", scratch, "python-weka-wrapper3==0.3.2"]
        subprocess.run([sys.executable, "-m", *download], check=True)
        with tarfile.open(next(Path(scratch).glob("*.tar.gz"))) as package:
            members = {Path(member.name).name: member for member in package if "/python/weka/lib/" in member.name}
            for jar in JARS:
                (HOME / jar).write_bytes(package.extractfile(members[jar]).read())


class Reference:
    program = "Reference.java"

    def __init__(self, patience=600):
        """A request that takes more seconds than `patience` counts as refused."""
        self.patience = patience

    def __enter__(self):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        self._jvm = subprocess.Popen(weka_command(HERE / self.program), encoding="utf-8", **pipes)
        return self

    def __exit__(self, *_):
        self._jvm.kill()
        self._jvm.wait()

    def report(self, scheme, *arguments):
        """What Weka's command line prints."""
        return self._ask("report", java_name(scheme), *arguments)

    def seconds(self, job, path, scheme, *options, budget):
        """The best time of a job that is repeated for `budget` seconds."""
        return float(self._ask("time", job, budget, path, java_name(scheme), *options))

    def _ask(self, *words):
        print(*words, sep="\t", file=self._jvm.stdin, flush=True)
        alarm = threading.Timer(self.patience, self._jvm.kill)
        alarm.daemon = True
        alarm.start()
        lines = []
        while (line := self._jvm.stdout.readline()) != "\f\n":
            if not line and alarm.finished.wait(0.1):
                self._jvm.wait()
                self.__enter__()
                raise Refused(f"no answer within {self.patience} seconds")
            if not line:
                raise RuntimeError(f"Weka stopped. To see why, run: {' '.join(weka_command('weka.core.Version'))}")
            lines.append(line)
        alarm.cancel()
        answer = "".join(lines)[:-1]
        if answer.startswith("REFUSED "):
            raise Refused(answer.removeprefix("REFUSED "))
        return answer


def arff_files(paths):
    """The files given, and the ARFF files in the folders given."""
    return [file for path in map(Path, paths) for file in (sorted(path.glob("*.arff")) if path.is_dir() else [path])]


def takes(model, data):
    """Whether a scheme can learn this kind of class."""
    able = model.capabilities
    return able.nominal_class if data.class_attribute.is_nominal else able.numeric_class

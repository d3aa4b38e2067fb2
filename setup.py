"""Compiles the kernels. `KERNELS="sort rows" python setup.py build_ext -i` compiles only those named."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from Cython.Compiler import Errors, Nodes
from setuptools import Extension, setup

FOLDER = Path("j48py/kernels")
NEVER_COMPILED = {"__init__", "arrays", "entries", "epsilon"}
SHARED = "j48py.kernels._memoryviews"
# Weka's digits need every product rounded before it is added.
FLAGS = (
    ["/fp:strict"] if sys.platform == "win32" else ["-O3", "-g0", "-ffp-contract=off", "-fno-math-errno", "-fno-plt"]
)
CHECKED = bool(os.environ.get("J48PY_BOUNDS_CHECKS"))
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": CHECKED,
    "initializedcheck": CHECKED,
    "wraparound": False,
    "cdivision": True,
    "cpow": True,
    "infer_types": True,  # a loop over a range of C integers needs no declaration
    "auto_pickle": False,
    "binding": False,  # plain built-in functions, which Python calls fastest
}


def refuse_hint(position, message, *_):
    raise Errors.CompileError(position, f"performance hint: {message}")


for module in [m for name, m in sys.modules.items() if name.startswith(Nodes.__package__)]:
    if hasattr(module, "performance_hint") and not CHECKED:
        module.performance_hint = refuse_hint

only = os.environ.get("KERNELS", "").split()
sources = [path for path in sorted(FOLDER.glob("*/*.py")) if path.stem not in NEVER_COMPILED]
kernels = [
    Extension(".".join(path.with_suffix("").parts), [path.as_posix()], extra_compile_args=FLAGS)
    for path in sources
    if not only or path.stem in only
]
shared = Extension(SHARED, ["j48py/kernels/_memoryviews.c"], extra_compile_args=FLAGS)

setup(
    ext_modules=cythonize(
        [shared, *kernels],
        build_dir="build/cython",
        compiler_directives=DIRECTIVES,
        shared_utility_qualified_name=SHARED,
        annotate=bool(os.environ.get("ANNOTATE")),
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)

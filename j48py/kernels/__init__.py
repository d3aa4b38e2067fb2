"""The only compiled code: loops over rows and bytes, in Cython's pure Python mode.

A kernel trusts its indices, so whatever reaches one was validated in Python first. With J48PY_UNCOMPILED=1 in the
environment the same files run as plain Python: about 100 times slower, with indices checked, and open to a debugger.
"""

import os
import sys
from importlib import import_module, machinery, util
from types import ModuleType

import numpy as np

COMPILED = not os.environ.get("J48PY_UNCOMPILED")

# Once a block of this size has been freed, glibc keeps smaller ones for the next fit. Fresh pages cost up to 15 %.
np.empty(16 << 20, np.uint8)


def _run_from_source() -> None:
    from pathlib import Path

    for folder in (each.parent for each in Path(__path__[0]).glob("*/__init__.py")):
        sys.path_importer_cache[str(folder)] = machinery.FileFinder(str(folder), (machinery.SourceFileLoader, [".py"]))
        for name in (f"{__name__}.{folder.name}.{each.stem}" for each in folder.glob("*.py")):
            # Uncompiled, Cython does not resolve a cimport of one kernel by another.
            alias = ModuleType(f"cython.cimports.{name}")
            vars(alias)["__getattr__"] = lambda item, name=name: getattr(import_module(name), item)
            sys.modules[alias.__name__] = alias


if not COMPILED:
    _run_from_source()
elif util.find_spec(f"{__name__}._memoryviews") is None:
    raise ImportError(
        f"j48py's kernels in {__path__[0]} are not compiled. If that is a source folder, start Python in another "
        "folder to use the installed package, or compile them in place with `pip install -e .` "
        "To run them uncompiled on purpose, about 100 times slower, install Cython and set J48PY_UNCOMPILED=1."
    )

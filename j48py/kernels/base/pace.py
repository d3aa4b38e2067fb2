"""Lets Ctrl-C through during a long kernel call."""

from __future__ import annotations

import cython
from cython.cimports.j48py.kernels.base.arrays import Index

if cython.compiled:
    from cython.cimports.cpython.exc import PyErr_CheckSignals

STEPS_BETWEEN_CHECKS = cython.declare(Index, 50_000_000)


class Pace:
    def __init__(self) -> None:
        self.steps = 0

    def spend(self, steps: Index) -> cython.int:
        """Count work, in steps of about a nanosecond, and now and then look for a signal."""
        self.steps += steps
        if self.steps > STEPS_BETWEEN_CHECKS:
            self.steps = 0
            if cython.compiled:
                with cython.gil:
                    PyErr_CheckSignals()
        return 0

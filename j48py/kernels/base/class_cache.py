"""Remembers answers about a class until it or a base is patched, which CPython marks by a new version number."""

from __future__ import annotations

from typing import Any

import cython

if cython.compiled:
    from cython.cimports.j48py.kernels.base.objects import version_of

MOST_ANSWERS = 10_000
_answers: dict[Any, Any] = {}


def about_class(cls: type, methods: Any, question: Any) -> Any:
    """`question(cls, methods)`"""
    key = None
    if cython.compiled:
        key = version_of(cls), methods
        answer = _answers.get(key, key)
        if answer is not key:
            return answer
    answer = question(cls, methods)
    if cython.compiled and version_of(cls):  # 0 stands for no number
        if len(_answers) > MOST_ANSWERS:
            _answers.clear()
        _answers[version_of(cls), methods] = answer
    return answer

"""How j48py's objects reach a notebook."""

from collections.abc import Container
from importlib import import_module


class Displayed:
    """Jupyter shows it as a picture, a table or its text. The views lie above it, so they are found by name."""

    __slots__ = ()

    def _repr_mimebundle_(self, include: Container[str] | None = None, exclude: object = None) -> dict[str, str]:
        forms: dict[str, str] = import_module("j48py.views.notebook").forms(self)
        return {kind: form for kind, form in forms.items() if not include or kind in include}

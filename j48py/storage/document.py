"""What a model file holds: the scheme, its options, the header, and what was learnt."""

from typing import Any

from j48py.core.errors import J48pyError, ModelFileError
from j48py.core.overrides import require_stock
from j48py.core.registry import registered_only
from j48py.core.state import State
from j48py.data.header import Header
from j48py.filters.base import Filter
from j48py.filters.registry import FILTERS
from j48py.models.base import ROW_READERS, Classifier
from j48py.models.registry import SCHEMES
from j48py.storage.labels import needed_header
from j48py.storage.packing import SHORTEST, Packer

FORMAT = "j48py model"
# A file of version 1 is read as it stands: models/saving takes its lists of nodes as well as columns.
VERSION = 2


def make_document(scheme: Classifier, header: Header, state: dict[str, Any]) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "scheme": SCHEMES.full_name(type(scheme)),
        "options": scheme.get_options(),
        "header": header.get_state(),
        "state": state,
    }


def to_document(model: Classifier) -> dict[str, Any]:
    if not isinstance(model, Classifier):
        raise J48pyError(
            f"save takes a j48py model and then a path, not {type(model).__name__}. For other objects, use pickle."
        )
    for part in model.parts():
        if not _is_own(type(part)):
            where = "" if part is model else f" in this {type(model).__name__}"
            raise J48pyError(
                f"{part!r}{where} cannot be saved: a model file holds only j48py's own schemes and filters, so that "
                "opening one never runs code. Use pickle instead."
            )
    for tree in [model, *model._models_within()]:
        require_stock(tree, "a model file", *ROW_READERS, advice="Subclass it instead, and use pickle.")
        if tree.is_built and hasattr(tree, "_require_stock_parts"):
            tree._require_stock_parts()
    if changed := [name for name in model.changed_options() if name != "num_decimal_places"]:
        raise J48pyError(
            f"{changed[0]} was changed after this {type(model).__name__} was trained, so the file would open as "
            "another model. Train it again, or set the option back."
        )
    header, state = needed_header(model), model.get_state()
    return make_document(model, header, Packer().packed(state) if header.num_classes >= SHORTEST else state)


def from_document(content: object) -> Classifier:
    document = State(content)
    if document["format"].content != FORMAT:
        raise ModelFileError("this is JSON, but not a j48py model. Give a file that j48py.save or -d wrote.")
    if (version := document["version"].index(least=1)) > VERSION:
        raise ModelFileError(f"it is of format version {version}, and this j48py reads up to {VERSION}. Update j48py.")
    with registered_only():
        scheme = SCHEMES.find(document["scheme"].text())
        model = scheme.from_options([token.text() for token in document["options"].items()])
        return model.restore(Header.from_state(document["header"]), document["state"])


def _is_own(cls: type) -> bool:
    """A file names its classes, and only the registries turn a name back into one."""
    if issubclass(cls, Classifier | Filter):
        registry = SCHEMES if issubclass(cls, Classifier) else FILTERS
        return registry.full_name(cls) in registry.places
    return cls.__module__.startswith("j48py.")

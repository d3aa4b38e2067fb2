"""Writes a page for every public name: those that a package lists, and those that the guides import."""

import importlib
import inspect
import pkgutil
import re
import shutil

import j48py
from j48py.core.options import OptionHandler
from j48py.filters.base import Filter

# By where a name is defined. A package that is not named here gets a section under its own name.
SECTIONS = {
    "data": "Data",
    "models": "Schemes",
    "filters": "Filters",
    "selection": "Attribute selection",
    "evaluation": "Evaluation",
    "experiment": "Experiments",
    "storage": "Model files",
    "views": "Looking inside",
    "sklearn": "scikit-learn",
    "trees": "The trees' classes",
    "core": "Errors, options and random numbers",
}
# Their methods are listed once, on their own pages.
BASES = {j48py.Classifier: "j48py.Classifier", Filter: "j48py.filters.Filter"}
NOT_REPEATED = "Classifier, Filter, BaseException, tuple, object"


def public_names(docs):
    """Each object's shortest dotted name."""
    packages = [f"j48py.{each.name}" for each in pkgutil.iter_modules(j48py.__path__) if each.ispkg]
    listed = [(name, getattr(importlib.import_module(name), "__all__", ())) for name in ["j48py", *packages]]
    listed.append(("j48py.views.plots", importlib.import_module("j48py.views.plots").__all__))
    for page in sorted(docs.glob("*.md")):
        imports = re.findall(r"^>>> from (j48py\S*) import ([\w, ]+)$", page.read_text("utf-8"), re.MULTILINE)
        listed += [(module, names.split(", ")) for module, names in imports]
    found = {}
    for module, names in listed:
        for name in names:
            subject = getattr(importlib.import_module(module), name.split()[0], None)
            if callable(subject):
                found.setdefault(subject, f"{module}.{name.split()[0]}")
    return found


def write_reference(docs):
    sections = {package: {} for package in SECTIONS}
    for subject, name in sorted(public_names(docs).items(), key=lambda each: each[1].rpartition(".")[2]):
        sections.setdefault(subject.__module__.split(".")[1].replace("kernels", "core"), {})[name] = subject
    pages = {"index": [*heading("Python reference"), *toctree(sections)]}
    for package, subjects in sections.items():
        lines = pages[package] = heading(SECTIONS.get(package, f"j48py.{package}"))
        lines += [".. autosummary::", "   :nosignatures:", "", *(f"   ~{name}" for name in subjects), ""]
        if package == "sklearn":  # the adapters differ only in their options, so they share a page
            lines += (line for name, subject in subjects.items() for line in entry(subject, name, members=False))
            continue
        # The table links to them. In the sidebar of every page, they would double the time of a build.
        for name, subject in subjects.items():
            pages[page_of(name)] = [
                ":orphan:",
                "",
                *heading(name.rpartition(".")[2]),
                *entry(subject, name, members=True),
            ]

    shutil.rmtree(docs / "reference", ignore_errors=True)
    (docs / "reference").mkdir()
    for page, lines in pages.items():
        (docs / "reference" / f"{page}.rst").write_text("\n".join(lines), "utf-8")


def page_of(name):
    """Some file systems take `Trace` and `trace` for the same."""
    return name + "-class" * name.rpartition(".")[2][0].isupper()


def entry(subject, name, members):
    if not (members and inspect.isclass(subject)):
        return [f".. auto{'class' if inspect.isclass(subject) else 'function'}:: {name}", ""]
    lines = [f".. autoclass:: {name}", "   :members:", "   :undoc-members:", f"   :inherited-members: {NOT_REPEATED}"]
    if issubclass(subject, OptionHandler) and (options := subject.list_options()):
        lines.append(f"   :exclude-members: {', '.join(each.name for each in options)}")
    for base, base_name in BASES.items():
        if base in subject.__mro__[1:]:
            lines += ["", f"   It has the methods of :class:`{base_name}`, and these:"]
    return [*lines, ""]


def heading(title):
    return [title, "=" * len(title), ""]


def toctree(pages):
    return [".. toctree::", "   :maxdepth: 1", "", *(f"   {page}" for page in pages), ""]


def for_sphinx(app, what, name, subject, options, lines):
    """Docstrings are plain text with `code`. Any other sign that reStructuredText would act on is escaped."""

    def escaped(found):
        return f"`{found[1]}`" + r"\ " * bool(found[2]) if found[1] else "\\" + found[0]

    if getattr(subject, "__module__", "j48py").startswith("j48py"):
        signs = re.compile(r"`([^`]+)`(?=(\w)?)|[*|]|(?<=\w)_\b(?! :)")
        lines[:] = [line if line.startswith((">>>", "...")) else signs.sub(escaped, line) for line in lines]


def brief_signature(app, what, name, subject, options, signature, returned):
    """Options are listed right below, and an array's shape and type say nothing here."""
    if inspect.isclass(subject) and hasattr(subject, "get_params") and subject.__name__ != "SklearnScheme":
        return "(**options)", None
    array = re.compile(r"~?[\w.]*ndarray\[tuple\[[^]]*\], [^]]*\]\]")
    return tuple(text and array.sub("~numpy.ndarray", text) for text in (signature, returned))

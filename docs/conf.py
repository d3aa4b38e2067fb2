"""Sphinx's settings for `make docs`. The pages are the files here; site/ adds the navigation and the reference."""

import sys
from pathlib import Path

import j48py

sys.path.insert(0, str(Path(__file__).parent / "site"))

project, release = "j48py", j48py.__version__
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.autosummary", "sphinx.ext.napoleon", "contents"]
html_theme, html_title = "furo", "j48py"
html_show_copyright = html_copy_source = False

myst_heading_anchors = 4
napoleon_google_docstring, napoleon_use_ivar = False, True
default_role = "literal"
autosummary_generate = False
autodoc_member_order = "bysource"
python_use_unqualified_type_names = True
toc_object_entries_show_parents = "hide"

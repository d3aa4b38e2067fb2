"""The site's navigation. A page that is not named here joins the how-to guides by itself."""

import re
from pathlib import Path

from reference import brief_signature, for_sphinx, write_reference

TUTORIALS = ["coming-from-weka", "decision-trees", "model-trees", "looking-inside", "c45-guide", "own-c45", "m5p-guide"]
FIRST_GUIDES = ["data", "pandas", "filters", "evaluation", "experiments", "model-files", "scikit-learn"]
REFERENCE = ["reference/index", "command-line", "benchmarks", "architecture"]


def add_contents(app, page, source):
    if page != "index":
        return
    readme = Path(app.srcdir, "../README.md").read_text("utf-8")
    source[0] = re.sub(r"\]\((?!\w+:|#)", "](../", readme).replace("](../docs/", "](")
    others = {path.stem for path in Path(app.srcdir).glob("*.md")} - {page, *TUTORIALS, *FIRST_GUIDES, *REFERENCE}
    parts = {"Tutorials": TUTORIALS, "How-to guides": [*FIRST_GUIDES, *sorted(others)], "Reference": REFERENCE}
    for caption, pages in parts.items():
        source[0] += "\n".join(["", "```{toctree}", f":caption: {caption}", ":hidden:", "", *pages, "```", ""])


def setup(app):
    app.connect("builder-inited", lambda app: write_reference(Path(app.srcdir)))
    app.connect("source-read", add_contents)
    app.connect("autodoc-process-docstring", for_sphinx, priority=100)
    app.connect("autodoc-process-signature", brief_signature)
    return {"parallel_read_safe": True}

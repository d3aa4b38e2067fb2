"""A tree as a picture: SVG, PDF, PNG, a web page, or DOT."""

from collections.abc import Callable
from pathlib import Path

from j48py.core.display import Displayed
from j48py.core.errors import OptionError
from j48py.core.files import FilePath, write_atomically
from j48py.core.kinds import accept
from j48py.core.lazy import require
from j48py.trees.node import Node
from j48py.trees.text import Printer
from j48py.trees.walk import preorder
from j48py.views.cards import tree_cards
from j48py.views.faces import Faces
from j48py.views.faithful import require_own_answers
from j48py.views.marks import Drawing
from j48py.views.overlays import Overlay
from j48py.views.page import tree_page
from j48py.views.subjects import DECIMALS, LIMIT, as_tree
from j48py.views.svg import svg_text, tree_drawing
from j48py.views.tracing.steps import Trace
from j48py.views.wording import plain

PNG_SCALE, MOST_PIXELS = 2, 100_000_000


class Picture(Displayed):
    """Of a tree, or of a trace's tree, as `draw` gives it. Jupyter shows it by itself."""

    def __init__(
        self, subject: object, depth: int | None = None, *, data: object = None, row: object = None, decimals: int = 3
    ) -> None:
        self.trace = subject if isinstance(subject, Trace) else None
        self.model = model = as_tree(subject if self.trace is None else self.trace.model, "draw")
        require_own_answers(model, "draw")
        model._require_printed_tests("draw")
        self.depth, self.decimals = accept("depth", LIMIT, depth), accept("decimals", DECIMALS, decimals)
        overlay, numbers = Overlay(model, data, row), None if self.trace is None else self.trace.changes[-1]
        self.cards = overlay.laid_over(tree_cards(model.root, model.tie_margin, numbers))
        self.caption = overlay.caption()
        leaves, target = model.root.num_leaves, plain(model.header.class_attribute.name)
        self.title = f"{type(model).__name__} for {target}: {leaves:,} {'leaf' if leaves == 1 else 'leaves'}"

    @property
    def width(self) -> float:
        """Of the SVG, in pixels."""
        return self._drawing().width

    def to_svg(self) -> str:
        """A picture that needs no other file, and no tooltip."""
        return svg_text(self._drawing(), self.title)

    def to_pdf(self) -> bytes:
        """The SVG as one page, with its fonts. It needs the extra `pdf`."""
        return bytes(require("vl_convert", "pdf").svg_to_pdf(self.to_svg()))

    def to_png(self) -> bytes:
        """The SVG in pixels, at twice its size. It needs the extra `pdf`."""
        drawing = self._drawing()
        wide, high = PNG_SCALE * drawing.width, PNG_SCALE * drawing.height
        if wide * high > MOST_PIXELS:
            raise OptionError(
                f"This tree would be a PNG of {wide:,} by {high:,} pixels, and the limit is {MOST_PIXELS:,} in all. "
                "Give a depth, or draw it as .html or .svg."
            )
        return bytes(require("vl_convert", "pdf").svg_to_png(svg_text(drawing, self.title), scale=PNG_SCALE))

    def to_html(self) -> str:
        """One page that needs no other file. For a trace, it steps through the build."""
        faces = Faces(self.model.header)
        return tree_page(self.cards, faces, self.title, self.caption, self.depth, self.trace, self.decimals)

    def to_dot(self) -> str:
        """Input for Graphviz: the whole tree, without charts."""
        if self.depth is not None or any(card.chart or card.visit for card in self.cards.values()):
            raise OptionError("DOT holds the whole tree and nothing else. Leave depth, data and row out, or draw SVG.")
        cards = dict(zip(preorder(self.model.root), self.cards.values(), strict=True))

        def leaf_text(leaf: Node, *_: object) -> str:
            return "\n".join([cards[leaf].title, *cards[leaf].terms, *cards[leaf].notes])

        return Printer(leaf_text).dot(self.model.root, "Tree")

    def save(self, path: FilePath) -> None:
        """In the format that the name ends in."""
        writers: dict[str, Callable[[], str | bytes]] = {
            ".svg": self.to_svg,
            ".pdf": self.to_pdf,
            ".png": self.to_png,
            ".html": self.to_html,
            ".dot": self.to_dot,
        }
        writer = writers.get(Path(path).suffix.lower())
        if writer is None:
            raise OptionError(
                f"{path} must end in .svg, .pdf, .png, .html or .dot, to say which kind of picture it is."
            )
        write_atomically(path, writer())

    def _drawing(self) -> Drawing:
        return tree_drawing(self.cards, Faces(self.model.header), self.title, self.caption, self.depth)

    def __repr__(self) -> str:
        return f"<Picture of {self.title}>"


def draw(
    model: object,
    path: FilePath | None = None,
    *,
    depth: int | None = None,
    data: object = None,
    row: object = None,
    decimals: int = 3,
) -> Picture:
    """A picture of a tree or a trace.

    Parameters
    ----------
    model
        A trained tree, its scikit-learn adapter, or a trace.
    path
        Where to save it. The ending tells the format: .svg, .pdf, .png, .html or .dot.
    depth
        Show only so many levels of tests. A page opens folded to there.
    data
        Rows with a class, as a table or as (X, y). A numeric test then shows them with its cut, and a leaf of a
        regression tree shows how it fits them.
    row
        One row, whose path lights up.
    decimals
        Of the figures in a trace's steps.
    """
    picture = Picture(model, depth, data=data, row=row, decimals=decimals)
    if path is not None:
        picture.save(path)
    return picture

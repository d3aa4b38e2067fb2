"""A tree as a picture: SVG, a web page, or DOT."""

from pathlib import Path

from j48py.core.errors import OptionError
from j48py.core.files import FilePath, write_atomically
from j48py.core.kinds import accept
from j48py.trees.node import Node
from j48py.trees.text import tree_dot
from j48py.views.cards import make_card, tree_cards
from j48py.views.page import tree_page
from j48py.views.subjects import LIMIT, as_tree
from j48py.views.svg import tree_svg
from j48py.views.tracing.steps import Trace
from j48py.views.wording import plain


class Picture:
    """Of a tree, or of a trace's tree. Jupyter shows it by itself."""

    def __init__(self, subject: object, depth: int | None = None) -> None:
        self.trace = subject if isinstance(subject, Trace) else None
        self.model = as_tree(subject if self.trace is None else self.trace.model, "draw")
        self.depth = accept("depth", LIMIT, depth)
        self.cards = tree_cards(self.model.root, self.model.tie_margin)
        leaves = sum(not card.sons for card in self.cards)
        target = plain(self.model.header.class_attribute.name)
        self.title = f"{type(self.model).__name__} for {target}: {leaves:,} {'leaf' if leaves == 1 else 'leaves'}"

    def to_svg(self) -> str:
        return tree_svg(self.cards, self.model.header, self.title, self.depth)

    def to_html(self) -> str:
        """One page that needs no other file. For a trace, it steps through the build."""
        return tree_page(self.cards, self.model.header, self.title, self.depth, self.trace)

    def to_dot(self) -> str:
        if self.depth is not None:
            raise OptionError("DOT always holds the whole tree. Leave the depth out, or draw SVG or HTML.")
        return tree_dot(self.model.root, "Tree", self._leaf_text)

    def save(self, path: FilePath) -> None:
        """In the format that the name ends in."""
        writers = {".svg": self.to_svg, ".html": self.to_html, ".dot": self.to_dot}
        writer = writers.get(Path(path).suffix.lower())
        if writer is None:
            raise OptionError(f"{path} must end in .svg, .html or .dot, to say which kind of picture it is.")
        write_atomically(path, writer())

    def _leaf_text(self, leaf: Node, parent: Node | None, _: int) -> str:
        card = make_card(leaf, parent, (), self.model.tie_margin)
        return "\n".join([card.title, *card.terms, card.note])

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __repr__(self) -> str:
        return f"<Picture of {self.title}>"


def draw(model: object, path: FilePath | None = None, *, depth: int | None = None) -> Picture:
    """A picture of a tree or a trace, down to `depth` if given. With a path, it is also saved."""
    picture = Picture(model, depth)
    if path is not None:
        picture.save(path)
    return picture

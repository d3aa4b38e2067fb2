"""Reads a picture as a person would, and holds it against the printed model."""

import re
from xml.etree import ElementTree

import j48py

SVG = "{http://www.w3.org/2000/svg}"
NUMBER = r"-?\d+\.?\d*(?:[eE][-+]?\d+)?"

# Each pair of texts that touch, and each text that leaves its card or the picture.
CLASHES = """() => {
  const box = (element) => element.getBoundingClientRect(), whole = box(document.querySelector("svg")), found = [];
  const texts = [...document.querySelectorAll("text")].map((text) => [box(text), text]);
  texts.sort(([a], [b]) => a.left - b.left);
  texts.forEach(([a, text], place) => {
    const card = !text.closest(".branch") && text.closest("[data-node]"), frame = card ? box(card.children[1]) : whole;
    if (a.left < frame.left || a.right > frame.right || a.top < frame.top || a.bottom > frame.bottom) {
      found.push([text.textContent]);
    }
    for (let next = place + 1; texts[next] && texts[next][0].left < a.right; next++) {
      const [b, other] = texts[next];
      if (b.top < a.bottom - 1 && a.top < b.bottom - 1) found.push([text.textContent, other.textContent]);
    }
  });
  return found;
}"""


def drawn_nodes(picture):
    """By number, from the lowest."""
    groups = ElementTree.fromstring(picture.to_svg()).iterfind(".//*[@data-node]")
    return dict(sorted((int(group.get("data-node")), group) for group in groups))


def texts(element):
    return [text.text for text in element.iter(f"{SVG}text")]


def squeezed(text):
    """Without the blanks, which a wrapped line may or may not end in."""
    return re.sub(r"\s", "", text)


def printed_branches(model):
    """For each node but the root, in preorder: its test's right side, and a leaf's figures as a pattern's parts."""
    text, header = str(model), model.root.header
    if isinstance(model, j48py.DecisionStump):
        lines = text.split("Classifications\n\n")[1].split("\n")[:3]
    else:
        lines = re.split(r"(?:-{7,}|={7,}|tree:|models\))\n+(?!\(using)", text, maxsplit=1)[1].split("\n")
    parents = [node for _, node, _, _ in j48py.trees.walk.branches(model.root)]
    return [
        line.lstrip("| ").removeprefix(header.attributes[parent.split.att_index].name.lstrip())
        for line, parent in zip(lines, parents, strict=False)
    ]


def agree(shown, printed, decimals):
    """A picture may have more digits than the text."""
    return abs(float(shown) - float(printed)) <= 0.5001 * 10**-decimals + 5e-5 + 1e-13 * abs(float(printed))


def terms_of(equation):
    """{attribute: coefficient}, with the intercept under the empty name."""
    parts = re.findall(rf"(?:^|([-+]) )({NUMBER})(?: \* (.*?))?\s*(?=\s[-+] \d|$)", equation.strip(), re.DOTALL)
    return {squeezed(name): float(figure) * (-1 if sign == "-" else 1) for sign, figure, name in parts}


def check_against_text(model):
    """Every test, answer, count and coefficient in the picture is the printed model's."""
    nodes = list(drawn_nodes(j48py.draw(model)).values())
    assert len(nodes) == model.root.num_nodes
    equations = re.findall(r"LM num: \d+\n.* = \n\t((?:.|\n)*?)\n\n", str(model))
    decimals = {"M5P": 3, "REPTree": 2, "RandomTree": 2}.get(type(model).__name__, 6)
    for node, line in zip(nodes[1:], printed_branches(model), strict=True):
        side, (_, *card) = " ".join(texts(node[0])), texts(node)[len(texts(node[0])) :]
        if cut := re.fullmatch(rf"([<>]=?) ({NUMBER})", side):
            sign, threshold, rest = re.fullmatch(rf" ([<>]=?) +({NUMBER})(.*)", line).groups()
            assert sign == cut[1]
            assert agree(cut[2], threshold, decimals), (side, line)
        else:
            assert squeezed(line).startswith(squeezed(side)), (side, line)
            rest = re.sub(r"\s*".join(["^", *map(re.escape, squeezed(side))]), "", line)
        if leaf := rest.strip().removeprefix(":").strip():
            check_leaf(" ".join(card), leaf, model, equations)


def check_leaf(card, leaf, model, equations):
    answer, weight, error, held_out, held_out_error = re.fullmatch(
        rf"(.*?)(?: \(({NUMBER})(?:/({NUMBER})%?)?\)(?: \[({NUMBER})/({NUMBER})\])?)?", leaf
    ).groups()
    shown = re.match(
        rf"(.*?) ({NUMBER}) rows?(?:, \D*?({NUMBER})(?: wrong)?)?(?: ({NUMBER}) held out(?:, \D*?({NUMBER}))?)?", card
    )
    if isinstance(model, j48py.M5P):
        assert shown[1].startswith(f"{answer}: ")
        answer, error = equations[int(answer[2:]) - 1], None  # its percentage is of the model before smoothing
    if isinstance(model, j48py.RandomTree) and weight == "0":
        assert shown[2] == "0"  # its text names the first class, or 0, and not the answer that it borrows
    elif model.header.class_attribute.is_nominal:
        assert squeezed(shown[1]) == squeezed(answer), (card, leaf)
    else:
        equation = re.sub(r"^(LM\d+: )?(.*? = )?(naive Bayes around )?", "", shown[1])
        ours, theirs = terms_of(equation), terms_of(answer.removeprefix("naive Bayes around "))
        assert theirs.keys() >= ours.keys() >= {name for name in theirs if theirs[name]} | {""}, (card, answer)
        decimals = 2 if isinstance(model, j48py.REPTree | j48py.RandomTree) else 4
        assert all(agree(ours[name], theirs[name], decimals) for name in ours), (card, answer)
    for ours, theirs in zip(shown.groups()[1:], (weight, error, held_out, held_out_error), strict=True):
        if theirs is not None:
            assert agree(ours or 0, theirs, 2), (card, leaf)

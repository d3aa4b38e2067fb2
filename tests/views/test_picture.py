import itertools
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import j48py
from j48py.views.layout import centres
from tests.tables import make_table
from tests.views.cases import ALL, AWKWARD, awkward_table, built, deep_tree

SVG = "{http://www.w3.org/2000/svg}"


def drawn_nodes(picture):
    return [group for group in ElementTree.fromstring(picture.to_svg()).iter(f"{SVG}g") if group.get("transform")]


def texts(element):
    return [text.text for text in element.iter(f"{SVG}text")]


@pytest.mark.parametrize(("scheme", "nominal"), ALL)
def test_every_family_in_every_format(scheme, nominal, tmp_path):
    model = built(scheme, make_table(rows=80, classes=3 if nominal else 0, missing=0.1))
    for name in "t.svg", "t.html", "t.DOT":
        picture = j48py.draw(model, tmp_path / name)
    assert len(drawn_nodes(picture)) == model.root.num_nodes
    assert (tmp_path / "t.svg").read_text("utf-8") == picture._repr_svg_()
    assert (tmp_path / "t.DOT").read_text("utf-8").count("->") == model.root.num_nodes - 1
    assert not re.search(r"(src|href)=|url\(|@import", (tmp_path / "t.html").read_text("utf-8"))


def test_a_bar_shows_the_class_shares():
    root, *_, leaf = drawn_nodes(j48py.draw(built("J48", j48py.example("weather"))))
    _, yes, no = (float(each.get("width")) + 1 for each in root.iter(f"{SVG}rect"))
    assert yes / no == pytest.approx(9 / 5, abs=0.02)
    assert texts(root) == ["outlook", "14 rows"]
    assert texts(leaf) == ["= FALSE", "yes", "3 rows"]


def test_a_leaf_shows_its_equation():
    data = j48py.Instances([j48py.Attribute("x"), j48py.Attribute("y")], [[x, 3 - 2 * x] for x in range(30)])
    assert texts(drawn_nodes(j48py.draw(built("ModelTree", data)))[0])[:3] == ["y =", "3", "- 2 * x"]


def test_depth_cuts_the_tree_and_says_so():
    nodes = drawn_nodes(j48py.draw(built("J48", j48py.example("iris")), depth=1))
    assert len(nodes) == 3
    assert "6 more nodes below" in texts(nodes[2])


def test_awkward_names_stay_text():
    picture = j48py.draw(built("J48", awkward_table()))
    svg = ElementTree.fromstring(picture.to_svg())
    assert {each.tag.removeprefix(SVG) for each in svg.iter()} == {"svg", "g", "rect", "text", "path", "title"}
    assert {*AWKWARD[:4], *AWKWARD[5:], "two\\nlines\\r\\x1b[0m"} <= {each.text for each in svg.iter(f"{SVG}title")}
    for line in picture.to_dot().splitlines()[1:-1]:
        assert re.fullmatch(r'N\d+(->N\d+)? \[label="([^"\\]|\\.)*"[ a-z=]*\]', line)
    assert picture.to_html().count("</script>") == 2


@given(st.lists(st.tuples(st.integers(0, 99), st.integers(1, 200)), min_size=1, max_size=60))
def test_no_two_nodes_overlap_and_no_edges_cross(choices):
    sons, widths = [[] for _ in choices], [width for _, width in choices]
    for node, (choice, _) in enumerate(choices[1:], 1):
        sons[choice % node].append(node)
    middles, level = centres(sons, widths, 10), [0]
    assert min(middle - width / 2 for middle, width in zip(middles, widths, strict=True)) == pytest.approx(0)
    while level := [son for node in level for son in sons[node]]:
        for left, right in itertools.pairwise(level):
            assert middles[right] - middles[left] >= (widths[left] + widths[right]) / 2 + 10 - 1e-9


@pytest.mark.large
def test_a_deep_tree():
    model, _ = deep_tree()
    assert model.root.depth > 1000
    assert len(drawn_nodes(j48py.draw(model))) == model.root.num_nodes


def test_the_picture_in_the_docs_is_current():
    picture = j48py.draw(built("J48", j48py.example("iris")))
    assert (Path(__file__).parents[2] / "docs/images/iris.svg").read_text("utf-8") == picture.to_svg()


def test_refusals(tmp_path):
    data = make_table()
    with pytest.raises(j48py.OptionError, match=r"\.svg, \.html or \.dot"):
        j48py.draw(built("J48", data), tmp_path / "tree.png")
    with pytest.raises(j48py.OptionError, match="depth must be"):
        j48py.draw(built("J48", data), depth=-1)
    with pytest.raises(j48py.J48pyError, match="PART is not one"):
        j48py.draw(built("PART", data))
    assert not list(tmp_path.iterdir())

import itertools
import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import j48py
from j48py import Attribute, Instances
from j48py.views.layout import centres
from j48py.views.marks import span, wrapped
from tests.tables import make_table
from tests.views.cases import ALL, AWKWARD, awkward_table, built, deep_tree, tables_for, with_holes
from tests.views.reading import CLASHES, SVG, check_against_text, drawn_nodes, squeezed, texts

IMAGES = Path(__file__).parents[2] / "docs/images"


def captions(node, pattern):
    return [found[1] for text in texts(node) if (found := re.search(pattern, text))]


@pytest.mark.parametrize(("scheme", "nominal"), ALL)
def test_every_family_in_every_format(scheme, nominal, tmp_path):
    data = make_table(rows=80, classes=3 if nominal else 0, missing=0.1)
    model = built(scheme, data)
    for name in "t.svg", "t.html":
        picture = j48py.draw(model, tmp_path / name, data=data, row=data[0])
    j48py.draw(model, tmp_path / "t.DOT")
    assert list(drawn_nodes(picture)) == list(range(model.root.num_nodes))
    assert (tmp_path / "t.svg").read_text("utf-8") == picture.to_svg()
    assert (tmp_path / "t.DOT").read_text("utf-8").count("->") == model.root.num_nodes - 1
    assert not re.search(r"(src|href)=|url\(|@import", (tmp_path / "t.html").read_text("utf-8"))


@pytest.mark.large
@pytest.mark.parametrize(("scheme", "nominal"), ALL)
def test_each_figure_is_the_printed_models(scheme, nominal):
    weights = not scheme.startswith(("M5", "Naive"))
    for seed in range(3):
        data = make_table(rows=200, classes=3 * nominal, missing=0.1 * seed, weights=weights and seed > 1, seed=seed)
        check_against_text(built(scheme, data))


def test_a_card_has_its_number_and_its_classes():
    nodes = drawn_nodes(j48py.draw(built("J48", j48py.example("weather"))))
    *_, yes, no = (float(each.get("width")) for each in nodes[0].iterfind(f".//{SVG}rect[@height='8']"))
    assert yes / no == pytest.approx(9 / 5, abs=0.02)
    assert texts(nodes[0]) == ["0", "outlook", "14 rows", "9", "5"]
    assert texts(nodes[7]) == ["= FALSE", "7", "yes", "3 rows"]


def test_edges_are_as_wide_as_their_weight():
    svg = ElementTree.fromstring(j48py.draw(built("J48", j48py.example("iris")), depth=2).to_svg())
    widths = np.array([float(each.get("stroke-width")) for each in svg.iter(f"{SVG}path")])
    assert widths / widths[0] * 50 == pytest.approx([50, 100, 54, 46], abs=0.5)


def test_a_leaf_shows_its_equation():
    data = Instances([Attribute("x"), Attribute("y")], [[x, 3 - 2 * x] for x in range(30)])
    assert texts(drawn_nodes(j48py.draw(built("ModelTree", data)))[0])[:4] == ["0", "y =", "3", "- 2 * x"]


def test_depth_cuts_the_tree_and_says_so():
    nodes = drawn_nodes(j48py.draw(built("J48", j48py.example("iris")), depth=1))
    assert len(nodes) == 3
    assert "6 more nodes below" in texts(nodes[2])


@pytest.mark.parametrize("scheme", ["J48", "REPTree -P"])  # one sends the threshold itself left, and one right
def test_a_histogram_has_each_class_on_its_side_of_the_cut(scheme):
    x = np.repeat([1.0, 2, 3, 4], [6, 2, 4, 8])
    data = Instances([Attribute("x"), Attribute("y", "nominal", "ab")], np.column_stack([x, x > 2]))
    _, first, second, cut = (
        each.get("d") for each in drawn_nodes(j48py.draw(built(scheme, data), data=data))[0].iter(f"{SVG}path")
    )
    left, right = (np.array(re.findall(r"M(\S+) (\S+?)V(\S+?)h(\S+?)V", path), float) for path in (first, second))
    assert (left[:, 0] + left[:, 3]).max() < float(cut[1:].split()[0]) < right[:, 0].min()
    heights = np.concatenate([bars[:, 1] - bars[:, 2] for bars in (left, right)])
    assert heights / heights.max() * 8 == pytest.approx([6, 2, 4, 8], abs=0.05)


@pytest.mark.parametrize("scheme", [scheme for scheme, nominal in ALL if not nominal])
def test_the_fits_add_up_to_the_models_error(scheme):
    data = make_table(rows=120, classes=0)
    model = built(scheme, data)
    nodes = drawn_nodes(j48py.draw(model, data=data)).values()
    fits = np.array([each.split(" on ") for node in nodes for each in captions(node, r"^RMSE (.* on \S+)")], float)
    assert fits[:, 1].sum() == len(data)
    error = np.sqrt(np.mean((model.predict(data) - data.class_values) ** 2))
    assert np.sqrt(fits[:, 0] ** 2 @ fits[:, 1] / len(data)) == pytest.approx(error, abs=0.005)


def test_a_smoothed_equation_is_not_given_another_models_error():
    data = Instances([Attribute("x"), Attribute("y")], [[x, abs(x)] for x in range(-30, 30)])
    assert "RMSE" not in j48py.draw(built("M5P", data)).to_svg()
    assert "RMSE" in j48py.draw(built("M5P -U", data)).to_svg()


def test_a_rows_path_lights_up_with_its_fractions():
    row = {"outlook": None, "temperature": 70, "humidity": 90, "windy": "FALSE"}
    picture = j48py.draw(built("J48", j48py.example("weather.numeric")), row=row)
    lit = {number: node for number, node in drawn_nodes(picture).items() if not node.get("opacity")}
    shares = {number: captions(node, "(.*) of the row") for number, node in lit.items()}
    assert shares == {0: [], 1: ["0.357"], 3: ["0.357"], 4: ["0.286"], 5: ["0.357"], 7: ["0.357"]}
    assert [captions(lit[number], "row: (.*)") for number in (0, 1, 5)] == [["missing"], ["90"], ["FALSE"]]
    assert "play = yes, with probability 0.643" in picture.to_svg()


@pytest.mark.large
@given(st.sampled_from(ALL), st.data())
def test_any_rows_can_be_shown(case, draws):
    data = draws.draw(tables_for(*case))
    model, rows = built(case[0], data), with_holes(data)
    for row in rows[len(data)], rows[len(rows) - 1]:
        picture = j48py.draw(model, data=rows, row=row)
        reached = [card.visit.share for card in picture.cards.values() if card.visit and not card.sons]
        assert reached == pytest.approx([part.weight for part in j48py.explain(model, row).parts])
        assert not re.search(r"\b(nan|inf)\b", picture.to_svg())


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("cells", [[1e308, -1e308], [np.inf, -np.inf], [5e-324, 0], [0.6, 0.6], [np.nan, np.nan]])
@pytest.mark.parametrize(("scheme", "target"), [("J48", "class"), ("REPTree", "sepallength")])
def test_rows_far_from_the_training_data(scheme, target, cells):
    data = j48py.example("iris").with_class(target)
    values = data.values[[0, 100]].copy()
    values[:, 1:4] = np.array(cells)[:, None]
    svg = j48py.draw(built(scheme, data), data=Instances(data.header, values)).to_svg()
    assert not re.search(r"\b(nan|inf)\b", svg)


def test_views_take_an_adapter_and_its_rows():
    from j48py.sklearn import J48Classifier

    frame = j48py.example("iris").to_pandas()
    x, y = frame.iloc[:, :4], frame["class"]
    adapter = J48Classifier().fit(x, y)
    assert j48py.draw(adapter, data=(x, y)).to_svg() == j48py.draw(adapter.model_, data=frame).to_svg()
    for view in j48py.rules, j48py.importances, j48py.to_python, j48py.to_sql:
        assert str(view(adapter)) == str(view(adapter.model_))
    assert j48py.explain(adapter, x.iloc[[0]]).prediction == "Iris-setosa"
    assert j48py.trace(J48Classifier(min_num_obj=40), frame).model.root.num_leaves == 3
    assert j48py.importances(adapter, (x, y)) == j48py.importances(adapter.model_, frame)


def test_an_adapters_trace_is_of_the_tree_that_it_fits():
    from j48py.sklearn import J48Classifier

    frame = j48py.example("iris").to_pandas()
    x, y = frame.iloc[:, :4], frame["class"]
    adapter = J48Classifier(class_weight={"Iris-virginica": 9})
    traced = j48py.trace(adapter, (x, y))
    assert not hasattr(adapter, "classes_")
    assert traced[0].class_weights == (50, 50, 450)
    assert str(traced.model) == str(adapter.fit(x, y).model_)
    with pytest.raises(j48py.DataError, match=r"\(X, y\)"):
        j48py.trace(adapter, frame)


def test_a_refusal_says_where_the_tree_is():
    from sklearn.model_selection import GridSearchCV
    from sklearn.pipeline import make_pipeline

    from j48py.sklearn import J48Classifier

    iris = j48py.example("iris")
    pipeline = make_pipeline(J48Classifier())
    search = GridSearchCV(pipeline, {}, cv=2).fit(iris.values[:, :-1], iris.class_values)
    wrapper = built("FilteredClassifier", iris)
    for holder, way in (search, "best_estimator_"), (pipeline, r"pipeline\[-1\]"), (wrapper, r"model\.model"):
        with pytest.raises(j48py.J48pyError, match=way):
            j48py.draw(holder)
    assert j48py.draw(search.best_estimator_[-1]).title.endswith("5 leaves")
    assert j48py.draw(wrapper.model).title.startswith("J48")


def test_pdf_and_png(tmp_path):
    from PIL import Image

    data = j48py.example("iris")
    picture = j48py.draw(built("J48", data), tmp_path / "tree.png", data=data)
    picture.save(tmp_path / "tree.pdf")
    svg, image = ElementTree.fromstring(picture.to_svg()), Image.open(tmp_path / "tree.png")
    assert image.size == (2 * int(svg.get("width")), 2 * int(svg.get("height")))
    assert {(0x00, 0x72, 0xB2), (0x1C, 0x24, 0x30)} <= {colour for _, colour in image.convert("RGB").getcolors(10**6)}
    assert (tmp_path / "tree.pdf").read_bytes().startswith(b"%PDF")
    assert b"/FontFile" in (tmp_path / "tree.pdf").read_bytes()


def test_awkward_names_stay_text_and_whole():
    picture = j48py.draw(built("J48", awkward_table()), data=awkward_table())
    svg = ElementTree.fromstring(picture.to_svg())
    assert {each.tag.removeprefix(SVG) for each in svg.iter()} == {"svg", "g", "rect", "text", "path"}
    for name in *AWKWARD[:4], *AWKWARD[5:], "two\\nlines\\r\\x1b[0m":
        assert squeezed(name) in squeezed("".join(texts(svg)))
    for line in j48py.draw(picture.model).to_dot().splitlines()[1:-1]:
        assert re.fullmatch(r'N\d+(->N\d+)? \[label="([^"\\]|\\.)*"[ a-z=]*\]', line)
    assert picture.to_html().count("</script>") == 2


@given(st.text(), st.floats(2, 30))
def test_wrapping_loses_nothing(words, room):
    lines = wrapped(words, room)
    assert "".join(lines) == words
    assert all(span(line.rstrip()) <= room + 1e-9 for line in lines)


@pytest.mark.large
def test_no_text_touches_another_or_leaves_its_card(browser):
    page = browser.new_page()
    cases = [(scheme, make_table(rows=150, classes=12 * nominal, missing=0.1, decimals=4)) for scheme, nominal in ALL]
    cases += [("J48", awkward_table()), ("M5P", awkward_table(nominal=False)), ("ModelTree", awkward_table(False))]
    for scheme, data in cases:
        page.set_content(j48py.draw(built(scheme, data), data=data, row=data[1], depth=4).to_svg())
        assert page.evaluate(CLASHES) == [], scheme


@given(st.lists(st.tuples(st.integers(0, 99), st.integers(1, 200)), min_size=1, max_size=60), st.booleans())
def test_no_two_nodes_overlap_and_no_edges_cross(choices, in_a_row):
    sons, widths = [[] for _ in choices], [width for _, width in choices]
    for node, (choice, _) in enumerate(choices[1:], 1):
        sons[choice % node].append(node)
    middles, level = centres(sons, widths, 10, in_a_row=in_a_row), [0]
    assert min(middle - width / 2 for middle, width in zip(middles, widths, strict=True)) == pytest.approx(0)
    while any(sons[node] for node in level):
        level = [son for node in level for son in sons[node] or [node] * in_a_row]
        for left, right in itertools.pairwise(level):
            assert middles[right] - middles[left] >= (widths[left] + widths[right]) / 2 + 10 - 1e-9


@pytest.mark.large
def test_a_deep_tree(tmp_path):
    model, _ = deep_tree()
    assert model.root.depth > 1000
    assert len(drawn_nodes(j48py.draw(model))) == model.root.num_nodes
    with pytest.raises(j48py.OptionError, match="Give a depth"):
        j48py.draw(model, tmp_path / "tree.png")


@pytest.mark.large
def test_the_pictures_in_the_docs_are_current():
    iris, diabetes = j48py.example("iris"), j48py.example("diabetes")
    for name, picture in {
        "iris.svg": j48py.draw(built("J48 -M 10", iris), data=iris),
        "path.svg": j48py.draw(built("REPTree -L 2", diabetes), data=diabetes, row=diabetes[0]),
    }.items():
        assert (IMAGES / name).read_text("utf-8") == picture.to_svg(), f"Draw {name} again."


@pytest.mark.large
def test_an_lmts_leaves_are_logistic_models():
    x = np.random.default_rng(0).random((200, 2))
    data = Instances.from_numpy(x, np.where((x[:, 0] > 0.4) == (x[:, 1] > 0.6), "p", "q"), names=["a", "b"])
    model = built("LMT -I 3", data)
    nodes = drawn_nodes(j48py.draw(model, data=data, row=data[0])).values()
    leaves = [" ".join(texts(node)) for node in nodes if captions(node, "^(LM_)")]
    sizes, scores = re.findall(r": (LM_\d+):\S+ \((\d+)\)", str(model)), re.split(r"LM_\d+:\n", str(model))[1:]
    assert len(leaves) > 1
    for leaf, (name, rows), printed in zip(leaves, sizes, scores, strict=True):
        assert re.search(rf"{name}: logistic model .* {rows} rows?", leaf)
        shown = re.findall(r"(?:= |([-+]) )(-?[\d.]+)", leaf.partition("model")[2])
        figures = map(float, re.findall(r"-?\d[\d.]*", printed))
        assert [float(sign + figure) for sign, figure in shown] == pytest.approx(list(figures), abs=0.0051)
    rules = j48py.rules(model)
    assert {rule.conclusion for rule in rules} == {"logistic model"}
    assert sum(rule.errors for rule in rules) == j48py.evaluate(model, data).incorrect
    assert "its own logistic model" in str(j48py.explain(model, data[0]))
    with pytest.raises(j48py.J48pyError, match="LMT cannot be traced"):
        j48py.trace("LMT", data)


def test_a_forest_is_drawn_a_tree_at_a_time():
    data = make_table()
    forest = built("RandomForest -I 3", data)
    with pytest.raises(j48py.J48pyError, match=r"model\.members\[0\]"):
        j48py.draw(forest)
    assert len(drawn_nodes(j48py.draw(forest.members[0], data=data))) == forest.members[0].root.num_nodes


def test_refusals(tmp_path):
    data = make_table()
    model = built("J48", data)
    for message, path, options in [
        (r"\.svg, \.pdf, \.png, \.html or \.dot", "tree.gif", {}),
        ("depth must be", "tree.svg", {"depth": -1}),
        ("DOT holds the whole tree", "tree.dot", {"data": data}),
        ("one row, not 60", "tree.svg", {"row": data}),
        ("no row has a value for the class", "tree.svg", {"data": data.values[:, :-1]}),
        ("X has 60 rows, and y has 1", "tree.svg", {"data": (data.values[:, :-1], ["c0"])}),
    ]:
        with pytest.raises(j48py.J48pyError, match=message):
            j48py.draw(model, tmp_path / path, **options)
    with pytest.raises(j48py.J48pyError, match="PART is not one"):
        j48py.draw(built("PART", data))
    assert not list(tmp_path.iterdir())

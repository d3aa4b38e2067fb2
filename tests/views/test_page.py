"""The page, used in real Chromium."""

import io

import numpy as np
import pytest
from PIL import Image

import j48py
from tests.tables import make_table
from tests.views.cases import AWKWARD, awkward_table, built, deep_tree

pytestmark = pytest.mark.large


@pytest.fixture(scope="module")
def iris():
    return built("J48", j48py.example("iris"))


@pytest.fixture(scope="module")
def large():
    return built("J48 -U", make_table(rows=5000, numeric=6, classes=26))


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def cards(page, selector="#tree .card"):
    return sorted(page.locator(selector).evaluate_all("(cards) => cards.map((card) => Number(card.dataset.node))"))


def middle(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, selector, by):
    x, y = middle(page, selector)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + by, y + by, steps=2)
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    page.mouse.up()


def brightness(page, selector):
    return np.asarray(Image.open(io.BytesIO(page.locator(selector).screenshot())).convert("L"), float)


def test_a_click_counts_though_the_mouse_moves_and_a_drag_does_not(show, iris):
    page = show(iris, width=800)
    drag(page, '[data-node="1"]', -3)
    assert cards(page, ".chosen") == [1]
    drag(page, '[data-node="2"]', -40)
    assert cards(page, ".chosen") == [1]
    assert page.evaluate("document.querySelector('#tree .view').scrollLeft") == 40
    drag(page, '[data-node="2"] .toggle', -2)
    assert cards(page) == [0, 1, 2]
    assert texts(page, '[data-node="2"] .toggle') == ["+6"]


def test_the_keyboard(show, iris):
    page = show(iris)
    for key in ["ArrowDown"] * 4:
        page.keyboard.press(key)
    assert texts(page, "#details li") == ["petalwidth > 0.6", "petalwidth <= 1.7", "petallength <= 4.9"]
    assert texts(page, "#details .share") == ["Iris-versicolor47 (97.9%)", "Iris-virginica1 (2.1%)"]
    for key in ["ArrowLeft"] * 2:
        page.keyboard.press(key)
    assert cards(page) == [0, 1, 2, 3, 8]
    page.keyboard.press("Enter")
    assert cards(page) == list(range(9))


def test_search_unfolds_the_way_to_each_match(show, iris):
    page = show(iris)
    page.click("#fold")
    page.keyboard.press("/")
    page.keyboard.type("VERSI")
    assert texts(page, "#found") == ["1 of 2"]
    page.keyboard.press("Enter")
    assert texts(page, ".chosen text") == ["7", "Iris-versicolor", "3 rows, 1 wrong", "2", "1", "> 1.5"]
    page.fill("#search", "#5")
    assert cards(page, ".chosen") == [5]


def test_a_large_tree_fits_and_zooming_keeps_the_chosen_node(show, large):
    assert large.root.num_nodes > 2451
    page = show(large)
    page.click("#unfold")
    sizes = "(view) => [view.scrollWidth - view.clientWidth, view.scrollHeight - view.clientHeight]"
    assert page.eval_on_selector("#tree .view", sizes) == [0, 0]
    assert (brightness(page, "#tree") < 220).any(axis=1).mean() > 0.95  # it is drawn from top to bottom
    page.mouse.click(500, 500)
    chosen = cards(page, ".chosen")
    assert 1 < len(cards(page)) < 100
    for button in ["#zoom-in"] * 4 + ["#zoom-out"] * 12 + ["#zoom-in"] * 8:
        page.click(button)
    x, y = middle(page, ".chosen")
    assert cards(page, ".chosen") == chosen
    assert 0 < x < 990
    assert 40 < y < 720


def test_a_deep_tree(show):
    page = show(deep_tree()[0])
    page.fill("#search", "x > 25974")
    assert texts(page, "#details h2") == ["b"]
    assert page.locator(".chosen").is_visible()
    assert len(texts(page, "#details li")) > 1000


def test_the_page_has_the_charts_and_opens_a_rows_path(show):
    data = make_table(rows=400, classes=0)
    model = built("M5P -N", data)
    page = show(model, data=data, row=data[0], width=3000)
    page.click("#fit")
    path = [number for number, card in j48py.draw(model, row=data[0]).cards.items() if card.visit]
    page.fill("#search", f"#{path[-1]}")
    assert cards(page, ".lit") == path
    assert texts(page, ".chosen text")[-2].startswith("answer: ")
    assert any(text.startswith("RMSE") for text in texts(page, ".chosen text"))


@pytest.mark.parametrize("is_trace", [False, True])
def test_on_a_phone(show, iris, is_trace):
    subject = j48py.trace("J48", j48py.example("iris")) if is_trace else iris
    page = show(subject, width=390, screen={"has_touch": True, "is_mobile": True})
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    boxes = [button.bounding_box() for button in page.locator("button:visible").all()]
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44
    page.tap('[data-node="0"] .toggle')
    assert cards(page) == [0]


@pytest.mark.parametrize("forced", ["none", "active"])
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_cards_and_edges_stand_out_in_every_theme(show, iris, theme, forced):
    page = show(iris, screen={"color_scheme": theme, "forced_colors": forced})
    paper = np.median(brightness(page, "#tree"))
    assert (paper < 60) if theme == "dark" else (paper > 200)
    assert abs(brightness(page, '[data-node="1"] text >> nth=1') - paper).max() > 150
    page.add_style_tag(content=".cards { display: none }")
    assert (abs(brightness(page, "#tree") - paper) > 70).sum() > 2000


def test_stepping_forwards_and_back(show):
    trace = j48py.trace("J48", make_table(rows=40))
    titles, page = [str(step).partition("\n")[0] for step in trace], show(trace)
    assert cards(page, ".waiting") == list(trace[0].sons)
    first = page.inner_html("main")
    page.eval_on_selector("#panel", "(panel) => { panel.scrollTop = 200; }")
    page.click("#next")
    assert page.eval_on_selector("#panel", "(panel) => panel.scrollTop") == 0
    for title in titles[1:]:
        assert texts(page, "#decision h2") == [title]
        page.keyboard.press("ArrowRight")
    assert texts(page, "#position") == ["Finished"]
    page.click("#fit")
    assert cards(page) == sorted(j48py.draw(trace).cards)
    for title in reversed(titles):
        page.keyboard.press("ArrowLeft")
        assert texts(page, "#decision h2") == [title]
    assert page.inner_html("#decision") in first
    assert cards(page, "#tree .waiting") == list(trace[0].sons)


def test_a_raising_shows_what_goes_and_what_moves(show):
    trace, at = next(
        (trace, at)
        for trace in (j48py.trace("J48", make_table(rows=60, seed=seed)) for seed in range(50))
        for at, step in enumerate(trace)
        if step.phase == "prune" and step.verdict == "branch" and step.depth
    )
    page, step, sons = show(trace, width=2400), trace[at], {}
    for each in trace.steps[:at]:  # the tree so far, from the verdicts alone
        sons[each.node] = each.sons if each.phase == "grow" else () if each.verdict == "leaf" else sons[each.node]

    def subtree(node):
        return {node}.union(*map(subtree, sons[node]))

    page.fill("#step", str(at))
    assert f"Node {step.largest} is raised" in page.inner_text("#decision")
    assert texts(page, f'#before [data-node="{step.largest}"] .tag') == ["is raised"]
    assert cards(page, "#before .moves") == sorted(subtree(step.largest))
    assert cards(page, "#before .goes") == sorted(subtree(step.node) - subtree(step.largest) - {step.node})
    assert cards(page) == sorted(subtree(step.largest) - {step.largest} | {step.node})
    page.click('#phases [value="result"]')
    assert not page.locator("#before").is_visible()


def test_a_step_shows_its_curves_and_its_decimals(show):
    page = show(j48py.trace("J48", j48py.example("iris"), depth=0), decimals=5, width=1920)
    assert texts(page, "figcaption")[0] == "petalwidth: at most 0.88948"
    assert len(texts(page, "figcaption")) == 4
    assert texts(page, ".winner td")[:3] == ["petalwidth", "0.02881", "0.88948"]
    assert page.eval_on_selector("#decision td", "(cell) => parseFloat(getComputedStyle(cell).fontSize)") >= 24


def test_awkward_names_stay_text(show):
    for subject in built("J48", awkward_table()), j48py.trace("J48", awkward_table()):
        page = show(subject)
        assert texts(page, "#legend bdi") == [*AWKWARD[:4], "two\\nlines\\r\\x1b[0m", *AWKWARD[5:]]
        assert texts(page, "img") == []
        assert page.title().startswith("J48 for two\\nlines")

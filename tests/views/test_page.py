"""The page, used in real Chromium."""

import pytest

import j48py
from tests.tables import make_table
from tests.views.browser import CHROMIUM, Browser
from tests.views.cases import AWKWARD, awkward_table, built, deep_tree

pytestmark = [pytest.mark.large, pytest.mark.skipif(not CHROMIUM, reason="needs chromium on the PATH")]


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    started = Browser(tmp_path_factory.mktemp("profile"))
    yield started
    started.close()


@pytest.fixture
def show(browser, tmp_path):
    def opened(subject):
        j48py.draw(subject, tmp_path / "tree.html")
        browser.open(tmp_path / "tree.html")
        return browser

    browser.errors.clear()
    yield opened
    assert not browser.errors


def test_folding_details_keys_and_zoom(show):
    page = show(built("J48", j48py.example("iris")))
    assert len(page.texts(".card")) == 9
    page.click('.toggle[data-node="2"]')
    assert page.texts(".card .title") == ["petalwidth", "Iris-setosa", "petalwidth"]
    assert "+6" in page.texts(".toggle")
    page.press("ArrowRight")
    page.click('.card[data-node="4"]')
    assert page.texts("#details li") == ["petalwidth > 0.6", "petalwidth <= 1.7", "petallength <= 4.9"]
    assert page.texts("#details .share") == ["Iris-versicolor47 (97.9%)", "Iris-virginica1 (2.1%)"]
    page.click("#zoom-in")
    assert page.run("document.querySelector('.card').getBoundingClientRect().width") == 190 * 1.25
    page.click("#fold")
    assert len(page.texts(".card")) == 3


def test_search_unfolds_the_way_to_each_match(show):
    page = show(built("J48", j48py.example("iris")))
    page.click("#fold")
    page.click("#search")
    page.type("VERSI")
    assert page.texts("#found") == ["1 of 2"]
    page.press("Enter")
    assert page.texts(".chosen > div")[:3] == ["petalwidth > 1.5", "Iris-versicolor", "3 rows, 1 wrong"]


def test_only_what_is_in_sight_of_a_large_tree_is_drawn(show):
    model = built("J48 -U", make_table(rows=8000, numeric=6, classes=26))
    assert model.root.num_nodes > 2451
    page = show(model)
    page.click("#unfold")
    page.click("#fit")
    assert 10 < len(page.texts(".card")) < 400


def test_a_deep_tree(show):
    page = show(deep_tree()[0])
    page.click("#search")
    page.type("x > 25974")
    assert page.texts(".chosen .title") == ["b"]
    assert len(page.texts("#details li")) > 1000


def test_stepping_through_a_build(show):
    trace = j48py.trace("J48", make_table(rows=40))
    page = show(trace)
    assert page.texts(".card .title")[1:] == ["…"] * len(trace[0].sons)
    page.click("#next")
    assert page.texts("#decision") == [str(trace[1])]
    page.click('#phases [value="prune"]')
    assert page.texts("#decision") == [str(next(step for step in trace if step.phase == "prune"))]
    page.click('#phases [value="result"]')
    page.click("#fit")
    assert len(page.texts(".card")) == trace.model.root.num_nodes


def test_awkward_names_stay_text(show):
    for subject in built("J48", awkward_table()), j48py.trace("J48", awkward_table()):
        page = show(subject)
        assert page.texts("#legend bdi") == [*AWKWARD[:4], "two\\nlines\\r\\x1b[0m", *AWKWARD[5:]]
        assert page.texts("img") == []
        assert page.run("document.title").startswith("J48 for two\\nlines")

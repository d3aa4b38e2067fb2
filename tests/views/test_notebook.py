"""What Jupyter shows, as IPython's own formatter finds it."""

from pathlib import Path
from xml.etree import ElementTree

import nbclient
import nbformat
import numpy as np
import pytest
from IPython.core.formatters import DisplayFormatter

import j48py
from j48py import Attribute, Instances
from tests.tables import make_table
from tests.views.cases import AWKWARD, awkward_table, built


def shown(subject):
    return DisplayFormatter().format(subject)[0]


def cells(subject):
    table = ElementTree.fromstring(shown(subject)["text/html"])
    return [[cell.text or "" for cell in row] for row in table.iter("tr")]


def test_data_shows_its_first_and_last_rows():
    rows = cells(j48py.example("iris"))
    assert rows[0] == ["", "sepallength", "sepalwidth", "petallength", "petalwidth", "class (class)"]
    assert rows[1] == ["0", "5.1", "3.5", "1.4", "0.2", "Iris-setosa"]
    assert [row[0] for row in rows[5:8]] == ["4", "…", "145"]
    assert cells(Instances([Attribute("x")], [[np.nan]], [2.5]))[1] == ["0", "?", "2.5"]
    assert len(cells(make_table(numeric=500))[0]) == 32


def test_names_in_tables_stay_text():
    assert cells(awkward_table())[0][1:5] == AWKWARD[:4]
    assert any(AWKWARD[0] in row[1] for row in cells(j48py.rules(built("J48", awkward_table()))))


def test_rules_show_as_a_table():
    rules = j48py.rules(built("J48", j48py.example("iris")))
    assert cells(rules)[5] == ["5", "petalwidth > 1.7", "Iris-virginica", "46", "1"]


@pytest.mark.parametrize("scheme", ["PART", "NaiveBayes", "Bagging", "ZeroR"])
def test_a_built_model_and_its_evaluation_show_their_text(scheme):
    data = j48py.example("weather")
    model = built(scheme, data)
    result = j48py.evaluate(model, data)
    assert shown(model) == {"text/plain": str(model)}
    assert shown(result) == {"text/plain": str(result)}
    assert shown(model.fresh_copy()) == {"text/plain": repr(model)}


def test_a_small_tree_shows_as_a_picture():
    model = built("J48", j48py.example("iris"))
    assert shown(model) == {"image/svg+xml": j48py.draw(model).to_svg(), "text/plain": str(model)}
    assert shown(j48py.J48()) == {"text/plain": "J48()"}


@pytest.mark.large
def test_a_large_tree_and_a_trace_show_as_live_pages(browser):
    model, page = built("J48 -U", make_table(rows=2000, numeric=6, classes=26)), browser.new_page()
    assert "image/svg+xml" not in shown(model)
    assert "image/svg+xml" in shown(j48py.draw(model, depth=2))
    assert "more lines" in shown(model)["text/plain"]
    page.set_content(shown(model)["text/html"] + shown(j48py.trace("J48", awkward_table(), depth=1))["text/html"])
    tree, trace = (page.frame_locator(f"iframe >> nth={place}") for place in range(2))
    tree.locator("#search").fill("#100")
    assert tree.locator(".chosen").get_attribute("data-node") == "100"
    trace.locator("#next").click()
    assert trace.locator("#position").text_content().startswith("Step 2 of")


@pytest.mark.large
def test_the_example_notebook_runs():
    notebook = nbformat.read(Path(__file__).parents[2] / "examples/tour.ipynb", 4)
    nbclient.execute(notebook, timeout=300)
    results = [cell.outputs[-1].data for cell in notebook.cells if cell.cell_type == "code"]
    kinds = [min(result.keys() - {"text/plain"}, default="text/plain") for result in results]
    assert (kinds.count("image/svg+xml"), kinds.count("text/html"), kinds[-1]) == (3, 3, "text/markdown")
    assert "Correctly Classified Instances         144" in results[5]["text/plain"]


def test_a_step_shows_as_its_text():
    step = j48py.trace("J48", j48py.example("iris"))[0]
    assert shown(step) == {"text/plain": step.text()}

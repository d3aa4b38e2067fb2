"""The commands trace, explain, draw and rules."""

from pathlib import Path

import pytest

import j48py
from j48py.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    j48py.save(j48py.J48().build_classifier(j48py.example("weather.numeric")), "tree.json")
    j48py.save(j48py.ZeroR().build_classifier(j48py.example("weather.numeric")), "zero.json")

    def ran(command):
        status = main(command.split())
        return status, "".join(capsys.readouterr())

    return ran


def test_trace_hands_the_other_flags_to_the_scheme(run):
    expected = j48py.trace("REPTree -L -1 -P -M 1", j48py.example("iris").with_class(0), depth=1).text(5)
    assert run("trace REPTree -L -1 -t example:iris -P -c first --depth 1 -M 1 --decimals 5") == (0, expected + "\n")
    assert run("trace J48 -t example:iris -doNotMakeSplitPointActualValue --decimals 5 --out a.html") == (0, "")
    assert "petalwidth > 0.8" in Path("a.html").read_text("utf-8")
    assert "0.91830" in Path("a.html").read_text("utf-8")  # the entropy of one class against two


def test_explain_counts_rows_from_one(run):
    Path("new.csv").write_text("windy,outlook,temperature,humidity\nTRUE,overcast,70,70\nTRUE,rainy,70,?\n")
    assert run("explain tree.json new.csv --row 1")[1].endswith("play = yes\n")
    assert run("explain tree.json new.csv --row 2")[1].endswith("play = no\n")


def test_files_hold_what_the_library_gives(run):
    model, weather = j48py.load("tree.json"), j48py.example("weather.numeric")
    for command, expected in {
        "draw tree.json --depth 1 --out a.svg": j48py.draw(model, depth=1).to_svg(),
        "draw tree.json --data example:weather.numeric --row 3 --out b.svg": j48py.draw(
            model, data=weather, row=weather[2]
        ).to_svg(),
        "rules tree.json --out a.txt": f"{j48py.rules(model)}\n",
        "rules tree.json --sql --out a.sql": f"{j48py.to_sql(model)}\n",
        "rules tree.json --python --probabilities --out a.py": j48py.to_python(model, probabilities=True),
    }.items():
        assert run(command) == (0, "")
        assert Path(command.split()[-1]).read_text("utf-8") == expected


def test_a_forest_is_shown_a_tree_at_a_time(run):
    weather = j48py.example("weather.numeric")
    forest = j48py.make_scheme("RandomForest -I 3").build_classifier(weather)
    j48py.save(forest, "forest.json")
    assert "--tree 1" in run("draw forest.json --out a.svg")[1]
    assert "no tree 4" in run("draw forest.json --tree 4 --out a.svg")[1]
    assert run("draw forest.json --tree 2 --out a.svg") == (0, "")
    assert Path("a.svg").read_text("utf-8") == j48py.draw(forest.members[1]).to_svg()
    explained = run("explain forest.json example:weather.numeric --row 1 --tree 3")
    assert explained == (0, f"{j48py.explain(forest.members[2], weather[0])}\n")
    alone = j48py.make_scheme("RandomForest -I 1").build_classifier(weather)
    assert j48py.importances(alone) == pytest.approx(j48py.importances(alone.members[0]))


def test_importances_by_shuffling(run):
    lines = run("rules tree.json --importances --data example:weather.numeric")[1].splitlines()
    expected = j48py.importances(j48py.load("tree.json"), j48py.example("weather.numeric"))
    assert [line.split() for line in lines[1:]] == [[name, f"{share:.3f}"] for name, share in expected.items()]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("trace ZeroR -t example:iris", "ZeroR is not one"),
        ("trace J48 -t example:iris -X", "J48 has no option '-X'"),
        ("trace J48 -t example:iris --depth -1", "depth must be"),
        ("trace J48 -t example:iris --decimals 9999", "decimals must be"),
        ("explain tree.json example:weather.numeric --row 0", "no row 0"),
        ("explain tree.json example:weather.numeric --row 15", "no row 15"),
        ("explain zero.json example:weather.numeric --row 1", "ZeroR is not one"),
        ("draw tree.json --out tree.gif", "must end in .svg"),
        ("draw tree.json --out tree.json", "would be lost"),
        ("draw tree.json --tree 1 --out tree.svg", "J48 has none"),
        ("draw tree.json --out tree.svg --row 1", "Add --data"),
        ("draw tree.json --out tree.svg --data example:weather.numeric --row 15", "no row 15"),
        ("draw nothing.json --out tree.svg", "nothing.json"),
        ("rules tree.json --out ./tree.json", "would be lost"),
        ("rules tree.json --sql --python", "not allowed with"),
        ("rules tree.json --probabilities", "without --python"),
    ],
)
def test_refusals(run, command, message):
    status, printed = run(command)
    assert status != 0
    assert message in printed
    assert j48py.load("tree.json").is_built

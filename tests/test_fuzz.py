"""Damaged model files and option strings give a result or a J48pyError. J48PY_FUZZ=100 runs 100 times as many."""

import copy
import json
import os
import random

import pytest

import j48py
from j48py import Instances
from j48py.core.quoting import join_options
from j48py.filters.registry import FILTERS
from j48py.models.registry import SCHEMES
from tests.schemes import CASES, TOKENS, or_refusal, with_gaps

pytestmark = [pytest.mark.large, pytest.mark.filterwarnings("ignore::j48py.J48pyWarning", "ignore::RuntimeWarning")]
ROUNDS = int(os.environ.get("J48PY_FUZZ", "1"))
VALUES = [
    *[None, True, False, "", "x", "NaN", "Infinity", "-Infinity", "nominal", "numeric", "string", "date"],
    *[-1, 0, 1, 2, 3, 7, 2**31 - 1, 2**63, 10**400, 0.0, -1e-7, -0.5, 0.5, 1e-320, 1.7e308, -1.7e308],
    *[[], [[]], [0], [0.0, 0.0], [1e308, 1e308, 1e308], {}, [{}]],
]


def places(part):
    """(container, key) of everything in a document."""
    for key in list(part) if isinstance(part, dict) else range(len(part)):
        yield part, key
        if isinstance(part[key], dict | list):
            yield from places(part[key])


def damage(document, rng):
    everything = list(places(document))
    # A key first, so that a long list of numbers does not crowd out the few indices.
    keys = {key if isinstance(key, str) else None: None for _, key in everything}
    wanted = rng.choice([*keys, *[None] * (len(keys) // 2)])
    container, key = rng.choice([(part, key) for part, key in everything if wanted in (key, None)])
    match rng.randrange(6):
        case 0:
            del container[key]
        case 1 if isinstance(container, list):
            container.insert(key, copy.deepcopy(container[key]))
        case 2:
            other, other_key = rng.choice([each for each in everything if type(each[1]) is type(key)])
            container[key] = copy.deepcopy(other[other_key])
        case 3 if type(container[key]) in (int, float):
            container[key] += rng.choice([-1, 1])
        case _:
            container[key] = copy.deepcopy(rng.choice(VALUES))


def use(model, rng):
    """Everything that a loaded model must be able to do, on rows that fit whatever its header has become."""
    cells = [
        range(each.num_values) or [None] if not each.is_numeric else [-9, 0, 1] for each in model.header.attributes
    ]
    rows = with_gaps(Instances(model.header, [list(map(rng.choice, cells)) for _ in range(12)]))
    assert isinstance(str(model), str)
    or_refusal(model.graph)
    model.measures()
    assert model.distributions_for_instances(rows).shape == (len(rows), model.header.num_classes)
    assert len(model.predict(rows)) == len(rows)


@pytest.mark.parametrize("case", CASES, ids=repr)
def test_model_files(case, tmp_path):
    path, rng, refused = tmp_path / "model.json", random.Random(repr(case)), 0
    for seed in range(ROUNDS):
        model = or_refusal(case.vary(seed).build_classifier, case.table(rows=30, seed=seed))
        j48py.save(model or case.make().build_classifier(case.table(rows=30)), path)
        text = path.read_text("utf-8")
        use(j48py.load(path), rng)
        for _ in range(60):
            document = json.loads(text)
            for _ in range(rng.choice([1, 1, 2, 3])):
                damage(document, rng)
            path.write_text(json.dumps(document))
            if loaded := or_refusal(j48py.load, path):
                or_refusal(use, loaded, rng)
            refused += loaded is None
    assert refused


@pytest.mark.parametrize("scheme", list(SCHEMES), ids=lambda scheme: scheme.__name__)
def test_option_strings(scheme):
    rng = random.Random(scheme.__name__)
    flags = [option.flag for option in scheme.list_options()]
    nested = [option.flag for cls in [*SCHEMES, *FILTERS] for option in cls.list_options()]
    odd = ["--", '"', '""', "\\", "'", "NaN", "inf", "1e999", "9" * 5000, "1-", "first-last", "3-1,,", "é", "\0", "٣"]
    pools = [flags, flags, flags, TOKENS, TOKENS, odd, nested, [*SCHEMES.places, *FILTERS.places]]

    def words(depth):
        chosen = [rng.choice(rng.choice(pools)) for _ in range(rng.randrange(1, 5))]
        if depth and rng.random() < 0.3:
            inner = f"{rng.choice(pools[-1])} {words(depth - 1)}".replace("\\", "\\\\").replace('"', '\\"')
            chosen += [rng.choice(flags), f'"{inner}"']
        return " ".join(chosen)

    outcomes = [or_refusal(scheme.from_options, words(2)) for _ in range(200 * ROUNDS)]
    assert any(outcomes)
    assert not all(outcomes)
    for model in filter(None, outcomes):
        assert j48py.make_scheme(SCHEMES.specification(model)).get_options() == model.get_options()


@pytest.mark.parametrize(
    "text",
    [
        "Bagging" + " -W Bagging --" * 1000,
        "Bagging " + "-W Bagging -- " * 19 + '-W "Bagging' + " -W Bagging --" * 1000 + '"',
    ],
    ids=len,
)
def test_deeply_nested_options_are_refused(text):
    with pytest.raises(j48py.OptionError, match="limit"):
        j48py.make_scheme(text)


def test_quoting_does_not_hide_the_depth():
    text = "ZeroR"
    for _ in range(8):
        text = "Bagging " + "-W Bagging -- " * 18 + "-W CombinedRegressor -- " + join_options(["-B", text])
    with pytest.raises(j48py.OptionError, match="limit"):
        j48py.make_scheme(text)
